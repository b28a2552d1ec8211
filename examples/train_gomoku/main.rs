//! Trains the Gomoku engine on its own games. `docs/engine.md` has the method and the commands.

mod learn;
mod openings;
mod play;
mod samples;
mod slopes;
mod tune;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use clap::{Parser, Subcommand};
use fastrand::Rng;
use gridling::games::gomoku::Outlook;
use gridling::games::gomoku::engine::network::Network;
use gridling::games::gomoku::engine::tuning::Tuning;
use rayon::prelude::*;

use learn::Learner;
use openings::Game;
use play::Arena;
use samples::Sample;
use tune::Nudge;

const NETWORK: &str = "gomoku.bin";
const TUNING: &str = "gomoku.toml";
/// Pairs of games between two changes of the tuning. It is fixed so that the number of cores does not matter.
const ROUND: usize = 16;
/// An opening for matches is even if a search scores it within this.
const EVEN: i32 = 60;

/// Trains the Gomoku engine on its own games
#[derive(Parser)]
struct Args {
    /// Holds the samples, and gomoku.bin and gomoku.toml as they go into assets; those that ship stand in for missing ones
    folder: PathBuf,
    /// The same seed and folder give the same result
    #[arg(long, default_value_t = 1, global = true)]
    seed: u64,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play pairs of games, add their samples to the folder, and tune the search on their results
    Play {
        pairs: usize,
        /// The work for one move, in about fifths of a microsecond
        #[arg(long, default_value_t = 10_000)]
        effort: u64,
        /// The share of a nudge by which a won game moves the tuning
        #[arg(long, default_value_t = 0.005)]
        tune: f32,
    },
    /// Fit the network to the newest samples, which are those of the highest seeds
    Learn {
        samples: usize,
        #[arg(long, default_value_t = 2)]
        epochs: usize,
        #[arg(long, default_value_t = 0.002)]
        rate: f32,
        /// Begin from random weights
        #[arg(long)]
        fresh: bool,
    },
    /// Print even openings on 15 lines, for the arena
    Openings { count: usize },
}

fn main() -> anyhow::Result<()> {
    let Args { folder, seed, command } = Args::parse();
    fs::create_dir_all(&folder)?;
    let mut rng = Rng::with_seed(seed);
    let network = match fs::read(folder.join(NETWORK)) {
        Ok(bytes) => Arc::new(Network::from_bytes(&bytes).context("gomoku.bin is of another network; remove it")?),
        Err(_) => Network::trained(),
    };
    let tuning = fs::read_to_string(folder.join(TUNING)).map_or(Ok(Tuning::tuned()), |text| toml::from_str(&text))?;
    match command {
        Command::Play { pairs, effort, tune } => {
            let (samples, tuning) = play(&Arena { network, effort }, tuning, pairs, tune, &mut rng);
            eprintln!("{} samples", samples.len());
            let bytes: Vec<_> = samples.iter().flat_map(Sample::to_bytes).collect();
            fs::write(folder.join(format!("{seed:020}.samples")), bytes)?;
            fs::write(folder.join(TUNING), toml::to_string(&tuning)?)?;
        }
        Command::Learn { samples, epochs, rate, fresh } => {
            let mut learner = if fresh { Learner::fresh(&mut rng) } else { Learner::from(&network) };
            let mut newest = newest_samples(&folder, samples)?;
            ensure!(samples == 0 || !newest.is_empty(), "the folder has no samples; play first");
            learner.fit(&mut newest, epochs, rate, &mut rng);
            fs::write(folder.join(NETWORK), learner.network().to_bytes())?;
        }
        Command::Openings { count } => {
            let arena = Arena { network, effort: 100_000 };
            let games = std::iter::repeat_with(|| Game::opening(15, &arena.network, &mut rng));
            let outlook = |game: &Game| play::analyse(&mut arena.engine(tuning), game).map(|found| found.outlook);
            for game in games
                .filter(|game| matches!(outlook(game), Some(Outlook::Open(score)) if score.abs() < EVEN))
                .take(count)
            {
                let moves = game.moves.iter().map(|point| format!("{},{}", point.cell().col, point.cell().row));
                println!("{}", moves.collect::<Vec<_>>().join(" "));
            }
        }
    }
    Ok(())
}

fn play(arena: &Arena, mut tuning: Tuning, pairs: usize, rate: f32, rng: &mut Rng) -> (Vec<Sample>, Tuning) {
    let mut samples = Vec::new();
    for _ in 0..pairs.div_ceil(ROUND) {
        let forks: Vec<_> = (0..ROUND).map(|_| rng.fork()).collect();
        let results = forks.into_par_iter().map(|mut rng| {
            let (nudge, mut samples) = (Nudge::random(&mut rng), Vec::new());
            let lead = arena.play_pair([1.0, -1.0].map(|sign| nudge.applied(tuning, sign)), &mut rng, &mut samples);
            (nudge, 2.0 * lead, samples)
        });
        for (nudge, lead, new) in results.collect::<Vec<_>>() {
            tuning = nudge.applied(tuning, rate * lead);
            samples.extend(new);
        }
    }
    (samples, tuning)
}

fn newest_samples(folder: &Path, count: usize) -> anyhow::Result<Vec<Sample>> {
    let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    files.retain(|path| path.extension().is_some_and(|it| it == "samples"));
    files.sort();
    let mut samples = Vec::new();
    while let Some(file) = files.pop().filter(|_| samples.len() < count) {
        samples.extend(Sample::all_in(&fs::read(file)?).take(count - samples.len()));
    }
    Ok(samples)
}
