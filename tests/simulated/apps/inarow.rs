//! Tic-tac-toe and Gomoku, with an opponent.

use std::time::Duration;

use fastrand::Rng;
use gridling::games::gomoku::Gomoku;
use gridling::games::inarow::{Board, End, Rule, Side};
use gridling::games::tictactoe::TicTacToe;
use gridling::games::{Game, Outcome};
use gridling::geometry::{Cell, Frame, Gesture, Grid, PixelPos};
use support::screens::inarow::{LastMove, Pieces, Style, Theme};

use super::App;

/// How long a piece that flickers shows first.
const FIRST_SHOWING: Duration = Duration::from_millis(90);

/// Something that happens to an app, once the board has so many pieces and the opponent is to move.
pub type Twist = (usize, fn(&mut RowApp));

/// Everything that the picture depends on.
#[derive(Clone, PartialEq)]
pub struct Scene {
    board: Board,
    last: Option<Cell>,
    preview: Option<Cell>,
    marked: Option<Cell>,
    is_flashing: bool,
}

pub struct RowApp {
    pub theme: Theme,
    pub rule: Rule,
    pub board: Board,
    /// The side that clicks place.
    pub human: Side,
    pub turn: Side,
    /// How long the opponent thinks.
    pub delay: Duration,
    /// Whether the opponent takes wins and blocks, or only plays nearby.
    pub careful: bool,
    /// How opaque the piece under the pointer is.
    pub preview: f32,
    /// Whose piece that is, if not the clicking side's.
    pub preview_side: Option<Side>,
    /// How long a new piece of ours vanishes for, just after it shows.
    pub flicker: Duration,
    /// Whether a new piece of ours stays as faint as a preview while the opponent thinks.
    pub freezes: bool,
    /// Whether a first click only marks its cell, and which is marked.
    pub wants_two_clicks: bool,
    pub marked: Option<Cell>,
    /// How far below the pointer a click counts, in cells.
    pub slip: f32,
    /// Whether something large flashes on the board for ever, once the game is over.
    pub celebrates: bool,
    /// What floats over the board, and takes the clicks there.
    pub button: Option<PixelPos>,
    pub pointer: PixelPos,
    pub twists: Vec<Twist>,
    pub history: Vec<Cell>,
    pub now: Duration,
    pub moved_at: Duration,
    pub rng: Rng,
    pub picture: Option<(Scene, Frame)>,
}

/// A small wooden board, with stones on crossings or in cells and nothing to tell which.
pub fn wooden(style: Style) -> RowApp {
    let theme = Theme::gomoku(0);
    let theme = Theme {
        grid: Grid { cell_w: 26.0, cell_h: 26.0, cols: 12, rows: 12, ..theme.grid },
        style,
        pieces: Pieces::Stones { shaded: false, numbered: false },
        last_move: LastMove::Dot,
        radius: 0.42,
        colours: [[20; 3], [245; 3]],
        page: [220, 180, 100],
        ground: [220, 180, 100],
        line: [50, 35, 15],
        grain: 0.0,
        stars: false,
        ..theme
    };
    RowApp::new(theme, 1)
}

pub fn gomoku_sample(seed: u64) -> RowApp {
    RowApp { preview: 0.25, rng: Rng::with_seed(seed), ..wooden(Style::Crossings) }
}

pub fn tictactoe_sample(seed: u64) -> RowApp {
    RowApp { preview: 0.25, careful: true, ..RowApp::new(Theme::tictactoe(seed), seed) }
}

impl RowApp {
    pub fn new(theme: Theme, seed: u64) -> Self {
        Self {
            rule: if theme.grid.cols == 3 { Rule::Three } else { Rule::FiveOrMore },
            board: Board::empty(theme.grid.cols),
            theme,
            human: Side::X,
            turn: Side::X,
            delay: Duration::from_millis(700),
            careful: false,
            preview: 0.0,
            preview_side: None,
            flicker: Duration::ZERO,
            freezes: false,
            wants_two_clicks: false,
            marked: None,
            slip: 0.0,
            celebrates: false,
            button: None,
            pointer: PixelPos::new(1.0, 1.0),
            twists: Vec::new(),
            history: Vec::new(),
            now: Duration::ZERO,
            moved_at: Duration::ZERO,
            rng: Rng::with_seed(seed),
            picture: None,
        }
    }

    pub fn place(&mut self, cell: Cell) {
        self.board[cell] = Some(self.turn);
        self.history.push(cell);
        (self.turn, self.moved_at) = (!self.turn, self.now);
    }

    pub fn undo(&mut self) {
        self.board[self.history.pop().unwrap()] = None;
        (self.turn, self.moved_at) = (!self.turn, self.now);
    }

    fn let_the_opponent_move(&mut self) {
        if self.turn == self.human || self.now < self.moved_at + self.delay || self.outcome().is_some() {
            return;
        }
        if let Some((_, twist)) = self.twists.pop_if(|(pieces, _)| *pieces <= self.board.pieces().count()) {
            return twist(self);
        }
        let urgent =
            [self.turn, self.human].into_iter().find_map(|side| self.board.winning_moves(side, self.rule).next());
        let near = self.history.last().copied().unwrap_or(self.board.size().cell(self.board.size().area() / 2));
        let distance = |cell: &Cell| cell.row.abs_diff(near.row).max(cell.col.abs_diff(near.col)) + self.rng.usize(..3);
        let cell = urgent.filter(|_| self.careful).or(self.board.empties().min_by_key(distance));
        self.place(cell.unwrap());
    }

    fn scene(&self) -> Scene {
        let (mut board, last) = (self.board.clone(), self.history.last().copied());
        let since = self.now.saturating_sub(self.moved_at + FIRST_SHOWING);
        if let Some(last) = last.filter(|_| self.turn != self.human && !since.is_zero() && since < self.flicker) {
            board[last] = None;
        }
        let preview = self.theme.grid.cell_at(self.pointer).filter(|&cell| self.preview > 0.0 && board[cell].is_none());
        let frozen = last.filter(|_| self.freezes && self.turn != self.human && self.outcome().is_none());
        frozen.into_iter().for_each(|cell| board[cell] = None);
        let preview = frozen.or(preview);
        let is_flashing = self.celebrates && self.outcome().is_some() && self.now.as_millis() % 300 >= 100;
        Scene { last: last.filter(|&cell| board[cell].is_some()), board, preview, marked: self.marked, is_flashing }
    }

    fn paint(&self, scene: &Scene) -> Frame {
        let mut canvas = self.theme.paint(&scene.board, scene.last);
        scene.preview.into_iter().for_each(|cell| {
            self.theme.piece(&mut canvas, (cell, self.preview_side.unwrap_or(self.human)), 0, self.preview)
        });
        let (grid, pitch) = (self.theme.grid, self.theme.grid.cell_w);
        scene.marked.into_iter().for_each(|cell| self.theme.piece(&mut canvas, (cell, self.human), 0, 0.3));
        if let Some(last) = scene.last.filter(|_| scene.is_flashing) {
            canvas.disc(grid.centre(last), 1.9 * pitch, ([255, 60, 200], 1.0));
        }
        if let Some(centre) = self.button {
            canvas.rect(centre, (1.1 * pitch, 0.8 * pitch), 0.3 * pitch, ([30, 140, 240], 1.0));
        }
        canvas.into()
    }

    /// The cell that a click at `pos` plays, if it may.
    fn played_by(&self, pos: PixelPos) -> Option<Cell> {
        let is_open = self.turn == self.human && self.outcome().is_none();
        let pos = PixelPos::new(pos.x, pos.y + self.slip * self.theme.grid.cell_h);
        self.theme.grid.cell_at(pos).filter(|&cell| is_open && self.board[cell].is_none())
    }
}

impl App for RowApp {
    fn game(&self) -> &'static dyn Game {
        if self.rule == Rule::Three { &TicTacToe } else { &Gomoku }
    }

    fn grid(&self) -> Grid {
        self.theme.grid
    }

    fn draw(&mut self, now: Duration) -> &Frame {
        self.now = now;
        let scene = self.scene();
        let kept = self.picture.take().filter(|(painted, _)| *painted == scene);
        let picture = kept.unwrap_or_else(|| (scene.clone(), self.paint(&scene)));
        &self.picture.insert(picture).1
    }

    fn tick(&mut self, now: Duration) {
        self.now = now;
        self.let_the_opponent_move();
    }

    fn hasten(&mut self) {
        self.delay = Duration::ZERO;
    }

    fn take(&mut self, gesture: Gesture, now: Duration) -> bool {
        self.now = now;
        match gesture {
            Gesture::Hover(pos) => self.pointer = pos,
            Gesture::Click(pos) if self.wants_two_clicks && self.marked.take() != self.played_by(pos) => {
                self.marked = self.played_by(pos);
            }
            Gesture::Click(pos) => return self.played_by(pos).map(|cell| self.place(cell)).is_some(),
            _ => return false,
        }
        true
    }

    fn is_ended_by(&self, gesture: Gesture) -> bool {
        let Gesture::Click(pos) = gesture else { return false };
        self.played_by(pos).is_some_and(|cell| self.board.with(cell, self.human).end(self.rule).is_some())
    }

    fn moves(&self) -> usize {
        self.board.count(self.human)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.board.end(self.rule).map(|end| match end {
            End::Win { side, .. } if side == self.human => Outcome::Won,
            End::Win { .. } => Outcome::Lost,
            End::Draw => Outcome::Drawn,
        })
    }
}
