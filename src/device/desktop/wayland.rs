//! Wayland. Any compositor that xcap can capture can be read; playing needs Sway.
//!
//! Wayland gives a program no global key and no pointer position, so nothing could stop it once it
//! held the mouse. Sway can be put in a binding mode that Esc leaves. The person's own bindings stay
//! as they are, and Esc brings them back even if this program has died.

use swayipc::{Connection, Fallible, Node};

use super::screens::{Geometry, Screens};
use super::{Input, Keys, System, SystemWindow};
use crate::device::{DeviceError, Layout, ProgramId, SystemKind, WindowId, WindowKind};
use crate::geometry::{DesktopPos, Frame, PixelRect};
use crate::language::tr;

const MODE: &str = "gridling";
const MODIFIERS: [&str; 4] = ["Shift+", "Control+", "Mod1+", "Mod4+"];

/// The same test as xcap's.
pub fn is_running() -> bool {
    let has = |name| std::env::var(name).is_ok_and(|value| value.to_lowercase().contains("wayland"));
    has("XDG_SESSION_TYPE") || has("WAYLAND_DISPLAY")
}

pub fn is_sway() -> bool {
    Connection::new().is_ok()
}

#[derive(Default)]
pub struct Wayland {
    screens: Screens,
    /// Open while Esc is taken.
    sway: Option<Connection>,
}

impl Wayland {
    /// What Sway says to `question`; nothing while Esc is not taken.
    fn ask<T: Default>(&mut self, question: impl FnOnce(&mut Connection) -> Fallible<T>) -> Result<T, DeviceError> {
        self.sway.as_mut().map_or_else(|| Ok(T::default()), question).map_err(|_| DeviceError::DisplayLost)
    }
}

/// The windows that show in `node`, from the front to the back.
fn visible_in(node: &Node) -> Vec<&Node> {
    let children = node.floating_nodes.iter().rev().chain(&node.nodes);
    children.flat_map(visible_in).chain((node.visible == Some(true)).then_some(node)).collect()
}

fn run(sway: &mut Connection, command: &str) -> Fallible<()> {
    sway.run_command(command)?.into_iter().collect()
}

fn enter_mode(sway: &mut Connection) -> Fallible<()> {
    for held in 0..1 << MODIFIERS.len() {
        let prefix: String =
            (0..).zip(MODIFIERS).filter(|(bit, _)| held >> bit & 1 == 1).map(|(_, name)| name).collect();
        run(sway, &format!("mode {MODE} bindsym --no-warn --inhibited {prefix}Escape mode default"))?;
    }
    run(sway, &format!("mode {MODE}"))
}

impl System for Wayland {
    fn kind(&self) -> SystemKind {
        SystemKind::Wayland
    }

    fn capture(&mut self, layout: &mut Layout, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        self.screens.capture(layout, region, Geometry::Unreliable).map_err(|error| match error {
            DeviceError::Capture(_) => DeviceError::WaylandLacks(tr!("wayland-no-capture")),
            other => other,
        })
    }

    fn take_escape(&mut self, take: bool) -> Result<(), DeviceError> {
        let no_stop_key = |_| DeviceError::WaylandLacks(tr!("wayland-no-stop-key"));
        if let Some(mut sway) = self.sway.take() {
            run(&mut sway, "mode default").map_err(no_stop_key)?;
        }
        if take {
            let mut sway = Connection::new().map_err(no_stop_key)?;
            let outputs = sway.get_outputs().map_err(no_stop_key)?;
            let mut active = outputs.iter().filter(|output| output.active);
            if !matches!((active.next(), active.next()), (Some(only), None) if only.transform.as_deref() == Some("normal"))
            {
                return Err(DeviceError::WaylandLacks(tr!("wayland-monitors")));
            }
            enter_mode(&mut sway).map_err(no_stop_key)?;
            self.sway = Some(sway);
        }
        Ok(())
    }

    /// Wayland tells of no other key.
    fn keys_pressed(&mut self) -> Keys {
        let has_left_mode = |sway: &mut Connection| !sway.get_binding_state().is_ok_and(|mode| mode == MODE);
        Keys { escape: self.sway.as_mut().is_some_and(has_left_mode), other: false }
    }

    fn input(&mut self) -> Result<Input, DeviceError> {
        self.ask(|sway| {
            let tree = sway.get_tree()?;
            let focus = visible_in(&tree).iter().find(|node| node.focused).map(|node| WindowId(node.id as u64));
            Ok(Input { focus, ..Input::default() })
        })
    }

    fn windows(&mut self) -> Result<Vec<SystemWindow>, DeviceError> {
        self.ask(|sway| {
            let Some(output) = sway.get_outputs()?.into_iter().find(|output| output.active) else {
                return Ok(Vec::new());
            };
            let pixel = |x: i32, y: i32| {
                let scaled = |at: i32| (f64::from(at) * output.scale.unwrap_or(1.0)) as i32;
                DesktopPos { x: scaled(x - output.rect.x), y: scaled(y - output.rect.y) }
            };
            let window = |node: &Node| SystemWindow {
                id: WindowId(node.id as u64),
                program: ProgramId(node.pid.unwrap_or(0) as u64),
                min: pixel(node.rect.x, node.rect.y),
                max: pixel(node.rect.x + node.rect.width, node.rect.y + node.rect.height),
                kind: WindowKind::Ordinary,
            };
            Ok(visible_in(&sway.get_tree()?).into_iter().map(window).collect())
        })
    }

    fn input_settings(&self) -> enigo::Settings {
        // enigo sends each event through every back end that connects, so Xwayland's must not.
        enigo::Settings { linux_delay: 0, x11_display: Some("none".into()), ..Default::default() }
    }
}
