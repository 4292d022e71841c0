//! Judges the fields of a JSON object that are not part of a puzzle as we write it. One that may be
//! a rule is refused, because an answer without it would be an answer to another puzzle.

use serde_json::Value;

use crate::format::fault::{Fault, quoted};
use crate::format::foreign::values::is_set;
use crate::format::rule_text;

/// What our own answers have beside the puzzle, then what collections say about theirs.
const HARMLESS: &str = "source line doubtful corners cells crossings picture photo page status \
    reason lookat problem count mistakes rating technique difficulty steps start unique hint \
    levels sweeps verified seed number warnings error method side peers houses clashes text \
    id name title author date level grade tags url origin licence license comment description \
    solution solutions answer solved ok success";

/// Fields whose words say what kind of puzzle it is.
const KINDS: &str = "variant variants type kind mode rule rules ruleset constraint constraints";

/// What such a field says of a classic puzzle.
const CLASSIC: &str = "classic standard normal regular plain vanilla sudoku none default 9x9";

/// Fields that hold further fields about the puzzle.
const FOLDERS: &str = "meta metadata info stats";

/// Text without a space may be a grid if it is longer than this, the length of many identifiers.
const SHORTEST_GRID: usize = 16;

/// A name without its case and punctuation, so that `antiKnight` is `anti_knight`.
pub fn bare(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_among(names: &str, name: &str) -> bool {
    let name = bare(name);
    names.split_whitespace().any(|known| known == name)
}

pub fn is_harmless(name: &str) -> bool {
    is_among(HARMLESS, name)
}

pub fn names_rule(text: &str) -> bool {
    rule_text::rule_named_in(text).is_some()
}

/// Lets pass what can only be a note: a number, or words that name no rule and no cell.
pub fn check(name: &str, value: &Value) -> Result<(), Fault> {
    let may_be_rule = match value {
        _ if !is_set(value) || is_harmless(name) => false,
        Value::Object(fields) if is_among(FOLDERS, name) => {
            return fields.iter().try_for_each(|(name, value)| check(name, value));
        }
        Value::String(kind) if is_among(KINDS, name) => {
            if kind.split_whitespace().all(|word| is_among(CLASSIC, word)) {
                return Ok(());
            }
            return Err(Fault::MayBeRule(quoted(&format!("{name}: {kind}"))));
        }
        Value::String(text) => names_rule(name) || names_rule(text) || is_data(text),
        Value::Number(_) => names_rule(name),
        _ => true,
    };
    if may_be_rule { Err(Fault::MayBeRule(quoted(name))) } else { Ok(()) }
}

/// Whether a text names a cell, or has a symbol for each cell of some grid.
fn is_data(text: &str) -> bool {
    let is_cell_name =
        |at: &[u8]| matches!(at, [b'r' | b'R', b'1'..=b'9', b'c' | b'C', b'1'..=b'9']);
    let is_square = text.len().isqrt().pow(2) == text.len();
    // Times and identifiers have dashes or colons, and may have a square length by chance.
    let is_grid = is_square && text.len() > SHORTEST_GRID && !text.contains([' ', '-', ':']);
    is_grid || text.as_bytes().windows("r1c1".len()).any(is_cell_name)
}
