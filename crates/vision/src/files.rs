//! The crate's only file access.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use crate::load::error::LoadError;
use crate::load::limits::MAX_FILE_BYTES;

/// Milliseconds to wait before each new try at replacing a file that is in use. A viewer or a virus
/// scanner holds one only briefly.
const PAUSES: [u64; 8] = [5, 15, 40, 100, 200, 400, 600, 800];

/// Shared by all who have a draft on the disk.
static DRAFTS: RwLock<()> = RwLock::new(());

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
    stream_atomically(path.as_ref(), &mut |file| file.write_all(contents))
}

/// [`write_atomically`] for contents that are too large to hold: `fill` writes them bit by bit.
pub fn stream_atomically(
    path: &Path,
    fill: &mut dyn FnMut(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fill(&mut File::create(path)?);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let _drafting = DRAFTS.read().unwrap_or_else(PoisonError::into_inner);
    // `File::create_new` honours the umask, where a plain temporary file would be private.
    let mut draft = tempfile::Builder::new()
        .prefix(".unpuzzle-")
        .make_in(folder, |name| File::create_new(name))?;
    if let Some(metadata) = existing {
        // Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(metadata.permissions());
    }
    fill(draft.as_file_mut())?;
    match draft.as_file().sync_data() {
        Err(error) if !cannot_flush(&error) => return Err(error),
        _ => {}
    }
    let mut draft = draft.into_temp_path();
    patiently(is_in_use, || fs::rename(&draft, &path))?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Waits for the files that are being written, and holds up any others while the result is kept. A
/// program that is told to stop calls this first, and so leaves no draft behind.
pub fn finish_writing() -> impl Sized {
    DRAFTS.write().unwrap_or_else(PoisonError::into_inner)
}

/// Whether the file system merely has no way to flush, as a network drive may not. The file is then
/// as safe as it can be made.
fn cannot_flush(error: &io::Error) -> bool {
    /// `ENOTTY` and `ENOTSUP`, which macOS answers to `F_FULLFSYNC`, and which have no kind.
    const ON_APPLE: [i32; 2] = [25, 45];
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || cfg!(target_vendor = "apple")
            && error.raw_os_error().is_some_and(|code| ON_APPLE.contains(&code))
}

/// Windows does not replace a file that another program has open.
fn is_in_use(error: &io::Error) -> bool {
    /// `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`.
    const ON_WINDOWS: [i32; 3] = [5, 32, 33];
    cfg!(windows) && error.raw_os_error().is_some_and(|code| ON_WINDOWS.contains(&code))
}

/// Tries again after each of the [`PAUSES`], for as long as the failure may pass.
fn patiently(
    may_pass: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    for pause in PAUSES {
        match attempt() {
            Err(error) if may_pass(&error) => std::thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt()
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
    fn tries_again_only_while_the_failure_may_pass() {
        let is_busy = |error: &io::Error| error.kind() == ErrorKind::ResourceBusy;
        let outcome = |failures: &[ErrorKind]| {
            let mut failures = failures.iter();
            patiently(is_busy, || failures.next().map_or(Ok(()), |&kind| Err(kind.into())))
        };
        assert!(outcome(&[ErrorKind::ResourceBusy; 2]).is_ok());
        let error = outcome(&[ErrorKind::ResourceBusy, ErrorKind::NotFound]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NotFound);
    }

    #[test]
    fn a_drive_that_cannot_flush_is_no_failure_but_a_full_one_is() {
        assert!(cannot_flush(&ErrorKind::Unsupported.into()));
        assert!(!cannot_flush(&ErrorKind::StorageFull.into()));
    }

    #[test]
    fn no_draft_is_on_the_disk_once_writing_is_finished() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            let writer = scope.spawn(|| {
                (0..20).for_each(|_| write_atomically(folder.path().join("a"), b"a").unwrap())
            });
            while !writer.is_finished() {
                let finished = finish_writing();
                assert!(
                    fs::read_dir(&folder).unwrap().all(|file| file.unwrap().file_name() == "a")
                );
                drop(finished);
                std::thread::sleep(Duration::from_micros(200));
            }
        });
    }

    #[test]
    fn refuses_a_huge_file_without_reading_it() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
        assert!(matches!(read_file(file.path()), Err(LoadError::TooManyBytes)));
    }
}
