//! Tells the player's digits from the givens. That is easier over the whole grid than in one cell:
//! givens share a font, a size, an ink and a place, and they make a proper puzzle.

use unpuzzle_sudoku::{Grid, Shape};
use unpuzzle_vision::stats::{best_by, mean, median};

use crate::classify::Guess;
use crate::rules::plausibility;
use crate::style::{Style, median_colour, tint};

/// Log-odds that leave no room for doubt.
const SURE: f32 = 12.0;
/// Log-odds that the rules can overturn.
const OPEN: f32 = 2.5;
/// The evidence against a division that has another plain cause. It outweighs any difference in
/// looks.
const ACCIDENT: f32 = 8.0;

type Measure<'a> = &'a dyn Fn(&Style) -> f32;

/// One way to divide the digits.
struct Division {
    /// For each cell, the log-odds that a digit in it is the player's.
    entry: Vec<f32>,
    /// The log-likelihood of the digits' looks, against their being all alike.
    evidence: f32,
}

/// A normal distribution, fitted so that a few outliers do not move it.
#[derive(Clone, Copy)]
struct Spread {
    middle: f32,
    width: f32,
}

impl Spread {
    fn of(values: &[f32], cells: &[usize], least_width: f32) -> Self {
        let middle = median(cells.iter().map(|&cell| values[cell]));
        let width = 1.5 * median(cells.iter().map(|&cell| (values[cell] - middle).abs()));
        Self { middle, width: width.max(least_width) }
    }

    fn log_density(self, value: f32) -> f32 {
        -0.5 * ((value - self.middle) / self.width).powi(2) - self.width.ln()
    }
}

struct Digits<'a> {
    shape: Shape,
    guesses: &'a [Guess],
    styles: &'a [Style],
}

/// For each cell, the log-odds that a digit in it is the player's.
pub(crate) fn entry_odds(shape: Shape, guesses: &[Guess], styles: &[Style]) -> Vec<f32> {
    let digits = Digits { shape, guesses, styles };
    let all_givens = Division { entry: vec![-SURE; guesses.len()], evidence: 0.0 };
    let mut divisions: Vec<Division> = [all_givens].into_iter().chain(digits.by_hand()).collect();
    divisions.extend(
        divisions.iter().flat_map(|division| digits.by_looks(division)).collect::<Vec<_>>(),
    );
    let mut entry = digits.choose(divisions);
    digits.leave_highlights_open(&mut entry);
    digits.disregard_shadow_edges(&mut entry);
    entry
}

impl Digits<'_> {
    fn choose(&self, divisions: Vec<Division>) -> Vec<f32> {
        let score = |division: &Division| {
            let given =
                |(guess, &entry): (&Guess, &f32)| if entry < 0.0 { guess.digit() } else { 0 };
            let digits: Vec<u8> = self.guesses.iter().zip(&division.entry).map(given).collect();
            division.evidence
                + Grid::from_digits(self.shape, digits)
                    .map_or(f32::MIN, |givens| plausibility(&givens))
        };
        best_by(divisions, score).map(|division| division.entry).unwrap_or_default()
    }

    /// The cells with a digit that these odds call given.
    fn givens(&self, entry: &[f32]) -> Vec<usize> {
        (0..entry.len())
            .filter(|&cell| self.guesses[cell].is_marked() && entry[cell] < 0.0)
            .collect()
    }

    fn entries(&self, entry: &[f32]) -> Vec<usize> {
        (0..entry.len())
            .filter(|&cell| self.guesses[cell].is_marked() && entry[cell] >= 0.0)
            .collect()
    }

    /// The cells on a strong colour. An app restyles a selected or clashing digit, given or not.
    fn highlighted(&self) -> impl Iterator<Item = usize> {
        let ground = median_colour(self.styles.iter().map(|style| tint(style.paper)));
        (0..self.styles.len())
            .filter(move |&cell| (tint(self.styles[cell].paper) - ground).norm() > 0.2)
    }

    /// Lets the rules decide about highlighted digits. The looks of an inverted one say nothing,
    /// but a lone one is usually the entry just made, and several are usually one digit picked out
    /// all over the grid.
    fn leave_highlights_open(&self, entry: &mut [f32]) {
        let is_light = |cell: usize| self.styles[cell].ink.mean() > self.styles[cell].paper.mean();
        let is_marked = |cell: &usize| self.guesses[*cell].is_marked();
        let usually_light =
            mean((0..entry.len()).filter(is_marked).map(|cell| f32::from(is_light(cell)))) > 0.5;
        let inverted: Vec<usize> = self
            .highlighted()
            .filter(is_marked)
            .filter(|&cell| is_light(cell) != usually_light)
            .collect();
        self.highlighted().for_each(|cell| entry[cell] = entry[cell].clamp(-OPEN, OPEN));
        for &cell in &inverted {
            entry[cell] = if inverted.len() == 1 { 0.4 } else { -0.4 };
        }
    }

    /// A digit under a shadow's edge looks unlike all others. If only such digits pass for the
    /// player's, none is.
    fn disregard_shadow_edges(&self, entry: &mut [f32]) {
        let entries = self.entries(entry);
        if entries.iter().all(|&cell| self.styles[cell].is_crossed) {
            entries.into_iter().for_each(|cell| entry[cell] = -OPEN);
        }
    }

    /// No 9x9 puzzle has fewer than 17 givens; this leaves room for a few to be misjudged.
    fn fewest_givens(&self) -> usize {
        self.shape.cell_count() / 6 + 1
    }

    /// Handwriting against print: the network's opinion, and how far each digit is from the printed
    /// ones' style.
    fn by_hand(&self) -> Option<Division> {
        let hand: Vec<f32> = self.guesses.iter().map(|guess| guess.hand).collect();
        let printed = self.givens(&hand);
        if printed.len() < self.fewest_givens() {
            return None;
        }
        let usual_tint = median_colour(printed.iter().map(|&cell| tint(self.styles[cell].ink)));
        // Each trait, with the least spread that print shows in it.
        let traits: [(Measure, f32); 5] = [
            (&|style| style.contrast.max(0.01).ln(), 0.08),
            (&|style| style.stroke.max(0.01).ln(), 0.08),
            (&|style| style.height, 0.02),
            (&|style| style.level, 0.02),
            (&|style| (tint(style.ink) - usual_tint).norm(), 0.015),
        ];
        let opinion = |hand: f32| hand.clamp(-6.0, 6.0);
        let mut entry = hand.clone();
        for _ in 0..2 {
            let (printed, written) = (self.givens(&entry), self.entries(&entry));
            entry = hand.iter().copied().map(opinion).collect();
            for (measure, least_spread) in traits {
                let values: Vec<f32> = self.styles.iter().map(measure).collect();
                let print = Spread::of(&values, &printed, least_spread);
                let writing = match written.len() {
                    0..3 => Spread { width: 4.0 * print.width, ..print },
                    _ => Spread::of(&values, &written, 2.0 * print.width),
                };
                // With no writing to compare with, a blemish must not pass for a style.
                let most = if written.len() < 3 { 1.3 } else { 2.5 };
                for (entry, &value) in entry.iter_mut().zip(&values) {
                    *entry +=
                        (writing.log_density(value) - print.log_density(value)).clamp(-3.0, most);
                }
            }
        }
        self.highlighted().filter(|&cell| hand[cell] < 7.0).for_each(|cell| entry[cell] = -OPEN);
        // A font that imitates handwriting fools the network, but its digits are all of one style.
        let by_style: f32 =
            self.entries(&entry).into_iter().map(|cell| entry[cell] - opinion(hand[cell])).sum();
        let evidence = (0.1 + self.entries(&entry).len().min(3) as f32 + by_style).min(SURE);
        Some(Division { entry, evidence })
    }

    /// An app shows the player's digits in another colour, fainter, thinner, or on plainer ground
    /// than the givens.
    fn by_looks(&self, within: &Division) -> Vec<Division> {
        let cells = self.givens(&within.entry);
        let blanks =
            || self.guesses.iter().zip(self.styles).filter(|(guess, _)| !guess.is_marked());
        let plain = median_colour(blanks().map(|(_, style)| style.paper));
        let ground = median_colour(self.styles.iter().map(|style| style.paper));
        let cast =
            |style: &Style| tint(ground) * (style.ink.mean() / ground.mean().max(0.1)).min(1.0);
        // Each trait is higher for the player's digits. With it go the least gap that counts, and
        // the most evidence.
        let traits: [(Measure, f32, f32); 10] = [
            (&|style| (tint(style.ink) - cast(style)).norm(), 0.05, 7.0),
            (&|style| style.ink.x - style.ink.z, 0.1, 4.5),
            (&|style| style.ink.z - style.ink.x, 0.1, 4.5),
            (&|style| tint(style.ink).y, 0.06, 4.5),
            (&|style| -tint(style.ink).y, 0.06, 4.5),
            (&|style| -(style.ink.mean() - ground.mean()).abs(), 0.07, 4.0),
            (&|style| -style.stroke.max(0.01).ln(), 0.08, 3.0),
            (&|style| -style.height, 0.03, 2.0),
            (&|style| style.height, 0.03, 2.0),
            (&|style| -(style.paper - plain).norm().min(0.12), 0.04, 2.5),
        ];
        let mut divisions = Vec::new();
        for (measure, least_gap, most_evidence) in traits {
            let values: Vec<f32> = self.styles.iter().map(measure).collect();
            let mut sorted: Vec<f32> = cells.iter().map(|&cell| values[cell]).collect();
            sorted.sort_by(f32::total_cmp);
            for count in self.fewest_givens()..sorted.len() {
                let (givens, entries) = sorted.split_at(count);
                let (gap, threshold) =
                    (entries[0] - givens[count - 1], (entries[0] + givens[count - 1]) / 2.0);
                let usual = median(givens.iter().copied());
                let spread = mean(givens.iter().map(|value| (value - usual).abs()));
                let distance = median(entries.iter().copied()) - usual;
                if gap < (0.4 * least_gap).max(0.7 * spread)
                    || distance < (1.5 * least_gap).max(4.5 * spread)
                {
                    continue;
                }
                // A digit or two that stand out, other than in colour, are more often blemished
                // than entered.
                let numbers = 1.5 * entries.len() as f32 + most_evidence - 8.0;
                let evidence = ((gap + distance) / least_gap).min(most_evidence).min(numbers);
                let odds =
                    |value: f32| (2.0 * SURE * (value - threshold) / distance).clamp(-SURE, SURE);
                let mut entry: Vec<f32> = values.iter().map(|&value| odds(value)).collect();
                self.entries(&within.entry)
                    .into_iter()
                    .for_each(|cell| entry[cell] = within.entry[cell]);
                let accident = if self.follows_the_font(&cells, &entry) {
                    1.0
                } else {
                    self.patchiness(&cells, &entry)
                };
                let evidence = within.evidence + evidence - ACCIDENT * accident;
                divisions.push(Division { entry, evidence });
            }
        }
        divisions
    }

    /// Whether a division of these cells merely picks out every 7, say, for being thinner than the
    /// other figures.
    fn follows_the_font(&self, cells: &[usize], entry: &[f32]) -> bool {
        let (entries, givens): (Vec<usize>, Vec<usize>) =
            cells.iter().partition(|&&cell| entry[cell] >= 0.0);
        let is_given_too =
            |&cell: &usize| givens.iter().any(|&given| self.digit(given) == self.digit(cell));
        entries.len() > 1 && !entries.iter().any(is_given_too)
    }

    fn digit(&self, cell: usize) -> u8 {
        self.guesses[cell].digit()
    }

    /// From 0 to 1: how much the entries among these cells keep to one part of the grid, as a
    /// shadow, glare or a stain does. A player's digits stand among the givens.
    fn patchiness(&self, cells: &[usize], entry: &[f32]) -> f32 {
        const NEIGHBOURS: usize = 4;
        let size = self.shape.size();
        let is_given = |&cell: &usize| f32::from(entry[cell] < 0.0);
        let givens_around = |cell: usize| {
            let mut others: Vec<usize> =
                cells.iter().copied().filter(|&other| other != cell).collect();
            let apart = |other: usize| {
                [(cell / size).abs_diff(other / size), (cell % size).abs_diff(other % size)]
            };
            others.sort_by_key(|&other| {
                apart(other).map(|steps| steps * steps).iter().sum::<usize>()
            });
            mean(others.iter().take(NEIGHBOURS).map(is_given))
        };
        let around =
            mean(cells.iter().copied().filter(|&cell| entry[cell] >= 0.0).map(givens_around));
        let mixing = around / mean(cells.iter().map(is_given));
        ((0.7 - mixing) / 0.25).clamp(0.0, 1.0)
    }
}
