//! A side in the form that scoring reads.

use unpuzzle_vision::Point;

use super::lab::{self, Lab};
use super::lanes::{SAMPLES, Samples, each, mean};
use super::numbering::next_side;
use crate::piece::locks::Relief;
use crate::piece::{COLOUR_DEPTHS, OUTLINE_POINTS, Piece, SIDE_STEPS, SideKind, polyline};

const POINTS: usize = SIDE_STEPS + 1;
/// A side that reaches this share as far one way as the other has no plain lock.
const WAVY: f32 = 0.6;

/// A piece seen from straight above, in piece sides, from its centre.
pub struct FlatPiece {
    pub outline: Vec<Point>,
    pub normals: Vec<Point>,
    pub curvatures: Vec<f32>,
    pub corners: [Point; 4],
}

/// Positions are in the piece's flat frame. Each row runs clockwise, from corner to corner.
#[derive(Clone)]
pub struct Side {
    pub kind: SideKind,
    /// A wavy side with no plain lock may be both.
    pub may_be_tab: bool,
    pub may_be_blank: bool,
    /// It lies inside a built area, so nothing is known of it.
    pub hidden: bool,
    /// Whether each end is a corner that was seen, and not only the place where a built area's
    /// edge passes from one piece to the next.
    pub(super) has_corner: [bool; 2],
    /// Whether the sides before and after it are flat.
    pub(super) border: [bool; 2],
    pub points: [Point; POINTS],
    pub normals: [Point; POINTS],
    pub curvatures: [f32; POINTS],
    pub colours: [[Lab; POINTS]; COLOUR_DEPTHS.len()],
    pub(super) clarity: [f32; POINTS],
    /// x and y of samples at equal distances, from their mean.
    pub(super) even: [Samples; 2],
    /// The mean of their squared lengths.
    pub(super) spread: f32,
    pub(super) middle: Point,
    /// The distance from one point to the next.
    pub(super) step: f32,
    pub corners: [Point; 2],
    /// The piece's inner angle at each corner.
    pub(super) angles: [f32; 2],
}

impl Side {
    pub fn all_of(piece: &Piece, flat: &FlatPiece) -> [Self; 4] {
        let (kinds, hidden) = (piece.sides(), piece.hidden_sides());
        let mut sides = std::array::from_fn(|i| {
            let relief = Relief::of(
                &flat.outline[i * SIDE_STEPS..][..SIDE_STEPS],
                flat.corners[i],
                flat.corners[(i + 1) % 4],
                1.0,
            );
            let wavy = kinds[i] != SideKind::Flat
                && relief.out.min(relief.into) > WAVY * relief.out.max(relief.into);
            Self {
                kind: kinds[i],
                may_be_tab: !hidden[i] && (wavy || kinds[i] == SideKind::Tab),
                may_be_blank: !hidden[i] && (wavy || kinds[i] == SideKind::Blank),
                hidden: hidden[i],
                has_corner: [3, 1].map(|steps| !hidden[next_side(i, steps)]),
                border: [3, 1].map(|steps| kinds[next_side(i, steps)] == SideKind::Flat),
                points: [Point::ZERO; POINTS],
                normals: [Point::ZERO; POINTS],
                curvatures: [0.0; POINTS],
                colours: [[[0.0; 4]; POINTS]; COLOUR_DEPTHS.len()],
                clarity: along(&piece.clarity, i).map(|clarity| f32::from(clarity) / 255.0),
                even: [[0.0; SAMPLES]; 2],
                spread: 0.0,
                middle: Point::ZERO,
                step: 0.0,
                corners: [Point::ZERO; 2],
                angles: [0.0; 2],
            }
        });
        Self::reshape(&mut sides, flat);
        Self::recolour(&mut sides, piece);
        sides
    }

    /// Gives a piece's four sides a new outline.
    pub fn reshape(sides: &mut [Self], flat: &FlatPiece) {
        let angles: [f32; 4] = std::array::from_fn(|corner| {
            let at = |offset: usize| flat.outline[(corner * SIDE_STEPS + offset) % OUTLINE_POINTS];
            let back = |offset: usize| at(OUTLINE_POINTS - offset);
            polyline::angle(at(5) + at(6) - at(2) - at(3), back(5) + back(6) - back(2) - back(3))
        });
        for (i, side) in sides.iter_mut().enumerate() {
            side.points = along(&flat.outline, i);
            side.normals = along(&flat.normals, i);
            side.curvatures = along(&flat.curvatures, i);
            side.corners = [flat.corners[i], flat.corners[(i + 1) % 4]];
            side.angles = [angles[i], angles[(i + 1) % 4]];
            side.step = (polyline::length(&side.points) / SIDE_STEPS as f32).max(1e-4);
            let even = polyline::resampled(&side.points, SIDE_STEPS);
            let (x, y) = (each(|i| even[2 * i + 1].x), each(|i| even[2 * i + 1].y));
            side.middle = Point::new(mean(|i| x[i]), mean(|i| y[i]));
            let (x, y) = (each(|i| x[i] - side.middle.x), each(|i| y[i] - side.middle.y));
            (side.even, side.spread) = ([x, y], mean(|i| x[i] * x[i] + y[i] * y[i]));
        }
    }

    /// Gives a piece's four sides their colours as photographed.
    pub fn recolour(sides: &mut [Self], piece: &Piece) {
        for (depth, ring) in piece.colours.chunks(OUTLINE_POINTS).enumerate() {
            let ring = lab::from_srgb(ring);
            for (i, side) in sides.iter_mut().enumerate() {
                side.colours[depth] = lab::smoothed(&along(&ring, i));
            }
        }
    }

    pub(super) fn has_corners(&self) -> bool {
        self.has_corner == [true; 2]
    }

    #[inline]
    pub fn may_meet(&self, other: &Self) -> bool {
        (self.may_be_tab && other.may_be_blank) || (self.may_be_blank && other.may_be_tab)
    }
}

fn along<T: Copy>(ring: &[T], side: usize) -> [T; POINTS] {
    let mut row = [ring[(side + 1) * SIDE_STEPS % OUTLINE_POINTS]; POINTS];
    row[..SIDE_STEPS].copy_from_slice(&ring[side * SIDE_STEPS..][..SIDE_STEPS]);
    row
}
