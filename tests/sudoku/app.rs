//! A simulated Sudoku app on a simulated device, with the habits that real apps have.

use std::collections::VecDeque;
use std::time::Duration;

use gridling::device::{Device, DeviceError, SystemKind, Traits};
use gridling::games::sudoku::{Board, CELLS, SIZE, Sudoku, are_peers, generate};
use gridling::geometry::{Frame, Gesture, PixelPos, PixelRect};
use gridling::player::{self, Controls, Request, Summary};

use crate::draw::{Light, Screen, Theme};

/// No game takes this long; one that does is stuck.
const TIME_LIMIT: Duration = Duration::from_secs(600);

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
    HidesSelection,
    /// A click on a cell opens nine buttons over its neighbours.
    Picker,
    HidesFinishedKeys,
    /// The remaining keys close up.
    Reflows,
    /// The next digit is selected once one is finished.
    Advances,
    /// The empty cells start full of pencil marks, which entries prune.
    AutoMarks,
    NotesMode,
    VanishesWhenSolved,
}

pub struct App {
    pub theme: Theme,
    pub screen: Screen,
    pub solution: Board,
    pub touch_only: bool,
    /// The chance that a click or key is lost.
    pub loss: f32,
    /// From a gesture to its effect.
    pub lag: Duration,
    /// A blank window, and when it lies over the game.
    pub pop_up: Option<(PixelRect, std::ops::Range<Duration>)>,
    /// Wrong digits entered, and clicks on the pop-up.
    pub faults: usize,
    /// After this many gestures the person pauses for a moment, and clicks another empty cell.
    pub meddles_after: Option<usize>,
    controls: Controls,
    pub gestures: usize,
    pub looks: usize,
    way: Way,
    habits: Vec<Habit>,
    cell: Option<usize>,
    digit: u8,
    pointer: PixelPos,
    queue: VecDeque<(Duration, Gesture)>,
    now: Duration,
    rng: fastrand::Rng,
    /// The last picture, with what it shows and the region that was asked for.
    drawn: Option<(Screen, Option<PixelRect>, Frame)>,
}

impl App {
    pub fn new(seed: u64, clues: usize, way: Way, habits: &[Habit]) -> Self {
        let ((puzzle, solution), mut rng) = (generate(seed, clues), fastrand::Rng::with_seed(seed));
        let preselects = habits.contains(&Habit::Preselects);
        let mut screen = Screen::of(puzzle);
        if habits.contains(&Habit::AutoMarks) {
            let taken =
                |at| puzzle.filled().filter(|&peer| are_peers(at, peer)).fold(1, |all, peer| all | 1 << puzzle.0[peer]);
            screen.marks = std::array::from_fn(|at| !taken(at));
        }
        Self {
            theme: Theme::PLAIN,
            screen,
            solution,
            touch_only: false,
            loss: 0.0,
            lag: Duration::ZERO,
            pop_up: None,
            faults: 0,
            meddles_after: None,
            controls: Controls::default(),
            gestures: 0,
            looks: 0,
            way,
            habits: habits.to_vec(),
            cell: rng.choice(puzzle.empty().collect::<Vec<_>>()).filter(|_| preselects && way != Way::DigitFirst),
            digit: if preselects && way == Way::DigitFirst { rng.u8(1..=9) } else { 0 },
            pointer: PixelPos::new(0.0, 0.0),
            queue: VecDeque::new(),
            now: Duration::ZERO,
            rng,
            drawn: None,
        }
    }

    /// Lets the real player find the puzzle and play it, with these `--set` values.
    pub fn play(&mut self, chosen: &[(&str, &str)]) -> Summary {
        let mut request = Request::new(&Sudoku);
        request.options.chosen = chosen.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        let controls = self.controls.clone();
        match request.find_on(self) {
            Ok(mut session) => player::play(self, &mut *session, &controls, Duration::ZERO, &mut |_| {}),
            Err(halt) => halt.into(),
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

    fn write(&mut self, cell: Option<usize>, digit: u8) {
        let Some(at) = cell.filter(|&at| digit != 0 && self.screen.clues.0[at] == 0) else { return };
        self.faults += usize::from(digit != self.solution.0[at]);
        self.screen.picker = None;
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

    fn click(&mut self, place: PixelPos) {
        let deselects = self.has(Habit::Deselects);
        if self.screen.cover.into_iter().chain(self.screen.picker).any(|cover| cover.contains(place)) {
            self.faults += 1;
        } else if self.screen.picker.take().is_some() {
            // A click beside a picker only closes it.
        } else if let Some(key) = self.key_at(place) {
            match self.way {
                Way::Keys => {}
                Way::CellFirst => self.write(self.cell, key),
                Way::DigitFirst => self.digit = if deselects && self.digit == key { 0 } else { key },
            }
        } else if let Some(at) = self.cell_at(place) {
            let is_clue = self.screen.clues.0[at] != 0;
            if self.way == Way::DigitFirst {
                self.write(Some(at), self.digit);
            } else if !(is_clue && self.has(Habit::IgnoresClues)) {
                self.cell = Some(at).filter(|_| !deselects || self.cell != Some(at));
                let (grid, down) = (self.theme.grid(), if at / 9 < 6 { 1.1 } else { -3.1 } + (at / 9) as f32);
                let corner = |cells: f32| grid.point((at % 9) as f32 - 1.0 + cells, down + cells);
                self.screen.picker =
                    (self.has(Habit::Picker) && !is_clue).then(|| PixelRect::between(corner(0.0), corner(3.0)));
            }
        }
    }

    fn catch_up(&mut self) {
        self.screen.cover = self.pop_up.clone().filter(|(_, time)| time.contains(&self.now)).map(|(rect, _)| rect);
        while let Some((_, gesture)) = self.queue.pop_front_if(|(due, _)| *due <= self.now) {
            if let Gesture::Click(place) | Gesture::Hover(place) = gesture {
                self.pointer = place;
            }
            match gesture {
                _ if self.rng.f32() < self.loss => {}
                Gesture::Click(place) => self.click(place),
                Gesture::Digit(digit) if self.way == Way::Keys => self.write(self.cell, digit),
                _ => {}
            }
        }
    }

    fn light_up(&mut self) {
        let hovered = (self.has(Habit::Hovers) && !self.touch_only).then_some(self.pointer);
        let shown = hovered.and_then(|place| self.cell_at(place));
        let selected = self.cell.filter(|_| !self.has(Habit::HidesSelection));
        self.screen.lights = std::array::from_fn(|at| match selected {
            _ if shown == Some(at) => Light::Filled,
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

impl Device for App {
    fn capture(&mut self, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        assert!(self.now < TIME_LIMIT, "the player is stuck");
        // The picture shows the moment when it was asked for, as on a phone.
        self.catch_up();
        self.light_up();
        self.now += Duration::from_millis(if self.touch_only { 300 } else { 40 });
        self.looks += 1;
        self.drawn.take_if(|(screen, asked, _)| *screen != self.screen || *asked != region);
        let (.., frame) = self.drawn.get_or_insert_with(|| {
            let whole = self.theme.draw(&self.screen);
            (self.screen.clone(), region, region.and_then(|region| whole.crop(region)).unwrap_or(whole))
        });
        Ok(frame.clone())
    }

    fn perform(&mut self, gesture: Gesture, _press: Duration) -> Result<(), DeviceError> {
        assert!(!self.touch_only || !matches!(gesture, Gesture::Digit(_)), "a phone has no keys");
        self.gestures += 1;
        self.now += Duration::from_millis(if self.touch_only { 30 } else { 2 });
        self.queue.push_back((self.now + self.lag, gesture));
        if self.meddles_after == Some(self.gestures) {
            self.controls.toggle_pause();
        }
        self.catch_up();
        Ok(())
    }

    fn traits(&self) -> Traits {
        match self.touch_only {
            true => Traits { system: SystemKind::Android, moves_per_look: 16 },
            false => Traits { system: SystemKind::X11, moves_per_look: 1 },
        }
    }

    fn control(&mut self, take: bool) -> Result<(), DeviceError> {
        if !take && self.controls.is_paused() {
            let other = self.screen.board.empty().filter(|&at| self.solution.0[at] == 9).last();
            other.into_iter().for_each(|at| self.click(self.theme.grid().centre(SIZE.cell(at))));
            self.controls.toggle_pause();
        }
        Ok(())
    }

    fn now(&self) -> Duration {
        self.now
    }

    fn sleep(&mut self, time: Duration) {
        self.now += time;
    }
}
