//! A position as the API reads and writes it.

use serde::{Deserialize, Serialize};
use unpuzzle_sudoku::{Digits, Error, Grid, Position, Shape, digit_of_symbol};
use utoipa::ToSchema;

/// A puzzle in play.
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
}

impl PositionJson {
    /// The position that it describes.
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
        let names = |marks: &[Digits]| marks.iter().map(Digits::to_string).collect();
        Self {
            size: shape.size(),
            boxes: Some([shape.box_rows(), shape.box_cols()]),
            givens: position.givens().to_string(),
            entries: Some(position.entries().to_string()),
            candidates: position.candidates().map(names),
        }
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
