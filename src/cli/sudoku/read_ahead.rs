//! Looking for a grid in a picture before its turn, without reading it twice.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use unpuzzle_sudoku_scan::Error;
use unpuzzle_vision::{Silent, read_file};

use super::photo::{self, NoPuzzle};
use super::puzzle::Puzzle;

/// A reading holds its whole picture, so only the first few wait in memory.
const FILES_KEPT: usize = 3;

#[derive(Clone, Default)]
pub struct ReadAhead(Arc<Mutex<HashMap<PathBuf, Vec<Puzzle>>>>);

impl ReadAhead {
    /// Whether the file shows a Sudoku, even one of a size that is not read. `None` if it gives no
    /// picture.
    pub fn shows_grid(&self, file: &Path) -> Option<bool> {
        match photo::read(&read_file(file).ok()?, &Silent) {
            Ok(puzzles) => {
                if let Some(mut kept) = self.0.lock().ok().filter(|kept| kept.len() < FILES_KEPT) {
                    kept.insert(file.to_owned(), puzzles);
                }
                Some(true)
            }
            Err(NoPuzzle::NotFound(cause)) => Some(cause != Error::NoGrid),
            Err(NoPuzzle::Unreadable(_)) => None,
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
