//! The grid as a flat sheet, measured in cells, on which ink is always darker than paper.

use unpuzzle_vision::Point;

use crate::mesh::Mesh;
use crate::pyramid::Pyramid;

/// Levels of 255 added to the paper, so that noise in the dark does not pass for ink.
const DARK_NOISE: f32 = 16.0;
/// A copy of the photo that is this many times as fine as a patch is sampled four times a pixel.
const FINER: f32 = 1.25;

#[derive(Clone, Copy)]
pub(crate) struct Sheet<'a> {
    pub pyramid: &'a Pyramid<'a>,
    pub mesh: &'a Mesh,
    /// Whether the picture has light marks on a dark ground.
    pub is_dark: bool,
}

/// A rectangle of a sheet, as brightness from 0 to 255, row by row.
pub(crate) struct Patch {
    pub width: usize,
    pub light: Vec<f32>,
}

/// The share of the paper's light that is missing.
pub(crate) fn ink(paper: f32, light: f32) -> f32 {
    (paper - light) / (paper + DARK_NOISE)
}

impl Sheet<'_> {
    /// Cells to a side.
    pub fn size(&self) -> usize {
        self.mesh.size()
    }

    /// The top left corner of a cell.
    pub fn corner(&self, cell: usize) -> Point {
        Point::new((cell % self.size()) as f32, (cell / self.size()) as f32)
    }

    /// The photo's pixels to a cell.
    pub fn cell_pixels(&self) -> f32 {
        self.mesh.outline().side() / self.size() as f32
    }

    /// Adds to `sums` the brightness times `weight` at each step along a short line, in a copy of
    /// the photo that has at least `detail` pixels to a cell if it can.
    pub fn add_line(&self, from: Point, step: Point, detail: f32, weight: f32, sums: &mut [f32]) {
        let to = from + step * sums.len() as f32;
        let [from, to] = [from, to].map(|at| self.mesh.at(at.x, at.y));
        let level = self.pyramid.level_showing(self.cell_pixels(), detail);
        if self.is_dark {
            sums.iter_mut().for_each(|sum| *sum += 255.0 * weight);
        }
        let weight = if self.is_dark { -weight } else { weight };
        level.add_line(from, (to - from) / sums.len() as f32, weight, sums);
    }

    /// `width` by `height` pixels from `corner`, with `detail` pixels to a cell.
    pub fn patch(&self, corner: Point, detail: f32, width: usize, height: usize) -> Patch {
        let source =
            self.cell_pixels() * self.pyramid.level_showing(self.cell_pixels(), detail).scale;
        let offsets: &[f32] = if source > FINER * detail { &[0.25, 0.75] } else { &[0.5] };
        let (step, weight) = (Point::new(1.0 / detail, 0.0), (offsets.len() as f32).powi(-2));
        let mut light = vec![0.0; width * height];
        for (y, row) in light.chunks_exact_mut(width).enumerate() {
            for (&right, &down) in offsets.iter().flat_map(|x| offsets.iter().map(move |y| (x, y)))
            {
                let from = corner + Point::new(right, y as f32 + down) / detail;
                self.add_line(from, step, detail, weight, row);
            }
        }
        Patch { width, light }
    }
}
