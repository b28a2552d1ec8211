//! The global key that starts and pauses.

use std::sync::{Mutex, PoisonError};

use global_hotkey::hotkey::HotKey;
use global_hotkey::{GlobalHotKeyEvent, GlobalHotKeyManager, HotKeyState};
use thiserror::Error;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use crate::language::tr;

/// The key could not be had.
#[derive(Debug, Error)]
#[error("{}", tr!("hotkey-taken", key = key))]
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

/// For a program with no window: runs `work` on another thread while this one, the main thread, listens for `key`.
pub fn while_listening<T: Send>(
    key: Option<HotKey>,
    pressed: impl FnMut() + Send + 'static,
    failed: impl FnOnce(HotkeyError),
    work: impl FnOnce() -> T + Send,
) -> T {
    // Windows and macOS deliver the key through an event loop; X11's listener has its own thread.
    let events = key.filter(|_| !cfg!(target_os = "linux")).and_then(|_| windowless_event_loop());
    let waker = events.as_ref().map(EventLoop::create_proxy);
    std::thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
            waker.map(|waker| waker.send_event(()));
            result
        });
        let _hotkey = key.map(|key| Hotkey::listen(key, pressed).map_err(failed));
        events.map(|events| events.run_app(&mut UntilWoken));
        worker.join().flatten().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn windowless_event_loop() -> Option<EventLoop<()>> {
    let mut builder = EventLoop::builder();
    // An ordinary application would take the focus from the game.
    #[cfg(target_os = "macos")]
    {
        use winit::platform::macos::{ActivationPolicy, EventLoopBuilderExtMacOS};
        builder.with_activation_policy(ActivationPolicy::Prohibited).with_activate_ignoring_other_apps(false);
    }
    builder.build().ok()
}

struct UntilWoken;

impl ApplicationHandler for UntilWoken {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}

    fn user_event(&mut self, events: &ActiveEventLoop, (): ()) {
        events.exit();
    }
}
