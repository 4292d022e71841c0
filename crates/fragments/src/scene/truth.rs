//! What is known of a generated scene, and how a layout compares with it.

use unpuzzle_vision::{Homography, Point, RgbImage};

use crate::model::{Fragment, Layout};

/// Two fragments lie right if one's place and direction, seen from the other, are off by less than
/// this share.
const RIGHT_WITHIN: f32 = 0.12;

/// Photos of fragments, and the truth about them.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// At about the pages' resolution.
    pub photos: Vec<RgbImage>,
    /// With the exact outline of their paper. Sorted by photo.
    pub fragments: Vec<Fragment>,
    /// One for each fragment.
    pub origins: Vec<Origin>,
    /// The pairs of fragments that share a seam of some length.
    pub neighbours: Vec<[usize; 2]>,
}

/// Where a fragment was torn from.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    /// The page's index.
    pub page: usize,
    /// Its true place.
    pub page_from_picture: Homography,
    /// A point well inside it, in its photo.
    pub centre: Point,
}

impl Scene {
    /// Whether a layout of this scene's fragments has these two as they were on their page.
    pub fn lie_right(&self, layout: &Layout, [a, b]: [usize; 2]) -> bool {
        let (Some(first), Some(second)) = (&layout.placements[a], &layout.placements[b]) else {
            return false;
        };
        let (from, to) = (self.origins[a], self.origins[b]);
        let seen_from_first = |first: Homography, second: Homography| {
            let first_from_second = first.inverse().unwrap_or_default() * second;
            let [at, right] =
                [0.0, 8.0].map(|x| first_from_second.apply(to.centre + Point::new(x, 0.0)));
            [at - from.centre, right - at]
        };
        let wanted = seen_from_first(from.page_from_picture, to.page_from_picture);
        let got = seen_from_first(first.plane_from_picture, second.plane_from_picture);
        first.group == second.group
            && from.page == to.page
            && (0..2).all(|k| got[k].distance(wanted[k]) < RIGHT_WITHIN * wanted[k].length())
    }

    /// How many of the pairs of neighbours lie right.
    pub fn joins_made(&self, layout: &Layout) -> usize {
        self.neighbours.iter().filter(|&&pair| self.lie_right(layout, pair)).count()
    }
}
