//! A private desktop: Xvfb and Openbox, with xdotool for a person's hands.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use eframe::egui::{Pos2, Rect, accesskit::Role};
use egui_kittest::{Harness, kittest::Queryable};
use gridling::ui::{App, SIZE};
use serde_json::Value;
use tempfile::TempDir;

/// Generous, because only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// The first `Some` that `check` gives.
#[track_caller]
pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        pause(40);
    }
}

pub fn pause(millis: u64) {
    std::thread::sleep(Duration::from_millis(millis));
}

/// Where the control with this `label` is at 100%, as a copy of Gridling's window that has no screen lays it out.
pub fn control(label: &str, role: Role) -> Rect {
    let folder = TempDir::new().unwrap();
    let copy = Harness::builder().with_size(SIZE).build_eframe(|creation| App::new(&creation.egui_ctx, folder.path()));
    copy.get_by_role_and_label(role, label).rect()
}

/// A program and all that it starts, which end with this value.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(command.process_group(0).spawn().unwrap_or_else(|error| panic!("{command:?}: {error}; run scripts/test")))
    }

    pub fn signal(&self, name: &str) {
        // The shell's own kill, because the program of that name takes a small group number for a signal.
        let script = [r#"kill -s "$0" -- "-$1""#, name, &self.0.id().to_string()];
        Command::new("bash").arg("-c").args(script).stderr(Stdio::null()).status().unwrap();
    }

    /// Waits for a `gridling play --json`, and gives its exit status and its result.
    pub fn result(mut self) -> (i32, Value) {
        let status = eventually("the game to end", || self.0.try_wait().unwrap());
        let mut printed = String::new();
        self.0.stdout.take().unwrap().read_to_string(&mut printed).unwrap();
        (status.code().unwrap(), serde_json::from_str(&printed).unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked first, so that Xvfb removes its socket.
        self.signal("TERM");
        let began = Instant::now();
        while matches!(self.0.try_wait(), Ok(None)) && began.elapsed() < Duration::from_secs(3) {
            pause(10);
        }
        self.signal("KILL");
        let _ = self.0.wait();
    }
}

/// Where a window's contents are on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

pub struct Desk {
    _manager: Process,
    _server: Process,
    display: String,
    home: TempDir,
    /// Desks take turns, because several would starve each other of the processor.
    _turn: File,
}

impl Desk {
    pub fn new(width: u32, height: u32) -> Self {
        let turn = File::create(Path::new(crate::program()).with_file_name("desk.lock")).unwrap();
        turn.lock().unwrap();
        let screen = format!("{width}x{height}x24");
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &screen]);
        let mut server = Process::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let (display, home) = (format!(":{}", number.trim()), TempDir::new().unwrap());
        let manager =
            Process::start(command_on(&display, home.path(), "openbox").stdout(Stdio::null()).stderr(Stdio::null()));
        let desk = Self { _manager: manager, _server: server, display, home, _turn: turn };
        eventually("Openbox", || {
            desk.run("xprop", &["-root", "_NET_SUPPORTING_WM_CHECK"]).contains("window id").then_some(())
        });
        desk
    }

    pub fn display(&self) -> &str {
        &self.display
    }

    /// The home folder of everything that runs here.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn settings_file(&self) -> PathBuf {
        self.home().join(".config/gridling/settings.toml")
    }

    pub fn write_settings(&self, text: &str) {
        fs::create_dir_all(self.settings_file().parent().unwrap()).unwrap();
        fs::write(self.settings_file(), text).unwrap();
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        command_on(&self.display, self.home(), program)
    }

    /// What `program` prints.
    pub fn run(&self, program: &str, args: &[&str]) -> String {
        String::from_utf8_lossy(&self.command(program).args(args).output().unwrap().stdout).trim().into()
    }

    pub fn gridling(&self, args: &[&str]) -> Process {
        Process::start(self.command(crate::program()).args(args))
    }

    /// Starts `gridling play --json` with `args`.
    pub fn play(&self, args: &[&str]) -> Process {
        Process::start(self.command(crate::program()).args(["play", "--json"]).args(args).stdout(Stdio::piped()))
    }

    /// Runs xdotool with the words of `script`.
    pub fn hands(&self, script: &str) {
        self.run("xdotool", &script.split_whitespace().collect::<Vec<_>>());
    }

    pub fn click(&self, x: i32, y: i32) {
        self.hands(&format!("mousemove {x} {y} sleep 0.15 mousedown 1 sleep 0.05 mouseup 1"));
    }

    /// Presses the button with this `label` in Gridling's window, with the real pointer.
    pub fn press(&self, label: &str) {
        self.click_in_window(control(label, Role::Button).center());
    }

    /// Clicks a point of Gridling's window, whatever its scale.
    pub fn click_in_window(&self, at: Pos2) {
        let Place { x, y, width, .. } = self.place(&self.window("^Gridling$"));
        let at = at * (width as f32 / SIZE.x);
        self.click(x + at.x as i32, y + at.y as i32);
    }

    /// The id of the visible window whose title matches the regular expression `title`.
    pub fn find(&self, title: &str) -> Option<String> {
        self.run("xdotool", &["search", "--onlyvisible", "--name", title]).lines().next().map(String::from)
    }

    /// The same, once there is one.
    #[track_caller]
    pub fn window(&self, title: &str) -> String {
        eventually(title, || self.find(title))
    }

    pub fn title(&self, window: &str) -> String {
        self.run("xdotool", &["getwindowname", window])
    }

    pub fn place(&self, window: &str) -> Place {
        self.inspect(["-id", window]).unwrap()
    }

    /// The place of the window with just this title, if there is one.
    pub fn place_of(&self, title: &str) -> Option<Place> {
        self.inspect(["-name", title])
    }

    fn inspect(&self, which: [&str; 2]) -> Option<Place> {
        let info = self.run("xwininfo", &which);
        let field = |name| info.lines().find_map(|line| line.trim().strip_prefix(name))?.trim().parse().ok();
        let [x, y, width, height] =
            ["Absolute upper-left X:", "Absolute upper-left Y:", "Width:", "Height:"].map(field);
        Some(Place { x: x?, y: y?, width: width?, height: height? })
    }

    pub fn move_to(&self, window: &str, x: i32, y: i32) {
        self.hands(&format!("windowmove {window} {x} {y} sleep 0.4"));
    }

    /// Opens the Color Tiles practice game at `x` and `y`, and waits until it is drawn.
    pub fn practice_tiles(&self, x: i32, y: i32) -> (Process, String) {
        let game = self.gridling(&["practice", "tiles", "--seed", "7"]);
        let window = self.window("score 0");
        self.move_to(&window, x, y);
        (game, window)
    }

    /// The score and the misses in the title of the Color Tiles practice game.
    pub fn tally(&self, window: &str) -> (usize, usize) {
        let title = self.title(window);
        let numbers: Vec<usize> = title.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
        (numbers[0], numbers[1])
    }
}

fn command_on(display: &str, home: &Path, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command
        .env("DISPLAY", display)
        .env("HOME", home)
        .env("LC_ALL", "C.UTF-8")
        .env("GRIDLING_LANGUAGE", "en")
        .stdin(Stdio::null());
    for name in ["WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "DBUS_SESSION_BUS_ADDRESS"]
    {
        command.env_remove(name);
    }
    // The virtual screen's made-up size in millimetres must not set the scale.
    command.env("WINIT_X11_SCALE_FACTOR", "1");
    command
}
