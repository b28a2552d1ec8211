//! How long to think about one move of a timed game.

use std::time::Duration;

/// What passes between a manager's command and its reading our answer, besides thinking.
const LATENCY: Duration = Duration::from_millis(6);
/// A busy machine delays a long search more often, so one part in this many is kept back too.
const RESERVE: u32 = 25;
/// The time of a game is shared as if this many of our moves were always to come.
const MOVES_AHEAD: u32 = 16;
/// The time for a move where a manager sets no limit.
const UNTIMED: Duration = Duration::from_secs(5);

/// The limits that a manager has set.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// For one move.
    pub turn: Option<Duration>,
    /// For a whole game.
    game: Option<Duration>,
    /// What remains of that.
    pub left: Option<Duration>,
}

impl Clock {
    /// Sets the time for a whole game. Zero is no limit.
    pub fn set_game(&mut self, time: Duration) {
        self.game = Some(time);
        self.restart();
    }

    /// Begins another game.
    pub fn restart(&mut self) {
        self.left = self.game;
    }

    /// Counts `time` against the game, for a manager that does not say what is left.
    pub fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time));
    }

    /// The longest that the next move may be thought about.
    pub fn allowance(&self) -> Duration {
        let share = self.left.filter(|_| self.game != Some(Duration::ZERO)).map(|left| left / MOVES_AHEAD);
        let limit = self.turn.unwrap_or(UNTIMED).min(share.unwrap_or(Duration::MAX));
        (limit - limit / RESERVE).saturating_sub(LATENCY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn a_move_gets_less_than_the_tighter_limit() {
        let mut clock = Clock { turn: Some(ms(100)), ..Clock::default() };
        assert_eq!(clock.allowance(), ms(90));
        clock.set_game(ms(800));
        assert_eq!(clock.allowance(), ms(42));
        clock.spend(ms(900));
        assert_eq!(clock.allowance(), Duration::ZERO);
        clock.restart();
        assert_eq!(clock.allowance(), ms(42));
    }

    #[test]
    fn a_game_time_of_zero_is_no_limit_whatever_is_said_to_be_left() {
        let mut clock = Clock { turn: Some(ms(100)), ..Clock::default() };
        clock.set_game(Duration::ZERO);
        clock.left = Some(Duration::ZERO);
        assert_eq!(clock.allowance(), ms(90));
    }
}
