//! What two windows say to each other: short lines of ASCII.

use std::fmt;
use std::io::{BufRead, ErrorKind, Read};

use thiserror::Error;

use super::round::{Illegal, Terms};
use crate::games::gomoku::{RULE, rule_named};
use crate::geometry::Cell;
use crate::language::tr;

/// The longest line, with its line break. Nothing longer is ever held in memory.
const MAX_LINE: u64 = 64;
/// Names the protocol and its version.
const GREETING: &str = "GRIDLING-GOMOKU/1";

/// Why a network game ended early, or never began.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum NetError {
    /// The port could not be opened.
    #[error("{}", tr!("net-listen", port = port, cause = cause))]
    Listen {
        /// The port.
        port: u16,
        /// What the system said.
        cause: String,
    },
    /// Nobody answered.
    #[error("{}", tr!("net-connect", address = address, cause = cause))]
    Connect {
        /// The address as it was typed.
        address: String,
        /// What the system said.
        cause: String,
    },
    /// A line was not a message, or came at the wrong time.
    #[error("{}", tr!("net-malformed", line = format!("{_0:?}")))]
    Malformed(String),
    /// A line went on too long.
    #[error("{}", tr!("net-too-long", bytes = MAX_LINE))]
    TooLong,
    /// A move broke the rules.
    #[error("{}", tr!("net-illegal", cell = _0, why = _1))]
    Illegal(Cell, Illegal),
    /// The connection was closed or broken.
    #[error("{}", tr!("net-closed"))]
    Closed,
    /// Nothing came for too long.
    #[error("{}", tr!("net-silent"))]
    Silent,
}

/// One line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message {
    /// The host's first line, which the guest repeats to accept it.
    Hello(Terms),
    /// The sender's move.
    Move(Cell),
    /// The sender would like another game.
    Again,
    /// The sender is still there.
    Ping,
}

impl Message {
    /// Waits for the next message.
    ///
    /// # Errors
    /// If none comes, or what comes is not one.
    pub fn read(from: &mut impl BufRead) -> Result<Self, NetError> {
        let mut line = Vec::new();
        match from.take(MAX_LINE).read_until(b'\n', &mut line) {
            Ok(_) if line.ends_with(b"\n") => {
                let line = String::from_utf8_lossy(line.trim_ascii());
                Self::parse(&line).ok_or_else(|| NetError::Malformed(line.into_owned()))
            }
            Ok(length) if length as u64 == MAX_LINE => Err(NetError::TooLong),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => Err(NetError::Silent),
            _ => Err(NetError::Closed),
        }
    }

    fn parse(line: &str) -> Option<Self> {
        match line.split([' ', ',']).collect::<Vec<_>>()[..] {
            [GREETING, lines, rule] => {
                let lines = lines.parse().ok().filter(|lines| Terms::LINES.contains(lines))?;
                Some(Self::Hello(Terms { lines, rule: rule_named(rule)? }))
            }
            ["MOVE", row, col] => Some(Self::Move(Cell::new(row.parse().ok()?, col.parse().ok()?))),
            ["AGAIN"] => Some(Self::Again),
            ["PING"] => Some(Self::Ping),
            _ => None,
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hello(Terms { lines, rule }) => {
                let name = RULE.values.iter().find(|name| rule_named(name) == Some(*rule)).ok_or(fmt::Error)?;
                write!(f, "{GREETING} {lines} {name}")
            }
            Self::Move(cell) => write!(f, "MOVE {cell}"),
            Self::Again => f.write_str("AGAIN"),
            Self::Ping => f.write_str("PING"),
        }
    }
}
