//! The law of leftovers: what is left of some lines, once whole regions or windows are taken from
//! them, holds known digits.

use crate::coach::Technique;
use crate::coach::board::{Board, Mark, marks_at};
use crate::coach::deduction::{Deduction, Findings, Premise};
use crate::coach::words::{and, capitalised, digit_name, digit_names, number_name, or};

pub(crate) fn leftovers(board: &Board, found: &mut Findings) {
    of_regions(board, found);
    of_windows(board, found);
}

fn of_regions(board: &Board, found: &mut Findings) {
    let names = |cells: &[usize]| and(board.cell_names(cells.iter().copied()));
    for sides in &board.layout.known.leftovers {
        for (from, to) in
            [(&sides.in_lines, &sides.in_regions), (&sides.in_regions, &sides.in_lines)]
        {
            let possible = from.iter().fold(0, |all, &cell| all | board.possible(cell));
            let marks = to.iter().flat_map(|&cell| marks_at(cell, board.digits(cell) & !possible));
            let premises =
                board.empty_among(from).map(|cell| Premise::Cell { cell, digits: possible });
            let deduction = Deduction::removing(Technique::Leftovers, marks)
                .given(premises)
                .given(board.empty_among(to).map(|cell| Premise::any(board, cell)));
            found.offer(deduction.within(sides.lines.iter().copied()), || {
                format!(
                    "{} hold the same digits as the {} regions that nearly match them. So what \
                     only the lines have ({}) equals what only the regions have ({}), and {} can \
                     be only {}.",
                    capitalised(&board.clues_name(&sides.lines)),
                    number_name(sides.lines.len()),
                    names(&sides.in_lines),
                    names(&sides.in_regions),
                    names(from),
                    or(digit_names(possible)),
                )
            });
        }
    }
}

fn of_windows(board: &Board, found: &mut Findings) {
    for (lines, cells) in &board.layout.known.hidden_windows {
        for (holder, digit) in cells.iter().filter_map(|&cell| Some((cell, board.value(cell)?))) {
            let marks =
                cells.iter().map(|&cell| Mark { cell, digit }).filter(|&mark| board.has(mark));
            let deduction = Deduction::removing(Technique::Leftovers, marks)
                .given(board.empty_among(cells).map(|cell| Premise::any(board, cell)));
            found.offer(deduction.within(lines.iter().copied()), || {
                format!(
                    "{} hold each digit {} times, and their windows take all but one of each. So \
                     their cells outside the windows hold each digit once, and {} has the {}.",
                    capitalised(&board.clues_name(lines)),
                    number_name(lines.len()),
                    board.cell_name(holder),
                    digit_name(digit),
                )
            });
        }
    }
}
