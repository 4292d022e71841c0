use std::io::Cursor;

use ::tiff::encoder::{TiffEncoder, colortype};
use ::tiff::tags::Tag;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, Rgba, RgbaImage};

use super::*;

const RASTER: [ImageFormat; 5] =
    [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP, ImageFormat::Gif, ImageFormat::Bmp];

/// 96 x 64, blue but for a red top left quarter.
fn flag() -> RgbImage {
    RgbImage::from_fn(96, 64, |x, y| {
        Rgb(if x < 48 && y < 32 { [220, 20, 20] } else { [20, 20, 220] })
    })
}

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn tiff_of(write: impl FnOnce(&mut TiffEncoder<&mut Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    write(&mut TiffEncoder::new(&mut file).unwrap());
    file.into_inner()
}

fn every_format() -> Vec<Vec<u8>> {
    let others = [
        tiff_of(|file| file.write_image::<colortype::RGB8>(96, 64, &flag()).unwrap()),
        #[cfg(feature = "heic")]
        heifer::encode_rgb8(96, 64, &flag(), &heifer::EncodeOptions::default()).unwrap(),
    ];
    RASTER.iter().map(|&format| saved(flag(), format)).chain(others).collect()
}

fn assert_is_flag(picture: &RgbImage) {
    assert_eq!(picture.dimensions(), (96, 64));
    for at in [(10, 10), (80, 10), (10, 50)] {
        assert!(
            picture[at].0.iter().zip(flag()[at].0).all(|(a, b)| a.abs_diff(b) < 12),
            "{:?}",
            picture[at]
        );
    }
}

#[test]
fn every_format_gives_the_same_picture() {
    for file in every_format() {
        assert_is_flag(&decode(&file).unwrap());
    }
    assert_is_flag(
        &decode(&saved(DynamicImage::from(flag()).into_rgb16(), ImageFormat::Png)).unwrap(),
    );
}

#[test]
fn exif_orientation_is_applied() {
    let turn_clockwise = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 95);
    encoder.set_exif_metadata(turn_clockwise.to_vec()).unwrap();
    encoder.encode_image(&image::imageops::rotate270(&flag())).unwrap();
    assert_is_flag(&decode(&file).unwrap());
}

#[test]
fn transparency_is_laid_on_white() {
    let picture = RgbaImage::from_fn(3, 1, |x, _| Rgba([0, 0, 0, [0, 128, 255][x as usize]]));
    let flat = decode(&saved(picture, ImageFormat::Png)).unwrap();
    assert_eq!(flat.as_raw(), &[255, 255, 255, 127, 127, 127, 0, 0, 0]);
}

#[test]
fn a_light_drawing_is_laid_on_black() {
    let picture = RgbaImage::from_fn(3, 1, |x, _| Rgba([240, 240, 240, [0, 128, 255][x as usize]]));
    let flat = decode(&saved(picture, ImageFormat::Png)).unwrap();
    assert_eq!(flat.as_raw(), &[0, 0, 0, 120, 120, 120, 240, 240, 240]);
}

#[test]
fn a_jpeg_may_lack_its_end_marker_but_nothing_more() {
    let file = saved(flag(), ImageFormat::Jpeg);
    assert_eq!(decode(&file[..file.len() - 2]).unwrap(), decode(&file).unwrap());
    assert!(matches!(decode(&file[..file.len() - 12]), Err(LoadError::CutOff("JPEG"))));
}

#[test]
fn each_page_of_a_tiff_is_a_picture_whatever_its_colours() {
    let is_red = || flag().pixels().map(|pixel| pixel[0] > 100).collect::<Vec<bool>>().into_iter();
    let file = tiff_of(|file| {
        let mut thumbnail = file.new_image::<colortype::Gray8>(1, 1).unwrap();
        thumbnail.encoder().write_tag(Tag::NewSubfileType, 1_u32).unwrap();
        thumbnail.write_data(&[0]).unwrap();

        let mut turned = file.new_image::<colortype::RGB16>(64, 96).unwrap();
        turned.encoder().write_tag(Tag::Orientation, 6_u16).unwrap();
        turned
            .write_data(&DynamicImage::from(image::imageops::rotate270(&flag())).into_rgb16())
            .unwrap();

        let mut palette = [20_u16 << 8; 3 * 256];
        (palette[7], palette[512 + 200]) = (220 << 8, 220 << 8);
        let mut indexed = file.new_image::<colortype::Gray8>(96, 64).unwrap();
        indexed.encoder().write_tag(Tag::PhotometricInterpretation, 3_u16).unwrap();
        indexed.encoder().write_tag(Tag::ColorMap, &palette[..]).unwrap();
        indexed
            .write_data(&is_red().map(|red| if red { 7 } else { 200 }).collect::<Vec<u8>>())
            .unwrap();

        let inks = is_red().flat_map(|red| if red { [0, 232, 232, 35] } else { [232, 232, 0, 35] });
        file.write_image::<colortype::CMYK8>(96, 64, &inks.collect::<Vec<u8>>()).unwrap();

        let mut video = file.new_image::<colortype::YCbCr8>(96, 64).unwrap();
        video.encoder().write_tag(Tag::ChromaSubsampling, &[1_u16, 1][..]).unwrap();
        let samples = is_red().flat_map(|red| if red { [80, 94, 228] } else { [43, 228, 112] });
        video.write_data(&samples.collect::<Vec<u8>>()).unwrap();
    });
    let pages = decode_pages(&file).unwrap();
    assert_eq!(pages.len(), 4);
    pages.for_each(|page| assert_is_flag(&page.unwrap()));
}

#[test]
fn a_cut_off_file_is_an_error() {
    for file in every_format() {
        for length in [0, 3, 20, file.len() / 2, file.len() * 4 / 5] {
            assert!(
                decode(&file[..length]).is_err(),
                "{:?} cut to {length} bytes",
                Format::of(&file)
            );
        }
    }
}

#[test]
fn a_damaged_file_is_an_error_or_a_picture_within_the_limit() {
    for file in every_format() {
        for place in (0..file.len().min(400)).step_by(3) {
            let mut damaged = file.clone();
            damaged[place] ^= 0x11;
            assert!(
                decode(&damaged).map_or(true, |picture| picture.len() as u64 <= 3 * MAX_PIXELS)
            );
        }
    }
}

#[test]
fn the_pixel_limit_is_checked_from_the_header() {
    let mut file = saved(flag(), ImageFormat::Jpeg);
    let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    file[frame + 5..frame + 9].copy_from_slice(&[0x75, 0x30, 0x75, 0x30]);
    assert!(matches!(decode(&file), Err(LoadError::TooManyPixels(30_000, 30_000))));
}

#[test]
fn formats_that_are_not_read_are_named() {
    let message = |bytes: &[u8]| decode(bytes).unwrap_err().to_string();
    assert!(message(b"\0\0\0\x18ftypavif\0\0\0\0mif1miaf").starts_with("AVIF"));
    assert!(message(b"\xff\x0a\0\0").starts_with("JPEG XL"));
    assert!(message(b"<?xml version=\"1.0\"?><svg/>").starts_with("SVG"));
    assert!(message(b"P5\n# scanned\n2 1\n255\n\xff\0").starts_with("PGM"));
    assert!(!is_image(b"P5\n10 00\n00 20\n03 00\n00 04\n"));
    assert!(!is_image(b"BM3..7....6..195....98....6.8...6...3"));
}

#[cfg(feature = "pdf")]
#[test]
fn each_page_of_a_pdf_is_a_picture() {
    let document = |pages: usize| {
        let kids: String = (0..pages).map(|page| format!("{} 0 R ", page + 4)).collect();
        let mut text = format!(
            "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n\
             2 0 obj<</Type/Pages/Count {pages}/Kids[{kids}]>>endobj\n\
             3 0 obj<</Length 16>>stream\n0 0 50 100 re f \nendstream endobj\n"
        );
        for page in 0..pages {
            let contents = if page == 1 { "/Contents 3 0 R" } else { "" };
            text += &format!(
                "{} 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 100]{contents}>>endobj\n",
                page + 4
            );
        }
        (text + "trailer<</Root 1 0 R>>\n%%EOF\n").into_bytes()
    };
    let file = document(2);
    let pages: Vec<RgbImage> = decode_pages(&file).unwrap().map(Result::unwrap).collect();
    assert_eq!(pages.iter().map(|page| page[(100, 100)][0]).collect::<Vec<_>>(), [255, 0]);
    assert_eq!(pages[1].dimensions(), (2400, 1200));
    assert!(matches!(decode(&file[..file.len() - 40]), Err(LoadError::CutOff("PDF"))));
    assert!(matches!(decode(&document(MAX_PAGES + 1)), Err(LoadError::TooManyPages(_))));
}

#[cfg(feature = "pdf")]
#[test]
fn a_pdf_page_that_would_take_for_ever_is_given_up() {
    const DEPTH: usize = 12;
    let stream = |number: usize, entries: &str, contents: &str| {
        format!(
            "{number} 0 obj<<{entries}/Length {}>>stream\n{contents}\nendstream endobj\n",
            contents.len()
        )
    };
    let mut text = "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n\
        2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n\
        3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Resources<</XObject<</F 5 0 R>>>>/Contents 4 0 R>>endobj\n"
        .to_owned();
    text += &stream(4, "", "/F Do");
    for form in 5..5 + DEPTH {
        let entries =
            format!("/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</F {} 0 R>>>>", form + 1);
        text += &stream(form, &entries, &"/F Do ".repeat(10));
    }
    text += "trailer<</Root 1 0 R>>\n%%EOF\n";
    let patience = std::time::Duration::from_millis(100);
    let page =
        pdf::Document::open(text.as_bytes(), patience).and_then(|mut document| document.render(0));
    assert!(page.unwrap_err().to_string().contains("to draw"));
}
