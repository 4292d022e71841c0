//! Photographing a table: shadow, the card's wall, the print, then lens, light and sensor.

use std::f32::consts::TAU;

use rand::RngExt;
use rayon::prelude::*;
use unpuzzle_vision::{Homography, Point, Rgb, RgbImage, draw};

use super::artwork::Artwork;
use super::builder::{SceneBuilder, Stream};
use super::noise;
use super::scatter::LaidPiece;
use super::table::Table;
use crate::pictures::stencil::Stencil;

const CARDBOARD: [f32; 3] = [128.0, 114.0, 96.0];
/// In piece sides.
const SEAM_WIDTH: f32 = 0.015;
/// Walls and shadows are swept out by this many copies of the outline.
const SWEEP_STEPS: u8 = 3;
/// In thicknesses of the card: a lamp about half way up.
const SHADOW_LENGTHS: std::ops::Range<f32> = 0.6..1.2;
/// How photos differ in brightness, as shares of the uneven light.
const EXPOSURES: std::ops::Range<f32> = -0.15..0.15;
/// A shadow's soft edge, in thicknesses of the card.
const PENUMBRA: f32 = 0.3;
/// The share of the uneven light that is a slope away from the lamp,
const LAMP_SLOPE: f32 = 0.35;
/// and the share that darkens the corners.
const VIGNETTE: f32 = 0.3;
/// The standard deviation of the difference of two uniform bytes.
const BYTES_DEVIATION: f32 = 104.5;

pub(super) fn photograph(
    table: &Table,
    artwork: &Artwork,
    options: &SceneBuilder,
    index: usize,
) -> RgbImage {
    let mut random = options.random(Stream::Light(index));
    let away_from_lamp = Point::from_angle(random.random_range(0.0..TAU));
    let shadow_reach = away_from_lamp * options.thickness * random.random_range(SHADOW_LENGTHS);
    let (width, height) = table.camera.size;
    let mut photo = RgbImage::from_pixel(width, height, Rgb(options.background));

    let stencils: Vec<_> = table
        .pieces
        .par_iter()
        .map(|piece| stencils(table, piece, options, shadow_reach))
        .collect();
    for [shadow, ..] in &stencils {
        shadow.paint(&mut photo, options.shadow, |_| [0.0; 3]);
    }
    // A joined piece's wall lies under its neighbour's face.
    let pieces = || table.pieces.iter().zip(&stencils);
    let joined = || pieces().filter(|(piece, _)| piece.area.is_some());
    joined().for_each(|(_, [_, wall, _])| wall.paint(&mut photo, 1.0, |_| CARDBOARD));
    // Where soft edges meet, the wall shows through until the faces have had three coats.
    for (piece, [_, wall, face]) in pieces().chain(joined()).chain(joined()) {
        let puzzle_from_photo =
            table.photo_from_puzzle(piece, options.thickness).inverse().unwrap_or_default();
        if piece.area.is_none() {
            wall.paint(&mut photo, 1.0, |_| CARDBOARD);
        }
        face.paint(&mut photo, 1.0, |at| artwork.colour_at(puzzle_from_photo.apply(at)));
    }
    for (piece, _) in joined() {
        let photo_from_puzzle = table.photo_from_puzzle(piece, options.thickness);
        let seam: Vec<Point> =
            piece.outline.iter().map(|&at| photo_from_puzzle.apply(at)).collect();
        let width = SEAM_WIDTH * options.piece_pixels as f32;
        // Each seam is drawn from both its sides.
        draw::polygon(&mut photo, &seam, width, draw::Paint::new([0; 3], options.seams / 2.0));
    }
    let exposure = 1.0 + options.uneven_light * random.random_range(EXPOSURES);
    expose(&photo, options, away_from_lamp, exposure, random.random())
}

/// Where a piece's shadow, wall and face fall in the photo.
fn stencils(
    table: &Table,
    piece: &LaidPiece,
    options: &SceneBuilder,
    shadow_reach: Point,
) -> [Stencil; 3] {
    let seen = |photo_from_puzzle: Homography| {
        piece.outline.iter().map(|&p| photo_from_puzzle.apply(p)).collect()
    };
    let sweep = |at: &dyn Fn(f32) -> Homography| -> Vec<Vec<Point>> {
        (0..SWEEP_STEPS).map(|step| seen(at(f32::from(step) / f32::from(SWEEP_STEPS)))).collect()
    };
    let shadow = sweep(&|share| {
        let shift = Homography::translation(shadow_reach * (1.0 - share));
        table.camera.photo_from_table(0.0) * shift * piece.table_from_puzzle
    });
    let wall = sweep(&|share| table.photo_from_puzzle(piece, options.thickness * share));
    let face: Vec<Point> = seen(table.photo_from_puzzle(piece, options.thickness));
    let softness = (PENUMBRA * options.thickness * options.piece_pixels as f32).ceil() as u32;
    let size = table.camera.size;
    [
        Stencil::soft(&shadow, softness, size),
        Stencil::soft(&wall, 0, size),
        Stencil::new(&face, size),
    ]
}

/// Blurs slightly, as a lens does, dims towards one side and the corners, and adds noise.
fn expose(
    sharp: &RgbImage,
    options: &SceneBuilder,
    away_from_lamp: Point,
    exposure: f32,
    seed: u32,
) -> RgbImage {
    let (width, height) = (sharp.width() as usize, sharp.height() as usize);
    let middle = Point::new(width as f32, height as f32) / 2.0;
    // The light is a sum of a term in x and a term in y.
    let dimming = |offset: f32, slope: f32| {
        let share = offset / middle.length();
        options.uneven_light * (LAMP_SLOPE * share * slope + VIGNETTE * share * share)
    };
    let by_column: Vec<f32> =
        (0..3 * width).map(|i| dimming((i / 3) as f32 - middle.x, away_from_lamp.x)).collect();
    let noise_scale = options.noise / BYTES_DEVIATION;

    let mut photo = sharp.clone();
    let line = |y: usize| &sharp.as_raw()[3 * width * y..][..3 * width];
    photo.par_chunks_mut(3 * width).enumerate().for_each(|(y, row)| {
        let (above, here, below) =
            (line(y.saturating_sub(1)), line(y), line((y + 1).min(height - 1)));
        let light = exposure - dimming(y as f32 - middle.y, away_from_lamp.y);
        for (i, level) in row.iter_mut().enumerate() {
            let beside = |other: usize| u16::from(*here.get(other).unwrap_or(&here[i]));
            let around = u16::from(above[i])
                + u16::from(below[i])
                + beside(i.wrapping_sub(3))
                + beside(i + 3);
            let blurred = f32::from(around + 4 * u16::from(here[i])) / 8.0;
            let [a, b, ..] = noise::hash(seed, i as u32, y as u32).to_le_bytes();
            *level = (blurred * (light - by_column[i])
                + (f32::from(a) - f32::from(b)) * noise_scale
                + 0.5) as u8;
        }
    });
    photo
}
