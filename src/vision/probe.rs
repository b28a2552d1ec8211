//! Measures a picture at single places: a colour, or a cut across a line.

use super::colour::{channel_gap, project, step};
use crate::geometry::{Frame, PixelPos, Rgb};

/// The colour at `pos`, or at the nearest place that the picture shows.
#[inline]
pub fn colour_at(frame: &Frame, pos: PixelPos) -> Rgb {
    nearest_pixel(frame, pos.x as i32, pos.y as i32)
}

#[inline(always)]
fn nearest_pixel(frame: &Frame, x: i32, y: i32) -> Rgb {
    let rect = frame.rect();
    let within = |at: i32, start: u32, length: u32| {
        (at.max(0) as u32).saturating_sub(start).min(length.wrapping_sub(1)) as usize
    };
    let at = within(y, rect.y, rect.height) * rect.width as usize + within(x, rect.x, rect.width);
    frame.image().as_raw().as_chunks().0.get(at).map_or([0; 3], |&[r, g, b, _]| [r, g, b])
}

/// The way that a line runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Left to right.
    Across,
    /// Top to bottom.
    Down,
}

impl Axis {
    /// Both axes.
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    /// The other axis.
    pub const fn other(self) -> Self {
        match self {
            Self::Across => Self::Down,
            Self::Down => Self::Across,
        }
    }

    /// A pair given as along and aside this axis, as across and down; or the other way round.
    pub fn orient<T>(self, along: T, aside: T) -> (T, T) {
        match self {
            Self::Across => (along, aside),
            Self::Down => (aside, along),
        }
    }
}

/// The colours met on a short way across a line.
pub struct Cut(Vec<Rgb>);

impl Cut {
    /// Cuts a line that runs along `axis` through `centre`, from `reach` pixels before it to as many after.
    pub fn across(frame: &Frame, axis: Axis, centre: PixelPos, reach: f32) -> Self {
        let reach = ((reach + 0.5) as i32).max(2);
        let (along, middle) = axis.orient(centre.x as i32, centre.y as i32);
        let colour = |aside: i32| {
            // Three pixels along the line even out grain and compression.
            let mut sum = [0; 3];
            for along in [along.saturating_sub(1), along, along.saturating_add(1)] {
                let (x, y) = axis.orient(along, middle.saturating_add(aside));
                let [r, g, b] = nearest_pixel(frame, x, y);
                sum = [sum[0] + u16::from(r), sum[1] + u16::from(g), sum[2] + u16::from(b)];
            }
            [(sum[0] / 3) as u8, (sum[1] / 3) as u8, (sum[2] / 3) as u8]
        };
        Self((-reach..reach + 1).map(colour).collect())
    }

    /// The most that a channel varies: high at a line and at a change of colour alike.
    pub fn contrast(&self) -> u8 {
        let range = |channel: usize| {
            let (low, high) =
                self.0.iter().fold((255, 0), |(low, high), at| (at[channel].min(low), at[channel].max(high)));
            high - low
        };
        range(0).max(range(1)).max(range(2))
    }

    /// How many pixels past the middle of the cut its line is, and how many wide, if it has one.
    pub fn line(&self) -> Option<(f32, usize)> {
        let ends = self.ends();
        let inks: Vec<_> =
            self.0.iter().map(|&at| f32::from(channel_gap(ends[0], at).min(channel_gap(ends[1], at)))).collect();
        let peak = inks.iter().copied().fold(0.0, f32::max);
        let weights = || inks.iter().map(|ink| (ink - peak / 4.0).max(0.0));
        let moment: f32 = weights().enumerate().map(|(at, weight)| at as f32 * weight).sum();
        (peak > 0.0 && 2.0 * peak >= f32::from(self.contrast())).then(|| {
            (
                moment / weights().sum::<f32>() - (self.0.len() / 2) as f32,
                weights().filter(|&weight| weight > 0.0).count(),
            )
        })
    }

    /// The colours at its ends.
    pub fn ends(&self) -> [Rgb; 2] {
        [self.0[0], self.0[self.0.len() - 1]]
    }

    /// The colour at its middle.
    pub fn centre(&self) -> Rgb {
        self.0[self.0.len() / 2]
    }

    /// The step to the colour that stands out most from both ends, from the end that is more like it.
    /// It is nothing at a mere change of colour.
    pub fn ridge(&self) -> [f32; 3] {
        let ends = self.ends();
        let nearer = |colour: Rgb| ends[usize::from(channel_gap(ends[1], colour) < channel_gap(ends[0], colour))];
        let between = |colour: Rgb| project(step(ends[0], colour), step(colour, ends[1])).0 > 0.0;
        let peaks = self.0.iter().copied().filter(|&colour| !between(colour));
        let peak = peaks.max_by_key(|&colour| channel_gap(nearer(colour), colour)).unwrap_or(ends[0]);
        step(nearer(peak), peak)
    }
}
