//! Checks a state that was read from a file, so that no later stage can trip over it.

use unpuzzle_vision::{Homography, MAX_PIXELS, Point, polygon};

use super::mending::{Mending, Photo};
use crate::model::{Decision, Error, Fragment, Kind, MAX_PHOTOS, Placement, Warp};
use crate::survey::Sighting;

/// No transform of ours enlarges a fragment more, in length.
const MOST_ENLARGED: f32 = 64.0;

pub fn check(mending: &Mending) -> Result<(), Error> {
    let fault = |holds: bool, fault: &str| match holds {
        true => Ok(()),
        false => Err(Error::Damaged(fault.to_owned())),
    };
    let Mending { photos, sightings, decisions, .. } = mending;
    fault(photos.len() <= MAX_PHOTOS, "it has too many photos")?;
    fault(photos.iter().all(has_plain_name), "a photo's copy lies outside the project")?;
    let is_sized = |&Photo { size: (width, height), .. }: &Photo| {
        (1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height)))
    };
    fault(photos.iter().all(is_sized), "a photo has an impossible size")?;
    let lie_in_photos = sightings.iter().zip(photos).all(|(found, photo)| lies_in(found, photo));
    fault(sightings.len() <= photos.len() && lie_in_photos, "an outline is not in its photo")?;

    let fragments = mending.fragments();
    fault(fragments.len() <= mending.kind.map_or(0, Kind::limit), "it has too many fragments")?;
    let is_join = |[a, b]: [usize; 2], transform: Option<&Homography>| {
        a != b && a.max(b) < fragments.len() && transform.is_none_or(|it| suits(it, &fragments[b]))
    };
    let is_decision = |decision: &Decision| match decision {
        Decision::Apart { fragments } => is_join(*fragments, None),
        Decision::Together { fragments, first_from_second } => {
            is_join(*fragments, Some(first_from_second))
        }
    };
    fault(decisions.iter().all(is_decision), "a decision is not about two of its fragments")?;

    let Some(layout) = &mending.layout else { return Ok(()) };
    let is_placement = |(placement, fragment): (&Option<Placement>, &Fragment)| {
        placement.as_ref().is_none_or(|Placement { plane_from_picture, warp, .. }| {
            suits(plane_from_picture, fragment) && warp.as_ref().is_none_or(is_lattice)
        })
    };
    fault(
        layout.placements.len() == fragments.len()
            && layout.placements.iter().zip(&fragments).all(is_placement),
        "the result does not place its fragments",
    )?;
    let mut joins = layout.joins.iter().chain(&layout.candidates);
    fault(
        joins.all(|join| is_join(join.fragments, Some(&join.first_from_second))),
        "a join is not between two of its fragments",
    )
}

fn has_plain_name(photo: &Photo) -> bool {
    let is_plain = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric());
    photo.file.split('.').all(is_plain)
}

/// Outlines may jut out a little, but together they cannot cover the photo twice.
fn lies_in(found: &Sighting, photo: &Photo) -> bool {
    let (width, height) = (photo.size.0 as f32, photo.size.1 as f32);
    let is_near = |point: &Point| {
        (point.x - width / 2.0).abs() <= width && (point.y - height / 2.0).abs() <= height
    };
    let area: f32 = found.outlines.iter().map(|outline| polygon::area(outline)).sum();
    found.outlines.iter().all(|outline| outline.len() >= 3 && outline.iter().all(is_near))
        && area <= 2.0 * width * height
}

fn suits(transform: &Homography, fragment: &Fragment) -> bool {
    let (low, high) = polygon::bounds(&fragment.outline);
    let span = transform.apply(low).distance(transform.apply(high));
    transform.inverse().is_some() && span <= MOST_ENLARGED * low.distance(high)
}

fn is_lattice(Warp { steps, columns, shifts, .. }: &Warp) -> bool {
    steps.iter().all(|step| step.length() > 0.0)
        && !shifts.is_empty()
        && shifts.len().is_multiple_of(*columns)
}
