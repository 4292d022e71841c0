//! Lines that hold a whole puzzle as one word, perhaps among other fields: an index, a rating, the
//! solution.

use super::row::{digit_of_text_symbol, zero_warning};
use super::{Fault, Warning};
use crate::{Error, Grid, Position, Shape};

/// The grids of one line.
pub(super) struct OneLine {
    pub position: Position,
    pub solution: Option<Grid>,
    pub warning: Option<Warning>,
}

impl OneLine {
    /// Takes the line's first two grids as a puzzle and its solution, in either order.
    fn of(first: Grid, second: Option<Grid>) -> Self {
        let (puzzle, solution) = match second.filter(|second| second.shape() == first.shape()) {
            Some(second) if is_full(&second) => (first, Some(second)),
            Some(second) if is_full(&first) => (second, Some(first)),
            _ => (first, None),
        };
        Self { position: Position::new(puzzle), solution, warning: None }
    }
}

pub(super) fn is_full(grid: &Grid) -> bool {
    // No early exit, so that it compiles to vector instructions.
    grid.digits().iter().fold(true, |full, &digit| full & (digit != 0))
}

/// The quick way through the commonest lines: a 9x9 puzzle alone, with a short note, or with its
/// solution.
#[inline]
pub(super) fn read_classic(line: &[u8]) -> Option<OneLine> {
    let (puzzle, rest) = line.split_first_chunk()?;
    match rest {
        [] => Some(OneLine::of(classic_grid(puzzle)?, None)),
        [b',' | b';' | b':' | b' ' | b'\t', note @ ..] if note.len() < 81 => {
            Some(OneLine::of(classic_grid(puzzle)?, None))
        }
        [b',' | b';' | b':' | b' ' | b'\t', rest @ ..] => match rest.split_first_chunk()? {
            (solution, [] | [b',', ..]) => Some(OneLine::of(
                classic_grid(puzzle)?,
                Some(classic_grid(solution).filter(is_full)?),
            )),
            _ => None,
        },
        _ => None,
    }
}

#[inline]
fn classic_grid(symbols: &[u8; 81]) -> Option<Grid> {
    let mut digits = Box::new([0; 81]);
    let mut valid = true;
    for (digit, &symbol) in digits.iter_mut().zip(symbols) {
        *digit = symbol.saturating_sub(b'0');
        valid &= (symbol.wrapping_sub(b'0') <= 9) | (symbol == b'.');
    }
    valid.then(|| Grid::from_valid_digits(Shape::CLASSIC, digits as Box<[u8]>))
}

/// Reads a line with words long enough to be puzzles. `None` if it has no such word.
pub(super) fn read(line: &str) -> Option<Vec<Result<OneLine, Fault>>> {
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
    // Much shorter words are identifiers; a slightly shorter one is a damaged puzzle, and must not
    // be passed over.
    let words: Vec<&str> = words
        .into_iter()
        .filter(|word| is_grid_like(word) && word.len() * 100 >= longest * 85)
        .collect();
    let first = puzzle_of_word(words[0]);
    let second = words.get(1).and_then(|word| grid_of_word(word).ok());
    Some(match first.as_ref().ok().map(|first| first.position.givens().clone()).zip(second) {
        Some((givens, entries)) if line.contains("\"entries\"") => {
            let position = Position::new(givens).with_entries(entries).map_err(Fault::from);
            vec![position.map(|position| OneLine { position, solution: None, warning: None })]
        }
        Some((a, b)) if is_full(&a) || is_full(&b) => {
            vec![first.map(|first| OneLine { warning: first.warning, ..OneLine::of(a, Some(b)) })]
        }
        Some(_) => words.into_iter().map(puzzle_of_word).collect(),
        None => vec![first],
    })
}

/// A word of up to 25 symbols is a row, unless it is a 4x4 puzzle among other fields. Longer ones
/// may be bands.
fn are_parts_of_a_grid(words: &[&str], longest: usize) -> bool {
    let is_grid = |cells| Shape::of_cell_count(cells).is_ok();
    let is_row = longest <= Shape::MAX_SIZE && (longest != 16 || words.len() == 1);
    let all_grid_like = words.iter().all(|word| is_grid_like(word));
    is_row
        || (all_grid_like
            && !is_grid(longest)
            && is_grid(words.iter().map(|word| word.len()).sum()))
}

fn puzzle_of_word(word: &str) -> Result<OneLine, Fault> {
    let grid = grid_of_word(word)?;
    Ok(OneLine {
        warning: zero_warning(&grid, word.contains('0') && word.contains('.')),
        ..OneLine::of(grid, None)
    })
}

/// The puzzles in a line of OpenSudoku's XML: the `data` attributes.
pub(super) fn read_xml(line: &str) -> impl Iterator<Item = Result<OneLine, Fault>> {
    let attributes = line.match_indices("data=").map(|(at, name)| &line[at + name.len()..]);
    let values =
        attributes.filter_map(|rest| rest.strip_prefix(['"', '\''])?.split(['"', '\'']).next());
    values.map(str::trim).map(puzzle_of_word)
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;:|\"'`=#[]{}()“”‘’\u{feff}\u{200b}".contains(symbol)
}

/// Long, and with the share of figures and blanks that even a full 25x25 grid has. Rules and
/// addresses are not.
fn is_grid_like(word: &str) -> bool {
    let count = |wanted: fn(&u8) -> bool| word.bytes().filter(wanted).count();
    word.len() >= 16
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

fn grid_of_word(word: &str) -> Result<Grid, Fault> {
    let digits =
        word.chars().map(|symbol| digit_of_text_symbol(symbol).ok_or(Error::Symbol(symbol)));
    let digits = digits.collect::<Result<Vec<u8>, Error>>()?;
    Ok(Grid::from_digits(Shape::of_cell_count(digits.len())?, digits)?)
}
