//! A puzzle as our JSON object.

use std::fmt;

use serde::Serialize;

use crate::format::notation::Notation;
use crate::variant::{Rules, Sudoku};

/// A puzzle's fields in JSON: `size`, `boxes`, `givens`, `entries`, then `candidates`, `symbols`
/// and the rules if it has them. Flatten it into an answer, or print it as one line.
#[derive(Clone, Debug, Serialize)]
pub struct Json<'a> {
    size: usize,
    /// The rows and columns of one box. A grid whose side is a prime has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    boxes: Option<[usize; 2]>,
    givens: String,
    entries: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<&'static str>,
    #[serde(flatten)]
    rules: Option<&'a Rules>,
}

impl<'a> Json<'a> {
    /// The fields of this puzzle, in these symbols.
    pub fn new(sudoku: &'a Sudoku, notation: Notation) -> Self {
        let spelled = |text: String| match notation {
            Notation::Usual => text,
            _ => notation.respell(&text).into_owned(),
        };
        let marks = |marks: &[_]| marks.iter().map(ToString::to_string).map(spelled).collect();
        Self {
            size: sudoku.frame().size(),
            boxes: sudoku.frame().boxes().map(|shape| [shape.box_rows(), shape.box_cols()]),
            givens: spelled(sudoku.givens().to_string()),
            entries: spelled(sudoku.entries().to_string()),
            candidates: sudoku.candidates().map(marks),
            symbols: notation.symbols(),
            rules: sudoku.classic_givens().is_none().then(|| sudoku.rules()),
        }
    }
}

impl fmt::Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
