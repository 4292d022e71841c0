//! Puzzles on paper: PDF booklets, and single grids as SVG or PNG.
//!
//! ```
//! use unpuzzle_sudoku::generate::Generator;
//! use unpuzzle_sudoku::print::{self, Booklet, Paper};
//!
//! let puzzles = Generator::new(1).puzzles(0..4)?;
//! let pdf = Booklet::new().paper(Paper::Letter).per_page(4).pdf(&puzzles)?;
//! assert!(pdf.starts_with(b"%PDF"));
//!
//! let svg = print::svg(&puzzles[0].givens, &"letters".parse()?)?;
//! assert!(svg.starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod booklet;
mod drawing;
mod font;
mod grid;
mod marks;
mod pdf;
mod picture;
mod plan;
mod symbols;
#[cfg(test)]
mod tests;
mod wording;

pub use booklet::{Booklet, Paper};
pub use picture::{png, png_with_rules, svg, svg_with_rules};
pub use symbols::Symbols;

/// Why something cannot be printed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The number of puzzles on a page is not 1, 2, 4 or 6.
    #[error("a page holds 1, 2, 4 or 6 puzzles, not {0}")]
    PerPage(usize),
    /// The booklet would be empty.
    #[error("a booklet needs at least one puzzle")]
    NoPuzzles,
    /// A title or a symbol has a character that the embedded font lacks.
    #[error(
        "{0:?} cannot be printed: the font has Latin, Greek and Russian letters, and some shapes"
    )]
    NoGlyph(char),
    /// Two digits would look the same.
    #[error(
        "the symbol {0:?} is given twice: write digits, letters, shapes, or a different mark for \
         each digit"
    )]
    RepeatedSymbol(char),
    /// Some digits would have no mark.
    #[error("a {size}x{size} grid needs {size} symbols, but {symbols} were given")]
    TooFewSymbols {
        /// Symbols given.
        symbols: usize,
        /// The grid's side.
        size: usize,
    },
}
