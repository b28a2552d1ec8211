//! Plays two Gomocup engines against each other. `docs/engine.md` has the method and the commands.

mod player;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Parser;
use gridling::games::inarow::{Board, End, Rule, Side};
use gridling::geometry::{Cell, Size};

use player::Player;

/// Plays two Gomocup engines against each other, each opening with both colours
#[derive(Parser)]
struct Args {
    /// One opening a line, as X,Y moves from the top left, black's first; # begins a comment
    openings: PathBuf,
    /// The program of the engine whose score is reported, and its arguments
    #[arg(long, required = true, num_args = 1..)]
    first: Vec<String>,
    /// Those of its opponent
    #[arg(long, required = true, num_args = 1..)]
    second: Vec<String>,
    /// The openings repeat if there are too few
    #[arg(long, default_value_t = 96)]
    games: usize,
    #[command(flatten)]
    terms: Terms,
}

#[derive(clap::Args)]
struct Terms {
    /// The time for a move
    #[arg(long, default_value_t = 100)]
    ms: u64,
    /// A move that is later than this many milliseconds more loses; one that is less late is counted
    #[arg(long, default_value_t = 1000)]
    grace: u64,
    /// The least milliseconds between an engine's answer and its next question; some drop what comes sooner
    #[arg(long, default_value_t = 20)]
    pause: u64,
    /// The lines of the board
    #[arg(long, default_value_t = 15)]
    size: usize,
    /// Six in a row do not win
    #[arg(long)]
    exactly_five: bool,
    /// For each engine that knows INFO thread_num
    #[arg(long, default_value_t = 1)]
    threads: usize,
    #[arg(long, default_value_t = 128)]
    memory_mb: u64,
}

/// How one engine has behaved.
#[derive(Default)]
struct Conduct {
    times: Vec<Duration>,
    /// Games lost by an illegal move, a crash or silence.
    forfeits: usize,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let openings = read_openings(&args)?;
    let (mut conduct, mut scores) = (<[Conduct; 2]>::default(), Vec::new());
    for (game, opening) in (0..args.games).zip(openings.iter().flat_map(|opening| [opening; 2]).cycle()) {
        let (colour, mut moves) = (Side::BOTH[game % 2], opening.clone());
        scores.push(play(&args, colour, &mut moves, &mut conduct)?);
        let moves: Vec<_> = moves.iter().map(|cell| format!("{},{}", cell.col, cell.row)).collect();
        eprintln!("game {game}: first as {} scores {}: {}", colour.symbol(), scores[game], moves.join(" "));
    }
    let [won, drawn, lost] = [1.0, 0.5, 0.0].map(|result| scores.iter().filter(|&&score| score == result).count());
    // The two games of an opening are not independent, so the error is that of their mean.
    let pairs: Vec<_> = scores.chunks(2).map(mean).collect();
    let share = mean(&scores);
    let spread: Vec<_> = pairs.iter().map(|pair| (pair - share).powi(2)).collect();
    let error = 1.96 * (mean(&spread) / pairs.len() as f64).sqrt();
    let [low, elo, high] =
        [share - error, share, share + error].map(|it| -400.0 * (it.clamp(0.0, 1.0).recip() - 1.0).log10());
    println!(
        "won {won}, drew {drawn}, lost {lost}: {:.1}%, Elo {elo:+.0} (95%: {low:+.0} to {high:+.0})",
        100.0 * share
    );
    for (name, Conduct { times, forfeits }) in ["first", "second"].into_iter().zip(conduct) {
        let late = times.iter().filter(|&&time| time > Duration::from_millis(args.terms.ms)).count();
        let (slowest, usual) = (
            times.iter().max().copied().unwrap_or_default(),
            times.iter().sum::<Duration>() / times.len().max(1) as u32,
        );
        println!(
            "{name}: {} moves, mean {usual:.0?}, slowest {slowest:.0?}, {late} over time, {forfeits} forfeits",
            times.len()
        );
    }
    Ok(())
}

/// Plays on from `moves`, and returns the score of the first engine, which has `colour`.
fn play(args: &Args, colour: Side, moves: &mut Vec<Cell>, conduct: &mut [Conduct; 2]) -> anyhow::Result<f64> {
    let terms = &args.terms;
    let rule = if terms.exactly_five { Rule::ExactlyFive } else { Rule::FiveOrMore };
    let mut players = [Player::start(&args.first, terms)?, Player::start(&args.second, terms)?];
    let mut board = Board::empty(terms.size);
    moves.iter().for_each(|&cell| board[cell] = Some(board.to_move()));
    loop {
        match board.end(rule) {
            Some(End::Win { side, .. }) => return Ok(f64::from(side == colour)),
            Some(End::Draw) => return Ok(0.5),
            None => {}
        }
        let turn = usize::from(board.to_move() != colour);
        let answer = players[turn].choose(moves, terms).and_then(|(cell, time)| {
            conduct[turn].times.push(time);
            board.empties().find(|&empty| empty == cell).context("it played an illegal move")
        });
        match answer {
            Ok(cell) => {
                board[cell] = Some(board.to_move());
                moves.push(cell);
            }
            Err(fault) => {
                eprintln!("{} forfeits: {fault}", ["first", "second"][turn]);
                conduct[turn].forfeits += 1;
                return Ok(turn as f64);
            }
        }
    }
}

fn read_openings(args: &Args) -> anyhow::Result<Vec<Vec<Cell>>> {
    let text = std::fs::read_to_string(&args.openings)
        .with_context(|| format!("{} cannot be read", args.openings.display()))?;
    let lines = text.lines().filter_map(|line| line.split('#').next()).filter(|line| !line.trim().is_empty());
    let opening = |line: &str| {
        let on_board = |word| {
            parse_place(word).filter(|cell| Size { cols: args.terms.size, rows: args.terms.size }.contains(*cell))
        };
        line.split_whitespace()
            .map(on_board)
            .collect::<Option<_>>()
            .with_context(|| format!("{line}: expected X,Y on the board"))
    };
    let openings = lines.map(opening).collect::<anyhow::Result<Vec<_>>>()?;
    ensure!(!openings.is_empty(), "{} has no opening", args.openings.display());
    Ok(openings)
}

fn parse_place(text: &str) -> Option<Cell> {
    let (x, y) = text.split_once(',')?;
    Some(Cell::new(y.trim().parse().ok()?, x.trim().parse().ok()?))
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
