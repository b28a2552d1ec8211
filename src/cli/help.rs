//! Help, usage errors and shell completions, in the person's language.
//!
//! A command's help is the message `help-COMMAND`, and its examples are `examples-COMMAND`. An
//! argument's is `help-COMMAND-ARGUMENT`, or `help-arg-ARGUMENT` where several commands share it.

use std::io::Write;

use clap::builder::styling::Styles;
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, CommandFactory, Parser};

use super::args::{Args, Completions, choices};
use super::output::{ExitStatus, complain};
use crate::games::GAMES;
use crate::language::{Language, look_up, tr};

/// The process's arguments. Help, the version and mistakes are printed, and end the process.
pub fn parse() -> Args {
    // The words are looked up only when they are shown, so that `solve` starts at once.
    Args::try_parse().unwrap_or_else(|plain| {
        let error = worded().try_get_matches().err().unwrap_or(plain);
        let Some(problem) = in_own_words(&error) else { error.exit() };
        complain(tr!("usage-error", problem = problem));
        std::process::exit(error.exit_code())
    })
}

pub fn complete(args: &Completions) -> anyhow::Result<ExitStatus> {
    // The generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut worded(), "gridling", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(ExitStatus::Done)
}

/// The command line with all its words.
fn worded() -> Command {
    let mut command = Args::command();
    // This adds --help, --version and the command `help`, which need words too.
    command.build();
    word(command)
}

fn word(command: Command) -> Command {
    let name = command.get_name().to_owned();
    let heading = *Styles::default().get_header();
    let examples = look_up(&format!("examples-{name}")).map(|examples| {
        let lines: String = examples.lines().map(|line| format!("\n  {line}")).collect();
        format!("{heading}{}:{heading:#}{lines}\n\n{}", tr!("heading-examples"), tr!("exit-status"))
    });
    let usage = tr!("heading-usage");
    command
        .about(look_up(&format!("help-{name}")).unwrap_or_default())
        .help_template(format!("{{about}}\n\n{heading}{usage}:{heading:#} {{usage}}\n\n{{all-args}}{{after-help}}"))
        .subcommand_help_heading(lasting(tr!("heading-commands")))
        .after_help(clap::builder::Resettable::from(examples.map(Into::into)))
        .mut_args(|arg| word_argument(&name, arg))
        .mut_subcommands(word)
}

fn word_argument(command: &str, arg: Arg) -> Arg {
    let id = arg.get_id().as_str().replace('_', "-");
    let mut help =
        look_up(&format!("help-{command}-{id}")).or_else(|| look_up(&format!("help-arg-{id}"))).unwrap_or_default();
    let values: Vec<_> = arg.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
    if arg.get_action().takes_values() && !values.is_empty() {
        help = format!("{help} [{}]", values.join(", "));
    } else if id == "set" {
        help += &choices(GAMES.iter().copied());
    }
    let heading = if arg.is_positional() { tr!("heading-arguments") } else { tr!("heading-options") };
    let takes_values = arg.get_action().takes_values();
    arg.help(help).help_heading(lasting(heading)).hide_possible_values(takes_values).hide_default_value(takes_values)
}

/// clap keeps headings for good, and the process ends once they are shown.
fn lasting(text: String) -> &'static str {
    text.leak()
}

/// What is wrong with the arguments, where clap's own English will not do.
fn in_own_words(error: &clap::Error) -> Option<String> {
    if Language::current() == Language::English {
        return None;
    }
    let fact = |kind| error.get(kind).map(ToString::to_string).filter(|fact| !fact.is_empty());
    let argument = fact(ContextKind::InvalidArg).or(fact(ContextKind::InvalidSubcommand)).unwrap_or_default();
    let problem = match (error.kind(), fact(ContextKind::InvalidValue)) {
        (
            ErrorKind::DisplayHelp | ErrorKind::DisplayVersion | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand,
            _,
        ) => return None,
        (ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand, _) => tr!("usage-unknown", argument = argument),
        (ErrorKind::MissingRequiredArgument | ErrorKind::MissingSubcommand | ErrorKind::InvalidValue, None) => {
            tr!("usage-missing", argument = argument)
        }
        (ErrorKind::ArgumentConflict, _) => {
            tr!("usage-conflict", argument = argument, other = fact(ContextKind::PriorArg).unwrap_or_default())
        }
        (_, value) => {
            let listed = fact(ContextKind::ValidValue).map(|values| tr!("expected-one-of", values = values));
            let why = listed.or(std::error::Error::source(error).map(ToString::to_string)).unwrap_or_default();
            tr!("usage-value", argument = argument, value = value.unwrap_or_default(), why = why)
        }
    };
    Some(match fact(ContextKind::SuggestedArg).or(fact(ContextKind::SuggestedSubcommand)) {
        Some(similar) => tr!("usage-similar", problem = problem, similar = similar),
        None => problem,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(command: &Command) {
        let name = command.get_name();
        assert!(command.get_about().is_some_and(|about| !about.to_string().is_empty()), "help-{name} is missing");
        for arg in command.get_arguments() {
            let help = arg.get_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.starts_with(char::is_alphanumeric), "{name} has no help for {}", arg.get_id());
        }
        command.get_subcommands().for_each(check);
    }

    #[test]
    fn every_command_and_argument_has_help_and_every_example_parses() {
        for language in Language::ALL {
            let command = language.speak(worded);
            check(&command);
            for command in command.get_subcommands().filter(|command| command.get_name() != "help").chain([&command]) {
                let examples = command.get_after_help().expect("examples").to_string();
                let calls = examples.lines().filter_map(|line| line.trim().split("  ").next());
                let calls =
                    calls.flat_map(|line| line.split(['|', '>'])).filter(|call| call.trim().starts_with("gridling"));
                let parsed = calls.map(|call| Args::try_parse_from(call.split_whitespace()).map(drop).expect(call));
                assert!(parsed.count() > 0, "{} has no example", command.get_name());
            }
        }
    }
}
