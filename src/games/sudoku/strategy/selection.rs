//! What the game has selected, as far as the screen shows it.
//!
//! A digit goes wherever the selection is, and neither a click nor time can be trusted to leave it
//! there: clicks get lost, and many games move it on by themselves.

use std::time::Duration;

use super::entry::{EntryView, SentGesture};
use super::thumbnail::Thumbnail;
use super::watch::ClickTarget;
use crate::games::driver::MoveId;

/// How long a click gets to show before another is tried.
pub const OVERDUE: Duration = Duration::from_secs(1);
/// A faint change is a selection only once it has stopped changing: a finished row may flash.
const FAINT_STILL: Duration = Duration::from_millis(80);
/// How long a selection may be out of sight and still come back, as a blinking cursor does.
const BLINK: Duration = Duration::from_millis(1200);
/// How long a click that is taken on trust gets to arrive.
const TRUSTED_TIME: Duration = Duration::from_millis(150);

/// How a selection shows.
enum Sign {
    /// In a way that nothing else looks like.
    Plain,
    /// By this look, which other gestures could cause too.
    Faint(Box<Thumbnail>),
    /// Not at all, or not as the effect of a click.
    None,
}

enum SelectionState {
    Unknown,
    /// A click is on its way. Any change counts for it only if it was sent with nothing else under way.
    Clicked {
        sent: SentGesture,
        is_alone: bool,
    },
    Seen {
        sent: SentGesture,
        sign: Sign,
        shown_at: Duration,
    },
}

pub struct Selection {
    state: SelectionState,
    /// The clicks that have not shown, the latest last.
    unanswered: Vec<(MoveId, ClickTarget)>,
    /// Whether the person has said that clicks work although they do not show.
    is_trusted: bool,
    /// Whether any click has shown, and whether the last one did so plainly.
    pub has_shown: bool,
    pub shows_plainly: bool,
}

impl Selection {
    pub const fn new(is_trusted: bool) -> Self {
        Self {
            state: SelectionState::Unknown,
            unanswered: Vec::new(),
            is_trusted,
            has_shown: false,
            shows_plainly: false,
        }
    }

    /// A click is about to be sent.
    pub fn click(&mut self, sent: SentGesture, is_alone: bool) {
        self.unanswered.extend((!self.is_trusted).then_some((sent.id, sent.target)));
        self.state = SelectionState::Clicked { sent, is_alone };
    }

    /// The target of `sent` is selected, though no click has shown it.
    pub fn assume(&mut self, sent: SentGesture) {
        self.state = SelectionState::Seen { sent, sign: Sign::None, shown_at: Duration::ZERO };
    }

    /// It has been used up, or someone may have changed it.
    pub fn forget(&mut self) {
        self.state = SelectionState::Unknown;
    }

    pub fn forget_clicks(&mut self) {
        self.unanswered.clear();
    }

    /// The click `id` did nothing.
    pub fn ignored(&mut self, id: MoveId) {
        self.unanswered.retain(|&(other, _)| other != id);
        if matches!(&self.state, SelectionState::Clicked { sent, .. } if sent.id == id) {
            self.forget();
        }
    }

    pub fn unanswered(&self) -> &[(MoveId, ClickTarget)] {
        &self.unanswered
    }

    /// The latest click, until it is forgotten.
    pub const fn last_click(&self) -> Option<&SentGesture> {
        match &self.state {
            SelectionState::Unknown => None,
            SelectionState::Clicked { sent, .. } | SelectionState::Seen { sent, .. } => Some(sent),
        }
    }

    /// The latest click, if it has shown.
    pub const fn seen(&self) -> Option<&SentGesture> {
        if let SelectionState::Seen { sent, .. } = &self.state { Some(sent) } else { None }
    }

    /// Whether the latest click may still show, or one that has may show again.
    pub fn is_awaited(&self, scene: &EntryView) -> bool {
        match &self.state {
            SelectionState::Unknown => false,
            SelectionState::Clicked { sent, .. } => sent.age(scene.watch) < OVERDUE,
            SelectionState::Seen { sign: Sign::Faint(_), shown_at, .. } => *shown_at != scene.watch.now,
            SelectionState::Seen { .. } => false,
        }
    }

    /// Takes in a new picture.
    pub fn see(&mut self, scene: &EntryView) {
        let (watch, shown_at) = (scene.watch, scene.watch.now);
        let is_plain = |sent: &SentGesture| {
            (scene.picker_open && !sent.left_the_popup(watch))
                || (sent.popup_before.is_none() && watch.popup_bounds().is_some())
                || sent.singled_out(scene)
        };
        self.state = match std::mem::replace(&mut self.state, SelectionState::Unknown) {
            SelectionState::Clicked { mut sent, is_alone } => {
                sent.see(watch);
                // In a game that shows its selection plainly, a faint change is a neighbour's.
                let may_be_faint = is_alone && (!self.shows_plainly || self.unanswered.len() > 1);
                let has_stopped = sent.still_time(watch) >= FAINT_STILL || sent.age(watch) >= OVERDUE / 2;
                let faint = watch.look(sent.target).filter(|_| may_be_faint && has_stopped && sent.changed(watch));
                let sign = match faint {
                    _ if is_plain(&sent) => Sign::Plain,
                    Some(look) => Sign::Faint(Box::new(look)),
                    None if self.is_trusted && sent.age(watch) >= TRUSTED_TIME => Sign::None,
                    None => return self.state = SelectionState::Clicked { sent, is_alone },
                };
                self.unanswered.retain(|&(id, _)| id != sent.id);
                (self.has_shown, self.shows_plainly) = (true, matches!(sign, Sign::Plain));
                SelectionState::Seen { sent, sign, shown_at }
            }
            SelectionState::Seen { mut sent, sign, shown_at: last_shown } => {
                sent.see(watch);
                match &sign {
                    Sign::Plain if !is_plain(&sent) => SelectionState::Unknown,
                    Sign::Faint(look) if watch.look(sent.target).is_none_or(|now| now.differs_from(look)) => {
                        if shown_at < last_shown + BLINK {
                            SelectionState::Seen { sent, sign, shown_at: last_shown }
                        } else {
                            SelectionState::Unknown
                        }
                    }
                    _ => SelectionState::Seen { sent, sign, shown_at },
                }
            }
            SelectionState::Unknown => SelectionState::Unknown,
        };
    }
}
