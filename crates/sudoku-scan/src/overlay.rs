//! Draws into the photo. Each cell is drawn flat and then laid onto its own four corners, so it
//! follows the page.

use image::{Rgb, RgbImage};
use unpuzzle_sudoku::{Cell, Grid, Position};
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::stats::median;
use unpuzzle_vision::{Homography, Point, draw};

use crate::figures::symbols::Alphabet;
use crate::mesh::Quad;
use crate::reading::Reading;

// In cells.
/// Of one figure, and of two.
const ANSWER_SIZES: [f32; 2] = [0.76, 0.6];
/// The right digit beside a wrong one: its distance from the top right corner, and its size.
const BADGE_INSET: f32 = 0.23;
const BADGE_SIZE: f32 = 0.34;
const RING_RADIUS: f32 = 0.43;
const RING_WIDTH: f32 = 0.07;
/// What is left of a cell's rim when it is painted over, so that its lines stay.
const ERASER_RIM: f32 = 0.08;
/// Paper is sampled at five by five places, from this far inside the cell.
const PAPER_RIM: f32 = 0.14;
/// A stencil has this many pixels for each of the photo, within a range of sides.
const OVERSAMPLING: f32 = 1.5;
const STENCIL_SIDES: (f32, f32) = (16.0, 1024.0);
/// Paper darker than this, in levels of 255, gets the light inks.
const DARK_PAPER: f32 = 85.0;

/// Inks for light and for dark paper.
const ANSWER: [[u8; 3]; 2] = [[0, 110, 70], [90, 230, 160]];
const MISTAKE: [[u8; 3]; 2] = [[205, 25, 30], [255, 110, 100]];
const WHITE: [u8; 3] = [255; 3];

impl Reading {
    /// Writes the missing digits into the photo. A wrong entry is ringed, and the right digit put
    /// beside it.
    ///
    /// `position` is the one read, or the user's correction of it: a cell in which the two differ
    /// is painted over and written anew. Grids of another size draw nothing.
    pub fn draw_solution(&self, photo: &mut RgbImage, position: &Position, solution: &Grid) {
        let filled = position.filled();
        if filled.size() != self.mesh.size() || solution.size() != self.mesh.size() {
            return;
        }
        let read = self.position().filled();
        for answer in solution.filled() {
            let alphabet = self.alphabet.unwrap_or(Alphabet::Numbers);
            let (cell, digit) = (answer.cell, alphabet.symbol(answer.digit, self.mesh.size()));
            let is_corrected = filled.get(cell) != read.get(cell);
            if is_corrected {
                let paper = paper_of(photo, self.mesh.quad(cell.col(), cell.row()));
                self.stamp(photo, cell, [paper; 2], |flat, side| {
                    let [near, far] =
                        [ERASER_RIM, 1.0 - ERASER_RIM].map(|at| Point::new(at, at) * side);
                    draw::rectangle(flat, near, far, WHITE);
                });
            }
            if is_corrected || read.get(cell) == 0 {
                self.stamp(photo, cell, ANSWER, |flat, side| {
                    let centre = Point::new(0.5, 0.5) * side;
                    draw::text_centred(
                        flat,
                        &digit,
                        centre,
                        ANSWER_SIZES[digit.len() - 1] * side,
                        WHITE,
                    );
                });
            } else if read.get(cell) != answer.digit {
                self.draw_mistakes(photo, &[cell]);
                self.stamp(photo, cell, ANSWER, |flat, side| {
                    let centre = Point::new(1.0 - BADGE_INSET, BADGE_INSET) * side;
                    draw::label(flat, &digit, centre, BADGE_SIZE * side, [0; 3], WHITE);
                });
            }
        }
    }

    /// Rings these cells in the photo, and gives nothing away.
    pub fn draw_mistakes(&self, photo: &mut RgbImage, cells: &[Cell]) {
        for &cell in cells.iter().filter(|&&cell| self.position().shape().contains(cell)) {
            self.stamp(photo, cell, MISTAKE, |flat, side| {
                draw::circle(
                    flat,
                    Point::new(0.5, 0.5) * side,
                    RING_RADIUS * side,
                    RING_WIDTH * side,
                    WHITE,
                );
            });
        }
    }

    /// Inks the cell wherever `draw` paints its flat stencil, whose side it is told, white.
    fn stamp(
        &self,
        photo: &mut RgbImage,
        cell: Cell,
        inks: [[u8; 3]; 2],
        draw: impl FnOnce(&mut RgbImage, f32),
    ) {
        let quad = self.mesh.quad(cell.col(), cell.row());
        let side = (OVERSAMPLING * quad.side()).clamp(STENCIL_SIDES.0, STENCIL_SIDES.1).round();
        let mut stencil = RgbImage::new(side as u32, side as u32);
        draw(&mut stencil, side);
        let flat =
            [(0.0, 0.0), (side, 0.0), (side, side), (0.0, side)].map(|(x, y)| Point::new(x, y));
        let Some(stencil_from_photo) = Homography::fit(&quad.0, &flat) else { return };
        let brightness = paper_of(photo, quad).map(f32::from).iter().sum::<f32>() / 3.0;
        let ink = inks[usize::from(brightness < DARK_PAPER)];
        let span = |axis: fn(Point) -> f32, limit: u32| {
            let values = quad.0.map(axis).into_iter();
            values.clone().fold(f32::MAX, f32::min) as u32
                ..(values.fold(0.0, f32::max).ceil() as u32).min(limit)
        };
        for y in span(|point| point.y, photo.height()) {
            for x in span(|point| point.x, photo.width()) {
                let at = stencil_from_photo.apply(Point::new(x as f32 + 0.5, y as f32 + 0.5));
                if at.x.min(at.y) >= 0.0 && at.x.max(at.y) <= side {
                    blend(photo.get_pixel_mut(x, y), ink, sample_rgb(&stencil, at)[0] / 255.0);
                }
            }
        }
    }
}

fn paper_of(photo: &RgbImage, cell: Quad) -> [u8; 3] {
    let inside = cell.middle(1.0 - 2.0 * PAPER_RIM);
    let places = (0..25).map(|index| inside.at((index % 5) as f32 / 4.0, (index / 5) as f32 / 4.0));
    let colours: Vec<[f32; 3]> = places.map(|at| sample_rgb(photo, at)).collect();
    [0, 1, 2].map(|channel| median(colours.iter().map(|colour| colour[channel])).round() as u8)
}

fn blend(pixel: &mut Rgb<u8>, ink: [u8; 3], share: f32) {
    for (value, ink) in pixel.0.iter_mut().zip(ink) {
        *value = (f32::from(*value) * (1.0 - share) + f32::from(ink) * share).round() as u8;
    }
}
