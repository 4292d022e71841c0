//! The photos that the user names.

use std::path::{Path, PathBuf};

use anyhow::Context;
use unpuzzle_jigsaw::project::{PhotoFile, SkipReason, Skipped};
use unpuzzle_vision::read_file;

use crate::cli::{Exit, Flags, output, paths};

/// The files to read, and what has gone wrong with any so far.
pub struct Photos {
    pub paths: Vec<PathBuf>,
    pub files: Vec<PhotoFile>,
    /// For the JSON's warnings. They have been told on standard error already.
    pub problems: Vec<String>,
    pub exit: Exit,
}

impl Photos {
    /// Puts each folder's images in its place.
    pub fn named(inputs: &[PathBuf]) -> Self {
        let mut photos = Self::none();
        for input in inputs {
            match paths::expand(input) {
                Ok(paths) => paths.into_iter().for_each(|path| photos.push(path)),
                Err(error) => photos.fail(format!("{error:#}")),
            }
        }
        photos
    }

    pub fn none() -> Self {
        Self { paths: Vec::new(), files: Vec::new(), problems: Vec::new(), exit: Exit::Done }
    }

    fn push(&mut self, path: PathBuf) {
        // A pipe can be read only once, and photos are read again for the pictures.
        let file = match path.exists() && !path.is_file() {
            true => {
                read_file(&path).map(|bytes| PhotoFile::in_memory(path.to_string_lossy(), bytes))
            }
            false => Ok(PhotoFile::at(&path)),
        };
        match file {
            Ok(file) => self.files.push(file),
            Err(error) => self.fail(format!("{}: {error}", path.display())),
        }
        self.paths.push(path);
    }

    /// Reads the picture of the box, and leaves it out of the photos: it often shares their folder.
    pub fn take_box(&mut self, path: &Path) -> anyhow::Result<PhotoFile> {
        let bytes = read_file(path).with_context(|| format!("the box, {}", path.display()))?;
        if let Ok(real) = path.canonicalize() {
            self.files
                .retain(|file| Path::new(file.name()).canonicalize().ok() != Some(real.clone()));
        }
        Ok(PhotoFile::in_memory(path.to_string_lossy(), bytes))
    }

    /// Tells of the files that were left out. An unreadable one is an error; one given twice is
    /// only a warning.
    pub fn tell(&mut self, skipped: Vec<Skipped>, flags: &Flags) {
        for skip in skipped {
            if matches!(skip.reason, SkipReason::Duplicate(_)) {
                output::warn(flags, &skip);
                self.problems.push(skip.to_string());
            } else {
                self.fail(skip.to_string());
            }
        }
    }

    /// Where their project goes: the folder that was named, or else, unless only JSON is wanted, a
    /// new one in the working directory that is named after the first photo.
    pub fn folder(&self, named: Option<PathBuf>, flags: &Flags) -> Option<PathBuf> {
        let stem = self.paths.first().and_then(|path| path.file_stem());
        let unused = || paths::unused(Path::new(""), stem.unwrap_or("puzzle".as_ref()), "");
        named.or_else(|| (!flags.json).then(unused))
    }

    fn fail(&mut self, problem: String) {
        output::error(&problem);
        self.problems.push(problem);
        self.exit = Exit::Failed;
    }
}
