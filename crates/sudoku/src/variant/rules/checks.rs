//! The checks that several rules share.

use std::ops::RangeInclusive;

use crate::Cell;
use crate::variant::error::Error;
use crate::variant::frame::Frame;

/// Clues of one kind for each cell, at most. Dots on every side of every cell come to under 2.
const MAX_CLUES_A_CELL: usize = 4;

/// Checks that there are not absurdly many groups, and that each has a fitting number of different
/// cells, all in the frame.
pub(super) fn groups<G: AsRef<[Cell]>>(
    field: &'static str,
    groups: impl ExactSizeIterator<Item = G>,
    lengths: RangeInclusive<usize>,
    frame: Frame,
) -> Result<(), Error> {
    let (most, refuse) =
        (MAX_CLUES_A_CELL * frame.cell_count(), |why| Err(Error::rule(field, why)));
    if groups.len() > most {
        return refuse(format!("there are {}, and this grid may have {most}", groups.len()));
    }
    for group in groups {
        let cells = group.as_ref();
        let Some(first) = cells.first() else { return refuse("one has no cells".into()) };
        if !lengths.contains(&cells.len()) {
            let (fewest, most, count) = (lengths.start(), lengths.end(), cells.len());
            return refuse(format!(
                "the one at {first} must have from {fewest} to {most} cells, not {count}"
            ));
        }
        for (index, cell) in cells.iter().enumerate() {
            if !frame.contains(*cell) {
                return refuse(format!("{cell} is outside the grid"));
            }
            if cells[..index].contains(cell) {
                return refuse(format!("the one at {first} has {cell} twice"));
            }
        }
    }
    Ok(())
}

/// Checks marks that stand between two cells. They need not be neighbours.
pub(super) fn pairs(field: &'static str, pairs: &[[Cell; 2]], frame: Frame) -> Result<(), Error> {
    groups(field, pairs.iter(), 2..=2, frame)
}

/// Refuses a rule that has no agreed meaning across five grids.
pub(super) fn single_grid(field: &'static str, frame: Frame) -> Result<(), Error> {
    if frame.is_samurai() {
        Err(Error::rule(field, "a Samurai cannot have this rule"))
    } else {
        Ok(())
    }
}

/// The pairs of cells that share a side and have none of these marks between them.
pub(super) fn unmarked_neighbours(
    frame: Frame,
    marked: impl Iterator<Item = [Cell; 2]>,
) -> impl Iterator<Item = [Cell; 2]> {
    let mut marked: Vec<[Cell; 2]> = marked.map(|[a, b]| [a.min(b), a.max(b)]).collect();
    marked.sort_unstable();
    frame.pairs(&[(0, 1), (1, 0)]).filter(move |pair| marked.binary_search(pair).is_err())
}
