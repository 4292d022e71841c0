//! The commands that change a saved project: `place`, `reject`, `remove`, `undo`, `add` and `show`.

use std::path::PathBuf;

use unpuzzle_app::jigsaw::change::Change;
use unpuzzle_jigsaw::guide::{Cell, GroupName, Spot};
use unpuzzle_jigsaw::project::{Lift, Project, ProjectError};

use super::result;
use crate::cli::flags::Stages;
use crate::cli::photos::Photos;
use crate::cli::terminal::Terminal;
use crate::cli::values::{parse_number, parse_rotation};
use crate::cli::{Exit, Flags};

#[derive(clap::Args)]
pub struct Target {
    /// The project's folder, as written by `jigsaw solve`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Leave the pictures and the guide as they are; `jigsaw show` draws them later
    #[arg(long)]
    no_pictures: bool,
    /// Allow moving pieces that are ticked off as built; the result says which to lift
    #[arg(long)]
    lift: bool,
}

#[derive(clap::Args)]
pub struct Place {
    #[command(flatten)]
    target: Target,
    /// The piece's number
    #[arg(long, value_name = "N", value_parser = parse_number)]
    piece: usize,
    /// The place, such as r3c4; r0 and c0 lie just outside a group
    #[arg(long, value_name = "CELL")]
    at: Cell,
    /// The group's letter, or its index in the JSON
    #[arg(long, value_name = "N", default_value = "A")]
    group: GroupName,
    /// Which of the piece's sides faces up, as `candidates` lists it [default: the best turn]
    #[arg(long, value_name = "0-3", value_parser = clap::value_parser!(u8).range(0..4))]
    turn: Option<u8>,
}

#[derive(clap::Args)]
pub struct Reject {
    #[command(flatten)]
    target: Target,
    /// One piece's number
    #[arg(value_parser = parse_number)]
    piece: usize,
    /// The other's number
    #[arg(value_parser = parse_number)]
    other: usize,
}

#[derive(clap::Args)]
pub struct Remove {
    #[command(flatten)]
    target: Target,
    /// Its number
    #[arg(long, value_name = "N", value_parser = parse_number)]
    piece: usize,
}

#[derive(clap::Args)]
pub struct Add {
    #[command(flatten)]
    target: Target,
    /// Photos of pieces that the project does not have yet, or folders of them
    #[arg(required_unless_present = "lid", value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// A picture of the finished puzzle: a photo of the box's lid, or one from the web
    #[arg(long = "box", value_name = "IMAGE")]
    lid: Option<PathBuf>,
    #[command(flatten)]
    stages: Stages,
}

#[derive(clap::Args)]
pub struct Show {
    #[command(flatten)]
    target: Target,
    /// Turn the picture clockwise from how it is now, by 90, 180 or 270 degrees
    #[arg(long, value_name = "DEGREES", value_parser = parse_rotation)]
    #[arg(allow_negative_numbers = true)]
    rotate: Option<u8>,
}

impl Place {
    pub fn run(self, flags: &Flags) -> anyhow::Result<Exit> {
        let spot = Spot { group: self.group.0, cell: self.at };
        self.target.change(Change::Place { piece: self.piece, spot, turn: self.turn }, flags)
    }
}

impl Reject {
    pub fn run(self, flags: &Flags) -> anyhow::Result<Exit> {
        self.target.change(Change::Reject([self.piece, self.other]), flags)
    }
}

impl Remove {
    pub fn run(self, flags: &Flags) -> anyhow::Result<Exit> {
        self.target.change(Change::RemovePiece(self.piece), flags)
    }
}

impl Show {
    pub fn run(self, flags: &Flags) -> anyhow::Result<Exit> {
        let mut project = Project::open(&self.target.folder)?;
        let terminal = Terminal::for_progress(flags);
        if let Some(turns) = self.rotate {
            Change::Rotate(turns).apply(project.stored_mut(), Lift::Refuse, &terminal)?;
        }
        self.target.move_misbuilt(&mut project, &terminal)?;
        self.target.conclude(project, &Photos::none(), &terminal, flags)
    }
}

impl Add {
    pub fn run(self, flags: &Flags) -> anyhow::Result<Exit> {
        let mut project = Project::open(&self.target.folder)?;
        let mut photos = Photos::named(&self.images);
        let lid = self.lid.as_deref().map(|path| photos.take_box(path)).transpose()?;
        let terminal = Terminal::new(flags, &self.stages, &photos.paths)?;
        let known = project.jigsaw().photos().len();
        if let Some(lid) = &lid {
            project.stored_mut().set_box(lid, &terminal)?;
        }
        let skipped = project.add_photos(&photos.files, &terminal)?;
        terminal.clear();
        photos.tell(skipped, flags);
        if photos.exit == Exit::Failed && lid.is_none() && project.jigsaw().photos().len() == known
        {
            return Ok(Exit::Failed);
        }
        self.target.move_misbuilt(&mut project, &terminal)?;
        self.target.conclude(project, &photos, &terminal, flags)
    }
}

impl Target {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder, no_pictures: false, lift: false }
    }

    pub fn show(self, flags: &Flags) -> anyhow::Result<Exit> {
        Show { target: self, rotate: None }.run(flags)
    }

    pub fn undo(self, flags: &Flags) -> anyhow::Result<Exit> {
        self.change(Change::Undo, flags)
    }

    fn change(&self, change: Change, flags: &Flags) -> anyhow::Result<Exit> {
        let (mut project, terminal) = (Project::open(&self.folder)?, Terminal::for_progress(flags));
        let lift = if self.lift { Lift::Allow } else { Lift::Refuse };
        match change.apply(project.stored_mut(), lift, &terminal) {
            Err(error @ ProjectError::WouldMoveBuilt(_)) => {
                anyhow::bail!("{error}. Add --lift to go ahead")
            }
            outcome => outcome?,
        };
        self.conclude(project, &Photos::none(), &terminal, flags)
    }

    fn move_misbuilt(&self, project: &mut Project, terminal: &Terminal) -> anyhow::Result<()> {
        if self.lift && !project.jigsaw().misbuilt().is_empty() {
            Change::Rearrange.apply(project.stored_mut(), Lift::Allow, terminal)?;
        }
        Ok(())
    }

    fn conclude(
        &self,
        mut project: Project,
        photos: &Photos,
        terminal: &Terminal,
        flags: &Flags,
    ) -> anyhow::Result<Exit> {
        // The web app saves a project before it is solved.
        if project.jigsaw().assembly().is_none() {
            Change::Solve.apply(project.stored_mut(), Lift::Allow, terminal)?;
        }
        if !self.no_pictures {
            return result::print_and_draw(&mut project, photos, terminal, flags);
        }
        terminal.finish()?;
        result::print(project.jigsaw(), Some(project.folder()), photos, flags)
    }
}
