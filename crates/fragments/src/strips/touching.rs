//! Splitting an outline that holds several strips side by side, by the width that a shredder gives
//! them all and by the backing that shows between them here and there.

use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::stats::median;
use unpuzzle_vision::{Point, RgbImage};

use super::profile::{Axis, Profile};

/// The common width is measured at this many rows of each outline.
const ROWS_MEASURED: usize = 24;
/// Of the paper in those rows, what must be one common width or a few wide, give or take
/// `WIDTH_TOLERANCE` widths. Scissors leave widths of all sorts, which must not be split.
const LEAST_REGULAR_SHARE: f32 = 0.6;
const WIDTH_TOLERANCE: f32 = 0.25;
/// The backing is sampled this far outside an outline, in pixels.
const BACKING_DISTANCE: f32 = 3.0;
/// A colour is the backing's if no channel differs by more, of 255.
const BACKING_TOLERANCE: f32 = 40.0;
/// Backing must also show this share of the length before and after, which dark print on a dark
/// backing seldom does.
const BACKING_RUN: f32 = 0.003;

/// An outline with the paper in it.
struct Clump<'a> {
    picture: &'a RgbImage,
    axis: Axis,
    crossings: Vec<Vec<f32>>,
    backing: [f32; 3],
}

impl<'a> Clump<'a> {
    fn new(picture: &'a RgbImage, outline: &[Point]) -> Option<Self> {
        let axis = Axis::of(&[outline])?;
        let crossings = axis.crossings(&[outline]);
        let outside = measured_rows(&axis).filter_map(|row| {
            let (left, right) = (crossings[row].first()?, crossings[row].last()?);
            Some([left - BACKING_DISTANCE, right + BACKING_DISTANCE].map(|x| (row, x)))
        });
        let colour = |(row, x)| sample_rgb(picture, axis.point(row as f32, x));
        let colours: Vec<_> = outside.flatten().map(colour).collect();
        let backing = [0, 1, 2].map(|channel| median(colours.iter().map(|rgb| rgb[channel])));
        Some(Self { picture, axis, crossings, backing })
    }

    /// The left and right end of each stretch of paper in a row.
    fn stretches(&self, row: usize) -> Vec<[f32; 2]> {
        let run = BACKING_RUN * self.axis.rows as f32;
        let is_backing = |x: f32| {
            [0.0, -run, run].iter().all(|away| {
                let colour = sample_rgb(self.picture, self.axis.point(row as f32 + away, x));
                colour.iter().zip(self.backing).all(|(a, b)| (a - b).abs() <= BACKING_TOLERANCE)
            })
        };
        let mut stretches = Vec::new();
        for &[left, right] in self.crossings[row].as_chunks().0 {
            let steps = ((right - left) / self.axis.step) as usize;
            let x = |step: usize| left + (right - left) * step as f32 / steps as f32;
            let gaps: Vec<bool> = (0..steps).map(|i| is_backing((x(i) + x(i + 1)) / 2.0)).collect();
            // White paper on white: only the outline tells.
            if 2 * gaps.iter().filter(|&&gap| gap).count() > steps {
                stretches.push([left, right]);
                continue;
            }
            let mut start = 0;
            for run in gaps.chunk_by(|a, b| a == b) {
                stretches.extend((!run[0]).then(|| [x(start), x(start + run.len())]));
                start += run.len();
            }
        }
        stretches
    }
}

fn measured_rows(axis: &Axis) -> impl Iterator<Item = usize> {
    (0..ROWS_MEASURED).map(|i| (2 * i + 1) * axis.rows / (2 * ROWS_MEASURED))
}

/// The width of a strip in pixels, if most of the paper comes in that width and the longest
/// outline is at least `least_length` widths long.
pub fn common_width(picture: &RgbImage, outlines: &[Vec<Point>], least_length: f32) -> Option<f32> {
    let clumps: Vec<_> = outlines.iter().filter_map(|part| Clump::new(picture, part)).collect();
    let length = |clump: &Clump| clump.axis.rows as f32 * clump.axis.step;
    let longest = clumps.iter().map(length).reduce(f32::max)?;
    let long = clumps.iter().filter(|clump| length(clump) >= longest / 2.0);
    let stretches = long.flat_map(|clump| measured_rows(&clump.axis).map(|r| clump.stretches(r)));
    let widths: Vec<f32> = stretches.flatten().map(|[left, right]| right - left).collect();
    let width = median(widths.iter().copied());
    let is_regular = |other: &&f32| {
        (*other / width - (*other / width).round().clamp(1.0, 4.0)).abs() <= WIDTH_TOLERANCE
    };
    let regular = widths.iter().filter(is_regular).sum::<f32>() / widths.iter().sum::<f32>();
    (regular >= LEAST_REGULAR_SHARE && longest >= least_length * width).then_some(width)
}

/// The strips in an outline, unless it holds only one.
pub fn split(picture: &RgbImage, outline: &[Point], width: f32) -> Option<Vec<Vec<Point>>> {
    let strips_in = |[left, right]: [f32; 2]| ((right - left) / width).round() as usize;
    let clump = Clump::new(picture, outline)?;
    let spans = clump.crossings.iter().filter_map(|row| Some([*row.first()?, *row.last()?]));
    if median(spans.map(|span| strips_in(span) as f32)) < 2.0 {
        return None;
    }
    let shares = |[left, right]: [f32; 2]| {
        let count = strips_in([left, right]);
        let x = move |share: usize| left + (right - left) * share as f32 / count as f32;
        (0..count).map(move |share| [x(share), x(share + 1)])
    };
    let rows: Vec<Vec<[f32; 2]>> = (0..clump.axis.rows)
        .map(|row| clump.stretches(row).into_iter().flat_map(shares).collect())
        .collect();
    let count = median(rows.iter().map(|row| row.len() as f32)) as usize;
    if count < 2 {
        return None;
    }

    // Each strip is followed both ways from a row that shows them all, since they need not end
    // together.
    let full: Vec<usize> = (0..rows.len()).filter(|&row| rows[row].len() == count).collect();
    let start = full[full.len() / 2];
    let follow = |strip: usize| {
        let mut spans = vec![None; rows.len()];
        for way in [(start..rows.len()).collect::<Vec<_>>(), (0..=start).rev().collect()] {
            let mut last = rows[start][strip];
            for row in way {
                let is_near = |span: &&[f32; 2]| (span[0] - last[0]).abs() < width / 3.0;
                let near = rows[row].iter().find(is_near);
                spans[row] =
                    if rows[row].len() == count { Some(rows[row][strip]) } else { near.copied() };
                last = spans[row].unwrap_or(last);
            }
        }
        Some(Profile::from_spans(clump.axis, &spans)?.outline())
    };
    (0..count).map(follow).collect()
}
