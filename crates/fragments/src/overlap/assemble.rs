//! Chains the stages that take overlapping pictures to a layout.

use unpuzzle_vision::Homography;

use super::bond::Bond;
use super::group::groups;
use super::search::Search;
use super::{bend, pose, views};
use crate::model::{Error, Join, Layout, Placement, Task};

/// Pictures with a shorter side, in pixels, have no room for an overlap that could be proven.
const SMALLEST_SIDE: u32 = 80;
/// No picture's confidence is higher, unless a person has placed it.
const SUREST: f32 = 0.999;

/// Lays overlapping pictures on each other. Each fragment is a whole picture. One that cannot be
/// shown to overlap another gets no placement.
pub fn assemble(task: &Task) -> Result<Layout, Error> {
    let mut layout = Layout { placements: vec![None; task.fragments.len()], ..Layout::default() };
    let sizes = task.fragments.iter().map(|fragment| task.pictures.size(fragment.picture));
    if sizes.filter(|&(width, height)| width.min(height) >= SMALLEST_SIDE).count() < 2 {
        return Ok(layout);
    }
    let observer = task.observer;
    let views = observer.stage(views::STAGE, || views::views(task))?;
    let Search { bonds, doubtful, .. } =
        observer.stage("matching", || Search::run(task, &views))?;
    let (mut groups, mut poses) = groups(task, &views, bonds);
    let mut is_doubted = false;
    for (number, group) in groups.iter_mut().enumerate() {
        let refuted =
            observer.stage("fitting", || pose::settle(task, &views, group, &mut poses))?;
        let mut warps =
            observer.stage("bending", || bend::warps(&views, group, &poses)).into_iter();
        for &picture in &group.members {
            layout.placements[picture] = Some(Placement {
                group: number,
                plane_from_picture: poses[picture],
                confidence: confidence(picture, &group.bonds, &refuted),
                warp: warps.next(),
            });
        }
        layout.joins.extend(group.bonds.iter().map(|bond| {
            let [first, second] = bond.pictures.map(|picture| poses[picture]);
            join(bond, first.inverse().unwrap_or_default() * second)
        }));
        is_doubted |= !refuted.is_empty();
    }
    layout.joins.sort_by_key(|join| join.fragments);
    let group_of = |picture: usize| layout.placements[picture].as_ref().map(|placed| placed.group);
    let is_open = |bond: &&Bond| {
        let [first, second] = bond.pictures.map(group_of);
        first.is_none() || first != second
    };
    layout.candidates =
        doubtful.iter().filter(is_open).map(|bond| join(bond, bond.first_from_second)).collect();
    layout.is_whole = !groups.is_empty() && !is_doubted;
    if is_doubted {
        layout.warnings.push(
            "Some pictures differ where they overlap. Either the scene changed between them, or a \
             pattern that repeats has put one in the wrong place."
                .into(),
        );
    }
    Ok(layout)
}

fn join(bond: &Bond, first_from_second: Homography) -> Join {
    Join { fragments: bond.pictures, first_from_second, confidence: bond.confidence }
}

/// A picture is misplaced only if all its bonds are wrong. Each neighbour that shows something else
/// counts as much against it as a bond counts for it.
fn confidence(picture: usize, bonds: &[Bond], refuted: &[[usize; 2]]) -> f32 {
    let own = bonds.iter().filter(|bond| bond.pictures.contains(&picture));
    if own.clone().any(|bond| bond.is_decided) {
        return 1.0;
    }
    let doubt: f32 = own.clone().map(|bond| 1.0 - bond.confidence).product();
    let (bonds, against) =
        (own.count(), refuted.iter().filter(|pair| pair.contains(&picture)).count());
    (1.0 - doubt).min(SUREST) * bonds as f32 / (bonds + against) as f32
}
