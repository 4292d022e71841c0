//! Printing a result, the same way after mending and after every decision.

use std::io::Write;
use std::path::Path;

use unpuzzle_app::mend::records::Mended;
use unpuzzle_fragments::{Project, Report};
use unpuzzle_vision::Observer;

use crate::cli::photos::Photos;
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Flags, output};

/// The longer side of the last stage picture, in pixels.
const STAGE_SIDE: u32 = 2000;

/// Prints the result, and then draws it into the project's folder, if it has one.
pub fn conclude(
    project: &mut Project,
    folder: Option<&Path>,
    photos: &Photos,
    terminal: &Terminal,
    flags: &Flags,
) -> anyhow::Result<Exit> {
    terminal.clear();
    // A closed pipe does not stop the drawing.
    let printed = print(project, folder, photos, flags);
    draw(project, folder, terminal, flags)?;
    printed
}

/// Prints the JSON, or the sentences and then the folder on a line of its own.
pub fn print(
    project: &Project,
    folder: Option<&Path>,
    photos: &Photos,
    flags: &Flags,
) -> anyhow::Result<Exit> {
    let mut report = project.report();
    report.warnings.iter().for_each(|warning| output::warn(flags, warning));
    report.warnings.splice(0..0, photos.problems.iter().cloned());
    if flags.json {
        let folder = folder.map(|folder| folder.to_string_lossy().into_owned());
        output::json_line(&Mended { report: &report, folder })?;
    } else if let Some(folder) = folder {
        let summary = report.summary.join("\n");
        writeln!(output::stdout(), "{summary}\n{}", output::printable(folder.display()))?;
    }
    // On a terminal the sentences above are the reason, and need not be read twice.
    let is_told = !flags.json && folder.is_some() && output::is_terminal();
    Ok(photos.exit.max(verdict(&report, is_told)))
}

/// Gives the reason, unless it is complete.
pub fn verdict(report: &Report, is_told: bool) -> Exit {
    if report.complete {
        return Exit::Done;
    }
    output::reason(if is_told { "It is not complete.".into() } else { report.summary.join(" ") });
    Exit::Negative
}

pub fn draw(
    project: &mut Project,
    folder: Option<&Path>,
    terminal: &Terminal,
    flags: &Flags,
) -> anyhow::Result<()> {
    if folder.is_some() {
        let fault = |error| anyhow::anyhow!("the project is saved, but not its pictures: {error}");
        project.write_outputs(terminal).map_err(fault)?;
    } else if terminal.wants_pictures() {
        for group in 0..project.report().groups.len() {
            terminal.picture("mended", &project.preview(group, STAGE_SIDE, terminal)?);
        }
    }
    terminal.finish()?;
    if let Some(folder) = folder.filter(|_| output::is_terminal() && !flags.json) {
        let guide = folder.join("guide.html");
        output::note(flags, format_args!("Open {} to see it, with numbers.", guide.display()));
    }
    Ok(())
}
