//! Counting the pieces in a frame, and saying what to mend before the photo is taken. The frame is
//! traced just as the photo will be, so what is said of it holds for the photo.

use serde::Serialize;
use unpuzzle_jigsaw::{FlawKind, Piece, find_pieces};
use unpuzzle_vision::{Observer, Point, RgbImage};
use utoipa::ToSchema;

use crate::error::Result;

/// A frame with hardly a pixel above this level, of 255, is too dark. Pieces on a black cloth pass.
const DARK: u8 = 70;
/// "Hardly" is less than one sample of this many: a few pieces cover more.
const SAMPLES_PER_LIT: usize = 200;
/// A prime, so that the samples line up with no pattern.
const SAMPLE_STEP: usize = 101;
/// The flaws that the user can mend, the most harmful first.
const FLAWS: [(FlawKind, Advice); 4] = [
    (FlawKind::TooSmall, Advice::Closer),
    (FlawKind::Touching, Advice::Touching),
    (FlawKind::CutOff, Advice::CutOff),
    (FlawKind::Faint, Advice::Faint),
];

/// What would make a better photo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = CameraAdvice)]
enum Advice {
    TooDark,
    Closer,
    Touching,
    CutOff,
    Faint,
}

/// What a frame shows of a jigsaw.
#[derive(Serialize, ToSchema)]
pub struct Tally {
    /// The centre of each piece.
    pieces: Vec<Point>,
    /// The one thing to mend first.
    advice: Option<Advice>,
    /// The pieces that the advice is about, as indices into `pieces`.
    flawed: Vec<usize>,
}

/// Looks at a frame that is as large as the photo would be.
pub fn count(frame: &RgbImage, observer: &dyn Observer) -> Result<Tally> {
    let samples = || frame.pixels().step_by(SAMPLE_STEP);
    let lit = samples().filter(|pixel| pixel.0.iter().any(|&level| level > DARK)).count();
    if lit * SAMPLES_PER_LIT < samples().count() {
        return Ok(Tally { pieces: Vec::new(), advice: Some(Advice::TooDark), flawed: Vec::new() });
    }
    let findings = find_pieces(frame, 0, observer)?;
    let worst = FLAWS.into_iter().find_map(|(kind, advice)| {
        let flaw = findings.flaws.iter().find(|flaw| flaw.kind == kind)?;
        Some((advice, flaw.pieces.clone()))
    });
    let (advice, flawed) = worst.unzip();
    let pieces = findings.pieces.iter().map(Piece::centre).collect();
    Ok(Tally { pieces, advice, flawed: flawed.unwrap_or_default() })
}

#[cfg(test)]
mod tests {
    use unpuzzle_jigsaw::scene::SceneBuilder;
    use unpuzzle_vision::{Silent, resize};

    use super::*;

    #[test]
    fn pieces_are_counted_and_a_dark_or_distant_frame_is_named() {
        let seen = |frame: &RgbImage| {
            let tally = count(frame, &Silent).unwrap();
            (tally.pieces.len(), tally.advice)
        };
        let mut frame = SceneBuilder::new(2, 3).build().photo(0);
        assert_eq!(seen(&frame), (6, None));
        let side = find_pieces(&frame, 0, &Silent).unwrap().pieces[0].size();
        let shrunk = |pixels: u32| (pixels as f32 * 40.0 / side) as u32;
        let distant = resize(&frame, shrunk(frame.width()), shrunk(frame.height()));
        assert_eq!(seen(&distant), (6, Some(Advice::Closer)));
        frame.iter_mut().for_each(|level| *level /= 5);
        assert_eq!(seen(&frame), (0, Some(Advice::TooDark)));
    }
}
