//! What a cage's sum allows: its last digit, its combinations, and the digits that it must hold.

use crate::coach::Technique;
use crate::coach::bits::{Mask, first, has, members};
use crate::coach::board::{Board, Mark, marks_at};
use crate::coach::deduction::{Deduction, Findings, Premise};
use crate::coach::known::Cage;
use crate::coach::words::{and, capitalised, digit_name, digit_names, or};
use crate::variant::combinations::{Fitter, sum_of};

/// A text spells out no more combinations than this.
const MOST_NAMED: usize = 6;

/// A cage that is not full yet.
struct Open<'a> {
    board: &'a Board<'a>,
    cage: &'a Cage,
    cells: Vec<usize>,
    filled: Mask,
}

/// What the candidates of an open cage allow.
struct Fit {
    /// The sets of digits that its empty cells can take.
    sets: Vec<Mask>,
    /// The candidates that none of them uses.
    unused: Vec<Mark>,
}

fn open_cages<'a>(board: &'a Board) -> impl Iterator<Item = Open<'a>> {
    board.layout.known.cages.iter().filter_map(move |cage| {
        let all = &board.layout.model.clues[cage.clue].cells;
        let cells: Vec<usize> = board.empty_among(all).collect();
        let filled = all.iter().filter_map(|&cell| board.value(cell)).map(|it| 1 << it).sum();
        (!cells.is_empty()).then_some(Open { board, cage, cells, filled })
    })
}

impl Open<'_> {
    /// The sets that make up the sum, whatever the candidates.
    fn sets(&self) -> impl Iterator<Item = Mask> + Clone {
        let sets = self.cage.sets.iter().filter(|&set| set & self.filled == self.filled);
        sets.map(|set| set & !self.filled)
    }

    fn fit(&self, required: Mask, fitter: &mut Fitter) -> Fit {
        let before: Vec<Mask> = self.cells.iter().map(|&cell| self.board.digits(cell)).collect();
        let (mut sets, mut unused, mut left) = (Vec::new(), before.clone(), Vec::new());
        for set in self.sets() {
            left.clone_from(&before);
            if fitter.narrow(&[set], &mut left, 0, required).is_some() {
                sets.push(set);
                unused.iter_mut().zip(&left).for_each(|(unused, left)| *unused &= !left);
            }
        }
        let unused =
            self.cells.iter().zip(unused).flat_map(|(&cell, digits)| marks_at(cell, digits));
        Fit { sets, unused: unused.collect() }
    }

    /// A deduction that rests on the cage's cells as `premise` has them.
    fn backing(&self, deduction: Deduction, premise: fn(&Board, usize) -> Premise) -> Deduction {
        let premises = self.cells.iter().map(|&cell| premise(self.board, cell));
        deduction.given(premises).within([self.cage.clue])
    }

    fn name(&self) -> &str {
        &self.board.layout.model.words[self.cage.clue].name
    }

    /// "The 15 cage at r1c1 needs 12 more from r1c2 and r1c3."
    fn need(&self) -> String {
        let (rest, more) =
            (self.cage.sum - sum_of(self.filled), if self.filled == 0 { "" } else { " more" });
        let cells = and(self.board.cell_names(self.cells.iter().copied()));
        if self.filled == 0 && self.cells.len() == 1 {
            return format!("{cells} is a cage by itself, with the sum {rest}.");
        }
        format!("{} needs {rest}{more} from {cells}.", capitalised(self.name()))
    }
}

/// "1+4 or 2+3".
fn spelt(sets: &[Mask]) -> String {
    let sum = |&set: &Mask| digit_names(set).map(String::from).collect::<Vec<_>>().join("+");
    match sets.len() {
        ..=MOST_NAMED => or(sets.iter().map(sum)),
        count => format!("one of {count} combinations"),
    }
}

pub(crate) fn last_cell(board: &Board, found: &mut Findings) {
    for open in open_cages(board).filter(|open| open.cells.len() == 1) {
        let Some(set) = open.sets().next() else { continue };
        let mark = Mark { cell: open.cells[0], digit: first(set) };
        let deduction = Deduction::placing(Technique::LastInCage, mark);
        found.offer(open.backing(deduction, Premise::any), || open.need());
    }
}

/// Digits that no way of making the sum uses.
pub(crate) fn sum(board: &Board, found: &mut Findings) {
    for open in open_cages(board) {
        let used = open.sets().fold(0, |used, set| used | set);
        let marks = open.cells.iter().flat_map(|&cell| marks_at(cell, board.digits(cell) & !used));
        // The fewer the ways, the sooner a player sees them.
        let cost = (Technique::CageSum.base_tenths(), open.sets().count());
        let deduction = Deduction::removing(Technique::CageSum, marks).costing(cost);
        if !deduction.eliminate.is_empty() {
            found.offer(open.backing(deduction, Premise::any), || {
                let sets: Vec<Mask> = open.sets().collect();
                format!(
                    "{} With no digit twice in the cage, that is {}.",
                    open.need(),
                    spelt(&sets)
                )
            });
        }
    }
}

/// Candidates that no combination which fits the cage's other cells uses, in cages with up to
/// `CELLS` empty cells.
pub(crate) fn combinations<const CELLS: usize, const TENTHS: u8>(
    board: &Board,
    found: &mut Findings,
) {
    let mut fitter = Fitter::new();
    for open in open_cages(board).filter(|open| open.cells.len() <= CELLS) {
        let Fit { sets, unused } = open.fit(0, &mut fitter);
        let is_in_a_set = |mark: &Mark| sets.iter().any(|&set| has(set, mark.digit));
        let orders = if unused.iter().any(is_in_a_set) { ", and not in every order" } else { "" };
        let deduction =
            Deduction::removing(Technique::CageCombinations, unused).costing((TENTHS, sets.len()));
        found.offer(open.backing(deduction, Premise::cell), || {
            let (need, sets) = (open.need(), spelt(&sets));
            format!("{need} Their candidates allow only {sets}{orders}.")
        });
    }
}

/// A digit that a cage must hold leaves the cells that see all its places there.
pub(crate) fn pointing(board: &Board, found: &mut Findings) {
    let mut fitter = Fitter::new();
    for open in open_cages(board) {
        let Fit { sets, .. } = open.fit(0, &mut fitter);
        for digit in members(sets.iter().fold(board.all_digits(), |shared, set| shared & set)) {
            let mut places = open.cells.clone();
            places.retain(|&cell| board.has(Mark { cell, digit }));
            let deduction =
                Deduction::removing(Technique::CagePointing, board.seeing_all(&places, digit));
            found.offer(open.backing(deduction, Premise::cell), || {
                let (digit, places) = (digit_name(digit), or(board.cell_names(places)));
                format!(
                    "{} That takes {}, so {digit} is in {places}, and a cell that sees them all \
                     cannot be {digit}.",
                    open.need(),
                    spelt(&sets),
                )
            });
        }
    }
}

/// A digit whose places in a house all lie in one cage is in that cage's combination.
pub(crate) fn claiming(board: &Board, found: &mut Findings) {
    let (layout, mut fitter) = (board.layout, Fitter::new());
    for open in open_cages(board) {
        for house in layout.all_houses() {
            let inside = layout.positions(house, open.cells.iter().copied());
            let is_claimed = |&digit: &usize| {
                board.places(house, digit) != 0 && board.places(house, digit) & !inside == 0
            };
            for digit in (0..board.size()).filter(is_claimed) {
                let Fit { sets, unused } = open.fit(1 << digit, &mut fitter);
                let deduction = Deduction::removing(Technique::CageClaiming, unused)
                    .given([Premise::places(board, house, digit)])
                    .within([layout.clues[house]]);
                found.offer(open.backing(deduction, Premise::cell), || {
                    let (digit, house) = (digit_name(digit), board.house_name(house));
                    format!(
                        "In {house}, every place left for {digit} lies in {}. {} With {digit} \
                         among them, their candidates allow only {}.",
                        open.name(),
                        open.need(),
                        spelt(&sets),
                    )
                });
            }
        }
    }
}
