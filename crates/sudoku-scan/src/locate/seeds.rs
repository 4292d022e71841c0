//! Four-sided patches of paper enclosed by ink. One true cell among them is enough to grow a grid
//! from.

use image::GrayImage;
use unpuzzle_vision::Point;
use unpuzzle_vision::stats::best_by;

use super::paper;
use super::probe::Polarity;
use crate::mesh::Quad;
use crate::pyramid::Level;

/// A cell with fewer pixels of paper than this is too small to read.
const LEAST_AREA: u32 = 36;
/// The lines' middles lie this many pixels outside the paper's corners.
const HALF_LINE: f32 = 1.5;
// What a square can look like in perspective.
/// The patch's area against that within its corners.
const FILLED: std::ops::Range<f32> = 0.8..1.35;
/// How much opposite sides differ, as a share of a side.
const MOST_TAPER: f32 = 0.4;
/// The longer side against the shorter.
const MOST_STRETCH: f32 = 2.6;
/// The sine of its corners.
const LEAST_OPENNESS: f32 = 0.6;

/// A stretch of paper in one row, joined to its patch through `parent`.
struct Run {
    row: u32,
    start: u32,
    end: u32,
    parent: u32,
}

/// Candidate cells, in the photo's pixels.
pub(super) fn find(level: Level, polarity: Polarity) -> Vec<Quad> {
    let mut runs = paper_runs(level.image, polarity);
    let mut areas = vec![0; runs.len()];
    for index in 0..runs.len() {
        // A parent comes before its children, and so has its root already.
        runs[index].parent = runs[runs[index].parent as usize].parent;
        areas[runs[index].parent as usize] += runs[index].end - runs[index].start;
    }
    runs.retain(|run| areas[run.parent as usize] >= LEAST_AREA);
    runs.sort_by_key(|run| run.parent);
    let patches = runs.chunk_by(|a, b| a.parent == b.parent);
    patches
        .filter_map(quad_of)
        .map(|quad| Quad(quad.0.map(|corner| corner / level.scale)))
        .collect()
}

fn paper_runs(image: &GrayImage, polarity: Polarity) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut above = 0..0;
    paper::each_row(image, polarity, |row, stretches| {
        let first = runs.len();
        for &[start, end] in stretches {
            let index = runs.len() as u32;
            runs.push(Run { row, start, end, parent: index });
            while !above.is_empty() && runs[above.start].end <= start {
                above.start += 1;
            }
            for other in above.clone() {
                if runs[other].start >= end {
                    break;
                }
                let (a, b) = (root(&mut runs, other as u32), root(&mut runs, index));
                runs[a.max(b) as usize].parent = a.min(b);
            }
        }
        above = first..runs.len();
    });
    runs
}

fn root(runs: &mut [Run], mut index: u32) -> u32 {
    while runs[index as usize].parent != index {
        let grandparent = runs[runs[index as usize].parent as usize].parent;
        runs[index as usize].parent = grandparent;
        index = grandparent;
    }
    index
}

/// The patch's corners, if it has the outline of a square seen in perspective.
fn quad_of(patch: &[Run]) -> Option<Quad> {
    let (mut outline, mut area) = (Vec::new(), 0.0);
    for row in patch.chunk_by(|a, b| a.row == b.row) {
        let (start, end, y) =
            (row[0].start as f32, row[row.len() - 1].end as f32, row[0].row as f32 + 0.5);
        outline.extend([Point::new(start, y), Point::new(end, y)]);
        area += end - start;
    }
    let farthest =
        |score: &dyn Fn(Point) -> f32| best_by(outline.iter().copied(), |&point| score(point));
    let centre =
        outline.iter().fold(Point::default(), |sum, &point| sum + point) / outline.len() as f32;
    let a = farthest(&|point| (point - centre).length_squared())?;
    let c = farthest(&|point| (point - a).length_squared())?;
    let b = farthest(&|point| (point - a).cross(c - a))?;
    let d = farthest(&|point| (c - a).cross(point - a))?;
    let quad = Quad([a, b, c, d].map(|corner| corner + (corner - centre).normalized() * HALF_LINE));

    let (across, down) = (quad.across().length(), quad.down().length());
    let filled = area / Quad([a, b, c, d]).area();
    let parallel = (a + c - b - d).length() < MOST_TAPER * quad.side();
    let squarish = across.max(down) < MOST_STRETCH * across.min(down)
        && quad.area() > LEAST_OPENNESS * across * down;
    (FILLED.contains(&filled) && parallel && squarish).then_some(quad)
}
