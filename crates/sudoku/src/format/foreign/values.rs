//! Lenient looks at the JSON inside links, whose writers give a number as a string as they please.

use serde_json::Value;

use crate::{Digits, digit_of_symbol};

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    }
}

pub fn number(value: &Value) -> Option<u32> {
    text(value).parse().ok()
}

/// A number or a symbol, or 0 for nothing.
pub fn digit(value: &Value) -> Option<u8> {
    match text(value) {
        text if text.is_empty() => Some(0),
        text => text.parse().ok().or_else(|| digit_of_symbol(text.parse().ok()?)),
    }
}

pub fn digits(value: &Value) -> Digits {
    list(value).iter().filter_map(digit).collect()
}

/// Whether a value says something: it is not null, false or empty.
pub fn is_set(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => items.iter().any(is_set),
        Value::Object(fields) => fields.values().any(is_set),
        _ => true,
    }
}

/// The names of an object's fields that say something and are not among `known`, a list with spaces
/// between.
pub fn unknown_fields<'a>(object: &'a Value, known: &str) -> Vec<&'a str> {
    let fields = object.as_object().into_iter().flatten();
    let is_known = |name: &str| known.split_whitespace().any(|known| known == name);
    fields
        .filter(|(name, value)| is_set(value) && !is_known(name))
        .map(|field| &**field.0)
        .collect()
}
