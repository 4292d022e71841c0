//! How a digit looks, apart from which digit it is: its colour, weight, size and place.

use nalgebra::Vector3;
use unpuzzle_vision::stats::{median, quantile};

use crate::digits::network::{INPUT, Input};
use crate::digits::rectify::{CELL, FINE_CELL, photo_from_input};
use crate::mesh::Quad;
use crate::pyramid::Pyramid;

/// Red, green and blue, 0 to 1.
pub(crate) type Colour = Vector3<f32>;

/// Pixels left out all round the input, where the grid's lines are.
const RIM: usize = 5;
/// Paper that differs by this share of a digit's contrast within one cell is partly in shadow.
const SHADOW_STEP: f32 = 0.35;
/// The rank of a stroke's heart among a cell's pixels, and the least ink that is taken for one.
const HEART_RANK: f32 = 0.98;
const LEAST_HEART: f32 = 0.05;
// Shares of the ink at the heart.
/// Ink's colour is taken above this, and paper's below the next, clear of the blurred edge.
const PURE_INK: f32 = 0.85;
const PURE_PAPER: f32 = 0.15;
/// A stroke's edge rises from this to 1 less this.
const EDGE_FOOT: f32 = 0.25;
/// Keeps the logarithms of a blank's measures finite.
const LEAST_MEASURE: f32 = 0.01;

/// Lengths are in cells.
#[derive(Clone, Debug)]
pub(crate) struct Style {
    /// At the heart of the strokes.
    pub ink: Colour,
    pub paper: Colour,
    /// The share of the paper's light that the ink takes away.
    pub contrast: f32,
    pub stroke: f32,
    pub height: f32,
    /// Of the digit's middle, from the top of the cell.
    pub level: f32,
    /// The edge of a shadow runs through the cell, which spoils the other measures.
    pub is_crossed: bool,
}

impl Style {
    pub fn log_contrast(&self) -> f32 {
        self.contrast.max(LEAST_MEASURE).ln()
    }

    pub fn log_stroke(&self) -> f32 {
        self.stroke.max(LEAST_MEASURE).ln()
    }

    /// Of a blank cell, which has only paper.
    pub fn of_blank(pyramid: &Pyramid, quad: Quad) -> Self {
        let places =
            (0..25).map(|index| (8.0 + 4.0 * (index % 5) as f32, 8.0 + 4.0 * (index / 5) as f32));
        let paper = median_colour(places.map(colours(pyramid, quad)));
        Self {
            ink: paper,
            paper,
            contrast: 0.0,
            stroke: 0.0,
            height: 0.0,
            level: 0.5,
            is_crossed: false,
        }
    }

    pub fn of(pyramid: &Pyramid, quad: Quad, input: &Input, contrast: f32) -> Self {
        let inner = || (RIM..INPUT - RIM).flat_map(|y| (RIM..INPUT - RIM).map(move |x| (x, y)));
        let core = || inner().filter(|&(x, y)| x.min(y) >= RIM + 3 && x.max(y) < INPUT - RIM - 3);
        // An app may show the selected cell light on dark.
        let sign = core().map(|(x, y)| input[y * INPUT + x].powi(3)).sum::<f32>().signum();
        let peak =
            quantile(core().map(|(x, y)| sign * input[y * INPUT + x]), HEART_RANK).max(LEAST_HEART);
        let ink = |(x, y): (usize, usize)| (sign * input[y * INPUT + x] / peak).clamp(0.0, 1.0);
        let solid = |at| ((ink(at) - EDGE_FOOT) / (1.0 - 2.0 * EDGE_FOOT)).clamp(0.0, 1.0);
        let colour_at = colours(pyramid, quad);
        let colour = |(x, y): (usize, usize)| colour_at((x as f32 + 0.5, y as f32 + 0.5));

        let area: f32 = inner().map(solid).sum();
        let slope =
            |(x, y)| (solid((x + 1, y)) - solid((x, y))).hypot(solid((x, y + 1)) - solid((x, y)));
        let perimeter: f32 = inner().map(slope).sum();
        let rows: Vec<f32> = (RIM..INPUT - RIM)
            .map(|y| (RIM + 2..INPUT - RIM - 2).map(|x| solid((x, y))).fold(0.0, f32::max))
            .collect();
        let height: f32 = rows.iter().sum();
        let middle = rows.iter().zip(RIM..).map(|(row, y)| row * (y as f32 + 0.5)).sum::<f32>()
            / height.max(1.0);
        Self {
            ink: median_colour(core().filter(|&at| ink(at) > PURE_INK).map(colour)),
            paper: median_colour(inner().step_by(5).filter(|&at| ink(at) < PURE_PAPER).map(colour)),
            contrast,
            stroke: 2.0 * area / perimeter.max(1.0) / CELL,
            height: height / CELL,
            level: (middle - INPUT as f32 / 2.0) / CELL + 0.5,
            is_crossed: paper_spread(input) > SHADOW_STEP,
        }
    }
}

/// How much the lightest paper in each of the cell's four corners differs.
fn paper_spread(input: &Input) -> f32 {
    const PATCH: usize = 3;
    let (near, far) = (RIM, INPUT - RIM - PATCH);
    let papers = [(near, near), (far, near), (near, far), (far, far)].map(|(left, top)| {
        quantile(
            (0..PATCH * PATCH).map(|at| input[(top + at / PATCH) * INPUT + left + at % PATCH]),
            0.0,
        )
    });
    quantile(papers, 1.0) - quantile(papers, 0.0)
}

/// A colour without its brightness.
pub(crate) fn tint(colour: Colour) -> Colour {
    colour.add_scalar(-colour.mean())
}

pub(crate) fn median_colour(colours: impl Iterator<Item = Colour>) -> Colour {
    let colours: Vec<Colour> = colours.collect();
    Colour::from_fn(|channel, _| median(colours.iter().map(|colour| colour[channel])))
}

/// Gives the colour at a point of a cell's input.
fn colours(pyramid: &Pyramid, quad: Quad) -> impl Fn((f32, f32)) -> Colour {
    let colour_at = pyramid.colours_showing(quad.side(), FINE_CELL);
    move |(x, y)| Colour::from(colour_at(photo_from_input(&quad, x, y)).map(f32::from)) / 255.0
}
