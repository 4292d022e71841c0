//! Places a whole group on the lid by what its members agree on, which locates its plain pieces
//! too, and overrules one that was misled.

use unpuzzle_pieces::register::{Tie, similarity};
use unpuzzle_vision::stats::best_by;
use unpuzzle_vision::{Homography, Point};

use super::spots::Spot;
use crate::piece::face::{along, axis};
use crate::piece::polyline::mean;

/// Spots that are tried as the group's place, the likeliest first.
const TRIED: usize = 32;
/// How far a member may lie from where another says, in piece sides: at that one, and more for each
/// side of distance.
const DRIFT: (f32, f32) = (0.4, 0.12);
/// The probabilities of the agreeing spots must add up to this.
const LEAST_SUPPORT: f32 = 0.9;
/// So many agreeing members also give the perspective.
const ENOUGH_FOR_PERSPECTIVE: usize = 8;

/// A member's corners in the group's plane, and one of its spots.
pub type Claim = ([Point; 4], Spot);

/// From the group's plane to the lid's, if the claims settle it.
pub fn lid_from_group(mut claims: Vec<Claim>) -> Option<Homography> {
    claims.sort_by(|a, b| b.1.probability.total_cmp(&a.1.probability));
    let agreeing = |&(own, spot): &Claim| -> Vec<Claim> {
        let (from, to) = (axis(&own), axis(&spot.corners));
        let agrees = |(corners, other): &&Claim| {
            corners.iter().zip(other.corners).all(|(&corner, on_lid)| {
                let step = along(from, corner - mean(&own));
                let expected = mean(&spot.corners) + to * step.x + to.perpendicular() * step.y;
                expected.distance(on_lid) < DRIFT.0 + DRIFT.1 * step.length()
            })
        };
        claims.iter().filter(agrees).copied().collect()
    };
    let support = |claims: &Vec<Claim>| claims.iter().map(|it| it.1.probability).sum::<f32>();
    let best = best_by(claims.iter().take(TRIED).map(agreeing), support)?;
    if support(&best) < LEAST_SUPPORT {
        return None;
    }
    let (from, to): (Vec<Point>, Vec<Point>) =
        best.iter().flat_map(|&(own, spot)| own.into_iter().zip(spot.corners)).unzip();
    let perspective = (best.len() >= ENOUGH_FOR_PERSPECTIVE).then(|| Homography::fit(&from, &to));
    let ties: Vec<Tie> = to.into_iter().zip(from).map(Tie::from).collect();
    perspective.flatten().or_else(|| similarity(&ties))
}
