//! Sudoku through its public face: solving text, and reading pictures.

mod reading;
mod solving;
