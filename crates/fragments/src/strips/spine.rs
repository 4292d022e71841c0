//! The smooth middle line of a bowed strip, which gives the strip a straight frame of its own.
//!
//! In that frame y runs along the spine from one end, and x to its right, both in the pixels of
//! the picture once that is flattened.

use unpuzzle_vision::stats::median;
use unpuzzle_vision::{Homography, Point};

use super::curve;
use super::profile::Profile;

/// Paper cannot bend in its plane within less than about this many widths. Shorter waves are the
/// cut's own, and stay in the edges.
const STIFFNESS_WIDTHS: f32 = 1.75;
/// Nodes for each width of length, and in all.
const NODES_PER_WIDTH: f32 = 3.0;
const NODES: std::ops::RangeInclusive<usize> = 12..=400;

/// A strip's middle line and edges.
#[derive(Clone)]
pub struct Spine {
    picture_from_flat: Homography,
    profile: Profile,
    /// Evenly spaced from end to end, each with the unit vector to its right.
    nodes: Vec<(Point, Point)>,
    /// In pixels.
    pub length: f32,
}

impl Spine {
    /// `None` of an outline that is tiny or has no area.
    pub fn of(outline: &[Point], flat_from_picture: Homography) -> Option<Self> {
        let flat: Vec<Point> = outline.iter().map(|&at| flat_from_picture.apply(at)).collect();
        let profile = Profile::of(&[&flat])?;
        let axis = profile.axis;
        let count = (NODES_PER_WIDTH * profile.length() / profile.width) as usize;
        let count = count.clamp(*NODES.start(), *NODES.end()).min(axis.rows);
        let rows_apart = axis.rows as f32 / count as f32;
        let middle = |node: usize| {
            let rows = node * axis.rows / count..(node + 1) * axis.rows / count;
            median(rows.map(|row| (profile.edges[0][row] + profile.edges[1][row]) / 2.0))
        };
        let sigma = STIFFNESS_WIDTHS * profile.width / (rows_apart * axis.step);
        let middles = curve::smoothed(&(0..count).map(middle).collect::<Vec<_>>(), sigma.max(1.0));

        // The middles stand for the centres of their stretches, so half a stretch is added to each
        // end.
        let point = |node: usize| axis.point((node as f32 + 0.5) * rows_apart - 0.5, middles[node]);
        let mut line = vec![point(0).lerp(point(1), -0.5)];
        line.extend((0..count).map(point));
        line.push(point(count - 1).lerp(point(count - 2), -0.5));
        let (points, length) = evenly_spaced(&line, count);
        let right = |node: usize| {
            let down = points[(node + 1).min(count)] - points[node.saturating_sub(1)];
            -down.normalized().perpendicular()
        };
        let nodes = (0..=count).map(|node| (points[node], right(node))).collect();
        Some(Self { picture_from_flat: flat_from_picture.inverse()?, profile, nodes, length })
    }

    /// The usual distance between the edges, in pixels.
    pub fn width(&self) -> f32 {
        self.profile.width
    }

    /// The unit vector in which the strip runs, on the whole.
    pub fn down(&self) -> Point {
        self.profile.axis.down
    }

    /// The spine's point at `y` in the picture, and a step of one pixel to its right.
    pub fn rib(&self, y: f32) -> (Point, Point) {
        let middle = self.point(0.0, y);
        (middle, (self.point(self.width(), y) - middle) / self.width())
    }

    /// The same on the flat. The spine runs straight on beyond its ends.
    fn flat_rib(&self, y: f32) -> (Point, Point) {
        let index = y / self.length * (self.nodes.len() - 1) as f32;
        let before = (index as usize).min(self.nodes.len() - 2);
        let ((a, a_right), (b, b_right)) = (self.nodes[before], self.nodes[before + 1]);
        let share = index - before as f32;
        (a.lerp(b, share), a_right.lerp(b_right, share.clamp(0.0, 1.0)))
    }

    /// Where a point of the straight frame lies in the picture.
    pub fn point(&self, x: f32, y: f32) -> Point {
        let (middle, right) = self.flat_rib(y);
        self.picture_from_flat.apply(middle + right * x)
    }

    /// How far from the spine the left (0) or right (1) edge is at `y`.
    pub fn reach(&self, side: usize, y: f32) -> f32 {
        let (middle, right) = self.flat_rib(y);
        let sign = if side == 0 { -1.0 } else { 1.0 };
        // The rib is aslant to the profile's rows, so the row in which it meets the edge is found
        // by repeating.
        (0..2).fold(self.width() / 2.0, |reach, _| {
            let (row, across) = self.profile.axis.place_of(middle + right * (sign * reach));
            let short = sign * (curve::at(&self.profile.edges[side], row) - across);
            reach + short * right.cross(self.down())
        })
    }
}

/// The ends of `count` equal stretches of a line, and its length.
fn evenly_spaced(line: &[Point], count: usize) -> (Vec<Point>, f32) {
    let mut distances = vec![0.0];
    for pair in line.windows(2) {
        distances.push(distances[distances.len() - 1] + pair[0].distance(pair[1]));
    }
    let length = distances[line.len() - 1];
    let point = |node: usize| {
        let wanted = length * node as f32 / count as f32;
        let after = distances.partition_point(|&far| far < wanted).clamp(1, line.len() - 1);
        let share = (wanted - distances[after - 1]) / (distances[after] - distances[after - 1]);
        line[after - 1].lerp(line[after], share)
    };
    ((0..=count).map(point).collect(), length)
}
