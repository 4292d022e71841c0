//! Simple colouring: where a digit has two places in a house they get opposite colours, and all
//! cells of one colour hold the digit.

use crate::coach::Technique;
use crate::coach::bits::{CellSet, cell_set, cells_of, count};
use crate::coach::board::{Board, Mark, marks_in};
use crate::coach::deduction::{Deduction, Findings, Inference, Premise};
use crate::coach::words::{and, digit_name};

/// Fewer linked cells than this make a simpler pattern.
const FEWEST_CELLS: u32 = 4;

/// Cells that pairs of places link, and the house and cells of each link that coloured a cell.
struct Cluster {
    colours: [CellSet; 2],
    links: Vec<(usize, CellSet)>,
}

pub(crate) fn colouring(board: &Board, found: &mut Findings) {
    let layout = board.layout;
    for digit in 0..board.size() {
        let houses = layout.all_houses().filter(|&house| count(board.places(house, digit)) == 2);
        let pair = |house| (house, cell_set(layout.cells_at(house, board.places(house, digit))));
        let mut pairs: Vec<(usize, CellSet)> = houses.map(pair).collect();
        while let Some(&(_, cells)) = pairs.first() {
            let mut cluster =
                Cluster { colours: [cells & cells.wrapping_neg(), 0], links: Vec::new() };
            while let Some(next) = pairs.iter().position(|(_, cells)| cells & cluster.cells() != 0)
            {
                cluster.add(pairs.remove(next));
            }
            if cluster.cells().count_ones() >= FEWEST_CELLS {
                cluster.offer(board, digit, found);
            }
        }
    }
}

impl Cluster {
    fn cells(&self) -> CellSet {
        self.colours[0] | self.colours[1]
    }

    fn add(&mut self, (house, cells): (usize, CellSet)) {
        let new = cells & !self.cells();
        if new != 0 {
            self.colours[usize::from(cells & self.colours[0] != 0)] |= new;
            self.links.push((house, cells));
        }
    }

    fn offer(&self, board: &Board, digit: usize, found: &mut Findings) {
        let seen_from =
            |cells| cells_of(cells).fold(0, |seen, cell| seen | board.layout.peers(cell));
        let impossible = self.colours.into_iter().find(|&colour| seen_from(colour) & colour != 0);
        let between = seen_from(self.colours[0]) & seen_from(self.colours[1]) & !self.cells();
        let victims = impossible.unwrap_or(between & board.cells_with(digit));
        let link = |&(_, cells): &(usize, CellSet)| {
            let [from, to] = [cells.trailing_zeros(), cells.ilog2()]
                .map(|cell| Mark { cell: cell as usize, digit });
            Inference { from, to, strong: true }
        };
        let deduction = Deduction::removing(Technique::Colouring, marks_in(victims, digit))
            .costing((Technique::Colouring.base_tenths(), self.links.len()))
            .given(self.links.iter().map(|&(house, _)| Premise::places(board, house, digit)))
            .linked(self.links.iter().map(link));
        found.offer(deduction, || {
            let names = |cells| and(board.cell_names(cells_of(cells)));
            let houses = and(self.links.iter().map(|&(house, _)| board.house_name(house)));
            let (digit, [one, other]) = (digit_name(digit), self.colours.map(names));
            let moral = match impossible {
                Some(colour) => format!("But {} cannot all be {digit}.", names(colour)),
                None => format!("A cell that sees one of each group cannot be {digit}."),
            };
            format!(
                "{digit} has two places in each of {houses}. So either {one} are all {digit}, or \
                 {other} are. {moral}"
            )
        });
    }
}
