//! Games of the engine against itself, which give the samples.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use gridling::games::Budget;
use gridling::games::gomoku::Outlook;
use gridling::games::gomoku::engine::network::Network;
use gridling::games::gomoku::engine::points::Point;
use gridling::games::gomoku::engine::tuning::Tuning;
use gridling::games::gomoku::engine::{Analysis, Engine, Limits, ODDS_SCALE};
use gridling::games::inarow::Side;

use crate::openings::{Game, RULE};
use crate::samples::Sample;

/// The boards played on, each as often as it is listed.
const SIDES: [usize; 10] = [15, 15, 15, 15, 15, 15, 15, 12, 19, 22];
/// A game this long is called a draw: the rest would teach little.
const MAX_MOVES: usize = 110;
/// How much of a position's chance in play is that of the next one, and not its own search's.
const HINDSIGHT: f32 = 0.8;
/// A search mostly meets positions that good play avoids, so this share of a game's get a sideline searched too.
const SIDELINES: f32 = 0.35;
/// How much more freely than the network would have it a sideline's moves are chosen.
const SIDELINE_TEMPERATURE: f32 = 1.3;

/// What all games of a run share.
pub struct Arena {
    pub network: Arc<Network>,
    pub effort: u64,
}

impl Arena {
    /// Two games from one opening, with each tuning black in one. It returns the first's wins less its losses.
    pub fn play_pair(&self, tunings: [Tuning; 2], rng: &mut Rng, samples: &mut Vec<Sample>) -> f32 {
        let opening = Game::opening(SIDES[rng.usize(..SIDES.len())], &self.network, rng);
        let [first, second] = tunings;
        self.play(opening.clone(), tunings, rng, samples) - self.play(opening, [second, first], rng, samples)
    }

    pub fn engine(&self, tuning: Tuning) -> Engine {
        Engine::with(Arc::clone(&self.network), tuning, Limits { effort: self.effort, ..Limits::NONE })
    }

    /// Black's score, from 0 to 1.
    fn play(&self, mut game: Game, tunings: [Tuning; 2], rng: &mut Rng, samples: &mut Vec<Sample>) -> f32 {
        let (mut engines, mut aside) = (tunings.map(|tuning| self.engine(tuning)), self.engine(tunings[0]));
        let (mut own, mut for_black) = (Vec::new(), 0.5);
        while game.moves.len() < MAX_MOVES
            && let Some(found) = analyse(&mut engines[game.mover()], &game)
        {
            if found.depth > 0 {
                own.push(sample(&game, found));
                if matches!(found.outlook, Outlook::Open(_)) && rng.f32() < SIDELINES {
                    samples.extend(self.sideline(game.clone(), &mut aside, rng));
                }
            } else if !matches!(found.outlook, Outlook::Open(_)) {
                for_black = seen_by(game.mover(), chance(found.outlook));
                break;
            }
            game.play(found.best);
        }
        let result = for_black;
        for sample in own.iter_mut().rev() {
            let mover = Side::BOTH[sample.moves.len() % 2];
            // What is proved stays so, whatever became of the game.
            let hindsight = if sample.searched.fract() == 0.0 { 0.0 } else { HINDSIGHT };
            sample.played = hindsight * seen_by(mover, for_black) + (1.0 - hindsight) * sample.searched;
            for_black = seen_by(mover, sample.played);
        }
        samples.append(&mut own);
        result
    }

    /// A position a move or more away from `game`.
    fn sideline(&self, mut game: Game, engine: &mut Engine, rng: &mut Rng) -> Option<Sample> {
        let mut free_moves = rng.usize(1..=2);
        loop {
            let position = game.position();
            match (position.verdict(), position.forced_block()) {
                (Some(_), _) => return None,
                (None, Some(block)) => game.play(block.cell()),
                (None, None) if free_moves == 0 => break,
                (None, None) => {
                    game.play(game.plausible_move(&self.network, SIDELINE_TEMPERATURE, rng)?);
                    free_moves -= 1;
                }
            }
        }
        analyse(engine, &game).filter(|found| found.depth > 0).map(|found| sample(&game, found))
    }
}

pub fn analyse(engine: &mut Engine, game: &Game) -> Option<Analysis> {
    engine.analyse(&game.board, game.mover(), RULE, &Budget::new(Duration::MAX))
}

fn sample(game: &Game, found: Analysis) -> Sample {
    let (side, searched) = (game.board.size().cols, chance(found.outlook));
    let best = (searched > 0.0).then_some(Point::at(found.best));
    Sample { side, moves: game.moves.clone(), best, searched, played: searched }
}

fn chance(outlook: Outlook) -> f32 {
    match outlook {
        Outlook::WinsIn(_) => 1.0,
        Outlook::LosesIn(_) => 0.0,
        Outlook::Open(score) => chance_at_odds(score as f32 / ODDS_SCALE),
    }
}

/// The chance whose odds have this logarithm.
pub fn chance_at_odds(logarithm: f32) -> f32 {
    (1.0 + (-logarithm).exp()).recip()
}

/// Turns black's chance into that of `side`, or back.
fn seen_by(side: Side, chance: f32) -> f32 {
    if side == Side::X { chance } else { 1.0 - chance }
}
