//! What the benchmarks on a virtual desktop share.

use std::fs;

use crate::desk::Desk;

/// A desktop of 1920 x 1080 that this process connects to as its own. Call it before any thread is started.
#[expect(unsafe_code, reason = "xcap and enigo take the display from the environment alone")]
pub fn own_desk() -> Desk {
    let desk = Desk::new(1920, 1080);
    for (name, value) in desk.command("true").get_envs() {
        // SAFETY: there is no other thread yet.
        unsafe { value.map_or_else(|| std::env::remove_var(name), |value| std::env::set_var(name, value)) };
    }
    desk
}

/// The least, the median and the most of `values`.
pub fn spread(values: impl IntoIterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    [values[0], values[values.len() / 2], values[values.len() - 1]]
}

/// The memory that `process` holds, and the most that it has held since the last call, in megabytes.
pub fn memory(process: u32) -> [f64; 2] {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    fs::write(format!("/proc/{process}/clear_refs"), "5").unwrap();
    ["VmRSS:", "VmHWM:"].map(|name| {
        let kilobytes = status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next());
        kilobytes.unwrap().parse::<f64>().unwrap() / 1024.0
    })
}
