//! The commands and their arguments. Their help is among the messages: see [`super::help`].

use std::num::NonZeroU8;
use std::path::PathBuf;

use anyhow::anyhow;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand, ValueHint, value_parser};

use crate::device::Target;
use crate::files::place::Place;
use crate::files::profiles::parse_colour;
use crate::files::settings::{AUTO, MAX_THINK_MS};
use crate::games::{self, GAMES, Game, Options};
use crate::geometry::{PixelRect, Rgb, Size};
use crate::language::{Language, tr};
use crate::practice::Role;

/// The longest interval that can be asked for: a minute.
const MAX_INTERVAL_MS: u64 = 60_000;

#[derive(Parser)]
#[command(name = "gridling", version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[arg(long, global = true, value_name = "LANG")]
    pub language: Option<Language>,
}

#[derive(Subcommand)]
pub enum Command {
    Play(Play),
    Hint(Hint),
    Read(Read),
    Solve(Solve),
    Practice(Practice),
    #[command(subcommand)]
    Profile(ProfileCommand),
    Devices(Devices),
    Replay(Replay),
    Engine(Engine),
    Completions(Completions),
}

#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    pub live: Live,
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=MAX_INTERVAL_MS))]
    pub interval: Option<u64>,
    #[arg(long, conflicts_with = "record")]
    pub step: bool,
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub record: Option<PathBuf>,
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Hint {
    #[command(flatten)]
    pub live: Live,
    #[arg(long)]
    pub no_overlay: bool,
}

// Which board on which screen. A doc comment here would become the command's help.
#[derive(clap::Args)]
pub struct Live {
    #[arg(id = "any_game", value_name = "GAME", value_parser = any_game())]
    pub game: Option<AnyGame>,
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
    #[arg(long, value_name = "N")]
    pub board: Option<NonZeroU8>,
    #[arg(long, default_value_t)]
    pub device: Target,
    #[command(flatten)]
    pub choosing: Choosing,
}

#[derive(clap::Args)]
pub struct Read {
    #[arg(value_hint = ValueHint::FilePath)]
    pub image: PathBuf,
    #[arg(id = "any_game", long = "game", value_name = "GAME", value_parser = any_game())]
    pub game: Option<AnyGame>,
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
    #[arg(long)]
    pub all: bool,
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Solve {
    #[arg(value_parser = game())]
    pub game: &'static dyn Game,
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub choosing: Choosing,
}

#[derive(clap::Args)]
pub struct Practice {
    #[arg(value_parser = game())]
    pub game: &'static dyn Game,
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[arg(long)]
    pub fps: bool,
    #[arg(long, value_name = "PORT", conflicts_with = "join")]
    host: Option<u16>,
    #[arg(long, requires = "host")]
    lan: bool,
    #[arg(long, value_name = "HOST:PORT")]
    join: Option<String>,
}

impl Practice {
    /// Our part in a network game, if one is asked for.
    pub fn role(&self) -> Option<Role> {
        self.host.map(|port| Role::Host { port, lan: self.lan }).or(self.join.clone().map(Role::Guest))
    }
}

#[derive(Subcommand)]
pub enum ProfileCommand {
    List,
    Save(SaveProfile),
    Delete { name: String },
}

#[derive(clap::Args)]
pub struct SaveProfile {
    pub name: String,
    #[arg(value_parser = game())]
    pub game: &'static dyn Game,
    #[arg(long, value_name = "N", requires = "columns")]
    rows: Option<usize>,
    #[arg(long, value_name = "N", requires = "rows")]
    columns: Option<usize>,
    #[arg(long, value_name = "#RRGGBB", value_parser = parse_colour)]
    pub border: Option<Rgb>,
    #[arg(long, value_name = "X,Y,W,H", value_parser = rectangle)]
    pub area: Option<PixelRect>,
    #[arg(long, value_name = "X,Y,W,H", value_parser = rectangle)]
    pub keypad: Option<PixelRect>,
    #[command(flatten)]
    pub choices: Choices,
    #[arg(long)]
    pub replace: bool,
}

impl SaveProfile {
    pub fn size(&self) -> Option<Size> {
        Some(Size { cols: self.columns?, rows: self.rows? })
    }
}

#[derive(clap::Args)]
pub struct Devices {
    #[arg(long, value_name = "ADDRESS")]
    pub connect: Option<String>,
}

#[derive(clap::Args)]
pub struct Replay {
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub folder: PathBuf,
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args, Default)]
pub struct Engine {
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroU8>,
}

#[derive(clap::Args)]
pub struct Completions {
    pub shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub struct Choosing {
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=MAX_THINK_MS))]
    pub think: Option<u64>,
    #[command(flatten)]
    pub choices: Choices,
}

#[derive(clap::Args)]
pub struct Choices {
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Choices {
    /// Puts each `--set` into the options of the games that have that choice. One of them must.
    pub fn apply<'a>(
        &self,
        games: impl IntoIterator<Item = (&'static dyn Game, &'a mut Options)>,
    ) -> anyhow::Result<()> {
        let mut games: Vec<_> = games.into_iter().collect();
        for text in &self.set {
            let (key, value) = text.split_once('=').unwrap_or((text, ""));
            let mut apply = |(game, options): &mut (&dyn Game, &mut Options)| {
                games::choice(*game, key, value).map(|(key, value)| options.chosen.insert(key.into(), value.into()))
            };
            if games.iter_mut().map(&mut apply).filter(Result::is_ok).count() == 0 {
                let choices = choices(games.iter().map(|(game, _)| *game));
                return Err(anyhow!(tr!("set-unknown", text = text, choices = choices)));
            }
        }
        Ok(())
    }
}

/// A game, or none for whichever is found.
#[derive(Clone, Copy)]
pub struct AnyGame(pub Option<&'static dyn Game>);

fn game() -> impl TypedValueParser<Value = &'static dyn Game> {
    PossibleValuesParser::new(GAMES.iter().map(|game| game.name())).try_map(|name| games::named(&name).ok_or(name))
}

fn any_game() -> impl TypedValueParser<Value = AnyGame> {
    PossibleValuesParser::new(GAMES.iter().map(|game| game.name()).chain([AUTO]))
        .map(|name| AnyGame(games::named(&name)))
}

fn rectangle(text: &str) -> Result<PixelRect, String> {
    match text.split([',', '，']).map(|number| number.trim().parse()).collect::<Result<Vec<u32>, _>>().as_deref() {
        Ok(&[x, y, width, height]) if width > 0 && height > 0 => PixelRect { x, y, width, height }.checked(),
        _ => Err(tr!("expected-rectangle")),
    }
}

/// What `--set` takes for each of `games`, a line each.
pub fn choices(games: impl Iterator<Item = &'static dyn Game>) -> String {
    let lines = games.flat_map(|game| {
        game.choices().iter().map(|choice| format!("\n  {:10} {}={}", game.name(), choice.key, choice.values.join("|")))
    });
    Some(lines.collect::<String>()).filter(|lines| !lines.is_empty()).unwrap_or_else(|| tr!("none"))
}
