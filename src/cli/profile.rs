//! `gridling profile`, and what `--profile` asks for.

use std::io::Write;

use anyhow::{bail, ensure};

use super::args::{self, AnyGame};
use super::output::{ExitStatus, complain, say};
use crate::files::profiles::{Profile, Profiles};
use crate::files::{self, settings::Settings};
use crate::games::{Options, Pick};
use crate::language::tr;
use crate::player::Request;

pub fn run(command: &args::ProfileCommand) -> anyhow::Result<ExitStatus> {
    let profiles = Profiles::under(&files::folder());
    match command {
        args::ProfileCommand::List => {
            let names = profiles.names();
            if names.is_empty() {
                say(tr!("profile-none"));
            }
            for name in names {
                match profiles.load(&name) {
                    Ok(profile) => writeln!(
                        std::io::stdout(),
                        "{name}\t{}\t{}",
                        profile.game.name(),
                        profiles.path(&name)?.display()
                    )?,
                    Err(error) => complain(error),
                }
            }
        }
        args::ProfileCommand::Save(args) => {
            ensure!(args.replace || profiles.find(&args.name).is_none(), tr!("profile-exists", name = args.name));
            let (pick, size) = (args.area.map(Pick::Area), args.size());
            let mut options = Options { pick, size, keypad: args.keypad, border: args.border, ..Options::default() };
            args.choices.apply([(args.game, &mut options)])?;
            let path = profiles.save(&args.name, &Profile { game: args.game, options })?;
            say(tr!("profile-saved", path = path.display()));
        }
        args::ProfileCommand::Delete { name } => profiles.delete(name)?,
    }
    Ok(ExitStatus::Done)
}

/// What a command's GAME and `--profile` ask for: a request for each game that may be meant.
pub fn requests(settings: &Settings, game: Option<AnyGame>, profile: Option<&str>) -> anyhow::Result<Vec<Request>> {
    let game = game.and_then(|AnyGame(game)| game);
    let profile = profile.map(|name| Profiles::under(&files::folder()).load(name)).transpose()?;
    if let Some((profile, game)) =
        profile.as_ref().zip(game).filter(|(profile, game)| profile.game.name() != game.name())
    {
        bail!(tr!("profile-other-game", own = profile.game.name(), game = game.name()));
    }
    let request = |Profile { game, options }| Request { options, ..Request::new(game) };
    Ok(settings.wanted(profile.as_ref(), game).into_iter().map(request).collect())
}
