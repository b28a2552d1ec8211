//! What shapes are worth. A position's value is the sum over its empty points.

use super::shapes::{Shape, Threat};

/// The side to move turns its prospects into threats first, so they count for this many eighths.
pub const MOVER_EIGHTHS: i32 = 11;
/// Two lines that cross at a point are worth their product over this, on top of their sum.
const CROSSING_DIVISOR: i32 = 12;

/// The worth of one line, and its part in a crossing. A four is worth little more than a three,
/// since it is spent as soon as it is played.
const fn line(shape: Shape) -> (i32, i32) {
    match shape {
        Shape::Dead | Shape::ClosedOne => (0, 0),
        Shape::OpenOne => (1, 0),
        Shape::ClosedTwo => (2, 2),
        Shape::OpenTwo => (5, 6),
        Shape::WideTwo => (7, 8),
        Shape::ClosedThree => (8, 11),
        Shape::OpenThree => (20, 24),
        Shape::WideThree => (26, 28),
        Shape::ClosedFour => (24, 30),
        Shape::OpenFour => (70, 30),
        Shape::Five => (120, 0),
    }
}

/// The worth of an empty point at which a stone makes `shapes`, which amount to `threat`.
pub fn value(shapes: [Shape; 4], threat: Threat) -> i16 {
    let lines = shapes.map(line);
    let alone: i32 = lines.iter().map(|line| line.0).sum();
    let crossed: i32 = (0..4).flat_map(|a| (0..a).map(move |b| lines[a].1 * lines[b].1)).sum();
    let decisive = match threat {
        Threat::DoubleThree => 30,
        Threat::FourThree | Threat::OpenFour => 60,
        _ => 0,
    };
    (alone + crossed / CROSSING_DIVISOR + decisive) as i16
}
