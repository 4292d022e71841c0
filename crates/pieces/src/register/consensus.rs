//! Finds, among matched features of which most may be wrong, those that one transform explains.

use unpuzzle_vision::{Homography, Point};

use super::describe::Feature;
use super::frame::{Frame, Tie, similarity};
use super::joint::fit_pair;

/// So many of the first matches are each tried with a few partners.
const SEEDS: usize = 100;
const PARTNERS: usize = 3;
/// How far a match may lie from where the transform puts it, in working pixels.
const TOLERANCE: f32 = 5.0;
/// How far a match's own turn and scale may be from the transform's, as a share of the latter.
const AXIS_TOLERANCE: f32 = 0.4;
/// Pictures whose working pixels differ more in size cannot be compared.
const MOST_ZOOM: f32 = 8.0;
/// With fewer matches, perspective would only fit their errors.
const FEWEST_FOR_PERSPECTIVE: usize = 10;

/// A feature of the first picture and its likeness in the second.
#[derive(Clone, Copy)]
pub struct Match {
    pub tie: Tie,
    /// Where the features' own axes say that a step to the right in the second picture goes.
    step: Point,
}

impl Match {
    pub fn new(first: &Feature, second: &Feature) -> Self {
        Self { tie: [first.at, second.at], step: quotient(first.axis, second.axis) }
    }

    fn turns_like(&self, step: Point) -> bool {
        (self.step - step).length_squared() < AXIS_TOLERANCE.powi(2) * step.length_squared()
    }
}

/// As complex numbers.
fn quotient(a: Point, b: Point) -> Point {
    Point::new(b.dot(a), b.cross(a)) / b.length_squared()
}

/// The most matches that agree on a turn, a scale and a shift. The likeliest should come first.
pub fn agreeing(frames: [Frame; 2], matches: &[Match]) -> Vec<Tie> {
    let (mut best, tolerance) = (Vec::new(), TOLERANCE * frames[0].pixel);
    for (index, seed) in matches.iter().enumerate().take(SEEDS) {
        let step_to = |other: &Match| {
            let [first, second] = [0, 1].map(|side| other.tie[side] - seed.tie[side]);
            let step = quotient(first, second);
            let zoom = step.length() * frames[1].pixel / frames[0].pixel;
            let is_sane =
                first.length() > 3.0 * tolerance && (1.0 / MOST_ZOOM..MOST_ZOOM).contains(&zoom);
            (is_sane && seed.turns_like(step) && other.turns_like(step)).then_some(step)
        };
        for step in matches[index + 1..].iter().filter_map(step_to).take(PARTNERS) {
            let fits = |other: &&Match| {
                let [first, second] = [0, 1].map(|side| other.tie[side] - seed.tie[side]);
                let expected = step * second.x + Point::new(-step.y, step.x) * second.y;
                (first - expected).length_squared() < tolerance * tolerance
                    && other.turns_like(step)
            };
            if matches.iter().filter(fits).count() > best.len() {
                best = matches.iter().filter(fits).map(|found| found.tie).collect();
            }
        }
    }
    best
}

/// Spreads from the `agreed` ties to all that perspective explains, and takes those out of
/// `matches`. Gives the transform from the second picture to the first.
pub fn take_explained(
    frames: [Frame; 2],
    mut agreed: Vec<Tie>,
    matches: &mut Vec<Match>,
) -> Option<Homography> {
    let explains = |transform: &Homography, [first, second]: &Tie| {
        transform.apply(*second).distance(*first) < TOLERANCE * frames[0].pixel
    };
    loop {
        let transform = match agreed.len() {
            ..FEWEST_FOR_PERSPECTIVE => similarity(&agreed)?,
            _ => fit_pair(frames, &agreed)?,
        };
        let ties = matches.iter().map(|found| found.tie);
        let more: Vec<Tie> = ties.filter(|tie| explains(&transform, tie)).collect();
        if 20 * more.len() <= 21 * agreed.len() {
            matches.retain(|found| !explains(&transform, &found.tie));
            return Some(transform);
        }
        agreed = more;
    }
}
