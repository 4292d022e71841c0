//! Runs the network over a grid's cells, and takes from the digits which way up the grid is.

use unpuzzle_vision::stats::{best_by, logistic, mean};

use crate::digits::network::{self, Input, Output};
use crate::digits::rectify::{self, Cells};
use crate::mesh::Turn;

/// How many marked cells vote on which way is up.
const VOTERS: usize = 10;
/// A cell whose likeliest reading is less likely than this gets a second look, up to a number of
/// cells.
const PLAIN: f32 = 0.97;
const MOST_SECOND_LOOKS: usize = 12;
/// Keeps the logarithm of a probability finite.
const LEAST_PROBABILITY: f32 = 1e-9;
/// Digits that are on average this likely to be upright need no vote.
const PLAINLY_UPRIGHT: f32 = 0.9;
/// The most log-odds that one cell's vote counts for. A turn with less than minus this in all has
/// found no digits.
const ONE_VOTE: f32 = 4.0;
/// Log-odds, before the vote, that a picture is mirrored, and that it is upright.
const MIRRORED: f32 = -4.0;
const AS_IT_LIES: f32 = 2.0;
/// A blank, and the digits of the largest grid that is read.
pub(crate) const CLASSES: usize = 17;
/// The views of a second look: a magnification, and a move in pixels.
const VIEWS: [(f32, f32, f32); 4] =
    [(1.08, 0.0, 0.0), (0.92, 0.0, 0.0), (1.0, 1.0, 1.0), (1.0, -1.0, -1.0)];

/// What one cell holds, judged by its own looks.
#[derive(Clone, Debug)]
pub(crate) struct Guess {
    /// Of a blank, then of the digits from 1.
    pub probabilities: [f32; CLASSES],
    /// Log-odds that a digit is written by hand.
    pub hand: f32,
    /// Log-odds that the mark is one digit, the right way up.
    pub upright: f32,
}

impl Guess {
    pub const BLANK: Self = {
        let mut probabilities = [0.0; CLASSES];
        probabilities[0] = 1.0;
        Self { probabilities, hand: 0.0, upright: 0.0 }
    };

    fn new(Output { scores, hand, upright }: Output) -> Self {
        let top = scores.into_iter().fold(f32::MIN, f32::max);
        let weight = |digit: usize| scores.get(digit).map_or(0.0, |score| (score - top).exp());
        Self { probabilities: normalised(std::array::from_fn(weight)), hand, upright }
    }

    /// The likeliest digit, 0 for a blank.
    pub fn digit(&self) -> u8 {
        best_by(0..CLASSES as u8, |&digit| self.probabilities[usize::from(digit)]).unwrap_or(0)
    }

    /// The probability of the likeliest digit or blank.
    pub fn clarity(&self) -> f32 {
        self.probabilities[usize::from(self.digit())]
    }

    /// Whether a second look would be needless.
    pub fn is_plain(&self) -> bool {
        self.clarity() >= PLAIN
    }

    pub fn is_marked(&self) -> bool {
        self.digit() != 0
    }

    /// Rules out the digits that a grid of this size does not use.
    pub fn limit_to(&mut self, size: usize) {
        self.probabilities.iter_mut().skip(size + 1).for_each(|probability| *probability = 0.0);
        self.probabilities = normalised(self.probabilities);
    }
}

pub(crate) fn normalised(weights: [f32; CLASSES]) -> [f32; CLASSES] {
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total.max(f32::MIN_POSITIVE))
}

pub(crate) fn guess_all(inputs: &[Input]) -> Vec<Guess> {
    network::run(inputs).into_iter().map(Guess::new).collect()
}

/// Averages the scores of the least clear cells over several views, which evens out accidents of
/// position.
pub(crate) fn look_again(cells: &Cells, guesses: &mut [Guess]) {
    let mut unclear: Vec<(&Input, &mut Guess)> =
        cells.inputs.iter().zip(guesses).filter(|(_, guess)| !guess.is_plain()).collect();
    unclear.sort_by(|a, b| a.1.clarity().total_cmp(&b.1.clarity()));
    for (input, guess) in unclear.into_iter().take(MOST_SECOND_LOOKS) {
        let views = network::run(
            &VIEWS.map(|(zoom, right, down)| rectify::moved(input, zoom, right, down)),
        );
        let first = |digit: usize| guess.probabilities[digit].max(LEAST_PROBABILITY).ln();
        let scores = std::array::from_fn(|digit| {
            mean(views.iter().map(|view| view.scores[digit]).chain([first(digit)]))
        });
        *guess = Guess::new(Output { scores, hand: guess.hand, upright: guess.upright });
    }
}

/// The turn that stands the digits upright. `guesses` are those for the cells as they lie.
pub(crate) fn upright_turn(cells: &Cells, guesses: &[Guess]) -> Turn {
    let mut marked: Vec<usize> =
        (0..guesses.len()).filter(|&index| guesses[index].is_marked()).collect();
    if mean(marked.iter().map(|&index| logistic(guesses[index].upright))) > PLAINLY_UPRIGHT {
        return Turn::NONE;
    }
    marked.sort_by(|&a, &b| cells.contrasts[b].total_cmp(&cells.contrasts[a]));
    marked.truncate(VOTERS);
    let votes = |turn: &Turn| {
        let voters: Vec<Input> =
            marked.iter().map(|&index| rectify::turned(&cells.inputs[index], *turn)).collect();
        let prior = if turn.is_mirrored() { MIRRORED } else { 0.0 }
            + if *turn == Turn::NONE { AS_IT_LIES } else { 0.0 };
        prior
            + network::run(&voters)
                .iter()
                .map(|voter| voter.upright.clamp(-ONE_VOTE, ONE_VOTE))
                .sum::<f32>()
    };
    // Marks that are digits no way up are left as they lie.
    let best = best_by(Turn::all().map(|turn| (turn, votes(&turn))), |(_, votes)| *votes);
    best.filter(|&(_, votes)| votes > -ONE_VOTE).map_or(Turn::NONE, |(turn, _)| turn)
}
