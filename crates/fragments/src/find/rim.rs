//! How well a blob's edge could be seen. Around print on paper of the ground's own colour, the
//! outline is only a guess.

use unpuzzle_pieces::polyline::ring_normals;
use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::stats::mean;
use unpuzzle_vision::{Point, polygon};

use super::blobs::Blob;
use super::ground::Ground;
use super::shade::{Shade, minus};

/// In spreads: a colour that differs less is the ground's.
const SAME: f32 = 2.0;
/// In pixels, inwards: where the edge's own line lies, and where the paper behind it does.
const ON_EDGE: [f32; 3] = [-0.5, 0.5, 1.5];
const BEHIND: [f32; 4] = [3.0, 4.5, 6.0, 7.5];
/// With this share of the ground's colour behind the edge, we warn.
const FAINT: f32 = 0.2;
/// Then this share of the edge must show as a line, or it is no edge at all.
const LEAST_TRACED: f32 = 0.92;
/// An outline that is this many times as long as its chords of so many pixels follows the print.
const RAGGED: f32 = 1.17;
const CHORD: usize = 12;

/// Shares of an outline.
pub struct Rim {
    /// With the ground's colour behind it.
    bare: f32,
    /// With something to be seen on it.
    traced: f32,
    /// How many times as long it is as a path through a few of its points.
    winding: f32,
}

impl Rim {
    pub fn of(blob: &Blob, picture: &Raster<Shade>, ground: &Ground) -> Self {
        let differs = |Point { x, y }| {
            let (column, row) = (x as usize, y as usize);
            let colour = picture.get(column.min(picture.width - 1), row.min(picture.height - 1));
            ground.spreads(minus(colour, ground.at(x, y))) > SAME
        };
        let normals = ring_normals(&blob.ring, 2);
        let places = || blob.ring.iter().zip(&normals);
        let behind = places().flat_map(|(&at, &normal)| BEHIND.map(|depth| at - normal * depth));
        let is_traced = |(&at, &normal): (&Point, &Point)| {
            ON_EDGE.iter().any(|&depth| differs(at - normal * depth))
        };
        let chords: Vec<Point> = blob.ring.iter().copied().step_by(CHORD).collect();
        let around = |ring| polygon::edges(ring).map(|(a, b)| a.distance(b)).sum::<f32>();
        Self {
            winding: around(&blob.ring) / around(&chords),
            bare: mean(behind.map(|at| f32::from(!differs(at)))),
            traced: mean(places().map(|place| f32::from(is_traced(place)))),
        }
    }

    /// Whether much of the paper at the edge has the ground's colour.
    pub fn is_faint(&self) -> bool {
        self.bare > FAINT
    }

    /// Whether it winds more than a tear does.
    pub fn is_ragged(&self) -> bool {
        self.winding > RAGGED
    }

    /// Whether the outline only runs round some print.
    pub fn is_unseen(&self) -> bool {
        self.is_faint() && self.traced < LEAST_TRACED
    }
}
