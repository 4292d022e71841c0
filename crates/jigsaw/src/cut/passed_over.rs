//! Things on the table that looked like pieces, but gave none. The person is shown them.

use serde::{Deserialize, Serialize};
use unpuzzle_vision::Point;
use unpuzzle_vision::stats::median;

use super::find::Sighting;
use crate::piece::{Piece, polyline};

/// A sighting with a lower score is too often a gap between pieces, or a mark on the table.
const PLAINLY_SIGHTED: f32 = 0.7;
/// The radii, in sides of the traced pieces, of a thing that may be another of them.
const PIECE_RADII: std::ops::Range<f32> = 0.55..1.4;
/// A sighting this near a piece's centre, in its sides, is of that piece.
const SAME_PIECE: f32 = 0.9;
/// And one this near a built piece is part of the built area, or a hole in it.
const SAME_AREA: f32 = 1.5;

/// A circle around one such thing, in photo pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PassedOver {
    pub centre: Point,
    pub radius: f32,
}

/// Nothing if no piece was found at all, which has advice of its own.
pub fn among(sightings: &[Sighting], pieces: &[Piece]) -> Vec<PassedOver> {
    let mut passed: Vec<PassedOver> = Vec::new();
    if pieces.is_empty() {
        return passed;
    }
    let circles: Vec<_> = pieces.iter().map(|piece| (piece.centre(), piece.size())).collect();
    let side = median(circles.iter().map(|&(_, side)| side));
    for &Sighting { centre, radius, score } in sightings {
        if score > PLAINLY_SIGHTED
            && PIECE_RADII.contains(&(radius / side))
            && circles.iter().all(|&(at, side)| at.distance(centre) > SAME_PIECE * side)
            && pieces.iter().all(|piece| !polyline::contains(piece.outline(), centre))
            && passed.iter().all(|other| other.centre.distance(centre) > other.radius)
        {
            passed.push(PassedOver { centre, radius });
        }
    }
    passed
}

/// Without those that the search for built areas has explained since.
pub fn still_unexplained(mut passed: Vec<PassedOver>, pieces: &[Piece]) -> Vec<PassedOver> {
    for piece in pieces {
        let reach = if piece.is_built() { SAME_AREA } else { SAME_PIECE } * piece.size();
        passed.retain(|thing| thing.centre.distance(piece.centre()) > reach);
    }
    passed
}

#[cfg(test)]
mod tests {
    use unpuzzle_vision::Silent;

    use super::*;
    use crate::cut::{find, find_pieces};
    use crate::scene::SceneBuilder;

    #[test]
    fn a_piece_that_is_sighted_but_not_traced_is_shown() {
        let photo = SceneBuilder::new(3, 4).piece_pixels(64).build().photo(0);
        let mut found = find_pieces(&photo, 0, &Silent).unwrap();
        assert_eq!(found.passed_over, []);
        let missed = found.pieces.remove(5);
        let sightings = find::peaks_of_evidence(&photo).next().unwrap().sightings;
        let passed = among(&sightings, &found.pieces);
        assert_eq!(passed.len(), 1);
        assert!(polyline::contains(missed.outline(), passed[0].centre));
    }
}
