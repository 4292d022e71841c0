//! Notices marks that may be rules, but that are not read. It is asked only about a puzzle that
//! lacks a single solution: further rules cannot change the answer of one that has it.

use unpuzzle_sudoku::Shape;
use unpuzzle_vision::Point;
use unpuzzle_vision::stats::{mean, median, quantile};

use super::edges::Edge;
use super::regions::{HEAVIER, heaviness, is_box_line};
use crate::digits::style::{Colour, median_colour};
use crate::sheet::{Sheet, ink};

/// The share of the box lines that are thin, and of the other lines that are heavy, in a grid whose
/// walls are not its boxes.
const ASTRAY: f32 = 0.15;
/// The rank of a wall among the edges, about a third of which are walls.
const WALL_RANK: f32 = 0.85;
/// Marks are sought in a copy of the photo with at least this many pixels to a cell.
const DETAIL: f32 = 32.0;
/// A mark on an edge shows on both sides, this many cells from it: nearer than any pencil mark.
const BESIDE_EDGE: f32 = 0.06;
/// The same for a heavy line, whose ragged side would pass for a mark.
const BESIDE_HEAVY_EDGE: f32 = 0.09;
/// The same for a line that runs through a crossing, along each axis.
const BESIDE_CROSSING: f32 = 0.1;
/// Samples along an edge or round a crossing. The middle third of an edge's is where marks are.
const SAMPLES: usize = 21;
/// The least ink of such a mark. Thermometers are light grey.
const LEAST_INK: f32 = 0.08;
/// Fewer marks than this may be stray strokes.
const FEWEST_MARKS: usize = 3;
/// A blank cell is shaded if its colour is this far from that of most of its neighbours, on a scale
/// of 0 to 1.
const SHADED: f32 = 0.12;
/// A clue outside the grid has this much ink, within this square of its cell.
const CLUE_INK: f32 = 0.3;
const CLUE_SQUARE: (f32, f32) = (0.2, 0.8);
/// The rank, among a cell's neighbours, above which three of four lie. A shadow's edge has two.
const MOST_NEIGHBOURS: f32 = 0.3;

/// Whether heavy lines wind through the grid, away from its boxes.
pub(crate) fn has_walls(shape: Shape, edges: &[Edge]) -> bool {
    let weights = heaviness(edges);
    let wall = quantile(weights.iter().copied(), WALL_RANK);
    // A whole line may be heavier by the accidents of scaling, so each is judged by its changes.
    let changes = |(edge, weight): (&Edge, &f32)| {
        let next = edges
            .iter()
            .position(|next| next.start == edge.start + edge.along && next.along == edge.along)?;
        Some(f32::from((weight - weights[next]).abs() > wall / 2.0))
    };
    let thin_boxes = edges.iter().zip(&weights).filter(|(edge, _)| is_box_line(shape, edge));
    wall > 2.0 * HEAVIER
        && mean(edges.iter().zip(&weights).filter_map(changes)) > ASTRAY
        && mean(thin_boxes.map(|(_, &weight)| f32::from(weight < wall / 2.0))) > ASTRAY
}

/// Whether dots, letters or lines stand across the lines between cells, or across their crossings.
/// Those between two `written` cells may be the player's strokes.
pub(crate) fn has_marks_between_cells(sheet: Sheet, edges: &[Edge], written: &[bool]) -> bool {
    let is_marked = |&(edge, weight): &(&Edge, f32)| {
        let beside = if weight > 2.0 * HEAVIER { BESIDE_HEAVY_EDGE } else { BESIDE_EDGE };
        let across = Point::new(edge.along.y, edge.along.x);
        [-beside, beside].iter().all(|&side| {
            let (mut light, step) = ([0.0; SAMPLES], edge.along / (SAMPLES + 3) as f32);
            sheet.add_line(edge.start + across * side + step * 2.0, step, DETAIL, 1.0, &mut light);
            let [before, middle, after] =
                [0, 1, 2].map(|third| &light[third * SAMPLES / 3..][..SAMPLES / 3]);
            let paper = |third: &[f32]| median(third.iter().copied());
            ink(paper(before).min(paper(after)), quantile(middle.iter().copied(), 0.0)) > LEAST_INK
        })
    };
    let size = sheet.size();
    let is_crossed = |&cell: &usize| {
        let [a, b, c, d] = [(-1.0, -1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, 1.0)].map(|(x, y)| {
            let (mut light, step) = ([0.0; 3], Point::new(x, y) * BESIDE_CROSSING);
            sheet.add_line(sheet.corner(cell) + step, step / 3.0, DETAIL, 1.0, &mut light);
            mean(light)
        });
        ink(c.min(d), a.max(b)).max(ink(a.min(b), c.max(d))) > 2.0 * LEAST_INK
    };
    let is_unwritten = |(edge, _): &(&Edge, f32)| !edge.cells.iter().any(|&cell| written[cell]);
    let unwritten = edges.iter().zip(heaviness(edges)).filter(is_unwritten);
    let crossings = (size..size * size).filter(|cell| cell % size > 0);
    let crossings =
        crossings.filter(|&cell| [0, 1, size, size + 1].iter().all(|back| !written[cell - back]));
    unwritten.filter(is_marked).count() + crossings.filter(is_crossed).count() >= FEWEST_MARKS
}

/// Whether single blank cells are shaded, or hold a grey shape. An app highlights whole rows,
/// columns and boxes, or cells with a digit.
pub(crate) fn has_shaded_cells(shape: Shape, papers: &[Colour], is_blank: &[bool]) -> bool {
    let (size, usual) = (shape.size(), median_colour(papers.iter().copied()));
    let place = |cell: usize| (cell / size, cell % size);
    let is_shaded = |cell: usize| (papers[cell] - usual).norm() > SHADED;
    let stands_out = |&cell: &usize| {
        let (row, col) = place(cell);
        let all_shaded = |is_peer: &dyn Fn((usize, usize)) -> bool| {
            (0..size * size).filter(|&other| is_peer(place(other))).all(is_shaded)
        };
        let near = (0..size * size)
            .filter(|&other| place(other).0.abs_diff(row) + place(other).1.abs_diff(col) == 1);
        let box_of = |(row, col): (usize, usize)| (row / shape.box_rows(), col / shape.box_cols());
        is_blank[cell]
            && is_shaded(cell)
            && quantile(near.map(|other| (papers[other] - papers[cell]).norm()), MOST_NEIGHBOURS)
                > SHADED
            && !all_shaded(&|other| other.0 == row)
            && !all_shaded(&|other| other.1 == col)
            && !all_shaded(&|other| box_of(other) == box_of((row, col)))
    };
    (0..size * size).filter(stands_out).count() >= FEWEST_MARKS
}

/// Whether small marks stand in line with the rows and with the columns, just outside the grid.
pub(crate) fn has_clues_outside(sheet: Sheet) -> bool {
    const PIXELS: usize = 16;
    let is_clue = |corner: Point| {
        let middle = corner + Point::new(0.5, 0.5);
        let patch = sheet.patch(corner, PIXELS as f32, PIXELS, PIXELS);
        let paper = median(patch.light.iter().copied());
        let darkest = |is_in: &dyn Fn(Point) -> bool| {
            let at = |pixel: usize| {
                Point::new((pixel % PIXELS) as f32 + 0.5, (pixel / PIXELS) as f32 + 0.5)
                    / PIXELS as f32
            };
            (0..patch.light.len())
                .filter(|&pixel| is_in(at(pixel)))
                .map(|pixel| ink(paper, patch.light[pixel]))
                .fold(0.0, f32::max)
        };
        let is_central = |at: f32| (CLUE_SQUARE.0..CLUE_SQUARE.1).contains(&at);
        // Running text has ink between the lines of the grid too.
        let axes = |at: Point| {
            if (0.0..sheet.size() as f32).contains(&middle.x) { (at.x, at.y) } else { (at.y, at.x) }
        };
        sheet.pyramid.contains(sheet.mesh.at(middle.x, middle.y), 0.0)
            && darkest(&|at| is_central(at.x) && is_central(at.y)) > CLUE_INK
            && darkest(&|at| {
                (axes(at).0 - 0.5).abs() > 0.5 - 1.0 / PIXELS as f32 && is_central(axes(at).1)
            }) < CLUE_INK / 2.0
    };
    let has_clues = |corner: fn(f32, f32) -> Point| {
        [-1.0, sheet.size() as f32].into_iter().any(|side| {
            (0..sheet.size()).filter(|&line| is_clue(corner(line as f32, side))).count()
                >= FEWEST_MARKS
        })
    };
    has_clues(Point::new) && has_clues(|line, side| Point::new(side, line))
}
