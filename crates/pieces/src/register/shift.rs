//! Matches two pictures that are too faint for features by correlating them at every shift. That
//! finds no turn and no change of scale, which a microscope's stage and a scanner do not make.
//!
//! The detail has lost its coarse frequencies already, so this is phase correlation without the
//! whitening of the finest ones, which in a faint picture are all noise.

use std::f32::consts::PI;

use unpuzzle_vision::Point;
use unpuzzle_vision::stats::best_by;

use super::fourier::Square;
use super::view::{Detail, View};

/// The longest side of the detail that is correlated.
const LONGEST: usize = 200;
/// The transform is at least so many times as long. A long shift wraps round in it and has two
/// readings, and with less room the wrong one's overlap would drown the right one's.
const ROOM: f32 = 1.5;
/// A narrower overlap, in pixels of that detail, is mostly the rim, where filters are unsure.
const NARROWEST: i32 = 5;
/// So many peaks are tried.
const PEAKS: usize = 8;
/// Each run of so many shifts in a row offers its best.
const RUN: usize = 64;
/// A peak must correlate this well over its overlap.
const LEAST_CORRELATION: f32 = 0.3;
/// Closer to no shift at all than so many pixels of the detail, it is the dust that matches.
const LEAST_SHIFT: i32 = 3;
/// A shift that is known roughly is looked for within so many pixels of the detail.
const REACH: i32 = 3;

/// How one picture lies on another of its size, if it is only shifted.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    /// The second picture's top left corner in the first.
    pub offset: Point,
    /// The natural logarithm of how much likelier their overlap is if they show the same there.
    pub evidence: f32,
}

impl Shift {
    /// The best shift near a `guess`.
    pub fn near(first: &View, second: &View, guess: Point) -> Option<Self> {
        (first.frame.size == second.frame.size).then_some(())?;
        let level = level_of(first)?;
        let peak = peak_near(first, second, level, guess, REACH)?;
        // A finer level places it better, if it is not all noise.
        let finer =
            level.checked_sub(1).and_then(|it| peak_near(first, second, it, peak.offset, 1));
        Some(
            finer
                .filter(|finer| finer.evidence > peak.evidence / 2.0)
                .map_or(peak, |finer| Self { offset: finer.offset, evidence: peak.evidence }),
        )
    }
}

fn level_of(view: &View) -> Option<usize> {
    view.details.iter().position(|detail| detail.width.max(detail.height) <= LONGEST)
}

/// A picture's detail, ready to be correlated.
pub struct Spectrum<'a> {
    view: &'a View,
    detail: &'a Detail,
    square: Square,
}

impl<'a> Spectrum<'a> {
    /// `None` for a picture that is too long and thin.
    pub fn of(view: &'a View) -> Option<Self> {
        let detail = &view.details[level_of(view)?];
        let side = ((ROOM * detail.width.max(detail.height) as f32) as usize).next_power_of_two();
        let mut square =
            Square { side, real: vec![0.0; side * side], imaginary: vec![0.0; side * side] };
        for (row, values) in square.real.chunks_mut(side).zip(detail.values.chunks(detail.width)) {
            row.iter_mut().zip(values).for_each(|(real, &value)| *real = value.into());
        }
        square.forward();
        Some(Self { view, detail, square })
    }

    /// The likeliest shift of a second picture of the same size.
    pub fn shift_of(&self, second: &Spectrum) -> Option<Shift> {
        (self.view.frame.size == second.view.frame.size).then_some(())?;
        let (mut product, other) = (self.square.clone(), &second.square);
        let theirs = other.real.iter().zip(&other.imaginary);
        for ((a, b), (c, d)) in product.real.iter_mut().zip(&mut product.imaginary).zip(theirs) {
            (*a, *b) = (*a * c + *b * d, *b * c - *a * d);
        }
        product.backward();
        let peaks = peaks(&product, self.detail).into_iter();
        let shifts = peaks.filter_map(|peak| judge(self.detail, second.detail, peak));
        Shift::near(self.view, second.view, best_by(shifts, |shift| shift.evidence)?.offset)
    }
}

fn peak_near(first: &View, second: &View, level: usize, guess: Point, reach: i32) -> Option<Shift> {
    let (first, second) = (&first.details[level], &second.details[level]);
    let guess = first.detail_from_picture.apply(guess);
    let around =
        |at: f32| (-reach..=reach).map(move |step| (at.round() as i32).saturating_add(step));
    let shifts = around(guess.y).flat_map(|y| around(guess.x).map(move |x| [x, y]));
    judge(first, second, best_by(shifts, |&shift| correlation(first, second, shift))?)
}

/// The evidence is that of two Gaussians so correlated, for each independent spot that has a say.
/// A few cells on a blank ground are few spots, and so is a straight line, however long.
fn judge(first: &Detail, second: &Detail, [x, y]: [i32; 2]) -> Option<Shift> {
    let at = |dx: i32, dy: i32| correlation(first, second, [x + dx, y + dy]);
    let peak =
        Some(correlation(first, second, [x, y])).filter(|&peak| peak >= LEAST_CORRELATION)?;
    let [left, right, above, below] = [at(-1, 0), at(1, 0), at(0, -1), at(0, 1)];
    let (xx, yy) = (2.0 * peak - left - right, 2.0 * peak - above - below);
    let xy = (at(-1, 1) + at(1, -1) - at(-1, -1) - at(1, 1)) / 4.0;
    let (determinant, slope) = (xx * yy - xy * xy, Point::new(right - left, below - above) / 2.0);
    let part = Point::new(yy * slope.x - xy * slope.y, xx * slope.y - xy * slope.x) / determinant;
    (xx > 0.0 && determinant > 0.0 && part.length() < 1.5).then_some(())?;
    let (mut sum, mut squares) = (0.0, 0.0);
    for (a, b) in rows(first, second, [x, y]) {
        for product in a.iter().zip(b).map(|(&a, &b)| f32::from(a) * f32::from(b)) {
            (sum, squares) = (sum + product, squares + product * product);
        }
    }
    let pixels = sum * sum / squares * (1.0 + 2.0 * peak * peak) / (peak * peak);
    let spots = pixels * determinant.sqrt() / (PI * peak);
    let offset = first.detail_from_picture.inverse()?.apply(Point::new(x as f32, y as f32) + part);
    Some(Shift { offset, evidence: -0.5 * spots * (1.0 - peak * peak).max(0.01).ln() })
}

/// The shifts whose products stand highest above what chance gives an overlap of their size.
fn peaks(products: &Square, detail: &Detail) -> Vec<[i32; 2]> {
    let side = products.side as i32;
    // Chance grows with the overlaps of both readings of a shift.
    let shifts = |length: usize| -> Vec<(i32, usize, f32)> {
        let overlap = |shift: i32| (length as i32 - shift).max(0);
        let weighed = |shift: i32| {
            let both = overlap(shift.abs()) + overlap(side - shift.abs());
            (shift, shift.rem_euclid(side) as usize, (both as f32).sqrt().recip())
        };
        (-side / 2..side / 2)
            .filter(|shift| overlap(shift.abs()) >= NARROWEST)
            .map(weighed)
            .collect()
    };
    let (columns, mut in_rows) = (shifts(detail.width), Vec::new());
    for (down, y, weight) in shifts(detail.height) {
        let row = &products.real[y * products.side..];
        for run in columns.chunks(RUN) {
            let mut best = (0.0, 0);
            for &(across, x, weight) in run {
                if row[x] * weight > best.0 && across.abs().max(down.abs()) >= LEAST_SHIFT {
                    best = (row[x] * weight, across);
                }
            }
            in_rows.push((best.0 * weight, [best.1, down]));
        }
    }
    in_rows.retain(|&(height, _)| height > 0.0);
    in_rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut peaks: Vec<[i32; 2]> = Vec::new();
    for (_, [x, y]) in in_rows {
        if peaks.len() < PEAKS
            && peaks.iter().all(|peak| (peak[0] - x).abs() + (peak[1] - y).abs() > 4)
        {
            peaks.push([x, y]);
        }
    }
    // The other reading of each, where there is one.
    let readings = |shift: i32, length: usize| {
        [shift, shift - side * shift.signum()]
            .into_iter()
            .take(1 + usize::from(shift != 0))
            .filter(move |shift| shift.abs() <= length as i32 - NARROWEST)
    };
    let all = |[x, y]: [i32; 2]| {
        readings(x, detail.width).flat_map(move |x| readings(y, detail.height).map(move |y| [x, y]))
    };
    peaks.into_iter().flat_map(all).collect()
}

/// The rows that two details share when the second lies at `shift` in the first.
fn rows<'a>(
    first: &'a Detail,
    second: &'a Detail,
    shift: [i32; 2],
) -> impl Iterator<Item = (&'a [i8], &'a [i8])> {
    let from = |detail: &'a Detail, sign: i32| {
        let [x, y] = shift.map(|pixels| pixels.saturating_mul(sign).max(0) as usize);
        detail.values.chunks(detail.width).skip(y).map(move |row| &row[x.min(row.len())..])
    };
    from(first, 1).zip(from(second, -1))
}

/// From -1 to 1.
fn correlation(first: &Detail, second: &Detail, shift: [i32; 2]) -> f32 {
    let mut sums = [0.0, 1.0, 1.0];
    for (a, b) in rows(first, second, shift) {
        let pairs = a.iter().zip(b).map(|(&a, &b)| (i32::from(a), i32::from(b)));
        let row = pairs.fold([0; 3], |[ab, aa, bb], (a, b)| [ab + a * b, aa + a * a, bb + b * b]);
        sums = [0, 1, 2].map(|i| sums[i] + row[i] as f32);
    }
    sums[0] / (sums[1] * sums[2]).sqrt()
}
