//! The rule of 45: whole houses have a known sum, so the cells that cages leave inside them, or
//! that stick out of them, have one too.

use crate::coach::Technique;
use crate::coach::bits::{Mask, has, members};
use crate::coach::board::{Board, Mark, marks_at};
use crate::coach::deduction::{Deduction, Findings, Premise};
use crate::coach::words::{and, capitalised};
use crate::variant::derived::Equation;

/// More ways to fill the cells than this are not tried. Five cells of a 9x9 grid stay below it.
const MOST_WAYS: u64 = 100_000;

/// A sum, less its filled cells.
struct Open<'a> {
    board: &'a Board<'a>,
    houses: &'a [usize],
    equation: &'a Equation,
    /// Each empty cell, with 1 for an innie and -1 for an outie.
    terms: Vec<(usize, i32)>,
    rest: i32,
}

fn terms(equation: &Equation) -> impl Iterator<Item = (usize, i32)> {
    let innies = equation.innies.iter().map(|&cell| (cell, 1));
    innies.chain(equation.outies.iter().map(|&cell| (cell, -1)))
}

/// The sums that have this many empty cells.
fn open_sums<'a>(board: &'a Board, cells: usize) -> impl Iterator<Item = Open<'a>> {
    board.layout.known.sums.iter().filter_map(move |(houses, equation)| {
        let empty = || terms(equation).filter(|&(cell, _)| board.value(cell).is_none());
        let filled =
            terms(equation).filter_map(|(cell, sign)| Some(sign * (board.value(cell)? as i32 + 1)));
        (empty().count() == cells).then(|| {
            let rest = equation.total - filled.sum::<i32>();
            Open { board, houses, equation, terms: empty().collect(), rest }
        })
    })
}

/// The one empty cell that a single house leaves.
pub(crate) fn one_house(board: &Board, found: &mut Findings) {
    for open in open_sums(board, 1).filter(|open| open.houses.len() == 1) {
        open.offer_digit(Technique::RuleOf45, found);
    }
}

/// The one empty cell that several houses leave.
pub(crate) fn one_cell(board: &Board, found: &mut Findings) {
    open_sums(board, 1).for_each(|open| open.offer_digit(Technique::InniesAndOuties, found));
}

/// Sums of `CELLS` empty cells. Unless `MIXED`, they are all innies or all outies.
pub(crate) fn cells<const CELLS: usize, const MIXED: bool, const TENTHS: u8>(
    board: &Board,
    found: &mut Findings,
) {
    for open in open_sums(board, CELLS) {
        let cost = (TENTHS, open.houses.len());
        if (MIXED || open.terms[0].1 == open.terms[CELLS - 1].1) && found.wants(cost) {
            open.offer_unused(cost, found);
        }
    }
}

impl Open<'_> {
    fn offer_digit(&self, technique: Technique, found: &mut Findings) {
        let (cell, sign) = self.terms[0];
        let mark = Mark { cell, digit: (sign * self.rest - 1) as usize };
        let deduction = Deduction::placing(technique, mark)
            .costing((technique.base_tenths(), self.houses.len()))
            .given([Premise::any(self.board, cell)]);
        found.offer(deduction.within(self.houses.iter().copied()), || self.why());
    }

    fn offer_unused(&self, cost: (u8, usize), found: &mut Findings) {
        let board = self.board;
        let mut unused: Vec<Mask> =
            self.terms.iter().map(|&(cell, _)| board.digits(cell)).collect();
        if unused.iter().map(|mask| u64::from(mask.count_ones())).product::<u64>() > MOST_WAYS {
            return;
        }
        self.try_all(&mut Vec::new(), self.rest, &mut unused);
        let cells = self.terms.iter().map(|&(cell, _)| cell);
        let marks = cells.clone().zip(unused).flat_map(|(cell, digits)| marks_at(cell, digits));
        let deduction = Deduction::removing(Technique::InniesAndOuties, marks)
            .costing(cost)
            .given(cells.map(|cell| Premise::cell(board, cell)))
            .within(self.houses.iter().copied());
        found.offer(deduction, || {
            self.why() + " Not every candidate of these cells can take part in that."
        });
    }

    /// Clears from `unused` the digits of each way to go on from `chosen` and make up `rest`.
    fn try_all(&self, chosen: &mut Vec<usize>, rest: i32, unused: &mut [Mask]) {
        let (cell, sign) = self.terms[chosen.len()];
        let seen = self
            .terms
            .iter()
            .zip(&*chosen)
            .filter(|(term, _)| self.board.layout.sees(term.0, cell));
        let options = seen.fold(self.board.digits(cell), |left, (_, digit)| left & !(1 << digit));
        if chosen.len() + 1 == self.terms.len() {
            let last = usize::try_from(sign * rest - 1).ok();
            if let Some(last) = last.filter(|&it| it < self.board.size() && has(options, it)) {
                let way = chosen.iter().chain([&last]);
                unused.iter_mut().zip(way).for_each(|(unused, digit)| *unused &= !(1 << digit));
            }
            return;
        }
        for digit in members(options) {
            chosen.push(digit);
            self.try_all(chosen, rest - sign * (digit as i32 + 1), unused);
            chosen.pop();
        }
    }

    fn why(&self) -> String {
        let (board, equation) = (self.board, self.equation);
        let whole = (self.houses.len() * board.size() * (board.size() + 1) / 2) as i32;
        let houses = capitalised(&board.clues_name(self.houses));
        let (add, them) = if self.houses.len() == 1 { ("adds", "it") } else { ("add", "them") };
        let names = |cells: &[usize]| and(board.cell_names(cells.iter().copied()));
        let cages = match (&equation.innies[..], &equation.outies[..]) {
            (_, []) => format!("The cages inside {them}"),
            ([], _) => format!("The cages that cover {them}"),
            (innies, _) => format!("The cages that cover {them} but for {}", names(innies)),
        };
        let mut text = format!(
            "{houses} {add} up to {whole}. {cages} come to {}, so {}.",
            whole - equation.total,
            self.written(&terms(equation).collect::<Vec<_>>(), equation.total),
        );
        if self.terms.len() < equation.len() {
            text +=
                &format!(" With the digits in place, {}.", self.written(&self.terms, self.rest));
        }
        text
    }

    /// "r1c1 + r1c2 - r4c4 = 5". Outies alone are written as a plain sum.
    fn written(&self, terms: &[(usize, i32)], total: i32) -> String {
        let ((first, sign), mut text) = (terms[0], String::new());
        for &(cell, own) in &terms[1..] {
            text +=
                &format!(" {} {}", if own == sign { '+' } else { '-' }, self.board.cell_name(cell));
        }
        format!("{}{text} = {}", self.board.cell_name(first), sign * total)
    }
}
