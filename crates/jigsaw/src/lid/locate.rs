//! Chains the steps from a lid's photo and the pieces to each piece's likely places.

use image::RgbImage;
use rayon::prelude::*;
use unpuzzle_vision::{Cancelled, Observer};

use super::frame::{Anchor, Frame};
use super::lattice::Lattice;
use super::pattern::{Pattern, VIEWS, mean_colour};
use super::search::{Ranked, places, ranked};
use super::settle::Settled;
use super::sheet::{Pyramid, Sheet};
use super::spots::{LEAST_PROBABILITY, Located, Spot};
use super::survey::survey;
use crate::piece::Piece;

/// Places that are fitted for each piece in each view.
const PLACES: usize = 24;
/// How far a piece's scale and angle may be from the frame's, as a share: its own photo is tilted.
const SLACK: f32 = 0.05;
/// The frame is corrected this often, each time by at most so many pieces.
const CORRECTIONS: usize = 2;
const CORRECTING_PIECES: usize = 64;
/// A frame that was learnt from so many pieces serves for pieces that are added later.
const AMPLE_ANCHORS: usize = 20;
/// A picture that nobody called the box must show so many of the probes.
const FEWEST_UNASKED: usize = 3;

/// Looks for the `wanted` pieces on the lid. `None` if it does not show them. Pieces that an
/// `earlier` search of this lid has dealt with keep their spots, if its frame was well founded.
pub fn locate(
    photo: &RgbImage,
    pieces: &[Piece],
    wanted: &[usize],
    earlier: Option<&Located>,
    observer: &dyn Observer,
) -> Result<Option<Located>, Cancelled> {
    let (pyramid, mut patterns) = (Pyramid::new(photo), Pattern::all_of(pieces, wanted));
    let mut located = match earlier.filter(|earlier| earlier.frame.anchors >= AMPLE_ANCHORS) {
        Some(earlier) => earlier.clone(),
        None => match frame_of(&pyramid, &patterns, observer)? {
            Some(frame) => Located { frame, spots: Vec::new() },
            None => return Ok(None),
        },
    };
    let Some(sheet) = Sheet::new(&pyramid, located.frame) else { return Ok(None) };
    patterns.retain(|pattern| pattern.piece >= located.spots.len());
    located.spots.resize(pieces.len(), Vec::new());
    let found = search(&sheet, &patterns, observer)?;
    let mut sure: Vec<Spot> = located.spots.concat().into_iter().filter(Spot::is_sure).collect();
    sure.extend(
        patterns.iter().zip(&found).filter_map(|(it, found)| Some(sure_spot(it, found)?.0)),
    );
    let lattice = Lattice::through(&sure);
    for (pattern, found) in patterns.iter().zip(&found) {
        let spots = spots(pattern, found, &lattice).into_iter().map(|(spot, _)| spot);
        located.spots[pattern.piece] = spots.collect();
    }
    Ok(Some(located))
}

/// Whether a photo is plainly the picture that the `wanted` pieces were cut from.
pub fn is_shown_on(
    photo: &RgbImage,
    pieces: &[Piece],
    wanted: &[usize],
    observer: &dyn Observer,
) -> Result<bool, Cancelled> {
    let found = survey(&Pyramid::new(photo), &Pattern::all_of(pieces, wanted), observer)?;
    Ok(found.is_some_and(|frame| frame.anchors >= FEWEST_UNASKED))
}

fn frame_of(
    pyramid: &Pyramid,
    patterns: &[Pattern],
    observer: &dyn Observer,
) -> Result<Option<Frame>, Cancelled> {
    let Some(found) = survey(pyramid, patterns, observer)? else { return Ok(None) };
    let step = patterns.len().div_ceil(CORRECTING_PIECES).max(1);
    let some: Vec<Pattern> = patterns.iter().step_by(step).cloned().collect();
    let Some(mut sheet) = Sheet::new(pyramid, found) else { return Ok(None) };
    for _ in 0..CORRECTIONS {
        let anchor = |(pattern, found): (&Pattern, Ranked)| {
            let (_, place) = sure_spot(pattern, &found)?;
            let own = mean_colour(pattern.colours.iter().copied());
            Some(Anchor { pose: place.pose, colours: [own, place.colour] })
        };
        let anchors: Vec<Anchor> =
            some.iter().zip(search(&sheet, &some, observer)?).filter_map(anchor).collect();
        let frame = sheet.frame.corrected(&anchors, sheet.reach());
        match Sheet::new(pyramid, frame).filter(|_| anchors.len() >= sheet.frame.anchors) {
            Some(better) => sheet = better,
            None => break,
        }
    }
    Ok(Some(sheet.frame))
}

/// For each pattern its ranked places.
fn search(
    sheet: &Sheet,
    patterns: &[Pattern],
    observer: &dyn Observer,
) -> Result<Vec<Ranked>, Cancelled> {
    // Brightness mostly does. Where it leaves doubt, as with thin lines or gloss, hue may not.
    let of = |pattern: &Pattern| {
        let mut found = Vec::new();
        for view in (0..VIEWS.len()).take_while(|_| !observer.is_cancelled()) {
            found.extend(places(sheet, pattern, view, PLACES, SLACK));
            if sure_spot(pattern, &ranked(found.clone())).is_some() {
                break;
            }
        }
        ranked(found)
    };
    let found: Vec<Ranked> = patterns.par_iter().map(of).collect();
    observer.check().map(|()| found)
}

/// The likely ones among a pattern's places, the likeliest first.
fn spots(pattern: &Pattern, ranked: &Ranked, lattice: &Lattice) -> Vec<(Spot, Settled)> {
    let odds = ranked.iter().map(|(place, nats)| (nats + lattice.nats(place.pose.centre)).exp());
    let total = 1.0 + odds.clone().sum::<f32>();
    let spots = odds.zip(ranked).map(|(odds, &(place, _))| {
        let corners = pattern.corners.map(|corner| place.pose.apply(corner));
        (Spot { corners, probability: odds / total }, place)
    });
    let mut likely: Vec<_> = spots.filter(|it| it.0.probability >= LEAST_PROBABILITY).collect();
    likely.sort_by(|a, b| b.0.probability.total_cmp(&a.0.probability));
    likely
}

/// A pattern's place, if its print alone makes it sure.
fn sure_spot(pattern: &Pattern, ranked: &Ranked) -> Option<(Spot, Settled)> {
    spots(pattern, ranked, &Lattice::default()).into_iter().find(|(spot, _)| spot.is_sure())
}
