//! `mend candidates`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde_json::json;
use unpuzzle_fragments::{Candidate, Project};
use unpuzzle_vision::Silent;

use crate::cli::values::parse_number;
use crate::cli::{Exit, Flags, output};

#[derive(clap::Args)]
pub struct Args {
    /// The project's folder, as written by `mend`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The number of the fragment to find neighbours for
    #[arg(long, value_name = "N", value_parser = parse_number)]
    fragment: usize,
    /// How many to list
    #[arg(long, value_name = "N", default_value = "8")]
    top: NonZeroUsize,
    /// Do not draw candidates.png
    #[arg(long)]
    no_pictures: bool,
}

pub fn run(args: Args, flags: &Flags) -> anyhow::Result<Exit> {
    let project = Project::open_folder(&args.folder)?;
    let mut candidates = project.candidates(args.fragment)?;
    candidates.truncate(args.top.get());
    // The ranking is of use even where the picture cannot be written.
    let drawn = (!args.no_pictures && !candidates.is_empty())
        .then(|| project.write_candidates(args.fragment, &candidates, &Silent));
    let picture = drawn.and_then(|drawn| {
        drawn.inspect_err(|error| output::warn(flags, format_args!("no picture: {error}"))).ok()
    });
    let picture = picture.map(|path| path.to_string_lossy().into_owned());
    if flags.json {
        output::json_line(&json!({"candidates": candidates, "picture": picture}))?;
    } else if !candidates.is_empty() {
        let mut out = output::stdout();
        writeln!(out, "fragment  confidence")?;
        for Candidate { fragment, confidence, current, .. } in &candidates {
            let now = if *current { "  joined now" } else { "" };
            writeln!(out, "{fragment:8}  {confidence:10.2}{now}")?;
        }
        picture.inspect(|path| output::note(flags, format_args!("{path} shows each in position.")));
    }
    if candidates.is_empty() {
        output::reason("There are no candidates.");
        return Ok(Exit::Negative);
    }
    Ok(Exit::Done)
}
