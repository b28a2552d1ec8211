//! The commands and their arguments.

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand, value_parser};

use crate::device::Target;
use crate::files::settings::MAX_THINK_MS;
use crate::games::{self, GAMES, Game};
use crate::practice::gomoku::Role;

const EXAMPLES: &str = "\
Examples:
  gridling                                        open the window
  gridling practice tiles                         open a game to try it on
  gridling play tiles --interval 50               play the board on the screen
  gridling play sudoku --device adb               play on a phone
  gridling read shot.png | gridling solve tiles   the clicks for a screenshot

Exit status: 0 done; 1 no board found, no solution, or stopped early; 2 bad usage or an unreadable file.";

/// Plays grid puzzle games on your screen, from pixels alone. With no command, it opens the window.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find and read the board in a screenshot
    Read(Read),
    /// Answer boards in text form, one answer a line
    Solve(Solve),
    /// Find the board on the screen and play one game; Esc or a move of the mouse stops it
    Play(Play),
    /// List the desktop and the phones that adb sees
    Devices(Devices),
    /// Play a recorded run again, without touching the screen
    Replay(Replay),
    /// Open a practice game
    Practice(Practice),
    /// Be a Gomoku engine for Piskvork and other managers of the Gomocup protocol
    Engine(Engine),
}

#[derive(clap::Args, Default)]
pub struct Engine {
    /// How many cores to think on [default: all]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroU8>,
}

#[derive(clap::Args)]
pub struct Read {
    /// A PNG, JPEG, BMP or WebP file
    pub image: PathBuf,
    /// The game to look for [default: any]
    #[arg(long, value_parser = game())]
    pub game: Option<&'static dyn Game>,
    /// Print the game, the grid and the board as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Solve {
    #[arg(value_parser = game())]
    pub game: &'static dyn Game,
    /// The boards [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub choosing: Choosing,
}

#[derive(clap::Args)]
pub struct Play {
    #[arg(value_parser = game())]
    pub game: &'static dyn Game,
    /// The least time between two moves [default: as in the settings, at first 300]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=60_000))]
    pub interval: Option<u64>,
    #[command(flatten)]
    pub choosing: Choosing,
    /// Where the game is: desktop, adb (the only phone) or adb:SERIAL
    #[arg(long, default_value_t)]
    pub device: Target,
    /// Store the board's region and the gestures in this new or empty folder
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Devices {
    /// First connect to the emulator or phone at this address, such as 127.0.0.1:5555
    #[arg(long, value_name = "ADDRESS")]
    pub connect: Option<String>,
}

#[derive(clap::Args)]
pub struct Replay {
    /// A folder made by "Save report" or play --record
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Practice {
    #[arg(value_parser = game())]
    pub game: &'static dyn Game,
    /// The same number deals the same game [default: at random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Gomoku: wait for another person on this port; 0 takes any free one
    #[arg(long, value_name = "PORT", conflicts_with = "join")]
    host: Option<u16>,
    /// Gomoku: let that person join from the local network, and not only from this computer
    #[arg(long, requires = "host")]
    lan: bool,
    /// Gomoku: join the game that is hosted at this address
    #[arg(long, value_name = "HOST:PORT")]
    join: Option<String>,
}

impl Practice {
    /// Our part in a network game, if one is asked for.
    pub fn role(&self) -> Option<Role> {
        self.host.map(|port| Role::Host { port, lan: self.lan }).or(self.join.clone().map(Role::Guest))
    }
}

/// How moves are chosen.
#[derive(clap::Args)]
pub struct Choosing {
    /// The most time to spend choosing [default: 250, or for play as in the settings]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=MAX_THINK_MS))]
    pub think: Option<u64>,
    #[arg(long, value_name = "KEY=VALUE", help = "One of the game's own choices; see --help", long_help = choices_help())]
    set: Vec<String>,
}

impl Choosing {
    /// The `--set` arguments, checked against what `game` offers.
    pub fn chosen(&self, game: &dyn Game) -> anyhow::Result<BTreeMap<String, String>> {
        let parse = |text: &String| {
            let advice = || format!("--set {text} is not a choice of {}. {}", game.name(), choices_help());
            let (key, value) = text.split_once('=').with_context(advice)?;
            let offered =
                |choice: &games::Choice| choice.key == key && choice.values.iter().any(|known| known.0 == value);
            ensure!(game.choices().iter().any(offered), advice());
            Ok((key.to_owned(), value.to_owned()))
        };
        self.set.iter().map(parse).collect()
    }
}

fn choices_help() -> String {
    let lines = GAMES.iter().flat_map(|game| {
        game.choices().iter().map(|choice| {
            let values: Vec<_> = choice.values.iter().map(|(value, _)| *value).collect();
            format!("\n  {:10} {}={}", game.name(), choice.key, values.join("|"))
        })
    });
    format!("The games' own choices, the default first:{}", lines.collect::<String>())
}

fn game() -> impl TypedValueParser<Value = &'static dyn Game> {
    let names = PossibleValuesParser::new(GAMES.iter().map(|game| PossibleValue::new(game.name()).help(game.title())));
    names.try_map(|name| games::named(&name).ok_or("no such game"))
}
