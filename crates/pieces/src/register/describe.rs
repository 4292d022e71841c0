//! Gives a spot a direction and a signature: SIFT's histograms of gradients, each count reduced to
//! low, middling or high, so that two signatures compare in a few instructions.

use std::array::from_fn;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use unpuzzle_vision::Point;

use super::plane::Plane;

/// Gradients sampled each way.
const SAMPLES: usize = 16;
/// From one sample to the next, in blurs of the spot: for its direction, and for its signature.
const STEPS: (f32, f32) = (0.55, 0.75);
/// Bins of the histogram that gives the direction.
const DIRECTIONS: usize = 36;
/// A second direction this strong, against the first, makes a second feature.
const RIVAL: f32 = 0.8;

/// Two bits for each of 4 by 4 cells and 8 directions.
pub type Signature = [u64; 4];

/// A spot that can be recognised in another picture.
#[derive(Clone, Copy, Debug)]
pub struct Feature {
    pub at: Point,
    /// Its direction, as long as its blur.
    pub axis: Point,
    pub signature: Signature,
}

/// From 0 to 256. Unrelated features differ by about 100.
#[inline(always)]
pub fn unlikeness(a: &Signature, b: &Signature) -> u32 {
    (0..4).map(|word| (a[word] ^ b[word]).count_ones()).sum()
}

/// Reports a feature for each main direction of the spot.
pub fn describe(layer: &Plane, at: Point, blur: f32, mut found: impl FnMut(Feature)) {
    let mut votes = [0.0; DIRECTIONS];
    for (strength, turns) in gradients(layer, at, Point::new(STEPS.0 * blur, 0.0), 3.0) {
        let bin = turns * DIRECTIONS as f32;
        let (before, part) = (bin as usize, bin - (bin as i32) as f32);
        votes[before % DIRECTIONS] += strength * (1.0 - part);
        votes[(before + 1) % DIRECTIONS] += strength * part;
    }
    let around = |votes: &[f32; DIRECTIONS], bin: usize| {
        [DIRECTIONS - 1, 0, 1].map(|step| votes[(bin + step) % DIRECTIONS])
    };
    for _ in 0..2 {
        votes = from_fn(|bin| around(&votes, bin).iter().sum());
    }
    let most = votes.into_iter().fold(0.0, f32::max);
    for bin in 0..DIRECTIONS {
        let [before, here, after] = around(&votes, bin);
        if here >= RIVAL * most && here > before && here >= after {
            let peak = bin as f32 + (after - before) / (2.0 * (2.0 * here - before - after));
            let axis = Point::from_angle(peak * TAU / DIRECTIONS as f32) * blur;
            found(Feature { at, axis, signature: signature(layer, at, axis) });
        }
    }
}

fn signature(layer: &Plane, at: Point, axis: Point) -> Signature {
    // With a spare cell on every side, and a ninth direction that is the first again.
    let mut cells = [[[0.0f32; 9]; 6]; 6];
    for (i, (strength, turns)) in gradients(layer, at, axis * STEPS.1, 12.0).into_iter().enumerate()
    {
        let split = |position: f32| (position as i32 as usize, position - (position as i32) as f32);
        let cell = |sample: usize| split((sample as f32 + 2.5) / 4.0);
        let ((x, across), (y, down)) = (cell(i % SAMPLES), cell(i / SAMPLES));
        let (bin, part) = split((turns * 8.0).min(7.999));
        for (y, share) in [(y, 1.0 - down), (y + 1, down)] {
            for (x, share) in [(x, share * (1.0 - across)), (x + 1, share * across)] {
                cells[y][x][bin] += strength * share * (1.0 - part);
                cells[y][x][bin + 1] += strength * share * part;
            }
        }
    }
    // The bits of a positive number sort as it does.
    let counts: [u32; 128] = from_fn(|i| {
        let cell = &cells[1 + i / 32][1 + i / 8 % 4];
        (cell[i % 8] + if i % 8 == 0 { cell[8] } else { 0.0 }).to_bits()
    });
    let mut sorted = counts;
    let limits = [52, 94].map(|rank| *sorted.select_nth_unstable(rank).1);
    from_fn(|word| {
        let half = &counts[word % 2 * 64..][..64];
        half.iter().fold(0, |bits, &count| bits << 1 | u64::from(count > limits[word / 2]))
    })
}

/// The strength and direction, in turns, of the gradients on a square grid whose rows run along
/// `step`. Strengths fade over `fading` samples from the middle.
fn gradients(
    layer: &Plane,
    at: Point,
    step: Point,
    fading: f32,
) -> [(f32, f32); SAMPLES * SAMPLES] {
    let (down, middle) = (Point::new(-step.y, step.x), (SAMPLES + 1) as f32 / 2.0);
    let mut levels = [[0.0; SAMPLES + 2]; SAMPLES + 2];
    for (y, row) in levels.iter_mut().enumerate() {
        for (x, level) in row.iter_mut().enumerate() {
            *level = layer.at(at + step * (x as f32 - middle) + down * (y as f32 - middle));
        }
    }
    let bell: [f32; SAMPLES] =
        from_fn(|i| (-0.5 * ((i as f32 + 1.0 - middle) / fading).powi(2)).exp());
    let mut gradients = [(0.0, 0.0); SAMPLES * SAMPLES];
    for y in 0..SAMPLES {
        for x in 0..SAMPLES {
            let (dx, dy) =
                (levels[y + 1][x + 2] - levels[y + 1][x], levels[y + 2][x + 1] - levels[y][x + 1]);
            gradients[y * SAMPLES + x] =
                ((dx * dx + dy * dy).sqrt() * bell[x] * bell[y], turns(dx, dy));
        }
    }
    gradients
}

/// A direction from 0 to 1, good to a quarter of a degree and much quicker than `atan2`.
#[inline(always)]
fn turns(x: f32, y: f32) -> f32 {
    let is_steep = y.abs() > x.abs();
    let (short, long) = if is_steep { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
    let ratio = short / (long + f32::MIN_POSITIVE);
    let angle = ratio * (FRAC_PI_4 + 0.273 * (1.0 - ratio));
    let angle = if is_steep { FRAC_PI_2 - angle } else { angle };
    let angle = if x < 0.0 { PI - angle } else { angle };
    (if y < 0.0 { TAU - angle } else { angle }) / TAU
}
