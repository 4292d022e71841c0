//! Finds the size of the tiles in one scrambled picture.
//!
//! Across a seam of a scrambled picture the colour jumps, and by more than between the pixels just
//! before and after. The tile size is the period at which every such line stands out. Two things
//! also repeat, and must not pass: drawn lines, as of a Sudoku, have the same colour on both sides,
//! and JPEG's blocks jump only a little.

use rayon::prelude::*;
use unpuzzle_vision::stats::{best_by, mean, median_or, quantile};
use unpuzzle_vision::{Rgb, RgbImage};

/// In pixels: the smallest tile.
const LEAST_SIDE: usize = 6;
/// At most this many rows or columns are looked at across each line.
const MOST_SAMPLES: usize = 600;
/// In levels, summed over the channels: a jump that counts for half. Fainter ones are noise or
/// JPEG's blocks.
const FAINT: f32 = 18.0;
/// How much most seams stand out at least, where 1 is a clear jump all along.
const LEAST_SEAM: f32 = 0.13;
/// A picture with only a seam or two each way needs this much, since any edge might pass for one.
const LEAST_LONE_SEAM: f32 = 0.35;
/// Seams stand out this many times as much as the blocks of a coarse JPEG.
const ABOVE_BLOCKS: f32 = 2.0;

/// The width and height of the tiles, if the picture is made of tiles that are out of order. They
/// start at its top left corner, and many may leave a margin at the right and the bottom.
pub fn grid(picture: &RgbImage) -> Option<(u32, u32)> {
    if (picture.width().min(picture.height()) as usize) < 2 * LEAST_SIDE {
        return None;
    }
    let lines = [true, false].map(|is_across| seams(picture, is_across));
    let [width, height] = lines.each_ref().map(|lines| period(lines));
    let (width, height) = (width? as u32, height? as u32);
    let is_scrambled = has_print(picture, width, height)
        && cuts_print(picture, width, true)
        && cuts_print(picture, height, false);
    is_scrambled.then_some((width, height))
}

/// Whether the seams at this period part all sorts of colours. The panels of a screenshot meet in
/// the same two all along, and where they are few they seldom divide the picture evenly.
fn cuts_print(picture: &RgbImage, period: u32, is_across: bool) -> bool {
    /// So many tiles in a row show their period whatever margin they leave.
    const MANY: u32 = 6;
    /// In levels: colours this near count as one.
    const SHADE: u8 = 8;
    /// The most of the jumps that may be between one pair of colours.
    const MOST_ALIKE: f32 = 0.3;
    let (width, height) = picture.dimensions();
    let (side, length) = if is_across { (width, height) } else { (height, width) };
    let count = side / period;
    let shade = |at: u32, along: u32| {
        picture[if is_across { (at, along) } else { (along, at) }].0.map(|level| level / SHADE)
    };
    let seams = (1..count).step_by(count.div_ceil(MANY) as usize).map(|seam| seam * period);
    let places = seams.flat_map(|at| (0..length).step_by(3).map(move |along| (at, along)));
    let pairs = places.map(|(at, along)| [shade(at - 1, along), shade(at, along)]);
    let mut jumps: Vec<_> = pairs.filter(|[before, after]| before != after).collect();
    jumps.sort_unstable();
    let alike = jumps.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0);
    (count >= MANY || side % period < count) && (alike as f32) < MOST_ALIKE * jumps.len() as f32
}

/// Whether a fair share of the tiles show something. Those of a chessboard, a chart of
/// colours or enlarged pixels are each of one colour, and could be put in no order.
fn has_print(picture: &RgbImage, width: u32, height: u32) -> bool {
    /// In levels, summed over the channels: more than the noise on a flat colour.
    const VARIED: u32 = 9;
    const LEAST_SHARE: f32 = 0.15;
    let (columns, rows) = (picture.width() / width, picture.height() / height);
    let is_varied = |tile: u32| {
        // Clear of the seams, across which JPEG bleeds.
        let [a, b, c, d] = [(1, 1), (4, 1), (1, 4), (4, 4)].map(|(x, y)| {
            picture
                [(tile % columns * width + x * width / 5, tile / columns * height + y * height / 5)]
        });
        let apart =
            |other: Rgb<u8>| (0..3).map(|i| u32::from(a[i].abs_diff(other[i]))).sum::<u32>();
        f32::from(apart(b).max(apart(c)).max(apart(d)) > VARIED)
    };
    mean((0..columns * rows).map(is_varied)) > LEAST_SHARE
}

/// For the line before each column, or each row: how much it looks like a seam, from 0 to 1.
fn seams(picture: &RgbImage, is_across: bool) -> Vec<f32> {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let (count, samples, step, aside) =
        if is_across { (width, height, 1, width) } else { (height, width, width, 1) };
    let (pixels, stride) = (picture.as_chunks::<3>().0, samples.div_ceil(MOST_SAMPLES));
    let line = |line: usize| {
        if !(3..count - 2).contains(&line) {
            return 0.0;
        }
        mean((0..samples).step_by(stride).map(|sample| {
            jump(std::array::from_fn(|i| pixels[sample * aside + (line + i - 3) * step]))
        }))
    };
    let lines: Vec<f32> = (0..count).into_par_iter().map(line).collect();
    // Rough pictures have some such jumps everywhere.
    let usual = |line: usize| {
        quantile(lines[line.saturating_sub(5)..(line + 6).min(count)].iter().copied(), 0.5)
    };
    (0..count).map(|line| lines[line] - usual(line)).collect()
}

/// How clearly the colour changes for good in the middle of six pixels, from 0 to 1.
#[inline]
fn jump(pixels: [[u8; 3]; 6]) -> f32 {
    let apart = |a: usize, b: usize| {
        (0..3).map(|c| i32::from(pixels[a][c].abs_diff(pixels[b][c]))).sum::<i32>()
    };
    let (across, beside) = (apart(2, 3).min(2 * apart(0, 5)), apart(1, 2).max(apart(3, 4)));
    (across - beside).max(0) as f32 / ((across + beside) as f32 + FAINT)
}

/// How much the lines at this period stand out, the weakest few aside.
fn clarity(lines: &[f32], period: usize) -> f32 {
    quantile((1..lines.len() / period).map(|index| lines[index * period]), 0.25)
}

/// How much the edges of JPEG's other blocks stand out, if the period falls on such edges.
fn other_blocks(lines: &[f32], period: usize) -> f32 {
    const BLOCK: usize = 8;
    let others = (0..lines.len()).step_by(BLOCK).filter(|line| !line.is_multiple_of(period));
    if period.is_multiple_of(BLOCK) { median_or(others.map(|line| lines[line]), 0.0) } else { 0.0 }
}

/// The shortest period that is nearly as clear as any. Its multiples are clear too.
fn period(lines: &[f32]) -> Option<usize> {
    let periods = (LEAST_SIDE..=lines.len() / 2).map(|period| (period, clarity(lines, period)));
    let clear = periods.filter(|&(period, clarity)| {
        let seams = (lines.len() / period - 1) as f32;
        clarity > LEAST_SEAM.max(LEAST_LONE_SEAM / seams.sqrt())
            && clarity > ABOVE_BLOCKS * other_blocks(lines, period)
    });
    let (clearest, most) = best_by(clear.clone(), |&(_, clarity)| clarity)?;
    let mut divisors =
        clear.filter(|&(period, clarity)| clearest % period == 0 && clarity > most / 2.5);
    divisors.next().map(|(period, _)| period)
}
