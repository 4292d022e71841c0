//! Looking for a grid in a picture before its turn, without reading it twice.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use unpuzzle_app::kind::Kind;
use unpuzzle_app::sudoku::picture;
use unpuzzle_app::sudoku::puzzle::Puzzle;
use unpuzzle_vision::{Silent, read_file};

/// A reading holds its whole picture, so only the first few wait in memory.
const FILES_KEPT: usize = 3;

#[derive(Clone, Default)]
pub struct ReadAhead(Arc<Mutex<HashMap<PathBuf, Vec<Puzzle>>>>);

impl ReadAhead {
    /// The kind of puzzle that the file shows. `None` if it gives no picture.
    pub fn look_at(&self, file: &Path) -> Option<Kind> {
        match picture::read(&read_file(file).ok()?, &Silent) {
            Ok(puzzles) => {
                if let Some(mut kept) = self.0.lock().ok().filter(|kept| kept.len() < FILES_KEPT) {
                    kept.insert(file.to_owned(), puzzles);
                }
                Some(Kind::Sudoku)
            }
            Err(why_not) => why_not.kind(),
        }
    }

    pub(super) fn take(&self, file: &Path) -> Option<Vec<Puzzle>> {
        self.0.lock().ok()?.remove(file)
    }
}

impl fmt::Debug for ReadAhead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReadAhead").finish_non_exhaustive()
    }
}
