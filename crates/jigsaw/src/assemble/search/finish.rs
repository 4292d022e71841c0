//! Once the puzzle's rectangle is known or can be guessed, fills it and then refills its weakest
//! parts.

use rayon::prelude::*;

use super::assembler::Assembler;
use super::beam::MOST_HOLES;
use super::board::{Board, Cell, DIRECTIONS};
use super::frame::Frame;
use super::judge::BELONGING_BONUS;
use crate::piece::SideKind;
use crate::seam::Scores;

/// Things that may have been taken for pieces, beyond a rectangle's own.
const MOST_EXTRAS: usize = 2;
/// Pieces that may have been lost, or missed in the photos, from a rectangle that is still guessed.
const MOST_LOST: usize = 3;
/// Rectangles worth trying around a group that does not show all its borders.
const MOST_GUESSES: usize = 6;
/// The worth of an empty place when there are pieces enough for all: a piece belongs there even if
/// it fits badly.
const NEEDLESS_HOLE: f32 = -16.0;
/// How many of the weakest pieces are taken out and placed anew, in turn.
const REFILLS: [usize; 3] = [12, 40, 90];
/// A piece whose seams average this, and none of which is poor, is left alone.
const STRONG_FIT: f32 = 6.0;
/// In nats: above the rounding of a board's worth, so that refilling comes to an end.
const LEAST_IMPROVEMENT: f32 = 0.01;
/// How much a piece's worst seam counts in its strength, beside the mean of all.
const WORST_SEAM_WEIGHT: f32 = 0.5;
/// Allow for one side in this many flat ones being misjudged.
const FLATS_PER_MISTAKE: usize = 30;

impl Assembler<'_> {
    pub(super) fn finish(&mut self) {
        let groups = self.board.groups();
        let Some(&group) =
            groups.iter().find(|&&group| !self.is_finished(group)).or(groups.first())
        else {
            return;
        };
        self.fill_best_frame(group);
        let frame = self.frame(group);
        if self.board.size(group) > 1 && frame.is_closed() {
            for count in REFILLS {
                while self.keep_if_better(|this| {
                    this.refill(group, &frame, &this.weakest(group, &frame, count))
                }) {}
                if self.weakest(group, &frame, count).len() < count {
                    break;
                }
            }
        }
    }

    /// Builds a small puzzle outwards from each of its corners, trusting no seam in advance.
    pub(super) fn build_from_corners(&mut self) {
        let flats = |piece: usize| {
            self.scores.sides[4 * piece..][..4]
                .iter()
                .filter(|side| side.kind == SideKind::Flat)
                .count()
        };
        let corners: Vec<usize> =
            self.constraints.wanted().filter(|&piece| flats(piece) == 2).collect();
        let tries = if self.is_done() { 2 } else { 4 };
        let (sides, table, constraints, count) =
            (self.scores.sides, self.scores.table, self.constraints, self.board.pieces().len());
        let build = |corner: usize| {
            let scores = Scores::new(sides, table);
            let mut assembler = Assembler::new(&scores, constraints, Board::loose(count));
            assembler.fill_best_frame(corner);
            assembler.board
        };
        for board in corners.into_par_iter().take(tries).map(build).collect::<Vec<_>>() {
            self.keep_if_better(|this| *this.edit() = board);
        }
    }

    /// Returns whether the change was kept.
    pub(super) fn keep_if_better(&mut self, change: impl FnOnce(&mut Self)) -> bool {
        let (before, worth) = (self.board.clone(), self.worth());
        change(self);
        let better = self.worth() > worth + LEAST_IMPROVEMENT;
        if !better {
            *self.edit() = before;
        }
        better
    }

    fn fill_best_frame(&mut self, group: usize) {
        let start = self.board.clone();
        let [full, with_holes] = self.likely_frames(group);
        for (index, frame) in full.iter().chain(&with_holes).enumerate() {
            if index == full.len() && self.is_beyond_doubt() {
                break;
            }
            self.keep_if_better(|this| {
                *this.edit() = start.clone();
                this.refill(group, frame, &[]);
            });
        }
    }

    /// The pieces that are neither in `group`, nor in a finished one, nor tied down by a decision.
    fn pool(&self, group: usize) -> Vec<usize> {
        let finished: Vec<usize> =
            self.board.groups().into_iter().filter(|&other| self.is_finished(other)).collect();
        let is_free = |piece: usize, home: usize| {
            home != group
                && !finished.contains(&home)
                && !self.constraints.set_aside[piece]
                && !self.constraints.pins(piece)
        };
        self.board.pieces().filter(|&piece| is_free(piece, self.board.spot(piece).group)).collect()
    }

    /// The group's own frame if it is closed. Otherwise those that the counts of pieces and of flat
    /// sides agree on: first the ones that the pieces fill, then the ones from which a few are
    /// lost.
    fn likely_frames(&self, group: usize) -> [Vec<Frame>; 2] {
        let frame = self.frame(group);
        if frame.is_closed() {
            return [vec![frame], Vec::new()];
        }
        let pieces: Vec<usize> = self.board.members(group).chain(self.pool(group)).collect();
        let is_flat = |&side: &usize| self.scores.sides[side].kind == SideKind::Flat;
        let flats =
            pieces.iter().flat_map(|piece| 4 * piece..4 * piece + 4).filter(is_flat).count();
        let count = pieces.len();
        let frames_of = |area: usize| {
            let (extras, lost) = (count.saturating_sub(area), area.saturating_sub(count));
            let slack = 1 + extras + flats / FLATS_PER_MISTAKE;
            let borders = flats.saturating_sub(slack)..=flats + slack + lost;
            let shapes = (2..area)
                .filter(move |rows| area.is_multiple_of(*rows))
                .map(move |rows| (rows, area / rows));
            let shapes = shapes.filter(move |(rows, cols)| borders.contains(&(2 * (rows + cols))));
            shapes.flat_map(move |(rows, cols)| frame.completions(rows, cols))
        };
        let full = (count - MOST_EXTRAS.min(count / 8)..=count)
            .rev()
            .flat_map(frames_of)
            .collect::<Vec<_>>();
        let with_holes =
            (count + 1..=count + MOST_LOST.min(count / 8)).flat_map(frames_of).collect();
        [full, with_holes]
            .map(|frames| if frames.len() <= MOST_GUESSES { frames } else { Vec::new() })
    }

    fn weakest(&self, group: usize, frame: &Frame, count: usize) -> Vec<usize> {
        let strength = |piece: usize| {
            let spot = self.board.spot(piece);
            let fits: Vec<f32> =
                self.board.seams_on(piece, spot).map(|(a, b)| self.fit(a, b)).collect();
            let borders = DIRECTIONS
                .iter()
                .filter(|&&direction| frame.on_border(spot.cell, direction))
                .count();
            fits.iter().sum::<f32>() / (4 - borders).max(1) as f32
                + WORST_SEAM_WEIGHT * fits.iter().fold(0.0_f32, |least, &fit| least.min(fit))
        };
        let mut pieces: Vec<(f32, usize)> = self
            .board
            .members(group)
            .filter(|&piece| !self.constraints.pins(piece))
            .map(|piece| (strength(piece), piece))
            .collect();
        pieces.retain(|&(strength, _)| strength < STRONG_FIT);
        pieces.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        pieces
            .into_iter()
            .take(count.min(self.board.size(group) - 1))
            .map(|(_, piece)| piece)
            .collect()
    }

    /// Takes `freed` out of the group, and fills the frame from the pool.
    fn refill(&mut self, group: usize, frame: &Frame, freed: &[usize]) {
        freed.iter().for_each(|&piece| self.edit().split_off(&[piece]));
        let pool = self.pool(group);
        let holes: Vec<Cell> =
            frame.cells().filter(|&cell| self.board.at(group, cell).is_none()).collect();
        if holes.len().max(pool.len()) <= MOST_HOLES {
            let empty = worth_of_hole(holes.len(), pool.len());
            for (piece, spot) in self.best_filling(group, frame, &holes, &pool, empty) {
                self.edit().put(piece, spot);
            }
        }
    }
}

/// What it costs, in nats, to leave one of a closed frame's `holes` empty when `pieces` are left.
pub(super) fn worth_of_hole(holes: usize, pieces: usize) -> f32 {
    match pieces.checked_sub(holes) {
        Some(0..=MOST_EXTRAS) => NEEDLESS_HOLE,
        None if holes - pieces <= MOST_LOST => -BELONGING_BONUS,
        _ => 0.0,
    }
}
