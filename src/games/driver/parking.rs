//! Keeps the pointer from lighting anything up: a hover effect or a preview can pass for a move.

use std::time::Duration;

use crate::geometry::{Grid, PixelPos, PixelRect};

/// How far off the board the pointer is parked, in pixels. Much further could be out of the window.
const NEAR: f32 = 14.0;
/// A glide goes in so many steps, a few pixels each.
const GLIDE_STEPS: u8 = 6;

/// Places on `canvas` for the pointer: one just beside `region`, and then some far from it, for when the board has moved.
pub fn parking_places(region: PixelRect, canvas: PixelRect) -> impl Iterator<Item = PixelPos> + use<> {
    let around = move |across: f32, down: f32| {
        let (min, max, middle) = (region.min(), region.max(), region.centre());
        [(min.x - across, middle.y), (max.x + across, middle.y), (middle.x, max.y + down), (middle.x, min.y - down)]
            .map(|(x, y)| PixelPos::new(x, y))
    };
    let near = around(NEAR, NEAR).into_iter().find(|&place| canvas.contains(place));
    let far = around(region.width as f32 / 2.0, region.height as f32 / 2.0);
    std::iter::once(near.unwrap_or(region.min())).chain(far)
}

/// The way of a hand from the rim of `board` to the `place` beside it. Many games clear a hover effect
/// only when they see the pointer in their own margin, which a jump leaves out.
pub fn glide_off(board: &Grid, place: PixelPos) -> Vec<PixelPos> {
    let inside = board.bounds().grown(-board.pitch() / 4.0).nearest_to(place);
    let step = |step: u8| {
        let share = f32::from(step) / f32::from(GLIDE_STEPS);
        PixelPos::new(inside.x + share * (place.x - inside.x), inside.y + share * (place.y - inside.y))
    };
    (0..=GLIDE_STEPS).map(step).collect()
}

/// Where the pointer is, as far as hover effects go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// The device has none.
    Absent,
    /// Wherever the person left it.
    Anywhere,
    /// Where our last move left it.
    OnOurMove,
    /// On its way to its parking place.
    Leaving,
    /// There since this time at the latest.
    Parked(Duration),
}

impl Pointer {
    /// The pointer at the start of play.
    pub const fn new(touch_only: bool) -> Self {
        if touch_only { Self::Absent } else { Self::Anywhere }
    }

    /// It is now at `place`, if there is one at all.
    pub fn set(&mut self, place: Self) {
        if *self != Self::Absent {
            *self = place;
        }
    }

    /// Returns whether it has yet to be parked, and takes that to be done.
    pub fn park(&mut self) -> bool {
        let must_move = self.may_hover();
        if must_move {
            *self = Self::Leaving;
        }
        must_move
    }

    /// Whether nothing has been done to take it off the board.
    pub const fn may_hover(self) -> bool {
        matches!(self, Self::Anywhere | Self::OnOurMove)
    }

    /// A picture has been taken at `now`.
    pub fn see(&mut self, now: Duration) {
        if *self == Self::Leaving {
            *self = Self::Parked(now);
        }
    }

    /// For how long it has been parked at `now`.
    pub const fn parked_time(self, now: Duration) -> Duration {
        match self {
            Self::Absent => Duration::MAX,
            Self::Parked(since) => now.saturating_sub(since),
            Self::Anywhere | Self::OnOurMove | Self::Leaving => Duration::ZERO,
        }
    }
}
