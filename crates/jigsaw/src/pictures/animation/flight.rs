//! One piece's journey.

use std::f32::consts::PI;

use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::stats::median;
use unpuzzle_vision::{Homography, Point, RgbImage, draw, polygon};

use crate::pictures::cutout::{Cutout, inset};
use crate::pictures::scale::transformed;
use crate::pictures::stencil::Stencil;
use crate::piece::Piece;

/// How far a piece's wall and shadow reach beyond its outline, in piece sides.
const SHADOW: f32 = 0.1;
/// The table's colour is taken this many shadows from the outline.
const TABLE_SAMPLE: f32 = 2.5;
/// Pixels over which a small picture smears an outline.
const BLUR: f32 = 1.5;
/// The dark rim round a landed piece, in piece sides.
const RIM: f32 = 0.015;
/// Its brightness, as a share of the piece's.
const RIM_LIGHT: f32 = 0.6;
/// How high a piece flies, as a share of its journey.
const ARC: f32 = 0.08;

#[derive(Clone)]
pub(super) struct Flight<'a> {
    piece: &'a Piece,
    cutout: Cutout,
    /// From the piece's photo to the film, at both ends of the journey.
    start: Homography,
    end: Homography,
    table_colour: [u8; 3],
}

impl<'a> Flight<'a> {
    pub fn new(
        piece: &'a Piece,
        cutout: Cutout,
        start: Homography,
        end: Homography,
        backdrop: &RgbImage,
    ) -> Self {
        let around = transformed(&start, &inset(piece, -TABLE_SAMPLE * SHADOW, 4));
        let level =
            |channel: usize| median(around.iter().map(|&at| sample_rgb(backdrop, at)[channel]));
        let table_colour = [0, 1, 2].map(|channel| level(channel) as u8);
        Self { piece, cutout, start, end, table_colour }
    }

    /// Paints the table over where the piece lay.
    pub fn clear_table(&self, picture: &mut RgbImage) {
        let outline = transformed(&self.start, &inset(self.piece, 0.0, 4));
        let side = polygon::area(&transformed(&self.start, &self.piece.corners())).sqrt();
        draw::fill_polygon(picture, &outline, self.table_colour);
        draw::polygon(picture, &outline, 2.0 * SHADOW * side + BLUR, self.table_colour);
    }

    /// Paints the piece in its place, over a dark rim that reads as the cut.
    pub fn land(&self, picture: &mut RgbImage) {
        let rim = transformed(&self.end, &inset(self.piece, -RIM, 2));
        let colour = self.cutout.colour_at(self.piece.centre()).map(|level| level * RIM_LIGHT);
        Stencil::new(&rim, picture.dimensions()).paint(picture, 1.0, |_| colour);
        self.cutout.paint(picture, self.piece, &self.end);
    }

    /// Paints the piece in the air, `progress` of the way from 0 to 1.
    pub fn paint(&self, picture: &mut RgbImage, progress: f32) {
        // A piece that is being flipped has no pose at the moment when it stands on its edge.
        if let Some(pose) = Homography::fit(&self.piece.corners(), &self.corners_at(progress)) {
            self.cutout.paint(picture, self.piece, &pose);
        }
    }

    /// The piece turns the short way round while its shape and size blend, which also flips a
    /// face-down one.
    fn corners_at(&self, progress: f32) -> [Point; 4] {
        let share = progress * progress * (3.0 - 2.0 * progress);
        let [from, to] = [self.start, self.end]
            .map(|pose| self.piece.corners().map(|corner| pose.apply(corner)));
        let [from_centre, to_centre] =
            [from, to].map(|corners| corners.into_iter().sum::<Point>() / 4.0);
        let [from_axis, to_axis] = [from, to].map(|corners| corners[3] - corners[0]);
        let turn = from_axis.cross(to_axis).atan2(from_axis.dot(to_axis));
        let arc = Point::new(0.0, -ARC * from_centre.distance(to_centre) * (PI * share).sin());
        std::array::from_fn(|corner| {
            let blended =
                (from[corner] - from_centre).lerp((to[corner] - to_centre).rotated(-turn), share);
            from_centre.lerp(to_centre, share) + arc + blended.rotated(turn * share)
        })
    }
}
