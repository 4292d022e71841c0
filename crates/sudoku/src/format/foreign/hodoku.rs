//! A line of HoDoKu's library: `:technique:digits:grid:removed:` and then the technique's answer.
//!
//! In the grid, `+` stands before an entry. The candidates are all that the filled cells allow, but
//! for `removed`: triples of digit, row and column.

use crate::format::draft::Draft;
use crate::format::fault::Fault;
use crate::{Cell, Digits, Error, Shape, digit_of_symbol};

pub fn read_line(line: &str) -> Option<Result<Draft, Fault>> {
    let mut fields = line.trim().strip_prefix(':')?.split(':').skip(2);
    let grid = fields.next().filter(|grid| grid.len() > Shape::MAX_SIZE)?;
    Some(draft(grid, fields.next().unwrap_or_default()))
}

fn draft(grid: &str, removed: &str) -> Result<Draft, Fault> {
    let mut draft = Draft { givens: Vec::new(), entries: Vec::new(), ..Draft::classic() };
    let mut is_entry = false;
    for symbol in grid.chars() {
        if symbol != '+' {
            let digit = digit_of_symbol(symbol).ok_or(Error::Symbol(symbol))?;
            draft.givens.push(if is_entry { 0 } else { digit });
            draft.entries.push(if is_entry { digit } else { 0 });
        }
        is_entry = symbol == '+';
    }
    draft.candidates = draft.sudoku()?.plain_candidates();
    for triple in removed.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', col @ b'1'..=b'9'] = triple.as_bytes() else {
            return Err(Fault::Damaged("HoDoKu line"));
        };
        let cell = Cell::new(usize::from(row - b'1'), usize::from(col - b'1'));
        draft.candidates[draft.frame.index_of(cell)] -= Digits::only(digit - b'0');
    }
    Ok(draft)
}
