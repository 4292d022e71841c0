//! PDF pages as pictures.

pub(super) mod survey;

use std::io::{self, Read};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use flate2::read::ZlibDecoder;
use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::object::Stream;
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{Filter, LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::RgbImage;

use self::survey::{Contents, size_of_image};
use super::error::LoadError;
use super::format::Format;
use super::guard::{check_size, guarded};
use super::limits::{MAX_PAGES, MAX_PIXELS};
use super::pixels::opaque;

const NAME: &str = Format::Pdf.name();
/// The most drawing instructions on a page. A page of text has some thousands.
const MAX_STEPS: u64 = 5_000_000;
/// The most that one stream unpacks to: a little over the largest picture.
const MAX_STREAM_BYTES: u64 = 4 * MAX_PIXELS;
/// The longer side of a typeset page in pixels: A4 at about 200 dots an inch.
const TYPESET_SIDE: f32 = 2400.0;
/// The longer side of a scanned page at most: A4 at 700 dots an inch.
const MAX_SIDE: f32 = 8192.0;

/// An image with a shorter long side than this, in pixels, is too coarse to be a scanned page.
const LEAST_SCAN_SIDE: f32 = 600.0;
/// The share by which a scan's proportions may differ from its page's.
const SCAN_SLACK: f32 = 0.01;
/// Pixels added to a side, because the renderer rounds sizes down.
const ROUNDING: f32 = 0.01;

pub(super) struct Document {
    /// A panic leaves at worst a gap in the parser's caches, and [`Pages`](crate::Pages) is
    /// promised to be unwind safe.
    pdf: AssertUnwindSafe<Arc<Pdf>>,
    /// A page took too long, so no other is begun.
    is_stuck: bool,
}

impl Document {
    pub(super) fn open(bytes: &[u8]) -> Result<Self, LoadError> {
        if is_cut_off(bytes) {
            return Err(LoadError::CutOff(NAME));
        }
        let bytes = bytes.to_vec();
        let pdf = watched(move || parse(bytes)).ok_or_else(too_intricate)??;
        Ok(Self { pdf: AssertUnwindSafe(Arc::new(pdf)), is_stuck: false })
    }

    pub(super) fn page_count(&self) -> usize {
        self.pdf.pages().len()
    }

    pub(super) fn render(&mut self, page: usize) -> Result<RgbImage, LoadError> {
        let pdf = Arc::clone(&self.pdf);
        let drawn = if self.is_stuck { None } else { watched(move || render(&pdf.pages()[page])) };
        self.is_stuck = drawn.is_none();
        drawn.ok_or_else(too_intricate)?
    }
}

/// Runs the parser or the renderer on a thread with the stack that their recursion expects. `None`
/// if it is still not done after a long wait, which is for files made to get round [`MAX_STEPS`].
#[cfg(not(target_family = "wasm"))]
fn watched<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, LoadError> + Send + 'static,
) -> Option<Result<T, LoadError>> {
    /// The largest scans take a few seconds.
    const PATIENCE: std::time::Duration = std::time::Duration::from_secs(20);
    /// That of a main thread.
    const STACK_BYTES: usize = 8 << 20;
    let (done, result) = std::sync::mpsc::channel();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    // Sending fails only when nobody waits any more.
    match thread.spawn(move || drop(done.send(guarded(Format::Pdf, work)))) {
        Ok(_) => result.recv_timeout(PATIENCE).ok(),
        Err(error) => Some(Err(error.into())),
    }
}

/// WebAssembly has no threads: whoever runs the module can end it instead.
#[cfg(target_family = "wasm")]
fn watched<T>(work: impl FnOnce() -> Result<T, LoadError>) -> Option<Result<T, LoadError>> {
    Some(guarded(Format::Pdf, work))
}

fn too_intricate() -> LoadError {
    LoadError::because(NAME, "a page would take too long to draw")
}

/// The parser repairs what it can, so a file without its end would give blank or half-drawn pages.
/// A file that is laid out for the web, or was added to, has end marks in its middle too.
fn is_cut_off(bytes: &[u8]) -> bool {
    let end = bytes.windows(5).rposition(|word| word == b"%%EOF");
    end.is_none_or(|end| bytes[end..].windows(4).any(|word| word == b" obj"))
}

fn parse(bytes: Vec<u8>) -> Result<Pdf, LoadError> {
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => LoadError::because(NAME, "it is protected by a password"),
        LoadPdfError::Invalid => LoadError::damaged(NAME),
    })?;
    match pdf.pages().len() {
        0 => return Err(LoadError::because(NAME, "it has no pages")),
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
    /// Deflate cannot pack more bytes than this into one.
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
        Ok(bytes) if bytes > most_bytes => Err(LoadError::because(
            NAME,
            format_args!("a part of it unpacks to over {} MiB", most_bytes >> 20),
        )),
        _ => Ok(()),
    }
}

fn render(page: &Page<'_>) -> Result<RgbImage, LoadError> {
    let contents = Contents::of(page);
    if contents.steps > MAX_STEPS {
        return Err(too_intricate());
    }
    let (width, height) = page.render_dimensions();
    let scale = (longer_side(page, contents) + ROUNDING) / width.max(height);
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
fn longer_side(page: &Page<'_>, contents: Contents) -> f32 {
    let image = (contents.largest_image.0 as f32, contents.largest_image.1 as f32);
    let elongation = |(a, b): (f32, f32)| a.max(b) / a.min(b);
    let fills_page =
        (elongation(image) / elongation(page.render_dimensions()) - 1.0).abs() < SCAN_SLACK;
    let side = image.0.max(image.1).min(MAX_SIDE);
    let is_scan = fills_page && !contents.is_typeset && side >= LEAST_SCAN_SIDE;
    if is_scan { side } else { side.max(TYPESET_SIDE) }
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
            "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n\
             2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n\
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
