//! Windows.

#![expect(unsafe_code, reason = "calls the operating system")]

use std::ptr::null_mut;

use enigo::{Enigo, InputError, InputResult};
use windows_sys::Win32::Foundation::{HWND, POINT};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetAsyncKeyState, RegisterHotKey, UnregisterHotKey, VK_ESCAPE};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GA_ROOTOWNER, GetAncestor, GetForegroundWindow, MSG, PM_REMOVE, PeekMessageW, SetCursorPos, WM_HOTKEY,
    WindowFromPoint,
};

use super::System;
use super::screens::{Geometry, Screens};
use crate::device::{DeviceError, Layout, SystemKind};
use crate::geometry::{DesktopPos, Frame, PixelRect};

/// Every combination of Alt, Control, Shift and the Windows key. Each is also its hotkey's id.
const MODIFIERS: std::ops::Range<u8> = 0..16;

pub struct Windows {
    screens: Screens,
    watching: bool,
    target: HWND,
}

impl Windows {
    pub fn open() -> Self {
        // Without this, the pointer is counted in scaled units and captures in pixels. It fails
        // only where the window's event loop has already done it.
        let _ = enigo::set_dpi_awareness();
        Self { screens: Screens::default(), watching: false, target: null_mut() }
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
        for modifiers in MODIFIERS {
            // SAFETY: with no window, the hotkey belongs to this thread and no pointer is followed.
            unsafe {
                if take {
                    RegisterHotKey(null_mut(), modifiers.into(), modifiers.into(), VK_ESCAPE.into());
                } else {
                    UnregisterHotKey(null_mut(), modifiers.into());
                }
            }
        }
        self.escape_pressed();
        self.watching = take;
        Ok(())
    }

    fn escape_pressed(&mut self) -> bool {
        let mut message = MSG::default();
        // The key's state covers the combinations that Windows keeps for itself, such as Ctrl+Esc.
        // SAFETY: `message` is valid for writing, and the other arguments are plain values.
        let pressed = unsafe {
            (PeekMessageW(&raw mut message, null_mut(), WM_HOTKEY, WM_HOTKEY, PM_REMOVE) != 0)
                | (GetAsyncKeyState(VK_ESCAPE.into()) != 0)
        };
        pressed && self.watching
    }

    fn aim(&mut self, DesktopPos { x, y }: DesktopPos) {
        // SAFETY: both take any value, and give null for no window.
        self.target = unsafe { GetAncestor(WindowFromPoint(POINT { x, y }), GA_ROOTOWNER) };
    }

    fn target_has_focus(&mut self) -> bool {
        // SAFETY: as above.
        !self.target.is_null() && self.target == unsafe { GetAncestor(GetForegroundWindow(), GA_ROOTOWNER) }
    }

    /// enigo's own move reaches only the primary monitor.
    fn move_pointer(&mut self, _: &mut Enigo, pos: DesktopPos) -> InputResult<()> {
        // SAFETY: it takes plain values.
        let moved = unsafe { SetCursorPos(pos.x, pos.y) } != 0;
        if moved { Ok(()) } else { Err(InputError::Simulate("Windows refused to move the pointer")) }
    }
}
