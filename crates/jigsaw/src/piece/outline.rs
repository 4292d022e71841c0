//! What every piece's outline has in common: four sides of equally many points, each of a kind.

use serde::{Deserialize, Serialize};
use unpuzzle_vision::Point;

use super::polyline;

/// Equal steps along each side.
pub(crate) const SIDE_STEPS: usize = 64;
pub(crate) const OUTLINE_POINTS: usize = 4 * SIDE_STEPS;
/// The sides, in pixels, that a piece in any photo can have.
const SIZES: std::ops::Range<f32> = 2.0..1e6;
/// In pixels: beyond any photo.
const FARTHEST: f32 = 1e6;
/// From the centre, in piece sides: far beyond any tab.
const LONGEST_REACH: f32 = 5.0;
/// In piece sides: corners closer than this give a side no direction.
const SHORTEST_SIDE: f32 = 0.1;

/// What a side has in its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum SideKind {
    /// Nothing: the side is on the puzzle's border.
    Flat,
    /// A knob that sticks out.
    Tab,
    /// A hollow for a neighbour's tab.
    Blank,
}

/// Whether the numbers are ones that geometry can be done with. NaN fails every comparison here.
pub(crate) fn is_plausible(outline: &[Point], corners: &[Point; 4]) -> bool {
    let (centre, size) = (polyline::mean(corners), polyline::area(corners).sqrt());
    (SIZES).contains(&size)
        && centre.length() < FARTHEST
        && outline
            .iter()
            .chain(corners)
            .all(|&point| (point - centre).length() < LONGEST_REACH * size)
        && (0..4).all(|i| (corners[i] - corners[(i + 1) % 4]).length() > SHORTEST_SIDE * size)
}
