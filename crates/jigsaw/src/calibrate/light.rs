//! Evens out exposure, vignetting, colour cast and the shading of the pieces' bevelled edges.

use rayon::prelude::*;
use unpuzzle_vision::Point;

use super::ridge::{Prior, Ridge, Row, Sums, robust};
use super::site::{Site, photo_count};
use crate::piece::{COLOUR_DEPTHS, Piece};
use crate::seam::{Fit, Lab, SAMPLES, Seam, Side};

/// A quadratic in the piece's position, then the edge's direction.
const TERMS: usize = 8;
/// Lightness plus this is proportional to the cube root of the light, so a change of light is a
/// factor on it.
const LAB_BLACK: f32 = 16.0;
/// Seams are many; every third sample of each is plenty.
const SAMPLE_STRIDE: usize = 3;
/// The expected size of each term in log lightness, in all photos alike and in one by itself. Seams
/// cannot show an exposure that all photos share, so that is held near 0.
const LEVEL: (f32, f32) = (0.001, 0.08);
const SLOPE: (f32, f32) = (0.03, 0.02);
const CURVE: (f32, f32) = (0.02, 0.008);
const BEVEL: (f32, f32) = (0.03, 0.02);
/// How far log lightness usually differs across a true seam, and its factor on the priors.
const LIGHTNESS: (f32, f32) = (0.06, 1.0);
/// The same for `a` and `b`, which light changes less.
const HUE: (f32, f32) = (0.04, 0.3);

fn terms(at: Point, normal: Point) -> [f32; TERMS] {
    [1.0, at.x, at.y, at.x * at.x, at.x * at.y, at.y * at.y, normal.x, normal.y]
}

/// The channel in a form to which the light adds: log lightness, or `a` or `b` for a middling
/// lightness.
fn additive(colour: Lab, channel: usize) -> f32 {
    let lightness = colour[0].max(0.0) + LAB_BLACK;
    if channel == 0 { lightness.ln() } else { colour[channel] / lightness }
}

pub fn even_out(pieces: &[Piece], sites: &[Site], sides: &mut [Side], seams: &[Seam]) {
    sides.par_chunks_mut(4).zip(pieces).for_each(|(sides, piece)| Side::recolour(sides, piece));
    let fits: Vec<Fit> = seams.par_iter().map(|&(a, b)| Fit::rigid(&sides[a], &sides[b])).collect();
    let field = |index: usize| fit_field(sites, sides, seams, &fits, index / 3, index % 3);
    let fields: Vec<Vec<[f32; TERMS]>> =
        (0..3 * COLOUR_DEPTHS.len()).into_par_iter().map(field).collect();
    sides.par_iter_mut().enumerate().for_each(|(index, side)| {
        let site = &sites[index / 4];
        for (colours, fields) in side.colours.iter_mut().zip(fields.chunks(3)) {
            // For each channel: the piece's own level, and how that goes with the edge's direction.
            let split = |field: &Vec<[f32; TERMS]>| {
                let weights = field[site.photo];
                let level =
                    terms(site.at, Point::ZERO).into_iter().zip(weights).map(|(a, b)| a * b);
                (level.sum::<f32>(), Point::new(weights[TERMS - 2], weights[TERMS - 1]))
            };
            let (light, on_a, on_b) = (split(&fields[0]), split(&fields[1]), split(&fields[2]));
            let exposure = light.0.exp();
            for (colour, &normal) in colours.iter_mut().zip(&side.normals) {
                // Small enough for the start of the exponential's series.
                let bevel = light.1.dot(normal);
                let gain = exposure * (1.0 + bevel * (1.0 + bevel / 2.0));
                let (cast_a, cast_b) = (on_a.0 + on_a.1.dot(normal), on_b.0 + on_b.1.dot(normal));
                let [lightness, a, b, _] = *colour;
                let lit = (lightness + LAB_BLACK) * gain;
                *colour = [lit - LAB_BLACK, a * gain + cast_a * lit, b * gain + cast_b * lit, 0.0];
            }
        }
    });
}

fn fit_field(
    sites: &[Site],
    sides: &[Side],
    seams: &[Seam],
    fits: &[Fit],
    depth: usize,
    channel: usize,
) -> Vec<[f32; TERMS]> {
    let (usual, scale) = if channel == 0 { LIGHTNESS } else { HUE };
    let mut ridge = Ridge::new(photo_count(sites));
    for (&(a, b), fit) in seams.iter().zip(fits) {
        let row = |i: usize| {
            let (here, there) = (2 * i + 1, fit.step_opposite(i));
            let target = additive(sides[b].colours[depth][there], channel)
                - additive(sides[a].colours[depth][here], channel);
            let weight = robust(target, usual) / (2.0 * usual);
            let mut first = terms(sites[a / 4].at, sides[a].normals[here]);
            let mut second = terms(sites[b / 4].at, sides[b].normals[there]);
            (0..TERMS)
                .for_each(|i| (first[i], second[i]) = (first[i] * weight, -second[i] * weight));
            Row { first, second, target: target * weight }
        };
        ridge.add(
            sites[a / 4].photo,
            sites[b / 4].photo,
            &Sums::of(&(1..SAMPLES).step_by(SAMPLE_STRIDE).map(row).collect::<Vec<_>>()),
        );
    }
    let prior = |(shared, own): (f32, f32)| Prior { shared: shared * scale, own: own * scale };
    ridge.solve(&[LEVEL, SLOPE, SLOPE, CURVE, CURVE, CURVE, BEVEL, BEVEL].map(prior))
}
