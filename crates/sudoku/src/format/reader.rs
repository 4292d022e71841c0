use std::collections::VecDeque;
use std::io::Read;

use super::block::{Block, Cutter, flat_block};
use super::lines::Lines;
use super::one_line::{self, OneLine};
use super::row::{self, Line, Mark, Row};
use super::saved_game::{Game, Role};
use super::{Fault, ReadError, Record};
use crate::Shape;

type Item = Result<Record, ReadError>;

/// The puzzles of a text, one after another, in memory that does not grow with its length.
///
/// A puzzle that cannot be read gives one error in its place. A text with no puzzle gives one
/// error. The reader does its own buffering.
pub struct Reader<R> {
    lines: Lines<R>,
    parser: Parser,
    finished: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from a file, a pipe or a slice of bytes.
    pub fn new(source: R) -> Self {
        Self { lines: Lines::new(source), parser: Parser::default(), finished: false }
    }

    /// Whether everything read from the source so far has been handed out, so that the next puzzle
    /// may have to wait.
    pub fn is_drained(&self) -> bool {
        self.parser.ready.is_empty() && self.lines.is_drained()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while self.parser.ready.is_empty() && !self.finished {
            self.parser.line += 1;
            match self.lines.next() {
                Some(Ok(line)) => match one_line::read_classic(line) {
                    Some(puzzle) if self.parser.in_list && self.parser.cutter.is_empty() => {
                        return Some(self.parser.record(Ok(puzzle)));
                    }
                    Some(puzzle) => self.parser.take_one_line(Ok(puzzle)),
                    None if line.contains(&0) => {
                        let is_text = self.parser.has_puzzles;
                        self.parser.take_one_line(Err(Fault::Binary));
                        // One damaged line of a list is passed over; a file that starts so is not
                        // text.
                        if !is_text {
                            self.lines.close();
                        }
                    }
                    None => self.parser.take_line(&String::from_utf8_lossy(line)),
                },
                Some(Err(fault)) => self.parser.take_one_line(Err(fault)),
                None => {
                    self.parser.finish();
                    self.finished = true;
                }
            }
        }
        self.parser.ready.pop_front()
    }
}

/// Turns lines into records.
#[derive(Default)]
struct Parser {
    line: u64,
    ready: VecDeque<Item>,
    items: u64,
    has_puzzles: bool,
    cutter: Cutter,
    game: Option<Game>,
    role: Role,
    /// The last puzzle stood on one line, and no empty line has come since. Prose here is a bad
    /// line, not a title.
    in_list: bool,
    /// The list has a column of solutions.
    has_solutions: bool,
    /// The letters of the last title, by which to know `Puzzle 2` after `Puzzle 1`, or a repeated
    /// header.
    title: String,
    /// After prose that interrupts a grid: the rows still to come if it was a garbled row.
    rows_to_come: Option<usize>,
    is_xml: bool,
}

impl Parser {
    fn take_line(&mut self, text: &str) {
        let trimmed = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        self.is_xml |=
            self.items == 0 && (trimmed.starts_with("<?xml") || trimmed.starts_with("<opensudoku"));
        if self.is_xml {
            one_line::read_xml(text).for_each(|puzzle| self.take_one_line(puzzle));
        } else if row::comment_start(trimmed) == Some(0)
            || trimmed.starts_with('%')
            || trimmed.starts_with("//")
        {
            self.end_run();
        } else if let Some(role) = Role::of_section(text) {
            self.end_grid();
            self.role = role;
        } else if self.role == Role::Ignored || self.play_move(text) {
        } else if let Some(puzzles) = one_line::read(text) {
            puzzles.into_iter().for_each(|puzzle| self.take_one_line(puzzle));
        } else {
            self.take_part_of_grid(text);
        }
    }

    fn take_part_of_grid(&mut self, text: &str) {
        match row::read(text, self.line) {
            Line::Empty => {
                self.end_run();
                self.in_list = false;
            }
            Line::Rule(_) if text.trim_start().starts_with("*-") => {
                self.end_run();
                self.role = Role::Framed;
            }
            Line::Rule(row) => row.into_iter().for_each(|row| self.cutter.push_dashes(row)),
            Line::Prose => self.take_prose(text),
            Line::Row(row) if is_whole_grid(&row) => {
                self.end_grid();
                self.take_block(flat_block(row));
            }
            Line::Row(row) => {
                self.cutter.push(row);
                self.take_blocks();
            }
        }
    }

    fn take_prose(&mut self, text: &str) {
        let missing_rows = self.cutter.missing_rows();
        self.end_grid();
        let letters: String =
            text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
        let is_note = text.contains(": ")
            || text.trim_end().ends_with(':')
            || letters == self.title && self.items > 0;
        if self.in_list && (!is_note || letters.is_empty()) {
            return self.take_one_line(Err(Fault::Prose(text.trim().chars().take(40).collect())));
        }
        self.rows_to_come = missing_rows.checked_sub(1);
        self.has_solutions |=
            letters.contains("solution") && text.contains([',', ';', '\t']) && self.items == 0;
        self.role = if letters.starts_with("solution") { Role::Solution } else { Role::Puzzle };
        if !text.contains(": ") {
            self.title = letters;
        }
    }

    fn play_move(&mut self, text: &str) -> bool {
        if !text.starts_with(['I', 'E']) {
            return false;
        }
        if self.cutter.missing_rows() == 0 && !self.cutter.is_empty() && text.trim().len() < 9 {
            self.end_run();
        }
        self.cutter.is_empty() && self.game.as_mut().is_some_and(|game| game.play(text))
    }

    fn take_one_line(&mut self, puzzle: Result<OneLine, Fault>) {
        self.end_grid();
        self.end_game();
        let record = self.record(puzzle);
        self.emit(record);
        self.in_list = true;
    }

    #[inline]
    fn record(&mut self, puzzle: Result<OneLine, Fault>) -> Item {
        let OneLine { position, solution, warning } =
            puzzle.map_err(|fault| fault.at(self.line))?;
        if self.has_solutions && solution.is_none() && one_line::is_full(position.givens()) {
            return Err(Fault::PuzzleMissing.at(self.line));
        }
        self.has_solutions = solution.is_some();
        Ok(Record { line: self.line, position, solution, warning })
    }

    fn end_run(&mut self) {
        self.cutter.end_run();
        self.take_blocks();
    }

    fn end_grid(&mut self) {
        self.cutter.finish();
        self.take_blocks();
    }

    fn take_blocks(&mut self) {
        for block in std::mem::take(&mut self.cutter.blocks) {
            // The rows after a garbled one belong to the grid that has already been reported.
            let rows_to_come = self.rows_to_come.take();
            match &block {
                Err(ReadError { fault: Fault::RowCount { rows, .. }, .. })
                    if Some(*rows) == rows_to_come => {}
                _ => self.take_block(block),
            }
        }
    }

    fn take_block(&mut self, block: Result<Block, ReadError>) {
        let flat = block.as_ref().map_or(self.in_list, |block| block.flat);
        let role =
            if self.role == Role::Framed { Role::Framed } else { std::mem::take(&mut self.role) };
        let unclaimed = block.and_then(|block| match &mut self.game {
            Some(game) => game.absorb(block, role),
            None => Ok(Some(block)),
        });
        if let Some(next) = unclaimed.transpose() {
            self.end_game();
            match next.and_then(Game::start) {
                Ok(game) => self.game = Some(game),
                Err(error) => self.emit(Err(error)),
            }
        }
        if flat {
            self.end_game();
        }
        self.in_list = flat;
    }

    fn end_game(&mut self) {
        if let Some(game) = self.game.take() {
            self.emit(game.finish());
        }
    }

    fn emit(&mut self, item: Item) {
        self.items += 1;
        self.has_puzzles |= item.is_ok();
        self.ready.push_back(item);
    }

    fn finish(&mut self) {
        self.end_grid();
        self.end_game();
        if self.items == 0 {
            self.emit(Err(Fault::NoPuzzle.at(1)));
        }
    }
}

/// Too wide for a row of any grid, even with a label and margins.
fn is_whole_grid(row: &Row) -> bool {
    row.marks.len() > Shape::MAX_SIZE + 3 && row.marks.iter().any(|&mark| mark != Mark::Empty)
}
