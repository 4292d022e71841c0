//! A fragment in its place on a canvas, ready to be painted.

use unpuzzle_vision::{Homography, Point};

use super::fragment::Fragment;
use super::warp::Warp;

/// A fragment in its place on a canvas.
#[derive(Clone, Copy, Debug)]
pub struct Laid<'a> {
    /// What is painted.
    pub fragment: &'a Fragment,
    /// The canvas may be much smaller than the pictures, as for a preview.
    pub canvas_from_picture: Homography,
    /// Its bending, if any.
    pub warp: Option<&'a Warp>,
}

impl Laid<'_> {
    /// Its outline on the canvas.
    pub fn outline(&self) -> Vec<Point> {
        // A warp varies so slowly that two steps undo it.
        let unbent = |point: Point| match self.warp {
            Some(warp) => point - warp.shift_at(point - warp.shift_at(point)),
            None => point,
        };
        let outline = self.fragment.outline.iter();
        outline.map(|&point| self.canvas_from_picture.apply(unbent(point))).collect()
    }
}
