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
    pub board: &'a Board,
    pub marks: Vec<Mark>,
    pub choices: Vec<Choice>,
    /// For each node, its four choices: cell, box, row, column.
    pub homes: Vec<[usize; 4]>,
    options: Vec<usize>,
    /// For each cell, the node of its lowest mark.
    first_nodes: Vec<usize>,
}

impl<'a> Net<'a> {
    pub fn new(board: &'a Board) -> Self {
        let marks: Vec<Mark> = board.marks().collect();
        let mut first_nodes = vec![0; board.layout.cell_count()];
        marks.iter().enumerate().rev().for_each(|(node, mark)| first_nodes[mark.cell] = node);
        let (homes, options) = (vec![[0; 4]; marks.len()], Vec::with_capacity(4 * marks.len()));
        let mut net = Self { board, marks, choices: Vec::new(), homes, options, first_nodes };
        for cell in board.empty_cells() {
            net.add_choice(
                Premise::cell(board, cell),
                0,
                members(board.digits(cell)).map(|digit| Mark { cell, digit }),
            );
        }
        for house in board.layout.all_houses() {
            let slot = 1 + house / board.size();
            for digit in (0..board.size()).filter(|&digit| board.places(house, digit) != 0) {
                net.add_choice(
                    Premise::places(board, house, digit),
                    slot,
                    board.marks_along(house, !0, digit),
                );
            }
        }
        net
    }

    fn add_choice(&mut self, premise: Premise, slot: usize, marks: impl Iterator<Item = Mark>) {
        let start = self.options.len();
        for mark in marks {
            let node = self.node(mark);
            self.homes[node][slot] = self.choices.len();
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
        a != b && self.homes[a].iter().zip(&self.homes[b]).any(|(a, b)| a == b)
    }

    /// The nodes that `node` rules out. Those in both its box and a line come twice.
    pub fn rivals(&self, node: usize) -> impl Iterator<Item = usize> {
        self.homes[node]
            .iter()
            .flat_map(|&choice| self.options(choice))
            .copied()
            .filter(move |&rival| rival != node)
    }
}
