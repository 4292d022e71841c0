//! Fits all poses together, with each picture's scale and tilt and the job's kerf, so that errors
//! do not add up round a loop.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use rayon::prelude::*;
use unpuzzle_vision::Point;

use super::board::Board;
use super::lens::TERMS;
use super::pose::Pose;
use super::seam::Seam;
use super::ties::{Tie, ties};

/// Gaps are alike for about this many steps along a seam, and so count as one measurement.
const GAP_LASTS: f32 = 8.0;
/// Seams pull from this many reaches away, to close what drift has opened.
const PULL: f32 = 2.0;
/// How far a scrap is expected to move in one fit, in steps and in radians. It holds each group in
/// place, and straight seams where their colours put them.
const MOTION: [f32; 3] = [3.0, 3.0, 0.1];
/// How large the kerf is expected to be, and the largest, in steps.
const KERF: f32 = 1.0;
const WIDEST_KERF: f32 = 4.0;
/// Radians within which the axes of neighbours agree. Those further apart than the second are not
/// the sheet's.
const AXES_AGREE: f32 = 0.008;
const MOST_SKEW: f32 = 0.08;
/// A tie pulls less once its squared gap passes this many times its squared spread.
const TIE_GIVES: f32 = 16.0;
/// A scrap's unknowns are its shift and its turn, and its picture's are the lens's terms.
const PER_SIDE: usize = 3 + TERMS;
/// Those of both sides, and the kerf.
const PER_SEAM: usize = 2 * PER_SIDE + 1;

/// The solver stops when its residual has shrunk by this factor, or after so many steps.
const SOLVED: f64 = 1e-3;
const MOST_STEPS: usize = 400;

/// What one seam adds to the normal equations.
struct Block {
    unknowns: [usize; PER_SEAM],
    sums: [[f64; PER_SEAM + 1]; PER_SEAM],
}

/// One step of Gauss and Newton.
pub fn refit(board: &mut Board) {
    let reach = board.reach;
    board.reach *= PULL;
    let seams = board.seams();
    board.reach = reach;

    let lenses_from = 3 * board.scraps.len();
    let kerf_at = lenses_from + TERMS * board.lenses.len();
    // Each unknown's present value, and how far from 0 it is expected to be.
    let poses = board.scraps.iter().flat_map(|_| MOTION.map(|spread| (0.0, spread)));
    let lenses = board.lenses.iter().flat_map(|lens| lens.terms.into_iter().zip(lens.spreads));
    let priors = poses.chain(lenses).chain([(board.kerf, KERF)]);
    let (diagonal, mut target): (Vec<f64>, Vec<f64>) = priors
        .map(|(value, spread)| (f64::from(spread.powi(-2)), f64::from(-value / spread.powi(2))))
        .unzip();
    let block = |seam: &Seam| {
        let unknown = |k: usize| match (seam.scraps.get(k / PER_SIDE), k % PER_SIDE) {
            (None, _) => kerf_at,
            (Some(scrap), term @ 0..3) => 3 * scrap + term,
            (Some(&scrap), term) => lenses_from + TERMS * board.scraps[scrap].picture + term - 3,
        };
        Block { unknowns: std::array::from_fn(unknown), sums: equations(board, seam) }
    };
    let blocks: Vec<Block> = seams.par_iter().filter(|seam| seam.is_join()).map(block).collect();
    for Block { unknowns, sums } in &blocks {
        unknowns.iter().zip(sums).for_each(|(&unknown, row)| target[unknown] -= row[PER_SEAM]);
    }
    let change = solve(&diagonal, &blocks, target);
    let change = |index: usize| change[index] as f32;

    for (scrap, pose) in board.poses.iter_mut().enumerate() {
        let to = pose.shift + Point::new(change(3 * scrap), change(3 * scrap + 1));
        *pose = Pose::taking(pose.shift, to, change(3 * scrap + 2)) * *pose;
    }
    for (picture, lens) in board.lenses.iter_mut().enumerate() {
        lens.adjust(std::array::from_fn(|term| change(lenses_from + TERMS * picture + term)));
    }
    board.kerf = (board.kerf + change(kerf_at)).clamp(-WIDEST_KERF, WIDEST_KERF);
    board.redraw();
}

/// Conjugate gradients, scaled by the diagonal. A factorisation would take cubic time.
fn solve(priors: &[f64], blocks: &[Block], mut residual: Vec<f64>) -> Vec<f64> {
    let mut diagonal = priors.to_vec();
    for Block { unknowns, sums } in blocks {
        (0..PER_SEAM).for_each(|k| diagonal[unknowns[k]] += sums[k][k]);
    }
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let scaled =
        |values: &[f64]| values.iter().zip(&diagonal).map(|(v, d)| v / d).collect::<Vec<_>>();
    let (mut solution, mut way) = (vec![0.0; priors.len()], scaled(&residual));
    let mut size = dot(&residual, &way);
    let enough = size * SOLVED.powi(2);
    for _ in 0..MOST_STEPS {
        if size.is_nan() || size <= enough {
            break;
        }
        let mut pushed: Vec<f64> = priors.iter().zip(&way).map(|(prior, v)| prior * v).collect();
        for Block { unknowns, sums } in blocks {
            let own = unknowns.map(|unknown| way[unknown]);
            unknowns.iter().zip(sums).for_each(|(&unknown, row)| pushed[unknown] += dot(row, &own));
        }
        let length = size / dot(&way, &pushed);
        solution.iter_mut().zip(&way).for_each(|(value, way)| *value += length * way);
        residual.iter_mut().zip(&pushed).for_each(|(value, push)| *value -= length * push);
        let (next, before) = (scaled(&residual), size);
        size = dot(&residual, &next);
        way.iter_mut().zip(next).for_each(|(way, next)| *way = next + size / before * *way);
    }
    solution
}

/// One seam's normal equations. The last column is for the gaps.
fn equations(board: &Board, seam: &Seam) -> [[f64; PER_SEAM + 1]; PER_SEAM] {
    let noise = board.reach / 3.0;
    let mut sums = [[0.0; PER_SEAM + 1]; PER_SEAM];
    let mut add = |row: [f32; PER_SEAM + 1], weight: f32| {
        for (sums, factor) in sums.iter_mut().zip(row) {
            sums.iter_mut().zip(row).for_each(|(sum, v)| *sum += f64::from(weight * factor * v));
        }
    };
    if let Some(row) = squaring(board, seam) {
        add(row, (AXES_AGREE.powi(2) + row[PER_SEAM].powi(2)).recip());
    }
    for Tie { at, across, gap, spread } in ties(board, seam) {
        let points = seam.scraps.map(|scrap| board.poses[scrap].inverse().apply(at));
        let mut row = widening(board, seam, points, across);
        row[PER_SEAM] = gap;
        add(row, (spread.powi(2) + gap.powi(2) / TIE_GIVES).recip());
    }
    for contact in &seam.contacts {
        let normal = |side: usize| {
            let scrap = seam.scraps[side];
            board.poses[scrap].turned(board.edges[scrap].normals[contact.points[side]])
        };
        let across = (normal(0) - normal(1)).normalized();
        // Measured from the middle of the gap, or shrinking everything would seem to close it.
        let middles = [(0, 0.5), (1, -0.5)].map(|(side, share): (usize, f32)| {
            let scrap = seam.scraps[side];
            let way = board.poses[scrap].inverse().turned(across);
            board.edges[scrap].points[contact.points[side]] + way * (share * contact.gap)
        });
        let mut row = widening(board, seam, middles, across);
        (row[PER_SEAM - 1], row[PER_SEAM]) = (-1.0, contact.gap);
        // Cauchy's weights.
        add(row, (GAP_LASTS * (noise.powi(2) + contact.gap.powi(2) / 4.0)).recip());
    }
    sums
}

/// How far each unknown moves the second's point `across` from the first's. The points are each in
/// their own edge's frame.
fn widening(board: &Board, seam: &Seam, points: [Point; 2], across: Point) -> [f32; PER_SEAM + 1] {
    let mut row = [0.0; PER_SEAM + 1];
    for (side, outwards) in [-across, across].into_iter().enumerate() {
        let (scrap, point) = (seam.scraps[side], points[side]);
        let (edge, lens) = (&board.edges[scrap], &board.lenses[board.scraps[scrap].picture]);
        let way = board.poses[scrap].inverse().turned(outwards);
        let row = &mut row[side * PER_SIDE..];
        row[..3].copy_from_slice(&[outwards.x, outwards.y, point.cross(way)]);
        let (here, centre) = (lens.motions(edge.on_table + point), lens.motions(edge.on_table));
        (0..TERMS).for_each(|term| row[3 + term] = (here[term] - centre[term]).dot(way));
    }
    row
}

/// The equation that keeps the text and margins of neighbours square to each other, which the
/// outlines of an unseen bevel do not.
fn squaring(board: &Board, seam: &Seam) -> Option<[f32; PER_SEAM + 1]> {
    let (mut row, mut skew) = ([0.0; PER_SEAM + 1], 0.0);
    for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
        let scrap = seam.scraps[side];
        let (edge, lens) = (&board.edges[scrap], &board.lenses[board.scraps[scrap].picture]);
        let axis = edge.axis?;
        skew += sign * board.poses[scrap].turned(axis).angle();
        let (ahead, here) = (lens.motions(edge.on_table + axis), lens.motions(edge.on_table));
        let row = &mut row[side * PER_SIDE..];
        row[2] = sign;
        (0..TERMS).for_each(|term| row[3 + term] = sign * axis.cross(ahead[term] - here[term]));
    }
    row[PER_SEAM] = (skew + FRAC_PI_4).rem_euclid(FRAC_PI_2) - FRAC_PI_4;
    (row[PER_SEAM].abs() < MOST_SKEW).then_some(row)
}
