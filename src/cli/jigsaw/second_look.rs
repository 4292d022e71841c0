//! Hands photos that hold no ordinary jigsaw to `mend`.

use std::path::Path;
use std::sync::Arc;

use unpuzzle_app::jigsaw::records::{FreeForm, Solved};
use unpuzzle_app::mend::SecondLook;
use unpuzzle_fragments::{self as fragments, FolderStore, Skipped};
use unpuzzle_jigsaw::project::{Jigsaw, Project};

use crate::cli::photos::Photos;
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, mend, output};

/// The photos, mended, and those left out, if that explains them better than the jigsaw does.
pub fn mended(
    look: SecondLook,
    photos: &Photos,
    terminal: &Terminal,
) -> anyhow::Result<Option<(fragments::Project, Vec<Skipped>)>> {
    let mut project = fragments::Project::new();
    let skipped = project.add_photos(&photos.files, terminal)?;
    Ok(look.take(&mut project, terminal)?.then_some((project, skipped)))
}

/// The folder has passed as the destination of a jigsaw, so one that is there may be replaced.
pub fn save(
    project: &mut fragments::Project,
    folder: Option<&Path>,
    force: bool,
) -> anyhow::Result<()> {
    let Some(folder) = folder else { return Ok(()) };
    let Ok(old) = Project::open(folder) else { return mend::save(project, folder, force) };
    old.stored().withdraw_pictures();
    Ok(project.move_to(Arc::new(FolderStore::new(folder)))?)
}

/// A program that asked for a jigsaw's JSON gets it, with the mending as one more field.
pub fn print_both(
    jigsaw: &Jigsaw,
    project: &fragments::Project,
    folder: Option<&Path>,
    photos: &Photos,
) -> anyhow::Result<Exit> {
    let (mut report, mended) = (jigsaw.report(), &project.report());
    report.summary.clone_from(&mended.summary);
    report.warnings.splice(0..0, photos.problems.iter().cloned());
    let folder = folder.map(|folder| folder.to_string_lossy().into_owned());
    output::json_line(&FreeForm { jigsaw: Solved { report: &report, folder }, mended })?;
    Ok(photos.exit.max(mend::verdict(mended, false)))
}
