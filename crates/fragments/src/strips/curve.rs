//! Functions of one variable, held as evenly spaced samples.

/// The value at a fractional index. Beyond the ends it is that of the nearest sample.
pub fn at(samples: &[f32], index: f32) -> f32 {
    let index = index.clamp(0.0, (samples.len() - 1) as f32);
    let before = index as usize;
    let after = (before + 1).min(samples.len() - 1);
    samples[before] + (samples[after] - samples[before]) * (index - before as f32)
}

/// The samples, with each gap bridged by a straight line. `None` if all are missing.
pub fn bridged(samples: &[Option<f32>]) -> Option<Vec<f32>> {
    let mut known = samples.iter().enumerate().filter_map(|(i, value)| Some((i, (*value)?)));
    let (mut last, mut from) = known.next()?;
    let mut filled = vec![from; last + 1];
    for (next, to) in known {
        let gap = next - last;
        filled.extend((1..=gap).map(|step| from + (to - from) * step as f32 / gap as f32));
        (last, from) = (next, to);
    }
    filled.resize(samples.len(), from);
    Some(filled)
}

/// The weighted Gaussian mean around each sample. Some weight must be positive near each.
pub fn weighted_blur(samples: &[f32], weights: &[f32], sigma: f32) -> Vec<f32> {
    let near = Bell::new(sigma, samples.len());
    let mean = |centre| {
        let (mut sum, mut total) = (0.0, 0.0);
        for (i, weight) in near.around(centre) {
            sum += weight * weights[i] * samples[i];
            total += weight * weights[i];
        }
        sum / total
    };
    (0..samples.len()).map(mean).collect()
}

/// Smooths by fitting a line around each sample, which unlike a blur keeps a slope up to the ends.
pub fn smoothed(samples: &[f32], sigma: f32) -> Vec<f32> {
    let near = Bell::new(sigma, samples.len());
    let fitted = |centre: usize| {
        let [mut n, mut x, mut xx, mut y, mut xy] = [0.0; 5];
        for (i, weight) in near.around(centre) {
            let (dx, dy) = (i as f32 - centre as f32, samples[i] - samples[centre]);
            n += weight;
            x += weight * dx;
            xx += weight * dx * dx;
            y += weight * dy;
            xy += weight * dx * dy;
        }
        let spread = n * xx - x * x;
        samples[centre] + if spread > f32::EPSILON { (xx * y - x * xy) / spread } else { y / n }
    };
    (0..samples.len()).map(fitted).collect()
}

/// A Gaussian window over `count` samples.
struct Bell {
    /// By distance from the centre.
    weights: Vec<f32>,
    count: usize,
}

impl Bell {
    fn new(sigma: f32, count: usize) -> Self {
        let reach = ((3.0 * sigma) as usize + 1).min(count);
        let weights = (0..=reach).map(|i| (-0.5 * (i as f32 / sigma).powi(2)).exp()).collect();
        Self { weights, count }
    }

    fn around(&self, centre: usize) -> impl Iterator<Item = (usize, f32)> {
        let reach = self.weights.len() - 1;
        (centre.saturating_sub(reach)..self.count.min(centre + reach + 1))
            .map(move |i| (i, self.weights[i.abs_diff(centre)]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn smoothing_keeps_a_slope_to_its_ends() {
        let slope: Vec<f32> = (0..20).map(|i| 3.0 * i as f32).collect();
        assert!(smoothed(&slope, 4.0).iter().zip(&slope).all(|(a, b)| (a - b).abs() < 1e-3));
    }

    #[test]
    fn gaps_are_bridged_and_ends_held() {
        let filled = bridged(&[None, Some(1.0), None, Some(3.0), None]);
        assert_eq!(filled, Some(vec![1.0, 1.0, 2.0, 3.0, 3.0]));
        assert_eq!(bridged(&[None]), None);
    }
}
