//! A set as someone would photograph it who lets the photos overlap.

use std::path::Path;

use rayon::prelude::*;
use unpuzzle_jigsaw::project::{Jigsaw, PhotoFile};
use unpuzzle_jigsaw::{Assembly, Piece};
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::{Homography, Observer, Point, Rgb, RgbImage, decode, encode_jpeg, read_file};

use super::truth::Set;

/// What a shot shows of a wide photo, clockwise from the shot's top left, in shares of the width
/// and height.
type View = [(f32, f32); 4];

/// Straight on.
const LEFT: View = [(0.0, 0.0), (0.67, 0.0), (0.67, 1.0), (0.0, 1.0)];
/// With the camera turned and tilted.
const RIGHT: View = [(0.33, 1.06), (0.33, -0.06), (1.0, 0.0), (1.0, 1.0)];

/// Solves from two shots of each photo, which share its middle third. Each label moves to the shot
/// in which its piece counts, and the other sightings are given as clutter.
pub fn solve(
    folder: &Path,
    set: &mut Set,
    observer: &dyn Observer,
) -> anyhow::Result<(Vec<Piece>, Assembly)> {
    let shots =
        set.images.par_iter().map(|image| two_shots(&decode(&read_file(folder.join(image))?)?));
    let (shots, moves): (Vec<_>, Vec<_>) =
        shots.collect::<anyhow::Result<Vec<_>>>()?.into_iter().flatten().unzip();
    let names: Vec<String> = (0..shots.len()).map(|index| index.to_string()).collect();
    let files: Vec<PhotoFile> =
        names.iter().zip(shots).map(|(name, shot)| PhotoFile::in_memory(name, shot)).collect();
    let (mut jigsaw, skipped) = Jigsaw::from_photos(&files, observer)?;
    anyhow::ensure!(skipped.is_empty(), "a shot was left out: {}", skipped[0]);
    jigsaw.solve(observer)?;

    let present = jigsaw.present_pieces();
    for label in &mut set.pieces {
        let Some(photo) = set.images.iter().position(|image| *image == label.image) else {
            continue;
        };
        let [left, right] =
            [2 * photo, 2 * photo + 1].map(|shot| label.moved_to(&names[shot], &moves[shot]));
        let counts_on_the_left =
            present.iter().any(|&piece| left.lies_in(&jigsaw.pieces()[piece], &names));
        *label = if counts_on_the_left { left } else { right };
    }
    set.images = names;
    let mut assembly = jigsaw.assembly().cloned().unwrap_or_default();
    assembly.clutter =
        (0..jigsaw.pieces().len()).filter(|piece| present.binary_search(piece).is_err()).collect();
    Ok((jigsaw.pieces().to_vec(), assembly))
}

/// Each as a JPEG, with where the photo's points went.
fn two_shots(photo: &RgbImage) -> anyhow::Result<[(Vec<u8>, Homography); 2]> {
    Ok([shot(photo, LEFT, 1.0, 1.0)?, shot(photo, RIGHT, 0.85, 0.85)?])
}

fn shot(
    photo: &RgbImage,
    view: View,
    zoom: f32,
    exposure: f32,
) -> anyhow::Result<(Vec<u8>, Homography)> {
    let (width, height) = (photo.width() as f32, photo.height() as f32);
    // A tall photo is split into a top and a bottom.
    let corners = view.map(|(along, across)| match width < height {
        true => Point::new((1.0 - across) * width, along * height),
        false => Point::new(along * width, across * height),
    });
    let [right, bottom] =
        [1, 3].map(|corner| (zoom * corners[0].distance(corners[corner])).round());
    let frame =
        [(0.0, 0.0), (right, 0.0), (right, bottom), (0.0, bottom)].map(|(x, y)| Point::new(x, y));
    let both_ways =
        Homography::fit(&frame, &corners).and_then(|back| Some((back, back.inverse()?)));
    let (photo_from_shot, shot_from_photo) =
        both_ways.ok_or_else(|| anyhow::anyhow!("the photo is too small"))?;
    let pixels = RgbImage::from_fn(right as u32, bottom as u32, |x, y| {
        let colour =
            sample_rgb(photo, photo_from_shot.apply(Point::new(x as f32 + 0.5, y as f32 + 0.5)));
        Rgb(colour.map(|level| (level * exposure).round() as u8))
    });
    Ok((encode_jpeg(&pixels, 92)?, shot_from_photo))
}
