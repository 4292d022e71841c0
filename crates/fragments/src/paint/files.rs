//! A painting as a PNG file, and its smaller copy as a page of a PDF file.

use std::io::Write;

use image::{Rgb, RgbImage, RgbaImage};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref};
use unpuzzle_vision::{Observer, encode_jpeg, resize};

use super::painting::Painting;
use crate::model::Error;

/// Rows painted at once.
const BAND: u32 = 256;
/// The most pixels in the copy that is kept for the PDF: an A4 page at 600 dpi.
const COPY_PIXELS: f64 = 36e6;
/// In points: the longer side of A4. A picture does not say how large its paper was.
const PAGE_SIDE: f32 = 842.0;
/// From 1 to 100: small print stays crisp.
const PAGE_QUALITY: u8 = 90;

/// The whole number by which a picture's sides are divided, for a copy that is small enough to
/// hold.
pub fn shrinking((width, height): (u32, u32)) -> u32 {
    (f64::from(width) * f64::from(height) / COPY_PIXELS).sqrt().ceil() as u32
}

/// Streams the painting out, and gives a copy of it that is small enough to hold.
pub fn write_png(
    painting: &Painting,
    out: &mut dyn Write,
    observer: &dyn Observer,
) -> Result<RgbaImage, Error> {
    let (width, height) = painting.size;
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header().map_err(Error::encoding)?;
    // The usual 4 KiB would make a system call of each chunk.
    let mut stream = writer.stream_writer_with_size(1 << 20).map_err(Error::encoding)?;

    let shrink = shrinking(painting.size);
    let (rows, mut copy) = (BAND.next_multiple_of(shrink), Vec::new());
    for top in (0..height).step_by(rows as usize) {
        observer.check()?;
        observer.progress("painting", top as usize, height as usize);
        let band = painting.band(top..height.min(top + rows))?;
        stream.write_all(&band).map_err(Error::encoding)?;
        match shrink {
            1 => copy.extend_from_slice(&band),
            _ => copy.extend_from_slice(&resize(
                &band,
                width.div_ceil(shrink),
                band.height().div_ceil(shrink),
            )),
        }
    }
    stream.finish().map_err(Error::encoding)?;
    writer.finish().map_err(Error::encoding)?;
    let copy = RgbaImage::from_raw(width.div_ceil(shrink), height.div_ceil(shrink), copy);
    Ok(copy.expect("the bands' rows add up"))
}

/// The picture lying on a ground of this colour.
pub fn flattened(picture: &RgbaImage, ground: [u8; 3]) -> RgbImage {
    let mut flat = RgbImage::new(picture.width(), picture.height());
    for (Rgb(flat), pixel) in flat.pixels_mut().zip(picture.pixels()) {
        let cover = u16::from(pixel[3]);
        let mix = |c: usize| u16::from(pixel[c]) * cover + u16::from(ground[c]) * (255 - cover);
        *flat = [0, 1, 2].map(|c| ((mix(c) + 127) / 255) as u8);
    }
    flat
}

/// A PDF file with a page for each picture, of which only one is held at a time.
pub fn pdf(pictures: &mut dyn Iterator<Item = Result<RgbaImage, Error>>) -> Result<Vec<u8>, Error> {
    const PICTURE: Name = Name(b"Picture");
    let (mut pdf, mut next, mut pages) = (Pdf::new(), Ref::new(1), Vec::new());
    let [catalog, tree] = [(); 2].map(|()| next.bump());
    for picture in pictures {
        let picture = flattened(&picture?, [u8::MAX; 3]);
        let jpeg = encode_jpeg(&picture, PAGE_QUALITY).map_err(Error::encoding)?;
        let [page, contents, pixels] = [(); 3].map(|()| next.bump());
        let mut image = pdf.image_xobject(pixels, &jpeg);
        image.filter(Filter::DctDecode);
        image.width(picture.width() as i32).height(picture.height() as i32).bits_per_component(8);
        image.color_space().device_rgb();
        image.finish();

        let points = PAGE_SIDE / picture.width().max(picture.height()) as f32;
        let (width, height) = (picture.width() as f32 * points, picture.height() as f32 * points);
        let mut content = Content::new();
        content.transform([width, 0.0, 0.0, height, 0.0, 0.0]).x_object(PICTURE);
        pdf.stream(contents, &content.finish());
        let mut sheet = pdf.page(page);
        sheet.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        sheet.resources().x_objects().pair(PICTURE, pixels);
        sheet.finish();
        pages.push(page);
    }
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    Ok(pdf.finish())
}
