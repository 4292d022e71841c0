//! Finds a picture's features: the spots that stand out in a difference of Gaussians, each at its
//! own size, as in Lowe's SIFT. They are chosen evenly over the picture, so that a dim corner or a
//! narrow overlap has its share.

use unpuzzle_vision::Point;

use super::describe::{Feature, describe};
use super::plane::Plane;

/// The blur of an octave's first layer, in its pixels. Less than SIFT's 1.6, which makes up for not
/// doubling the picture first.
const FIRST_BLUR: f32 = 1.2;
/// The blur that a picture is taken to have already.
const OWN_BLUR: f32 = 0.5;
/// Layers from one octave to the next.
const LAYERS: usize = 3;
/// An octave with a shorter side holds nothing that can be described.
const SMALLEST_SIDE: usize = 24;
/// Pixels at the border in which no spot is looked for.
const BORDER: usize = 4;
/// A spot must be this many times the picture's noise, over its blur: three times what noise alone
/// gives.
const ABOVE_NOISE: f32 = 0.25;
/// And at least this many levels.
const FAINTEST: f32 = 0.06;
/// A spot that is this many times more curved one way than the other is an edge, and slides.
const LONGEST: f32 = 10.0;
/// The picture is cut into this many cells each way, which take turns to give their best spot.
const CELLS: usize = 12;

struct Spot {
    octave: usize,
    layer: usize,
    /// In pixels of its octave, like `blur`.
    at: Point,
    blur: f32,
    strength: f32,
}

/// Up to about `count` features, in the pixels of `grey`.
pub fn features(grey: &Plane, noise: f32, count: usize) -> Vec<Feature> {
    let blur_of = |layer: f32| FIRST_BLUR * (layer / LAYERS as f32).exp2();
    let (mut octaves, mut spots) = (Vec::new(), Vec::new());
    let mut first = grey.blurred((FIRST_BLUR.powi(2) - OWN_BLUR.powi(2)).sqrt());
    while first.width.min(first.height) >= SMALLEST_SIDE {
        let (octave, mut layers) = (octaves.len(), vec![first]);
        for layer in 0..LAYERS + 2 {
            let [from, to] = [layer, layer + 1].map(|layer| blur_of(layer as f32));
            layers.push(layers[layer].blurred((to * to - from * from).sqrt()));
        }
        let differences: Vec<Plane> =
            layers.windows(2).map(|pair| pair[1].zip(&pair[0], |a, b| a - b)).collect();
        for (layer, around) in (1..).zip(differences.array_windows()) {
            let blur = blur_of(layer as f32) * (1 << octave) as f32;
            extremes(around, FAINTEST.max(ABOVE_NOISE * noise / blur), |at, between, strength| {
                spots.push(Spot {
                    octave,
                    layer,
                    at,
                    blur: blur_of(layer as f32 + between),
                    strength,
                });
            });
        }
        first = layers[LAYERS].halved();
        layers.truncate(LAYERS + 1);
        octaves.push(layers);
    }
    let mut features = Vec::new();
    for spot in spread(spots, grey) {
        if features.len() >= count {
            break;
        }
        let scale = (1 << spot.octave) as f32;
        describe(&octaves[spot.octave][spot.layer], spot.at, spot.blur, |feature| {
            features.push(Feature {
                at: feature.at * scale,
                axis: feature.axis * scale,
                ..feature
            });
        });
    }
    features
}

/// Reports each extreme of the middle layer: where it is, how far towards the next layer, and how
/// strong.
fn extremes(layers: &[Plane; 3], least: f32, mut found: impl FnMut(Point, f32, f32)) {
    let (middle, width) = (&layers[1], layers[1].width - 2 * BORDER);
    let mut stands_out = vec![false; width];
    for y in BORDER..middle.height - BORDER {
        let run = |dx: usize, dy: usize| &middle.row(y + dy - 1)[BORDER + dx - 1..][..width];
        let (here, left, right, above, below) =
            (run(1, 1), run(0, 1), run(2, 1), run(1, 0), run(1, 2));
        // Free of branches, so that it vectorises.
        for (x, flag) in stands_out[..width].iter_mut().enumerate() {
            let (v, a, b, c, d) = (here[x], left[x], right[x], above[x], below[x]);
            *flag = ((v > least) & (v > a) & (v >= b) & (v > c) & (v >= d))
                | ((v < -least) & (v < a) & (v <= b) & (v < c) & (v <= d));
        }
        for x in (0..width).filter(|&x| stands_out[x]).map(|x| x + BORDER) {
            let sign = middle.row(y)[x].signum();
            let at = |layer: usize, dx: usize, dy: usize| {
                sign * layers[layer].row(y + dy - 1)[x + dx - 1]
            };
            let peak = at(1, 1, 1);
            if at(0, 1, 1) > peak
                || at(2, 1, 1) > peak
                || (0..27).any(|i| at(i / 9, i % 3, i / 3 % 3) > peak)
            {
                continue;
            }
            let (xx, yy) =
                (at(1, 0, 1) + at(1, 2, 1) - 2.0 * peak, at(1, 1, 0) + at(1, 1, 2) - 2.0 * peak);
            let xy = (at(1, 0, 0) + at(1, 2, 2) - at(1, 0, 2) - at(1, 2, 0)) / 4.0;
            let determinant = xx * yy - xy * xy;
            if (xx + yy).powi(2) * LONGEST >= (LONGEST + 1.0).powi(2) * determinant {
                continue;
            }
            let slope = Point::new(at(1, 2, 1) - at(1, 0, 1), at(1, 1, 2) - at(1, 1, 0)) / 2.0;
            let offset =
                Point::new(xy * slope.y - yy * slope.x, xy * slope.x - xx * slope.y) / determinant;
            let bend = (2.0 * peak - at(0, 1, 1) - at(2, 1, 1)).max(f32::MIN_POSITIVE);
            let between = (at(2, 1, 1) - at(0, 1, 1)) / (2.0 * bend);
            found(Point::new(x as f32 + 0.5, y as f32 + 0.5) + offset, between, peak);
        }
    }
}

/// The best spot of every cell, then the second best of every cell, and so on.
fn spread(mut spots: Vec<Spot>, grey: &Plane) -> impl Iterator<Item = Spot> {
    // A larger spot is more often found again in a blurred or more distant picture.
    let worth = |spot: &Spot| spot.strength * (spot.blur * (1 << spot.octave) as f32).sqrt();
    spots.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    let mut taken = [0; CELLS * CELLS];
    let rank = |spot: Spot| {
        let at = spot.at * (CELLS << spot.octave) as f32;
        let [x, y] = [at.x / grey.width as f32, at.y / grey.height as f32]
            .map(|cell| (cell as usize).min(CELLS - 1));
        taken[y * CELLS + x] += 1;
        (taken[y * CELLS + x], spot)
    };
    let mut ranked: Vec<(u32, Spot)> = spots.into_iter().map(rank).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, spot)| spot)
}
