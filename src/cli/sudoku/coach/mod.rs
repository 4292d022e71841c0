//! `hint`, `explain` and `rate`.

mod sketch;

use sketch::Sketch;
use unpuzzle_app::sudoku::puzzle::Puzzle;
use unpuzzle_app::sudoku::records::{Coached, Hinted};
use unpuzzle_sudoku::Cell;
use unpuzzle_sudoku::coach::{self, Coach, Detail, Explanation, Grade, Hint, Sheet, Step};

use super::batch::Batch;
use super::drawing::{Drawing, cell_names};
use super::input::Inputs;
use super::reply::{Form, Reply};
use crate::cli::{Exit, Flags};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Get help with the next digit, from where you are
    #[command(after_help = "\
Examples:
  unpuzzle sudoku hint page.jpg --level 1
  unpuzzle sudoku hint saved-game.sdk")]
    Hint {
        #[command(flatten)]
        inputs: Inputs,
        /// How much to tell: 1 where to look, 2 which technique, 3 the whole step
        #[arg(long, value_name = "N", default_value_t = 3)]
        #[arg(value_parser = clap::value_parser!(u8).range(1..=3))]
        level: u8,
    },
    /// Show every step to the solution
    #[command(after_help = "Example:\n  unpuzzle sudoku explain page.jpg")]
    Explain {
        #[command(flatten)]
        inputs: Inputs,
    },
    /// Rate puzzles on the Sukaku Explainer scale, and name their hardest technique
    #[command(after_help = "Example:\n  unpuzzle sudoku rate puzzles.txt")]
    Rate {
        #[command(flatten)]
        inputs: Inputs,
    },
}

pub fn run(command: Command, flags: &Flags) -> anyhow::Result<Exit> {
    let (Command::Hint { inputs, .. } | Command::Explain { inputs } | Command::Rate { inputs }) =
        &command;
    let coach = Coach::new().timeout(inputs.timeout);
    Batch::new(inputs, flags).asking().for_each(|puzzle, reply| {
        let answered = match command {
            Command::Hint { level, .. } => {
                let detail =
                    [Detail::Where, Detail::Technique, Detail::Step][usize::from(level) - 1];
                puzzle.sudoku.hint(&coach).map(|found| hint(puzzle, &found, detail, reply))
            }
            Command::Explain { .. } => {
                puzzle.sudoku.explain(&coach).map(|found| explain(puzzle, &found, reply))
            }
            Command::Rate { .. } => {
                puzzle.sudoku.rate(&coach).map(|grade| rate(puzzle, grade, reply))
            }
        };
        answered.unwrap_or_else(|error| refuse(puzzle, &error, reply))
    })
}

fn hint(puzzle: &Puzzle, hint: &Hint, detail: Detail, reply: &mut Reply) -> anyhow::Result<()> {
    let hinted = Hinted::new(hint, detail);
    let steps = hinted.steps;
    match reply.form {
        Form::Json => reply.json(puzzle, Coached::new(hint.unique, hinted))?,
        Form::Piped => reply.spelled(puzzle, hinted.hint),
        Form::Terminal if steps.is_empty() => {
            let areas = hint.steps.first().map_or(&[][..], |step| &step.areas);
            let empty: Vec<Cell> = areas
                .iter()
                .flat_map(|area| area.cells.iter().copied())
                .filter(|&cell| hint.start.filling().get(cell) == 0)
                .collect();
            let (cells, meaning) = if hint.mistakes.is_empty() {
                (&empty, "look here")
            } else {
                (&hint.mistakes, "wrong")
            };
            reply.line(reply.name(puzzle));
            reply.line(Drawing::of(puzzle).marking(cells, meaning));
            reply.spelled(puzzle, sketch::wrapped(&hint.text(detail)));
        }
        Form::Terminal => draw_steps(puzzle, &hint.start, steps, |_| true, reply),
    }
    report_faults(puzzle, &hint.mistakes, hint.unique, reply);
    Ok(())
}

fn explain(puzzle: &Puzzle, explanation: &Explanation, reply: &mut Reply) -> anyhow::Result<()> {
    let Explanation { start, steps, grade, .. } = explanation;
    if reply.form != Form::Json {
        let solved = steps.is_empty().then(|| "The puzzle is solved.".to_owned());
        explanation.correction().or(solved).into_iter().for_each(|text| reply.line(text));
    }
    match reply.form {
        Form::Json => reply.json(puzzle, Coached::new(explanation.unique, explanation))?,
        Form::Piped => steps.iter().for_each(|step| reply.spelled(puzzle, step)),
        Form::Terminal => {
            let solution = draw_steps_to_end(puzzle, start, steps, reply);
            reply.line(Drawing::of(puzzle).solution(Some(solution.filling())));
            reply.line(format_args!("{} steps. The hardest: {}", steps.len(), describe(*grade)));
        }
    }
    report_faults(puzzle, &explanation.mistakes, explanation.unique, reply);
    Ok(())
}

/// Singles are told in words only, or the few steps that need a picture would be lost among them.
fn draw_steps_to_end(puzzle: &Puzzle, start: &Sheet, steps: &[Step], reply: &mut Reply) -> Sheet {
    draw_steps(puzzle, start, steps, |step| step.candidates.len() > 1, reply);
    let mut sheet = start.clone();
    steps.iter().for_each(|step| sheet.apply(step));
    sheet
}

fn draw_steps(
    puzzle: &Puzzle,
    start: &Sheet,
    steps: &[Step],
    is_drawn: fn(&Step) -> bool,
    reply: &mut Reply,
) {
    reply.line(reply.name(puzzle));
    let mut sheet = start.clone();
    for (number, step) in (1..).zip(steps) {
        if is_drawn(step) {
            reply.line(format_args!("\n{}", Sketch { puzzle, sheet: &sheet, step }));
        }
        reply.spelled(
            puzzle,
            sketch::wrapped(&if steps.len() > 1 {
                format!("{number}. {step}")
            } else {
                step.to_string()
            }),
        );
        sheet.apply(step);
    }
}

fn report_faults(puzzle: &Puzzle, mistakes: &[Cell], unique: bool, reply: &mut Reply) {
    if !mistakes.is_empty() {
        reply.negative(puzzle, format_args!("wrong: {}", cell_names(mistakes, ", ")));
    }
    if !unique {
        let advice = "`sudoku solve` shows where they differ";
        reply.negative(
            puzzle,
            format_args!("several solutions, so a given may be missing: {advice}"),
        );
    }
}

fn rate(puzzle: &Puzzle, grade: Grade, reply: &mut Reply) -> anyhow::Result<()> {
    match reply.form {
        Form::Json => reply.json(puzzle, Coached::new(true, grade))?,
        Form::Piped => reply.line(format_args!("{}\t{}", grade.rating, technique_name(grade))),
        Form::Terminal => reply.line(format_args!("{}: {}", reply.name(puzzle), describe(grade))),
    }
    Ok(())
}

fn technique_name(grade: Grade) -> &'static str {
    grade.technique.map_or("already solved", |technique| technique.name())
}

/// "4.2, XY-wing (hard)".
pub fn describe(grade: Grade) -> String {
    format!("{}, {} ({})", grade.rating, technique_name(grade), grade.difficulty)
}

fn refuse(puzzle: &Puzzle, error: &coach::Error, reply: &mut Reply) -> anyhow::Result<()> {
    match (reply.form, error.diagnosis()) {
        (Form::Json, _) => reply.json(puzzle, Coached::from(error))?,
        (Form::Piped, _) => reply.line(error.status()),
        (Form::Terminal, diagnosis) => {
            reply.line(Drawing::of(puzzle).marking(&diagnosis.cells(), "look here"))
        }
    }
    let advice = if *error == coach::Error::GaveUp { "; --timeout allows more" } else { "" };
    reply.negative(puzzle, format_args!("{error}{advice}"));
    Ok(())
}
