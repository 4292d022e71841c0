//! Telling strips from other fragments by their shape, and mending the finder's view of them: it
//! sees strips that touch as one outline, and a broken strip as several.

use unpuzzle_vision::stats::{mean, median};
use unpuzzle_vision::{Point, RgbImage, polygon};

use super::curve;
use super::profile::Profile;
use super::touching;

/// Lengths, in widths: of the stoutest strip that scissors make, and that a shredder makes.
const SCISSORED_LENGTH: f32 = 2.8;
const SHREDDED_LENGTH: f32 = 12.0;
/// How far a cut may stray from a smooth line on average, in widths. A tear strays further than
/// scissors do, but a blunt shredder half tears.
const SCISSORED_ROUGHNESS: f32 = 0.012;
const SHREDDED_ROUGHNESS: f32 = 0.08;
/// What the tracing of an outline adds to that, in pixels.
const TRACING_ROUGHNESS: f32 = 0.4;
/// How far the width may stray from its median on average, in widths.
const MOST_TAPER: f32 = 0.16;
/// Of the outlines' area, what must be strips.
const LEAST_SHARE: f32 = 0.75;
/// Edges are judged at this many rows.
const ROWS_JUDGED: usize = 100;

/// Parts of one strip lie at most this many widths apart, if together they are no longer than
/// `LONGEST_JOINED` times the longest outline; or else `NARROW_GAP` widths.
const WIDE_GAP: f32 = 3.0;
const NARROW_GAP: f32 = 0.4;
const LONGEST_JOINED: f32 = 1.1;
/// How far to the side the next part may start, in widths.
const MOST_SIDESTEP: f32 = 0.4;

/// The strips, if that is what these outlines are: with touching ones split, and parts that lie
/// end to end joined.
pub fn among(picture: &RgbImage, outlines: &[Vec<Point>]) -> Option<Vec<Vec<Point>>> {
    let mut parts = outlines.to_vec();
    if let Some(width) = touching::common_width(picture, outlines, SHREDDED_LENGTH) {
        let split = |outline: &Vec<Point>| {
            touching::split(picture, outline, width).unwrap_or_else(|| vec![outline.clone()])
        };
        parts = joined(outlines.iter().flat_map(split).collect(), width);
        parts.retain(|part| polygon::area(part) >= width * width);
    }
    let profiles = parts.iter().filter_map(|part| Some((part, Profile::of(&[part])?)));
    let strips: Vec<_> = profiles.filter(|(_, profile)| is_strip(profile)).collect();
    let in_strips: f32 = strips.iter().map(|(part, _)| polygon::area(part)).sum();
    let in_all: f32 = parts.iter().map(|part| polygon::area(part)).sum();
    // One stout oblong might be anything.
    let enough = strips.len() > 1 || strips.iter().any(|(_, profile)| is_slender(profile));
    (enough && in_strips >= LEAST_SHARE * in_all).then_some(parts)
}

fn is_slender(profile: &Profile) -> bool {
    profile.length() >= SHREDDED_LENGTH * profile.width
}

/// Whether it is long, with smooth edges that are about parallel.
fn is_strip(profile: &Profile) -> bool {
    let rows = (0..ROWS_JUDGED).map(|i| (2 * i + 1) * profile.axis.rows / (2 * ROWS_JUDGED));
    let edges = profile.edges.each_ref().map(|e| rows.clone().map(|r| e[r]).collect::<Vec<_>>());
    let taper = mean(edges[0].iter().zip(&edges[1]).map(|(l, r)| (r - l - profile.width).abs()));
    let sigma = (ROWS_JUDGED as f32 * profile.width / profile.length()).max(1.0);
    // The median overlooks a notch where the print has the table's colour.
    let roughness = edges.iter().map(|edge| {
        median(curve::smoothed(edge, sigma).iter().zip(edge).map(|(a, b)| (a - b).abs()))
    });
    let allowed = if is_slender(profile) { SHREDDED_ROUGHNESS } else { SCISSORED_ROUGHNESS };
    profile.length() >= SCISSORED_LENGTH * profile.width
        && taper <= MOST_TAPER * profile.width
        && mean(roughness) <= allowed * profile.width + TRACING_ROUGHNESS
}

/// Lets each strip, the longest first, take up the parts that continue it.
fn joined(mut parts: Vec<Vec<Point>>, width: f32) -> Vec<Vec<Point>> {
    let profiles: Vec<_> = parts.iter().map(|part| Profile::of(&[part])).collect();
    let length = |part: usize| profiles[part].as_ref().map_or(0.0, Profile::length);
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.sort_by(|&a, &b| length(b).total_cmp(&length(a)));
    let longest = order.first().map_or(0.0, |&part| length(part));
    for (rank, &part) in order.iter().enumerate() {
        while let Some(profile) = Profile::of(&[&parts[part]]).filter(is_strip) {
            let continuing = order[rank + 1..].iter().find_map(|&other| {
                let gap = gap_to(&profile, &parts[other])? / width;
                let both = Profile::of(&[&parts[part], &parts[other]]).filter(is_strip)?;
                let fits = gap <= NARROW_GAP || both.length() <= LONGEST_JOINED * longest;
                fits.then(|| (other, both.outline()))
            });
            let Some((other, outline)) = continuing else { break };
            parts[part] = outline;
            parts[other].clear();
        }
    }
    parts.retain(|part| !part.is_empty());
    parts
}

/// The gap from an end of the strip to a part that lies straight on from it, in pixels.
fn gap_to(strip: &Profile, part: &[Point]) -> Option<f32> {
    let (last, inset) = ((strip.axis.rows - 1) as f32, strip.width / strip.axis.step);
    [(0.0, inset), (last, -inset)].into_iter().find_map(|(row, inwards)| {
        let behind = strip.middle(row + inwards);
        let onwards = (behind - strip.middle(row + 3.0 * inwards)).normalized();
        let end = behind + onwards * strip.width;
        let ahead = |point: &Point| (*point - end).dot(onwards);
        let gap = part.iter().map(ahead).reduce(f32::min)?;
        if !(-strip.width..=WIDE_GAP * strip.width).contains(&gap) {
            return None;
        }
        let tip = part.iter().filter(|point| ahead(point) <= gap + strip.width);
        let aside = tip.map(|&point| (point - end).cross(onwards));
        let middle = (aside.clone().reduce(f32::min)? + aside.reduce(f32::max)?) / 2.0;
        (middle.abs() <= MOST_SIDESTEP * strip.width).then_some(gap)
    })
}
