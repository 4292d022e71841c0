//! An app shows the player's digits in another colour, fainter, thinner, or on plainer ground than
//! the givens. Each gap in such a trait proposes a division.

use unpuzzle_vision::stats::{mean, median};

use super::division::{Division, Looks, Measure, SURE};
use super::other_causes;
use crate::digits::style::{Style, median_colour, tint};

/// Fewer givens than this show no style, even where a puzzle needs none.
const FEWEST_FOR_A_STYLE: usize = 4;

/// How telling a trait is. Apps most often mark entries by colour, and least often by size.
#[derive(Clone, Copy)]
struct Telling {
    /// The least difference that counts, in the trait's unit.
    step: f32,
    /// As a log-likelihood.
    most_evidence: f32,
}

// Colours run from 0 to 1, heights are in cells, and stroke widths are logarithms.
const COLOURFUL: Telling = Telling { step: 0.05, most_evidence: 7.0 };
const RED_OR_BLUE: Telling = Telling { step: 0.1, most_evidence: 4.5 };
const GREEN_OR_PURPLE: Telling = Telling { step: 0.06, most_evidence: 4.5 };
const FAINT: Telling = Telling { step: 0.07, most_evidence: 4.0 };
const THIN: Telling = Telling { step: 0.08, most_evidence: 3.0 };
const PLAIN_GROUND: Telling = Telling { step: 0.04, most_evidence: 2.5 };
const HEIGHT: Telling = Telling { step: 0.03, most_evidence: 2.0 };

/// A ground further than this from the blanks' colour is merely "not plain".
const MOST_TINTED_GROUND: f32 = 0.12;
/// Keeps a black ground from dividing by zero.
const DARKEST_GROUND: f32 = 0.1;
/// The empty stretch between two styles is at least this many steps, and this many times the
/// givens' own spread.
const LEAST_GAP: (f32, f32) = (0.4, 0.7);
/// The same for the distance between their middles.
const LEAST_DISTANCE: (f32, f32) = (1.5, 4.5);
/// Setters print at most this share of a grid's digits.
const MOST_GIVENS: f32 = 2.0 / 3.0;
/// The evidence by which the smaller group is preferred as the givens, past [`MOST_GIVENS`].
const FOR_FEWER_GIVENS: f32 = 0.5;

/// The ways to divide what `within` calls given.
pub(super) fn divisions(looks: &Looks, within: &Division) -> Vec<Division> {
    let blanks = looks.guesses.iter().zip(looks.styles).filter(|(guess, _)| !guess.is_marked());
    let plain = median_colour(blanks.map(|(_, style)| style.paper));
    let ground = median_colour(looks.styles.iter().map(|style| style.paper));
    let cast = |style: &Style| {
        tint(ground) * (style.ink.mean() / ground.mean().max(DARKEST_GROUND)).min(1.0)
    };
    // Each is higher for the player's digits.
    let traits: [(Measure, Telling); 10] = [
        (&|style| (tint(style.ink) - cast(style)).norm(), COLOURFUL),
        (&|style| style.ink.x - style.ink.z, RED_OR_BLUE),
        (&|style| style.ink.z - style.ink.x, RED_OR_BLUE),
        (&|style| tint(style.ink).y, GREEN_OR_PURPLE),
        (&|style| -tint(style.ink).y, GREEN_OR_PURPLE),
        (&|style| -(style.ink.mean() - ground.mean()).abs(), FAINT),
        (&|style| -style.log_stroke(), THIN),
        (&|style| -style.height, HEIGHT),
        (&|style| style.height, HEIGHT),
        (&|style| -(style.paper - plain).norm().min(MOST_TINTED_GROUND), PLAIN_GROUND),
    ];
    let by_trait = |(measure, telling): (Measure, Telling)| {
        at_gaps(looks, within, &looks.styles.iter().map(measure).collect::<Vec<_>>(), telling)
    };
    traits.into_iter().flat_map(by_trait).collect()
}

fn at_gaps(looks: &Looks, within: &Division, values: &[f32], telling: Telling) -> Vec<Division> {
    let cells = looks.givens(&within.entry);
    let mut sorted: Vec<f32> = cells.iter().map(|&cell| values[cell]).collect();
    sorted.sort_by(f32::total_cmp);
    let mut divisions = Vec::new();
    for count in looks.fewest_givens.max(FEWEST_FOR_A_STYLE)..sorted.len() {
        let (givens, entries) = sorted.split_at(count);
        let (gap, threshold) =
            (entries[0] - givens[count - 1], (entries[0] + givens[count - 1]) / 2.0);
        let usual = median(givens.iter().copied());
        let spread = mean(givens.iter().map(|value| (value - usual).abs()));
        let distance = median(entries.iter().copied()) - usual;
        let least = |(steps, spreads): (f32, f32)| (steps * telling.step).max(spreads * spread);
        if gap < least(LEAST_GAP) || distance < least(LEAST_DISTANCE) {
            continue;
        }
        let with_odds = |sign: f32| {
            let odds = |value: &f32| sign * 2.0 * SURE * (value - threshold) / distance;
            let mut entry: Vec<f32> =
                values.iter().map(|value| odds(value).clamp(-SURE, SURE)).collect();
            looks
                .entries(&within.entry)
                .into_iter()
                .for_each(|cell| entry[cell] = within.entry[cell]);
            entry
        };
        let entry = with_odds(1.0);
        let seen = ((gap + distance) / telling.step).min(telling.most_evidence);
        let evidence = within.evidence
            + other_causes::unexplained(looks, &cells, &entry, seen, telling.most_evidence);
        divisions.push(Division { entry, evidence });
        // Some apps grey out the givens instead.
        if count as f32 > MOST_GIVENS * values.len() as f32 && entries.len() >= looks.fewest_givens
        {
            divisions
                .push(Division { entry: with_odds(-1.0), evidence: evidence + FOR_FEWER_GIVENS });
        }
    }
    divisions
}
