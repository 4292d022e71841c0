//! Four-sided patches of paper enclosed by ink. One true cell among them is enough to grow a grid
//! from.

use image::GrayImage;
use unpuzzle_vision::Point;
use unpuzzle_vision::stats::best_by;

use super::probe::Polarity;
use crate::mesh::Quad;
use crate::pyramid::Level;

/// Ink is judged against the mean of the pixels within this many of it.
const RADIUS: usize = 6;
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
    let mut runs = paper_runs(&paper(level.image, polarity), level.image.width() as usize);
    let mut areas = vec![0; runs.len()];
    for index in 0..runs.len() {
        runs[index].parent = root(&mut runs, index as u32);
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

/// Which pixels are not ink. The margin is slight, because thin lines in a blurred photo are.
fn paper(image: &GrayImage, polarity: Polarity) -> Vec<bool> {
    const SPAN: usize = 2 * RADIUS + 1;
    let (width, height) = (image.width() as usize, image.height() as usize);
    let row =
        |y: usize| &image.as_raw()[y.saturating_sub(RADIUS).min(height - 1) * width..][..width];
    let mut columns = vec![0_u16; width + 2 * RADIUS];
    let mut sums = vec![0_u16; width];
    let mut paper = Vec::with_capacity(width * height);
    let sign = polarity.sign() as i32;
    for y in 0..height + 2 * RADIUS {
        columns[RADIUS..].iter_mut().zip(row(y)).for_each(|(sum, &pixel)| *sum += u16::from(pixel));
        let Some(top) = y.checked_sub(2 * RADIUS) else { continue };
        let (first, last) = (columns[RADIUS], columns[RADIUS + width - 1]);
        columns[..RADIUS].fill(first);
        columns[RADIUS + width..].fill(last);
        sums.fill(0);
        for shift in 0..SPAN {
            sums.iter_mut().zip(&columns[shift..]).for_each(|(sum, column)| *sum += column);
        }
        paper.extend(sums.iter().zip(row(top + RADIUS)).map(|(&sum, &pixel)| {
            let (sum, count) = (i32::from(sum), (SPAN * SPAN) as i32);
            sign * (sum - count * i32::from(pixel)) < count + (sum >> 7)
        }));
        columns[RADIUS..]
            .iter_mut()
            .zip(row(top))
            .for_each(|(sum, &pixel)| *sum -= u16::from(pixel));
    }
    paper
}

fn paper_runs(paper: &[bool], width: usize) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut above = 0..0;
    for (row, pixels) in paper.chunks_exact(width).enumerate() {
        let (first, mut end) = (runs.len(), 0);
        while let Some(gap) = pixels[end..].iter().position(|&paper| paper) {
            let start = end + gap;
            end = pixels[start..]
                .iter()
                .position(|&paper| !paper)
                .map_or(width, |length| start + length);
            let index = runs.len() as u32;
            runs.push(Run { row: row as u32, start: start as u32, end: end as u32, parent: index });
            while !above.is_empty() && runs[above.start].end <= start as u32 {
                above.start += 1;
            }
            for other in above.clone() {
                if runs[other].start >= end as u32 {
                    break;
                }
                let (a, b) = (root(&mut runs, other as u32), root(&mut runs, index));
                runs[a.max(b) as usize].parent = a.min(b);
            }
        }
        above = first..runs.len();
    }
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
