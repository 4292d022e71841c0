//! A position as the API writes it.

use serde::{Deserialize, Serialize};
use unpuzzle_sudoku::{Digits, Error, Grid, Position, Shape, digit_of_symbol};

#[derive(Deserialize, Serialize)]
pub struct PositionJson {
    #[serde(skip_deserializing)]
    size: usize,
    /// The rows and columns of one box.
    boxes: Option<[usize; 2]>,
    givens: String,
    entries: Option<String>,
    /// The pencil marks of each cell, such as `"148"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<String>>,
}

impl PositionJson {
    pub fn new(givens: String, entries: Option<String>) -> Self {
        Self { size: 0, boxes: None, givens, entries, candidates: None }
    }

    pub fn parse(&self) -> Result<Position, Error> {
        let mut position = Position::new(self.grid(&self.givens)?);
        if let Some(entries) = self.entries.as_ref().filter(|entries| !entries.is_empty()) {
            position = position.with_entries(self.grid(entries)?)?;
        }
        if let Some(candidates) = &self.candidates {
            let digits = position.shape().digits();
            let marks = candidates.iter().map(|marks| Ok(parse_marks(marks)? & digits));
            position = position.with_candidates(marks.collect::<Result<_, Error>>()?)?;
        }
        Ok(position)
    }

    fn grid(&self, line: &str) -> Result<Grid, Error> {
        let grid: Grid = line.parse()?;
        let Some([rows, cols]) = self.boxes else { return Ok(grid) };
        Grid::from_digits(Shape::new(rows, cols)?, grid.digits())
    }
}

fn parse_marks(marks: &str) -> Result<Digits, Error> {
    marks.chars().map(|symbol| digit_of_symbol(symbol).ok_or(Error::Symbol(symbol))).collect()
}

impl From<&Position> for PositionJson {
    fn from(position: &Position) -> Self {
        let shape = position.shape();
        Self {
            size: shape.size(),
            boxes: Some([shape.box_rows(), shape.box_cols()]),
            givens: position.givens().to_string(),
            entries: Some(position.entries().to_string()),
            candidates: position
                .candidates()
                .map(|marks| marks.iter().map(Digits::to_string).collect()),
        }
    }
}
