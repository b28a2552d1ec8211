//! The measurements.

use std::process::Command;
use std::time::Instant;

use gridling::files::screenshot;
use gridling::games::{GAMES, Game};
use gridling::geometry::Frame;
use gridling::player::{self, Request};
use support::measure::{memory, own_desk, spread};

use crate::screens::{self, PITCHES};

const RUNS: usize = 7;
const SIZES: [(&str, u32, u32); 5] = [
    ("720p", 1280, 720),
    ("1080p", 1920, 1080),
    ("three monitors", 5760, 1080),
    ("4K", 3840, 2160),
    ("ten times 1080p", 6072, 3415),
];
/// Makes this program measure memory alone, so that nothing has been allocated and freed before.
const MEMORY_FLAG: &str = "--memory-at";

/// The game and the filled cells of the board that is found among `games`, and the milliseconds that it takes.
fn read(screen: &Frame, games: &[&'static dyn Game]) -> (Option<(&'static str, usize)>, f64) {
    let (requests, mut found): (Vec<_>, _) = (games.iter().map(|&game| Request::new(game)).collect(), None);
    let times = [(); RUNS].map(|()| {
        let mut fresh = Frame::new(screen.image().clone());
        let began = Instant::now();
        let boards = player::boards(&mut fresh, &requests, 1).unwrap_or_default();
        let time = began.elapsed().as_secs_f64() * 1e3;
        found = boards.first().map(|board| {
            (board.request.game.name(), board.driver.reading().marks.iter().filter(|mark| mark.symbol != '.').count())
        });
        time
    });
    (found, spread(times)[1])
}

fn capture_time() -> f64 {
    let monitor = xcap::Monitor::all().unwrap().remove(0);
    let time = |_| {
        let began = Instant::now();
        monitor.capture_image().unwrap();
        began.elapsed().as_secs_f64() * 1e3
    };
    spread((0..3 * RUNS).map(time))[1]
}

fn boards(page: &Frame, capture: f64) {
    println!("\nA board on 1080p of text: fresh and half played, in the middle and in the corner. Least to most.");
    for (game, pitch) in PITCHES.into_iter().flat_map(|(game, pitches)| pitches.map(|pitch| (game, pitch))) {
        let times = [(false, true), (true, true), (false, false), (true, false)].map(|(half_played, in_the_middle)| {
            let (window, filled) = screens::window(game, pitch, half_played);
            let screen = screens::with_window(page, &window, in_the_middle);
            [&[game], GAMES].map(|games| {
                let (found, time) = read(&screen, games);
                assert_eq!(found, Some((game.name(), filled)), "at {pitch} px, half played: {half_played}");
                time
            })
        });
        let [known, unknown] = [0, 1].map(|way| {
            let [least, _, most] = spread(times.map(|pair| pair[way]));
            format!("{least:5.1} to {most:5.1} ms ({:.2} captures)", most / capture)
        });
        println!("{:10}{pitch:4} px   known {known}   unknown {unknown}", game.name());
    }
}

fn growth() {
    println!("\nGrowth, on text: Color Tiles in cells that grow with the screen, and no board with the game unknown.");
    for (name, width, height) in SIZES {
        let (page, (game, _)) = (screens::text(width, height), PITCHES[0]);
        let pitch = (height as f32 / 1080.0 * 25.0).max(if height > 2000 { 100.0 } else { 0.0 });
        let (window, filled) = screens::window(game, pitch, false);
        let ((found, known), (none, unknown)) =
            (read(&screens::with_window(&page, &window, true), &[game]), read(&page, GAMES));
        assert_eq!((found, none), (Some((game.name(), filled)), None), "{name}");
        let args = [MEMORY_FLAG.to_owned(), width.to_string(), height.to_string()];
        let printed = Command::new(std::env::current_exe().unwrap()).args(args).output().unwrap().stdout;
        let megabytes: f64 = String::from_utf8(printed).unwrap().trim().parse().unwrap();
        let megapixels = f64::from(width * height) / 1e6;
        let [known, unknown, megabytes] =
            [known, unknown, megabytes].map(|figure| format!("{figure:6.1} ({:4.1})", figure / megapixels));
        println!("{name:16} board {known} ms   none {unknown} ms   {megabytes} MB beside the picture   (a megapixel)");
    }
}

fn print_memory(width: u32, height: u32) {
    let (mut page, requests) =
        (screens::text(width, height), GAMES.iter().map(|&game| Request::new(game)).collect::<Vec<_>>());
    let [before, _] = memory(std::process::id());
    assert!(player::boards(&mut page, &requests, 1).is_err());
    println!("{}", memory(std::process::id())[1] - before);
}

/// Screenshots that were named on the command line, each on 1080p of text.
fn screenshots(files: &[String], page: &Frame, capture: f64) {
    for file in files {
        let window = screenshot::open(file.as_ref()).unwrap();
        if page.rect().intersection(window.rect()) == Some(window.rect()) {
            let screen = screens::with_window(page, &window, true);
            let (found, unknown) = read(&screen, GAMES);
            let figure = |time: f64| format!("{time:5.1} ms ({:.2} captures)", time / capture);
            let known =
                found.and_then(|(game, _)| gridling::games::named(game)).map(|game| figure(read(&screen, &[game]).1));
            let game = found.map_or("no board", |(game, _)| game);
            println!("{game:10} known {:24}   unknown {}   {file}", known.unwrap_or_default(), figure(unknown));
        }
    }
}

pub fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if let [flag, width, height] = &args[..]
        && flag == MEMORY_FLAG
    {
        return print_memory(width.parse().unwrap(), height.parse().unwrap());
    }
    let (_desk, page) = (own_desk(), screens::text(1920, 1080));
    let capture = capture_time();
    println!("One full-screen xcap capture at 1920 x 1080: {capture:.1} ms");
    if !args.is_empty() {
        return screenshots(&args, &page, capture);
    }
    boards(&page, capture);
    println!("\nNo board at 1080p, with the game unknown.");
    for (name, screen) in screens::boardless() {
        let (found, time) = read(&screen, GAMES);
        assert_eq!(found, None, "{name}");
        println!("{name:22} {time:5.1} ms ({:.2} captures)", time / capture);
    }
    growth();
}
