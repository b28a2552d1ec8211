//! The gestures that make each kind of move.

use crate::games::{Action, Direction};
use crate::geometry::{Cell, Gesture, Grid, Key, PixelPos};

/// How far a swipe reaches each way from the middle of the board, as a share of its side.
const SWIPE: f32 = 0.3;

/// The ways in which apps take `action`, the safest first. `aim` gives the place of a cell.
pub fn ways(action: Action, grid: &Grid, aim: impl Fn(Cell) -> PixelPos, touch_only: bool) -> Vec<Vec<Gesture>> {
    match action {
        Action::Click(cell) => vec![vec![Gesture::Click(aim(cell))]],
        Action::Flag(cell) => vec![vec![Gesture::RightClick(aim(cell))]],
        Action::Pair(first, second) => vec![vec![Gesture::Click(aim(first)), Gesture::Click(aim(second))]],
        Action::Drag(from, to) => vec![vec![Gesture::Drag { from: aim(from), to: aim(to) }]],
        Action::Slide(direction) => {
            let keys = keys_for(direction).into_iter().filter(|_| !touch_only).map(Gesture::Key);
            keys.chain([swipe(direction, grid)]).map(|gesture| vec![gesture]).collect()
        }
        // A digit goes wherever the selection is, and the board alone does not tell where that is.
        Action::Enter(..) => Vec::new(),
    }
}

const fn keys_for(direction: Direction) -> [Key; 2] {
    match direction {
        Direction::Up => [Key::Up, Key::W],
        Direction::Left => [Key::Left, Key::A],
        Direction::Down => [Key::Down, Key::S],
        Direction::Right => [Key::Right, Key::D],
    }
}

fn swipe(direction: Direction, grid: &Grid) -> Gesture {
    let (down, right) = direction.step();
    let end = |reach: f32| {
        grid.point((0.5 + reach * right as f32) * grid.cols as f32, (0.5 + reach * down as f32) * grid.rows as f32)
    };
    Gesture::Drag { from: end(-SWIPE), to: end(SWIPE) }
}
