//! A person who follows the hints, in simulated apps whose captures show the mark.

use std::cell::RefCell;
use std::time::Duration;

use gridling::device::{Device, DeviceError, Layout, Traits};
use gridling::games::driver::Tip;
use gridling::games::gomoku::Gomoku;
use gridling::games::inarow::Side;
use gridling::games::sudoku::{SIZE, Sudoku};
use gridling::games::tictactoe::TicTacToe;
use gridling::games::tiles::{Board, Tiles};
use gridling::games::{Game, Outcome};
use gridling::geometry::{Cell, Frame, Gesture, Grid, PixelRect, Size};
use gridling::player::{self, Controls, Detected, Event, Marker, Request};
use support::screens::inarow::Theme;
use support::screens::tiles::Skin;

use crate::apps::App;
use crate::apps::inarow::RowApp;
use crate::apps::sudoku::{Habit, SudokuApp, Way};
use crate::apps::tiles::TilesApp;
use crate::device::{Sim, Tally};

const REACTION_TIME: Duration = Duration::from_millis(1500);
const TIME_LIMIT: Duration = Duration::from_secs(300);

/// What the hints have put before the person.
#[derive(Default)]
struct Shown {
    painted: Vec<PixelRect>,
    tips: Vec<Tip>,
    marks: usize,
}

/// A loud frame around each cell; or, where the desktop is `opaque`, that and the whole board besides.
struct Paint<'a> {
    shown: &'a RefCell<Shown>,
    opaque: bool,
}

impl Marker for Paint<'_> {
    fn show(&mut self, _: &Layout, grid: &Grid, tips: &[Tip]) -> Vec<PixelRect> {
        let sides = |tip: &Tip| {
            let at = |right: f32, down: f32| grid.point(tip.cell.col as f32 + right, tip.cell.row as f32 + down);
            [(0.0, 0.0, 1.0, 0.1), (0.0, 0.9, 1.0, 1.0), (0.0, 0.0, 0.1, 1.0), (0.9, 0.0, 1.0, 1.0)]
                .map(|(left, top, right, bottom)| PixelRect::between(at(left, top), at(right, bottom)))
        };
        let (covered, mut shown) = (tips.iter().flat_map(sides).collect::<Vec<_>>(), self.shown.borrow_mut());
        shown.painted = if self.opaque { vec![grid.bounds()] } else { covered.clone() };
        shown.marks += 1;
        covered
    }

    fn hide(&mut self) {
        self.shown.borrow_mut().painted.clear();
    }
}

/// An app with a person at it. Gridling gets its pictures, and nothing else.
struct Watched<'a> {
    app: &'a mut dyn Device,
    grid: Grid,
    shown: &'a RefCell<Shown>,
    /// What the person makes of each hint.
    whim: &'a mut dyn FnMut(Tip) -> Tip,
    acts_at: Duration,
}

impl Device for Watched<'_> {
    fn capture(&mut self, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        let mut frame = self.app.capture(region)?;
        self.shown.borrow().painted.iter().for_each(|&rect| frame.paste(&Frame::plain(rect, [214, 0, 126])));
        Ok(frame)
    }

    fn perform(&mut self, gesture: Gesture, _: Duration) -> Result<(), DeviceError> {
        panic!("a hint made {gesture:?}")
    }

    fn control(&mut self, _: bool) -> Result<(), DeviceError> {
        panic!("a hint took the mouse")
    }

    fn traits(&self) -> Traits {
        self.app.traits()
    }

    fn now(&self) -> Duration {
        self.app.now()
    }

    fn sleep(&mut self, time: Duration) {
        self.app.sleep(time);
        assert!(self.now() < TIME_LIMIT, "the hints have stopped coming");
        let mut shown = self.shown.borrow_mut();
        if shown.tips.is_empty() {
            self.acts_at = self.app.now() + REACTION_TIME;
        } else if self.app.now() >= self.acts_at {
            let Tip { cell, symbol } = (self.whim)(std::mem::take(&mut shown.tips)[0]);
            let digit = symbol.map(|digit| Gesture::Digit(digit as u8 - b'0'));
            for gesture in [Gesture::Click(self.grid.centre(cell))].into_iter().chain(digit) {
                self.app.perform(gesture, Duration::from_millis(60)).unwrap();
            }
        }
    }
}

struct Lesson {
    ending: Outcome,
    hints: Vec<Vec<Tip>>,
    marks: usize,
}

fn follow(app: &mut dyn Device, request: Request, opaque: bool, whim: &mut dyn FnMut(Tip) -> Tip) -> Lesson {
    let (driver, shown) = (request.find_in(&mut app.capture(None).unwrap()).unwrap(), RefCell::default());
    let mut watched = Watched { app, grid: driver.reading().grid, shown: &shown, whim, acts_at: REACTION_TIME };
    let mut hints = Vec::new();
    let mut listen = |event| {
        if let Event::Hint(hint) = event {
            shown.borrow_mut().tips = hint.tips();
            hints.push(hint.tips());
        }
    };
    let (found, marker) = (Detected::new(request, driver), &mut Paint { shown: &shown, opaque });
    let ending =
        player::hint(&mut watched, found, Some(marker), &Controls::default(), Duration::ZERO, &mut listen).ending;
    assert_eq!(shown.borrow().painted, [], "the mark has gone");
    Lesson { ending: ending.unwrap(), hints, marks: shown.into_inner().marks }
}

fn obey(app: &mut dyn Device, game: &'static dyn Game) -> Lesson {
    follow(app, Request::new(game), false, &mut |tip| tip)
}

#[test]
fn the_hints_clear_a_board_of_tiles_with_no_miss() {
    let board = Board::deal_sized(Size { cols: 23, rows: 15 }, &[6; 5], 3);
    let mut sim = Sim::new(TilesApp::new(Skin::Today, board));
    assert_eq!(obey(&mut sim, &Tiles).ending, Outcome::Cleared { score: 30 });
    assert_eq!((sim.app.board.tile_count(), sim.tally), (0, Tally::default()));
}

#[test]
fn sudoku_hints_name_one_cell_or_all_and_a_mistake_first() {
    for (choice, habits) in [("one", &[Habit::TintsPeers][..]), ("all", &[Habit::VanishesWhenSolved])] {
        let (mut sim, mut request) = (Sim::new(SudokuApp::new(4, 72, Way::Keys, habits)), Request::new(&Sudoku));
        request.options.chosen.insert("hints".into(), choice.into());
        let (empty, mut made) = (sim.app.screen.board.empty().count(), 0);
        let mut slip_once = |tip: Tip| {
            made += 1;
            Tip {
                symbol: if made == 2 { Some(if tip.symbol == Some('1') { '2' } else { '1' }) } else { tip.symbol },
                ..tip
            }
        };
        let Lesson { ending, hints, .. } = follow(&mut sim, request, false, &mut slip_once);
        assert_eq!((ending, sim.app.screen.board, sim.tally.wrong), (Outcome::Solved, sim.app.solution, 1));
        assert_eq!((hints.len(), hints[0].len()), (empty + 1, if choice == "one" { 1 } else { empty }));
        assert_eq!(hints[2][0], hints[1][0], "the wrong entry is named again");
        let is_right = |tip: &Tip| tip.symbol == Some(char::from(b'0' + sim.app.solution.0[SIZE.index(tip.cell)]));
        assert!(hints.iter().flatten().all(is_right));
    }
}

#[test]
fn hints_are_for_the_persons_side_alone_and_never_lose() {
    for (seed, side, delay) in [(1, Side::X, 700), (2, Side::O, 700), (3, Side::O, 0)] {
        let mut sim = Sim::new(RowApp::new(Theme::tictactoe(seed), seed));
        (sim.app.human, sim.app.turn, sim.app.careful, sim.app.delay) =
            (side, side, true, Duration::from_millis(delay));
        let lesson = obey(&mut sim, &TicTacToe);
        assert_eq!((Some(lesson.ending), sim.tally.wrong), (sim.app.outcome(), 0));
        assert!(lesson.ending != Outcome::Lost && lesson.hints.len() == sim.app.board.count(side));
    }
}

#[test]
fn gomoku_hints_follow_a_person_who_plays_something_else() {
    let mut sim = Sim::new(RowApp::new(Theme::gomoku(1), 1));
    sim.app.place(Cell::new(4, 4));
    sim.app.place(Cell::new(4, 5));
    let mut own_move = Some(Cell::new(0, 0));
    let mut whim = |tip: Tip| Tip { cell: own_move.take().unwrap_or(tip.cell), ..tip };
    let lesson = follow(&mut sim, Request::new(&Gomoku), false, &mut whim);
    assert_eq!((lesson.ending, sim.app.outcome(), sim.tally.wrong), (Outcome::Won, Some(Outcome::Won), 0));
}

#[test]
fn a_see_through_preview_under_the_pointer_does_not_end_the_hints() {
    let mut sim = Sim::new(RowApp::new(Theme::gomoku(2), 2));
    (sim.app.preview, sim.app.pointer) = (0.45, sim.app.theme.grid.centre(Cell::new(2, 2)));
    sim.app.place(Cell::new(4, 4));
    sim.app.place(Cell::new(4, 5));
    assert_eq!((obey(&mut sim, &Gomoku).ending, sim.tally.wrong), (Outcome::Won, 0));
}

#[test]
fn a_corrected_cell_is_believed_only_until_it_changes() {
    let (mut sim, mut request) = (Sim::new(SudokuApp::new(4, 76, Way::Keys, &[])), Request::new(&Sudoku));
    request.corrections = sim.app.screen.board.empty().map(|at| (SIZE.cell(at), '.')).collect();
    assert_eq!(follow(&mut sim, request, false, &mut |tip| tip).ending, Outcome::Solved);
}

#[test]
fn a_mark_that_hides_the_game_is_given_up_and_the_hints_go_on() {
    let mut sim = Sim::new(SudokuApp::new(4, 72, Way::Keys, &[]));
    let lesson = follow(&mut sim, Request::new(&Sudoku), true, &mut |tip| tip);
    assert!(
        lesson.ending == Outcome::Solved && sim.tally.wrong == 0 && lesson.marks < lesson.hints.len(),
        "{}",
        lesson.marks
    );
}
