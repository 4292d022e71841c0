//! A fragment in its place on a canvas, ready to be painted.

use unpuzzle_vision::Homography;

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
