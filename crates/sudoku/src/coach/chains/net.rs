//! The marks of a board as a graph.

use std::ops::Range;

use crate::coach::bits::members;
use crate::coach::board::{Board, Mark};
use crate::coach::deduction::Premise;

/// That a mark is true or false: twice its node, plus one if true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim(u32);

impl Claim {
    pub fn new(node: usize, holds: bool) -> Self {
        Self(2 * node as u32 + u32::from(holds))
    }

    pub fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn node(self) -> usize {
        self.index() / 2
    }

    pub fn holds(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Marks of which exactly one is true: those of a cell, or those of a digit in a house.
pub(super) struct Choice {
    pub premise: Premise,
    options: Range<usize>,
}

/// Each mark is a node, numbered in the order of [`Board::marks`].
pub(super) struct Net<'a> {
    pub board: &'a Board<'a>,
    pub marks: Vec<Mark>,
    pub choices: Vec<Choice>,
    /// Each node's choices in turn, and where each node's lie among them.
    homes: Vec<usize>,
    home_spans: Vec<Range<usize>>,
    options: Vec<usize>,
    /// For each cell, the node of its lowest mark.
    first_nodes: Vec<usize>,
}

impl<'a> Net<'a> {
    pub fn new(board: &'a Board) -> Self {
        let marks: Vec<Mark> = board.marks().collect();
        let mut first_nodes = vec![0; board.layout.cell_count()];
        marks.iter().enumerate().rev().for_each(|(node, mark)| first_nodes[mark.cell] = node);
        let mut total = 0;
        let empty_span = |mark: &Mark| {
            let start = total;
            total += 1 + board.layout.homes[mark.cell].len();
            start..start
        };
        let home_spans = marks.iter().map(empty_span).collect();
        let (homes, options) = (vec![0; total], Vec::with_capacity(total));
        let mut net =
            Self { board, marks, choices: Vec::new(), homes, home_spans, options, first_nodes };
        for cell in board.empty_cells() {
            net.add_choice(
                Premise::cell(board, cell),
                members(board.digits(cell)).map(|digit| Mark { cell, digit }),
            );
        }
        for house in board.layout.all_houses() {
            for digit in (0..board.size()).filter(|&digit| board.places(house, digit) != 0) {
                net.add_choice(
                    Premise::places(board, house, digit),
                    board.marks_along(house, !0, digit),
                );
            }
        }
        net
    }

    fn add_choice(&mut self, premise: Premise, marks: impl Iterator<Item = Mark>) {
        let start = self.options.len();
        for mark in marks {
            let node = self.node(mark);
            self.homes[self.home_spans[node].end] = self.choices.len();
            self.home_spans[node].end += 1;
            self.options.push(node);
        }
        self.choices.push(Choice { premise, options: start..self.options.len() });
    }

    /// The node of a mark that is on the board.
    pub fn node(&self, mark: Mark) -> usize {
        self.first_nodes[mark.cell]
            + (self.board.digits(mark.cell) & ((1 << mark.digit) - 1)).count_ones() as usize
    }

    pub fn mark(&self, claim: Claim) -> Mark {
        self.marks[claim.node()]
    }

    pub fn claim_count(&self) -> usize {
        2 * self.marks.len()
    }

    /// The nodes of a choice.
    pub fn options(&self, choice: usize) -> &[usize] {
        &self.options[self.choices[choice].options.clone()]
    }

    /// Whether two different nodes cannot both be true.
    pub fn are_rivals(&self, a: usize, b: usize) -> bool {
        let (a, b) = (self.marks[a], self.marks[b]);
        if a.digit == b.digit { self.board.layout.sees(a.cell, b.cell) } else { a.cell == b.cell }
    }

    /// Some of a node's choices: number 0 is its cell, and the rest are its houses.
    pub fn homes(&self, node: usize, which: &Range<usize>) -> &[usize] {
        let all = &self.homes[self.home_spans[node].clone()];
        &all[which.start..which.end.min(all.len())]
    }

    /// The nodes that `node` rules out. Those in both its box and a line come twice.
    pub fn rivals(&self, node: usize) -> impl Iterator<Item = usize> {
        self.homes[self.home_spans[node].clone()]
            .iter()
            .flat_map(|&choice| self.options(choice))
            .copied()
            .filter(move |&rival| rival != node)
    }
}
