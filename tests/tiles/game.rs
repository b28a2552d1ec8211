//! A simulated game on a simulated device. Its clock only moves when the player waits or acts.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use gridling::device::{Device, DeviceError, Person, SystemKind, Traits};
use gridling::games::tiles::{Board, Colour, Tiles};
use gridling::geometry::{Cell, Frame, Gesture, PixelPos, PixelRect};
use gridling::player::{self, Controls, Request, Summary};

use crate::canvas::Canvas;
use crate::screen::{Screen, Skin};

const TOAST_ROWS: Range<usize> = 6..8;
const FLIGHT_TIME: f32 = 0.7;
const FRAME: Duration = Duration::from_micros(16_667);

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// Something that is done to the game once.
pub type Change = fn(&mut Game);

/// What lies over the game.
#[derive(Clone, Copy, PartialEq)]
pub enum Cover {
    Dialog,
    /// A dark backdrop with nothing on it.
    Veil,
    /// A band two cells high in the colour of a tile. It takes only the clicks that land on it.
    Toast,
    /// Another window.
    Everything,
}

pub struct Game {
    pub screen: Screen,
    pub board: Board,
    /// The chance that a click is ignored.
    pub loss: f32,
    pub loses_next: bool,
    /// Shorter presses are ignored.
    pub least_press: Duration,
    /// Whether the pointer tints its row and column.
    pub hover: bool,
    /// From taking a picture to handing it over.
    pub capture_delay: Duration,
    /// From a click to its effect.
    pub lag: Duration,
    /// Whether it draws only once a frame, and of several clicks in one frame keeps the last.
    pub has_frames: bool,
    /// When the person holds a modifier key down.
    pub modifier: Range<Duration>,
    pub think: Duration,
    pub frozen: Range<Duration>,
    pub cover: Option<(Cover, Range<Duration>)>,
    pub covered_when_cleared: bool,
    /// What happens once so many clicks were taken.
    pub changes: Vec<(usize, Change)>,
    /// What the person does, and from when.
    pub person: Option<(Person, Range<Duration>)>,
    pub misses: usize,
    /// Clicks on anything but an empty cell of the board.
    pub strays: usize,
    /// Misses and strays that were sent no later than a frame after the last change, which are counted as neither.
    pub under_way: usize,
    changed_at: Option<Duration>,
    pub clicks: Vec<Duration>,
    pub now: Duration,
    taken: usize,
    queue: VecDeque<(Duration, Duration, PixelPos)>,
    falling: Vec<(Cell, Colour, Duration)>,
    pointer: Option<Cell>,
    drawn: Option<(Board, PixelRect, Canvas)>,
    /// The frame that is on the screen, by its start.
    shown: Option<(Duration, Canvas)>,
    rng: fastrand::Rng,
}

impl Game {
    pub fn new(skin: Skin, board: Board) -> Self {
        let screen = Screen::new(skin, 16.0, board.size());
        Self {
            screen: Screen { size: (screen.size.0 + 120, screen.size.1 + 80), ..screen },
            board,
            loss: 0.0,
            loses_next: false,
            least_press: Duration::ZERO,
            hover: false,
            capture_delay: Duration::ZERO,
            lag: ms(10),
            has_frames: false,
            modifier: Range::default(),
            think: Duration::ZERO,
            frozen: Range::default(),
            cover: None,
            covered_when_cleared: false,
            changes: Vec::new(),
            person: None,
            misses: 0,
            strays: 0,
            under_way: 0,
            changed_at: None,
            clicks: Vec::new(),
            now: Duration::ZERO,
            taken: 0,
            queue: VecDeque::new(),
            falling: Vec::new(),
            pointer: None,
            drawn: None,
            shown: None,
            rng: fastrand::Rng::with_seed(1),
        }
    }

    pub fn play(&mut self, interval: Duration) -> Summary {
        let think = self.think;
        player::find_and_play(self, &Request::new(&Tiles), &Controls::new(interval), think, &mut |_| {})
    }

    fn frame_start(&self, time: Duration) -> Duration {
        if self.has_frames { FRAME * time.div_duration_f64(FRAME) as u32 } else { time }
    }

    fn cover(&self) -> Option<Cover> {
        let cleared = (self.covered_when_cleared && self.board.tile_count() == 0).then_some(Cover::Everything);
        self.cover.clone().filter(|(_, time)| time.contains(&self.now)).map(|(cover, _)| cover).or(cleared)
    }

    fn catch_up(&mut self) {
        while let Some((_, sent, pos)) =
            self.queue.pop_front_if(|(due, ..)| *due <= self.now && !self.frozen.contains(&self.now))
        {
            let excused = self.changed_at.is_some_and(|changed| sent <= changed + FRAME);
            let cell = self.screen.grid.cell_at(pos).filter(|&cell| {
                self.cover().is_none_or(|cover| cover == Cover::Toast && !TOAST_ROWS.contains(&cell.row))
                    && self.board.get(cell).is_none()
            });
            let Some(cell) = cell else {
                *(if excused { &mut self.under_way } else { &mut self.strays }) += 1;
                continue;
            };
            let taken = self.board.taken_by(cell);
            self.falling.extend(taken.iter().map(|&cell| (cell, self.board.get(cell).unwrap(), self.now)));
            self.board.remove(&taken);
            *(if excused { &mut self.under_way } else { &mut self.misses }) += usize::from(taken.is_empty());
            self.taken += 1;
            for (_, change) in
                self.changes.clone().into_iter().filter(|(after, _)| *after == self.taken).collect::<Vec<_>>()
            {
                change(self);
                self.changed_at = Some(self.now);
            }
        }
    }

    fn draw(&mut self) -> Canvas {
        let (screen, grid) = (self.screen, self.screen.grid);
        self.drawn.take_if(|(board, bounds, _)| *board != self.board || *bounds != grid.bounds());
        let mut canvas =
            self.drawn.get_or_insert_with(|| (self.board.clone(), grid.bounds(), screen.draw(&self.board))).2.clone();
        if let Some(cell) = self.pointer.filter(|_| self.hover) {
            let (centre, middle) = (grid.centre(cell), grid.bounds().centre());
            canvas.rect(
                PixelPos::new(middle.x, centre.y),
                (middle.x - grid.x, grid.cell_h / 2.0),
                0.0,
                ([255, 200, 0], 0.3),
            );
            canvas.rect(
                PixelPos::new(centre.x, middle.y),
                (grid.cell_w / 2.0, middle.y - grid.y),
                0.0,
                ([255, 200, 0], 0.3),
            );
        }
        let shown = if self.frozen.contains(&self.now) { self.frozen.start } else { self.frame_start(self.now) };
        self.falling.retain(|(.., since)| shown.saturating_sub(*since).as_secs_f32() < FLIGHT_TIME);
        for &(cell, colour, since) in &self.falling {
            let time = shown.saturating_sub(since).as_secs_f32();
            let drift = (cell.row * 7 + cell.col * 3) as f32 % 9.0 - 4.0;
            let centre =
                grid.point(cell.col as f32 + 0.5 + drift * time, cell.row as f32 + 0.5 + (35.0 * time - 11.0) * time);
            screen.tile(&mut canvas, centre, colour);
        }
        let (middle, all) = (grid.bounds().centre(), (1000.0, 1000.0));
        match self.cover() {
            Some(Cover::Dialog) => {
                canvas.rect(middle, (52.0, 32.0), 0.0, ([150; 3], 1.0));
                canvas.rect(middle, (50.0, 30.0), 0.0, ([255; 3], 1.0));
                canvas.text(middle, 20.0, "A prize!", ([40; 3], 1.0));
            }
            Some(Cover::Toast) => {
                let centre = PixelPos::new(middle.x, grid.point(0.0, TOAST_ROWS.start as f32 + 1.0).y);
                canvas.rect(centre, (middle.x - grid.x, grid.cell_h), 0.0, ([0, 0x66, 0xFF], 1.0));
            }
            Some(Cover::Veil) => canvas.rect(middle, all, 0.0, ([0; 3], 0.2)),
            Some(Cover::Everything) => canvas = Canvas::new(screen.size.0, screen.size.1, [250; 3]),
            None => {}
        }
        canvas
    }
}

impl Device for Game {
    fn capture(&mut self, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        assert!(self.now < Duration::from_secs(300), "the player is stuck");
        self.sleep(ms(if self.has_frames {
            1
        } else if self.capture_delay.is_zero() {
            12
        } else {
            0
        }));
        let frame_start = self.frame_start(self.now);
        let canvas = self
            .shown
            .take()
            .filter(|(at, _)| self.has_frames && *at == frame_start)
            .map_or_else(|| self.draw(), |(_, canvas)| canvas);
        self.shown = self.has_frames.then(|| (frame_start, canvas.clone()));
        let frame = Frame::new(canvas.0);
        self.sleep(self.capture_delay);
        Ok(region.and_then(|region| frame.crop(region)).unwrap_or(frame))
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        let (Gesture::Click(pos) | Gesture::Hover(pos)) = gesture else { panic!("tiles take no keys") };
        self.pointer = self.screen.grid.cell_at(pos);
        if let Gesture::Click(_) = gesture {
            self.clicks.push(self.now);
            if press >= self.least_press && self.rng.f32() >= self.loss && !std::mem::take(&mut self.loses_next) {
                let due = self.frame_start(self.now + self.lag);
                self.queue.pop_back_if(|(other, ..)| *other == due);
                self.queue.push_back((due, self.now, pos));
            }
            self.sleep(press);
        }
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits { system: SystemKind::Windows, moves_per_look: 1 }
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
            self.now = until.min(self.now + ms(20));
            self.catch_up();
        }
    }
}
