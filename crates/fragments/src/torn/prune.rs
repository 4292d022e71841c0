//! Takes apart the joins that do not pay their way.
//!
//! The groups are built anew from their seams, the strongest link first, and each merge has a cost.
//! A part is kept whole if that is worth more than any way of leaving it in smaller parts. So a
//! weak join stays if a loop that it made possible pays for it.

use std::collections::BTreeMap;

use super::board::Board;
use super::propose::eased_seams;

/// What a join of a person's counts for, in nats.
const PINNED: f32 = 1e4;

#[derive(Default)]
struct Part {
    scraps: Vec<usize>,
    /// In nats, as one group.
    worth: f32,
    /// The best way to divide it, and what that is worth.
    groups: Vec<Vec<usize>>,
    best: f32,
}

/// `cost` is in nats. Says whether any group fell apart.
pub fn prune(board: &mut Board, cost: f32) -> bool {
    let seams = eased_seams(board).into_iter().map(|seam| (seam.scraps, seam.nats));
    let links: Vec<_> = seams.chain(board.pins.iter().map(|&pin| (pin, PINNED))).collect();
    let mut names: Vec<usize> = (0..board.scraps.len()).collect();
    let alone =
        |&scrap: &usize| Part { scraps: vec![scrap], groups: vec![vec![scrap]], ..Part::default() };
    let mut parts: Vec<Part> = names.iter().map(alone).collect();
    loop {
        let mut between: BTreeMap<[usize; 2], f32> = BTreeMap::new();
        for &(scraps, nats) in &links {
            let [a, b] = scraps.map(|scrap| names[scrap]);
            if a != b {
                *between.entry([a.min(b), a.max(b)]).or_default() += nats;
            }
        }
        let strongest = between.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        let Some(([kept, moved], nats)) = strongest else { break };
        let (moved, part) = (std::mem::take(&mut parts[moved]), &mut parts[kept]);
        moved.scraps.iter().for_each(|&scrap| names[scrap] = kept);
        part.scraps.extend(moved.scraps);
        part.groups.extend(moved.groups);
        (part.worth, part.best) = (part.worth + moved.worth + nats - cost, part.best + moved.best);
        if part.worth > part.best {
            (part.groups, part.best) = (vec![part.scraps.clone()], part.worth);
        }
    }
    let groups: Vec<Vec<usize>> = parts.into_iter().flat_map(|part| part.groups).collect();
    let fell_apart = groups.len() > board.group_count();
    board.regroup(groups);
    fell_apart
}
