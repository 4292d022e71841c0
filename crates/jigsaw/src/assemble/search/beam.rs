//! Fills the holes of a frame from a pool of pieces, by a beam search that takes the most hemmed-in
//! hole first.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::assembler::{Assembler, SEAM_BONUS};
use super::board::{Cell, DIRECTIONS, Spot, beside, side_facing};
use super::frame::Frame;
use crate::lowest::Lowest;

/// The most holes, and the most pieces, in one search: a pool is a 128-bit set.
pub const MOST_HOLES: usize = 128;
/// Placements tried in one search, which sets the beam's width.
const EFFORT: usize = 1_000_000;
/// A partial filling this many nats behind the best is dropped.
const HOPELESS: f32 = 22.0;
/// A choice is `4 * index in the pool + turn`, or this.
const EMPTY: u16 = u16::MAX;

/// One hole, in the order of filling.
struct Step {
    cell: Cell,
    /// For each choice, its worth against the frame and the pieces that stay.
    fixed: Vec<f32>,
    touches_fixed: bool,
    /// Earlier steps next to this one, and the direction in which each lies.
    earlier: Vec<(usize, usize)>,
    /// The steps so far that still have a later neighbour.
    frontier: Vec<usize>,
}

#[derive(Clone, Default)]
struct Partial {
    worth: f32,
    used: u128,
    choices: Vec<u16>,
}

/// A partial filling's index in the beam, and one more choice. Its cost is their worth, negated.
type Offer = (u32, u16);

#[inline]
fn offer(offers: &mut Lowest<Offer>, worth: f32, from: usize, choice: u16) {
    offers.offer(-worth, (from as u32, choice));
    offers.bar = offers.bar.min(HOPELESS - worth);
}

impl Assembler<'_> {
    /// The best filling found. Leaving a hole empty is worth `empty`.
    pub(super) fn best_filling(
        &self,
        group: usize,
        frame: &Frame,
        holes: &[Cell],
        pool: &[usize],
        empty: f32,
    ) -> Vec<(usize, Spot)> {
        let steps = self.steps(group, frame, holes, pool);
        let width = (EFFORT / (2 * holes.len() * pool.len()).max(1)).clamp(1, 500);
        let side =
            |choice: usize, direction: usize| side_facing(pool[choice / 4], choice % 4, direction);
        // For a choice and the direction in which it lies, its worth next to each other choice;
        // worked out when first needed.
        let mut rows: Vec<Vec<f32>> = vec![Vec::new(); 16 * pool.len()];
        let mut worths = Vec::new();
        let mut beam = vec![Partial::default()];
        for step in &steps {
            let mut offers = Lowest::new(2 * width);
            for (index, partial) in beam.iter().enumerate() {
                worths.clone_from(&step.fixed);
                let neighbours = step
                    .earlier
                    .iter()
                    .map(|&(at, direction)| (partial.choices[at], direction))
                    .filter(|&(choice, _)| choice != EMPTY);
                for (choice, direction) in neighbours.clone() {
                    let row = &mut rows[4 * usize::from(choice) + direction];
                    if row.is_empty() {
                        let facing = side(usize::from(choice), direction + 2);
                        row.extend(
                            (0..worths.len())
                                .map(|other| self.fit(facing, side(other, direction)) + SEAM_BONUS),
                        );
                    }
                    worths.iter_mut().zip(row).for_each(|(worth, fit)| *worth += *fit);
                }
                let is_placeable = step.touches_fixed || neighbours.count() > 0;
                for (piece, turns) in
                    worths.as_chunks::<4>().0.iter().enumerate().filter(|_| is_placeable)
                {
                    let needed = -offers.bar - partial.worth;
                    if turns.iter().fold(false, |any, &worth| any | (worth > needed))
                        && partial.used >> piece & 1 == 0
                    {
                        (0..4).for_each(|turn| {
                            offer(
                                &mut offers,
                                partial.worth + turns[turn],
                                index,
                                (4 * piece + turn) as u16,
                            )
                        });
                    }
                }
                offer(&mut offers, partial.worth + empty, index, EMPTY);
            }
            beam = survivors(&beam, offers.into_sorted(), step, width);
        }
        let placed = beam[0].choices.iter().zip(&steps).filter(|&(&choice, _)| choice != EMPTY);
        placed
            .map(|(&choice, step)| {
                (
                    pool[usize::from(choice) / 4],
                    Spot { group, cell: step.cell, turn: usize::from(choice) % 4 },
                )
            })
            .collect()
    }

    fn steps(&self, group: usize, frame: &Frame, holes: &[Cell], pool: &[usize]) -> Vec<Step> {
        let (mut waiting, mut steps) = (holes.to_vec(), Vec::<Step>::new());
        loop {
            let earlier = |cell: Cell| {
                let step_at = |direction: usize| {
                    steps.iter().position(|step| step.cell == beside(cell, direction))
                };
                DIRECTIONS
                    .into_iter()
                    .filter_map(|direction| Some((step_at(direction)?, direction)))
                    .collect::<Vec<_>>()
            };
            let fixed = |cell: Cell| {
                DIRECTIONS
                    .iter()
                    .filter(|&&direction| self.board.at(group, beside(cell, direction)).is_some())
                    .count()
            };
            let hemmed_in = |&cell: &Cell| {
                let (earlier, borders) = (
                    earlier(cell),
                    DIRECTIONS
                        .iter()
                        .filter(|&&direction| frame.on_border(cell, direction))
                        .count(),
                );
                let neighbours = fixed(cell) + earlier.len();
                (
                    3 * neighbours + 2 * borders * neighbours.min(1),
                    earlier.iter().map(|&(at, _)| at).max(),
                )
            };
            let Some(cell) = waiting.iter().copied().max_by_key(hemmed_in) else { return steps };
            waiting.retain(|&other| other != cell);
            let is_open = |cell: Cell| {
                DIRECTIONS.iter().any(|&direction| waiting.contains(&beside(cell, direction)))
            };
            let frontier = steps
                .iter()
                .map(|step| step.cell)
                .chain([cell])
                .enumerate()
                .filter(|&(_, cell)| is_open(cell));
            let worth = |choice: usize| {
                self.worth_on(pool[choice / 4], Spot { group, cell, turn: choice % 4 }, frame)
            };
            let step = Step {
                cell,
                fixed: (0..4 * pool.len()).map(worth).collect(),
                touches_fixed: fixed(cell) > 0,
                earlier: earlier(cell),
                frontier: frontier.map(|(index, _)| index).collect(),
            };
            steps.push(step);
        }
    }
}

/// The best of the sorted offers. Of those that use the same pieces and show the same frontier,
/// only the best can win.
fn survivors(
    beam: &[Partial],
    offers: Vec<(f32, Offer)>,
    step: &Step,
    width: usize,
) -> Vec<Partial> {
    let most = offers[0].0 + HOPELESS;
    let extended =
        offers.into_iter().take_while(|offer| offer.0 <= most).map(|(cost, (from, choice))| {
            let from = &beam[from as usize];
            let used = if choice == EMPTY { from.used } else { from.used | 1 << (choice / 4) };
            Partial { worth: -cost, used, choices: [&from.choices[..], &[choice]].concat() }
        });
    let mut seen = FxHashSet::default();
    let key = |partial: &Partial| {
        step.frontier.iter().fold(FxBuildHasher.hash_one(partial.used), |key, &at| {
            FxBuildHasher.hash_one((key, partial.choices[at]))
        })
    };
    extended.filter(|partial| seen.insert(key(partial))).take(width).collect()
}
