//! The symbols of a 12x12 or 16x16 grid: numbers from 1, or digits from 0 or 1 and then letters.

use unpuzzle_vision::stats::{best_by, quantile};

use super::line::{Area, Spotted};
use super::network::KINDS;
use crate::digits::classify::{CLASSES, Guess, normalised};
use crate::sheet::Sheet;

const MIDDLE: Area = Area { heights: 0.26..0.8, across: 0.2..0.8, down: |_| 0.38..0.64 };
/// A cell is marked if it has this share of the contrast of a cell at this rank.
const MARKED: (f32, f32) = (0.35, 0.9);
/// How many cells are searched for the line, and the share of them that must show a digit on it.
const SEARCHED: usize = 12;
const LEAST_ON_LINE: f32 = 0.25;
/// A cell that is less likely than this to have a figure on the common line may have its own.
const ON_LINE: f32 = 0.7;
/// The likelihood of a symbol that was not seen at all, and of a blank in a marked cell.
const UNSEEN: f32 = 1e-4;
const STRAY_MARK: f32 = 0.02;
/// Log-odds for a figure that is plainly typeset.
const TYPESET: f32 = 6.0;

/// How a large grid writes its digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alphabet {
    Numbers,
    FromOne,
    /// Like that, but the highest digit is written 0.
    FromZero,
}

impl Alphabet {
    fn likelihood(self, spotted: &Spotted, digit: usize, size: usize) -> f32 {
        match self {
            Self::Numbers => spotted.number(digit),
            Self::FromOne => spotted.single(digit),
            Self::FromZero => spotted.single(digit % size),
        }
    }

    /// What is printed for a digit.
    pub fn symbol(self, digit: u8, size: usize) -> String {
        match self {
            Self::Numbers => digit.to_string(),
            Self::FromZero if usize::from(digit) == size => "0".to_owned(),
            _ => unpuzzle_sudoku::symbol_of_digit(digit).to_string(),
        }
    }
}

/// Replaces what the digit network made of each cell. `None` if the grid has no typeset figures.
pub(crate) fn read(sheet: Sheet, contrasts: &[f32], guesses: &mut [Guess]) -> Option<Alphabet> {
    let least = MARKED.0 * quantile(contrasts.iter().copied(), MARKED.1);
    let marked: Vec<usize> = (0..contrasts.len()).filter(|&cell| contrasts[cell] > least).collect();
    let is_digit = |&cell: &usize| guesses[cell].is_marked();
    let searched: Vec<usize> = marked.iter().copied().filter(is_digit).take(SEARCHED).collect();
    let (line, _) =
        MIDDLE.find_line(sheet, &searched).filter(|&(_, share)| share > LEAST_ON_LINE)?;
    let spot = |&cell: &usize| {
        let usual = MIDDLE.spot(sheet, cell, line);
        // The player's figures may be of another size.
        let own = || MIDDLE.find_line(sheet, &[cell]).filter(|&(_, sureness)| sureness > ON_LINE);
        let own = (usual.any(KINDS) < ON_LINE && is_digit(&cell)).then(own).flatten();
        own.map_or(usual, |(line, _)| MIDDLE.spot(sheet, cell, line))
    };
    let spotted: Vec<Spotted> = marked.iter().map(spot).collect();
    let likelihoods = |alphabet: Alphabet, spotted: &Spotted| -> [f32; CLASSES] {
        std::array::from_fn(|digit| match digit {
            0 => STRAY_MARK * (1.0 - spotted.any(KINDS)).max(UNSEEN),
            _ if digit > sheet.size() => 0.0,
            _ => alphabet.likelihood(spotted, digit, sheet.size()).max(UNSEEN),
        })
    };
    let alphabet =
        best_by([Alphabet::FromOne, Alphabet::Numbers, Alphabet::FromZero], |&alphabet| {
            spotted.iter().map(|cell| likelihoods(alphabet, cell).iter().sum::<f32>().ln()).sum()
        })?;
    let by_digits: Vec<Guess> =
        guesses.iter_mut().map(|guess| std::mem::replace(guess, Guess::BLANK)).collect();
    for (&cell, spotted) in marked.iter().zip(&spotted) {
        let probabilities = normalised(likelihoods(alphabet, spotted));
        guesses[cell] = if spotted.any(KINDS) > 0.5 {
            Guess { probabilities, hand: -TYPESET, upright: TYPESET }
        } else if by_digits[cell].is_marked() {
            // Handwriting, or a symbol that neither network knows: the user will have to say.
            let mut mixed = by_digits[cell].clone();
            mixed
                .probabilities
                .iter_mut()
                .take(sheet.size() + 1)
                .for_each(|share| *share += 1.0 / sheet.size() as f32);
            Guess { probabilities: normalised(mixed.probabilities), ..mixed }
        } else {
            Guess { probabilities, ..Guess::BLANK }
        };
    }
    Some(alphabet)
}
