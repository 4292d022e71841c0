//! No step may place a wrong digit or remove a true candidate.

use std::path::Path;

use anyhow::{Context, ensure};
use rayon::prelude::*;
use unpuzzle_sudoku::coach::{Coach, Step, Technique};
use unpuzzle_sudoku::{Grid, Position};

pub fn report(file: &Path) -> anyhow::Result<()> {
    let puzzles = super::files::rated_puzzles(file)?;
    let checked =
        puzzles.par_iter().map(|(puzzle, _)| check(puzzle).with_context(|| puzzle.to_string()));
    let [steps, trials, hint_steps] =
        checked.try_reduce(|| [0; 3], |a, b| Ok([0, 1, 2].map(|index| a[index] + b[index])))?;
    println!(
        "{}: {} puzzles solved in {steps} steps ({trials} trials), \
         and again by hints in {hint_steps} steps; none is wrong",
        file.display(),
        puzzles.len()
    );
    Ok(())
}

/// Returns the numbers of steps, of trials among them, and of steps in hints.
fn check(puzzle: &Grid) -> anyhow::Result<[usize; 3]> {
    let solution = puzzle.solve().solution().context("no single solution")?.clone();
    let explanation = Coach::new().explain(&Position::new(puzzle.clone()))?;
    let mut sheet = explanation.start.clone();
    for step in &explanation.steps {
        check_step(step, &solution)?;
        sheet.apply(step);
    }
    ensure!(*sheet.grid() == solution, "the path stops short");
    let (mut entries, mut hint_steps) = (puzzle.clone(), 0);
    while entries != solution {
        let hint =
            Coach::new().hint(&Position::new(puzzle.clone()).with_entries(entries.clone())?)?;
        hint.steps.iter().try_for_each(|step| check_step(step, &solution))?;
        entries.place(
            *hint
                .steps
                .last()
                .and_then(|step| step.place.first())
                .context("a hint places no digit")?,
        )?;
        hint_steps += hint.steps.len();
    }
    let trials = explanation.steps.iter().filter(|step| step.technique == Technique::Trial).count();
    Ok([explanation.steps.len(), trials, hint_steps])
}

fn check_step(step: &Step, solution: &Grid) -> anyhow::Result<()> {
    ensure!(
        step.place.iter().all(|mark| solution.get(mark.cell) == mark.digit),
        "wrong digit: {step}"
    );
    ensure!(
        step.eliminate.iter().all(|mark| solution.get(mark.cell) != mark.digit),
        "true candidate removed: {step}"
    );
    Ok(())
}
