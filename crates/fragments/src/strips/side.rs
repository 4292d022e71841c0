//! What is kept of a strip once its picture is let go: its frame, and what its two sides show.

use std::sync::LazyLock;

use rayon::prelude::*;
use unpuzzle_vision::RgbImage;
use unpuzzle_vision::stats::{logistic, mean};

use super::band::{Band, Tones};
use super::curve;
use super::evidence::Cut;
use super::network::{self, DEPTH, FEATURES, Reading, STRIDE};
use super::spine::Spine;
use super::track::{Cell, Left, Right, channel};

/// An edge's waves are measured between these two blurs, in working pixels. Finer ones are fibres,
/// and longer ones are the bow.
const FINEST_WAVES: f32 = 2.0;
const LONGEST_WAVES: f32 = 24.0;
/// A steeper slope is a flap or a notch, and counts as this.
const STEEPEST: f32 = 0.25;
/// The depths at which an edge's colour is taken: clear of the cut's white core and its shadow.
const COLOUR_DEPTHS: std::ops::Range<usize> = 2..4;
/// More ink than this is print, and more than `TINT` is no bare paper.
const PRINT: f32 = 0.3;
const TINT: f32 = 0.1;
/// The backing or a shadow may show in so many pixels at the edge.
const STAINED: usize = 2;
/// How far the network sees beyond a cell, in rows.
const BARE_ROWS: usize = 6;
/// A strip with fewer rows of print than this along its sides, less than one letter, is blank.
const LEAST_PRINTED_ROWS: usize = 12;
/// In a margin, less than this share of the rows have print near the edge.
const MARGIN_PRINT: f32 = 0.02;
/// The network alone never makes a strip's way up surer than these log-odds: the print may be of a
/// kind that it does not know.
const SUREST_WAY_UP: f32 = 5.0;
/// Enough rounds for the share of strips that lie upright to settle.
const WAY_UP_ROUNDS: usize = 8;

/// Stands in for every cell without print, in which the network would make much of mere grain.
static BARE: LazyLock<Reading> = LazyLock::new(|| network::read(&[[0.0; DEPTH]; 16 * STRIDE])[8]);

/// One of a strip's long sides.
pub struct Side {
    pub as_right: Right,
    pub as_left: Left,
    /// For each row, clockwise round the strip: from the spine to the edge, in working pixels.
    pub reach: Vec<f32>,
    /// The rows in which there is print.
    printed_rows: usize,
    /// Whether hardly any print runs off its edge.
    pub is_margin: bool,
    /// Whether it shows a picture rather than print on paper.
    pub is_pictorial: bool,
    /// The log-odds that it is a right side of the upright page.
    rightness: f32,
}

/// A strip, ready to be compared and placed.
pub struct Strip {
    /// Its index in the task, and its picture's.
    pub fragment: usize,
    pub picture: usize,
    pub spine: Spine,
    /// The spine's pixels in a working pixel.
    pub scale: f32,
    /// The left and the right, in the spine's frame.
    pub sides: [Side; 2],
    /// How it was cut, which only comparing it shows.
    pub cut: Cut,
    /// The log-odds that its spine runs down the page, by the other strips of its picture.
    laid_upright: f32,
}

impl Strip {
    /// Describes the strips of one picture, each given with its fragment's index.
    pub fn all_in(
        picture: usize,
        pixels: &RgbImage,
        spines: &[(usize, Spine)],
        scale: f32,
    ) -> Vec<Self> {
        let sample = |(_, spine): &(usize, Spine)| {
            [0, 1].map(|side| Band::sample(pixels, spine, side, scale))
        };
        let bands: Vec<[Band; 2]> = spines.par_iter().map(sample).collect();
        let tones = Tones::of(&bands.iter().flatten().collect::<Vec<_>>());
        let describe = |((fragment, spine), bands): (&(usize, Spine), [Band; 2])| Self {
            fragment: *fragment,
            picture,
            spine: spine.clone(),
            scale,
            sides: bands.map(|band| Side::of(band, &tones)),
            cut: Cut::Clean,
            laid_upright: 0.0,
        };
        let mut strips: Vec<Self> = spines.par_iter().zip(bands).map(describe).collect();

        // People often lay all strips one way up, which then holds for those with little print too.
        let laid_upright = (0..WAY_UP_ROUNDS).fold(0.0, |odds, _| {
            let upright: f32 = strips.iter().map(|s| logistic(s.reads_upright() + odds)).sum();
            ((upright + 1.0) / (strips.len() as f32 - upright + 1.0)).ln()
        });
        strips.iter_mut().for_each(|strip| strip.laid_upright = laid_upright);
        strips
    }

    /// The log-odds, by its own print, that its spine runs down the page.
    pub fn reads_upright(&self) -> f32 {
        (self.sides[1].rightness - self.sides[0].rightness).clamp(-SUREST_WAY_UP, SUREST_WAY_UP)
    }

    /// The log-odds that this side is the right one when the page is upright.
    pub fn rightness(&self, side: usize) -> f32 {
        let odds = (self.reads_upright() + self.laid_upright).clamp(-SUREST_WAY_UP, SUREST_WAY_UP);
        if side == 0 { -odds } else { odds }
    }

    /// Whether there is no print along its sides.
    pub fn is_blank(&self) -> bool {
        self.sides.iter().all(|side| side.printed_rows < LEAST_PRINTED_ROWS)
    }
}

impl Side {
    fn of(band: Band, tones: &Tones) -> Self {
        let (ink, hidden) = (tones.ink(&band), tones.hidden(&band));
        let has_print = |row: &[f32]| row[STAINED..].iter().any(|&ink| ink > PRINT);
        let printed: Vec<bool> = ink.iter().map(|row| has_print(row)).collect();
        let [fine, coarse] =
            [FINEST_WAVES, LONGEST_WAVES].map(|sigma| curve::smoothed(&band.reach, sigma));

        // There is a cell at every half of a stride.
        let readings = [0, STRIDE / 2].map(|first| network::read(&ink[first..]));
        let cell_at = |half: usize| {
            let rows = half * STRIDE / 2..half * STRIDE / 2 + STRIDE;
            let near = rows.start.saturating_sub(BARE_ROWS)..ink.len().min(rows.end + BARE_ROWS);
            let is_bare = !tones.is_pictorial && !printed[near.clone()].contains(&true);
            let wave = |row: usize| fine[row] - coarse[row];
            let slope = (wave(rows.end - 1) - wave(rows.start)) / (STRIDE - 1) as f32;
            let slope = (!hidden[near].contains(&true)).then_some(slope);
            let pixels = rows.clone().flat_map(|row| ink[row].iter().zip(&band.colours[row]));
            let tinted = pixels.map(|(&ink, rgb)| f32::from(ink > TINT || tones.is_coloured(rgb)));
            let tint = if tones.is_pictorial { 1.0 } else { mean(tinted) };
            let reading = if is_bare { *BARE } else { readings[half % 2][half / 2] };
            (reading, cell(is_bare, slope, tint, &band.colours[rows]))
        };
        let cells: Vec<_> = (0..2 * readings[0].len() - 1).map(cell_at).collect();

        let bare_product: f32 = BARE.as_right.iter().zip(BARE.as_left).map(|(a, b)| a * b).sum();
        let as_right = cells.iter().step_by(2).map(|&(reading, mut cell)| {
            cell[..FEATURES].copy_from_slice(&reading.as_right);
            cell[channel::BARE] *= -bare_product;
            cell
        });
        let as_left = cells.iter().rev().map(|&(reading, mut cell)| {
            cell[..FEATURES].copy_from_slice(&reading.as_left);
            cell
        });
        let with_print = cells.iter().step_by(2).filter(|(_, cell)| cell[channel::TINT] < 0.5);
        let cut_rows = ink.iter().filter(|row| has_print(&row[..DEPTH / 2])).count();
        Self {
            as_right: Right::new(&as_right.collect::<Vec<_>>()),
            as_left: Left::new(&as_left.collect::<Vec<_>>()),
            printed_rows: printed.iter().filter(|&&is_printed| is_printed).count(),
            is_margin: (cut_rows as f32) < MARGIN_PRINT * ink.len() as f32,
            is_pictorial: tones.is_pictorial,
            rightness: with_print.map(|(reading, _)| reading.rightness - BARE.rightness).sum(),
            reach: band.reach,
        }
    }

    /// In working pixels.
    pub fn length(&self) -> f32 {
        self.reach.len() as f32
    }
}

/// All channels but the network's.
fn cell(is_bare: bool, slope: Option<f32>, tint: f32, rows: &[[[u8; 3]; DEPTH]]) -> Cell {
    let mut cell = [0.0; channel::COUNT];
    cell[channel::BARE] = f32::from(is_bare);
    cell[channel::PAPER] = 1.0;
    cell[channel::EDGE] = f32::from(slope.is_some());
    cell[channel::SLOPE] = slope.unwrap_or(0.0).clamp(-STEEPEST, STEEPEST);
    cell[channel::SLOPE_SQUARED] = cell[channel::SLOPE].powi(2);
    cell[channel::TINT] = tint;
    for (i, colour) in channel::COLOURS.into_iter().enumerate() {
        let pixels = rows.iter().flat_map(|row| &row[COLOUR_DEPTHS]);
        cell[colour] = mean(pixels.map(|pixel| f32::from(pixel[i]))).sqrt();
        cell[channel::COLOURS_SQUARED] += cell[colour].powi(2);
    }
    cell
}
