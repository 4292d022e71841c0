//! sudoku.coach: `SCv7_32_` and then zlib data in base 32, which holds JSON.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde_json::{Map, Value};

use super::address::{Address, leading};
use super::values::{is_set, list, number, text, unknown_fields};
use crate::format::draft::Draft;
use crate::format::fault::{Fault, MAX_UNPACKED_BYTES};
use crate::variant::{Cage, Dot, Marker};
use crate::{Cell, Digits, Grid, digit_of_symbol};

const DAMAGED: Fault = Fault::Damaged("sudoku.coach string");
const PREFIX: &str = "SCv7_32_";
const BITS_PER_SYMBOL: u32 = 5;

/// The player's own fields all start with `user`, and are no rules either.
const KEYS: &str =
    "gridSize givenDigits regions givenConstraints colours givenColours title author";

pub fn read_link(address: &Address) -> Option<Result<Draft, Fault>> {
    if let Some(start) = address.rest.find(PREFIX) {
        return read_word(&address.rest[start..]);
    }
    let path = address.is_at("sudoku.coach").then(|| address.path())?;
    if path.split('/').any(|part| part == "s") {
        return Some(Err(Fault::NeedsSite));
    }
    let grid: Grid = path.rsplit('/').next()?.parse().ok()?;
    Some(Ok(Draft { givens: grid.digits().into(), ..Draft::new(grid.shape().into()) }))
}

pub fn read_word(word: &str) -> Option<Result<Draft, Fault>> {
    Some(unpack(leading(word.strip_prefix(PREFIX)?, "")).and_then(|json| draft(&json)))
}

pub fn read_json(fields: &Map<String, Value>) -> Option<Result<Draft, Fault>> {
    let has = |name| fields.contains_key(name);
    let is_ours = has("gridSize") && (has("givenDigits") || has("givenConstraints"));
    is_ours.then(|| draft(&fields.clone().into()))
}

fn unpack(payload: &str) -> Result<Value, Fault> {
    let (mut bytes, mut bits, mut count) = (Vec::new(), 0_u32, 0);
    for symbol in payload.chars() {
        bits = bits << BITS_PER_SYMBOL | symbol.to_digit(1 << BITS_PER_SYMBOL).ok_or(DAMAGED)?;
        count += BITS_PER_SYMBOL;
        if count >= u8::BITS {
            count -= u8::BITS;
            bytes.push((bits >> count) as u8);
        }
    }
    match decompress_to_vec_zlib_with_limit(&bytes, MAX_UNPACKED_BYTES) {
        Ok(json) => serde_json::from_slice(&json).map_err(|_| DAMAGED),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(Fault::UnpacksTooFar),
        Err(_) => Err(DAMAGED),
    }
}

fn draft(json: &Value) -> Result<Draft, Fault> {
    let mut draft = Draft::of_size(number(&json["gridSize"]).ok_or(DAMAGED)? as usize)?;
    let constraints = list(&json["givenConstraints"]);
    constraints.iter().try_for_each(|constraint| read_constraint(constraint, &mut draft))?;
    if let Some(key) = unknown_fields(json, KEYS).iter().find(|key| !key.starts_with("user")) {
        return Err(Fault::unknown_rule(key));
    }
    for (key, layer) in [("givenDigits", &mut draft.givens), ("userDigits", &mut draft.entries)] {
        if is_set(&json[key]) {
            *layer = text(&json[key])
                .chars()
                .map(digit_of_symbol)
                .collect::<Option<_>>()
                .ok_or(DAMAGED)?;
        }
    }
    let masks = text(&json["userCellCandidates"]);
    for (marks, mask) in draft.candidates.iter_mut().zip(masks.split('-')) {
        // Digit 1 is worth 2.
        *marks = Digits::from_bits(mask.parse::<u32>().unwrap_or(0) >> 1);
    }
    match json["regions"].as_array() {
        Some(regions) if regions.is_empty() => draft.drop_boxes(),
        Some(regions) => draft.rules.set_regions(regions),
        // Colours that only repeat the regions say nothing more.
        None if text(&json["givenColours"]).contains(|c| c != ',') => {
            draft.unread.push("its coloured cells".into());
        }
        None => {}
    }
    Ok(draft)
}

fn read_constraint(constraint: &Value, draft: &mut Draft) -> Result<(), Fault> {
    let (kind, settings) = (text(&constraint["type"]), &constraint["settings"]);
    let negative: &[Marker] = match &*kind {
        "difference" => &[Marker::WhiteDots],
        "ratio" => &[Marker::BlackDots],
        "twoCellSum" => &[Marker::X, Marker::V],
        _ => &[],
    };
    let known = if negative.is_empty() { "" } else { "negativeConstraint" };
    if let Some(setting) = unknown_fields(settings, known).first() {
        return Err(Fault::unknown_rule(format!("{kind} with {setting}")));
    }
    let rules = &mut draft.rules;
    rules.negative.extend(negative.iter().filter(|_| is_set(&settings["negativeConstraint"])));
    let segments = list(&constraint["segments"]);
    match &*kind.to_lowercase() {
        "antiknight" => rules.anti_knight = true,
        "antiking" => rules.anti_king = true,
        "nonconsecutive" if segments.is_empty() => rules.non_consecutive = true,
        _ if segments.is_empty() && negative.is_empty() => return Err(Fault::unknown_rule(kind)),
        _ => {
            let read = segments.iter().try_for_each(|segment| read_segment(&kind, segment, draft));
            read.ok_or_else(|| Fault::unknown_rule(kind))?;
        }
    }
    Ok(())
}

/// `None` if the segment is of a kind, or has a parameter, that we do not know.
fn read_segment(kind: &str, segment: &Value, draft: &mut Draft) -> Option<()> {
    let (frame, rules, parameters) = (draft.frame, &mut draft.rules, &segment["parameters"]);
    let index = |cell: &Value| number(cell).map(|index| frame.cell_at(index as usize));
    let cells: Vec<Cell> = list(&segment["cells"]).iter().map(index).collect::<Option<_>>()?;
    let name = if ["cage", "twoCellSum"].contains(&kind) { "sum" } else { kind };
    let value = number(&parameters[name]);
    let is_understood = value.is_some() || !is_set(&parameters[name]);
    (is_understood && unknown_fields(parameters, name).is_empty()).then_some(())?;
    let pair = <[Cell; 2]>::try_from(&cells[..]).ok();
    match (kind, value) {
        ("cage", sum) => rules.cages.push(Cage::new(sum.filter(|&sum| sum > 0), cells)),
        ("even", _) => rules.even.extend(cells),
        ("odd", _) => rules.odd.extend(cells),
        ("thermometer", None) => rules.thermos.push(cells),
        ("arrow", None) => rules.arrows.push(cells),
        ("difference", None | Some(1)) => rules.white_dots.push(pair?),
        ("difference", Some(value)) => rules.differences.push(Dot::new(value, pair?)),
        ("ratio", None | Some(2)) => rules.black_dots.push(pair?),
        ("ratio", Some(value)) => rules.ratios.push(Dot::new(value, pair?)),
        ("twoCellSum", Some(10)) => rules.x.push(pair?),
        ("twoCellSum", Some(5)) => rules.v.push(pair?),
        _ => return None,
    }
    Some(())
}
