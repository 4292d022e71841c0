//! The fast method for any size: clause learning, with one variable for each cell and digit.

use super::search::Search;
use crate::learning::{Formula, Learner, Literal, Progress};
use crate::{Digits, Grid};

pub(super) fn search(puzzle: &Grid, search: &mut Search) {
    let Some((formula, candidates)) = encode(puzzle) else { return };
    let Some(mut learner) = Learner::new(formula) else { return };
    while !search.should_stop() {
        match learner.advance() {
            Progress::Searching => {}
            Progress::Solution => search.record(puzzle.shape(), || {
                let mut digits = puzzle.digits().to_vec();
                let chosen = candidates.iter().filter(|candidate| learner.holds(candidate.literal));
                chosen.for_each(|candidate| digits[candidate.cell] = candidate.digit);
                digits
            }),
            Progress::Finished => return,
        }
    }
}

struct Candidate {
    cell: usize,
    digit: u8,
    literal: Literal,
}

/// `None` if the givens already break a rule, or leave a cell or a digit no place.
fn encode(puzzle: &Grid) -> Option<(Formula, Vec<Candidate>)> {
    let (shape, size, cells) = (puzzle.shape(), puzzle.size(), puzzle.shape().cell_count());
    let used: Vec<Digits> = shape.houses().map(|house| puzzle.digits_in(house)).collect();
    if used.iter().map(|digits| digits.len()).sum::<usize>() != 3 * puzzle.filled_count() {
        return None;
    }
    let (mut formula, mut candidates) = (Formula::new(), Vec::new());
    let mut groups = vec![Vec::new(); 4 * cells];
    for (index, cell) in shape.cells().enumerate().filter(|&(_, cell)| puzzle.get(cell) == 0) {
        let houses = [cell.row(), size + cell.col(), 2 * size + shape.box_of(cell)];
        for digit in houses.iter().fold(shape.digits(), |left, &house| left - used[house]).iter() {
            let literal = formula.variable();
            let places = houses.map(|house| cells + house * size + usize::from(digit) - 1);
            [index].into_iter().chain(places).for_each(|group| groups[group].push(literal));
            candidates.push(Candidate { cell: index, digit, literal });
        }
    }
    groups.retain(|group| !group.is_empty());
    if groups.len() != 4 * (cells - puzzle.filled_count()) {
        return None;
    }
    groups.into_iter().for_each(|group| formula.exactly_one(group));
    Some((formula, candidates))
}
