//! Sharp steps in colour between neighbouring pixels. Paper ends in one, while a shadow fades.

use rayon::prelude::*;
use unpuzzle_pieces::raster::Raster;

use super::shade::{Shade, minus, plus, size};

/// In levels, for each pixel: the steps to its right and below it, less the slope around them.
pub fn steps(picture: &Raster<Shade>) -> Raster<[f32; 2]> {
    let (width, height) = (picture.width, picture.height);
    let mut slopes = vec![[0.0; 2]; width * height];
    slopes.par_chunks_mut(width).enumerate().for_each(|(y, row)| slopes_in_row(picture, y, row));
    let slopes = Raster { width, height, pixels: slopes };
    let lesser = |a: f32, b: f32| if a < b { a } else { b };
    Raster::from_fn(width, height, |x, y| {
        let across = [x.saturating_sub(2), (x + 2).min(width - 1)].map(|x| slopes.get(x, y)[0]);
        let down = [y.saturating_sub(2), (y + 2).min(height - 1)].map(|y| slopes.get(x, y)[1]);
        let [right, below] = slopes.get(x, y);
        [
            right - lesser(right, lesser(across[0], across[1])),
            below - lesser(below, lesser(down[0], down[1])),
        ]
    })
}

/// Each difference is averaged with the two beside it, which lifts a faint edge out of the noise.
#[inline(never)]
fn slopes_in_row(picture: &Raster<Shade>, y: usize, slopes: &mut [[f32; 2]]) {
    let width = picture.width;
    let [above, here, below] = [y.saturating_sub(1), y, (y + 1).min(picture.height - 1)]
        .map(|y| &picture.pixels[y * width..][..width]);
    let blend = |a: Shade, b: Shade, c: Shade| plus(plus(a, 2.0, b), 1.0, c);
    let column = |x: usize| blend(above[x], here[x], below[x]);
    let fall = |x: usize| minus(below[x], here[x]);
    for (x, slope) in slopes.iter_mut().enumerate() {
        let (left, right) = (x.saturating_sub(1), (x + 1).min(width - 1));
        *slope = [
            size(minus(column(right), column(x))) / 4.0,
            size(blend(fall(left), fall(x), fall(right))) / 4.0,
        ];
    }
}
