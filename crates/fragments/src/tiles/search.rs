//! Puts the tiles on boards, one for each picture.
//!
//! A picture first grows freely from its largest block, which shows its shape. It grows again in
//! each likely frame. Then, over and over, the best board is cut at its doubtful seams and regrown,
//! and the result is kept if its seams are better in sum.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use unpuzzle_vision::Observer;
use unpuzzle_vision::stats::best_by;

use super::board::{Block, Board, Cell, Piece, beside};
use super::evidence::{CERTAIN, Evidence};
use super::grow::{Rules, grown};
use super::swaps::Swapper;
use super::{frames, loops};
use crate::model::Error;

/// Log-odds: a seam that is firmer stays when the picture is first framed.
const FIRM: f32 = 2.0;
/// How often a board is cut and regrown.
const ROUNDS: usize = 36;
/// Log-odds: the most chance that is added to the choices of a regrowth.
const NOISE: f32 = 3.0;
/// Log-odds: seams are cut below a firmness that is drawn from this range.
const LEAST_CUT: f32 = -4.0;
const MOST_CUT: f32 = 5.0;
/// The share of the rounds that cut everywhere.
const EVERYWHERE: f64 = 0.3;
/// In cells: how far from a doubtful seam the other rounds cut, at most.
const REACH: i32 = 5;
/// Log-odds: within a frame, a tile whose seams are worse on average is left out.
const LEAST_FRAMED_GAIN: f32 = -40.0;
/// Log-odds: what an empty cell counts against a frame.
const HOLE: f32 = 40.0;
/// Log-odds, for each tile along a side of the picture: what speaks for the scrambled picture's own
/// shape. A wrong frame costs several times as much.
const HINTED: f32 = 10.0;

/// A board with what is known of it.
struct Attempt {
    board: Board,
    frame: [i32; 2],
    merit: f32,
}

struct Search<'a> {
    evidence: &'a Evidence,
    /// The tiles that no earlier picture took.
    tiles: Vec<usize>,
    random: ChaCha8Rng,
}

/// The boards that have two tiles or more, the first found first. `hints` are likely frames.
pub fn boards(
    evidence: &Evidence,
    hints: &[[i32; 2]],
    observer: &dyn Observer,
) -> Result<Vec<Board>, Error> {
    let (mut blocks, mut boards) = (loops::blocks(evidence), Vec::new());
    let mut random = ChaCha8Rng::seed_from_u64(0);
    while !blocks.is_empty() {
        observer.check()?;
        let strength = |block: &Block| {
            let sides = (0..4).map(|way| block[0].1.side(way));
            let leads = sides.filter_map(|side| {
                Some(evidence.lead(side, evidence.shortlists[side].first()?.side))
            });
            (block.len(), leads.fold(0.0, f32::max) as i32)
        };
        blocks.sort_by_cached_key(|block| std::cmp::Reverse(strength(block)));
        let tiles: Vec<usize> = blocks.iter().flatten().map(|(_, piece)| piece.tile()).collect();
        let room = (tiles.len() as i32).min(4 * tiles.len().isqrt() as i32 + 32);
        let rules = Rules { frame: [room; 2], least_gain: 0.0, noise: 0.0, breaks_up: false };
        let mut board = grown(evidence, blocks.clone(), rules, &mut random);
        if board.size() != [1, 1] {
            let mut search = Search { evidence, tiles, random: random.clone() };
            board = search.framed(&board, hints, observer)?;
        }
        let mut is_placed = vec![false; evidence.tiles.len()];
        board.pieces().iter().for_each(|(_, piece)| is_placed[piece.tile()] = true);
        blocks.iter_mut().for_each(|block| block.retain(|(_, piece)| !is_placed[piece.tile()]));
        blocks.retain(|block| !block.is_empty());
        if board.size() != [1, 1] {
            boards.push(board);
        }
    }
    Ok(boards)
}

impl Search<'_> {
    fn framed(
        &mut self,
        free: &Board,
        hints: &[[i32; 2]],
        observer: &dyn Observer,
    ) -> Result<Board, Error> {
        let mut attempts = Vec::new();
        for frame in frames::likely(free, self.tiles.len(), hints) {
            observer.check()?;
            let cropped = frames::cropped(free, frame);
            let blocks = self.firm_blocks(&cropped, &self.firmness(&cropped), FIRM);
            attempts.push(self.regrown(blocks, frame, 0.0));
        }
        let favour = HINTED * (self.tiles.len() as f32).sqrt();
        let merit = |it: &Attempt| it.merit + if hints.contains(&it.frame) { favour } else { 0.0 };
        let Some(mut best) = best_by(attempts, merit) else {
            return Ok(free.clone());
        };
        let mut firmness = self.firmness(&best.board);
        for round in 0..ROUNDS {
            observer.check()?;
            observer.progress("assembling", round, ROUNDS);
            let Some(blocks) = self.shaken(&best.board, &firmness) else { break };
            let noise = NOISE * self.random.random::<f32>();
            let attempt = self.regrown(blocks, best.frame, noise);
            if attempt.merit > best.merit {
                firmness = self.firmness(&attempt.board);
                best = attempt;
            }
        }
        Ok(best.board)
    }

    /// For each side: the log-odds that its seam is right, by the better loop that it lies in.
    fn firmness(&self, board: &Board) -> Vec<f32> {
        let mut leads = vec![f32::MIN; 4 * self.evidence.tiles.len()];
        for (a, b) in board.seams() {
            leads[a] = self.evidence.lead(a, b);
            leads[b] = leads[a];
        }
        let lead = |cell: Cell, way: usize| {
            board.get(cell).map_or(f32::MIN, |piece| leads[piece.side(way)])
        };
        let mut firmness = leads.clone();
        for (cell, piece) in board.pieces() {
            for way in 0..4 {
                let round_about = |aside: usize| {
                    lead(cell, aside)
                        .min(lead(beside(cell, aside), way))
                        .min(lead(beside(cell, way), aside))
                };
                let own = lead(cell, way);
                let support = if own > CERTAIN / 2.0 {
                    own
                } else {
                    round_about(way + 1).max(round_about(way + 3))
                };
                firmness[piece.side(way)] = own.min(support);
            }
        }
        firmness
    }

    fn firm_blocks(&self, board: &Board, firmness: &[f32], least: f32) -> Vec<Block> {
        board.blocks(|cell, way| {
            board.seam(cell, way).is_some_and(|(side, _)| firmness[side] > least)
        })
    }

    /// The board in parts: cut at all its doubtful seams, or only around a few of them. `None` if
    /// nothing is in doubt.
    fn shaken(&mut self, board: &Board, firmness: &[f32]) -> Option<Vec<Block>> {
        let is_doubtful = |&(cell, _): &(Cell, Piece)| {
            (0..4).any(|way| board.seam(cell, way).is_some_and(|(side, _)| firmness[side] < 0.0))
        };
        let doubtful: Block = board.pieces().into_iter().filter(is_doubtful).collect();
        if doubtful.is_empty() {
            return None;
        }
        let least = self.random.random_range(LEAST_CUT..MOST_CUT);
        if self.random.random_bool(EVERYWHERE) {
            return Some(self.firm_blocks(board, firmness, least));
        }
        let windows: Vec<(Cell, [i32; 2])> = (0..self.random.random_range(1..=3))
            .map(|_| {
                let (middle, _) = doubtful[self.random.random_range(0..doubtful.len())];
                (middle, [(); 2].map(|()| self.random.random_range(1..=REACH)))
            })
            .collect();
        let is_shaken = |cell: Cell| {
            windows.iter().any(|(middle, reach)| {
                (0..2).all(|axis| (cell[axis] - middle[axis]).abs() <= reach[axis])
            })
        };
        Some(board.blocks(|cell, way| {
            !is_shaken(cell) && !is_shaken(beside(cell, way))
                || board.seam(cell, way).is_some_and(|(side, _)| firmness[side] > least)
        }))
    }

    /// Grows from the largest of `blocks`, with the other blocks and all tiles that are in none.
    fn regrown(&mut self, mut blocks: Vec<Block>, frame: [i32; 2], noise: f32) -> Attempt {
        let evidence = self.evidence;
        blocks.sort_by_key(|block| std::cmp::Reverse(block.len()));
        let mut block_sizes = vec![0; evidence.tiles.len()];
        for block in &blocks {
            block.iter().for_each(|(_, piece)| block_sizes[piece.tile()] = block.len());
        }
        let loose = self.tiles.iter().filter(|&&tile| block_sizes[tile] == 0);
        blocks.extend(loose.map(|&tile| vec![([0, 0], Piece::new(tile, 0))]));
        let rules = Rules { frame, least_gain: LEAST_FRAMED_GAIN, noise, breaks_up: true };
        let board = grown(evidence, blocks, rules, &mut self.random);
        let pieces = board.pieces();
        let single = pieces.iter().filter(|(_, piece)| block_sizes[piece.tile()] <= 1);
        let single: Vec<Cell> = single.map(|&(cell, _)| cell).collect();
        let mut swapper = Swapper::new(evidence, board);
        swapper.improve(&single);
        let board = swapper.board;
        let gain: f64 = board.seams().map(|(a, b)| f64::from(evidence.gain(a, b))).sum();
        let holes = frame[0] * frame[1] - pieces.len() as i32;
        Attempt { board, frame, merit: gain as f32 - HOLE * holes as f32 }
    }
}
