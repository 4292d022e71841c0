//! The commands that change a saved project: `join`, `reject`, `undo`, `add`, `remove` and `show`.

use std::path::PathBuf;

use unpuzzle_fragments::{Error, FolderStore, Project};

use super::result;
use crate::cli::flags::Stages;
use crate::cli::photos::Photos;
use crate::cli::terminal::Terminal;
use crate::cli::values::{parse_number, parse_rotation};
use crate::cli::{Exit, Flags};

#[derive(clap::Args)]
pub struct Target {
    /// The project's folder, as written by `mend`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Draw neither the pictures nor the guide; `mend show` draws them later
    #[arg(long)]
    no_pictures: bool,
}

#[derive(clap::Args)]
pub struct Pair {
    #[command(flatten)]
    target: Target,
    /// One fragment's number
    #[arg(value_parser = parse_number)]
    fragment: usize,
    /// The other's number
    #[arg(value_parser = parse_number)]
    other: usize,
}

#[derive(clap::Args)]
pub struct Add {
    #[command(flatten)]
    target: Target,
    /// Photos that the project does not have yet, or folders of them
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<PathBuf>,
    #[command(flatten)]
    stages: Stages,
}

#[derive(clap::Args)]
pub struct Remove {
    #[command(flatten)]
    target: Target,
    /// Its number. The photos and fragments after it get lower numbers
    #[arg(long, value_name = "N", value_parser = parse_number)]
    photo: usize,
}

#[derive(clap::Args)]
pub struct Show {
    #[command(flatten)]
    target: Target,
    /// Turn the picture clockwise from how it is now, by 90, 180 or 270 degrees
    #[arg(long, value_name = "DEGREES", value_parser = parse_rotation)]
    #[arg(allow_negative_numbers = true)]
    rotate: Option<u8>,
    /// The part to turn, if there are several
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_number)]
    part: usize,
}

impl Pair {
    pub fn join(self, flags: &Flags) -> anyhow::Result<Exit> {
        let pair = [self.fragment, self.other];
        self.target.change(&|project, terminal| project.join(pair, terminal), flags)
    }

    pub fn reject(self, flags: &Flags) -> anyhow::Result<Exit> {
        let pair = [self.fragment, self.other];
        self.target.change(&|project, terminal| project.reject(pair, terminal), flags)
    }
}

impl Remove {
    pub fn run(self, flags: &Flags) -> anyhow::Result<Exit> {
        self.target.change(&|project, terminal| project.remove_photo(self.photo, terminal), flags)
    }
}

impl Show {
    pub fn run(self, flags: &Flags) -> anyhow::Result<Exit> {
        let Some(turns) = self.rotate else { return self.target.show(flags) };
        self.target.change(&|project, terminal| project.rotate(self.part, turns, terminal), flags)
    }
}

impl Add {
    pub fn run(self, flags: &Flags) -> anyhow::Result<Exit> {
        let (mut project, mut photos) =
            (Project::open_folder(&self.target.folder)?, Photos::named(&self.images));
        Project::check_destination(&self.target.folder, &photos.files, true)?;
        let (terminal, revision) =
            (Terminal::new(flags, &self.stages, &photos.paths)?, project.revision());
        let skipped = project.add_photos(&photos.files, &terminal)?;
        terminal.clear();
        photos.tell(skipped, flags);
        if photos.exit == Exit::Failed && project.revision() == revision {
            return Ok(Exit::Failed);
        }
        self.target.conclude(project, revision, &photos, &terminal, flags)
    }
}

impl Target {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder, no_pictures: false }
    }

    pub fn show(self, flags: &Flags) -> anyhow::Result<Exit> {
        self.change(&|_, _| Ok(()), flags)
    }

    pub fn undo(self, flags: &Flags) -> anyhow::Result<Exit> {
        self.change(&|project, terminal| project.undo(terminal), flags)
    }

    fn change(
        &self,
        change: &dyn Fn(&mut Project, &Terminal) -> Result<(), Error>,
        flags: &Flags,
    ) -> anyhow::Result<Exit> {
        let (mut project, terminal) =
            (Project::open_folder(&self.folder)?, Terminal::for_progress(flags));
        let revision = project.revision();
        change(&mut project, &terminal)?;
        self.conclude(project, revision, &Photos::none(), &terminal, flags)
    }

    /// `revision` is the one that the pictures in the folder show.
    fn conclude(
        &self,
        mut project: Project,
        revision: u64,
        photos: &Photos,
        terminal: &Terminal,
        flags: &Flags,
    ) -> anyhow::Result<Exit> {
        // The web app saves a project before it is solved.
        if !project.is_solved() {
            project.solve(None, terminal)?;
        }
        if !self.no_pictures {
            return result::conclude(&mut project, Some(&self.folder), photos, terminal, flags);
        }
        if project.revision() != revision {
            Project::withdraw_outputs(&FolderStore::new(&self.folder));
        }
        terminal.finish()?;
        result::print(&project, Some(&self.folder), photos, flags)
    }
}
