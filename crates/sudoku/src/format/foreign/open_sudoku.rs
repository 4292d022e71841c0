//! OpenSudoku's XML, in which each game has a `data` attribute: 81 digits, or for a game in play
//! `version: N`, a line break, and `value|notes|editable|` for each cell.
//!
//! Notes are a list with commas in version 1, and later a mask with bit 0 for digit 1.

use crate::Digits;
use crate::format::draft::Draft;
use crate::format::fault::Fault;

const FIELDS_PER_CELL: usize = 3;

/// Whether a text that starts with this line is XML.
pub fn starts_file(line: &str) -> bool {
    ["<?xml", "<opensudoku", "<folder ", "<game "].iter().any(|start| line.starts_with(start))
}

/// The `data` attributes of a line.
pub fn games(line: &str) -> impl Iterator<Item = &str> {
    let attributes = line.match_indices("data=").map(|(at, name)| &line[at + name.len()..]);
    attributes
        .filter_map(|rest| Some(rest.strip_prefix(['"', '\''])?.split(['"', '\'']).next()?.trim()))
}

/// `None` if the game is not in play, and so is a plain line of digits.
pub fn read_game(data: &str) -> Option<Result<Draft, Fault>> {
    let (version, cells) = data.strip_prefix("version:")?.trim_start().split_at_checked(1)?;
    let cells = ["&#10;", "&#xA;", "&#xa;"].iter().find_map(|it| cells.strip_prefix(it));
    Some(cells.and_then(|cells| draft(version, cells)).ok_or(Fault::Damaged("OpenSudoku game")))
}

fn draft(version: &str, cells: &str) -> Option<Draft> {
    let mut draft = Draft::classic();
    // The app writes a stray empty field after some notes.
    let fields: Vec<&str> = cells.split('|').filter(|field| !field.is_empty()).collect();
    (fields.len() == FIELDS_PER_CELL * draft.frame.cell_count()).then_some(())?;
    for (cell, fields) in fields.chunks(FIELDS_PER_CELL).enumerate() {
        let layer = if fields[2] == "0" { &mut draft.givens } else { &mut draft.entries };
        layer[cell] = fields[0].parse().ok()?;
        draft.candidates[cell] = match version {
            "1" => fields[1].split(',').filter_map(|digit| digit.parse().ok()).collect(),
            _ => Digits::from_bits(fields[1].parse().ok()?),
        };
    }
    Some(draft)
}
