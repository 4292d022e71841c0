//! Printing a result, the same way after solving and after every decision.

use std::io::Write;
use std::path::Path;

use unpuzzle_app::jigsaw::records::Solved;
use unpuzzle_jigsaw::project::{Jigsaw, Project, Report};

use crate::cli::photos::Photos;
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Flags, output};

/// The jigsaw's report, after telling its warnings, with the photos' problems added to them.
pub fn report(jigsaw: &Jigsaw, photos: &Photos, flags: &Flags) -> Report {
    let mut report = jigsaw.report();
    report.warnings.iter().for_each(|warning| output::warn(flags, warning));
    report.warnings.splice(0..0, photos.problems.iter().cloned());
    report
}

/// Prints the JSON, or the sentences and then the folder on a line of its own.
pub fn print(
    jigsaw: &Jigsaw,
    folder: Option<&Path>,
    photos: &Photos,
    flags: &Flags,
) -> anyhow::Result<Exit> {
    let report = report(jigsaw, photos, flags);
    let summary = report.summary.join("\n");
    if flags.json {
        output::json_line(&Solved {
            report: &report,
            folder: folder.map(|folder| folder.to_string_lossy().into_owned()),
        })?;
    } else if let Some(folder) = folder {
        writeln!(output::stdout(), "{summary}\n{}", output::printable(folder.display()))?;
    }
    if report.complete {
        return Ok(photos.exit);
    }
    // On a terminal the sentences above are the reason, and need not be read twice.
    let is_told = !flags.json && folder.is_some() && output::is_terminal();
    output::reason(if is_told { "The puzzle is not complete." } else { &report.summary[0] });
    Ok(photos.exit.max(Exit::Negative))
}

/// Prints the result first, since drawing takes longer than solving. A closed pipe does not stop
/// the drawing.
pub fn print_and_draw(
    project: &mut Project,
    photos: &Photos,
    terminal: &Terminal,
    flags: &Flags,
) -> anyhow::Result<Exit> {
    terminal.clear();
    let printed = print(project.jigsaw(), Some(project.folder()), photos, flags);
    project
        .write_outputs(terminal)
        .map_err(|error| anyhow::anyhow!("the project is saved, but not its pictures: {error}"))?;
    terminal.finish()?;
    if output::is_terminal() && !flags.json {
        output::note(
            flags,
            format_args!(
                "Open {} to build it step by step.",
                project.folder().join("guide.html").display()
            ),
        );
    }
    printed
}
