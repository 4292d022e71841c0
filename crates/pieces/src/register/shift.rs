//! Matches two pictures that are too faint for features by correlating them at every shift. That
//! finds no turn and no change of scale, which a microscope's stage and a scanner do not make.
//!
//! The detail has lost its coarse frequencies already, so this is phase correlation without the
//! whitening of the finest ones, which in a faint picture are all noise.

use unpuzzle_vision::{Homography, Point};

use super::confirm::{Overlap, confirm};
use super::fourier::Square;
use super::view::{Detail, View};

/// The longest side of the detail that is correlated.
const LONGEST: usize = 200;
/// The largest side of the transform. A long shift wraps round in it, and has two readings.
const SIDE: usize = 256;
/// A narrower overlap, in pixels of that detail, has no room for patches.
const NARROWEST: i32 = 5;
/// So many peaks are tried.
const PEAKS: usize = 3;
/// A peak must correlate this well over its overlap.
const LEAST_CORRELATION: f32 = 0.4;

/// A picture's detail, ready to be correlated.
pub struct Spectrum<'a> {
    view: &'a View,
    detail: &'a Detail,
    square: Square,
}

impl<'a> Spectrum<'a> {
    /// `None` for a picture that is too long and thin.
    pub fn of(view: &'a View) -> Option<Self> {
        let detail =
            view.details.iter().find(|detail| detail.width.max(detail.height) <= LONGEST)?;
        let side = (2 * detail.width.max(detail.height)).next_power_of_two().min(SIDE);
        let mut square =
            Square { side, real: vec![0.0; side * side], imaginary: vec![0.0; side * side] };
        for (row, values) in square.real.chunks_mut(side).zip(detail.values.chunks(detail.width)) {
            row.iter_mut().zip(values).for_each(|(real, &value)| *real = value.into());
        }
        square.forward();
        Some(Self { view, detail, square })
    }
}

/// The best shift between two pictures of one size. It may yet be wrong: ask
/// [`Overlap::is_proven`].
pub fn match_by_shift(first: &Spectrum, second: &Spectrum) -> Option<Overlap> {
    if first.view.frame.size != second.view.frame.size {
        return None;
    }
    let (mut product, other) = (first.square.clone(), &second.square);
    let theirs = other.real.iter().zip(&other.imaginary);
    for ((a, b), (c, d)) in product.real.iter_mut().zip(&mut product.imaginary).zip(theirs) {
        (*a, *b) = (*a * c + *b * d, *b * c - *a * d);
    }
    product.backward();
    let picture_from_detail = first.detail.detail_from_picture.inverse()?;
    let likely = peaks(&product, first.detail)
        .into_iter()
        .filter(|&shift| correlation(first.detail, second.detail, shift) >= LEAST_CORRELATION);
    let overlaps = likely.filter_map(|shift| {
        let shift = picture_from_detail.apply(Point::from(shift.map(|pixels| pixels as f32)));
        confirm(first.view, second.view, Homography::translation(shift))
    });
    overlaps.max_by(Overlap::compare)
}

/// The shifts whose products stand highest above what chance gives an overlap of their size.
fn peaks(products: &Square, detail: &Detail) -> Vec<[i32; 2]> {
    let shifts = |length: usize| -> Vec<(i32, usize, f32)> {
        let (length, side) = (length as i32, products.side as i32);
        let weighed = |shift: i32| {
            (shift, shift.rem_euclid(side) as usize, ((length - shift.abs()) as f32).sqrt().recip())
        };
        (NARROWEST - length..=length - NARROWEST).map(weighed).collect()
    };
    let (columns, mut in_rows) = (shifts(detail.width), Vec::new());
    for (down, y, weight) in shifts(detail.height) {
        let (row, mut best) = (&products.real[y * products.side..], (0.0, 0));
        for &(across, x, weight) in &columns {
            if row[x] * weight > best.0 {
                best = (row[x] * weight, across);
            }
        }
        in_rows.push((best.0 * weight, [best.1, down]));
    }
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
    let side = products.side as i32;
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

/// From -1 to 1, over the overlap when the second lies at `shift` in the first.
fn correlation(first: &Detail, second: &Detail, shift: [i32; 2]) -> f32 {
    let [[x, y], [u, v]] = [1, -1].map(|sign| shift.map(|pixels| (sign * pixels).max(0) as usize));
    let (mut product, mut powers) = (0, [1, 1]);
    for (a, b) in
        first.values.chunks(first.width).skip(y).zip(second.values.chunks(second.width).skip(v))
    {
        for (&a, &b) in a[x..].iter().zip(&b[u..]) {
            let (a, b) = (i32::from(a), i32::from(b));
            product += a * b;
            powers = [powers[0] + a * a, powers[1] + b * b];
        }
    }
    product as f32 / (powers[0] as f32 * powers[1] as f32).sqrt()
}
