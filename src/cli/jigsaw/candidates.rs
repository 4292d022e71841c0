//! `jigsaw candidates`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde_json::json;
use unpuzzle_app::jigsaw::pictures::Question;
use unpuzzle_jigsaw::guide::{Cell, GroupName, Spot};
use unpuzzle_jigsaw::project::{Choice, Project};
use unpuzzle_vision::Silent;

use crate::cli::values::parse_number;
use crate::cli::{Exit, Flags, output};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("question").args(["at", "piece"]).required(true))]
pub struct Args {
    /// The project's folder, as written by `jigsaw solve`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The place to find pieces for, such as r3c4; r0 and c0 lie just outside a group
    #[arg(long, value_name = "CELL")]
    at: Option<Cell>,
    /// The place's group: its letter, or its index in the JSON [default: A, the largest]
    #[arg(long, value_name = "N", conflicts_with = "piece")]
    group: Option<GroupName>,
    /// The number of the piece to find places for
    #[arg(long, value_name = "N", value_parser = parse_number)]
    piece: Option<usize>,
    /// How many to list
    #[arg(long, value_name = "N", default_value = "8")]
    top: NonZeroUsize,
    /// Do not draw candidates.png
    #[arg(long)]
    no_pictures: bool,
}

pub fn run(args: Args, flags: &Flags) -> anyhow::Result<Exit> {
    let project = Project::open(&args.folder)?;
    let group = args.group.unwrap_or_default().0;
    let question = match (args.at, args.piece) {
        (Some(cell), _) => Question::At(Spot { group, cell }),
        (None, piece) => Question::For(piece.unwrap_or_default()),
    };
    let choices = question.choices(project.jigsaw(), args.top.get())?;
    // The ranking is of use even where the picture cannot be written.
    let drawn = (!args.no_pictures && !choices.is_empty())
        .then(|| project.write_candidates(&choices, &Silent));
    let picture = drawn.and_then(|drawn| {
        drawn.inspect_err(|error| output::warn(flags, format_args!("no picture: {error}"))).ok()
    });
    let picture = picture.map(|path| path.to_string_lossy().into_owned());
    if flags.json {
        output::json_line(&json!({"candidates": choices, "picture": picture}))?;
    } else if !choices.is_empty() {
        print_table(&choices)?;
        picture.inspect(|path| output::note(flags, format_args!("{path} shows each in position.")));
    }
    if choices.is_empty() {
        output::reason("There are no candidates.");
        return Ok(Exit::Negative);
    }
    Ok(Exit::Done)
}

fn print_table(choices: &[Choice]) -> io::Result<()> {
    let mut out = output::stdout();
    writeln!(out, "piece  photo  group  place    turn   score   shape  colour")?;
    for Choice { piece, photo, spot, turn, score, shape, colour, current, .. } in choices {
        let (piece, photo, group, cell) =
            (piece + 1, photo + 1, GroupName(spot.group).to_string(), spot.cell);
        let now = if *current { "  there now" } else { "" };
        writeln!(
            out,
            "{piece:5}  {photo:5}  {group:5}  {cell:7}  {turn:4}  \
             {score:6.1}  {shape:6.1}  {colour:6.1}{now}"
        )?;
    }
    Ok(())
}
