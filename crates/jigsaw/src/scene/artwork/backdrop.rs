//! Sky, mountains and fields. Lengths are in units of the picture's height.

use unpuzzle_vision::Point;

use crate::scene::noise::{fractal, hash};

/// A band of land, whose skyline wanders about `level`.
struct Range {
    level: f32,
    relief: f32,
    peaks: f32,
    /// The colour of a mountain; hills are laid out in fields instead.
    rock: Option<[f32; 3]>,
}

/// From far to near.
const RANGES: [Range; 6] = [
    Range { level: 0.50, relief: 0.13, peaks: 4.0, rock: Some([158.0, 132.0, 190.0]) },
    Range { level: 0.58, relief: 0.08, peaks: 5.0, rock: Some([92.0, 140.0, 176.0]) },
    Range { level: 0.66, relief: 0.05, peaks: 2.6, rock: None },
    Range { level: 0.74, relief: 0.06, peaks: 2.2, rock: None },
    Range { level: 0.82, relief: 0.06, peaks: 1.8, rock: None },
    Range { level: 0.92, relief: 0.05, peaks: 1.5, rock: None },
];
/// The indices of the ranges that are farmed.
pub(super) const HILLS: std::ops::Range<usize> = 2..RANGES.len();

const CROPS: [[f32; 3]; 7] = [
    [126.0, 186.0, 78.0],
    [240.0, 200.0, 72.0],
    [78.0, 158.0, 92.0],
    [176.0, 204.0, 84.0],
    [226.0, 132.0, 70.0],
    [104.0, 176.0, 110.0],
    [172.0, 122.0, 196.0],
];
const HAZE: [f32; 3] = [255.0, 214.0, 170.0];

pub(super) struct Backdrop {
    seed: u32,
    height: f32,
    sun: Point,
    /// For each column of pixels, the y of each range's skyline.
    skylines: Vec<[f32; RANGES.len()]>,
}

impl Backdrop {
    pub(super) fn new(seed: u32, (width, height): (u32, u32)) -> Self {
        let height = height as f32;
        let skyline = |x: u32, index: usize| {
            let range = &RANGES[index];
            let octaves = if range.rock.is_some() { 5 } else { 1 };
            let at = Point::new(x as f32 / height * range.peaks, 0.0);
            range.level + range.relief * fractal(hash(seed, index as u32, 0), at, octaves)
        };
        let skylines = (0..width).map(|x| std::array::from_fn(|index| skyline(x, index))).collect();
        let sun = Point::new((0.2 + 0.006 * (seed % 100) as f32) * width as f32 / height, 0.36);
        Self { seed, height, sun, skylines }
    }

    /// The y, in pixels, of a range's skyline at column `x`.
    pub(super) fn skyline(&self, range: usize, x: f32) -> f32 {
        self.skylines[(x as usize).min(self.skylines.len() - 1)][range] * self.height
    }

    pub(super) fn colour_at(&self, pixel: Point) -> [f32; 3] {
        self.seen_up_to(RANGES.len(), &self.skylines[pixel.x as usize], pixel / self.height)
    }

    /// The colour with only the first `count` ranges standing.
    fn seen_up_to(&self, count: usize, skylines: &[f32], at: Point) -> [f32; 3] {
        let Some(index) = skylines[..count].iter().rposition(|&skyline| skyline < at.y) else {
            return self.sky(at);
        };
        let depth = at.y - skylines[index];
        let land = match RANGES[index].rock {
            Some(rock) => self.mountain(rock, at, depth),
            None => self.fields(index, at, depth),
        };
        let covered = depth * self.height;
        if covered < 1.0 { mix(self.seen_up_to(index, skylines, at), land, covered) } else { land }
    }

    fn sky(&self, at: Point) -> [f32; 3] {
        let clear = mix(
            mix([70.0, 160.0, 226.0], [168.0, 214.0, 236.0], at.y / 0.26),
            HAZE,
            (at.y - 0.2) / 0.24,
        );
        let from_sun = at.distance(self.sun);
        let glowing = mix(clear, [255.0, 226.0, 140.0], 0.9 - from_sun / 0.3);
        let sunny = mix(glowing, [255.0, 250.0, 222.0], (0.065 - from_sun) * 300.0);
        let cloud = fractal(self.seed, Point::new(at.x * 3.5, at.y * 11.0), 4);
        mix(
            sunny,
            mix([255.0, 250.0, 246.0], [250.0, 190.0, 180.0], at.y / 0.5),
            (cloud - 0.1) * 2.2,
        )
    }

    fn mountain(&self, rock: [f32; 3], at: Point, depth: f32) -> [f32; 3] {
        let crag = fractal(!self.seed, Point::new(at.x * 26.0 + at.y * 12.0, at.y * 14.0), 3);
        let snowy = mix(rock, [250.0, 240.0, 246.0], (0.455 + 0.03 * crag - at.y) * 120.0);
        mix(snowy.map(|level| level * (0.96 + 0.13 * crag)), HAZE, depth * 2.5)
    }

    fn fields(&self, index: usize, at: Point, depth: f32) -> [f32; 3] {
        let nearness = index as f32;
        let slant = if index.is_multiple_of(2) { 1.6 } else { -1.6 };
        let across = (at.x + slant * depth + 2.0) * 16.0 / nearness;
        let crop = |plot: u32| CROPS[hash(self.seed, plot, index as u32) as usize % CROPS.len()];
        let colour = mix(crop(across as u32 - 1), crop(across as u32), across.fract() * 60.0);
        let furrow = (across * 50.0).sin();
        mix(
            colour.map(|level| level * (1.02 + 0.05 * furrow - 1.2 * depth)),
            HAZE,
            0.4 - 0.1 * nearness,
        )
    }
}

/// The colour a `share` of the way from one to the other. The share is held between 0 and 1.
fn mix(from: [f32; 3], to: [f32; 3], share: f32) -> [f32; 3] {
    std::array::from_fn(|channel| {
        from[channel] + (to[channel] - from[channel]) * share.clamp(0.0, 1.0)
    })
}
