//! Moves an outline that was found on the small copy onto the paper's edge in the picture itself.
//!
//! Along each normal, an edge is a step in colour that has ground or shadow outside it. The best
//! run of steps round the fragment is found at once, so that a faint stretch follows its
//! neighbours.

use unpuzzle_pieces::polyline::{clockwise_ring, length, ring_normals};
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::{Point, RgbImage};

use super::ground::{Ground, beyond_shadow};
use super::shade::{Shade, minus, plus, size, times};

/// In pixels: from one point of an outline to the next, unless it would have too many.
const SPACING: f32 = 1.25;
const MOST_POINTS: usize = 2000;
/// How many places are tried on either side of the rough outline.
const REACH: usize = 6;
const PLACES: usize = 2 * REACH + 1;
/// A profile goes this many places further, to see what lies outside the last.
const MARGIN: usize = 4;
/// In roots of a level: the price of moving by one place between one point and the next.
const BEND: f32 = 0.35;
/// In roots of a level: the price of each place away from the rough outline.
const STRAY: f32 = 0.08;

/// `rough` is in the picture's pixels, and `step` of them make one of the small copy.
pub fn refined(picture: &RgbImage, ground: &Ground, step: f32, rough: &[Point]) -> Vec<Point> {
    let count = ((length(rough) / SPACING) as usize).clamp(16, MOST_POINTS);
    let Some(ring) = clockwise_ring(rough, count) else { return rough.to_vec() };
    let spacing = length(rough) / count as f32;
    let normals = ring_normals(&ring, ((2.5 * step / spacing) as usize).clamp(2, count / 4));
    let pitch = (step / 3.5).max(0.4);
    let strengths: Vec<[f32; PLACES]> = (ring.iter().zip(&normals))
        .map(|(&point, &normal)| {
            let under = ground.at(point.x / step, point.y / step);
            strengths(picture, under, point, normal * pitch)
        })
        .collect();
    let places = best_run(&strengths, BEND * (pitch / spacing * 2.0).min(2.0));
    let (width, height) = (picture.width() as f32, picture.height() as f32);
    let moved: Vec<Point> = (0..count)
        .map(|index| {
            let Point { x, y } = ring[index];
            // Where the border cuts a fragment off, there is no edge to find.
            if x.min(y).min(width - x).min(height - y) < 0.25 * step {
                return ring[index];
            }
            let offset = peak(&strengths[index], places[index]) - REACH as f32;
            let Point { x, y } = ring[index] + normals[index] * (offset * pitch);
            Point::new(x.clamp(0.0, width), y.clamp(0.0, height))
        })
        .collect();
    let smooth = smoothed(&moved, usize::from(spacing < 2.0 * SPACING));
    clockwise_ring(&smooth, count).unwrap_or(ring)
}

/// The ring after `passes` of averaging each point with its neighbours.
pub fn smoothed(ring: &[Point], passes: usize) -> Vec<Point> {
    let count = ring.len();
    (0..passes).fold(ring.to_vec(), |ring, _| {
        let around = |i: usize| ring[(i + count - 1) % count] + ring[(i + 1) % count];
        (0..count).map(|i| (around(i) + ring[i] * 2.0) / 4.0).collect()
    })
}

/// How much each place along `outward` looks like the paper's edge, in roots of a level.
#[inline(never)]
fn strengths(picture: &RgbImage, under: Shade, point: Point, outward: Point) -> [f32; PLACES] {
    let aside = outward.perpendicular() * 0.75;
    let profile: [Shade; PLACES + 2 * MARGIN] = std::array::from_fn(|place| {
        let at = point + outward * (place as f32 - (REACH + MARGIN) as f32);
        times(plus(sample_rgb(picture, at + aside), 1.0, sample_rgb(picture, at - aside)), 0.5)
    });
    std::array::from_fn(|place| {
        let middle = place + MARGIN;
        let across = |reach: usize| size(minus(profile[middle - reach], profile[middle + reach]));
        let jump = (across(1) + across(2)) / 2.0;
        let outside = size(beyond_shadow(profile[middle + MARGIN], under).0);
        jump / (jump + 3.0 * outside + 1.0).sqrt()
    })
}

/// The place at each point that gives the strongest edge with the least bending.
fn best_run(strengths: &[[f32; PLACES]], bend: f32) -> Vec<usize> {
    /// The run starts and ends this many points beyond the ring's ends, so that they meet.
    const OVERLAP: usize = 16;
    let count = strengths.len();
    let mut totals = [0.0_f32; PLACES];
    let mut came_from = Vec::with_capacity(count + 2 * OVERLAP);
    for index in 0..count + 2 * OVERLAP {
        let here = &strengths[(index + count - OVERLAP) % count];
        let mut from = [0_u8; PLACES];
        totals = std::array::from_fn(|place| {
            let mut best = f32::MIN;
            for (before, total) in totals.iter().enumerate() {
                let total = total - bend * place.abs_diff(before).pow(2) as f32 / 2.0;
                if total > best {
                    (best, from[place]) = (total, before as u8);
                }
            }
            best + here[place] - STRAY * place.abs_diff(REACH) as f32
        });
        came_from.push(from);
    }
    let mut place = (0..PLACES).max_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or(REACH);
    let mut places = vec![0; came_from.len()];
    for (index, from) in came_from.iter().enumerate().rev() {
        places[index] = place;
        place = usize::from(from[place]);
    }
    places[OVERLAP..][..count].to_vec()
}

/// The top of the parabola through `place` and its neighbours.
fn peak(strengths: &[f32; PLACES], place: usize) -> f32 {
    let Some(&[before, here, after]) = strengths.get(place.wrapping_sub(1)..place + 2) else {
        return place as f32;
    };
    let curve = 2.0 * here - before - after;
    place as f32
        + if curve > 0.0 { ((after - before) / (2.0 * curve)).clamp(-1.0, 1.0) } else { 0.0 }
}
