//! What the fragments lie on: a colour that drifts with the light, and how far grain and noise
//! stray from it.
//!
//! The fit starts narrowly from a colour that is common on a rim, and takes in what agrees with it
//! until nothing more does. A polynomial carries the drift, since it follows a vignette into the
//! middle of the picture but is too stiff to creep into pale paper.

use nalgebra::{DMatrix, Matrix3, Vector3};
use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::stats::{best_by, median, quantile};

use super::shade::{Shade, dot, minus, mix, plus, size, times};

/// In spreads: a colour this near to the ground's is taken for ground.
pub const AGREES: f32 = 3.5;
/// In levels: rounding and JPEG leave this much even on a ground that is perfectly flat.
const LEAST_SPREAD: f32 = 0.9;
/// The ground's spread in any direction is at least this share of its whole spread.
const BLOTCHES: f32 = 0.3;
/// In levels: the colours on a rim that count as one.
const ONE_COLOUR: f32 = 14.0;
/// The share of a rim that a colour needs to be tried as the ground, unless it is the commonest.
const LEAST_RIM_SHARE: f32 = 0.12;
/// About how many pixels the fit looks at.
const SAMPLES: usize = 6000;
/// The polynomial's degree in each round of the fit.
const DEGREES: [usize; 12] = [0, 1, 1, 2, 2, 2, 2, 3, 4, 4, 4, 4];
/// The drift is kept at this many nodes each way.
const NODES: usize = 33;

/// The colour of the ground everywhere, and its spread.
#[derive(Clone)]
pub struct Ground {
    nodes: Raster<Shade>,
    /// From pixels to nodes, across and down.
    scale: [f32; 2],
    /// Turns a difference in colour into one whose unit is the ground's spread in that direction.
    whitening: [Shade; 3],
    /// In levels: how far the ground strays from its colour.
    pub spread: f32,
}

/// A pixel, and the polynomial's terms at its place.
struct Sample {
    colour: Shade,
    terms: [f32; 15],
}

impl Ground {
    /// The grounds that the pixels of `rim` suggest, those of the commonest colour first.
    pub fn candidates(picture: &Raster<Shade>, rim: &[(usize, usize)]) -> Vec<Self> {
        let (width, height) = (picture.width, picture.height);
        let sample = |(x, y): (usize, usize)| Sample {
            colour: picture.get(x, y),
            terms: terms((x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32),
        };
        let rim: Vec<_> = rim.iter().copied().step_by(rim.len().div_ceil(600).max(1)).collect();
        let samples: Vec<Sample> =
            rim.iter().copied().chain(lattice(width, height, SAMPLES)).map(sample).collect();

        let mut unexplained: Vec<usize> = (0..rim.len()).collect();
        let mut grounds = Vec::new();
        for _ in 0..3 {
            let seeds = commonest(&samples, &unexplained);
            let is_rare = (seeds.len() as f32) < LEAST_RIM_SHARE * rim.len() as f32;
            if seeds.is_empty() || is_rare && !grounds.is_empty() {
                break;
            }
            let ground = Self::grown(&samples, narrowed(&samples, &seeds), 0, width, height);
            let is_stray = |&index: &usize| {
                let under = ground.at(rim[index].0 as f32, rim[index].1 as f32);
                ground.spreads(minus(samples[index].colour, under)) > AGREES
            };
            // Seeds that were left out are pale paper, or the same ground in another light.
            if seeds.iter().filter(|index| is_stray(index)).count() > seeds.len() / 8 {
                let all = seeds.iter().map(|&index| &samples[index]).collect();
                grounds.push(Self::grown(&samples, all, 3, width, height));
            }
            unexplained.retain(|index| !seeds.contains(index) && is_stray(index));
            grounds.push(ground);
        }
        grounds
    }

    fn grown<'a>(
        samples: &'a [Sample],
        mut members: Vec<&'a Sample>,
        first_round: usize,
        width: usize,
        height: usize,
    ) -> Self {
        let scale = [width, height].map(|side| (NODES - 1) as f32 / side as f32);
        let nodes = Raster::from_fn(0, 0, |_, _| [0.0; 3]);
        let mut ground = Self { nodes, scale, whitening: [[0.0; 3]; 3], spread: 0.0 };
        let mut weights = Vec::new();
        for &degree in &DEGREES[first_round..] {
            weights = fitted(&members, degree);
            if degree >= 2 {
                weights = by_majority(&mut members, weights, degree);
            }
            let miss = |sample: &Sample| minus(sample.colour, evaluated(&weights, &sample.terms));
            ground.measure(members.iter().map(|sample| miss(sample)));
            members = samples.iter().filter(|s| ground.spreads(miss(s)) < AGREES).collect();
        }
        let last = (NODES - 1) as f32;
        ground.nodes = Raster::from_fn(NODES, NODES, |x, y| {
            evaluated(&weights, &terms(x as f32 / last, y as f32 / last))
        });
        ground
    }

    /// This ground with the stains and streaks of light that the polynomial cannot follow, and with
    /// a spread that neither soft shadows nor white print widen. Those lie in `near_paper`.
    pub fn settled(&self, picture: &Raster<Shade>, near_paper: &Raster<u8>) -> Self {
        /// In spreads: a sample that is further off may be a shadow or white print.
        const CLOSE: f32 = 2.0;
        /// In samples: how strongly a node holds on to its colour.
        const INERTIA: f32 = 8.0;
        let places = lattice(picture.width, picture.height, 5 * SAMPLES);
        let places: Vec<_> = places.map(|(x, y)| (x as f32, y as f32, picture.get(x, y))).collect();
        let mut ground = self.clone();
        for _ in 0..3 {
            let mut sums = [(); 4].map(|()| Raster::from_fn(NODES, NODES, |_, _| 0.0));
            let (mut lighter, mut calm) = (Vec::new(), Vec::new());
            for &(x, y, colour) in &places {
                let miss = minus(colour, ground.at(x + 0.5, y + 0.5));
                let spreads = ground.spreads(miss);
                if spreads < AGREES && dot(miss, [1.0; 3]) >= 0.0 {
                    lighter.push(miss);
                    calm.extend((near_paper.get(x as usize, y as usize) == 0).then_some(miss));
                }
                if spreads < CLOSE {
                    let node = (y * self.scale[1] + 0.5) as usize * NODES
                        + (x * self.scale[0] + 0.5) as usize;
                    (0..3).for_each(|c| sums[c].pixels[node] += miss[c]);
                    sums[3].pixels[node] += 1.0;
                }
            }
            let sums = sums.map(|sum| sum.blurred());
            for (index, node) in ground.nodes.pixels.iter_mut().enumerate() {
                let [r, g, b, count] = sums.each_ref().map(|sum| sum.pixels[index]);
                *node = plus(*node, 1.0 / (count + INERTIA), [r, g, b]);
            }
            ground.measure(if 5 * calm.len() > lighter.len() { calm } else { lighter }.into_iter());
        }
        ground
    }

    fn measure(&mut self, misses: impl ExactSizeIterator<Item = Shade>) {
        let count = misses.len().max(1) as f32;
        let squares = misses.map(Vector3::from).map(|miss| miss * miss.transpose());
        let covariance = squares.sum::<Matrix3<f32>>() / count;
        self.spread = (covariance.trace() / 3.0).sqrt();
        // Noise in brightness moves all three channels at once.
        let floor = (Matrix3::identity() + Matrix3::repeat(1.0)) * LEAST_SPREAD * LEAST_SPREAD;
        // Grain that varies in brightness has blotches of colour too, which are rarer but large.
        let blotches = Matrix3::identity() * (BLOTCHES * self.spread).powi(2);
        let root = (covariance + floor + blotches)
            .cholesky()
            .and_then(|factors| factors.l().try_inverse());
        self.whitening = root.unwrap_or_else(Matrix3::identity).transpose().into();
    }

    /// Whether it is flatter than any surface: a key colour, or a lid that the scanner clips to
    /// white.
    pub fn is_key(&self) -> bool {
        /// In levels.
        const KEY_SPREAD: f32 = 0.45;
        self.spread < KEY_SPREAD
    }

    /// The ground's colour at a point.
    #[inline]
    pub fn at(&self, x: f32, y: f32) -> Shade {
        let split = |position: f32| {
            let position = position.clamp(0.0, NODES as f32 - 1.001);
            (position as usize, position - (position as usize) as f32)
        };
        let ((x, right), (y, down)) = (split(x * self.scale[0]), split(y * self.scale[1]));
        let along = |y: usize| mix(self.nodes.get(x, y), self.nodes.get(x + 1, y), right);
        mix(along(y), along(y + 1), down)
    }

    /// A difference in colour, in spreads of the ground.
    #[inline]
    pub fn spreads(&self, difference: Shade) -> f32 {
        let [a, b, c] = self.whitening;
        let whitened = [dot(a, difference), dot(b, difference), dot(c, difference)];
        dot(whitened, whitened).sqrt()
    }
}

/// At least `count` pixels, or all, spread evenly. Each row starts elsewhere, so that they cannot
/// fall in step with stripes.
fn lattice(width: usize, height: usize, count: usize) -> impl Iterator<Item = (usize, usize)> {
    let step = (width * height / count).isqrt().max(1);
    let rows = (0..height).step_by(step).enumerate();
    rows.flat_map(move |(row, y)| (row * 7 % step..width).step_by(step).map(move |x| (x, y)))
}

/// Of the samples at `among`, those around the commonest colour.
fn commonest(samples: &[Sample], among: &[usize]) -> Vec<usize> {
    let apart = |a: usize, b: usize| size(minus(samples[a].colour, samples[b].colour));
    let crowd = |&centre: &usize| {
        among.iter().map(|&other| (1.0 - apart(centre, other) / ONE_COLOUR).max(0.0)).sum()
    };
    let Some(centre) = best_by(among.iter().copied().step_by(3), crowd) else { return Vec::new() };
    among.iter().copied().filter(|&other| apart(centre, other) < ONE_COLOUR).collect()
}

/// The seeds that lie close to their median.
fn narrowed<'a>(samples: &'a [Sample], seeds: &[usize]) -> Vec<&'a Sample> {
    let seeds = || seeds.iter().map(|&index| &samples[index]);
    let middle: Shade = std::array::from_fn(|c| median(seeds().map(|seed| seed.colour[c])));
    let miss = |seed: &Sample| size(minus(seed.colour, middle));
    let typical = median(seeds().map(miss));
    seeds().filter(|seed| miss(seed) <= 2.0 * typical).collect()
}

/// The powers of a place up to the fourth, lowest first. `x` and `y` run from 0 to 1.
fn terms(x: f32, y: f32) -> [f32; 15] {
    let (x, y) = (2.0 * x - 1.0, 2.0 * y - 1.0);
    let mut terms = [1.0; 15];
    for degree in 1..=4 {
        let first = degree * (degree + 1) / 2;
        for index in first..first + degree {
            terms[index] = terms[index - degree] * x;
        }
        terms[first + degree] = terms[first - 1] * y;
    }
    terms
}

fn evaluated(weights: &[Shade], terms: &[f32]) -> Shade {
    weights.iter().zip(terms).fold([0.0; 3], |sum, (&weight, &term)| plus(sum, term, weight))
}

/// The fit again, to the members that it suits best, and without those that then lie far off. In
/// uneven light the first rounds take in paper that is only a little paler than the ground.
fn by_majority(members: &mut Vec<&Sample>, mut weights: Vec<Shade>, degree: usize) -> Vec<Shade> {
    /// The share of the members that are fitted.
    const MAJORITY: f32 = 0.65;
    /// Each moves the fit part of the way, and after one it may still bulge into the paper.
    const REFITS: usize = 4;
    /// A member stays within this many times the majority's greatest miss, and a level more.
    const STAYS: f32 = 3.5;
    let measured = |weights: &[Shade]| {
        let miss = |sample: &&Sample| size(minus(sample.colour, evaluated(weights, &sample.terms)));
        let misses: Vec<f32> = members.iter().map(miss).collect();
        (quantile(misses.iter().copied(), MAJORITY), misses)
    };
    let within = |misses: &[f32], most: f32| -> Vec<&Sample> {
        members.iter().zip(misses).filter(|(_, miss)| **miss <= most).map(|(&it, _)| it).collect()
    };
    for _ in 0..REFITS {
        let (most, misses) = measured(&weights);
        weights = fitted(&within(&misses, most), degree);
    }
    let (most, misses) = measured(&weights);
    *members = within(&misses, STAYS * most + 1.0);
    weights
}

/// The least-squares weights of the terms up to `degree`.
fn fitted(members: &[&Sample], degree: usize) -> Vec<Shade> {
    /// For each sample: keeps the drift flat where no sample says otherwise.
    const STIFFNESS: f32 = 3e-4;
    let count = (degree + 1) * (degree + 2) / 2;
    let (mut products, mut targets) = ([[0.0_f32; 15]; 15], [[0.0_f32; 3]; 15]);
    let sum = members.iter().fold([0.0; 3], |sum, sample| plus(sum, 1.0, sample.colour));
    let mean = times(sum, 1.0 / members.len().max(1) as f32);
    for sample in members {
        for (row, &term) in sample.terms[..count].iter().enumerate() {
            products[row].iter_mut().zip(sample.terms).for_each(|(sum, by)| *sum += term * by);
            targets[row] = plus(targets[row], term, minus(sample.colour, mean));
        }
    }
    let stiffness = STIFFNESS * members.len() as f32;
    let normal = DMatrix::from_fn(count, count, |row, column| {
        f64::from(products[row][column] + if row == column && row > 0 { stiffness } else { 0.0 })
    });
    let targets = DMatrix::from_fn(count, 3, |row, c| f64::from(targets[row][c]));
    let Some(solved) = normal.cholesky().map(|factors| factors.solve(&targets)) else {
        return vec![mean];
    };
    let mut weights: Vec<Shade> =
        (0..count).map(|row| std::array::from_fn(|c| solved[(row, c)] as f32)).collect();
    weights[0] = plus(weights[0], 1.0, mean);
    weights
}

/// How `colour` differs from the ground `under` it once any shadow is allowed for, and the share
/// of the light that this shadow takes.
#[inline]
pub fn beyond_shadow(colour: Shade, under: Shade) -> (Shade, f32) {
    /// The share of the light that the deepest shadow leaves.
    const DEEPEST: f32 = 0.35;
    let light = (dot(colour, under) / (dot(under, under) + 1.0)).clamp(DEEPEST, 1.0);
    (plus(colour, -light, under), 1.0 - light)
}
