//! Offers a line, or a JSON object, to each program's format.

use serde_json::{Map, Value};

use super::address::Address;
use super::{
    f_puzzles, hodoku, jsudoku, killer_81, pencil_marks, solo, sudoku_coach, sudoku_pad,
    sudoku_wiki,
};
use crate::format::draft::Draft;
use crate::format::fault::Fault;
use crate::format::record::SudokuRecord;

/// No format holds a puzzle in fewer characters: it is an empty 4x4 of Solo's.
const SHORTEST: usize = "2x2:p".len();

type Read<T> = fn(&T) -> Option<Result<Draft, Fault>>;

const WORD_FORMATS: &[Read<str>] = &[
    f_puzzles::read_word,
    sudoku_pad::read_word,
    sudoku_coach::read_word,
    sudoku_wiki::read_word,
    jsudoku::read_word,
    solo::read_word,
    killer_81::read_word,
    pencil_marks::read_word,
];

/// Whether a text is a link, or a string of another program, and so no name of a file.
pub fn is_foreign(text: &str) -> bool {
    text.contains("://") || drafts(text).next().is_some()
}

/// The puzzles of a line. `None` if it has no link or string that we know.
pub fn read(line: &str) -> Option<Vec<Result<SudokuRecord, Fault>>> {
    let puzzles: Vec<_> = drafts(line).map(|draft| draft?.finish()).collect();
    (!puzzles.is_empty()).then_some(puzzles)
}

/// The puzzle of an object, if it is what one of the links unpacks to.
pub fn read_json(fields: &Map<String, Value>) -> Option<Result<SudokuRecord, Fault>> {
    let formats: [Read<Map<String, Value>>; 3] =
        [f_puzzles::read_json, sudoku_pad::read_json, sudoku_coach::read_json];
    formats.into_iter().find_map(|read| read(fields)).map(|draft| draft?.finish())
}

fn drafts(line: &str) -> impl Iterator<Item = Result<Draft, Fault>> {
    let addresses = Address::all_in(line);
    let words = line.split_whitespace().filter(|word| word.len() >= SHORTEST);
    let words = words.filter(|_| addresses.is_empty()).filter_map(|word| {
        let word = word.trim_matches(['"', '\'', '`', ',', ';']);
        WORD_FORMATS.iter().find_map(|read| read(word))
    });
    let words: Vec<_> = words.collect();
    let links = addresses.into_iter().filter_map(|address| read_link(&address));
    hodoku::read_line(line).into_iter().chain(links).chain(words)
}

fn read_link(address: &Address) -> Option<Result<Draft, Fault>> {
    let formats: [Read<Address>; 5] = [
        f_puzzles::read_link,
        sudoku_pad::read_link,
        sudoku_coach::read_link,
        sudoku_wiki::read_link,
        solo::read_link,
    ];
    formats.into_iter().find_map(|read| read(address)).or_else(|| address.unread_rule().map(Err))
}
