//! A project as one file: a ZIP archive of `project.json` and the photos that it needs.
//!
//! An archive is a stranger's input. The names in it are never used as paths: only the files that
//! its checked `project.json` names are looked up, and nothing is written until all have been read.

use std::io::{self, Cursor, Read, Write};
use std::sync::Arc;

use unpuzzle_fragments::{self as fragments, holds_mending};
use unpuzzle_jigsaw::project::{MemoryStore, Store, StoredJigsaw};
use unpuzzle_vision::{MAX_FILE_BYTES, is_image};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::projects::Projects;
use crate::error::{Error, ErrorKind, Result};
use crate::file::File;

const PROJECT_FILE: &str = "project.json";
/// The most that an archive may unpack to: as much as any other input may be.
const MAX_UNPACKED_BYTES: u64 = MAX_FILE_BYTES;

/// The files of the jigsaw or the mending in a store, `project.json` first.
pub fn file_names(store: Arc<dyn Store>) -> Result<Vec<String>> {
    Ok(match holds_mending(&*store) {
        true => fragments::Project::open(store)?.file_names(),
        false => StoredJigsaw::open(store)?.file_names(),
    })
}

/// The archive of the project in a store.
pub fn export(store: Arc<dyn Store>) -> Result<File> {
    let internal = |cause: io::Error| ErrorKind::Internal.because(cause);
    // Photos are compressed already.
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    // The names come from the very bytes that are packed, whatever is saved meanwhile.
    let names = Arc::new(MemoryStore::default());
    let json = store.read(PROJECT_FILE).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => Error::no_such_project(),
        _ => internal(cause),
    })?;
    names.write(PROJECT_FILE, &json).map_err(internal)?;
    let (mut zip, mut total) = (ZipWriter::new(Cursor::new(Vec::new())), 0);
    let title = if holds_mending(&*names) { "mended.unpuzzle.zip" } else { "jigsaw.unpuzzle.zip" };
    for name in file_names(names)? {
        let missing = |cause| format!("the project's {name} cannot be read: {cause}");
        let contents = if name == PROJECT_FILE { Ok(json.clone()) } else { store.read(&name) };
        let contents = contents.map_err(|cause| ErrorKind::Unusable.because(missing(cause)))?;
        total += contents.len() as u64;
        if total > MAX_UNPACKED_BYTES {
            return Err(too_large());
        }
        zip.start_file(name, options).map_err(|cause| internal(cause.into()))?;
        zip.write_all(&contents).map_err(internal)?;
    }
    let bytes = zip.finish().map_err(|cause| internal(cause.into()))?.into_inner();
    Ok(File::new(title, "application/zip", bytes).for_download())
}

/// The files of an archive that has passed every check.
pub struct Unpacked {
    /// `project.json` first.
    files: Vec<(String, Vec<u8>)>,
    is_mending: bool,
}

impl Unpacked {
    /// Reads and checks an archive. The project may lie in a folder of it, as when it has been
    /// unpacked and zipped again.
    pub fn from_zip(bytes: &[u8]) -> Result<Self> {
        let mut zip = ZipArchive::new(Cursor::new(bytes))
            .map_err(|_| damaged("it is cut off, or no ZIP file at all"))?;
        let is_folder = |start: &String| start.is_empty() || start.ends_with('/');
        let names = zip.file_names();
        let folders = names.filter_map(|name| name.strip_suffix(PROJECT_FILE).map(str::to_owned));
        let folder = folders.filter(is_folder).min_by_key(String::len);
        let folder = folder.ok_or_else(|| damaged("it holds no project.json"))?;

        let mut room = MAX_UNPACKED_BYTES;
        let mut unpack = |name: &str| {
            let unreadable = || damaged(&format!("its {name} is missing or damaged"));
            let entry = zip.by_name(&format!("{folder}{name}")).map_err(|_| unreadable())?;
            let size = entry.size();
            room = room.checked_sub(size).ok_or_else(too_large)?;
            // The size is only a claim. Reading on to the end makes the checksum count.
            let mut contents = Vec::new();
            match entry.take(size + 1).read_to_end(&mut contents) {
                Ok(length) if length as u64 == size => Ok(contents),
                _ => Err(unreadable()),
            }
        };
        let (json, store) = (unpack(PROJECT_FILE)?, Arc::new(MemoryStore::default()));
        store.write(PROJECT_FILE, &json).map_err(|cause| ErrorKind::Internal.because(cause))?;
        let mut files = vec![(PROJECT_FILE.to_owned(), json)];
        let is_mending = holds_mending(&*store);
        for name in file_names(store)?.into_iter().skip(1) {
            let contents = unpack(&name)?;
            if !is_image(&contents) {
                return Err(damaged(&format!("its {name} is not a picture")));
            }
            files.push((name, contents));
        }
        Ok(Self { files, is_mending })
    }

    /// Refuses a mending where a jigsaw is wanted, and the other way round.
    pub fn of_kind(self, mending: bool) -> Result<Self> {
        let (holds, command) =
            if self.is_mending { ("mended fragments", "mend") } else { ("a jigsaw", "jigsaw") };
        let reason = format!("this file holds {holds}: open it with `unpuzzle {command} import`");
        if self.is_mending == mending { Ok(self) } else { Err(ErrorKind::Conflict.because(reason)) }
    }

    /// Writes the files over an empty project, `project.json` last, so that an interruption leaves
    /// the project empty and not broken.
    pub fn write_to(self, store: &dyn Store) -> Result<()> {
        self.files.into_iter().rev().try_for_each(|(name, contents)| {
            let fault = |cause| format!("cannot write {}: {cause}", store.path_of(&name).display());
            store.write(&name, &contents).map_err(|cause| ErrorKind::Internal.because(fault(cause)))
        })
    }

    /// Makes it a new jigsaw. If that fails, nothing stays behind.
    pub fn add_to(self, projects: &Projects, id: &str) -> Result<StoredJigsaw> {
        self.of_kind(false)?
            .fill(projects, id, &|store| Ok(StoredJigsaw::create(store).map(drop)?))?;
        projects.open(id)
    }

    /// The same for a mending.
    pub fn add_mending_to(self, projects: &Projects, id: &str) -> Result<fragments::Project> {
        let create = |store| Ok(fragments::Project::create(store).map(drop)?);
        self.of_kind(true)?.fill(projects, id, &create)?;
        projects.open_mending(id)
    }

    fn fill(
        self,
        projects: &Projects,
        id: &str,
        create: &dyn Fn(Arc<dyn Store>) -> Result<()>,
    ) -> Result<()> {
        let store = projects.storage().create(id)?;
        let filled = create(store.clone()).and_then(|()| self.write_to(&*store));
        filled.inspect_err(|_| drop(projects.storage().delete(id)))
    }
}

fn damaged(reason: &str) -> Error {
    ErrorKind::Unusable.because(format!("this is not a whole exported project: {reason}"))
}

fn too_large() -> Error {
    let mebibytes = MAX_UNPACKED_BYTES >> 20;
    ErrorKind::TooLarge.because(format!("the project is larger than the limit of {mebibytes} MiB"))
}

#[cfg(test)]
mod tests {
    use unpuzzle_jigsaw::project::PhotoFile;
    use unpuzzle_jigsaw::scene::SceneBuilder;
    use unpuzzle_vision::{Silent, encode_jpeg};

    use super::*;
    use crate::jigsaw::MemoryStorage;

    type Files = Vec<(String, Vec<u8>)>;

    fn zipped(files: &Files) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, contents) in files {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(contents).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    fn refusal(archive: &[u8]) -> String {
        Unpacked::from_zip(archive).err().expect("it should be refused").to_string()
    }

    #[test]
    fn a_project_comes_back_whole_and_a_spoilt_archive_is_refused() {
        let projects = Projects::new(MemoryStorage::default());
        let photo = encode_jpeg(&SceneBuilder::new(2, 2).build().photo(0), 90).unwrap();
        let mut stored = projects.create("a").unwrap();
        stored.add_photos(&[PhotoFile::in_memory("table.jpg", photo)], &Silent).unwrap();
        let archive = export(projects.storage().open("a").unwrap()).unwrap().bytes;
        let again = Unpacked::from_zip(&archive).unwrap().add_to(&projects, "b").unwrap();
        assert_eq!(again.jigsaw(), stored.jigsaw());
        assert_eq!(again.photo(0).unwrap(), stored.photo(0).unwrap());

        // Zipped again by hand: compressed, in a folder, and with other files beside it.
        let files = Unpacked::from_zip(&archive).unwrap().files;
        let mut others: Files =
            files.iter().map(|(name, bytes)| (format!("mine/{name}"), bytes.clone())).collect();
        others.push(("../outside".into(), b"stray".to_vec()));
        assert_eq!(Unpacked::from_zip(&zipped(&others)).unwrap().files, files);

        assert!(refusal(&archive[..archive.len() / 2]).contains("cut off"));
        let mut flipped = archive.clone();
        flipped[archive.len() - 2000] ^= 1;
        assert!(refusal(&flipped).contains("missing or damaged"));
        assert!(refusal(&zipped(&files[..1].to_vec())).contains("missing or damaged"));
        assert!(refusal(&zipped(&files[1..].to_vec())).contains("no project.json"));

        let copy = files[1].0.trim_start_matches("photos/");
        let json = String::from_utf8_lossy(&files[0].1).replace(copy, "../../outside.jpg");
        let outside = ("photos/../../outside.jpg".to_owned(), files[1].1.clone());
        let escaping = vec![(PROJECT_FILE.to_owned(), json.into_bytes()), outside];
        assert!(refusal(&zipped(&escaping)).contains("outside the project"));

        // The unpacked size is 24 bytes into an entry of the central directory.
        let mut bomb = zipped(&files);
        let entry = bomb.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
        bomb[entry + 24..entry + 28].copy_from_slice(&(600u32 << 20).to_le_bytes());
        assert!(refusal(&bomb).contains("limit of 512 MiB"));
        bomb[entry + 24..entry + 28].copy_from_slice(&100u32.to_le_bytes());
        assert!(refusal(&bomb).contains("missing or damaged"));
    }
}
