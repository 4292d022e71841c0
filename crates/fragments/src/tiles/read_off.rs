//! From boards to the layout: which way is up, exact transforms, and how sure everything is.

use unpuzzle_vision::Homography;
use unpuzzle_vision::stats::{best_by, logistic, mean};

use super::board::{Board, Cell, Piece, beside, bounds, turned};
use super::evidence::{CERTAIN, Evidence, either};
use super::rims::{Rims, Tile};
use super::swaps::Swapper;
use crate::model::{Join, Layout, Placement};

/// How many joins that were not made are offered for each side that is open or in doubt.
const CANDIDATES: usize = 2;
/// A join below this confidence is in doubt.
const SURE: f32 = 0.9;
/// Log-odds are divided by this, since a seam's samples and a tile's seams err together.
const TEMPER: f32 = 1.5;
/// Log-odds: what it adds to a join that the whole picture fits round it, since its rivals are
/// mostly taken. Set by how often joins of each confidence were right.
const FITS: f32 = 4.0;

/// `hint` is the shape of the scrambled picture, in columns and rows.
pub fn layout(
    evidence: &Evidence,
    rims: &Rims,
    boards: &[Board],
    hint: Option<[i32; 2]>,
) -> Layout {
    let count = evidence.tiles.len();
    let mut layout = Layout { placements: vec![None; count], ..Layout::default() };
    // For each side: its partner, and how sure that is.
    let mut made = vec![None; 4 * count];
    let mut holes = 0;
    for (group, board) in boards.iter().enumerate() {
        let board = upright(evidence, rims, board, hint);
        let (pieces, mut swapper) = (board.pieces(), Swapper::new(evidence, board.clone()));
        holes += (board.size()[0] * board.size()[1]) as usize - pieces.len();
        let starts = [0, 1].map(|axis| starts(&evidence.tiles, &pieces, axis));
        let first = bounds(pieces.iter().map(|&(cell, _)| cell))[0];
        for &(cell, piece) in &pieces {
            let corner = [0, 1].map(|axis| starts[axis][(cell[axis] - first[axis]) as usize]);
            layout.placements[piece.tile()] = Some(Placement {
                group,
                plane_from_picture: laid(&evidence.tiles[piece.tile()], piece.turns(), corner),
                confidence: confidence(evidence, &mut swapper, cell, piece),
                warp: None,
            });
        }
        for (cell, way) in pieces.iter().flat_map(|&(cell, _)| [(cell, 1), (cell, 2)]) {
            let Some((a, b)) = board.seam(cell, way) else { continue };
            let of_tile = |side: usize| {
                layout.placements[side / 4].as_ref().map_or(0.0, |placed| placed.confidence)
            };
            // Whole blocks can lie wrongly against each other. Then the seams in line are poor too.
            let in_line = [cell, beside(cell, way + 1), beside(cell, way + 3)];
            let lead: f32 = in_line
                .iter()
                .filter_map(|&cell| board.seam(cell, way))
                .map(|(a, b)| evidence.lead(a, b))
                .sum();
            let confidence = if evidence.gain(a, b) >= CERTAIN {
                1.0
            } else {
                logistic((lead + FITS) / TEMPER).min(of_tile(a)).min(of_tile(b))
            };
            (made[a], made[b]) = (Some((b, confidence)), Some((a, confidence)));
            layout.joins.push(join(&evidence.tiles, a, b, confidence));
        }
    }
    layout.candidates = candidates(evidence, &made);
    layout.is_whole = !boards.is_empty() && holes == 0;
    if holes > 0 {
        layout.warnings.push("Some tiles seem to be missing: their places are left empty.".into());
    }
    if layout.placements.iter().flatten().filter(|placed| placed.confidence < 0.5).count()
        > count / 50
    {
        layout
            .warnings
            .push("Some tiles look alike at their edges, and may have changed places.".into());
    }
    layout
}

/// The board as most tiles lie, if they agree. Else in the shape of the hint, and lightest on top.
fn upright(evidence: &Evidence, rims: &Rims, board: &Board, hint: Option<[i32; 2]>) -> Board {
    let pieces = board.pieces();
    let turns = 0..if evidence.is_turned { 4 } else { 1 };
    let boards = turns.map(|turns| {
        Board::holding(
            &pieces
                .iter()
                .map(|&(cell, piece)| (turned(cell, turns), piece.turned(turns)))
                .collect::<Vec<_>>(),
        )
    });
    let merit = |board: &Board| {
        let pieces = board.pieces();
        let share = |most: usize| {
            mean(pieces.iter().map(|(_, piece)| f32::from(piece.turns() % most == 0)))
        };
        let middle = mean(pieces.iter().map(|(cell, _)| cell[1] as f32));
        let light = |piece: Piece| rims.bands[piece.side(0)].light();
        let above = pieces.iter().map(|&(cell, piece)| {
            (middle - cell[1] as f32) / board.size()[1] as f32 * light(piece)
        });
        let agreed = [share(4) > 0.6, share(2) > 0.9, hint == Some(board.size())];
        agreed.iter().fold(0.0, |merit, &agrees| 2.0 * merit + f32::from(agrees))
            + mean(above) / 255.0
    };
    best_by(boards, merit).unwrap_or_else(|| board.clone())
}

/// In pixels: where each column starts, or each row. Tiles at a picture's edge may be narrower.
fn starts(tiles: &[Tile], pieces: &[(Cell, Piece)], axis: usize) -> Vec<i64> {
    let [first, last] = bounds(pieces.iter().map(|&(cell, _)| cell)).map(|cell| cell[axis]);
    let mut widths = vec![0; (last - first + 1) as usize];
    for &(cell, piece) in pieces {
        let width = &mut widths[(cell[axis] - first) as usize];
        *width = tiles[piece.tile()].length(axis + piece.turns()).max(*width);
    }
    widths.iter().scan(0, |sum, width| Some(std::mem::replace(sum, *sum + width))).collect()
}

/// Turns a tile, and puts what is then its top left corner at `corner`. All in whole numbers.
fn laid(tile: &Tile, turns: usize, corner: [i64; 2]) -> Homography {
    let [across, down] = [[1, 0], [0, 1]].map(|unit| turned(unit, turns).map(i64::from));
    let row = |axis: usize| {
        let steps = [across[axis], down[axis]];
        let least: i64 =
            (0..2).map(|i| steps[i] * tile.corner[i] + (steps[i] * tile.size[i]).min(0)).sum();
        [steps[0], steps[1], corner[axis] - least].map(|value| value as f64)
    };
    Homography::from_rows([row(0), row(1), [0.0, 0.0, 1.0]])
}

/// The join of two sides.
fn join(tiles: &[Tile], a: usize, b: usize, confidence: f32) -> Join {
    let (first, second, way) = (&tiles[a / 4], &tiles[b / 4], a % 4);
    let turns = Piece::facing(b, way + 2).turns();
    let corner = [0, 1].map(|axis| match beside([0, 0], way)[axis] {
        1 => first.corner[axis] + first.size[axis],
        -1 => first.corner[axis] - second.length(axis + turns),
        _ => first.corner[axis],
    });
    Join { fragments: [a / 4, b / 4], first_from_second: laid(second, turns, corner), confidence }
}

/// The chance that a tile belongs in its cell, and not one that could take its place, or none.
fn confidence(evidence: &Evidence, swapper: &mut Swapper, cell: Cell, piece: Piece) -> f32 {
    let around = swapper.board.around(cell);
    let fit = evidence.fit(piece, &around);
    let rivals =
        swapper.swaps(cell).iter().map(|swap| swap.change / TEMPER).fold(-fit / TEMPER, either);
    // A patch of look-alikes can be wrong as a whole, though no single swap betters it.
    let leads = (0..4).filter_map(|way| Some(evidence.lead(piece.side(way), around[way]?)));
    logistic((-rivals).min(leads.map(|lead| lead.max(0.0)).sum::<f32>() / TEMPER))
}

/// The best joins that were not made, of the sides that are open or in doubt.
fn candidates(evidence: &Evidence, made: &[Option<(usize, f32)>]) -> Vec<Join> {
    let mut pairs = Vec::new();
    for (side, list) in evidence.shortlists.iter().enumerate() {
        let is_settled = |side: usize| made[side].is_some_and(|(_, confidence)| confidence >= SURE);
        let others =
            list.iter().filter(|partner| made[side].is_none_or(|made| made.0 != partner.side));
        // A settled side keeps its runner-up, so that every tile has something to choose from.
        let offered = others.take(if is_settled(side) { 1 } else { CANDIDATES });
        pairs.extend(offered.map(|partner| (side.min(partner.side), side.max(partner.side))));
    }
    pairs.sort_unstable();
    pairs.dedup();
    let chance = |a, b| logistic(evidence.lead(a, b) / TEMPER).min(0.5);
    pairs.into_iter().map(|(a, b)| join(&evidence.tiles, a, b, chance(a, b))).collect()
}
