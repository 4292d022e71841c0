//! Cuts a grid into square cells, with the ink of each measured against its own paper.

use unpuzzle_vision::Point;
use unpuzzle_vision::stats::{median, quantile};

use crate::digits::network::{INPUT, Input};
use crate::mesh::{Mesh, Quad, Turn};
use crate::pyramid::Pyramid;

/// Pixels of the input that the cell itself spans. The rim catches handwriting that runs over the
/// lines.
pub(crate) const CELL: f32 = 28.0;
// Pixels left out all round the input when measuring each of these. The network was trained with
// the first two, and with the four numbers after them.
const PAPER_RIM: usize = 4;
const INK_RIM: usize = 7;
const GRAIN_RIM: usize = 5;
const THEME_RIM: usize = 6;
/// In levels of 255. Keeps a black cell from dividing by zero.
const DARKEST_PAPER: f32 = 10.0;
/// The rank of a stroke's heart among a cell's pixels, and of a clear digit among the cells.
const TOP_RANK: f32 = 0.98;
/// Ink fainter than this share of print is strengthened no further.
const FAINTEST_INK: f32 = 0.15;
/// Inputs are cut off at this many times the ink of print.
const MOST_INK: f32 = 2.0;
/// The rank of a usual given among the cells, a fifth of which hold one.
const GIVEN_RANK: f32 = 0.88;
/// The least contrast that is taken for print.
const LEAST_PRINT: f32 = 0.04;
/// The rank of bare paper among a cell's pixels, and of a bare cell among all. Both are low,
/// because a finished puzzle has ink over much of every cell.
const GRAIN_RANKS: (f32, f32) = (0.25, 0.3);
const ROUGH_RANK: f32 = 0.8;
/// A copy of the photo with more pixels than this to a cell is sampled four times for each input.
pub(crate) const FINE_CELL: f32 = 1.25 * CELL;
/// Where marks are wiped out, a grid may have no digits at all. What is left of the marks must not
/// pass for its print.
const LEAST_PRINT_AMONG_CLUTTER: f32 = 0.3;
/// A blank cell with this much ink somewhere may hold a pencil mark.
const PENCIL_INK: f32 = 0.35;

pub(crate) struct Cells {
    /// In reading order. Ink is positive, and about 1 for a printed digit, in a dark theme too.
    pub inputs: Vec<Input>,
    /// The share of the paper's light that the ink in the middle of each cell takes away.
    pub contrasts: Vec<f32>,
    /// The part of the photo that each cell stands for.
    pub quads: Vec<Quad>,
    /// How rough the paper is, as a share of the digits' contrast.
    pub grain: f32,
    /// The same for its rougher cells.
    pub worst_grain: f32,
    /// Whether the marks are lighter than their ground.
    pub is_dark: bool,
}

impl Cells {
    /// A `zoom` above 1 takes only the middle of each cell. `training/digits/cells.py` scales ink
    /// in the same way.
    pub fn cut(pyramid: &Pyramid, mesh: &Mesh, zoom: f32) -> Self {
        Self::cut_without(pyramid, mesh, zoom, None)
    }

    /// Leaves bare paper wherever `clutter` holds for a cell and a place in it, in cells.
    pub fn cut_without(
        pyramid: &Pyramid,
        mesh: &Mesh,
        zoom: f32,
        clutter: Option<&dyn Fn(usize, Point) -> bool>,
    ) -> Self {
        let quads: Vec<Quad> = mesh.quads().map(|quad| quad.middle(1.0 / zoom)).collect();
        let mut inputs: Vec<Input> = quads.iter().map(|&quad| sample(pyramid, quad)).collect();
        let is_dark = is_dark_theme(&inputs);
        if is_dark {
            inputs.as_flattened_mut().iter_mut().for_each(|light| *light = 255.0 - *light);
        }
        for input in &mut inputs {
            let paper = median(middle(input, PAPER_RIM));
            *input = input.map(|light| (paper - light) / paper.max(DARKEST_PAPER));
        }
        let roughness =
            |ink: &Input| quantile(middle(ink, GRAIN_RIM).into_iter().map(f32::abs), GRAIN_RANKS.0);
        let roughness: Vec<f32> = inputs.iter().step_by(2).map(roughness).collect();
        if let Some(is_clutter) = clutter {
            let share =
                |pixel: usize| (pixel as f32 + 0.5 - INPUT as f32 / 2.0) / CELL / zoom + 0.5;
            for (at, ink) in inputs.as_flattened_mut().iter_mut().enumerate() {
                if is_clutter(
                    at / (INPUT * INPUT),
                    Point::new(share(at % INPUT), share(at / INPUT % INPUT)),
                ) {
                    *ink = 0.0;
                }
            }
        }
        let least_print = if clutter.is_some() { LEAST_PRINT_AMONG_CLUTTER } else { LEAST_PRINT };
        let contrasts: Vec<f32> = inputs
            .iter()
            .map(|ink| quantile(middle(ink, INK_RIM).into_iter().map(f32::abs), TOP_RANK))
            .collect();
        let ranked = |share| quantile(contrasts.iter().map(|contrast| contrast.min(1.0)), share);
        // The second term is for a grid that is nearly empty.
        let printed = ranked(GIVEN_RANK).max(ranked(TOP_RANK) / 2.0).max(least_print);
        let [grain, worst_grain] = [GRAIN_RANKS.1, ROUGH_RANK]
            .map(|rank| quantile(roughness.iter().copied(), rank) / printed);
        for (input, &own) in inputs.iter_mut().zip(&contrasts) {
            // Faint ink is strengthened only half way, so that pencil can still be told from
            // show-through.
            let scale = own.max((own.max(FAINTEST_INK * printed) * printed).sqrt());
            *input = input.map(|ink| (ink / scale).clamp(-MOST_INK, MOST_INK));
        }
        Self { inputs, contrasts, quads, grain, worst_grain, is_dark }
    }
}

pub(crate) fn has_ink(input: &Input) -> bool {
    middle(input, GRAIN_RIM).into_iter().any(|ink| ink > PENCIL_INK)
}

pub(crate) fn turned(input: &Input, turn: Turn) -> Input {
    let mut result = [0.0; INPUT * INPUT];
    result.iter_mut().zip(turn.apply(input, INPUT)).for_each(|(target, value)| *target = value);
    result
}

/// The input magnified about its middle, and moved by some pixels.
pub(crate) fn moved(input: &Input, zoom: f32, right: f32, down: f32) -> Input {
    let middle = (INPUT - 1) as f32 / 2.0;
    let source = |pixel: usize, shift: f32| {
        let at = ((pixel as f32 - middle - shift) / zoom + middle).clamp(0.0, 2.0 * middle);
        let before = (at as usize).min(INPUT - 2);
        [(before, 1.0 - (at - before as f32)), (before + 1, at - before as f32)]
    };
    std::array::from_fn(|index| {
        let row = |y: usize| {
            source(index % INPUT, right)
                .map(|(x, share)| share * input[y * INPUT + x])
                .iter()
                .sum::<f32>()
        };
        source(index / INPUT, down).map(|(y, share)| share * row(y)).iter().sum()
    })
}

/// Where a point of the input, in its pixels, lies in the photo.
pub(crate) fn photo_from_input(quad: &Quad, x: f32, y: f32) -> Point {
    let share = |pixels: f32| (pixels - INPUT as f32 / 2.0) / CELL + 0.5;
    quad.at(share(x), share(y))
}

/// The input without a rim of this many pixels.
fn middle(input: &Input, rim: usize) -> Vec<f32> {
    let rows: Vec<&[f32]> =
        (rim..INPUT - rim).map(|y| &input[y * INPUT + rim..][..INPUT - 2 * rim]).collect();
    rows.concat()
}

fn sample(pyramid: &Pyramid, quad: Quad) -> Input {
    let level = pyramid.level_showing(quad.side(), FINE_CELL);
    let offsets: &[f32] =
        if quad.side() * level.scale > FINE_CELL { &[0.25, 0.75] } else { &[0.5] };
    let weight = 1.0 / (offsets.len() * offsets.len()) as f32;
    let mut input = [0.0; INPUT * INPUT];
    for (y, row) in input.chunks_exact_mut(INPUT).enumerate() {
        for down in offsets {
            let start = photo_from_input(&quad, 0.0, y as f32 + down);
            let step = photo_from_input(&quad, 1.0, y as f32 + down) - start;
            offsets
                .iter()
                .for_each(|&right| level.add_line(start + step * right, step, weight, row));
        }
    }
    input
}

/// Whether the marks in the cells are mostly lighter than their ground.
fn is_dark_theme(lights: &[Input]) -> bool {
    let skew = |light: &Input| {
        let [low, ground, high] =
            [1.0 - TOP_RANK, 0.5, TOP_RANK].map(|share| quantile(middle(light, THEME_RIM), share));
        (high - ground) - (ground - low)
    };
    lights.iter().map(skew).sum::<f32>() > 0.0
}
