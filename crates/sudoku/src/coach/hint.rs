//! The steps to the next digit, told in as much detail as the player wants.

use std::collections::BTreeSet;

use serde::Serialize;

use super::deduction::Deduction;
use super::layout::Layout;
use super::path::Path;
use super::words::{and, capitalised};
use super::{Error, Sheet, Step};
use crate::Cell;

/// How much of a hint to give away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Detail {
    /// Where to look.
    Where,
    /// Where to look, and for which technique.
    Technique,
    /// The whole reasoning and the digit.
    Step,
}

/// Help towards the next digit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Hint {
    /// The player's wrong digits. If there are any, the hint is about them and has no steps.
    pub mistakes: Vec<Cell>,
    /// Whether the puzzle has just one solution.
    pub unique: bool,
    /// The grid and candidates that the first step works on.
    pub start: Sheet,
    /// The eliminations that the next digit needs, then the step that places it. Empty for a full
    /// grid.
    pub steps: Vec<Step>,
}

impl Hint {
    pub(super) fn new(mut path: Path) -> Result<Self, Error> {
        path.search.is_hint = true;
        let (start, mut board) = (path.start(), path.board.clone());
        let mut deductions: Vec<Deduction> = Vec::new();
        while path.mistakes.is_empty() && deductions.last().is_none_or(|last| last.place.is_none())
        {
            let Some(deduction) = path.next()? else { break };
            deduction.apply(&mut path.board);
            deductions.push(deduction);
        }
        drop_unneeded(&mut deductions, board.layout);
        let mut steps = Vec::new();
        for deduction in &deductions {
            steps.push(Step::new(&board, deduction));
            deduction.apply(&mut board);
        }
        Ok(Self { mistakes: path.mistakes, unique: board.unique, start, steps })
    }

    /// The hint in words. With [`Detail::Step`] there is one line for each step.
    pub fn text(&self, detail: Detail) -> String {
        if let Some(mistakes) = mistakes_sentence(&self.mistakes) {
            return mistakes;
        }
        let Some(first) = self.steps.first() else { return "The puzzle is solved.".into() };
        let place = format!("Look at {}.", and(first.areas.iter().map(|area| &area.name)));
        match detail {
            Detail::Where => place,
            Detail::Technique if self.steps.len() == 1 => format!("{place} {}", about(first)),
            Detail::Technique => {
                let rest: Vec<&str> =
                    self.steps[1..].iter().map(|step| step.technique.name()).collect();
                format!("{place} {} After that: {}.", about(first), rest.join(", then "))
            }
            Detail::Step => self.steps.iter().map(Step::to_string).collect::<Vec<_>>().join("\n"),
        }
    }
}

fn about(step: &Step) -> String {
    format!("{}: {}", capitalised(step.technique.name()), step.technique.summary())
}

pub(super) fn mistakes_sentence(mistakes: &[Cell]) -> Option<String> {
    match mistakes {
        [] => None,
        [cell] => Some(format!("Your digit in {cell} is wrong. Erase it first.")),
        cells => Some(format!("Your digits in {} are wrong. Erase them first.", and(cells))),
    }
}

/// Works back from the placement, and keeps only the eliminations that a kept step's premises rely
/// on.
fn drop_unneeded(deductions: &mut Vec<Deduction>, layout: &Layout) {
    let mut needed = BTreeSet::new();
    let is_kept =
        |deduction: &Deduction| deduction.place.is_some() || !deduction.eliminate.is_empty();
    for deduction in deductions.iter_mut().rev() {
        deduction.eliminate.retain(|mark| needed.contains(mark));
        if is_kept(deduction) {
            needed.extend(deduction.premises.iter().flat_map(|premise| premise.ruled_out(layout)));
        }
    }
    deductions.retain(is_kept);
}
