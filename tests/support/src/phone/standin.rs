//! A stand-in phone: `screencap` and `input` over a page that a test supplies. It runs no command.

use std::io::Cursor;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::sleep;
use std::time::{Duration, Instant};

use gridling::geometry::PixelPos;
use image::{ImageFormat, RgbaImage};

use crate::phone::wire::{Port, Stream, Welcome};

const WARNING: &str = "[Warning] Multiple displays were found, but no display id was specified!\n";
const REFUSAL: &str = "java.lang.SecurityException: Injecting input events requires the INJECT_EVENTS permission\n";

/// What the phone shows.
pub trait Page: Send + 'static {
    fn draw(&mut self) -> RgbaImage;
    fn tap(&mut self, pos: PixelPos);
}

/// How a phone behaves.
#[derive(Clone, Copy)]
pub struct Model {
    pub welcome: Welcome,
    /// Whether a raw capture's header has a fourth word.
    pub long_header: bool,
    pub warns: bool,
    pub refuses_taps: bool,
    pub black: bool,
    /// The least time for a raw capture, a PNG one and a tap.
    pub raw_time: Duration,
    pub png_time: Duration,
    pub tap_time: Duration,
}

impl Model {
    pub const PLAIN: Self = Self {
        welcome: Welcome::Modern,
        long_header: true,
        warns: false,
        refuses_taps: false,
        black: false,
        raw_time: Duration::ZERO,
        png_time: Duration::ZERO,
        tap_time: Duration::ZERO,
    };
}

pub struct State<P> {
    pub model: Model,
    pub page: P,
    pub taps: usize,
    /// Each `input` command that it has taken.
    pub inputs: Vec<String>,
    pub shells: usize,
    pub raw_captures: usize,
    pub png_captures: usize,
}

pub struct StandIn<P> {
    pub port: Port,
    state: Arc<Mutex<State<P>>>,
}

impl<P: Page> StandIn<P> {
    pub fn new(model: Model, page: P) -> Self {
        let state = Arc::new(Mutex::new(State {
            model,
            page,
            taps: 0,
            inputs: Vec::new(),
            shells: 0,
            raw_captures: 0,
            png_captures: 0,
        }));
        let shared = Arc::clone(&state);
        let serve = move |service: &str, stream: &Stream| {
            match service.split_once(':') {
                Some(("exec", command)) if command.starts_with("screencap") => {
                    stream.write(&screencap(&shared, command.contains("-p")))
                }
                Some((name, "")) if name.starts_with("shell") => shell(&shared, stream, name.contains("v2")),
                _ => panic!("the phone was asked for {service}"),
            };
        };
        Self { port: Port::open(model.welcome, serve), state }
    }

    pub fn state(&self) -> MutexGuard<'_, State<P>> {
        self.state.lock().unwrap()
    }
}

fn screencap<P: Page>(state: &Mutex<State<P>>, png: bool) -> Vec<u8> {
    let (began, mut state) = (Instant::now(), state.lock().unwrap());
    *(if png { &mut state.png_captures } else { &mut state.raw_captures }) += 1;
    let (model, mut image) = (state.model, state.page.draw());
    drop(state);
    if model.black {
        image.fill(0);
    }
    let mut sent = if model.warns { WARNING.as_bytes().to_vec() } else { Vec::new() };
    if png {
        let mut file = Cursor::new(Vec::new());
        image.write_to(&mut file, ImageFormat::Png).unwrap();
        sent.extend(file.into_inner());
    } else {
        let header = [image.width(), image.height(), 1, 1].into_iter().take(3 + usize::from(model.long_header));
        sent.extend(header.flat_map(u32::to_le_bytes));
        sent.extend_from_slice(&image);
    }
    sleep((if png { model.png_time } else { model.raw_time }).saturating_sub(began.elapsed()));
    sent
}

/// In version 2, data travels in packets of a channel byte and a length; 0 is input and 1 output.
fn shell<P: Page>(state: &Mutex<State<P>>, stream: &Stream, in_packets: bool) -> Option<()> {
    state.lock().unwrap().shells += 1;
    let (mut received, mut typed) = (Vec::new(), Vec::new());
    loop {
        received.extend(stream.input.recv().ok()?);
        while let Some(&[channel, a, b, c, d]) = received.first_chunk().filter(|_| in_packets) {
            let Some(data) = received[5..].get(..u32::from_le_bytes([a, b, c, d]) as usize).map(Vec::from) else {
                break;
            };
            received.drain(..5 + data.len());
            typed.extend(data.into_iter().filter(|_| channel == 0));
        }
        typed.extend(received.extract_if(.., |_| !in_packets));
        while let Some(end) = typed.iter().position(|&byte| byte == b'\n') {
            let line = String::from_utf8(typed.drain(..=end).collect()).unwrap();
            let printed = obey(state, line.trim());
            stream.write(&match in_packets {
                true => [&[1], &(printed.len() as u32).to_le_bytes()[..], printed.as_bytes()].concat(),
                false => format!("{line}{printed}shell@standin:/ $ ").replace('\n', "\r\n").into_bytes(),
            })?;
        }
    }
}

fn obey<P: Page>(state: &Mutex<State<P>>, line: &str) -> String {
    let (model, mut printed, mut status) = (state.lock().unwrap().model, String::new(), 0);
    for command in line.split(';') {
        state.lock().unwrap().inputs.extend(command.strip_prefix("input ").map(|words| words.replace(" 2>&1", "")));
        match command.split_whitespace().collect::<Vec<_>>()[..] {
            ["input", ..] if model.refuses_taps => (printed, status) = (printed + REFUSAL, 255),
            ["input", "tap" | "swipe", x, y, ..] => {
                sleep(model.tap_time);
                let mut state = state.lock().unwrap();
                state.taps += 1;
                state.page.tap(PixelPos::new(x.parse().unwrap(), y.parse().unwrap()));
            }
            ["input", "keyevent", ..] => {}
            ["echo", words] => printed += &format!("{}\n", words.replace("$?", &status.to_string())),
            _ => panic!("the phone was told {command}"),
        }
    }
    printed
}
