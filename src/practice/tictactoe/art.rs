//! The cat, the rabbit and the cover picture, drawn from ellipses and triangles.

use eframe::egui::epaint::EllipseShape;
use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use crate::games::inarow::Side;
use crate::language::tr;

pub const SKY: Color32 = Color32::from_rgb(0xCF, 0xE9, 0xE4);
pub const INK: Color32 = Color32::from_rgb(0x3B, 0x35, 0x45);
const GINGER: Color32 = Color32::from_rgb(0xF2, 0x96, 0x3A);
const STRIPE: Color32 = Color32::from_rgb(0xCC, 0x6C, 0x1E);
const LILAC: Color32 = Color32::from_rgb(0xA5, 0xA6, 0xDC);
const MUZZLE: Color32 = Color32::from_rgb(0xCB, 0xCC, 0xF0);
const PINK: Color32 = Color32::from_rgb(0xF2, 0x8F, 0xA5);
const GRASS: [Color32; 2] = [Color32::from_rgb(0x9C, 0xD0, 0x8F), Color32::from_rgb(0x7D, 0xBE, 0x7A)];
const SUN: Color32 = Color32::from_rgb(0xFF, 0xE2, 0x8A);

/// The animal of `side`.
pub fn name(side: Side) -> String {
    match side {
        Side::X => tr!("cat"),
        Side::O => tr!("rabbit"),
    }
}

/// Draws in a square from -1 to 1 each way.
struct Pen<'a> {
    painter: &'a Painter,
    centre: Pos2,
    radius: f32,
}

impl Pen<'_> {
    fn at(&self, (x, y): (f32, f32)) -> Pos2 {
        self.centre + vec2(x, y) * self.radius
    }

    fn oval(&self, centre: (f32, f32), (width, height): (f32, f32), tilt: f32, colour: Color32) {
        let oval = EllipseShape::filled(self.at(centre), vec2(width, height) * self.radius, colour);
        self.painter.add(oval.with_angle(tilt));
    }

    fn triangle(&self, corners: [(f32, f32); 3], colour: Color32) {
        let mut corners = corners.map(|corner| self.at(corner));
        // Edges are only smoothed properly on a clockwise polygon.
        if (corners[1] - corners[0]).rot90().dot(corners[2] - corners[0]) > 0.0 {
            corners.reverse();
        }
        self.painter.add(Shape::convex_polygon(corners.to_vec(), colour, Stroke::NONE));
    }

    fn line(&self, points: &[(f32, f32)], width: f32, colour: Color32) {
        self.painter.line(points.iter().map(|&point| self.at(point)).collect(), (width * self.radius, colour));
    }

    /// An eye, a cheek and half a smile, on the left for a `way` of -1 and on the right for 1.
    fn half_face(&self, way: f32, down: f32) {
        self.oval((0.33 * way, down), (0.09, 0.12), 0.0, INK);
        self.oval((0.33 * way - 0.03, down - 0.045), (0.032, 0.036), 0.0, Color32::WHITE);
        self.oval((0.54 * way, down + 0.23), (0.12, 0.075), 0.0, PINK);
        let smile = [(0.0, 0.22), (0.03, 0.3), (0.1, 0.335), (0.17, 0.31), (0.2, 0.27)];
        self.line(&smile.map(|(x, y)| (x * way, down + y)), 0.035, INK);
    }

    fn cat(&self) {
        for way in [-1.0, 1.0] {
            self.triangle([(0.82 * way, -0.88), (0.85 * way, -0.05), (0.15 * way, -0.48)], GINGER);
            self.triangle([(0.73 * way, -0.68), (0.74 * way, -0.22), (0.38 * way, -0.44)], PINK);
        }
        self.oval((0.0, 0.16), (0.92, 0.74), 0.0, GINGER);
        for (x, length) in [(-0.19, 0.22), (0.0, 0.32), (0.19, 0.22)] {
            self.triangle([(x - 0.06, -0.55), (x + 0.06, -0.55), (x, length - 0.55)], STRIPE);
        }
        for way in [-1.0, 1.0] {
            self.half_face(way, 0.1);
            for (from, to) in [(0.2, 0.12), (0.42, 0.47)] {
                self.line(&[(0.66 * way, from), (0.98 * way, to)], 0.03, INK);
            }
        }
        self.triangle([(-0.09, 0.23), (0.09, 0.23), (0.0, 0.35)], INK);
    }

    fn rabbit(&self) {
        for way in [-1.0, 1.0] {
            self.oval((0.44 * way, -0.44), (0.25, 0.53), 0.36 * way, LILAC);
            self.oval((0.45 * way, -0.47), (0.11, 0.36), 0.36 * way, PINK);
        }
        self.oval((0.0, 0.34), (0.8, 0.61), 0.0, LILAC);
        self.oval((0.0, 0.57), (0.33, 0.25), 0.0, MUZZLE);
        self.painter.rect_filled(
            Rect::from_min_max(self.at((-0.08, 0.57)), self.at((0.08, 0.73))),
            2.0,
            Color32::WHITE,
        );
        self.half_face(-1.0, 0.25);
        self.half_face(1.0, 0.25);
        self.oval((0.0, 0.43), (0.085, 0.06), 0.0, PINK);
    }
}

/// Draws the face of `side` within `radius` of `centre`.
pub fn face(painter: &Painter, centre: Pos2, radius: f32, side: Side) {
    let pen = Pen { painter, centre, radius };
    match side {
        Side::X => pen.cat(),
        Side::O => pen.rabbit(),
    }
}

/// Draws the two on a hill, under the game's name.
pub fn cover(painter: &Painter, area: Rect) {
    let radius = area.size().min_elem() / 2.0;
    let pen = Pen { painter, centre: area.center(), radius };
    let floor = area.height() / 2.0 / radius;
    pen.oval((0.66, -0.98), (0.2, 0.2), 0.0, SUN);
    for (x, y, size) in [(-0.72, -0.98, 0.1), (-0.57, -1.04, 0.14), (-0.42, -0.98, 0.1)] {
        pen.oval((x, y), (size * 1.3, size), 0.0, Color32::WHITE);
    }
    pen.oval((0.7, floor), (3.0, floor - 0.42), 0.0, GRASS[0]);
    for (side, way, fur) in [(Side::X, -1.0, GINGER), (Side::O, 1.0, LILAC)] {
        pen.oval((0.42 * way, 0.62), (0.24, 0.3), 0.0, fur);
        face(painter, pen.at((0.42 * way, 0.12)), 0.36 * radius, side);
    }
    pen.oval((-0.5, floor), (2.4, floor - 0.74), 0.0, GRASS[1]);
    let text = |y: f32, size: f32, text: String| {
        painter.text(
            pen.centre + Vec2::Y * y * radius,
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(size * radius),
            INK,
        );
    };
    text(-0.62, 0.24, tr!("cover-title"));
    text(-0.4, 0.11, tr!("cover-subtitle"));
    text(floor - 0.14, 0.065, tr!("cover-go-on"));
}
