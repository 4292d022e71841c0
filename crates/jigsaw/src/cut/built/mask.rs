//! Which pixels of a photo are not table. The mask only has to show most of the locks: the tracer
//! draws the edge itself later.

use std::ops::Range;

use unpuzzle_vision::stats::median_or;
use unpuzzle_vision::{Point, polygon};

use super::table::{Contrast, Shrunk, Table};
use crate::cut::raster::Raster;

/// The least noise that a table is taken to have, in hue and in brightness; the latter also as a
/// share of the table's own. This covers the error of its colour.
const LEAST_HUE_NOISE: f32 = 0.008;
const LEAST_LIGHT_NOISE: (f32, f32) = (0.008, 0.015);
/// A shadow's hue strays by this share of its darkening, because other light fills it.
const SHADOW_TINT: f32 = 0.05;
/// Every so many points of an outline are enough to erase it: they are closer than its margin.
const ERASED_STRIDE: usize = 4;

/// One way to tell the table from the rest. None suits every photo.
#[derive(Clone, Copy)]
pub struct Rule {
    /// The share of the table's brightness that may be lost to shadow.
    shade: f32,
    /// In standard deviations of the table's noise.
    bar: f32,
}

/// For most photos; for print that is a darker shade of the table; and for a blotchy table.
pub const RULES: [Rule; 3] =
    [Rule { shade: 0.5, bar: 4.0 }, Rule { shade: 0.0, bar: 4.0 }, Rule { shade: 0.6, bar: 10.0 }];

/// Each pixel's contrast to the table.
pub struct Contrasts {
    pixels: Raster<Contrast>,
    step: f32,
    hue_noise: f32,
    light_noise: f32,
}

impl Contrasts {
    pub fn new(copy: &Shrunk, table: &Table) -> Self {
        let Raster { width, height, pixels: colours } = &copy.pixels;
        let mut pixels = Raster { width: *width, height: *height, pixels: Vec::new() };
        table.by_rows(copy, 1, |y, tables| {
            let both = colours[y * width..].iter().zip(tables);
            pixels.pixels.extend(both.map(|(&colour, &table)| Contrast::new(colour, table)));
        });
        let bare = || pixels.pixels.iter().step_by(37).filter(|pixel| pixel.is_slight());
        let hue_noise = median_or(bare().map(|pixel| pixel.hue), 0.0).max(LEAST_HUE_NOISE);
        let light_noise = 1.5 * median_or(bare().map(|pixel| pixel.light.abs()), 0.0);
        Self { pixels, step: copy.step, hue_noise, light_noise }
    }

    pub fn mask(&self, rule: Rule) -> Mask {
        // Unlike `max`, this is one vector instruction.
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let share = |&Contrast { light, hue, table }: &Contrast| {
            let shadow = larger(-larger(light, -rule.shade * table), 0.0);
            let noise = larger(self.light_noise, LEAST_LIGHT_NOISE.0 + LEAST_LIGHT_NOISE.1 * table);
            let (light, hue) =
                ((light + shadow) / noise, hue / (self.hue_noise + SHADOW_TINT * shadow));
            ((light * light + hue * hue).sqrt() / rule.bar - 0.5).clamp(0.0, 1.0)
        };
        let Raster { width, height, ref pixels } = self.pixels;
        let share = Raster { width, height, pixels: pixels.iter().map(share).collect() }.blurred();
        Mask { share, step: self.step }
    }
}

/// Its methods take and give photo pixels.
#[derive(Clone)]
pub struct Mask {
    /// From 0 for table to 1.
    pub share: Raster<f32>,
    /// Photo pixels to one of its own.
    pub step: f32,
}

impl Mask {
    pub fn covers(&self, point: Point) -> bool {
        self.share.at(point / self.step) > 0.5
    }

    /// The share of `points` that are not table.
    pub fn share_of(&self, points: impl IntoIterator<Item = Point>) -> f32 {
        let tally = |(covered, all), point| (covered + f32::from(self.covers(point)), all + 1.0);
        let (covered, all) = points.into_iter().fold((0.0, 0.0_f32), tally);
        covered / all.max(1.0)
    }

    /// Whether a point is in the photo, and `margin` of the mask's pixels from its edge.
    pub fn shows(&self, point: Point, margin: f32) -> bool {
        let within =
            |at: f32, count: usize| (margin..count as f32 - margin).contains(&(at / self.step));
        within(point.x, self.share.width) && within(point.y, self.share.height)
    }

    pub fn halved(&self) -> Self {
        let two = |x: usize, y: usize| self.share.get(2 * x, y) + self.share.get(2 * x + 1, y);
        let mean = |x: usize, y: usize| (two(x, 2 * y) + two(x, 2 * y + 1)) / 4.0;
        let share = Raster::from_fn(self.share.width / 2, self.share.height / 2, mean).blurred();
        Self { share, step: 2.0 * self.step }
    }

    /// Makes table of all that lies within `margin` of a polygon.
    pub fn erase(&mut self, outline: &[Point], margin: f32) {
        let outline: Vec<Point> =
            outline.iter().step_by(ERASED_STRIDE).map(|&point| point / self.step).collect();
        let (low, high) = polygon::bounds(&outline);
        for y in low.y as usize..=high.y as usize {
            let level = y as f32 + 0.5;
            let mut crossings: Vec<f32> = polygon::edges(&outline)
                .filter(|(from, to)| (from.y > level) != (to.y > level))
                .map(|(from, to)| from.lerp(to, (level - from.y) / (to.y - from.y)).x)
                .collect();
            crossings.sort_by(f32::total_cmp);
            crossings.as_chunks().0.iter().for_each(|&[from, to]| self.erase_run(y, from, to));
        }
        let reach = (margin / self.step).max(1.0);
        for point in outline {
            for y in (point.y - reach) as usize..=(point.y + reach) as usize {
                self.erase_run(y, point.x - reach, point.x + reach);
            }
        }
    }

    fn erase_run(&mut self, y: usize, from: f32, to: f32) {
        let width = self.share.width;
        if let Some(row) = self.share.pixels.get_mut(y * width..(y + 1) * width) {
            row[(from as usize).min(width)..(to.ceil() as usize).min(width)].fill(0.0);
        }
    }

    /// For each pixel the number of its blob, from 1, or 0 for table; and each number's area in the
    /// mask's pixels.
    pub fn blobs(&self) -> (Raster<u32>, Vec<usize>) {
        let (width, height) = (self.share.width, self.share.height);
        // Each run of a row points to an earlier run of its blob, or else to itself.
        let (mut runs, mut parents) = (Vec::<Range<usize>>::new(), Vec::new());
        let root = |parents: &mut [usize], mut run: usize| {
            while parents[run] != run {
                parents[run] = parents[parents[run]];
                run = parents[run];
            }
            run
        };
        let mut above = 0;
        for (y, row) in self.share.pixels.chunks(width).enumerate() {
            let mut x = 0;
            while let Some(gap) = row[x..].iter().position(|&share| share > 0.5) {
                let start = y * width + x + gap;
                x += gap + row[x + gap..].iter().take_while(|&&share| share > 0.5).count();
                let (run, end) = (runs.len(), y * width + x);
                runs.push(start..end);
                parents.push(run);
                while runs[above].end + width <= start {
                    above += 1;
                }
                for other in (above..run).take_while(|&other| runs[other].start + width < end) {
                    let (a, b) = (root(&mut parents, other), root(&mut parents, run));
                    parents[a.max(b)] = a.min(b);
                }
            }
        }
        let (mut labels, mut areas) = (vec![0; width * height], vec![0]);
        for (index, run) in runs.iter().enumerate() {
            let mut label = labels[runs[root(&mut parents, index)].start];
            if label == 0 {
                label = areas.len() as u32;
                areas.push(0);
            }
            areas[label as usize] += run.len();
            labels[run.clone()].fill(label);
        }
        (Raster { width, height, pixels: labels }, areas)
    }

    /// The largest share that is not table of any upright square with this side, in its own pixels.
    pub fn fullest_square(&self, side: usize) -> f32 {
        let (width, pixels) = (self.share.width, &self.share.pixels);
        let (mut columns, mut most) = (vec![0.0; width], 0.0_f32);
        for (y, row) in pixels.chunks(width).enumerate() {
            columns.iter_mut().zip(row).for_each(|(sum, share)| *sum += share);
            if let Some(gone) = y.checked_sub(side) {
                columns
                    .iter_mut()
                    .zip(&pixels[gone * width..])
                    .for_each(|(sum, share)| *sum -= share);
            }
            let mut sum = 0.0;
            for x in 0..width {
                sum += columns[x] - x.checked_sub(side).map_or(0.0, |gone| columns[gone]);
                most = if sum > most { sum } else { most };
            }
        }
        most / (side * side).max(1) as f32
    }
}
