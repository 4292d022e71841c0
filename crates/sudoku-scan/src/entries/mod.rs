//! Tells the player's digits from the givens. That is easier over the whole grid than in one cell:
//! givens share a font, a size, an ink and a place, and they make a proper puzzle.
//!
//! Each way in which the digits fall into two styles is a candidate: `handwritten` and `typed`
//! propose them. One rule then decides: a difference in style is evidence of a second writer only
//! as far as nothing else explains it (`other_causes`), and is weighed with how likely a setter is
//! to have set the givens that it leaves.

mod division;
mod handwritten;
mod other_causes;
pub(crate) mod repeated_print;
pub(crate) mod stray_marks;
mod typed;

use unpuzzle_vision::stats::best_by;

use self::division::{Division, Looks, SURE};
use crate::digits::classify::Guess;
use crate::digits::style::Style;
use crate::plausibility::Referee;

/// For each cell, the log-odds that a digit in it is the player's.
pub(crate) fn odds(guesses: &[Guess], styles: &[Style], referee: &Referee) -> Vec<f32> {
    let looks = Looks { guesses, styles, fewest_givens: referee.fewest_givens() };
    let all_givens = Division { entry: vec![-SURE; guesses.len()], evidence: 0.0 };
    let mut divisions: Vec<Division> =
        [all_givens].into_iter().chain(handwritten::division(&looks)).collect();
    let typed: Vec<Division> =
        divisions.iter().flat_map(|within| typed::divisions(&looks, within)).collect();
    divisions.extend(typed);
    let score = |division: &Division| {
        let given = |(guess, &entry): (&Guess, &f32)| if entry < 0.0 { guess.digit() } else { 0 };
        let givens = referee.grid(guesses.iter().zip(&division.entry).map(given).collect());
        division.evidence + givens.map_or(f32::MIN, |givens| referee.plausibility(&givens))
    };
    let mut entry = best_by(divisions, score).map(|division| division.entry).unwrap_or_default();
    other_causes::reopen_explained_cells(&looks, &mut entry);
    entry
}
