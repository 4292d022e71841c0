//! Which cells to look at when a puzzle has no solution or several.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};
use web_time::Instant;

use crate::cell::in_order;
use crate::grid::{Filled, clashing_cells};
use crate::{Area, Breach, Cell, Clash, Count, Grid, Outcome, Solver};

/// Looking for suspects takes one search for each given, so it has a limit of its own.
pub(crate) const SUSPECTS_TIME: Duration = Duration::from_secs(2);

/// A sentence names no more cells or clashes than this.
const MAX_NAMED: usize = 12;

/// Why a puzzle has no single answer. It prints as a sentence that names the cells to look at.
///
/// It serialises with that sentence as `text`, its two halves as `headline` and `detail`, and with
/// `status`, `kind` and `cells`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagnosis {
    /// Givens break the rules outright.
    Clashes(Vec<Clash>),
    /// No solution, though no givens clash. Removing any one of these givens makes the puzzle
    /// solvable.
    WrongGiven(Vec<Cell>),
    /// No solution, and no single given is to blame. These givens cannot all be right.
    Contradiction(Vec<Cell>),
    /// Several solutions, two of which differ in these cells.
    Ambiguous(Vec<Cell>),
    /// The search ended without an answer.
    GaveUp,
    /// [`Diagnosis::Clashes`] for a puzzle with rules beyond the classic ones.
    Breaches(Vec<Breach>),
    /// No solution, and no single given is to blame. Removing any one of these cages or other
    /// clues makes the puzzle solvable.
    WrongClue(Vec<Area>),
}

impl Diagnosis {
    /// The [`Outcome::status`] that it explains.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Clashes(_)
            | Self::Breaches(_)
            | Self::WrongGiven(_)
            | Self::Contradiction(_)
            | Self::WrongClue(_) => "none",
            Self::Ambiguous(_) => "multiple",
            Self::GaveUp => "gave_up",
        }
    }

    /// The cells to look at, in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Clashes(clashes) => clashing_cells(clashes),
            Self::Breaches(breaches) => in_order(breaches.iter().flat_map(|it| it.cells.clone())),
            Self::WrongGiven(cells) | Self::Contradiction(cells) | Self::Ambiguous(cells) => {
                cells.clone()
            }
            Self::WrongClue(clues) => in_order(clues.iter().flat_map(|it| it.cells.clone())),
            Self::GaveUp => Vec::new(),
        }
    }

    /// The verdict, without the cells.
    fn headline(&self) -> &'static str {
        match self {
            Self::Clashes(_)
            | Self::Breaches(_)
            | Self::WrongGiven(_)
            | Self::Contradiction(_)
            | Self::WrongClue(_) => "no solution",
            Self::Ambiguous(_) => "several solutions, so a given may be missing",
            Self::GaveUp => "gave up before finding the answer",
        }
    }

    /// The cells to look at, in words.
    fn detail(&self) -> Option<String> {
        let named = || listed(&self.cells(), ", ");
        let look_at = |names: String, count: usize| match count {
            1 => format!("look at {names}, without which there would be one"),
            _ => format!("look at {names}; without any one of them there would be one"),
        };
        Some(match self {
            Self::Clashes(clashes) => listed(clashes, "; "),
            Self::Breaches(breaches) => listed(breaches, "; "),
            Self::WrongGiven(cells) => look_at(named(), cells.len()),
            Self::WrongClue(clues) => {
                let names: Vec<&String> = clues.iter().map(|clue| &clue.name).collect();
                look_at(listed(&names, ", "), clues.len())
            }
            Self::Contradiction(cells) if cells.is_empty() => {
                "its rules cannot all be kept, whatever the givens".into()
            }
            Self::Contradiction(_) => format!("{} cannot all be right", named()),
            Self::Ambiguous(_) => format!("two of them differ at {}", named()),
            Self::GaveUp => return None,
        })
    }

    fn kind(&self) -> &'static str {
        match self {
            Self::Clashes(_) | Self::Breaches(_) => "clashes",
            Self::WrongGiven(_) => "wrong_given",
            Self::WrongClue(_) => "wrong_clue",
            Self::Contradiction(_) => "contradiction",
            Self::Ambiguous(_) => "ambiguous",
            Self::GaveUp => "gave_up",
        }
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.headline())?;
        self.detail().map_or(Ok(()), |detail| write!(f, ": {detail}"))
    }
}

/// Why the givens have no single solution.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub(crate) struct Problem {
    status: &'static str,
    kind: &'static str,
    /// The headline and the detail, as one sentence.
    text: String,
    headline: &'static str,
    detail: Option<String>,
    /// The cells to look at.
    cells: Vec<Cell>,
}

impl Serialize for Diagnosis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = Problem {
            status: self.status(),
            kind: self.kind(),
            text: self.to_string(),
            headline: self.headline(),
            detail: self.detail(),
            cells: self.cells(),
        };
        fields.serialize(serializer)
    }
}

fn listed(items: &[impl ToString], separator: &str) -> String {
    let named: Vec<String> = items.iter().take(MAX_NAMED).map(ToString::to_string).collect();
    match items.len() - named.len() {
        0 => named.join(separator),
        more => format!("{} and {more} more", named.join(separator)),
    }
}

impl Solver {
    /// Explains what solving the puzzle found. `None` if it found the answer.
    ///
    /// ```
    /// use unpuzzle_sudoku::{Grid, Solver};
    ///
    /// let puzzle: Grid = "1..1 .... .... ....".parse()?;
    /// let diagnosis = Solver::new().diagnose(&puzzle, &puzzle.solve()).unwrap();
    /// assert_eq!(diagnosis.to_string(), "no solution: r1c1 and r1c4 both hold 1 in row 1");
    /// # Ok::<(), unpuzzle_sudoku::Error>(())
    /// ```
    pub fn diagnose(&self, puzzle: &Grid, outcome: &Outcome) -> Option<Diagnosis> {
        match outcome {
            Outcome::Unique(_) | Outcome::Solved { .. } => None,
            Outcome::Multiple(..) => Some(Diagnosis::Ambiguous(outcome.differing_cells())),
            Outcome::GaveUp => Some(Diagnosis::GaveUp),
            Outcome::None => {
                let clashes = puzzle.clashes();
                Some(if clashes.is_empty() {
                    suspects(puzzle, |grid, timeout| Solver::new().timeout(timeout).count(grid, 1))
                } else {
                    Diagnosis::Clashes(clashes)
                })
            }
        }
    }
}

fn changed<G: Filled>(grid: &G, cell: Cell, digit: u8) -> G {
    let mut grid = grid.clone();
    grid.write(cell, digit);
    grid
}

/// Blames one given if that is enough; else drops every given that the contradiction does not need.
/// `count` looks for one solution of a grid, within a time.
pub(crate) fn suspects<G: Filled>(puzzle: &G, count: impl Fn(&G, Duration) -> Count) -> Diagnosis {
    let deadline = Instant::now() + SUSPECTS_TIME;
    let is_solvable = |grid: &G| {
        let count = count(grid, deadline.checked_duration_since(Instant::now())?);
        (!count.gave_up).then_some(count.solutions > 0)
    };
    let cells: Vec<Cell> = puzzle.placements().iter().map(|given| given.cell).collect();
    let solvable_without = |cell: &Cell| is_solvable(&changed(puzzle, *cell, 0)) == Some(true);
    let to_blame: Vec<Cell> = cells.iter().copied().filter(solvable_without).collect();
    if !to_blame.is_empty() {
        return Diagnosis::WrongGiven(to_blame);
    }
    let mut core = puzzle.clone();
    for cell in cells {
        let fewer = changed(&core, cell, 0);
        if is_solvable(&fewer) == Some(false) {
            core = fewer;
        }
    }
    Diagnosis::Contradiction(core.placements().iter().map(|given| given.cell).collect())
}
