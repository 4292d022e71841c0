//! Which cells to look at when a puzzle has no solution or several, and which of a player's digits
//! are wrong.

use std::fmt;
use std::time::{Duration, Instant};

use crate::{Cell, Clash, Grid, Outcome, Placement, Position, Solver};

/// Looking for suspects takes one search for each given, so it has a limit of its own.
const SUSPECTS_TIME: Duration = Duration::from_secs(2);

/// A sentence names no more cells or clashes than this.
const MAX_NAMED: usize = 12;

/// Why a puzzle has no single answer. It prints as a sentence that names the cells to look at.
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
}

impl Diagnosis {
    /// The [`Outcome::status`] that it explains.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Clashes(_) | Self::WrongGiven(_) | Self::Contradiction(_) => "none",
            Self::Ambiguous(_) => "multiple",
            Self::GaveUp => "gave_up",
        }
    }

    /// The cells to look at, in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Clashes(clashes) => clashing_cells(clashes),
            Self::WrongGiven(cells) | Self::Contradiction(cells) | Self::Ambiguous(cells) => {
                cells.clone()
            }
            Self::GaveUp => Vec::new(),
        }
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clashes(clashes) => write!(f, "no solution: {}", listed(clashes, "; ")),
            Self::WrongGiven(cells) if cells.len() == 1 => {
                write!(f, "no solution: look at {}, without which there would be one", cells[0])
            }
            Self::WrongGiven(cells) => {
                write!(
                    f,
                    "no solution: look at {}; without any one of them there would be one",
                    listed(cells, ", ")
                )
            }
            Self::Contradiction(cells) => {
                write!(f, "no solution: {} cannot all be right", listed(cells, ", "))
            }
            Self::Ambiguous(cells) => {
                write!(
                    f,
                    "several solutions, so a given may be missing: two of them differ at {}",
                    listed(cells, ", ")
                )
            }
            Self::GaveUp => f.write_str("gave up before finding the answer"),
        }
    }
}

fn listed(items: &[impl ToString], separator: &str) -> String {
    let named: Vec<String> = items.iter().take(MAX_NAMED).map(ToString::to_string).collect();
    match items.len() - named.len() {
        0 => named.join(separator),
        more => format!("{} and {more} more", named.join(separator)),
    }
}

fn clashing_cells(clashes: &[Clash]) -> Vec<Cell> {
    let mut cells: Vec<Cell> = clashes.iter().flat_map(|clash| clash.cells).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The verdict on a player's digits. It gives no answer away.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The entries that are in no solution of the givens, in reading order.
    pub mistakes: Vec<Cell>,
    /// What is wrong with the puzzle itself, if it has no single solution.
    pub diagnosis: Option<Diagnosis>,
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
                    suspects(puzzle)
                } else {
                    Diagnosis::Clashes(clashes)
                })
            }
        }
    }

    /// Finds the player's wrong digits.
    ///
    /// If the givens have several solutions, an entry is a mistake when it is in none of them, or
    /// clashes with another. If they have none, only entries that clash are named.
    ///
    /// ```
    /// use unpuzzle_sudoku::{Position, Solver};
    ///
    /// let position = Position::new("1... ..2. .3.. ...4".parse()?).with_entries(".23. .... .... ....".parse()?)?;
    /// assert_eq!(Solver::new().check(&position).mistakes, ["r1c3".parse()?]);
    /// # Ok::<(), unpuzzle_sudoku::Error>(())
    /// ```
    pub fn check(&self, position: &Position) -> Check {
        let (givens, entries) = (position.givens(), position.entries());
        let exhaustive = self.exhaustive();
        let outcome = exhaustive.solve(givens);
        let clashing = if outcome.solution().is_some() {
            vec![]
        } else {
            clashing_cells(&position.filled().clashes())
        };
        let deadline = Instant::now() + SUSPECTS_TIME;
        let is_wrong = |entry: &Placement| match &outcome {
            Outcome::Unique(solution) => solution.get(entry.cell) != entry.digit,
            _ if clashing.contains(&entry.cell) => true,
            Outcome::Multiple(..) => {
                count_by(deadline, &changed(givens, entry.cell, entry.digit)) == Some(0)
            }
            _ => false,
        };
        let mistakes = entries.filled().filter(is_wrong).map(|entry| entry.cell).collect();
        Check { mistakes, diagnosis: self.diagnose(givens, &outcome) }
    }
}

fn changed(grid: &Grid, cell: Cell, digit: u8) -> Grid {
    let mut grid = grid.clone();
    grid.set(cell, digit);
    grid
}

/// The number of solutions up to 2, or `None` if the time ran out.
fn count_by(deadline: Instant, puzzle: &Grid) -> Option<u64> {
    let count =
        Solver::new().timeout(deadline.checked_duration_since(Instant::now())?).count(puzzle, 2);
    (!count.gave_up).then_some(count.solutions)
}

/// Blames one given if that is enough; else drops every given that the contradiction does not need.
fn suspects(puzzle: &Grid) -> Diagnosis {
    let deadline = Instant::now() + SUSPECTS_TIME;
    let cells: Vec<Cell> = puzzle.filled().map(|given| given.cell).collect();
    let solvable_without =
        |cell: &Cell| count_by(deadline, &changed(puzzle, *cell, 0)).is_some_and(|count| count > 0);
    let to_blame: Vec<Cell> = cells.iter().copied().filter(solvable_without).collect();
    if !to_blame.is_empty() {
        return Diagnosis::WrongGiven(to_blame);
    }
    let mut core = puzzle.clone();
    for cell in cells {
        let fewer = changed(&core, cell, 0);
        if count_by(deadline, &fewer) == Some(0) {
            core = fewer;
        }
    }
    Diagnosis::Contradiction(core.filled().map(|given| given.cell).collect())
}
