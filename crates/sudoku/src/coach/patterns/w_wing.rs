//! The W-wing: two cells with the same two digits, which cannot both hold one of them.

use crate::coach::Technique;
use crate::coach::bits::{cells_of, count, first, members};
use crate::coach::board::{Board, Mark, marks_in};
use crate::coach::deduction::{Deduction, Findings, Inference, Premise};
use crate::coach::words::digit_name;

pub(crate) fn w_wing(board: &Board, found: &mut Findings) {
    let (layout, pairs) = (board.layout, board.two_mark_cells());
    for a in cells_of(pairs) {
        let twins = cells_of(pairs & !layout.peers(a));
        for b in twins.filter(|&b| a < b && board.digits(a) == board.digits(b)) {
            members(board.digits(a)).for_each(|bridge| try_bridge(board, [a, b], bridge, found));
        }
    }
}

/// Looks for a house whose two places for `bridge` each see one of the wings.
fn try_bridge(board: &Board, [a, b]: [usize; 2], bridge: usize, found: &mut Findings) {
    let (layout, digit) = (board.layout, first(board.digits(a) & !(1 << bridge)));
    let victims = layout.peers(a) & layout.peers(b) & board.cells_with(digit);
    let houses = layout.all_houses().filter(|&house| count(board.places(house, bridge)) == 2);
    for house in houses.filter(|_| victims != 0) {
        let ends: Vec<usize> = layout.cells_at(house, board.places(house, bridge)).collect();
        let mut orders = [[ends[0], ends[1]], [ends[1], ends[0]]].into_iter();
        let Some([near_a, near_b]) = orders.find(|&[x, y]| layout.sees(a, x) && layout.sees(b, y))
        else {
            continue;
        };
        let chain =
            [(a, digit), (a, bridge), (near_a, bridge), (near_b, bridge), (b, bridge), (b, digit)]
                .map(|(cell, digit)| Mark { cell, digit });
        let links = (1..chain.len()).map(|next| Inference {
            from: chain[next - 1],
            to: chain[next],
            strong: next % 2 == 1,
        });
        let premises = [
            Premise::places(board, house, bridge),
            Premise::cell(board, a),
            Premise::cell(board, b),
        ];
        let deduction = Deduction::removing(Technique::WWing, marks_in(victims, digit));
        found.offer(deduction.given(premises).linked(links), || {
            let [a, b, near_a, near_b] = [a, b, near_a, near_b].map(|cell| board.cell_name(cell));
            let (house, bridge, digit) =
                (board.house_name(house), digit_name(bridge), digit_name(digit));
            format!(
                "{a} and {b} are each {bridge} or {digit}. The {bridge} of {house} is in {near_a}, \
                 which sees {a}, or in {near_b}, which sees {b}. So {a} or {b} is {digit}, and a \
                 cell that sees both cannot be {digit}."
            )
        });
    }
}
