//! From a TIFF image's numbers, of any depth and layout, to colours.

use std::io::ErrorKind;

use image::RgbImage;
use tiff::decoder::{ChunkType, DecodingResult};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::relabel::Reader;
use crate::load::error::LoadError;
use crate::load::format::Format;
use crate::load::limits::MAX_DECODER_BYTES;
use crate::load::pixels::opaque;

const NAME: &str = Format::Tiff.name();
/// The `PlanarConfiguration` that keeps each channel apart.
const PLANAR: u16 = 2;
/// What the blue and the red difference add to red, green and blue, by Rec. 601.
const RGB_FROM_CHROMA: [[f32; 2]; 3] = [[0.0, 1.402], [-0.344, -0.714], [1.772, 0.0]];

pub(super) fn explain(error: TiffError) -> LoadError {
    match error {
        TiffError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            LoadError::CutOff(NAME)
        }
        TiffError::UnsupportedError(_) | TiffError::LimitsExceeded => LoadError::unusual(NAME),
        _ => LoadError::damaged(NAME),
    }
}

/// An image's numbers as the file lays them out.
pub(super) struct Samples {
    width: u32,
    height: u32,
    kind: ColorType,
    /// In bytes.
    row_stride: usize,
    /// In bytes, if each channel has a plane of its own.
    plane_stride: Option<usize>,
    values: DecodingResult,
}

impl Samples {
    pub fn read(reader: &mut Reader) -> Result<Self, LoadError> {
        let ((width, height), kind) =
            (reader.dimensions().map_err(explain)?, reader.colortype().map_err(explain)?);
        let is_planar =
            reader.find_tag_unsigned(Tag::PlanarConfiguration).map_err(explain)? == Some(PLANAR);
        if is_planar && kind.num_samples() > 1 && reader.get_chunk_type() == ChunkType::Tile {
            return Self::read_tiled_planes(reader, width, height, kind);
        }
        let mut values = DecodingResult::U8(Vec::new());
        let layout = reader.read_image_to_buffer(&mut values).map_err(explain)?;
        let is_known = matches!(
            (&values, kind.bit_depth()),
            (DecodingResult::U8(_), 1 | 2 | 4 | 8)
                | (DecodingResult::U16(_), 16)
                | (DecodingResult::F32(_), _)
        );
        if !is_known || layout.complete_len as u64 > MAX_DECODER_BYTES {
            return Err(LoadError::unusual(NAME));
        }
        let row_stride = layout.row_stride.map_or(0, usize::from);
        let plane_stride = layout.plane_stride.filter(|_| layout.planes > 1).map(usize::from);
        Ok(Self { width, height, kind, row_stride, plane_stride, values })
    }

    /// Tile by tile, since the decoder panics at the last row of tiles of any plane but the first.
    fn read_tiled_planes(
        reader: &mut Reader,
        width: u32,
        height: u32,
        kind: ColorType,
    ) -> Result<Self, LoadError> {
        let (tile_width, tile_height) = reader.chunk_dimensions();
        let (across, down) = (width.div_ceil(tile_width), height.div_ceil(tile_height));
        let (row_stride, plane_stride) = (width as usize, width as usize * height as usize);
        if !matches!(kind, ColorType::RGB(8 | 16) | ColorType::RGBA(8 | 16) | ColorType::CMYK(8)) {
            return Err(LoadError::unusual(NAME));
        }
        let mut planes = vec![0; plane_stride * usize::from(kind.num_samples())];
        for (plane, first) in planes.chunks_mut(plane_stride).zip((0..).map(|n| n * across * down))
        {
            for tile in 0..across * down {
                let levels =
                    match (reader.read_chunk(first + tile).map_err(explain)?, kind.bit_depth()) {
                        (DecodingResult::U8(bytes), 8) => bytes,
                        (DecodingResult::U16(words), 16) => {
                            words.into_iter().map(|word| (word >> 8) as u8).collect()
                        }
                        _ => return Err(LoadError::unusual(NAME)),
                    };
                let (left, top) = (tile % across * tile_width, tile / across * tile_height);
                let tile_rows = levels.chunks_exact(tile_width.min(width - left) as usize);
                for (row, levels) in plane.chunks_mut(row_stride).skip(top as usize).zip(tile_rows)
                {
                    row[left as usize..][..levels.len()].copy_from_slice(levels);
                }
            }
        }
        let kind = match kind {
            ColorType::RGB(_) => ColorType::RGB(8),
            ColorType::RGBA(_) => ColorType::RGBA(8),
            other => other,
        };
        let values = DecodingResult::U8(planes);
        Ok(Self { width, height, kind, row_stride, plane_stride: Some(plane_stride), values })
    }

    /// From 0 to 255, whatever the depth.
    #[inline]
    fn level(&self, x: u32, y: u32, channel: usize) -> u8 {
        let (bits, row) = (usize::from(self.kind.bit_depth()), y as usize * self.row_stride);
        let (start, place) = match self.plane_stride {
            None => (row, x as usize * usize::from(self.kind.num_samples()) + channel),
            Some(stride) => (row + channel * stride, x as usize),
        };
        match &self.values {
            DecodingResult::U8(bytes) if bits == 8 => bytes[start + place],
            DecodingResult::U8(bytes) => {
                let most = (1 << bits) - 1;
                (bytes[start + place * bits / 8] >> (8 - bits - place * bits % 8) & most)
                    * (255 / most)
            }
            DecodingResult::U16(words) => (words[start / 2 + place] >> 8) as u8,
            DecodingResult::F32(shares) => (shares[start / 4 + place] * 255.0).round() as u8,
            _ => 0,
        }
    }

    /// `palette` has all reds, then all greens, then all blues.
    pub fn looked_up(&self, palette: &[u16]) -> RgbImage {
        let colours = palette.len() / 3;
        RgbImage::from_fn(self.width, self.height, |x, y| {
            let index = usize::from(self.level(x, y, 0)) * colours.saturating_sub(1) / 255;
            [0, 1, 2]
                .map(|channel| {
                    palette.get(channel * colours + index).map_or(0, |word| (word >> 8) as u8)
                })
                .into()
        })
    }

    pub fn in_colour(&self) -> Result<RgbImage, LoadError> {
        Ok(match self.kind {
            ColorType::Gray(_) => self.convert(|[grey]| [grey; 3]),
            ColorType::RGB(_) => self.convert(|colour| colour),
            ColorType::YCbCr(_) => self.convert(rgb_of_ycbcr),
            ColorType::CMYK(_) | ColorType::CMYKA(_) => {
                self.convert(|[cyan, magenta, yellow, black]| {
                    [cyan, magenta, yellow]
                        .map(|ink| (u16::from(255 - ink) * u16::from(255 - black) / 255) as u8)
                })
            }
            ColorType::RGBA(_) => self.with_alpha([0, 1, 2, 3]),
            ColorType::GrayA(_) | ColorType::Multiband { num_samples: 2, .. } => {
                self.with_alpha([0, 0, 0, 1])
            }
            _ => return Err(LoadError::unusual(NAME)),
        })
    }

    fn convert<const CHANNELS: usize>(
        &self,
        rgb_of: impl Fn([u8; CHANNELS]) -> [u8; 3],
    ) -> RgbImage {
        let pixel = |x, y| rgb_of(std::array::from_fn(|channel| self.level(x, y, channel))).into();
        RgbImage::from_fn(self.width, self.height, pixel)
    }

    fn with_alpha(&self, channels: [usize; 4]) -> RgbImage {
        let pixel = |x, y| channels.map(|channel| self.level(x, y, channel)).into();
        opaque(self.width, self.height, &image::RgbaImage::from_fn(self.width, self.height, pixel))
    }
}

/// With the full range, as in JPEG.
fn rgb_of_ycbcr([luma, blue, red]: [u8; 3]) -> [u8; 3] {
    let (blue, red) = (f32::from(blue) - 128.0, f32::from(red) - 128.0);
    RGB_FROM_CHROMA
        .map(|[of_blue, of_red]| (f32::from(luma) + (of_blue * blue + of_red * red)).round() as u8)
}
