//! The puzzles in an image file, and the answer drawn back into the picture.

use unpuzzle_sudoku::variant::{Filling, Sudoku};
use unpuzzle_sudoku::{Cell, Position};
use unpuzzle_sudoku_scan::{self as scan, Reading};
use unpuzzle_vision::{LoadError, Observer, RgbImage, decode_pages};

use super::puzzle::{Photo, Puzzle};
use crate::kind::Kind;

/// JPEG quality, of 100, for a photo with its answer drawn in, which the user keeps.
pub const OVERLAY_QUALITY: u8 = 90;

/// Why an image file gives no puzzle.
#[derive(Debug, thiserror::Error)]
pub enum NoPuzzle {
    /// It gives no picture.
    #[error(transparent)]
    Unreadable(#[from] LoadError),
    /// Its pictures hold no grid that can be read.
    #[error(transparent)]
    NotFound(scan::Error),
}

impl NoPuzzle {
    /// The kind of puzzle that the file may hold all the same. `None` if it gives no picture.
    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Unreadable(_) => None,
            Self::NotFound(why_not) => Some(Kind::of_unread(why_not)),
        }
    }
}

/// Every grid in an image file, page by page, the intended one of each page first.
pub fn read(file: &[u8], observer: &dyn Observer) -> Result<Vec<Puzzle>, NoPuzzle> {
    let (mut puzzles, mut why_none) = (Vec::new(), scan::Error::NoGrid);
    let mut pages = decode_pages(file)?;
    for page in (0..).map_while(|number| pages.photo(number)) {
        let page = page?;
        match scan::read_photo(&page, observer) {
            Ok(readings) => {
                let mut picture = puzzles.is_empty().then(|| page.into_owned());
                for reading in readings {
                    let (index, picture) = (puzzles.len(), picture.take());
                    puzzles.push(Puzzle::of_photo(Photo { index, reading, picture }));
                }
            }
            Err(scan::Error::NoGrid) => {}
            Err(error) => why_none = error,
        }
    }
    if puzzles.is_empty() { Err(NoPuzzle::NotFound(why_none)) } else { Ok(puzzles) }
}

/// What to draw into a photo.
#[derive(Clone, Copy)]
pub enum Overlay<'a> {
    /// The digits that are missing or wrong.
    Solution(&'a Filling),
    /// Marks that give nothing away.
    Mistakes(&'a [Cell]),
}

impl Overlay<'_> {
    /// Draws into the picture that `reading` was taken from. `sudoku` holds the corrections.
    pub fn draw(self, picture: &mut RgbImage, reading: &Reading, sudoku: &Sudoku) {
        match self {
            Self::Solution(solution) => {
                // Only the digits are drawn, so the rules do not matter here.
                if let Some((filled, solution)) = sudoku.filled().as_grid().zip(solution.as_grid())
                {
                    reading.draw_solution(picture, &Position::new(filled.clone()), solution);
                }
            }
            Self::Mistakes(mistakes) => reading.draw_mistakes(picture, mistakes),
        }
    }

    /// A copy of the puzzle's picture, drawn into. Only a file's first grid has kept its picture.
    pub fn on(self, puzzle: &Puzzle) -> Option<RgbImage> {
        let photo = puzzle.photo.as_deref()?;
        let mut picture = photo.picture.as_ref()?.whole().clone();
        self.draw(&mut picture, &photo.reading, &puzzle.sudoku);
        Some(picture)
    }
}
