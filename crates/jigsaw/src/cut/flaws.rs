//! Notices what makes a photo hard to work from.

use serde::{Deserialize, Serialize};
use unpuzzle_vision::Point;

use crate::piece::Piece;

/// Below this side, in pixels, a lock's shape is only a few pixels of detail.
const SMALL_SIDE: f32 = 50.0;
/// Outlines closer than this, in piece sides, touch.
const TOUCHING_GAP: f32 = 0.025;
/// Centres further apart than this, in piece sides, are beyond the reach of two tabs.
const FARTHEST_TOUCH: f32 = 2.3;
/// Of 255: an edge less clear than this was guessed more than seen.
const FAINT: u8 = 100;
/// An outline is faint if more than one point in this many is: half a side.
const FAINT_ONE_IN: usize = 8;

/// Something about a photo that a better one would mend.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flaw {
    /// What is wrong.
    pub kind: FlawKind,
    /// The pieces that it affects, as indices into [`Findings::pieces`](super::Findings::pieces).
    pub pieces: Vec<usize>,
}

/// The cause of a [`Flaw`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub enum FlawKind {
    /// Pieces touch each other.
    Touching,
    /// Pieces run over the photo's edge.
    CutOff,
    /// Pieces have too few pixels.
    TooSmall,
    /// Stretches of the outline are too like the background to see.
    Faint,
}

pub fn flaws(pieces: &[Piece], width: u32, height: u32) -> Vec<Flaw> {
    let shown = |point: &Point| {
        (0.5..width as f32 - 0.5).contains(&point.x)
            && (0.5..height as f32 - 0.5).contains(&point.y)
    };
    let has = |kind: FlawKind, index: usize| {
        let piece = &pieces[index];
        match kind {
            FlawKind::Touching => {
                let touches = |(i, other)| i != index && touch(piece, other);
                !piece.is_built() && pieces.iter().enumerate().any(touches)
            }
            FlawKind::CutOff => piece.outline().iter().filter(|point| !shown(point)).count() > 2,
            FlawKind::TooSmall => piece.size() < SMALL_SIDE,
            FlawKind::Faint => {
                piece.clarity.iter().filter(|&&clarity| clarity < FAINT).count()
                    > piece.clarity.len() / FAINT_ONE_IN
            }
        }
    };
    [FlawKind::Touching, FlawKind::CutOff, FlawKind::TooSmall, FlawKind::Faint]
        .into_iter()
        .map(|kind| Flaw {
            kind,
            pieces: (0..pieces.len()).filter(|&index| has(kind, index)).collect(),
        })
        .filter(|flaw| !flaw.pieces.is_empty())
        .collect()
}

fn touch(a: &Piece, b: &Piece) -> bool {
    let (size, between) = (a.size(), b.centre() - a.centre());
    if between.length() > FARTHEST_TOUCH * size {
        return false;
    }
    let gap = TOUCHING_GAP * size;
    let in_reach = |piece: &Piece, of: &Piece| -> Vec<Point> {
        // Measured along the line between the two.
        let way = (piece.centre() - of.centre()).normalized();
        let height = |point: &Point| point.dot(way);
        let reach = of.outline().iter().map(height).fold(f32::MIN, f32::max) + gap;
        piece.outline().iter().copied().filter(|point| height(point) < reach).collect()
    };
    let (here, there) = (in_reach(a, b), in_reach(b, a));
    here.iter().any(|&a| there.iter().any(|&b| (b - a).length_squared() < gap * gap))
}
