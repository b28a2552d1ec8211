//! Gomoku over TCP. Every connection here is to a loopback port that the test itself opened.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use gridling::games::Budget;
use gridling::games::gomoku::engine::Engine;
use gridling::games::inarow::{End, Rule, Side};
use gridling::geometry::Cell;
use gridling::practice::Role;
use gridling::practice::gomoku::{Connection, Illegal, NetError, Remote, Terms};

/// Tells a copy of this program to be the guest, and where the host is.
const JOIN: &str = "GRIDLING_TEST_JOIN";
const HELLO: &[u8] = b"GRIDLING-GOMOKU/1 15 five-or-more\n";

fn host(terms: Terms) -> (Remote, SocketAddr) {
    let remote = Remote::new(&Role::Host { port: 0, lan: false }, terms, || {});
    let &Connection::Hosting(address) = remote.connection() else { panic!("{:?}", remote.connection()) };
    assert!(address.ip().is_loopback());
    (remote, address)
}

fn join(address: impl ToString) -> Remote {
    Remote::new(&Role::Guest(address.to_string()), Terms::default(), || {})
}

fn poll_until(remote: &mut Remote, done: impl Fn(&Remote) -> bool) {
    let began = Instant::now();
    while !done(remote) {
        assert!(began.elapsed() < Duration::from_secs(60), "stuck at {:?}", remote.connection());
        std::thread::sleep(Duration::from_millis(2));
        remote.poll();
    }
}

fn ending(remote: &mut Remote) -> NetError {
    poll_until(remote, |remote| matches!(remote.connection(), Connection::Ended(_)));
    let Connection::Ended(error) = remote.connection() else { unreachable!() };
    error.clone()
}

/// Plays one game with the engine at `depth`, and returns the final board.
fn play_out(remote: &mut Remote, depth: u32) -> String {
    poll_until(remote, |remote| *remote.connection() == Connection::Connected);
    loop {
        poll_until(remote, |remote| remote.round().turn() != Some(!remote.ours()));
        let round = remote.round();
        let Some(side) = round.turn() else { return round.board().to_string() };
        let best = Engine::to_depth(depth)
            .analyse(round.board(), side, round.terms().rule, &Budget::new(Duration::MAX))
            .unwrap()
            .best;
        remote.play(best).unwrap();
    }
}

#[test]
fn two_processes_play_a_whole_game() {
    if let Ok(address) = std::env::var(JOIN) {
        let mut guest = join(address);
        println!("\nboard {}", play_out(&mut guest, 1));
        assert_eq!(ending(&mut guest), NetError::Closed);
        return;
    }
    let (mut host, address) = host(Terms { lines: 19, rule: Rule::ExactlyFive });
    let mut guest = Command::new(std::env::current_exe().unwrap());
    guest.args(["--exact", "network::two_processes_play_a_whole_game", "--nocapture"]).env(JOIN, address.to_string());
    let guest = guest.stdout(Stdio::piped()).spawn().unwrap();
    let board = play_out(&mut host, 5);
    assert!(matches!(host.round().end(), Some(End::Win { .. })));
    drop(host);
    let output = guest.wait_with_output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stdout).lines().any(|line| line == format!("board {board}")));
}

#[test]
fn another_game_needs_both_and_swaps_the_colours() {
    let (mut host, address) = host(Terms::default());
    let guest = std::thread::spawn(move || {
        let mut guest = join(address);
        play_out(&mut guest, 1);
        guest
    });
    play_out(&mut host, 3);
    let mut guest = guest.join().unwrap();
    host.ask_again();
    poll_until(&mut guest, |guest| guest.wants_again(Side::X));
    assert!(guest.round().end().is_some());
    guest.ask_again();
    assert_eq!(guest.play(Cell::new(2, 3)), Ok(()));
    poll_until(&mut host, |host| host.round().moves() == [Cell::new(2, 3)]);
    assert_eq!((host.ours(), host.play(Cell::new(2, 3))), (Side::O, Err(Illegal::Taken)));
}

#[test]
fn whatever_a_guest_gets_wrong_ends_the_game_and_keeps_the_board() {
    let malformed = |text: &str| NetError::Malformed(text.into());
    let cases: [(&[u8], NetError, usize); 10] = [
        (b"MOVE 7,7\n", NetError::Illegal(Cell::new(7, 7), Illegal::Taken), 1),
        (b"MOVE 3,15\n", NetError::Illegal(Cell::new(3, 15), Illegal::OffTheBoard), 1),
        (b"PING\nMOVE 1,1\r\nMOVE 2,2\n", NetError::Illegal(Cell::new(2, 2), Illegal::OutOfTurn), 2),
        (b"MOVE -1,2\n", malformed("MOVE -1,2"), 1),
        (b"MOVE 99999999999999999999999,2\n", malformed("MOVE 99999999999999999999999,2"), 1),
        (b"AGAIN\n", malformed("AGAIN"), 1),
        (HELLO, malformed("GRIDLING-GOMOKU/1 15 five-or-more"), 1),
        (b"\xFF\x00\n", malformed("\u{FFFD}\0"), 1),
        (&[b'M'; 5000], NetError::TooLong, 1),
        (b"MOVE 1,", NetError::Closed, 1),
    ];
    for (sent, expected, moves) in cases {
        let (mut host, address) = host(Terms::default());
        let mut guest = TcpStream::connect(address).unwrap();
        guest.write_all(HELLO).unwrap();
        assert_eq!(host.play(Cell::new(7, 7)), Err(Illegal::OutOfTurn));
        poll_until(&mut host, |host| *host.connection() == Connection::Connected);
        host.play(Cell::new(7, 7)).unwrap();
        guest.write_all(sent).unwrap();
        guest.shutdown(std::net::Shutdown::Write).unwrap();
        assert_eq!(ending(&mut host), expected);
        assert_eq!((host.round().moves().len(), host.play(Cell::new(0, 0))), (moves, Err(Illegal::GameOver)));
    }
}

#[test]
fn a_guest_refuses_a_board_that_is_not_offered() {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let mut guest = join(listener.local_addr().unwrap());
    let (mut stream, _) = listener.accept().unwrap();
    stream.write_all(b"GRIDLING-GOMOKU/1 4000000000 five-or-more\n").unwrap();
    assert!(matches!(ending(&mut guest), NetError::Malformed(_)));
}

#[test]
fn a_host_pings_and_gives_up_on_a_silent_guest() {
    let (mut host, address) = host(Terms::default());
    let mut guest = TcpStream::connect(address).unwrap();
    guest.write_all(HELLO).unwrap();
    assert_eq!(BufReader::new(&guest).lines().nth(1).unwrap().unwrap(), "PING");
    assert_eq!(ending(&mut host), NetError::Silent);
}

#[test]
fn a_port_in_use_and_a_mistyped_address_say_so() {
    let (_first, address) = host(Terms::default());
    let mut second = Remote::new(&Role::Host { port: address.port(), lan: false }, Terms::default(), || {});
    assert!(matches!(ending(&mut second), NetError::Listen { .. }));
    assert!(matches!(ending(&mut join("127.0.0.1:no-port")), NetError::Connect { .. }));
}
