//! Smooth noise along a line, with detail at every scale.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// Halvings of the longest wave.
const OCTAVES: usize = 7;
/// Values in the table, which repeats, and values in its shortest wave.
const LENGTH: usize = 4096;
const SHORTEST: usize = 4;

/// A function that wanders between about -1 and 1.
#[derive(Clone)]
pub struct Ripple {
    values: Vec<f32>,
    /// Values for each unit of length.
    density: f32,
}

impl Ripple {
    /// Its longest waves are `wave` from knot to knot. Each halving of that divides the height by
    /// two to the power of `smoothness`.
    pub fn new(rng: &mut ChaCha8Rng, wave: f32, smoothness: f32) -> Self {
        let longest = SHORTEST << (OCTAVES - 1);
        let mut values = vec![0.0; LENGTH];
        for octave in 0..OCTAVES {
            let (span, height) = (longest >> octave, (-smoothness * octave as f32).exp2());
            let knots: Vec<f32> =
                (0..LENGTH / span).map(|_| rng.random_range(-height..height)).collect();
            for (index, value) in values.iter_mut().enumerate() {
                let (from, to) = (knots[index / span], knots[(index / span + 1) % knots.len()]);
                let along = (index % span) as f32 / span as f32;
                *value += from + (to - from) * along * along * (3.0 - 2.0 * along);
            }
        }
        Self { values, density: longest as f32 / wave }
    }

    #[inline]
    pub fn at(&self, position: f32) -> f32 {
        let position = position * self.density;
        let before = position.floor();
        let value = |index: i32| self.values[index as usize % LENGTH];
        let (from, to) = (value(before as i32), value(before as i32 + 1));
        from + (to - from) * (position - before)
    }
}
