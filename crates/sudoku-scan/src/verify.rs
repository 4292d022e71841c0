//! Tells a Sudoku from a crossword, a table of figures or a tiled wall.

use unpuzzle_sudoku::{Digits, Grid, Shape};

use crate::classify::Guess;
use crate::rectify::Cells;

/// Whether the cells are mostly plain ground. Pure noise has a grain of about 0.1.
pub(crate) fn has_paper(cells: &Cells) -> bool {
    cells.grain < 0.08
}

/// Whether the cells hold single upright digits that mostly keep the rules. `boxed` says that
/// heavier lines mark out the boxes, which vouches for a grid that has few digits or many mistakes.
pub(crate) fn is_sudoku(shape: Shape, guesses: &[Guess], boxed: bool) -> bool {
    let legible = |guess: &Guess| guess.upright > 0.0 && usize::from(guess.digit()) <= shape.size();
    let digits: Vec<u8> =
        guesses.iter().map(|guess| if legible(guess) { guess.digit() } else { 0 }).collect();
    let Ok(grid) = Grid::from_digits(shape, digits) else { return false };
    let (filled, marked) =
        (grid.filled_count(), guesses.iter().filter(|guess| guess.is_marked()).count());
    let clashing =
        grid.filled().filter(|filled| !grid.allowed(filled.cell).contains(filled.digit)).count();
    let clear =
        guesses.iter().filter(|guess| guess.is_marked() && legible(guess) && guess.clarity() > 0.9);
    if 2 * clear.clone().count() < marked || clear.map(Guess::digit).collect::<Digits>().len() < 3 {
        false
    } else if boxed {
        5 * filled >= 3 * marked && 2 * clashing <= filled
    } else {
        filled >= (shape.cell_count() / 6).max(4)
            && 4 * filled >= 3 * marked
            && 4 * clashing <= filled
    }
}

/// The same for a grid of more than nine rows, many of whose symbols are letters or have two
/// figures.
pub(crate) fn is_large_sudoku(guesses: &[Guess]) -> bool {
    10 * guesses.iter().filter(|guess| guess.is_marked() && guess.upright > 0.0).count()
        >= guesses.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Twenty digits that keep the rules, of which the first `clear` are clear and the rest a
    /// toss-up.
    fn guesses(clear: usize) -> Vec<Guess> {
        let guess = |cell: usize| {
            let mut probabilities = [0.05; 10];
            let digit = if cell < 20 { (cell + cell / 9 * 3) % 9 + 1 } else { 0 };
            probabilities[digit] = if cell < clear { 0.99 } else { 0.5 };
            Guess { probabilities, hand: 0.0, upright: 2.0 }
        };
        (0..81).map(guess).collect()
    }

    #[test]
    fn a_few_shapes_that_pass_for_digits_make_no_sudoku() {
        assert!(is_sudoku(Shape::CLASSIC, &guesses(15), false));
        assert!(!is_sudoku(Shape::CLASSIC, &guesses(5), true));
    }
}
