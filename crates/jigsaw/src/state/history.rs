//! The result as it was before each decision, so that undoing one restores it and solves nothing.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};
use unpuzzle_vision::Homography;

use crate::assemble::{Assembly, Placement};

/// The most text kept of the newest results' transforms, and again of all results' cells. For a
/// thousand pieces that is 20 and 136 results, and together less than the pieces themselves take.
const BUDGET_BYTES: usize = 2_000_000;
/// The group, row and column as `u16`, the turn, and the confidence as `f32`; all little-endian.
const CELL_BYTES: usize = 11;
/// The group of a piece that has no place.
const LOOSE: u16 = u16::MAX;

/// Earlier results, oldest first. The oldest decisions may have none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History(Vec<Earlier>);

/// What one decision replaced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Earlier {
    /// The decision's index.
    decision: usize,
    /// The quarter turns that the view had given the result.
    pub turns: u8,
    /// The built pieces that the decision moved, and that still lie where they were before it.
    pub lifted: Vec<usize>,
    /// Without its placements.
    result: Assembly,
    /// In base64, [`CELL_BYTES`] for each piece.
    cells: String,
    /// In base64, nine `f64` for each placed piece. Empty once they are past the budget.
    transforms: String,
}

impl History {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// For when photos come or go: earlier results are then of other pieces.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn push(&mut self, earlier: Earlier) {
        self.0.push(earlier);
        self.keep_within(BUDGET_BYTES);
    }

    /// What the decision with this index replaced, if it is the newest and that is still known.
    pub fn pop(&mut self, decision: usize) -> Option<Earlier> {
        self.0.pop_if(|earlier| earlier.decision == decision)
    }

    /// Notes that the person has picked these pieces up or laid them anew.
    pub fn forget_lifted(&mut self, pieces: &[usize]) {
        for earlier in &mut self.0 {
            earlier.lifted.retain(|piece| !pieces.contains(piece));
        }
    }

    fn keep_within(&mut self, budget: usize) {
        let (mut transforms, mut cells, mut kept) = (0, 0, 0);
        for earlier in self.0.iter_mut().rev() {
            transforms += earlier.transforms.len();
            if transforms > budget {
                earlier.transforms = String::new();
            }
            cells += earlier.cells.len();
            kept += usize::from(cells <= budget);
        }
        self.0.drain(..self.0.len() - kept);
    }
}

impl Earlier {
    pub fn new(decision: usize, result: &Assembly, turns: u8, lifted: Vec<usize>) -> Self {
        let cells: Vec<u8> = result.placements.iter().flat_map(packed).collect();
        let transforms: Vec<u8> = (result.placements.iter().flatten())
            .flat_map(|placement| placement.transform.rows().into_iter().flatten())
            .flat_map(f64::to_le_bytes)
            .collect();
        let result = Assembly { placements: Vec::new(), ..result.clone() };
        let [cells, transforms] = [cells, transforms].map(|bytes| BASE64.encode(bytes));
        Self { decision, turns, lifted, result, cells, transforms }
    }

    /// Whether [`Self::result`] has its transforms. If not, they must be fitted again.
    pub fn is_exact(&self) -> bool {
        !self.transforms.is_empty() || self.result.groups.is_empty()
    }

    /// `None` if the text is not base64. The result has not been checked.
    pub fn result(&self) -> Option<Assembly> {
        let (cells, bytes) =
            (BASE64.decode(&self.cells).ok()?, BASE64.decode(&self.transforms).ok()?);
        let numbers: Vec<f64> =
            bytes.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect();
        let mut transforms =
            numbers.as_chunks().0.as_chunks().0.iter().copied().map(Homography::from_rows);
        let placements = cells.as_chunks().0.iter().map(|cell| unpacked(cell, &mut transforms));
        Some(Assembly { placements: placements.collect(), ..self.result.clone() })
    }
}

fn packed(placement: &Option<Placement>) -> [u8; CELL_BYTES] {
    let Some(placement) = placement else { return [u8::MAX; CELL_BYTES] };
    let [[g0, g1], [r0, r1], [c0, c1]] =
        [placement.group, placement.row, placement.col].map(|index| (index as u16).to_le_bytes());
    let [p0, p1, p2, p3] = placement.confidence.to_le_bytes();
    [g0, g1, r0, r1, c0, c1, placement.turn, p0, p1, p2, p3]
}

fn unpacked(
    &[g0, g1, r0, r1, c0, c1, turn, confidence @ ..]: &[u8; CELL_BYTES],
    transforms: &mut impl Iterator<Item = Homography>,
) -> Option<Placement> {
    let [group, row, col] = [[g0, g1], [r0, r1], [c0, c1]].map(u16::from_le_bytes);
    (group != LOOSE).then(|| Placement {
        group: group.into(),
        row: row.into(),
        col: col.into(),
        turn,
        transform: transforms.next().unwrap_or(Homography::IDENTITY),
        confidence: f32::from_le_bytes(confidence),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_results_lose_their_transforms_and_then_their_cells() {
        let transform = Homography::IDENTITY;
        let placed = Placement { group: 0, row: 0, col: 0, turn: 0, transform, confidence: 1.0 };
        let result = Assembly { placements: vec![Some(placed); 1000], ..Assembly::default() };
        let mut history = History::default();
        (0..150).for_each(|index| history.push(Earlier::new(index, &result, 0, Vec::new())));
        let whole = history.0.iter().filter(|earlier| !earlier.transforms.is_empty()).count();
        assert_eq!((whole, history.0.len()), (20, 136));
        assert_eq!(history.pop(149).unwrap().result(), Some(result));
    }
}
