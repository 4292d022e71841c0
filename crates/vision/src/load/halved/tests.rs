use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, Rgb};

use super::*;
use crate::{decode, decode_pages, resize};

/// Smooth colours under sharp stripes.
fn picture(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        let stripe = if (x + 2 * y) % 7 < 3 { 60 } else { 0 };
        Rgb([40 + x % 128, 150 - y % 128, 90].map(|level| (level + stripe) as u8))
    })
}

fn saved(picture: impl Into<DynamicImage>, orientation: u8) -> Vec<u8> {
    let (mut file, picture) = (Vec::new(), picture.into());
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 95);
    let exif = [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation][..], &[0; 7]];
    encoder.set_exif_metadata(exif.concat()).unwrap();
    picture.write_with_encoder(encoder).unwrap();
    file
}

/// The largest difference, in levels, from halving what the whole decoder gives.
fn error(level: Level, file: &[u8]) -> u8 {
    let (halved, whole) =
        (Halved::decode(level, file, |_, _| true).unwrap(), decode(file).unwrap());
    assert_eq!(halved.whole_size, whole.dimensions());
    let (ours, plain) = (halved.to_rgb(), resize(&whole, whole.width() / 2, whole.height() / 2));
    assert_eq!(ours.dimensions(), plain.dimensions());
    assert!(ours.enumerate_pixels().all(|(x, y, pixel)| pixel.0 == halved.colour(x, y)));
    ours.iter().zip(plain.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn it_agrees_with_the_whole_decoder_any_way_up() {
    for level in [Level::new(), Level::baseline()] {
        for orientation in 1..=8 {
            let colour = picture(70, 42);
            let grey = DynamicImage::from(colour.clone()).into_luma8();
            assert!(error(level, &saved(colour, orientation)) <= 3, "{orientation}");
            assert!(error(level, &saved(grey, orientation)) <= 1, "{orientation}");
        }
    }
}

/// The fixture is `picture(70, 42)` as libjpeg-turbo saves it at quality 90: turned by EXIF, with
/// its chroma halved both ways, its own Huffman codes, and a restart marker after three units.
#[test]
fn it_reads_halved_chroma_and_restart_markers() {
    assert!(error(Level::new(), include_bytes!("restarts.jpg")) <= 6);
}

#[test]
fn a_cut_off_file_is_left_alone_and_a_damaged_one_does_no_harm() {
    let file = include_bytes!("restarts.jpg");
    for length in (0..file.len() - 2).rev().step_by(5) {
        assert!(Halved::decode(Level::new(), &file[..length], |_, _| true).is_none(), "{length}");
    }
    for place in (0..file.len()).step_by(3) {
        let mut damaged = file.to_vec();
        damaged[place] ^= 0x11 << (place % 4);
        if let Some(halved) = Halved::decode(Level::new(), &damaged, |_, _| true) {
            assert_eq!(halved.to_rgb().width(), halved.whole_size.0 / 2);
        }
    }
}

#[test]
fn a_drafted_photo_gives_every_pixel_when_asked() {
    let file = saved(picture(71, 43), 6);
    assert!(decode_pages(&file).unwrap().photo(0).unwrap().unwrap().halved().is_none());
    let halved = Halved::decode(Level::new(), &file, |_, _| true).unwrap();
    let photo = crate::photo::Photo::drafted(&file, halved).into_owned();
    assert_eq!(photo.at_least(0.5).0.dimensions(), (21, 35));
    assert_eq!(photo.at_least(0.6), (&decode(&file).unwrap(), 1.0));
}

#[test]
fn a_photo_to_shrink_is_halved_only_if_that_leaves_enough() {
    let file = saved(picture(70, 42), 6);
    let photo = |side| decode_pages(&file).unwrap().photo_to_shrink(0, side).unwrap().unwrap();
    let seen = |side| (photo(side).halved().is_some(), photo(side).shrunk(side).dimensions());
    assert_eq!(
        [10, 35, 36, 99].map(seen),
        [(true, (6, 10)), (true, (21, 35)), (false, (22, 36)), (false, (42, 70))]
    );
}
