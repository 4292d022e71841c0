//! Tells whether a group is a whole sheet or picture.
//!
//! A whole rectangle has no open edge but along its bounding box. A whole of another shape has a
//! smooth rim, and no hole or bay.

use unpuzzle_vision::{Point, polygon};

use super::board::Board;
use super::cues::bend;
use crate::upright;

/// Every so many points of an edge are looked at.
const STRIDE: usize = 2;
/// Corners get rounded off, so the points within this many steps of one are left out.
const NEAR_CORNER: u8 = 5;
/// A point is on the box within these steps, plus this share of the box's diagonal.
const ON_BOX: f32 = 2.0;
const BOW: f32 = 0.004;
/// A group with this share of its open edge on the box is a rectangle.
const RECTANGULAR: f32 = 0.6;
/// Steps of open edge that nicks and gaping seams may leave. The smallest fragment leaves more.
const NICKS: f32 = 45.0;
/// A smooth edge turns by within this many radians of what it did four steps before.
const SMOOTH: f32 = 0.2;
/// The shares of a smooth rim that may be rough after all, and may face the group itself.
const MOST_ROUGH: f32 = 0.12;
const MOST_FACING: f32 = 0.04;
/// The way outwards from a point is tried every so many steps.
const OUTWARDS: f32 = 3.0;

/// A point of a group's edge with nothing beside it.
struct Open {
    at: Point,
    normal: Point,
    is_rough: bool,
}

/// `open` says which points of each edge are in no seam.
pub fn is_whole(board: &Board, members: &[usize], open: &[Vec<bool>]) -> bool {
    let backs: Vec<_> =
        members.iter().map(|&s| (&board.edges[s], board.poses[s].inverse())).collect();
    let is_covered = |at: Point| {
        backs
            .iter()
            .any(|(edge, back)| edge.gap_to(back.apply(at)).is_some_and(|(_, gap)| gap < 0.0))
    };
    let (mut rim, mut outlines) = (Vec::new(), Vec::new());
    for &scrap in members {
        let (edge, pose) = (&board.edges[scrap], board.poses[scrap]);
        outlines.push(edge.points.iter().map(|&point| pose.apply(point)).collect::<Vec<_>>());
        for index in (0..edge.len()).step_by(STRIDE).filter(|&index| open[scrap][index]) {
            let (at, normal) = (pose.apply(edge.points[index]), pose.turned(edge.normals[index]));
            let is_in_seam =
                [1.0, 3.0].iter().any(|reaches| is_covered(at + normal * (reaches * board.reach)));
            if edge.to_corner[index] >= NEAR_CORNER && !is_in_seam {
                let [before, after] =
                    [-2, 2].map(|by| bend(&edge.points, edge.along(index, by), 4));
                rim.push(Open { at, normal, is_rough: (before - after).abs() > SMOOTH });
            }
        }
    }
    let steps =
        |is: &dyn Fn(&Open) -> bool| (STRIDE * rim.iter().filter(|point| is(point)).count()) as f32;
    let all = steps(&|_| true);

    let along = upright::rim::direction(&outlines).unwrap_or(Point::new(1.0, 0.0));
    let squared = |at: Point| Point::new(along.dot(at), along.cross(at));
    let (low, high) =
        polygon::bounds(&rim.iter().map(|point| squared(point.at)).collect::<Vec<_>>());
    let off_box = steps(&|point| {
        let at = squared(point.at);
        (at.x - low.x).min(at.y - low.y).min(high.x - at.x).min(high.y - at.y)
            > ON_BOX + BOW * low.distance(high)
    });
    if off_box <= (1.0 - RECTANGULAR) * all {
        return off_box <= NICKS;
    }
    let ahead = || (2..(low.distance(high) / OUTWARDS) as usize).map(|k| k as f32 * OUTWARDS);
    let faces_group = |point: &Open| ahead().any(|far| is_covered(point.at + point.normal * far));
    steps(&|point| point.is_rough) <= MOST_ROUGH * all && steps(&faces_group) <= MOST_FACING * all
}
