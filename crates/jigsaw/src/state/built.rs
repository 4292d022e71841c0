//! Which pieces a person would have to lift from the table, for it to match another result.

use std::collections::{BTreeMap, BTreeSet};

use crate::assemble::{Assembly, Placement};
use crate::seats::turned;

/// Whether a change may move pieces that the person has ticked off as built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lift {
    /// It fails with [`WouldMoveBuilt`](crate::project::ProjectError::WouldMoveBuilt).
    Refuse,
    /// It goes ahead, and [`to_lift`](crate::project::Jigsaw::to_lift) names the pieces.
    Allow,
}

/// The group that a piece goes to, its quarter turns and its shift. Pieces with equal motions stay
/// as they lie to each other.
type Motion = (usize, u8, [i32; 2]);

/// Those of the `built` pieces that do not go along with most of their group. Turning or
/// renumbering a whole group moves nothing on the table.
pub fn moved_pieces(built: &BTreeSet<usize>, before: &Assembly, after: &Assembly) -> Vec<usize> {
    let mut moved = Vec::new();
    let mut groups: BTreeMap<usize, BTreeMap<Motion, Vec<usize>>> = BTreeMap::new();
    for &piece in built {
        let Some(from) = &before.placements[piece] else { continue };
        match &after.placements[piece] {
            Some(to) => {
                let motions = groups.entry(from.group).or_default();
                motions.entry(motion(from, to)).or_default().push(piece);
            }
            None => moved.push(piece),
        }
    }
    for (group, motions) in groups {
        // Between equally many built pieces, the rest of the group says which have stayed.
        let followers = |wanted: Motion| {
            let pairs = before.placements.iter().zip(&after.placements);
            let pairs = pairs.filter_map(|(from, to)| from.as_ref().zip(to.as_ref()));
            pairs.filter(|(from, to)| from.group == group && motion(from, to) == wanted).count()
        };
        let mut parts: Vec<_> = motions.into_iter().collect();
        parts.sort_by_cached_key(|(motion, pieces)| (pieces.len(), followers(*motion)));
        parts.pop();
        moved.extend(parts.into_iter().flat_map(|(_, pieces)| pieces));
    }
    moved.sort_unstable();
    moved
}

fn motion(from: &Placement, to: &Placement) -> Motion {
    let turns = (from.turn + 4 - to.turn) % 4;
    let (row, col) = turned((from.row as i32, from.col as i32), turns.into());
    (to.group, turns, [to.row as i32 - row, to.col as i32 - col])
}
