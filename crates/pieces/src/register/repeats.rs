//! Tells whether a picture's print repeats, as that of wallpaper, a form or a sheet of stamps does.

use fearless_simd::{Level, dispatch};

use super::consensus::{Match, agreeing};
use super::describe::{Feature, unlikeness};
use super::frame::Frame;

/// So many features look for their twins.
const SAMPLE: usize = 200;
/// The signatures of twins differ in fewer bits.
const TWINS: u32 = 36;
/// Twins lie at least so many working pixels apart.
const APART: f32 = 12.0;
/// Print repeats if one transform takes this share of the sample to twins. Running text, in which
/// only words repeat, stays below it.
const REPEATED: f32 = 0.1;
/// And at least so many.
const FEWEST: usize = 8;
/// Of a feature's twins, the nearest few count, which makes them agree on the shortest steps.
const NEAREST: usize = 4;

pub fn print_repeats(frame: Frame, features: &[Feature]) -> bool {
    let sample = features.iter().step_by(features.len().div_ceil(SAMPLE).max(1));
    let (mut matches, count) = (Vec::new(), sample.len());
    dispatch!(Level::new(), _ => {
        for feature in sample {
            let mut twins = Vec::new();
            for other in features {
                if unlikeness(&feature.signature, &other.signature) < TWINS {
                    twins.push((feature.at.distance(other.at), other));
                }
            }
            twins.retain(|&(distance, _)| distance > APART * frame.pixel);
            twins.sort_by(|a, b| a.0.total_cmp(&b.0));
            let nearest = twins.into_iter().take(NEAREST);
            matches.extend(nearest.map(|(_, twin)| Match::new(feature, twin)));
        }
    });
    let agreed = agreeing([frame; 2], &matches).len();
    agreed >= FEWEST.max((REPEATED * count as f32) as usize)
}
