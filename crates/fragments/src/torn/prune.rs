//! Takes apart the joins that stand on little evidence, so that they can be decided again.

use std::collections::BTreeMap;

use super::board::Board;
use super::propose::eased_seams;

/// Builds the groups anew from their seams, the strongest link first, as long as all the seams
/// between two parts come to `least` nats. Says whether any group fell apart.
pub fn prune(board: &mut Board, least: f32) -> bool {
    let seams = eased_seams(board);
    let pins = board.pins.iter().map(|&pin| (pin, f32::INFINITY));
    let links: Vec<([usize; 2], f32)> =
        seams.iter().map(|s| (s.scraps, s.nats)).chain(pins).collect();
    let mut parts: Vec<usize> = (0..board.scraps.len()).collect();
    loop {
        let mut between: BTreeMap<[usize; 2], f32> = BTreeMap::new();
        for &(scraps, nats) in &links {
            let [a, b] = scraps.map(|scrap| parts[scrap]);
            if a != b {
                *between.entry([a.min(b), a.max(b)]).or_default() += nats;
            }
        }
        let strongest = between.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        let Some(([kept, moved], _)) = strongest.filter(|&(_, nats)| nats >= least) else { break };
        parts.iter_mut().filter(|part| **part == moved).for_each(|part| *part = kept);
    }
    let mut groups = vec![Vec::new(); parts.len()];
    parts.iter().enumerate().for_each(|(scrap, &part)| groups[part].push(scrap));
    groups.retain(|members| !members.is_empty());
    let fell_apart = groups.len() > board.group_count();
    board.regroup(groups);
    fell_apart
}
