//! Walks the parts of a JPEG or PNG file, for what the decoders do not tell.

use std::iter;

pub(super) const START_OF_SCAN: u8 = 0xda;

/// Each segment of a JPEG file up to its first scan, as its marker and its contents. Those of the
/// scan are the rest of the file.
///
/// Segments are skipped by their length, as thumbnails have markers of their own.
pub(super) fn of_jpeg(bytes: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    let mut rest = bytes.get(2..).unwrap_or_default();
    iter::from_fn(move || {
        loop {
            match *rest {
                [0xff, START_OF_SCAN, ..] => {
                    return Some((START_OF_SCAN, std::mem::take(&mut rest)));
                }
                [0xff, marker @ 0xc0..=0xfe, high, low, ..] => {
                    let end = 2 + usize::from(u16::from_be_bytes([high, low]));
                    let contents = rest.get(4..end).unwrap_or_default();
                    rest = rest.get(end..)?;
                    return Some((marker, contents));
                }
                _ => rest = rest.get(1..)?,
            }
        }
    })
}

/// Each whole chunk of a PNG file, as its name and its contents.
pub(super) fn of_png(bytes: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    let mut rest = bytes.get(8..).unwrap_or_default();
    iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk::<4>()?;
        let (name, after) = after.split_first_chunk::<4>()?;
        let (contents, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        // A checksum follows.
        rest = after.get(4..)?;
        Some((name, contents))
    })
}
