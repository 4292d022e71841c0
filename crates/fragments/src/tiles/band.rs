//! The pixels along one side of a tile, and what the network is shown of them.
//!
//! Training compiles this file too, so it uses nothing but the standard library. After any change
//! here, the network must be trained again.

use std::array::from_fn;

/// Rows that are kept, from the edge inwards. The steps between them span three of JPEG's blocks.
const DEEPEST: usize = 25;
/// A longer side is averaged down to this many samples, which tell it from thousands of others.
const LONGEST: usize = 40;
/// A window's rows and samples. There is one for every two samples.
const ROWS: usize = 5;
const SAMPLES: usize = 6;
/// The numbers that the network takes for a window, and those that it gives to compare.
pub const INPUTS: usize = 144;
pub const TRAITS: usize = 16;

/// How much rougher a side's first three rows are than the rest, in brightness and then in colour.
/// Over all sides, it shows whether JPEG has bled across the seams of a scrambled picture.
pub type Bleed = [f32; 6];

/// Brightness and two differences of colour, in levels.
type Shade = [f32; 3];

/// A side's pixels, row by row from the edge, each row clockwise.
pub struct Band {
    samples: usize,
    pixels: Vec<[u8; 3]>,
}

/// A short stretch of a side.
#[repr(C)]
pub struct Window {
    pub inputs: [f32; INPUTS],
    /// Each trait is its base plus its unit times what the network says. So a trait can be exact to
    /// a fraction of a level in the sky, and loose in foliage.
    pub bases: [f32; TRAITS],
    pub units: [f32; TRAITS],
}

impl Band {
    /// `pixel` is given a place along the side and a depth. Both sizes are at least 1.
    pub fn read(length: usize, depth: usize, pixel: impl Fn(usize, usize) -> [u8; 3]) -> Self {
        let samples = length.min(LONGEST);
        let averaged = |sample: usize, row: usize| {
            if samples == length {
                return pixel(sample, row);
            }
            // Each pixel counts by how much of it the sample covers, so both ways round agree.
            let (from, to, mut sum) = (sample * length, (sample + 1) * length, [length / 2; 3]);
            for along in from / samples..=(to - 1) / samples {
                let share = to.min((along + 1) * samples) - from.max(along * samples);
                let colour = pixel(along, row);
                sum = from_fn(|c| sum[c] + share * usize::from(colour[c]));
            }
            sum.map(|sum| (sum / length) as u8)
        };
        let places = (0..depth.min(DEEPEST)).flat_map(|row| (0..samples).map(move |at| (at, row)));
        Self { samples, pixels: places.map(|(sample, row)| averaged(sample, row)).collect() }
    }

    /// How many windows it has.
    pub fn window_count(&self) -> usize {
        self.samples.div_ceil(2)
    }

    /// The mean brightness, in levels.
    pub fn light(&self) -> f32 {
        mean(self.pixels.iter().map(|&pixel| shade(pixel)[0]))
    }

    /// Its own share of the [`Bleed`].
    pub fn bleed(&self) -> Bleed {
        let steps = steps_inwards(&self.shades(false), self.samples);
        from_fn(|index| {
            let steps = &steps[index / 3];
            let rest = mean(steps.iter().skip(3).copied());
            steps.get(index % 3).filter(|_| steps.len() > 3).map_or(0.0, |&step| excess(step, rest))
        })
    }

    /// Clockwise, or else as the side that lies against it runs. `bleed` is the mean of all sides.
    pub fn windows(&self, is_backwards: bool, bleed: Bleed) -> Vec<Window> {
        let (shades, samples) = (self.shades(is_backwards), self.samples);
        let depth = shades.len() / samples;
        let at = |sample: usize, row: usize| shades[row.min(depth - 1) * samples + sample];
        let columns = |from: usize, to: usize| -> Vec<Shade> {
            (0..samples).map(|x| mean_shade((from..to).map(|row| at(x, row)))).collect()
        };
        let [near, far] = [columns(ROWS, 12), columns(12, DEEPEST)];
        let whole = mean_shade(shades.iter().copied());
        // A photo that was once a JPEG jumps between its blocks and not within them. Neighbours
        // share that lattice, and it says how exactly they must meet.
        let [light, colour] = steps_inwards(&shades, samples);
        let along = (1..samples)
            .map(|x| mean((0..depth).map(|row| (at(x, row)[0] - at(x - 1, row)[0]).abs().sqrt())));
        let along: [f32; 8] = folded(&along.collect::<Vec<_>>());
        let roughness = [&light, &colour].map(|steps| mean(steps.iter().copied()).ln_1p());
        let shared =
            [&folded::<8>(&light)[..], &folded::<16>(&colour), &roughness, &bleed].concat();

        let window = |index: usize| {
            let xs: [usize; SAMPLES] =
                from_fn(|x| (2 * index + x).saturating_sub(2).min(samples - 1));
            let patch: [Shade; ROWS * SAMPLES] = from_fn(|i| at(xs[i % SAMPLES], i / SAMPLES));
            let base = mean_shade(patch.into_iter());
            let variance = mean_shade(patch.iter().map(|p| from_fn(|c| (p[c] - base[c]).powi(2))));
            // The floors are about what rounding to whole levels leaves.
            let light = (variance[0] + 0.25).sqrt();
            let colour = ((variance[1] + variance[2]) / 2.0 + 0.15).sqrt();
            let scales = [1.0 / light, 1.0 / colour, 1.0 / colour];
            let relative =
                |shade: Shade| -> Shade { from_fn(|c| (shade[c] - base[c]) * scales[c]) };
            let behind = |columns: &[Shade]| mean_shade(xs.iter().map(|&x| columns[x]));
            let broad = [behind(&near), behind(&far), whole]
                .map(|shade| relative(shade).map(|value| value / (1.0 + value.abs() / 4.0)));
            let own = [base[0] / 128.0 - 1.0, base[1] / 32.0, base[2] / 32.0];
            let scale = [light.ln() / 2.0, colour.ln() / 2.0];
            let lattice: [f32; 8] = from_fn(|phase| along[(2 * index + phase) % 8]);
            let (patch, mut inputs, mut filled) = (patch.map(relative), [0.0; INPUTS], 0);
            for part in
                [patch.as_flattened(), broad.as_flattened(), &own, &scale, &lattice, &shared]
            {
                inputs[filled..][..part.len()].copy_from_slice(part);
                filled += part.len();
            }
            let [y, u, v] = base;
            Window {
                inputs,
                bases: [y, y, y, 0.0, u, v, u, v, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
                units: from_fn(|index| match index {
                    0..4 | 12 | 13 => light,
                    4..10 => colour,
                    _ => 1.0,
                }),
            }
        };
        (0..self.window_count()).map(window).collect()
    }

    fn shades(&self, is_backwards: bool) -> Vec<Shade> {
        let mut shades: Vec<Shade> = self.pixels.iter().map(|&pixel| shade(pixel)).collect();
        if is_backwards {
            shades.chunks_mut(self.samples).for_each(<[Shade]>::reverse);
        }
        shades
    }
}

/// As in JPEG, so that the channels that it blurs stay apart from the one that it keeps.
fn shade(pixel: [u8; 3]) -> Shade {
    let [red, green, blue] = pixel.map(f32::from);
    let light = 0.299 * red + 0.587 * green + 0.114 * blue;
    [light, 0.564 * (blue - light), 0.713 * (red - light)]
}

/// In roots of a level, in brightness and in colour: the mean step from each row to the next.
fn steps_inwards(shades: &[Shade], samples: usize) -> [Vec<f32>; 2] {
    let rows = || shades.chunks(samples).zip(shades.chunks(samples).skip(1));
    let steps = |size: fn(&Shade, &Shade) -> f32| {
        rows().map(|(a, b)| mean(a.iter().zip(b).map(|(a, b)| size(a, b).sqrt()))).collect()
    };
    [steps(|a, b| (a[0] - b[0]).abs()), steps(|a, b| (a[1] - b[1]).abs() + (a[2] - b[2]).abs())]
}

/// How much the steps at each phase of a period stand out.
fn folded<const PERIOD: usize>(steps: &[f32]) -> [f32; PERIOD] {
    let usual = mean(steps.iter().copied());
    from_fn(|phase| match steps.get(phase..) {
        Some(steps @ [_, ..]) => excess(mean(steps.iter().copied().step_by(PERIOD)), usual),
        _ => 0.0,
    })
}

/// From -4 to 4.
fn excess(step: f32, usual: f32) -> f32 {
    4.0 * (step - usual) / (step + usual + 0.1)
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    mean_shade(values.map(|value| [value; 3]))[0]
}

fn mean_shade(shades: impl Iterator<Item = Shade>) -> Shade {
    let add = |(sum, count): (Shade, f32), shade: Shade| {
        ([sum[0] + shade[0], sum[1] + shade[1], sum[2] + shade[2]], count + 1.0)
    };
    let (sum, count) = shades.fold(([0.0; 3], 0.0), add);
    sum.map(|sum| sum / count.max(1.0))
}
