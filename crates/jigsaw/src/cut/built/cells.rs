//! Makes a piece of each cell of an area. The tracer knows only single pieces, so it is shown the
//! cell with its neighbours painted out. Its open sides then come with the same care for shadow and
//! side wall as those of the loose pieces that they are compared with.

use std::collections::BTreeMap;

use image::RgbImage;
use rayon::prelude::*;
use unpuzzle_vision::stats::best_by;
use unpuzzle_vision::{Homography, Point};

use super::junctions::{crossing, junctions};
use super::plan::{Plan, is_outermost, step};
use super::table::Table;
use crate::cut::trace::Face;
use crate::cut::window::{TRACER_SIZE, Window};
use crate::piece::align::{self, Upright};
use crate::piece::{Built, Cell, Piece, SIDE_STEPS, SideKind, beside, polyline};

/// This much of a joined neighbour stays in view, in cells, so that the corner which the tracer
/// rounds off lies beyond the open side's end.
const OVERLAP: f32 = 0.1;
/// The tracer ignores what has no lock, so a round blank is painted into each joined side: its
/// distance from the middle and its radius, in cells. It stays clear of the open sides' locks.
const BLANK: (f32, f32) = (0.51, 0.12);
/// How far a tab reaches from its side at most, and how far the window must reach for it, in cells.
const TAB_REACH: (f32, f32) = (0.5, 0.3);
/// The traced edge must pass this close to both ends of an open side, in cells.
const MOST_MISS: f32 = 0.17;
/// The way along a side with a lock is less than this many times as long as the side.
const LONGEST_SIDE: f32 = 2.8;

/// In reading order of the lattice. `area` is the area's number in photo number `index`.
pub fn pieces_of(
    photo: &RgbImage,
    index: usize,
    table: &Table,
    plan: &Plan,
    area: usize,
) -> Vec<Piece> {
    let site = Site { photo, index, table, plan, area, junctions: junctions(photo, plan) };
    plan.filled.par_iter().filter_map(|&cell| site.piece(cell)).collect()
}

struct Site<'a> {
    photo: &'a RgbImage,
    index: usize,
    table: &'a Table,
    plan: &'a Plan,
    area: usize,
    junctions: BTreeMap<Cell, Point>,
}

impl Site<'_> {
    fn piece(&self, cell: Cell) -> Option<Piece> {
        let mut corners = [0, 1, 2, 3].map(|corner| self.junctions[&crossing(cell, corner)]);
        let open = [0, 1, 2, 3].map(|way| self.plan.empty.contains(&beside(cell, way)));
        let face = open
            .contains(&true)
            .then(|| Face::in_window(self.window(cell, corners, open)?))
            .flatten();
        let mut sides: [Option<Vec<Point>>; 4] = match &face {
            Some(face) => open_sides(face, &mut corners, open),
            None => Default::default(),
        };
        for way in (0..4).filter(|&way| self.plan.flats.contains(&(cell, way))) {
            sides[way].get_or_insert_with(|| vec![corners[way], corners[(way + 1) % 4]]);
        }
        let piece = |sides: &[Option<Vec<Point>>; 4]| {
            let side = |way: usize| {
                let straight = [corners[way], corners[(way + 1) % 4]];
                polyline::resampled(sides[way].as_deref().unwrap_or(&straight), SIDE_STEPS)
            };
            let upright = Upright::checked((0..4).flat_map(side).collect(), corners, 1.0)?;
            let clarity = |point| face.as_ref().map_or(1.0, |face| face.clarity(point));
            let built =
                Built { area: self.area, cell, hidden: sides.each_ref().map(Option::is_none) };
            Some(Piece::new(self.photo, self.index, &upright, clarity).built_into(built))
        };
        // Only the border is flat. Elsewhere the lock was lost, and the side says nothing.
        for (way, kind) in piece(&sides)?.sides().into_iter().enumerate() {
            if kind == SideKind::Flat && !is_outermost(&self.plan.filled, (cell, way)) {
                sides[way] = None;
            }
        }
        piece(&sides)
    }

    /// The cell as if it lay alone on the table.
    fn window(&self, cell: Cell, corners: [Point; 4], open: [bool; 4]) -> Option<Window> {
        let square = [0, 1, 2, 3].map(|corner| (step(corner) + step(corner + 3)) / 2.0);
        let (photo_from_cell, cell_from_photo) =
            (Homography::fit(&square, &corners)?, Homography::fit(&corners, &square)?);
        let margin = |way: usize| if open[way % 4] { 0.0 } else { OVERLAP };
        let extremes = (0..4).flat_map(|way| {
            let corner = square[way] + step(way) * margin(way) + step(way + 3) * margin(way + 3);
            [corner, step(way) * if open[way] { 0.5 + TAB_REACH.1 } else { 0.0 }]
        });
        let extremes: Vec<Point> = extremes.map(|point| photo_from_cell.apply(point)).collect();
        let (centre, radius) = polyline::enclosing_circle(&extremes);
        let mut window = Window::on_table(self.photo, centre, radius, self.table.at(centre));
        // For each side, whether a piece stands beside the place in front of it: to its left, and
        // to its right.
        let is_walled = [0, 1, 2, 3].map(|way| {
            [3, 1].map(|turn| self.plan.filled.contains(&beside(beside(cell, way), way + turn)))
        });
        // How far a point lies outside what is kept, in cells.
        let outside = |point: Point| {
            let beyond = |way: usize| {
                let out = point.dot(step(way)) - 0.5;
                if !open[way] {
                    let into_blank = BLANK.1 - point.distance(step(way) * BLANK.0);
                    return (out - OVERLAP).max(into_blank);
                }
                let walls = [3, 1].into_iter().zip(is_walled[way]).filter(|&(_, walled)| walled);
                // The wedge keeps the cell's own tab, and little of those that the walls have.
                let walls =
                    walls.map(|(turn, _)| out.min(point.dot(step(way + turn)) - 0.47 + 0.4 * out));
                walls.fold(out - TAB_REACH.0, f32::max)
            };
            (0..4).map(beyond).fold(f32::MIN, f32::max)
        };
        let pixels_in_cell = polyline::area(&corners).sqrt() / window.step;
        for pixel in 0..TRACER_SIZE * TRACER_SIZE {
            let at =
                Point::new((pixel % TRACER_SIZE) as f32 + 0.5, (pixel / TRACER_SIZE) as f32 + 0.5);
            let out = outside(cell_from_photo.apply(window.photo_from_window(at)));
            window.fade(pixel, (out * pixels_in_cell + 0.5).clamp(0.0, 1.0));
        }
        Some(window)
    }
}

/// The stretches of the traced ring that are open sides. Moves the corners to their ends.
fn open_sides(face: &Face, corners: &mut [Point; 4], open: [bool; 4]) -> [Option<Vec<Point>>; 4] {
    let (ring, size) = (&face.ring, polyline::area(corners).sqrt());
    let tips = align::upright(ring, Some(&face.cornerness)).map(|upright| upright.corners);
    let ends = [0, 1, 2, 3].map(|corner| {
        let is_near = |point: &Point| point.distance(corners[corner]) < MOST_MISS * size;
        let is_free = open[corner] && open[(corner + 3) % 4];
        let tip = tips.into_iter().flatten().filter(|_| is_free).find(is_near);
        let aim = tip.unwrap_or(corners[corner]);
        let nearest = best_by(0..ring.len(), |&index| -ring[index].distance(aim))?;
        (tip.is_some() || is_near(&ring[nearest])).then(|| (nearest, tip.unwrap_or(ring[nearest])))
    });
    [0, 1, 2, 3].map(|way| {
        let next = (way + 1) % 4;
        let ((from, start), (to, end)) = ends[way].zip(ends[next]).filter(|_| open[way])?;
        let steps = (to + ring.len() - from) % ring.len();
        let path: Vec<Point> = (0..=steps).map(|step| ring[(from + step) % ring.len()]).collect();
        (polyline::length(&path) < LONGEST_SIDE * start.distance(end)).then(|| {
            (corners[way], corners[next]) = (start, end);
            path
        })
    })
}
