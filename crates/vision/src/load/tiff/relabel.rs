//! Copies of a TIFF file in a form that the decoder reads, for two ordinary kinds that it refuses:
//! palettes, which image editors choose for any picture of few colours, and the bit order of faxes.

use std::io::Cursor;

use tiff::TiffResult;
use tiff::decoder::{ChunkType, Decoder};
use tiff::tags::{ByteOrder, PhotometricInterpretation, Tag};

pub(super) type Reader<'a> = Decoder<Cursor<&'a [u8]>>;

/// The decoder refuses a palette's indices, but reads the same numbers as greys.
pub(super) fn as_grey(file: &mut [u8], reader: &mut Reader) {
    let short = if reader.byte_order() == ByteOrder::BigEndian {
        u16::to_be_bytes
    } else {
        u16::to_le_bytes
    };
    // BigTIFF has wider counts and values.
    let (first_entry, entry_bytes, value_at) =
        if file[2..4].contains(&b'+') { (8, 20, 12) } else { (2, 12, 8) };
    let start = reader.ifd_pointer().map_or(0, |directory| directory.0 as usize) + first_entry;
    let mut entries = file.get_mut(start..).unwrap_or_default().chunks_exact_mut(entry_bytes);
    if let Some(entry) =
        entries.find(|entry| entry[..2] == short(Tag::PhotometricInterpretation.to_u16()))
    {
        entry[value_at..][..2]
            .copy_from_slice(&short(PhotometricInterpretation::BlackIsZero.to_u16()));
    }
}

/// Turns each byte of the image's data round.
pub(super) fn high_bit_first(file: &mut [u8], reader: &mut Reader) -> TiffResult<()> {
    let (starts, lengths) = match reader.get_chunk_type() {
        ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
        ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
    };
    // Honest chunks do not overlap, so together they are no longer than the file.
    let mut allowance = file.len();
    for (start, length) in
        reader.get_tag_u64_vec(starts)?.into_iter().zip(reader.get_tag_u64_vec(lengths)?)
    {
        let length = allowance.min(length as usize);
        allowance -= length;
        let chunk = file.iter_mut().skip(start as usize).take(length);
        chunk.for_each(|byte| *byte = byte.reverse_bits());
    }
    Ok(())
}
