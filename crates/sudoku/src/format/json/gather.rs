//! Finds where JSON starts in a line, and collects lines until it ends.

use std::io::{self, Read};
use std::ops::Range;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::format::fault::{Fault, MAX_JSON_BYTES};

/// Whole lines, of which the first starts what may be JSON.
pub struct Gathered {
    pub text: String,
    /// The complete values, one after another.
    pub values: Vec<Range<usize>>,
    /// Why what follows them is not JSON, unless nothing follows.
    pub error: Option<serde_json::Error>,
}

/// Where JSON may start: at the line's first bracket, or at an object that a program names, as in
/// `puzzle = {`.
pub fn start(line: &str) -> Option<usize> {
    let at = line.find(['{', '['])?;
    let (before, is_object) = (line[..at].trim_end(), line[at..].starts_with('{'));
    let is_named = before.ends_with(['=', ':']) && (is_object || line[at..].contains('{'));
    (before.is_empty() || is_named).then_some(at)
}

/// Reads the values that start at `start`, until one ends with its line.
pub fn gather(
    line: String,
    mut start: usize,
    next_line: impl FnMut() -> Option<Result<String, Fault>>,
) -> Result<Gathered, Fault> {
    // One value to a line is the usual case, and much quicker to parse in place.
    if serde_json::from_str::<IgnoredAny>(&line[start..]).is_ok() {
        let values = std::iter::once(start..line.trim_end().len()).collect();
        return Ok(Gathered { text: line + "\n", values, error: None });
    }
    let mut source = Source { text: line + "\n", position: start, next_line, fault: None };
    let mut values = Vec::new();
    let error = loop {
        let parsed =
            IgnoredAny::deserialize(&mut serde_json::Deserializer::from_reader(&mut source));
        if let Err(error) = parsed {
            break Some(error);
        }
        values.push(start..source.position);
        let rest = source.text[source.position..].trim_start_matches([',', ';', ' ', '\t', '\n']);
        if !rest.starts_with(['{', '[']) {
            break None;
        }
        start = source.text.len() - rest.len();
        source.position = start;
    };
    source.fault.map_or(Ok(Gathered { text: source.text, values, error }), Err)
}

/// Hands out bytes, and fetches a line only when asked for more, so that none is waited for in
/// vain.
struct Source<F> {
    text: String,
    position: usize,
    next_line: F,
    fault: Option<Fault>,
}

impl<F: FnMut() -> Option<Result<String, Fault>>> Read for Source<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position == self.text.len() && self.fault.is_none() {
            match (self.next_line)() {
                Some(Ok(_)) if self.text.len() > MAX_JSON_BYTES => {
                    self.fault = Some(Fault::JsonTooLong);
                }
                Some(Ok(line)) => self.text.extend([&line, "\n"]),
                Some(Err(fault)) => self.fault = Some(fault),
                None => {}
            }
        }
        let count = (&self.text.as_bytes()[self.position..]).read(buffer)?;
        self.position += count;
        Ok(count)
    }
}

/// Whether a text has `{` and then a name and a colon. Broken JSON that has none may be the rows of
/// a grid in a program's source.
pub fn has_field(text: &str) -> bool {
    text.split('{').skip(1).any(|rest| {
        let name = rest.trim_start().trim_start_matches(['"', '\'', '“']);
        let after = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        let is_whole = after.trim_start_matches(['"', '\'', '”', ' ']).starts_with(':');
        after.len() < name.len() && is_whole
    })
}

/// The fault of a value that starts on this line of the text.
pub fn fault_of(error: &serde_json::Error, first_line: u64) -> Fault {
    let (message, line) = (error.to_string(), first_line + error.line().max(1) as u64 - 1);
    let cause = message.split(" at line ").next().unwrap_or_default();
    Fault::Json(if error.is_eof() {
        "it is cut off".into()
    } else {
        format!("{cause} on line {line}")
    })
}
