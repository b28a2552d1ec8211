//! A game against a person at another window. Each side checks every move, its own included.

use std::net::SocketAddr;

use super::link::Link;
use super::protocol::{Message, NetError};
use super::round::{Illegal, Round, Terms};
use crate::games::inarow::Side;
use crate::geometry::Cell;
use crate::practice::model::Role;

/// How far a network game has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Connection {
    /// Waiting for a guest at this address.
    Hosting(SocketAddr),
    /// Waiting for the host's terms.
    Joining,
    /// Both are there.
    Connected,
    /// The connection has ended. The board stays as it was.
    Ended(NetError),
}

/// Our end of a network game.
pub struct Remote {
    link: Option<Link>,
    connection: Connection,
    round: Round,
    ours: Side,
    /// Which sides have asked for another game.
    again: [bool; 2],
}

impl Remote {
    /// Hosts a game on `terms`, or joins one. `wake` is called whenever [`Self::poll`] has news.
    pub fn new(role: &Role, terms: Terms, wake: impl Fn() + Send + 'static) -> Self {
        let (link, connection, ours) = match role {
            Role::Guest(address) => (Some(Link::join(address, wake)), Connection::Joining, Side::O),
            &Role::Host { port, lan } => match Link::host(port, lan, wake) {
                Ok((link, address)) => {
                    link.send(Message::Hello(terms));
                    (Some(link), Connection::Hosting(address), Side::X)
                }
                Err(error) => (None, Connection::Ended(error), Side::X),
            },
        };
        Self { link, connection, round: Round::new(terms), ours, again: [false; 2] }
    }

    /// How far it has come.
    pub const fn connection(&self) -> &Connection {
        &self.connection
    }

    /// The game.
    pub const fn round(&self) -> &Round {
        &self.round
    }

    /// Our side in it.
    pub const fn ours(&self) -> Side {
        self.ours
    }

    /// Whether `side` has asked for another game.
    pub fn wants_again(&self, side: Side) -> bool {
        self.again[side]
    }

    /// Takes in what the other side has sent.
    pub fn poll(&mut self) {
        while let Some(received) = self.link.as_ref().and_then(Link::receive) {
            if let Err(error) = received.and_then(|message| self.take(message)) {
                (self.link, self.connection) = (None, Connection::Ended(error));
            }
        }
    }

    /// Makes our move.
    ///
    /// # Errors
    /// If the rules forbid it, or nobody is there to play with.
    pub fn play(&mut self, cell: Cell) -> Result<(), Illegal> {
        match self.connection {
            Connection::Connected => self.round.play(self.ours, cell).inspect(|()| self.send(Message::Move(cell))),
            Connection::Hosting(_) | Connection::Joining => Err(Illegal::OutOfTurn),
            Connection::Ended(_) => Err(Illegal::GameOver),
        }
    }

    /// After a game, asks for another. It begins, with the colours swapped, once both have asked.
    pub fn ask_again(&mut self) {
        if self.may_ask_again(self.ours) {
            self.send(Message::Again);
            self.note_again(self.ours);
        }
    }

    fn may_ask_again(&self, side: Side) -> bool {
        self.connection == Connection::Connected && self.round.end().is_some() && !self.again[side]
    }

    fn note_again(&mut self, side: Side) {
        self.again[side] = true;
        if self.again[!side] {
            (self.round, self.ours, self.again) = (Round::new(self.round.terms()), !self.ours, [false; 2]);
        }
    }

    fn send(&self, message: Message) {
        self.link.iter().for_each(|link| link.send(message));
    }

    fn take(&mut self, message: Message) -> Result<(), NetError> {
        match (&self.connection, message) {
            (Connection::Hosting(_), Message::Hello(terms)) if terms == self.round.terms() => {
                self.connection = Connection::Connected
            }
            (Connection::Joining, Message::Hello(terms)) => {
                (self.round, self.connection) = (Round::new(terms), Connection::Connected);
                self.send(message);
            }
            (Connection::Connected, Message::Move(cell)) => {
                self.round.play(!self.ours, cell).map_err(|why| NetError::Illegal(cell, why))?;
            }
            (_, Message::Again) if self.may_ask_again(!self.ours) => self.note_again(!self.ours),
            _ => return Err(NetError::Malformed(message.to_string())),
        }
        Ok(())
    }
}
