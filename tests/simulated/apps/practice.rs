//! Any game's practice model, as a simulated app.

use std::time::Duration;

use eframe::egui::{Event, Key, Modifiers, PointerButton, pos2};
use gridling::games::{Game, Outcome};
use gridling::geometry::{Frame, Gesture, Grid, Key as GameKey, PixelPos};
use gridling::practice::{Controller, Deal, Stage};
use support::raster::Raster;

use super::App;

/// How long its window has been open at the start, in seconds.
const HEAD_START: f64 = 10.0;

pub struct PracticeApp {
    game: &'static dyn Game,
    deal: Deal,
    seed: u64,
    controller: Controller,
    screen: Raster,
    grid: Option<Grid>,
    taken: Vec<(Gesture, Duration)>,
}

impl PracticeApp {
    pub fn new(game: &'static dyn Game, deal: Deal, seed: u64) -> Self {
        let controller = Controller::new(deal(seed));
        let screen = Raster::new(controller.model.style().size);
        let mut app = Self { game, deal, seed, controller, screen, grid: None, taken: Vec::new() };
        app.tick(Duration::ZERO);
        app.show(&[], Duration::ZERO);
        app
    }

    fn show(&mut self, events: &[Event], now: Duration) {
        let (style, now) = (self.controller.model.style(), HEAD_START + now.as_secs_f64());
        self.screen.run(|ui| {
            let (painter, rect) = (ui.painter(), ui.max_rect().shrink(style.margin));
            painter.rect_filled(ui.max_rect(), 0.0, style.background);
            self.controller.show(painter, rect, events, now);
            self.grid = Some(self.controller.model.grid(&Stage { painter, rect, now, hovered: None, cursor: None }));
        });
    }
}

fn events_of(gesture: Gesture) -> Vec<Event> {
    let (left, right, modifiers) = (PointerButton::Primary, PointerButton::Secondary, Modifiers::NONE);
    let moved = |at: PixelPos| Event::PointerMoved(pos2(at.x, at.y));
    let button =
        |at: PixelPos, button, pressed| Event::PointerButton { pos: pos2(at.x, at.y), button, pressed, modifiers };
    let key = |key| vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }];
    match gesture {
        Gesture::Click(at) => vec![button(at, left, true), button(at, left, false)],
        Gesture::RightClick(at) => vec![button(at, right, true), button(at, right, false)],
        Gesture::Drag { from, to } => vec![button(from, left, true), button(to, left, false)],
        Gesture::Hover(at) => vec![moved(at)],
        Gesture::Digit(digit) => key(Key::from_name(&digit.to_string()).unwrap()),
        Gesture::Key(pressed) => key(match pressed {
            GameKey::Up => Key::ArrowUp,
            GameKey::Left => Key::ArrowLeft,
            GameKey::Down => Key::ArrowDown,
            GameKey::Right => Key::ArrowRight,
            GameKey::W => Key::W,
            GameKey::A => Key::A,
            GameKey::S => Key::S,
            GameKey::D => Key::D,
        }),
    }
}

impl App for PracticeApp {
    fn game(&self) -> &'static dyn Game {
        self.game
    }

    fn grid(&self) -> Grid {
        self.grid.unwrap()
    }

    fn draw(&mut self, now: Duration) -> &Frame {
        self.show(&[], now);
        self.screen.frame()
    }

    fn tick(&mut self, now: Duration) {
        // An opponent on another thread takes real time, which the simulated clock must not outrun.
        loop {
            self.controller.model.tick(&self.screen.ctx, HEAD_START + now.as_secs_f64());
            if !self.controller.model.score().is_thinking {
                break;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn take(&mut self, gesture: Gesture, now: Duration) -> bool {
        let mistakes = self.controller.model.score().mistakes;
        self.taken.push((gesture, now));
        self.show(&events_of(gesture), now);
        self.controller.model.score().mistakes == mistakes
    }

    /// A seed deals the same game each time, so a copy can try it.
    fn is_ended_by(&self, gesture: Gesture) -> bool {
        let mut copy = Self::new(self.game, self.deal, self.seed);
        let last = self.taken.last().map_or(Duration::ZERO, |&(_, at)| at) + Duration::from_secs(1);
        for &(gesture, at) in self.taken.iter().chain([&(gesture, last)]) {
            copy.tick(at);
            copy.take(gesture, at);
        }
        self.outcome().is_none() && copy.outcome().is_some()
    }

    fn moves(&self) -> usize {
        self.controller.model.score().moves
    }

    fn outcome(&self) -> Option<Outcome> {
        self.controller.model.score().outcome
    }
}
