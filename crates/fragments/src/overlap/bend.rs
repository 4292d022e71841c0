//! Bends the pictures a little towards each other where no transform makes them meet: a folded
//! map is not flat, a lens is not true, and the ground has hills.

use unpuzzle_pieces::register::{View, steps_at};
use unpuzzle_vision::stats::{median, quantile};
use unpuzzle_vision::{Homography, Point};

use super::group::Group;
use super::lattice::{Lattice, Stiffness, Wish, solve};
use crate::model::Warp;

/// Cells in a picture's lattice: each about a patch and a half wide.
const CELLS: f32 = 300.0;
/// Nothing is bent if nine ties in ten miss by less than so many working pixels, which is as well
/// as patches measure.
const FLAT: f32 = 0.4;
/// As in `Stiffness`.
const SMOOTH: f32 = 0.25;
const SMALL: f32 = 0.005;
/// In working pixels.
const OUTLIER: f32 = 1.5;

/// A warp for each member, or none if the group is flat.
pub fn warps(views: &[View], group: &Group, poses: &[Homography]) -> Vec<Warp> {
    let frames = group.members.iter().map(|&picture| (views[picture].frame, &poses[picture]));
    let pixel = median(
        frames
            .clone()
            .map(|(frame, pose)| frame.pixel * steps_at(pose, frame.centre())[0].length()),
    );
    let mut wishes = Vec::new();
    for bond in &group.bonds {
        let lattices =
            bond.pictures.map(|picture| group.members.partition_point(|&member| member < picture));
        wishes.extend(bond.ties.iter().map(|&points| {
            let gap =
                poses[bond.pictures[1]].apply(points[1]) - poses[bond.pictures[0]].apply(points[0]);
            Wish { lattices, points, difference: [gap.x, gap.y, 0.0] }
        }));
    }
    let gaps = wishes.iter().map(|wish| wish.difference[0].hypot(wish.difference[1]));
    if quantile(gaps, 0.9) < FLAT * pixel {
        return Vec::new();
    }
    let mut lattices: Vec<Lattice> =
        frames.clone().map(|(frame, _)| Lattice::new(frame.size, CELLS)).collect();
    solve(
        &mut lattices,
        &wishes,
        &Stiffness { smooth: SMOOTH, small: SMALL, outlier: OUTLIER * pixel },
    );
    lattices.iter().zip(frames).map(|(lattice, (_, pose))| warp(lattice, pose)).collect()
}

/// The lattice says where each point of the picture moves on the plane. A warp says the reverse,
/// and in the picture's own pixels.
fn warp(moves: &Lattice, pose: &Homography) -> Warp {
    let shift = |index: usize| {
        let node = moves.node(index);
        let [across, down] = steps_at(pose, node);
        let back = |shift: Point| {
            let [x, y, _] = moves.at(node + shift);
            let moved = Point::new(x, y);
            -Point::new(moved.cross(down), across.cross(moved)) / across.cross(down)
        };
        // Hundredths of a pixel are plenty, and keep the saved project short.
        Point::from(
            <[f32; 2]>::from(back(back(Point::ZERO))).map(|part| (part * 100.0).round() / 100.0),
        )
    };
    Warp {
        origin: Point::ZERO,
        steps: [Point::new(moves.step.x, 0.0), Point::new(0.0, moves.step.y)],
        columns: moves.columns,
        shifts: (0..moves.values.len()).map(shift).collect(),
    }
}
