//! How a better photo would help.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{numbers, words};
use crate::cut::FlawKind;
use crate::state::{Jigsaw, Photo};

/// One thing that is wrong with one photo. In JSON, photos and pieces count from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Advice {
    /// The photo's index.
    #[serde(serialize_with = "numbers::one")]
    pub photo: usize,
    /// What is wrong.
    pub cause: Cause,
    /// The indices of the pieces that it affects. For an overlap, those under which they count.
    #[serde(serialize_with = "numbers::many")]
    pub pieces: Vec<usize>,
    /// The photo's name, the cause and the cure.
    pub text: String,
}

/// What is wrong with a photo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// No piece was found in it.
    NoPieces,
    /// Some of its pieces are in another photo too, and count only there.
    Overlap,
    /// Something in it looks like a piece, but could not be traced.
    PassedOver,
    /// Something about the pieces that were found. In JSON it is the flaw's own name.
    #[serde(untagged)]
    Flaw(FlawKind),
}

/// What is wrong with the photos, photo by photo.
pub fn advice(jigsaw: &Jigsaw) -> Vec<Advice> {
    let (removed, repeats) = (jigsaw.removed_pieces(), jigsaw.repeats());
    let mut advice = Vec::new();
    for index in jigsaw.present_photos() {
        let (photo, found) = (&jigsaw.photos()[index], jigsaw.pieces_in(index));
        let mut advise = |cause: Cause, pieces: Vec<usize>| {
            let text =
                format!("{}: {}", photo.title(), explain(cause, &pieces, found.len(), photo));
            advice.push(Advice { photo: index, cause, pieces, text });
        };
        if found.is_empty() && !photo.retake {
            advise(Cause::NoPieces, Vec::new());
        }
        if !photo.passed_over.is_empty() {
            advise(Cause::PassedOver, Vec::new());
        }
        let twins: BTreeSet<usize> = repeats.range(found.clone()).map(|(_, &twin)| twin).collect();
        if !twins.is_empty() {
            advise(Cause::Overlap, twins.into_iter().collect());
        }
        for flaw in &photo.flaws {
            let pieces = flaw.pieces.iter().map(|piece| found.start + piece);
            let present: Vec<usize> = pieces.filter(|piece| !removed.contains(piece)).collect();
            if !present.is_empty() || flaw.pieces.is_empty() {
                advise(Cause::Flaw(flaw.kind), present);
            }
        }
    }
    advice
}

fn explain(cause: Cause, pieces: &[usize], found: usize, photo: &Photo) -> String {
    match cause {
        Cause::NoPieces => {
            "no pieces were found. Lay them apart on a plain surface that contrasts with them, and \
                            photograph from above."
                .to_owned()
        }
        Cause::Overlap => {
            let is_and_counts = words::agree(
                pieces.len(),
                "is in another photo too, and counts",
                "are in other photos too, and count",
            );
            format!("{} {is_and_counts} only there.", words::count(pieces.len(), "piece"))
        }
        Cause::PassedOver => {
            let things = photo.passed_over.len();
            format!(
                "{} passed over, and ringed in red on the numbered photo. Photograph any piece \
                 there again, on a surface that contrasts with it.",
                words::count(things, "thing") + words::agree(things, " was", " were")
            )
        }
        Cause::Flaw(kind) => explain_flaw(kind, pieces, found),
    }
}

fn explain_flaw(kind: FlawKind, pieces: &[usize], found: usize) -> String {
    let subject = match pieces.len() {
        0 => "some pieces".to_owned(),
        2.. if pieces.len() == found => "the pieces".to_owned(),
        _ => words::pieces(pieces),
    };
    let is = words::agree(pieces.len(), "is", "are");
    match kind {
        FlawKind::Touching => {
            format!("{subject} {is} touching. Slide loose pieces apart; joined ones stay joined.")
        }
        FlawKind::CutOff => {
            format!("{subject} {is} cut off by the photo's edge. Leave some table all round.")
        }
        FlawKind::TooSmall => {
            format!(
                "{subject} {is} too small. Move closer with fewer pieces in view, and use the \
                 full-size photo."
            )
        }
        FlawKind::Faint => {
            format!(
                "{subject} {is} too like the background. Use a surface of a colour that is not in \
                 the picture."
            )
        }
    }
}
