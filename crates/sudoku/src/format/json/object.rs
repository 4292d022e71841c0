//! One puzzle as a JSON object. Names are matched without regard to case and punctuation.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::cells;
use super::strangers::{self, bare};
use crate::format::draft::{Draft, is_full};
use crate::format::fault::{Fault, Refusal, quoted};
use crate::format::foreign;
use crate::format::foreign::values::is_set;
use crate::format::frames::Frames;
use crate::format::notation::{HEXADECIMAL_SIZE, Notation};
use crate::format::record::SudokuRecord;
use crate::format::written::{replace_zeros, settle_zeros};
use crate::variant::{Cage, Filling, Frame, Layout, Rules};
use crate::{Digits, Error, Shape};

/// What programs call the puzzle, ours first. Of several, the first here counts.
const GIVENS: &[&str] = &[
    "givens", "puzzle", "quiz", "quizzes", "question", "mission", "clues", "initial", "board",
    "grid", "sudoku", "value", "cells",
];
const SOLUTIONS: &[&str] = &["solution", "solutions", "answer", "solved"];

/// Reads one object of our JSON form, as the readers do.
///
/// A field that may be a rule is refused, so take out any of your own first.
pub fn from_json(fields: &Map<String, Value>) -> Result<SudokuRecord, Refusal> {
    let mut record =
        read(fields, Vec::new()).unwrap_or(Err(Fault::NoPuzzleInJson)).map_err(Refusal)?;
    Frames::default().settle(&mut record, false);
    Ok(record)
}

/// Whether it is a field of a bare puzzle, spelt as we write it.
pub(super) fn is_own_field(name: &str) -> bool {
    ["size", "givens", "solution"].contains(&name) || Rules::FIELDS.contains(&name)
}

/// `None` if the object is no puzzle, though it may wrap some. Any `cages` were taken from it.
pub(super) fn read(
    fields: &Map<String, Value>,
    cages: Vec<Cage>,
) -> Option<Result<SudokuRecord, Fault>> {
    if let Some(puzzle) = foreign::read_json(fields) {
        return Some(puzzle);
    }
    let mut rest = Fields(fields.iter().map(|(name, value)| (bare(name), name, value)).collect());
    let is_grid = |name: &str, value: &Value| match value {
        Value::String(text) => name == GIVENS[0] || is_line(text),
        Value::Number(number) => number.is_f64(),
        _ => name == GIVENS[0] && !value.is_null() || cells::is_grid(value, true),
    };
    let name = GIVENS.iter().find(|name| rest.get(name).is_some_and(|it| is_grid(name, it)));
    let givens = name.and_then(|name| rest.take(name));
    let has_rules = || Rules::FIELDS.iter().any(|name| rest.get(name).is_some());
    // A Killer needs no givens.
    (givens.is_some() || (rest.get("size").is_some() && has_rules()))
        .then(|| puzzle(givens, cages, rest))
}

/// Whether a text is a grid, perhaps a damaged one, and neither a name nor a link.
fn is_line(text: &str) -> bool {
    let figures = text.chars().filter(|c| c.is_ascii_digit() || "._*-".contains(*c)).count();
    figures * 2 > text.split_whitespace().map(str::len).sum::<usize>().max(HEXADECIMAL_SIZE)
        && foreign::read(text).is_none()
}

/// The fields that have not been read yet: each one's bare name, name and value.
struct Fields<'a>(Vec<(String, &'a String, &'a Value)>);

impl<'a> Fields<'a> {
    fn get(&self, name: &str) -> Option<&'a Value> {
        Some(self.0[self.position(name)?].2)
    }

    /// `name` is ours, which differs from the bare one by its underscores at most.
    fn position(&self, name: &str) -> Option<usize> {
        let letters = || name.bytes().filter(|&letter| letter != b'_');
        self.0.iter().position(|field| field.0.bytes().eq(letters()))
    }

    /// The field's value, unless it is null or empty.
    fn take(&mut self, name: &str) -> Option<&'a Value> {
        let index = self.position(name)?;
        let is_empty =
            |value: &Value| value.is_null() || value == "" || *value == Value::Array(vec![]);
        Some(self.0.remove(index).2).filter(|value| !is_empty(value))
    }

    fn parse<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, Fault> {
        let parsed = self.take(name).map(T::deserialize).transpose();
        parsed.map_err(|error| Fault::field(name, error))
    }
}

fn puzzle(
    givens: Option<&Value>,
    cages: Vec<Cage>,
    mut rest: Fields,
) -> Result<SudokuRecord, Fault> {
    let mut rules = rules(&mut rest)?;
    rules.cages.extend(cages);
    let mut givens = givens.map(cells::read).transpose()?;
    let boxes: Option<[usize; 2]> = rest.parse("boxes")?;
    let frame = frame(givens.as_ref().map(Vec::len), size(&mut rest)?, boxes, &rules)?;
    let stated = notation(&mut rest, frame)?;
    let (notation, warning) = match (&mut givens, stated) {
        (Some(givens), None) => settle_zeros(givens),
        _ => (stated.unwrap_or_default(), None),
    };
    if notation == Notation::Hexadecimal && !rules.is_empty() {
        return Err(Fault::field("givens", "with rules, write the digits as 1 to 9 and A to G"));
    }
    let digits = |mut cells: Vec<u8>| {
        replace_zeros(&mut cells, notation);
        cells
    };
    let mut draft = Draft { rules, ..Draft::new(frame) };
    draft.givens = givens.map_or(draft.givens, digits);
    if let Some(entries) = rest.take("entries") {
        let entries = cells::read(entries).map(digits);
        let entries = entries.and_then(|cells| Ok(Filling::from_digits(frame, cells)?));
        draft.entries = entries.map_err(|fault| Fault::field("entries", fault))?.digits().into();
    }
    if let Some(marks) = rest.take("candidates") {
        let marks = candidates(marks, frame, notation);
        draft.candidates = marks.map_err(|fault| Fault::field("candidates", fault))?;
    }
    let solution = SOLUTIONS.iter().find_map(|name| cells::read(rest.get(name)?).ok());
    let solution = solution.and_then(|cells| Filling::from_digits(frame, digits(cells)).ok());
    let earlier = rest.get("warnings").and_then(Value::as_array).into_iter().flatten();
    let doubts = earlier.filter_map(Value::as_str).map(quoted_whole).collect();
    rest.0.iter().try_for_each(|(_, name, value)| strangers::check(name, value))?;
    Ok(SudokuRecord {
        solution: solution.filter(is_full),
        warning,
        notation,
        doubts,
        shows_boxes: boxes.is_some(),
        ..SudokuRecord::new(draft.sudoku()?)
    })
}

/// A warning from an earlier reading, which still holds.
fn quoted_whole(warning: &str) -> String {
    warning.replace(char::is_control, " ")
}

fn rules(rest: &mut Fields) -> Result<Rules, Fault> {
    let mut fields = Map::new();
    for &name in Rules::FIELDS {
        let value = rest.take(name).filter(|value| is_set(value));
        fields.extend(value.map(|value| (name.to_owned(), with_whole_numbers(value, false))));
    }
    let parse = |fields: Map<String, Value>| serde_json::from_value::<Rules>(fields.into());
    parse(fields.clone()).map_err(|error| {
        // The error does not say in which field it lies.
        let is_at_fault = |field: &(String, Value)| parse(Map::from_iter([field.clone()])).is_err();
        Fault::field(&fields.into_iter().find(is_at_fault).unwrap_or_default().0, error)
    })
}

/// Other programs write a sum as `15.0` or `"15"`. Numbers stand only `within` a rule's objects;
/// elsewhere, figures in quotes are symbols.
fn with_whole_numbers(value: &Value, within: bool) -> Value {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    match (value, number) {
        (Value::Array(items), _) => items.iter().map(|it| with_whole_numbers(it, within)).collect(),
        (Value::Object(fields), _) => {
            fields.iter().map(|(name, it)| (name, with_whole_numbers(it, true))).collect()
        }
        (_, Some(number)) if within && f64::from(number as u32) == number => (number as u32).into(),
        _ => value.clone(),
    }
}

/// A number, or words such as `"9x9"`.
fn size(rest: &mut Fields) -> Result<Option<usize>, Fault> {
    let Some(value) = rest.take("size") else { return Ok(None) };
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let first = text.split(|c: char| !c.is_ascii_digit()).find(|number| !number.is_empty());
    let size = first.and_then(|number| number.parse().ok());
    size.map(Some).ok_or_else(|| Fault::field("size", format!("{} is no number", quoted(&text))))
}

fn frame(
    cells: Option<usize>,
    size: Option<usize>,
    boxes: Option<[usize; 2]>,
    rules: &Rules,
) -> Result<Frame, Fault> {
    let frame = match (cells, size) {
        _ if rules.layout == Some(Layout::Samurai) => {
            return Ok(size.map_or(Ok(Frame::SAMURAI), Frame::samurai)?);
        }
        (Some(cells), _) => Frame::of_size(cells.isqrt())
            .ok()
            .filter(|frame| frame.cell_count() == cells)
            .ok_or(Error::CellCount(cells))?,
        (None, size) => Frame::of_size(size.unwrap_or(0))?,
    };
    // Some programs give the side of a box, or the number of cells.
    let fits =
        |size: usize| [size.isqrt(), size, size.saturating_mul(size)].contains(&frame.size());
    if let Some(size) = size.filter(|&size| !fits(size)) {
        let problem = format!("it is {size}, but the grid has {} cells", frame.cell_count());
        return Err(Fault::field("size", problem));
    }
    match boxes.map(|[rows, cols]| Shape::new(rows, cols)).transpose()? {
        Some(shape) if shape.size() != frame.size() => {
            Err(Error::BoxSize(shape.size(), frame.size()).into())
        }
        shape => Ok(shape.map_or(frame, Frame::from)),
    }
}

fn notation(rest: &mut Fields, frame: Frame) -> Result<Option<Notation>, Fault> {
    let Some(symbols) = rest.parse::<String>("symbols")? else { return Ok(None) };
    let sorted = |symbols: &str| {
        let mut symbols: Vec<char> = symbols.to_uppercase().chars().collect();
        symbols.sort_unstable();
        symbols
    };
    let is_meant = |notation: &Notation| {
        let own: String = frame.digits().iter().map(|digit| notation.symbol(digit)).collect();
        sorted(&own) == sorted(&symbols)
    };
    let notation = [Notation::Usual, Notation::Hexadecimal].into_iter().find(is_meant);
    notation.map(Some).ok_or_else(|| Fault::field("symbols", "only 1-9, A-P and 0-F are known"))
}

/// For each cell, a string of symbols or a list of numbers.
fn candidates(value: &Value, frame: Frame, notation: Notation) -> Result<Vec<Digits>, Fault> {
    let marks = |cell: &Value| {
        let mut digits = if cell.is_null() { Vec::new() } else { cells::read(cell)? };
        replace_zeros(&mut digits, notation);
        Ok(digits.into_iter().collect())
    };
    match value.as_array() {
        Some(cells) if cells.len() == frame.cell_count() => cells.iter().map(marks).collect(),
        _ => Err(Error::ShapeMismatch.into()),
    }
}
