//! What the user should know before trusting a reading.

use std::fmt;

/// Something in a picture that may make it another puzzle than the one that was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// Patches of cells are outlined, but some have no sum that could be read.
    UnreadCages,
    /// Heavy lines wind through the grid, but make no regions of equal size.
    UnreadWalls,
    /// Dots, letters, thermometers, arrows or other lines stand between the cells.
    MarksBetweenCells,
    /// Single cells are shaded, or hold a shape.
    ShadedCells,
    /// Clues stand outside the grid.
    CluesOutside,
    /// Rules were read, but a sum is unclear, or they leave the puzzle without a single solution.
    DoubtfulRules,
}

impl Warning {
    /// Whether it tells of a rule that the reading lacks, so that any answer would be to another
    /// puzzle.
    pub fn hides_a_rule(self) -> bool {
        self != Self::DoubtfulRules
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::UnreadCages => "the grid has cages whose sums could not be read",
            Self::UnreadWalls => "the grid has heavy walls that could not be read as regions",
            Self::MarksBetweenCells => {
                "the grid has dots, signs or lines between its cells, which are not read from \
                 pictures"
            }
            Self::ShadedCells => "the grid has shaded cells, whose meaning is not known",
            Self::CluesOutside => "the grid has clues outside it, which are not read from pictures",
            Self::DoubtfulRules => {
                "the grid's rules may be misread: compare its walls and sums with the picture"
            }
        })
    }
}
