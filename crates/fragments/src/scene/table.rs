//! Photos of torn pages, scattered on a table.

use std::f64::consts::TAU;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use unpuzzle_pieces::contour;
use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::{Homography, Point, Rgb, RgbImage, polygon, stats};

use super::ripple::Ripple;
use super::tear::{Part, Tearing, tear};
use super::truth::{Origin, Scene};
use crate::model::Fragment;

/// The colour of the inside of a sheet.
const BARE: [f32; 3] = [252.0, 251.0, 247.0];
/// The room round each fragment, and the length of its shadow, as shares of a typical one's width.
const ROOM: f32 = 0.11;
const SHADOW: f32 = 0.012;
/// Fragments are laid in rows that fill about this many times their height.
const SHAPE: f32 = 1.6;
/// The camera's height, in diagonals of the photo: a phone's main lens.
const HEIGHT: f32 = 0.7;

/// How the fragments are photographed.
#[derive(Clone, Copy, Debug)]
pub struct Table {
    /// The fragments are shared evenly between this many.
    pub photos: usize,
    /// Of its wood.
    pub colour: [u8; 3],
    /// The camera's angle from straight down, in degrees.
    pub tilt: f32,
    /// The scale of the nearest photo over that of the furthest.
    pub zoom: f32,
    /// The share by which the light differs across a photo, and between photos.
    pub uneven_light: f32,
}

impl Table {
    /// Dark wood, and a phone held with care.
    pub fn in_photos(photos: usize) -> Self {
        Self { photos, colour: [74, 50, 38], tilt: 1.5, zoom: 1.03, uneven_light: 0.1 }
    }
}

/// Tears the pages, mixes the fragments, and photographs them, each turned at random.
pub fn torn(pages: &[RgbImage], tearing: Tearing, table: Table, seed: u64) -> Scene {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (mut parts, mut neighbours) = (Vec::new(), Vec::new());
    for (page, image) in pages.iter().enumerate() {
        let size = Point::new(image.width() as f32, image.height() as f32);
        let (own, pairs) = tear(size, tearing, rng);
        neighbours.extend(pairs.into_iter().map(|pair| pair.map(|part| part + parts.len())));
        parts.extend(own.into_iter().map(|part| (page, part)));
    }
    let pixels = stats::mean(pages.iter().map(|page| page.width() as f32 * page.height() as f32));
    let typical = (pixels / tearing.count.max(1) as f32).sqrt();
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.shuffle(rng);
    order.truncate(parts.len().saturating_sub(tearing.lost));
    let mut scene = Scene::default();
    let photos = table.photos.clamp(1, order.len().max(1));
    for photo in 0..photos {
        let batch = &order[photo * order.len() / photos..(photo + 1) * order.len() / photos];
        let batch: Vec<&(usize, Part)> = batch.iter().map(|&index| &parts[index]).collect();
        let scale = table.zoom.powf(-(photo as f32) / (photos - 1).max(1) as f32);
        photograph(&mut scene, pages, &batch, table, [scale, typical], rng);
    }
    let place = |part: usize| order.iter().position(|&other| other == part);
    let kept = neighbours.into_iter().filter_map(|[a, b]| Some([place(a)?, place(b)?]));
    scene.neighbours = kept.collect();
    scene
}

/// Turns each part and lays them in loose rows. Gives each one's way from its page to the table,
/// and the size of the table.
fn scatter(parts: &[&(usize, Part)], room: f32, rng: &mut ChaCha8Rng) -> (Vec<Homography>, Point) {
    let mut turned = |part: &Part| {
        let turn = Homography::rotation(rng.random_range(0.0..TAU));
        let points: Vec<Point> = part.inside.iter().map(|&at| turn.apply(at)).collect();
        let (low, high) = polygon::bounds(&points);
        let room = Point::new(room, room);
        (Homography::translation(room - low) * turn, high - low + room * 2.0)
    };
    let boxes: Vec<(Homography, Point)> = parts.iter().map(|(_, part)| turned(part)).collect();
    let rows = boxes.chunks((boxes.len() as f32 * SHAPE).sqrt().round().max(1.0) as usize);
    let size_of = |row: &[(Homography, Point)]| {
        let heights = row.iter().map(|(_, size)| size.y);
        Point::new(row.iter().map(|(_, size)| size.x).sum(), heights.fold(0.0, f32::max))
    };
    let width = rows.clone().map(|row| size_of(row).x).fold(0.0, f32::max);
    let (mut places, mut top) = (Vec::new(), room);
    for row in rows {
        let filled = size_of(row);
        let spare = (width - filled.x) / row.len() as f32;
        let mut left = room;
        for &(in_box, size) in row {
            let play = Point::new(spare * rng.random::<f32>(), (filled.y - size.y) / 2.0);
            places.push(Homography::translation(Point::new(left, top) + play) * in_box);
            left += size.x + spare;
        }
        top += filled.y;
    }
    (places, Point::new(width + 2.0 * room, top + room))
}

/// The way from a table of this size to a photo that holds all of it, and the photo's size.
fn camera(size: Point, tilt: f32, scale: f32, rng: &mut ChaCha8Rng) -> (Homography, Point) {
    let (sine, cosine) = f64::from(tilt).to_radians().sin_cos();
    let (axis, height) = (rng.random_range(0.0..TAU), f64::from(HEIGHT * size.length()));
    let view = Homography::scaling(scale.into(), scale.into())
        * Homography::rotation(-axis)
        * Homography::from_rows([[cosine, 0.0, 0.0], [0.0, 1.0, 0.0], [sine / height, 0.0, 1.0]])
        * Homography::rotation(axis)
        * Homography::translation(size / -2.0);
    let corners = Fragment::rectangle(0, Point::ZERO, size.x, size.y).outline;
    let (low, high) = polygon::bounds(&corners.iter().map(|&p| view.apply(p)).collect::<Vec<_>>());
    (Homography::translation(-low) * view, high - low)
}

/// Adds a photo of these parts, each with the index of its page. `typical` is a part's width.
fn photograph(
    scene: &mut Scene,
    pages: &[RgbImage],
    parts: &[&(usize, Part)],
    table: Table,
    [scale, typical]: [f32; 2],
    rng: &mut ChaCha8Rng,
) {
    let (places, size) = scatter(parts, ROOM * typical, rng);
    let (photo_from_table, size) = camera(size, table.tilt, scale, rng);
    let mut vary = |by: f32| rng.random_range(-by..by) * table.uneven_light;
    let (exposure, fall) = (0.95 + vary(0.5), Point::new(vary(1.0), vary(1.0)) / size.length());
    let tint = [1.0 + vary(0.25), 1.0, 1.0 + vary(0.25)];

    let grain = [0.7, 3.0].map(|wave| Ripple::new(rng, wave * typical, 0.25));
    let bow = Ripple::new(rng, 3.0 * typical, 2.0);
    let mut photo = RgbImage::from_fn(size.x as u32, size.y as u32, |x, y| {
        let across = y as f32 + 0.06 * typical * bow.at(x as f32 + 0.5 * y as f32);
        let shade = 1.0 + 0.05 * grain[0].at(across) + 0.01 * grain[1].at(x as f32 + 9.0 * across);
        Rgb(table.colour.map(|value| (f32::from(value) * shade) as u8))
    });
    for (&(page, part), table_from_page) in parts.iter().zip(places) {
        let photo_from_page = photo_from_table * table_from_page;
        let outline = lay(&mut photo, &pages[*page], part, photo_from_page, typical * scale);
        scene.fragments.push(Fragment { picture: scene.photos.len(), outline });
        let deepest = stats::best_by(&part.inside, |&&at| part.depths(at)[1]);
        scene.origins.push(Origin {
            page: *page,
            page_from_picture: photo_from_page.inverse().unwrap_or_default(),
            centre: photo_from_page.apply(deepest.copied().unwrap_or_default()),
        });
    }
    for (x, y, pixel) in photo.enumerate_pixels_mut() {
        let light = exposure + fall.dot(Point::new(x as f32, y as f32) - size / 2.0);
        let noise = rng.random::<u32>().to_le_bytes().map(|byte| f32::from(byte) / 64.0 - 1.5);
        pixel.0 = std::array::from_fn(|c| (f32::from(pixel[c]) * light * tint[c] + noise[c]) as u8);
    }
    scene.photos.push(photo);
}

/// Paints a part and its shadow, and gives its outline. `typical` is a part's width.
fn lay(
    photo: &mut RgbImage,
    page: &RgbImage,
    part: &Part,
    photo_from_page: Homography,
    typical: f32,
) -> Vec<Point> {
    let inside: Vec<Point> = part.inside.iter().map(|&at| photo_from_page.apply(at)).collect();
    let (low, high) = polygon::bounds(&inside);
    let room = Point::new(ROOM, ROOM) * typical;
    let (corner, size) = (low - room, high - low + room * 2.0);
    let (left, top) = (corner.x as u32, corner.y as u32);
    let corner = Point::new(left as f32, top as f32);
    let page_from_box =
        photo_from_page.inverse().unwrap_or_default() * Homography::translation(corner);
    let on_page =
        |x: usize, y: usize| page_from_box.apply(Point::new(x as f32 + 0.5, y as f32 + 0.5));
    let (width, height) = (size.x as usize, size.y as usize);
    let shares = Raster::from_fn(width, height, |x, y| {
        part.depths(on_page(x, y)).map(|d| (d + 0.5).clamp(0.0, 1.0))
    });
    let paper = Raster::from_fn(width, height, |x, y| shares.get(x, y)[0]);
    let (shadow, fall) = (paper.blurred().blurred(), Point::new(0.6, 0.8) * (SHADOW * typical));
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let Some(pixel) = photo.get_pixel_mut_checked(left + x as u32, top + y as u32) else {
            continue;
        };
        let [paper, print] = shares.get(x, y);
        let lit = 1.0 - 0.3 * shadow.at(Point::new(x as f32, y as f32) - fall);
        let ink = if print > 0.0 { sample_rgb(page, on_page(x, y)) } else { BARE };
        pixel.0 = std::array::from_fn(|c| {
            (f32::from(pixel[c]) * lit * (1.0 - paper) + BARE[c] * (paper - print) + ink[c] * print)
                as u8
        });
    }
    contour::largest(&paper).unwrap_or_default().into_iter().map(|point| point + corner).collect()
}
