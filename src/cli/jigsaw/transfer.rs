//! `jigsaw export` and `jigsaw import`: a project as one file, to carry to another device.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use unpuzzle_app::jigsaw::archive::{self, Unpacked};
use unpuzzle_jigsaw::project::{FolderStore, Project};

use super::photos::Photos;
use super::result;
use crate::cli::terminal::Terminal;
use crate::cli::{Exit, Flags, output, paths};

const ENDING: &str = ".unpuzzle.zip";

#[derive(clap::Args)]
pub struct Export {
    /// The project's folder, as written by `jigsaw solve`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The file to write [default: a new one named after the folder]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct Import {
    /// A file from `jigsaw export`, or from Export in the web app
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The new or empty folder for the project [default: a new one named after the file]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Export {
    pub fn run(self, flags: &Flags) -> anyhow::Result<Exit> {
        let project = Project::open(&self.folder)?;
        let folder = self.folder.canonicalize()?;
        let name = folder.file_name().unwrap_or("jigsaw".as_ref());
        let out = self.out.unwrap_or_else(|| paths::unused(Path::new(""), name, ENDING));
        ensure!(self.force || !out.exists(), "{} exists: --force replaces it", out.display());
        let own: Vec<_> = project.stored().file_names().iter().map(|n| folder.join(n)).collect();
        paths::refuse_overwrite(&out, &own)?;
        paths::write(&out, &archive::export(Arc::new(FolderStore::new(folder)))?.bytes)?;
        if flags.json {
            output::json_line(&serde_json::json!({"file": out.to_string_lossy()}))?;
        } else {
            writeln!(output::stdout(), "{}", output::printable(out.display()))?;
        }
        Ok(Exit::Done)
    }
}

impl Import {
    pub fn run(self, flags: &Flags) -> anyhow::Result<Exit> {
        let read = || anyhow::Ok(Unpacked::from_zip(&unpuzzle_vision::read_file(&self.file)?)?);
        let unpacked = read().with_context(|| self.file.display().to_string())?;
        let name = self.file.file_prefix().unwrap_or("jigsaw".as_ref());
        let folder = self.out.unwrap_or_else(|| paths::unused(Path::new(""), name, ""));
        let empty = Project::create(&folder)?;
        unpacked.write_to(&FolderStore::new(&folder)).inspect_err(|_| drop(empty.delete()))?;
        let (mut project, terminal) = (Project::open(&folder)?, Terminal::for_progress(flags));
        if project.jigsaw().assembly().is_none() {
            project.solve(&terminal)?;
        }
        result::print_and_draw(&mut project, &Photos::none(), &terminal, flags)
    }
}
