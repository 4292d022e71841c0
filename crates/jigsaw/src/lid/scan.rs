//! Tries a pattern at every place and quarter turn of the coarse sheet, in vector lanes.

use std::collections::BTreeMap;

use fearless_simd::{Level, dispatch};
use unpuzzle_vision::Point;
use unpuzzle_vision::stats::mean;

use super::pattern::{Colour, Pattern, Pose, level, mean_colour};
use super::sheet::{COARSE_PER_SIDE, Sheet};
use crate::lowest::Lowest;

/// Places that are tried at once.
const LANES: usize = 16;
/// Of the four dots in a coarse pixel, so many must be on the piece.
const FEWEST_DOTS: usize = 3;
/// How much more or less contrast the lid may have than the piece: glare takes much away.
pub const CONTRASTS: [f32; 2] = [0.6, 2.0];
/// The variance, in squared grey levels, that noise and compression leave in a perfect match.
pub const NOISE: f32 = 1.5;
/// A usual error of the mean colour raises the cost by this share.
const COLOUR_WEIGHT: f32 = 0.1;
/// And no error by more than this, so that a clear print is still found in a strange light.
const MOST_FOR_COLOUR: f32 = 0.6;
/// Glare adds white, so a lid that is paler than the piece counts only by this share.
const GLARE_WEIGHT: f32 = 0.03;
/// The same for a piece that is paler. It catches the light less often, being matt.
const GLOSS_WEIGHT: f32 = 0.15;
/// Places nearer than this, in piece sides, are the same.
pub const SAME_PLACE: f32 = 0.35;
/// A good place is this many coarse pixels wide, at most, on most prints.
const PIXELS_PER_PLACE: usize = 20;

/// A pattern at one quarter turn, as the coarse sheet would show it.
struct Stamp {
    /// From the top left pixel of its bounds, and the level there less the mean.
    taps: Vec<(usize, f32)>,
    /// The piece's centre, and the far corner of its bounds, in pixels from that corner.
    centre: [usize; 2],
    size: [usize; 2],
    variance: f32,
    view: usize,
}

impl Stamp {
    fn new(pattern: &Pattern, turn: usize, view: usize, stride: usize) -> Self {
        let pose = Pose::turned(Point::ZERO, turn);
        let mut pixels: BTreeMap<[i32; 2], (f32, usize)> = BTreeMap::new();
        for (&point, &colour) in pattern.points.iter().zip(&pattern.colours) {
            let at = pose.apply(point) * COARSE_PER_SIDE;
            let pixel = pixels.entry([at.x.floor() as i32, at.y.floor() as i32]).or_default();
            *pixel = (pixel.0 + level(colour, view), pixel.1 + 1);
        }
        pixels.retain(|_, &mut (_, dots)| dots >= FEWEST_DOTS);
        let least = [0, 1].map(|axis| pixels.keys().fold(0, |least, at| at[axis].min(least)));
        let most = [0, 1].map(|axis| pixels.keys().fold(0, |most, at| at[axis].max(most)));
        let level = mean(pixels.values().map(|&(sum, dots)| sum / dots as f32));
        let tap = |([x, y], (sum, dots)): ([i32; 2], (f32, usize))| {
            ((y - least[1]) as usize * stride + (x - least[0]) as usize, sum / dots as f32 - level)
        };
        let taps: Vec<(usize, f32)> = pixels.into_iter().map(tap).collect();
        Self {
            variance: mean(taps.iter().map(|(_, level)| level * level)),
            taps,
            view,
            centre: least.map(|least| least.unsigned_abs() as usize),
            size: [0, 1].map(|axis| (most[axis] - least[axis]) as usize + 1),
        }
    }
}

/// The best `count` distinct places for a pattern that is in the lid's colours, best first.
pub fn best_places(sheet: &Sheet, pattern: &Pattern, view: usize, count: usize) -> Vec<Pose> {
    let colour = mean_colour(pattern.colours.iter().copied());
    let mut lowest = Lowest::new(count * PIXELS_PER_PLACE);
    for turn in 0..4 {
        let stamp = Stamp::new(pattern, turn, view, sheet.width);
        dispatch!(Level::new(), _simd => sweep(sheet, &stamp, colour, turn, &mut lowest));
    }
    let mut places: Vec<Pose> = Vec::new();
    for (_, (turn, pixel)) in lowest.into_sorted() {
        let at = Point::new((pixel % sheet.width) as f32, (pixel / sheet.width) as f32);
        let pose = Pose::turned(sheet.origin + at / COARSE_PER_SIDE, turn);
        if places.len() < count && !places.iter().any(|known| is_same(known, &pose)) {
            places.push(pose);
        }
    }
    places
}

pub fn is_same(a: &Pose, b: &Pose) -> bool {
    a.centre.distance(b.centre) < SAME_PLACE && a.axes[0].dot(b.axes[0]) > 0.5
}

/// Offers every place, as its turn and the pixel at the piece's centre. Rows are taken as one long
/// run, so that a narrow sheet fills the lanes too.
#[inline(always)]
fn sweep(
    sheet: &Sheet,
    stamp: &Stamp,
    colour: Colour,
    turn: usize,
    lowest: &mut Lowest<(usize, usize)>,
) {
    let span = stamp.size[1] * sheet.width + stamp.size[0] + LANES;
    let to_centre = stamp.centre[1] * sheet.width + stamp.centre[0];
    let share = 1.0 / stamp.taps.len() as f32;
    let colour_weight = COLOUR_WEIGHT / sheet.frame.colour_error.powi(2);
    let lanes = |plane: &[f32], first: usize| -> [f32; LANES] {
        *plane[first..].first_chunk().expect("the span leaves room for the lanes")
    };
    let coarse = &sheet.coarse[stamp.view];
    for first in (0..coarse.len().saturating_sub(span)).step_by(LANES) {
        let [mut sums, mut squares, mut products, mut costs] = [[0.0_f32; LANES]; 4];
        for &(offset, level) in &stamp.taps {
            let levels = lanes(coarse, first + offset);
            for lane in 0..LANES {
                sums[lane] += levels[lane];
                squares[lane] += levels[lane] * levels[lane];
                products[lane] += levels[lane] * level;
            }
        }
        let [red, green, blue] = [0, 1, 2].map(|it| lanes(&sheet.means[it], first + to_centre));
        for lane in 0..LANES {
            let variance = squares[lane] * share - (sums[lane] * share).powi(2);
            let left = unexplained(stamp.variance, variance, products[lane] * share);
            let (miss, _) = colour_miss(colour, [red[lane], green[lane], blue[lane]]);
            costs[lane] = left * (1.0 + (colour_weight * miss).min(MOST_FOR_COLOUR));
        }
        if costs.iter().fold(false, |any, &cost| any | (cost < lowest.bar)) {
            for (lane, &cost) in costs.iter().enumerate() {
                if (first + lane) % sheet.width + stamp.size[0] <= sheet.width {
                    lowest.offer(cost, (turn, first + lane + to_centre));
                }
            }
        }
    }
}

/// The squared error of a mean colour, and the grey levels of it that may be glare.
#[inline(always)]
pub fn colour_miss(piece: Colour, lid: Colour) -> (f32, f32) {
    let [red, green, blue] = [lid[0] - piece[0], lid[1] - piece[1], lid[2] - piece[2]];
    let glare = (red + green + blue) / 3.0;
    let forgiven = 1.0 - if glare > 0.0 { GLARE_WEIGHT } else { GLOSS_WEIGHT };
    (red * red + green * green + blue * blue - 3.0 * forgiven * glare * glare, glare.abs())
}

/// The factor that brings the lid's contrast closest to the piece's.
#[inline(always)]
pub fn gain(lid_variance: f32, covariance: f32) -> f32 {
    (covariance / (lid_variance.abs() + f32::EPSILON)).clamp(CONTRASTS[0], CONTRASTS[1])
}

/// The variance of the piece's print that the lid does not account for.
#[inline(always)]
pub fn unexplained(piece_variance: f32, lid_variance: f32, covariance: f32) -> f32 {
    let gain = gain(lid_variance, covariance);
    (piece_variance - 2.0 * gain * covariance + gain * gain * lid_variance).abs() + NOISE
}
