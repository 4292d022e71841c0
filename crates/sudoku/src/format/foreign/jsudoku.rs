//! JSudoku's Killers: `3x3::k:`, or `3x3:d:k:` with diagonals, and then a number for each cell. It
//! is 256 times the cage's sum plus the cage's own number; a cell without a sum is in no cage.

use std::collections::BTreeMap;

use crate::Shape;
use crate::format::draft::Draft;
use crate::format::fault::Fault;

const DAMAGED: Fault = Fault::Damaged("JSudoku string");

pub fn read_word(word: &str) -> Option<Result<Draft, Fault>> {
    let (header, numbers) = word.split_once(":k:")?;
    let (boxes, options) = header.split_once(':')?;
    let (cols, rows) = boxes.split_once('x')?;
    let (rows, cols) = (rows.parse().ok()?, cols.parse().ok()?);
    Some(draft(rows, cols, options, numbers))
}

fn draft(rows: usize, cols: usize, options: &str, numbers: &str) -> Result<Draft, Fault> {
    // No sample shows which way oblong boxes lie.
    if rows != cols || !["", "d"].contains(&options) {
        return Err(Fault::unknown_rule(format!("JSudoku's {cols}x{rows}:{options}")));
    }
    let mut draft = Draft::new(Shape::new(rows, cols)?.into());
    draft.rules.diagonals = options == "d";
    let numbers: Result<Vec<u32>, _> = numbers.split_terminator(':').map(str::parse).collect();
    let numbers = numbers.ok().filter(|numbers| numbers.len() == draft.frame.cell_count());
    let mut cages: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
    for (cell, number) in numbers.ok_or(DAMAGED)?.into_iter().enumerate() {
        cages.entry(number).or_default().push(cell);
    }
    for (number, cells) in cages.into_iter().filter(|(number, _)| number >> u8::BITS > 0) {
        draft.add_cage(number >> u8::BITS, &cells);
    }
    draft.rules.cages.sort_by_key(|cage| cage.cells[0]);
    Ok(draft)
}
