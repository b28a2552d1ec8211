//! Gomoku: five in a row on a board of 9 to 26 lines.

mod clock;
pub mod engine;
mod evidence;
pub mod protocol;

use std::sync::LazyLock;

use super::inarow::{BEGINS, Profile, Rule, SIDE, Variant};
use super::text::{BoardText, TextError};
use super::{Answer, Budget, Choice, Coach, Evidence, Game, Options, ReadError, Reading, Session};
use crate::geometry::{Frame, Size};
use engine::Engine;

static PROFILE: LazyLock<Profile> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../config/gomoku.toml")).expect("the embedded profile is valid")
});

/// Whether six or more in a row win.
pub const RULE: Choice = Choice { key: "rule", values: &["five-or-more", "exactly-five"] };

/// How many cores the engine thinks on.
const THREADS: Choice = Choice { key: "threads", values: &["all", "1", "2", "4", "8"] };

/// The rule that a value of [`RULE`] names.
pub fn rule_named(name: &str) -> Option<Rule> {
    RULE.values
        .iter()
        .zip([Rule::FiveOrMore, Rule::ExactlyFive])
        .find(|(value, _)| **value == name)
        .map(|(_, rule)| rule)
}

/// The game of Gomoku.
pub struct Gomoku;

fn variant(options: &Options) -> Variant {
    Variant {
        profile: *PROFILE,
        rule: rule_named(options.value(&RULE)).unwrap_or(Rule::FiveOrMore),
        chooser: |rule, options| {
            let mut engine = Engine::new(options.value(&THREADS).parse().ok());
            Box::new(move |board, side, budget| {
                engine
                    .analyse(board, side, rule, budget)
                    .map(|found| (found.best, (!board.is_empty()).then(|| found.remark())))
            })
        },
    }
}

impl Game for Gomoku {
    fn name(&self) -> &'static str {
        "gomoku"
    }

    fn choices(&self) -> &'static [Choice] {
        &[SIDE, BEGINS, RULE, THREADS]
    }

    fn allows(&self, size: Size) -> bool {
        variant(&Options::default()).allows(size)
    }

    fn evidence(&self, reading: &Reading) -> Evidence {
        evidence::weigh(reading)
    }

    fn coach(&self, options: &Options) -> Box<dyn Coach> {
        variant(options).coach(options)
    }

    fn locate(&self, frame: &Frame, options: &Options) -> Result<Box<dyn Session>, ReadError> {
        variant(options).locate(frame, options)
    }

    fn solve(&self, board: &BoardText, options: &Options, budget: &Budget) -> Result<Answer, TextError> {
        variant(options).solve(board, options, budget)
    }
}
