//! Draws into the photo. Each cell is drawn flat and then laid onto its own four corners, so it
//! follows the page.

use image::{Rgb, RgbImage};
use unpuzzle_sudoku::{Cell, Grid, Position};
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::stats::median;
use unpuzzle_vision::{Homography, Point, draw};

use crate::Reading;
use crate::mesh::Quad;

/// Inks for light and for dark paper.
const ANSWER: [[u8; 3]; 2] = [[0, 110, 70], [90, 230, 160]];
const MISTAKE: [[u8; 3]; 2] = [[205, 25, 30], [255, 110, 100]];
const WHITE: [u8; 3] = [255; 3];

impl Reading {
    /// Writes the missing digits into the photo. A wrong entry is ringed, and the right digit put
    /// beside it.
    ///
    /// `position` is the one read, or the user's correction of it. Grids of another size draw
    /// nothing.
    pub fn draw_solution(&self, photo: &mut RgbImage, position: &Position, solution: &Grid) {
        let filled = position.filled();
        if filled.size() != self.mesh.size() || solution.size() != self.mesh.size() {
            return;
        }
        for answer in solution.filled().filter(|answer| filled.get(answer.cell) != answer.digit) {
            let digit = answer.digit.to_string();
            if filled.get(answer.cell) == 0 {
                self.stamp(photo, answer.cell, ANSWER, |flat, side| {
                    draw::text_centred(
                        flat,
                        &digit,
                        Point::new(0.5, 0.5) * side,
                        0.76 * side,
                        WHITE,
                    );
                });
            } else {
                self.draw_mistakes(photo, &[answer.cell]);
                self.stamp(photo, answer.cell, ANSWER, |flat, side| {
                    let centre = Point::new(0.77, 0.23) * side;
                    draw::label(flat, &digit, centre, 0.34 * side, [0; 3], WHITE);
                });
            }
        }
    }

    /// Rings these cells in the photo, and gives nothing away.
    pub fn draw_mistakes(&self, photo: &mut RgbImage, cells: &[Cell]) {
        for &cell in cells.iter().filter(|&&cell| self.position().shape().contains(cell)) {
            self.stamp(photo, cell, MISTAKE, |flat, side| {
                draw::circle(flat, Point::new(0.5, 0.5) * side, 0.43 * side, 0.07 * side, WHITE);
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
        let side = (1.5 * quad.side()).clamp(16.0, 1024.0).round();
        let mut stencil = RgbImage::new(side as u32, side as u32);
        draw(&mut stencil, side);
        let flat =
            [(0.0, 0.0), (side, 0.0), (side, side), (0.0, side)].map(|(x, y)| Point::new(x, y));
        let Some(stencil_from_photo) = Homography::fit(&quad.0, &flat) else { return };
        let ink = inks[usize::from(is_dark(photo, quad))];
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

fn is_dark(photo: &RgbImage, cell: Quad) -> bool {
    let places = (0..25)
        .map(|index| cell.at(0.14 + 0.18 * (index % 5) as f32, 0.14 + 0.18 * (index / 5) as f32));
    median(places.map(|at| sample_rgb(photo, at).iter().sum::<f32>() / 3.0)) < 85.0
}

fn blend(pixel: &mut Rgb<u8>, ink: [u8; 3], share: f32) {
    for (value, ink) in pixel.0.iter_mut().zip(ink) {
        *value = (f32::from(*value) * (1.0 - share) + f32::from(ink) * share).round() as u8;
    }
}
