//! What the two ends of a seam say.
//!
//! A true seam ends where a third fragment or the margin begins: at a corner of one side, and often
//! of both, whose other sides then go on in one line. A chance one just drifts apart.

use super::edge::Edge;
use super::pose::Pose;

/// The way that an edge takes after the seam is measured between these many steps beyond it.
const NEAR: isize = 3;
const FAR: isize = 10;
/// Ends count in full once the seam is this many steps long.
const FULL_LENGTH: f32 = 30.0;
/// Two sides go on in one line within these radians, if torn and if cut, and these steps.
const TEAR_IN_LINE: f32 = 0.35;
const MARGIN_IN_LINE: f32 = 0.12;
const STEP_ASIDE: f32 = 1.5;

/// Each sign is added up over both ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ends {
    pub two_corners: f32,
    pub no_corner: f32,
    pub tear_in_line: f32,
    pub margin_in_line: f32,
    /// One side turns into a margin that the other does not continue.
    pub margin_broken: f32,
}

impl Ends {
    /// `ends` are the first and the last pair of points that meet, in the second edge's order.
    pub fn of(
        [first, second]: [&Edge; 2],
        first_from_second: Pose,
        ends: [[usize; 2]; 2],
        length: f32,
    ) -> Self {
        let (mut signs, share) = (Self::default(), (length / FULL_LENGTH).min(1.0));
        for ([a, b], onwards) in ends.into_iter().zip([-1, 1]) {
            let a_on = |by: isize| first.along(a, -onwards * by);
            let b_on = |by: isize| second.along(b, onwards * by);
            let b_at = |by: isize| first_from_second.apply(second.points[b_on(by)]);
            let a_way = first.points[a_on(FAR)] - first.points[a_on(NEAR)];
            let b_way = b_at(FAR) - b_at(NEAR);
            let kink = a_way.cross(b_way).atan2(-a_way.dot(b_way));
            let aside =
                a_way.normalized().cross(b_at(NEAR) - first.points[a_on(NEAR)]).abs() / STEP_ASIDE;
            let in_line = |radians: f32, steps: f32| {
                (-0.5 * ((kink / radians).powi(2) + steps.powi(2))).exp()
            };
            let corners = [first.cornered[a], second.cornered[b]];
            let turns_into_margin = (first.is_cut[a_on(FAR)] && !first.is_cut[a_on(-FAR / 2)])
                || (second.is_cut[b_on(FAR)] && !second.is_cut[b_on(-FAR / 2)]);

            signs.two_corners += share * corners[0].min(corners[1]);
            signs.no_corner += 1.0 - corners[0].max(corners[1]);
            if turns_into_margin {
                signs.margin_in_line += share * in_line(MARGIN_IN_LINE, aside);
                signs.margin_broken += 1.0 - in_line(2.0 * MARGIN_IN_LINE, aside / 2.0);
            } else {
                signs.tear_in_line += share * in_line(TEAR_IN_LINE, aside / 2.0);
            }
        }
        signs
    }
}
