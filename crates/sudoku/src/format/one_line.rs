//! Lines that hold a whole puzzle as one word, perhaps among other fields: an index, a rating, the
//! solution.

use super::draft::{is_full, patches};
use super::fault::{Fault, MAX_LINE_BYTES};
use super::notation::Notation;
use super::record::SudokuRecord;
use super::row::is_invisible;
use super::written;
use crate::bare::BareGrid;
use crate::variant::Rules;
use crate::{Error, Grid, Shape};

const CLASSIC_SIZE: usize = 9;
const CLASSIC_CELLS: usize = 81;
/// The cells of a 4x4, and so the shortest word that can be a puzzle.
const FEWEST_CELLS: usize = 16;
/// A word with at least this share of the longest one's length is a puzzle, if a damaged one.
/// Shorter words are identifiers.
const DAMAGED_PERCENT: usize = 85;

type Symbols = [u8; CLASSIC_CELLS];

/// The quick way through the commonest lines: a 9x9 puzzle alone, with a short note, or with its
/// solution.
#[inline]
pub(super) fn read_classic(line: &[u8]) -> Option<SudokuRecord> {
    let (puzzle, solution) = split_classic(line)?;
    let grid = |symbols| Grid::from_valid_digits(Shape::CLASSIC, digits_of(symbols));
    let mut record = SudokuRecord::new(grid(puzzle));
    record.solution = solution.map(|solution| grid(solution).into());
    Some(record)
}

/// The puzzle and the solution of such a line.
#[inline]
fn split_classic(line: &[u8]) -> Option<(&Symbols, Option<&Symbols>)> {
    let (puzzle, rest) = line.split_first_chunk()?;
    let solution = match rest {
        [] => None,
        [b',' | b';' | b':' | b' ' | b'\t', note @ ..] if note.len() < CLASSIC_CELLS => None,
        [b',' | b';' | b':' | b' ' | b'\t', rest @ ..] => match rest.split_first_chunk()? {
            // Regions, unlike a solution, give the first cell's symbol to one of its neighbours.
            (grid, [] | [b',', ..]) if grid[0] != grid[1] && grid[0] != grid[CLASSIC_SIZE] => {
                Some(all(grid, is_digit).then_some(grid)?)
            }
            _ => return None,
        },
        _ => return None,
    };
    all(puzzle, |symbol| symbol.is_ascii_digit() | (symbol == b'.')).then_some((puzzle, solution))
}

/// No early exit, so that it compiles to vector instructions.
#[inline]
fn all(symbols: &Symbols, holds: impl Fn(u8) -> bool) -> bool {
    symbols.iter().fold(true, |all, &symbol| all & holds(symbol))
}

#[inline]
fn is_digit(symbol: u8) -> bool {
    matches!(symbol, b'1'..=b'9')
}

/// The symbols must be figures and full stops.
#[inline]
pub(super) fn digits_of(symbols: &Symbols) -> BareGrid {
    let mut digits = *symbols;
    digits.iter_mut().for_each(|digit| *digit = digit.saturating_sub(b'0'));
    digits
}

/// A line for [`read_classic`] whose puzzle has a blank, and so is not another's solution.
pub(super) struct BareLine<'a> {
    pub symbols: &'a Symbols,
    pub has_solution: bool,
    /// The text after its line break.
    pub rest: &'a [u8],
}

/// `None` unless the text starts with such a line, and has its end.
#[inline]
pub(super) fn split_bare(text: &[u8]) -> Option<BareLine<'_>> {
    let after = text.get(CLASSIC_CELLS..)?;
    let more = if after.first()? == &b'\n' { 0 } else { memchr::memchr2(b'\n', b'\r', after)? };
    let (line, [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) =
        text.split_at(CLASSIC_CELLS + more)
    else {
        return None;
    };
    let (symbols, solution) = split_classic(line).filter(|_| line.len() <= MAX_LINE_BYTES)?;
    (!all(symbols, is_digit)).then_some(BareLine {
        symbols,
        has_solution: solution.is_some(),
        rest,
    })
}

/// Reads a line with words long enough to be puzzles. `None` if it has no such word.
pub(super) fn read(line: &str) -> Option<Vec<Result<SudokuRecord, Fault>>> {
    let words: Vec<&str> = line.split(is_separator).filter(|word| !word.is_empty()).collect();
    let Some(longest) = words.iter().filter(|word| is_grid_like(word)).map(|word| word.len()).max()
    else {
        return words
            .iter()
            .find(|word| is_rounded_number(word))
            .map(|&word| vec![Err(Fault::Rounded(word.into()))]);
    };
    if are_parts_of_a_grid(&words, longest) {
        return None;
    }
    let regions = words.iter().rev().find(|word| word.len() == longest && are_regions(word));
    let is_puzzle =
        |word: &&str| is_grid_like(word) && word.len() * 100 >= longest * DAMAGED_PERCENT;
    let puzzles = words.iter().copied().filter(|word| is_puzzle(word) && Some(word) != regions);
    let mut puzzles: Vec<_> = puzzles.map(puzzle_of_word).collect();
    let has_whole = |record: &SudokuRecord| is_full(record.sudoku.givens());
    match &mut puzzles[..] {
        [Ok(first), Ok(second), ..] if has_whole(first) || has_whole(second) => {
            join(first, second);
            puzzles.truncate(1);
        }
        [Ok(_), Ok(_), ..] => {}
        _ => puzzles.truncate(1),
    }
    let with_regions = |puzzle: Result<SudokuRecord, Fault>| {
        let Some(regions) = regions else { return puzzle };
        let (record, rules) =
            (puzzle?, Rules { regions: Some((*regions).into()), ..Rules::default() });
        Ok(SudokuRecord { sudoku: record.sudoku.clone().with_rules(rules)?, ..record })
    };
    (!puzzles.is_empty()).then(|| puzzles.into_iter().map(with_regions).collect())
}

/// Makes `first` the puzzle of the two, with the other, which is full, as its solution.
fn join(first: &mut SudokuRecord, second: &mut SudokuRecord) {
    if first.sudoku.frame() != second.sudoku.frame() {
        return;
    }
    if !is_full(second.sudoku.givens()) {
        std::mem::swap(first, second);
    }
    first.solution = Some(second.sudoku.givens().clone());
    if second.notation != Notation::Usual {
        first.notation = second.notation;
    }
}

/// Whether a word has a label for each cell, and the labels form a jigsaw's regions. Collections of
/// jigsaws put such a word after the givens.
fn are_regions(word: &str) -> bool {
    let (labels, size) = (word.as_bytes(), word.len().isqrt());
    let is_region = |patch: &Vec<usize>| patch.len() == size;
    size * size == labels.len()
        && size <= Shape::MAX_SIZE
        && labels.iter().all(u8::is_ascii_alphanumeric)
        && patches(size, |a, b| labels[a] == labels[b]).iter().all(is_region)
}

/// A word of up to 25 symbols is a row, unless it is a 4x4 puzzle among other fields. Longer ones
/// may be bands.
fn are_parts_of_a_grid(words: &[&str], longest: usize) -> bool {
    let is_grid = |cells| Shape::of_cell_count(cells).is_ok();
    let is_row = longest <= Shape::MAX_SIZE && (longest != FEWEST_CELLS || words.len() == 1);
    let all_grid_like = words.iter().all(|word| is_grid_like(word));
    is_row
        || (all_grid_like
            && !is_grid(longest)
            && is_grid(words.iter().map(|word| word.len()).sum()))
}

pub(super) fn puzzle_of_word(word: &str) -> Result<SudokuRecord, Fault> {
    let cells = word.chars().map(|symbol| written::of_symbol(symbol).ok_or(Error::Symbol(symbol)));
    let mut cells = cells.collect::<Result<Vec<u8>, Error>>()?;
    let (notation, warning) = written::settle_zeros(&mut cells);
    let grid = Grid::from_digits(Shape::of_cell_count(cells.len())?, cells)?;
    Ok(SudokuRecord { notation, warning, ..SudokuRecord::new(grid) })
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;:|\"'`=#[]{}()“”‘’".contains(symbol) || is_invisible(symbol)
}

/// Long, with the third of figures and blanks that even a full 25x25 grid has, and with under a
/// tenth of the marks of rules and addresses.
fn is_grid_like(word: &str) -> bool {
    let count = |wanted: fn(&u8) -> bool| word.bytes().filter(wanted).count();
    word.len() >= FEWEST_CELLS
        && count(|byte| byte.is_ascii_digit() || b"._*xX-?".contains(byte)) * 3 > word.len()
        && count(|byte| !byte.is_ascii() || b"/+".contains(byte)) * 10 < word.len()
        && (count(u8::is_ascii_digit) > 0 || word.bytes().all(|byte| byte == b'.'))
}

/// What a spreadsheet makes of 81 figures: `4.30021E+78`.
fn is_rounded_number(word: &str) -> bool {
    word.split_once("E+").is_some_and(|(mantissa, exponent)| {
        mantissa.parse::<f64>().is_ok()
            && exponent.parse().is_ok_and(|exponent: u32| exponent >= 10)
    })
}
