//! A picture of what each stage found.

use image::{Rgb, RgbImage};
use unpuzzle_sudoku::Cell;
use unpuzzle_vision::{Point, draw, shrink_to_fit};

use crate::digits::classify::Guess;
use crate::digits::network::INPUT;
use crate::digits::rectify::Cells;
use crate::mesh::{Mesh, Quad};
use crate::reading::Reading;

/// The longer side of the picture of the search, in pixels.
const OVERVIEW_PIXELS: u32 = 1400;
// Widths, in pixels.
const MESH_LINE: f32 = 1.5;
const DOUBT_LINE: f32 = 4.0;
/// The grey of an input with no ink, and how much darker print is. It leaves room for both signs.
const INPUT_GREYS: (f32, f32) = (205.0, 170.0);
/// A badge's distance from its cell's corner, and its type size, in pixels.
const BADGE: (f32, f32) = (11.0, 15.0);
/// A wall's width, and a sum's distance from its cell's bottom right corner, in pixels.
const WALL_LINE: f32 = 3.0;
const SUM_INSET: f32 = 16.0;

const CELL_PIXELS: u32 = 72;
const GREEN: [u8; 3] = [0, 150, 80];
const RED: [u8; 3] = [215, 40, 40];
const BLUE: [u8; 3] = [30, 90, 220];
const AMBER: [u8; 3] = [240, 150, 0];
const WHITE: [u8; 3] = [255; 3];

/// Every ruled square that was considered: green if it is a Sudoku, red if not.
pub(crate) fn located(photo: &RgbImage, meshes: &[(Mesh, bool)]) -> RgbImage {
    let mut picture = shrink_to_fit(photo, OVERVIEW_PIXELS);
    let scale = picture.width() as f32 / photo.width() as f32;
    for (mesh, is_sudoku) in meshes {
        for cell in mesh.quads() {
            draw::polygon(
                &mut picture,
                &cell.0.map(|at| at * scale),
                MESH_LINE,
                if *is_sudoku { GREEN } else { RED },
            );
        }
    }
    picture
}

pub(crate) fn rectified(photo: &RgbImage, reading: &Reading) -> RgbImage {
    reading.squared_up(photo, CELL_PIXELS)
}

/// The cells as the network saw them, each with its likeliest digit.
pub(crate) fn classified(cells: &Cells, guesses: &[Guess]) -> RgbImage {
    let (size, pitch) = (guesses.len().isqrt() as u32, 2 * INPUT as u32 + 4);
    let mut picture = RgbImage::from_fn(size * pitch, size * pitch, |x, y| {
        let (col, row) = ((x % pitch / 2) as usize, (y % pitch / 2) as usize);
        let input = &cells.inputs[(y / pitch * size + x / pitch) as usize];
        Rgb(if col < INPUT && row < INPUT {
            [(INPUT_GREYS.0 - INPUT_GREYS.1 * input[row * INPUT + col]) as u8; 3]
        } else {
            WHITE
        })
    });
    for (index, guess) in (0..).zip(guesses).filter(|(_, guess)| guess.is_marked()) {
        let corner = Point::new((index % size * pitch) as f32, (index / size * pitch) as f32);
        badge(&mut picture, corner, guess.digit(), if guess.hand > 0.0 { BLUE } else { GREEN });
    }
    picture
}

/// The final reading: givens in green, entries in blue, doubtful cells framed, walls and sums in
/// red.
pub(crate) fn reconciled(photo: &RgbImage, reading: &Reading) -> RgbImage {
    let mut picture = rectified(photo, reading);
    for (cell, read) in reading.position().shape().cells().zip(reading.cells()) {
        let at = |x: f32, y: f32| {
            Point::new(cell.col() as f32 + x, cell.row() as f32 + y) * CELL_PIXELS as f32
        };
        if read.doubt.is_some() {
            draw::polygon(
                &mut picture,
                &Quad([at(0.0, 0.0), at(1.0, 0.0), at(1.0, 1.0), at(0.0, 1.0)])
                    .middle(1.0 - 2.0 * DOUBT_LINE / CELL_PIXELS as f32)
                    .0,
                DOUBT_LINE,
                AMBER,
            );
        }
        if read.digit != 0 {
            badge(&mut picture, at(0.0, 0.0), read.digit, if read.entry { BLUE } else { GREEN });
        }
    }
    let rules = reading.sudoku().rules();
    let regions = rules.regions.iter().flat_map(|regions| {
        let cells = || reading.position().shape().cells().zip(regions.chars());
        ('A'..='Z')
            .map(move |name| cells().filter(|cell| cell.1 == name).map(|cell| cell.0).collect())
    });
    for cells in regions.chain(rules.cages.iter().map(|cage| cage.cells.clone())) {
        wall_in(&mut picture, &cells);
    }
    for cage in &rules.cages {
        let at = corner_of(cage.cells[0]) + Point::new(1.0, 1.0) * (CELL_PIXELS as f32 - SUM_INSET);
        draw::label(&mut picture, &cage.sum.unwrap_or(0).to_string(), at, BADGE.1, WHITE, RED);
    }
    picture
}

fn corner_of(cell: Cell) -> Point {
    Point::new(cell.col() as f32, cell.row() as f32) * CELL_PIXELS as f32
}

/// Draws the top and left walls of a group of cells. The others are those of its neighbours.
fn wall_in(picture: &mut RgbImage, cells: &[Cell]) {
    for (&cell, (up, left)) in cells.iter().flat_map(|cell| [(cell, (1, 0)), (cell, (0, 1))]) {
        if !cells
            .iter()
            .any(|other| (other.row() + up, other.col() + left) == (cell.row(), cell.col()))
        {
            let end = corner_of(cell) + Point::new(up as f32, left as f32) * CELL_PIXELS as f32;
            draw::line(picture, corner_of(cell), end, WALL_LINE, RED);
        }
    }
}

fn badge(picture: &mut RgbImage, corner: Point, digit: u8, colour: [u8; 3]) {
    draw::label(
        picture,
        &digit.to_string(),
        corner + Point::new(BADGE.0, BADGE.0),
        BADGE.1,
        WHITE,
        colour,
    );
}
