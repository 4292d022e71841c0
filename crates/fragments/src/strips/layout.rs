//! From the order of the strips to the result: upright groups, joins, candidates and warnings.

use rayon::prelude::*;

use super::confidence;
use super::order::{self, Gains};
use super::place::{self, Pose};
use super::side::Strip;
use super::way_up;
use crate::model::{Error, Join, Layout, Placement, Task};

/// A join that is less likely than this is only offered.
const LEAST_CONFIDENCE: f32 = 0.4;
/// Offered for each side that has no join surer than `SURE`; the others get one.
const CANDIDATES: usize = 3;
const SURE: f32 = 0.99;

/// Lays out `strips`, which are some of the task's fragments, given each side's partner.
pub fn of(
    task: &Task,
    strips: &[Strip],
    gains: &Gains,
    best: &[Option<usize>],
) -> Result<Layout, Error> {
    let fragments = task.fragments.len();
    let chance = |a: usize, b: usize| confidence::of_join(gains, best, [a.min(b), a.max(b)]);
    let partners: Vec<Option<usize>> =
        (0..best.len()).map(|a| best[a].filter(|&b| chance(a, b) >= LEAST_CONFIDENCE)).collect();
    let chance_at = |side: usize| partners[side].map(|other| chance(side, other));
    let (mut groups, singles): (Vec<_>, Vec<_>) =
        order::chains(&partners).into_iter().partition(|chain| chain.len() > 1);
    groups.sort_by_key(|chain| std::cmp::Reverse(chain.len()));

    let mut layout = Layout { placements: vec![None; fragments], ..Layout::default() };
    let join = |[a, b]: [usize; 2], poses: &[Pose]| Join {
        fragments: [a, b].map(|side| strips[side / 2].fragment),
        first_from_second: poses[0].plane_from_picture.inverse().unwrap_or_default()
            * poses[1].plane_from_picture,
        confidence: chance(a, b),
    };
    for (group, chain) in groups.iter().enumerate() {
        let poses = place::side_by_side(strips, chain);
        let pairs = chain.windows(2).zip(poses.windows(2));
        layout.joins.extend(pairs.map(|(pair, poses)| join([pair[0] ^ 1, pair[1]], poses)));
        for (&left, Pose { plane_from_picture, warp }) in chain.iter().zip(poses) {
            layout.placements[strips[left / 2].fragment] = Some(Placement {
                group,
                plane_from_picture,
                confidence: [left, left ^ 1].into_iter().filter_map(chance_at).fold(1.0, f32::min),
                warp: Some(warp),
            });
        }
    }
    way_up::turn(task, strips, &groups, &mut layout)?;

    let offers = (0..partners.len()).flat_map(|a| {
        let count = if chance_at(a) > Some(SURE) { 1 } else { CANDIDATES };
        let is_new = |b: &usize| {
            ![a, a ^ 1].iter().any(|&side| partners[side].is_some_and(|p| p / 2 == b / 2))
        };
        let others = gains.best(a, count + 4).into_iter().filter(is_new).take(count);
        others.map(|b| [a.min(b), a.max(b)]).collect::<Vec<_>>()
    });
    // A person decides on a pair of strips, so each pair is offered once, in its best way.
    let mut offers: Vec<[usize; 2]> = offers.collect();
    offers.sort_by(|&[a, b], &[c, d]| gains.get(c, d).total_cmp(&gains.get(a, b)));
    let mut offered = std::collections::BTreeSet::new();
    offers.retain(|sides| offered.insert(sides.map(|side| side / 2)));
    let offer = |&[a, b]: &[usize; 2]| join([a, b], &place::side_by_side(strips, &[a ^ 1, b]));
    layout.candidates = offers.par_iter().map(offer).collect();

    let blanks = singles.iter().filter(|chain| strips[chain[0] / 2].is_blank()).count();
    layout.warnings.extend(match blanks {
        0 => None,
        1 => Some("One strip is blank, so nothing shows where it belongs.".to_owned()),
        _ => Some(format!("{blanks} strips are blank, so nothing shows where they belong.")),
    });
    layout.is_whole = !groups.is_empty()
        && strips.len() == fragments
        && blanks == singles.len()
        && groups.iter().all(|chain| is_closed(strips, chain));
    Ok(layout)
}

/// Whether a row of strips ends in margins; or, for a picture, which has none, holds every strip.
fn is_closed(strips: &[Strip], chain: &[usize]) -> bool {
    [chain[0], chain[chain.len() - 1] ^ 1].iter().all(|&end| {
        let side = &strips[end / 2].sides[end % 2];
        side.is_margin || (side.is_pictorial && chain.len() == strips.len())
    })
}
