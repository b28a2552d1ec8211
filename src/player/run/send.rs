//! Sends one move, and waits while something stands between it and the game.

use std::time::Duration;

use super::life::LifeChecks;
use super::outbox::SentMove;
use super::pace::{Touch, ms};
use super::{LOOK_IDLY, LOOK_LATER, Run};
use crate::device::SystemKind;
use crate::games::driver::{Move, MoveId, Setback, glide_off};
use crate::geometry::Gesture;
use crate::player::{Event, Halt, Obstacle};

/// An obstacle that goes sooner was the window manager at work, and is not worth a word.
const PASSING: Duration = ms(300);
/// How long an obstacle is waited for: a window or a grab, and a person who is busy.
const MAX_BLOCKED: Duration = ms(15_000);
const MAX_AWAY: Duration = ms(120_000);
/// After so many keys in a row found the game without the focus, clicks do not give it.
const MAX_UNFOCUSED: usize = 3;

/// What has held up play.
#[derive(Default)]
pub struct Blockage {
    since: Option<Duration>,
    /// The gesture that was held back. No move is chosen until it could be made.
    gesture: Option<Gesture>,
    unfocused: usize,
}

impl Run<'_> {
    /// Makes the gestures of a move. Returns whether all were made.
    pub(super) fn send(&mut self, Move { id, gestures }: Move, is_preparation: bool) -> Result<bool, Halt> {
        let inputs: Vec<_> = gestures.iter().copied().filter(|gesture| gesture.is_input()).collect();
        let has_key = inputs.iter().any(|input| input.is_key());
        if has_key {
            self.check_before_key()?;
        }
        let mut at = self.hands.device.now().max(self.now);
        let (touch, took_focus) = (self.touch(&gestures, at), self.hands.guard.lacks_focus());
        for (index, &gesture) in gestures.iter().enumerate() {
            if let Some(obstacle) = self.make(gesture, touch)? {
                self.driver.notify(Setback::Withheld(id));
                return self.withheld(gesture, obstacle).map(|()| false);
            }
            // The interval runs from the press, so the time that a click is held is not added to it.
            if index == 0 {
                at = at.max(self.hands.performed_at);
            }
        }
        self.tell(Event::Playing);
        (self.moved_at, self.life) = (self.hands.device.now(), LifeChecks::default());
        self.blockage =
            Blockage { unfocused: if has_key { 0 } else { self.blockage.unfocused }, ..Blockage::default() };
        if has_key {
            self.keys.sent();
        }
        if !inputs.is_empty() {
            (self.wasted, self.moves_in_vain) = (Duration::ZERO, self.moves_in_vain + 1);
        }
        if !is_preparation {
            self.outbox.pace.moved(at);
        }
        if self.driver.status().pending.contains(&id) {
            let released_at = gestures.last().filter(|last| last.is_press()).and_then(|last| last.ends_at());
            // macOS keeps the click that brings a window forward from most programs.
            let may_be_swallowed =
                took_focus && self.hands.clicks == 1 && self.hands.device.traits().system == SystemKind::Mac;
            self.outbox.add(SentMove { id, inputs, released_at, at, may_be_swallowed });
        }
        Ok(true)
    }

    /// Takes the pointer off the board: at a jump, or else in a glide. Neither is ever pending.
    pub(super) fn park(&mut self, glides: bool, is_preparation: bool) -> Result<(), Halt> {
        let (board, place) = (self.driver.reading().grid, self.driver.parking_places().next());
        let way = place.into_iter().flat_map(|place| if glides { glide_off(&board, place) } else { vec![place] });
        self.send(Move { id: MoveId::NONE, gestures: way.map(Gesture::Hover).collect() }, is_preparation).map(drop)
    }

    /// Makes `gesture`, unless it returns what is in the way. A hover stays in the game's window, or is left out.
    pub(super) fn make(&mut self, gesture: Gesture, touch: Touch) -> Result<Option<Obstacle>, Halt> {
        let Gesture::Hover(pos) = gesture else { return self.hands.perform(gesture, touch) };
        let pos = self.hands.guard.within_window(self.hands.device, pos, self.driver.reading().grid.bounds())?;
        self.hands.perform(Gesture::Hover(pos), touch).map(|_| None)
    }

    fn touch(&self, gestures: &[Gesture], now: Duration) -> Touch {
        let system = self.hands.device.traits().system;
        // In a stream, the next click soon tells of one that was too short.
        let is_hard_to_repeat = !self.driver.status().overlaps_moves
            && (matches!(gestures, [only] if only.is_press()) || (self.outbox.is_in_doubt(now) && gestures.len() > 1));
        if gestures.len() > 1 && !gestures.iter().any(|gesture| gesture.is_input()) {
            return Touch::GLIDE;
        }
        if system != SystemKind::Android && (is_hard_to_repeat || !self.outbox.has_answered) {
            return Touch::FIRM;
        }
        // Only X11 tells when a click has been handed to its window.
        self.outbox.pace.touch(self.hands.controls.interval(), self.outbox.is_in_doubt(now), system == SystemKind::X11)
    }

    fn withheld(&mut self, gesture: Gesture, obstacle: Obstacle) -> Result<(), Halt> {
        if obstacle != Obstacle::NoFocus {
            self.blockage.gesture = Some(gesture);
            return Ok(());
        }
        // Waiting would not help, but the click that selects a cell again will.
        self.driver.notify(Setback::Interrupted);
        self.blockage.unfocused += 1;
        if self.blockage.unfocused < MAX_UNFOCUSED { Ok(()) } else { Err(Halt::Blocked(obstacle)) }
    }

    /// Whether something stands between a move and the game. If so, it waits a little, with the mouse left to the person.
    pub(super) fn is_blocked(&mut self) -> Result<bool, Halt> {
        let obstacle = self.hands.obstacle(self.blockage.gesture)?.filter(|&obstacle| obstacle != Obstacle::NoFocus);
        let Some(obstacle) = obstacle.filter(|_| !self.driver.status().is_opponents_turn) else {
            if self.blockage.since.take().is_some_and(|since| self.now >= since + PASSING) {
                self.driver.notify(Setback::Interrupted);
                self.outbox.wait_afresh(self.now);
            }
            self.blockage.gesture = None;
            return Ok(false);
        };
        let waited = self.now.saturating_sub(*self.blockage.since.get_or_insert(self.now));
        if waited >= if matches!(obstacle, Obstacle::Elsewhere | Obstacle::Typing) { MAX_AWAY } else { MAX_BLOCKED } {
            return Err(Halt::Blocked(obstacle));
        }
        if waited >= PASSING {
            self.hands.let_go();
            self.tell(Event::Blocked(obstacle));
            self.outbox.wait_afresh(self.now);
        }
        self.stalled_since = None;
        self.hands.wait((waited / 2).clamp(LOOK_LATER / 10, LOOK_IDLY))?;
        Ok(true)
    }
}
