//! A position as the API reads and writes it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use unpuzzle_sudoku::Shape;
use unpuzzle_sudoku::format::{self, Json, Notation};
use unpuzzle_sudoku::variant::Sudoku;
use utoipa::ToSchema;

use super::puzzle::Puzzle;
use crate::error::{Error, ErrorKind};

/// A puzzle in play. Its rules, such as `cages`, are further fields: docs/sudoku-variants.md lists
/// them. A field that may be an unknown rule is refused.
#[derive(Default, Deserialize, Serialize, ToSchema)]
#[schema(as = Position)]
pub struct PositionJson {
    /// Cells to a side.
    #[serde(default)]
    #[schema(read_only)]
    pub size: usize,
    /// The rows and columns of one box, if not the usual ones.
    pub boxes: Option<[usize; 2]>,
    /// The printed digits, row by row: 1-9, then A-P; `.` is blank.
    pub givens: String,
    /// The player's digits, written in the same way.
    pub entries: Option<String>,
    /// The pencil marks of each cell, such as `"148"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidates: Option<Vec<String>>,
    /// For a 16x16 in 0-F, the symbol of each digit from 1 up. Answers then use these symbols.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symbols: Option<String>,
    /// The rules.
    #[serde(flatten)]
    #[schema(value_type = std::collections::HashMap<String, Value>)]
    pub rules: Map<String, Value>,
}

impl PositionJson {
    /// Describes a puzzle, in its own symbols.
    pub fn new(sudoku: &Sudoku, notation: Notation) -> Self {
        let json = serde_json::to_value(Json::new(sudoku, notation));
        json.and_then(serde_json::from_value).expect("our JSON has these fields")
    }

    /// The puzzle that it describes.
    pub fn parse(&self) -> Result<Puzzle, Error> {
        let json =
            serde_json::to_value(self).map_err(|error| ErrorKind::Internal.because(error))?;
        let mut fields = if let Value::Object(fields) = json { fields } else { Map::new() };
        // The givens tell the size, but for a Samurai's.
        if self.size == 0 || !self.rules.contains_key("layout") {
            fields.remove("size");
        }
        Ok(Puzzle::of_record(format::from_json(&fields)?))
    }
}

/// The shape of boxes written as rows and columns, as in `3x2`.
pub fn parse_boxes(text: &str) -> Result<Shape, String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, cols)| rows.parse().ok().zip(cols.parse().ok()));
    let (rows, cols) = sides.ok_or("give rows and columns, as in 3x2")?;
    Shape::new(rows, cols).map_err(|error| error.to_string())
}
