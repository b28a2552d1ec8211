//! The mark on Windows: a layered window with a region, on a thread of its own that handles its messages.

#![expect(unsafe_code, reason = "calls the operating system")]

use std::ptr::{null, null_mut};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use windows_sys::Win32::Foundation::{POINT, SIZE};
use windows_sys::Win32::Graphics::Gdi::{
    AC_SRC_ALPHA, AC_SRC_OVER, BLENDFUNCTION, CombineRgn, CreateBitmap, CreateCompatibleDC, CreateRectRgn, DeleteDC,
    DeleteObject, RGN_OR, SelectObject, SetWindowRgn,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DestroyWindow, DispatchMessageW, MSG, PM_REMOVE, PeekMessageW, SW_SHOWNOACTIVATE, ShowWindow,
    ULW_ALPHA, UpdateLayeredWindow, WS_EX_LAYERED, WS_EX_NOACTIVATE, WS_EX_TOOLWINDOW, WS_EX_TOPMOST,
    WS_EX_TRANSPARENT, WS_POPUP,
};
use windows_sys::w;

use super::{OPACITY, Picture};
use crate::geometry::DesktopPos;

/// How long a message to the window may wait. Only broadcasts come, as it takes no input.
const MESSAGE_WAIT: Duration = Duration::from_millis(50);

/// Shows `picture` at `corner` until what is returned is dropped.
pub fn show(picture: Picture, corner: DesktopPos) -> Sender<()> {
    let (shown, dropped) = mpsc::channel();
    std::thread::spawn(move || {
        let size = SIZE { cx: picture.bounds.width as i32, cy: picture.bounds.height as i32 };
        let (runs, mut pixels) = (picture.runs(), vec![[0_u8; 4]; (size.cx * size.cy) as usize]);
        for &(run, [r, g, b]) in &runs {
            pixels[(run.y * picture.bounds.width + run.x) as usize..][..run.width as usize].fill([b, g, r, u8::MAX]);
        }
        let style = WS_EX_LAYERED | WS_EX_TRANSPARENT | WS_EX_NOACTIVATE | WS_EX_TOOLWINDOW | WS_EX_TOPMOST;
        let (place, origin) = (POINT { x: corner.x, y: corner.y }, POINT { x: 0, y: 0 });
        let blend = BLENDFUNCTION {
            BlendOp: AC_SRC_OVER as u8,
            BlendFlags: 0,
            SourceConstantAlpha: (OPACITY * 255.0) as u8,
            AlphaFormat: AC_SRC_ALPHA as u8,
        };
        // SAFETY: `pixels` holds the bitmap's every pixel, each other pointer is to a live local or
        // null where that is allowed, and each handle is used on this thread alone and freed once.
        // A call that fails gives a null handle, which the later calls refuse.
        unsafe {
            let (x, y, width, height) = (place.x, place.y, size.cx, size.cy);
            let window = CreateWindowExW(
                style,
                w!("STATIC"),
                w!("Gridling hint"),
                WS_POPUP,
                x,
                y,
                width,
                height,
                null_mut(),
                null_mut(),
                null_mut(),
                null(),
            );
            let outline = CreateRectRgn(0, 0, 0, 0);
            for (run, _) in runs {
                let part = CreateRectRgn(run.x as i32, run.y as i32, run.right() as i32, run.bottom() as i32);
                CombineRgn(outline, outline, part, RGN_OR);
                DeleteObject(part);
            }
            // The window owns the region from here on.
            SetWindowRgn(window, outline, 0);
            let (canvas, bitmap) =
                (CreateCompatibleDC(null_mut()), CreateBitmap(width, height, 1, 32, pixels.as_ptr().cast()));
            SelectObject(canvas, bitmap);
            if UpdateLayeredWindow(window, null_mut(), &place, &size, canvas, &origin, 0, &blend, ULW_ALPHA) != 0 {
                ShowWindow(window, SW_SHOWNOACTIVATE);
            }
            DeleteDC(canvas);
            DeleteObject(bitmap);
            let mut message = MSG::default();
            while dropped.recv_timeout(MESSAGE_WAIT) == Err(RecvTimeoutError::Timeout) {
                while PeekMessageW(&mut message, null_mut(), 0, 0, PM_REMOVE) != 0 {
                    DispatchMessageW(&message);
                }
            }
            DestroyWindow(window);
        }
    });
    shown
}
