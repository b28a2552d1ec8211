//! Sudoku, with the habits that real apps have.

use std::time::Duration;

use gridling::games::sudoku::{Board, CELLS, SIZE, Sudoku, are_peers, generate};
use gridling::games::{Game, Outcome};
use gridling::geometry::{Frame, Gesture, Grid, PixelPos, PixelRect, Size};
use support::screens::sudoku::{Light, Screen, Theme};

use super::App;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Keys,
    CellFirst,
    DigitFirst,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Habit {
    /// A second click on the selected cell or key deselects it.
    Deselects,
    /// Entering the digit that a cell has erases it.
    Erases,
    /// A click on a clue leaves the selection where it was.
    IgnoresClues,
    /// A cell or a digit is selected at the start.
    Preselects,
    /// The selected cell's row, column and box are tinted.
    TintsPeers,
    /// The cell or key under the pointer looks selected.
    Hovers,
    Outlines,
    /// The selected cell is filled with the ink of entries, and its row, column and box are outlined in that.
    OutlinesPeers,
    HidesSelection,
    /// A click on a cell opens nine buttons over its neighbours.
    Picker,
    /// Those lie over the cell itself, and stay open after an entry.
    PickerStays,
    /// A click beside them does not close them, but moves them if it is on a cell to fill.
    PickerFollows,
    /// The keypad shows only from a click on a cell until its entry.
    KeysPopUp,
    /// A digit shows only once its cell is left.
    ShowsOnLeaving,
    HidesFinishedKeys,
    /// The remaining keys close up.
    Reflows,
    /// The next digit is selected once one is finished.
    Advances,
    /// The next empty cell is selected this many milliseconds after an entry.
    MovesOn(u64),
    /// The digits beside the board are links to other puzzles.
    HasLinks,
    /// The empty cells start full of pencil marks, which entries prune.
    AutoMarks,
    NotesMode,
    VanishesWhenSolved,
}

pub struct SudokuApp {
    pub theme: Theme,
    pub screen: Screen,
    pub solution: Board,
    way: Way,
    habits: Vec<Habit>,
    cell: Option<usize>,
    /// The cell of the last entry, until another is clicked.
    unseen: Option<usize>,
    digit: u8,
    pointer: Option<PixelPos>,
    /// When the selection is to move on, and from which cell.
    moves_on: Option<(Duration, usize)>,
    /// The last picture, with what it shows.
    drawn: Option<(Screen, Frame)>,
}

pub fn samples(seed: u64, on_phone: bool) -> impl Iterator<Item = SudokuApp> {
    let kinds = [
        (Way::CellFirst, &[Habit::TintsPeers, Habit::Erases][..]),
        (Way::CellFirst, &[Habit::MovesOn(0), Habit::Outlines]),
        (Way::DigitFirst, &[Habit::Preselects, Habit::Erases]),
        (Way::Keys, &[Habit::MovesOn(0), Habit::HasLinks, Habit::Erases]),
    ];
    let possible = kinds.into_iter().filter(move |(way, _)| !on_phone || *way != Way::Keys);
    possible.map(move |(way, habits)| SudokuApp::new(seed, 64, way, habits))
}

impl SudokuApp {
    pub fn new(seed: u64, clues: usize, way: Way, habits: &[Habit]) -> Self {
        let ((puzzle, solution), mut rng) = (generate(seed, clues), fastrand::Rng::with_seed(seed));
        let preselects = habits.contains(&Habit::Preselects);
        let mut screen = Screen::of(puzzle);
        if habits.contains(&Habit::KeysPopUp) {
            screen.keys = [0; 9];
        }
        if habits.contains(&Habit::AutoMarks) {
            let taken =
                |at| puzzle.filled().filter(|&peer| are_peers(at, peer)).fold(1, |all, peer| all | 1 << puzzle.0[peer]);
            screen.marks = std::array::from_fn(|at| !taken(at));
        }
        Self {
            theme: Theme { caption: habits.contains(&Habit::HasLinks), ..Theme::PLAIN },
            screen,
            solution,
            way,
            habits: habits.to_vec(),
            cell: rng.choice(puzzle.empty().collect::<Vec<_>>()).filter(|_| preselects && way != Way::DigitFirst),
            digit: if preselects && way == Way::DigitFirst { rng.u8(1..=9) } else { 0 },
            unseen: None,
            pointer: None,
            moves_on: None,
            drawn: None,
        }
    }

    fn has(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }

    fn cell_at(&self, place: PixelPos) -> Option<usize> {
        self.theme.grid().cell_at(place).map(|cell| SIZE.index(cell))
    }

    fn key_at(&self, place: PixelPos) -> Option<u8> {
        let found = (0..9).find(|&at| self.theme.key(at).is_some_and(|key| key.contains(place)));
        found.map(|at| self.screen.keys[at]).filter(|&digit| digit != 0)
    }

    fn button_at(&self, place: PixelPos) -> Option<u8> {
        let buttons = Grid::filling(self.screen.picker?, Size { cols: 3, rows: 3 });
        buttons.cell_at(place).map(|cell| buttons.size().index(cell) as u8 + 1)
    }

    /// The cell and the digit that `gesture` enters, if it enters one.
    fn entry(&self, gesture: Gesture) -> Option<(usize, u8)> {
        let entry = match (gesture, self.way) {
            (Gesture::Click(place), _) if self.screen.picker.is_some() => self.cell.zip(self.button_at(place)),
            (Gesture::Digit(digit), Way::Keys) => self.cell.map(|at| (at, digit)),
            (Gesture::Click(place), Way::CellFirst) => self.cell.zip(self.key_at(place)),
            (Gesture::Click(place), Way::DigitFirst) => self.cell_at(place).map(|at| (at, self.digit)),
            _ => None,
        };
        entry.filter(|&(at, digit)| digit != 0 && self.screen.clues.0[at] == 0)
    }

    fn write(&mut self, at: usize, digit: u8, now: Duration) {
        let delay = |habit: &Habit| if let Habit::MovesOn(delay) = *habit { Some(delay) } else { None };
        self.moves_on = self.habits.iter().find_map(delay).map(|delay| (now + Duration::from_millis(delay), at));
        self.unseen = Some(at);
        self.screen.picker = self.screen.picker.filter(|_| self.has(Habit::PickerStays));
        if self.has(Habit::KeysPopUp) {
            (self.cell, self.screen.keys) = (None, [0; 9]);
        }
        if self.has(Habit::NotesMode) {
            self.screen.marks[at] ^= 1 << digit;
            return;
        }
        self.screen.board.0[at] = if self.has(Habit::Erases) && self.screen.board.0[at] == digit { 0 } else { digit };
        (0..CELLS).filter(|&peer| are_peers(at, peer)).for_each(|peer| self.screen.marks[peer] &= !(1 << digit));
        let unfinished = self.screen.board.unfinished();
        if self.has(Habit::Advances) && !unfinished.contains(&digit) {
            self.digit = unfinished.first().copied().unwrap_or(0);
        }
        if self.has(Habit::Reflows) {
            self.screen.keys = std::array::from_fn(|place| unfinished.get(place).copied().unwrap_or(0));
        } else if self.has(Habit::HidesFinishedKeys) {
            self.screen.keys = [1, 2, 3, 4, 5, 6, 7, 8, 9].map(|key| if unfinished.contains(&key) { key } else { 0 });
        }
    }

    /// Handles a click that enters nothing, and returns whether it was right.
    fn click(&mut self, place: PixelPos) -> bool {
        let deselects = self.has(Habit::Deselects);
        self.unseen = None;
        let follows = self.has(Habit::PickerFollows);
        if let Some(picker) = self.screen.picker.take_if(|picker| !follows || picker.contains(place)) {
            // A click beside a picker only closes it.
            return !picker.contains(place);
        }
        if let Some(key) = self.key_at(place) {
            if self.way == Way::DigitFirst {
                self.digit = if deselects && self.digit == key { 0 } else { key };
            }
            return !self.has(Habit::HasLinks);
        }
        if let Some(at) = self.cell_at(place).filter(|_| self.way != Way::DigitFirst) {
            let is_clue = self.screen.clues.0[at] != 0;
            if !(is_clue && self.has(Habit::IgnoresClues)) {
                self.cell = Some(at).filter(|_| !deselects || self.cell != Some(at));
                let below = if self.has(Habit::PickerStays) {
                    -1.2
                } else if at / 9 < 6 {
                    1.1
                } else {
                    -3.1
                };
                let (grid, down) = (self.theme.grid(), below + (at / 9) as f32);
                if self.has(Habit::KeysPopUp) {
                    self.screen.keys = std::array::from_fn(|place| place as u8 + 1);
                }
                let corner = |cells: f32| grid.point((at % 9) as f32 - 1.0 + cells, down + cells);
                self.screen.picker =
                    (self.has(Habit::Picker) && !is_clue).then(|| PixelRect::between(corner(0.0), corner(3.0)));
            }
        }
        self.cell_at(place).is_some()
    }

    fn light_up(&mut self) {
        let hovered = self.pointer.filter(|_| self.has(Habit::Hovers));
        let shown = hovered.and_then(|place| self.cell_at(place));
        let selected = self.cell.filter(|_| !self.has(Habit::HidesSelection));
        self.screen.lights = std::array::from_fn(|at| match selected {
            _ if shown == Some(at) => Light::Filled,
            Some(cell) if cell == at && self.has(Habit::OutlinesPeers) => Light::Solid,
            Some(cell) if self.has(Habit::OutlinesPeers) && are_peers(cell, at) => Light::Outlined,
            Some(cell) if cell == at && self.has(Habit::Outlines) => Light::Outlined,
            Some(cell) if cell == at => Light::Filled,
            Some(cell) if self.has(Habit::TintsPeers) && are_peers(cell, at) => Light::Faint,
            _ => Light::Off,
        });
        let lit = if self.has(Habit::HidesSelection) { 0 } else { self.digit };
        self.screen.lit_key = hovered.and_then(|place| self.key_at(place)).unwrap_or(lit);
        if self.has(Habit::VanishesWhenSolved) && self.screen.board == self.solution {
            self.screen.cover = Some(self.theme.grid().bounds().grown(5.0));
        }
    }
}

impl App for SudokuApp {
    fn game(&self) -> &'static dyn Game {
        &Sudoku
    }

    fn grid(&self) -> Grid {
        self.theme.grid()
    }

    fn draw(&mut self, _: Duration) -> &Frame {
        self.light_up();
        let mut shown = self.screen.clone();
        if let Some(at) = self.unseen.filter(|_| self.has(Habit::ShowsOnLeaving)) {
            shown.board.0[at] = shown.clues.0[at];
        }
        self.drawn.take_if(|(screen, _)| *screen != shown);
        &self.drawn.get_or_insert_with(|| (shown.clone(), self.theme.draw(&shown))).1
    }

    fn tick(&mut self, now: Duration) {
        if let Some((_, from)) = self.moves_on.take_if(|(due, _)| now >= *due) {
            self.cell = (from..from + CELLS).map(|at| at % CELLS).find(|&at| self.screen.board.0[at] == 0);
        }
    }

    fn take(&mut self, gesture: Gesture, now: Duration) -> bool {
        match (self.entry(gesture), gesture) {
            (Some((at, digit)), _) => {
                self.write(at, digit, now);
                self.tick(now);
                digit == self.solution.0[at]
            }
            (None, Gesture::Click(place)) => self.click(place),
            (None, Gesture::Hover(place)) => {
                self.pointer = Some(place);
                true
            }
            (None, Gesture::Digit(_)) => true,
            (None, _) => false,
        }
    }

    fn is_ended_by(&self, gesture: Gesture) -> bool {
        self.entry(gesture).is_some_and(|(at, _)| self.screen.board.empty().eq([at]))
    }

    fn moves(&self) -> usize {
        self.screen.board.filled().count() - self.screen.clues.filled().count()
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.screen.board == self.solution).then_some(Outcome::Solved)
    }
}
