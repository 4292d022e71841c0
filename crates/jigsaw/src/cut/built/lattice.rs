//! The rows and columns of a built area. Straight runs of its edge lie on the lattice's lines, and
//! locks lie half way between two crossings. The lattice is found around one lock and then grown
//! along the edge, refitted at each step, so that tilt and lens distortion never add up to a
//! miscount.

use std::f32::consts::TAU;

use unpuzzle_vision::Point;
use unpuzzle_vision::stats::best_by;

use super::cubic::{Cubic, CubicFit};
use super::edge::Blob;

/// A piece's side in lock widths, and the spread of its logarithm among puzzles.
const SIDE_IN_HEADS: (f32, f32) = (4.3, 0.35);
/// The same spread where loose pieces in the photo show the size.
const BESIDE_LOOSE: f32 = 0.12;
/// The spread of the logarithm of a piece's length over its width.
const OBLONG: f32 = 0.2;
/// Pitches are tried in this many steps either way, each of this ratio's logarithm.
const PITCH_STEPS: (i32, f32) = (24, 0.03);
/// The first guess looks this many lock widths around its lock: about three pieces.
const FIRST_REACH: f32 = 15.0;
/// How many locks are tried as a start.
const STARTS: usize = 6;
/// Each step takes in the marks within this many cells of those already taken.
const GROWTH: f32 = 2.0;
/// How far marks usually are from where the lattice has them, in cells, and the most.
const USUAL_ERROR: f32 = 0.1;
const MOST_ERROR: f32 = 0.24;
/// The cosine of the most that a mark may be turned from a row or a column: 28 degrees.
const IN_LINE: f32 = 0.88;
/// How much the lattice bends over half the photo's diagonal, for each degree of its polynomial.
const BENDS: [f32; 4] = [1.0, 0.05, 0.12, 0.05];

/// A lock or a straight run.
#[derive(Clone, Copy)]
pub struct Mark {
    /// On the line of its side.
    pub at: Point,
    pub outward: Point,
    pub is_lock: bool,
}

impl Mark {
    pub fn all_of(blob: &Blob) -> Vec<Self> {
        let locks = blob.locks.iter().map(|lock| Self {
            at: lock.neck,
            outward: lock.outward,
            is_lock: true,
        });
        let runs =
            blob.runs.iter().map(|run| Self { at: run.at, outward: run.outward, is_lock: false });
        locks.chain(runs).collect()
    }

    /// A side with a lock has about two runs beside it, and a flat one has four.
    fn weight(&self) -> f32 {
        if self.is_lock { 1.0 } else { 0.35 }
    }
}

/// What is known of the pieces' size before their lattice is, in photo pixels.
#[derive(Clone, Copy)]
pub struct Size {
    head: f32,
    side: f32,
    /// Of the side's logarithm.
    spread: f32,
}

impl Size {
    /// From the width of a lock, and the side of the `loose` pieces if that is known.
    pub fn new(head: f32, loose: Option<f32>) -> Self {
        let by_locks = (SIDE_IN_HEADS.0 * head, SIDE_IN_HEADS.1);
        let (side, spread) = loose.map_or(by_locks, |side| (side, BESIDE_LOOSE));
        Self { head, side, spread }
    }
}

/// Where a mark belongs.
pub struct Seat {
    /// The way that its side faces: 0 is up, 1 right, and so on.
    pub direction: usize,
    /// The nearest such point of the lattice, as column and row.
    pub at: Point,
    /// In cells.
    pub error: f32,
}

/// Points of the lattice are a column and a row, with whole numbers at the pieces' corners.
#[derive(Clone)]
pub struct Lattice {
    origin: Point,
    /// One cell to the right and one down near the origin, at right angles.
    axes: [Point; 2],
    /// What is added to the column and the row, as polynomials in the offset over `reach`.
    bends: [Cubic; 2],
    reach: f32,
}

impl Lattice {
    /// The lattice that seats most of the marks, and their share. `reach` is half the photo's
    /// diagonal.
    pub fn fitted(marks: &[Mark], size: Size, reach: f32) -> Option<(Self, f32)> {
        let locks: Vec<Point> =
            marks.iter().filter(|mark| mark.is_lock).map(|mark| mark.at).collect();
        let tried = locks.iter().step_by(locks.len().div_ceil(8 * STARTS).max(1));
        let mut guesses: Vec<(Self, f32)> =
            tried.filter_map(|&start| Self::guess(marks, start, size, reach)).collect();
        guesses.sort_by(|a, b| b.1.total_cmp(&a.1));
        let grown = guesses.into_iter().take(STARTS).map(|(guess, _)| guess.grown(marks));
        let best = best_by(grown, |lattice| lattice.merit(marks, size))?;
        let weight = |mark: &Mark| mark.weight() * f32::from(best.seat(mark).is_some());
        let seated = marks.iter().map(weight).sum::<f32>();
        Some((best, seated / marks.iter().map(Mark::weight).sum::<f32>()))
    }

    pub fn locate(&self, point: Point) -> Point {
        let (even, offset) = (self.even(point), (point - self.origin) / self.reach);
        even + Point::new(self.bends[0].at(offset), self.bends[1].at(offset))
    }

    pub fn in_photo(&self, point: Point) -> Point {
        let nearer = |guess: Point, _| {
            let (here, [right, down]) = (self.locate(guess), self.slopes(guess));
            let (miss, area) = (point - here, right.cross(down));
            guess + Point::new(miss.cross(down), right.cross(miss)) / area
        };
        (0..4).fold(self.origin + self.axes[0] * point.x + self.axes[1] * point.y, nearer)
    }

    /// A piece's side in photo pixels, near a point of the photo. Not a number where the lattice
    /// has folded over.
    pub fn side_at(&self, point: Point) -> f32 {
        let [right, down] = self.slopes(point);
        right.cross(down).sqrt().recip()
    }

    pub fn seat(&self, mark: &Mark) -> Option<Seat> {
        let here = self.locate(mark.at);
        let facing = (self.locate(mark.at + mark.outward) - here).normalized();
        let ways = [-facing.y, facing.x, facing.y, -facing.x];
        let direction = ways.iter().position(|&way| way > IN_LINE)?;
        let along = |at: f32| if mark.is_lock { at.floor() + 0.5 } else { at };
        let at = match direction % 2 {
            0 => Point::new(along(here.x), here.y.round()),
            _ => Point::new(here.x.round(), along(here.y)),
        };
        let error = (at.x - here.x).abs().max((at.y - here.y).abs());
        (error < MOST_ERROR).then_some(Seat { direction, at, error })
    }

    fn even(&self, point: Point) -> Point {
        let [col, row] =
            self.axes.map(|axis| (point - self.origin).dot(axis) / axis.length_squared());
        Point::new(col, row)
    }

    /// The change for one photo pixel to the right, and one down.
    fn slopes(&self, point: Point) -> [Point; 2] {
        [Point::new(2.0, 0.0), Point::new(0.0, 2.0)]
            .map(|step| (self.locate(point + step) - self.locate(point - step)) / 4.0)
    }

    fn merit(&self, marks: &[Mark], size: Size) -> f32 {
        let closeness = |mark: &Mark| {
            self.seat(mark).map_or(0.0, |seat| 1.0 - (seat.error / MOST_ERROR).powi(2))
        };
        marks.iter().map(|mark| mark.weight() * closeness(mark)).sum::<f32>()
            - oddness(self.axes.map(Point::length), size)
    }

    /// An even lattice for the marks around `start`, and how well it suits them.
    fn guess(marks: &[Mark], start: Point, size: Size, reach: f32) -> Option<(Self, f32)> {
        let near: Vec<&Mark> =
            marks.iter().filter(|mark| mark.at.distance(start) < FIRST_REACH * size.head).collect();
        // Four times the angle is the same for all four directions.
        let votes = near.iter().map(|mark| Point::from_angle(4.0 * mark.outward.angle()));
        let right = Point::from_angle(votes.sum::<Point>().angle() / 4.0);
        let ways = [right, Point::new(-right.y, right.x)];
        let [across, down] = ways.map(|way| rhythms(&near, start, way, size.side));
        let pairs = across.iter().flat_map(|a| down.iter().map(move |b| [*a, *b]));
        let merit =
            |[a, b]: &[Rhythm; 2]| a.strength + b.strength - oddness([a.pitch, b.pitch], size);
        let best = best_by(pairs, merit)?;
        let lattice = Self {
            origin: start + ways[0] * best[0].phase + ways[1] * best[1].phase,
            axes: [0, 1].map(|axis| ways[axis] * best[axis].pitch),
            bends: Default::default(),
            reach,
        };
        Some((lattice, merit(&best)))
    }

    fn grown(mut self, marks: &[Mark]) -> Self {
        let side = self.side_at(self.origin);
        let mut waiting: Vec<(f32, &Mark)> =
            marks.iter().map(|mark| (mark.at.distance(self.origin) - side, mark)).collect();
        let mut fits = self.no_fits();
        while let Some(nearest) = waiting.iter().map(|&(gap, _)| gap).reduce(f32::min) {
            let bar = (nearest + side / 2.0).max(GROWTH * side);
            for (_, mark) in waiting.extract_if(.., |(gap, _)| *gap <= bar).collect::<Vec<_>>() {
                if self.add(&mut fits, mark) {
                    waiting
                        .iter_mut()
                        .for_each(|(gap, other)| *gap = gap.min(other.at.distance(mark.at)));
                }
            }
            self.bends = fits.each_ref().map(|fit| fit.solved()[0]);
        }
        for _ in 0..2 {
            let mut fits = self.no_fits();
            marks.iter().for_each(|mark| _ = self.add(&mut fits, mark));
            self.bends = fits.each_ref().map(|fit| fit.solved()[0]);
        }
        self
    }

    fn no_fits(&self) -> [CubicFit; 2] {
        self.axes.map(|axis| CubicFit::new(BENDS.map(|bend| bend * self.reach / axis.length())))
    }

    /// Returns whether the mark has a seat.
    fn add(&self, fits: &mut [CubicFit; 2], mark: &Mark) -> bool {
        let Some(seat) = self.seat(mark) else { return false };
        let (bend, offset) = (seat.at - self.even(mark.at), (mark.at - self.origin) / self.reach);
        let error = USUAL_ERROR.hypot(seat.error);
        for (axis, bend) in [bend.x, bend.y].into_iter().enumerate() {
            let is_across = axis != seat.direction % 2;
            if is_across || mark.is_lock {
                fits[axis].add(offset, [bend], if is_across { 1.5 * error } else { error });
            }
        }
        true
    }
}

/// How the marks repeat along one axis.
#[derive(Clone, Copy)]
struct Rhythm {
    pitch: f32,
    /// From the start to a line of the lattice, in photo pixels.
    phase: f32,
    strength: f32,
}

fn rhythms(marks: &[&Mark], start: Point, way: Point, side: f32) -> Vec<Rhythm> {
    // Each is a distance along the axis, and a weight that is negative half way between two lines.
    let beat = |mark: &&Mark| {
        let (at, facing) = ((mark.at - start).dot(way), mark.outward.dot(way).abs());
        let is_along = mark.is_lock && mark.outward.cross(way).abs() > IN_LINE;
        if facing > IN_LINE { Some((at, 0.35)) } else { is_along.then_some((at, -1.0)) }
    };
    let beats: Vec<(f32, f32)> = marks.iter().filter_map(beat).collect();
    let rhythm = |step: i32| {
        let pitch = side * (step as f32 * PITCH_STEPS.1).exp();
        let sum: Point =
            beats.iter().map(|&(at, weight)| Point::from_angle(TAU * at / pitch) * weight).sum();
        Rhythm { pitch, phase: sum.angle() / TAU * pitch, strength: sum.length() }
    };
    (-PITCH_STEPS.0..=PITCH_STEPS.0).map(rhythm).collect()
}

/// How unusual a cell of this size is, in the units of a mark's weight.
fn oddness([width, height]: [f32; 2], usual: Size) -> f32 {
    let size = ((width * height).sqrt() / usual.side).ln() / usual.spread;
    0.25 * (size.powi(2) + ((width / height).ln() / OBLONG).powi(2))
}
