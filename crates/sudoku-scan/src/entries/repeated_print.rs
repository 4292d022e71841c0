//! Print repeats itself exactly, and a hand never does. That gives away a font that imitates
//! handwriting.

use unpuzzle_vision::stats::mean;

use crate::digits::classify::Guess;
use crate::digits::network::{INPUT, Input};
use crate::digits::rectify::moved;

/// The correlation of two prints of a digit is above this, and that of two written ones below.
const ALIKE: f32 = 0.96;
/// Pixels left out all round the input, where the grid's lines are.
const RIM: usize = 6;
/// Log-odds of handwriting for a digit that has a twin. Its ink and size can still outweigh them.
const TWIN: f32 = -2.0;
/// Keeps a blank cell from dividing by zero.
const LEAST_INK: f32 = 1e-6;

/// Takes back the verdict of handwriting on each digit that has an exact twin.
pub(crate) fn clear_of_handwriting(inputs: &[Input], guesses: &mut [Guess]) {
    let digits: Vec<u8> = guesses.iter().map(Guess::digit).collect();
    // A 1 may be a bare stroke, which anyone can repeat.
    for (cell, guess) in guesses
        .iter_mut()
        .enumerate()
        .filter(|(cell, guess)| digits[*cell] > 1 && guess.hand > TWIN)
    {
        let mut others =
            (0..digits.len()).filter(|&other| other != cell && digits[other] == digits[cell]);
        if others.any(|other| likeness(&inputs[cell], &inputs[other]) > ALIKE) {
            guess.hand = TWIN;
        }
    }
}

/// The correlation, once the second's ink has been moved onto the first's.
fn likeness(first: &Input, second: &Input) -> f32 {
    let ([x, y], [other_x, other_y]) = (centre_of_ink(first), centre_of_ink(second));
    let second = moved(second, 1.0, x - other_x, y - other_y);
    let product =
        |a: &Input, b: &Input| mean(inner().map(|at| a[at] * b[at])) - level(a) * level(b);
    product(first, &second)
        / (product(first, first) * product(&second, &second)).sqrt().max(LEAST_INK)
}

fn inner() -> impl Iterator<Item = usize> {
    (RIM..INPUT - RIM).flat_map(|y| (RIM..INPUT - RIM).map(move |x| y * INPUT + x))
}

fn level(input: &Input) -> f32 {
    mean(inner().map(|at| input[at]))
}

fn centre_of_ink(input: &Input) -> [f32; 2] {
    let weight = |at: usize| input[at].powi(2);
    let total = mean(inner().map(weight)).max(LEAST_INK);
    [|at| at % INPUT, |at| at / INPUT].map(|axis: fn(usize) -> usize| {
        mean(inner().map(|at| weight(at) * axis(at) as f32)) / total
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::digits::classify::CLASSES;

    /// A ring, as a stand-in for a digit.
    fn ring(right: f32, width: f32) -> Input {
        std::array::from_fn(|at| {
            let (x, y) = ((at % INPUT) as f32 - 15.5 - right, (at / INPUT) as f32 - 15.5);
            (1.5 - ((x / width).hypot(y) - 6.0).abs()).clamp(0.0, 1.0)
        })
    }

    #[test]
    fn only_an_exact_twin_clears_a_digit() {
        let mut probabilities = [0.0; CLASSES];
        probabilities[6] = 1.0;
        let mut guesses = vec![Guess { probabilities, hand: 5.0, upright: 9.0 }; 3];
        clear_of_handwriting(&[ring(0.0, 1.0), ring(1.3, 1.0), ring(0.0, 0.75)], &mut guesses);
        assert_eq!(guesses.iter().map(|guess| guess.hand).collect::<Vec<_>>(), [TWIN, TWIN, 5.0]);
    }
}
