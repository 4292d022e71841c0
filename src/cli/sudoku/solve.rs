//! `solve`.

use std::fmt::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use unpuzzle_app::sudoku::picture::Overlay;
use unpuzzle_app::sudoku::puzzle::Puzzle;
use unpuzzle_app::sudoku::records::Solved;
use unpuzzle_app::sudoku::relaxation::relaxable;
use unpuzzle_app::sudoku::verdict::{Verdict, Verification};
use unpuzzle_sudoku::relaxation::DEFAULT_SWEEPS;
use unpuzzle_sudoku::variant::{Outcome, Sudoku};
use unpuzzle_sudoku::{Diagnosis, Method, Solver};

use super::batch::Batch;
use super::drawing::{Drawing, cell_names};
use super::input::Inputs;
use super::overlay;
use super::reply::{Form, Reply};
use crate::cli::{Exit, Flags, paths};

pub const EXAMPLES: &str = "\
Examples:
  unpuzzle sudoku solve page.jpg --overlay solved.jpg
  unpuzzle sudoku solve page.jpg --set r3c4=7
  unpuzzle sudoku solve puzzles.txt > solutions.txt
  unpuzzle sudoku solve --method relaxation --trace sweeps.csv 1.....2..3.....4";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub inputs: Inputs,
    /// How to solve
    #[arg(long, default_value = "fast", value_parser = method_parser(|_| true))]
    method: Method,
    /// Draw the missing digits into the photo, mark mistakes, and save it as this file
    #[arg(long, value_name = "FILE")]
    pub overlay: Option<PathBuf>,
    /// Compare each answer with the solution that the file lists beside the puzzle
    #[arg(long)]
    verify: bool,
    /// Write the consistency after each sweep of a relaxation to this CSV file
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Sweeps that a relaxation may make on one puzzle
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SWEEPS)]
    sweeps: u64,
    /// Seed for a relaxation's random starts
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Args {
    /// These inputs, with every option at its default.
    pub fn new(inputs: Inputs) -> Self {
        Self {
            inputs,
            method: Method::Fast,
            overlay: None,
            verify: false,
            trace: None,
            sweeps: DEFAULT_SWEEPS,
            seed: 0,
        }
    }
}

/// Parses the names of the methods that a command offers.
pub fn method_parser(offered: fn(Method) -> bool) -> impl TypedValueParser<Value = Method> {
    let names =
        Method::ALL.iter().filter(move |&&method| offered(method)).map(|method| method.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Method>())
}

pub fn run(args: &Args, flags: &Flags) -> anyhow::Result<Exit> {
    args.inputs.check_overlay(args.overlay.as_deref())?;
    let solver = args.inputs.solver().method(args.method).sweeps(args.sweeps).seed(args.seed);
    let batch = Batch::new(&args.inputs, flags).asking();
    match &args.trace {
        Some(path) => run_traced(args, &solver, batch, path),
        None => batch.for_each_with(
            |puzzles| Sudoku::solve_all(puzzles, &solver),
            |puzzle, outcome, reply| answer(args, &solver, puzzle, outcome, reply),
        ),
    }
}

fn run_traced(args: &Args, solver: &Solver, batch: Batch, path: &Path) -> anyhow::Result<Exit> {
    ensure!(!args.method.is_exhaustive(), "--trace records a relaxation: add --method relaxation");
    paths::refuse_overwrite(path, &args.inputs.files())?;
    let trace = Mutex::new((0, String::from("puzzle,sweep,restarts,consistency\n")));
    let exit = batch.one_at_a_time(true).for_each(|puzzle, reply| {
        let (puzzles, table) = &mut *trace.lock().unwrap_or_else(PoisonError::into_inner);
        *puzzles += 1;
        let outcome = solver.watch(relaxable(&puzzle.sudoku)?, |sweep| {
            let _ = writeln!(
                table,
                "{puzzles},{},{},{:.4}",
                sweep.number(),
                sweep.restarts(),
                sweep.consistency()
            );
            ControlFlow::Continue(())
        });
        answer(args, solver, puzzle, outcome.into(), reply)
    })?;
    let (puzzles, table) = trace.into_inner().unwrap_or_else(PoisonError::into_inner);
    if puzzles > 0 {
        paths::write(path, table.as_bytes())?;
    }
    Ok(exit)
}

fn answer(
    args: &Args,
    solver: &Solver,
    puzzle: &Puzzle,
    outcome: Outcome,
    reply: &mut Reply,
) -> anyhow::Result<()> {
    if !args.method.is_exhaustive() {
        relaxable(&puzzle.sudoku)?;
    }
    let verdict = Verdict::explaining(solver, &puzzle.sudoku, outcome);
    let verification = args.verify.then(|| verdict.verify(puzzle.listed_solution.as_ref()));
    match (reply.form, verdict.solution()) {
        (Form::Json, _) => reply.json(puzzle, Solved::new(&verdict, verification.as_ref()))?,
        (Form::Terminal, _) => draw(solver, puzzle, &verdict, reply),
        (Form::Piped, Some(solution)) => reply.spelled(puzzle, solution),
        (Form::Piped, None) => reply.line(verdict.outcome.status()),
    }
    match (&verdict.diagnosis, verification) {
        (Some(Diagnosis::GaveUp), _) => reply.negative(puzzle, reason_for_giving_up(args)),
        (Some(diagnosis), _) => reply.negative(puzzle, diagnosis),
        (None, Some(Verification::Differs(cells))) => {
            let cells = cell_names(&cells, ", ");
            reply.negative(puzzle, format_args!("the listed solution differs at {cells}"));
        }
        (None, Some(Verification::NothingToCompare)) => {
            reply.negative(puzzle, "no whole solution is listed to verify against");
        }
        (None, _) => {}
    }
    let overlay = verdict.solution().map_or(Overlay::Mistakes(&[]), Overlay::Solution);
    if let Some(path) = &args.overlay
        && let Err(error) = overlay::save(path, puzzle, overlay)
    {
        reply.error(puzzle, error);
    }
    Ok(())
}

fn draw(solver: &Solver, puzzle: &Puzzle, verdict: &Verdict, reply: &mut Reply) {
    let (cells, meaning) = match &verdict.diagnosis {
        Some(diagnosis) => (diagnosis.cells(), "look here"),
        None => (verdict.corrected(solver, &puzzle.sudoku), "corrected"),
    };
    reply.line(reply.name(puzzle));
    reply.line(Drawing::of(puzzle).solution(verdict.solution()).marking(&cells, meaning));
    if let Some(sweeps) = verdict.sweeps() {
        reply.line(format_args!(
            "A valid grid after {sweeps} sweeps. Relaxation does not prove that it is the only one."
        ));
    }
}

fn reason_for_giving_up(args: &Args) -> String {
    let seconds = args.inputs.timeout.as_secs_f64();
    match args.method {
        method if method.is_exhaustive() => {
            format!("gave up after {seconds} s; --timeout allows more")
        }
        Method::RelaxationCells => {
            "gave up: relaxation-cells did not settle on a valid grid".into()
        }
        method => format!(
            "gave up: {method} found no valid grid within {} sweeps and {seconds} s",
            args.sweeps
        ),
    }
}
