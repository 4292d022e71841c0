//! The crate's only file access.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::{LoadError, MAX_FILE_BYTES};

/// A file's bytes, refused past [`MAX_FILE_BYTES`]. The error does not repeat the path.
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>, LoadError> {
    let file = File::open(path)?;
    let stated_length = file.metadata()?.len();
    if stated_length > MAX_FILE_BYTES {
        return Err(LoadError::TooManyBytes);
    }
    read_into(Vec::with_capacity(stated_length as usize + 1), file)
}

/// All bytes of a pipe or other stream, refused past [`MAX_FILE_BYTES`].
pub fn read_stream(stream: impl Read) -> Result<Vec<u8>, LoadError> {
    read_into(Vec::new(), stream)
}

fn read_into(mut bytes: Vec<u8>, stream: impl Read) -> Result<Vec<u8>, LoadError> {
    stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(LoadError::TooManyBytes) } else { Ok(bytes) }
}

/// Writes a file so that, whatever interrupts it, `path` holds either the old contents or the new.
///
/// A symbolic link is followed and an existing file keeps its permissions. Pipes and devices are
/// written directly.
pub fn write_atomically(path: impl AsRef<Path>, contents: &[u8]) -> io::Result<()> {
    let path = path.as_ref();
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, contents);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // `File::create_new` honours the umask, where a plain temporary file would be private.
    let mut draft = tempfile::Builder::new()
        .prefix(".unpuzzle-")
        .make_in(folder, |name| File::create_new(name))?;
    if let Some(metadata) = existing {
        // Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(metadata.permissions());
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_data()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replaces_a_file_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("résultat 1");
        write_atomically(&path, b"old").unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(read_file(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn refuses_a_huge_file_without_reading_it() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
        assert!(matches!(read_file(file.path()), Err(LoadError::TooManyBytes)));
    }
}
