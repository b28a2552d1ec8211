//! Perceptual colour, and grouping colours with no palette given.

use super::stats::quantile;
use crate::geometry::Rgb;

/// Link lengths to try, the likeliest first: a clean picture, close colours, then noise.
const LINKS: [f32; 4] = [0.024, 0.012, 0.006, 0.036];
/// Groups with fewer members say too little about their spread to be judged by it.
const MIN_JUDGED: usize = 3;
/// The spread that rounding alone gives.
const ROUNDING: f32 = 0.004;
/// Groups closer than this look alike to a person, so no game uses both.
const MIN_SEPARATION: f32 = 0.018;

/// A colour in Oklab, where equal distances look about equally different. Black to white is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lab(pub [f32; 3]);

impl From<Rgb> for Lab {
    fn from(rgb: Rgb) -> Self {
        let oklab::Oklab { l, a, b } = oklab::srgb_to_oklab(rgb.into());
        Self([l, a, b])
    }
}

impl From<Lab> for Rgb {
    fn from(Lab([l, a, b]): Lab) -> Self {
        oklab::oklab_to_srgb(oklab::Oklab { l, a, b }).into()
    }
}

impl Lab {
    /// How different two colours look.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (0..3).map(|axis| (self.0[axis] - other.0[axis]).powi(2)).sum::<f32>().sqrt()
    }

    /// The average of `colours`; black if there are none.
    pub fn mean(colours: impl IntoIterator<Item = Self>) -> Self {
        let (mut sum, mut count) = ([0.0; 3], 0.0_f32);
        for colour in colours {
            (0..3).for_each(|axis| sum[axis] += colour.0[axis]);
            count += 1.0;
        }
        Self(sum.map(|total| total / count.max(1.0)))
    }
}

/// The most that two colours differ in any channel.
#[inline]
pub fn channel_gap(a: Rgb, b: Rgb) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// The step from one colour to another, by channel.
#[inline]
pub fn step(from: Rgb, to: Rgb) -> [f32; 3] {
    let along = |channel: usize| f32::from(to[channel]) - f32::from(from[channel]);
    [along(0), along(1), along(2)]
}

/// How many times `unit` fits into `step`, and the length of what is left over.
#[inline]
pub fn project(step: [f32; 3], unit: [f32; 3]) -> (f32, f32) {
    let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let times = dot(step, unit) / dot(unit, unit).max(f32::EPSILON);
    (times, (dot(step, step) - times * times * dot(unit, unit)).max(0.0).sqrt())
}

/// Colours that are the same but for noise.
#[derive(Clone, Debug)]
pub struct Cluster {
    /// Their average.
    pub centre: Lab,
    /// Their root-mean-square distance from it.
    pub spread: f32,
    /// Their places in the input.
    pub members: Vec<usize>,
}

/// Groups `colours` by single linkage, or gives `None` if they do not fall into clear groups.
///
/// Noise is much the same in every group, so one that is far wider than the rest holds two colours,
/// and two that nearly touch are one. Either way another link length is tried.
pub fn cluster(colours: &[Lab]) -> Option<Vec<Cluster>> {
    LINKS.into_iter().map(|link| linked(colours, link)).find(|clusters| {
        let judged = || clusters.iter().filter(|cluster| cluster.members.len() >= MIN_JUDGED);
        let usual = quantile(judged().map(|cluster| cluster.spread), 0.5);
        let apart = |a: &Cluster, b: &Cluster| {
            a.centre.distance(b.centre) >= MIN_SEPARATION.max(2.0 * (a.spread + b.spread)).max(4.0 * usual)
        };
        judged().all(|cluster| cluster.spread <= 2.0 * usual + ROUNDING)
            && judged().enumerate().all(|(at, a)| judged().take(at).all(|b| apart(a, b)))
    })
}

fn linked(colours: &[Lab], link: f32) -> Vec<Cluster> {
    let mut free: Vec<usize> = (0..colours.len()).rev().collect();
    let mut clusters = Vec::new();
    while let Some(first) = free.pop() {
        let (mut members, mut done) = (vec![first], 0);
        while let Some(&member) = members.get(done) {
            members.extend(free.extract_if(.., |&mut other| colours[member].distance(colours[other]) <= link));
            done += 1;
        }
        let centre = Lab::mean(members.iter().map(|&at| colours[at]));
        let squares: f32 = members.iter().map(|&at| colours[at].distance(centre).powi(2)).sum();
        clusters.push(Cluster { centre, spread: (squares / members.len() as f32).sqrt(), members });
    }
    clusters
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(colours: &[Lab]) -> Option<Vec<usize>> {
        cluster(colours).map(|clusters| clusters.iter().map(|cluster| cluster.members.len()).collect())
    }

    #[test]
    fn close_colours_stay_apart_in_a_clean_picture() {
        let palette = [[200, 40, 40], [40, 200, 40], [40, 40, 200], [120, 120, 120], [126, 126, 126]];
        let colours: Vec<Lab> = palette.iter().cycle().take(50).map(|&rgb| rgb.into()).collect();
        assert_eq!(sizes(&colours), Some(vec![10; 5]));
    }

    #[test]
    fn a_gradient_among_colours_is_not_one_of_them() {
        let flat = [[200, 40, 40], [40, 200, 40], [40, 40, 200]].into_iter().cycle().take(30);
        let colours: Vec<Lab> = flat.chain((100..200).map(|gray| [gray; 3])).map(Lab::from).collect();
        assert_eq!(sizes(&colours), None);
    }
}
