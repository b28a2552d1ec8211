//! The games themselves, for a person or the auto-player to play.
//!
//! Each runs in a process of its own, so the auto-player knows it only by the screen and the mouse.

mod cursor;
mod frames;
pub mod gomoku;
mod sudoku;
mod tictactoe;
mod tiles;

use anyhow::bail;
use eframe::egui::{
    CentralPanel, Color32, Context, Event, Frame, Panel, PointerButton, Pos2, Response, Theme, Ui, Vec2,
    ViewportBuilder, ViewportCommand,
};

use crate::games::Game;
use crate::language::tr;
use crate::viewport;

/// Opens the practice window of `game`, with a frame counter if `count_frames`, and returns when it is closed.
///
/// # Errors
/// If no window can be opened.
pub fn open(
    game: &dyn Game,
    seed: Option<u64>,
    network: Option<gomoku::Role>,
    count_frames: bool,
) -> anyhow::Result<()> {
    let seed = seed.unwrap_or_else(|| fastrand::u64(..));
    let (app, size): (Box<dyn eframe::App>, Vec2) = match game.name() {
        "gomoku" => (Box::new(gomoku::GomokuPractice::new(seed, network)), gomoku::WINDOW),
        _ if network.is_some() => bail!(tr!("practice-no-network", game = game.title())),
        "tictactoe" => (Box::new(tictactoe::TicTacToePractice::new(seed)), tictactoe::WINDOW),
        "tiles" => (Box::new(tiles::TilesPractice::new(seed)), tiles::WINDOW),
        "sudoku" => (Box::new(sudoku::SudokuPractice::new(seed)), sudoku::WINDOW),
        _ => bail!(tr!("practice-none", game = game.title())),
    };
    let window = ViewportBuilder::default().with_title(tr!("practice-title", game = game.title()));
    viewport::open(window.with_inner_size(size).with_min_inner_size(size / 2.0), |ctx| {
        viewport::add_fonts(ctx);
        Box::new(frames::Counted::new(app, count_frames))
    })
}

/// A window's title, which tells how its game stands.
#[derive(Default)]
struct Title(String);

impl Title {
    fn set(&mut self, ctx: &Context, title: String) {
        if title != self.0 {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.0 = title;
        }
    }
}

/// A row of controls along the bottom of a light window.
fn bar(ui: &mut Ui, height: f32, controls: impl FnOnce(&mut Ui)) {
    ui.ctx().set_theme(Theme::Light);
    Panel::bottom("controls").exact_size(height).show(ui, |ui| ui.horizontal_centered(controls));
}

/// The white page that fills the rest of it.
fn page(ui: &mut Ui, margin: f32, stage: impl FnOnce(&mut Ui)) {
    CentralPanel::no_frame().frame(Frame::NONE.fill(Color32::WHITE).inner_margin(margin)).show(ui, stage);
}

/// Where the left button went down on `area`. Every press counts, also when several come within one frame.
fn presses(ui: &Ui, area: &Response) -> Vec<Pos2> {
    let press = |event: &Event| match *event {
        Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => Some(pos),
        _ => None,
    };
    ui.input(|input| input.events.iter().filter_map(press).filter(|&pos| area.rect.contains(pos)).collect())
}
