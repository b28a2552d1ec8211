//! Windows.

#![expect(unsafe_code, reason = "calls the operating system")]

use std::ptr::{null, null_mut};

use enigo::{Button, Enigo, InputError, InputResult};
use windows_sys::Win32::Foundation::{HWND, LPARAM, POINT, RECT};
use windows_sys::Win32::Graphics::Dwm::{DWMWA_CLOAKED, DWMWA_EXTENDED_FRAME_BOUNDS, DwmGetWindowAttribute};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetAsyncKeyState, RegisterHotKey, UnregisterHotKey, VK_BACK, VK_CONTROL, VK_ESCAPE, VK_LWIN, VK_MENU, VK_OEM_8,
    VK_RWIN, VK_SHIFT,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DestroyWindow, EnumWindows, GA_ROOT, GWL_EXSTYLE, GetAncestor, GetForegroundWindow,
    GetSystemMetrics, GetWindowLongW, GetWindowRect, GetWindowThreadProcessId, HWND_MESSAGE, IsIconic, IsWindowVisible,
    MSG, PM_REMOVE, PeekMessageW, SM_SWAPBUTTON, SetCursorPos, SetForegroundWindow, WM_HOTKEY, WS_EX_NOACTIVATE,
    WS_EX_TOOLWINDOW, WindowFromPoint,
};
use windows_sys::core::BOOL;
use windows_sys::w;

use super::screens::{Geometry, Screens};
use super::{Input, Keys, System, SystemWindow};
use crate::device::{DeviceError, Layout, ProgramId, SystemKind, WindowId, WindowKind};
use crate::geometry::{DesktopPos, Frame, PixelRect};

/// Every combination of Alt, Control, Shift and the Windows key. Each is also its hotkey's id.
const MODIFIERS: std::ops::Range<u8> = 0..16;

pub struct Windows {
    screens: Screens,
    /// There while Esc is taken.
    listener: Option<Listener>,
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
        Self { screens: Screens::default(), listener: None }
    }
}

fn id_of(window: HWND) -> Option<WindowId> {
    (!window.is_null()).then(|| WindowId(window.addr() as u64))
}

/// `window`, if it is on the screen.
fn describe(window: HWND) -> Option<SystemWindow> {
    let (mut cloaked, mut rect, mut process) = (0_u32, RECT::default(), 0);
    // SAFETY: each call takes any window, and each pointer is valid for writing the size that goes with it.
    let style = unsafe {
        if IsWindowVisible(window) == 0 || IsIconic(window) != 0 {
            return None;
        }
        // Windows on other virtual desktops count as visible.
        DwmGetWindowAttribute(window, DWMWA_CLOAKED as u32, (&raw mut cloaked).cast(), size_of::<u32>() as u32);
        // The plain rectangle takes in a border that is not drawn.
        let bounds = DWMWA_EXTENDED_FRAME_BOUNDS as u32;
        if DwmGetWindowAttribute(window, bounds, (&raw mut rect).cast(), size_of::<RECT>() as u32) != 0 {
            GetWindowRect(window, &raw mut rect);
        }
        GetWindowThreadProcessId(window, &raw mut process);
        GetWindowLongW(window, GWL_EXSTYLE) as u32
    };
    (cloaked == 0).then_some(SystemWindow {
        id: id_of(window)?,
        program: ProgramId(process.into()),
        min: DesktopPos { x: rect.left, y: rect.top },
        max: DesktopPos { x: rect.right, y: rect.bottom },
        kind: if style & (WS_EX_NOACTIVATE | WS_EX_TOOLWINDOW) == 0 { WindowKind::Ordinary } else { WindowKind::Popup },
    })
}

/// For `EnumWindows`, which passes on a pointer to the list.
unsafe extern "system" fn add_window(window: HWND, list: LPARAM) -> BOOL {
    // SAFETY: the list outlives the enumeration, and nothing else uses it meanwhile.
    unsafe { &mut *(list as *mut Vec<SystemWindow>) }.extend(describe(window));
    1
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
            self.keys_pressed();
        }
        Ok(())
    }

    fn keys_pressed(&mut self) -> Keys {
        let Some(Listener(window)) = self.listener else { return Keys::default() };
        let mut message = MSG::default();
        // SAFETY: `message` is valid for writing, and the other arguments are plain values.
        let is_hotkey = unsafe { PeekMessageW(&raw mut message, window, WM_HOTKEY, WM_HOTKEY, PM_REMOVE) } != 0;
        // SAFETY: it takes a plain value. The lowest bit tells of a press since the last call.
        let state = |key: u16| unsafe { GetAsyncKeyState(key.into()) };
        // The key's state covers the combinations that Windows keeps for itself, such as Ctrl+Esc.
        let escape = is_hotkey | (state(VK_ESCAPE) != 0);
        Keys { escape, other: (VK_BACK..=VK_OEM_8).filter(|&key| key != VK_ESCAPE && state(key) & 1 != 0).count() > 0 }
    }

    fn is_busy(&mut self) -> bool {
        // SAFETY: it takes a plain value. The sign tells whether the key is down.
        [VK_SHIFT, VK_CONTROL, VK_MENU, VK_LWIN, VK_RWIN]
            .into_iter()
            .any(|key| unsafe { GetAsyncKeyState(key.into()) } < 0)
    }

    fn input(&mut self) -> Result<Input, DeviceError> {
        // SAFETY: it takes nothing, and gives null for no window.
        Ok(Input { focus: id_of(unsafe { GetForegroundWindow() }), ..Input::default() })
    }

    fn windows(&mut self) -> Result<Vec<SystemWindow>, DeviceError> {
        let mut list = Vec::<SystemWindow>::new();
        // SAFETY: `add_window` takes a pointer to such a list.
        unsafe { EnumWindows(Some(add_window), &raw mut list as LPARAM) };
        Ok(list)
    }

    fn window_at(&mut self, DesktopPos { x, y }: DesktopPos) -> Result<Option<WindowId>, DeviceError> {
        // SAFETY: both take any value, and give null for no window.
        Ok(id_of(unsafe { GetAncestor(WindowFromPoint(POINT { x, y }), GA_ROOT) }))
    }

    fn give_focus(&mut self, WindowId(window): WindowId) -> Result<bool, DeviceError> {
        // SAFETY: it takes any value. It fails unless the person has just used this program.
        Ok(unsafe { SetForegroundWindow(std::ptr::without_provenance_mut(window as usize)) } != 0)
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
