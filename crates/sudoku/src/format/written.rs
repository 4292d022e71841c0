//! Cells as they are written, before it is known whether `0` is a blank or a digit.

use super::notation::{HEXADECIMAL_SIZE, Notation};
use super::record::Warning;
use crate::digit_of_symbol;

/// Stands for a written `0` among digits, in which 0 is any other blank.
pub(super) const ZERO: u8 = u8::MAX;

/// The largest digit that is one figure. Only larger grids can be short of symbols.
const LARGEST_FIGURE: usize = 9;

/// A digit, [`ZERO`] or 0. Files write blanks in more ways than a grid's own one-line form does.
pub(super) fn of_symbol(symbol: char) -> Option<u8> {
    match symbol {
        '0' | '０' => Some(ZERO),
        '-' | '?' | '·' | '•' | '．' => Some(0),
        '１'..='９' => Some((u32::from(symbol) - u32::from('０')) as u8),
        _ => digit_of_symbol(symbol),
    }
}

/// A digit or [`ZERO`], unless the number is too large for any grid.
pub(super) fn of_number(number: u64) -> Option<u8> {
    let digit = u8::try_from(number).ok().filter(|&digit| digit != ZERO)?;
    Some(if digit == 0 { ZERO } else { digit })
}

/// Decides what the zeros of a whole grid are, and replaces them.
///
/// They are a digit in a 16x16 that lacks a G and has no more zeros than a digit can have: as
/// blanks they would then be all the Gs, or stand beside other blanks.
pub(super) fn settle_zeros(cells: &mut [u8]) -> (Notation, Option<Warning>) {
    let size = cells.len().isqrt();
    let zeros = cells.iter().filter(|&&cell| cell == ZERO).count();
    let may_be_digit = zeros > 0 && size > LARGEST_FIGURE && !cells.contains(&(size as u8));
    let is_digit = may_be_digit && size == HEXADECIMAL_SIZE && zeros <= size;
    let notation = if is_digit { Notation::Hexadecimal } else { Notation::Usual };
    let is_doubtful = may_be_digit && !is_digit && cells.contains(&0);
    replace_zeros(cells, notation);
    (notation, is_doubtful.then_some(Warning::ZeroMayBeDigit(size as u8)))
}

pub(super) fn replace_zeros(cells: &mut [u8], notation: Notation) {
    let digit = if notation == Notation::Hexadecimal { HEXADECIMAL_SIZE as u8 } else { 0 };
    cells.iter_mut().filter(|cell| **cell == ZERO).for_each(|cell| *cell = digit);
}
