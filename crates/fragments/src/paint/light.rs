//! Evens out the light between fragments, which lay in different photos or in different corners of
//! one. Each gets a gain for each channel, which may slope, so that colours agree across its seams.

use std::collections::BTreeMap;

use nalgebra::{Matrix3, Vector3};
use unpuzzle_pieces::polyline;
use unpuzzle_vision::stats::median;
use unpuzzle_vision::{Point, polygon};

use super::patch::Patch;

/// Points round each outline at which the two sides are compared.
const SAMPLES: usize = 240;
/// So many of them in a row measure one step.
const STRETCH: usize = 24;
/// How far in from the edge, as a share of area over perimeter: about 4% of a square's side, which
/// is past most bevels.
const DEPTH: f32 = 0.15;
/// In levels: darker channels are mostly noise.
const DARKEST: u8 = 24;
/// As a log ratio: print that changes more between a sample's two depths says nothing of the light.
/// Nor does an edge that is in shadow, or that the ground shows through.
const SMOOTH: f32 = 0.03;
/// As a log ratio: a larger jump is in the print.
const LARGEST_STEP: f32 = 0.3;
/// A stretch with fewer samples says nothing.
const FEWEST_SAMPLES: usize = 8;
/// As a log ratio: no seam is measured better than this.
const LEAST_NOISE: f32 = 0.004;
/// A step counts only by what it has beyond this many standard errors, so that the picture's own
/// shading makes no new seams.
const SIGNIFICANT: f32 = 2.0;
/// As a log ratio: how much the light may be expected to differ from the usual.
const USUAL_GAIN: f32 = 0.15;
/// The same between a fragment's middle and its edge.
const USUAL_SLOPE: f32 = 0.02;
/// Enough for a step to spread through a few hundred fragments.
const ROUNDS: usize = 400;

/// How much brighter the second fragment is than the first at one point, as a log ratio.
struct Step {
    ends: [usize; 2],
    at: Point,
    rise: f32,
    weight: f32,
}

/// The points along one stretch of a seam and their rises, by its two ends and its number.
type Rises = BTreeMap<([usize; 2], usize), Vec<(Point, f32)>>;

pub fn even_out(patches: &mut [Patch]) {
    let mut rises: [Rises; 3] = Default::default();
    (0..patches.len()).for_each(|own| sample_seams(patches, own, &mut rises));
    for (channel, rises) in rises.iter().enumerate() {
        let steps = rises.iter().filter_map(|(&(ends, _), rises)| step(ends, rises));
        let gains = log_gains(patches, &steps.collect::<Vec<_>>());
        patches.iter_mut().zip(gains).for_each(|(patch, gain)| brighten(patch, channel, gain));
    }
}

/// What a patch's level and its two slopes each count for at a point of the canvas.
fn terms(patch: &Patch, at: Point) -> Vector3<f32> {
    let half = Point::new(patch.width as f32, patch.height as f32) / 2.0;
    let off = (at - Point::new(patch.left as f32, patch.top as f32) - half) / half.x.max(half.y);
    Vector3::new(1.0, off.x, off.y)
}

fn brighten(patch: &mut Patch, channel: usize, log_gain: Vector3<f32>) {
    let corner = Point::new(patch.left as f32, patch.top as f32);
    let gain_at = |x, y| log_gain.dot(&terms(patch, corner + Point::new(x, y))).exp();
    let first = gain_at(0.0, 0.0);
    let (across, down) = (gain_at(1.0, 0.0) / first, gain_at(0.0, 1.0) / first);
    for (y, row) in (0..).zip(patch.pixels.chunks_mut(patch.width as usize)) {
        let mut gain = first * down.powi(y);
        for pixel in row {
            pixel[channel] = (f32::from(pixel[channel]) * gain + 0.5) as u8;
            gain *= across;
        }
    }
}

/// Adds the rises across one fragment's edge to those of each channel. The slope on either side is
/// taken off, which leaves the jump.
fn sample_seams(patches: &[Patch], own: usize, rises: &mut [Rises; 3]) {
    let patch = &patches[own];
    let Some(ring) = polyline::clockwise_ring(&patch.outline, SAMPLES) else { return };
    let depth = DEPTH * polygon::area(&ring) / polyline::length(&ring);
    for (index, (&point, outward)) in ring.iter().zip(polyline::ring_normals(&ring, 2)).enumerate()
    {
        let two_of = |patch: &Patch, way: f32| {
            let at = |depths: f32| patch.at(point + outward * (way * depths * depth));
            at(1.0).zip(at(3.0))
        };
        let Some((near, far)) = two_of(patch, -1.0) else { continue };
        let others = patches.iter().enumerate().filter(|&(other, _)| other != own);
        for (other, (beyond, further)) in others.filter_map(|(i, it)| Some((i, two_of(it, 1.0)?))) {
            for (channel, rises) in rises.iter_mut().enumerate() {
                let levels = [far, near, beyond, further].map(|colour| colour[channel]);
                let [far, near, beyond, further] = levels.map(|level| f32::from(level).ln());
                let (slopes, rise) = ([near - far, further - beyond], beyond - near);
                if levels.iter().all(|&level| level >= DARKEST)
                    && slopes.iter().all(|slope| slope.abs() < SMOOTH)
                    && rise.abs() < LARGEST_STEP
                {
                    let rise = rise - (slopes[0] + slopes[1]) / 2.0;
                    rises.entry(([own, other], index / STRETCH)).or_default().push((point, rise));
                }
            }
        }
    }
}

fn step(ends: [usize; 2], rises: &[(Point, f32)]) -> Option<Step> {
    (rises.len() >= FEWEST_SAMPLES).then(|| {
        let rise = median(rises.iter().map(|&(_, rise)| rise));
        // For normal noise, a median's standard error is 1.86 median deviations over root n.
        let deviation = median(rises.iter().map(|(_, each)| (each - rise).abs()));
        let error = 1.86 * deviation / (rises.len() as f32).sqrt();
        let rise = (rise.abs() - SIGNIFICANT * error).max(0.0).copysign(rise);
        Step { ends, at: rises[rises.len() / 2].0, rise, weight: error.max(LEAST_NOISE).powi(-2) }
    })
}

/// The least-squares level and slopes of each patch's gain, all drawn weakly towards none.
fn log_gains(patches: &[Patch], steps: &[Step]) -> Vec<Vector3<f32>> {
    let usual = Vector3::new(USUAL_GAIN, USUAL_SLOPE, USUAL_SLOPE).map(|spread| spread.powi(-2));
    let mut normals = vec![Matrix3::from_diagonal(&usual); patches.len()];
    let mut pulls = vec![Vec::new(); patches.len()];
    for &Step { ends: [first, second], at, rise, weight } in steps {
        for (own, other, rise) in [(first, second, rise), (second, first, -rise)] {
            let (here, there) = (terms(&patches[own], at), terms(&patches[other], at));
            normals[own] += here * here.transpose() * weight;
            pulls[own].push((other, there, rise, here * weight));
        }
    }
    let inverses: Vec<_> = normals.iter().map(|it| it.try_inverse().unwrap_or_default()).collect();
    let mut gains = vec![Vector3::zeros(); patches.len()];
    for _ in 0..ROUNDS {
        for (own, pulls) in pulls.iter().enumerate() {
            let pull = pulls
                .iter()
                .map(|(other, there, rise, here)| here * (there.dot(&gains[*other]) + rise));
            gains[own] = inverses[own] * pull.sum::<Vector3<f32>>();
        }
    }
    // The rounds settle the differences long before the common level.
    let level = gains.iter().map(|gain| gain.x).sum::<f32>() / patches.len() as f32;
    gains.iter().map(|gain| gain - Vector3::x() * level).collect()
}
