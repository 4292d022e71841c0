//! The loader, on files of every format that are made here.

use std::io::Cursor;

use ::tiff::encoder::{TiffEncoder, colortype};
use ::tiff::tags::Tag;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, Rgba, RgbaImage};

use super::limits::{MAX_PAGES, MAX_PIXELS};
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

const TURN_CLOCKWISE: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

/// The flag on its side, with this EXIF block.
fn write_turned(mut encoder: impl ImageEncoder, exif: &[u8]) {
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    let turned = image::imageops::rotate270(&flag());
    encoder.write_image(&turned, 64, 96, image::ExtendedColorType::Rgb8).unwrap();
}

#[test]
fn a_jpeg_is_turned_even_if_an_editor_added_a_second_exif_block() {
    let mut file = Vec::new();
    write_turned(JpegEncoder::new_with_quality(&mut file, 95), TURN_CLOCKWISE);
    assert_is_flag(&decode(&file).unwrap());
    let tables = file.windows(2).position(|marker| marker == [0xff, 0xdb]).unwrap();
    file.splice(tables..tables, *b"\xff\xe1\0\x16Exif\0\0MM\0*\0\0\0\x08\0\0\0\0\0\0");
    assert_is_flag(&decode(&file).unwrap());
}

#[test]
fn a_png_is_turned_wherever_its_exif_block_is() {
    let mut file = Vec::new();
    write_turned(image::codecs::png::PngEncoder::new(&mut file), TURN_CLOCKWISE);
    assert_is_flag(&decode(&file).unwrap());
    let start = file.windows(4).position(|name| name == b"eXIf").unwrap() - 4;
    let before_the_end = file.len() - 12;
    file[start..before_the_end].rotate_left(TURN_CLOCKWISE.len() + 12);
    assert_is_flag(&decode(&file).unwrap());
}

#[test]
fn a_webp_is_turned_with_or_without_the_prefix_of_jpeg() {
    for prefix in [&b""[..], b"Exif\0\0"] {
        let mut file = Vec::new();
        let encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut file);
        write_turned(encoder, &[prefix, TURN_CLOCKWISE].concat());
        assert_is_flag(&decode(&file).unwrap());
    }
}

#[cfg(feature = "heic")]
#[test]
fn a_heic_may_have_a_trailer_but_not_lack_its_end() {
    let file = every_format().pop().unwrap();
    for trailer in [&b"SEFT"[..], b"\0\0\x01\x0aImage_UTC_Data SEFT"] {
        assert_is_flag(&decode(&[&file, trailer].concat()).unwrap());
    }
    assert!(matches!(decode(&file[..file.len() - 9]), Err(LoadError::CutOff("HEIC"))));
}

/// A TIFF file with these chunks of data, and tags that each hold some short numbers.
fn tiff_with(chunks: &[Vec<u8>], tags: &[(u16, &[u16])]) -> Vec<u8> {
    tiff_of(|file| {
        let mut image = file.image_directory().unwrap();
        let starts: Vec<u32> =
            chunks.iter().map(|chunk| image.write_data(&chunk[..]).unwrap() as u32).collect();
        let lengths: Vec<u32> = chunks.iter().map(|chunk| chunk.len() as u32).collect();
        let (of_starts, of_lengths) = match chunks.len() {
            1 => (Tag::StripOffsets, Tag::StripByteCounts),
            _ => (Tag::TileOffsets, Tag::TileByteCounts),
        };
        image.write_tag(of_starts, &starts[..]).unwrap();
        image.write_tag(of_lengths, &lengths[..]).unwrap();
        for &(tag, values) in tags {
            image.write_tag(Tag::from_u16_exhaustive(tag), values).unwrap();
        }
        image.finish().unwrap();
    })
}

#[test]
fn a_tiff_may_keep_its_channels_in_tiles_that_overhang() {
    let tile = |index: u32| {
        let (channel, left, top) = (index as usize / 4, index % 2 * 80, index / 2 % 2 * 48);
        let flag = flag();
        let level = |at: u32| {
            flag.get_pixel_checked(left + at % 80, top + at / 80).map_or(0, |pixel| pixel[channel])
        };
        (0..80 * 48).map(level).collect()
    };
    let tags: [(u16, &[u16]); 8] = [
        (256, &[96]),
        (257, &[64]),
        (258, &[8; 3]),
        (262, &[2]),
        (277, &[3]),
        (284, &[2]),
        (322, &[80]),
        (323, &[48]),
    ];
    assert_eq!(decode(&tiff_with(&(0..12).map(tile).collect::<Vec<_>>(), &tags)).unwrap(), flag());
}

#[test]
fn a_fax_may_have_its_low_bits_first() {
    // In Group 4, a row of two white and six black pixels, and then the same again.
    let packed = [0b0010_1110, 0b0101_1100, 0b0000_0000, 0b0100_0000, 0b0000_0100];
    for (order, bytes) in [(1, packed), (2, packed.map(u8::reverse_bits))] {
        let tags: [(u16, &[u16]); 6] =
            [(256, &[8]), (257, &[2]), (259, &[4]), (262, &[0]), (266, &[order]), (278, &[2])];
        let picture = decode(&tiff_with(&[bytes.to_vec()], &tags)).unwrap();
        let row: Vec<u8> = (0..8).map(|x| picture[(x, 1)][0]).collect();
        assert_eq!(row, [255, 255, 0, 0, 0, 0, 0, 0]);
    }
}

#[test]
fn oblong_pixels_are_made_square() {
    let file = tiff_of(|file| {
        let mut fax = file.new_image::<colortype::RGB8>(96, 32).unwrap();
        fax.x_resolution(::tiff::encoder::Rational { n: 200, d: 1 });
        fax.y_resolution(::tiff::encoder::Rational { n: 100, d: 1 });
        fax.write_data(&crate::resize::resize(&flag(), 96, 32)).unwrap();
    });
    assert_is_flag(&decode(&file).unwrap());
}

#[test]
fn a_thumbnail_with_an_image_below_it_is_camera_raw() {
    let tags: [(u16, &[u16]); 6] =
        [(254, &[1]), (256, &[1]), (257, &[1]), (258, &[8]), (262, &[1]), (330, &[8])];
    assert!(decode(&tiff_with(&[vec![0]], &tags[..5])).is_ok());
    let refusal = decode(&tiff_with(&[vec![0]], &tags));
    assert!(matches!(refusal, Err(LoadError::Unsupported("Camera raw"))));
}

#[test]
fn transparency_is_laid_on_white() {
    let picture = RgbaImage::from_fn(3, 1, |x, _| Rgba([0, 0, 0, [0, 128, 255][x as usize]]));
    let flat = decode(&saved(picture, ImageFormat::Png)).unwrap();
    assert_eq!(flat.as_raw(), &[255, 255, 255, 127, 127, 127, 0, 0, 0]);
}

#[test]
fn only_what_is_transparent_comes_out_pure_white() {
    let pixels = [[255, 255, 255, 0], [255; 4], [0, 0, 0, 255]];
    let picture = RgbaImage::from_fn(3, 1, |x, _| Rgba(pixels[x as usize]));
    let flat = decode(&saved(picture, ImageFormat::Png)).unwrap();
    assert_eq!(flat.as_raw(), &[255, 255, 255, 254, 254, 254, 0, 0, 0]);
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

/// An object that is a stream.
#[cfg(feature = "pdf")]
fn pdf_stream(number: usize, entries: &str, contents: &str) -> String {
    let length = contents.len();
    format!("{number} 0 obj<<{entries}/Length {length}>>stream\n{contents}\nendstream endobj\n")
}

/// A page twice as wide as it is high, on which `/F` is object 5.
#[cfg(feature = "pdf")]
fn pdf_page(contents: &str, objects: &str) -> Vec<u8> {
    let start = "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n\
        2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n\
        3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 100]\
        /Resources<</XObject<</F 5 0 R>>>>/Contents 4 0 R>>endobj\n";
    let end = "trailer<</Root 1 0 R>>\n%%EOF\n";
    [start, &pdf_stream(4, "", contents), objects, end].concat().into_bytes()
}

#[cfg(feature = "pdf")]
#[test]
fn a_pdf_page_that_would_take_for_ever_is_not_begun() {
    let form = |number: usize, next: usize| {
        let entries = format!("/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</F {next} 0 R>>>>");
        pdf_stream(number, &entries, &"/F Do ".repeat(10))
    };
    let nested: String = (5..17).map(|number| form(number, number + 1)).collect();
    let calls_itself = pdf_stream(5, "/Subtype/Form/BBox[0 0 9 9]", "/F Do /F Do");
    for objects in [nested, calls_itself] {
        let file = pdf_page("/F Do", &objects);
        let pdf = hayro::hayro_syntax::Pdf::new(file.clone()).unwrap();
        assert!(pdf::survey::Contents::of(&pdf.pages()[0]).steps > 10_u64.pow(12));
        assert!(decode(&file).unwrap_err().to_string().contains("too long to draw"));
    }
}

#[cfg(feature = "pdf")]
#[test]
fn a_pdf_is_cut_off_if_objects_follow_its_last_end_mark() {
    let file = pdf_page("", "");
    assert!(decode_pages(&[&file[..], b"\0\0 appended by a mailer"].concat()).is_ok());
    let rest = decode(&[&file[..], b"9 0 obj<</Type/Page"].concat());
    assert!(matches!(rest, Err(LoadError::CutOff("PDF"))));
}

#[cfg(feature = "pdf")]
#[test]
fn only_a_pure_scan_is_drawn_at_the_resolution_of_its_finest_layer() {
    let image = |number: usize, width: usize, entries: &str| {
        let height = width / 2;
        let size = format!("/Subtype/Image/Width {width}/Height {height}/BitsPerComponent 1");
        pdf_stream(number, &(size + entries), &"U".repeat(width / 8 * height))
    };
    let width =
        |contents: &str, objects: &str| decode(&pdf_page(contents, objects)).unwrap().width();
    let (scan, coarse) = ("q 200 0 0 100 0 0 cm /F Do Q", image(5, 640, "/ColorSpace/DeviceGray"));
    assert_eq!(width(scan, &coarse), 640);
    assert_eq!(width(&format!("{scan} 0 0 9 9 re S"), &coarse), 2400);
    let layers =
        image(5, 16, "/ColorSpace/DeviceGray/Mask 6 0 R") + &image(6, 800, "/ImageMask true");
    assert_eq!(width(scan, &layers), 800);
}
