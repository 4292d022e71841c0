//! A digit that N rows confine to N columns, or the other way round.

use crate::coach::Technique;
use crate::coach::bits::{Mask, for_each_subset, members};
use crate::coach::board::Board;
use crate::coach::deduction::{Deduction, Findings, Premise};
use crate::coach::layout::MAX_SIZE;
use crate::coach::words::{digit_name, number_name};

pub(crate) fn fish<const N: usize>(board: &Board, found: &mut Findings) {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][N - 2];
    found.by_digit(board, technique, |digits, found| {
        of_digits::<N>(board, technique, digits, found)
    });
}

fn of_digits<const N: usize>(
    board: &Board,
    technique: Technique,
    digits: Mask,
    found: &mut Findings,
) {
    let (rows, columns) = (board.layout.rows(), board.layout.columns());
    let grids = rows.zip(columns).step_by(board.size());
    let lines = |start: usize, chosen: Mask| members(chosen).map(move |line| start + line);
    for (base, cover) in grids.flat_map(|(rows, columns)| [(rows, columns), (columns, rows)]) {
        for digit in members(digits) {
            let mut places = [0; MAX_SIZE];
            (0..board.size()).for_each(|line| places[line] = board.places(base + line, digit));
            for_each_subset(&places[..board.size()], N, N, |bases, covers| {
                let marks =
                    lines(cover, covers).flat_map(|house| board.marks_along(house, !bases, digit));
                let deduction = Deduction::removing(technique, marks);
                if deduction.eliminate.is_empty() {
                    return;
                }
                let premises = lines(base, bases).map(|house| Premise::Places {
                    house,
                    digit,
                    positions: covers,
                });
                found.offer(deduction.given(premises), || {
                    let (digit, many) = (digit_name(digit), number_name(N));
                    let (bases, covers) = (
                        board.lines_name(lines(base, bases)),
                        board.lines_name(lines(cover, covers)),
                    );
                    format!(
                        "In {bases}, {digit} fits only in {covers}. However those {many} are \
                         placed, they give each of {covers} its {digit}."
                    )
                });
            });
        }
    }
}
