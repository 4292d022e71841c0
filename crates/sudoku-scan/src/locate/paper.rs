//! Which pixels are not ink. The margin is slight, because thin lines in a blurred photo are.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};
use image::GrayImage;

use super::probe::Polarity;

/// Ink is judged against the mean of the pixels within this many of it.
const RADIUS: usize = 6;
const SPAN: usize = 2 * RADIUS + 1;
/// The pixels that are judged at once.
const LANES: usize = 32;

/// Gives each row's number, and the start and end of each stretch of paper in it.
pub(super) fn each_row(
    image: &GrayImage,
    polarity: Polarity,
    mut take: impl FnMut(u32, &[[u32; 2]]),
) {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let row =
        |y: usize| &image.as_raw()[y.saturating_sub(RADIUS).min(height - 1) * width..][..width];
    let mut pixels = vec![0_u16; width.next_multiple_of(LANES)];
    let mut columns = vec![0_u16; pixels.len() + 2 * RADIUS];
    let mut changes = Vec::new();
    for y in 0..height + 2 * RADIUS {
        columns[RADIUS..].iter_mut().zip(row(y)).for_each(|(sum, &pixel)| *sum += u16::from(pixel));
        let Some(top) = y.checked_sub(2 * RADIUS) else { continue };
        let (first, last) = (columns[RADIUS], columns[RADIUS + width - 1]);
        columns[..RADIUS].fill(first);
        columns[RADIUS + width..].fill(last);
        pixels.iter_mut().zip(row(top + RADIUS)).for_each(|(wide, &pixel)| *wide = pixel.into());

        changes.clear();
        dispatch!(Level::new(), simd => {
            find_changes(simd, &pixels, &columns, polarity, &mut changes);
        });
        changes.truncate(changes.partition_point(|&x| x < image.width()));
        changes.push(image.width());
        take(top as u32, changes.as_chunks().0);

        let leaving = columns[RADIUS..].iter_mut().zip(row(top));
        leaving.for_each(|(sum, &pixel)| *sum -= u16::from(pixel));
    }
}

/// Adds the places at which ink turns to paper or back. `columns` are sums of [`SPAN`] rows.
#[inline(always)]
fn find_changes<S: Simd>(
    simd: S,
    pixels: &[u16],
    columns: &[u16],
    polarity: Polarity,
    changes: &mut Vec<u32>,
) {
    const COUNT: u16 = (SPAN * SPAN) as u16;
    let mut last = 0;
    for (pixels, start) in pixels.as_chunks::<LANES>().0.iter().zip((0..).step_by(LANES)) {
        let mut around = u16x32::splat(simd, 0);
        for shifted in columns[start..][..LANES + 2 * RADIUS].windows(LANES) {
            around += u16x32::from_slice(simd, shifted);
        }
        // One grey level, and a 128th of the brightness.
        let (own, margin) = (u16x32::from_slice(simd, pixels) * COUNT, (around >> 7) + COUNT);
        let (darker, lighter) =
            if polarity == Polarity::Dark { (own, around) } else { (around, own) };
        let paper = lighter.simd_lt(darker + margin).to_bitmask() as u32;
        let mut changed = paper ^ (paper << 1 | last);
        last = paper >> (LANES - 1);
        while changed != 0 {
            changes.push(start as u32 + changed.trailing_zeros());
            changed &= changed - 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use image::Luma;

    use super::*;

    #[test]
    fn lines_part_the_paper_at_any_width() {
        for width in [24, 32, 33, 64, 70] {
            let is_line = |x: u32| x == 5 || x == width - 1 && width % 3 == 0;
            let page = |paper: u8| {
                GrayImage::from_fn(width, 24, |x, _| Luma([if is_line(x) { 128 } else { paper }]))
            };
            let expected = [[0, 5], [6, width - u32::from(is_line(width - 1))]];
            for (paper, polarity) in [(255, Polarity::Dark), (0, Polarity::Light)] {
                let mut rows = Vec::new();
                each_row(&page(paper), polarity, |_, stretches| rows.push(stretches.to_vec()));
                assert_eq!(rows, [expected; 24], "{width} {polarity:?}");
            }
        }
    }
}
