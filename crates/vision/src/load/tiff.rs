//! TIFF, as scanners save it. The `image` crate would give only the first page, and refuses
//! palettes and YCbCr.

use std::io::{Cursor, ErrorKind};

use image::RgbImage;
use image::metadata::Orientation;
use tiff::decoder::{BufferLayoutPreference, Decoder, DecodingResult, Limits};
use tiff::tags::{ByteOrder, PhotometricInterpretation, Tag};
use tiff::{ColorType, TiffError};

use super::pixels::{opaque, upright};
use super::{Format, LoadError, MAX_DECODER_BYTES, MAX_PAGES, admit};

/// The bits of `NewSubfileType` that mark a thumbnail and a mask.
const NO_PAGE: u32 = 0b101;
const DNG_VERSION: Tag = Tag::Unknown(50706);
const PALETTE: u16 = PhotometricInterpretation::RGBPalette.to_u16();

type Reader<'a> = Decoder<Cursor<&'a [u8]>>;

/// Which of the file's images are pages. There is at least one.
pub(super) fn pages(bytes: &[u8]) -> Result<Vec<usize>, LoadError> {
    let mut reader = open(bytes, 0)?;
    if reader.find_tag(DNG_VERSION).map_err(explain)?.is_some() {
        return Err(LoadError::Unsupported("Camera raw"));
    }
    let mut pages = Vec::new();
    for image in 0.. {
        let kind = reader.find_tag_unsigned::<u32>(Tag::NewSubfileType).map_err(explain)?;
        pages.extend((kind.unwrap_or(0) & NO_PAGE == 0).then_some(image));
        if !reader.more_images() {
            break;
        }
        if reader.next_image().is_err() {
            // Decoding it will give the reason, in its turn.
            pages.push(image + 1);
            break;
        }
    }
    match pages.len() {
        0 => Ok(vec![0]),
        1..=MAX_PAGES => Ok(pages),
        count => Err(LoadError::TooManyPages(count)),
    }
}

pub(super) fn decode(bytes: &[u8], image: usize) -> Result<RgbImage, LoadError> {
    let mut reader = open(bytes, image)?;
    let (width, height) = reader.dimensions().map_err(explain)?;
    let turn = admit(Format::Tiff, width, height)?;
    let orientation =
        reader.find_tag_unsigned(Tag::Orientation).ok().flatten().and_then(Orientation::from_exif);
    let picture = if reader.find_tag_unsigned(Tag::PhotometricInterpretation).map_err(explain)?
        == Some(PALETTE)
    {
        let palette = reader.get_tag_u16_vec(Tag::ColorMap).map_err(explain)?;
        let grey = relabelled_as_grey(bytes, &mut reader);
        Samples::read(&mut open(&grey, image)?)?.looked_up(&palette)
    } else {
        Samples::read(&mut reader)?.in_colour()?
    };
    drop(turn);
    Ok(upright(picture, orientation.unwrap_or(Orientation::NoTransforms)))
}

fn open(bytes: &[u8], image: usize) -> Result<Reader<'_>, LoadError> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_DECODER_BYTES as usize;
    limits.intermediate_buffer_size = MAX_DECODER_BYTES as usize;
    let mut reader = Decoder::new(Cursor::new(bytes)).map_err(explain)?.with_limits(limits);
    reader.seek_to_image(image).map_err(explain)?;
    Ok(reader)
}

fn explain(error: TiffError) -> LoadError {
    match error {
        TiffError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            LoadError::CutOff(Format::Tiff.name())
        }
        TiffError::UnsupportedError(error) => unsupported(error),
        error => LoadError::damaged(Format::Tiff, error),
    }
}

fn unsupported(reason: impl std::fmt::Display) -> LoadError {
    LoadError::damaged(Format::Tiff, format_args!("{reason}; save it as JPEG or PNG"))
}

/// The decoder refuses a palette's indices, but reads the same numbers as greys.
fn relabelled_as_grey(bytes: &[u8], reader: &mut Reader) -> Vec<u8> {
    let short = if reader.byte_order() == ByteOrder::BigEndian {
        u16::to_be_bytes
    } else {
        u16::to_le_bytes
    };
    // BigTIFF has wider counts and values.
    let (first_entry, entry_bytes, value_at) =
        if bytes[2..4].contains(&b'+') { (8, 20, 12) } else { (2, 12, 8) };
    let start = reader.ifd_pointer().map_or(0, |directory| directory.0 as usize) + first_entry;
    let mut copy = bytes.to_vec();
    let mut entries = copy[start..].chunks_exact_mut(entry_bytes);
    if let Some(entry) =
        entries.find(|entry| entry[..2] == short(Tag::PhotometricInterpretation.to_u16()))
    {
        entry[value_at..][..2]
            .copy_from_slice(&short(PhotometricInterpretation::BlackIsZero.to_u16()));
    }
    copy
}

/// An image's numbers as the file lays them out.
struct Samples {
    width: u32,
    height: u32,
    kind: ColorType,
    layout: BufferLayoutPreference,
    values: DecodingResult,
}

impl Samples {
    fn read(reader: &mut Reader) -> Result<Self, LoadError> {
        let ((width, height), kind) =
            (reader.dimensions().map_err(explain)?, reader.colortype().map_err(explain)?);
        let mut values = DecodingResult::U8(Vec::new());
        let layout = reader.read_image_to_buffer(&mut values).map_err(explain)?;
        match (&values, kind.bit_depth()) {
            _ if layout.complete_len as u64 > MAX_DECODER_BYTES => {
                Err(explain(TiffError::LimitsExceeded))
            }
            (DecodingResult::U8(_), 1 | 2 | 4 | 8)
            | (DecodingResult::U16(_), 16)
            | (DecodingResult::F32(_), _) => Ok(Self { width, height, kind, layout, values }),
            (_, bits) => Err(unsupported(format_args!("samples of {bits} bits are not read"))),
        }
    }

    /// From 0 to 255, whatever the depth.
    #[inline]
    fn level(&self, x: u32, y: u32, channel: usize) -> u8 {
        let (bits, planes) = (usize::from(self.kind.bit_depth()), self.layout.planes);
        let row = y as usize * self.layout.row_stride.map_or(0, usize::from);
        let (start, place) = match planes {
            1 => (row, x as usize * usize::from(self.kind.num_samples()) + channel),
            _ => (row + channel * self.layout.plane_stride.map_or(0, usize::from), x as usize),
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
    fn looked_up(&self, palette: &[u16]) -> RgbImage {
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

    fn in_colour(&self) -> Result<RgbImage, LoadError> {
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
            other => return Err(unsupported(format_args!("its colours are {other:?}"))),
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

/// With the full range and the weights of Rec. 601, as in JPEG.
fn rgb_of_ycbcr([luma, blue, red]: [u8; 3]) -> [u8; 3] {
    let (blue, red) = (f32::from(blue) - 128.0, f32::from(red) - 128.0);
    [1.402 * red, -0.344 * blue - 0.714 * red, 1.772 * blue]
        .map(|offset| (f32::from(luma) + offset).round() as u8)
}
