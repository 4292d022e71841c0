//! A step as players and front ends see it.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Serialize, Serializer};

use super::board::{Board, Mark};
use super::deduction::Deduction;
use super::words::{capitalised, digit_name};
use super::{Rating, Technique};
use crate::variant::Filling;
use crate::{Area, Cell, Digits, Grid, House, Placement, Shape};

/// One piece of reasoning: what it changes, why, and what to highlight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Step {
    /// The technique.
    pub technique: Technique,
    /// How hard this use of it is.
    pub rating: Rating,
    /// The reasoning and its result, in plain sentences.
    pub text: String,
    /// The digits to write in.
    pub place: Vec<Placement>,
    /// The candidates to strike out, besides those that a placed digit rules out.
    pub eliminate: Vec<Placement>,
    /// The rows, columns or boxes to look at. They serialise as their names: `box 5`. A step about
    /// cages or regions may have none: see `areas`.
    #[serde(serialize_with = "names")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<String>))]
    pub houses: Vec<House>,
    /// The cells that the reasoning rests on.
    pub cells: Vec<Cell>,
    /// The candidates that the reasoning rests on.
    pub candidates: Vec<Placement>,
    /// The inferences between candidates, for wings and chains, in the order of the reasoning.
    pub links: Vec<Link>,
    /// What to look at, with its cells: the `houses`, and groups that are no house, such as cages.
    pub areas: Vec<Area>,
    /// The candidates that the placed digits rule out in other cells.
    pub rules_out: Vec<Placement>,
    /// The candidates that the reasoning needs gone, though no filled cell rules them out: an
    /// earlier step or the player struck them.
    pub relies_on: Vec<Placement>,
    /// Whether the step can be followed only with the candidates on the grid.
    pub needs_candidates: bool,
}

/// The hardest rating, in tenths, of a step that a player sees from the filled cells alone: a
/// hidden single in a line.
const PLAIN_TENTHS: u8 = 15;

/// An inference from one candidate to another. A group of cells is stood for by its first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Link {
    /// Where the inference starts.
    pub from: Placement,
    /// Where it ends.
    pub to: Placement,
    /// Strong: `from` being false makes `to` true. Weak: `from` being true makes `to` false.
    pub strong: bool,
}

impl Step {
    /// Describes a deduction on the board that it is about to change.
    pub(crate) fn new(board: &Board, deduction: &Deduction) -> Self {
        let layout = board.layout;
        let public = |mark: Mark| Placement {
            cell: layout.frame.cell_at(mark.cell),
            digit: mark.digit as u8 + 1,
        };
        let options = deduction.premises.iter().flat_map(|premise| premise.options(layout));
        let candidates = sorted_set(options.filter(|&mark| board.has(mark)).map(public));
        let mut seen = BTreeSet::new();
        let links = deduction.inferences.iter().filter(|&&link| seen.insert(link));
        let focus = deduction.focus(layout);
        let rivals = deduction
            .place
            .iter()
            .flat_map(|mark| board.seeing_all(std::slice::from_ref(&mark.cell), mark.digit));
        let ruled_out = deduction.premises.iter().flat_map(|premise| premise.ruled_out(layout));
        let relies_on = sorted_set(ruled_out.filter(|&mark| board.was_struck(mark)).map(public));
        Self {
            technique: deduction.technique,
            rating: Rating::from_tenths(deduction.tenths()),
            text: format!("{} {}", deduction.why, conclusion(board, deduction)),
            place: deduction.place.into_iter().map(public).collect(),
            eliminate: deduction.eliminate.iter().copied().map(public).collect(),
            areas: focus.iter().map(|&clue| layout.model.area(clue)).collect(),
            houses: focus.iter().filter_map(|&clue| layout.public_house(clue)).collect(),
            rules_out: sorted_set(rivals.map(public)),
            needs_candidates: deduction.tenths() > PLAIN_TENTHS
                || deduction.place.is_none()
                || !relies_on.is_empty(),
            relies_on,
            cells: sorted_set(candidates.iter().map(|candidate| candidate.cell)),
            candidates,
            links: links
                .map(|link| Link {
                    from: public(link.from),
                    to: public(link.to),
                    strong: link.strong,
                })
                .collect(),
        }
    }
}

/// The technique, its rating and the text, on one line.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}): {}", capitalised(self.technique.name()), self.rating, self.text)
    }
}

fn conclusion(board: &Board, deduction: &Deduction) -> String {
    match deduction.place {
        Some(mark) => {
            format!("Write {} in {}.", digit_name(mark.digit), board.cell_name(mark.cell))
        }
        None => format!("Remove {}.", board.removals_name(&deduction.eliminate)),
    }
}

fn sorted_set<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

pub(super) fn names<S: Serializer>(
    items: &[impl ToString],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(items.iter().map(ToString::to_string))
}

/// A grid with its candidates, on which steps can be played one after another.
///
/// It serialises as `{"grid": "53..7…", "candidates": ["", "", "124", …]}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Sheet {
    #[cfg_attr(feature = "openapi", schema(value_type = Grid))]
    grid: Filling,
    #[serde(serialize_with = "names")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<String>))]
    candidates: Vec<Digits>,
    /// Its boxes, if the puzzle is classic.
    #[serde(skip)]
    shape: Option<Shape>,
}

impl Sheet {
    pub(super) fn new(grid: Filling, board: &Board) -> Self {
        let candidates = (0..board.layout.cell_count())
            .map(|cell| Digits::from_bits(board.digits(cell)))
            .collect();
        let shape = grid.frame().shape().filter(|_| board.layout.is_classic);
        Self { grid, candidates, shape }
    }

    /// The digits that are filled in, of a puzzle whose frame is a [`Shape`].
    ///
    /// # Panics
    /// For a Samurai, or a size without boxes. [`Sheet::filling`] serves every puzzle.
    pub fn grid(&self) -> &Grid {
        self.grid.as_grid().expect("the frame is a shape")
    }

    /// The digits that are filled in.
    pub fn filling(&self) -> &Filling {
        &self.grid
    }

    /// The candidates of each cell in reading order. A filled cell has none.
    pub fn candidates(&self) -> &[Digits] {
        &self.candidates
    }

    /// Plays a step.
    ///
    /// # Panics
    /// If the step is for a larger grid.
    pub fn apply(&mut self, step: &Step) {
        let frame = self.grid.frame();
        for &Placement { cell, digit } in step.eliminate.iter().chain(&step.rules_out) {
            self.candidates[frame.index_of(cell)] -= Digits::only(digit);
        }
        for &Placement { cell, digit } in &step.place {
            self.grid.set(cell, digit);
            self.candidates[frame.index_of(cell)] = Digits::NONE;
            // A step from another sheet knows nothing of this one's marks.
            for peer in self.shape.iter().flat_map(|shape| shape.peers(cell)) {
                self.candidates[frame.index_of(peer)] -= Digits::only(digit);
            }
        }
    }
}
