//! The windows on a desktop, and which of them gets the input.

use crate::geometry::{Frame, PixelRect, Rgb};

/// What takes the place of other windows in a picture of one.
const HIDDEN: Rgb = [0x37, 0x01, 0x45];

/// Tells one top-level window from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowId(pub u64);

/// Tells the program that one window belongs to from another. It is the process id, where that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProgramId(pub u64);

impl ProgramId {
    /// Gridling itself.
    pub fn own() -> Self {
        Self(std::process::id().into())
    }
}

/// What a window is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowKind {
    /// A program's window or dialog.
    Ordinary,
    /// A menu or a picker. It may grab the input for its program.
    Popup,
    /// It takes input and draws nothing.
    Invisible,
}

/// A top-level window that is on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// Which window it is.
    pub id: WindowId,
    /// Whose it is.
    pub program: ProgramId,
    /// Its place on the canvas, with its frame.
    pub bounds: PixelRect,
    /// What it is for.
    pub kind: WindowKind,
}

/// The windows of a desktop at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WindowStack {
    /// From the front to the back.
    pub windows: Vec<Window>,
    /// The one that keys go to.
    pub focus: Option<WindowId>,
    /// Whether some program takes all keys, whichever window has the focus.
    pub keyboard_grabbed: bool,
    /// Whether some program takes all clicks, wherever they are.
    pub pointer_grabbed: bool,
}

impl WindowStack {
    /// The window `id`, unless it is closed or hidden.
    pub fn get(&self, id: WindowId) -> Option<Window> {
        self.windows.iter().copied().find(|window| window.id == id)
    }

    /// The window that draws `board`: the frontmost in which nearly all of it lies.
    pub fn holder_of(&self, board: PixelRect) -> Option<Window> {
        let area = |rect: PixelRect| u64::from(rect.width) * u64::from(rect.height);
        let holds = |window: &Window| 10 * window.bounds.intersection(board).map_or(0, area) >= 8 * area(board);
        self.windows.iter().copied().find(|window| window.kind != WindowKind::Invisible && holds(window))
    }

    /// The windows that are drawn in front of window `id`.
    pub fn in_front_of(&self, id: WindowId) -> impl Iterator<Item = Window> {
        let in_front = self.windows.iter().copied().take_while(move |window| window.id != id);
        in_front.filter(|window| window.kind != WindowKind::Invisible)
    }

    /// Whether `region` shows window `id` and nothing else.
    pub fn is_alone(&self, id: WindowId, region: PixelRect) -> bool {
        self.get(id).is_some_and(|window| window.bounds.intersection(region) == Some(region))
            && self.in_front_of(id).all(|other| other.bounds.intersection(region).is_none())
    }

    /// `frame` with everything painted out but window `id` and its own pop-ups. A window in front is
    /// left in if it touches `seen_through`.
    pub fn isolate(&self, frame: &Frame, id: WindowId, seen_through: Option<PixelRect>) -> Frame {
        let mut isolated = Frame::plain(frame.rect(), HIDDEN);
        let Some(window) = self.get(id) else { return isolated };
        frame.crop(window.bounds).iter().for_each(|part| isolated.paste(part));
        let is_left_in = |other: &Window| {
            (other.kind, other.program) == (WindowKind::Popup, window.program)
                || seen_through.is_some_and(|place| place.intersection(other.bounds).is_some())
        };
        let covers = self.in_front_of(id).filter(|other| !is_left_in(other));
        for cover in covers.filter_map(|other| other.bounds.intersection(frame.rect())) {
            isolated.paste(&Frame::plain(cover, HIDDEN));
        }
        isolated
    }
}
