//! A player writes at one size and with one pen. A mark that is far smaller than their digits is
//! more likely a candidate, and one far fainter is more likely rubbed out or showing through. The
//! network sees only one cell.

use unpuzzle_vision::stats::median;

use crate::digits::classify::{Guess, normalised};
use crate::digits::network::{INPUT, Input};
use crate::digits::rectify::Cells;

/// Fewer written digits than this show no habit.
const FEWEST: usize = 4;
/// Shares of the usual height and contrast, below which the odds of a digit start to fall.
const SMALL: f32 = 0.8;
const FAINT: f32 = 0.4;
/// The most that each trait takes off the odds.
const LEAST_FACTOR: f32 = 0.02;
/// Pixels left out all round the input, where the grid's lines are.
const RIM: usize = 4;
/// The powers of those shares by which the odds fall. A hand keeps its size better than its weight.
const SIZE_STEEPNESS: i32 = 12;
const INK_STEEPNESS: i32 = 4;
/// A grid with fewer blanks than one in this many cells is finished.
const CELLS_TO_A_BLANK: usize = 20;
/// Pixels with more than this share of the darkest one's ink belong to a stroke.
const STROKE_INK: f32 = 0.3;

/// `entry_odds` are the log-odds that each cell's digit is the player's.
pub(crate) fn discount_odd_marks(cells: &Cells, entry_odds: &[f32], guesses: &mut [Guess]) {
    let is_written = |&cell: &usize| {
        guesses[cell].is_marked() && guesses[cell].hand > 0.0 && entry_odds[cell] > 0.0
    };
    let written: Vec<usize> = (0..guesses.len()).filter(is_written).collect();
    // In a grid with hardly a blank left, even the faintest mark is an answer.
    let blanks = guesses.iter().filter(|guess| !guess.is_marked()).count();
    if written.len() < FEWEST || CELLS_TO_A_BLANK * blanks < guesses.len() {
        return;
    }
    let heights: Vec<f32> =
        written.iter().map(|&cell| tallest_stroke(&cells.inputs[cell])).collect();
    let usual_height = median(heights.iter().copied());
    let usual_contrast = median(written.iter().map(|&cell| cells.contrasts[cell]));
    for (cell, height) in written.into_iter().zip(heights) {
        let factor = |share: f32, steepness: i32| share.powi(steepness).clamp(LEAST_FACTOR, 1.0);
        let (size, ink) =
            (height / (SMALL * usual_height), cells.contrasts[cell] / (FAINT * usual_contrast));
        let mut probabilities = guesses[cell].probabilities;
        probabilities[0] /= factor(size, SIZE_STEEPNESS) * factor(ink, INK_STEEPNESS);
        guesses[cell].probabilities = normalised(probabilities);
    }
}

/// The height in pixels of the tallest connected patch of ink, at least 1.
fn tallest_stroke(input: &Input) -> f32 {
    let inner = RIM..INPUT - RIM;
    let places = || inner.clone().flat_map(|y| inner.clone().map(move |x| (x, y)));
    let peak = places().map(|(x, y)| input[y * INPUT + x]).fold(0.0, f32::max);
    let mut unvisited = [[false; INPUT]; INPUT];
    places().for_each(|(x, y)| unvisited[y][x] = input[y * INPUT + x] > STROKE_INK * peak);
    let (mut tallest, mut waiting) = (1, Vec::new());
    for (x, top) in places() {
        waiting.push((x, top));
        while let Some((x, y)) = waiting.pop() {
            if std::mem::take(&mut unvisited[y][x]) {
                tallest = tallest.max(y + 1 - top);
                waiting.extend((y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| (x, y))));
            }
        }
    }
    tallest as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::digits::classify::CLASSES;

    #[test]
    fn a_small_or_faint_mark_loses_its_certainty() {
        let stroke = |height: usize| -> Input {
            std::array::from_fn(|at| {
                f32::from(at % INPUT == 16 && (6..6 + height).contains(&(at / INPUT)))
            })
        };
        let cells = Cells {
            inputs: [20, 19, 21, 20, 11, 20, 0].map(stroke).to_vec(),
            contrasts: vec![0.5, 0.4, 0.6, 0.5, 0.5, 0.08, 0.0],
            quads: Vec::new(),
            grain: 0.0,
            worst_grain: 0.0,
            is_dark: false,
        };
        let mut probabilities = [0.0; CLASSES];
        (probabilities[0], probabilities[1]) = (0.01, 0.99);
        let mut guesses = vec![Guess { probabilities, hand: 5.0, upright: 9.0 }; 7];
        guesses[6].probabilities.swap(0, 1);
        discount_odd_marks(&cells, &[9.0; 7], &mut guesses);
        let is_clear: Vec<bool> = guesses.iter().map(|guess| guess.clarity() > 0.9).collect();
        assert_eq!(is_clear, [true, true, true, true, false, false, true]);
        assert!(guesses[..6].iter().all(|guess| guess.digit() == 1));
    }
}
