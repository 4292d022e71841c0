//! Which pixels of a photo are not table. The mask only has to show most of the locks: the tracer
//! draws the edge itself later.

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
        let pixels = Raster::from_fn(copy.pixels.width, copy.pixels.height, |x, y| {
            Contrast::new(copy.pixels.get(x, y), table.at(copy.point_of(x, y)))
        });
        let bare = || pixels.pixels.iter().step_by(37).filter(|pixel| pixel.is_slight());
        let hue_noise = median_or(bare().map(|pixel| pixel.hue), 0.0).max(LEAST_HUE_NOISE);
        let light_noise = 1.5 * median_or(bare().map(|pixel| pixel.light.abs()), 0.0);
        Self { pixels, step: copy.step, hue_noise, light_noise }
    }

    pub fn mask(&self, rule: Rule) -> Mask {
        let share = |x: usize, y: usize| {
            let Contrast { light, hue, table } = self.pixels.get(x, y);
            let shadow = (-light).clamp(0.0, rule.shade * table);
            let noise = self.light_noise.max(LEAST_LIGHT_NOISE.0 + LEAST_LIGHT_NOISE.1 * table);
            let (light, hue) =
                ((light + shadow) / noise, hue / (self.hue_noise + SHADOW_TINT * shadow));
            ((light * light + hue * hue).sqrt() / rule.bar - 0.5).clamp(0.0, 1.0)
        };
        let share = Raster::from_fn(self.pixels.width, self.pixels.height, share).blurred();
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
        let mean =
            |x: usize, y: usize| self.share.at(Point::new(x as f32 + 0.5, y as f32 + 0.5) * 2.0);
        let share = Raster::from_fn(self.share.width / 2, self.share.height / 2, mean).blurred();
        Self { share, step: 2.0 * self.step }
    }

    /// Makes table of all that lies within `margin` of a polygon.
    pub fn erase(&mut self, outline: &[Point], margin: f32) {
        let outline: Vec<Point> = outline.iter().map(|&point| point / self.step).collect();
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
        if let Some(row) = self.share.pixels.chunks_mut(width).nth(y) {
            row[(from as usize).min(width)..(to.ceil() as usize).min(width)].fill(0.0);
        }
    }

    /// For each pixel the number of its blob, from 1, or 0 for table; and each number's area in the
    /// mask's pixels.
    pub fn blobs(&self) -> (Raster<u32>, Vec<usize>) {
        let (width, height) = (self.share.width, self.share.height);
        let (mut labels, mut areas) = (Raster::from_fn(width, height, |_, _| 0), vec![0]);
        let mut waiting = Vec::new();
        for start in 0..width * height {
            let is_new = |labels: &Raster<u32>, at: usize| {
                self.share.pixels[at] > 0.5 && labels.pixels[at] == 0
            };
            if !is_new(&labels, start) {
                continue;
            }
            let (label, mut area) = (areas.len() as u32, 0);
            labels.pixels[start] = label;
            waiting.push(start);
            while let Some(at) = waiting.pop() {
                area += 1;
                let (x, y) = (at % width, at / width);
                let around = [
                    (x > 0).then(|| at - 1),
                    (x + 1 < width).then_some(at + 1),
                    (y > 0).then(|| at - width),
                    (y + 1 < height).then_some(at + width),
                ];
                for next in around.into_iter().flatten() {
                    if is_new(&labels, next) {
                        labels.pixels[next] = label;
                        waiting.push(next);
                    }
                }
            }
            areas.push(area);
        }
        (labels, areas)
    }
}
