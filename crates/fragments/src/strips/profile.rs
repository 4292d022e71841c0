//! A long shape seen along its axis: where its left and right edges lie, row by row.

use unpuzzle_vision::stats::median;
use unpuzzle_vision::{Point, polygon};

use super::curve;

/// Rows are a pixel apart, unless there would be more than this many.
const MOST_ROWS: f32 = 4000.0;
/// Anything shorter, in pixels, has too few rows to smooth.
const LEAST_LENGTH: f32 = 16.0;

/// Rows at right angles to a shape's long axis.
#[derive(Clone, Copy)]
pub struct Axis {
    /// On the first row.
    origin: Point,
    /// A unit vector along the shape.
    pub down: Point,
    /// From row to row, in pixels.
    pub step: f32,
    pub rows: usize,
}

impl Axis {
    /// The axis of least inertia of some outlines together, unless they are tiny or have no area.
    pub fn of(outlines: &[&[Point]]) -> Option<Self> {
        let anchor = *outlines.first()?.first()?;
        let [mut area, mut x, mut y, mut xx, mut xy, mut yy] = [0.0; 6];
        for (a, b) in outlines.iter().flat_map(|outline| polygon::edges(outline)) {
            let (a, b) = (a - anchor, b - anchor);
            let [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(f64::from);
            let triangle = (ax * by - ay * bx) / 2.0;
            area += triangle;
            x += triangle * (ax + bx) / 3.0;
            y += triangle * (ay + by) / 3.0;
            xx += triangle * (ax * ax + ax * bx + bx * bx) / 6.0;
            yy += triangle * (ay * ay + ay * by + by * by) / 6.0;
            xy += triangle * (2.0 * (ax * ay + bx * by) + ax * by + ay * bx) / 12.0;
        }
        let covariance = |product: f64, a: f64, b: f64| product / area - a * b / (area * area);
        let (skew, excess) = (covariance(xy, x, y), covariance(xx, x, x) - covariance(yy, y, y));
        let axis = Point::from_angle((2.0 * skew).atan2(excess) as f32 / 2.0);
        let down = if axis.x + axis.y < 0.0 { -axis } else { axis };
        let alongs = || outlines.iter().copied().flatten().map(|&point| (point - anchor).dot(down));
        let (start, end) = (alongs().fold(0.0, f32::min), alongs().fold(0.0, f32::max));
        let length = end - start;
        (down.is_finite() && length.is_finite() && length >= LEAST_LENGTH).then(|| {
            let step = (length / MOST_ROWS).max(1.0);
            let origin = anchor + down * (start + step / 2.0);
            Self { origin, down, step, rows: (length / step) as usize }
        })
    }

    /// The point on a row that lies `across` pixels to the right of the axis.
    pub fn point(&self, row: f32, across: f32) -> Point {
        self.origin + self.down * (row * self.step) - self.down.perpendicular() * across
    }

    /// A point's row, and how far to the right it lies.
    pub fn place_of(&self, point: Point) -> (f32, f32) {
        let from_origin = point - self.origin;
        (from_origin.dot(self.down) / self.step, from_origin.cross(self.down))
    }

    /// For each row, where the outlines cross it, from left to right.
    pub fn crossings(&self, outlines: &[&[Point]]) -> Vec<Vec<f32>> {
        let mut rows = vec![Vec::new(); self.rows];
        for (a, b) in outlines.iter().flat_map(|outline| polygon::edges(outline)) {
            let ((a_row, a_across), (b_row, b_across)) = (self.place_of(a), self.place_of(b));
            let [first, end] = [a_row.min(b_row), a_row.max(b_row)].map(|row| row.ceil() as usize);
            for (row, crossings) in rows.iter_mut().enumerate().take(end).skip(first) {
                let share = (row as f32 - a_row) / (b_row - a_row);
                crossings.push(a_across + (b_across - a_across) * share);
            }
        }
        rows.iter_mut().for_each(|row| row.sort_by(f32::total_cmp));
        rows
    }
}

/// The two long edges of a shape.
#[derive(Clone)]
pub struct Profile {
    pub axis: Axis,
    /// The left and the right: for each row, pixels to the right of the axis.
    pub edges: [Vec<f32>; 2],
    /// The median over the rows, in pixels.
    pub width: f32,
}

impl Profile {
    /// The outermost edges of some outlines together.
    pub fn of(outlines: &[&[Point]]) -> Option<Self> {
        let axis = Axis::of(outlines)?;
        let spans = axis.crossings(outlines);
        let spans: Vec<_> = spans.iter().map(|row| Some([*row.first()?, *row.last()?])).collect();
        Self::from_spans(axis, &spans)
    }

    /// From the left and right edge of each row in which they are known. Rows at either end that
    /// hold only a corner are left out.
    pub fn from_spans(axis: Axis, spans: &[Option<[f32; 2]>]) -> Option<Self> {
        let width = median(spans.iter().flatten().map(|[left, right]| right - left));
        let is_full = |span: &Option<[f32; 2]>| span.is_some_and(|[l, r]| r - l >= width / 2.0);
        let (first, last) = (spans.iter().position(is_full)?, spans.iter().rposition(is_full)?);
        let edge = |side: usize| {
            let known = spans[first..=last].iter().map(|span| span.map(|span| span[side]));
            curve::bridged(&known.collect::<Vec<_>>())
        };
        let axis = Axis { origin: axis.point(first as f32, 0.0), rows: last + 1 - first, ..axis };
        let profile = Self { axis, edges: [edge(0)?, edge(1)?], width };
        (width >= 1.0 && profile.length() >= LEAST_LENGTH).then_some(profile)
    }

    /// Along the axis, in pixels.
    pub fn length(&self) -> f32 {
        self.axis.rows as f32 * self.axis.step
    }

    /// The point half way between the edges.
    pub fn middle(&self, row: f32) -> Point {
        let [left, right] = self.edges.each_ref().map(|edge| curve::at(edge, row));
        self.axis.point(row, (left + right) / 2.0)
    }

    /// Clockwise, with a point on every other row.
    pub fn outline(&self) -> Vec<Point> {
        let rows = || (0..self.axis.rows - 1).step_by(2).chain([self.axis.rows - 1]);
        let point = |side: usize, row: usize| self.axis.point(row as f32, self.edges[side][row]);
        rows().map(|row| point(1, row)).chain(rows().rev().map(|row| point(0, row))).collect()
    }
}
