//! What came out, in sentences.

use unpuzzle_pieces::words::{self, agree, count};

use crate::model::Kind;
use crate::state::{Arrangement, Mending};

/// A fragment or a join of less confidence is marked for the person to check.
pub const DOUBTFUL_BELOW: f32 = 0.9;

fn doubtful(arrangement: &Arrangement) -> Vec<usize> {
    let is_doubtful = |&fragment: &usize| {
        arrangement.spots[fragment].as_ref().is_some_and(|spot| spot.confidence < DOUBTFUL_BELOW)
    };
    (0..arrangement.spots.len()).filter(is_doubtful).collect()
}

pub fn is_complete(mending: &Mending, arrangement: &Arrangement) -> bool {
    mending.layout.as_ref().is_some_and(|layout| layout.is_whole)
        && !arrangement.sheets.is_empty()
        && arrangement.leftovers().is_empty()
        && doubtful(arrangement).is_empty()
}

/// "strip 3", "strips 3 and 8", from indices.
pub fn named(kind: Kind, fragments: &[usize]) -> String {
    let numbers: Vec<usize> = fragments.iter().map(|index| index + 1).collect();
    format!("{}{} {}", kind.noun(), agree(numbers.len(), "", "s"), words::list(&numbers))
}

/// The first sentence is the headline.
pub fn summary(mending: &Mending, arrangement: &Arrangement) -> Vec<String> {
    let Some(layout) = &mending.layout else {
        return vec![format!("{}, not mended yet.", count(mending.photos.len(), "photo"))];
    };
    let (kind, leftovers) = (arrangement.kind, arrangement.leftovers());
    let (total, parts) = (arrangement.fragments.len(), arrangement.sheets.len());
    let all = count(total, kind.noun());
    let in_parts = if parts > 1 { format!(", in {parts} separate parts") } else { String::new() };
    let every = if total == 2 { format!("Both {}s", kind.noun()) } else { format!("All {all}") };
    let headline = match (total, leftovers.len()) {
        (0, _) => return vec!["No fragments were found.".to_owned()],
        (1, _) => return vec![format!("Found only {all}.")],
        _ if parts == 0 => {
            return vec![format!("Found {all}, but no two that surely belong together.")];
        }
        _ if is_complete(mending, arrangement) => format!("{every} fit{in_parts}."),
        (_, 0) => format!("{every} are joined{in_parts}."),
        (_, left) => format!("{} of the {all} are joined{in_parts}.", total - left),
    };
    let mut sentences = vec![headline];
    if !leftovers.is_empty() {
        sentences.push(format!("Left over: {}.", named(kind, &leftovers)));
    } else if !layout.is_whole {
        sentences.push("There are gaps or open edges, so some may be missing.".to_owned());
    }
    let doubtful = doubtful(arrangement);
    if !doubtful.is_empty() {
        sentences.push(format!("Doubtful: {}.", named(kind, &doubtful)));
    }
    sentences
}

pub fn warnings(mending: &Mending, arrangement: &Arrangement) -> Vec<String> {
    let (kind, photos) = (arrangement.kind, &mending.photos);
    let mut warnings = Vec::new();
    for ((photo, sighting), repeats) in photos.iter().zip(&mending.sightings).zip(mending.repeats())
    {
        let mut warn = |text: &str| warnings.push(format!("{}: {text}", photo.title()));
        sighting.warnings.iter().for_each(|warning| warn(warning));
        match repeats {
            _ if !sighting.outlines.is_empty() => {}
            Some(first) => warn(&format!(
                "the same photo as {}, so it is used only once",
                photos[first].title()
            )),
            None if sighting.warnings.is_empty() => warn(
                "no fragments were found. Lay them apart, on a plain ground of another colour.",
            ),
            None => {}
        }
    }
    let Some(layout) = &mending.layout else { return warnings };
    if kind == Kind::Overlap {
        let left_out = |fragment: usize| {
            let title = photos[arrangement.fragments[fragment].picture].title();
            format!("{title}: left out, since it was not seen to overlap any other picture")
        };
        warnings.extend(arrangement.leftovers().into_iter().map(left_out));
    }
    warnings.extend(layout.warnings.iter().cloned());
    warnings
}
