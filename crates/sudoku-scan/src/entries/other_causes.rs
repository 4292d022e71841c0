//! What makes digits look different without a second writer: the font, the light, a blemish, and an
//! app's highlights. A difference that one of these explains is no evidence.

use unpuzzle_vision::stats::mean;

use super::division::{Looks, OPEN};
use crate::digits::style::{median_colour, tint};

/// The evidence against a division that is wholly explained. It outweighs any difference in looks.
const EXPLAINED: f32 = 8.0;
/// What each further entry takes off that: a digit or two that stand out are more often blemished
/// than entered.
const PER_ENTRY: f32 = 1.5;
/// How many of the nearest digits make an entry's surroundings.
const NEIGHBOURS: usize = 4;
/// The share of givens around the entries, against that in the whole grid. Below the first the
/// entries are one patch; above the second they are well mixed.
const MIXING: (f32, f32) = (0.45, 0.7);
/// A ground whose tint is further than this from the usual one, on a scale of 0 to 1, is a
/// highlight.
const HIGHLIGHT: f32 = 0.2;
/// Log-odds that only break a tie.
const HUNCH: f32 = 0.4;

/// What is left of the evidence `seen` for dividing these cells, once other causes are allowed for.
pub(super) fn unexplained(
    looks: &Looks,
    cells: &[usize],
    entry: &[f32],
    seen: f32,
    most: f32,
) -> f32 {
    let (entries, givens): (Vec<usize>, Vec<usize>) =
        cells.iter().partition(|&&cell| entry[cell] >= 0.0);
    let unless_blemishes = PER_ENTRY * entries.len() as f32 + most - EXPLAINED;
    let explained = by_the_font(looks, &entries, &givens).max(by_the_light(looks, cells, entry));
    seen.min(unless_blemishes) - EXPLAINED * explained
}

/// 1 if the division merely picks out every 7, say, for being thinner than the other figures.
fn by_the_font(looks: &Looks, entries: &[usize], givens: &[usize]) -> f32 {
    let digit = |cell: usize| looks.guesses[cell].digit();
    let is_given_too = |&cell: &usize| givens.iter().any(|&given| digit(given) == digit(cell));
    f32::from(entries.len() > 1 && !entries.iter().any(is_given_too))
}

/// From 0 to 1: how much the entries keep to one part of the grid, as a shadow, glare or a stain
/// does. A player's digits stand among the givens.
fn by_the_light(looks: &Looks, cells: &[usize], entry: &[f32]) -> f32 {
    let size = looks.guesses.len().isqrt();
    let is_given = |&cell: &usize| f32::from(entry[cell] < 0.0);
    let givens_around = |cell: usize| {
        let mut others: Vec<usize> = cells.iter().copied().filter(|&other| other != cell).collect();
        others.sort_by_key(|&other| {
            (cell / size).abs_diff(other / size).pow(2)
                + (cell % size).abs_diff(other % size).pow(2)
        });
        mean(others.iter().take(NEIGHBOURS).map(is_given))
    };
    let around = mean(cells.iter().copied().filter(|&cell| entry[cell] >= 0.0).map(givens_around));
    let mixing = around / mean(cells.iter().map(is_given));
    ((MIXING.1 - mixing) / (MIXING.1 - MIXING.0)).clamp(0.0, 1.0)
}

/// The cells on a strong colour. An app restyles a selected or clashing digit, given or not.
pub(super) fn highlighted(looks: &Looks) -> impl Iterator<Item = usize> {
    let ground = median_colour(looks.styles.iter().map(|style| tint(style.paper)));
    (0..looks.styles.len())
        .filter(move |&cell| (tint(looks.styles[cell].paper) - ground).norm() > HIGHLIGHT)
}

/// Leaves it to the rules to decide about single cells whose looks have another cause.
pub(super) fn reopen_explained_cells(looks: &Looks, entry: &mut [f32]) {
    highlighted(looks).for_each(|cell| entry[cell] = entry[cell].clamp(-OPEN, OPEN));

    // The looks of an inverted digit say nothing, but a lone one is usually the entry just made,
    // and several are usually one digit picked out all over the grid.
    let is_light = |cell: usize| looks.styles[cell].ink.mean() > looks.styles[cell].paper.mean();
    let usually_light = mean(looks.marked().map(|cell| f32::from(is_light(cell)))) > 0.5;
    let inverted: Vec<usize> = highlighted(looks)
        .filter(|&cell| looks.guesses[cell].is_marked() && is_light(cell) != usually_light)
        .collect();
    for &cell in &inverted {
        entry[cell] = if inverted.len() == 1 { HUNCH } else { -HUNCH };
    }

    // A digit under a shadow's edge looks unlike all others. If only such digits pass for the
    // player's, none is.
    let entries = looks.entries(entry);
    if entries.iter().all(|&cell| looks.styles[cell].is_crossed) {
        entries.into_iter().for_each(|cell| entry[cell] = -OPEN);
    }
}
