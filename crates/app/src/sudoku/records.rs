//! The JSON that the command line and the JavaScript package give for a Sudoku, kept apart from
//! the working types so that either can change alone.

use serde::Serialize;
use unpuzzle_sudoku::coach::{self, Detail, Hint, Sheet, Step};
use unpuzzle_sudoku::format::{Json, Notation, Spelled};
use unpuzzle_sudoku::variant::Filling;
use unpuzzle_sudoku::{Cell, Check, Count, Diagnosis};

use super::puzzle::Puzzle;
use super::verdict::{Verdict, Verification};

/// The fields that every object about a puzzle has, and then the job's own.
#[derive(Serialize)]
pub struct Record<'a, T> {
    source: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(flatten)]
    puzzle: Json<'a>,
    doubtful: &'a [Cell],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    doubtful_cages: &'a [usize],
    #[serde(skip_serializing_if = "Option::is_none")]
    corners: Option<[[f32; 2]; 4]>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [String],
    #[serde(flatten)]
    more: Spelled<T>,
}

impl<'a, T: Serialize> Record<'a, T> {
    /// `source` names the input.
    pub fn new(source: &'a str, puzzle: &'a Puzzle, more: T) -> Self {
        let to_a_tenth = |pixels: f32| (pixels * 10.0).round() / 10.0;
        let corners = puzzle.photo.as_ref().map(|photo| photo.reading.corners());
        Self {
            source,
            line: puzzle.line,
            puzzle: Json::new(&puzzle.sudoku, puzzle.notation),
            doubtful: &puzzle.doubtful,
            doubtful_cages: puzzle
                .photo
                .as_ref()
                .map_or(&[], |photo| photo.reading.doubtful_cages()),
            corners: corners.map(|corners| corners.map(|at| [at.x, at.y].map(to_a_tenth))),
            warnings: &puzzle.warnings,
            more: puzzle.notation.spelled(more),
        }
    }

    /// For fields that must not be put into the puzzle's symbols, such as a link.
    pub fn verbatim(source: &'a str, puzzle: &'a Puzzle, more: T) -> Self
    where
        T: Copy,
    {
        Self { more: Notation::Usual.spelled(more), ..Self::new(source, puzzle, more) }
    }
}

/// Stands in for the answer to an input that gave no puzzle.
#[derive(Serialize)]
pub struct Failed<'a> {
    /// Why not.
    pub error: &'a str,
    /// The input's name.
    pub source: &'a str,
}

/// The fields for a puzzle with no single solution.
#[derive(Serialize)]
pub struct Trouble {
    reason: String,
    look_at: Vec<Cell>,
}

impl From<&Diagnosis> for Trouble {
    fn from(diagnosis: &Diagnosis) -> Self {
        Self { reason: diagnosis.to_string(), look_at: diagnosis.cells() }
    }
}

/// The fields of `solve`.
#[derive(Serialize)]
pub struct Solved<'a> {
    status: &'static str,
    solution: Option<&'a Filling>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sweeps: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<bool>,
    #[serde(flatten)]
    trouble: Option<Trouble>,
}

impl<'a> Solved<'a> {
    /// `verification` is given if the user asked for it.
    pub fn new(verdict: &'a Verdict, verification: Option<&Verification>) -> Self {
        Self {
            status: verdict.outcome.status(),
            solution: verdict.solution(),
            sweeps: verdict.sweeps(),
            verified: verification.map(|verification| *verification == Verification::Same),
            trouble: verdict.diagnosis.as_ref().map(Trouble::from),
        }
    }
}

/// The fields of `count`.
#[derive(Serialize)]
pub struct Counted {
    count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'static str>,
}

impl From<&Count> for Counted {
    fn from(count: &Count) -> Self {
        Self { count: count.solutions, status: count.gave_up.then_some("gave_up") }
    }
}

/// The fields of `check`.
#[derive(Serialize)]
pub struct Checked<'a> {
    status: &'static str,
    mistakes: &'a [Cell],
    #[serde(flatten)]
    trouble: Option<Trouble>,
}

impl<'a> From<&'a Check> for Checked<'a> {
    fn from(check: &'a Check) -> Self {
        let trouble = check.diagnosis.as_ref().map(Trouble::from);
        Self { status: check.status(), mistakes: &check.mistakes, trouble }
    }
}

/// The fields of `hint`, `explain` and `rate`.
#[derive(Serialize)]
pub struct Coached<T> {
    status: &'static str,
    #[serde(flatten)]
    more: T,
}

impl<T> Coached<T> {
    /// For a puzzle with a solution, which may not be `unique`.
    pub fn new(unique: bool, more: T) -> Self {
        Self { status: if unique { "unique" } else { "multiple" }, more }
    }
}

impl From<&coach::Error> for Coached<Trouble> {
    fn from(error: &coach::Error) -> Self {
        Self { status: error.status(), more: error.diagnosis().into() }
    }
}

/// As much of a hint as the player asked for.
#[derive(Serialize)]
pub struct Hinted<'a> {
    /// In words.
    pub hint: String,
    mistakes: &'a [Cell],
    start: &'a Sheet,
    /// Empty below the last level, where they would give the answer away.
    pub steps: &'a [Step],
}

impl<'a> Hinted<'a> {
    /// Tells `hint` in this much detail.
    pub fn new(hint: &'a Hint, detail: Detail) -> Self {
        let steps = if detail == Detail::Step { &hint.steps[..] } else { &[] };
        Self { hint: hint.text(detail), mistakes: &hint.mistakes, start: &hint.start, steps }
    }
}
