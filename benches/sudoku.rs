//! Sudoku beside qqwing and Tesseract, in processor time, on Linux: `cargo bench --bench sudoku [-- FILE...]`.
//!
//! A `.txt` file is a set of puzzles, one a line; any other file is a screenshot. With no file, it
//! makes its own of both.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use gridling::files::screenshot;
use gridling::games::Options;
use gridling::games::sudoku::{Board, SIZE, Sudoku, generate};
use gridling::geometry::Frame;
use support::baselines::tesseract;
use support::screens::sudoku;

/// The system counts processor time in ticks of this many seconds.
const TICK: f64 = 0.01;
/// Work is repeated until it has taken this many seconds, so that ticks do not matter.
const LEAST_TIME: f64 = 0.5;

/// The seconds that this process, with all its threads and finished children, has spent on a processor.
fn processor_time() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/stat").context("This benchmark needs Linux")?;
    let fields = status.rsplit(')').next().unwrap_or_default().split_whitespace();
    Ok(fields.skip(11).take(4).map(str::parse::<f64>).sum::<Result<f64, _>>()? * TICK)
}

/// What `work` gives, and the processor time that it takes.
fn timed<T>(mut work: impl FnMut() -> Result<T>) -> Result<(T, f64)> {
    let (began, mut runs) = (processor_time()?, 0.0);
    loop {
        let (result, spent) = (work()?, processor_time()? - began);
        runs += 1.0;
        if spent >= LEAST_TIME {
            return Ok((result, spent / runs));
        }
    }
}

fn output(command: &mut Command) -> Result<String> {
    let done = command.output().with_context(|| format!("Cannot run {command:?}. Install qqwing and tesseract-ocr"))?;
    ensure!(done.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&done.stderr));
    Ok(String::from_utf8(done.stdout)?)
}

fn solver() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridling"));
    command.args(["solve", "sudoku"]);
    command
}

fn compare_solvers(set: &Path) -> Result<()> {
    let (ours, our_time) = timed(|| output(solver().stdin(File::open(set)?)))?;
    let (theirs, time) =
        timed(|| output(Command::new("qqwing").args(["--solve", "--one-line"]).stdin(File::open(set)?)))?;
    ensure!(ours == theirs, "The answers to {} differ", set.display());
    let count = ours.lines().count();
    let [ours, theirs] = [our_time, time].map(|time| time * 1e6 / count as f64);
    let name = set.file_name().unwrap_or_default().display();
    println!(
        "{name}: the same {count} answers; {ours:.1} µs a puzzle, qqwing {theirs:.0} µs: {:.0} times",
        theirs / ours
    );
    Ok(())
}

/// The most memory that the solver has held once it has answered `count` puzzles.
fn peak_memory(count: usize) -> Result<String> {
    let mut child = solver().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, answers) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
    let lines: Vec<_> = (0..100).map(|seed| generate(seed, 26).0.line() + "\n").collect();
    // The input stays open until the memory has been read, so that the process is still there.
    let feeder = std::thread::spawn(move || {
        lines.iter().cycle().take(count).try_for_each(|line| input.write_all(line.as_bytes())).map(|()| input)
    });
    ensure!(BufReader::new(answers).lines().take(count).count() == count, "answers are missing");
    let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
    drop(feeder.join());
    child.wait()?;
    Ok(status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no peak")?.trim().to_owned())
}

/// Returns our time and Tesseract's. It is told where the cells are, and is spared the empty ones.
fn compare_readers(name: &str, frame: &Frame, scratch: &Path) -> Result<[f64; 2]> {
    let (reading, ours) = timed(|| Ok(support::locate(&Sudoku, frame, &Options::default())?.reading()))?;
    let clues = SIZE.cells().zip(&reading.marks).filter(|(_, mark)| mark.symbol != '.');
    let (cells, symbols): (Vec<_>, Vec<_>) = clues.map(|(cell, mark)| (cell, mark.symbol.to_string())).unzip();
    let files = tesseract::save_cells(frame, &reading.grid, &cells, scratch)?;
    let (read, theirs) =
        timed(|| files.iter().map(|file| output(&mut tesseract::command(file))).collect::<Result<Vec<_>>>())?;
    let agreed = read.iter().zip(&symbols).filter(|(read, symbol)| read.trim() == *symbol).count();
    let (milliseconds, times) = (ours * 1e3, theirs / ours);
    println!(
        "{name}: {milliseconds:.1} ms, Tesseract {theirs:.1} s: {times:.0} times; {agreed} of {} digits agree",
        cells.len()
    );
    Ok([ours, theirs])
}

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let files = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).map(PathBuf::from);
    let (mut sets, pictures): (Vec<_>, Vec<_>) =
        files.partition(|file| file.extension().is_some_and(|end| end == "txt"));
    let mut frames = Vec::new();
    for file in pictures {
        frames.push((file.file_name().unwrap_or_default().display().to_string(), screenshot::open(&file)?));
    }
    if sets.is_empty() && frames.is_empty() {
        let puzzles: Vec<Board> = (0..2000).map(|seed| generate(seed, 0).0).collect();
        sets.push(scratch.path().join("generated.txt"));
        fs::write(&sets[0], puzzles.iter().map(|puzzle| puzzle.line() + "\n").collect::<String>())?;
        for (seed, &puzzle) in (0..3).zip(&puzzles) {
            let theme = sudoku::Theme::random(&mut fastrand::Rng::with_seed(seed));
            frames.push((format!("theme {seed}"), theme.draw(&sudoku::Screen::of(puzzle))));
        }
    }
    sets.iter().try_for_each(|set| compare_solvers(set))?;
    if !sets.is_empty() {
        println!("peak memory: {} for 1,000 puzzles, {} for 1,000,000", peak_memory(1000)?, peak_memory(1_000_000)?);
    }
    let times: Vec<_> =
        frames.iter().map(|(name, frame)| compare_readers(name, frame, scratch.path())).collect::<Result<_>>()?;
    if !times.is_empty() {
        let [ours, theirs] =
            [0, 1].map(|reader| times.iter().map(|pair| pair[reader]).sum::<f64>() / times.len() as f64);
        println!("a board: {:.1} ms, Tesseract {theirs:.1} s: {:.0} times", ours * 1e3, theirs / ours);
    }
    Ok(())
}
