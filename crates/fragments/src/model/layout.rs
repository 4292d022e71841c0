//! What every engine gives back: a pose for each fragment, joins, groups and leftovers.

use serde::{Deserialize, Serialize};
use unpuzzle_vision::Homography;

use super::warp::Warp;

/// Where the fragments belong.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// One for each fragment, or `None` for a leftover, which is joined to nothing.
    pub placements: Vec<Option<Placement>>,
    /// Each pair of neighbours in a group, once.
    pub joins: Vec<Join>,
    /// The best few joins of each fragment that were not made, for a person to choose from.
    pub candidates: Vec<Join>,
    /// Whether each group looks like a whole sheet or picture, with no hole and no open edge.
    pub is_whole: bool,
    /// What the person should know, in sentences that name no fragment by its index.
    pub warnings: Vec<String>,
}

/// Where one fragment belongs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// Fragments of one group share a plane. A group has at least two.
    pub group: usize,
    /// Never mirrors. The plane is upright, and its unit is about a pixel of the pictures.
    pub plane_from_picture: Homography,
    /// The chance that it lies beside true neighbours, from 0 to 1.
    pub confidence: f32,
    /// What the transform cannot say, such as a strip's bow.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warp: Option<Warp>,
}

/// Two fragments that meet or overlap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Join {
    /// The first and the second, by index.
    pub fragments: [usize; 2],
    /// From the second's picture to the first's.
    pub first_from_second: Homography,
    /// The chance that it is right, from 0 to 1.
    pub confidence: f32,
}

impl Join {
    /// The fragment at its other end.
    pub fn other_than(&self, fragment: usize) -> usize {
        self.fragments[usize::from(self.fragments[0] == fragment)]
    }
}
