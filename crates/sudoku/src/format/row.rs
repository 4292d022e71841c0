//! Reads one line of a grid that is laid out in rows.

use super::fault::{Fault, quoted};
use super::written;
use crate::{Digits, Shape, digit_of_symbol};

/// The narrowest row of any grid, in cells.
const MIN_WIDTH: usize = 4;
/// A row of more cells than this has digits that take a letter or two figures.
const FIGURES: usize = 9;
/// No grid has more boxes across than this, so a row of so few fields may be split by box.
const MOST_BOXES: usize = 5;
/// So many letters in a run are a word.
const SHORTEST_WORD: usize = 3;

/// What a line turns out to be.
pub(super) enum Line {
    Empty,
    /// A horizontal rule. With `-` for blanks, it may also be this empty row.
    Rule(Option<Row>),
    Prose,
    Row(Row),
}

/// What one cell of a row holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// Nothing between two delimiters.
    Empty,
    /// A digit or a blank, as [`written`] has them.
    Digit(u8),
    /// A player's digit, which SudoCue writes as `u4`.
    Entry(u8),
    Candidates(Digits),
    Unknown(char),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: u64,
    pub marks: Vec<Mark>,
    /// What separates the cells of a spreadsheet's row.
    pub delimiter: Option<char>,
    /// Into how many parts bars divide the row.
    pub parts: usize,
    pub has_dash: bool,
}

impl Mark {
    /// The number that is written: 0 for a zero and any other blank.
    pub fn number(self) -> Option<u8> {
        match self {
            Self::Digit(written::ZERO) => Some(0),
            Self::Digit(digit) | Self::Entry(digit) => Some(digit),
            _ => None,
        }
    }
}

impl Row {
    pub fn is_empty(&self) -> bool {
        self.marks.iter().all(|&mark| mark == Mark::Empty)
    }
}

/// Where the line's comment starts: at its first `#`, unless that is a spreadsheet's error value.
pub(super) fn comment_start(text: &str) -> Option<usize> {
    const ERROR_VALUES: [&str; 7] =
        ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
    let mut hashes = text.match_indices('#').map(|(at, _)| at);
    hashes.find(|&at| !ERROR_VALUES.iter().any(|value| text[at..].starts_with(value)))
}

pub(super) fn read(text: &str, line: u64) -> Line {
    let text = without_decoration(text);
    let (marks, delimiter) = match delimited_marks(text) {
        Some((marks, delimiter)) => (marks, Some(delimiter)),
        None => (spaced_marks(text), None),
    };
    let parts = text.split(is_bar).filter(|part| !part.trim().is_empty()).count();
    let row = Row { line, marks, delimiter, parts, has_dash: text.contains('-') };
    if is_rule(text) {
        Line::Rule(row.marks.iter().all(|&mark| mark == Mark::Digit(0)).then_some(row))
    } else if row.marks.is_empty() || (row.is_empty() && row.marks.len() < MIN_WIDTH) {
        Line::Empty
    } else if is_prose(text, &row) {
        Line::Prose
    } else {
        Line::Row(row)
    }
}

/// Drops a trailing comment, and what a program's source puts around a row: `board = [[5, 3, 0],`.
fn without_decoration(text: &str) -> &str {
    let text = &text[..comment_start(text).unwrap_or(text.len())];
    let text = text
        .split_once('=')
        .filter(|(_, rest)| rest.contains(['[', '{']))
        .map_or(text, |(_, rest)| rest);
    text.trim_end()
        .strip_suffix([',', ';'])
        .filter(|rest| rest.ends_with([']', '}']))
        .unwrap_or(text)
}

fn is_bar(symbol: char) -> bool {
    "|!¦│┃║".contains(symbol)
}

/// The spaces of no width that copying from a page, or joining files, leaves in a line.
pub(super) fn is_invisible(symbol: char) -> bool {
    matches!(symbol, '\u{200b}' | '\u{feff}')
}

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace()
        || is_bar(symbol)
        || ",;:\"'`[]{}()┆┊╎\u{1a}".contains(symbol)
        || is_invisible(symbol)
}

fn is_rule(text: &str) -> bool {
    text.contains(['-', '=', '─', '━', '═', '—', '–']) && !text.contains(char::is_alphanumeric)
}

fn is_prose(text: &str, row: &Row) -> bool {
    let width = row.marks.len();
    let unknown = row.marks.iter().filter(|mark| matches!(mark, Mark::Unknown(_))).count();
    let mixed_case =
        text.contains(|c: char| c.is_lowercase() && c != 'x') && text.contains(char::is_uppercase);
    let has_figures = text.contains(|c: char| c.is_ascii_digit() || "._*".contains(c));
    if unknown == 0 && width > FIGURES && !mixed_case && has_figures && !is_date(text) {
        return false;
    }
    let is_letter = |c: char| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'x');
    let has_word = text.split(|c| !is_letter(c)).any(|word| word.chars().count() >= SHORTEST_WORD);
    let letters = text.chars().filter(|&c| is_letter(c)).count();
    let wordy = has_word || letters.max(unknown) * 2 > width;
    // Among a spreadsheet's digits, a word is a damaged cell.
    let has_cells = row.delimiter.is_some()
        && row
            .marks
            .iter()
            .filter(|mark| matches!(mark, Mark::Digit(0..=9 | written::ZERO)))
            .count()
            > 1;
    (width < MIN_WIDTH && row.delimiter != Some('\t')) || (wordy && !has_cells) || is_date(text)
}

fn is_date(text: &str) -> bool {
    let lengths: Vec<usize> = text.trim().split(['-', '/']).map(str::len).collect();
    matches!(lengths[..], [4, 2, 2] | [1 | 2, 1 | 2, 4])
}

/// The first field that is no digit or blank, in a spreadsheet's row that is otherwise sound.
pub(super) fn dirty_cell(text: &str) -> Option<Fault> {
    let (fields, _) = fields(without_decoration(text))?;
    let mark = |field: &str| mark_of_word(field, fields.len());
    let is_dirty =
        |field: &str| mark(field).is_none_or(|it| it != Mark::Empty && it.number().is_none());
    let column = fields.iter().position(|field| is_dirty(field))?;
    let is_sound = fields.iter().filter(|field| is_dirty(field)).count() * MIN_WIDTH
        <= fields.len()
        && fields.iter().any(|field| mark(field).and_then(Mark::number).is_some());
    is_sound.then(|| Fault::DirtyCell { column: column + 1, text: quoted(fields[column]) })
}

/// The text between a row's delimiters, and the delimiter.
fn fields(text: &str) -> Option<(Vec<&str>, char)> {
    let delimiter =
        [';', ',', '\t', '|'].into_iter().find(|&delimiter| text.contains(delimiter))?;
    let inside_bars = text.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let text = if delimiter == '|' { inside_bars? } else { text };
    Some((text.split(delimiter).map(|field| field.trim_matches(is_gap)).collect(), delimiter))
}

/// The cells of a spreadsheet's or a Markdown table's row, in which a field may be empty.
fn delimited_marks(text: &str) -> Option<(Vec<Mark>, char)> {
    let (fields, delimiter) = fields(text)?;
    let is_short = |field: &&str| field.chars().count() <= 1;
    // Few wide fields are the boxes of a row, not its cells.
    if fields.iter().any(|field| field.contains(is_gap))
        || (fields.len() <= MOST_BOXES && !fields.iter().all(is_short))
    {
        return None;
    }
    // More than three in four.
    let mostly_short = fields.iter().copied().filter(is_short).count() * 4 > fields.len() * 3;
    let unknown = |field: &str| {
        field.chars().find(|c| !c.is_ascii_digit()).filter(|_| mostly_short).map(Mark::Unknown)
    };
    let mark = |field: &&str| mark_of_word(field, fields.len()).or_else(|| unknown(field));
    Some((fields.iter().map(mark).collect::<Option<_>>()?, delimiter))
}

/// One cell for each word if that makes sense, else one for each character.
fn spaced_marks(text: &str) -> Vec<Mark> {
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let fits = |mark: &Mark| match mark {
        Mark::Candidates(digits) => {
            words.len() > MOST_BOXES || (*digits - Digits::up_to(words.len())).is_empty()
        }
        _ => true,
    };
    let by_word: Option<Vec<Mark>> =
        words.iter().map(|word| mark_of_word(word, words.len()).filter(fits)).collect();
    let by_word =
        by_word.filter(|marks| marks.len() > MOST_BOXES || Shape::of_size(marks.len()).is_ok());
    by_word
        .unwrap_or_else(|| words.iter().flat_map(|word| word.chars()).map(mark_of_symbol).collect())
}

fn mark_of_symbol(symbol: char) -> Mark {
    written::of_symbol(symbol).map_or(Mark::Unknown(symbol), Mark::Digit)
}

/// Reads a word as one cell of a row of `width`: several figures are a number in a large grid, else
/// candidates.
fn mark_of_word(word: &str, width: usize) -> Option<Mark> {
    // Data frames write whole numbers as 5.0 once a column has a gap.
    let word = word.strip_suffix(".0").filter(|whole| whole.parse::<u8>().is_ok()).unwrap_or(word);
    if let Ok(symbol) = word.parse() {
        return Some(mark_of_symbol(symbol));
    }
    match word {
        "" => Some(Mark::Empty),
        "NaN" | "nan" | "NA" | "null" | "None" => Some(Mark::Digit(0)),
        ".." | "__" | "--" if width > FIGURES => Some(Mark::Digit(0)),
        _ if width > FIGURES && word.len() == 2 && word.parse::<u8>().is_ok() => {
            word.parse().ok().and_then(written::of_number).map(Mark::Digit)
        }
        _ if word.starts_with('u') => word[1..].parse().ok().map(Mark::Entry),
        _ => {
            let digits: Vec<u8> = word.chars().map(digit_of_symbol).collect::<Option<_>>()?;
            let ascending = digits[0] != 0 && digits.is_sorted_by(|a, b| a < b);
            ascending.then(|| Mark::Candidates(digits.into_iter().collect()))
        }
    }
}
