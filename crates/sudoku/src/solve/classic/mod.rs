//! The fast method for 9x9 grids: sixteen positions at a time, one to a vector lane.
//!
//! Each lane searches one puzzle depth first, and takes the next puzzle when it is done. Once there
//! is no next puzzle, idle lanes take untried branches from busy ones, so a single hard puzzle also
//! uses the whole vector. An easy one could not, so a puzzle that comes alone starts in [`single`].

mod board;
mod guess;
mod logic;
mod single;

use board::{Board, LANES};
use fearless_simd::{Level, Simd, dispatch};
use logic::{Node, candidates_of};

use super::search::Search;
use crate::bare::BareGrid;
use crate::digits::set_bits;
use crate::{Grid, Shape};

const ALL_LANES: u32 = (1 << LANES) - 1;

/// Runs the search of each 9x9 puzzle, and leaves the others alone.
pub(super) fn search_all(level: Level, puzzles: &[&Grid], searches: &mut [Search]) {
    let puzzle = |index: usize| puzzles[index].digits().try_into().ok();
    let branches = match searches {
        [search] => puzzle(0).and_then(|digits| single::search(level, digits, search)),
        _ => None,
    };
    if branches.as_ref().is_none_or(|branches| !branches.is_empty()) {
        search_in_lanes(level, &puzzle, searches, branches.unwrap_or_default());
    }
}

/// Gives a search's puzzle by its number, if it is a 9x9 one.
type Puzzles<'a> = &'a dyn Fn(usize) -> Option<&'a BareGrid>;

/// Any `branches` are all that is left of the first puzzle.
#[inline(never)]
pub(super) fn search_in_lanes<'a>(
    level: Level,
    puzzles: Puzzles<'a>,
    searches: &'a mut [Search],
    branches: Vec<Node>,
) {
    dispatch!(level, simd => Lanes::new(simd, puzzles, searches, branches).run());
}

struct Lanes<'a, S: Simd> {
    simd: S,
    board: Board<S>,
    puzzles: Puzzles<'a>,
    searches: &'a mut [Search],
    next_puzzle: usize,
    /// The puzzle on which each lane works.
    owners: [usize; LANES],
    /// Each lane's branches still to try, all of its own puzzle.
    untried: [Vec<Node>; LANES],
    /// One bit for each lane that has untried branches.
    has_untried: u32,
}

impl<'a, S: Simd> Lanes<'a, S> {
    #[inline(always)]
    fn new(simd: S, puzzles: Puzzles<'a>, searches: &'a mut [Search], branches: Vec<Node>) -> Self {
        let (board, mut untried) = (Board::new(simd), [const { Vec::new() }; LANES]);
        let is_begun = !branches.is_empty();
        untried[0] = branches;
        Self {
            simd,
            board,
            puzzles,
            searches,
            next_puzzle: is_begun.into(),
            owners: [0; LANES],
            untried,
            has_untried: is_begun.into(),
        }
    }

    #[inline(always)]
    fn run(&mut self) {
        let mut idle = ALL_LANES;
        loop {
            idle = self.refill(idle);
            if idle == ALL_LANES {
                return;
            }
            let verdicts = self.board.sweep();
            for lane in set_bits(verdicts.solved & !idle) {
                self.record(lane);
            }
            idle |= verdicts.solved | verdicts.impossible;
            for lane in set_bits(verdicts.stuck & !idle) {
                if self.searches[self.owners[lane]].should_stop_guessing() {
                    self.abandon(lane);
                    idle |= 1 << lane;
                } else {
                    self.split(lane);
                }
            }
        }
    }

    /// Gives work to the idle lanes, and returns those for which there is none.
    #[inline(always)]
    fn refill(&mut self, mut idle: u32) -> u32 {
        for lane in set_bits(idle & self.has_untried) {
            self.take_branch(lane, lane);
            idle ^= 1 << lane;
        }
        for lane in set_bits(idle) {
            if let Some((index, puzzle)) = self.take_puzzle() {
                self.owners[lane] = index;
                self.board.load(lane, &node_of(puzzle));
            } else if self.has_untried != 0 {
                self.take_branch(lane, self.has_untried.trailing_zeros() as usize);
            } else {
                break;
            }
            idle ^= 1 << lane;
        }
        idle
    }

    #[inline(always)]
    fn take_puzzle(&mut self) -> Option<(usize, &'a BareGrid)> {
        while self.next_puzzle < self.searches.len() {
            self.next_puzzle += 1;
            if let Some(puzzle) = (self.puzzles)(self.next_puzzle - 1) {
                return Some((self.next_puzzle - 1, puzzle));
            }
        }
        None
    }

    #[inline(always)]
    fn take_branch(&mut self, lane: usize, donor: usize) {
        let untried = &mut self.untried[donor];
        if let Some(node) = untried.last() {
            self.board.load(lane, node);
            untried.truncate(untried.len() - 1);
        }
        self.has_untried &= !(u32::from(untried.is_empty()) << donor);
        self.owners[lane] = self.owners[donor];
    }

    #[inline(always)]
    fn abandon(&mut self, lane: usize) {
        self.untried[lane].clear();
        self.has_untried &= !(1 << lane);
    }

    #[inline(always)]
    fn record(&mut self, lane: usize) {
        let search = &mut self.searches[self.owners[lane]];
        search.record(Shape::CLASSIC, || {
            let mut node = [0; 81];
            self.board.copy_out(lane, &mut node);
            node.map(|candidates| candidates.trailing_zeros() as u8 + 1).to_vec()
        });
        if search.should_stop() {
            self.abandon(lane);
        }
    }

    /// Goes on with a cell's lowest candidate, and keeps its others for later.
    #[inline(always)]
    fn split(&mut self, lane: usize) {
        let node = self.untried[lane].push_mut([0; 81]);
        self.board.copy_out(lane, node);
        let Some(cell) = guess::cell_to_split(self.simd, node) else {
            self.untried[lane].pop();
            return;
        };
        let lowest = node[cell] & node[cell].wrapping_neg();
        node[cell] ^= lowest;
        self.board.set(lane, cell, lowest);
        self.has_untried |= 1 << lane;
    }
}

#[inline(always)]
fn node_of(puzzle: &BareGrid) -> Node {
    let mut node = [0; 81];
    for (candidates, &digit) in node.iter_mut().zip(puzzle) {
        *candidates = candidates_of(digit);
    }
    node
}
