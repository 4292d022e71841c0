//! Looks for a small patch of one picture near where a transform puts it in another.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use unpuzzle_vision::{Homography, Point};

use super::frame::steps_at;
use super::view::Detail;

/// The side of a patch, in pixels of its level.
pub const SIDE: usize = 24;
/// How far it is looked for, each way. Parallax and folds move things by a few working pixels.
const REACH: usize = 7;
/// One more than is needed, which fills a vector.
const SHIFTS: usize = 2 * REACH + 2;
const WINDOW: usize = SIDE + SHIFTS;
/// Correlation must fall by this much, one pixel from its peak in any direction, for the peak to
/// fix a point. Along a straight line it does not fall.
const LEAST_FALL: f32 = 0.012;
/// And by this share of its fall in the steepest direction.
const LEAST_ROUNDNESS: f32 = 0.12;
/// The correlation that a peak loses for each pixel from the expected place, so that of equal
/// peaks, as in hatching, the nearest wins.
const NEARER_FIRST: f32 = 0.006;
/// A patch is clear from so many times the power of one that is just not blank.
const CLEAR: f32 = 2.5;

/// What became of a patch.
pub struct Sighting {
    /// The best correlation, up to 1.
    pub likeness: f32,
    /// From where it was expected to where it is, in pixels of the first detail.
    pub shift: Point,
    /// Whether the shift is known in both directions.
    pub is_sharp: bool,
    /// Whether neither picture shows anything there.
    pub is_blank: bool,
    /// Whether either shows something that noise could not have hidden in the other.
    pub is_clear: bool,
}

/// Looks in `second` for the patch of `first` that has this top left pixel.
pub fn look_for(
    first: &Detail,
    corner: [usize; 2],
    second: &Detail,
    second_from_first: &Homography,
) -> Sighting {
    let mut patch = [[0.0f32; SIDE]; SIDE];
    for (y, row) in patch.iter_mut().enumerate() {
        let values = &first.values[(corner[1] + y) * first.width + corner[0]..][..SIDE];
        *row = std::array::from_fn(|x| f32::from(values[x]));
    }
    let centre = Point::new((corner[0] + SIDE / 2) as f32, (corner[1] + SIDE / 2) as f32);
    let window =
        window(second, second_from_first.apply(centre), steps_at(second_from_first, centre));
    let (products, powers) = dispatch!(Level::new(), simd => correlate(simd, &patch, &window));
    let power: f32 = patch.as_flattened().iter().map(|value| value * value).sum();
    // A little power is added, so that two all but flat patches are not alike.
    let area = (SIDE * SIDE) as f32;
    let likeness =
        |x: usize, y: usize| products[y][x] / ((power + area) * (powers[y][x] + area)).sqrt();
    let shift = |x: usize, y: usize| Point::new(x as f32 - REACH as f32, y as f32 - REACH as f32);
    let (mut best, mut x, mut y) = (f32::MIN, REACH, REACH);
    for (row, column) in (0..=2 * REACH).flat_map(|y| (0..=2 * REACH).map(move |x| (y, x))) {
        if products[row][column] <= 0.0 {
            continue;
        }
        let distance = shift(column, row).length_squared().sqrt();
        let score = likeness(column, row) - NEARER_FIRST * distance;
        if score > best {
            (best, x, y) = (score, column, row);
        }
    }
    let boldness = (power / first.blank.powi(2)).max(powers[REACH][REACH] / second.blank.powi(2));
    let (is_blank, is_clear) = (boldness < area, boldness > CLEAR * area);
    let mut sighting = Sighting {
        likeness: likeness(x, y),
        shift: shift(x, y),
        is_sharp: false,
        is_blank,
        is_clear,
    };
    if (1..2 * REACH).contains(&x) && (1..2 * REACH).contains(&y) {
        let at = |dx: usize, dy: usize| likeness(x + dx - 1, y + dy - 1);
        let (xx, yy) = (2.0 * at(1, 1) - at(0, 1) - at(2, 1), 2.0 * at(1, 1) - at(1, 0) - at(1, 2));
        let xy = (at(0, 2) + at(2, 0) - at(0, 0) - at(2, 2)) / 4.0;
        let (mean, spread) = ((xx + yy) / 2.0, ((xx - yy) / 2.0).hypot(xy));
        let slope = Point::new(at(2, 1) - at(0, 1), at(1, 2) - at(1, 0)) / 2.0;
        let offset = Point::new(yy * slope.x - xy * slope.y, xx * slope.y - xy * slope.x)
            / (xx * yy - xy * xy);
        if mean - spread > (2.0 * LEAST_FALL).max(LEAST_ROUNDNESS * (mean + spread))
            && offset.length() < 1.5
        {
            sighting.shift += offset;
            sighting.is_sharp = true;
        }
    }
    sighting
}

/// The detail around `centre`, resampled along the steps. Beyond the picture it is 0.
fn window(detail: &Detail, centre: Point, [across, down]: [Point; 2]) -> [[f32; WINDOW]; WINDOW] {
    let middle = (REACH + SIDE / 2) as f32 - 0.5;
    let start = centre - (across + down) * middle - Point::new(0.5, 0.5);
    let last = Point::new(detail.width as f32 - 1.0, detail.height as f32 - 1.0);
    let mut window = [[0.0; WINDOW]; WINDOW];
    for (y, row) in window.iter_mut().enumerate() {
        let mut at = start + down * y as f32;
        for value in row {
            if at.x >= 0.0 && at.y >= 0.0 && at.x < last.x && at.y < last.y {
                let (left, top) = (at.x as i32, at.y as i32);
                let (dx, dy) = (at.x - left as f32, at.y - top as f32);
                let four = &detail.values[top as usize * detail.width + left as usize..]
                    [..detail.width + 2];
                let mix = |i: usize| f32::from(four[i]) * (1.0 - dx) + f32::from(four[i + 1]) * dx;
                *value = mix(0) * (1.0 - dy) + mix(detail.width) * dy;
            }
            at += across;
        }
    }
    window
}

type Surface = [[f32; SHIFTS]; SHIFTS];

/// For each shift, the patch's product with the window, and the window's power under the patch.
#[inline(always)]
fn correlate<S: Simd>(
    simd: S,
    patch: &[[f32; SIDE]; SIDE],
    window: &[[f32; WINDOW]; WINDOW],
) -> (Surface, Surface) {
    /// Rows of shifts whose sums are kept in registers together.
    const TOGETHER: usize = 4;
    let zero = f32x16::splat(simd, 0.0);
    let [mut products, mut powers] = [[[0.0; SHIFTS]; SHIFTS]; 2];
    for first in (0..SHIFTS).step_by(TOGETHER) {
        let mut sums = [zero; TOGETHER];
        for (y, row) in patch.iter().enumerate() {
            let lines = &window[first + y..][..TOGETHER];
            for (x, &value) in row.iter().enumerate() {
                for (sum, line) in sums.iter_mut().zip(lines) {
                    *sum += f32x16::from_slice(simd, &line[x..x + SHIFTS]) * value;
                }
            }
        }
        for (sum, row) in sums.iter().zip(&mut products[first..]) {
            sum.store_slice(row);
        }
    }
    let mut in_rows = [zero; WINDOW];
    for x in 0..SIDE {
        for (sum, line) in in_rows.iter_mut().zip(window) {
            let run = f32x16::from_slice(simd, &line[x..x + SHIFTS]);
            *sum += run * run;
        }
    }
    for (y, row) in powers.iter_mut().enumerate() {
        let mut sum = zero;
        for &in_row in &in_rows[y..y + SIDE] {
            sum += in_row;
        }
        sum.store_slice(row);
    }
    (products, powers)
}
