//! Holds back the signals that quit or suspend the program until the mouse has been given back.
//!
//! Either would otherwise leave a button down in the middle of a click, and Esc taken.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGQUIT, SIGTSTP};

/// How long a run gets to end. Quitting has to work even if it is stuck.
const GRACE: Duration = Duration::from_secs(2);

static HOLDS: AtomicUsize = AtomicUsize::new(0);
static IS_WAITING: AtomicBool = AtomicBool::new(false);

/// While this lives, such a signal waits.
pub struct HeldSignals(());

impl HeldSignals {
    pub fn new() -> Self {
        static LISTENER: Once = Once::new();
        LISTENER.call_once(|| {
            let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGQUIT, SIGTSTP]) else { return };
            std::thread::spawn(move || signals.forever().for_each(pass_on));
        });
        HOLDS.fetch_add(1, SeqCst);
        Self(())
    }

    /// Whether a signal is waiting for the run to end.
    pub fn is_waiting(&self) -> bool {
        IS_WAITING.load(SeqCst)
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        HOLDS.fetch_sub(1, SeqCst);
    }
}

fn pass_on(signal: i32) {
    IS_WAITING.store(true, SeqCst);
    let began = Instant::now();
    while HOLDS.load(SeqCst) > 0 && began.elapsed() < GRACE {
        std::thread::sleep(Duration::from_millis(1));
    }
    // It fails only for a signal that it does not know.
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    IS_WAITING.store(false, SeqCst);
}
