//! One move at a time: the usual run, which pauses itself each time that the game has come a move further.
//!
//! Gestures that change nothing, such as parking the pointer or selecting a cell, are therefore
//! never a step. The session lives on between steps, and so remembers its plan and its side.

use std::time::Duration;

use super::{Controls, Event, Summary, play};
use crate::device::Device;
use crate::games::{Budget, MoveId, Next, Outcome, Progress, ReadError, Reading, Refusal, Remark, Session, Sight};
use crate::geometry::{Cell, Frame, Gesture, PixelRect};

/// As [`play`], but it pauses after each move until `controls` let it go on.
pub fn step(
    device: &mut dyn Device,
    session: &mut dyn Session,
    controls: &Controls,
    think: Duration,
    listener: &mut dyn FnMut(Event),
) -> Summary {
    let mut tell = |event| listener(if event == Event::Paused { Event::Stepped } else { event });
    play(device, &mut Stepper { session, controls, before: None }, controls, think, &mut tell)
}

struct Stepper<'a> {
    session: &'a mut dyn Session,
    controls: &'a Controls,
    /// How far the game was at the first click of this step.
    before: Option<Progress>,
}

impl Session for Stepper<'_> {
    fn observe(&mut self, frame: &Frame, now: Duration) -> Sight {
        let sight = self.session.observe(frame, now);
        let has_moved = self.before.take_if(|before| *before != self.session.progress()).is_some();
        if has_moved && !self.session.is_finished() && self.session.outcome_if_gone() != Some(Outcome::Won) {
            self.controls.pause();
        }
        sight
    }

    fn next(&mut self) -> Next {
        // A second move would show the first to be lost, but would be a second step. A preparation is none.
        if !self.session.pending().is_empty() && !self.session.prepares_next() {
            return Next::Wait;
        }
        let next = self.session.next();
        if matches!(&next, Next::Move(sent) if sent.gestures.iter().any(|gesture| !matches!(gesture, Gesture::Hover(_))))
        {
            self.before.get_or_insert(self.session.progress());
        }
        next
    }

    delegate::delegate! {
        to self.session {
            fn reading(&self) -> Reading;
            fn region(&self) -> PixelRect;
            fn progress(&self) -> Progress;
            fn think(&mut self, budget: &Budget) -> Result<Option<Remark>, Refusal>;
            fn decision(&self) -> Vec<Cell>;
            fn adopt(&mut self, decision: &[Cell]);
            fn pending(&self) -> Vec<MoveId>;
            fn ignored(&mut self, id: MoveId);
            fn withheld(&mut self, id: MoveId);
            fn interrupted(&mut self);
            fn prefer(&mut self, gesture: Option<Gesture>);
            fn why_unanswered(&self) -> Option<Refusal>;
            fn is_opponents_turn(&self) -> bool;
            fn resume(&mut self, frame: &Frame) -> Result<(), ReadError>;
            fn prepares_next(&self) -> bool;
            fn is_finished(&self) -> bool;
            fn outcome_if_gone(&self) -> Option<Outcome>;
        }
    }
}
