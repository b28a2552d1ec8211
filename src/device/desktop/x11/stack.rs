//! Lists the top-level windows of an X11 screen, and finds where input would go.

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask,
    GrabMode, GrabStatus, InputFocus, MapState, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use super::XResult;
use crate::device::desktop::{Input, SystemWindow};
use crate::device::{ProgramId, WindowId, WindowKind};
use crate::geometry::DesktopPos;

/// How deep in its frame a window manager puts a program's window, at most.
const FRAME_DEPTH: usize = 3;

pub struct Stack {
    root: Window,
    /// A window that never shows. A grab for it always fails, and the reason tells whether someone else has one.
    never_shown: Window,
    wm_state: Atom,
    wm_pid: Atom,
    active_window: Atom,
    /// The last listing, until a window opens, closes, moves or is raised.
    listed: Option<Vec<SystemWindow>>,
}

impl Stack {
    pub fn new(connection: &RustConnection, root: Window) -> XResult<Self> {
        let never_shown = connection.generate_id()?;
        let (class, plain) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
        connection.create_window(0, never_shown, root, 0, 0, 1, 1, 0, class, 0, &plain)?;
        let changes = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        connection.change_window_attributes(root, &changes)?;
        let atom = |name: &str| -> XResult<Atom> { Ok(connection.intern_atom(false, name.as_bytes())?.reply()?.atom) };
        Ok(Self {
            root,
            never_shown,
            wm_state: atom("WM_STATE")?,
            wm_pid: atom("_NET_WM_PID")?,
            active_window: atom("_NET_ACTIVE_WINDOW")?,
            listed: None,
        })
    }

    /// The server has told of a change.
    pub fn forget(&mut self) {
        self.listed = None;
    }

    /// From the front to the back.
    pub fn windows(&mut self, connection: &RustConnection) -> XResult<Vec<SystemWindow>> {
        let listed = self.listed.take().map_or_else(|| self.list(connection), Ok)?;
        Ok(self.listed.insert(listed).clone())
    }

    fn list(&self, connection: &RustConnection) -> XResult<Vec<SystemWindow>> {
        let ask = |&window: &Window| -> XResult<_> {
            Ok((window, connection.get_window_attributes(window)?, connection.get_geometry(window)?))
        };
        let children = connection.query_tree(self.root)?.reply()?.children;
        let mut windows = Vec::new();
        for (window, attributes, geometry) in children.iter().rev().map(ask).collect::<XResult<Vec<_>>>()? {
            // It may have closed meanwhile.
            let (Ok(attributes), Ok(at)) = (attributes.reply(), geometry.reply()) else { continue };
            if attributes.map_state != MapState::VIEWABLE {
                continue;
            }
            let client = self.client_in(connection, window, FRAME_DEPTH);
            let kind = match client {
                _ if attributes.class == WindowClass::INPUT_ONLY => WindowKind::Invisible,
                None if attributes.override_redirect => WindowKind::Popup,
                _ => WindowKind::Ordinary,
            };
            let min = DesktopPos { x: at.x.into(), y: at.y.into() };
            let [width, height] = [at.width, at.height].map(|side| i32::from(side) + 2 * i32::from(at.border_width));
            let (max, program) = (DesktopPos { x: min.x + width, y: min.y + height }, client.unwrap_or(window));
            let program = self.program_of(connection, program);
            windows.push(SystemWindow { id: WindowId(window.into()), program, min, max, kind });
        }
        Ok(windows)
    }

    fn number(connection: &RustConnection, window: Window, property: Atom) -> Option<u32> {
        connection.get_property(false, window, property, AtomEnum::ANY, 0, 1).ok()?.reply().ok()?.value32()?.next()
    }

    /// The program's own window in `frame`.
    fn client_in(&self, connection: &RustConnection, frame: Window, depth: usize) -> Option<Window> {
        Self::number(connection, frame, self.wm_state).map(|_| frame).or_else(|| {
            let (depth, children) = (depth.checked_sub(1)?, connection.query_tree(frame).ok()?.reply().ok()?.children);
            children.into_iter().rev().find_map(|child| self.client_in(connection, child, depth))
        })
    }

    /// The windows of one connection share the upper bits of their ids. Few pop-ups name their
    /// process, so that is used only to know our own.
    fn program_of(&self, connection: &RustConnection, window: Window) -> ProgramId {
        if Self::number(connection, window, self.wm_pid) == Some(std::process::id()) {
            return ProgramId::own();
        }
        ProgramId(u64::from(window & !connection.setup().resource_id_mask) << u32::BITS)
    }

    /// The window that a click at `pos` would reach, by its shape for input.
    pub fn window_at(&self, connection: &RustConnection, pos: DesktopPos) -> XResult<Option<WindowId>> {
        let found = connection.translate_coordinates(self.root, self.root, pos.x.try_into()?, pos.y.try_into()?)?;
        Ok(id_of(found.reply()?.child))
    }

    /// Asks the window manager to give `frame` the focus, and returns whether there is one to ask.
    pub fn activate(&self, connection: &RustConnection, WindowId(frame): WindowId) -> XResult<bool> {
        /// A request of this kind stands for the person's own, and is not held back.
        const FROM_A_PAGER: u32 = 2;
        let Some(client) = self.client_in(connection, frame.try_into()?, FRAME_DEPTH) else { return Ok(false) };
        let request = ClientMessageEvent::new(32, client, self.active_window, [FROM_A_PAGER, CURRENT_TIME, NONE, 0, 0]);
        let to_the_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        connection.send_event(false, self.root, to_the_manager, request)?.check()?;
        Ok(true)
    }

    pub fn input(&self, connection: &RustConnection) -> XResult<Input> {
        let (window, mode) = (self.never_shown, GrabMode::ASYNC);
        let keyboard = connection.grab_keyboard(false, window, CURRENT_TIME, mode, mode)?;
        let pointer =
            connection.grab_pointer(false, window, EventMask::NO_EVENT, mode, mode, NONE, NONE, CURRENT_TIME)?;
        Ok(Input {
            focus: self.focus(connection)?,
            keyboard_grabbed: keyboard.reply()?.status == GrabStatus::ALREADY_GRABBED,
            pointer_grabbed: pointer.reply()?.status == GrabStatus::ALREADY_GRABBED,
        })
    }

    fn focus(&self, connection: &RustConnection) -> XResult<Option<WindowId>> {
        let mut window = connection.get_input_focus()?.reply()?.focus;
        if window == u32::from(InputFocus::POINTER_ROOT) {
            return Ok(id_of(connection.query_pointer(self.root)?.reply()?.child));
        }
        while window != NONE {
            window = match connection.query_tree(window)?.reply() {
                Ok(tree) if tree.parent == self.root => break,
                Ok(tree) => tree.parent,
                // It has just closed.
                Err(ReplyError::X11Error(_)) => NONE,
                Err(lost) => return Err(lost.into()),
            };
        }
        Ok(id_of(window))
    }
}

fn id_of(window: Window) -> Option<WindowId> {
    (window != NONE).then_some(WindowId(window.into()))
}
