//! The inputs of a command, as a stream of jobs: some puzzles of a text, or one picture.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unpuzzle_app::sudoku::puzzle::Puzzle;
use unpuzzle_sudoku::BareGrids;
use unpuzzle_sudoku::format::{self, SudokuReader};
use unpuzzle_vision::{LoadError, MAX_FILE_BYTES};

use super::failure::Failure;
use super::input::Inputs;
use super::read_ahead::ReadAhead;
use crate::cli::{Flags, output, paths};

/// The cells of a 4x4, and so the characters of the shortest puzzle.
const FEWEST_CELLS: usize = 16;
/// The most that is read to tell an image from a text.
const START_BYTES: usize = 1024;
/// From `.ss` to `.jsonl`.
const EXTENSION_LETTERS: std::ops::RangeInclusive<usize> = 2..=5;
/// A longer argument that ends in a dot and letters is a large grid, and no file's name.
const LONGEST_NAME: usize = 100;

type Stream = Box<dyn Read + Send>;

pub struct Job {
    /// The input's name: its path, `-` or `argument`.
    pub source: Arc<str>,
    pub content: Content,
}

pub enum Content {
    Puzzles(Vec<Result<Puzzle, Failure>>),
    /// Only if [`Jobs::takes_bare`] is set.
    Bare(BareGrids),
    /// An image file. It is read and decoded by whichever thread takes the job.
    Picture(Stream),
}

/// Opens one input after another.
pub struct Jobs<'a> {
    flags: &'a Flags,
    waiting: VecDeque<PathBuf>,
    read_ahead: ReadAhead,
    text: Option<(Arc<str>, SudokuReader<Stream>)>,
    /// Whether the givens alone will do, where a list has nothing else to say.
    pub takes_bare: bool,
}

impl<'a> Jobs<'a> {
    pub fn new(inputs: &Inputs, flags: &'a Flags) -> Self {
        let waiting = if inputs.paths.is_empty() { vec!["-".into()] } else { inputs.paths.clone() };
        Self {
            flags,
            waiting: waiting.into(),
            read_ahead: inputs.read_ahead.clone(),
            text: None,
            takes_bare: false,
        }
    }

    /// The next job, with at most `count` puzzles.
    pub fn next(&mut self, count: usize) -> Option<Job> {
        loop {
            if let Some(job) = self.next_from_text(count) {
                return Some(job);
            }
            let path = self.waiting.pop_front()?;
            let source: Arc<str> = if is_typed_puzzle(&path) {
                "argument".into()
            } else {
                path.to_string_lossy().into()
            };
            if let Some(puzzles) = self.read_ahead.take(&path) {
                return Some(Job {
                    source,
                    content: Content::Puzzles(puzzles.into_iter().map(Ok).collect()),
                });
            }
            match self.open(&path, &source) {
                Ok(Some(picture)) => {
                    return Some(Job { source, content: Content::Picture(picture) });
                }
                Ok(None) => {}
                Err(failure) => {
                    return Some(Job { source, content: Content::Puzzles(vec![Err(failure)]) });
                }
            }
        }
    }

    fn next_from_text(&mut self, count: usize) -> Option<Job> {
        let (source, mut reader) = self.text.take()?;
        if let Some(grids) = self.takes_bare.then(|| reader.next_bare(count)).flatten() {
            self.text = Some((source.clone(), reader));
            return Some(Job { source, content: Content::Bare(grids) });
        }
        let mut puzzles = Vec::with_capacity(if self.takes_bare { 1 } else { count });
        // A program that feeds one puzzle and waits for the answer must get it.
        while puzzles.is_empty() || (puzzles.len() < count && !reader.is_drained()) {
            match reader.next() {
                Some(record) => {
                    puzzles.push(record.map(Puzzle::of_record).map_err(Failure::unreadable))
                }
                None => {
                    return (!puzzles.is_empty())
                        .then_some(Job { source, content: Content::Puzzles(puzzles) });
                }
            }
            if self.takes_bare && reader.is_before_bare_lines() {
                break;
            }
        }
        self.text = Some((source.clone(), reader));
        Some(Job { source, content: Content::Puzzles(puzzles) })
    }

    /// Returns a picture; a text becomes the current one, and a folder's images wait their turn.
    fn open(&mut self, path: &Path, source: &Arc<str>) -> Result<Option<Stream>, Failure> {
        let mut stream: Stream = if path == Path::new("-") {
            if io::stdin().is_terminal() {
                output::note(
                    self.flags,
                    "Type or paste a puzzle, then end the input (Ctrl-D; on Windows, Ctrl-Z).",
                );
            }
            Box::new(io::stdin())
        } else if is_typed_puzzle(path) {
            Box::new(Cursor::new(path.as_os_str().as_encoded_bytes().to_vec()))
        } else if path.is_dir() {
            let images = paths::images_in(path).map_err(Failure::unreadable)?;
            images.into_iter().rev().for_each(|image| self.waiting.push_front(image));
            return Ok(None);
        } else {
            Box::new(File::open(path).map_err(Failure::unreadable)?)
        };
        let start = first_bytes(&mut stream).map_err(Failure::unreadable)?;
        if start.is_empty() {
            return Err(Failure::unreadable("the input is empty"));
        }
        let is_image = unpuzzle_vision::is_image(&start);
        let stream = Box::new(Cursor::new(start).chain(stream));
        if is_image && path.metadata().is_ok_and(|file| file.len() > MAX_FILE_BYTES) {
            return Err(Failure::unreadable(LoadError::TooManyBytes));
        }
        if is_image {
            return Ok(Some(stream));
        }
        self.text = Some((source.clone(), SudokuReader::new(stream)));
        Ok(None)
    }
}

/// Enough to tell an image by, without waiting for more than the shortest puzzle.
fn first_bytes(stream: &mut Stream) -> io::Result<Vec<u8>> {
    let (mut start, mut length) = (vec![0; START_BYTES], 0);
    while length < FEWEST_CELLS {
        match stream.read(&mut start[length..])? {
            0 => break,
            count => length += count,
        }
    }
    start.truncate(length);
    Ok(start)
}

/// Whether the argument names no file, and is a link, JSON, or more like a grid than like a
/// mistyped path.
pub fn is_typed_puzzle(argument: &Path) -> bool {
    let text = argument.to_string_lossy();
    let figures = text.chars().filter(|c| c.is_ascii_digit() || "._*x".contains(*c)).count();
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        EXTENSION_LETTERS.contains(&end.len())
            && end.chars().all(|c| c.is_ascii_alphabetic() && c != 'x' || end == "txt")
    });
    let path_like = text.contains(['/', '\\']) || (has_extension && text.len() < LONGEST_NAME);
    let is_json = text.trim_start().starts_with(['{', '[']) && text.contains(['"', ',']);
    let is_grid = figures >= FEWEST_CELLS && !path_like;
    !argument.exists() && (is_grid || is_json || format::is_foreign(&text))
}
