//! What a thermometer, arrow, dot or any other clue rules out by itself.

use crate::coach::Technique;
use crate::coach::board::{Board, marks_at};
use crate::coach::deduction::{Deduction, Findings, Premise};
use crate::coach::words::{capitalised, digit_name, digit_names, or};

/// Up to this many cells, the text says what each may hold.
const MOST_LISTED: usize = 4;

pub(crate) fn narrowing(board: &Board, found: &mut Findings) {
    let model = &board.layout.model;
    for &number in &board.layout.known.others {
        let clue = &model.clues[number];
        let mut left: Vec<_> = clue.cells.iter().map(|&cell| board.possible(cell)).collect();
        clue.demand.narrow(&mut left);
        let cells = clue.cells.iter().zip(left);
        let marks = cells.flat_map(|(&cell, left)| marks_at(cell, board.digits(cell) & !left));
        let deduction = Deduction::removing(Technique::Clue, marks);
        if deduction.eliminate.is_empty() {
            continue;
        }
        let is_alone = clue.cells.len() == 1;
        let premise = if is_alone { Premise::any } else { Premise::cell };
        let premises = board.empty_among(&clue.cells).map(|cell| premise(board, cell));
        found.offer(deduction.given(premises).within([number]), || {
            let says = &model.words[number].says;
            // A sentence that opens with a cell keeps the cell's spelling.
            let opens_with_a_cell = says.chars().nth(1).is_some_and(|it| it.is_ascii_digit());
            let says = if opens_with_a_cell { says.clone() } else { capitalised(says) };
            if is_alone {
                format!("{says}.")
            } else {
                format!("{says}. {}", grounds(board, &clue.cells))
            }
        });
        if found.is_done_with(Technique::Clue) {
            return;
        }
    }
}

fn grounds(board: &Board, cells: &[usize]) -> String {
    if cells.len() > MOST_LISTED {
        return "Some candidates leave its other cells no way to keep that.".into();
    }
    let is_known = |&&cell: &&usize| board.possible(cell) != board.all_digits();
    let holds = |&cell: &usize| match board.value(cell) {
        Some(digit) => format!("{} is {}", board.cell_name(cell), digit_name(digit)),
        None => format!("{} can be {}", board.cell_name(cell), or(digit_names(board.digits(cell)))),
    };
    match cells.iter().filter(is_known).map(holds).collect::<Vec<_>>().join("; ") {
        known if known.is_empty() => "Not every digit leaves its other cells a choice.".into(),
        known => format!("So far {known}."),
    }
}
