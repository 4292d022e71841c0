//! Print, wood and grass have lines everywhere, and some of them form a lattice by chance.
//! Following those would be most of the search in a photo with no grid.

use unpuzzle_vision::stats::{mean, median, quantile};

use super::probe::{Crossing, Frame, Probe};
use crate::mesh::Quad;

/// Crossings that lie on average within this many cells of where they are expected are no accident,
/// even amid the moiré of a screen. Chance ones lie 0.08 off.
const IN_PLACE: f32 = 0.05;
/// The rank of a thin line among a seed's sixteen arms: just above the four that a corner lacks.
pub(super) const THIN_RANK: f32 = 0.26;
/// A third of a grey level on mid-grey paper: not even a screenshot is taken to be smoother.
const FAINTEST_TEXTURE: f32 = 0.002;

/// How far lines must stand out from what passes for lines in the middle of their cells.
pub(super) struct Prominence {
    /// Of the arm that is judged, among all.
    rank: f32,
    /// The least ratio of the two strengths.
    least: f32,
}

impl Prominence {
    /// Its thin line. The usual true cell reaches 20, and a patch of texture 0.4. A grid needs only
    /// one cell that passes.
    pub const OF_SEED: Self = Self { rank: THIN_RANK, least: 1.5 };
    /// Its box lines and border. Real grids reach 30, and the usual chance one 3.
    pub const OF_GRID: Self = Self { rank: 0.8, least: 6.0 };

    /// Whether the crossings around these cells are only texture.
    pub fn is_lacking(
        &self,
        probe: Probe,
        crossings: &[Crossing],
        cells: impl IntoIterator<Item = Quad>,
    ) -> bool {
        if mean(crossings.iter().map(|crossing| crossing.shift.length())) <= IN_PLACE {
            return false;
        }
        let in_middle = |cell: Quad| {
            let frame = Frame { at: cell.centre(), across: cell.across(), down: cell.down() };
            probe.crossing(frame).strengths
        };
        let line = quantile(crossings.iter().flat_map(|crossing| crossing.strengths), self.rank);
        line < self.least * (median(cells.into_iter().flat_map(in_middle)) + FAINTEST_TEXTURE)
    }
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;
    use unpuzzle_vision::resize;

    use crate::locate::ruling::Ruling;
    use crate::locate::search;
    use crate::pyramid::Pyramid;

    /// The number of rows of each ruled square that is offered for reading.
    fn sizes_offered(picture: &RgbImage) -> Vec<usize> {
        let mut sizes = Vec::new();
        let note = |ruling: Ruling| {
            sizes.push(ruling.mesh.size());
            true
        };
        search(&Pyramid::new(&picture.into()).unwrap(), note, || {});
        sizes
    }

    #[test]
    fn blotches_offer_no_grid() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let grain = RgbImage::from_fn(160, 160, |_, _| Rgb([random.random(); 3]));
        assert_eq!(sizes_offered(&resize(&grain, 640, 640)), [0; 0]);
    }

    #[test]
    fn faint_lines_amid_moire_do() {
        let screen = RgbImage::from_fn(550, 550, |x, y| {
            let is_inside = [x, y].iter().all(|at| (50..502).contains(at));
            let line = if is_inside && (x % 50 < 2 || y % 50 < 2) { 30.0 } else { 0.0 };
            let (x, y) = (x as f32, y as f32);
            let ripple = (0.9 * x + 0.07 * y).sin() + (0.8 * y - 0.05 * x).sin();
            Rgb([(200.0 + 15.0 * ripple - line) as u8; 3])
        });
        assert!(sizes_offered(&screen).contains(&9));
    }
}
