//! A line on standard error that shows how long work is going. It is drawn only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// How often it is redrawn. Work that ends sooner shows nothing that stays.
const TICK: Duration = Duration::from_millis(150);

/// A spinner with a message, and a bar too if the work has a `length`. It is cleared when it is dropped.
pub fn start(length: Option<u64>) -> ProgressBar {
    let template = if length.is_some() { "{spinner} {bar:30} {percent:>3}% {msg}" } else { "{spinner} {wide_msg}" };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = length
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(TICK);
    }
    bar
}
