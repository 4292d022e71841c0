//! `jigsaw find`.

use std::io::Write;
use std::path::PathBuf;

use unpuzzle_jigsaw::project::{Found, Project};
use unpuzzle_vision::{Point, polygon};

use crate::cli::flags::Stages;
use crate::cli::photos::Photos;
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Flags, output};

#[derive(clap::Args)]
pub struct Args {
    /// The project's folder, as written by `jigsaw solve`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// New photos, of one piece or of the table as it is now
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// Leave the pictures and the guide as they are; `jigsaw show` draws them later
    #[arg(long)]
    no_pictures: bool,
    #[command(flatten)]
    stages: Stages,
}

pub fn run(args: Args, flags: &Flags) -> anyhow::Result<Exit> {
    let mut project = Project::open(&args.folder)?;
    let mut photos = Photos::named(&args.images);
    let terminal = Terminal::new(flags, &args.stages, &photos.paths)?;
    let (found, skipped) = project.stored_mut().find(&photos.files, &terminal)?;
    terminal.clear();
    photos.tell(skipped, flags);
    if photos.exit == Exit::Failed && found.pieces.is_empty() {
        return Ok(Exit::Failed);
    }
    let printed = if flags.json { output::json_line(&found) } else { print(&found) };
    if found.kept && !args.no_pictures && project.jigsaw().assembly().is_some() {
        project.write_outputs(&terminal)?;
        terminal.clear();
        output::note(flags, "The guide now points into the new photo.");
    }
    terminal.finish()?;
    printed?;
    if found.pieces.is_empty() {
        output::reason(&found.summary);
    } else if found.pieces.iter().any(|piece| piece.id.is_none()) {
        output::reason("Not every piece is one of this puzzle's.");
    } else {
        return Ok(photos.exit);
    }
    Ok(photos.exit.max(Exit::Negative))
}

fn print(found: &Found) -> std::io::Result<()> {
    let mut out = output::stdout();
    for piece in &found.pieces {
        let (least, most) = polygon::bounds(&piece.outline);
        let (Point { x, y }, image) = (least.lerp(most, 0.5), output::printable(&piece.image));
        let on_box = piece.on_box.map(|Point { x, y }| format!(" On the box: {x}, {y}."));
        writeln!(out, "{image} at {x:.0}, {y:.0}: {}{}", piece.text, on_box.unwrap_or_default())?;
    }
    Ok(())
}
