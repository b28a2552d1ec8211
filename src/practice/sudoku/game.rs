//! The state of a practice Sudoku, and what a click or a key does to it.

use crate::games::sudoku::{Board, CELLS, are_peers, generate};

/// How many clues a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy = 40,
    Medium = 32,
    Hard = 26,
}

/// What the next click or key applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    /// A digit goes into this cell.
    Cell(Option<usize>),
    /// A clicked cell gets this digit, or is erased for 0.
    Digit(Option<u8>),
}

pub struct Round {
    pub clues: Board,
    pub board: Board,
    pub solution: Board,
    /// A bit for each pencil mark.
    pub marks: [u16; CELLS],
    pub selection: Selection,
    /// Whether digits go in as pencil marks.
    pub notes: bool,
    /// Wrong digits entered, even if they were put right since.
    pub mistakes: usize,
}

impl Round {
    pub fn new(seed: u64, level: Level) -> Self {
        let (clues, solution) = generate(seed, level as usize);
        Self {
            clues,
            board: clues,
            solution,
            marks: [0; CELLS],
            selection: Selection::Cell(None),
            notes: false,
            mistakes: 0,
        }
    }

    pub fn is_solved(&self) -> bool {
        self.board == self.solution
    }

    pub fn click(&mut self, at: usize) {
        match &mut self.selection {
            Selection::Cell(cell) => *cell = Some(at),
            &mut Selection::Digit(Some(digit)) => self.write(at, digit),
            Selection::Digit(None) => {}
        }
    }

    /// A key of the keypad or the keyboard, with 0 for erase.
    pub fn press(&mut self, digit: u8) {
        match &mut self.selection {
            Selection::Digit(selected) => *selected = Some(digit),
            &mut Selection::Cell(Some(at)) => self.write(at, digit),
            Selection::Cell(None) => {}
        }
    }

    /// Moves the selected cell so many places in reading order, around the ends.
    pub fn step(&mut self, places: isize) {
        if let Selection::Cell(cell) = &mut self.selection {
            *cell = Some(cell.map_or(0, |at| (at + CELLS).wrapping_add_signed(places) % CELLS));
        }
    }

    fn write(&mut self, at: usize, digit: u8) {
        if self.clues.0[at] != 0 || self.is_solved() {
            return;
        }
        if self.notes && digit != 0 {
            self.marks[at] ^= 1 << digit;
            return;
        }
        (self.board.0[at], self.marks[at]) = (digit, 0);
        if digit == self.solution.0[at] {
            (0..CELLS).filter(|&peer| are_peers(at, peer)).for_each(|peer| self.marks[peer] &= !(1 << digit));
        } else if digit != 0 {
            self.mistakes += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_mistakes_and_keeps_clues() {
        let mut round = Round::new(1, Level::Easy);
        let (clue, empty) = (round.clues.filled().next().unwrap(), round.clues.empty().next().unwrap());
        round.click(clue);
        round.press(0);
        round.click(empty);
        round.notes = true;
        round.press(4);
        assert_eq!((round.board, round.marks[empty], round.mistakes), (round.clues, 1 << 4, 0));
        round.notes = false;
        round.press(round.solution.0[empty] % 9 + 1);
        round.selection = Selection::Digit(None);
        for at in 0..CELLS {
            round.press(round.solution.0[at]);
            round.click(at);
        }
        assert_eq!((round.is_solved(), round.mistakes), (true, 1));
    }
}
