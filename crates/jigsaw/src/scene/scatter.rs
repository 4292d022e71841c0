//! Spreading pieces on a table. Units are piece sides.

use std::f32::consts::TAU;

use rand::{Rng, RngExt};
use unpuzzle_vision::{Homography, Point};

use super::die::Die;

/// Lets even the largest piece stray in its plot.
const PLAY: f32 = 0.04;
/// Makes a honeycomb, whose rows lie closer than its columns, about 4 by 3.
const ROW_LENGTH: f32 = 1.15;

/// A piece lying on a table whose origin is the middle of the spread.
pub(super) struct LaidPiece {
    pub(super) row: usize,
    pub(super) col: usize,
    /// Where it lies in the finished puzzle.
    pub(super) outline: Vec<Point>,
    pub(super) table_from_puzzle: Homography,
}

/// Gives each piece a round plot on a honeycomb, and drops it anywhere within. Also returns the
/// spread's size.
pub(super) fn scatter(
    die: &Die,
    cells: &[(usize, usize)],
    gap: f32,
    random: &mut impl Rng,
) -> (Vec<LaidPiece>, Point) {
    let outlines: Vec<Vec<Point>> = cells.iter().map(|&(row, col)| die.outline(row, col)).collect();
    let middle = |&(row, col): &(usize, usize)| Point::new(col as f32 + 0.5, row as f32 + 0.5);
    let radii: Vec<f32> = (cells.iter().zip(&outlines))
        .map(|(cell, outline)| {
            outline.iter().map(|point| point.distance(middle(cell))).fold(0.0, f32::max)
        })
        .collect();
    let plot_radius = radii.iter().copied().fold(0.0, f32::max) + PLAY;
    let (plots, span) = honeycomb(cells.len(), 2.0 * plot_radius + gap);
    let pieces = outlines.into_iter().enumerate().map(|(index, outline)| {
        let stray = Point::from_angle(random.random_range(0.0..TAU)) * (plot_radius - radii[index]);
        let table_from_puzzle = Homography::translation(plots[index] + stray)
            * Homography::rotation(random.random_range(0.0..TAU).into())
            * Homography::translation(-middle(&cells[index]));
        LaidPiece { row: cells[index].0, col: cells[index].1, outline, table_from_puzzle }
    });
    (pieces.collect(), span + Point::new(2.0, 2.0) * plot_radius)
}

/// Points `pitch` apart in a box of about 4 by 3 around the origin, and the size of that box.
fn honeycomb(count: usize, pitch: f32) -> (Vec<Point>, Point) {
    let per_row = (count as f32 * ROW_LENGTH).sqrt().ceil() as usize;
    let spot = |index: usize| {
        let (row, col) = (index / per_row, index % per_row);
        Point::new(col as f32 + (row % 2) as f32 / 2.0, row as f32 * 0.75f32.sqrt()) * pitch
    };
    let spots: Vec<Point> = (0..count).map(spot).collect();
    let span = unpuzzle_vision::polygon::bounds(&spots).1;
    (spots.into_iter().map(|spot| spot - span / 2.0).collect(), span)
}
