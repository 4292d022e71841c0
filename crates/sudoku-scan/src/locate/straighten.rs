//! Cages' outlines run beside the grid's lines and are often darker, so they pull single crossings
//! aside. Only the grid's own lines go on unbroken past every cell, and that tells them apart.

use unpuzzle_vision::stats::{best_by, mean};
use unpuzzle_vision::{Homography, Point};

use super::smooth::{self, Fix};
use crate::mesh::Mesh;
use crate::sheet::{Sheet, ink};

/// The step between samples across a line, in cells.
const STEP: f32 = 0.02;
/// In samples: how far a line is sought from where it is expected, and paper from the line.
const REACH: usize = 10;
const FLANK: usize = 4;
const OFFSETS: usize = 2 * REACH + 1;
/// Samples along a line to each cell.
const ALONG: usize = 8;
/// Lines are sought in a copy of the photo with at least this many pixels to a cell.
const DETAIL: f32 = 50.0;
/// A line with this much ink is half there. It is low, so that being unbroken counts for more than
/// being dark.
const HALF_THERE: f32 = 0.025;
/// Added to a line's presence, 0 to 1, before taking its logarithm: it caps what one gap costs.
const GAP: f32 = 0.1;
/// Courses that are at most this much less likely than the best for each cell, as a logarithm, lie
/// on the same broad line.
const SAME_LINE: f32 = 0.08;
/// On a bent page, a line is taken to be straight for this many cells to either side of a crossing.
const BENT_SPAN: usize = 2;
/// A grid is flat if this share of its crossings lies within the last of these many cells of a
/// plane. The others narrow down the crossings to which the plane is fitted.
const FLAT_SHARE: f32 = 0.6;
const FLAT_WITHIN: [f32; 5] = [0.15, 0.08, 0.05, 0.03, 0.025];

/// The log-likelihood of a line at each offset, beside one cell.
type Presence = [f32; OFFSETS];

/// The smooth mesh on the unbroken lines near those of the sheet.
pub(crate) fn straightened(sheet: Sheet) -> Option<Mesh> {
    let size = sheet.size();
    let as_found = inner_crossings(size, |col, row| sheet.mesh.node(col, row));
    let on_lines =
        |mesh: Mesh, span: usize| crossings_on_lines(Sheet { mesh: &mesh, ..sheet }, span);
    let if_flat = || {
        let rough =
            flat(size, &on_lines(plane(size, &as_found.iter().collect::<Vec<_>>())?, size))?;
        flat(size, &on_lines(rough, size))
    };
    let if_bent = || smooth::sheet(size, &on_lines(smooth::sheet(size, &as_found)?, BENT_SPAN));
    if_flat().or_else(if_bent).filter(Mesh::is_even)
}

/// The border is left out: it may be cropped away, or merge with a dark ground.
fn inner_crossings(size: usize, at: impl Fn(usize, usize) -> Point) -> Vec<Fix> {
    let places = (1..size).flat_map(|row| (1..size).map(move |col| (col, row)));
    places.map(|(col, row)| Fix { col, row, at: at(col, row) }).collect()
}

/// Where lines that are straight for `span` cells to either side put each crossing.
fn crossings_on_lines(sheet: Sheet, span: usize) -> Vec<Fix> {
    let size = sheet.size();
    let offsets_along = |across: Point, line: usize| -> Vec<f32> {
        let cells = presence(sheet, across, line);
        let whole = (span >= size).then(|| course(&cells));
        let offset = |at: usize| {
            let near = at.saturating_sub(span)..(at + span).min(size);
            let [first, last] = whole.unwrap_or_else(|| course(&cells[near.clone()]));
            first + (last - first) * (at - near.start) as f32 / near.len() as f32
        };
        (0..size).map(offset).collect()
    };
    let [columns, rows] = [Point::new(1.0, 0.0), Point::new(0.0, 1.0)]
        .map(|across| (1..size).map(|line| offsets_along(across, line)).collect::<Vec<_>>());
    inner_crossings(size, |col, row| {
        sheet.mesh.at(col as f32 + columns[col - 1][row], row as f32 + rows[row - 1][col])
    })
}

fn plane(size: usize, fixes: &[&Fix]) -> Option<Mesh> {
    let place = |col: usize, row: usize| Point::new(col as f32, row as f32);
    let (places, points): (Vec<Point>, Vec<Point>) =
        fixes.iter().map(|fix| (place(fix.col, fix.row), fix.at)).unzip();
    let photo_from_grid = Homography::fit(&places, &points)?;
    Some(Mesh::from_fn(size, |col, row| photo_from_grid.apply(place(col, row))))
}

/// The flat grid through most of the crossings, if there is one. It is surer than a bent sheet
/// towards the border.
fn flat(size: usize, fixes: &[Fix]) -> Option<Mesh> {
    let kept =
        FLAT_WITHIN.into_iter().try_fold(fixes.iter().collect::<Vec<_>>(), |kept, slack| {
            let mesh = plane(size, &kept)?;
            Some(fixes.iter().filter(|fix| smooth::misfit(&mesh, fix) < slack).collect())
        })?;
    plane(size, &kept).filter(|_| kept.len() as f32 >= FLAT_SHARE * fixes.len() as f32)
}

/// For each cell along a line of the mesh.
fn presence(sheet: Sheet, across: Point, line: usize) -> Vec<Presence> {
    let (along, step) = (Point::new(across.y, across.x), across * STEP);
    let beside_cell = |cell: usize| {
        let mut presence = [0.0; OFFSETS];
        for sample in 0..ALONG {
            let distance = cell as f32 + (sample as f32 + 0.5) / ALONG as f32;
            let from = across * line as f32 + along * distance - step * (REACH + FLANK) as f32;
            let mut light = [0.0; OFFSETS + 2 * FLANK];
            sheet.add_line(from, step, DETAIL, 1.0, &mut light);
            for (presence, window) in presence.iter_mut().zip(light.windows(2 * FLANK + 1)) {
                let paper = |side: &[f32]| side.iter().copied().fold(0.0, f32::max);
                let paper = paper(&window[..FLANK]).min(paper(&window[FLANK + 1..]));
                let ridge = ink(paper, window[FLANK]).max(0.0);
                *presence += ridge / (ridge + HALF_THERE) / ALONG as f32;
            }
        }
        presence.map(|share| (share + GAP).ln())
    };
    (0..sheet.size()).map(beside_cell).collect()
}

/// The most unbroken straight line past these cells: its offsets at their two ends, in cells.
fn course(cells: &[Presence]) -> [f32; 2] {
    let score = |ends: usize| {
        let [first, last] = [ends / OFFSETS, ends % OFFSETS].map(|end| end as f32);
        let at = |cell: usize| first + (last - first) * (cell as f32 + 0.5) / cells.len() as f32;
        mean(cells.iter().enumerate().map(|(cell, presence)| presence[(at(cell) + 0.5) as usize]))
    };
    let scores: Vec<f32> = (0..OFFSETS * OFFSETS).map(score).collect();
    let best = best_by(0..scores.len(), |&ends| scores[ends]).unwrap_or(0);
    let ends = [|ends| ends / OFFSETS, |ends| ends % OFFSETS] as [fn(usize) -> usize; 2];
    let is_same = |&other: &usize| {
        scores[other] > scores[best] - SAME_LINE
            && ends.iter().all(|end| end(other).abs_diff(end(best)) <= FLANK)
    };
    let middle =
        |end: fn(usize) -> usize| mean((0..scores.len()).filter(is_same).map(|at| end(at) as f32));
    ends.map(|end| STEP * (middle(end) - REACH as f32))
}
