//! The text form that all boards share: rows joined by `/` on one line, or a row a line with a
//! blank line between boards.

use thiserror::Error;

use super::Game;
use crate::geometry::Size;

/// More rows or columns than any game has. It bounds what a wrong file can cost.
pub const MAX_SIDE: usize = 128;

/// Text that is not a board.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}: {problem}")]
pub struct TextError {
    /// The line at fault, from 1.
    pub line: usize,
    /// What is wrong with it, and what would be right.
    pub problem: String,
}

/// One row, in lower case and without white space.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The line that it stood on, from 1.
    pub line: usize,
    /// Its cells.
    pub text: String,
}

/// The rows of one board, not yet checked against a game. It is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardText {
    rows: Vec<Row>,
}

impl BoardText {
    /// The board whose rows are joined by `/` in `text`, which stood on `line`.
    pub fn on_line(line: usize, text: &str) -> Self {
        let row = |text: &str| {
            let mut text = text.to_ascii_lowercase();
            text.retain(|symbol| !symbol.is_whitespace());
            Row { line, text }
        };
        Self { rows: text.trim().trim_matches('/').split('/').map(row).collect() }
    }

    /// Its rows, top first.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// An error at the board's first line.
    pub fn error(&self, problem: impl Into<String>) -> TextError {
        TextError { line: self.rows[0].line, problem: problem.into() }
    }

    /// Its size and its cells in reading order, each turned into a value by `parse`.
    ///
    /// # Errors
    /// If the rows differ in length, or `parse` refuses a symbol; `allowed` says what it takes.
    pub fn cells<T>(&self, allowed: &str, parse: impl Fn(char) -> Option<T>) -> Result<(Size, Vec<T>), TextError> {
        let size = Size { cols: self.rows[0].text.chars().count(), rows: self.rows.len() };
        if size.cols == 0 {
            return Err(self.error(format!("the first row is empty. Use {allowed}")));
        }
        let mut cells = Vec::with_capacity(size.cols);
        for (number, Row { line, text }) in (1..).zip(&self.rows) {
            let error = |problem| TextError { line: *line, problem };
            for symbol in text.chars() {
                cells.push(parse(symbol).ok_or_else(|| error(format!("{symbol:?} is not a cell. Use {allowed}")))?);
            }
            if cells.len() != number * size.cols {
                let (length, first) = (text.chars().count(), size.cols);
                return Err(error(format!(
                    "row {number} has {length} cells, but the first has {first}. Make the rows equal, \
                     and leave a blank line between boards"
                )));
            }
        }
        Ok((size, cells))
    }
}

/// Gathers lines into boards as they arrive, so that input of any length streams.
pub struct Splitter {
    game: &'static dyn Game,
    line: usize,
    rows: Vec<Row>,
}

impl Splitter {
    /// A splitter for boards of `game`.
    pub fn new(game: &'static dyn Game) -> Self {
        Self { game, line: 0, rows: Vec::new() }
    }

    /// Takes the next line, and returns the boards that it completes.
    ///
    /// # Errors
    /// If a board has more than [`MAX_SIDE`] rows.
    pub fn push(&mut self, line: &str) -> Result<impl Iterator<Item = BoardText> + use<>, TextError> {
        self.line += 1;
        let line = line.trim();
        let boards = if line.is_empty() {
            [self.finish(), None]
        } else if self.game.is_whole_board(line) {
            [self.finish(), Some(BoardText::on_line(self.line, line))]
        } else if self.rows.len() < MAX_SIDE {
            self.rows.extend(BoardText::on_line(self.line, line).rows);
            [None, None]
        } else {
            let problem = format!("a board has at most {MAX_SIDE} rows. Leave a blank line between boards");
            return Err(TextError { line: self.line, problem });
        };
        Ok(boards.into_iter().flatten())
    }

    /// The board that the end of the input completes, if any.
    pub fn finish(&mut self) -> Option<BoardText> {
        (!self.rows.is_empty()).then(|| BoardText { rows: std::mem::take(&mut self.rows) })
    }
}
