//! The loop itself.

use std::sync::mpsc;
use std::time::Duration;

use super::find::blank_previews;
use super::hands::{Hands, TICK};
use super::outbox::Outbox;
use super::{Controls, Event, Halt, Summary};
use crate::device::adb::AdbError;
use crate::device::{Device, DeviceError};
use crate::games::{Budget, Move, Next, Outcome, Progress, Session, Sight};
use crate::geometry::Gesture;

/// Between looks: while a move is awaited, while the board is out of view, and on the opponent's turn.
const LOOK_SOON: Duration = Duration::from_millis(4);
const LOOK_LATER: Duration = Duration::from_millis(30);
const LOOK_IDLY: Duration = Duration::from_millis(200);
/// How long a picture is acted on, where several moves go on one.
const BATCH_TIME: Duration = Duration::from_millis(1200);
/// A board that is lost for less than this was only a flicker, and is not searched for.
const SEARCH_AFTER: Duration = Duration::from_millis(500);
/// How long a board has to be back in view: a dialog that fades out still takes clicks.
const STEADY_TIME: Duration = Duration::from_millis(200);
/// How long a board has to stay gone after its last move for the game to count as ended.
const ENDED_AFTER: Duration = Duration::from_secs(3);
/// How long a lost board is waited for.
const GIVE_UP_AFTER: Duration = Duration::from_secs(15);
/// With no move pending and none safe for this long, the board is not what it was taken to be.
const STALL_TIME: Duration = Duration::from_secs(3);
/// How long the modifiers of the key that ends a pause may still be down.
const KEYS_UP_TIME: Duration = Duration::from_millis(700);
/// How often the board may be read again with no move confirmed in between.
const MAX_REREADS: usize = 8;

pub struct Run<'a> {
    hands: Hands<'a>,
    session: &'a mut dyn Session,
    think: Duration,
    listener: &'a mut dyn FnMut(Event),
    outbox: Outbox,
    /// The time of the last look. Decisions go by it alone, so that a replay makes the same ones.
    now: Duration,
    /// The time of the look before. A slow capture shows a moment long before its end, but after this.
    before: Duration,
    /// No move is made before this.
    steady_at: Duration,
    stalled_since: Option<Duration>,
    rereads: usize,
    told: Option<Event>,
    shown: Option<Progress>,
}

impl<'a> Run<'a> {
    pub fn new(
        device: &'a mut dyn Device,
        session: &'a mut dyn Session,
        controls: &'a Controls,
        think: Duration,
        listener: &'a mut dyn FnMut(Event),
    ) -> Self {
        Self {
            hands: Hands::new(device, controls),
            session,
            think,
            listener,
            outbox: Outbox::default(),
            now: Duration::ZERO,
            before: Duration::ZERO,
            steady_at: Duration::ZERO,
            stalled_since: None,
            rereads: 0,
            told: None,
            shown: None,
        }
    }

    pub fn finish(mut self) -> Summary {
        let began = self.hands.device.now();
        let ending = self.hands.device.control(true).map_err(Halt::from).and_then(|()| self.play());
        // The ending says more than a failure to give back a key could.
        let _ = self.hands.device.control(false);
        self.show_board();
        Summary {
            ending,
            clicks: self.hands.clicks,
            ignored: self.outbox.ignored,
            unconfirmed: self.outbox.len(),
            time: self.hands.device.now().saturating_sub(began),
        }
    }

    fn play(&mut self) -> Result<Outcome, Halt> {
        loop {
            self.sit_out_pause()?;
            let stalled = self.stalled_since.is_some_and(|since| self.now >= since + STALL_TIME);
            let ended = if stalled || self.look()? == Sight::Lost {
                self.recover(stalled)?
            } else {
                self.review()?;
                self.act()?
            };
            if let Some(outcome) = ended {
                return Ok(outcome);
            }
        }
    }

    fn look(&mut self) -> Result<Sight, Halt> {
        self.hands.check()?;
        let frame = self.hands.device.capture(Some(self.session.region()))?;
        self.before = std::mem::replace(&mut self.now, self.hands.device.now());
        Ok(self.session.observe(&frame, self.now))
    }

    fn review(&mut self) -> Result<(), Halt> {
        let confirmed = self.outbox.confirmed;
        for id in self.outbox.review(&self.session.pending(), self.before, self.now) {
            self.session.ignored(id);
        }
        if self.outbox.confirmed > confirmed {
            self.rereads = 0;
        }
        if self.shown != Some(self.session.progress()) {
            self.show_board();
        }
        if self.outbox.is_hopeless() { Err(Halt::NoEffect(self.hands.device.traits().system)) } else { Ok(()) }
    }

    /// Makes the moves that the last look allows, or waits until the next look is worth taking.
    fn act(&mut self) -> Result<Option<Outcome>, Halt> {
        let (looked, moves_per_look) = (self.now, self.hands.device.traits().moves_per_look);
        let due_in = self.due_in(looked).max(self.steady_at.saturating_sub(looked));
        let may_move = due_in.is_zero() && self.hands.is_free(looked) && self.outbox.has_room(looked, moves_per_look);
        if !may_move && !self.session.is_finished() {
            // Short enough for the slider to take effect at once.
            let idle = due_in.min(LOOK_IDLY / 2);
            self.hands.wait(if self.outbox.len() > 0 || idle.is_zero() { LOOK_SOON } else { idle })?;
            return Ok(None);
        }
        let stalled_since = self.stalled_since.take();
        for made in 1..=moves_per_look {
            if self.hands.controls.is_paused() {
                break;
            }
            match self.session.next() {
                Next::Move(next) => self.send(next)?,
                Next::Finished(outcome) => return Ok(Some(outcome)),
                Next::Refuse(refusal) => return Err(refusal.into()),
                Next::Think => return self.think().map(|()| None),
                Next::Wait => {
                    self.stalled_since = stalled_since.or(Some(looked)).filter(|_| made == 1 && self.outbox.len() == 0);
                    return self.hands.wait(LOOK_SOON).map(|()| None);
                }
                Next::OpponentsTurn => {
                    self.hands.let_go();
                    self.tell(Event::OpponentsTurn);
                    return self.hands.wait(LOOK_IDLY).map(|()| None);
                }
            }
            let now = self.hands.device.now();
            let more = made < moves_per_look && now + self.due_in(now) < looked + BATCH_TIME;
            if !more || !self.outbox.has_room(now, moves_per_look) {
                break;
            }
            self.hands.wait(self.due_in(now))?;
        }
        Ok(None)
    }

    fn due_in(&self, now: Duration) -> Duration {
        self.outbox.due_in(now, self.hands.controls.interval())
    }

    fn send(&mut self, Move { id, gestures, repeat }: Move) -> Result<(), Halt> {
        self.tell(Event::Playing);
        // The interval runs from the press, so the time that a click is held is not added to it.
        let began = self.hands.device.now().max(self.now);
        let press = self.outbox.press(self.hands.controls.interval());
        gestures.into_iter().try_for_each(|gesture| self.hands.perform(gesture, press))?;
        self.outbox.add(self.session.pending().contains(&id).then_some(id), repeat, began);
        Ok(())
    }

    /// Thinks on another thread, so that this one can go on watching for a stop.
    fn think(&mut self) -> Result<(), Halt> {
        self.show_board();
        self.tell(Event::Thinking);
        let budget = Budget::new(self.think).stopped_by(self.hands.controls.stop_flag());
        let (session, hands) = (&mut *self.session, &mut self.hands);
        let remark = std::thread::scope(|scope| {
            let (done, thought) = mpsc::channel();
            scope.spawn(move || done.send(session.think(&budget)));
            loop {
                hands.check().inspect_err(|_| hands.controls.stop())?;
                match thought.recv_timeout(TICK) {
                    Ok(remark) => return Ok(remark?),
                    Err(mpsc::RecvTimeoutError::Timeout) => {}
                    // The scope passes the thinker's panic on.
                    Err(mpsc::RecvTimeoutError::Disconnected) => return Err(Halt::Stopped),
                }
            }
        })?;
        let decision = self.session.decision();
        let kept = self.hands.device.decided(decision.clone());
        if kept != decision {
            self.session.adopt(&kept);
        } else if let Some(remark) = remark {
            self.tell(Event::Planned(remark));
        }
        Ok(())
    }

    /// Waits for a lost board, and searches the whole canvas for it now and then. Returns with the
    /// board in view, or with the outcome if the game turns out to have ended. With `must_reread`,
    /// a region that looks right is not enough.
    fn recover(&mut self, must_reread: bool) -> Result<Option<Outcome>, Halt> {
        let (since, mut next_search) = (self.now, self.now + SEARCH_AFTER);
        self.stalled_since = None;
        let mut searched = false;
        // A hover effect would spoil the new reading, and the board may have moved under the pointer.
        let grid = self.session.reading().grid;
        let far = [(1.5, 0.5), (0.5, 1.5), (-0.5, 0.5), (0.5, -0.5)];
        let far = far.map(|(right, down)| grid.point(right * grid.cols as f32, down * grid.rows as f32));
        let mut resting_places = std::iter::once(grid.beside()).chain(far);
        loop {
            self.hands.wait(LOOK_LATER)?;
            if self.hands.controls.is_paused() || (self.look()? == Sight::InView && !must_reread) {
                break;
            }
            if self.now >= next_search {
                self.tell(Event::BoardLost);
                let first = !std::mem::replace(&mut searched, true);
                let may_read = !first && !self.outbox.may_still_land(self.now);
                if may_read && self.reread()? {
                    break;
                }
                if (first || may_read)
                    && self.hands.is_holding()
                    && let Some(place) = resting_places.next()
                {
                    self.hands.perform(Gesture::Hover(place), Duration::ZERO)?;
                }
                next_search = self.now + SEARCH_AFTER;
            }
            match self.session.outcome_if_gone() {
                Some(outcome) if self.now >= since + ENDED_AFTER => return Ok(Some(outcome)),
                _ if self.now >= since + GIVE_UP_AFTER => return Err(Halt::BoardGone),
                _ => {}
            }
        }
        if searched {
            self.steady_at = self.now + STEADY_TIME;
        }
        Ok(None)
    }

    fn reread(&mut self) -> Result<bool, Halt> {
        let mut frame = match self.hands.device.capture(None) {
            // Many games pass through black on the way to their result.
            Err(DeviceError::Phone(AdbError::BlackScreen)) if self.session.outcome_if_gone().is_some() => {
                return Ok(false);
            }
            captured => captured?,
        };
        blank_previews(&mut frame);
        if self.session.resume(&frame).is_err() {
            return Ok(false);
        }
        self.outbox.clear();
        self.show_board();
        self.rereads += 1;
        if self.rereads > MAX_REREADS { Err(Halt::Restless) } else { Ok(true) }
    }

    fn sit_out_pause(&mut self) -> Result<(), Halt> {
        if self.hands.controls.is_paused() {
            self.hands.let_go();
            self.hands.device.control(false)?;
            self.tell(Event::Paused);
            while self.hands.controls.is_paused() {
                self.hands.wait(LOOK_LATER)?;
            }
            self.hands.device.control(true)?;
            self.hands.wait(KEYS_UP_TIME)?;
            self.stalled_since = None;
        }
        Ok(())
    }

    fn show_board(&mut self) {
        let progress = self.session.progress();
        self.shown = Some(progress);
        (self.listener)(Event::Board(self.session.reading(), progress));
    }

    /// Passes `event` on, unless it is only what was last said.
    fn tell(&mut self, event: Event) {
        if self.told.as_ref() != Some(&event) {
            self.told = Some(event.clone());
            (self.listener)(event);
        }
    }
}
