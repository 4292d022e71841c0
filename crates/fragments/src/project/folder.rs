//! A project in a folder of its own, with its pictures, its PDF file and its guide beside it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use image::RgbaImage;
use unpuzzle_pieces::folder::{PICTURES_LOCK, PROJECT_FILE, input_among, is_litter, names_in};
use unpuzzle_pieces::{FolderStore, PhotoFile, Store};
use unpuzzle_vision::{
    Observer, Silent, encode_png, shrink_to_fit, stream_atomically, write_atomically,
};

use super::drawing::{GUIDE_SHEET, for_guide, on_grey};
use super::format::{holds_mending, load};
use super::stored::{Project, lock};
use crate::model::Error;
use crate::paint;
use crate::report::Candidate;
use crate::state::Arrangement;

const PDF: &str = "mended.pdf";
const GUIDE: &str = "guide.html";
const CANDIDATES: &str = "candidates.png";

fn picture_name(group: usize) -> String {
    if group == 0 { "mended.png".to_owned() } else { format!("mended-{}.png", group + 1) }
}

fn is_output(name: &OsStr) -> bool {
    let Some(name) = name.to_str() else { return false };
    let number = name.strip_prefix("mended-").and_then(|rest| rest.strip_suffix(".png"));
    [PDF, GUIDE, CANDIDATES, &picture_name(0)].contains(&name)
        || number.is_some_and(|number| number.parse::<usize>().is_ok())
}

impl Project {
    /// Opens the project in a folder.
    pub fn open_folder(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        if !folder.join(PROJECT_FILE).is_file() {
            fs::read_dir(folder).map_err(Error::at(folder))?;
        }
        Self::open(Arc::new(FolderStore::new(folder)))
    }

    /// Whether [`Self::save_as`] would accept the folder for a project of these files: ask before
    /// the long work of solving.
    pub fn check_destination(
        folder: impl AsRef<Path>,
        files: &[PhotoFile],
        replace: bool,
    ) -> Result<(), Error> {
        let (folder, store) = (folder.as_ref(), FolderStore::new(folder.as_ref()));
        if holds_mending(&store) {
            match load(&store) {
                // What an interrupted first save leaves behind.
                Ok(old) if old.photos.is_empty() => {}
                Ok(_) | Err(Error::Damaged(_)) if replace => {}
                Ok(_) | Err(Error::Damaged(_)) => return Err(Error::AlreadyExists(folder.into())),
                Err(error) => return Err(error),
            }
        } else if !names_in(folder).iter().all(|name| is_litter(name)) {
            return Err(Error::FolderInUse(folder.to_owned()));
        }
        match input_among(folder, is_output, files) {
            Some(path) => Err(Error::InputIsOutput(path.to_owned())),
            None => Ok(()),
        }
    }

    /// Saves it with copies of its photos in a folder, and keeps it there.
    ///
    /// A project that is already there is replaced only if `replace` says so. A folder of other
    /// files never is.
    pub fn save_as(&mut self, folder: impl AsRef<Path>, replace: bool) -> Result<(), Error> {
        let (folder, store) = (folder.as_ref(), Arc::new(FolderStore::new(folder.as_ref())));
        let files: Vec<PhotoFile> = self.shelf.handed_in.values().cloned().collect();
        Self::check_destination(folder, &files, replace)?;
        fs::create_dir_all(folder).map_err(Error::at(folder))?;
        let _pictures = lock(&*store, PICTURES_LOCK, &Silent)?;
        if !holds_mending(&*store) {
            // Marks the folder as ours, in case copying is interrupted.
            Self::create(store.clone())?;
        }
        self.move_to(store.clone())?;
        Self::withdraw_outputs(&*store);
        Ok(())
    }

    /// Writes `mended.png`, a `mended-N.png` for each further group, `mended.pdf` and `guide.html`
    /// beside a project in a folder. They show the latest saved state, which this then has too.
    pub fn write_outputs(&mut self, observer: &dyn Observer) -> Result<(), Error> {
        let (store, folder) = (self.shelf.store.clone(), self.folder()?);
        let _pictures = lock(&*store, PICTURES_LOCK, observer)?;
        self.mending = load(&*store)?;
        Self::withdraw_outputs(&*store);
        let write = |name: &str, contents: &[u8]| {
            store.write(name, contents).map_err(Error::at(&store.path_of(name)))
        };
        let (count, mut sheets) = (Arrangement::of(&self.mending).sheets.len(), Vec::new());
        let page = |group: usize| {
            let copy = self.write_picture(&folder.join(picture_name(group)), group, observer)?;
            let preview = on_grey(&shrink_to_fit(&copy, GUIDE_SHEET));
            sheets.push(for_guide(&preview)?);
            observer.show("mended", || preview);
            Ok(copy)
        };
        let pdf = observer.stage("painting", || paint::pdf(&mut (0..count).map(page)))?;
        if count > 0 {
            write(PDF, &pdf)?;
        }
        write(GUIDE, self.guide_with(sheets, observer)?.as_bytes())
    }

    /// Writes `candidates.png`, which shows each candidate beside the fragment, and gives its path.
    pub fn write_candidates(
        &self,
        fragment: usize,
        candidates: &[Candidate],
        observer: &dyn Observer,
    ) -> Result<PathBuf, Error> {
        let (path, sheet) = (
            self.folder()?.join(CANDIDATES),
            self.candidate_sheet(fragment, candidates, observer)?,
        );
        let png = encode_png(&sheet).map_err(Error::encoding)?;
        write_atomically(&path, &png).map_err(Error::at(&path))?;
        Ok(path)
    }

    fn folder(&self) -> Result<PathBuf, Error> {
        let folder = self.shelf.store.path_of("");
        match self.keeps_copies && folder.join(PROJECT_FILE).is_file() {
            true => Ok(folder),
            false => Err(Error::NotAProject(folder)),
        }
    }

    /// Deletes what was drawn beside a project, so that it does not outlast the result that it
    /// shows. It does what it can, since all can be drawn again.
    pub fn withdraw_outputs(store: &dyn Store) {
        let _ = [PDF, GUIDE, CANDIDATES].map(|name| store.remove(name));
        // The last goes first, so that an interruption leaves no gap in the numbers.
        let count = (0..).take_while(|&group| store.read_start(&picture_name(group), 0).is_ok());
        (0..count.count()).rev().for_each(|group| drop(store.remove(&picture_name(group))));
    }

    fn write_picture(
        &self,
        path: &Path,
        group: usize,
        observer: &dyn Observer,
    ) -> Result<RgbaImage, Error> {
        let mut copy = RgbaImage::default();
        let written = stream_atomically(path, &mut |file| {
            copy = self.streamed(group, file, observer).map_err(io::Error::other)?;
            Ok(())
        });
        written.map(|()| copy).map_err(|cause| cause.downcast().unwrap_or_else(Error::at(path)))
    }
}
