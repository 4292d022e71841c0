//! A pattern's places on a sheet, and the odds of each.
//!
//! How good a match is says little: a plain piece matches well nearly everywhere. So the
//! runners-up, which match by chance, set the scale. Chance matches grow rarer by a steady factor
//! for each step down in cost; their spacing gives that factor, and so how rare the best would be
//! by chance.

use unpuzzle_vision::stats::mean;

use super::pattern::Pattern;
use super::scan::{best_places, is_same};
use super::settle::{Settled, settle};
use super::sheet::Sheet;

/// The places that set the scale.
const RUNNERS_UP: usize = 12;
/// The spread of the runners-up's costs that is expected before they are seen. It counts as much as
/// they do, since a dozen give only a rough figure.
const USUAL_SPREAD: f32 = 0.1;
/// The weight of "none of these", against 1 for the last runner-up: lids crop the picture and print
/// over it.
const ELSEWHERE: f32 = 6.0 * RUNNERS_UP as f32;
/// No match is trusted by more nats, since pictures repeat themselves.
const MOST_NATS: f32 = 30.0;

/// The best `count` places in one view of the coarse sheet, each fitted within `slack`.
pub fn places(
    sheet: &Sheet,
    pattern: &Pattern,
    view: usize,
    count: usize,
    slack: f32,
) -> Vec<Settled> {
    let pattern = sheet.frame.toned(pattern);
    let starts = best_places(sheet, &pattern, view, count);
    starts.into_iter().map(|start| settle(sheet, &pattern, start, slack)).collect()
}

/// The best distinct places first, each with the nats by which it beats "none of these".
pub type Ranked = Vec<(Settled, f32)>;

pub fn ranked(mut places: Vec<Settled>) -> Ranked {
    places.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let mut distinct: Vec<Settled> = Vec::new();
    for place in places {
        let is_new = !distinct.iter().any(|known| is_same(&known.pose, &place.pose));
        if is_new && distinct.len() < RUNNERS_UP {
            distinct.push(place);
        }
    }
    let Some(last) = distinct.last().map(|last| last.cost) else { return Vec::new() };
    let spread = mean(distinct[1..].iter().map(|place| last - place.cost));
    let nats = |cost: f32| 2.0 * (last - cost) / (spread + USUAL_SPREAD) - ELSEWHERE.ln();
    let excess = (nats(distinct[0].cost) - MOST_NATS).max(0.0);
    distinct.into_iter().map(|place| (place, nats(place.cost) - excess)).collect()
}
