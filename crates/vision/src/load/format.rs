//! Telling a file's format from its first bytes.

use image::ImageFormat;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    /// Decoded by the `image` crate.
    Raster(ImageFormat),
    Tiff,
    Heic,
    Pdf,
    /// Known only so that the refusal can name it.
    Unsupported(&'static str),
}

impl Format {
    pub const JPEG: Self = Self::Raster(ImageFormat::Jpeg);

    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        let at = |offset: usize, magic: &[u8]| {
            bytes.get(offset..).is_some_and(|rest| rest.starts_with(magic))
        };
        Some(match bytes {
            [0xff, 0xd8, 0xff, ..] => Self::Raster(ImageFormat::Jpeg),
            _ if at(0, b"\x89PNG") => Self::Raster(ImageFormat::Png),
            _ if at(0, b"GIF87a") || at(0, b"GIF89a") => Self::Raster(ImageFormat::Gif),
            _ if at(0, b"RIFF") && at(8, b"WEBP") => Self::Raster(ImageFormat::WebP),
            _ if at(0, b"II*\0") && at(8, b"CR\x02") => Self::Unsupported("Camera raw"),
            [b'I', b'I', b'*' | b'+', 0, ..] | [b'M', b'M', 0, b'*' | b'+', ..] => Self::Tiff,
            // "BM" alone could start a 25x25 Sudoku; text never has the zeros of the header's
            // length.
            _ if at(0, b"BM") && at(15, &[0; 3]) => Self::Raster(ImageFormat::Bmp),
            _ if at(4, b"ftyp") => Self::of_brands(bytes),
            _ if at(0, &[0xff, 0x0a]) || at(0, b"\0\0\0\x0cJXL ") => Self::Unsupported("JPEG XL"),
            _ if at(0, b"\0\0\0\x0cjP  ") || at(0, &[0xff, 0x4f, 0xff, 0x51]) => {
                Self::Unsupported("JPEG 2000")
            }
            _ if at(0, b"8BPS\0") => Self::Unsupported("Photoshop"),
            _ if at(0, b"FUJIFILMCCD-RAW") || at(0, b"IIRO\x08") || at(0, b"IIU\0") => {
                Self::Unsupported("Camera raw")
            }
            [b'P', b'5' | b'6', b'\n', header @ ..] if is_pnm_header(header) => {
                Self::Unsupported("PGM and PPM")
            }
            // Readers accept a PDF header after up to 1024 bytes of something else.
            _ if (0..1020).any(|offset| at(offset, b"%PDF-")) => Self::Pdf,
            _ if bytes.trim_ascii_start().starts_with(b"<")
                && (0..1020).any(|offset| at(offset, b"<svg")) =>
            {
                Self::Unsupported("SVG")
            }
            _ => return None,
        })
    }

    /// HEIC, AVIF and videos share a container, whose first box lists what it holds.
    fn of_brands(bytes: &[u8]) -> Self {
        let words = bytes.as_chunks::<4>().0;
        let brands =
            || words.iter().take((u32::from_be_bytes(words[0]) as usize / 4).clamp(3, 64)).skip(2);
        if brands().any(|brand| matches!(brand, b"avif" | b"avis")) {
            Self::Unsupported("AVIF")
        } else if brands()
            .any(|brand| matches!(brand, b"heic" | b"heix" | b"heim" | b"heis" | b"hevc" | b"mif1"))
        {
            Self::Heic
        } else if brands().any(|brand| brand == b"crx ") {
            Self::Unsupported("Camera raw")
        } else {
            Self::Unsupported("Video")
        }
    }

    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Raster(ImageFormat::Jpeg) => "JPEG",
            Self::Raster(ImageFormat::Png) => "PNG",
            Self::Raster(ImageFormat::Gif) => "GIF",
            Self::Raster(ImageFormat::WebP) => "WebP",
            Self::Tiff => "TIFF",
            Self::Raster(_) => "BMP",
            Self::Heic => "HEIC",
            Self::Pdf => "PDF",
            Self::Unsupported(name) => name,
        }
    }
}

/// Whether a width and height follow, and then the largest level. "P5" alone could be the title of
/// a Sudoku.
fn is_pnm_header(header: &[u8]) -> bool {
    let mut lines = header.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"#"));
    lines.next().is_some_and(|size| size.contains(&b' '))
        && matches!(lines.next(), Some(b"255" | b"65535"))
}
