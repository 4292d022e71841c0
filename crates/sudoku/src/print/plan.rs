//! Where a grid lies on a page. Inside it lengths are in cells, as `[x, y]` from its top left.

use std::f32::consts::TAU;

use super::drawing::{Drawing, Grey, Item};
use super::font;
use crate::Cell;

/// Corners of the polygon that stands for a circle. A circle as large as a cell then strays by
/// under a thousandth of it.
const CORNERS: usize = 64;

pub(super) type Point = [f32; 2];

pub(super) fn corner(cell: Cell) -> Point {
    [cell.col() as f32, cell.row() as f32]
}

pub(super) fn centre(cell: Cell) -> Point {
    corner(cell).map(|at| at + 0.5)
}

/// The point that lies `length` from `from`, towards `to`.
pub(super) fn towards(from: Point, to: Point, length: f32) -> Point {
    let share = length / (to[0] - from[0]).hypot(to[1] - from[1]);
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

pub(super) struct Plan<'a> {
    pub drawing: &'a mut Drawing,
    /// The grid's top left, and the side of a cell, in the page's units.
    pub origin: Point,
    pub cell: f32,
}

impl Plan<'_> {
    fn on_page(&self, point: Point) -> Point {
        [0, 1].map(|axis| self.origin[axis] + point[axis] * self.cell)
    }

    pub fn rectangle(&mut self, corner: Point, size: [f32; 2], grey: Grey) {
        self.drawing.rectangle(self.on_page(corner), size.map(|side| side * self.cell), grey);
    }

    /// A level or upright line with square ends that reach past its points.
    pub fn rule(&mut self, from: Point, to: Point, width: f32, grey: Grey) {
        let corner = [0, 1].map(|axis| from[axis].min(to[axis]) - width / 2.0);
        self.rectangle(corner, [0, 1].map(|axis| (to[axis] - from[axis]).abs() + width), grey);
    }

    fn polygon(&mut self, points: impl IntoIterator<Item = Point>, grey: Grey) {
        let points = points.into_iter().map(|point| self.on_page(point)).collect();
        self.drawing.items.push(Item::Polygon { points, grey });
    }

    pub fn disc(&mut self, [x, y]: Point, radius: f32, grey: Grey) {
        let angles = (0..CORNERS).map(|corner| TAU * corner as f32 / CORNERS as f32);
        self.polygon(angles.map(|it| [x + radius * it.cos(), y + radius * it.sin()]), grey);
    }

    /// A line through these points, with round ends and bends.
    pub fn line(&mut self, points: &[Point], width: f32, grey: Grey) {
        for pair in points.windows(2) {
            let (a, b, ahead) = (pair[0], pair[1], towards(pair[0], pair[1], width / 2.0));
            let across = [a[1] - ahead[1], ahead[0] - a[0]];
            let corners = [(a, 1.0), (b, 1.0), (b, -1.0), (a, -1.0)];
            self.polygon(
                corners.map(|(at, side)| [0, 1].map(|it| at[it] + side * across[it])),
                grey,
            );
        }
        points.iter().for_each(|&point| self.disc(point, width / 2.0, grey));
    }

    /// Text whose capitals have their middle at the height of `anchor`.
    pub fn text(&mut self, text: &str, anchor: Point, align: f32, size: f32, grey: Grey) {
        let baseline = self.on_page([anchor[0], anchor[1] + font::CAP_HEIGHT * size / 2.0]);
        self.drawing.text(text, baseline, align, size * self.cell, grey);
    }
}
