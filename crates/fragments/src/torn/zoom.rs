//! Finds the scale of pictures that were taken from another height.
//!
//! Edges match only within a few percent of their true scale. So when some pictures have no join to
//! the rest, they are tried at a ladder of scales against the largest set of pictures that have.

use unpuzzle_vision::Cancelled;
use unpuzzle_vision::stats::best_by;

use super::board::Board;
use super::propose::proposals;
use super::search;

/// The logarithm of the ratio between rungs, and the rungs to each side: from a half to double.
const RUNG: f32 = 0.065;
const RUNGS: i32 = 11;
/// Another scale must give this many more nats than the present one, and more for each rung.
const COST: f32 = 6.0;
const COST_OF_RUNG: f32 = 0.25;
/// Matches that are judged at each rung, and about the most scraps that are tried at once.
const MATCHES: usize = 250;
const MOST_TRIED: usize = 40;

/// Whether any picture got another scale.
pub fn find_scales(board: &mut Board) -> Result<bool, Cancelled> {
    let mut sets = linked_pictures(board);
    if sets.len() < 2 {
        return Ok(false);
    }
    let anchor = sets.remove(0);
    let mut tried = 0;
    sets.retain(|set| {
        tried += set.len();
        tried - set.len() < MOST_TRIED
    });
    let moved = sets.concat();
    let mut sides = vec![0; board.scraps.len()];
    anchor.iter().for_each(|&scrap| sides[scrap] = 1);
    moved.iter().for_each(|&scrap| sides[scrap] = -1);

    let mut gains = vec![Vec::new(); sets.len()];
    board.zoom(&moved, -RUNG * (RUNGS + 1) as f32);
    for rung in -RUNGS..=RUNGS {
        board.zoom(&moved, RUNG);
        let matches = search::matches(board, MATCHES, |a, b| sides[a] * sides[b] < 0)?;
        let found = proposals(board, &matches)?;
        let cost = if rung == 0 { 0.0 } else { COST + COST_OF_RUNG * rung.abs() as f32 };
        for (set, gains) in sets.iter().zip(&mut gains) {
            let own = found.iter().filter(|p| p.scraps.iter().any(|scrap| set.contains(scrap)));
            gains.push((
                rung,
                own.map(|proposal| proposal.lead(board).max(0.0)).sum::<f32>() - cost,
            ));
        }
    }
    let mut any = false;
    for (set, gains) in sets.iter().zip(gains) {
        let rung = best_by(gains, |gain| gain.1).map_or(0, |gain| gain.0);
        board.zoom(set, RUNG * (rung - RUNGS) as f32);
        any |= rung != 0;
    }
    Ok(any)
}

/// The scraps of each set of pictures that groups link, the largest set first.
fn linked_pictures(board: &Board) -> Vec<Vec<usize>> {
    let mut names: Vec<usize> = (0..board.lenses.len()).collect();
    for (scrap, &group) in board.scraps.iter().zip(&board.groups) {
        let (old, new) = (names[scrap.picture], names[board.scraps[group].picture]);
        names.iter_mut().filter(|name| **name == old).for_each(|name| *name = new);
    }
    let mut sets = vec![Vec::new(); names.len()];
    for (index, scrap) in board.scraps.iter().enumerate() {
        sets[names[scrap.picture]].push(index);
    }
    sets.retain(|set| !set.is_empty());
    let outline = |set: &Vec<usize>| set.iter().map(|&s| board.edges[s].len()).sum::<usize>();
    sets.sort_by_key(|set| std::cmp::Reverse((set.len(), outline(set))));
    sets
}
