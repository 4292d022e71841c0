//! What the search finds: a ruled square, and which of its cells can be seen.

use unpuzzle_sudoku::Shape;
use unpuzzle_vision::stats::{best_by, quantile};

use super::probe::{Crossing, Polarity, Probe};
use super::smooth;
use crate::mesh::{Mesh, Turn};
use crate::pyramid::Pyramid;

/// A cell's middle must lie this many cells inside the picture for its digit to be legible.
const EDGE_MARGIN: f32 = 0.15;
/// The rank of a typical cell line among all that show.
const THIN_RANK: f32 = 0.35;
/// A line weaker than this share of a typical one does not show.
const FAINTEST: f32 = 0.25;
/// A cell is covered if this many of the eight half-lines around it do not show. A corner of a grid
/// with no border lacks four.
const COVERED_ARMS: usize = 5;

/// A ruled square, which may or may not hold a Sudoku.
#[derive(Clone)]
pub(crate) struct Ruling {
    pub mesh: Mesh,
    /// The boxes that heavier lines mark out, if any do.
    pub boxes: Option<Shape>,
    /// The share of a cell's side that its tile spans; 1 where cells have no frames of their own.
    pub tile: f32,
    /// Whether lines were seen in every row and column, and all of it is in the picture.
    pub is_whole: bool,
}

impl Ruling {
    pub fn new(mesh: Mesh, boxes: Option<Shape>) -> Self {
        Self { mesh, boxes, tile: 1.0, is_whole: true }
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let boxes =
            self.boxes.map(|shape| if turn.swaps_axes() { shape.transposed() } else { shape });
        Self { mesh: self.mesh.turned(turn), boxes, ..*self }
    }

    /// For each cell, whether it lies beyond the picture's edge.
    pub fn outside(&self, pyramid: &Pyramid) -> impl Iterator<Item = bool> {
        self.mesh.quads().map(|cell| !pyramid.contains(cell.centre(), -EDGE_MARGIN * cell.side()))
    }

    /// For each cell, whether it is outside, or its lines are covered by a thumb or by glare.
    pub fn hidden(&self, pyramid: &Pyramid) -> Vec<bool> {
        let (size, (probe, crossings)) = (self.mesh.size(), crossings_of(pyramid, &self.mesh));
        let arms = crossings.iter().flat_map(|crossing| crossing.strengths);
        let faintest = FAINTEST * quantile(arms.filter(|&arm| arm > probe.floor), THIN_RANK);
        let is_covered = |cell: usize| {
            let first = cell / size * (size + 1) + cell % size;
            // Clockwise from the top left; corner `n` has the cell between its arms `n` and `n +
            // 1`.
            let corners = [first, first + 1, first + size + 2, first + size + 1];
            let arms = (0..8).map(|n| crossings[corners[n / 2]].strengths[n.div_ceil(2) % 4]);
            arms.filter(|&arm| arm < faintest).count() >= COVERED_ARMS
        };
        self.outside(pyramid).enumerate().map(|(cell, out)| out || is_covered(cell)).collect()
    }
}

/// What shows at each node of a mesh, in the polarity that shows most.
pub(super) fn crossings_of<'a>(pyramid: &'a Pyramid, mesh: &Mesh) -> (Probe<'a>, Vec<Crossing>) {
    let side = mesh.size() + 1;
    let trials = Polarity::BOTH.map(|polarity| {
        let probe = Probe::new(pyramid, polarity);
        let at = |index: usize| probe.crossing(smooth::frame(mesh, index % side, index / side));
        (probe, (0..side * side).map(at).collect::<Vec<_>>())
    });
    best_by(trials, |(_, crossings)| crossings.iter().flat_map(|found| found.strengths).sum())
        .expect("there are two polarities")
}
