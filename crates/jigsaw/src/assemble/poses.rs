//! Stage 7: one transform for each piece, from its photo to the picture, by least squares over all
//! seams at once. Chaining the pieces one to the next would leave gaps.

use rayon::prelude::*;
use unpuzzle_vision::{Homography, Point};

use super::search::{Board, DIRECTIONS, Spot};
use crate::calibrate::Calibrated;
use crate::piece::Piece;
use crate::piece::polyline::turned;
use crate::seam::{Fit, SAMPLES, Side};

/// Passes over all pieces, each of which moves a piece to suit its neighbours.
const SWEEPS: usize = 50;
/// Each move overshoots by this factor, which carries a shift across a large group sooner.
const OVER_RELAXATION: f32 = 1.5;
/// How much of the stretch that its seams ask for a piece is given, to close them in the picture.
const GIVE: f32 = 0.7;
/// A seam whose mean gap is wider than this, in piece sides, is tied by its corners alone.
const CLOSED_GAP: f32 = 0.03;
/// The points of a side that are tied: near both ends, and on either flank of the lock.
const TIED_STEPS: [usize; 4] = [2, 24, 40, 62];
/// The mean gap, in piece sides, at which a seam pulls half as hard.
const USUAL_GAP: f32 = 0.015;
/// How many times weaker a poor seam pulls at most, so that it still holds its piece.
const MOST_DISCOUNT: f32 = 20.0;
/// Sweeps at the end in which pieces may also grow or shrink.
const STRETCH_SWEEPS: usize = 3;
/// The weight of a corner's pull to the grid, where a good seam's point has 1.
const GRID_PULL: f32 = 0.01;
/// The share by which seams may ask a piece to grow or shrink; more would show.
const MOST_STRETCH: f32 = 0.05;

/// From a piece's flat frame to its group's plane, in piece sides.
#[derive(Clone, Copy)]
pub struct Pose {
    turn: Point,
    shift: Point,
}

/// Points that should meet: one on this piece and one on `other`, each in its own flat frame.
struct Tie {
    other: usize,
    weight: f32,
    points: [(Point, Point); 4],
}

impl Tie {
    fn new(sides: &[Side], side: usize, mate: usize) -> Self {
        let fit = Fit::rigid(&sides[side], &sides[mate]);
        let gap = fit.gaps.iter().map(|gap| gap.abs()).sum::<f32>() / SAMPLES as f32;
        let (here, there) = (&sides[side], &sides[mate]);
        let fitted = |step: usize| (fit.first_from_second(there.points[step]), there.points[step]);
        let points = if gap < CLOSED_GAP {
            TIED_STEPS.map(fitted)
        } else {
            [0, 1, 0, 1].map(|end| (here.corners[end], there.corners[1 - end]))
        };
        Self {
            other: mate / 4,
            weight: 1.0 / (1.0 + (gap / USUAL_GAP).powi(2).min(MOST_DISCOUNT)),
            points,
        }
    }
}

/// Weighted sums over pairs of points, from which follows the pose that best takes the first of
/// each to the second.
#[derive(Default)]
struct Pull {
    weight: f32,
    from: Point,
    to: Point,
    /// The dot and cross products of `from` and `to`.
    agreement: Point,
    spread: f32,
}

impl Pull {
    fn of(pairs: [(Point, Point); 4]) -> Self {
        let mut pull = Self::default();
        pairs.into_iter().for_each(|(from, to)| pull.add(from, to, 1.0));
        pull
    }

    fn add(&mut self, from: Point, to: Point, weight: f32) {
        self.weight += weight;
        self.from += from * weight;
        self.to += to * weight;
        self.agreement += Point::new(from.dot(to), from.cross(to)) * weight;
        self.spread += from.dot(from) * weight;
    }

    fn add_tie(&mut self, tie: &Tie, placed: impl Fn(Point) -> Point) {
        tie.points.into_iter().for_each(|(here, there)| self.add(here, placed(there), tie.weight));
    }

    /// The best turn, whose length is the best scale.
    fn turn(&self) -> Point {
        let of_means = Point::new(self.from.dot(self.to), self.from.cross(self.to)) / self.weight;
        (self.agreement - of_means)
            / (self.spread - self.from.dot(self.from) / self.weight).max(1e-9)
    }

    fn pose(&self, turn: Point) -> Pose {
        Pose { turn, shift: (self.to - turned(self.from, turn)) / self.weight }
    }
}

impl Pose {
    fn apply(&self, point: Point) -> Point {
        turned(point, self.turn) + self.shift
    }

    /// Upright on a grid of cells `pitch` wide and high.
    fn on_grid(sides: &[Side], piece: usize, spot: Spot, pitch: Point) -> Self {
        let corner = |direction: usize| {
            let (right, down) = [(0, 0), (1, 0), (1, 1), (0, 1)][direction];
            let to = Point::new(
                (spot.cell.1 + right) as f32 * pitch.x,
                (spot.cell.0 + down) as f32 * pitch.y,
            );
            (sides[4 * piece + (spot.turn + direction) % 4].corners[0], to)
        };
        let pull = Pull::of(DIRECTIONS.map(corner));
        pull.pose(pull.turn().normalized())
    }

    pub fn transform(&self, calibrated: &Calibrated, index: usize, piece: &Piece) -> Homography {
        let (flat, centre, size) =
            (calibrated.optics.flat_from_photo(index, piece), piece.centre(), piece.size());
        let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| centre + Point::new(x, y) * (0.6 * size));
        Homography::fit(
            &square,
            &square.map(|point| self.apply(flat(point)) * calibrated.optics.unit),
        )
        .unwrap_or(Homography::IDENTITY)
    }
}

/// A pose for each piece, each group in a plane of its own.
pub fn poses(board: &Board, sides: &[Side]) -> Vec<Pose> {
    let mut spans = vec![Point::ZERO; board.pieces().len()];
    for (index, side) in sides.iter().enumerate() {
        let (span, half) = (
            &mut spans[board.spot(index / 4).group],
            (side.corners[1] - side.corners[0]).length() / 2.0,
        );
        *(if board.direction_of(index).is_multiple_of(2) { &mut span.x } else { &mut span.y }) +=
            half;
    }
    let on_grid = |piece: usize| {
        let spot = board.spot(piece);
        Pose::on_grid(sides, piece, spot, spans[spot.group] / board.size(spot.group) as f32)
    };
    let grid: Vec<Pose> = board.pieces().map(on_grid).collect();
    let ties_of = |piece: usize| {
        board
            .seams_on(piece, board.spot(piece))
            .map(|(side, mate)| Tie::new(sides, side, mate))
            .collect()
    };
    let ties: Vec<Vec<Tie>> = board.pieces().into_par_iter().map(ties_of).collect();
    let mut poses = grid.clone();
    for sweep in 0..SWEEPS + STRETCH_SWEEPS {
        for piece in board.pieces() {
            // A faint pull to the grid keeps the picture square and upright.
            let mut pull = Pull::default();
            sides[4 * piece..][..4].iter().for_each(|side| {
                pull.add(side.corners[0], grid[piece].apply(side.corners[0]), GRID_PULL)
            });
            ties[piece]
                .iter()
                .for_each(|tie| pull.add_tie(tie, |there| poses[tie.other].apply(there)));
            let (wanted, old) = (pull.turn(), poses[piece]);
            poses[piece] = if sweep < SWEEPS {
                let pose = pull.pose(wanted.normalized());
                Pose { turn: pose.turn, shift: old.shift.lerp(pose.shift, OVER_RELAXATION) }
            } else {
                pull.pose(
                    wanted.normalized()
                        * (1.0 + GIVE * (wanted.length() - 1.0).clamp(-MOST_STRETCH, MOST_STRETCH)),
                )
            };
        }
    }
    poses
}

/// The pose of a piece that is tried on `spot`, among neighbours that stay as they are.
pub fn pose_among(
    board: &Board,
    sides: &[Side],
    placed: impl Fn(usize, Point) -> Point,
    piece: usize,
    spot: Spot,
) -> Pose {
    let mut pull = Pull::default();
    for tie in board.seams_on(piece, spot).map(|(side, mate)| Tie::new(sides, side, mate)) {
        pull.add_tie(&tie, |there| placed(tie.other, there));
    }
    pull.pose(pull.turn().normalized())
}

/// The inverse of [`Pose::transform`], as a map from the piece's flat frame to its group's plane.
pub fn placed_by(
    transform: &Homography,
    calibrated: &Calibrated,
    index: usize,
    piece: &Piece,
) -> impl Fn(Point) -> Point + use<> {
    let flat = calibrated.optics.flat_from_photo(index, piece);
    let pull = Pull::of(
        piece
            .corners()
            .map(|corner| (flat(corner), transform.apply(corner) / calibrated.optics.unit)),
    );
    let pose = pull.pose(pull.turn());
    move |point| pose.apply(point)
}
