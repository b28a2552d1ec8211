//! What a practice game has to say and do. The window, the keys and the mouse are shared.

use eframe::egui::{Color32, Context, Key, Painter, Panel, Pos2, Rect, Ui, Vec2};

use crate::games::Outcome;
use crate::geometry::{Cell, Grid};

/// The height of a row of controls.
const BAR_HEIGHT: f32 = 36.0;

/// One practice game. Times are seconds on the window's clock.
pub trait Model {
    /// How its window looks.
    fn style(&self) -> WindowStyle;

    /// The window's title, which tells how the game stands.
    fn title(&self) -> String;

    /// Where its cells lie on `stage`, in points.
    fn grid(&self, stage: &Stage) -> Grid;

    /// Draws the game.
    fn draw(&self, stage: &Stage);

    /// A cell is clicked, or is played by the keyboard.
    fn click(&mut self, cell: Cell, now: f64);

    /// How well it has been played.
    fn score(&self) -> Score;

    /// Adds panels of controls around the stage.
    fn controls(&mut self, _ui: &mut Ui) {}

    /// Lets a clock or an opponent act, and asks `ctx` for the frames that this needs.
    fn tick(&mut self, _ctx: &Context, _now: f64) {}

    /// The stage is clicked beside the cells.
    fn click_beside(&mut self, _pos: Pos2, _stage: &Stage) {}

    /// A cell is clicked with the right button.
    fn right_click(&mut self, _cell: Cell) {}

    /// The left button comes up on another cell than it went down on.
    fn drag(&mut self, _from: Cell, _to: Cell) {}

    /// Takes a key, and returns whether it has used it. Otherwise the arrows choose a cell, and Enter or Space plays it.
    fn key(&mut self, _key: Key) -> bool {
        false
    }

    /// Begins a game against another person, and returns whether it has such games.
    fn connect(&mut self, _role: Role) -> bool {
        false
    }
}

/// How a practice window looks.
#[derive(Clone, Copy, Debug)]
pub struct WindowStyle {
    /// Its size at first.
    pub size: Vec2,
    /// The colour around the stage.
    pub background: Color32,
    /// How wide that is.
    pub margin: f32,
}

impl WindowStyle {
    /// A white page with a stage of `size` on it, and room for a [`bar`] below.
    pub(super) fn page(size: Vec2, margin: f32) -> Self {
        Self { size: size + Vec2::new(2.0 * margin, 2.0 * margin + BAR_HEIGHT), background: Color32::WHITE, margin }
    }
}

/// A row of controls along the bottom of the window.
pub(super) fn bar(ui: &mut Ui, controls: impl FnOnce(&mut Ui)) {
    Panel::bottom("controls").exact_size(BAR_HEIGHT).show(ui, |ui| ui.horizontal_centered(controls));
}

/// The part of the window that the game is drawn in, at one moment.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    /// What draws there.
    pub painter: &'a Painter,
    /// Where it is.
    pub rect: Rect,
    /// The moment.
    pub now: f64,
    /// The cell under the pointer.
    pub hovered: Option<Cell>,
    /// The cell that the arrow keys are on.
    pub cursor: Option<Cell>,
}

/// How well a game has been played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The moves that the person has made.
    pub moves: usize,
    /// Their misses, wrong entries and illegal moves.
    pub mistakes: usize,
    /// How the game has ended for them, if it has.
    pub outcome: Option<Outcome>,
    /// Whether another thread is choosing the opponent's move.
    pub is_thinking: bool,
}

/// Our part in a network game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// We wait for the other person, set the terms, and begin the first game.
    Host {
        /// Where to listen; 0 takes any free port.
        port: u16,
        /// Whether to accept a guest from the local network, and not only from this computer.
        lan: bool,
    },
    /// We join the host at this address.
    Guest(String),
}
