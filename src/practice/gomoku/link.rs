//! A TCP connection that never makes the window wait: one thread connects and reads, another writes.

use std::io::{self, BufReader, ErrorKind, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::protocol::{Message, NetError};

/// The port that is used unless another is given.
pub const DEFAULT_PORT: u16 = 47_515;
/// A side with nothing to say pings this often, so that a pulled cable is noticed.
const PING_EVERY: Duration = Duration::from_secs(3);
/// How long the other side may be silent, or take to accept a connection.
const PATIENCE: Duration = Duration::from_secs(12);
/// How often a waiting host checks for a guest, and for having been closed.
const ACCEPT_EVERY: Duration = Duration::from_millis(50);
/// Messages that wait for the window. A side that sends more is made to wait itself.
const BACKLOG: usize = 8;

/// One end of a connection. Dropping it hangs up.
pub struct Link {
    incoming: Receiver<Result<Message, NetError>>,
    outgoing: Sender<Message>,
    /// Lets a waiting host see that the link is gone.
    _alive: Arc<()>,
}

impl Link {
    /// Waits for one guest, on loopback unless `lan` is set. Also returns where it listens.
    ///
    /// # Errors
    /// If the port cannot be opened.
    pub fn host(port: u16, lan: bool, wake: impl Fn() + Send + 'static) -> Result<(Self, SocketAddr), NetError> {
        let failed = move |cause: io::Error| NetError::Listen { port, cause: cause.to_string() };
        let listener = TcpListener::bind(listening_address(port, lan)).map_err(failed)?;
        listener.set_nonblocking(true).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        let accept = move |alive: Weak<()>| loop {
            match listener.accept() {
                Ok((stream, _)) => return Ok(stream),
                Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(failed(error)),
                Err(_) if alive.strong_count() == 0 => return Err(NetError::Closed),
                Err(_) => std::thread::sleep(ACCEPT_EVERY),
            }
        };
        Ok((Self::start(accept, wake), address))
    }

    /// Connects to the host at `address`, which may leave out the port.
    pub fn join(address: &str, wake: impl Fn() + Send + 'static) -> Self {
        let address = crate::language::typed_address(address);
        let connect = move |_| {
            let found = if address.contains(':') {
                address.to_socket_addrs()
            } else {
                (&*address, DEFAULT_PORT).to_socket_addrs()
            };
            let stream = found.and_then(|found| {
                let mut result = Err(ErrorKind::NotFound.into());
                for candidate in found {
                    result = result.or_else(|_| TcpStream::connect_timeout(&candidate, PATIENCE));
                }
                result
            });
            stream.map_err(|cause| NetError::Connect { address, cause: cause.to_string() })
        };
        Self::start(connect, wake)
    }

    /// Sends `message` once there is a connection. A failure shows in [`Self::receive`].
    pub fn send(&self, message: Message) {
        self.outgoing.send(message).ok();
    }

    /// The next message other than a ping, or why there will be no more, if either has come.
    pub fn receive(&self) -> Option<Result<Message, NetError>> {
        self.incoming.try_recv().ok()
    }

    fn start(
        connect: impl FnOnce(Weak<()>) -> Result<TcpStream, NetError> + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let ((report, incoming), (outgoing, to_write)) = (mpsc::sync_channel(BACKLOG), mpsc::channel());
        let alive = Arc::new(());
        let watch = Arc::downgrade(&alive);
        std::thread::spawn(move || {
            let converse = || -> Result<(), NetError> {
                let stream = connect(watch)?;
                let writer = prepare(&stream).map_err(|_| NetError::Closed)?;
                std::thread::spawn(move || write_all(writer, &to_write));
                let mut reader = BufReader::new(stream);
                loop {
                    let message = Message::read(&mut reader)?;
                    if message != Message::Ping {
                        report.send(Ok(message)).map_err(|_| NetError::Closed)?;
                        wake();
                    }
                }
            };
            if converse().is_err_and(|error| report.send(Err(error)).is_ok()) {
                wake();
            }
        });
        Self { incoming, outgoing, _alive: alive }
    }
}

fn listening_address(port: u16, lan: bool) -> SocketAddr {
    (if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }, port).into()
}

/// Sets `stream` up, and returns a second handle to write with.
fn prepare(stream: &TcpStream) -> io::Result<TcpStream> {
    // On Windows and macOS an accepted stream inherits the listener's mode.
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    stream.try_clone()
}

fn write_all(mut stream: TcpStream, messages: &Receiver<Message>) {
    loop {
        let message = match messages.recv_timeout(PING_EVERY) {
            Ok(message) => message,
            Err(RecvTimeoutError::Timeout) => Message::Ping,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        if stream.write_all(format!("{message}\n").as_bytes()).is_err() {
            break;
        }
    }
    // This ends the reading thread too. It fails only if the connection is already gone.
    stream.shutdown(Shutdown::Both).ok();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_choice_of_the_local_network_leaves_loopback() {
        assert!(listening_address(1, false).ip().is_loopback());
        assert!(listening_address(1, true).ip().is_unspecified());
    }
}
