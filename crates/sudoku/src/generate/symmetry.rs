use std::fmt;
use std::str::FromStr;

use crate::coach::UnknownName;
use crate::{Cell, Shape};

/// The symmetry of the pattern of givens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// The same after half a turn.
    #[default]
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The left half mirrors the right.
    Mirror,
    /// The top half mirrors the bottom.
    Flip,
    /// Mirrored in the diagonal from the top left corner.
    Diagonal,
    /// No symmetry.
    None,
}

impl Symmetry {
    /// Every symmetry, the default first.
    pub const ALL: &[Self] =
        &[Self::Rotate180, Self::Rotate90, Self::Mirror, Self::Flip, Self::Diagonal, Self::None];

    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
            Self::None => "none",
        }
    }

    fn image(self, cell: Cell, size: usize) -> Cell {
        let (row, col, last) = (cell.row(), cell.col(), size - 1);
        match self {
            Self::Rotate180 => Cell::new(last - row, last - col),
            Self::Rotate90 => Cell::new(col, last - row),
            Self::Mirror => Cell::new(row, last - col),
            Self::Flip => Cell::new(last - row, col),
            Self::Diagonal => Cell::new(col, row),
            Self::None => cell,
        }
    }

    /// The cells that are given or blank together with `cell`, itself first.
    pub(super) fn orbit(self, cell: Cell, shape: Shape) -> impl Iterator<Item = Cell> + Clone {
        std::iter::successors(Some(cell), move |&last| {
            Some(self.image(last, shape.size())).filter(|&next| next != cell)
        })
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::look_up("symmetry", Self::ALL, name)
    }
}
