//! Spreading pieces on a table. Units are piece sides.

use std::f32::consts::TAU;

use rand::{Rng, RngExt};
use unpuzzle_vision::{Homography, Point, polygon};

use super::die::Die;

/// Lets even the largest piece stray in its plot.
const PLAY: f32 = 0.04;
/// The room around a joined part.
const PARTS_APART: f32 = 0.4;
/// Makes a honeycomb, whose rows lie closer than its columns, about 4 by 3.
const ROW_LENGTH: f32 = 1.15;

/// A piece lying on a table whose origin is the middle of the spread.
pub(super) struct LaidPiece {
    pub(super) row: usize,
    pub(super) col: usize,
    /// Where it lies in the finished puzzle.
    pub(super) outline: Vec<Point>,
    pub(super) table_from_puzzle: Homography,
    pub(super) area: Option<usize>,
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
        LaidPiece {
            row: cells[index].0,
            col: cells[index].1,
            outline,
            table_from_puzzle,
            area: None,
        }
    });
    (pieces.collect(), span + Point::new(2.0, 2.0) * plot_radius)
}

/// Lays joined parts side by side, each turned by up to `most_turn` radians. Each comes with its
/// number. Also returns the row's size.
pub(super) fn in_a_row<'a>(
    die: &Die,
    parts: impl Iterator<Item = (usize, &'a Vec<(usize, usize)>)>,
    most_turn: f32,
    random: &mut impl Rng,
) -> (Vec<LaidPiece>, Point) {
    let (mut pieces, mut extent) = (Vec::new(), Point::ZERO);
    for (area, cells) in parts {
        let turn = Homography::rotation(random.random_range(-most_turn..most_turn).into());
        let outlines = cells.iter().flat_map(|&(row, col)| die.outline(row, col));
        let (low, high) =
            polygon::bounds(&outlines.map(|point| turn.apply(point)).collect::<Vec<_>>());
        let start = Point::new(extent.x + PARTS_APART / 2.0 - low.x, -(low.y + high.y) / 2.0);
        pieces.extend(cells.iter().map(|&(row, col)| LaidPiece {
            row,
            col,
            outline: die.outline(row, col),
            table_from_puzzle: Homography::translation(start) * turn,
            area: Some(area),
        }));
        let size = high - low + Point::new(PARTS_APART, PARTS_APART);
        extent = Point::new(extent.x + size.x, extent.y.max(size.y));
    }
    (shifted(pieces, Point::new(-extent.x / 2.0, 0.0)), extent)
}

/// Two spreads with their sizes as one, the first above the second.
pub(super) fn stacked(
    (upper, above): (Vec<LaidPiece>, Point),
    (lower, below): (Vec<LaidPiece>, Point),
) -> (Vec<LaidPiece>, Point) {
    let mut pieces = shifted(upper, Point::new(0.0, -below.y / 2.0));
    pieces.extend(shifted(lower, Point::new(0.0, above.y / 2.0)));
    (pieces, Point::new(above.x.max(below.x), above.y + below.y))
}

fn shifted(mut pieces: Vec<LaidPiece>, by: Point) -> Vec<LaidPiece> {
    for piece in &mut pieces {
        piece.table_from_puzzle = Homography::translation(by) * piece.table_from_puzzle;
    }
    pieces
}

/// Points `pitch` apart in a box of about 4 by 3 around the origin, and the size of that box.
fn honeycomb(count: usize, pitch: f32) -> (Vec<Point>, Point) {
    let per_row = (count as f32 * ROW_LENGTH).sqrt().ceil() as usize;
    let spot = |index: usize| {
        let (row, col) = (index / per_row, index % per_row);
        Point::new(col as f32 + (row % 2) as f32 / 2.0, row as f32 * 0.75f32.sqrt()) * pitch
    };
    let spots: Vec<Point> = (0..count).map(spot).collect();
    let span = polygon::bounds(&spots).1;
    (spots.into_iter().map(|spot| spot - span / 2.0).collect(), span)
}
