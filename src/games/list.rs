//! The list of games.

use super::Game;

/// Passes each game's module and type to the macro `$then`, in the order that the window lists them
/// and Auto tries them. The practice games come from the same list, so that none can be missing.
macro_rules! with_games {
    ($then:ident) => {
        $then![tiles::Tiles, sudoku::Sudoku, gomoku::Gomoku, tictactoe::TicTacToe,]
    };
}
pub(crate) use with_games;

macro_rules! games {
    ($($module:ident::$game:ident,)*) => { &[$(&super::$module::$game),*] };
}

/// Every game.
pub const GAMES: &[&dyn Game] = with_games!(games);

/// The game with this [`Game::name`].
pub fn named(name: &str) -> Option<&'static dyn Game> {
    GAMES.iter().copied().find(|game| game.name() == name)
}

/// Every game's name, for a message.
pub fn names() -> String {
    GAMES.iter().map(|game| game.name()).collect::<Vec<_>>().join(", ")
}
