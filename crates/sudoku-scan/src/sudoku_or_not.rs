//! Tells a Sudoku from a crossword, a table of figures or a tiled wall.

use unpuzzle_sudoku::{Digits, Grid, Shape};
use unpuzzle_vision::stats::quantile;

use crate::digits::classify::Guess;
use crate::digits::rectify::Cells;
use crate::markings::edges::Edge;

/// The roughest paper, as a share of the digits' contrast. Pure noise has about 0.1.
const MOST_GRAIN: f32 = 0.08;
/// The rank of a faint line among all, and the least share of the light that it takes away.
const FAINT_RANK: f32 = 0.15;
const LEAST_LINE: f32 = 0.03;
/// A digit that is likelier than this is clear. At least half of the marks must be.
const CLEAR: f32 = 0.9;
/// With fewer different digits than this, the marks may be any repeated shape.
const FEWEST_KINDS: usize = 3;
/// In a grid of more than nine rows, at least one cell in this many must hold a single digit.
const CELLS_TO_A_DIGIT: usize = 10;

/// How heavier lines divide a grid. They vouch for one that has few digits or many mistakes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lines {
    Even,
    Boxes,
    Regions,
}

/// What the digits must be like. The less the lines vouch for a grid, the more is asked of them.
struct Demands {
    /// The share of the marks that are digits of this grid, upright.
    legible: f32,
    /// The share of the digits that may clash.
    clashing: f32,
}

/// A table of figures has even lines, and clashes throughout.
const EVEN_LINES: Demands = Demands { legible: 0.75, clashing: 0.25 };
/// A small grid has so few box lines that a table may have them by chance.
const BOXES: Demands = Demands { legible: 0.6, clashing: 0.5 };
/// Nothing but a Sudoku has nine boxes, or regions, full of digits, however badly it is being
/// played.
const NINE_BOXES: Demands = Demands { legible: 0.9, clashing: 1.0 };

/// Whether the cells are mostly plain ground.
pub(crate) fn has_paper(cells: &Cells) -> bool {
    cells.grain < MOST_GRAIN
}

/// Whether nearly all cells are plain ground, with lines drawn between them. In scrambled tiles, a
/// mosaic or a contact sheet, chance shapes can pass for the outlines of cages.
pub(crate) fn is_ruled_paper(cells: &Cells, edges: &[Edge]) -> bool {
    let lines = edges.iter().map(|edge| edge.line);
    cells.worst_grain < MOST_GRAIN && quantile(lines, FAINT_RANK) > LEAST_LINE
}

/// Whether the cells hold single upright digits that mostly keep the rules.
pub(crate) fn is_sudoku(shape: Shape, guesses: &[Guess], lines: Lines) -> bool {
    let legible = |guess: &Guess| guess.upright > 0.0 && usize::from(guess.digit()) <= shape.size();
    let digits: Vec<u8> =
        guesses.iter().map(|guess| if legible(guess) { guess.digit() } else { 0 }).collect();
    let Ok(grid) = Grid::from_digits(shape, digits) else { return false };
    let (filled, marked) =
        (grid.filled_count(), guesses.iter().filter(|guess| guess.is_marked()).count());
    let clashing =
        grid.filled().filter(|filled| !grid.allowed(filled.cell).contains(filled.digit)).count();
    let clear = guesses
        .iter()
        .filter(|guess| guess.is_marked() && legible(guess) && guess.clarity() > CLEAR);
    let meets = |demands: Demands| {
        filled as f32 / marked as f32 >= demands.legible
            && clashing as f32 <= demands.clashing * filled as f32
    };
    if 2 * clear.clone().count() < marked
        || clear.map(Guess::digit).collect::<Digits>().len() < FEWEST_KINDS
    {
        false
    } else if lines != Lines::Even {
        meets(BOXES) || ((shape.size() >= 9 || lines == Lines::Regions) && meets(NINE_BOXES))
    } else {
        // No puzzle has fewer givens.
        filled >= (shape.cell_count() / 6).max(4) && meets(EVEN_LINES)
    }
}

/// The same for a grid of more than nine rows, many of whose symbols are letters or have two
/// figures.
pub(crate) fn is_large_sudoku(guesses: &[Guess]) -> bool {
    let digits = guesses.iter().filter(|guess| guess.is_marked() && guess.upright > 0.0);
    CELLS_TO_A_DIGIT * digits.count() >= guesses.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::digits::classify::CLASSES;

    /// Twenty digits that keep the rules, of which the first `clear` are clear and the rest a
    /// toss-up.
    fn guesses(clear: usize) -> Vec<Guess> {
        let guess = |cell: usize| {
            let mut probabilities = [0.05; CLASSES];
            let digit = if cell < 20 { (cell + cell / 9 * 3) % 9 + 1 } else { 0 };
            probabilities[digit] = if cell < clear { 0.99 } else { 0.5 };
            Guess { probabilities, hand: 0.0, upright: 2.0 }
        };
        (0..81).map(guess).collect()
    }

    #[test]
    fn a_few_shapes_that_pass_for_digits_make_no_sudoku() {
        assert!(is_sudoku(Shape::CLASSIC, &guesses(15), Lines::Even));
        assert!(!is_sudoku(Shape::CLASSIC, &guesses(5), Lines::Boxes));
    }
}
