//! Chooses among the likely readings of the givens by the rules of Sudoku, and decides what to ask
//! the user.
//!
//! A clearly printed digit is never changed, and nor is a player's: the solution bears only on how
//! far a reading of the player's digit is trusted.

use unpuzzle_sudoku::Grid;
use unpuzzle_sudoku::variant::Outcome;
use unpuzzle_vision::stats::{best_by, logistic};

use crate::digits::classify::{CLASSES, Guess, normalised};
use crate::plausibility::Referee;
use crate::reading::{Alternative, CellReading, Doubt};

/// A reading of a cell is tried if it is at most e to this power less likely than the best;
/// likewise of a grid.
const CELL_REACH: f32 = 5.5;
const GRID_REACH: f32 = 9.0;
const MOST_CHANGES: usize = 16;
const MOST_READINGS: usize = 160;
/// The same for a variant or a large grid, which takes a thousand times as long to solve.
const MOST_SLOW_READINGS: usize = 12;
/// The user is asked about a cell that is less certain than this.
const TRUSTED: f32 = 0.9;
/// The same, once the givens have turned out not to make a proper puzzle.
const TRUSTED_IF_IMPROPER: f32 = 0.98;
/// The share of a player's digits that are mistakes.
const MISTAKES: f32 = 0.03;
/// The network was trained on this many entries for each blank.
const TRAINED_BUSYNESS: f32 = 2.0;
/// The most by which the rest of the grid multiplies or divides the odds of an entry.
const MOST_BUSYNESS: f32 = 10.0;
/// Less likely readings than this are not worth offering, and nor are more than this many.
const LEAST_RUNNER_UP: f32 = 1e-3;
const MOST_RUNNERS_UP: usize = 3;
/// How many givens are pointed at when none clash.
const MOST_SUSPECTS: usize = 4;

/// Another given for one cell (0 for none), and how much less likely it looks, as a logarithm.
#[derive(Clone, Copy)]
struct Change {
    cell: usize,
    digit: u8,
    cost: f32,
}

/// `entry_odds` are the log-odds that each cell's digit is the player's. Gives the cells, and what
/// their givens lead to.
pub(crate) fn reconcile(
    referee: &Referee,
    guesses: &[Guess],
    entry_odds: &[f32],
) -> (Vec<CellReading>, Outcome) {
    let looks: Vec<[f32; CLASSES]> =
        guesses.iter().zip(entry_odds).map(|(guess, &odds)| as_given(guess, odds)).collect();
    let by_looks: Vec<u8> = looks.iter().map(likeliest).collect();
    let readings = weigh_readings(referee, &looks, &by_looks);
    let Some((givens, _)) = best_by(&readings, |(_, weight)| *weight) else {
        return (Vec::new(), Outcome::None);
    };
    let outcome = referee.solve(givens);
    let solution = if let Outcome::Unique(solution) = &outcome { Some(solution) } else { None };
    let trusted = if matches!(outcome, Outcome::Unique(_) | Outcome::GaveUp) {
        TRUSTED
    } else {
        TRUSTED_IF_IMPROPER
    };
    let busyness = busyness(guesses, givens);

    let read = |cell: usize| {
        let (guess, given) = (&guesses[cell], givens.digits()[cell]);
        let mut rest = guess.probabilities;
        rest[1..]
            .iter_mut()
            .for_each(|probability| *probability *= logistic(entry_odds[cell]) * busyness);
        let rest = normalised(rest);
        let digit = if given == 0 { likeliest(&rest) } else { given };
        let as_entry = trust(rest, givens.size(), solution.map(|solution| solution.digits()[cell]))
            [usize::from(digit)];
        let agreement = |other: u8| if other == 0 { as_entry } else { f32::from(other == digit) };
        let confidence: f32 =
            readings.iter().map(|(grid, weight)| weight * agreement(grid.digits()[cell])).sum();
        let doubt = if given != by_looks[cell] {
            Some(Doubt::ChosenByRules)
        } else {
            (confidence < trusted).then_some(Doubt::Unclear)
        };
        let runners_up = runners_up(guess, digit);
        CellReading {
            digit,
            entry: given == 0 && digit != 0,
            confidence: confidence.min(1.0),
            runners_up,
            doubt,
        }
    };
    let mut cells: Vec<CellReading> = (0..guesses.len()).map(read).collect();
    if matches!(outcome, Outcome::None) {
        for cell in suspects(referee, givens, &looks) {
            cells[cell].doubt.get_or_insert(Doubt::BreaksRules);
        }
    }
    (cells, outcome)
}

/// The probabilities that the cell holds no given, and each digit as a given.
fn as_given(guess: &Guess, entry_odds: f32) -> [f32; CLASSES] {
    let mut probabilities =
        guess.probabilities.map(|probability| probability * logistic(-entry_odds));
    probabilities[0] += logistic(entry_odds);
    probabilities
}

/// How much likelier an entry is in this grid than in the network's training, where it was twice as
/// likely as a blank. A smudge on an untouched puzzle is hardly an entry; a faint digit in a
/// finished one is hardly a smudge.
fn busyness(guesses: &[Guess], givens: &Grid) -> f32 {
    let free = || guesses.iter().zip(givens.digits()).filter(|(_, given)| **given == 0);
    let entries = free().filter(|(guess, _)| guess.is_marked()).count();
    ((entries + 1) as f32 / (free().count() - entries + 1) as f32 / TRAINED_BUSYNESS)
        .clamp(1.0 / MOST_BUSYNESS, MOST_BUSYNESS)
}

fn likeliest(probabilities: &[f32; CLASSES]) -> u8 {
    best_by(0..CLASSES as u8, |&digit| probabilities[usize::from(digit)]).unwrap_or(0)
}

/// The likely sets of givens, each with its probability once the rules have had their say.
fn weigh_readings(
    referee: &Referee,
    looks: &[[f32; CLASSES]],
    by_looks: &[u8],
) -> Vec<(Grid, f32)> {
    let weigh = |(changes, cost): (Vec<Change>, f32)| {
        let mut digits = by_looks.to_vec();
        changes.iter().for_each(|change| digits[change.cell] = change.digit);
        let givens = referee.grid(digits)?;
        let weight = (referee.plausibility(&givens) - cost).exp();
        Some((givens, weight))
    };
    let outcome = || referee.grid(by_looks.to_vec()).map(|givens| referee.solve(&givens));
    let most = match referee.is_quick() {
        true => MOST_READINGS,
        // Neighbouring readings would take as long, and say no more.
        false if matches!(outcome(), Some(Outcome::GaveUp)) => 1,
        false => MOST_SLOW_READINGS,
    };
    let readings: Vec<(Grid, f32)> =
        combinations(&changes(looks, by_looks)).into_iter().take(most).filter_map(weigh).collect();
    let total: f32 = readings.iter().map(|(_, weight)| weight).sum();
    readings.into_iter().map(|(givens, weight)| (givens, weight / total)).collect()
}

fn changes(looks: &[[f32; CLASSES]], by_looks: &[u8]) -> Vec<Change> {
    let mut changes = Vec::new();
    for (cell, (probabilities, &best)) in looks.iter().zip(by_looks).enumerate() {
        let cost =
            |digit: u8| (probabilities[usize::from(best)] / probabilities[usize::from(digit)]).ln();
        let others = (0..CLASSES as u8).filter(|&digit| digit != best).map(|digit| Change {
            cell,
            digit,
            cost: cost(digit),
        });
        changes.extend(others.filter(|change| change.cost < CELL_REACH));
    }
    changes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    changes.truncate(MOST_CHANGES);
    changes
}

/// The cheapest sets of changes to different cells, the empty one first.
fn combinations(changes: &[Change]) -> Vec<(Vec<Change>, f32)> {
    let mut sets: Vec<(Vec<Change>, f32)> = vec![(Vec::new(), 0.0)];
    for &change in changes {
        let open = sets.iter().filter(|(set, cost)| {
            cost + change.cost < GRID_REACH && set.iter().all(|other| other.cell != change.cell)
        });
        let longer: Vec<_> =
            open.map(|(set, cost)| ([&set[..], &[change]].concat(), cost + change.cost)).collect();
        sets.extend(longer);
        sets.sort_by(|a, b| a.1.total_cmp(&b.1));
        sets.truncate(MOST_READINGS);
    }
    sets
}

/// The probabilities for a cell with no given, allowing for players being right far more often than
/// wrong.
fn trust(mut probabilities: [f32; CLASSES], size: usize, answer: Option<u8>) -> [f32; CLASSES] {
    if let Some(answer) = answer {
        let digits = size.max(9) as f32;
        for (digit, probability) in (1..).zip(&mut probabilities[1..]) {
            *probability *= if digit == answer {
                digits * (1.0 - MISTAKES)
            } else {
                digits * MISTAKES / (digits - 1.0)
            };
        }
    }
    normalised(probabilities)
}

fn runners_up(guess: &Guess, digit: u8) -> Vec<Alternative> {
    let all = (0..)
        .zip(guess.probabilities)
        .map(|(digit, probability)| Alternative { digit, probability });
    let mut others: Vec<Alternative> =
        all.filter(|other| other.digit != digit && other.probability > LEAST_RUNNER_UP).collect();
    others.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    others.truncate(MOST_RUNNERS_UP);
    others
}

/// The givens to look at in a puzzle with no solution: those that clash, or else the least clear of
/// those without which it would have one.
fn suspects(referee: &Referee, givens: &Grid, looks: &[[f32; CLASSES]]) -> Vec<usize> {
    let shape = givens.shape();
    let mut cells: Vec<_> =
        referee.puzzle(givens).clashes().into_iter().flat_map(|clash| clash.cells).collect();
    if cells.is_empty() {
        let blocks = |cell| {
            let mut without = givens.clone();
            without.set(cell, 0);
            !referee.is_quick() || !matches!(referee.solve(&without), Outcome::None)
        };
        let mut ranked: Vec<_> =
            givens.filled().map(|given| (!blocks(given.cell), given)).collect();
        let clarity = |given: &unpuzzle_sudoku::Placement| {
            looks[shape.index_of(given.cell)][usize::from(given.digit)]
        };
        ranked.sort_by(|a, b| a.0.cmp(&b.0).then(clarity(&a.1).total_cmp(&clarity(&b.1))));
        cells = ranked.into_iter().take(MOST_SUSPECTS).map(|(_, given)| given.cell).collect();
    }
    cells.into_iter().map(|cell| shape.index_of(cell)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PUZZLE: &str =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    /// r1c1 is a given 5; r1c3 is blank, and its answer is 4.
    const GIVEN: usize = 0;
    const FREE: usize = 2;

    /// Reads the puzzle, in which `cell` looks like `looks` and all others are clear.
    fn read_cell(cell: usize, looks: &[(usize, f32)]) -> CellReading {
        let guess = |looks: &[(usize, f32)]| {
            let mut probabilities =
                std::array::from_fn(|digit| if digit < 10 { 1e-6 } else { 0.0 });
            looks.iter().for_each(|&(digit, probability)| probabilities[digit] = probability);
            Guess { probabilities, hand: 0.0, upright: 9.0 }
        };
        let puzzle: Grid = PUZZLE.parse().unwrap();
        let mut guesses: Vec<Guess> =
            puzzle.digits().iter().map(|&digit| guess(&[(digit.into(), 1.0)])).collect();
        guesses[cell] = guess(looks);
        let entry_odds: Vec<f32> =
            (0..81).map(|cell| if cell == FREE { 12.0 } else { -12.0 }).collect();
        let referee = Referee::new(puzzle.shape(), Default::default()).unwrap();
        reconcile(&referee, &guesses, &entry_odds).0.remove(cell)
    }

    #[test]
    fn the_rules_settle_an_unclear_given_and_say_so() {
        let cell = read_cell(GIVEN, &[(6, 0.8), (5, 0.2)]);
        assert_eq!(
            (cell.digit, cell.doubt, cell.runners_up[0].digit),
            (5, Some(Doubt::ChosenByRules), 6)
        );
    }

    #[test]
    fn the_rules_vouch_for_a_likely_given() {
        let cell = read_cell(GIVEN, &[(5, 0.7), (6, 0.3)]);
        assert_eq!((cell.digit, cell.doubt), (5, None));
    }

    #[test]
    fn a_clear_given_stands_against_the_rules() {
        let cell = read_cell(GIVEN, &[(6, 0.999), (5, 0.001)]);
        assert_eq!((cell.digit, cell.doubt), (6, Some(Doubt::BreaksRules)));
    }

    #[test]
    fn an_entry_is_never_moved_towards_the_solution() {
        let unclear = read_cell(FREE, &[(9, 0.55), (4, 0.45)]);
        assert_eq!((unclear.digit, unclear.entry, unclear.doubt), (9, true, Some(Doubt::Unclear)));
        let mistake = read_cell(FREE, &[(9, 1.0)]);
        assert_eq!((mistake.digit, mistake.doubt), (9, None));
    }
}
