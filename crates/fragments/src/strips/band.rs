//! Sampling the paper along a strip's edge, at the working scale, and telling its ink from its
//! paper.
//!
//! Each side is seen with its strip turned so that it is the right side: rows run down a right
//! side and up a left side, which is clockwise round the strip.

use unpuzzle_vision::RgbImage;
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::stats::{median, quantile};

use super::curve;
use super::network::{DEPTH, STRIDE};
use super::spine::Spine;

/// An edge is followed but for waves shorter than about this, in working pixels.
const EDGE_SIGMA: f32 = 1.5;
/// The band starts this far inside the outline, in working pixels, to keep the backing out.
const INSET: f32 = 0.5;
/// The paper's brightness is measured anew after so many rows, since light may be uneven.
const ROWS_LIT_ALIKE: usize = 64;
/// Shade darkens paper to no less than this share of its usual brightness. The rest is print.
const DEEPEST_SHADE: f32 = 0.6;
/// Pixels within this share of the paper's brightness are bare paper.
const BARE_TOLERANCE: f32 = 0.12;
/// A pixel with a channel this far from the paper's hue, of 255, is coloured.
const HUE_TOLERANCE: f32 = 14.0;
/// With less bare paper than this the strips show a picture, whose brightest parts are no paper.
const LEAST_BARE_SHARE: f32 = 0.5;
/// The darkest print is given this much ink, unless it had less than `FAINTEST_INK`.
const DARKEST_INK: f32 = 0.9;
const FAINTEST_INK: f32 = 0.35;
/// Less ink than this is the paper's grain, or print that shows through from its back.
const GRAIN: f32 = 0.06;
/// What lies beside an edge is sampled this far outside the outline, in working pixels.
const OUTSET: f32 = 1.5;
/// Paper and backing whose channels all differ by less, of 255, cannot be told apart by colour.
const LEAST_CONTRAST: f32 = 40.0;

/// The paper along one side of a strip.
pub struct Band {
    /// For each row, from the spine to the edge, in working pixels.
    pub reach: Vec<f32>,
    /// For each row, from the edge inwards.
    pub colours: Vec<[[u8; 3]; DEPTH]>,
    /// For each row, the colour just outside the edge.
    beside: Vec<[f32; 3]>,
}

impl Band {
    /// The left (0) or right (1) side. `scale` is picture pixels in a working pixel.
    pub fn sample(picture: &RgbImage, spine: &Spine, side: usize, scale: f32) -> Self {
        let rows = ((spine.length / scale) as usize / STRIDE).max(2) * STRIDE;
        let sign = if side == 0 { -1.0 } else { 1.0 };
        let y = |row: f32| spine.length / 2.0 + sign * (row - rows as f32 / 2.0) * scale;
        // Samples to a working pixel each way, so that fine screens average out.
        let fine = (scale - 0.3).ceil().clamp(1.0, 4.0) as usize;
        let within =
            |pixel: usize| (0..fine).map(move |i| pixel as f32 + (i as f32 + 0.5) / fine as f32);
        let reach_at = |row| within(row).map(|row| spine.reach(side, y(row))).sum::<f32>();
        let reach: Vec<f32> = (0..rows).map(|row| reach_at(row) / fine as f32 / scale).collect();
        let followed = curve::smoothed(&reach, EDGE_SIGMA);
        let deepest = (spine.width() / scale - 3.0).max(1.0);
        let colours_at = |row: usize| {
            let mut sums = [[0.0; 3]; DEPTH];
            for (middle, right) in within(row).map(|row| spine.rib(y(row))) {
                for (pixel, sum) in sums.iter_mut().enumerate() {
                    for depth in within(pixel) {
                        let x = sign * (followed[row] - INSET - depth.min(deepest)) * scale;
                        let colour = sample_rgb(picture, middle + right * x);
                        *sum = [0, 1, 2].map(|channel| sum[channel] + colour[channel]);
                    }
                }
            }
            sums.map(|sum| sum.map(|channel| (channel / (fine * fine) as f32) as u8))
        };
        let beside = |row: usize| {
            let x = sign * (reach[row] + OUTSET) * scale;
            sample_rgb(picture, spine.point(x, y(row as f32 + 0.5)))
        };
        let beside = (0..rows).map(beside).collect();
        Self { colours: (0..rows).map(colours_at).collect(), reach, beside }
    }

    /// Some of the pixels in some rows.
    fn spot_check(rows: &[[[u8; 3]; DEPTH]]) -> impl Iterator<Item = &[u8; 3]> {
        rows.iter().step_by(2).flat_map(|row| row[2..].iter().step_by(3))
    }

    /// The brightness of the brighter pixels, for each stretch of rows.
    fn highlights(&self) -> impl Iterator<Item = f32> {
        self.colours
            .chunks(ROWS_LIT_ALIKE)
            .map(|rows| quantile(Self::spot_check(rows).map(brightness), 0.8))
    }
}

fn brightness(&[red, green, blue]: &[u8; 3]) -> f32 {
    (f32::from(red) + 2.0 * f32::from(green) + f32::from(blue)) / 4.0
}

fn differs(colour: &[u8; 3], hue: [f32; 3]) -> bool {
    let brightness = brightness(colour);
    (0..3).any(|i| (f32::from(colour[i]) - hue[i] * brightness).abs() > HUE_TOLERANCE)
}

/// How paper and print look in one picture.
pub struct Tones {
    /// The brightness of paper, or of a picture's highlights, up to 255.
    white: f32,
    /// The paper's colour, over its brightness.
    hue: [f32; 3],
    /// What brings the darkest print to `DARKEST_INK`.
    gain: f32,
    /// Whether the strips show a picture rather than print on paper.
    pub is_pictorial: bool,
    /// The usual colour of what they lie on.
    backing: [f32; 3],
}

impl Tones {
    /// From all the bands of a picture.
    pub fn of(bands: &[&Band]) -> Self {
        let colours = || bands.iter().flat_map(|band| Band::spot_check(&band.colours));
        let pixels = || colours().map(brightness);
        let paper = median(bands.iter().flat_map(|band| band.highlights())).max(1.0);
        let pale = || colours().step_by(7).filter(|it| brightness(it) >= DEEPEST_SHADE * paper);
        let hue = [0, 1, 2].map(|i| median(pale().map(|it| f32::from(it[i]) / brightness(it))));
        let stretches =
            bands.iter().flat_map(|b| b.colours.chunks(ROWS_LIT_ALIKE).zip(b.highlights()));
        let bare = stretches.flat_map(|(rows, light)| {
            let light = light.max(DEEPEST_SHADE * paper);
            Band::spot_check(rows).filter(move |it| {
                (brightness(it) / light - 1.0).abs() < BARE_TOLERANCE && !differs(it, hue)
            })
        });
        let is_pictorial = (bare.count() as f32) < LEAST_BARE_SHARE * colours().count() as f32;
        let white = if is_pictorial { quantile(pixels(), 0.98).max(1.0) } else { paper };
        let print =
            pixels().map(|value| 1.0 - value / white).filter(|&ink| ink > FAINTEST_INK / 2.0);
        let gain = DARKEST_INK / quantile(print, 0.97).max(FAINTEST_INK);
        let beside = || bands.iter().flat_map(|band| band.beside.iter().step_by(STRIDE));
        let backing = [0, 1, 2].map(|channel| median(beside().map(|colour| colour[channel])));
        Self { white, hue, gain, is_pictorial, backing }
    }

    /// Whether a pixel has another hue than the paper.
    pub fn is_coloured(&self, colour: &[u8; 3]) -> bool {
        differs(colour, self.hue)
    }

    /// For each row of a band, whether the paper goes on beyond its edge: where another strip
    /// touches it, or the picture ends. The edge there is a guess, and its waves mean nothing.
    pub fn hidden(&self, band: &Band) -> Vec<bool> {
        let apart =
            |a: [f32; 3], b: [f32; 3]| (0..3).map(|i| (a[i] - b[i]).abs()).fold(0.0, f32::max);
        let is_hidden = |(&beside, colours): (&[f32; 3], &[[u8; 3]; DEPTH])| {
            let inside = colours[2].map(f32::from);
            apart(inside, self.backing) > LEAST_CONTRAST
                && 2.0 * apart(beside, inside) < apart(beside, self.backing)
        };
        band.beside.iter().zip(&band.colours).map(is_hidden).collect()
    }

    /// A band's ink, from 0 to 1.
    pub fn ink(&self, band: &Band) -> Vec<[f32; DEPTH]> {
        let light = |highlight: f32| match self.is_pictorial {
            false if highlight >= DEEPEST_SHADE * self.white => highlight,
            _ => self.white,
        };
        let lights: Vec<f32> = band.highlights().map(light).collect();
        let rows = band.colours.iter().enumerate().map(|(row, colours)| {
            let paper = curve::at(&lights, row as f32 / ROWS_LIT_ALIKE as f32 - 0.5);
            let ink = |colour: [u8; 3]| (1.0 - brightness(&colour) / paper) * self.gain;
            colours.map(|colour| ((ink(colour) - GRAIN) / (1.0 - GRAIN)).clamp(0.0, 1.0))
        });
        rows.collect()
    }
}
