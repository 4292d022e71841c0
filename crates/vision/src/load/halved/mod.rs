//! A camera's JPEG file at half its width and height, as brightness and colour apart.
//!
//! That takes about a third of the time of decoding it whole. Only the usual kind of file is read:
//! one scan, in grey or YCbCr. Any other, and a damaged one, is left to the whole decoder, which
//! also knows what to say about it.

mod blocks;
mod header;
mod huffman;
#[cfg(test)]
mod tests;

use blocks::{Plane, Turn};
use fearless_simd::Level;
use header::Header;
use image::{GrayImage, RgbImage};
use rayon::prelude::*;

use super::format::Format;
use super::guard::check_size;
use super::raster;

/// An upright picture whose pixels are each the mean of four of the file's.
pub struct Halved {
    /// The brightness.
    pub luma: GrayImage,
    /// The width and height of the whole picture.
    pub(super) whole_size: (u32, u32),
    /// Blue and red, unless it is grey. They keep the padding that fills the last blocks.
    chroma: Option<[Plane; 2]>,
    /// For x and y: the padding before the picture, in pixels of the luma, and how often the chroma
    /// is halved beyond it.
    padding: [usize; 2],
    chroma_halvings: [u32; 2],
}

impl Halved {
    /// `None` unless it is a sound JPEG file of the usual kind, whose halved size `is_enough`.
    pub(super) fn decode(
        level: Level,
        file: &[u8],
        is_enough: impl Fn(usize, usize) -> bool,
    ) -> Option<Self> {
        let header = Header::read(file)?;
        let [width, height] = header.size;
        check_size(Format::JPEG, width as u32, height as u32).ok()?;
        if width.min(height) < 2 || !is_enough(width / 2, height / 2) {
            return None;
        }
        let turn = raster::jpeg_orientation(file).map(Turn::of).unwrap_or_default();
        let mut planes = blocks::decode(level, &header, turn)?.into_iter();
        let (luma, size) = (planes.next()?, turn.axes([width / 2, height / 2]));
        let padding = turn.padding(luma.size, size);
        let [width, height] = turn.axes(header.size);
        Some(Self {
            luma: luma.cropped(padding, size)?,
            whole_size: (width as u32, height as u32),
            chroma: planes.next().zip(planes.next()).map(Into::into),
            padding,
            chroma_halvings: turn.axes(header.components[0].blocks).map(usize::ilog2),
        })
    }

    /// Red, green and blue of a pixel, which must be within the picture.
    pub fn colour(&self, x: u32, y: u32) -> [u8; 3] {
        let luma = self.luma[(x, y)].0[0];
        let Some(rows) = self.chroma_rows(y as usize) else { return [luma; 3] };
        rgb(luma, rows.map(|row| row[self.chroma_column(x as usize)]))
    }

    pub(super) fn to_rgb(&self) -> RgbImage {
        let width = self.luma.width() as usize;
        let mut picture = RgbImage::new(self.luma.width(), self.luma.height());
        picture.as_chunks_mut::<3>().0.par_chunks_mut(width).enumerate().for_each(|(y, pixels)| {
            let (lumas, rows) = (&self.luma.as_raw()[y * width..], self.chroma_rows(y));
            for (x, (pixel, &luma)) in pixels.iter_mut().zip(lumas).enumerate() {
                let column = self.chroma_column(x);
                *pixel =
                    rows.map_or([luma; 3], |[blue, red]| rgb(luma, [blue[column], red[column]]));
            }
        });
        picture
    }

    fn chroma_rows(&self, y: usize) -> Option<[&[u8]; 2]> {
        let y = (y + self.padding[1]) >> self.chroma_halvings[1];
        Some(self.chroma.as_ref()?.each_ref().map(|plane| &plane.pixels[y * plane.size[0]..]))
    }

    fn chroma_column(&self, x: usize) -> usize {
        (x + self.padding[0]) >> self.chroma_halvings[0]
    }
}

/// By the factors of JFIF, here in 256ths.
#[inline]
fn rgb(luma: u8, [blue, red]: [u8; 2]) -> [u8; 3] {
    let (blue, red) = (i32::from(blue) - 128, i32::from(red) - 128);
    let channel = |offset: i32| (i32::from(luma) + ((offset + 128) >> 8)).clamp(0, 255) as u8;
    [channel(359 * red), channel(-88 * blue - 183 * red), channel(454 * blue)]
}
