//! Keeps a console off the screen when the window is opened by a double click.
//!
//! Gridling is a console program, so that a shell waits for it and sees its output and exit status.
//! From Windows 11 24H2 its manifest asks for no new console. Earlier releases open one regardless.

#![expect(unsafe_code, reason = "calls the operating system")]

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

/// Closes the console if it was opened for this process alone. A shell's console stays.
pub fn close_if_ours() {
    let mut processes = [0; 2];
    // SAFETY: the length is that of the buffer, and freeing a console takes no argument.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 {
            FreeConsole();
        }
    }
}
