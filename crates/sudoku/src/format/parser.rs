//! Turns lines into puzzles: it tells which layout each line belongs to, and keeps what a puzzle of
//! several lines has so far.

use super::block::{Block, Cutter, flat_block};
use super::draft::{Draft, is_full};
use super::fault::{Fault, ReadError, quoted};
use super::foreign::{self, open_sudoku, solo};
use super::frames::Frames;
use super::json::{self, Gathered};
use super::one_line;
use super::queue::{Item, Queue};
use super::record::SudokuRecord;
use super::row::{self, Line, Mark, Row};
use super::saved_game::{Game, Role};
use crate::Shape;

/// Columns that would hold a rule, in a table whose rows we take for classic puzzles.
const RULE_COLUMNS: &[&str] = &["cages", "regions", "thermos", "arrows", "constraints"];

/// A line of this many words that ends with a full stop is a remark, and no damaged puzzle.
const SHORTEST_SENTENCE: usize = 4;

/// Lines that a saved game of Solo may have: far more moves than any game takes.
const MAX_SAVE_LINES: usize = 100_000;

/// Cells that a row may have beyond those of its grid: a label, and a margin on each side.
const ROW_EXTRAS: usize = 3;

#[derive(Default)]
pub(super) struct Parser {
    /// The number of the line that it is being given, from 1.
    pub line: u64,
    pub ready: Queue,
    pub has_puzzles: bool,
    items: u64,
    frames: Frames,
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
    /// The last cell of a spreadsheet that held no digit. It is the cause if its grid fails.
    dirty_cell: Option<ReadError>,
    is_xml: bool,
    /// JSON broke off, and what is left of it must not be taken for other layouts.
    in_broken_json: bool,
    /// The first line of a saved game of Solo, and its lines so far.
    save: Option<(u64, Vec<String>)>,
    /// A column of the table that holds a rule.
    rule_column: Option<&'static str>,
    /// What to say if the text turns out to have no puzzle, if there is more to say than that.
    why_empty: Option<ReadError>,
}

impl Parser {
    /// Takes the commonest line of all, for which a list has nothing to end.
    #[inline]
    pub fn take_classic(&mut self, record: SudokuRecord) {
        if self.is_in_plain_list() {
            let item = self.placed(Ok(record));
            self.ready.push(item);
        } else {
            self.take_one_line(Ok(record));
        }
    }

    #[inline]
    pub fn is_in_plain_list(&self) -> bool {
        self.in_list && self.cutter.is_empty() && self.rule_column.is_none()
    }

    /// Counts lines of a plain list that have bypassed it, and notes what the last one had.
    pub fn pass_bare_lines(&mut self, count: usize, has_solution: bool) {
        (self.line, self.has_solutions) = (self.line + count as u64, has_solution);
        self.ready.forget_last();
    }

    pub fn take_line(&mut self, text: &str) {
        let trimmed = text.trim_start();
        self.is_xml |= self.items == 0 && open_sudoku::starts_file(trimmed);
        if self.in_broken_json || self.add_to_save(text) {
        } else if self.is_xml {
            for data in open_sudoku::games(text) {
                let game = open_sudoku::read_game(data).map(|draft| draft?.finish());
                self.take_one_line(game.unwrap_or_else(|| one_line::puzzle_of_word(data)));
            }
        } else if is_comment(trimmed) {
            self.end_run();
        } else if let Some(role) = Role::of_section(text) {
            self.end_grid();
            self.role = role;
        } else if self.role == Role::Ignored || self.play_move(text) {
        } else if let Some(puzzles) = foreign::read(text).or_else(|| one_line::read(text)) {
            puzzles.into_iter().for_each(|puzzle| self.take_one_line(puzzle));
        } else {
            self.take_part_of_grid(text);
        }
    }

    /// Where JSON may start in the next line.
    pub fn start_of_json(&self, text: &str) -> Option<usize> {
        let is_free = !self.is_xml && !is_comment(text.trim_start());
        json::start(text).filter(|&start| is_free && (start == 0 || !self.in_broken_json))
    }

    /// Takes lines that were gathered for JSON, and counts them.
    pub fn take_json(&mut self, Gathered { text, values, error }: Gathered) {
        let first_line = self.line;
        let found: Vec<_> = values.iter().flat_map(|at| json::puzzles(&text[at.clone()])).collect();
        let is_json = !found.is_empty() || (error.is_some() && json::has_field(&text));
        if !is_json {
            // A list that breaks after its first line was meant as JSON, and not as a title.
            if let Some(error) = error.filter(|error| error.line() > 1 && first_line == 1) {
                self.why_empty = Some(json::fault_of(&error, first_line).at(first_line));
            }
            for (number, line) in (first_line..).zip(text.lines()) {
                self.line = number;
                self.take_line(line);
            }
            return;
        }
        let mut counted = 0;
        for (part, puzzle) in found {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            self.line += text[counted..start].matches('\n').count() as u64;
            counted = start;
            self.take_one_line(puzzle);
        }
        if let Some(error) = error {
            self.take_one_line(Err(json::fault_of(&error, self.line)));
            self.recover(&text[values.last().map_or(0, |last| last.end)..]);
        }
        self.line = first_line + text.lines().count() as u64 - 1;
    }

    /// Takes the whole puzzles among the lines that broken JSON ran into: in JSON Lines, one that
    /// is cut short must not take the next with it.
    fn recover(&mut self, text: &str) {
        (self.in_broken_json, self.in_list) = (true, false);
        for line in text.lines().skip(1) {
            self.line += 1;
            if let Some(record) = one_line::read_classic(line.as_bytes()) {
                self.take_classic(record);
            } else if line.starts_with('{')
                && let Ok(gathered) = json::gather(line.into(), 0, || None)
            {
                self.take_json(gathered);
            }
        }
    }

    /// Whether the line belongs to a saved game of Solo, whose keys are padded to one length.
    fn add_to_save(&mut self, text: &str) -> bool {
        if text.starts_with(solo::SAVE_START) {
            self.end_game();
            (self.save, self.in_list) = (Some((self.line, Vec::new())), false);
        }
        let has_key = text.find(':') == solo::SAVE_START.find(':');
        match &mut self.save {
            Some((_, lines)) if has_key && lines.len() < MAX_SAVE_LINES => lines.push(text.into()),
            Some(_) => self.end_game(),
            None => {}
        }
        self.save.is_some()
    }

    fn take_part_of_grid(&mut self, text: &str) {
        if let Some(fault) = row::dirty_cell(text) {
            self.dirty_cell = Some(fault.at(self.line));
        }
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
        if text.contains("://") {
            self.why_empty.get_or_insert(Fault::UnknownLink.at(self.line));
        }
        if let Some(column) = rule_column(text) {
            // The puzzles after it are refused, and one before it has to be called into doubt.
            if self.items > 0 || self.game.is_some() {
                self.take_one_line(Err(Fault::RuleInText(column.into())));
            }
            return self.rule_column = Some(column);
        }
        let is_note = text.contains(": ")
            || is_sentence(text)
            || text.trim_end().ends_with(':')
            || letters == self.title && self.items > 0;
        if self.in_list && (!is_note || letters.is_empty()) {
            return self.take_one_line(Err(Fault::Prose(quoted(text))));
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
        if self.cutter.missing_rows() == 0
            && !self.cutter.is_empty()
            && text.trim().len() < Shape::CLASSIC.size()
        {
            self.end_run();
        }
        self.cutter.is_empty() && self.game.as_mut().is_some_and(|game| game.play(text))
    }

    pub fn take_one_line(&mut self, puzzle: Result<SudokuRecord, Fault>) {
        self.end_grid();
        self.end_game();
        let item = self.placed(puzzle);
        self.emit(item, true);
        (self.in_list, self.in_broken_json) = (true, false);
    }

    /// The puzzle of the present line, as a row of its list.
    #[inline]
    fn placed(&mut self, puzzle: Result<SudokuRecord, Fault>) -> Item {
        let mut record = puzzle.map_err(|fault| fault.at(self.line))?;
        if self.has_solutions && record.solution.is_none() && is_full(record.sudoku.givens()) {
            return Err(Fault::PuzzleMissing.at(self.line));
        }
        (self.has_solutions, record.line) = (record.solution.is_some(), self.line);
        Ok(record)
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
            match block.as_ref().map_err(|error| &error.fault) {
                Err(Fault::RowCount { rows, .. }) if Some(*rows) == rows_to_come => {}
                Err(Fault::StraySymbol(_)) if !self.in_list => {}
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
                Err(error) => {
                    let cause = self.dirty_cell.take_if(|dirty| dirty.explains(&error));
                    self.emit(Err(cause.unwrap_or(error)), false);
                }
            }
        }
        if flat {
            self.end_game();
        }
        self.in_list = flat;
    }

    fn end_game(&mut self) {
        if let Some(game) = self.game.take() {
            self.emit(game.finish(), self.in_list);
        }
        if let Some((line, lines)) = self.save.take() {
            let record = solo::read_save(&lines).and_then(Draft::finish);
            self.emit(
                record.map(|it| SudokuRecord { line, ..it }).map_err(|it| it.at(line)),
                false,
            );
        }
    }

    fn emit(&mut self, mut item: Item, is_in_list: bool) {
        if let Ok(record) = &mut item {
            self.frames.settle(record, is_in_list);
            if let Some(column) = self.rule_column.filter(|_| record.sudoku.rules().is_empty()) {
                item = Err(Fault::RuleInText(column.into()).at(record.line));
            }
        }
        self.items += 1;
        self.has_puzzles |= item.is_ok();
        self.ready.push(item);
    }

    pub fn finish(&mut self) {
        self.end_grid();
        self.end_game();
        if self.items == 0 {
            let error = self.why_empty.take().unwrap_or(Fault::NoPuzzle.at(1));
            self.emit(Err(error), false);
        }
    }
}

fn is_comment(text: &str) -> bool {
    row::comment_start(text) == Some(0) || text.starts_with('%') || text.starts_with("//")
}

fn is_sentence(text: &str) -> bool {
    let words = text.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic));
    text.trim_end().ends_with('.') && words.count() >= SHORTEST_SENTENCE
}

/// The rule that a table's header has a column for, or that a line starts with, as in `cages:`.
fn rule_column(text: &str) -> Option<&'static str> {
    let is_named = |column: &&str| {
        let is_column = |field: &str| field.trim_matches('"').eq_ignore_ascii_case(column);
        text.contains([',', ';', '\t', ':']) && text.split([',', ';', '\t', ':']).any(is_column)
    };
    RULE_COLUMNS.iter().copied().find(is_named)
}

/// Too wide for a row of any grid, even with a label and margins.
fn is_whole_grid(row: &Row) -> bool {
    row.marks.len() > Shape::MAX_SIZE + ROW_EXTRAS
        && row.marks.iter().any(|&mark| mark != Mark::Empty)
}
