//! Windows.

#![expect(unsafe_code, reason = "calls the operating system")]

use std::ptr::{null, null_mut};

use enigo::{Button, Enigo, InputError, InputResult};
use windows_sys::Win32::Foundation::{HWND, POINT};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetAsyncKeyState, RegisterHotKey, UnregisterHotKey, VK_CONTROL, VK_ESCAPE, VK_LWIN, VK_MENU, VK_RWIN, VK_SHIFT,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DestroyWindow, GA_ROOTOWNER, GetAncestor, GetForegroundWindow, GetSystemMetrics, HWND_MESSAGE,
    MSG, PM_REMOVE, PeekMessageW, SM_SWAPBUTTON, SetCursorPos, WM_HOTKEY, WindowFromPoint,
};
use windows_sys::w;

use super::System;
use super::screens::{Geometry, Screens};
use crate::device::{DeviceError, Layout, SystemKind};
use crate::geometry::{DesktopPos, Frame, PixelRect};

/// Every combination of Alt, Control, Shift and the Windows key. Each is also its hotkey's id.
const MODIFIERS: std::ops::Range<u8> = 0..16;

pub struct Windows {
    screens: Screens,
    /// There while Esc is taken.
    listener: Option<Listener>,
    target: HWND,
}

/// A window that never shows, and holds Esc as a hotkey for as long as it lives.
struct Listener(HWND);

impl Listener {
    fn new() -> Self {
        // SAFETY: the class is one of the system's own, and every other pointer may be null.
        let window = unsafe {
            CreateWindowExW(0, w!("STATIC"), null(), 0, 0, 0, 0, 0, HWND_MESSAGE, null_mut(), null_mut(), null())
        };
        for modifiers in MODIFIERS {
            // SAFETY: it takes plain values. It fails for the combinations that Windows keeps.
            unsafe { RegisterHotKey(window, modifiers.into(), modifiers.into(), VK_ESCAPE.into()) };
        }
        Self(window)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // SAFETY: the window was made on this thread, and is not used again.
        unsafe {
            for modifiers in MODIFIERS {
                UnregisterHotKey(self.0, modifiers.into());
            }
            DestroyWindow(self.0);
        }
    }
}

impl Windows {
    pub fn open() -> Self {
        // Without this, the pointer is counted in scaled units and captures in pixels. It fails
        // only where the window's event loop has already done it.
        let _ = enigo::set_dpi_awareness();
        Self { screens: Screens::default(), listener: None, target: null_mut() }
    }
}

impl System for Windows {
    fn kind(&self) -> SystemKind {
        SystemKind::Windows
    }

    fn capture(&mut self, layout: &mut Layout, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        self.screens.capture(layout, region, Geometry::Exact)
    }

    fn take_escape(&mut self, take: bool) -> Result<(), DeviceError> {
        self.listener = None;
        if take {
            self.listener = Some(Listener::new());
            // The key's state remembers a press from before.
            self.escape_pressed();
        }
        Ok(())
    }

    fn escape_pressed(&mut self) -> bool {
        let Some(Listener(window)) = self.listener else { return false };
        let mut message = MSG::default();
        // The key's state covers the combinations that Windows keeps for itself, such as Ctrl+Esc.
        // SAFETY: `message` is valid for writing, and the other arguments are plain values.
        unsafe {
            (PeekMessageW(&raw mut message, window, WM_HOTKEY, WM_HOTKEY, PM_REMOVE) != 0)
                | (GetAsyncKeyState(VK_ESCAPE.into()) != 0)
        }
    }

    fn is_busy(&mut self) -> bool {
        // SAFETY: it takes a plain value. The sign tells whether the key is down.
        [VK_SHIFT, VK_CONTROL, VK_MENU, VK_LWIN, VK_RWIN]
            .into_iter()
            .any(|key| unsafe { GetAsyncKeyState(key.into()) } < 0)
    }

    fn aim(&mut self, DesktopPos { x, y }: DesktopPos) {
        // SAFETY: both take any value, and give null for no window.
        self.target = unsafe { GetAncestor(WindowFromPoint(POINT { x, y }), GA_ROOTOWNER) };
    }

    fn target_has_focus(&mut self) -> bool {
        // SAFETY: as above.
        !self.target.is_null() && self.target == unsafe { GetAncestor(GetForegroundWindow(), GA_ROOTOWNER) }
    }

    /// Input is sent as the physical buttons, which left-handed people swap.
    fn primary_button(&self) -> Button {
        // SAFETY: it takes a plain value.
        if unsafe { GetSystemMetrics(SM_SWAPBUTTON) } == 0 { Button::Left } else { Button::Right }
    }

    /// enigo's own move reaches only the primary monitor.
    fn move_pointer(&mut self, _: &mut Enigo, pos: DesktopPos) -> InputResult<()> {
        // SAFETY: it takes plain values.
        let moved = unsafe { SetCursorPos(pos.x, pos.y) } != 0;
        if moved { Ok(()) } else { Err(InputError::Simulate("Windows refused to move the pointer")) }
    }
}
