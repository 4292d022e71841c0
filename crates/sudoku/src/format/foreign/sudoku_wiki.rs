//! SudokuWiki's strings: a header such as `S9B` and then a number in base 36 for each cell; or,
//! older, two characters in base 32 for each cell and no header.
//!
//! ```text
//! bits    19..    16..18   10..15   0..9
//! S X W                             content
//! J                        region   content
//! L               colour   sum      content
//! M       region  colour   sum      content
//! ```
//!
//! The content is 0 for nothing, 1 to 9 for a given, 10 to 18 for an entry, or 18 plus a mask of
//! candidates. A cage is a patch of one colour, and its first cell has its sum.

use super::address::{Address, leading};
use crate::format::draft::{Draft, patches};
use crate::format::fault::Fault;
use crate::{Digits, Grid};

const DAMAGED: Fault = Fault::Damaged("SudokuWiki string");
const SIZE: usize = 9;
const CELLS: usize = SIZE * SIZE;

pub fn read_link(address: &Address) -> Option<Result<Draft, Fault>> {
    let board = leading(address.parameter("bd").filter(|_| address.is_at("sudokuwiki.org"))?, ".");
    if let Some(draft) = read_new(board) {
        return Some(draft);
    }
    // The other forms leave the rules to the page.
    let plain = |grid: Grid| Draft { givens: grid.digits().into(), ..Draft::classic() };
    let mut draft = read_old(board).or_else(|| board.parse().ok().map(plain))?;
    match &*address.path().to_lowercase() {
        "" | "sudoku.htm" | "sudoku.aspx" => {}
        "sudokux.htm" | "sudokux.aspx" => draft.rules.diagonals = true,
        "windoku.htm" | "windoku.aspx" => draft.rules.windoku = true,
        page => return Some(Err(Fault::unknown_rule(format!("that of the page {page}")))),
    }
    Some(Ok(draft))
}

pub fn read_word(word: &str) -> Option<Result<Draft, Fault>> {
    read_new(word).or_else(|| read_old(word).map(Ok))
}

fn read_new(word: &str) -> Option<Result<Draft, Fault>> {
    let (header, body) = word.split_at_checked("S9B".len())?;
    let kind = header.strip_suffix("9B").filter(|_| body.len() >= CELLS)?;
    let width = match kind {
        "S" | "X" | "W" => 2,
        "J" => 3,
        "L" => 4,
        "M" => 5,
        _ => return None,
    };
    let numbers = numbers(body, width, 36);
    // A large grid on one line may start with the same three symbols.
    let is_grid = word.parse::<Grid>().is_ok();
    (numbers.is_some() || !is_grid).then(|| draft(kind, &numbers.ok_or(DAMAGED)?))
}

fn draft(kind: &str, numbers: &[u32]) -> Result<Draft, Fault> {
    let mut draft = Draft::classic();
    let bits = |cell: usize, first: u32, count: u32| numbers[cell] >> first & ((1 << count) - 1);
    for cell in 0..CELLS {
        match bits(cell, 0, 10) {
            given @ 0..=9 => draft.givens[cell] = given as u8,
            entry @ 10..=18 => draft.entries[cell] = entry as u8 - 9,
            marks => draft.candidates[cell] = Digits::from_bits(marks - 18),
        }
    }
    draft.rules.diagonals = kind == "X";
    draft.rules.windoku = kind == "W";
    if let "J" | "M" = kind {
        let first = if kind == "J" { 10 } else { 19 };
        draft.rules.set_regions(numbers.iter().map(|number| number >> first));
    }
    if let "L" | "M" = kind {
        for cage in patches(SIZE, |a, b| bits(a, 16, 3) == bits(b, 16, 3)) {
            let mut sums = cage.iter().map(|&cell| bits(cell, 10, 6)).filter(|&sum| sum > 0);
            match (sums.next(), sums.next()) {
                (Some(sum), None) => draft.add_cage(sum, &cage),
                (None, _) => {}
                _ => return Err(DAMAGED),
            }
        }
    }
    Ok(draft)
}

/// Bit 0 marks a given, and the bits above it are digits. A lone candidate is taken for an entry.
fn read_old(word: &str) -> Option<Draft> {
    let numbers = numbers(word, 2, 32).filter(|_| word.contains(char::is_alphabetic))?;
    let mut draft = Draft::classic();
    for (cell, number) in numbers.into_iter().enumerate() {
        let digits = Digits::from_bits(number >> 1);
        match (number & 1 == 1, digits.single()) {
            (true, digit) => draft.givens[cell] = digit?,
            (false, Some(digit)) => draft.entries[cell] = digit,
            (false, None) => draft.candidates[cell] = digits,
        }
    }
    Some(draft)
}

/// A number of `width` characters for each cell.
fn numbers(text: &str, width: usize, base: u32) -> Option<Vec<u32>> {
    let number = |cell| u32::from_str_radix(text.get(cell * width..(cell + 1) * width)?, base).ok();
    (text.len() == width * CELLS).then(|| (0..CELLS).map(number).collect())?
}
