//! How alike two sightings of a piece are, in cut and in print.

use unpuzzle_vision::Point;
use unpuzzle_vision::polygon::distance_to_segment;
use unpuzzle_vision::stats::mean;

use super::look::{DARK, PRINT, Square, patches, turned};
use crate::piece::{OUTLINE_POINTS, Piece, SIDE_STEPS};

/// Every so many outline points are compared.
const STRIDE: usize = 4;
/// A point's partner is at most so many of those steps along the other outline.
const SLIP: usize = 3;
/// In piece sides: a stretch that is further off was traced wrongly, and counts no more.
const WORST_GAP: f32 = 0.08;
/// The variance, in squared shares of the brightness, that grain and gloss give a plain piece.
const GRAIN: f32 = 0.0004;

/// The measures of one pair at one turn.
#[derive(Clone, Copy, Debug)]
pub struct Likeness {
    /// The mean distance between the outlines, in piece sides.
    pub gap: f32,
    /// The logarithm of the ratio of the two pieces' proportions, without its sign.
    pub stretch: f32,
    /// The share of the prints' variance that differs: 0 if they are the same, 1 if unrelated.
    pub print: f32,
    /// The same for the fine detail alone, without the gradients that any sky or lamp gives.
    pub detail: f32,
    /// How much print there is to compare, from 0 for two plain pieces to 1.
    pub busyness: f32,
    /// The distance between the mean colours, as shares of their brightness.
    pub tint: f32,
}

/// Side `turn` of `new` is taken for side 0 of `known`.
pub fn compare(known: &Piece, new: &Piece, turn: usize) -> Likeness {
    let squares = [Square::of(known), Square::of(new)];
    let [here, there] = [(known, 0, 0), (new, 1, turn)].map(|(piece, which, turn)| {
        let point = |step: usize| piece.outline()[(turn * SIDE_STEPS + step) % OUTLINE_POINTS];
        let steps = (0..OUTLINE_POINTS).step_by(STRIDE);
        steps.map(|step| turned(squares[which].of_photo(point(step)), turn)).collect::<Vec<_>>()
    });
    let aspect = squares[1].aspect().powi(if turn.is_multiple_of(2) { 1 } else { -1 });

    let both = patches(known, 0, PRINT).into_iter().zip(patches(new, turn, PRINT));
    let both: Vec<Option<[[f32; 3]; 2]>> = both.map(|(a, b)| Some([a?, b?])).collect();
    let means: [[f32; 3]; 2] = [0, 1].map(|which| {
        [0, 1, 2].map(|channel| mean(both.iter().flatten().map(|pair| pair[which][channel])))
    });
    let levels = means.map(|colour| mean(colour) + DARK);
    let relative = |pair: &[[f32; 3]; 2], from: &[[f32; 3]; 2]| -> [[f32; 2]; 3] {
        [0, 1, 2].map(|c| [0, 1].map(|which| (pair[which][c] - from[which][c]) / levels[which]))
    };
    let print = both.iter().flatten().flat_map(|pair| relative(pair, &means));
    // A patch against the mean of two opposite neighbours, across and down.
    let bends = (0..both.len()).flat_map(|at| [(at, 1), (at, PRINT)]).filter_map(|(at, step)| {
        let in_row = step > 1 || (1..PRINT - 1).contains(&(at % PRINT));
        let (before, after) = (both[at.checked_sub(step)?]?, (*both.get(at + step)?)?);
        let between = [0, 1].map(|it| [0, 1, 2].map(|c| (before[it][c] + after[it][c]) / 2.0));
        both[at].filter(|_| in_row).map(|pair| relative(&pair, &between))
    });
    let ((print, busyness), (detail, fineness)) = (differing(print), differing(bends.flatten()));
    let tints = (0..3).map(|c| (means[0][c] + DARK) / levels[0] - (means[1][c] + DARK) / levels[1]);
    Likeness {
        gap: (gap(&here, &there) + gap(&there, &here)) / 2.0,
        stretch: (squares[0].aspect() / aspect).ln().abs(),
        print,
        detail: 1.0 - (1.0 - detail) * fineness,
        busyness,
        tint: tints.map(|tint| tint * tint).sum::<f32>().sqrt(),
    }
}

/// One less the correlation of the pairs, and how far the livelier of the two stands above grain.
fn differing(pairs: impl Iterator<Item = [f32; 2]>) -> (f32, f32) {
    let [aa, bb, ab, count] = pairs.fold([0.0_f32; 4], |[aa, bb, ab, count], [a, b]| {
        [aa + a * a, bb + b * b, ab + a * b, count + 1.0]
    });
    let livelier = aa.max(bb) / count.max(1.0);
    (1.0 - ab / (aa * bb).sqrt().max(f32::EPSILON), livelier / (livelier + GRAIN))
}

fn gap(from: &[Point], to: &[Point]) -> f32 {
    let at = |index: usize| to[index % to.len()];
    mean(from.iter().enumerate().map(|(index, &point)| {
        let near = index + to.len() - SLIP..index + to.len() + SLIP;
        near.map(|it| distance_to_segment(point, at(it), at(it + 1))).fold(WORST_GAP, f32::min)
    }))
}
