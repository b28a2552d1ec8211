//! The baseline player of Color Tiles.

use gridling::games::tiles::Board;
use gridling::geometry::Cell;

/// What blind bots do: click in reading order, skip threes, and go round until nothing scores.
pub fn scan(board: &Board) -> Vec<Cell> {
    let (mut board, mut clicks) = (board.clone(), Vec::new());
    loop {
        let before = clicks.len();
        for cell in board.size().cells() {
            if matches!(board.taken_by(cell).len(), 2 | 4) {
                board.click(cell);
                clicks.push(cell);
            }
        }
        if clicks.len() == before {
            return clicks;
        }
    }
}
