//! The readers: they feed lines to the parser until it has a puzzle to hand out.

use std::io::Read;

use super::fault::{Fault, ReadError};
use super::json;
use super::lines::Lines;
use super::one_line;
use super::parser::Parser;
use super::record::{Record, SudokuRecord};
use crate::BareGrids;

/// The puzzles of a text, with any rules, one after another. Memory does not grow with the length
/// of the text, except within one JSON value.
///
/// A puzzle that cannot be read gives one error in its place. A text with no puzzle gives one
/// error. The reader does its own buffering.
pub struct SudokuReader<R> {
    lines: Lines<R>,
    parser: Parser,
    finished: bool,
}

impl<R: Read> SudokuReader<R> {
    /// Reads from a file, a pipe or a slice of bytes.
    pub fn new(source: R) -> Self {
        Self { lines: Lines::new(source), parser: Parser::default(), finished: false }
    }

    /// Whether everything read from the source so far has been handed out, so that the next puzzle
    /// may have to wait.
    pub fn is_drained(&self) -> bool {
        self.parser.ready.is_empty() && self.lines.is_drained()
    }

    /// Whether the next lines are likely to suit [`Self::next_bare`].
    #[doc(hidden)]
    pub fn is_before_bare_lines(&self) -> bool {
        let line = one_line::split_bare(self.lines.unread());
        let is_followed = line.is_some_and(|line| one_line::split_bare(line.rest).is_some());
        is_followed && self.parser.is_in_plain_list() && !self.finished
    }

    /// The givens of about `most` puzzles, if the next are 9x9 ones with a line each, and have
    /// nothing to be said about them. It never waits for the source.
    #[doc(hidden)]
    pub fn next_bare(&mut self, most: usize) -> Option<BareGrids> {
        self.is_before_bare_lines().then_some(())?;
        let mut digits = Vec::with_capacity(most + 1);
        if !self.parser.ready.is_empty() {
            digits.push(self.parser.ready.take_bare(self.parser.line)?);
        }
        let (held, mut unread) = (digits.len(), self.lines.unread());
        let (mut line, mut has_solution) = (one_line::split_bare(unread)?, false);
        // The last is left to the parser, since its solution may follow it.
        while let Some(next) = one_line::split_bare(line.rest).filter(|_| digits.len() <= most) {
            digits.push(one_line::digits_of(line.symbols));
            (unread, has_solution, line) = (line.rest, line.has_solution, next);
        }
        let first_line = self.parser.line + 1 - held as u64;
        self.lines.leave(unread.len());
        self.parser.pass_bare_lines(digits.len() - held, has_solution);
        Some(BareGrids { first_line, digits })
    }

    #[inline]
    fn read_line(&mut self) {
        self.parser.line += 1;
        match self.lines.next() {
            Some(Ok(line)) => match one_line::read_classic(line) {
                Some(record) => self.parser.take_classic(record),
                None => {
                    let text = String::from_utf8_lossy(line).into_owned();
                    self.take_text(text);
                }
            },
            Some(Err(fault)) => self.take_fault(fault),
            None => self.finish(),
        }
    }

    /// Takes a line, and as many more as a JSON value that starts in it needs.
    fn take_text(&mut self, line: String) {
        let Some(start) = self.parser.start_of_json(&line) else {
            return self.parser.take_line(&line);
        };
        let next_line = || {
            let line = self.lines.next()?;
            Some(line.map(|line| String::from_utf8_lossy(line).into_owned()))
        };
        match json::gather(line, start, next_line) {
            Ok(gathered) => self.parser.take_json(gathered),
            Err(fault) => {
                self.parser.take_one_line(Err(fault));
                self.finish();
            }
        }
    }

    fn take_fault(&mut self, fault: Fault) {
        self.parser.take_one_line(Err(fault));
        // In a list, the next line may be a puzzle again. Anything else may never end a line.
        if !self.parser.has_puzzles {
            self.finish();
        }
    }

    fn finish(&mut self) {
        self.parser.finish();
        self.finished = true;
    }
}

impl<R: Read> Iterator for SudokuReader<R> {
    type Item = Result<SudokuRecord, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        while !self.finished && !self.parser.ready.has_ready(self.lines.is_drained()) {
            self.read_line();
        }
        self.parser.ready.pop()
    }
}

/// A [`SudokuReader`] for classic puzzles. One with other rules gives an error that names them.
pub struct Reader<R>(SudokuReader<R>);

impl<R: Read> Reader<R> {
    /// Reads from a file, a pipe or a slice of bytes.
    pub fn new(source: R) -> Self {
        Self(SudokuReader::new(source))
    }

    /// Whether everything read from the source so far has been handed out, so that the next puzzle
    /// may have to wait.
    pub fn is_drained(&self) -> bool {
        self.0.is_drained()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.and_then(SudokuRecord::into_classic))
    }
}

/// Every classic puzzle of a text, in order. There is always at least one item: a text with no
/// puzzle gives an error.
pub fn parse(text: &[u8]) -> Vec<Result<Record, ReadError>> {
    Reader::new(text).collect()
}
