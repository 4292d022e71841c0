//! A network's constraints in the form that a sweep reads.

use crate::variant::clue::{Demand, Mask, between};
use crate::variant::engine::constraints::Constraint;
use crate::variant::engine::network::Network;

/// The largest grid whose digits and sums fit the sweep's tables.
pub(super) const MOST_DIGITS: usize = 9;

/// A cell's number or, after those, a cage's. It cannot be out of a position's bounds.
pub(super) type Slot = u8;
pub(super) const SLOTS: usize = Slot::MAX as usize + 1;

/// Cells in which no digit repeats.
pub(super) struct Group {
    pub cells: Vec<Slot>,
    /// Whether it holds every digit.
    pub is_house: bool,
}

pub(super) struct Cage {
    pub cells: Vec<Slot>,
    pub sets: Vec<u16>,
    /// Where a position keeps the digits that the cage is known to hold.
    pub slot: Slot,
    pub overlaps: Vec<Overlap>,
}

/// A house that shares several cells with a cage, or with another house.
pub(super) struct Overlap {
    /// The cells that are only in that cage or other house.
    pub own: Vec<Slot>,
    /// The cells that are only in this house.
    pub other: Vec<Slot>,
}

pub(super) struct Pair {
    pub cells: [Slot; 2],
    /// For each digit of the first cell, those of the second that go with it.
    pub partners: [u16; MOST_DIGITS],
}

/// Groups of different digits that, added or taken away, come to a total.
pub(super) struct Sum {
    pub cells: Vec<Slot>,
    /// Each one's number of cells, which it takes in turn, and whether it is added.
    pub groups: Vec<(usize, bool)>,
    pub total: i16,
}

#[derive(Default)]
pub(in crate::variant::engine) struct Plan {
    pub(super) all: u16,
    pub(super) cell_count: usize,
    pub(super) groups: Vec<Group>,
    pub(super) overlaps: Vec<Overlap>,
    pub(super) cages: Vec<Cage>,
    pub(super) pairs: Vec<Pair>,
    pub(super) sums: Vec<Sum>,
}

impl Plan {
    /// `None` if the grid is too large, or has a clue that a sweep cannot follow.
    pub fn of(network: &Network) -> Option<Self> {
        let (frame, clues) = (network.model.frame, &network.model.clues);
        if frame.side() > MOST_DIGITS {
            return None;
        }
        let (all, cell_count) = (frame.digits().bits() as u16, frame.cell_count());
        let mut plan = Self { all, cell_count, ..Self::default() };
        let mut houses = Vec::new();
        for clue in clues.iter().filter(|clue| clue.demand.forbids_repeats()) {
            let (cells, is_house) = (slots(&clue.cells), matches!(clue.demand, Demand::House(_)));
            if is_house {
                plan.overlaps.extend(overlaps(&cells, &houses));
                houses.push(set_of(&cells));
            }
            if !matches!(clue.demand, Demand::Cage(_)) {
                plan.groups.push(Group { cells, is_house });
            }
        }
        for constraint in network.tiers.iter().flatten() {
            let cells = slots(constraint.cells());
            match constraint {
                Constraint::House(_) => {}
                Constraint::Cage(cage) => plan.cages.push(Cage {
                    sets: cage.sets.iter().map(|&set| set as u16).collect(),
                    slot: plan.slot_count().try_into().ok()?,
                    overlaps: overlaps(&cells, &houses).collect(),
                    cells,
                }),
                Constraint::Pair(_, relation) => {
                    plan.add_pair(&cells, |digit| relation.partners(0, 1 << (digit - 1)));
                }
                Constraint::Sum(sum) => {
                    let signs = sum.groups().flat_map(|(cells, is_added)| {
                        cells.iter().map(move |_| if is_added { 1 } else { -1 })
                    });
                    if let [first, second] = signs.collect::<Vec<i32>>()[..] {
                        plan.add_pair(&cells, |digit| {
                            let partner = second * (sum.total - first * digit);
                            between(partner, partner)
                        });
                    } else {
                        let groups = sum.groups.iter().map(|it| (it.len, it.is_added)).collect();
                        plan.sums.push(Sum { cells, groups, total: sum.total.try_into().ok()? });
                    }
                }
                _ => return None,
            }
        }
        Some(plan)
    }

    fn add_pair(&mut self, cells: &[Slot], partners: impl Fn(i32) -> Mask) {
        let partners = std::array::from_fn(|index| partners(index as i32 + 1) as u16);
        self.pairs.push(Pair { cells: [cells[0], cells[1]], partners });
    }

    pub(super) fn slot_count(&self) -> usize {
        self.cell_count + self.cages.len()
    }
}

fn slots(cells: &[usize]) -> Vec<Slot> {
    cells.iter().map(|&cell| cell as Slot).collect()
}

fn set_of(cells: &[Slot]) -> u128 {
    cells.iter().fold(0, |set, &cell| set | 1 << cell)
}

fn overlaps(cells: &[Slot], houses: &[u128]) -> impl Iterator<Item = Overlap> {
    let own = set_of(cells);
    let listed = |set: u128| (0..u128::BITS as Slot).filter(|cell| set >> cell & 1 == 1).collect();
    let sharing = houses.iter().filter(move |&&house| (house & own).count_ones() > 1);
    sharing.map(move |&house| Overlap { own: listed(own & !house), other: listed(house & !own) })
}
