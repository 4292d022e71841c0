//! Adds one picture's part to a row of the canvas.

use std::array::from_fn;
use std::ops::Range;

use image::imageops::crop_imm;
use unpuzzle_vision::polygon::bounds;
use unpuzzle_vision::{Point, RgbImage, resize};

use super::seams::Mask;
use super::sheet::Sheet;
use super::sketch::Grid;
use crate::overlap::lattice::Lattice;

/// The place in the picture and the gain are exact at every so many pixels, and straight between.
const RUN: usize = 8;
/// A picture that lies smaller than this on the canvas is shrunk first, or it would alias.
const SHRINK_BELOW: f32 = 0.8;
/// Pixels of the canvas that are kept around the part of a picture that shows.
const SPARE: f32 = 4.0;

/// Red, green and blue, each times the weight, and the weight.
pub type Sum = [f32; 4];

/// A picture with all that is settled about it.
pub struct Layer {
    pub sheet: Sheet,
    /// The rows of the canvas in which it shows.
    pub rows: Range<u32>,
    gain: Lattice,
    mask: Mask,
    /// For each row of the mask, the columns that are not 0.
    spans: Vec<Range<usize>>,
    grid: Grid,
}

/// The part of a picture that shows, at no more than the canvas's resolution.
pub struct Cutting {
    pixels: RgbImage,
    /// Its top left in the picture.
    corner: Point,
    /// Its pixels for one of the picture, across and down.
    scale: Point,
}

impl Layer {
    /// `None` if it shows nowhere.
    pub fn new(sheet: Sheet, gain: Lattice, mask: Mask, grid: Grid) -> Option<Self> {
        let span = |row: &[u8]| {
            let first = row.iter().position(|&share| share > 0).unwrap_or(0);
            first..row.iter().rposition(|&share| share > 0).map_or(0, |last| last + 1)
        };
        let spans: Vec<Range<usize>> =
            mask.shares.chunks(mask.area.columns.len()).map(span).collect();
        let first = spans.iter().position(|span| !span.is_empty())?;
        let last = spans.iter().rposition(|span| !span.is_empty())?;
        let [top, bottom] = [first, last].map(|row| grid.centre([0, mask.area.rows.start + row]).y);
        let rows = (top - grid.cell) as u32..(bottom + grid.cell + 1.0) as u32;
        Some(Self { sheet, rows, gain, mask, spans, grid })
    }

    /// Keeps of the picture what is needed.
    pub fn cutting(&self, picture: &RgbImage) -> Cutting {
        let (sheet, area) = (&self.sheet, &self.mask.area);
        let shown = area.cells().zip(&self.mask.shares).filter(|(_, share)| **share > 0);
        let (low, high) = bounds(
            &shown.map(|(cell, _)| sheet.source(self.grid.centre(cell))).collect::<Vec<_>>(),
        );
        let spare = (2.0 * self.grid.cell + SPARE) / sheet.scale + SPARE;
        let span = |low: f32, high: f32, length: u32| {
            let start = ((low - spare) as u32).min(length.saturating_sub(1));
            (start, ((high + spare) as u32).min(length).max(start + 1) - start)
        };
        let (left, width) = span(low.x, high.x, picture.width());
        let (top, height) = span(low.y, high.y, picture.height());
        let mut pixels = crop_imm(picture, left, top, width, height).to_image();
        if sheet.scale < SHRINK_BELOW {
            let [width, height] =
                [width, height].map(|length| (length as f32 * sheet.scale).ceil() as u32);
            pixels = resize(&pixels, width, height);
        }
        let scale = Point::new(
            pixels.width() as f32 / width as f32,
            pixels.height() as f32 / height as f32,
        );
        Cutting { pixels, corner: Point::new(left as f32, top as f32), scale }
    }

    /// Adds the picture to the sums of the canvas's row `y`.
    #[inline(never)]
    pub fn add_to(&self, cutting: &Cutting, y: u32, sums: &mut [Sum]) {
        let (grid, area, y) = (self.grid, &self.mask.area, y as f32 + 0.5);
        let row = grid.position(y) - area.rows.start as f32;
        let (above, down, width) = (row as usize, row - row.floor(), area.columns.len());
        let Some(spans) = self.spans.get(above..above + 2).filter(|_| row >= 0.0) else { return };
        let spans = spans.iter().filter(|span| !span.is_empty());
        let Some(span) = spans.cloned().reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        else {
            return;
        };
        let (upper, lower) = self.mask.shares[above * width..][..2 * width].split_at(width);
        let mix = |(&a, &b): (&u8, &u8)| f32::from(a) * (1.0 - down) + f32::from(b) * down;
        let shares: Vec<f32> = upper.iter().zip(lower).map(mix).collect();
        let [start, end] = [span.start.max(1) - 1, span.end.min(width - 1)].map(|column| {
            (grid.centre([area.columns.start + column, 0]).x as usize).min(sums.len())
        });
        let exact = |x: usize| {
            let at = self.sheet.source(Point::new(x as f32 + 0.5, y));
            (at, self.gain.at(at))
        };
        let mut next = exact(start);
        for (run, sums) in sums[start..end].chunks_mut(RUN).enumerate() {
            let (x, (from, gain)) = (start + run * RUN, next);
            next = exact(x + RUN);
            let first_column = grid.position(x as f32 + 0.5) - area.columns.start as f32;
            for (step, sum) in sums.iter_mut().enumerate() {
                let (column, part) =
                    (first_column + step as f32 / grid.cell, step as f32 / RUN as f32);
                let left = (column as i32).clamp(0, width as i32 - 2);
                let (a, b) = (shares[left as usize], shares[left as usize + 1]);
                let (share, at) = (a + (b - a) * (column - left as f32), from.lerp(next.0, part));
                if share > 0.0 && self.sheet.depth(at) >= 0.0 {
                    // The power narrows the blend to about a cell.
                    let (weight, colour) = (share * share * share, cutting.colour(at));
                    for c in 0..3 {
                        sum[c] += weight * colour[c] * (gain[c] + (next.1[c] - gain[c]) * part);
                    }
                    sum[3] += weight;
                }
            }
        }
    }
}

impl Cutting {
    /// The colour at a point of the picture, by Catmull-Rom splines, which keep lettering sharp.
    #[inline]
    fn colour(&self, at: Point) -> [f32; 3] {
        let taps = |position: f32| {
            // Shifted, so that dropping the fraction rounds down.
            let whole = (position + 1.5) as i32;
            let t = position + 1.5 - whole as f32;
            let (u, half) = (1.0 - t, 0.5 * t);
            (
                whole - 3,
                [
                    -half * u * u,
                    1.0 + t * t * (1.5 * t - 2.5),
                    1.0 + u * u * (1.5 * u - 2.5),
                    -half * t * u,
                ],
            )
        };
        let (left, across) = taps((at.x - self.corner.x) * self.scale.x);
        let (top, down) = taps((at.y - self.corner.y) * self.scale.y);
        let (width, height) = (self.pixels.width() as i32, self.pixels.height() as i32);
        let (bytes, mut columns) = (self.pixels.as_raw(), [0.0f32; 12]);
        for (y, weight) in (top..).zip(down) {
            let row = y.clamp(0, height - 1) as usize * width as usize;
            let levels: [u8; 12] = if left >= 0 && left + 4 <= width {
                *bytes[3 * (row + left as usize)..].first_chunk().unwrap_or(&[0; 12])
            } else {
                from_fn(|i| {
                    bytes[3 * (row + (left + i as i32 / 3).clamp(0, width - 1) as usize) + i % 3]
                })
            };
            for i in 0..12 {
                columns[i] += weight * f32::from(levels[i]);
            }
        }
        let channel = |c: usize| {
            columns[c] * across[0]
                + columns[3 + c] * across[1]
                + columns[6 + c] * across[2]
                + columns[9 + c] * across[3]
        };
        [channel(0), channel(1), channel(2)]
    }
}
