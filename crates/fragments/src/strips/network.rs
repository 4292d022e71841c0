//! The network that describes a strip's side. `training/strips` makes its weights.
//!
//! The product of a right side's description and a left side's is the log-likelihood ratio that
//! the two were one piece of paper there, against their lying on the same lines of the same page.

use std::sync::LazyLock;

use unpuzzle_vision::include_weights;
use unpuzzle_vision::net::{Convolution, Finish, Level, Map};

/// How far into the paper it looks, and the stretch of edge that one output covers, in working
/// pixels.
pub const DEPTH: usize = 16;
pub const STRIDE: usize = 4;
/// The length of a description.
pub const FEATURES: usize = 16;
/// The channels that remain of the whole depth, and of the layers after that.
const ACROSS: usize = 128;
const HIDDEN: usize = 64;

static LAYERS: LazyLock<Vec<Convolution>> =
    LazyLock::new(|| Convolution::read_all(include_weights!("../../models/strips.bin")));

/// What the network makes of `STRIDE` rows.
#[derive(Clone, Copy)]
pub struct Reading {
    /// Their description if this is the right side of an upright strip, and if it is the left.
    pub as_right: [f32; FEATURES],
    pub as_left: [f32; FEATURES],
    /// The log-odds of the first.
    pub rightness: f32,
}

/// A reading for each `STRIDE` rows of ink. Rows left over are not read.
pub fn read(ink: &[[f32; DEPTH]]) -> Vec<Reading> {
    let [first, second, third, across, along, last, head] = &LAYERS[..] else {
        unreachable!("the weights are built in")
    };
    let (level, count) = (Level::new(), ink.len() / STRIDE);
    // The layers take widths in fours.
    let width = count.max(1).next_multiple_of(4);
    let map = Map::from_fn(width * STRIDE, DEPTH, |x, y| [ink.get(x).map_or(0.0, |row| row[y])]);
    let map = first.apply(level, &map, Finish::Rectified);
    let map = second.apply(level, &map, Finish::Residual);
    let map = third.apply(level, &map, Finish::Rectified);
    let map = Map::from_fn(width, 1, |x, _| {
        end_to_end::<ACROSS, 4>([0, 1, 2, 3].map(|y| map.pixel(x, y)))
    });
    let map = across.apply(level, &map, Finish::Rectified);
    let map = Map::from_fn(width, 1, |x, _| {
        let pixel = |x: usize| if x < width { map.pixel(x, 0) } else { &[0.0; HIDDEN] };
        end_to_end::<{ 3 * HIDDEN }, 3>([x.wrapping_sub(1), x, x + 1].map(pixel))
    });
    let map = along.apply(level, &map, Finish::Rectified);
    let map = last.apply(level, &map, Finish::Residual);
    let map = head.apply(level, &map, Finish::Linear);
    let reading = |x: usize| {
        let (descriptions, rest) = map.pixel(x, 0).as_chunks();
        Reading { as_right: descriptions[0], as_left: descriptions[1], rightness: rest[0] }
    };
    (0..count).map(reading).collect()
}

fn end_to_end<const ALL: usize, const PARTS: usize>(parts: [&[f32]; PARTS]) -> [f32; ALL] {
    let mut all = [0.0; ALL];
    all.chunks_exact_mut(ALL / PARTS).zip(parts).for_each(|(to, from)| to.copy_from_slice(from));
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_what_pytorch_gave() {
        let probe = |x: usize, y: usize| ((x / 5 * 7 + y / 3 * 13 + x * y) % 16) as f32 / 16.0;
        let ink: Vec<_> = (0..32).map(|x| std::array::from_fn(|y| probe(x, y))).collect();
        let outputs = read(&ink).into_iter().step_by(3).flat_map(|reading| {
            [&reading.as_right[..], &reading.as_left, &[reading.rightness]].concat()
        });
        let outputs: Vec<f32> = outputs.collect();
        let wanted = include_str!("../../models/strips-reference.txt").split_whitespace();
        let wanted: Vec<f32> = wanted.map(|number| number.parse().unwrap()).collect();
        assert_eq!(outputs.len(), wanted.len());
        assert!(outputs.iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() < 1e-3));
    }
}
