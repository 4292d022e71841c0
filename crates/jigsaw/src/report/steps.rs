//! An order to build in, with the words for each step.

use std::collections::{BTreeSet, HashSet};

use serde::Serialize;
use unpuzzle_vision::Point;

use super::board::Board;
use super::{numbers, words};
use crate::state::{GroupName, Jigsaw, Spot};

/// Putting one piece in its place. Pieces and photos are indices; in JSON they count from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The piece to pick up.
    #[serde(serialize_with = "numbers::one")]
    pub piece: usize,
    /// The photo that shows it.
    #[serde(serialize_with = "numbers::one")]
    pub photo: usize,
    /// Where it goes.
    #[serde(flatten)]
    pub spot: Spot,
    /// How far to turn it clockwise from how it lies in the photo, from -180 to 180. A face-down
    /// piece is first flipped from left to right.
    pub degrees: i32,
    /// The pieces already built above it, to its right, below it and to its left.
    #[serde(serialize_with = "numbers::some")]
    pub neighbours: [Option<usize>; 4],
    /// The probability that its joins are right.
    pub confidence: f32,
    /// Whether the person should check the fit.
    pub doubtful: bool,
    /// How to turn it, in a sentence.
    pub turn: String,
    /// Where to put it, in a sentence.
    pub put: String,
    /// The whole step in words.
    pub text: String,
}

/// Every placed piece, group by group, in an order where each joins what is already built.
///
/// The order is row by row, so that most pieces lock in on two sides. Doubtful pieces wait
/// until the sure ones around them stand: then the gap shows at once whether they fit, and no
/// mistake is built upon.
pub fn steps(jigsaw: &Jigsaw) -> Vec<Step> {
    let board = Board::of(jigsaw);
    let mut steps: Vec<Step> = Vec::new();
    let mut built = HashSet::new();
    for (spot, piece) in (0..board.groups().len()).flat_map(|group| building_order(&board, group)) {
        let neighbours =
            spot.around().map(|next| board.piece_at(next).filter(|other| built.contains(other)));
        steps.push(step(&board, piece, spot, neighbours, steps.last().map(|last| last.piece)));
        built.insert(piece);
    }
    steps
}

fn building_order(board: &Board, group: usize) -> Vec<(Spot, usize)> {
    let ranked = |spot: Spot, piece: usize| (board.is_doubtful(piece), spot, piece);
    let mut waiting: BTreeSet<_> =
        board.members(group).map(|(spot, piece)| ranked(spot, piece)).collect();
    let mut reachable = BTreeSet::new();
    let mut order = Vec::new();
    while let Some((_, spot, piece)) = reachable.pop_first().or_else(|| waiting.pop_first()) {
        order.push((spot, piece));
        let around =
            spot.around().into_iter().filter_map(|next| Some(ranked(next, board.piece_at(next)?)));
        reachable.extend(around.filter(|next| waiting.remove(next)));
    }
    order
}

fn step(
    board: &Board,
    piece: usize,
    spot: Spot,
    neighbours: [Option<usize>; 4],
    last: Option<usize>,
) -> Step {
    let (photo, degrees) = (board.jigsaw.pieces()[piece].photo(), degrees_to_turn(board, piece));
    let (turn, put) =
        (how_to_turn(degrees, board.mirrored), where_to_put(board, spot, neighbours, last));
    let doubtful = board.is_doubtful(piece);
    let warning = if doubtful { " This one is doubtful: check the fit." } else { "" };
    let text = format!("Take piece {} from photo {}. {turn} {put}{warning}", piece + 1, photo + 1);
    let confidence = board.placement(piece).map_or(0.0, |placement| placement.confidence);
    Step { piece, photo, spot, degrees, neighbours, confidence, doubtful, turn, put, text }
}

fn degrees_to_turn(board: &Board, piece: usize) -> i32 {
    let (corners, top) = (board.jigsaw.pieces()[piece].corners(), board.side_facing(piece, 0));
    let corner = |offset: usize| corners[(top + offset) % 4];
    let rightwards: Point = corner(1) - corner(0) + corner(2) - corner(3);
    let lean = rightwards.angle().to_degrees().round() as i32;
    if board.mirrored { lean } else { -lean }
}

fn how_to_turn(degrees: i32, face_down: bool) -> String {
    let way = if degrees > 0 { "clockwise" } else { "anticlockwise" };
    let turn = match degrees.abs() {
        0..=12 if face_down => return "Flip it from left to right.".to_owned(),
        0..=12 => return "Keep it the way it lies.".to_owned(),
        13..=62 => format!("a little {way}"),
        63..=112 => format!("a quarter {way}"),
        113..=157 => format!("a quarter and a bit {way}"),
        _ => "half way round".to_owned(),
    };
    if face_down {
        format!("Flip it from left to right, then turn it {turn}.")
    } else {
        format!("Turn it {turn}.")
    }
}

fn where_to_put(
    board: &Board,
    spot: Spot,
    neighbours: [Option<usize>; 4],
    last: Option<usize>,
) -> String {
    const RELATIONS: [&str; 4] = ["below", "left of", "above", "right of"];
    let mut touching: Vec<(&str, usize)> = RELATIONS
        .into_iter()
        .zip(neighbours)
        .filter_map(|(relation, piece)| Some((relation, piece?)))
        .collect();
    // The piece just laid is the one that the person can find without looking.
    touching.sort_by_key(|&(_, piece)| Some(piece) != last);
    let phrase = |&(relation, piece): &(&str, usize)| match Some(piece) == last {
        true => format!("{relation} the last piece"),
        false => format!("{relation} piece {}", piece + 1),
    };
    let cell = spot.cell;
    match touching.len() {
        0 if board.groups().len() > 1 => {
            format!("Start group {} with it, at {cell}.", GroupName(spot.group))
        }
        0 if spot == Spot::new(0, 0, 0) => "Start with it, at the top left.".to_owned(),
        0 => format!("Start with it, at {cell}."),
        1 if cell.col == 0 && neighbours[0].is_some() => {
            format!("Start row {} with it, {}.", cell.row + 1, phrase(&touching[0]))
        }
        4 => format!("Put it in the gap at {cell}."),
        _ => format!(
            "Put it {}.",
            words::list(&touching.iter().take(2).map(phrase).collect::<Vec<_>>())
        ),
    }
}
