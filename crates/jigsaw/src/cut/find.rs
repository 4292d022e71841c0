//! Finds where pieces lie and how large they are, by running the finder on ever larger copies of
//! the photo.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4};
use image::RgbImage;
use rayon::prelude::*;
use unpuzzle_vision::Point;
use unpuzzle_vision::net::{Map, Rows};
use unpuzzle_vision::stats::logistic;

use super::networks::{FINDER, soft_sign};
use super::raster::{Colour, Raster};

/// The radius, in pixels, that the finder sees best.
const BEST_RADIUS: f32 = 14.0;
/// Pieces smaller than this radius, in photo pixels, cannot be told apart by their outlines.
const LEAST_RADIUS: f32 = 16.0;
/// Bounds the search in a photo with no pieces. A copy this large shows some 2,500 of them.
const MOST_PIXELS: f32 = 2.6e6;
/// The search ends at the first copy this large in which the pieces have been outgrown.
const THOROUGH_PIXELS: f32 = 1.2e5;
/// Or that shrinks the photo by less than this factor.
const THOROUGH_STEP: f32 = 4.0;
/// The largest radius, in pixels, that the finder was trained on.
const LARGEST_RADIUS: f32 = 22.0;
/// The first copy's narrow side, in best radii: one piece fills it.
const FIRST_WIDTH: f32 = 1.6;
/// Pieces with this share of the best radius would be too large in a copy twice the size.
const FULL_GROWN: f32 = 0.8;
/// If the pieces are plain, one copy is enough in which their radius is within this share of the
/// best,
const NEAR_BEST: std::ops::Range<f32> = 0.78..1.3;
/// and one in which it is this share tells their size.
const HALF_GROWN: f32 = 0.56;
/// They are plain if all but this share of the sightings have the next score.
const FAINT_SHARE: f32 = 0.04;
const PLAIN: f32 = 0.6;
/// The last copy, at just the best scale, may be this many times [`MOST_PIXELS`].
const LAST_COPY_ALLOWANCE: f32 = 1.5;
/// A sighting's score, from 0 to 1, is evidence as far as it is above this.
const CHANCE: f32 = 0.3;
/// The evidence of one fair sighting, which ends a thorough search,
const SOME_EVIDENCE: f32 = 0.3;
/// and that of three sure ones, which ends any.
const MUCH_EVIDENCE: f32 = 2.0;
/// The least share of confident sightings in a copy that shows pieces.
const CREDIBLE: f32 = 0.25;
/// Pieces of one photo are within this factor of the typical radius.
const SIZE_FACTOR: f32 = 2.0;
/// Sightings of one piece lie within this many radii of each other,
const REPEAT_DISTANCE: f32 = 0.75;
/// and have radii in about this ratio.
const REPEAT_RATIOS: std::ops::Range<f32> = 0.75..1.33;
/// A score above this is more likely a piece than not.
const CONFIDENT: f32 = 0.5;
/// This many confident sightings of one size are no accident.
pub const MANY: usize = 8;
/// The tracer checks every sighting, so a low bar costs only time.
const WORTH_TRACING: f32 = 0.12;
/// Rows that the finder takes at once, and those above and below that it needs to see.
const STRIP_ROWS: usize = 384;
const STRIP_MARGIN: usize = 32;

/// A place that may hold a piece, in photo pixels.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub centre: Point,
    pub radius: f32,
    pub score: f32,
}

/// The sightings at a scale where the evidence for pieces peaks.
pub struct Peak {
    /// The likeliest first.
    pub sightings: Vec<Sighting>,
    /// The typical one's, in photo pixels.
    pub radius: f32,
}

impl Peak {
    /// Whether it may be a crowd of pieces, and not only a few.
    pub fn has_many(&self) -> bool {
        confident(&self.sightings) >= MANY
    }
}

/// From the coarsest scale on. The first is nearly always the pieces', but a whole spread or its
/// clusters can pass for pieces too. Each is searched for only when it is asked for.
pub fn peaks_of_evidence(photo: &RgbImage) -> impl Iterator<Item = Peak> {
    let mut step = photo.width().min(photo.height()) as f32 / (FIRST_WIDTH * BEST_RADIUS);
    std::iter::from_fn(move || {
        let copies = search_scales(photo, step);
        step /= (copies.len() as f32).exp2();
        plain_peak(copies.last()?, 2.0 * step).or_else(|| peak_among(photo, copies))
    })
}

/// The sightings in the copy for `step`, if no other copy could add to them.
fn plain_peak(found: &[Sighting], step: f32) -> Option<Peak> {
    let radius = typical_radius(found);
    let is_usual = |it: &Sighting| (1.0 / SIZE_FACTOR..SIZE_FACTOR).contains(&(it.radius / radius));
    (are_plain(found) && NEAR_BEST.contains(&(radius / step / BEST_RADIUS))).then(|| Peak {
        sightings: without_repeats(found.iter().copied().filter(is_usual).collect()),
        radius,
    })
}

fn are_plain(found: &[Sighting]) -> bool {
    let faint = found.iter().filter(|sighting| sighting.score < PLAIN).count();
    found.len() >= MANY && faint as f32 <= FAINT_SHARE * found.len() as f32
}

fn peak_among(photo: &RgbImage, mut copies: Vec<Vec<Sighting>>) -> Option<Peak> {
    copies.sort_by(|a, b| evidence(a).total_cmp(&evidence(b)));
    let mut found = copies.pop().filter(|best| evidence(best) > 0.0)?;
    let radius = typical_radius(&found);
    let is_crowd = confident(&found) >= MANY && is_credible(&found, 0.0);
    let step = radius / BEST_RADIUS;
    if photo.width() as f32 * photo.height() as f32 / step.powi(2)
        <= LAST_COPY_ALLOWANCE * MOST_PIXELS
    {
        found.extend(sight(&shrunk(photo, step), step));
    }
    found.retain(|sighting| (1.0 / SIZE_FACTOR..SIZE_FACTOR).contains(&(sighting.radius / radius)));
    // One large piece is outvoted by its two halves, by its print or by the table's grain, so the
    // tracer sees the larger sightings too.
    let is_larger = |sighting: &Sighting| {
        let least = if sighting.score > CONFIDENT { REPEAT_RATIOS.end } else { SIZE_FACTOR };
        !is_crowd && sighting.radius >= least * radius
    };
    found.extend(copies.into_iter().flatten().filter(is_larger));
    Some(Peak { sightings: without_repeats(found), radius })
}

/// How many pieces a photo shows, near enough, in a fraction of the time that tracing them takes.
pub fn count_pieces(photo: &RgbImage) -> usize {
    peaks_of_evidence(photo).next().map_or(0, |peak| confident(&peak.sightings))
}

fn evidence(found: &[Sighting]) -> f32 {
    found.iter().map(|sighting| (sighting.score - CHANCE).max(0.0)).sum()
}

fn confident(found: &[Sighting]) -> usize {
    found.iter().filter(|sighting| sighting.score > CONFIDENT).count()
}

fn shrunk(photo: &RgbImage, step: f32) -> Raster<Colour> {
    let [width, height] = [photo.width(), photo.height()]
        .map(|length| ((length as f32 / step).round() as usize).max(1));
    Raster::cut(photo, Point::ZERO, step, width, height)
}

/// The sightings in each copy, from that for `step` up. The evidence for pieces rises as they grow
/// towards the size that the finder sees best, and falls beyond it: the search ends at its peak.
fn search_scales(photo: &RgbImage, mut step: f32) -> Vec<Vec<Sighting>> {
    let area = photo.width() as f32 * photo.height() as f32;
    let (mut copies, mut seen, mut best) = (Vec::new(), Vec::<Vec<Sighting>>::new(), 0);
    while step >= LEAST_RADIUS / LARGEST_RADIUS && area / step.powi(2) <= MOST_PIXELS {
        if copies.is_empty() {
            copies = small_copies(photo, step);
        }
        seen.push(copies.pop().map_or_else(Vec::new, |copy| sight(&copy, step)));
        let last = seen.len() - 1;
        let at_peak = if evidence(&seen[last]) >= evidence(&seen[best]) {
            best = last;
            is_full_grown(&seen[best], step)
        } else {
            let has_seen_enough = area / step.powi(2) >= THOROUGH_PIXELS || step < THOROUGH_STEP;
            is_credible(&seen[best], if has_seen_enough { SOME_EVIDENCE } else { MUCH_EVIDENCE })
        };
        if at_peak {
            break;
        }
        step /= 2.0;
    }
    seen
}

/// Whether many pieces are so large already that the next copy need not be looked at.
fn is_full_grown(found: &[Sighting], step: f32) -> bool {
    let grown = if are_plain(found) { HALF_GROWN } else { FULL_GROWN };
    confident(found) >= MANY && typical_radius(found) / step > grown * BEST_RADIUS
}

/// Whether a peak is one of pieces. A crowd that is still too small to see makes a false one, of
/// many sightings that are nearly all faint.
fn is_credible(found: &[Sighting], least_evidence: f32) -> bool {
    evidence(found) > least_evidence && confident(found) as f32 >= CREDIBLE * found.len() as f32
}

/// The copy for `step` last, after those that are twice and more as large: one pass over the photo
/// serves them all.
fn small_copies(photo: &RgbImage, step: f32) -> Vec<Raster<Colour>> {
    let pixels = photo.width() as f32 * photo.height() as f32 / step.powi(2);
    let halvings =
        ((THOROUGH_PIXELS / pixels).log2() / 2.0).ceil().min(step.log2().floor()).max(0.0);
    let largest = shrunk(photo, step / halvings.exp2());
    std::iter::successors(Some(largest), |copy| Some(copy.halved()))
        .take(halvings as usize + 1)
        .collect()
}

fn typical_radius(found: &[Sighting]) -> f32 {
    let weight = |sighting: &Sighting| sighting.score.powi(4);
    let logs: f32 = found.iter().map(|sighting| weight(sighting) * sighting.radius.ln()).sum();
    (logs / found.iter().map(weight).sum::<f32>()).exp()
}

/// Runs the finder on a copy whose pixels are `step` photo pixels wide, a strip at a time to bound
/// the memory.
fn sight(copy: &Raster<Colour>, step: f32) -> Vec<Sighting> {
    // A margin, so that a piece that fills the photo has some table around it.
    const PAD: usize = 4;
    let (width, height) =
        ((copy.width + 2 * PAD).next_multiple_of(32), (copy.height + 2 * PAD).next_multiple_of(32));
    let table = copy.border_colour();
    let in_strip = |first: usize| {
        let (top, bottom) =
            (first.saturating_sub(STRIP_MARGIN), (first + STRIP_ROWS + STRIP_MARGIN).min(height));
        let strip = Raster::from_fn(width, bottom - top, |x, y| {
            let (x, y) = (x.wrapping_sub(PAD), (y + top).wrapping_sub(PAD));
            if x < copy.width && y < copy.height { copy.get(x, y) } else { table }
        });
        let fill = |y: usize, row: &mut [f32]| {
            dispatch!(Level::new(), simd => features(simd, &strip, y, row));
        };
        let input = Rows { width, height: strip.height, channels: 6, largest: 1.0, fill: &fill };
        let mut found = peaks(&FINDER.run(&input));
        found.retain(|sighting| {
            (first..first + STRIP_ROWS).contains(&(sighting.centre.y as usize + top))
        });
        for sighting in &mut found {
            sighting.centre =
                (sighting.centre + Point::new(-(PAD as f32), top as f32 - PAD as f32)) * step;
            sighting.radius *= step;
        }
        found
    };
    (0..height.div_ceil(STRIP_ROWS))
        .into_par_iter()
        .flat_map_iter(|strip| in_strip(strip * STRIP_ROWS))
        .collect()
}

/// Row `y` of `finder_features` in `training/jigsaw/samples.py`: each pixel's colour, and how it
/// differs from the mean of five by five.
#[inline(always)]
fn features<S: Simd>(simd: S, image: &Raster<Colour>, y: usize, features: &mut [f32]) {
    let width = image.width;
    let row = |y: usize| &image.pixels[y.min(image.height - 1) * width..][..width];
    let mut columns = vec![[0.0; 4]; width + 4];
    for near in y..y + 5 {
        let sums = columns[2..].as_flattened_mut().iter_mut();
        sums.zip(row(near.saturating_sub(2)).as_flattened()).for_each(|(sum, level)| *sum += level);
    }
    let (first, last) = (columns[2], columns[width + 1]);
    columns[..2].fill(first);
    columns[width + 2..].fill(last);
    let pixels = columns.windows(5).zip(row(y)).zip(features.as_chunks_mut::<6>().0);
    for ((five, colour), features) in pixels {
        let (colour, mut sum) = (f32x4::from_slice(simd, colour), f32x4::splat(simd, 0.0));
        for column in five {
            sum += f32x4::from_slice(simd, column);
        }
        (colour * 2.0 - 1.0).store_slice(&mut features[..4]);
        features[3..].copy_from_slice(&soft_sign(colour - sum * 0.04).as_slice()[..3]);
    }
}

/// The local maxima of the finder's output, in the pixels of its input.
fn peaks(output: &Map) -> Vec<Sighting> {
    let bar = (WORTH_TRACING / (1.0 - WORTH_TRACING)).ln();
    let mut found = Vec::new();
    for (x, y) in (1..output.height - 1).flat_map(|y| (1..output.width - 1).map(move |x| (x, y))) {
        let logit = output.pixel(x, y)[0];
        let block = || {
            (y - 1..=y + 1)
                .flat_map(|y| (x - 1..=x + 1).map(move |x| (x, y, output.pixel(x, y)[0])))
        };
        if logit > bar && block().all(|(_, _, other)| other <= logit) {
            let weighted = block().map(|(x, y, logit)| {
                (Point::new(x as f32 + 0.5, y as f32 + 0.5), logistic(logit).powi(2))
            });
            let (sum, total) = weighted
                .fold((Point::ZERO, 0.0), |(sum, total), (at, w)| (sum + at * w, total + w));
            let radius = BEST_RADIUS * output.pixel(x, y)[1].clamp(-1.0, 1.0).exp();
            found.push(Sighting { centre: sum * (2.0 / total), radius, score: logistic(logit) });
        }
    }
    found
}

/// Sightings of different sizes are no repeats: one may be a piece, and the other that piece with
/// its neighbour.
fn without_repeats(mut found: Vec<Sighting>) -> Vec<Sighting> {
    found.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut kept: Vec<Sighting> = Vec::new();
    for sighting in found {
        let repeats = |other: &Sighting| {
            other.centre.distance(sighting.centre) < REPEAT_DISTANCE * other.radius
                && REPEAT_RATIOS.contains(&(sighting.radius / other.radius))
        };
        if !kept.iter().any(repeats) {
            kept.push(sighting);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::SceneBuilder;

    #[test]
    fn a_thousand_pieces_in_one_photo_are_all_sighted() {
        let scene = SceneBuilder::new(25, 40).pieces_per_photo(1000).piece_pixels(70).build();
        let found = peaks_of_evidence(&scene.photo(0)).next().unwrap().sightings;
        let is_sighted =
            |centre: Point| found.iter().any(|sighting| sighting.centre.distance(centre) < 35.0);
        assert_eq!(scene.pieces().iter().filter(|piece| is_sighted(piece.centre)).count(), 1000);
    }
}
