//! A game of Color Tiles in progress: the clock, the score and the falling tiles.

use eframe::egui::{Vec2, vec2};

use crate::games::tiles::{Board, Colour};
use crate::geometry::Cell;

/// The length of a game, and what a miss costs, in seconds.
pub const GAME_TIME: f64 = 120.0;
const MISS_PENALTY: f64 = 10.0;
/// How long a taken tile flies, in seconds.
const FLIGHT_TIME: f64 = 0.7;
/// In cells and seconds.
const JUMP_SPEED: f32 = 11.0;
const GRAVITY: f32 = 70.0;

struct Falling {
    cell: Cell,
    colour: Colour,
    since: f64,
    drift: f32,
}

/// Times are seconds on the window's clock.
pub struct Round {
    pub board: Board,
    pub score: usize,
    /// The clicks that took tiles, and those that took none.
    pub hits: usize,
    pub misses: usize,
    /// The clock starts with the first click, so that there is time to set the auto-player up.
    started: Option<f64>,
    cleared: Option<f64>,
    falling: Vec<Falling>,
    rng: fastrand::Rng,
}

impl Round {
    pub fn deal(seed: u64) -> Self {
        let rng = fastrand::Rng::with_seed(seed);
        Self {
            board: Board::deal(seed),
            score: 0,
            hits: 0,
            misses: 0,
            started: None,
            cleared: None,
            falling: Vec::new(),
            rng,
        }
    }

    pub fn time_left(&self, now: f64) -> f64 {
        let played = self.started.map_or(0.0, |started| self.cleared.unwrap_or(now) - started);
        (GAME_TIME - played - MISS_PENALTY * self.misses as f64).max(0.0)
    }

    pub fn is_running(&self, now: f64) -> bool {
        self.started.is_some() && self.cleared.is_none() && self.time_left(now) > 0.0
    }

    /// Whether the result is due: the time is up, or the last tile has fallen.
    pub fn is_over(&self, now: f64) -> bool {
        self.cleared.map_or(self.time_left(now) == 0.0, |cleared| now >= cleared + FLIGHT_TIME)
    }

    pub fn click(&mut self, cell: Cell, now: f64) {
        self.started.get_or_insert(now);
        if !self.is_running(now) || self.board.get(cell).is_some() {
            return;
        }
        let taken = self.board.taken_by(cell);
        self.falling.retain(|tile| now < tile.since + FLIGHT_TIME);
        for (cell, colour) in taken.iter().filter_map(|&cell| Some((cell, self.board.get(cell)?))) {
            self.falling.push(Falling { cell, colour, since: now, drift: 8.0 * self.rng.f32() - 4.0 });
        }
        self.board.remove(&taken);
        self.score += taken.len();
        *(if taken.is_empty() { &mut self.misses } else { &mut self.hits }) += 1;
        self.cleared = (self.board.tile_count() == 0).then_some(now);
    }

    /// The tiles in the air, each with its place in cells from the board's corner.
    pub fn flying(&self, now: f64) -> impl Iterator<Item = (Vec2, Colour)> {
        self.falling.iter().filter(move |tile| now < tile.since + FLIGHT_TIME).map(move |tile| {
            let time = (now - tile.since) as f32;
            let flown = vec2(tile.drift * time, (GRAVITY / 2.0 * time - JUMP_SPEED) * time);
            (vec2(tile.cell.col as f32, tile.cell.row as f32) + flown, tile.colour)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_costs_ten_seconds_and_a_click_on_a_tile_nothing() {
        let mut round = Round { board: "a.a./b..c".parse().unwrap(), ..Round::deal(0) };
        round.click(Cell::new(0, 0), 5.0);
        assert_eq!((round.score, round.time_left(6.0)), (0, 119.0));
        round.click(Cell::new(1, 1), 6.0);
        assert_eq!((round.score, round.time_left(6.0)), (0, 109.0));
        round.click(Cell::new(0, 1), 115.0);
        assert_eq!((round.score, round.is_over(115.0)), (0, true), "the time was up");
    }
}
