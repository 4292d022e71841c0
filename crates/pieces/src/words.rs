//! Counts and lists in English.

use std::fmt::Display;

/// A sentence stays readable up to this many items.
const LONGEST_LIST: usize = 10;

/// "1 piece", "2 pieces".
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first of two wordings for one thing, the second for any other number.
pub fn agree<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

/// "a", "a and b", "a, b and c", and for a long list "a, b and 20 more".
pub fn list(items: &[impl Display]) -> String {
    let mut words: Vec<String> = items.iter().take(LONGEST_LIST).map(ToString::to_string).collect();
    if items.len() > LONGEST_LIST {
        words[LONGEST_LIST - 1] = format!("{} more", items.len() + 1 - LONGEST_LIST);
    }
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// "piece 3", "pieces 3 and 8", from indices.
pub fn pieces(indices: &[usize]) -> String {
    let numbers: Vec<usize> = indices.iter().map(|index| index + 1).collect();
    format!("{} {}", agree(indices.len(), "piece", "pieces"), list(&numbers))
}

/// "a quarter clockwise", from degrees clockwise; `None` for next to no turn.
pub fn turn(degrees: i32) -> Option<String> {
    let way = if degrees > 0 { "clockwise" } else { "anticlockwise" };
    match degrees.abs() {
        0..=12 => None,
        13..=62 => Some(format!("a little {way}")),
        63..=112 => Some(format!("a quarter {way}")),
        113..=157 => Some(format!("a quarter and a bit {way}")),
        _ => Some("half way round".to_owned()),
    }
}

/// That turn as an instruction.
pub fn how_to_turn(degrees: i32) -> String {
    turn(degrees).map_or("Keep it the way it lies.".to_owned(), |turn| format!("Turn it {turn}."))
}

/// With a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_english_at_any_length() {
        assert_eq!(pieces(&[2]), "piece 3");
        assert_eq!(pieces(&[0, 1, 2]), "pieces 1, 2 and 3");
        assert_eq!(
            pieces(&(0..30).collect::<Vec<_>>()),
            "pieces 1, 2, 3, 4, 5, 6, 7, 8, 9 and 21 more"
        );
    }
}
