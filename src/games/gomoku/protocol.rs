//! The engine's side of the Gomocup protocol: a line in, an answer out.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::clock::Clock;
use super::engine::{DEFAULT_MEMORY, Engine, MAX_SIDE};
use crate::games::Budget;
use crate::games::inarow::{Board, Rule, Side};
use crate::geometry::Cell;

/// The smallest board that has room for a five.
const MIN_SIDE: usize = 5;
/// The protocol knows no colours, only whose a stone is.
const OURS: Side = Side::X;
const NO_BOARD: &str = "there is no board. Send START first";

/// Why a known command cannot be followed. It has then changed nothing.
type Fault = String;

/// An engine, and the game and limits that its manager has given it.
pub struct Brain {
    engine: Engine,
    stop: Arc<AtomicBool>,
    clock: Clock,
    /// An impossible rule is only reported when a move is asked for.
    rule: Result<Rule, Fault>,
    board: Option<Board>,
    /// What the lines so far give, between BOARD and DONE.
    incoming: Option<Result<Board, Fault>>,
}

impl Brain {
    /// An engine that thinks on `threads` cores, or on all, until `stop` is set.
    pub fn new(threads: Option<NonZeroUsize>, stop: Arc<AtomicBool>) -> Self {
        Self {
            engine: Engine::new(threads),
            stop,
            clock: Clock::default(),
            rule: Ok(Rule::FiveOrMore),
            board: None,
            incoming: None,
        }
    }

    /// Whether `line` tells the engine to quit.
    pub fn is_end(line: &str) -> bool {
        line.trim().eq_ignore_ascii_case("END")
    }

    /// Follows one line from the manager. Not every line has an answer.
    pub fn answer(&mut self, line: &str) -> Option<String> {
        let (command, rest) = first_word(line);
        let command = command.to_ascii_uppercase();
        let result = match (command.as_str(), self.incoming.take()) {
            ("", incoming) => {
                self.incoming = incoming;
                return None;
            }
            ("DONE", Some(board)) => board.and_then(|board| self.move_on(board)),
            // A list that is never closed does not swallow the next game.
            (other, Some(board)) if !["INFO", "START", "RESTART", "RECTSTART", "BOARD"].contains(&other) => {
                self.incoming = Some(board.and_then(|board| with_listed_stone(&board, line)));
                return None;
            }
            ("INFO", incoming) => {
                self.incoming = incoming;
                return self.note(rest).err().map(|fault| format!("MESSAGE {fault}"));
            }
            ("BOARD", _) => {
                self.incoming = Some(self.board().map(|board| Board::empty(board.size().cols)));
                return None;
            }
            ("SWAP2BOARD", _) => {
                self.incoming = Some(Err("the Swap2 opening is not played".into()));
                return None;
            }
            ("START", _) => numbers(rest).and_then(|[side]| self.start(side)),
            ("RECTSTART", _) => match numbers(rest) {
                Ok([width, height]) if width == height => self.start(width),
                _ => Err("only square boards are played".into()),
            },
            ("RESTART", _) => self.board().and_then(|board| self.start(board.size().cols)),
            ("BEGIN", _) => self.board().and_then(|board| self.move_on(board)),
            ("TURN", _) => self.turn(rest),
            ("TAKEBACK", _) => self.take_back(rest),
            ("ABOUT", _) => Ok(format!(r#"name="Gridling", version="{}""#, env!("CARGO_PKG_VERSION"))),
            _ => return Some(format!("UNKNOWN {:.40}", command.escape_debug().to_string())),
        };
        Some(result.unwrap_or_else(|fault| format!("ERROR {fault}")))
    }

    fn board(&self) -> Result<Board, Fault> {
        self.board.clone().ok_or(NO_BOARD.into())
    }

    fn start(&mut self, side: usize) -> Result<String, Fault> {
        if !(MIN_SIDE..=MAX_SIDE).contains(&side) {
            return Err(format!("boards of {MIN_SIDE} to {MAX_SIDE} lines are played"));
        }
        // The first game's time may have been given before it.
        if self.board.replace(Board::empty(side)).is_some() {
            self.clock.restart();
        }
        Ok("OK".into())
    }

    /// Takes a setting. Unknown ones are ignored, as the protocol asks.
    fn note(&mut self, setting: &str) -> Result<(), Fault> {
        let (key, value) = first_word(setting);
        let key = key.to_ascii_lowercase();
        // The time left may be negative.
        let number = value.parse().map(|number: i64| number.max(0) as u64).map_err(|_| format!("{key} needs a number"));
        match key.as_str() {
            "timeout_turn" => self.clock.turn = Some(Duration::from_millis(number?)),
            "timeout_match" => self.clock.set_game(Duration::from_millis(number?)),
            "time_left" => self.clock.left = Some(Duration::from_millis(number?)),
            // Zero is no limit, but more than the default gains little.
            "max_memory" => {
                self.engine.memory = Some(number? as usize).filter(|&bytes| bytes > 0).unwrap_or(DEFAULT_MEMORY)
            }
            "thread_num" => {
                self.engine.threads =
                    NonZeroUsize::new(number?.min(u8::MAX.into()) as usize).unwrap_or(self.engine.threads)
            }
            "rule" => {
                self.rule = match value {
                    "0" => Ok(Rule::FiveOrMore),
                    "1" => Ok(Rule::ExactlyFive),
                    _ => Err("only rule 0 (five or more) and rule 1 (exactly five) are played".into()),
                };
            }
            _ => {}
        }
        Ok(())
    }

    fn turn(&mut self, place: &str) -> Result<String, Fault> {
        let [x, y] = numbers(place)?;
        let board = with_stone(&self.board()?, Cell::new(y, x), !OURS)?;
        self.move_on(board)
    }

    fn take_back(&mut self, place: &str) -> Result<String, Fault> {
        let ([x, y], mut board) = (numbers(place)?, self.board()?);
        let stone = board.pieces().find(|&(cell, _)| cell == Cell::new(y, x));
        board[stone.ok_or(format!("there is no stone at {x},{y}"))?.0] = None;
        self.board = Some(board);
        Ok("OK".into())
    }

    /// Makes our move on `board`, which becomes the game.
    fn move_on(&mut self, board: Board) -> Result<String, Fault> {
        let (rule, began) = (self.rule.clone()?, Instant::now());
        let budget = Budget::new(self.clock.allowance()).stopped_by(Arc::clone(&self.stop));
        let found = self.engine.analyse(&board, OURS, rule, &budget).ok_or("the board is full")?;
        self.board = Some(board.with(found.best, OURS));
        self.clock.spend(began.elapsed());
        let (depth, outlook, nodes, best) = (found.depth, found.outlook, found.nodes, found.best);
        Ok(format!("MESSAGE depth {depth}, {outlook:?}, {nodes} positions\n{},{}", best.col, best.row))
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim())
}

fn numbers<const COUNT: usize>(text: &str) -> Result<[usize; COUNT], Fault> {
    let all = text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<usize>>>();
    all.and_then(|all| all.try_into().ok()).ok_or(format!("expected {}", ["a size", "X,Y", "X,Y,FIELD"][COUNT - 1]))
}

/// `board` with the stone of one line between BOARD and DONE.
fn with_listed_stone(board: &Board, line: &str) -> Result<Board, Fault> {
    match numbers(line)? {
        [x, y, 1] => with_stone(board, Cell::new(y, x), OURS),
        [x, y, 2] => with_stone(board, Cell::new(y, x), !OURS),
        _ => Err("a stone is 1 (the engine's) or 2 (the opponent's)".into()),
    }
}

fn with_stone(board: &Board, cell: Cell, side: Side) -> Result<Board, Fault> {
    let is_free = board.size().contains(cell) && board[cell].is_none();
    is_free.then(|| board.with(cell, side)).ok_or(format!("{},{} is not an empty point", cell.col, cell.row))
}
