//! Several monitors and a scaled desktop.

use support::desk::{Desk, Process};

use crate::window::{START, Window};

#[test]
fn a_board_on_the_second_monitor_is_cleared() {
    let desk = Desk::new(2304, 1024);
    desk.run("xrandr", &["--setmonitor", "left", "1024/270x768/200+0+200", "screen"]);
    desk.run("xrandr", &["--setmonitor", "right", "1280/340x1024/270+1024+0", "none"]);
    assert!(desk.run("xrandr", &["--listmonitors"]).starts_with("Monitors: 2"));
    let (_game, board) = desk.practice_tiles(1500, 100);
    assert_eq!(desk.play(&["tiles", "--interval", "0"]).result().0, 0);
    desk.window("score 200");
    assert_eq!(desk.tally(&board), (200, 0));
}

#[test]
fn the_window_plays_in_the_far_corner_with_xft_dpi_144() {
    let desk = Desk::new(1920, 1080);
    std::fs::write(desk.home().join("resources"), "Xft.dpi: 144\n").unwrap();
    desk.run("xrdb", &["-nocpp", "-merge", desk.home().join("resources").to_str().unwrap()]);
    desk.write_settings("interval_ms = 0");
    let scaled = |args: &[&str]| {
        Process::start(desk.command(support::program()).args(args).env_remove("WINIT_X11_SCALE_FACTOR"))
    };
    let _game = scaled(&["practice", "tiles"]);
    let board = desk.window("score 0");
    desk.move_to(&board, 880, 230);
    assert_eq!(desk.place(&board).width, 1020, "the game is drawn at 150%");
    let window = Window::of(&desk, scaled(&[]), 1000, 100);
    window.press(START);
    desk.window("score 200");
    assert_eq!(desk.tally(&board), (200, 0));
}
