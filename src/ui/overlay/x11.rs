//! The mark on X11: a shaped window that the window manager does not know of.

use std::error::Error;

use x11rb::connection::Connection;
use x11rb::protocol::shape::{ConnectionExt as _, SK, SO};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeGCAux, ClipOrdering, ConnectionExt as _, CreateGCAux, CreateWindowAux, PropMode, Rectangle,
    WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::{OPACITY, Picture};
use crate::geometry::{DesktopPos, PixelRect};

x11rb::atom_manager! {
    Atoms: AtomsCookie { _NET_WM_WINDOW_OPACITY, _NET_WM_WINDOW_TYPE, _NET_WM_WINDOW_TYPE_DND, _COMPTON_SHADOW, }
}

/// Shows `picture` at `corner` for as long as the connection that is returned stays open.
pub fn show(picture: &Picture, corner: DesktopPos) -> Result<impl Connection + use<>, Box<dyn Error>> {
    let (x11, screen) = x11rb::connect(None)?;
    let (screen, atoms) = (&x11.setup().roots[screen], Atoms::new(&x11)?.reply()?);
    let (width, height) = (picture.bounds.width.try_into()?, picture.bounds.height.try_into()?);
    let [pixmap, pen, window] = [x11.generate_id()?, x11.generate_id()?, x11.generate_id()?];
    let rectangle =
        |&(run, _): &(PixelRect, _)| Rectangle { x: run.x as i16, y: run.y as i16, width: run.width as u16, height: 1 };

    // The server redraws a background by itself, so no event needs handling.
    x11.create_pixmap(screen.root_depth, pixmap, screen.root, width, height)?;
    x11.create_gc(pen, pixmap, &CreateGCAux::new())?;
    let mut runs = picture.runs();
    runs.sort_by_key(|&(_, colour)| colour);
    for alike in runs.chunk_by(|a, b| a.1 == b.1) {
        let [r, g, b] = alike[0].1.map(|channel| u16::from(channel) * 0x101);
        let pixel = x11.alloc_color(screen.default_colormap, r, g, b)?.reply()?.pixel;
        x11.change_gc(pen, &ChangeGCAux::new().foreground(pixel))?;
        x11.poly_fill_rectangle(pixmap, pen, &alike.iter().map(rectangle).collect::<Vec<_>>())?;
    }
    let (x, y, traits) = (
        corner.x.try_into()?,
        corner.y.try_into()?,
        CreateWindowAux::new().background_pixmap(pixmap).override_redirect(1),
    );
    x11.create_window(
        screen.root_depth,
        window,
        screen.root,
        x,
        y,
        width,
        height,
        0,
        WindowClass::INPUT_OUTPUT,
        screen.root_visual,
        &traits,
    )?;

    // Unless both shapes are taken, the window would hide the game or catch its clicks, and is never shown.
    let outline: Vec<_> = runs.iter().map(rectangle).collect();
    for (kind, shape) in [(SK::BOUNDING, &outline[..]), (SK::INPUT, &[])] {
        x11.shape_rectangles(SO::SET, kind, ClipOrdering::UNSORTED, window, 0, 0, shape)?.check()?;
    }
    // A compositor draws no shadow around what is being dragged.
    for (name, kind, value) in [
        (atoms._NET_WM_WINDOW_OPACITY, AtomEnum::CARDINAL, (OPACITY * u32::MAX as f32) as u32),
        (atoms._NET_WM_WINDOW_TYPE, AtomEnum::ATOM, atoms._NET_WM_WINDOW_TYPE_DND),
        (atoms._COMPTON_SHADOW, AtomEnum::CARDINAL, 0),
    ] {
        x11.change_property32(PropMode::REPLACE, window, name, kind, &[value])?;
    }
    x11.change_property8(PropMode::REPLACE, window, AtomEnum::WM_NAME, AtomEnum::STRING, b"Gridling hint")?;
    x11.map_window(window)?.check()?;
    Ok(x11)
}
