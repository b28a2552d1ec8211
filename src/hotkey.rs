//! The global key that starts and pauses.

use std::sync::{Mutex, PoisonError};

use global_hotkey::hotkey::HotKey;
use global_hotkey::{GlobalHotKeyEvent, GlobalHotKeyManager, HotKeyState};
use thiserror::Error;

/// The key could not be had.
#[derive(Debug, Error)]
#[error("The key {key} is not available: another program may have it. Choose another as \"hotkey\" in the settings.")]
pub struct HotkeyError {
    key: String,
}

/// Holds the key until it is dropped. A process has one, on its main thread; on Windows and macOS
/// that thread has to run an event loop.
pub struct Hotkey {
    _manager: GlobalHotKeyManager,
}

impl Hotkey {
    /// Calls `pressed`, on any thread, each time that `key` goes down.
    ///
    /// # Errors
    /// If another program has the key.
    pub fn listen(key: HotKey, pressed: impl FnMut() + Send + 'static) -> Result<Self, HotkeyError> {
        let failed = |_| HotkeyError { key: key.to_string() };
        let manager = GlobalHotKeyManager::new().map_err(failed)?;
        let pressed = Mutex::new(pressed);
        GlobalHotKeyEvent::set_event_handler(Some(move |event: GlobalHotKeyEvent| {
            if event.state == HotKeyState::Pressed {
                pressed.lock().unwrap_or_else(PoisonError::into_inner)();
            }
        }));
        manager.register(key).map_err(failed)?;
        Ok(Self { _manager: manager })
    }
}
