//! An engine in a process of its own, as a manager of the Gomocup protocol sees it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use gridling::geometry::Cell;

use crate::Terms;

/// How long an engine may take to start.
const STARTING: Duration = Duration::from_secs(20);

/// A running engine. Dropping it ends the process.
pub struct Player {
    process: Child,
    input: ChildStdin,
    /// Its lines, each with the time when it came.
    output: Receiver<(String, Instant)>,
    answered: Instant,
    knows_the_board: bool,
}

impl Player {
    /// Starts `command`, a program and its arguments, and sets the terms of a game.
    pub fn start(command: &[String], terms: &Terms) -> anyhow::Result<Self> {
        let mut process = Command::new(&command[0])
            .args(&command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .with_context(|| format!("{} cannot be started; check the path", command[0]))?;
        let (input, lines) = process.stdin.take().zip(process.stdout.take()).context("it has no pipes")?;
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let lines = BufReader::new(lines).split(b'\n').map_while(Result::ok);
            lines
                .map(|line| (String::from_utf8_lossy(&line).trim().to_owned(), Instant::now()))
                .try_for_each(|line| sender.send(line))
        });
        let mut player = Self { process, input, output, answered: Instant::now(), knows_the_board: false };
        let Terms { ms, memory_mb, size, exactly_five, .. } = terms;
        let (memory, rule) = (memory_mb << 20, u8::from(*exactly_five));
        let settings = format!(
            "INFO timeout_turn {ms}\nINFO timeout_match 0\nINFO max_memory {memory}\nINFO rule {rule}\nINFO thread_num {}\n",
            terms.threads
        );
        let (answer, _) = player.ask(&format!("{settings}START {size}"), STARTING)?;
        ensure!(answer == "OK", "{} answered START with {answer}", command[0]);
        Ok(player)
    }

    /// Its move after `moves`, and the time that it took.
    pub fn choose(&mut self, moves: &[Cell], terms: &Terms) -> anyhow::Result<(Cell, Duration)> {
        std::thread::sleep(Duration::from_millis(terms.pause).saturating_sub(self.answered.elapsed()));
        let place = |cell: &Cell| format!("{},{}", cell.col, cell.row);
        let question = match moves.last() {
            None => "BEGIN".into(),
            Some(last) if self.knows_the_board => format!("TURN {}", place(last)),
            Some(_) => {
                let stones = moves
                    .iter()
                    .enumerate()
                    .map(|(at, cell)| format!("{},{}\n", place(cell), 1 + (moves.len() - at) % 2));
                format!("BOARD\n{}DONE", stones.collect::<String>())
            }
        };
        self.knows_the_board = true;
        let (answer, time) = self.ask(&question, Duration::from_millis(terms.ms + terms.grace))?;
        Ok((crate::parse_place(&answer).with_context(|| format!("it answered {answer}"))?, time))
    }

    fn ask(&mut self, question: &str, patience: Duration) -> anyhow::Result<(String, Duration)> {
        let asked = Instant::now();
        self.input.write_all(format!("{question}\n").replace('\n', "\r\n").as_bytes())?;
        loop {
            let Ok((line, came)) = self.output.recv_timeout(patience.saturating_sub(asked.elapsed())) else {
                bail!("it did not answer in time");
            };
            if !line.is_empty() && !["MESSAGE", "DEBUG"].iter().any(|chatter| line.starts_with(chatter)) {
                self.answered = came;
                return Ok((line, came.saturating_duration_since(asked)));
            }
        }
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
