//! The loop itself.

mod guard;
mod hands;
mod keys;
mod life;
mod outbox;
mod pace;
mod recover;
mod send;

use std::sync::mpsc;
use std::time::Duration;

use super::{Controls, Event, Halt, Summary};
use crate::device::{Cue, Device};
use crate::games::driver::{Next, Setback, Sight};
use crate::games::{Action, Budget, Driver, Outcome, Progress, Speed};
use crate::geometry::Frame;
use guard::Guard;
use hands::{Hands, TICK};
use keys::KeyCheck;
use life::LifeChecks;
use outbox::{Outbox, Silence};
use pace::FRAME;
use send::Blockage;

/// Between looks: while a move is awaited, while the board is out of view, and on the opponent's turn.
const LOOK_SOON: Duration = Duration::from_millis(2);
const LOOK_LATER: Duration = Duration::from_millis(30);
const LOOK_IDLY: Duration = Duration::from_millis(200);
/// The longer a move is awaited the less haste there is: looks are at least this part of that time apart.
const LOOKS_PER_WAIT: u32 = 16;
/// The least time between two reports of the board. Drawing each would take the processor from the game.
const SHOW_EVERY: Duration = Duration::from_millis(250);
/// How long a picture is acted on, where each move has its own.
const FRESH_TIME: Duration = Duration::from_millis(5);
/// How long a picture is acted on, where several moves go on one.
const BATCH_TIME: Duration = Duration::from_millis(1200);
/// Several moves go on one picture only at a shorter interval than this: all of them can land on an advert.
const BATCH_BELOW: Duration = Duration::from_millis(200);
/// With no move pending and none safe for this long, the board is not what it was taken to be.
const STALL_TIME: Duration = Duration::from_secs(3);
/// What a plan reckons with, on a desktop and where moves go in batches.
const ONE_BY_ONE: Timing = Timing { least_move_time: FRAME, showing_time: Duration::from_millis(80) };
const IN_BATCHES: Timing =
    Timing { least_move_time: Duration::from_millis(30), showing_time: Duration::from_millis(300) };

struct Timing {
    least_move_time: Duration,
    /// From a move until it has been seen.
    showing_time: Duration,
}

/// A picture that the driver has observed.
struct Observed {
    frame: Frame,
    at: Duration,
    sight: Sight,
}

pub struct Run<'a> {
    hands: Hands<'a>,
    driver: &'a mut Driver,
    think: Duration,
    listener: &'a mut dyn FnMut(Event),
    outbox: Outbox,
    life: LifeChecks,
    keys: KeyCheck,
    blockage: Blockage,
    /// The time of the last look. Decisions go by it alone, so that a replay makes the same ones.
    now: Duration,
    /// The time of the look before. A slow capture shows a moment long before its end, but after this.
    before: Duration,
    /// How long the last picture took.
    capture_time: Duration,
    seen: Option<Observed>,
    /// Whether the last picture was passed over for being too old.
    looked_again: bool,
    /// When the last move was made.
    moved_at: Duration,
    /// No move is made before this.
    steady_at: Duration,
    stalled_since: Option<Duration>,
    rereads: usize,
    /// How long it has waited since the last input, for neither an opponent nor a move to show.
    wasted: Duration,
    /// The furthest that the game has come, and the moves that were sent since.
    most_done: usize,
    moves_in_vain: usize,
    /// Whether the outcome was inferred from a board that went away, and not seen.
    is_inferred: bool,
    told: Option<Event>,
    shown: Option<Progress>,
    shown_at: Duration,
}

impl<'a> Run<'a> {
    pub fn new(
        device: &'a mut dyn Device,
        driver: &'a mut Driver,
        controls: &'a Controls,
        think: Duration,
        listener: &'a mut dyn FnMut(Event),
    ) -> Self {
        Self {
            outbox: Outbox::new(driver.status().overlaps_moves && device.traits().moves_per_look.get() == 1),
            life: LifeChecks::default(),
            keys: KeyCheck::default(),
            blockage: Blockage::default(),
            capture_time: Duration::ZERO,
            hands: Hands::new(device, controls),
            driver,
            think,
            listener,
            now: Duration::ZERO,
            before: Duration::ZERO,
            seen: None,
            looked_again: false,
            moved_at: Duration::ZERO,
            steady_at: Duration::ZERO,
            stalled_since: None,
            rereads: 0,
            wasted: Duration::ZERO,
            most_done: 0,
            moves_in_vain: 0,
            is_inferred: false,
            told: None,
            shown: None,
            shown_at: Duration::ZERO,
        }
    }

    pub fn finish(mut self) -> Summary {
        let began = self.hands.device.now();
        let ending = self.play();
        // The ending says more than a failure to give back a key could.
        let _ = self.hands.device.control(false);
        self.show_board();
        Summary {
            unconfirmed: if ending.is_ok() { self.is_inferred.into() } else { self.outbox.len() },
            ending,
            clicks: self.hands.clicks,
            ignored: self.outbox.ignored,
            time: self.hands.device.now().saturating_sub(began),
        }
    }

    fn play(&mut self) -> Result<Outcome, Halt> {
        self.hands.device.control(true)?;
        self.hands.guard = Guard::new(self.hands.device, self.driver.reading().grid.bounds())?;
        loop {
            self.sit_out_pause()?;
            let stalled = self.stalled_since.is_some_and(|since| self.now >= since + STALL_TIME);
            let ended = if stalled || self.look()? == Sight::Lost {
                self.recover(stalled)?
            } else {
                self.review()?;
                self.act()?
            };
            if let Some(outcome) = ended.map_or_else(|| self.end_a_vain_wait(), |outcome| Ok(Some(outcome)))? {
                return Ok(outcome);
            }
        }
    }

    fn look(&mut self) -> Result<Sight, Halt> {
        self.hands.check()?;
        let began = self.hands.device.now();
        let frame = self.hands.device.capture(Some(self.driver.region()))?;
        self.before = std::mem::replace(&mut self.now, self.hands.device.now());
        self.capture_time = self.now - began;
        match &self.seen {
            // Looks come several times a frame, and the same picture says nothing new so soon.
            Some(seen) if seen.frame == frame && self.now < seen.at + FRAME => return Ok(seen.sight),
            Some(seen) if seen.frame == frame => {}
            _ => self.outbox.pace.saw_new_picture(self.now),
        }
        let sight = self.driver.observe(&frame, self.now);
        self.seen = Some(Observed { frame, at: self.now, sight });
        if self.driver.has_made_a_step() {
            self.hands.controls.pause();
        }
        Ok(sight)
    }

    fn review(&mut self) -> Result<(), Halt> {
        let review = self.outbox.review(&self.driver.status().pending, self.before, self.now);
        review.ignored.into_iter().for_each(|id| self.driver.notify(Setback::Ignored(id)));
        self.driver.take_remark().into_iter().for_each(|remark| self.tell(Event::Planned(remark)));
        if !review.made.is_empty() {
            self.rereads = 0;
        }
        if review.made.iter().flat_map(|made| &made.inputs).any(|input| input.is_key()) {
            self.keys.clear();
        }
        if self.shown != Some(self.driver.status().progress) && self.now >= self.shown_at + SHOW_EVERY {
            self.show_board();
        }
        match (self.outbox.silence(self.before), self.driver.status().why_unanswered.clone()) {
            (None, _) => Ok(()),
            (Some(_), Some(refusal)) => Err(refusal.into()),
            (Some(Silence::Frozen), _) => Err(Halt::NoAnswer),
            (Some(_), _) => Err(Halt::NoEffect(self.hands.device.traits().system)),
        }
    }

    fn has_slow_captures(&self) -> bool {
        self.hands.device.traits().moves_per_look.get() > 1
    }

    /// How many moves may go on one picture.
    fn batch(&self) -> usize {
        if self.hands.controls.interval() < BATCH_BELOW { self.hands.device.traits().moves_per_look.get() } else { 1 }
    }

    /// Whether the pace, the moves under way and the person's mouse allow a move on the last picture.
    fn may_move(&mut self) -> Result<bool, Halt> {
        Ok(match self.hands.device.cue() {
            Cue::Live => {
                let is_preparation = self.driver.status().prepares_next;
                !self.must_keep_still()?
                    && (is_preparation || self.due_in(self.now).is_zero())
                    && self.now >= self.steady_at
                    && self.outbox.has_room(self.now, self.batch())
                    && (!self.outbox.is_streaming(self.now) || self.outbox.pace.has_had_a_frame(self.now))
                    && self.hands.is_free(self.now)?
            }
            Cue::Look => false,
            Cue::Act(gesture) => {
                self.driver.prefer(gesture);
                true
            }
        })
    }

    /// Waits until the next look is worth taking.
    fn await_next_look(&mut self) -> Result<(), Halt> {
        self.check_for_life()?;
        let due_in = self.due_in(self.now).max(self.steady_at.saturating_sub(self.now));
        let soon = (self.now.saturating_sub(self.moved_at) / LOOKS_PER_WAIT).clamp(LOOK_SOON, LOOK_LATER);
        // Short enough for the slider to take effect at once.
        let until_due = due_in.min(LOOK_IDLY / 2);
        self.hands.wait(match (due_in.is_zero(), self.outbox.len()) {
            (true, _) => soon,
            (false, 0) => until_due,
            (false, _) => until_due.min(soon),
        })
    }

    /// The person may use the mouse and the keyboard for as long as they like.
    fn await_the_opponent(&mut self) -> Result<(), Halt> {
        self.hands.let_go();
        self.wasted = Duration::ZERO;
        self.tell(Event::OpponentsTurn);
        self.hands.wait(LOOK_IDLY)
    }

    /// Makes the moves that the last look allows, or waits for the next look.
    fn act(&mut self) -> Result<Option<Outcome>, Halt> {
        let (looked, is_live) = (self.now, self.hands.device.cue() == Cue::Live);
        self.tell_the_speed();
        // Another picture would not be back in time, so the rest of the interval is spent on this one.
        let due_in = self.due_in(looked);
        if is_live && self.has_slow_captures() && self.outbox.len() == 0 && due_in < self.capture_time {
            self.hands.wait(if self.driver.status().prepares_next { Duration::ZERO } else { due_in })?;
            self.now = self.hands.device.now();
        }
        if !self.driver.status().is_finished {
            if !self.may_move()? {
                let is_idle = is_live && self.told == Some(Event::OpponentsTurn);
                return if is_idle { self.await_the_opponent() } else { self.await_next_look() }.map(|()| None);
            }
            if self.is_blocked()? {
                return Ok(None);
            }
        }
        // On a busy machine this thread may have been kept waiting. A slow one must still get to move.
        let is_stale = !self.has_slow_captures() && self.hands.device.now() > looked + FRESH_TIME;
        self.looked_again = is_stale && !self.looked_again;
        if self.looked_again { Ok(None) } else { self.make_moves(looked) }
    }

    /// Makes as many moves as may go on the picture from `looked`.
    fn make_moves(&mut self, looked: Duration) -> Result<Option<Outcome>, Halt> {
        let (mut stalled_since, mut made) = (self.stalled_since.take().or(Some(looked)), 0);
        while !self.hands.controls.is_paused() {
            let is_preparation = self.driver.status().prepares_next;
            match self.driver.next_step() {
                Next::Move(next) => {
                    if !self.send(next, is_preparation)? {
                        break;
                    }
                }
                Next::Park => self.park(false, is_preparation)?,
                Next::GlideOff => self.park(true, is_preparation)?,
                Next::Finished(outcome) => return Ok(Some(outcome)),
                Next::Unconfirmed(outcome) => {
                    self.is_inferred = true;
                    return Ok(Some(outcome));
                }
                Next::Refuse(refusal) => return Err(refusal.into()),
                Next::Think => return self.think().map(|()| None),
                Next::Wait => {
                    self.stalled_since = stalled_since.filter(|_| self.outbox.len() == 0);
                    self.waste_since(self.before);
                    return self.await_next_look().map(|()| None);
                }
                Next::OpponentsTurn => return self.await_the_opponent().map(|()| None),
            }
            (stalled_since, made) = (None, made + usize::from(!is_preparation));
            let now = self.hands.device.now();
            match self.hands.device.cue() {
                Cue::Live if !is_preparation && self.driver.status().prepares_next => {}
                Cue::Live
                    if made < self.batch() && self.has_slow_captures() && self.outbox.has_room(now, self.batch()) =>
                {
                    if now + self.due_in(now) >= looked + BATCH_TIME {
                        break;
                    }
                    self.hands.wait(self.due_in(now))?;
                }
                Cue::Act(Some(_))
                    if (self.has_slow_captures() || self.driver.status().prepares_next) && self.may_move()? => {}
                _ => break,
            }
        }
        Ok(None)
    }

    fn due_in(&self, now: Duration) -> Duration {
        self.outbox.pace.due_in(now, self.hands.controls.interval())
    }

    fn tell_the_speed(&mut self) {
        let Timing { least_move_time, showing_time } = if self.batch() > 1 { IN_BATCHES } else { ONE_BY_ONE };
        let move_time = self.hands.controls.interval().max(least_move_time);
        self.driver.expect_speed(Speed {
            move_time,
            moves_under_way: showing_time.div_duration_f32(move_time).ceil() as usize,
        });
    }

    /// Thinks on another thread, so that this one can go on watching for a stop.
    fn think(&mut self) -> Result<(), Halt> {
        self.seen = None;
        let recorded = self.hands.device.recorded_moves().and_then(|moves| Action::parse_list(&moves));
        if self.driver.adopt(&recorded.unwrap_or_default())? {
            return Ok(());
        }
        self.show_board();
        self.tell(Event::Thinking);
        let budget = Budget::new(self.think).stopped_by(self.hands.controls.stop_flag());
        let (driver, hands) = (&mut *self.driver, &mut self.hands);
        let plan = std::thread::scope(|scope| {
            let (done, thought) = mpsc::channel();
            scope.spawn(move || done.send(driver.think(&budget)));
            loop {
                hands.check().inspect_err(|_| hands.controls.stop())?;
                match thought.recv_timeout(TICK) {
                    Ok(plan) => return Ok(plan?),
                    Err(mpsc::RecvTimeoutError::Timeout) => {}
                    // The scope passes the thinker's panic on.
                    Err(mpsc::RecvTimeoutError::Disconnected) => return Err(Halt::Stopped),
                }
            }
        })?;
        self.hands.device.note_moves(&Action::list(&plan.moves));
        plan.remark.into_iter().for_each(|remark| self.tell(Event::Planned(remark)));
        Ok(())
    }

    fn sit_out_pause(&mut self) -> Result<(), Halt> {
        if self.hands.controls.is_paused() {
            self.hands.let_go();
            self.hands.device.control(false)?;
            self.show_board();
            self.tell(Event::Paused);
            while self.hands.controls.is_paused() {
                self.hands.wait(LOOK_LATER)?;
            }
            self.hands.take_control()?;
            self.driver.notify(Setback::Interrupted);
            self.outbox.wait_afresh(self.hands.device.now());
            (self.stalled_since, self.blockage) = (None, Blockage::default());
        }
        Ok(())
    }

    fn show_board(&mut self) {
        let progress = self.driver.status().progress;
        (self.shown, self.shown_at) = (Some(progress), self.now);
        (self.listener)(Event::Board(self.driver.reading(), progress));
    }

    /// Passes `event` on, unless it is only what was last said.
    fn tell(&mut self, event: Event) {
        if self.told.as_ref() != Some(&event) {
            self.told = Some(event.clone());
            (self.listener)(event);
        }
    }
}
