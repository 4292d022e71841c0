//! Evens out the light between fragments, which lay in different photos or in different corners of
//! one. Each gets one gain for each channel, so that colours agree across its seams.

use std::collections::BTreeMap;

use unpuzzle_pieces::polyline;
use unpuzzle_vision::polygon;
use unpuzzle_vision::stats::median;

use super::patch::Patch;

/// Points round each outline at which the two sides are compared.
const SAMPLES: usize = 240;
/// How far in from the edge, as a share of area over perimeter: about 4% of a square's side, which
/// is past most bevels.
const DEPTH: f32 = 0.15;
/// In levels: darker channels are mostly noise.
const DARKEST: u8 = 24;
/// A seam with fewer samples says nothing.
const FEWEST_SAMPLES: usize = 8;
/// As a log ratio: no seam is measured better than this.
const LEAST_NOISE: f32 = 0.004;
/// A step counts only by what it has beyond this many standard errors, so that the picture's own
/// shading makes no new seams.
const SIGNIFICANT: f32 = 2.0;
/// As a log ratio: how much the light may be expected to differ from the usual.
const USUAL_GAIN: f32 = 0.15;
/// Enough for a step to spread through a few hundred fragments.
const ROUNDS: usize = 400;

/// How much brighter the second fragment is than the first, as a log ratio, and its weight.
struct Step {
    ends: [usize; 2],
    rise: f32,
    weight: f32,
}

pub fn even_out(patches: &mut [Patch]) {
    let mut rises = BTreeMap::new();
    (0..patches.len()).for_each(|own| sample_seams(patches, own, &mut rises));
    let gains = [0, 1, 2].map(|channel| {
        let of_channel = rises.iter().filter(|((_, own), _)| *own == channel);
        let steps = of_channel.filter_map(|(&(ends, _), rises)| step(ends, rises));
        log_gains(patches.len(), &steps.collect::<Vec<_>>())
    });
    for (index, patch) in patches.iter_mut().enumerate() {
        let tables: [[u8; 256]; 3] = gains.each_ref().map(|gains| {
            let gain = gains[index].exp();
            std::array::from_fn(|level| (level as f32 * gain + 0.5) as u8)
        });
        for pixel in &mut patch.pixels {
            (0..3).for_each(|c| pixel[c] = tables[c][usize::from(pixel[c])]);
        }
    }
}

/// Adds the rises across one fragment's edge to those of each pair and channel. The slope on either
/// side is taken off, which leaves the jump.
fn sample_seams(
    patches: &[Patch],
    own: usize,
    rises: &mut BTreeMap<([usize; 2], usize), Vec<f32>>,
) {
    let patch = &patches[own];
    let Some(ring) = polyline::clockwise_ring(&patch.outline, SAMPLES) else { return };
    let depth = DEPTH * polygon::area(&ring) / polyline::length(&ring);
    for (&point, outward) in ring.iter().zip(polyline::ring_normals(&ring, 2)) {
        let two_of = |patch: &Patch, way: f32| {
            let at = |depths: f32| patch.at(point + outward * (way * depths * depth));
            at(1.0).zip(at(3.0))
        };
        let Some((near, far)) = two_of(patch, -1.0) else { continue };
        let others = patches.iter().enumerate().filter(|&(other, _)| other != own);
        for (other, (beyond, further)) in others.filter_map(|(i, it)| Some((i, two_of(it, 1.0)?))) {
            for channel in 0..3 {
                let levels = [far, near, beyond, further].map(|colour| colour[channel]);
                if levels.iter().all(|&level| level >= DARKEST) {
                    let [far, near, beyond, further] = levels.map(|level| f32::from(level).ln());
                    let rise = beyond - near - (near - far + further - beyond) / 2.0;
                    let (ends, rise) =
                        if own < other { ([own, other], rise) } else { ([other, own], -rise) };
                    rises.entry((ends, channel)).or_default().push(rise);
                }
            }
        }
    }
}

fn step(ends: [usize; 2], rises: &[f32]) -> Option<Step> {
    (rises.len() >= FEWEST_SAMPLES).then(|| {
        let rise = median(rises.iter().copied());
        // For normal noise, a median's standard error is 1.86 median deviations over root n.
        let deviation = median(rises.iter().map(|each| (each - rise).abs()));
        let error = 1.86 * deviation / (rises.len() as f32).sqrt();
        let rise = (rise.abs() - SIGNIFICANT * error).max(0.0).copysign(rise);
        Step { ends, rise, weight: error.max(LEAST_NOISE).powi(-2) }
    })
}

/// The least-squares gains, each drawn weakly towards none.
fn log_gains(count: usize, steps: &[Step]) -> Vec<f32> {
    let mut pulls = vec![Vec::new(); count];
    for &Step { ends: [first, second], rise, weight } in steps {
        pulls[first].push((second, rise, weight));
        pulls[second].push((first, -rise, weight));
    }
    let mut gains = vec![0.0; count];
    for _ in 0..ROUNDS {
        for (own, pulls) in pulls.iter().enumerate() {
            let pull: f32 =
                pulls.iter().map(|&(other, rise, weight)| weight * (gains[other] + rise)).sum();
            let weights: f32 = pulls.iter().map(|&(.., weight)| weight).sum();
            gains[own] = pull / (weights + USUAL_GAIN.powi(-2));
        }
    }
    // The rounds settle the differences long before the common level.
    let usual = gains.iter().sum::<f32>() / count as f32;
    gains.iter().map(|gain| gain - usual).collect()
}
