//! Each photo's scale, perspective and lens, and the bias of the outlines traced in it.

use rayon::prelude::*;
use unpuzzle_vision::Point;
use unpuzzle_vision::stats::median;

use super::ridge::{Prior, Ridge, Row, Sums, robust};
use super::site::{Site, photo_count};
use crate::piece::{OUTLINE_POINTS, Piece, polyline};
use crate::seam::{Fit, FlatPiece, SAMPLES, Seam, Side};

/// Log scale; stretch (2); tilt (2); lens (3).
const WARPS: usize = 8;
/// Outward offsets: even (the kerf); by the direction of the edge (2; shadow); by curvature (blur);
/// towards the camera (side wall).
const BIASES: usize = 5;
const PARAMETERS: usize = WARPS + BIASES;
type Parameters = [f32; PARAMETERS];

const PRIORS: [Prior; PARAMETERS] = [
    Prior { shared: 0.3, own: 0.3 },
    Prior { shared: 0.015, own: 0.015 },
    Prior { shared: 0.015, own: 0.015 },
    Prior { shared: 0.02, own: 0.03 },
    Prior { shared: 0.02, own: 0.03 },
    Prior { shared: 0.003, own: 0.001 },
    Prior { shared: 0.003, own: 0.002 },
    Prior { shared: 0.003, own: 0.002 },
    Prior { shared: 0.012, own: 0.002 },
    Prior { shared: 0.004, own: 0.003 },
    Prior { shared: 0.004, own: 0.003 },
    Prior { shared: 0.004, own: 0.001 },
    Prior { shared: 0.008, own: 0.003 },
];
/// How much the pieces of one puzzle differ in log size, and in the log ratio of their diagonals.
const SIZE_SPREAD: f32 = 0.05;
const SKEW_SPREAD: f32 = 0.04;
/// In log size: how far the photos' scales may always differ.
const LEAST_SCALE_SPREAD: f32 = 0.006;
/// Keeps a wild tilt from dividing by nothing: the least depth, where the photo's middle has 1.
const LEAST_DEPTH: f32 = 0.3;
/// In piece sides: no tracing is finer than this.
const LEAST_GAP: f32 = 0.001;
/// From the median of absolute errors to their standard deviation, were they normal.
const SPREAD_PER_MEDIAN: f32 = 1.5;
/// Widens each point's error, so that a seam's 32 points weigh as about four measurements.
const SEAM_DISCOUNT: f32 = 3.0;
/// In piece sides: about a lock's radius, so that its curvature gives a term near 1.
const BEND_RADIUS: f32 = 0.1;
/// Keeps the corners, which bend far more than locks, from ruling the fit.
const MOST_BEND: f32 = 1.5;
/// Few enough for their sums to stay in the cache.
const SEAMS_AT_ONCE: usize = 128;
/// Gauss-Newton steps from the pieces' shapes alone, before any seam is known.
const FIRST_STEPS: usize = 5;

pub struct Optics {
    pub(super) sites: Vec<Site>,
    /// A typical side, in pixels.
    pub unit: f32,
    photos: Vec<Parameters>,
}

impl Optics {
    pub(super) fn from_pieces(pieces: &[Piece], sites: Vec<Site>) -> Self {
        let unit = median(pieces.iter().map(Piece::size));
        let start = |photo: usize| {
            let sizes = pieces
                .iter()
                .zip(&sites)
                .filter(|(_, site)| site.photo == photo)
                .map(|(piece, _)| piece.size());
            std::array::from_fn(|i| if i == 0 { (unit / median(sizes.clone())).ln() } else { 0.0 })
        };
        let mut optics =
            Self { photos: (0..photo_count(&sites)).map(start).collect(), sites, unit };
        (0..FIRST_STEPS).for_each(|_| optics.refine(pieces, &[], &[]));
        optics
    }

    /// From a photo's pixels to the table's plane, in piece sides. `factor` is the length there of
    /// one of the site's spreads.
    #[inline]
    fn warp(&self, site: &Site, factor: f32, point: Point) -> Point {
        let [_, stretch, shear, tilt_x, tilt_y, barrel, bend_x, bend_y, ..] =
            self.photos[site.photo];
        let u = (point - site.middle) / site.spread;
        let bent = (u + (u * barrel + Point::new(bend_x, bend_y)) * u.dot(u))
            / (1.0 + tilt_x * u.x + tilt_y * u.y).max(LEAST_DEPTH);
        let stretched =
            bent + Point::new(stretch * bent.x + shear * bent.y, shear * bent.x - stretch * bent.y);
        stretched * factor
    }

    /// From a photo's pixels to a piece's own frame: flat, in piece sides, from its centre.
    pub fn flat_from_photo(&self, index: usize, piece: &Piece) -> impl Fn(Point) -> Point {
        let site = &self.sites[index];
        let factor = self.photos[site.photo][0].exp() * site.spread / self.unit;
        let centre = self.warp(site, factor, piece.centre());
        move |point| self.warp(site, factor, point) - centre
    }

    pub fn flatten(&self, index: usize, piece: &Piece) -> FlatPiece {
        let (site, flat) = (&self.sites[index], self.flat_from_photo(index, piece));
        let offset = |normal: Point, curvature: f32| {
            let terms = bias_terms(site.at, normal, curvature);
            normal
                * terms
                    .iter()
                    .zip(&self.photos[site.photo][WARPS..])
                    .map(|(term, weight)| term * weight)
                    .sum::<f32>()
        };
        let outline: Vec<Point> = piece.outline().iter().map(|&point| flat(point)).collect();
        let normals = polyline::ring_normals(&outline, 1);
        let curvature = |i: usize| {
            let (before, after) =
                ((i + OUTLINE_POINTS - 1) % OUTLINE_POINTS, (i + 1) % OUTLINE_POINTS);
            normals[before].cross(normals[after])
                / (outline[after] - outline[before]).length().max(1e-3)
        };
        let curvatures: Vec<f32> = (0..OUTLINE_POINTS).map(curvature).collect();
        let corners = piece.corners().map(&flat);
        let pushed = |i: usize| offset(polyline::outward(corners[(i + 1) % 4] - corners[i]), 0.0);
        FlatPiece {
            corners: std::array::from_fn(|i| corners[i] + pushed(i) + pushed((i + 3) % 4)),
            outline: (0..OUTLINE_POINTS)
                .map(|i| outline[i] + offset(normals[i], curvatures[i]))
                .collect(),
            normals,
            curvatures,
        }
    }

    /// One Gauss-Newton step.
    pub(super) fn refine(&mut self, pieces: &[Piece], sides: &[Side], seams: &[Seam]) {
        let mut ridge = Ridge::new(self.photos.len());
        let mut own = vec![Vec::new(); self.photos.len()];
        for (index, piece) in pieces.iter().enumerate() {
            own[self.sites[index].photo].extend(self.rows_of_piece(index, piece));
        }
        own.iter().enumerate().for_each(|(photo, rows)| ridge.add(photo, photo, &Sums::of(rows)));
        let fits: Vec<Fit> =
            seams.par_iter().map(|&(a, b)| Fit::rigid(&sides[a], &sides[b])).collect();
        let usual_gap = median(fits.iter().flat_map(|fit| fit.gaps.map(f32::abs))).max(LEAST_GAP)
            * SPREAD_PER_MEDIAN;
        for (seams, fits) in seams.chunks(SEAMS_AT_ONCE).zip(fits.chunks(SEAMS_AT_ONCE)) {
            let sums = |(&seam, fit)| Sums::of(&self.rows_of_seam(sides, seam, fit, usual_gap));
            let sums: Vec<_> = seams.par_iter().zip(fits).map(sums).collect();
            for (&(a, b), sums) in seams.iter().zip(&sums) {
                ridge.add(self.sites[a / 4].photo, self.sites[b / 4].photo, sums);
            }
        }
        // Scales that differ no more than the pieces themselves do, as on a scanner, are drawn
        // together.
        let mean = self.photos.iter().map(|theta| theta[0]).sum::<f32>() / self.photos.len() as f32;
        let variance = self.photos.iter().map(|theta| (theta[0] - mean).powi(2)).sum::<f32>()
            / self.photos.len() as f32;
        let mut priors = PRIORS;
        priors[0].own = (variance + LEAST_SCALE_SPREAD.powi(2)).sqrt();
        self.photos = ridge.solve(&priors);
    }

    /// The row that asks `residual`, whose derivatives are `slopes`, to become 0.
    #[inline]
    fn row(
        &self,
        photos: [usize; 2],
        slopes: [Parameters; 2],
        residual: f32,
        weight: f32,
    ) -> Row<PARAMETERS> {
        let ([mut first, mut second], mut now) = (slopes, [0.0; PARAMETERS]);
        let (here, there) = (&self.photos[photos[0]], &self.photos[photos[1]]);
        for i in 0..PARAMETERS {
            now[i] = first[i] * here[i] + second[i] * there[i];
            (first[i], second[i]) = (first[i] * weight, second[i] * weight);
        }
        Row { first, second, target: (now.iter().sum::<f32>() - residual) * weight }
    }

    fn rows_of_piece(&self, index: usize, piece: &Piece) -> [Row<PARAMETERS>; 2] {
        let (site, corners) =
            (&self.sites[index], piece.corners().map(self.flat_from_photo(index, piece)));
        let diagonals = [corners[2] - corners[0], corners[3] - corners[1]];
        let [first, second] =
            diagonals.map(Point::normalized).map(|along| warp_terms(site.at, along, along));
        let row = |slope: &dyn Fn(usize) -> f32, residual: f32, usual: f32| {
            let slopes = std::array::from_fn(|i| if i < WARPS { slope(i) } else { 0.0 });
            self.row(
                [site.photo; 2],
                [slopes, [0.0; PARAMETERS]],
                residual,
                robust(residual, usual) / usual,
            )
        };
        [
            row(
                &|i| (first[i] + second[i]) / 2.0,
                polyline::area(&corners).max(1e-3).ln() / 2.0,
                SIZE_SPREAD,
            ),
            row(
                &|i| first[i] - second[i],
                (diagonals[0].length() / diagonals[1].length()).ln(),
                SKEW_SPREAD,
            ),
        ]
    }

    fn rows_of_seam(
        &self,
        sides: &[Side],
        (a, b): Seam,
        fit: &Fit,
        usual_gap: f32,
    ) -> Vec<Row<PARAMETERS>> {
        let photos = [a, b].map(|side| self.sites[side / 4].photo);
        let slopes = |side: usize, step: usize| -> Parameters {
            let (at, side) = (self.sites[side / 4].at, &sides[side]);
            let warps = warp_terms(at, side.points[step], side.normals[step]);
            let biases = bias_terms(at, side.normals[step], side.curvatures[step]);
            std::array::from_fn(|i| if i < WARPS { -warps[i] } else { -biases[i - WARPS] })
        };
        // Errors along a seam go together, so each of its points counts for much less than one
        // measurement.
        let weights = fit.gaps.map(|gap| robust(gap, usual_gap) / (SEAM_DISCOUNT * usual_gap));
        let row = |i: usize| {
            self.row(
                photos,
                [slopes(a, 2 * i + 1), slopes(b, fit.step_opposite(i))],
                fit.gaps[i],
                weights[i],
            )
        };
        let mut rows: Vec<_> = (0..SAMPLES).map(row).collect();
        let motion = |i: usize| {
            let (point, normal) = (sides[a].points[2 * i + 1], sides[a].normals[2 * i + 1]);
            [normal.x, normal.y, point.cross(normal)].map(|term| term * weights[i])
        };
        remove_motions(
            &mut rows,
            std::array::from_fn(|kind| std::array::from_fn(|i| motion(i)[kind])),
        );
        rows
    }
}

/// Takes out of the rows whatever sliding or turning one piece could explain.
fn remove_motions(rows: &mut [Row<PARAMETERS>], mut motions: [[f32; SAMPLES]; 3]) {
    let dot =
        |a: &[f32; SAMPLES], b: &[f32; SAMPLES]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    for kind in 0..3 {
        let length = dot(&motions[kind], &motions[kind]).sqrt().max(1e-6);
        let motion = motions[kind].map(|value| value / length);
        for later in &mut motions[kind + 1..] {
            let share = dot(later, &motion);
            later.iter_mut().zip(motion).for_each(|(value, along)| *value -= share * along);
        }
        let add = |to: &mut Row<PARAMETERS>, row: &Row<PARAMETERS>, factor: f32| {
            to.first.iter_mut().zip(row.first).for_each(|(value, term)| *value += term * factor);
            to.second.iter_mut().zip(row.second).for_each(|(value, term)| *value += term * factor);
            to.target += row.target * factor;
        };
        let mut shares = Row { first: [0.0; PARAMETERS], second: [0.0; PARAMETERS], target: 0.0 };
        rows.iter().zip(motion).for_each(|(row, along)| add(&mut shares, row, along));
        rows.iter_mut().zip(motion).for_each(|(row, along)| add(row, &shares, -along));
    }
}

/// How far each warp moves `point`, on a piece whose centre is `at`, in the direction `along`.
fn warp_terms(at: Point, point: Point, along: Point) -> [f32; WARPS] {
    let (growth, outwards, radial) = (point.dot(along), at.dot(along), at.dot(point));
    [
        growth,
        point.x * along.x - point.y * along.y,
        point.y * along.x + point.x * along.y,
        -at.x * growth - point.x * outwards,
        -at.y * growth - point.y * outwards,
        at.dot(at) * growth + 2.0 * radial * outwards,
        2.0 * radial * along.x,
        2.0 * radial * along.y,
    ]
}

/// A band on one side of a piece is a shift, which costs nothing, plus the second harmonics that
/// are listed here.
fn bias_terms(at: Point, normal: Point, curvature: f32) -> [f32; BIASES] {
    let bend = (BEND_RADIUS * curvature).clamp(-MOST_BEND, MOST_BEND);
    [
        1.0,
        normal.x * normal.x - normal.y * normal.y,
        2.0 * normal.x * normal.y,
        bend,
        (-at.dot(normal)).max(0.0),
    ]
}
