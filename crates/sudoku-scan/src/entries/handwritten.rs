//! Handwriting against print: the network's opinion, and how far each digit is from the printed
//! ones' style.

use unpuzzle_vision::stats::median;

use super::division::{Division, Looks, Measure, OPEN, SURE};
use super::other_causes::highlighted;
use crate::digits::style::{Style, median_colour, tint};

// The least spread that print shows in each trait.
/// As a logarithm, of contrast and of stroke width.
const WEIGHT_SPREAD: f32 = 0.08;
/// In cells, of height and of level.
const PLACE_SPREAD: f32 = 0.02;
/// On the scale of colours, 0 to 1.
const TINT_SPREAD: f32 = 0.015;

/// A normal distribution's deviation is about this many times its median distance from the middle.
const DEVIATION_FROM_MEDIAN: f32 = 1.5;
/// Fewer written digits than this have no style to measure.
const FEWEST_FOR_A_STYLE: usize = 3;
/// Writing varies at least this many times as much as print; the second if it cannot be measured.
const WRITING_SPREAD: f32 = 2.0;
const UNKNOWN_WRITING_SPREAD: f32 = 4.0;
/// The most log-odds that the network's opinion counts for, so that style can outweigh it.
const MOST_OPINION: f32 = 6.0;
/// The most log-odds that one trait gives for print, and for writing. With no writing to compare
/// with it gives less, so that a blemish does not pass for a style.
const MOST_FOR_PRINT: f32 = 3.0;
const MOST_FOR_WRITING: f32 = 2.5;
const MOST_FOR_UNKNOWN_WRITING: f32 = 1.3;
/// The network's log-odds above which a digit is writing even on a highlighted cell.
const PLAINLY_WRITTEN: f32 = 7.0;
/// Evidence that breaks a tie with calling every digit given, which leaves no odds to overturn.
const TIE_BREAK: f32 = 0.1;

/// A normal distribution, fitted so that a few outliers do not move it.
#[derive(Clone, Copy)]
struct Spread {
    middle: f32,
    width: f32,
}

impl Spread {
    fn of(values: &[f32], cells: &[usize], least_width: f32) -> Self {
        let middle = median(cells.iter().map(|&cell| values[cell]));
        let distance = median(cells.iter().map(|&cell| (values[cell] - middle).abs()));
        Self { middle, width: (DEVIATION_FROM_MEDIAN * distance).max(least_width) }
    }

    fn log_density(self, value: f32) -> f32 {
        -0.5 * ((value - self.middle) / self.width).powi(2) - self.width.ln()
    }
}

/// `None` if too few digits are printed to make a puzzle.
pub(super) fn division(looks: &Looks) -> Option<Division> {
    let hand: Vec<f32> = looks.guesses.iter().map(|guess| guess.hand).collect();
    let printed = looks.givens(&hand);
    if printed.len() < looks.fewest_givens {
        return None;
    }
    let usual_tint = median_colour(printed.iter().map(|&cell| tint(looks.styles[cell].ink)));
    let traits: [(Measure, f32); 5] = [
        (&Style::log_contrast, WEIGHT_SPREAD),
        (&Style::log_stroke, WEIGHT_SPREAD),
        (&|style| style.height, PLACE_SPREAD),
        (&|style| style.level, PLACE_SPREAD),
        (&|style| (tint(style.ink) - usual_tint).norm(), TINT_SPREAD),
    ];
    let opinion = |hand: f32| hand.clamp(-MOST_OPINION, MOST_OPINION);
    let mut entry = hand.clone();
    // The second round measures both styles again, without the digits that changed sides.
    for _ in 0..2 {
        let (printed, written) = (looks.givens(&entry), looks.entries(&entry));
        entry = hand.iter().copied().map(opinion).collect();
        for (measure, least_spread) in traits {
            let values: Vec<f32> = looks.styles.iter().map(measure).collect();
            let print = Spread::of(&values, &printed, least_spread);
            let (writing, most) = if written.len() < FEWEST_FOR_A_STYLE {
                let width = UNKNOWN_WRITING_SPREAD * print.width;
                (Spread { width, ..print }, MOST_FOR_UNKNOWN_WRITING)
            } else {
                (Spread::of(&values, &written, WRITING_SPREAD * print.width), MOST_FOR_WRITING)
            };
            for (entry, &value) in entry.iter_mut().zip(&values) {
                let odds = writing.log_density(value) - print.log_density(value);
                *entry += odds.clamp(-MOST_FOR_PRINT, most);
            }
        }
    }
    let restyled = highlighted(looks).filter(|&cell| hand[cell] < PLAINLY_WRITTEN);
    restyled.for_each(|cell| entry[cell] = -OPEN);
    // A font that imitates handwriting fools the network, but its digits are all of one style.
    let written = looks.entries(&entry);
    let by_style: f32 = written.iter().map(|&cell| entry[cell] - opinion(hand[cell])).sum();
    let evidence = (TIE_BREAK + written.len().min(FEWEST_FOR_A_STYLE) as f32 + by_style).min(SURE);
    Some(Division { entry, evidence })
}
