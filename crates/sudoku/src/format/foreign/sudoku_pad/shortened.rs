//! SudokuPad's shortened JSON: short keys without quotes, strings in single quotes, `t` and `f`,
//! bare colours, and empty slots in lists.

use serde_json::Value;

const KEYS: &[(&str, &str)] = &[
    ("a", "arrows"),
    ("c", "color"),
    ("c1", "borderColor"),
    ("c2", "backgroundColor"),
    ("ca", "cages"),
    ("ce", "cells"),
    ("cs", "cellSize"),
    ("ct", "center"),
    ("fs", "fontSize"),
    ("h", "height"),
    ("hl", "headLength"),
    ("l", "lines"),
    ("o", "overlays"),
    ("r", "rounded"),
    ("re", "regions"),
    ("t", "title"),
    ("te", "text"),
    ("th", "thickness"),
    ("u", "underlays"),
    ("v", "value"),
    ("w", "width"),
    ("wp", "wayPoints"),
];
const PUNCTUATION: [char; 6] = ['{', '}', '[', ']', ',', ':'];

/// Writes the text out as plain JSON, and parses that.
pub fn parse(mut text: &str) -> Option<Value> {
    let (mut json, mut key) = (String::new(), "");
    while let Some(first) = text.chars().next() {
        if first == '\'' {
            text = quote(&text[1..], &mut json)?;
        } else if PUNCTUATION.contains(&first) {
            let is_empty_slot = match first {
                ',' => json.ends_with(['[', ',']),
                _ => first == ']' && json.ends_with(','),
            };
            json.extend([if is_empty_slot { "{}" } else { "" }, &text[..1]]);
            text = &text[1..];
        } else {
            let (word, rest) = text.split_at(text.find(PUNCTUATION)?);
            let value = if rest.starts_with(':') {
                key = KEYS.iter().find(|(short, _)| *short == word).map_or(word, |key| key.1);
                key.into()
            } else {
                bare_value(word, key)
            };
            json += &value.to_string();
            text = rest;
        }
    }
    serde_json::from_str(&json).ok()
}

/// Copies a string up to its closing quote, and gives what follows. Escapes are JSON's own.
fn quote<'a>(text: &'a str, json: &mut String) -> Option<&'a str> {
    let mut symbols = text.chars();
    json.push('"');
    loop {
        match symbols.next()? {
            '\'' => break,
            '"' => json.push_str("\\\""),
            '\n' => json.push_str("\\n"),
            '\\' => match symbols.next()? {
                '\'' => json.push('\''),
                escaped => json.extend(['\\', escaped]),
            },
            symbol => json.push(symbol),
        }
    }
    json.push('"');
    Some(symbols.as_str())
}

fn bare_value(word: &str, key: &str) -> Value {
    match word {
        "t" => true.into(),
        "f" => false.into(),
        "#0" => "#000000".into(),
        "#F" => "#FFFFFF".into(),
        _ if key.to_lowercase().ends_with("color") => format!("#{word}").into(),
        // A solution is too long for a number.
        _ if key == "solution" => word.into(),
        _ => serde_json::from_str(word).unwrap_or_else(|_| word.into()),
    }
}
