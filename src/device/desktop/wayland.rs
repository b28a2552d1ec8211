//! Wayland. Any compositor that xcap can capture can be read; playing needs Sway.
//!
//! Wayland gives a program no global key and no pointer position, so nothing could stop it once it
//! held the mouse. Sway can be put in a binding mode that Esc leaves. The person's own bindings stay
//! as they are, and Esc brings them back even if this program has died.

use swayipc::{Connection, Fallible};

use super::System;
use super::screens::{Geometry, Screens};
use crate::device::{DeviceError, Layout, SystemKind};
use crate::geometry::{DesktopPos, Frame, PixelRect};
use crate::language::tr;

const MODE: &str = "gridling";
const MODIFIERS: [&str; 4] = ["Shift+", "Control+", "Mod1+", "Mod4+"];

/// The same test as xcap's.
pub fn is_running() -> bool {
    let has = |name| std::env::var(name).is_ok_and(|value| value.to_lowercase().contains("wayland"));
    has("XDG_SESSION_TYPE") || has("WAYLAND_DISPLAY")
}

#[derive(Default)]
pub struct Wayland {
    screens: Screens,
    /// Open while Esc is taken.
    sway: Option<Connection>,
    clicked: Option<DesktopPos>,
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

    fn escape_pressed(&mut self) -> bool {
        self.sway.as_mut().is_some_and(|sway| !sway.get_binding_state().is_ok_and(|mode| mode == MODE))
    }

    fn aim(&mut self, pos: DesktopPos) {
        self.clicked = Some(pos);
    }

    fn target_has_focus(&mut self) -> bool {
        let mut check = || {
            let (sway, pos) = (self.sway.as_mut()?, self.clicked?);
            let output = sway.get_outputs().ok()?.into_iter().find(|output| output.active)?;
            let window = sway.get_tree().ok()?.find(|node| node.focused)?.rect;
            let [x, y] = [pos.x, pos.y].map(|pixel| (f64::from(pixel) / output.scale.unwrap_or(1.0)) as i32);
            let (x, y) = (output.rect.x + x - window.x, output.rect.y + y - window.y);
            Some((0..window.width).contains(&x) && (0..window.height).contains(&y))
        };
        check().unwrap_or(false)
    }

    fn input_settings(&self) -> enigo::Settings {
        // enigo sends each event through every back end that connects, so Xwayland's must not.
        enigo::Settings { linux_delay: 0, x11_display: Some("none".into()), ..Default::default() }
    }
}
