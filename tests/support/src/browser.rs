//! Chromium showing our own game page, which reports its tally to a server on loopback.

use std::os::unix::fs::MetadataExt;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use tiny_http::{Header, Response, Server};

use crate::desk::{Desk, Process, eventually, pause};

/// A game for the page to deal.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Setup {
    pub seed: u64,
    /// The share of clicks that do nothing.
    pub ignore: f64,
    /// Whether taken tiles only hop, and fall back through their own cells.
    pub hops: bool,
    /// If not zero, it draws and reads the pointer only every so many milliseconds.
    pub frame_ms: u64,
    /// After which click, how many milliseconds later, and what: freeze, popup, jump or zoom.
    pub faults: Vec<(usize, u64, &'static str)>,
}

/// What the page has counted.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Tally {
    id: u64,
    frames: u64,
    pub score: usize,
    pub clicks: usize,
    /// The clicks that it ignored on purpose.
    pub dropped: usize,
    pub faults: usize,
    /// Wrong clicks that were sent no later than a frame after the screen changed.
    pub under_way: usize,
    pub misses: usize,
    pub strays: usize,
    /// How often Esc reached the page.
    pub escapes: usize,
    /// Whether the mouse button is down.
    pub down: bool,
    /// The colour in each cell at the start, or -1.
    pub dealt: Vec<i8>,
    /// When the score last rose, in milliseconds of Unix time.
    pub scored_at: f64,
    /// When each click came, in milliseconds of Unix time.
    pub presses: Vec<f64>,
}

#[derive(Default, Serialize)]
struct Shared {
    id: u64,
    #[serde(flatten)]
    setup: Setup,
    #[serde(skip)]
    tally: Tally,
}

/// Chromium, filling the screen with the page at `address`.
pub fn chromium(desk: &Desk, zoom: f32, address: &str) -> Process {
    let mut chromium = desk.command("chromium");
    chromium.args(["--kiosk", "--test-type", "--no-first-run", "--disable-gpu", "--disable-quic", "--disable-sync"]);
    chromium.args(["--disable-background-networking", "--disable-component-update", "--password-store=basic"]);
    chromium.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    chromium.arg(format!("--force-device-scale-factor={zoom}"));
    chromium.arg(format!("--user-data-dir={}", desk.home().join("chromium").display()));
    // Chromium does not start as root with its sandbox on.
    chromium.args((desk.home().metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
    Process::start(chromium.arg(address).stdout(Stdio::null()).stderr(Stdio::null()))
}

pub struct Browser {
    _chromium: Process,
    server: Arc<Server>,
    shared: Arc<Mutex<Shared>>,
}

impl Browser {
    pub fn open(desk: &Desk, zoom: f32) -> Self {
        let (server, shared) = (Arc::new(Server::http("127.0.0.1:0").unwrap()), Arc::<Mutex<Shared>>::default());
        let (requests, state) = (Arc::clone(&server), Arc::clone(&shared));
        std::thread::spawn(move || {
            for mut request in requests.incoming_requests() {
                let tally = serde_json::from_reader(request.as_reader());
                let reply = tally.map_or(include_str!("tiles.html").into(), |tally| {
                    let mut state = state.lock().unwrap();
                    state.tally = tally;
                    serde_json::to_string(&*state).unwrap()
                });
                let html: Header = "Content-Type: text/html".parse().unwrap();
                let _ = request.respond(Response::from_string(reply).with_header(html));
            }
        });
        Self { _chromium: chromium(desk, zoom, &format!("http://{}/", server.server_addr())), server, shared }
    }

    /// Starts a new game, and waits until it is on the screen.
    pub fn deal(&self, setup: Setup) {
        let id = {
            let mut shared = self.shared.lock().unwrap();
            (shared.id, shared.setup) = (shared.id + 1, setup);
            shared.id
        };
        // The first game also waits for the browser to settle.
        let frames = if id == 1 { 90 } else { 15 };
        self.when("the page", |tally| tally.id == id && tally.frames > frames);
    }

    /// The first tally that `check` accepts.
    #[track_caller]
    pub fn when(&self, what: &str, check: impl Fn(&Tally) -> bool) -> Tally {
        eventually(what, || Some(self.shared.lock().unwrap().tally.clone()).filter(&check))
    }

    /// The tally, with everything that has happened up to now.
    pub fn tally(&self) -> Tally {
        pause(200);
        let frames = self.when("a tally", |_| true).frames;
        self.when("a new tally", |tally| tally.frames > frames)
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.server.unblock();
    }
}
