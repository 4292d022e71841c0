//! An order to build in, with the words for each step.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use unpuzzle_vision::Point;

use super::board::Board;
use super::foundations::{Foundations, OnPhoto};
use super::{numbers, words};
use crate::state::{GroupName, Jigsaw, Spot};

/// Putting one piece in its place. Pieces and photos are indices; in JSON they count from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BuildStep))]
#[non_exhaustive]
pub struct Step {
    /// The piece to pick up.
    #[serde(serialize_with = "numbers::one")]
    pub piece: usize,
    /// The rest of its clump, which is already joined to it and moves along.
    #[serde(serialize_with = "numbers::many")]
    pub clump: Vec<usize>,
    /// Where it goes on the photo of what was built before, if its group has such an area.
    pub on_photo: Option<OnPhoto>,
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
    /// The one of `neighbours` that was laid last, unless the piece starts a group.
    pub leans_on: Option<Neighbour>,
    /// Whether it is ticked off as built, and lies where it belongs.
    pub built: bool,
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

/// A piece next to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Neighbour {
    /// Its index. In JSON it counts from 1.
    #[serde(serialize_with = "numbers::one")]
    pub piece: usize,
    /// Where it lies, seen from the other.
    pub direction: Direction,
}

/// A direction in the pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// One row up.
    Above,
    /// One column on.
    Right,
    /// One row down.
    Below,
    /// One column back.
    Left,
}

/// Every placed piece: those that are built, in the order of their ticks, and then the rest in an
/// order where each joins what stands. A group's largest built area stands from the start and has
/// no steps, and any other is one step.
///
/// That order is row by row, so that most pieces lock in on two sides. Doubtful pieces wait until
/// the sure ones around them stand: then the gap shows at once whether they fit, and no mistake is
/// built upon.
pub fn steps(jigsaw: &Jigsaw) -> Vec<Step> {
    let (board, standing) = (Board::of(jigsaw), jigsaw.standing());
    let built = jigsaw.built_in_order().into_iter().filter(|piece| standing.contains(piece));
    let mut order: Vec<(Spot, usize)> =
        built.filter_map(|piece| Some((board.spot_of(piece)?, piece))).collect();
    // The group that the person is working on comes first.
    let current = order.last().map_or(0, |(spot, _)| spot.group);
    let mut groups: Vec<usize> = (0..board.groups().len()).collect();
    groups.sort_by_key(|&group| group != current);
    let foundations = Foundations::of(&board);
    let founded = || (0..jigsaw.pieces().len()).filter(|&piece| foundations.holds(piece));
    let ticked = standing.iter().filter(|&&piece| !foundations.holds(piece));
    let on_table = ticked.flat_map(|&piece| foundations.part_of(piece)).chain(founded()).collect();
    order.extend(
        groups.into_iter().flat_map(|group| still_to_build(&board, &foundations, group, &on_table)),
    );

    let at = |index: Option<usize>| {
        let board = &board;
        move |piece: usize| Some((board.spot_of(piece)?, (index, piece)))
    };
    let mut laid: Laid = founded().filter_map(at(None)).collect();
    let mut steps = Vec::new();
    for (spot, piece) in order {
        if !laid.contains_key(&spot) {
            let built = standing.contains(&piece);
            steps.push(step(&board, &foundations, piece, spot, &laid, steps.len(), built));
            let part = foundations.part_of(piece);
            // Of a clump, no one piece is the last.
            let index = (part.len() == 1).then_some(steps.len() - 1);
            laid.extend(part.into_iter().filter_map(at(index)));
        }
    }
    steps
}

fn still_to_build(
    board: &Board,
    foundations: &Foundations,
    group: usize,
    built: &BTreeSet<usize>,
) -> Vec<(Spot, usize)> {
    let ranked = |(spot, piece): (Spot, usize)| (board.is_doubtful(piece), spot, piece);
    let around = |spot: Spot| {
        spot.around().into_iter().filter_map(|next| Some(ranked((next, board.piece_at(next)?))))
    };
    let (standing, mut waiting): (BTreeSet<_>, BTreeSet<_>) =
        board.members(group).map(ranked).partition(|(_, _, piece)| built.contains(piece));
    let next_to_built = standing.iter().flat_map(|&(_, spot, _)| around(spot));
    let mut reachable: BTreeSet<_> = next_to_built.filter(|next| waiting.remove(next)).collect();
    let mut order = Vec::new();
    while let Some((_, spot, piece)) = reachable.pop_first().or_else(|| waiting.pop_first()) {
        order.push((spot, piece));
        let part = foundations.part_of(piece).into_iter().filter_map(|piece| board.spot_of(piece));
        reachable.extend(part.flat_map(around).filter(|next| waiting.remove(next)));
    }
    order
}

/// For each spot that is filled by now, the index of the step that laid its piece alone, and that
/// piece.
type Laid = BTreeMap<Spot, (Option<usize>, usize)>;

fn step(
    board: &Board,
    foundations: &Foundations,
    piece: usize,
    spot: Spot,
    laid: &Laid,
    index: usize,
    built: bool,
) -> Step {
    use Direction::{Above, Below, Left, Right};
    let around = spot.around().map(|next| laid.get(&next).copied());
    let neighbours = around.map(|next| next.map(|(_, piece)| piece));
    let latest = (around.into_iter().zip([Above, Right, Below, Left]))
        .filter_map(|(next, direction)| Some((next?, direction)))
        .max_by_key(|&((index, _), _)| index);
    let leans_on = latest.map(|((_, piece), direction)| Neighbour { piece, direction });
    let last = latest
        .filter(|((step, _), _)| step.is_some_and(|step| step + 1 == index))
        .map(|((_, last), _)| last);
    let (group, row) = (spot.group, spot.cell.row);
    let starts_row = spot.cell.col == 0
        && laid.range(Spot::new(group, row, 0)..Spot::new(group, row + 1, 0)).next().is_none();

    let (photo, degrees) = (board.jigsaw.as_it_lies(piece).photo(), degrees_to_turn(board, piece));
    let turn = how_to_turn(degrees, board.mirrored);
    let put = where_to_put(board, spot, neighbours, last, starts_row);
    let doubtful = board.is_doubtful(piece);
    let warning = if doubtful { " This one is doubtful: check the fit." } else { "" };
    let mut clump = foundations.part_of(piece);
    let on_photo = foundations.place_of(&clump);
    let what = match clump.len() {
        1 => format!("piece {}", piece + 1),
        size => format!("the clump of {size} with piece {}", piece + 1),
    };
    clump.retain(|&other| other != piece);
    let text = format!("Take {what} from photo {}. {turn} {put}{warning}", photo + 1);
    let confidence = board.placement(piece).map_or(0.0, |placement| placement.confidence);
    Step {
        piece,
        clump,
        on_photo,
        photo,
        spot,
        degrees,
        neighbours,
        leans_on,
        built,
        confidence,
        doubtful,
        turn,
        put,
        text,
    }
}

fn degrees_to_turn(board: &Board, piece: usize) -> i32 {
    let (corners, top) = (board.jigsaw.as_it_lies(piece).corners(), board.side_facing(piece, 0));
    let corner = |offset: usize| corners[(top + offset) % 4];
    let rightwards: Point = corner(1) - corner(0) + corner(2) - corner(3);
    let lean = rightwards.angle().to_degrees().round() as i32;
    if board.mirrored { lean } else { -lean }
}

fn how_to_turn(degrees: i32, face_down: bool) -> String {
    match (words::turn(degrees), face_down) {
        (None, true) => "Flip it from left to right.".to_owned(),
        (Some(turn), true) => format!("Flip it from left to right, then turn it {turn}."),
        (_, false) => words::how_to_turn(degrees),
    }
}

fn where_to_put(
    board: &Board,
    spot: Spot,
    neighbours: [Option<usize>; 4],
    last: Option<usize>,
    starts_row: bool,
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
        1 if starts_row && neighbours[0].is_some() => {
            format!("Start row {} with it, {}.", cell.row + 1, phrase(&touching[0]))
        }
        4 => format!("Put it in the gap at {cell}."),
        _ => format!(
            "Put it {}.",
            words::list(&touching.iter().take(2).map(phrase).collect::<Vec<_>>())
        ),
    }
}
