//! What the camera adds to every picture, such as dust on the sensor and the rim of the field.
//! Left in, it would match itself and lay all the pictures in one pile.

use super::plane::Plane;

/// Fewer pictures agree by chance too often.
const FEWEST_PICTURES: usize = 4;
/// Levels are compared with their surroundings within about this many pixels.
const SURROUNDINGS: f32 = 10.0;
/// Against noise, in pixels.
const SMOOTHING: f32 = 0.8;
/// Keeps the ratios of dark levels steady.
const DARK: f32 = 2.0;
/// The pattern counts from the first of these ratios between its power and the scatter among the
/// pictures, and counts in full at the second.
const CLEAR: (f32, f32) = (1.0, 2.5);

/// The factor by which each pixel is brighter than its surroundings in all pictures alike.
#[derive(Clone, Debug)]
pub struct FixedPattern(Plane);

impl FixedPattern {
    /// From grey copies of one size. `None` if they are too few to tell.
    pub fn of(greys: &[Plane]) -> Option<Self> {
        if greys.len() < FEWEST_PICTURES {
            return None;
        }
        let ratio = |grey: &Plane| {
            let (near, far) = (grey.blurred(SMOOTHING), grey.blurred(SURROUNDINGS));
            near.zip(&far, |near, far| (near + DARK) / (far + DARK) - 1.0)
        };
        let ratios: Vec<Plane> = greys.iter().map(ratio).collect();
        let mean = |of: &dyn Fn(&Plane) -> Plane| {
            let sum = ratios.iter().map(of).reduce(|sum, next| sum.zip(&next, |a, b| a + b))?;
            Some(sum.zip(&sum, |sum, _| sum / ratios.len() as f32))
        };
        // The second mean leaves out the pictures that have something of their own at the spot.
        let first = mean(&Plane::clone)?;
        let reach = mean(&|ratio| ratio.zip(&first, |a, b| (a - b).abs()))?;
        let pulled =
            mean(&|ratio| ratio.zip(&first, |a, b| a - b).zip(&reach, |a, b| a.max(-b).min(b)))?;
        let shared = first.zip(&pulled, |a, b| a + b);
        let [power, scatter] =
            [&shared, &reach].map(|plane| plane.zip(plane, |a, b| a * b).blurred(2.0));
        // By chance alone, the mean of a few pictures is larger than that of many.
        let chance = (8.0 / ratios.len() as f32).max(1.0);
        let trust = power.zip(&scatter, |power, scatter| {
            let clearness = power / (chance * scatter + f32::MIN_POSITIVE);
            ((clearness - CLEAR.0) / (CLEAR.1 - CLEAR.0)).clamp(0.0, 1.0)
        });
        Some(Self(shared.zip(&trust, |shared, trust| 1.0 + shared * trust)))
    }

    /// The grey copy without the pattern. It must be of the same size.
    pub fn removed_from(&self, grey: &Plane) -> Plane {
        grey.zip(&self.0, |level, factor| (level + DARK) / factor - DARK)
    }
}
