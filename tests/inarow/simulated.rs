//! An app with an opponent, as a device with a clock of its own.

use std::time::Duration;

use fastrand::Rng;
use gridling::device::{Device, DeviceError, SystemKind, Traits};
use gridling::games::inarow::{Board, End, Rule, Side};
use gridling::games::{Game, Outcome};
use gridling::geometry::{Cell, Frame, Gesture, PixelPos, PixelRect};
use gridling::player::{self, Controls, Event, Request, Summary};

use crate::paint::Theme;

/// What a look at the screen costs.
const CAPTURE_TIME: Duration = Duration::from_millis(15);
/// A run that is still going after this long is stuck.
const TIME_LIMIT: Duration = Duration::from_secs(900);

/// Something that happens to an app, once the board has so many pieces and the opponent is to move.
pub type Twist = (usize, fn(&mut App));

/// Everything that the picture depends on.
#[derive(Clone, PartialEq)]
struct Scene {
    board: Board,
    last: Option<Cell>,
    preview: Option<Cell>,
    dialog: bool,
    left: f32,
}

pub struct App {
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
    /// How many of the next clicks are lost.
    pub deaf_for: usize,
    /// How long a new piece of ours vanishes for, just after it shows.
    pub flicker: Duration,
    /// Whether a new piece of ours stays as faint as a preview while the opponent thinks.
    pub freezes: bool,
    /// Until when a dialog covers the board.
    pub dialog_until: Duration,
    /// Whether a dialog covers the board as the game ends.
    pub hides_result: bool,
    pub pointer: PixelPos,
    pub twists: Vec<Twist>,
    pub moves: Vec<Cell>,
    /// Clicks that were out of turn, off the board, on a piece or on a dialog.
    pub wrong_clicks: usize,
    pub now: Duration,
    pub moved_at: Duration,
    pub events: Vec<Event>,
    rng: Rng,
    picture: Option<(Scene, Frame)>,
}

impl App {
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
            deaf_for: 0,
            flicker: Duration::ZERO,
            freezes: false,
            dialog_until: Duration::ZERO,
            hides_result: false,
            pointer: PixelPos::new(1.0, 1.0),
            twists: Vec::new(),
            moves: Vec::new(),
            wrong_clicks: 0,
            now: Duration::ZERO,
            moved_at: Duration::ZERO,
            events: Vec::new(),
            rng: Rng::with_seed(seed),
            picture: None,
        }
    }

    /// Lets the real player play `game` here.
    pub fn run(&mut self, game: &'static dyn Game, chosen: &[(&str, &str)]) -> Summary {
        let mut request = Request::new(game);
        request.options.chosen = chosen.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        let mut session = request.find_on(self).unwrap();
        let mut events = Vec::new();
        let controls = Controls::new(Duration::from_millis(50));
        let summary = player::play(self, &mut *session, &controls, Duration::ZERO, &mut |event| events.push(event));
        assert!(self.twists.is_empty(), "every twist has happened");
        self.events = events;
        summary
    }

    /// How the game ended for the side that clicks.
    pub fn outcome(&self) -> Option<Outcome> {
        self.board.end(self.rule).map(|end| match end {
            End::Win { side, .. } if side == self.human => Outcome::Won,
            End::Win { .. } => Outcome::Lost,
            End::Draw => Outcome::Drawn,
        })
    }

    pub fn place(&mut self, cell: Cell) {
        self.board[cell] = Some(self.turn);
        self.moves.push(cell);
        (self.turn, self.moved_at) = (!self.turn, self.now);
    }

    pub fn undo(&mut self) {
        self.board[self.moves.pop().unwrap()] = None;
        (self.turn, self.moved_at) = (!self.turn, self.now);
    }

    fn has_dialog(&self) -> bool {
        self.now < self.dialog_until || (self.hides_result && self.outcome().is_some())
    }

    fn tick(&mut self) {
        assert!(self.now < TIME_LIMIT, "stuck at {}", self.board);
        if self.turn == self.human || self.now < self.moved_at + self.delay || self.outcome().is_some() {
            return;
        }
        if let Some((_, twist)) = self.twists.pop_if(|(pieces, _)| *pieces <= self.board.pieces().count()) {
            return twist(self);
        }
        let urgent =
            [self.turn, self.human].into_iter().find_map(|side| self.board.winning_moves(side, self.rule).next());
        let near = self.moves.last().copied().unwrap_or(self.board.size().cell(self.board.size().area() / 2));
        let distance = |cell: &Cell| cell.row.abs_diff(near.row).max(cell.col.abs_diff(near.col)) + self.rng.usize(..3);
        let cell = urgent.filter(|_| self.careful).or(self.board.empties().min_by_key(distance));
        self.place(cell.unwrap());
    }

    fn scene(&self) -> Scene {
        let (mut board, last) = (self.board.clone(), self.moves.last().copied());
        let since = self.now.saturating_sub(self.moved_at + 2 * CAPTURE_TIME);
        if let Some(last) = last.filter(|_| self.turn != self.human && !since.is_zero() && since < self.flicker) {
            board[last] = None;
        }
        let preview = self.theme.grid.cell_at(self.pointer).filter(|&cell| self.preview > 0.0 && board[cell].is_none());
        let frozen = last.filter(|_| self.freezes && self.turn != self.human && self.outcome().is_none());
        frozen.into_iter().for_each(|cell| board[cell] = None);
        let preview = frozen.or(preview);
        Scene {
            last: last.filter(|&cell| board[cell].is_some()),
            board,
            preview,
            dialog: self.has_dialog(),
            left: self.theme.grid.x,
        }
    }

    fn paint(&self, scene: &Scene) -> Frame {
        let mut canvas = self.theme.paint(&scene.board, scene.last);
        scene.preview.into_iter().for_each(|cell| {
            self.theme.piece(&mut canvas, (cell, self.preview_side.unwrap_or(self.human)), 0, self.preview)
        });
        if scene.dialog {
            let (bounds, half) = (self.theme.grid.bounds(), 0.36 * self.theme.grid.bounds().width as f32);
            canvas.rect(bounds.centre(), (half, 0.7 * half), 6.0, ([236; 3], 1.0));
            canvas.text(bounds.centre(), half / 3.0, "Well played", ([0; 3], 1.0));
        }
        canvas.into()
    }
}

impl Device for App {
    fn capture(&mut self, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        self.sleep(CAPTURE_TIME);
        let scene = self.scene();
        let kept = self.picture.take().filter(|(painted, _)| *painted == scene);
        let picture = kept.unwrap_or_else(|| (scene.clone(), self.paint(&scene)));
        let frame = &self.picture.insert(picture).1;
        Ok(frame.crop(region.unwrap_or(frame.rect())).unwrap())
    }

    fn perform(&mut self, gesture: Gesture, _: Duration) -> Result<(), DeviceError> {
        let (Gesture::Click(pos) | Gesture::Hover(pos)) = gesture else { panic!("no key is ever needed") };
        self.pointer = pos;
        if let Gesture::Click(_) = gesture {
            let open = self.turn == self.human && !self.has_dialog() && self.outcome().is_none();
            match self.theme.grid.cell_at(pos).filter(|&cell| open && self.board[cell].is_none()) {
                None => self.wrong_clicks += 1,
                Some(_) if self.deaf_for > 0 => self.deaf_for -= 1,
                Some(cell) => self.place(cell),
            }
        }
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits { system: SystemKind::X11, moves_per_look: 1 }
    }

    fn now(&self) -> Duration {
        self.now
    }

    fn sleep(&mut self, time: Duration) {
        self.now += time;
        self.tick();
    }
}
