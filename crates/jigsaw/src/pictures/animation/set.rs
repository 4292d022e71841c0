//! The still part of the animation: the photos on the left, room for the picture on the right.

use image::imageops::replace;
use unpuzzle_vision::stats::median_or;
use unpuzzle_vision::{Homography, Point, Rgb, RgbImage, resize};

use super::flight::Flight;
use crate::pictures::album::Album;
use crate::pictures::colours::PAPER;
use crate::pictures::layout::Layout;
use crate::pictures::scale::scaling;
use crate::report::steps;
use crate::state::Jigsaw;

// Lengths in pixels.
const TABLE_WIDTH: f32 = 480.0;
const PICTURE_WIDTH: f32 = 600.0;
const TALLEST: f32 = 600.0;
const PAD: f32 = 12.0;
const BETWEEN_PHOTOS: f32 = 2.0;
/// Cutouts have this many pixels to one of the film, so that turning does not blur them.
const OVERSAMPLING: f32 = 1.3;
/// A longer photo than this is tiled as if it were not, or it would squeeze the rest.
const MOST_ASPECT: f32 = 5.0;

pub(super) struct Set<'a> {
    pub backdrop: RgbImage,
    pub flights: Vec<Flight<'a>>,
}

impl<'a> Set<'a> {
    pub fn new(jigsaw: &'a Jigsaw, album: &Album) -> Self {
        let layout = Layout::of(jigsaw);
        let whole = Point::new(layout.width as f32, layout.height as f32);
        let scale = (PICTURE_WIDTH / whole.x).min(TALLEST / whole.y);
        let (picture, mosaic) = (whole * scale, Mosaic::new(jigsaw));
        let table = mosaic.size();
        let size = Point::new(table.x + picture.x + 3.0 * PAD, table.y.max(picture.y) + 2.0 * PAD);

        let mut backdrop = RgbImage::from_pixel(size.x as u32, size.y as u32, Rgb(PAPER));
        let film_from_photo =
            mosaic.paint(&mut backdrop, Point::new(PAD, (size.y - table.y) / 2.0), jigsaw, album);
        let film_from_picture =
            Homography::translation(Point::new(table.x + 2.0 * PAD, (size.y - picture.y) / 2.0))
                * scaling(scale);
        let flight = |index: usize| {
            let (piece, end) =
                (&jigsaw.pieces()[index], film_from_picture * layout.piece(index)?.transform);
            let cutout = album.cutout(index)?.shrunk(OVERSAMPLING * layout.side * scale);
            Some(Flight::new(piece, cutout, film_from_photo[piece.photo()], end, &backdrop))
        };
        let flights = steps(jigsaw).iter().filter_map(|step| flight(step.piece)).collect();
        Self { backdrop, flights }
    }
}

/// The photos in a grid of equal cells.
struct Mosaic {
    photos: Vec<usize>,
    per_row: usize,
    cell: Point,
}

impl Mosaic {
    fn new(jigsaw: &Jigsaw) -> Self {
        let photos = jigsaw.present_photos();
        let shapes = photos.iter().map(|&index| &jigsaw.photos()[index]);
        let aspect = median_or(shapes.map(|photo| photo.height as f32 / photo.width as f32), 1.0);
        let (aspect, count) = (aspect.clamp(1.0 / MOST_ASPECT, MOST_ASPECT), photos.len().max(1));
        let cell_width = |per_row: usize| {
            (TABLE_WIDTH / per_row as f32).min(TALLEST / count.div_ceil(per_row) as f32 / aspect)
        };
        let per_row =
            (1..=count).max_by(|&a, &b| cell_width(a).total_cmp(&cell_width(b))).unwrap_or(1);
        Self { photos, per_row, cell: Point::new(1.0, aspect) * cell_width(per_row) }
    }

    fn size(&self) -> Point {
        Point::new(
            self.cell.x * self.per_row as f32,
            self.cell.y * self.photos.len().div_ceil(self.per_row) as f32,
        )
    }

    /// Paints the photos from `origin` on, and returns for every photo the transform to where it
    /// lies.
    fn paint(
        &self,
        backdrop: &mut RgbImage,
        origin: Point,
        jigsaw: &Jigsaw,
        album: &Album,
    ) -> Vec<Homography> {
        let mut transforms = vec![Homography::IDENTITY; jigsaw.photos().len()];
        for (nth, &index) in self.photos.iter().enumerate() {
            let (width, height) =
                (jigsaw.photos()[index].width as f32, jigsaw.photos()[index].height as f32);
            let scale = ((self.cell.x - BETWEEN_PHOTOS) / width)
                .min((self.cell.y - BETWEEN_PHOTOS) / height);
            let size =
                Point::new((width * scale).round().max(1.0), (height * scale).round().max(1.0));
            let slot = Point::new(
                (nth % self.per_row) as f32 * self.cell.x,
                (nth / self.per_row) as f32 * self.cell.y,
            );
            let corner = origin + slot + (self.cell - size) / 2.0;
            let corner = Point::new(corner.x.round(), corner.y.round());
            if let Some(thumbnail) = album.thumbnail(index) {
                replace(
                    backdrop,
                    &resize(thumbnail, size.x as u32, size.y as u32),
                    corner.x as i64,
                    corner.y as i64,
                );
            }
            transforms[index] = Homography::translation(corner)
                * Homography::scaling((size.x / width).into(), (size.y / height).into());
        }
        transforms
    }
}
