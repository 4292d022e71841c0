//! Laying a row of strips side by side in a plane: each straightened, stretched to meet its
//! neighbours' print, and pushed up against their edges.
//!
//! The work is in working pixels. A strip's own y runs down the plane from the strip's middle.

use unpuzzle_vision::stats::{mean, median};
use unpuzzle_vision::{Homography, Point};

use super::curve;
use super::seam;
use super::side::Strip;
use crate::model::Warp;

/// From one row of a warp's nodes to the next, in working pixels.
const ROW_STEP: f32 = 24.0;
/// Seams are closed but for waves shorter than about this many rows, which would shake the print.
const CLOSING_SIGMA: f32 = 1.5;

/// Where a strip lies in the plane.
pub struct Pose {
    pub plane_from_picture: Homography,
    pub warp: Warp,
}

/// A strip on the plane's rows.
struct Column<'a> {
    strip: &'a Strip,
    /// Which of its sides is on the left.
    left: usize,
    /// For each row, its own y there, and its spine's x in the plane.
    ys: Vec<f32>,
    xs: Vec<f32>,
}

/// The poses of a row of strips, which are given by their left sides.
pub fn side_by_side(strips: &[Strip], chain: &[usize]) -> Vec<Pose> {
    let members = || chain.iter().map(|left| &strips[left / 2]);
    // Far enough each way for a short first strip at either end of a long one.
    let longest = members().map(|strip| strip.sides[0].length()).fold(0.0, f32::max);
    let half = (1.1 * longest / ROW_STEP) as usize + 1;
    let rows: Vec<f32> = (0..=2 * half).map(|row| (row as f32 - half as f32) * ROW_STEP).collect();

    let mut columns: Vec<Column> = Vec::new();
    for (i, &left) in chain.iter().enumerate() {
        let (ys, xs) = (rows.clone(), vec![0.0; rows.len()]);
        let mut column = Column { strip: &strips[left / 2], left: left % 2, ys, xs };
        if let Some(before) = columns.last() {
            column.lean_on(before, &seam::meetings(strips, [chain[i - 1] ^ 1, left]));
        }
        columns.push(column);
    }

    // So far the first strip is straight and even, and the others bear all the bending. Share it.
    let average = |of: for<'a> fn(&'a Column) -> &'a [f32], row: usize| {
        mean(columns.iter().map(|column| of(column)[row]))
    };
    let heights: Vec<f32> = (0..rows.len()).map(|row| average(|c| &c.ys, row)).collect();
    let bends: Vec<f32> = (0..rows.len()).map(|row| average(|c| &c.xs, row)).collect();
    let unit = median(members().map(|strip| strip.scale));
    let places = |column: &Column| -> Vec<Point> {
        (0..rows.len()).map(|row| Point::new(column.xs[row] - bends[row], heights[row])).collect()
    };
    columns.iter().map(|column| column.pose(&places(column), unit)).collect()
}

impl Column<'_> {
    /// From the spine to the left (0) or right (1) edge as it lies in the plane, if it reaches `y`.
    fn reach(&self, edge: usize, y: f32) -> Option<f32> {
        let side = &self.strip.sides[self.left ^ edge];
        let row = side.length() / 2.0 + if edge == 0 { -y } else { y };
        let around = (-2..=2).map(|i| curve::at(&side.reach, row + i as f32 * ROW_STEP / 5.0));
        (y.abs() <= (side.length() - ROW_STEP) / 2.0).then(|| median(around))
    }

    /// Moves it up against the strip to its left.
    fn lean_on(&mut self, before: &Self, meetings: &[[f32; 2]]) {
        let offsets: Vec<[f32; 2]> = meetings.iter().map(|&[a, b]| [a, -b - a]).collect();
        self.ys = before.ys.iter().map(|&y| y + interpolated(&offsets, y)).collect();
        let apart = |(&a, &b)| Some(before.reach(1, a)? + self.reach(0, b)?);
        let apart: Vec<_> = before.ys.iter().zip(&self.ys).map(apart).collect();
        let apart = curve::bridged(&apart)
            .unwrap_or_else(|| vec![self.strip.spine.width() / self.strip.scale; apart.len()]);
        let apart = curve::smoothed(&apart, CLOSING_SIGMA);
        self.xs = before.xs.iter().zip(apart).map(|(x, apart)| x + apart).collect();
    }

    /// Where a point of its own frame lies in its picture.
    fn in_picture(&self, x: f32, y: f32) -> Point {
        let Strip { spine, scale, .. } = self.strip;
        let scale = if self.left == 0 { *scale } else { -scale };
        spine.point(x * scale, spine.length / 2.0 + y * scale)
    }

    /// The rigid pose that best takes its spine to `places`, one for each row, and the warp that
    /// does the rest. `unit` is the plane's pixels in a working pixel.
    fn pose(&self, places: &[Point], unit: f32) -> Pose {
        let ys: Vec<[f32; 2]> = places.iter().zip(&self.ys).map(|(at, &y)| [at.y, y]).collect();
        let xs: Vec<[f32; 2]> = places.iter().map(|at| [at.y, at.x]).collect();
        let heights: Vec<[f32; 2]> = ys.iter().map(|&[height, y]| [y, height]).collect();
        let half = self.strip.sides[0].length() / 2.0;
        let top = interpolated(&heights, -half) - ROW_STEP;
        let count = (2.0 * half / ROW_STEP) as usize + 4;
        let spine: Vec<Point> = (0..count)
            .map(|row| top + row as f32 * ROW_STEP)
            .map(|height| Point::new(interpolated(&xs, height), height))
            .collect();
        let source =
            |at: Point| self.in_picture(at.x - interpolated(&xs, at.y), interpolated(&ys, at.y));

        let seen: Vec<Point> = spine.iter().map(|&at| source(at)).collect();
        let [from, to] =
            [&seen, &spine].map(|all| all.iter().copied().sum::<Point>() / count as f32);
        let turns = seen.iter().zip(&spine).map(|(&a, &b)| (a - from, b - to));
        let angle = turns.map(|(a, b)| Point::new(a.dot(b), a.cross(b))).sum::<Point>().angle();
        let scale = seen[0].distance(seen[count - 1]) / spine[0].distance(spine[count - 1]);
        let zoom = f64::from(unit / scale);
        let plane_from_picture = Homography::translation(to * unit)
            * Homography::scaling(zoom, zoom)
            * Homography::rotation(f64::from(angle))
            * Homography::translation(-from);

        // Across the strip the shift changes in a straight line, so two columns of nodes do.
        let unturned = |step: Point| step.rotated(-angle) * scale;
        let stray = spine.iter().map(|at| (at.x - to.x).abs()).fold(0.0, f32::max);
        let reach = stray + self.strip.spine.width() / self.strip.scale;
        let nodes = spine.iter().flat_map(|at| [-reach, reach].map(|x| Point::new(to.x + x, at.y)));
        let warp = Warp {
            origin: from + unturned(Point::new(-reach, top - to.y)),
            steps: [Point::new(2.0 * reach, 0.0), Point::new(0.0, ROW_STEP)].map(unturned),
            columns: 2,
            shifts: nodes.map(|node| source(node) - from - unturned(node - to)).collect(),
        };
        Pose { plane_from_picture, warp }
    }
}

/// The value at `x` of the broken line through some points, which is level beyond its ends.
fn interpolated(points: &[[f32; 2]], x: f32) -> f32 {
    let after = points.partition_point(|point| point[0] < x);
    let ([x0, y0], [x1, y1]) = (points[after.max(1) - 1], points[after.min(points.len() - 1)]);
    if x1 > x0 { y0 + (y1 - y0) * (x - x0) / (x1 - x0) } else { y0 }
}
