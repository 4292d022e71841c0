//! `mend IMAGE...`.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use unpuzzle_fragments::{Error, Kind, Project};

use super::result;
use crate::cli::flags::Stages;
use crate::cli::photos::Photos;
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Flags};

#[derive(clap::Args)]
#[group(id = "mending")]
pub struct Args {
    /// Photos or scans of the fragments, or folders of them
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// The folder for the project, its pictures and its guide [default: a new one named after the
    /// first photo; none with --json]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the project in that folder. A folder of other files is never replaced
    #[arg(long)]
    force: bool,
    /// What the fragments are [default: it is worked out]
    #[arg(long)]
    kind: Option<KindName>,
    #[command(flatten)]
    stages: Stages,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KindName {
    /// Torn paper, or pieces cut in any shape
    Torn,
    /// Strips from a shredder or from scissors
    Strips,
    /// Rectangles with straight edges, one to a file or scrambled in one picture
    Tiles,
    /// Pictures of a flat thing that overlap
    Overlap,
}

impl Args {
    pub fn is_empty(&self) -> bool {
        let Self { images, out, force, kind, stages } = self;
        images.is_empty() && out.is_none() && !force && kind.is_none() && stages.folder.is_none()
    }
}

pub fn run(args: Args, flags: &Flags) -> anyhow::Result<Exit> {
    let mut photos = Photos::named(&args.images);
    if let Some(out) = &args.out {
        check_destination(out, &photos, args.force)?;
        if args.stages.are_inside(out)? {
            // Stage pictures would make it a folder of other files, unless it is a project by then.
            match Project::new().save_as(out, false) {
                Ok(()) | Err(Error::AlreadyExists(_)) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }
    let (mut project, terminal) =
        (Project::new(), Terminal::new(flags, &args.stages, &photos.paths)?);
    let skipped = project.add_photos(&photos.files, &terminal)?;
    terminal.clear();
    photos.tell(skipped, flags);
    if !project.has_photos() {
        return Ok(Exit::Failed);
    }
    let kind = args.kind.map(|kind| match kind {
        KindName::Torn => Kind::Torn,
        KindName::Strips => Kind::Strips,
        KindName::Tiles => Kind::Tiles,
        KindName::Overlap => Kind::Overlap,
    });
    project.solve(kind, &terminal)?;

    let is_empty = project.report().fragments.is_empty();
    let folder = photos.folder(args.out, flags).filter(|_| !is_empty);
    if let Some(folder) = &folder {
        save(&mut project, folder, args.force)?;
    }
    result::conclude(&mut project, folder.as_deref(), &photos, &terminal, flags)
}

pub fn check_destination(folder: &Path, photos: &Photos, force: bool) -> anyhow::Result<()> {
    Project::check_destination(folder, &photos.files, force).map_err(with_cure)
}

pub fn save(project: &mut Project, folder: &Path, force: bool) -> anyhow::Result<()> {
    project.save_as(folder, force).map_err(with_cure)
}

fn with_cure(error: Error) -> anyhow::Error {
    match error {
        Error::AlreadyExists(_) => {
            anyhow!("{error}: --force replaces it, and `mend add` adds photos to it")
        }
        _ => error.into(),
    }
}
