//! `count`.

use unpuzzle_app::sudoku::puzzle::Puzzle;
use unpuzzle_app::sudoku::records::Counted;
use unpuzzle_sudoku::variant::Sudoku;
use unpuzzle_sudoku::{BareGrids, Count, Method};

use super::batch::Batch;
use super::input::{Inputs, parse_count};
use super::reply::{Form, Reply};
use super::solve::method_parser;
use crate::cli::{Exit, Flags};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Stop counting at this many solutions
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = parse_count())]
    limit: u64,
    /// How to count
    #[arg(long, default_value = "fast", value_parser = method_parser(Method::is_exhaustive))]
    method: Method,
}

pub fn run(args: &Args, flags: &Flags) -> anyhow::Result<Exit> {
    let solver = args.inputs.solver().method(args.method);
    let in_bulk = |grids: &BareGrids, reply: &mut Reply| {
        let counts = solver.count_bare(grids, args.limit);
        for (index, count) in counts.iter().enumerate() {
            if count.gave_up {
                let (grid, line) = grids.get(index);
                reply.line("gave_up");
                say_gave_up(args, &Puzzle { line: Some(line), ..Puzzle::new(grid) }, count, reply);
            } else {
                reply.number(count.solutions);
            }
        }
        counts.len()
    };
    Batch::new(&args.inputs, flags).in_bulk(&in_bulk).for_each_with(
        |puzzles| Sudoku::count_all(puzzles, &solver, args.limit),
        |puzzle, count, reply| answer(args, puzzle, count, reply),
    )
}

fn answer(args: &Args, puzzle: &Puzzle, count: Count, reply: &mut Reply) -> anyhow::Result<()> {
    let Count { solutions, gave_up, .. } = count;
    match reply.form {
        Form::Json => reply.json(puzzle, Counted::from(&count))?,
        Form::Piped if gave_up => reply.line("gave_up"),
        Form::Piped => reply.number(solutions),
        Form::Terminal => {
            let bound = if gave_up || solutions == args.limit { "at least " } else { "" };
            let plural = if solutions == 1 { "" } else { "s" };
            reply.line(format_args!("{}: {bound}{solutions} solution{plural}", reply.name(puzzle)));
        }
    }
    if gave_up {
        say_gave_up(args, puzzle, &count, reply);
    }
    Ok(())
}

fn say_gave_up(args: &Args, puzzle: &Puzzle, count: &Count, reply: &mut Reply) {
    let (seconds, solutions) = (args.inputs.timeout.as_secs_f64(), count.solutions);
    reply.negative(
        puzzle,
        format_args!(
            "gave up after {seconds} s, having counted {solutions}; --timeout allows more"
        ),
    );
}
