//! The digit network, trained by `training/digits`, whose `network.py` this mirrors.

use std::sync::LazyLock;

use unpuzzle_vision::net::{Convolution, Finish, Level, Map};

/// Pixels to a side of the network's input.
pub(crate) const INPUT: usize = 32;
/// The side of the first layer's kernel.
const PATCH: usize = 5;

pub(crate) type Input = [f32; INPUT * INPUT];

static LAYERS: LazyLock<Vec<Convolution>> = LazyLock::new(|| {
    Convolution::read_all(unpuzzle_vision::include_weights!("../../model/digits.bin"))
});

/// What the network makes of one cell.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    /// Log-probabilities, up to a constant, of a blank and of the digits 1 to 9.
    pub scores: [f32; 10],
    /// Log-odds that a digit is written by hand.
    pub hand: f32,
    /// Log-odds that the mark is one digit, the right way up.
    pub upright: f32,
}

/// An output for each input. Several at once are quicker, as they share the dense layers' many
/// weights.
pub(crate) fn run(inputs: &[Input]) -> Vec<Output> {
    let [first, second, rest @ .., hidden, head] = &LAYERS[..] else {
        unreachable!("the model has seven layers")
    };
    let level = Level::new();
    let features = |input: &Input| {
        let start = first.apply(level, &patches(input), Finish::Rectified);
        let pooled = second.apply(level, &start, Finish::Rectified).pooled();
        rest.iter().fold(pooled, |map, layer| layer.apply(level, &map, Finish::Rectified))
    };
    let Some(cells) = Map::row_of(&inputs.iter().map(features).collect::<Vec<_>>()) else {
        return Vec::new();
    };
    let outputs =
        head.apply(level, &hidden.apply(level, &cells, Finish::Rectified), Finish::Linear);
    let output = |values: &[f32]| Output {
        scores: std::array::from_fn(|digit| values[digit]),
        hand: values[10],
        upright: values[11],
    };
    (0..inputs.len()).map(|cell| output(outputs.pixel(cell, 0))).collect()
}

/// The patch around every second pixel as that pixel's channels, which makes the first layer a 1x1
/// convolution.
fn patches(input: &Input) -> Map {
    const PADDED: usize = INPUT + PATCH - 1;
    let mut padded = [[0.0; PADDED]; PADDED];
    for (row, values) in padded[PATCH / 2..].iter_mut().zip(input.as_chunks::<INPUT>().0) {
        row[PATCH / 2..][..INPUT].copy_from_slice(values);
    }
    Map::from_fn(INPUT / 2, INPUT / 2, |x, y| {
        let mut patch = [0.0; PATCH * PATCH];
        for (line, row) in patch.as_chunks_mut::<PATCH>().0.iter_mut().zip(&padded[2 * y..]) {
            line.copy_from_slice(&row[2 * x..][..PATCH]);
        }
        patch
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The recipe writes rendered cells, in steps of 1/63, each followed by PyTorch's twelve
    /// outputs.
    #[test]
    fn agrees_with_pytorch_in_batches_of_any_size() {
        let records =
            include_bytes!("../../model/reference.bin").as_chunks::<{ INPUT * INPUT + 12 * 4 }>().0;
        let input = |record: &[u8]| {
            std::array::from_fn(|pixel| f32::from(record[pixel].cast_signed()) / 63.0)
        };
        let inputs: Vec<Input> = records.iter().map(|record| input(record)).collect();
        for count in [0, 1, 5, 8] {
            let outputs = run(&inputs[..count]);
            assert_eq!(outputs.len(), count);
            for (output, record) in outputs.iter().zip(records) {
                let expected = record[INPUT * INPUT..]
                    .as_chunks::<4>()
                    .0
                    .iter()
                    .map(|&word| f32::from_le_bytes(word));
                for (ours, theirs) in
                    output.scores.into_iter().chain([output.hand, output.upright]).zip(expected)
                {
                    assert!((ours - theirs).abs() < 1e-3, "{ours} is not {theirs}");
                }
            }
        }
    }
}
