//! A grey picture in floating point, with the few filters that registration needs.

use fearless_simd::{Level, dispatch};
use unpuzzle_vision::stats::quantile;
use unpuzzle_vision::{Point, RgbImage, resize};

/// A Gaussian is cut off at this many standard deviations.
const BLUR_REACH: f32 = 2.7;
/// Values that are summed together, in registers.
const RUN: usize = 32;
/// The side of the squares in which noise is measured, in pixels.
const NOISE_BLOCK: usize = 16;
/// The blurs that fill the gaps between dots, in their spacings, from the coarsest.
const FILLING: [f32; 3] = [5.0, 1.7, 0.55];

/// A grey picture, with levels from 0 to 255. Never empty.
#[derive(Clone, Debug)]
pub struct Plane {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Row by row.
    pub values: Vec<f32>,
}

impl Plane {
    /// A copy of the picture with at most about so many pixels.
    pub fn of(picture: &RgbImage, most_pixels: f32) -> Self {
        let area = picture.width() as f32 * picture.height() as f32;
        let scale = (most_pixels / area).sqrt().min(1.0);
        let [width, height] = [picture.width(), picture.height()]
            .map(|length| ((length as f32 * scale).round() as u32).max(1));
        let grey = |&[r, g, b]: &[u8; 3]| (f32::from(r) + 2.0 * f32::from(g) + f32::from(b)) / 4.0;
        let values = resize(picture, width, height).as_chunks().0.iter().map(grey).collect();
        Self { width: width as usize, height: height as usize, values }
    }

    /// A smooth picture through dots that lie about `spacing` pixels apart, each with its level.
    /// Gaps are filled from ever further away, so that their rims show as little as may be.
    pub fn through(
        dots: impl Iterator<Item = (Point, f32)>,
        spacing: f32,
        (width, height): (u32, u32),
    ) -> Self {
        let (width, height) = (width.max(1) as usize, height.max(1) as usize);
        let mut sums = Self { width, height, values: vec![0.0; width * height] };
        let mut weights = sums.clone();
        for (at, level) in dots {
            let (left, top) = ((at.x - 0.5).floor(), (at.y - 0.5).floor());
            for (x, y) in
                [(left, top), (left + 1.0, top), (left, top + 1.0), (left + 1.0, top + 1.0)]
            {
                if (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y) {
                    let share = (1.0 - (at.x - 0.5 - x).abs()) * (1.0 - (at.y - 0.5 - y).abs());
                    sums.values[y as usize * width + x as usize] += share * level;
                    weights.values[y as usize * width + x as usize] += share;
                }
            }
        }
        let total = |plane: &Self| plane.values.iter().sum::<f32>();
        let mean = total(&sums) / total(&weights).max(f32::MIN_POSITIVE);
        // Each scale falls back on the coarser one where it has less than this weight of dots.
        let scant = 0.05 / (spacing * spacing);
        FILLING.into_iter().fold(sums.zip(&sums, |_, _| mean), |coarser, blur| {
            let [sums, weights] = [&sums, &weights].map(|plane| plane.blurred(blur * spacing));
            sums.zip(&coarser, |sum, level| sum + scant * level)
                .zip(&weights, |sum, weight| sum / (weight + scant))
        })
    }

    pub(super) fn row(&self, y: usize) -> &[f32] {
        &self.values[y * self.width..][..self.width]
    }

    pub(super) fn zip(&self, other: &Self, both: impl Fn(f32, f32) -> f32) -> Self {
        let values = self.values.iter().zip(&other.values).map(|(&a, &b)| both(a, b)).collect();
        Self { values, ..*self }
    }

    /// The level between pixels. Beyond the border the nearest pixel repeats.
    #[inline]
    pub fn at(&self, point: Point) -> f32 {
        let between = |position: f32, length: usize| {
            let last = length as i32 - 1;
            let position = (position - 0.5).max(0.0).min(last as f32);
            let before = position as i32;
            (before as usize, (before + 1).min(last) as usize, position - before as f32)
        };
        let (left, right, across) = between(point.x, self.width);
        let (top, bottom, down) = between(point.y, self.height);
        let in_row = |y: usize| {
            let (a, b) = (self.values[y * self.width + left], self.values[y * self.width + right]);
            a + (b - a) * across
        };
        let above = in_row(top);
        above + (in_row(bottom) - above) * down
    }

    /// Each square of four pixels averaged. An odd last row or column is left off.
    pub(super) fn halved(&self) -> Self {
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            let [above, below] = [2 * y, (2 * y + 1).min(self.height - 1)].map(|y| self.row(y));
            let pairs = above.as_chunks::<2>().0.iter().zip(below.as_chunks::<2>().0);
            values.extend(pairs.map(|(a, b)| (a[0] + a[1] + b[0] + b[1]) / 4.0));
            values.resize((y + 1) * width, above[0]);
        }
        Self { width, height, values }
    }

    /// Blurred by a Gaussian whose standard deviation is `sigma` pixels.
    pub(super) fn blurred(&self, sigma: f32) -> Self {
        let reach = (BLUR_REACH * sigma).ceil() as usize;
        let bell =
            (0..=2 * reach).map(|i| (-0.5 * ((i as f32 - reach as f32) / sigma).powi(2)).exp());
        let total: f32 = bell.clone().sum();
        let weights: Vec<f32> = bell.map(|weight| weight / total).collect();
        let mut values = vec![0.0; self.values.len()];
        let mut line = vec![0.0; self.width + 2 * reach];
        let along: Vec<usize> = (0..weights.len()).collect();
        let mut down = along.clone();
        for (y, row) in values.chunks_mut(self.width).enumerate() {
            for (i, start) in down.iter_mut().enumerate() {
                *start = (y + i).saturating_sub(reach).min(self.height - 1) * self.width;
            }
            weigh(&self.values, &down, &weights, &mut line[reach..][..self.width]);
            let (first, last) = (line[reach], line[reach + self.width - 1]);
            line[..reach].fill(first);
            line[reach + self.width..].fill(last);
            weigh(&line, &along, &weights, row);
        }
        Self { values, ..*self }
    }

    /// The standard deviation of the noise, in levels: what a smooth surface cannot explain, in the
    /// calmer parts that are not dead flat.
    pub(super) fn noise(&self) -> f32 {
        let blocks =
            |length: usize| (0..length.saturating_sub(2) / NOISE_BLOCK).map(|i| i * NOISE_BLOCK);
        let roughness = |(left, top): (usize, usize)| {
            let bend = |x: usize, y: usize| {
                let row = &self.row(y)[x..x + 3];
                row[0] - 2.0 * row[1] + row[2]
            };
            let spots = (0..NOISE_BLOCK * NOISE_BLOCK / 4)
                .map(|i| (left + 2 * (i % (NOISE_BLOCK / 2)), top + 2 * (i / (NOISE_BLOCK / 2))));
            let squares =
                spots.map(|(x, y)| (bend(x, y) - 2.0 * bend(x, y + 1) + bend(x, y + 2)).powi(2));
            // The filter multiplies white noise by 6.
            (squares.sum::<f32>() / (NOISE_BLOCK * NOISE_BLOCK / 4) as f32).sqrt() / 6.0
        };
        let corners = blocks(self.height).flat_map(|y| blocks(self.width).map(move |x| (x, y)));
        quantile(corners.map(roughness).filter(|&noise| noise > 0.0), 0.25)
    }
}

/// Fills `sums` with the weighted sum of the runs of `values` that begin at `starts`.
fn weigh(values: &[f32], starts: &[usize], weights: &[f32], sums: &mut [f32]) {
    #[inline(always)]
    fn run<const N: usize>(values: &[f32], starts: &[usize], weights: &[f32]) -> [f32; N] {
        let mut sums = [0.0; N];
        for (&start, weight) in starts.iter().zip(weights) {
            let values = &values[start..start + N];
            for i in 0..N {
                sums[i] += weight * values[i];
            }
        }
        sums
    }
    dispatch!(Level::new(), _ => {
        if sums.len() < RUN {
            for (x, sum) in sums.iter_mut().enumerate() {
                [*sum] = run(&values[x..], starts, weights);
            }
        } else {
            for x in (0..sums.len()).step_by(RUN) {
                let x = x.min(sums.len() - RUN);
                sums[x..x + RUN].copy_from_slice(&run::<RUN>(&values[x..], starts, weights));
            }
        }
    });
}
