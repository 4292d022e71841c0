//! Finds which way a page reads.
//!
//! Each square of the page gives the direction of its lines, so that columns and pictures do no
//! harm, and each line has a vote on which way is up.

use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::{Point, stats};

use super::lines::Lines;

/// The side of a square, in cells: about eight lines of a typed page.
const SQUARE: usize = 240;
/// Squares agree if the cosine between their lines is above this, which is 4 degrees.
const AGREE: f32 = 0.9975;
/// The lines' votes settle which way is up if their sum is this many standard errors.
const SETTLED: f32 = 2.2;
/// Lines that do not settle it may be a picture's stripes, unless they fill this much of it.
const WIDESPREAD: f32 = 0.4;

#[derive(Clone, Copy)]
pub struct Reading {
    /// The direction of the lines, of unit length.
    pub along: Point,
    /// Whether they are known to read that way, and not the opposite one.
    pub is_forwards: bool,
}

impl Reading {
    /// `brightness` is from 0 to 255, or NaN where there is no paper.
    pub fn of(brightness: &Raster<f32>) -> Option<Self> {
        let fine = Self::in_squares(brightness);
        if fine.is_some_and(|reading| reading.is_forwards)
            || brightness.width.min(brightness.height) < SQUARE
        {
            return fine;
        }
        // Handwriting and large type have too few lines in a square.
        let halved = Raster::from_fn(brightness.width / 2, brightness.height / 2, |x, y| {
            brightness.at(Point::new(2.0 * x as f32 + 1.0, 2.0 * y as f32 + 1.0))
        });
        Self::of(&halved).filter(|reading| reading.is_forwards || fine.is_none()).or(fine)
    }

    fn in_squares(brightness: &Raster<f32>) -> Option<Self> {
        let [columns, rows] =
            [brightness.width, brightness.height].map(|n| n.div_ceil(SQUARE).max(1));
        let (width, height) = (brightness.width / columns, brightness.height / rows);
        let paper =
            |raster: &Raster<f32>| raster.pixels.iter().filter(|v| !v.is_nan()).count() as f32;
        let in_square = |k: usize| {
            let (left, top) = (k % columns * width, k / columns * height);
            let square = Raster::from_fn(width, height, |x, y| brightness.get(left + x, top + y));
            Some((Lines::find(&square)?, paper(&square)))
        };
        let squares: Vec<(Lines, f32)> = (0..columns * rows).filter_map(in_square).collect();
        let like =
            |along: Point| squares.iter().filter(move |(l, _)| l.along.dot(along).abs() > AGREE);
        let area = |along: Point| like(along).map(|(_, area)| area).sum::<f32>();
        let commonest = stats::best_by(squares.iter().map(|(l, _)| l.along), |&along| area(along))?;

        let (mut along, mut sum, mut squared) = (Point::ZERO, 0.0, 0.0);
        for (lines, area) in like(commonest) {
            let sign = lines.along.dot(commonest).signum();
            along += lines.along * (sign * area);
            for vote in lines.votes() {
                (sum, squared) = (sum + sign * vote, squared + vote * vote);
            }
        }
        let is_forwards = sum.abs() > SETTLED * squared.sqrt();
        let is_text = is_forwards || area(commonest) > WIDESPREAD * paper(brightness);
        is_text.then(|| Self { along: along.normalized() * sum.signum(), is_forwards })
    }
}
