//! The phone's end of adb's wire protocol, on loopback.
//!
//! A message is six little-endian words (command, two arguments, length, checksum, the command
//! inverted) and its data. The host opens streams by name, and each write waits for an `OKAY`.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

const VERSION: u32 = 0x0100_0000;
const MAX_DATA: usize = 1 << 20;

/// How the phone answers a new connection.
#[derive(Clone, Copy, PartialEq)]
pub enum Welcome {
    /// As Android 7 and later, with shell streams in packets.
    Modern,
    /// As an older one, whose shell is a terminal that echoes.
    Legacy,
    /// It asks for a key that it never accepts.
    Unauthorised,
    /// It says nothing.
    Silent,
}

/// One open stream.
pub struct Stream {
    link: Link,
    ids: [u32; 2],
    okays: Receiver<()>,
    /// What the host writes.
    pub input: Receiver<Vec<u8>>,
}

impl Stream {
    pub fn write(&self, data: &[u8]) -> Option<()> {
        data.chunks(MAX_DATA)
            .try_for_each(|part| self.link.send(b"WRTE", self.ids, part).ok().and_then(|()| self.okays.recv().ok()))
    }
}

#[derive(Clone)]
struct Link(Arc<Mutex<TcpStream>>);

impl Link {
    fn send(&self, command: &[u8; 4], [first, second]: [u32; 2], data: &[u8]) -> io::Result<()> {
        let (command, sum) = (u32::from_le_bytes(*command), data.iter().map(|&byte| u32::from(byte)).sum());
        let header = [command, first, second, data.len() as u32, sum, !command].map(u32::to_le_bytes);
        self.0.lock().unwrap().write_all(&[header.as_flattened(), data].concat())
    }
}

/// The phone's cable: a port that takes one connection.
pub struct Port {
    pub address: String,
    socket: Arc<Mutex<Option<TcpStream>>>,
}

impl Port {
    /// Listens, and runs `serve` on a thread of its own for each stream that is opened.
    pub fn open(welcome: Welcome, serve: impl Fn(&str, &Stream) + Clone + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = Self { address: listener.local_addr().unwrap().to_string(), socket: Arc::default() };
        let socket = Arc::clone(&port.socket);
        thread::spawn(move || {
            let (connection, _) = listener.accept()?;
            drop(listener);
            connection.set_nodelay(true)?;
            *socket.lock().unwrap() = Some(connection.try_clone()?);
            converse(connection, welcome, serve)
        });
        port
    }

    pub fn unplug(&self) {
        self.socket.lock().unwrap().take().unwrap().shutdown(Shutdown::Both).unwrap();
    }
}

fn converse(
    mut socket: TcpStream,
    welcome: Welcome,
    serve: impl Fn(&str, &Stream) + Clone + Send + 'static,
) -> io::Result<()> {
    let link = Link(Arc::new(Mutex::new(socket.try_clone()?)));
    let mut streams = HashMap::<u32, (Sender<()>, Sender<Vec<u8>>)>::new();
    for number in 1.. {
        let mut header = [[0; 4]; 6];
        socket.read_exact(header.as_flattened_mut())?;
        let [_, theirs, ours, length, ..] = header.map(u32::from_le_bytes);
        let mut data = vec![0; length as usize];
        socket.read_exact(&mut data)?;
        match (&header[0], welcome) {
            (_, Welcome::Silent) => {}
            // A token for the host to sign; once it offers its public key, the prompt is "shown".
            (b"CNXN", Welcome::Unauthorised) => link.send(b"AUTH", [1, 0], &[7; 20])?,
            (b"AUTH", _) if theirs == 2 => link.send(b"AUTH", [1, 0], &[7; 20])?,
            (b"CNXN", _) => {
                let features = if welcome == Welcome::Modern { "features=shell_v2" } else { "" };
                let banner = format!(
                    "device::ro.product.name=standin;ro.product.model=Stand_In;ro.product.device=standin;{features}"
                );
                link.send(b"CNXN", [VERSION, MAX_DATA as u32], banner.as_bytes())?;
            }
            (b"OPEN", _) => {
                let ((okay, okays), (write, input)) = (mpsc::channel(), mpsc::channel());
                let (stream, serve) =
                    (Stream { link: link.clone(), ids: [number, theirs], okays, input }, serve.clone());
                streams.insert(number, (okay, write));
                link.send(b"OKAY", stream.ids, &[])?;
                thread::spawn(move || {
                    serve(String::from_utf8_lossy(&data).trim_end_matches('\0'), &stream);
                    stream.link.send(b"CLSE", stream.ids, &[])
                });
            }
            (b"OKAY", _) => {
                streams.get(&ours).map(|(okay, _)| okay.send(()));
            }
            (b"WRTE", _) => {
                link.send(b"OKAY", [ours, theirs], &[])?;
                streams.get(&ours).map(|(_, write)| write.send(data));
            }
            (b"CLSE", _) => drop(streams.remove(&ours)),
            _ => {}
        }
    }
    Ok(())
}
