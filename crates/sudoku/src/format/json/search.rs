//! Finds the puzzles in a JSON value: an object, a bare grid, a list of either, or an object that
//! wraps such.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::{cells, object, strangers};
use crate::Shape;
use crate::format::fault::Fault;
use crate::format::record::SudokuRecord;
use crate::format::{foreign, one_line};

/// Wrappers within wrappers. Each level parses its part again, so the depth must be bounded.
const MAX_DEPTH: usize = 8;

/// A puzzle, with the part of the text that it stands in.
pub type Found<'a> = (&'a str, Result<SudokuRecord, Fault>);

/// The puzzles of a valid value, in order. A list with one row of a grid has none.
pub fn puzzles(value: &str) -> Vec<Found<'_>> {
    search(value, 0)
}

fn search(value: &str, depth: usize) -> Vec<Found<'_>> {
    let found = match value.as_bytes().first() {
        _ if depth > MAX_DEPTH => Ok(Vec::new()),
        Some(b'{') => in_object(value, depth),
        Some(b'[') => in_list(value, depth),
        Some(b'"') => serde_json::from_str(value).map(|text: String| {
            let puzzles = foreign::read(&text).or_else(|| one_line::read(&text));
            let small = || one_line::puzzle_of_word(&text).ok().map(|puzzle| vec![Ok(puzzle)]);
            let puzzles = puzzles.or_else(small);
            puzzles.into_iter().flatten().map(|puzzle| (value, puzzle)).collect()
        }),
        _ => Ok(Vec::new()),
    };
    found.unwrap_or_else(|error| vec![(value, Err(Fault::Json(error.to_string())))])
}

fn in_object(value: &str, depth: usize) -> serde_json::Result<Vec<Found<'_>>> {
    let Members(members) = serde_json::from_str(value)?;
    let (mut fields, mut cages) = (Map::new(), Vec::new());
    // Cages are most of a Killer's text. In our own form they go straight to their type.
    let has = |wanted: &str| members.iter().any(|it| it.0 == wanted && it.1.get().starts_with('"'));
    let is_ours = has("givens") && members.iter().all(|(name, _)| object::is_own_field(name));
    for (name, member) in &members {
        let typed = (is_ours && name == "cages").then(|| serde_json::from_str(member.get()));
        let field = match typed {
            Some(Ok(typed)) => {
                cages = typed;
                Value::Null
            }
            _ => serde_json::from_str(member.get())?,
        };
        if fields.insert(name.clone(), field).is_some() {
            return Ok(vec![(value, Err(Fault::field(name, "the field is given twice")))]);
        }
    }
    if let Some(puzzle) = object::read(&fields, cages) {
        return Ok(vec![(value, puzzle)]);
    }
    let (mut found, mut beside) = (Vec::new(), Ok(()));
    for (name, member) in members.iter().filter(|(name, _)| !strangers::is_harmless(name)) {
        let inside = search(member.get(), depth + 1);
        if inside.iter().all(|(_, puzzle)| matches!(puzzle, Err(Fault::NoPuzzleInJson))) {
            beside = beside.and_then(|()| strangers::check(name, &fields[name]));
        } else if strangers::names_rule(name) {
            beside = Err(Fault::MayBeRule(name.clone()));
        } else {
            found.extend(inside);
        }
    }
    Ok(match beside {
        _ if found.is_empty() => vec![(value, Err(Fault::NoPuzzleInJson))],
        Ok(()) => found,
        Err(fault) => vec![(value, Err(fault))],
    })
}

fn in_list(value: &str, depth: usize) -> serde_json::Result<Vec<Found<'_>>> {
    let items: Vec<&RawValue> = serde_json::from_str(value)?;
    if items.len() <= Shape::MAX_SIZE.pow(2) {
        let list: Value = serde_json::from_str(value)?;
        if cells::is_grid(&list, depth > 0) {
            let fields = Map::from_iter([("givens".to_owned(), list)]);
            return Ok(object::read(&fields, Vec::new())
                .map(|puzzle| (value, puzzle))
                .into_iter()
                .collect());
        }
    }
    Ok(items.into_iter().flat_map(|item| search(item.get(), depth + 1)).collect())
}

/// An object's fields in the order of the text, unparsed, and with any that is repeated.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
