//! What holds a seam more exactly than its outlines do: lines of text and margins that run across.
//!
//! Where a bevel cannot be seen, the outlines of true neighbours overlap by an unknown amount.

use unpuzzle_vision::Point;
use unpuzzle_vision::stats::best_by;

use super::board::Board;
use super::seam::Seam;

/// Steps within which lines and margins agree across a true seam.
const LINES_AGREE: f32 = 0.12;
const MARGINS_AGREE: f32 = 0.1;
/// They are looked for this many steps to each side, and lines at this many places in a step.
const FURTHEST: f32 = 2.5;
const PLACES: f32 = 10.0;
/// Lines are tied if the seam crosses this many steps of them, and their ink correlates so well.
const LEAST_CROSSING: f32 = 14.0;
const LEAST_CORRELATION: f32 = 0.5;
/// A margin's direction is measured between these many steps beyond the end of the seam.
const MARGIN: [isize; 2] = [9, 22];
/// Lines or margins run the same way if the cosine between them is above this: 5 degrees.
const SAME_WAY: f32 = 0.996;

/// The second scrap lies `gap` steps too far `across`, at this point. All in their group's plane.
pub struct Tie {
    pub at: Point,
    pub across: Point,
    pub gap: f32,
    /// In steps.
    pub spread: f32,
}

/// Those of a seam that is a join.
pub fn ties(board: &Board, seam: &Seam) -> impl Iterator<Item = Tie> {
    let (first, last) = (seam.contacts[0].points, seam.contacts[seam.contacts.len() - 1].points);
    let all = [lines(board, seam), margin(board, seam, first, -1), margin(board, seam, last, 1)];
    all.into_iter().flatten()
}

fn lines(board: &Board, seam: &Seam) -> Option<Tie> {
    let [first, second] = seam.scraps.map(|scrap| &board.edges[scrap]);
    let (a, b) = (first.text.as_ref()?, second.text.as_ref()?);
    let (pose, across) = (board.between(seam.scraps), a.along.perpendicular());
    let points = seam.contacts.iter().map(|contact| second.points[contact.points[1]]);
    let inks: Vec<(Point, f32)> = points.map(|at| (pose.apply(at), b.ink_at(at))).collect();
    let correlation = |gap: &f32| {
        let (mut both, mut each) = (0.0, 1.0);
        for &(at, ink) in &inks {
            let other = a.ink_at(at - across * *gap);
            (both, each) = (both + ink * other, each + (ink * ink + other * other) / 2.0);
        }
        both / each
    };
    let most = (FURTHEST * PLACES) as i32;
    let gap = best_by((-most..=most).map(|k| k as f32 / PLACES), correlation)?;
    let holds = a.along.dot(pose.turned(b.along)).abs() > SAME_WAY
        && across.dot(inks[0].0 - inks[inks.len() - 1].0).abs() > LEAST_CROSSING
        && correlation(&gap) > LEAST_CORRELATION;
    let plane = board.poses[seam.scraps[0]];
    let at = plane.apply(inks[inks.len() / 2].0);
    holds.then(|| Tie { at, across: plane.turned(across), gap, spread: LINES_AGREE })
}

/// `onwards` is the way along the second edge in which this `end` leaves the seam.
fn margin(board: &Board, seam: &Seam, end: [usize; 2], onwards: isize) -> Option<Tie> {
    let side = |side: usize, onwards: isize| {
        let (edge, pose) = (&board.edges[seam.scraps[side]], board.poses[seam.scraps[side]]);
        let indices = MARGIN.map(|by| edge.along(end[side], onwards * by));
        indices.iter().all(|&i| edge.is_cut[i]).then(|| indices.map(|i| pose.apply(edge.points[i])))
    };
    let ([a, a_far], [b, b_far]) = (side(0, -onwards)?, side(1, onwards)?);
    let (a_way, b_way) = ((a - a_far).normalized(), (b_far - b).normalized());
    let across = (a_way + b_way).normalized().perpendicular();
    let gap = across.dot(b - a);
    let holds = a_way.dot(b_way) > SAME_WAY && gap.abs() < FURTHEST;
    holds.then(|| Tie { at: a.lerp(b, 0.5), across, gap, spread: MARGINS_AGREE })
}
