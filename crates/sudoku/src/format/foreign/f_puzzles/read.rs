//! From the JSON of f-puzzles to a puzzle. A key that is not read here is a rule that we lack, or a
//! drawing that may stand for one.

use serde_json::{Map, Value};

use crate::format::draft::Draft;
use crate::format::fault::Fault;
use crate::format::foreign::address::Address;
use crate::format::foreign::lz_string;
use crate::format::foreign::values::{digit, digits, is_set, list, number, text, unknown_fields};
use crate::format::rule_text;
use crate::variant::{Cage, Diagonal, Dot, Marker, PillArrow, Sandwich};
use crate::{Cell, Digits};

const FORMAT: &str = "f-puzzles link";
const DAMAGED: Fault = Fault::Damaged(FORMAT);

const KEYS: &str = "size grid title author ruleset solution disabledlogic truecandidatesoptions \
    highlightConflicts diagonal+ diagonal- antiknight antiking nonconsecutive killercage \
    extraregion thermometer arrow difference ratio xv even odd sandwichsum negative";
const CELL_KEYS: &str = "value given region centerPencilMarks cornerPencilMarks givenPencilMarks \
    c cArray highlight candidates";

/// Keys that only draw. Rules that f-puzzles lacks come with such a drawing beside their own key.
const DRAWINGS: &[&str] = &["line", "text", "circle", "rectangle", "cage"];

/// A word this long that starts like a payload is one.
const SHORTEST_PAYLOAD: usize = 40;

pub fn read_link(address: &Address) -> Option<Result<Draft, Fault>> {
    match (address.parameter("load"), address.parameter("id")) {
        (Some(payload), _) if payload.starts_with(lz_string::START) => Some(read_payload(payload)),
        _ if !address.is_at("f-puzzles.com") => None,
        (Some(_), _) => Some(Err(DAMAGED)),
        (None, id) => id.map(|_| Err(Fault::NeedsSite)),
    }
}

pub fn read_word(word: &str) -> Option<Result<Draft, Fault>> {
    (word.starts_with("N4Ig") && word.len() >= SHORTEST_PAYLOAD).then(|| read_payload(word))
}

pub fn read_payload(payload: &str) -> Result<Draft, Fault> {
    draft(&serde_json::from_str(&lz_string::unpack(payload, FORMAT)?).map_err(|_| DAMAGED)?)
}

pub fn read_json(fields: &Map<String, Value>) -> Option<Result<Draft, Fault>> {
    let is_ours = fields.contains_key("size") && fields.get("grid")?[0][0].is_object();
    is_ours.then(|| draft(&fields.clone().into()))
}

fn draft(json: &Value) -> Result<Draft, Fault> {
    let mut draft = Draft::of_size(number(&json["size"]).ok_or(DAMAGED)? as usize)?;
    let (drawings, rules): (Vec<&str>, _) =
        unknown_fields(json, KEYS).into_iter().partition(|key| DRAWINGS.contains(key));
    match (rules.is_empty(), drawings.is_empty()) {
        (false, _) => return Err(Fault::unknown_rule(rules.join(", "))),
        (_, false) => {
            // The words may have a better name for it.
            rule_text::read(&text(&json["ruleset"]), &mut draft)?;
            return Err(Fault::unknown_rule(format!("a drawn {}", drawings.join(", "))));
        }
        _ => {}
    }
    read_cells(&json["grid"], &mut draft)?;
    read_flags(json, &mut draft)?;
    read_groups(json, &mut draft)?;
    read_pairs(json, &mut draft)?;
    read_sandwiches(&json["sandwichsum"], &mut draft)?;
    draft.solution = list(&json["solution"]).iter().map_while(digit).collect();
    let words = text(&json["ruleset"]);
    let is_coloured = |cell: &Value| is_set(&cell["c"]) || is_set(&cell["cArray"]);
    if words.is_empty() && list(&json["grid"]).iter().flat_map(list).any(is_coloured) {
        draft.unread.push("its coloured cells".into());
    }
    rule_text::read(&words, &mut draft)?;
    Ok(draft)
}

fn read_cells(grid: &Value, draft: &mut Draft) -> Result<(), Fault> {
    let (frame, rows) = (draft.frame, list(grid));
    if rows.len() != frame.size() || rows.iter().any(|row| list(row).len() != frame.size()) {
        return Err(DAMAGED);
    }
    let cells: Vec<&Value> = rows.iter().flat_map(list).collect();
    let has_centre_marks = cells.iter().any(|cell| is_set(&cell["centerPencilMarks"]));
    let marks = if has_centre_marks { "centerPencilMarks" } else { "cornerPencilMarks" };
    let mut regions = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        if let Some(key) = unknown_fields(cell, CELL_KEYS).first() {
            return Err(Fault::unknown_rule(key));
        }
        let layer = if is_set(&cell["given"]) { &mut draft.givens } else { &mut draft.entries };
        layer[index] = digit(&cell["value"]).ok_or(DAMAGED)?;
        draft.candidates[index] = digits(&cell[marks]);
        let printed: Digits = digits(&cell["givenPencilMarks"]);
        draft.rules.given_candidates.push(printed.to_string());
        // Where the side is a prime, the usual regions are the rows.
        let at = frame.cell_at(index);
        let usual = frame.boxes().map_or(at.row(), |shape| shape.box_of(at)) as u32;
        regions.push(cell.get("region").map_or(Some(usual), number));
    }
    match regions.iter().flatten().count() {
        0 => draft.drop_boxes(),
        count if count == regions.len() => draft.rules.set_regions(regions),
        _ => return Err(Fault::unknown_rule("cells that lie in no region")),
    }
    draft.rules.given_candidates.retain(|_| cells.iter().any(|it| is_set(&it["givenPencilMarks"])));
    Ok(())
}

fn read_flags(json: &Value, draft: &mut Draft) -> Result<(), Fault> {
    let rules = &mut draft.rules;
    match (is_set(&json["diagonal+"]), is_set(&json["diagonal-"])) {
        (true, true) => rules.diagonals = true,
        (true, false) => rules.diagonal = Some(Diagonal::Rising),
        (false, true) => rules.diagonal = Some(Diagonal::Falling),
        (false, false) => {}
    }
    rules.anti_knight = is_set(&json["antiknight"]);
    rules.anti_king = is_set(&json["antiking"]);
    rules.non_consecutive = is_set(&json["nonconsecutive"]);
    for kind in list(&json["negative"]) {
        rules.negative.extend(match &*text(kind) {
            "difference" => &[Marker::WhiteDots][..],
            "ratio" => &[Marker::BlackDots],
            "xv" => &[Marker::X, Marker::V],
            other => return Err(Fault::unknown_rule(format!("negative {other}"))),
        });
    }
    Ok(())
}

fn read_groups(json: &Value, draft: &mut Draft) -> Result<(), Fault> {
    let rules = &mut draft.rules;
    for cage in list(&json["killercage"]) {
        rules.cages.push(Cage::new(value_of(cage, "a cage")?, cells(&cage["cells"])?));
    }
    for (key, marked) in [("even", &mut rules.even), ("odd", &mut rules.odd)] {
        *marked =
            list(&json[key]).iter().map(|mark| cell(&mark["cell"])).collect::<Result<_, _>>()?;
    }
    for line in list(&json["thermometer"]).iter().flat_map(|thermo| list(&thermo["lines"])) {
        rules.thermos.extend(Some(cells(line)?).filter(|line| line.len() > 1));
    }
    for arrow in list(&json["arrow"]) {
        // A number of several places is read from the left, or from the top.
        let mut circle = cells(&arrow["cells"])?;
        circle.sort_unstable();
        for line in list(&arrow["lines"]) {
            let mut line = cells(line)?;
            line.retain(|cell| !circle.contains(cell));
            match circle.len() {
                1 => rules.arrows.push([&circle[..], &line].concat()),
                _ => rules.pill_arrows.push(PillArrow::new(circle.clone(), line)),
            }
        }
    }
    let regions = list(&json["extraregion"]).iter().map(|region| cells(&region["cells"]));
    draft.add_extra_regions(regions.collect::<Result<_, _>>()?);
    Ok(())
}

fn read_pairs(json: &Value, draft: &mut Draft) -> Result<(), Fault> {
    let rules = &mut draft.rules;
    let pair = |mark: &Value| <[Cell; 2]>::try_from(cells(&mark["cells"])?).map_err(|_| DAMAGED);
    for (key, usual, plain, numbered) in [
        ("difference", 1, &mut rules.white_dots, &mut rules.differences),
        ("ratio", 2, &mut rules.black_dots, &mut rules.ratios),
    ] {
        for dot in list(&json[key]) {
            match value_of(dot, "a dot")?.filter(|&value| value != usual) {
                Some(value) => numbered.push(Dot::new(value, pair(dot)?)),
                None => plain.push(pair(dot)?),
            }
        }
    }
    for mark in list(&json["xv"]) {
        match &*text(&mark["value"]).to_uppercase() {
            "X" => rules.x.push(pair(mark)?),
            "V" => rules.v.push(pair(mark)?),
            other => return Err(Fault::unknown_rule(format!("an XV mark that reads {other:?}"))),
        }
    }
    Ok(())
}

/// A clue stands in a cell outside the grid, such as `R0C3` or `R3C10`.
fn read_sandwiches(clues: &Value, draft: &mut Draft) -> Result<(), Fault> {
    let size = draft.frame.size();
    let mut sums = Sandwich::new(vec![None; size], vec![None; size]);
    for clue in list(clues) {
        let name = text(&clue["cell"]).to_uppercase();
        let line =
            |number: &str| number.parse::<usize>().ok()?.checked_sub(1).filter(|&n| n < size);
        let (row, col) = name.trim_start_matches('R').split_once('C').ok_or(DAMAGED)?;
        let sum = match (line(row), line(col)) {
            (Some(row), None) => &mut sums.rows[row],
            (None, Some(col)) => &mut sums.cols[col],
            _ => return Err(DAMAGED),
        };
        *sum = value_of(clue, "a sandwich sum")?.or(*sum);
    }
    draft.rules.sandwich = Some(sums).filter(|_| is_set(clues));
    Ok(())
}

/// A mark's number, if it has one. Any other label, such as `<10`, is a rule of its own.
fn value_of(mark: &Value, kind: &str) -> Result<Option<u32>, Fault> {
    match (number(&mark["value"]), text(&mark["value"])) {
        (None, label) if !label.is_empty() => {
            Err(Fault::unknown_rule(format!("{kind} that reads {label:?}")))
        }
        (number, _) => Ok(number),
    }
}

fn cell(name: &Value) -> Result<Cell, Fault> {
    Ok(text(name).parse()?)
}

fn cells(names: &Value) -> Result<Vec<Cell>, Fault> {
    list(names).iter().map(cell).collect()
}
