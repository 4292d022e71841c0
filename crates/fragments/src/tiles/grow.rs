//! Grows a picture from one block, always by the surest step: the block or single tile that beats
//! its rivals for a cell most clearly, judged on every seam that it would make.

use std::collections::BinaryHeap;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::board::{Block, Board, Cell, Piece, beside, bounds, turned};
use super::evidence::{CERTAIN, Evidence, either};

/// How many of each neighbour's free partners are tried for a cell.
const DEPTH: usize = 6;
/// When the neighbours suggest next to nothing, this many free tiles are tried instead.
const MOST_TRIED: usize = 100;
/// The share of a side's price that counts, since its other partners may be taken already.
const PRICE: f32 = 0.5;

/// How a picture may grow.
#[derive(Clone, Copy)]
pub struct Rules {
    /// The most columns and rows.
    pub frame: [i32; 2],
    /// Log-odds: the least mean gain of the seams that a step makes.
    pub least_gain: f32,
    /// Log-odds: how much chance is added to each choice.
    pub noise: f32,
    /// Whether blocks that find no place are broken up and tried tile by tile.
    pub breaks_up: bool,
}

struct Growth<'a> {
    evidence: &'a Evidence,
    rules: Rules,
    random: &'a mut ChaCha8Rng,
    blocks: Vec<Block>,
    /// For each tile that is free: its block, and its index in it.
    homes: Vec<Option<(usize, usize)>>,
    /// The tiles that are free, and some that no longer are.
    free: Vec<usize>,
    board: Board,
    placed: Block,
    bounds: [Cell; 2],
    /// Cells by how sure their best step was when last seen, in thousandths.
    queue: BinaryHeap<(i32, Cell)>,
}

/// The picture that grows from the first of `blocks`.
pub fn grown(
    evidence: &Evidence,
    blocks: Vec<Block>,
    rules: Rules,
    random: &mut ChaCha8Rng,
) -> Board {
    let seed = blocks[0][0];
    let reach = |sign: i32| [0, 1].map(|axis| seed.0[axis] + sign * rules.frame[axis]);
    let mut growth = Growth {
        evidence,
        rules,
        random,
        blocks,
        homes: vec![None; evidence.tiles.len()],
        free: Vec::new(),
        board: Board::new([reach(-1), reach(1)]),
        placed: Vec::new(),
        bounds: [seed.0; 2],
        queue: BinaryHeap::new(),
    };
    growth.house();
    growth.place(seed.0, seed.1);
    growth.run();
    let left = growth.blocks.iter().filter(|block| growth.homes[block[0].1.tile()].is_some());
    if rules.breaks_up && left.clone().any(|block| block.len() > 1) {
        growth.blocks = left.flat_map(|block| broken_up(evidence, block)).collect();
        growth.house();
        growth.offer_around(0);
        growth.run();
    }
    Board::holding(&growth.placed)
}

/// Single tiles, but for those that a person has joined.
fn broken_up(evidence: &Evidence, block: &Block) -> Vec<Block> {
    let board = Board::holding(block);
    board.blocks(|cell, way| {
        board.seam(cell, way).is_some_and(|(a, b)| evidence.gain(a, b) >= CERTAIN)
    })
}

impl Growth<'_> {
    fn house(&mut self) {
        self.free.clear();
        for (number, block) in self.blocks.iter().enumerate() {
            for (index, (_, piece)) in block.iter().enumerate() {
                self.homes[piece.tile()] = Some((number, index));
                self.free.push(piece.tile());
            }
        }
    }

    fn run(&mut self) {
        /// Thousandths: a step that has lost less than this since it was last seen is still taken.
        const SLACK: i32 = 500;
        while let Some((was, cell)) = self.queue.pop() {
            match self.best_step(cell) {
                Some((sureness, piece)) if sureness + SLACK >= was => self.place(cell, piece),
                Some((sureness, _)) => self.queue.push((sureness, cell)),
                None => {}
            }
        }
    }

    /// The block of `piece`, moved so that `piece` lies at `cell`.
    fn moved(&self, cell: Cell, piece: Piece) -> impl Iterator<Item = (Cell, Piece)> + Clone {
        let (block, index) = self.homes[piece.tile()].expect("only free tiles are moved");
        let (from, was) = self.blocks[block][index];
        let turns = piece.turns() + 4 - was.turns();
        self.blocks[block].iter().map(move |&([x, y], member)| {
            let [x, y] = turned([x - from[0], y - from[1]], turns);
            ([cell[0] + x, cell[1] + y], member.turned(turns))
        })
    }

    fn place(&mut self, cell: Cell, piece: Piece) {
        let (block, first): (Block, _) = (self.moved(cell, piece).collect(), self.placed.len());
        self.bounds = bounds(block.iter().map(|&(cell, _)| cell).chain(self.bounds));
        for (cell, piece) in block {
            self.board.set(cell, Some(piece));
            self.homes[piece.tile()] = None;
            self.placed.push((cell, piece));
        }
        self.free.retain(|&tile| self.homes[tile].is_some());
        self.offer_around(first);
    }

    /// Queues the empty cells beside the pieces that were placed from the `first` on.
    fn offer_around(&mut self, first: usize) {
        let around = self.placed[first..]
            .iter()
            .flat_map(|&(cell, _)| (0..4).map(move |way| beside(cell, way)));
        let mut cells: Vec<Cell> = around.filter(|&cell| self.board.get(cell).is_none()).collect();
        cells.sort_unstable();
        cells.dedup();
        for cell in cells {
            if let Some((sureness, _)) = self.best_step(cell) {
                self.queue.push((sureness, cell));
            }
        }
    }

    fn fits_frame(&self, cells: impl Iterator<Item = Cell>) -> bool {
        let [low, high] = bounds(cells.chain(self.bounds));
        (0..2).all(|axis| high[axis] - low[axis] < self.rules.frame[axis])
    }

    /// The best piece for `cell`, and how sure that is, in thousandths of log-odds.
    #[inline(never)]
    fn best_step(&mut self, cell: Cell) -> Option<(i32, Piece)> {
        if self.board.get(cell).is_some() || !self.fits_frame([cell].into_iter()) {
            return None;
        }
        let mut pieces = self
            .evidence
            .suggested(&self.board.around(cell), DEPTH, |tile| self.homes[tile].is_some());
        if pieces.len() < DEPTH / 2 && self.rules.breaks_up {
            pieces.extend(
                self.free.iter().take(MOST_TRIED).flat_map(|&tile| self.evidence.poses(tile)),
            );
            pieces.sort_unstable();
            pieces.dedup();
        }
        // Leaving the cell empty is a rival too.
        let (mut best, mut rivals) = (None::<(f32, Piece)>, 0.0);
        for piece in pieces {
            let Some(worth) = self.worth(cell, piece) else { continue };
            let worth = worth + self.rules.noise * self.random.random::<f32>();
            let loser = if best.is_none_or(|best| worth > best.0) {
                best.replace((worth, piece))
            } else {
                Some((worth, piece))
            };
            rivals = loser.map_or(rivals, |loser| either(rivals, loser.0));
        }
        best.map(|(worth, piece)| (((worth - rivals) * 1000.0) as i32, piece))
    }

    /// The log-odds of the seams that the step would make, less what its sides would give up.
    fn worth(&self, cell: Cell, piece: Piece) -> Option<f32> {
        let block = self.moved(cell, piece);
        let cells = block.clone().map(|(cell, _)| cell);
        if cells.clone().any(|cell| self.board.get(cell).is_some()) || !self.fits_frame(cells) {
            return None;
        }
        let (mut gain, mut price, mut seams) = (0.0, 0.0, 0.0);
        for (cell, piece) in block {
            for (way, other) in self.board.around(cell).into_iter().enumerate() {
                let Some(other) = other else { continue };
                gain += self.evidence.gain(piece.side(way), other);
                price += self.evidence.price(piece.side(way), other);
                seams += 1.0;
            }
        }
        (gain > self.rules.least_gain * seams).then_some(gain - PRICE * price)
    }
}
