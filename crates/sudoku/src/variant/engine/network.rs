//! A model's clues as constraints, with those that follow from them, and propagation over them.

use std::borrow::Cow;

use super::constraints::{Bench, Cage, Constraint, Group, Sum};
use super::state::{Due, State, TIERS, Wipeout};
use crate::digits::set_bits;
use crate::variant::clue::{Demand, Mask};
use crate::variant::combinations;
use crate::variant::derived::{self, Cover, Crossing, Equation};
use crate::variant::model::Model;

/// How many derived sums are used, for each digit of the grid, and how long they may be. The
/// shortest strike most; these limits did best on hard Killers.
const SUMS_A_DIGIT: usize = 2;
const LONGEST_SUM: usize = 10;

/// Where propagation failed.
pub(super) enum Failure {
    Repeat([usize; 2]),
    Constraint { tier: usize, index: usize },
}

pub(super) struct Network<'a> {
    pub model: &'a Model,
    /// The candidates of each cell before any given.
    start: Vec<Mask>,
    /// The peers of cell `c` run from `peer_starts[c]` to `peer_starts[c + 1]`.
    peers: Vec<u16>,
    peer_starts: Vec<usize>,
    pub tiers: [Vec<Constraint<'a>>; TIERS],
}

impl<'a> Network<'a> {
    pub fn new(model: &'a Model) -> Self {
        let all = model.frame.digits().bits();
        let (peers, peer_starts) = list_peers(model);
        // A gap in a Samurai counts as settled.
        let start = peer_starts.windows(2).map(|it| if it[0] == it[1] { 1 } else { all }).collect();
        let mut network = Self { model, start, peers, peer_starts, tiers: Default::default() };
        for clue in &model.clues {
            let cells = &clue.cells[..];
            match &clue.demand {
                Demand::Only(digits) => network.start[cells[0]] &= digits,
                Demand::Cage(sum) => network.add_cage(cells.into(), *sum),
                Demand::House(_) => network.add(Constraint::House(cells)),
                Demand::Distinct | Demand::Apart => {}
                Demand::Steps(relation) => {
                    cells
                        .windows(2)
                        .for_each(|it| network.add(Constraint::Pair([it[0], it[1]], relation)));
                }
                Demand::Balance(weights) if weights.iter().all(|weight| weight.abs() == 1) => {
                    let with = |sign| {
                        cells
                            .iter()
                            .zip(weights)
                            .filter(|it| *it.1 == sign)
                            .map(|it| *it.0)
                            .collect()
                    };
                    network.add_sum(Equation { innies: with(1), outies: with(-1), total: 0 });
                }
                _ => network.add(Constraint::Other(clue)),
            }
        }
        network
    }

    fn add(&mut self, constraint: Constraint<'a>) {
        self.tiers[constraint.tier()].push(constraint);
    }

    fn add_cage(&mut self, cells: Cow<'a, [usize]>, sum: i32) {
        self.add(match combinations::sets(self.model.frame.size(), cells.len(), sum) {
            Some(sets) => Constraint::Cage(Cage { cells, sets }),
            None => {
                let groups = vec![Group { len: cells.len(), is_added: true }];
                Constraint::Sum(Sum { cells: cells.into(), groups, total: sum })
            }
        });
    }

    fn add_sum(&mut self, Equation { innies, outies, total }: Equation) {
        let (mut cells, mut groups) = (Vec::new(), Vec::new());
        for (mut rest, is_added) in [(innies, true), (outies, false)] {
            while let Some(group) = self.largest_group(&rest) {
                rest.retain(|cell| !group.contains(cell));
                groups.push(Group { len: group.len(), is_added });
                cells.extend(group);
            }
        }
        match groups[..] {
            [Group { len, is_added }] if len < self.model.frame.size() => {
                self.add_cage(cells.into(), if is_added { total } else { -total });
            }
            _ => self.add(Constraint::Sum(Sum { cells, groups, total })),
        }
    }

    /// Many of these cells that all see each other.
    fn largest_group(&self, cells: &[usize]) -> Option<Vec<usize>> {
        let grown_from = |&first: &usize| {
            let mut group = Vec::with_capacity(cells.len());
            group.push(first);
            for &cell in cells {
                if group.iter().all(|&member| self.sees(member, cell)) {
                    group.push(cell);
                }
            }
            group
        };
        // Mostly they all do.
        let from_last = cells.last().map(grown_from).filter(|group| group.len() == cells.len());
        from_last.or_else(|| cells.iter().map(grown_from).max_by_key(Vec::len))
    }

    pub fn sees(&self, a: usize, b: usize) -> bool {
        self.peers_of(a).binary_search(&(b as u16)).is_ok()
    }

    #[inline(always)]
    fn peers_of(&self, cell: usize) -> &[u16] {
        &self.peers[self.peer_starts[cell]..self.peer_starts[cell + 1]]
    }

    /// Adds the shortest sums that the rule of 45 gives, and what each house's own cages leave.
    pub fn derive_sums(&mut self) {
        let Some(mut cover) = Cover::new(self.model) else { return };
        let (model, size) = (self.model, self.model.frame.size());
        let (mut short, mut alone) = (Vec::new(), Vec::new());
        derived::for_each_set_of_houses(model, |houses| {
            let length = cover.length(houses, Crossing::Nearest);
            short.extend((1..=LONGEST_SUM).contains(&length).then(|| (length, houses.to_vec())));
            alone.extend(houses.first().filter(|_| houses.len() == 1));
        });
        short.sort_by_key(|&(length, _)| length);
        let mut chosen: Vec<Equation> = Vec::new();
        let mut choose = |houses: &[usize], crossing, longest| {
            let equation = cover.equation(houses, crossing, longest);
            chosen.extend(equation.filter(|new| !chosen.iter().any(|other| other.repeats(new))));
            chosen.len()
        };
        let most = SUMS_A_DIGIT * size * model.frame.grids().count();
        short.iter().any(|(_, houses)| choose(houses, Crossing::Nearest, LONGEST_SUM) == most);
        for house in alone {
            choose(&[house], Crossing::Leave, size - 1);
        }
        chosen.into_iter().for_each(|equation| self.add_sum(equation));
    }

    /// How many constraints of a tier share a bit of [`Due`].
    #[inline(always)]
    fn batch_len(&self, tier: usize) -> usize {
        self.tiers[tier].len().div_ceil(u32::BITS as usize).max(1)
    }

    /// Sets the state to these givens, with every constraint due. Fails if one cannot stand.
    pub fn reset(&self, state: &mut State, givens: &[u8]) -> Result<(), Wipeout> {
        state.readers.clear();
        state.readers.resize(self.start.len(), Due::default());
        state.due = Due::default();
        for (tier, constraints) in self.tiers.iter().enumerate() {
            for (bit, batch) in constraints.chunks(self.batch_len(tier)).enumerate() {
                state.due[tier] |= 1 << bit;
                for constraint in batch {
                    constraint.cells().iter().for_each(|&it| state.readers[it][tier] |= 1 << bit);
                }
            }
        }
        state.masks.clone_from(&self.start);
        for (mask, &digit) in state.masks.iter_mut().zip(givens).filter(|it| *it.1 != 0) {
            *mask &= 1 << (digit - 1);
        }
        state.settled.clear();
        state.settled.extend((0..givens.len()).filter(|&it| state.masks[it].is_power_of_two()));
        if state.masks.contains(&0) { Err(Wipeout) } else { Ok(()) }
    }

    /// Strikes candidates until no constraint strikes more. The cheapest tier that has work due
    /// goes next.
    pub fn propagate(&self, state: &mut State, bench: &mut Bench) -> Result<(), Failure> {
        self.strike_repeats(state)?;
        while let Some(tier) = state.due.iter().position(|&due| due != 0) {
            let (constraints, batch_len) = (&self.tiers[tier], self.batch_len(tier));
            for bit in set_bits(state.due[tier]) {
                state.due[tier] &= !(1 << bit);
                let batch = constraints[bit * batch_len..].iter().take(batch_len);
                for (index, constraint) in (bit * batch_len..).zip(batch) {
                    let revised = constraint.revise(state, bench);
                    revised.map_err(|Wipeout| Failure::Constraint { tier, index })?;
                    if !state.settled.is_empty() {
                        self.strike_repeats(state)?;
                    } else if batch_len == 1 {
                        // A second look at its own work seldom strikes more.
                        state.due[tier] &= !(1 << bit);
                    }
                }
            }
        }
        Ok(())
    }

    fn strike_repeats(&self, state: &mut State) -> Result<(), Failure> {
        while let Some(cell) = state.settled.pop() {
            state
                .strike(cell, self.peers_of(cell))
                .map_err(|peer| Failure::Repeat([cell, peer]))?;
        }
        Ok(())
    }
}

/// [`Model::peers`] in one list, with where each cell's start and the last one's end.
fn list_peers(model: &Model) -> (Vec<u16>, Vec<usize>) {
    let cells = model.frame.cell_count();
    let words = cells.div_ceil(u32::BITS as usize);
    let (mut seen, mut group) = (vec![0_u32; cells * words], vec![0_u32; words]);
    for clue in model.clues.iter().filter(|clue| clue.demand.forbids_repeats()) {
        group.fill(0);
        clue.cells.iter().for_each(|&cell| group[cell / 32] |= 1 << (cell % 32));
        for &cell in &clue.cells {
            seen[cell * words..].iter_mut().zip(&group).for_each(|(seen, group)| *seen |= group);
        }
    }
    let (mut peers, mut starts) = (Vec::with_capacity(3 * model.frame.size() * cells), vec![0]);
    for (cell, seen) in seen.chunks_mut(words).enumerate() {
        seen[cell / 32] &= !(1 << (cell % 32));
        for (word, &bits) in seen.iter().enumerate() {
            set_bits(bits).for_each(|bit| peers.push((32 * word + bit) as u16));
        }
        starts.push(peers.len());
    }
    (peers, starts)
}
