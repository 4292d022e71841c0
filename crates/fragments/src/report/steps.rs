//! An order in which to tape real fragments together: sure joins first, and each fragment against
//! as many as possible that are down already.

use serde::Serialize;
use unpuzzle_pieces::words;
use unpuzzle_vision::stats::best_by;
use unpuzzle_vision::{Point, polygon};

use super::outline::centre_of;
use super::summary::{DOUBTFUL_BELOW, named};
use crate::model::{Join, Laid};
use crate::state::Arrangement;

/// One fragment to pick up and tape.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MendStep))]
#[non_exhaustive]
pub struct Step {
    /// Its number.
    pub fragment: usize,
    /// An index into the report's groups.
    pub group: usize,
    /// How far to turn it clockwise from how it lies, from -180 to 180.
    pub degrees: i32,
    /// The numbers of the fragments that it meets, among those that are down already.
    pub neighbours: Vec<usize>,
    /// The fit should be checked before taping.
    pub doubtful: bool,
    /// How to turn it, in words.
    pub turn: String,
    /// Where to put it, with each join's confidence.
    pub put: String,
    /// The whole step in words.
    pub text: String,
}

pub fn steps(arrangement: &Arrangement, joins: &[Join], photos: usize) -> Vec<Step> {
    if !arrangement.kind.is_paper() {
        return Vec::new();
    }
    // For each fragment, those that it meets among the ones that are down, with their confidence.
    let mut meets = vec![Vec::<(usize, f32)>::new(); arrangement.fragments.len()];
    let mut steps = Vec::new();
    for (group, sheet) in arrangement.sheets.iter().enumerate() {
        let from_corner = |&member: &usize| {
            let laid = arrangement.laid(member)?;
            let (low, _) = polygon::bounds(&laid.outline());
            Some((member, laid, (low.x + low.y) / (sheet.size.0 + sheet.size.1) as f32))
        };
        let mut waiting: Vec<_> = sheet.members.iter().filter_map(from_corner).collect();
        // Each sure join counts 2 and each doubtful one 1; nearness to the top left breaks ties.
        let hold = |meets: &[(usize, f32)]| -> f32 {
            meets.iter().map(|&(_, it)| if it < DOUBTFUL_BELOW { 1.0 } else { 2.0 }).sum()
        };
        while let Some(index) =
            best_by(0..waiting.len(), |&it| hold(&meets[waiting[it].0]) - waiting[it].2)
        {
            let (fragment, laid, _) = waiting.remove(index);
            steps.push(step(arrangement, fragment, group, laid, &meets[fragment], photos));
            for join in joins.iter().filter(|join| join.fragments.contains(&fragment)) {
                meets[join.other_than(fragment)].push((fragment, join.confidence));
            }
        }
    }
    steps
}

fn step(
    arrangement: &Arrangement,
    fragment: usize,
    group: usize,
    laid: Laid,
    meets: &[(usize, f32)],
    photos: usize,
) -> Step {
    let centre = centre_of(&laid.fragment.outline);
    let place = |point: Point| laid.canvas_from_picture.apply(point);
    let degrees = (place(centre + Point::new(1.0, 0.0)) - place(centre)).angle().to_degrees();
    let degrees = degrees.round() as i32;
    let with_confidence = |&(other, confidence): &(usize, f32)| {
        format!("{} ({:.0}% sure)", other + 1, (100.0 * confidence).floor())
    };
    let put = match meets {
        [] if arrangement.sheets.len() > 1 => format!("Start part {} with it.", group + 1),
        [] => "Start with it.".to_owned(),
        _ => format!(
            "Join it to {}.",
            words::list(&meets.iter().map(with_confidence).collect::<Vec<_>>())
        ),
    };
    let from = match photos {
        1 => String::new(),
        _ => format!(" from photo {}", laid.fragment.picture + 1),
    };
    let doubtful = !meets.is_empty() && meets.iter().all(|&(_, it)| it < DOUBTFUL_BELOW);
    let warning = if doubtful { " This one is doubtful: check the fit." } else { "" };
    let turn = words::how_to_turn(degrees);
    Step {
        fragment: fragment + 1,
        group,
        degrees,
        neighbours: meets.iter().map(|(other, _)| other + 1).collect(),
        doubtful,
        text: format!("Take {}{from}. {turn} {put}{warning}", named(arrangement.kind, &[fragment])),
        turn,
        put,
    }
}
