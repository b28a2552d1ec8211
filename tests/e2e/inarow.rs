//! Tic-tac-toe and Gomoku through the screen: Bovo, the practice windows, and two windows over TCP.

use std::fs;
use std::process::Stdio;

use support::desk::{Desk, Process, eventually, pause};

/// Plays one game, trying again for as long as the window shows no board, and gives its result.
fn play(desk: &Desk, game: &str, more: &[&str]) -> String {
    let args = [&[game, "--think", "100", "--interval", "30"], more].concat();
    let (status, result) = eventually("a board", || {
        let (status, result) = desk.play(&args).result();
        (status == 0 || result["clicks"] != 0).then_some((status, result))
    });
    assert_eq!(status, 0, "{result}");
    result["result"].as_str().unwrap().into()
}

#[test]
fn it_beats_bovo_at_hard_by_bovos_own_tally() {
    let desk = Desk::new(1000, 960);
    let settings = desk.home().join(".config/bovorc");
    fs::create_dir_all(settings.parent().unwrap()).unwrap();
    // A saved game keeps Bovo from starting its demonstration.
    let lines = ["[bovo]", "theme=gomoku", "[KgDifficulty]", "Level=Hard", "[Game]", "Unfinished=1:11,10;2:12,11;"];
    fs::write(&settings, lines.join("\n")).unwrap();
    let mut bovo = desk.command("dbus-run-session");
    bovo.args(["/usr/games/bovo", "-qwindowgeometry", "760x840"]).env("XDG_RUNTIME_DIR", desk.home());
    let _bovo = Process::start(bovo.stdout(Stdio::null()).stderr(Stdio::null()));
    eventually("Bovo", || {
        desk.run("xdotool", &["search", "--onlyvisible", "--class", "bovo"]).lines().next().map(drop)
    });
    // Bovo draws the board first, and the saved stones a moment later.
    pause(2000);

    assert_eq!(play(&desk, "gomoku", &[]), "won");
    desk.hands("key ctrl+q");
    eventually("Bovo to save its tally", || fs::read_to_string(&settings).unwrap().contains("Wins=1").then_some(()));
}

#[test]
fn the_tictactoe_window_is_played_by_keys_and_by_the_auto_player() {
    let desk = Desk::new(900, 760);
    let _game = desk.gridling(&["practice", "tictactoe", "--seed", "1"]);
    desk.window("Your turn");
    assert_eq!(play(&desk, "tictactoe", &[]), "won");
    desk.window("You win! - won 1, drawn 0, lost 0");

    // The perfect cat begins.
    desk.hands("key p r");
    assert_eq!(play(&desk, "tictactoe", &["--set", "begins=opponent"]), "drawn");
    desk.window("A draw - won 1, drawn 1, lost 0");

    // The cat tries the cells in reading order, which is no way to hold off a perfect rabbit.
    desk.hands("key c");
    for keys in ["Up Up Left Left", "Right", "Right", "Down Left Left", "Right", "Right", "Down Left Left"] {
        let window = desk.window("Your turn|wins");
        if desk.title(&window).contains("Your turn") {
            desk.hands(&format!("key {keys} Return sleep 1"));
        }
    }
    desk.window("The rabbit wins - won 1, drawn 1, lost 1");
}

#[test]
fn it_beats_the_gomoku_window_from_an_empty_board() {
    let desk = Desk::new(1000, 760);
    let _game = desk.gridling(&["practice", "gomoku", "--seed", "1"]);
    desk.window("Your turn, move 0");
    assert_eq!(play(&desk, "gomoku", &[]), "won");
    desk.window("You win");
}

#[test]
fn two_windows_play_a_whole_game_on_loopback() {
    let desk = Desk::new(1840, 720);
    let host_process = desk.gridling(&["practice", "gomoku", "--host", "0"]);
    let host = desk.window("Waiting on port");
    desk.move_to(&host, 10, 30);
    let title = desk.title(&host);
    let port = title.split([' ', ',']).find(|word| word.parse::<u16>().is_ok()).unwrap();
    let _guest_process = desk.gridling(&["practice", "gomoku", "--join", &format!("127.0.0.1:{port}")]);
    let guest = desk.window("Their turn, move 0");
    desk.move_to(&guest, 930, 30);

    // The board is the square at the left of the window, and its lines are 37 pixels apart.
    let click = |window: &str, (down, right): (i32, i32)| {
        let place = desk.place(window);
        desk.click(place.x + place.height / 2 + 37 * right, place.y + place.height / 2 + 37 * down);
    };
    for step in 0..4 {
        click(&host, (0, step));
        desk.window(&format!("Your turn, move {}", 2 * step + 1));
        // Out of turn, then on a stone: both are refused.
        click(&host, (3, step));
        click(&guest, (0, step));
        click(&guest, (1, step));
        desk.window(&format!("Your turn, move {}", 2 * step + 2));
    }
    click(&host, (0, 4));
    assert_eq!((desk.window("You win, move 9"), desk.window("You lose, move 9")), (host, guest));

    drop(host_process);
    pause(500);
    desk.window("You lose, move 9");
}
