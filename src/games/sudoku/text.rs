//! The ways in which people and programs write a Sudoku down.
//!
//! Only words and ruling are skipped. What may be a damaged puzzle is passed on, so that
//! [`Board::parse`] refuses it with its line.

use super::board::{Board, CELLS, SIZE};
use crate::games::text::{BoardText, Row, TextLayout};

/// What may stand for an empty cell, besides `.` and `0`.
const BLANKS: [char; 6] = ['-', '_', '*', 'x', 'X', '·'];
/// An empty row or a ruled line, as the other rows decide.
const DASHES: &str = "---------";
/// Marks an empty tenth field at the end of a row. No line holds it.
const SPARE_FIELD: char = '\n';
/// More cells than two rows have are a whole puzzle, even with some missing.
const FEWEST_ON_A_LINE: usize = 2 * SIZE.cols + 1;

/// What one line holds.
enum Line {
    Blank,
    Ruling,
    /// A title, a header or statistics.
    Words,
    Row(String),
    /// Nine empty fields: an empty row, or a spreadsheet's gap between puzzles.
    EmptyFields,
    Puzzle(String),
}

/// Gathers lines into puzzles.
#[derive(Default)]
pub struct Puzzles {
    /// Those of empty fields have no text.
    rows: Vec<Row>,
    /// The number of fields on the last line that held a whole puzzle.
    columns: usize,
    /// The last puzzle, whose solution may follow.
    last: String,
    /// Whether the next grid is a player's progress, which `.sdk` files keep after the puzzle.
    is_state_next: bool,
}

impl TextLayout for Puzzles {
    fn push(&mut self, number: usize, line: &str) -> [Option<BoardText>; 2] {
        let row = |text| Row { line: number, text };
        let boards = match self.classify(line) {
            Line::Ruling => [None, None],
            // Some leave a blank line between bands.
            Line::Blank if matches!(self.grid().len(), 3 | 6) => [None, None],
            Line::Blank | Line::Words => [self.finish(), None],
            Line::Puzzle(text) => {
                let board = if text.contains('/') {
                    Some(BoardText::on_line(number, &text))
                } else {
                    BoardText::of_rows(vec![row(text)])
                };
                [self.finish(), board.and_then(|board| self.unless_repeated(board))]
            }
            Line::EmptyFields if self.rows.len() == SIZE.rows && !self.rows[0].text.is_empty() => [self.finish(), None],
            Line::EmptyFields => {
                self.rows.push(row(String::new()));
                [None, None]
            }
            Line::Row(text) => {
                // Empty fields that leave no room for this row were a gap.
                let gap = self.rows.iter().take_while(|row| row.text.is_empty()).count();
                self.rows.drain(..gap.min((self.rows.len() + 1).saturating_sub(SIZE.rows)));
                self.rows.push(row(text));
                [None, None]
            }
        };
        self.is_state_next |= line.trim().eq_ignore_ascii_case("[state]");
        boards
    }

    fn finish(&mut self) -> Option<BoardText> {
        let mut rows = self.grid();
        self.rows.clear();
        // A separator may end every row, but in only some it has shifted their cells.
        let has_spare = |row: &Row| is_full(&row.text) || row.text.ends_with(SPARE_FIELD);
        let spare = if rows.iter().all(has_spare) { "" } else { "." };
        for row in &mut rows {
            row.text = row.text.replace(SPARE_FIELD, spare);
        }
        let cells = |Row { line, text }| Row {
            line,
            text: if String::is_empty(&text) { ".".repeat(SIZE.cols) } else { text.replace(BLANKS, ".") },
        };
        let board = BoardText::of_rows(rows.into_iter().map(cells).collect())?;
        if std::mem::take(&mut self.is_state_next) { None } else { self.unless_repeated(board) }
    }

    fn rows_held(&self) -> usize {
        self.rows.len()
    }
}

impl Puzzles {
    /// The rows so far, less any that turn out to be ruling or gaps.
    fn grid(&self) -> Vec<Row> {
        if self.rows.iter().all(|row| row.text.is_empty()) {
            return Vec::new();
        }
        let has_dashed_cells = self.rows.iter().any(|row| row.text != DASHES && row.text.contains('-'));
        self.rows.iter().filter(|row| has_dashed_cells || row.text != DASHES).cloned().collect()
    }

    /// `board`, unless it is the solution that was printed after the last puzzle.
    fn unless_repeated(&mut self, board: BoardText) -> Option<BoardText> {
        let is_solution = board.rows().iter().all(|row| is_full(&row.text))
            && !is_full(&self.last)
            && Board::parse(&board).is_ok_and(|full| {
                let keeps = |(clue, digit): (u8, u8)| matches!(clue, b'.' | b'0') || clue == b'0' + digit;
                self.last.bytes().zip(full.0).all(keeps) && full.conflicts().is_empty()
            });
        self.last.clear();
        self.last.extend(board.rows().iter().map(|row| row.text.as_str()));
        (!is_solution).then_some(board)
    }

    fn classify(&mut self, line: &str) -> Line {
        if line.len() == CELLS && line.bytes().fold(true, |all, cell| all & (cell.is_ascii_digit() | (cell == b'.'))) {
            return Line::Puzzle(line.into());
        }
        let mut fields = fields(line);
        // Data tools write a column of digits as decimals if it has gaps.
        if fields.len() >= SIZE.cols {
            fields
                .iter_mut()
                .filter(|field| field.len() == 3 && field.ends_with(".0"))
                .for_each(|field| field.truncate(1));
        }
        if fields.len() > 1 && fields.iter().all(|field| bare(field).chars().count() <= 1) {
            return cell_by_cell(&fields);
        }
        let cells = bare(line);
        if line.trim().is_empty() {
            return Line::Blank;
        } else if is_ruling(line, &cells) {
            return Line::Ruling;
        }
        // Tabs may merely space out the cells.
        let whole = (cells.chars().count() == CELLS && !line.contains([',', ';'])).then(|| puzzle_in(line)).flatten();
        if let Some(puzzle) = whole.or_else(|| fields.iter().find_map(|field| puzzle_in(field))) {
            self.columns = fields.len();
            return Line::Puzzle(puzzle.replace(BLANKS, "."));
        }
        // A record like the one before, or a line that begins as a puzzle does, has lost part of its puzzle.
        let is_record = fields.len() > 1 && fields.len() == self.columns && line.contains(|c: char| c.is_ascii_digit());
        let begins_with_cells = line.trim_start().bytes().take_while(|c| matches!(c, b'0'..=b'9' | b'.')).count() >= 9;
        let is_next_row =
            [cells.chars().count(), fields.len()].contains(&SIZE.cols) && (1..SIZE.rows).contains(&self.grid().len());
        let letters = cells.chars().filter(|&c| !is_cell(c) && (c.is_alphabetic() || !c.is_ascii())).count();
        if letters > 1 && !is_record && !begins_with_cells && !is_next_row {
            return Line::Words;
        }
        match &fields.iter().filter(|field| !field.is_empty()).collect::<Vec<_>>()[..] {
            [only] => Line::Row(bare(only)),
            _ => Line::Row(cells),
        }
    }
}

/// The fields of `line`, which the first comma, semicolon or tab in it separates.
fn fields(line: &str) -> Vec<String> {
    let Some(delimiter) = line.bytes().find(|byte| b",;\t".contains(byte)) else { return vec![line.into()] };
    let mut reader = csv_core::ReaderBuilder::new();
    let (mut text, mut ends) = (vec![0; line.len() + 1], vec![0; line.len() + 1]);
    let record = format!("{line}\n");
    let (.., count) = reader.delimiter(delimiter).build().read_record(record.as_bytes(), &mut text, &mut ends);
    let starts = std::iter::once(&0).chain(&ends);
    starts.zip(&ends[..count]).map(|(&start, &end)| String::from_utf8_lossy(&text[start..end]).trim().into()).collect()
}

/// A line with a cell in each field, where an empty field is an empty cell.
fn cell_by_cell(fields: &[String]) -> Line {
    let cells: String = fields.iter().map(|field| bare(field).chars().next().unwrap_or(' ')).collect();
    // Empty fields around a full set of cells are a margin.
    let is_full_set = !cells.trim().contains(' ') && [SIZE.cols, CELLS].contains(&cells.trim().len());
    let text = if is_full_set { cells.trim() } else { &cells }.replace(' ', ".").replace(BLANKS, ".");
    match text.chars().count() {
        9 | 10 if cells.trim().is_empty() => Line::EmptyFields,
        _ if cells.trim().is_empty() => Line::Blank,
        _ if text.chars().all(char::is_alphabetic) => Line::Words,
        10 if cells.ends_with(' ') => Line::Row(format!("{}{SPARE_FIELD}", &text[..text.len() - 1])),
        FEWEST_ON_A_LINE.. => Line::Puzzle(text),
        _ => Line::Row(text),
    }
}

/// The puzzle in `field`, whole or damaged, without a name before it or a rating after it.
fn puzzle_in(field: &str) -> Option<String> {
    let share = |text: &str| (text.chars().filter(|&symbol| is_cell(symbol)).count(), text.chars().count());
    let is_mostly_cells = |text: &String| {
        let (cells, all) = share(text);
        cells >= FEWEST_ON_A_LINE && (5 * cells >= 4 * all || all == CELLS && !field.contains(' '))
    };
    let first = field.split([' ', '\t', ':', '=']).map(bare).find(is_mostly_cells);
    // A shorter word is one group of a puzzle that is spaced out.
    first.clone().filter(|word| share(word).1 > CELLS * 2 / 3).or(Some(bare(field)).filter(is_mostly_cells)).or(first)
}

/// Whether `text` has no empty cell.
fn is_full(text: &str) -> bool {
    text.bytes().all(|cell| matches!(cell, b'1'..=b'9'))
}

fn is_cell(symbol: char) -> bool {
    symbol.is_ascii_digit() || symbol == '.' || BLANKS.contains(&symbol)
}

fn is_box_drawing(symbol: char) -> bool {
    ('\u{2500}'..='\u{257F}').contains(&symbol)
}

/// `text` without spaces, upright lines, quotes and the brackets of a list.
fn bare(text: &str) -> String {
    let is_framing = |c: char| matches!(c, '|' | '!' | '"' | '\'' | '[' | ']' | '{' | '}') || is_box_drawing(c);
    text.chars().filter(|&symbol| !symbol.is_whitespace() && !is_framing(symbol)).collect()
}

/// Whether `line`, whose [`bare`] form is `cells`, is only a line that is drawn across a grid.
fn is_ruling(line: &str, cells: &str) -> bool {
    let is_drawn = cells.chars().all(|symbol| "-=_+*.:".contains(symbol));
    let is_empty_row = cells.len() == SIZE.cols && cells.chars().all(is_cell);
    cells.is_empty() || (is_drawn && !is_empty_row && line.contains(['-', '=', '_']))
}
