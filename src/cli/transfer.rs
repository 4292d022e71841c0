//! `export` and `import`, of `jigsaw` and of `mend`: a project as one file, to carry to another
//! device.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use unpuzzle_app::jigsaw::archive::{self, Unpacked};
use unpuzzle_fragments::{self as fragments, holds_mending};
use unpuzzle_jigsaw::project::{FolderStore, Project};

use crate::cli::{Exit, Flags, output, paths};

const ENDING: &str = ".unpuzzle.zip";

#[derive(clap::Args)]
pub struct Export {
    /// The project's folder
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
    /// A file from `export`, or from Export in the web app
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The new or empty folder for the project [default: a new one named after the file]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Export {
    pub fn run(self, flags: &Flags) -> anyhow::Result<Exit> {
        let names = match holds_mending(&FolderStore::new(&self.folder)) {
            true => fragments::Project::open_folder(&self.folder)?.file_names(),
            false => Project::open(&self.folder)?.stored().file_names(),
        };
        let folder = self.folder.canonicalize()?;
        let name = folder.file_name().unwrap_or("puzzle".as_ref());
        let out = self.out.unwrap_or_else(|| paths::unused(Path::new(""), name, ENDING));
        ensure!(self.force || !out.exists(), "{} exists: --force replaces it", out.display());
        let own: Vec<_> = names.iter().map(|name| folder.join(name)).collect();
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
    /// Gives the new project's folder.
    pub fn unpack_jigsaw(self) -> anyhow::Result<PathBuf> {
        self.unpack(false, &|folder| Ok(Project::create(folder).map(drop)?))
    }

    /// Gives the new project's folder.
    pub fn unpack_mending(self) -> anyhow::Result<PathBuf> {
        self.unpack(true, &|folder| Ok(fragments::Project::new().save_as(folder, false)?))
    }

    fn unpack(
        self,
        is_mending: bool,
        create: &dyn Fn(&Path) -> anyhow::Result<()>,
    ) -> anyhow::Result<PathBuf> {
        let read = || {
            let file = unpuzzle_vision::read_file(&self.file)?;
            anyhow::Ok(Unpacked::from_zip(&file)?.of_kind(is_mending)?)
        };
        let unpacked = read().with_context(|| self.file.display().to_string())?;
        let name = self.file.file_prefix().unwrap_or("puzzle".as_ref());
        let folder = self.out.unwrap_or_else(|| paths::unused(Path::new(""), name, ""));
        create(&folder)?;
        let written = unpacked.write_to(&FolderStore::new(&folder));
        written.inspect_err(|_| drop(Project::delete_at(&folder)))?;
        Ok(folder)
    }
}
