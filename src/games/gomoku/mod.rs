//! Gomoku: five in a row on a board of 9 to 26 lines.

mod clock;
pub mod engine;
mod evidence;
mod outlook;
pub mod protocol;

use std::sync::LazyLock;

pub use outlook::Outlook;

use super::driver::{Strategy, TurnByTurn};
use super::inarow::{BEGINS, Board, BoardLimits, Chooser, RowReader, RowRules, Rule, SIDE, Side};
use super::text::{BoardText, TextError};
use super::{Budget, Choice, Evidence, Game, Options, ReadError, Reading, Rules, Search};
use crate::geometry::{Cell, Size};
use crate::language::Phrase;
use crate::vision::grids::{GridQuery, LatticeLimits, Source};
use engine::Engine;

static LIMITS: LazyLock<BoardLimits> =
    LazyLock::new(|| toml::from_str(include_str!("../../../config/gomoku.toml")).expect("the embedded file is valid"));

/// Whether six or more in a row win, and five that are blocked at both ends.
pub const RULE: Choice = Choice { key: "rule", values: &["five-or-more", "exactly-five", "caro"] };

/// How many cores the engine thinks on.
const THREADS: Choice = Choice { key: "threads", values: &["all", "1", "2", "4", "8"] };

/// The rule that a value of [`RULE`] names.
pub fn rule_named(name: &str) -> Option<Rule> {
    RULE.values
        .iter()
        .zip([Rule::FiveOrMore, Rule::ExactlyFive, Rule::Caro])
        .find(|(value, _)| **value == name)
        .map(|(_, rule)| rule)
}

/// The game of Gomoku.
pub struct Gomoku;

impl Chooser for Engine {
    fn choose(&mut self, board: &Board, side: Side, rule: Rule, budget: &Budget) -> Option<(Cell, Option<Phrase>)> {
        // The engine takes the edge for a block, and so overlooks a five of Caro that runs up to it.
        let mut fives = [side, !side].into_iter().flat_map(|side| board.winning_moves(side, rule));
        if let Some(cell) = (rule == Rule::Caro).then(|| fives.next()).flatten() {
            return Some((cell, None));
        }
        let found = self.analyse(board, side, rule, budget)?;
        Some((found.best, (!board.is_empty()).then(|| found.outlook.remark(found.depth))))
    }
}

impl Game for Gomoku {
    fn name(&self) -> &'static str {
        "gomoku"
    }

    fn allows(&self, size: Size) -> bool {
        LIMITS.allow(size)
    }

    fn rules(&self, board: &BoardText, options: &Options) -> Result<Box<dyn Rules>, TextError> {
        let rule = rule_named(options.value(&RULE)).unwrap_or(Rule::FiveOrMore);
        RowRules::parse(board, LIMITS.sides(), rule, options, Engine::new(options.value(&THREADS).parse().ok()))
    }

    fn grids(&self, _: &Search) -> GridQuery {
        GridQuery { sources: vec![Source::Lines], min_pitch: LIMITS.min_cell, lattices: LatticeLimits::default() }
    }

    fn find(&self, search: &Search) -> Result<Box<dyn Strategy>, ReadError> {
        TurnByTurn::<RowReader>::find(search)
    }

    fn choices(&self) -> &'static [Choice] {
        &[SIDE, BEGINS, RULE, THREADS]
    }

    fn evidence(&self, reading: &Reading) -> Evidence {
        evidence::weigh(reading)
    }
}
