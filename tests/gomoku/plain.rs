//! A plain search that tries every move of both sides on nine lines. It shares nothing with the engine.

use gridling::games::inarow::{Board, Rule, Side};
use gridling::geometry::{Cell, Size};

const SIZE: Size = Size { cols: 9, rows: 9 };

/// The stones of the side to move and of the other, a bit each.
pub type Stones = [u128; 2];

pub fn stones(board: &Board, mover: Side) -> Stones {
    [mover, !mover].map(|side| board.pieces().filter(|piece| piece.1 == side).map(|piece| bit(piece.0)).sum())
}

pub fn bit(cell: Cell) -> u128 {
    1 << SIZE.index(cell)
}

/// Each five places in a row, with the places that would make it a losing six.
pub struct Prover(Vec<(u128, u128)>);

impl Prover {
    pub fn new(rule: Rule) -> Self {
        let starts = SIZE.cells().flat_map(|cell| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|step| (cell, step)));
        let fives = starts.filter_map(|(cell, (down, right))| {
            let at = |steps: isize| SIZE.step(cell, (down * steps, right * steps)).map(bit);
            let ends = if rule == Rule::ExactlyFive { at(-1).into_iter().chain(at(5)).sum() } else { 0 };
            Some(((0..5).map(at).sum::<Option<u128>>()?, ends))
        });
        Self(fives.collect())
    }

    /// The empty places of the fives that `own` could make with at most `moves` more stones.
    fn missing(&self, [own, other]: Stones, moves: u32) -> u128 {
        let possible = self.0.iter().filter(|(five, ends)| five & other == 0 && ends & own == 0);
        possible.map(|(five, _)| five & !own).filter(|gaps| gaps.count_ones() <= moves).fold(0, |all, gaps| all | gaps)
    }

    /// The mover's moves, those that matter most first. Where a five must be stopped, no other is worth trying.
    fn moves(&self, [own, other]: Stones) -> impl Iterator<Item = u128> {
        let forced = self.missing([other, own], 1);
        let all = if forced == 0 { !(own | other) & ((1 << SIZE.area()) - 1) } else { forced };
        let sharp = all & (self.missing([own, other], 2) | self.missing([other, own], 2));
        [sharp, all & !sharp]
            .into_iter()
            .flat_map(|set| (0..SIZE.area()).map(|at| 1 << at).filter(move |it| it & set != 0))
    }

    /// Whether the mover makes five within `moves` moves, whatever the other side does.
    pub fn wins(&self, stones @ [own, other]: Stones, moves: u32) -> bool {
        let needed = self.missing(stones, moves);
        // With one move to spare, only a four can win.
        let helps = |stone: &u128| moves > 2 || stone & needed != 0;
        self.missing(stones, 1) != 0
            || (needed != 0
                && self.moves(stones).filter(helps).any(|stone| self.loses([other, own | stone], moves - 1)))
    }

    /// Whether the other side makes five within `moves` moves, whatever the mover does.
    pub fn loses(&self, stones @ [own, other]: Stones, moves: u32) -> bool {
        // A stone never harms its owner, but for a six, so what survives a pass nearly always survives a move.
        self.missing(stones, 1) == 0
            && self.wins([other, own], moves)
            && self.moves(stones).all(|stone| self.wins([other, own | stone], moves))
    }
}
