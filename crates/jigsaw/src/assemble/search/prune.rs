//! Undoes what has turned out weak.

use super::assembler::Assembler;

impl Assembler<'_> {
    /// Breaks the groups wherever no good loop, decision or built seam holds them together.
    pub(super) fn keep_only_loops(&mut self, least_total: f32) {
        let good = self.in_good_loops(least_total);
        self.split_where(|side| !good[side]);
    }

    /// Makes each group one connected part, not counting the seams of the sides that are `cut`.
    pub(super) fn split_where(&mut self, cut: impl Fn(usize) -> bool) {
        let mut holds: Vec<bool> = (0..self.scores.sides.len()).map(|side| !cut(side)).collect();
        self.constraints.joins.iter().for_each(|&(a, b)| (holds[a], holds[b]) = (true, true));
        for (a, b) in self.board.seams() {
            let are_built = self.constraints.built[a / 4] && self.constraints.built[b / 4];
            if are_built || self.constraints.are_joined(a / 4, b / 4) {
                (holds[a], holds[b]) = (true, true);
            }
        }
        let mut seen = vec![false; self.board.pieces().len()];
        for start in self.board.pieces() {
            let mut part = Vec::new();
            let mut waiting = vec![start];
            while let Some(piece) = waiting.pop() {
                if !std::mem::replace(&mut seen[piece], true) {
                    part.push(piece);
                    let sides = (4 * piece..4 * piece + 4).filter(|&side| holds[side]);
                    waiting.extend(
                        sides.filter_map(|side| self.board.mate(side)).map(|mate| mate / 4),
                    );
                }
            }
            self.edit().split_off(&part);
        }
    }
}
