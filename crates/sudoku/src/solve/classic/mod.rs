//! The fast method for 9x9 grids: sixteen positions at a time, one to a vector lane.
//!
//! Each lane searches one puzzle depth first, and takes the next puzzle when it is done. Once there
//! is no next puzzle, idle lanes take untried branches from busy ones, so a single hard puzzle also
//! uses the whole vector.

mod board;
mod guess;

use board::{ALL_DIGITS, Board, LANES, Node};
use fearless_simd::{Level, Simd, dispatch};

use super::search::Search;
use crate::digits::set_bits;
use crate::{Grid, Shape};

const ALL_LANES: u32 = (1 << LANES) - 1;

/// Runs the search of each 9x9 puzzle, and leaves the others alone.
pub(super) fn search_all(level: Level, puzzles: &[&Grid], searches: &mut [Search]) {
    dispatch!(level, simd => Lanes::new(simd, puzzles, searches).run());
}

struct Lanes<'a, S: Simd> {
    simd: S,
    board: Board<S>,
    puzzles: &'a [&'a Grid],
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
    fn new(simd: S, puzzles: &'a [&'a Grid], searches: &'a mut [Search]) -> Self {
        let (board, untried) = (Board::new(simd), [const { Vec::new() }; LANES]);
        Self {
            simd,
            board,
            puzzles,
            searches,
            next_puzzle: 0,
            owners: [0; LANES],
            untried,
            has_untried: 0,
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
            if let Some(index) = self.take_puzzle() {
                self.owners[lane] = index;
                self.board.load(lane, &node_of(self.puzzles[index]));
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
    fn take_puzzle(&mut self) -> Option<usize> {
        while let Some(puzzle) = self.puzzles.get(self.next_puzzle) {
            self.next_puzzle += 1;
            if puzzle.shape() == Shape::CLASSIC {
                return Some(self.next_puzzle - 1);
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
fn node_of(puzzle: &Grid) -> Node {
    const CANDIDATES: [u16; 16] = [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    let mut node = [0; 81];
    for (candidates, &digit) in node.iter_mut().zip(&puzzle.digits()[..81]) {
        *candidates = CANDIDATES[usize::from(digit & 15)];
    }
    node
}
