//! Positions that the engine has searched, and their file form.

use gridling::games::gomoku::engine::points::Point;

/// One position, and what was found out about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// The lines of the board.
    pub side: usize,
    /// The moves that led to it, black's first.
    pub moves: Vec<Point>,
    /// The move that the search chose, unless all lose.
    pub best: Option<Point>,
    /// The mover's chance of winning by that search, where a draw counts half.
    pub searched: f32,
    /// The same by the searches that followed in its game.
    pub played: f32,
}

impl Sample {
    /// Its file form, in 16-bit words: the number of moves, the other fields, and the moves.
    pub fn to_bytes(&self) -> impl Iterator<Item = u8> {
        let [searched, played] = [self.searched, self.played].map(|chance| (chance * f32::from(u16::MAX)) as u16);
        let best = self.best.map_or(u16::MAX, |point| point.0);
        let fields = [self.moves.len() as u16, self.side as u16, best, searched, played];
        fields.into_iter().chain(self.moves.iter().map(|point| point.0)).flat_map(u16::to_le_bytes)
    }

    /// The samples of a file.
    pub fn all_in(bytes: &[u8]) -> impl Iterator<Item = Self> {
        let mut words = bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
        std::iter::from_fn(move || {
            let (count, side, best) = (words.next()?, words.next()?.into(), words.next()?);
            let [searched, played] = [words.next()?, words.next()?].map(|word| f32::from(word) / f32::from(u16::MAX));
            let moves = words.by_ref().take(count.into()).map(Point).collect();
            Some(Self { side, moves, best: (best != u16::MAX).then_some(Point(best)), searched, played })
        })
    }
}
