//! What was read, and where in the photo it is.

use image::RgbImage;
use serde::Serialize;
use unpuzzle_sudoku::variant::Sudoku;
use unpuzzle_sudoku::{Cell, Grid, Position, Shape};
use unpuzzle_vision::Point;
use unpuzzle_vision::sample::sample_rgb;

use crate::figures::symbols::Alphabet;
use crate::mesh::Mesh;
use crate::warning::Warning;

/// Pictures are at most this many pixels to a cell.
const MOST_CELL_PIXELS: u32 = 512;
/// A crop shows this many cells of its surroundings on each side.
const CROP_RIM: f32 = 0.1;

/// One grid of a picture, stood upright. Points are in the picture's pixels.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(crate) position: Position,
    pub(crate) sudoku: Sudoku,
    pub(crate) cells: Vec<CellReading>,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) doubtful_cages: Vec<usize>,
    /// `None` up to 9x9.
    pub(crate) alphabet: Option<Alphabet>,
    pub(crate) mesh: Mesh,
}

/// What one cell was read as.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct CellReading {
    /// 0 for a blank. Pencil marks are blank.
    pub digit: u8,
    /// Whether the digit is the player's, written or typed, and so not a given.
    pub entry: bool,
    /// The probability that `digit` is right.
    pub confidence: f32,
    /// Up to three other things that the cell looks like, the likeliest first.
    pub runners_up: Vec<Alternative>,
    /// Why the user should look at the cell, if they should.
    pub doubt: Option<Doubt>,
}

/// Something else that a cell might hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Alternative {
    /// 0 for a blank.
    pub digit: u8,
    /// By the cell's looks alone, so it gives no answer away.
    pub probability: f32,
}

/// Why a cell is doubtful.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Doubt {
    /// It could well be something else.
    Unclear,
    /// It looks a little more like something else, but this reading makes a proper puzzle.
    ChosenByRules,
    /// The givens have no solution, and this one is among the likeliest causes.
    BreaksRules,
    /// It is covered, or beyond the picture's edge.
    Hidden,
}

/// `None` if the cells do not fit the shape.
pub(crate) fn position_of(shape: Shape, cells: &[CellReading]) -> Option<Position> {
    let grid = |entries: bool| {
        let digits = cells.iter().map(|cell| if cell.entry == entries { cell.digit } else { 0 });
        Grid::from_digits(shape, digits.collect::<Vec<u8>>()).ok()
    };
    Position::new(grid(false)?).with_entries(grid(true)?).ok()
}

impl Reading {
    /// The same grid with its cells read otherwise. `None` if they do not fit it.
    #[doc(hidden)]
    pub fn with_cells(&self, cells: Vec<CellReading>) -> Option<Self> {
        let position = position_of(self.position.shape(), &cells)?;
        let mut sudoku =
            Sudoku::from(position.clone()).with_rules(self.sudoku.rules().clone()).ok()?;
        if let Some(candidates) = self.sudoku.candidates() {
            sudoku = sudoku.with_candidates(candidates.to_vec()).ok()?;
        }
        Some(Self { position, sudoku, cells, ..self.clone() })
    }

    /// The givens and the player's entries, without any rules or pencil marks.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The whole puzzle: its digits, its rules, and the player's pencil marks if they are legible.
    pub fn sudoku(&self) -> &Sudoku {
        &self.sudoku
    }

    /// What was seen but not understood, or does not add up.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The cages whose sums the user should look at, by their places among the rules' cages.
    pub fn doubtful_cages(&self) -> &[usize] {
        &self.doubtful_cages
    }

    /// Whether a large grid is printed with a 0, which then stands for its highest digit.
    pub fn starts_at_zero(&self) -> bool {
        self.alphabet == Some(Alphabet::FromZero)
    }

    /// Whether it has only the classic rules, as far as can be seen.
    pub(crate) fn is_classic(&self) -> bool {
        self.sudoku.rules().is_empty() && self.warnings.is_empty()
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> &[CellReading] {
        &self.cells
    }

    /// The cells that the user should look at, in reading order.
    pub fn doubtful(&self) -> Vec<Cell> {
        let cells = self.position.shape().cells().zip(&self.cells);
        cells.filter(|(_, reading)| reading.doubt.is_some()).map(|(cell, _)| cell).collect()
    }

    /// The upright grid's top left, top right, bottom right and bottom left.
    pub fn corners(&self) -> [Point; 4] {
        self.mesh.outline().0
    }

    /// The point `x` cells across and `y` cells down from the grid's top left corner, following a
    /// curved page.
    pub fn point_at(&self, x: f32, y: f32) -> Point {
        self.mesh.at(x, y)
    }

    /// The grid squared up, from border to border, with `cell_pixels` (at most 512) to a cell.
    pub fn squared_up(&self, photo: &RgbImage, cell_pixels: u32) -> RgbImage {
        self.squared_up_from((photo, 1.0), cell_pixels)
    }

    /// The same from a copy of the photo, with its scale.
    #[doc(hidden)]
    pub fn squared_up_from(&self, copy: (&RgbImage, f32), cell_pixels: u32) -> RgbImage {
        let size = self.mesh.size();
        let pixels = size as u32 * cell_pixels.clamp(1, MOST_CELL_PIXELS);
        self.square(copy, Point::default(), size as f32, pixels)
    }

    /// One cell, upright and with a little of its surroundings, `pixels` (at most 512) to a side.
    pub fn crop(&self, photo: &RgbImage, cell: Cell, pixels: u32) -> RgbImage {
        let corner = Point::new(cell.col() as f32 - CROP_RIM, cell.row() as f32 - CROP_RIM);
        self.square((photo, 1.0), corner, 1.0 + 2.0 * CROP_RIM, pixels.clamp(1, MOST_CELL_PIXELS))
    }

    /// `corner` and `cells` give the square's place and side in the grid.
    fn square(
        &self,
        (photo, scale): (&RgbImage, f32),
        corner: Point,
        cells: f32,
        pixels: u32,
    ) -> RgbImage {
        let step = cells / pixels as f32;
        let shrinkage = scale * step * self.mesh.outline().side() / self.mesh.size() as f32;
        let samples = (shrinkage.round() as u32).clamp(1, 3);
        let (side, fine) = (pixels as usize, step / samples as f32);
        let (mut square, mut sums) = (RgbImage::new(pixels, pixels), vec![[0.0; 3]; side]);
        for (y, row) in (0..).zip(square.chunks_exact_mut(3 * side)) {
            sums.fill([0.0; 3]);
            for part in 0..samples * samples {
                let within = Point::new((part % samples) as f32, (part / samples) as f32);
                let first = corner
                    + Point::new(0.0, y as f32 * step)
                    + (within + Point::new(0.5, 0.5)) * fine;
                for (sum, at) in sums.iter_mut().zip(self.mesh.row_from(first, step)) {
                    let colour = sample_rgb(photo, at * scale);
                    *sum = [sum[0] + colour[0], sum[1] + colour[1], sum[2] + colour[2]];
                }
            }
            for (level, sum) in row.iter_mut().zip(sums.as_flattened()) {
                *level = (sum / (samples * samples) as f32 + 0.5) as u8;
            }
        }
        square
    }
}
