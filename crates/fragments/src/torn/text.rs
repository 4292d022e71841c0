//! Lines of text, which run on across a true seam: the same way, and level with each other.

use std::f32::consts::PI;

use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::{Homography, Point, stats};

use super::cues::BINS;
use super::patch::{Patch, brightness};
use crate::upright::Lines;

/// A row's ink is compared with that of this many rows to each side, which is a line or two.
const ROWS_AROUND: usize = 16;
/// An edge's heading is measured over this many steps to each side.
const HEADING_SPAN: usize = 5;
/// Lines that are level count in full once the seam crosses this many steps of them.
const FULL_CROSSING: f32 = 20.0;
/// Standard errors at which the lines' votes settle which way is up.
const SURE_VOTE: f32 = 1.8;
const ROWS_PER_STEP: f32 = 4.0;

/// The lines of a scrap.
pub struct Text {
    /// In the picture, and of unit length.
    along: Point,
    forwards: f32,
    /// For each point of the outline, from -1 if it is level with a gap to 1 if with a line.
    ink: Vec<f32>,
    /// The same for each row, and the row of a point of the picture: the first times its distance
    /// across the lines, plus the second.
    rows: Vec<f32>,
    row_from_distance: [f32; 2],
}

/// The same, as they meet an edge.
pub struct Crossings {
    /// Of unit length.
    pub along: Point,
    /// From 1 if the text surely reads that way to -1 if the other.
    pub forwards: f32,
    /// For each point. It fades where the edge runs along the lines.
    pub ink: Vec<f32>,
    /// For each point, the edge's angle to the lines, in [`BINS`] to half a turn.
    pub headings: Vec<u8>,
    /// The ink across the lines, [`ROWS_PER_STEP`] to a step, with the edge's origin in the middle.
    rows: Vec<f32>,
}

impl Text {
    /// `outline` is in the patch's cells.
    pub fn find(patch: &Patch, print: &Raster<f32>, outline: &[Point]) -> Option<Self> {
        let inner = print.blurred().blurred();
        let grey =
            |cell| if inner[cell] > 0.98 { brightness(patch.colours[cell]) } else { f32::NAN };
        let lines = Lines::find(&print.like(grey))?;
        let rows = lines.profile();
        let ink = |row: usize| {
            let around = &rows[row.saturating_sub(ROWS_AROUND)..rows.len().min(row + ROWS_AROUND)];
            let usual = stats::mean(around.iter().copied());
            ((rows[row] - usual) / (usual + 1.0)).min(1.0)
        };
        let rows: Vec<f32> = (0..rows.len()).map(ink).collect();
        let ink = outline.iter().map(|&point| rows[lines.row_of(point)]).collect();
        let first_row = lines.along.cross(patch.in_picture(Point::ZERO)) / patch.cell;
        let row_from_distance = [patch.cell.recip(), lines.row_of(Point::ZERO) as f32 - first_row];
        let votes = lines.votes();
        let error = (1.0 + votes.iter().map(|vote| vote * vote).sum::<f32>()).sqrt();
        let forwards = (votes.iter().sum::<f32>() / error / SURE_VOTE).clamp(-1.0, 1.0);
        Some(Self { along: lines.along, forwards, ink, rows, row_from_distance })
    }

    /// For an edge whose `points` are near these `sources` in the outline.
    pub fn crossings(
        &self,
        centre: Point,
        edge_from_picture: Homography,
        points: &[Point],
        sources: &[usize],
    ) -> Crossings {
        let [from, to] = [-20.0, 20.0].map(|by| edge_from_picture.apply(centre + self.along * by));
        let (along, count) = ((to - from).normalized(), points.len());
        let heading = |index: usize| {
            let way = points[(index + HEADING_SPAN) % count]
                - points[(index + count - HEADING_SPAN % count) % count];
            along.cross(way).atan2(along.dot(way)).rem_euclid(PI)
        };
        let headings: Vec<f32> = (0..count).map(heading).collect();
        let ink =
            sources.iter().zip(&headings).map(|(&i, angle)| self.ink[i] * angle.sin().abs().sqrt());
        let picture_from_edge = edge_from_picture.inverse().unwrap_or_default();
        let half = (ROWS_PER_STEP * points.iter().map(|p| p.length()).fold(0.0, f32::max)) as i32;
        let row = |k: i32| {
            let at = picture_from_edge.apply(along.perpendicular() * (k as f32 / ROWS_PER_STEP));
            between(
                &self.rows,
                self.row_from_distance[0] * self.along.cross(at) + self.row_from_distance[1],
            )
        };
        let bin = |angle: &f32| (angle / PI * BINS as f32) as u8 % BINS as u8;
        Crossings {
            along,
            forwards: self.forwards,
            rows: (-half..=half).map(row).collect(),
            ink: ink.collect(),
            headings: headings.iter().map(bin).collect(),
        }
    }
}

/// The value at a place between indices, or 0 beyond them.
fn between(values: &[f32], place: f32) -> f32 {
    match values.get(place as usize..).filter(|_| place >= 0.0) {
        Some([before, after, ..]) => before + (after - before) * place.fract(),
        _ => 0.0,
    }
}

impl Crossings {
    /// From -1 to 1, for any point of the edge's frame.
    pub fn ink_at(&self, at: Point) -> f32 {
        between(&self.rows, (self.rows.len() / 2) as f32 + self.along.cross(at) * ROWS_PER_STEP)
    }

    /// From -1 to 1, for these pairs of points. `points` are of this side's edge.
    pub fn level(
        &self,
        second: &Self,
        pairs: impl Iterator<Item = [usize; 2]>,
        points: &[Point],
    ) -> f32 {
        let (mut both, mut each, mut low, mut high) = (0.0, 0.0, f32::MAX, f32::MIN);
        for [a, b] in pairs {
            both += self.ink[a] * second.ink[b];
            each += (self.ink[a].powi(2) + second.ink[b].powi(2)) / 2.0;
            let row = self.along.cross(points[a]);
            (low, high) = (low.min(row), high.max(row));
        }
        // A seam with next to no ink says nothing.
        both / (each + 2.0) * ((high - low) / FULL_CROSSING).min(1.0)
    }
}
