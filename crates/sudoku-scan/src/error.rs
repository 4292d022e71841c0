//! Why a picture gave no reading.

use unpuzzle_vision::Cancelled;

/// Why a picture gave no reading.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The picture holds no Sudoku grid.
    #[error("no Sudoku grid found in the picture")]
    NoGrid,
    /// The picture holds only a part of a Sudoku: the rest is beyond its edge, or covered.
    #[error("a part of the Sudoku is cut off or covered: take the picture again, with all of it")]
    CutOff,
    /// The picture holds a Sudoku with further rules, which only [`read_any`](crate::read_any)
    /// gives.
    #[error("the Sudoku in the picture is a variant, with more than the classic rules")]
    Variant,
    /// The picture holds a Sudoku, or one was asked for, whose size or symbols are not read from
    /// pictures.
    #[error(
        "this {size}x{size} Sudoku is not supported in pictures, only 4x4, 6x6 and 9x9, and 12x12 \
         and 16x16 with numbers or the letters up to G; it can be typed as text"
    )]
    UnsupportedSize {
        /// Cells to a side.
        size: usize,
    },
    /// The corners given to [`read_at`](crate::read_at) do not enclose a part of the picture.
    #[error("the four corners must lie in the picture and go round the grid in order")]
    BadCorners,
    /// The observer stopped the work.
    #[error("cancelled")]
    Cancelled,
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}
