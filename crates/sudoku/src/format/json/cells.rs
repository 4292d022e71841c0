//! A grid in any of the shapes that JSON gives it: one string, a string for each row, nested rows,
//! or a flat list of numbers, symbols and nulls.

use serde_json::Value;

use crate::format::fault::{Fault, quoted};
use crate::format::written;
use crate::{Error, Shape};

/// The smallest grid's side.
const MIN_SIZE: usize = 4;

/// Whether a value is meant as one grid, though perhaps a damaged one. Sixteen cells in a list are
/// one only `is_nested` in another value: on a line of their own they may be a row.
pub fn is_grid(value: &Value, is_nested: bool) -> bool {
    let Value::Array(items) = value else { return false };
    if items.iter().all(is_cell) {
        return items.len() > Shape::MAX_SIZE || (is_nested && items.len() == MIN_SIZE.pow(2));
    }
    let rows: Option<Vec<Vec<u8>>> = items.iter().map(|item| row(item).ok()).collect();
    let is_row = |item: &Value| match item {
        Value::Array(cells) => {
            let sound = cells.iter().filter(|cell| is_cell(cell)).count();
            cells.len() <= Shape::MAX_SIZE && sound * 2 > cells.len()
        }
        Value::String(text) => symbols(text).count() <= Shape::MAX_SIZE,
        _ => false,
    };
    let is_small = |row: &Vec<u8>| {
        let fits = |&cell: &u8| usize::from(cell) <= MIN_SIZE || cell == written::ZERO;
        row.len() == MIN_SIZE.pow(2) && row.iter().all(fits)
    };
    let are_small_puzzles = rows.is_some_and(|rows| rows.iter().all(is_small));
    items.len() >= MIN_SIZE && items.iter().all(is_row) && !are_small_puzzles
}

/// The cells in reading order, as [`written`] has them.
pub fn read(value: &Value) -> Result<Vec<u8>, Fault> {
    let Some(items) = value.as_array().filter(|items| !items.iter().all(is_cell)) else {
        return row(value);
    };
    let rows: Vec<Vec<u8>> = items.iter().map(row).collect::<Result<_, _>>()?;
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    match rows.iter().find(|row| row.len() != width) {
        Some(short) => Err(Fault::RowWidth { found: short.len(), expected: width }),
        None if rows.len() != width => Err(Fault::RowCount { rows: rows.len(), width }),
        None => Ok(rows.concat()),
    }
}

fn is_cell(value: &Value) -> bool {
    match value {
        Value::String(text) => text.trim().chars().count() <= 2,
        _ => value.is_number() || value.is_null(),
    }
}

fn row(value: &Value) -> Result<Vec<u8>, Fault> {
    match value {
        Value::Array(cells) => cells.iter().map(cell).collect(),
        Value::String(text) if text.contains(',') => text.split(',').map(cell_of_word).collect(),
        Value::String(text) => symbols(text).map(cell_of_symbol).collect(),
        Value::Number(number) => Err(Fault::GridAsNumber(number.to_string())),
        _ => Err(not_a_cell(value)),
    }
}

fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&symbol| !symbol.is_whitespace() && symbol != '|')
}

fn cell(value: &Value) -> Result<u8, Fault> {
    let number = match value {
        Value::Null => return Ok(0),
        Value::String(word) => return cell_of_word(word),
        _ if value.as_i64() == Some(-1) => return Ok(0),
        // Data frames write whole numbers as 5.0 once a column has a gap.
        _ => value.as_f64().filter(|number| number.fract() == 0.0 && *number >= 0.0),
    };
    number.and_then(|number| written::of_number(number as u64)).ok_or_else(|| not_a_cell(value))
}

fn cell_of_word(word: &str) -> Result<u8, Fault> {
    match (word.trim(), word.trim().parse()) {
        ("", _) => Ok(0),
        (_, Ok(symbol)) => cell_of_symbol(symbol),
        (word, _) => {
            word.parse().ok().and_then(written::of_number).ok_or_else(|| not_a_cell(&word.into()))
        }
    }
}

fn cell_of_symbol(symbol: char) -> Result<u8, Fault> {
    Ok(written::of_symbol(symbol).ok_or(Error::Symbol(symbol))?)
}

fn not_a_cell(value: &Value) -> Fault {
    Fault::NotACell(quoted(&value.to_string()))
}
