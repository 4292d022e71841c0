//! The extra houses of X-Sudoku and Windoku, which are shaded, or for diagonals also ruled through.

use unpuzzle_sudoku::Shape;
use unpuzzle_sudoku::variant::{Diagonal, Rules};
use unpuzzle_vision::Point;
use unpuzzle_vision::stats::{mean, median};

use super::edges::Edge;
use crate::digits::style::Colour;
use crate::sheet::{Sheet, ink};

/// Shading changes a cell's colour by at least this, on a scale of 0 to 1.
const LEAST_SHADE: f32 = 0.035;
/// Less than this share of the usual change is none.
const NO_CHANGE: f32 = 0.3;
/// The share of a pattern's border, or of a diagonal's cells, that must show it. Highlights and
/// handwriting hide the rest.
const SHOWING: f32 = 0.85;
/// Where along a cell's diagonal a line is sought: clear of the corners and of the digit.
const PLACES: [f32; 6] = [0.14, 0.19, 0.24, 0.76, 0.81, 0.86];
/// Samples across it, and the step between them along each axis, in cells.
const SAMPLES: usize = 11;
const STEP: f32 = 0.016;
/// Lines are sought in a copy of the photo with at least this many pixels to a cell.
const DETAIL: f32 = 32.0;
/// The least ink of a diagonal line.
const LEAST_INK: f32 = 0.025;

/// Adds the houses that the grid shows.
pub(crate) fn read(
    sheet: Sheet,
    shape: Shape,
    edges: &[Edge],
    papers: &[Colour],
    rules: &mut Rules,
) {
    let size = shape.size();
    let falling = |cell: usize| cell / size == cell % size;
    let rising = |cell: usize| cell / size + cell % size == size - 1;
    let shows = |own: &dyn Fn(usize) -> bool, slope: f32| {
        let member = |cell| {
            if own(cell) { Some(true) } else { (!falling(cell) && !rising(cell)).then_some(false) }
        };
        is_shaded(edges, papers, member)
            || is_ruled(sheet, (0..size * size).filter(|&cell| own(cell)), slope)
    };
    match (shows(&falling, 1.0), shows(&rising, -1.0)) {
        (true, true) => rules.diagonals = true,
        (true, false) => rules.diagonal = Some(Diagonal::Falling),
        (false, true) => rules.diagonal = Some(Diagonal::Rising),
        (false, false) => {}
    }
    let in_window = |cell: usize| [cell / size, cell % size].iter().all(|line| line % 4 != 0);
    let is_on_diagonal = |cell: usize| rules.diagonals && (falling(cell) || rising(cell));
    rules.windoku = shape == Shape::CLASSIC
        && is_shaded(edges, papers, |cell| (!is_on_diagonal(cell)).then(|| in_window(cell)));
}

/// Whether the colour changes in one way all round a pattern, and hardly elsewhere. `member` is
/// `None` for a cell that says nothing.
fn is_shaded(edges: &[Edge], papers: &[Colour], member: impl Fn(usize) -> Option<bool>) -> bool {
    let (mut across, mut within) = (Vec::new(), Vec::new());
    for &Edge { cells: [a, b], .. } in edges {
        match member(a).zip(member(b)) {
            Some((true, false)) => across.push(papers[a] - papers[b]),
            Some((false, true)) => across.push(papers[b] - papers[a]),
            Some(_) => within.push((papers[a] - papers[b]).norm()),
            None => {}
        }
    }
    let shade = across.iter().sum::<Colour>() / across.len().max(1) as f32;
    let shows = |change: &Colour| f32::from(change.dot(&shade) > NO_CHANGE * shade.norm_squared());
    shade.norm() > LEAST_SHADE
        && mean(across.iter().map(shows)) >= SHOWING
        && median(within) < NO_CHANGE * shade.norm()
}

/// Whether a line runs from corner to corner of these cells. `slope` is 1 if it falls, -1 if not.
fn is_ruled(sheet: Sheet, cells: impl Iterator<Item = usize>, slope: f32) -> bool {
    let step = Point::new(STEP, -slope * STEP);
    let ridge = |cell: usize, places: &[f32]| {
        let mut light = [0.0; SAMPLES];
        for place in places {
            let at = sheet.corner(cell) + Point::new(*place, 0.5 + slope * (place - 0.5));
            let weight = 1.0 / places.len() as f32;
            sheet.add_line(at - step * (SAMPLES / 2) as f32, step, DETAIL, weight, &mut light);
        }
        let paper = |side: &[f32]| side.iter().copied().fold(0.0, f32::max);
        let (before, rest) = light.split_at(SAMPLES / 3);
        let (middle, after) = rest.split_at(rest.len() - SAMPLES / 3);
        ink(paper(before).min(paper(after)), middle.iter().copied().fold(f32::MAX, f32::min))
    };
    // Pencil marks stand in the corners too, but all over the grid, and not only on this line.
    let ends = |cell: usize| PLACES.chunks(3).map(move |places| ridge(cell, places));
    let cells: Vec<usize> = cells.collect();
    let beside = cells.iter().map(|&cell| cell - cell % sheet.size() + (cell + 2) % sheet.size());
    let least = LEAST_INK + 2.0 * median(beside.flat_map(ends)).max(0.0);
    mean(cells.iter().flat_map(|&cell| ends(cell)).map(|ink| f32::from(ink > least))) >= SHOWING
}
