//! Moves, in terms of cells. The driver turns them into gestures, and hints into marks and words.

use std::fmt;

use crate::geometry::Cell;

/// One move of any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Play a cell: `row,col`.
    Click(Cell),
    /// Mark a cell, as the right button does: `row,col!`.
    Flag(Cell),
    /// Play two cells that belong together: `row,col:row,col`.
    Pair(Cell, Cell),
    /// Drag from the first cell to the second: `row,col>row,col`.
    Drag(Cell, Cell),
    /// Push the whole board: `left`, `right`, `up` or `down`.
    Slide(Direction),
    /// Put a digit in a cell: `row,col=digit`.
    Enter(Cell, u8),
}

/// A way across the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Direction {
    Up,
    Left,
    Down,
    Right,
}

impl Direction {
    /// Every direction.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    /// Its text form.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Left => "left",
            Self::Down => "down",
            Self::Right => "right",
        }
    }

    /// One step this way, in rows down and columns right.
    pub const fn step(self) -> (isize, isize) {
        match self {
            Self::Up => (-1, 0),
            Self::Left => (0, -1),
            Self::Down => (1, 0),
            Self::Right => (0, 1),
        }
    }
}

impl Action {
    /// The cells that it names.
    pub fn cells(self) -> Vec<Cell> {
        match self {
            Self::Click(cell) | Self::Flag(cell) | Self::Enter(cell, _) => vec![cell],
            Self::Pair(first, second) | Self::Drag(first, second) => vec![first, second],
            Self::Slide(_) => Vec::new(),
        }
    }

    /// Its cell, if it is a click.
    pub const fn clicked(self) -> Option<Cell> {
        if let Self::Click(cell) = self { Some(cell) } else { None }
    }

    /// The text form of `moves`, separated by spaces.
    pub fn list(moves: &[Self]) -> String {
        moves.iter().map(Self::to_string).collect::<Vec<_>>().join(" ")
    }

    /// The moves of such a list, if `text` is one.
    pub fn parse_list(text: &str) -> Option<Vec<Self>> {
        text.split_whitespace().map(Self::parse).collect()
    }

    fn parse(text: &str) -> Option<Self> {
        let cell = |text: &str| {
            let (row, col) = text.split_once(',')?;
            Some(Cell::new(row.parse().ok()?, col.parse().ok()?))
        };
        if let Some(direction) = Direction::ALL.into_iter().find(|direction| direction.name() == text) {
            return Some(Self::Slide(direction));
        }
        let (first, rest) = text.split_at(text.find(['!', ':', '>', '=']).unwrap_or(text.len()));
        Some(match (cell(first)?, rest.split_at_checked(1)) {
            (first, None) => Self::Click(first),
            (first, Some(("!", ""))) => Self::Flag(first),
            (first, Some((":", second))) => Self::Pair(first, cell(second)?),
            (first, Some((">", second))) => Self::Drag(first, cell(second)?),
            (first, Some(("=", digit))) => Self::Enter(first, digit.parse().ok().filter(|&digit| digit <= 9)?),
            _ => return None,
        })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Click(cell) => write!(f, "{cell}"),
            Self::Flag(cell) => write!(f, "{cell}!"),
            Self::Pair(first, second) => write!(f, "{first}:{second}"),
            Self::Drag(from, to) => write!(f, "{from}>{to}"),
            Self::Slide(direction) => f.write_str(direction.name()),
            Self::Enter(cell, digit) => write!(f, "{cell}={digit}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_comes_back_from_its_text_form() {
        let text = "1,2 3,4! 0,0:5,16 2,2>4,3 left 8,0=9";
        assert_eq!(Action::list(&Action::parse_list(text).unwrap()), text);
        for bad in ["1", "1,2!3", "1,2:", "1,2=10", "sideways", "-1,0"] {
            assert_eq!(Action::parse_list(bad), None, "{bad}");
        }
    }
}
