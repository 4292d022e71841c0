//! What is kept of a strip once its picture is let go: its frame, and what its two sides show.

use rayon::prelude::*;
use unpuzzle_vision::RgbImage;
use unpuzzle_vision::stats::mean;

use super::band::{Band, Tones};
use super::curve;
use super::network::{self, DEPTH, FEATURES, Reading, STRIDE};
use super::spine::Spine;

/// An edge's waves are measured between these two blurs, in working pixels. Finer ones are fibres,
/// and longer ones are the bow.
const WAVE_SIGMAS: [f32; 2] = [3.0, 30.0];
/// A steeper slope is a flap or a notch, and counts as this.
const STEEPEST: f32 = 0.25;
/// The depths at which an edge's colour is taken: clear of the cut's white core and its shadow.
const COLOUR_DEPTHS: std::ops::Range<usize> = 2..4;
/// More ink than this is print, and more than `TINT` is no bare paper.
const PRINT: f32 = 0.4;
const TINT: f32 = 0.12;
/// How far the network sees beyond a cell, in rows.
const BARE_ROWS: usize = 8;
/// A strip with fewer rows of print than this along its sides, less than one letter, is blank.
const LEAST_PRINTED_ROWS: usize = 12;
/// In a margin, less than this share of the rows have print near the edge.
const MARGIN_PRINT: f32 = 0.02;
/// The network alone never makes a strip's way up surer than these log-odds: the print may be of a
/// kind that it does not know.
const SUREST_WAY_UP: f32 = 5.0;

/// A side from its top to its bottom, in cells of `STRIDE` rows.
pub struct Track {
    /// The network's descriptions.
    pub print: Vec<[f32; FEATURES]>,
    /// The edge's slope against its general course. Two sides of one cut have the same.
    pub slopes: Vec<f32>,
    /// The square roots of red, green and blue, in which light and noise change things evenly.
    pub colours: Vec<[f32; 3]>,
    /// The share of the band that is no bare paper.
    pub tints: Vec<f32>,
    /// 1 where there is no print within `BARE_ROWS`, else 0.
    pub bare: Vec<f32>,
}

/// One of a strip's long sides.
pub struct Side {
    /// As a right side.
    pub as_right: Track,
    /// As a left side, and the same from half a cell further down.
    pub as_left: [Track; 2],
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
    /// Its index in the task.
    pub fragment: usize,
    pub spine: Spine,
    /// Picture pixels in a working pixel.
    pub scale: f32,
    /// The left and the right, in the spine's frame.
    pub sides: [Side; 2],
}

impl Strip {
    /// Describes the strips of one picture, each given with its fragment's index.
    pub fn all_in(picture: &RgbImage, spines: Vec<(usize, Spine)>, scale: f32) -> Vec<Self> {
        let sample = |(_, spine): &(usize, Spine)| {
            [0, 1].map(|side| Band::sample(picture, spine, side, scale))
        };
        let bands: Vec<[Band; 2]> = spines.par_iter().map(sample).collect();
        let tones = Tones::of(&bands.iter().flatten().collect::<Vec<_>>());
        let describe = |((fragment, spine), bands): ((usize, Spine), [Band; 2])| Self {
            fragment,
            spine,
            scale,
            sides: bands.map(|band| Side::of(band, &tones)),
        };
        spines.into_par_iter().zip(bands).map(describe).collect()
    }

    /// The log-odds that this side is the right one when the page is upright.
    pub fn rightness(&self, side: usize) -> f32 {
        let odds = self.sides[side].rightness - self.sides[1 - side].rightness;
        odds.clamp(-SUREST_WAY_UP, SUREST_WAY_UP)
    }

    /// Whether there is no print along its sides.
    pub fn is_blank(&self) -> bool {
        self.sides.iter().all(|side| side.printed_rows < LEAST_PRINTED_ROWS)
    }
}

impl Side {
    fn of(band: Band, tones: &Tones) -> Self {
        let ink = tones.ink(&band);
        let [fine, coarse] = WAVE_SIGMAS.map(|sigma| curve::smoothed(&band.reach, sigma));
        let waves: Vec<f32> = fine.iter().zip(coarse).map(|(fine, coarse)| fine - coarse).collect();
        let is_printed = |row: &[f32; DEPTH]| row[2..].iter().any(|&ink| ink > PRINT);
        let track = |first: usize, print: Vec<[f32; FEATURES]>| {
            let cells = (0..print.len()).map(|cell| first + cell * STRIDE);
            let slope = |row: usize| (waves[row + STRIDE - 1] - waves[row]) / (STRIDE - 1) as f32;
            let colour = |row: usize| {
                let pixels = band.colours[row..][..STRIDE].iter().flat_map(|r| &r[COLOUR_DEPTHS]);
                [0, 1, 2].map(|i| mean(pixels.clone().map(|pixel| f32::from(pixel[i]))).sqrt())
            };
            let tint = |row: usize| {
                let pixels = ink[row..][..STRIDE].iter().flatten();
                mean(pixels.map(|&ink| f32::from(tones.is_pictorial || ink > TINT)))
            };
            let bare = |row: usize| {
                let near = row.saturating_sub(BARE_ROWS)..ink.len().min(row + STRIDE + BARE_ROWS);
                f32::from(!ink[near].iter().any(is_printed))
            };
            Track {
                slopes: cells.clone().map(|row| slope(row).clamp(-STEEPEST, STEEPEST)).collect(),
                colours: cells.clone().map(colour).collect(),
                tints: cells.clone().map(tint).collect(),
                bare: cells.map(bare).collect(),
                print,
            }
        };
        let upwards = |first: usize, readings: &[Reading]| {
            track(first, readings.iter().map(|reading| reading.as_left).collect()).reversed()
        };
        let (readings, between) = (network::read(&ink), network::read(&ink[STRIDE / 2..]));
        let cells = readings.iter().zip(ink.chunks(STRIDE));
        let printed = cells.filter(|(_, rows)| rows.iter().any(is_printed));
        let cut_rows =
            ink.iter().filter(|row| row[2..DEPTH / 2].iter().any(|&ink| ink > PRINT)).count();
        Self {
            as_right: track(0, readings.iter().map(|reading| reading.as_right).collect()),
            as_left: [upwards(0, &readings), upwards(STRIDE / 2, &between)],
            printed_rows: ink.iter().filter(|row| is_printed(row)).count(),
            is_margin: (cut_rows as f32) < MARGIN_PRINT * ink.len() as f32,
            is_pictorial: tones.is_pictorial,
            rightness: match tones.is_pictorial {
                true => 0.0,
                false => printed.map(|(reading, _)| reading.rightness).sum(),
            },
            reach: band.reach,
        }
    }

    /// In working pixels.
    pub fn length(&self) -> f32 {
        self.reach.len() as f32
    }
}

impl Track {
    fn reversed(mut self) -> Self {
        self.print.reverse();
        self.slopes.reverse();
        self.colours.reverse();
        self.tints.reverse();
        self.bare.reverse();
        self
    }
}
