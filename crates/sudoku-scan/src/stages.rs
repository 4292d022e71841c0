//! A picture of what each stage found.

use image::{Rgb, RgbImage};
use unpuzzle_vision::{Point, draw, shrink_to_fit};

use crate::Reading;
use crate::classify::Guess;
use crate::mesh::Mesh;
use crate::network::INPUT;
use crate::rectify::Cells;

const CELL_PIXELS: u32 = 72;
const GREEN: [u8; 3] = [0, 150, 80];
const RED: [u8; 3] = [215, 40, 40];
const BLUE: [u8; 3] = [30, 90, 220];
const AMBER: [u8; 3] = [240, 150, 0];
const WHITE: [u8; 3] = [255; 3];

/// Every ruled square that was considered: green if it is a Sudoku, red if not.
pub(crate) fn located(photo: &RgbImage, meshes: &[(Mesh, bool)]) -> RgbImage {
    let mut picture = shrink_to_fit(photo, 1400);
    let scale = picture.width() as f32 / photo.width() as f32;
    for (mesh, is_sudoku) in meshes {
        for cell in mesh.quads() {
            draw::polygon(
                &mut picture,
                &cell.0.map(|at| at * scale),
                1.5,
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
            [(205.0 - 170.0 * input[row * INPUT + col]) as u8; 3]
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

/// The final reading: givens in green, entries in blue, doubtful cells framed.
pub(crate) fn reconciled(photo: &RgbImage, reading: &Reading) -> RgbImage {
    let mut picture = rectified(photo, reading);
    for (cell, read) in reading.position().shape().cells().zip(reading.cells()) {
        let at = |x: f32, y: f32| {
            Point::new(cell.col() as f32 + x, cell.row() as f32 + y) * CELL_PIXELS as f32
        };
        if read.doubt.is_some() {
            draw::polygon(
                &mut picture,
                &[at(0.04, 0.04), at(0.96, 0.04), at(0.96, 0.96), at(0.04, 0.96)],
                4.0,
                AMBER,
            );
        }
        if read.digit != 0 {
            badge(&mut picture, at(0.0, 0.0), read.digit, if read.entry { BLUE } else { GREEN });
        }
    }
    picture
}

fn badge(picture: &mut RgbImage, corner: Point, digit: u8, colour: [u8; 3]) {
    draw::label(picture, &digit.to_string(), corner + Point::new(11.0, 11.0), 15.0, WHITE, colour);
}
