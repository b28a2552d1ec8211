//! A desktop or a phone with one app on it, and every fault. Its clock only moves when the player waits or acts.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::time::Duration;

use gridling::device::{
    Device, DeviceError, Person, ProgramId, SystemKind, Traits, Window, WindowId, WindowKind, WindowStack,
};
use gridling::geometry::{Frame, Gesture, PixelPos, PixelRect};
use gridling::player::{self, Controls, Event, Request, Summary};
use support::canvas::Canvas;

use crate::apps::App;

pub const GAME: WindowId = WindowId(1);
/// Where play is started from. It lies beside the game.
pub const TERMINAL: WindowId = WindowId(2);
/// A window of a third program, wherever a test puts it.
pub const STRANGER: WindowId = WindowId(3);
pub const STRANGERS_COLOUR: [u8; 3] = [251, 244, 199];
pub const FRAME: Duration = Duration::from_micros(16_667);
/// The room on the desktop right of and below the game.
const ROOM: u32 = 120;
/// No game takes this long; one that does is stuck.
const TIME_LIMIT: Duration = Duration::from_secs(900);
const DOUBLE_CLICK_TIME: Duration = ms(500);

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// Something that is done once, when the player has made so many moves.
pub type Change<A> = fn(&mut Sim<A>);

/// What the game's own window shows over the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cover {
    Dialog,
    /// A dark backdrop with nothing on it.
    Veil,
    /// A blue band two cells high. It takes only the clicks that land on it.
    Toast,
    Advert,
}

/// What another program does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intruder {
    /// A window over this part of the desktop.
    Window(PixelRect),
    /// A window over everything that draws nothing.
    ClearWindow,
    /// It grabs the keyboard.
    Launcher,
    /// It grabs the keyboard and the pointer, and draws nothing.
    ScreenLock,
}

/// What has become of the input.
#[derive(Debug, Default, PartialEq)]
pub struct Tally {
    /// Gestures that the app got and found wrong: a miss, a wrong digit, a move out of turn.
    pub wrong: usize,
    /// Gestures that went to a cover or a chat box.
    pub astray: usize,
    /// Gestures that went to another program.
    pub leaked: usize,
    pub double_clicks: usize,
    /// Clicks that took the focus from a person who was using it.
    pub focus_thefts: usize,
}

pub struct Sim<A: App + ?Sized> {
    pub app: Box<A>,
    pub now: Duration,
    pub controls: Controls,
    pub think: Duration,
    pub system: SystemKind,
    /// From taking a picture to handing it over.
    pub capture_time: Duration,
    /// The corner of the game's window.
    pub origin: [u32; 2],

    /// The chance that a click or a key is lost, once a move has been made.
    pub loss: f32,
    /// How many of the next clicks and keys are lost.
    pub loses_next: usize,
    /// Shorter presses are ignored.
    pub least_press: Duration,
    /// Whether the click that gives the game the focus does nothing else.
    pub swallows_focus_click: bool,
    /// From a gesture to its effect.
    pub lag: Duration,
    /// How often the game reads its input and draws; zero for at any time.
    pub frame_time: Duration,
    /// Whether a click counts as being where the pointer is when it is read.
    pub polls_pointer: bool,
    pub frozen: Range<Duration>,
    /// Whether the window shows only a picture of the game.
    pub is_picture: bool,
    /// Whether a clock ticks in the window's corner.
    pub has_clock: bool,
    /// Whether captures are too bright, as those of an HDR desktop are.
    pub is_hdr: bool,
    pub cover: Option<(Cover, Range<Duration>)>,
    /// What covers the board for good as the game ends, and whether it comes just before the last gesture.
    pub final_cover: Option<(Cover, bool)>,
    pub intruder: Option<(Intruder, Range<Duration>)>,
    /// When a chat box in the game's window gets the keys.
    pub chat: Range<Duration>,
    /// When the person holds a modifier key down.
    pub modifier: Range<Duration>,
    pub person: Option<(Person, Range<Duration>)>,
    /// When the person works in the terminal. They then click the game's title.
    pub away: Range<Duration>,
    /// How long the system takes to answer the next question about windows that comes before a click.
    pub stall: Duration,
    pub changes: Vec<(usize, Change<A>)>,
    /// After this many gestures the person pauses, and does this.
    pub meddling: Option<(usize, Change<A>)>,

    pub tally: Tally,
    /// Wrong and stray gestures that were sent no later than a frame after a change, which the tally leaves out.
    pub under_way: usize,
    /// When each click and key was sent.
    pub inputs: Vec<(Duration, Gesture)>,
    pub events: Vec<Event>,
    pub looks: usize,
    /// The longest time from a picture to a click.
    pub oldest_picture: Duration,
    looked_at: Duration,
    gestures: usize,
    focus: WindowId,
    pointer: PixelPos,
    chatted: usize,
    changed_at: Option<Duration>,
    /// Each gesture that the game has yet to read, with when it was sent.
    queue: VecDeque<(Duration, Gesture)>,
    /// The game's window, and the moment that it shows.
    shown: Option<(Duration, Frame)>,
    rng: fastrand::Rng,
}

impl<A: App> Sim<A> {
    pub fn new(app: A) -> Self {
        Self::boxed(Box::new(app))
    }
}

impl<A: App + ?Sized> Sim<A> {
    pub fn boxed(app: Box<A>) -> Self {
        Self {
            app,
            now: Duration::ZERO,
            controls: Controls::default(),
            think: Duration::ZERO,
            system: SystemKind::X11,
            capture_time: ms(12),
            origin: [0; 2],
            loss: 0.0,
            loses_next: 0,
            least_press: Duration::ZERO,
            swallows_focus_click: false,
            lag: Duration::ZERO,
            frame_time: Duration::ZERO,
            polls_pointer: false,
            frozen: Range::default(),
            is_picture: false,
            has_clock: false,
            is_hdr: false,
            cover: None,
            final_cover: None,
            intruder: None,
            chat: Range::default(),
            modifier: Range::default(),
            person: None,
            away: Range::default(),
            changes: Vec::new(),
            meddling: None,
            tally: Tally::default(),
            under_way: 0,
            inputs: Vec::new(),
            events: Vec::new(),
            looks: 0,
            oldest_picture: Duration::ZERO,
            looked_at: Duration::ZERO,
            stall: Duration::ZERO,
            gestures: 0,
            focus: TERMINAL,
            pointer: PixelPos::new(0.0, 0.0),
            chatted: 0,
            changed_at: None,
            queue: VecDeque::new(),
            shown: None,
            rng: fastrand::Rng::with_seed(1),
        }
    }

    pub fn on_phone(self) -> Self {
        Self { system: SystemKind::Android, capture_time: ms(300), ..self }
    }

    pub fn is_phone(&self) -> bool {
        self.system == SystemKind::Android
    }

    /// Makes other gestures get lost.
    pub fn reseed(&mut self, seed: u64) {
        self.rng.seed(seed);
    }

    /// Lets the real player find the game and play it.
    pub fn play(&mut self, interval: Duration) -> Summary {
        self.play_with(interval, &[])
    }

    /// The same with these `--set` values.
    pub fn play_with(&mut self, interval: Duration, chosen: &[(&str, &str)]) -> Summary {
        let mut request = Request::new(self.app.game());
        request.options.chosen = chosen.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        self.play_as(interval, &request)
    }

    /// The same for any `request`.
    pub fn play_as(&mut self, interval: Duration, request: &Request) -> Summary {
        let (controls, think) = (self.controls.clone(), self.think);
        controls.set_interval(interval);
        let mut events = Vec::new();
        let summary = player::find_and_play(self, request, &controls, think, &mut |event| events.push(event));
        self.events = events;
        summary
    }

    /// The time from now on, for `length`.
    pub fn for_the_next(&self, length: Duration) -> Range<Duration> {
        self.now..self.now + length
    }

    /// Where the board is on the desktop.
    pub fn board(&self) -> PixelRect {
        let bounds = self.app.grid().bounds();
        PixelRect { x: bounds.x + self.origin[0], y: bounds.y + self.origin[1], ..bounds }
    }

    fn window(&mut self) -> PixelRect {
        let [x, y] = self.origin;
        PixelRect {
            x,
            y,
            ..self.shown.as_ref().map(|(_, frame)| frame.rect()).unwrap_or_else(|| self.app.draw(self.now).rect())
        }
    }

    fn desktop(&mut self) -> PixelRect {
        let PixelRect { width, height, .. } = self.window();
        PixelRect { x: 0, y: 0, width: width + ROOM, height: height + ROOM }
    }

    fn frame_start(&self, time: Duration) -> Duration {
        if self.frame_time.is_zero() { time } else { self.frame_time * time.div_duration_f64(self.frame_time) as u32 }
    }

    fn cover(&self) -> Option<Cover> {
        self.cover.clone().filter(|(_, time)| time.contains(&self.now)).map(|(cover, _)| cover)
    }

    fn intruder(&self) -> Option<Intruder> {
        self.intruder.clone().filter(|(_, time)| time.contains(&self.now)).map(|(intruder, _)| intruder)
    }

    fn toast(&self) -> PixelRect {
        let grid = self.app.grid();
        let top = (grid.rows / 2 - 1) as f32;
        PixelRect::between(grid.point(0.0, top), grid.point(grid.cols as f32, top + 2.0))
    }

    fn stack(&mut self) -> WindowStack {
        let window = |id: WindowId, bounds, kind| Window { id, program: ProgramId(u64::MAX - id.0), bounds, kind };
        let desktop = self.desktop();
        let stranger = match self.intruder() {
            Some(Intruder::Window(bounds)) => Some(window(STRANGER, bounds, WindowKind::Ordinary)),
            Some(Intruder::ClearWindow) => Some(window(STRANGER, desktop, WindowKind::Invisible)),
            _ => None,
        };
        let own = [window(GAME, self.window(), WindowKind::Ordinary), window(TERMINAL, desktop, WindowKind::Ordinary)];
        WindowStack {
            windows: stranger.into_iter().chain(own).collect(),
            focus: Some(self.focus),
            keyboard_grabbed: matches!(self.intruder(), Some(Intruder::Launcher | Intruder::ScreenLock)),
            pointer_grabbed: self.intruder() == Some(Intruder::ScreenLock),
        }
    }

    /// The window that `gesture` goes to, unless some program has grabbed it.
    fn receiver(&mut self, gesture: Gesture) -> Option<WindowId> {
        let stack = self.stack();
        match gesture.pressed_at().or(gesture.ends_at()) {
            _ if self.is_phone() => Some(GAME),
            None => Some(self.focus).filter(|_| !stack.keyboard_grabbed),
            Some(pos) => self.window_at(pos).unwrap().filter(|_| !stack.pointer_grabbed),
        }
    }

    /// Lets the game read its input, and then act by itself.
    fn catch_up(&mut self) {
        if self.away.contains(&self.now) {
            self.focus = TERMINAL;
        } else if !self.away.is_empty() && self.now >= self.away.end {
            (self.focus, self.away) = (GAME, Range::default());
        }
        if self.frozen.contains(&self.now) {
            return;
        }
        let read_at = self.frame_start(self.now);
        while let Some((sent, gesture)) = self.queue.pop_front_if(|(sent, _)| *sent + self.lag <= read_at) {
            self.handle(gesture, sent);
        }
        self.app.tick(self.now);
        if let Some((cover, _)) = self.final_cover.filter(|_| self.app.outcome().is_some()) {
            self.cover = Some((cover, self.now..Duration::MAX));
        }
    }

    fn handle(&mut self, gesture: Gesture, sent: Duration) {
        let in_window = |pos: PixelPos| PixelPos::new(pos.x - self.origin[0] as f32, pos.y - self.origin[1] as f32);
        let is_polled = self.polls_pointer && matches!(gesture, Gesture::Click(_) | Gesture::RightClick(_));
        let gesture = gesture.moved(|pos| in_window(if is_polled { self.pointer } else { pos }));
        if let Some((cover, _)) =
            self.final_cover.filter(|&(_, comes_first)| comes_first && self.app.is_ended_by(gesture))
        {
            (self.cover, self.changed_at) = (Some((cover, self.now..Duration::MAX)), Some(self.now));
        }
        let is_under_way = self.changed_at.is_some_and(|changed| sent <= changed + FRAME);
        let is_astray = match (gesture.pressed_at(), self.cover()) {
            _ if !gesture.is_input() => false,
            (Some(pos), Some(Cover::Toast)) => self.toast().contains(pos),
            (None, None | Some(Cover::Toast)) => self.chat.contains(&self.now),
            (_, cover) => cover.is_some(),
        };
        self.chatted += usize::from(is_astray && self.cover().is_none());
        if is_astray || !self.app.take(gesture, self.now) {
            let count = if is_astray { &mut self.tally.astray } else { &mut self.tally.wrong };
            *(if is_under_way { &mut self.under_way } else { count }) += 1;
        }
        let moves = self.app.moves();
        for (_, change) in self.changes.extract_if(.., |(after, _)| *after <= moves).collect::<Vec<_>>() {
            change(self);
            self.changed_at = Some(self.now);
        }
    }

    /// The game's window as it now shows, with its own corner at zero.
    fn show(&mut self) -> &Frame {
        let moment = self.frame_start(self.now);
        let is_frozen = self.frozen.contains(&self.now);
        if self.shown.as_ref().is_none_or(|(at, _)| !is_frozen && (*at != moment || self.frame_time.is_zero())) {
            let mut frame = self.app.draw(moment).clone();
            if self.cover().is_some() || self.chatted > 0 || self.has_clock || self.is_hdr {
                frame = self.decorate(Canvas(frame.image().clone())).into();
            }
            self.shown = Some((moment, frame));
        }
        &self.shown.as_ref().unwrap().1
    }

    fn decorate(&self, mut canvas: Canvas) -> Canvas {
        const INK: ([u8; 3], f32) = ([110; 3], 1.0);
        let (board, (width, height)) = (self.app.grid().bounds(), canvas.0.dimensions());
        let (middle, half) = (board.centre(), 0.3 * board.width as f32);
        canvas.text(PixelPos::new(width as f32 - 20.0, height as f32 - 8.0), 12.0, &"1".repeat(self.chatted), INK);
        if self.has_clock {
            canvas.text(PixelPos::new(middle.x, board.y as f32 - 30.0), 12.0, &self.now.as_secs().to_string(), INK);
        }
        match self.cover() {
            Some(Cover::Dialog) => {
                canvas.rect(middle, (half + 2.0, 0.7 * half + 2.0), 6.0, ([150; 3], 1.0));
                canvas.rect(middle, (half, 0.7 * half), 6.0, ([236; 3], 1.0));
                canvas.text(middle, half / 3.0, "A prize!", ([40; 3], 1.0));
            }
            Some(Cover::Toast) => {
                let toast = self.toast();
                canvas.rect(
                    toast.centre(),
                    (toast.width as f32 / 2.0, toast.height as f32 / 2.0),
                    0.0,
                    ([0, 0x66, 0xFF], 1.0),
                );
            }
            Some(Cover::Veil) => canvas.0.iter_mut().for_each(|channel| *channel -= *channel / 5),
            Some(Cover::Advert) => canvas = Canvas::new(width, height, [250; 3]),
            None => {}
        }
        if self.is_hdr {
            canvas.0.iter_mut().for_each(|channel| *channel = channel.saturating_add(*channel / 2));
        }
        canvas
    }
}

impl<A: App + ?Sized> Device for Sim<A> {
    fn capture(&mut self, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        assert!(self.now < TIME_LIMIT, "the player is stuck");
        self.catch_up();
        let (desktop, [x, y]) = (self.desktop(), self.origin);
        let mut picture =
            Frame::plain(region.and_then(|region| region.intersection(desktop)).unwrap_or(desktop), [58, 84, 110]);
        if let Some(part) = picture.rect().intersection(self.window()) {
            let shown = self.show().crop(PixelRect { x: part.x - x, y: part.y - y, ..part }).unwrap();
            picture.paste(&Frame::at(part.x, part.y, shown.image().clone()));
        }
        if let Some(Intruder::Window(bounds)) = self.intruder() {
            picture.paste(&Frame::plain(bounds, STRANGERS_COLOUR));
        }
        self.looks += 1;
        self.sleep(self.capture_time);
        self.looked_at = self.now;
        Ok(picture)
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        if self.is_phone() {
            assert!(!gesture.is_key(), "a phone has no keys");
            if !gesture.is_input() {
                return Ok(());
            }
            // A tap lands as its command ends.
            self.sleep(ms(30));
        }
        let (receiver, mut is_lost) = (self.receiver(gesture), self.is_picture);
        if let Some(pos) = gesture.ends_at() {
            self.pointer = pos;
        }
        if gesture.is_input() {
            self.tally.leaked += usize::from(receiver != Some(GAME));
            is_lost |= (self.app.moves() > 0 && self.rng.f32() < self.loss) || self.loses_next > 0;
            self.loses_next = self.loses_next.saturating_sub(1);
        }
        if gesture.is_press() {
            self.oldest_picture = self.oldest_picture.max(self.now - self.looked_at);
            let is_double =
                |&(at, last): &(Duration, Gesture)| last.is_like(gesture) && self.now < at + DOUBLE_CLICK_TIME;
            self.tally.double_clicks += usize::from(self.inputs.last().is_some_and(is_double));
            self.tally.focus_thefts += usize::from(self.away.contains(&self.now));
            is_lost |= press < self.least_press || (self.swallows_focus_click && self.focus != GAME);
            self.focus = receiver.unwrap_or(self.focus);
        }
        self.inputs.extend((gesture.is_input()).then_some((self.now, gesture)));
        if let Some(pos) = gesture.ends_at().filter(|_| gesture.is_press())
            && receiver == Some(GAME)
            && !(self.is_phone() || self.is_picture)
        {
            self.queue.push_back((self.now, Gesture::Hover(pos)));
        }
        // A game also learns of the pointer's leaving.
        if (receiver == Some(GAME) || !gesture.is_input()) && !is_lost {
            self.queue.push_back((self.now, gesture));
        }
        self.gestures += 1;
        if self.meddling.is_some_and(|(after, _)| after == self.gestures) {
            self.controls.pause();
        }
        self.catch_up();
        self.sleep(if gesture.is_press() && !self.is_phone() { press } else { Duration::ZERO });
        Ok(())
    }

    fn windows(&mut self) -> Result<Option<WindowStack>, DeviceError> {
        Ok((!self.is_phone()).then(|| self.stack()))
    }

    fn window_at(&mut self, pos: PixelPos) -> Result<Option<WindowId>, DeviceError> {
        let stall = std::mem::take(&mut self.stall);
        self.sleep(stall);
        let windows = self.windows()?.unwrap_or_default().windows;
        Ok(windows.iter().find(|window| window.bounds.contains(pos)).map(|window| window.id))
    }

    fn give_focus(&mut self, window: WindowId) -> Result<bool, DeviceError> {
        let can = self.system != SystemKind::Mac;
        self.tally.focus_thefts += usize::from(can && self.away.contains(&self.now));
        self.focus = if can { window } else { self.focus };
        Ok(can)
    }

    fn traits(&self) -> Traits {
        Traits { system: self.system, moves_per_look: NonZeroUsize::new(if self.is_phone() { 16 } else { 1 }).unwrap() }
    }

    fn control(&mut self, take: bool) -> Result<(), DeviceError> {
        if let Some((_, meddle)) = self.meddling.take_if(|_| !take && self.controls.is_paused()) {
            meddle(self);
            self.controls.resume();
        }
        Ok(())
    }

    fn person(&mut self) -> Person {
        self.person.clone().filter(|(_, time)| time.contains(&self.now)).map_or(Person::Idle, |(person, _)| person)
    }

    fn is_busy(&mut self) -> bool {
        self.modifier.contains(&self.now)
    }

    fn now(&self) -> Duration {
        self.now
    }

    fn sleep(&mut self, time: Duration) {
        let until = self.now + time;
        while self.now < until {
            let next_frame =
                self.frame_start(self.now) + if self.frame_time.is_zero() { ms(10) } else { self.frame_time };
            self.now = until.min(next_frame.max(self.now + Duration::from_micros(1)));
            self.catch_up();
        }
    }
}
