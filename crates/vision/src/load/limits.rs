//! How large a file and its pictures may be.

/// The largest file that is read: 512 MiB.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
/// The most pixels in one picture. A "200 MP" phone photo has 199.8 million.
pub const MAX_PIXELS: u64 = 210_000_000;
/// The most pages in one PDF or TIFF file.
pub const MAX_PAGES: usize = 200;
/// What a decoder may allocate: the largest picture with four channels of 16 bits.
pub(super) const MAX_DECODER_BYTES: u64 = 8 * MAX_PIXELS;
