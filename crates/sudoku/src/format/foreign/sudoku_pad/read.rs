//! From SudokuPad's address to its JSON, and the parts of that which are not drawings.

use serde_json::{Map, Value};

use super::{drawings, shortened};
use crate::format::draft::Draft;
use crate::format::fault::Fault;
use crate::format::foreign::address::Address;
use crate::format::foreign::values::{digit, is_set, list, number, text, unknown_fields};
use crate::format::foreign::{f_puzzles, lz_string};
use crate::format::rule_text;
use crate::variant::Cage;
use crate::{Cell, digit_of_symbol};

const FORMAT: &str = "SudokuPad link";
const DAMAGED: Fault = Fault::Damaged(FORMAT);

const HOSTS: &[&str] = &["sudokupad.app", "crackingthecryptic.com", "cracking-the-cryptic.web.app"];
const KEYS: &str = "id cellSize cells regions cages lines arrows underlays overlays metadata \
    settings title author rules solution";

/// What the setter may say about the puzzle, besides `rules` and `solution`.
const NOTES: &str = "title author source msgcorrect msgincorrect msgvalid msginvalid msgunknown";

pub fn read_link(address: &Address) -> Option<Result<Draft, Fault>> {
    let path = address.rest.strip_prefix("sudoku/").unwrap_or(&address.rest);
    let id = address.parameter("puzzleid").unwrap_or(path);
    let names_puzzle = id.starts_with(|c: char| c.is_ascii_alphanumeric())
        && HOSTS.iter().any(|host| address.is_at(host));
    read_word(id).or_else(|| names_puzzle.then_some(Err(Fault::NeedsSite)))
}

pub fn read_word(word: &str) -> Option<Result<Draft, Fault>> {
    let (kind, payload) = word.split_at(word.find(lz_string::START)?);
    match kind {
        "fpuz" | "fpuzzles" => Some(f_puzzles::read_payload(payload)),
        "scl" | "ctc" => Some(lz_string::unpack(payload, FORMAT).and_then(|text| {
            let json = serde_json::from_str(&text).ok().or_else(|| shortened::parse(&text));
            draft(&json.ok_or(DAMAGED)?)
        })),
        _ => None,
    }
}

pub fn read_json(fields: &Map<String, Value>) -> Option<Result<Draft, Fault>> {
    fields.get("cells")?[0][0].is_object().then(|| draft(&fields.clone().into()))
}

fn draft(json: &Value) -> Result<Draft, Fault> {
    if let Some(key) = unknown_fields(json, KEYS).first() {
        return Err(Fault::unknown_rule(key));
    }
    let rows = list(&json["cells"]);
    if rows.iter().any(|row| list(row).len() != rows.len()) {
        return Err(Fault::unknown_rule("a grid that is not square"));
    }
    let mut draft = Draft::of_size(rows.len())?;
    for (index, cell) in rows.iter().flat_map(list).enumerate() {
        if let Some(key) = unknown_fields(cell, "value").first() {
            return Err(Fault::unknown_rule(key));
        }
        draft.givens[index] = digit(&cell["value"]).ok_or(DAMAGED)?;
    }
    let words = read_notes(json, &mut draft)?;
    // The words have the best names for rules that we lack, so they are heard first.
    rule_text::read(&words, &mut Draft::new(draft.frame))?;
    read_regions(list(&json["regions"]), &mut draft)?;
    read_cages(list(&json["cages"]), &mut draft)?;
    drawings::read(json, &words, &mut draft)?;
    rule_text::read(&words, &mut draft)?;
    Ok(draft)
}

/// Takes the solution, and gives the rules in words. Notes stand in `metadata`, or as `name: text`
/// in cages without cells.
fn read_notes(json: &Value, draft: &mut Draft) -> Result<String, Fault> {
    let mut notes: Vec<(String, Value)> =
        json["metadata"].as_object().cloned().into_iter().flatten().collect();
    notes.extend(["rules", "solution"].map(|name| (name.to_owned(), json[name].clone())));
    for cage in list(&json["cages"]).iter().filter(|cage| !is_set(&cage["cells"])) {
        let note = text(&cage["value"]);
        notes.extend(note.split_once(':').map(|(name, text)| (name.to_owned(), text.into())));
    }
    let mut words = String::new();
    for (name, value) in notes.iter().filter(|(_, value)| is_set(value)) {
        match name.as_str() {
            "rules" if value.is_array() => {
                words.extend(list(value).iter().map(|it| text(it) + "\n"))
            }
            "rules" => words += &(text(value) + "\n"),
            "solution" => draft.solution = text(value).chars().map_while(digit_of_symbol).collect(),
            "antiknight" => draft.rules.anti_knight = true,
            "antiking" => draft.rules.anti_king = true,
            "nonconsecutive" => draft.rules.non_consecutive = true,
            note if NOTES.split_whitespace().any(|known| known == note) => {}
            other => return Err(Fault::unknown_rule(other)),
        }
    }
    Ok(words)
}

fn read_regions(regions: &[Value], draft: &mut Draft) -> Result<(), Fault> {
    let mut labels = vec![None; draft.frame.cell_count()];
    for (label, region) in regions.iter().enumerate() {
        for cell in cells(region, draft)? {
            if labels[draft.frame.index_of(cell)].replace(label).is_some() {
                return Err(Fault::unknown_rule("regions that overlap"));
            }
        }
    }
    match labels.iter().flatten().count() {
        0 => draft.drop_boxes(),
        count if count == labels.len() => draft.rules.set_regions(labels),
        _ => return Err(Fault::unknown_rule("cells that lie in no region")),
    }
    Ok(())
}

fn read_cages(cages: &[Value], draft: &mut Draft) -> Result<(), Fault> {
    let mut extra_regions = Vec::new();
    // Cages of the type `rowcol` only tell SudokuPad's own checker about rows and columns.
    for cage in cages.iter().filter(|cage| is_set(&cage["cells"]) && cage["type"] != "rowcol") {
        let (cells, label) = (cells(&cage["cells"], draft)?, text(&cage["value"]));
        let sum = number(&cage["value"]).or_else(|| number(&cage["sum"]));
        if cage["unique"] == false {
            return Err(Fault::unknown_rule("a cage in which digits may repeat"));
        } else if number(&cage["value"]).is_none() && !label.is_empty() {
            return Err(Fault::unknown_rule(format!("a cage that reads {label:?}")));
        } else if cells.len() == draft.frame.size() && label.is_empty() {
            extra_regions.push(cells);
        } else {
            draft.rules.cages.push(Cage::new(sum, cells));
        }
    }
    draft.add_extra_regions(extra_regions);
    Ok(())
}

/// Cells as `[row, column]`, from 0.
fn cells(value: &Value, draft: &Draft) -> Result<Vec<Cell>, Fault> {
    let cell = |at: &Value| {
        let cell = Cell::new(number(&at[0])? as usize, number(&at[1])? as usize);
        draft.frame.contains(cell).then_some(cell)
    };
    list(value).iter().map(cell).collect::<Option<_>>().ok_or(DAMAGED)
}
