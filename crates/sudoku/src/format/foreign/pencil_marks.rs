//! 729 characters, nine for each cell: in its place each digit that is possible, else `.` or `0`.
//!
//! The cells with one digit are the givens. If those alone leave several solutions, the marks are
//! the puzzle's clues, as in Sukaku; otherwise they are a player's notes.

use crate::Digits;
use crate::format::draft::{Draft, has_one_solution};
use crate::format::fault::Fault;

const SIZE: usize = 9;

pub fn read_word(word: &str) -> Option<Result<Draft, Fault>> {
    let is_ours =
        word.len() == SIZE.pow(3) && word.bytes().all(|c| c.is_ascii_digit() || c == b'.');
    is_ours.then(|| draft(word.as_bytes()))
}

fn draft(symbols: &[u8]) -> Result<Draft, Fault> {
    let mut draft = Draft::classic();
    for (cell, symbols) in symbols.chunks(SIZE).enumerate() {
        let marked = (1..).zip(symbols).filter(|(_, symbol)| !b".0".contains(symbol));
        let digits = marked.map(|(digit, &symbol)| (symbol == b'0' + digit).then_some(digit));
        let digits = digits.collect::<Option<Digits>>().filter(|digits| !digits.is_empty());
        let digits = digits.ok_or(Fault::Damaged("string of 729 pencil marks"))?;
        draft.givens[cell] = digits.single().unwrap_or(0);
        draft.candidates[cell] = digits;
    }
    if has_one_solution(&draft.sudoku()?) != Some(true) {
        let is_clue = |marks: &Digits| (2..SIZE).contains(&marks.len());
        let clue = |marks| if is_clue(marks) { marks.to_string() } else { String::new() };
        draft.rules.given_candidates = draft.candidates.iter().map(clue).collect();
    }
    Ok(draft)
}
