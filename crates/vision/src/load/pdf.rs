//! PDF pages as pictures.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::object::Stream;
use hayro::hayro_syntax::object::dict::keys::{HEIGHT, WIDTH};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::RgbImage;

use super::pixels::opaque;
use super::{Format, LoadError, MAX_PAGES, check_size, guarded};

/// The longest wait for opening a file, or for one page. The largest scans take a few seconds.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);
/// The parser and the interpreter recurse, and expect the stack of a main thread.
const STACK_BYTES: usize = 8 << 20;

/// The longer side of a typeset page in pixels: A4 at about 200 dots an inch.
const TYPESET_SIDE: f32 = 2400.0;
/// The longer side of a scanned page at most: A4 at 700 dots an inch.
const MAX_SIDE: f32 = 8192.0;

type Drawn = Result<RgbImage, LoadError>;

/// A few kilobytes of nested forms can take years to draw, and the renderer cannot be interrupted. So it works on a
/// thread of its own, which is left behind if it takes too long.
pub(super) struct Document {
    page_count: usize,
    patience: Duration,
    /// Takes page numbers and gives pictures. `None` once a page has taken too long.
    renderer: Option<(Sender<usize>, Receiver<Drawn>)>,
}

impl Document {
    pub(super) fn open(bytes: &[u8], patience: Duration) -> Result<Self, LoadError> {
        // The parser repairs what it can, so a file without its end would give blank or half-drawn pages.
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
    LoadError::damaged(Format::Pdf, format_args!("a page takes more than {} s to draw", patience.as_secs()))
}

fn parse(bytes: Vec<u8>) -> Result<Pdf, LoadError> {
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => LoadError::damaged(Format::Pdf, "it is protected by a password"),
        LoadPdfError::Invalid => LoadError::damaged(Format::Pdf, "its structure is invalid"),
    })?;
    match pdf.pages().len() {
        0 => Err(LoadError::damaged(Format::Pdf, "it has no pages")),
        1..=MAX_PAGES => Ok(pdf),
        pages => Err(LoadError::TooManyPages(pages)),
    }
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
        &RenderSettings { force_image_interpolation: true, hinting: false, ..RenderSettings::default() },
        &PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
    );
    Ok(opaque(pixels.width().into(), pixels.height().into(), pixels.data_as_u8_slice()))
}

/// How many pixels to give the page's longer side. A scan keeps its own resolution.
fn longer_side(page: &Page<'_>) -> Result<f32, LoadError> {
    let objects = &page.resources().x_objects;
    let streams = objects.keys().filter_map(|name| objects.get::<Stream<'_>>(name));
    let sizes = streams.filter_map(|image| image.dict().get::<u32>(WIDTH).zip(image.dict().get::<u32>(HEIGHT)));
    let Some((width, height)) = sizes.max_by_key(|&(width, height)| u64::from(width) * u64::from(height)) else {
        return Ok(TYPESET_SIDE);
    };
    check_size(Format::Pdf, width, height)?;
    let elongation = |(a, b): (f32, f32)| a.max(b) / a.min(b);
    let fills_page =
        (elongation((width as f32, height as f32)) / elongation(page.render_dimensions()) - 1.0).abs() < 0.01;
    let side = width.max(height) as f32;
    // A small picture of the page's shape is more likely a background than a scan.
    Ok(side.clamp(if fills_page && side >= 600.0 { side.min(MAX_SIDE) } else { TYPESET_SIDE }, MAX_SIDE))
}
