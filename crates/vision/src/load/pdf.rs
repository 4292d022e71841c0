//! PDF pages as pictures.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use flate2::read::ZlibDecoder;
use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::object::Stream;
use hayro::hayro_syntax::object::dict::keys::{HEIGHT, WIDTH};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{Filter, LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::RgbImage;

use super::pixels::opaque;
use super::{Format, LoadError, MAX_PAGES, MAX_PIXELS, check_size, guarded};

/// The longest wait for opening a file, or for one page. The largest scans take a few seconds.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);
/// The parser and the interpreter recurse, and expect the stack of a main thread.
const STACK_BYTES: usize = 8 << 20;

/// The most that one stream unpacks to: a little over the largest picture.
const MAX_STREAM_BYTES: u64 = 4 * MAX_PIXELS;
/// The longer side of a typeset page in pixels: A4 at about 200 dots an inch.
const TYPESET_SIDE: f32 = 2400.0;
/// The longer side of a scanned page at most: A4 at 700 dots an inch.
const MAX_SIDE: f32 = 8192.0;

type Drawn = Result<RgbImage, LoadError>;

/// A few kilobytes of nested forms can take years to draw, and the renderer cannot be interrupted.
/// So it works on a thread of its own, which is left behind if it takes too long.
pub(super) struct Document {
    page_count: usize,
    patience: Duration,
    /// Takes page numbers and gives pictures. `None` once a page has taken too long.
    renderer: Option<(Sender<usize>, Receiver<Drawn>)>,
}

impl Document {
    pub(super) fn open(bytes: &[u8], patience: Duration) -> Result<Self, LoadError> {
        // The parser repairs what it can, so a file without its end would give blank or half-drawn
        // pages.
        if !bytes.windows(5).rev().any(|word| word == b"%%EOF") {
            return Err(LoadError::CutOff(Format::Pdf.name()));
        }
        let (bytes, (opened, page_count)) = (bytes.to_vec(), mpsc::channel());
        let ((ask, asked), (drawn, pictures)) = (mpsc::channel(), mpsc::channel());
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            // A send fails only when nobody waits any more, and then `asked` ends too.
            match guarded(Format::Pdf, || parse(bytes)) {
                Ok(pdf) => {
                    let _ = opened.send(Ok(pdf.pages().len()));
                    for page in asked {
                        let _ = drawn.send(guarded(Format::Pdf, || render(&pdf.pages()[page])));
                    }
                }
                Err(error) => drop(opened.send(Err(error))),
            }
        })?;
        let page_count = page_count.recv_timeout(patience).map_err(|_| too_slow(patience))??;
        Ok(Self { page_count, patience, renderer: Some((ask, pictures)) })
    }

    pub(super) fn page_count(&self) -> usize {
        self.page_count
    }

    pub(super) fn render(&mut self, page: usize) -> Result<RgbImage, LoadError> {
        let (ask, pictures) = self.renderer.take().ok_or_else(|| too_slow(self.patience))?;
        let picture = ask.send(page).ok().and_then(|()| pictures.recv_timeout(self.patience).ok());
        self.renderer = picture.is_some().then_some((ask, pictures));
        picture.unwrap_or_else(|| Err(too_slow(self.patience)))
    }
}

fn too_slow(patience: Duration) -> LoadError {
    LoadError::damaged(
        Format::Pdf,
        format_args!("a page takes more than {} s to draw", patience.as_secs()),
    )
}

fn parse(bytes: Vec<u8>) -> Result<Pdf, LoadError> {
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => {
            LoadError::damaged(Format::Pdf, "it is protected by a password")
        }
        LoadPdfError::Invalid => LoadError::damaged(Format::Pdf, "its structure is invalid"),
    })?;
    match pdf.pages().len() {
        0 => return Err(LoadError::damaged(Format::Pdf, "it has no pages")),
        1..=MAX_PAGES => {}
        pages => return Err(LoadError::TooManyPages(pages)),
    }
    for stream in pdf.objects().into_iter().filter_map(|object| object.into_stream()) {
        check_stream(&stream, MAX_STREAM_BYTES)?;
    }
    Ok(pdf)
}

/// The renderer unpacks a stream whole, and running out of memory would end the process.
fn check_stream(stream: &Stream<'_>, most_bytes: u64) -> Result<(), LoadError> {
    const BEST_COMPRESSION: u64 = 1032;
    if let Some((width, height)) = size_of_image(stream) {
        check_size(Format::Pdf, width.max(1), height.max(1))?;
    }
    let layers = stream
        .filters()
        .into_iter()
        .take_while(|filter| matches!(filter, Filter::FlateDecode))
        .count();
    let packed = stream.raw_data();
    if (packed.len() as u64).saturating_mul(BEST_COMPRESSION.saturating_pow(layers as u32))
        <= most_bytes
    {
        return Ok(());
    }
    let unpacked = (0..layers)
        .fold(Box::new(&*packed) as Box<dyn Read>, |inner, _| Box::new(ZlibDecoder::new(inner)));
    // A stream that is merely damaged is left to the renderer.
    match io::copy(&mut unpacked.take(most_bytes + 1), &mut io::sink()) {
        Ok(bytes) if bytes > most_bytes => Err(LoadError::damaged(
            Format::Pdf,
            format_args!("a part of it unpacks to over {} MiB", most_bytes >> 20),
        )),
        _ => Ok(()),
    }
}

fn size_of_image(stream: &Stream<'_>) -> Option<(u32, u32)> {
    stream.dict().get(WIDTH).zip(stream.dict().get(HEIGHT))
}

fn render(page: &Page<'_>) -> Result<RgbImage, LoadError> {
    let (width, height) = page.render_dimensions();
    // The renderer rounds sizes down.
    let scale = (longer_side(page)? + 0.01) / width.max(height);
    check_size(Format::Pdf, (width * scale) as u32, (height * scale) as u32)?;
    let pixels = hayro::render(
        page,
        &RenderCache::new(),
        &InterpreterSettings::default(),
        &RenderSettings {
            force_image_interpolation: true,
            hinting: false,
            ..RenderSettings::default()
        },
        &PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
    );
    Ok(opaque(pixels.width().into(), pixels.height().into(), pixels.data_as_u8_slice()))
}

/// How many pixels to give the page's longer side. A scan keeps its own resolution.
fn longer_side(page: &Page<'_>) -> Result<f32, LoadError> {
    let objects = &page.resources().x_objects;
    let streams = objects.keys().filter_map(|name| objects.get::<Stream<'_>>(name));
    let sizes = streams.filter_map(|image| size_of_image(&image));
    let Some((width, height)) =
        sizes.max_by_key(|&(width, height)| u64::from(width) * u64::from(height))
    else {
        return Ok(TYPESET_SIDE);
    };
    let elongation = |(a, b): (f32, f32)| a.max(b) / a.min(b);
    let fills_page =
        (elongation((width as f32, height as f32)) / elongation(page.render_dimensions()) - 1.0)
            .abs()
            < 0.01;
    let side = width.max(height) as f32;
    // A small picture of the page's shape is more likely a background than a scan.
    Ok(side.clamp(
        if fills_page && side >= 600.0 { side.min(MAX_SIDE) } else { TYPESET_SIDE },
        MAX_SIDE,
    ))
}

#[cfg(test)]
mod tests {
    use flate2::Compression;
    use flate2::read::ZlibEncoder;

    use super::*;

    #[test]
    fn a_stream_that_unpacks_too_far_is_refused() {
        let once = ZlibEncoder::new(io::repeat(b' ').take(1 << 20), Compression::fast());
        let mut packed = Vec::new();
        ZlibEncoder::new(once, Compression::fast()).read_to_end(&mut packed).unwrap();
        let start = format!(
            "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n\
             3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Contents 4 0 R>>endobj\n\
             4 0 obj<</Filter[/FlateDecode/FlateDecode]/Length {}>>stream\n",
            packed.len()
        );
        let pdf = parse(
            [start.as_bytes(), &packed, b"\nendstream endobj\ntrailer<</Root 1 0 R>>\n%%EOF"]
                .concat(),
        );
        let pdf = pdf.unwrap();
        let stream = pdf.objects().into_iter().find_map(|object| object.into_stream()).unwrap();
        assert!(check_stream(&stream, 1 << 20).is_ok());
        assert!(check_stream(&stream, (1 << 20) - 1).unwrap_err().to_string().contains("unpacks"));
    }
}
