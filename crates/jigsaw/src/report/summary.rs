//! The result in sentences.

use super::board::Board;
use super::census::census;
use super::foundations::Foundations;
use super::holes::Hole;
use super::words::{self, agree, count};
use crate::state::{GroupName, Jigsaw};

/// Groups and shapes beyond these many are only counted.
const DESCRIBED: usize = 5;
/// And so are more empty places than these.
const NAMED: usize = 24;

/// What came out, in a few sentences: the first is the headline.
pub fn summary(jigsaw: &Jigsaw) -> Vec<String> {
    let (board, present) = (Board::of(jigsaw), jigsaw.present_pieces().len());
    let pieces = count(present, "piece");
    let only = match jigsaw.assembly() {
        _ if present == 0 => "No pieces were found.".to_owned(),
        None => census(jigsaw).summary(),
        Some(assembly) if assembly.irregular_cut => {
            format!("Found {pieces}, but they are not cut in rows and columns.")
        }
        Some(_) if present == 1 => "Found only 1 piece.".to_owned(),
        Some(_) if board.groups().is_empty() => {
            format!("Found {pieces}, but no two that surely fit together.")
        }
        Some(_) => return describe(&board, present),
    };
    vec![only]
}

/// Warnings that concern no one photo.
pub(crate) fn remarks(jigsaw: &Jigsaw) -> impl Iterator<Item = String> {
    clutter_left_out(jigsaw).into_iter().chain(count_mismatch(jigsaw)).chain(out_of_place(jigsaw))
}

fn out_of_place(jigsaw: &Jigsaw) -> impl Iterator<Item = String> {
    let (lift, misbuilt) = (jigsaw.to_lift(), jigsaw.misbuilt());
    let it_belongs = agree(lift.len(), "it no longer belongs", "they no longer belong");
    let seems = agree(misbuilt.len(), "is built, but seems", "are built, but seem");
    let remarks = [
        (&lift, format!("lift {}: {it_belongs} where built.", words::pieces(&lift))),
        (&misbuilt, format!("{} {seems} to belong elsewhere.", words::pieces(&misbuilt))),
    ];
    remarks.map(|(pieces, remark)| (!pieces.is_empty()).then_some(remark)).into_iter().flatten()
}

fn clutter_left_out(jigsaw: &Jigsaw) -> Option<String> {
    let numbers: Vec<usize> = jigsaw.clutter().iter().map(|index| index + 1).collect();
    let (noun, verbs) = match numbers.len() {
        0 => return None,
        1 => ("number", "does not look like a piece of this puzzle, and is"),
        _ => ("numbers", "do not look like pieces of this puzzle, and are"),
    };
    Some(format!("{noun} {} {verbs} left out.", words::list(&numbers)))
}

/// A sentence, if the count on the box is not the count found.
fn count_mismatch(jigsaw: &Jigsaw) -> Option<String> {
    let (expected, found) = (jigsaw.expected_pieces()?, jigsaw.present_pieces().len());
    let cure = match found.cmp(&expected) {
        std::cmp::Ordering::Equal => return None,
        std::cmp::Ordering::Less => "look in the photos for pieces with no number",
        std::cmp::Ordering::Greater => {
            "look in the photos for numbers on things that are not pieces"
        }
    };
    Some(format!(
        "expected {}, found {found}: {cure}. Boxes often round the count.",
        count(expected, "piece")
    ))
}

fn describe(board: &Board, present: usize) -> Vec<String> {
    let (groups, holes, loose) = (board.groups(), board.holes(), board.loose());
    let mut sentences = Vec::new();
    if let [group] = groups {
        sentences.push(match board.is_finished(0) && loose.is_empty() {
            true if board.is_complete() => format!("All {present} pieces fit: {}.", size(board, 0)),
            true => {
                format!("The {present} pieces make {}, but some may be misplaced.", size(board, 0))
            }
            false if board.is_framed(0) => {
                format!("{}.", words::capitalised(&state(board, 0, &holes)))
            }
            false => {
                format!(
                    "{} of the {present} pieces found make one part, {}.",
                    group.pieces,
                    extent(board, 0, &holes)
                )
            }
        });
    } else {
        sentences.push(match board.is_complete() {
            true => format!("All {present} pieces fit, in {} finished puzzles.", groups.len()),
            false => format!(
                "{} of the {present} pieces found are joined, in {} groups.",
                board.placed_count(),
                groups.len()
            ),
        });
        let described = 0..groups.len().min(DESCRIBED);
        sentences.extend(
            described.map(|group| {
                format!("Group {}: {}.", GroupName(group), state(board, group, &holes))
            }),
        );
        if let Some(next) = groups.get(DESCRIBED) {
            let rest = groups.len() - DESCRIBED;
            sentences.push(format!(
                "{} of up to {} pieces.",
                count(rest, "more group"),
                next.pieces
            ));
        }
    }
    sentences.extend(already_built(board));
    if holes.len() <= DESCRIBED {
        sentences.extend(
            holes
                .iter()
                .map(|hole| format!("The piece for {} has {}.", name(board, hole), hole.shape())),
        );
    }
    sentences.extend(left_over(board, &loose));
    sentences.extend(doubts(board));
    sentences
}

fn already_built(board: &Board) -> Option<String> {
    let sizes = Foundations::of(board).sizes();
    let (largest, clumps) = sizes.split_first()?;
    Some(match clumps.len() {
        0 => format!("{largest} pieces were already joined."),
        _ => format!(
            "{} pieces were already joined: a part of {largest}, and {}.",
            sizes.iter().sum::<usize>(),
            count(clumps.len(), "clump")
        ),
    })
}

fn size(board: &Board, group: usize) -> String {
    let group = &board.groups()[group];
    format!("{} by {}", count(group.rows, "row"), count(group.cols, "column"))
}

fn name(board: &Board, hole: &Hole) -> String {
    let Hole { spot, .. } = hole;
    if board.groups().len() > 1 {
        format!("{} of group {}", spot.cell, GroupName(spot.group))
    } else {
        spot.cell.to_string()
    }
}

fn state(board: &Board, index: usize, holes: &[Hole]) -> String {
    let group = &board.groups()[index];
    if board.is_finished(index) {
        format!("a finished puzzle of {} pieces, {}", group.pieces, size(board, index))
    } else if board.is_framed(index) {
        format!("{} of {}{}", group.pieces, group.rows * group.cols, gaps(board, index, holes))
    } else {
        format!("{} pieces, {}", group.pieces, extent(board, index, holes))
    }
}

fn extent(board: &Board, group: usize, holes: &[Hole]) -> String {
    let border = if board.groups()[group].borders.contains(&true) {
        "part of the border"
    } else {
        "no border"
    };
    format!("{}, with {border}{}", size(board, group), gaps(board, group, holes))
}

/// A piece is only called missing when nothing is left on the table that could be it.
fn gaps(board: &Board, group: usize, holes: &[Hole]) -> String {
    let cells: Vec<_> =
        holes.iter().filter(|hole| hole.spot.group == group).map(|hole| hole.spot.cell).collect();
    let others_are_framed =
        (0..board.groups().len()).all(|other| other == group || board.is_framed(other));
    let (places, number) = (words::list(&cells), cells.len());
    match others_are_framed && board.loose().is_empty() {
        _ if cells.is_empty() => String::new(),
        _ if number > NAMED => format!("; {number} places are empty"),
        true => {
            format!(
                "; the {} at {places} {} missing",
                agree(number, "piece", "pieces"),
                agree(number, "is", "are")
            )
        }
        false => format!("; no piece was found for {places}"),
    }
}

fn left_over(board: &Board, loose: &[usize]) -> Option<String> {
    let nothing_is_open = (0..board.groups().len()).all(|group| board.is_finished(group));
    let (pieces, number) = (words::capitalised(&words::pieces(loose)), loose.len());
    let (fits, it) = (agree(number, "fits", "fit"), agree(number, "it", "they"));
    let why = if nothing_is_open {
        "be from another box"
    } else {
        "be badly photographed, lack neighbours, or be from another box"
    };
    (number > 0).then(|| format!("{pieces} {fits} nowhere: {it} may {why}."))
}

fn doubts(board: &Board) -> Option<String> {
    let doubtful: Vec<usize> =
        (0..board.jigsaw.pieces().len()).filter(|&piece| board.is_doubtful(piece)).collect();
    let (places, are) =
        (agree(doubtful.len(), "place", "places"), agree(doubtful.len(), "is", "are"));
    (!doubtful.is_empty())
        .then(|| format!("The {places} of {} {are} doubtful.", words::pieces(&doubtful)))
}
