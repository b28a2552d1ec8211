//! Sudoku through its public face: solving text, and reading pictures.

mod numbers;
mod reading;
mod solving;
