//! The text form that every game has.

use crate::{gridling, utf16};

#[test]
fn board_text_reads_the_same_however_it_was_saved() {
    let clean = "a.a/.../b.b\n\n.a.\nb.b\n.a.\n";
    let expected = gridling(&["solve", "tiles"], clean.as_bytes());
    assert_eq!((expected.0, expected.1.lines().count(), expected.1.lines().last()), (0, 2, Some("1,1")));
    let untidy = "\u{FEFF}\r\n\r\n A.A / ... / B.B \r\n. A .\r\nB . B\t\r\n. a .";
    for bytes in
        [untidy.as_bytes().to_vec(), clean.replace('\n', "\r").into_bytes(), utf16(&clean.replace('\n', "\r\n"))]
    {
        assert_eq!(gridling(&["solve", "tiles"], &bytes), expected);
    }
}

#[test]
fn a_bad_board_names_its_line() {
    let cases = [
        ("a.a/b.b\n\nab.\na.\n".into(), "line 4: row 2 has 2 cells"),
        ("\n\na?a/b.b".into(), "line 3: '?' is not a cell"),
        (format!("{}/", "a".repeat(65)), "line 1: the board is 65 x 1, and the limit is 64 x 64"),
        ("a".repeat(1_000_000), "line 1: it is too long"),
        ("a.\n".repeat(1000), "line 129: a board has at most"),
        (String::new(), "holds no board"),
    ];
    for (text, cause) in cases {
        let (status, _, message) = gridling(&["solve", "tiles"], text.as_bytes());
        assert!(status == 2 && message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn a_board_with_no_full_clear_gets_its_best_score_and_a_word() {
    let (status, clicks, message) = gridling(&["solve", "tiles"], b"a.ab/...b");
    assert!(status == 0 && clicks == "0,1\n" && message.contains("leaves 2 of the tiles"), "{message}");
    assert_eq!(gridling(&["solve", "tiles"], b"aa/..").0, 1, "nothing scores at all");
}

#[test]
fn every_game_takes_comments_and_full_width_symbols() {
    for (game, text, answer) in [
        ("tiles", "# 第一关\n．Ａ．\n# the middle\nｂ　。　ｂ # here\n.a.", "1,1\n"),
        ("tictactoe", "ｘｘ．／ｏｏ．／．．． # x to move\n\u{FEFF}# joined\n", "0,2\n"),
    ] {
        assert_eq!(gridling(&["solve", game], text.as_bytes()), (0, answer.into(), String::new()));
    }
}
