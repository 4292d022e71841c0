//! The paths that the user names.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

/// The files that a path stands for: a folder's images, or else the path itself.
pub fn expand(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if path.is_dir() {
        images_in(path).with_context(|| path.display().to_string())
    } else {
        Ok(vec![path.to_owned()])
    }
}

/// A folder's images in the order of their names. The error does not repeat the path.
pub fn images_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    let visible =
        entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut images: Vec<PathBuf> =
        visible.map(fs::DirEntry::path).filter(|path| is_image_file(path)).collect();
    ensure!(!images.is_empty(), "there are no images in this folder");
    images.sort_by(|a, b| natural_order(a, b));
    Ok(images)
}

/// Whether the path is an ordinary file that starts like an image. Pipes are left unread.
pub fn is_image_file(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start)).is_ok()
        && unpuzzle_vision::is_image(&start)
}

/// Refuses an output that is one of the inputs, under whatever name.
pub fn refuse_overwrite(output: &Path, inputs: &[impl AsRef<Path>]) -> anyhow::Result<()> {
    let Ok(target) = fs::canonicalize(output) else { return Ok(()) };
    if inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target)) {
        bail!("{}: this is an input, and will not be overwritten", output.display());
    }
    Ok(())
}

/// Makes the folder, and those above it.
pub fn make_folder(folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))
}

/// Writes the file whole, or leaves it as it was.
pub fn write(path: &Path, contents: &[u8]) -> anyhow::Result<()> {
    unpuzzle_vision::write_atomically(path, contents)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// The first path that is not taken of `STEM`, `STEM-2` and so on, each with `ending`.
pub fn unused(folder: &Path, stem: &OsStr, ending: &str) -> PathBuf {
    let numbered = |number: u64| {
        let mut name = stem.to_owned();
        name.push(if number == 1 { ending.to_owned() } else { format!("-{number}{ending}") });
        folder.join(name)
    };
    (1..)
        .map(numbered)
        .find(|path| path.symlink_metadata().is_err())
        .expect("the numbers never end")
}

/// Orders numbers by value, so that `photo-2` comes before `photo-10`.
fn natural_order(a: &Path, b: &Path) -> Ordering {
    fn runs(path: &Path) -> impl Iterator<Item = (Option<u64>, Vec<u8>)> {
        let runs = path
            .as_os_str()
            .as_encoded_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        runs.map(|run| {
            (
                str::from_utf8(run).ok().and_then(|digits| digits.parse().ok()),
                run.to_ascii_lowercase(),
            )
        })
    }
    runs(a).cmp(runs(b)).then_with(|| a.cmp(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_taken_gets_a_number() {
        let folder = tempfile::tempdir().unwrap();
        for expected in ["page.jpg", "page-2.jpg", "page-3.jpg"] {
            let path = unused(folder.path(), "page".as_ref(), ".jpg");
            assert_eq!(path, folder.path().join(expected));
            write(&path, b"").unwrap();
        }
    }

    #[test]
    fn a_folder_stands_for_its_visible_images_in_natural_order() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["p10", "P2.txt", "._p1.jpg"] {
            fs::write(folder.path().join(name), b"GIF89a").unwrap();
        }
        fs::write(folder.path().join("notes.jpg"), b"words").unwrap();
        assert_eq!(
            expand(folder.path()).unwrap(),
            ["P2.txt", "p10"].map(|name| folder.path().join(name))
        );
    }
}
