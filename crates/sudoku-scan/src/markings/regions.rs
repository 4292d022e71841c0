//! Irregular regions, marked out by heavy lines or by colours. They are believed only if they all
//! have as many cells as a row.

use unpuzzle_sudoku::{Cell, Shape};
use unpuzzle_vision::stats::{mean, median, quantile};

use super::edges::Edge;
use super::partition::Partition;
use crate::digits::style::{Colour, tint};

/// The rank of a thin line among those of one direction. Blur may thicken one direction more.
const THIN_RANK: f32 = 0.25;
/// Added to a line's weight, in cells, so that lines which hardly show are all alike.
const FAINTEST_LINE: f32 = 0.003;
/// Walls weigh at least this much more than thin lines, as a logarithm: 1.3 times.
pub(super) const HEAVIER: f32 = 0.26;
/// The colours on either side of a wall differ by at least this much more, on a scale of 0 to 1.
pub(super) const OTHER_COLOUR: f32 = 0.04;
/// What a change of brightness counts for beside one of tint, since light falls unevenly.
const BRIGHTNESS: f32 = 0.5;
/// The share of the edges that must look like what the regions make them.
const AGREEING: f32 = 0.88;

/// For each edge, the logarithm of its weight against a thin line's.
pub(super) fn heaviness(edges: &[Edge]) -> Vec<f32> {
    let weight = |edge: &Edge| (edge.weight() + FAINTEST_LINE).ln();
    let thin = [false, true].map(|down| {
        quantile(edges.iter().filter(|edge| edge.runs_down() == down).map(weight), THIN_RANK)
    });
    edges.iter().map(|edge| weight(edge) - thin[usize::from(edge.runs_down())]).collect()
}

/// For each edge, how much its cells' colours differ.
pub(super) fn colour_changes(edges: &[Edge], papers: &[Colour]) -> Vec<f32> {
    let change = |edge: &Edge| {
        let difference = papers[edge.cells[0]] - papers[edge.cells[1]];
        tint(difference).norm() + BRIGHTNESS * difference.mean().abs()
    };
    edges.iter().map(change).collect()
}

pub(super) fn is_box_line(shape: Shape, edge: &Edge) -> bool {
    let [a, b] = edge.cells.map(|cell| box_of(shape, cell));
    a != b
}

fn box_of(shape: Shape, index: usize) -> (usize, usize) {
    let cell = Cell::new(index / shape.size(), index % shape.size());
    (cell.row() / shape.box_rows(), cell.col() / shape.box_cols())
}

/// How a grid is divided.
pub(crate) enum Division {
    Boxes(Shape),
    /// A name for each cell's region.
    Regions(Vec<usize>),
}

/// `None` if neither lines nor colours divide the grid. `shape` has the boxes that it would have
/// otherwise.
pub(crate) fn read(shape: Shape, edges: &[Edge], papers: &[Colour]) -> Option<Division> {
    let by_lines = || divide(shape, edges, &heaviness(edges), HEAVIER);
    by_lines().or_else(|| divide(shape, edges, &colour_changes(edges, papers), OTHER_COLOUR))
}

fn divide(shape: Shape, edges: &[Edge], walls: &[f32], least_step: f32) -> Option<Division> {
    let size = shape.size();
    let regions = Partition::grow(size * size, edges, walls, |_, a, b| a.len() + b.len() <= size);
    // Rows or columns would add no rule: the lines of one direction are merely heavier.
    let has_walls =
        |down| edges.iter().any(|edge| edge.runs_down() == down && regions.divides(edge));
    if regions.groups().len() != size || !has_walls(true) || !has_walls(false) {
        return None;
    }
    let judged =
        || edges.iter().zip(walls).map(|(edge, &wall)| (edge, regions.divides(edge), wall));
    let usual = |kind| median(judged().filter(|edge| edge.1 == kind).map(|edge| edge.2));
    let (thin, heavy) = (usual(false), usual(true));
    // Colours differ by any amount, so the least of the walls set the mark.
    let weak_wall = quantile(judged().filter(|edge| edge.1).map(|edge| edge.2), THIN_RANK);
    let agrees = |(_, is_wall, wall): (&Edge, bool, f32)| {
        f32::from(is_wall == (wall > (thin + weak_wall) / 2.0))
    };
    if heavy - thin < least_step || mean(judged().map(agrees)) < AGREEING {
        return None;
    }
    let are_boxes =
        |&shape: &Shape| judged().all(|(edge, is_wall, _)| is_wall == is_box_line(shape, edge));
    if let Some(boxes) = [shape, shape.transposed()].into_iter().find(are_boxes) {
        return Some(Division::Boxes(boxes));
    }
    let departures = judged().filter(|&(edge, is_wall, _)| is_wall != is_box_line(shape, edge));
    (mean(departures.map(agrees)) >= AGREEING).then(|| Division::Regions(regions.0.clone()))
}
