//! The text form that all boards share: rows joined by `/` on one line, or a row a line with a
//! blank line between boards. `#` begins a comment, and full-width symbols count as the usual ones.

use std::borrow::Cow;

use thiserror::Error;
use unicode_normalization::UnicodeNormalization;

use super::Game;
use crate::geometry::Size;
use crate::language::tr;

/// More rows or columns than any game has. It bounds what a wrong file can cost.
pub const MAX_SIDE: usize = 128;

/// Text that is not a board.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{}", tr!("at-line", line = line, problem = problem))]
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

    /// The board of `rows`, if there are any.
    pub fn of_rows(rows: Vec<Row>) -> Option<Self> {
        (!rows.is_empty()).then_some(Self { rows })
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
    pub fn cells<T>(
        &self,
        allowed: fn() -> String,
        parse: impl Fn(char) -> Option<T>,
    ) -> Result<(Size, Vec<T>), TextError> {
        let size = Size { cols: self.rows[0].text.chars().count(), rows: self.rows.len() };
        if size.cols == 0 {
            return Err(self.error(tr!("text-empty-row", allowed = allowed())));
        }
        let mut cells = Vec::with_capacity(size.cols);
        for (number, Row { line, text }) in (1..).zip(&self.rows) {
            let error = |problem| TextError { line: *line, problem };
            for symbol in text.chars() {
                let refuse = || error(tr!("text-not-a-cell", symbol = format!("{symbol:?}"), allowed = allowed()));
                cells.push(parse(symbol).ok_or_else(refuse)?);
            }
            if cells.len() != number * size.cols {
                let (length, first) = (text.chars().count(), size.cols);
                return Err(error(tr!("text-ragged", row = number, length = length, first = first)));
            }
        }
        Ok((size, cells))
    }
}

/// How the boards of a game lie among lines of text.
pub trait TextLayout {
    /// Takes line `number`, without its comment and its end, and returns the boards that it completes.
    fn push(&mut self, number: usize, line: &str) -> [Option<BoardText>; 2];

    /// The board that the end of the input completes, if any.
    fn finish(&mut self) -> Option<BoardText>;

    /// The number of rows that wait for their board's end.
    fn rows_held(&self) -> usize;
}

/// The layout that every game has.
#[derive(Default)]
pub struct Rows(Vec<Row>);

impl TextLayout for Rows {
    fn push(&mut self, number: usize, line: &str) -> [Option<BoardText>; 2] {
        if line.trim().is_empty() {
            [self.finish(), None]
        } else if line.contains('/') {
            [self.finish(), Some(BoardText::on_line(number, line))]
        } else {
            self.0.extend(BoardText::on_line(number, line).rows);
            [None, None]
        }
    }

    fn finish(&mut self) -> Option<BoardText> {
        BoardText::of_rows(std::mem::take(&mut self.0))
    }

    fn rows_held(&self) -> usize {
        self.0.len()
    }
}

/// Gathers lines into boards as they arrive, so that input of any length streams.
pub struct Splitter {
    layout: Box<dyn TextLayout>,
    line: usize,
}

impl Splitter {
    /// A splitter for boards of `game`.
    pub fn new(game: &dyn Game) -> Self {
        Self { layout: game.text_layout(), line: 0 }
    }

    /// Takes the next line, and returns the boards that it completes.
    ///
    /// # Errors
    /// If a board has more than [`MAX_SIDE`] rows.
    pub fn push(&mut self, line: &str) -> Result<impl Iterator<Item = BoardText> + use<>, TextError> {
        self.line += 1;
        let line = line.trim_end_matches(['\r', '\n']);
        // A Chinese input method gives its own full stop, and joined files have a byte-order mark each.
        let narrow = || line.nfkc().collect::<String>().replace('。', ".").replace('\u{FEFF}', "");
        let line = if line.is_ascii() { Cow::Borrowed(line) } else { Cow::Owned(narrow()) };
        // Within a word, the sign is more likely a slip than a comment.
        let comment = line.find('#').filter(|&at| at == 0 || line[..at].ends_with([' ', '\t']));
        let boards = match comment.map(|at| &line[..at]) {
            Some(before) if before.trim().is_empty() => [None, None],
            // The fence around a board that was copied from Markdown.
            _ if line.starts_with("```") => [self.finish(), None],
            before => self.layout.push(self.line, before.unwrap_or(&line)),
        };
        if self.layout.rows_held() > MAX_SIDE {
            return Err(TextError { line: self.line, problem: tr!("text-too-many-rows", most = MAX_SIDE) });
        }
        Ok(boards.into_iter().flatten())
    }

    /// The board that the end of the input completes, if any.
    pub fn finish(&mut self) -> Option<BoardText> {
        self.layout.finish()
    }
}
