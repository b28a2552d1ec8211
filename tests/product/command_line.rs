//! The real program: its language, profiles, completions and pipes.

use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::scenes;

/// The program with a home of its own, in an English locale.
fn gridling(home: &TempDir, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridling"));
    command
        .args(args.split(' '))
        .current_dir(home)
        .stdin(Stdio::null())
        .env("GRIDLING_LANGUAGE", "en")
        .env_remove("DISPLAY");
    for name in ["HOME", "XDG_CONFIG_HOME", "APPDATA"] {
        command.env(name, home.path());
    }
    command
}

/// The exit status, and all that was printed.
fn run(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[cfg(target_os = "linux")]
#[test]
fn the_language_is_the_flags_then_the_variables_then_the_settings_then_the_systems() {
    let home = TempDir::new().unwrap();
    let is_chinese = |args, variable: &str, locale| {
        let mut command = gridling(&home, args);
        run(command.env("GRIDLING_LANGUAGE", variable).env("LANGUAGE", "").env("LC_ALL", locale)).1.contains("用法")
    };
    assert!(is_chinese("--help", "", "zh_CN.UTF-8") && !is_chinese("--help", "", "de_DE.UTF-8"));
    std::fs::create_dir(home.path().join("gridling")).unwrap();
    std::fs::write(home.path().join("gridling/settings.toml"), "language = 'ZH'").unwrap();
    assert!(is_chinese("--help", "", "en_US.UTF-8") && !is_chinese("--help", "en", "zh_CN.UTF-8"));
    assert!(is_chinese("play --help --language=zh-CN", "en", "C"));
}

#[test]
fn mistakes_are_explained_in_chinese_and_json_stays_as_it_is() {
    let home = TempDir::new().unwrap();
    for (args, words) in [
        ("plya", "play 吗"),
        ("solve", "缺少 <GAME>"),
        ("solve chess", "之一"),
        ("play --step --record x", "同时使用"),
        ("play --device tv", "序列号"),
        ("read x.png", "请检查文件名"),
    ] {
        let (status, said) = run(gridling(&home, args).env("GRIDLING_LANGUAGE", "zh"));
        assert!(status == 2 && said.contains(words), "{args}: {said}");
    }
    let output = gridling(&home, "play tiles --json --device adb --language zh").env("PATH", "").output().unwrap();
    assert!(output.stdout.is_ascii() && output.stdout.starts_with(b"{") && !output.stderr.is_ascii());
}

#[test]
fn a_saved_profile_chooses_among_the_boards_of_a_screenshot() {
    let home = TempDir::new().unwrap();
    let (first, second) = (scenes::sudoku(1), scenes::sudoku(2));
    let area = format!("{},40,{},{}", first.rect().width + 80, second.rect().width, second.rect().width);
    scenes::desktop(&[first, second]).image().save(home.path().join("two.png")).unwrap();
    let run = |args: &str| run(&mut gridling(&home, args));
    assert_eq!(run("read two.png --all --json").1.lines().count(), 2);
    assert_eq!(run(&format!("profile save 右边 sudoku --area {area} --set entry=keys")).0, 0);
    assert!(
        run("profile save 右边 tiles").1.contains("--replace") && run("profile list").1.starts_with("右边\tsudoku\t")
    );
    let rows = run("read two.png --profile 右边").1;
    assert_eq!(rows.trim().replace('\n', ""), gridling::games::sudoku::generate(2, 36).0.line());
    assert_eq!((run("read two.png --profile 右边 --game tiles").0, run("profile delete 右边").0), (2, 0));
    assert!(run("read two.png --profile 右边").1.contains("no such profile"));
}

#[test]
fn a_place_beyond_any_desktop_is_refused_and_the_largest_is_harmless() {
    let home = TempDir::new().unwrap();
    scenes::sudoku(1).image().save(home.path().join("one.png")).unwrap();
    let run = |args: &str| run(&mut gridling(&home, args));
    for flag in ["--keypad", "--area"] {
        let (status, said) = run(&format!("profile save huge sudoku {flag} 0,0,4000000000,4000000000"));
        assert!(status == 2 && said.contains("32768"), "{said}");
    }
    assert_eq!(run("profile save large sudoku --keypad 0,0,32768,3900").0, 0);
    let rows = run("read one.png --profile large").1;
    assert_eq!(rows.trim().replace('\n', ""), gridling::games::sudoku::generate(1, 36).0.line());
}

#[cfg(target_os = "linux")]
#[test]
fn bad_settings_are_pointed_out_and_stop_only_clicks_in_a_doubtful_mode() {
    let home = TempDir::new().unwrap();
    std::fs::create_dir(home.path().join("gridling")).unwrap();
    // With no adb to be found, a command that goes on ends with 1.
    for (text, command, expected) in [("mode = hint", "play", 2), ("mode = hint", "hint", 1), ("theme =", "play", 1)] {
        std::fs::write(home.path().join("gridling/settings.toml"), format!("adb = 'none'\n{text}\nhotky = ''"))
            .unwrap();
        let (status, said) = run(&mut gridling(&home, &format!("{command} --device adb")));
        assert!(status == expected && said.contains("line 2: ") && said.contains("line 3: "), "{status}: {said}");
        assert_eq!(said.contains("Nothing was clicked"), expected == 2);
    }
}

#[test]
fn completions_know_the_commands_and_the_games() {
    let home = TempDir::new().unwrap();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let (status, script) = run(&mut gridling(&home, &format!("completions {shell}")));
        assert!(status == 0 && ["hint", "profile", "interval"].iter().all(|word| script.contains(word)), "{shell}");
    }
    assert!(run(&mut gridling(&home, "completions bash")).1.contains("tictactoe"));
    assert_eq!(run(&mut gridling(&home, "--version")).1.trim(), concat!("gridling ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_closed_pipe_ends_each_command_quietly() {
    let home = TempDir::new().unwrap();
    scenes::sudoku(1).image().save(home.path().join("one.png")).unwrap();
    std::fs::write(home.path().join("boards"), "xx./oo./...\n".repeat(100)).unwrap();
    let closed = || std::io::pipe().unwrap().1;
    for args in ["--help", "completions zsh", "read one.png --game sudoku", "solve tictactoe boards", "devices"] {
        assert_eq!(run(gridling(&home, args).stdout(closed())), (0, String::new()), "{args}");
    }
    assert_eq!(run(gridling(&home, "read none.png").stderr(closed())).0, 2, "no panic");
}

#[test]
fn a_long_file_with_old_line_ends_is_solved() {
    let home = TempDir::new().unwrap();
    std::fs::write(
        home.path().join("boards"),
        format!("{}\r", gridling::games::sudoku::generate(1, 36).0.line()).repeat(2000),
    )
    .unwrap();
    let (status, answers) = run(&mut gridling(&home, "solve sudoku boards"));
    assert_eq!((status, answers.lines().count()), (0, 2000));
}
