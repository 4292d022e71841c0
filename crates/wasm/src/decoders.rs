//! The decoders of formats other than JPEG and PNG are large and seldom needed, so they are modules
//! that the job modules borrow through the host. Both ends of that loan are here.
//!
//! A decoder's answer is its bytes and then two little-endian 32-bit numbers, so that pixels need
//! not be moved: RGB with the width and height, nothing with the count of pages and 1, or a reason
//! for refusing with two zeros.

use std::io;

use unpuzzle_vision::borrowed::{self, Decoder};
use unpuzzle_vision::{LoadError, RgbImage};

use crate::host::{Message, on_request};

/// Makes this module a decoder. Its request is the index of a page, or null to count them.
pub fn serve(decoder: &'static dyn Decoder) {
    on_request(|| {
        let file = Message::Body.send(&[]).unwrap_or_default();
        let decoded = match Message::Request.ask() {
            None => decoder.page_count("", &file).map(|count| ([count as u32, 1], Vec::new())),
            Some(page) => (decoder.decode("", &file, page))
                .map(|picture| (picture.dimensions().into(), picture.into_raw())),
        };
        let (numbers, mut answer) = decoded.unwrap_or_else(|why| ([0, 0], why.to_string().into()));
        answer.reserve_exact(size_of_val(&numbers));
        answer.extend(numbers.map(u32::to_le_bytes).as_flattened());
        Message::Answer { status: 200, media_type: "" }.send(&answer);
    });
}

/// Has this module's files of those formats decoded by the decoder modules.
pub fn borrow() {
    borrowed::DECODER.get_or_init(|| &Modules);
}

struct Modules;

impl Decoder for Modules {
    fn page_count(&self, format: &str, file: &[u8]) -> Result<usize, LoadError> {
        ask(format, file, None).map(|(_, [count, _])| count as usize)
    }

    fn decode(&self, format: &str, file: &[u8], page: usize) -> Result<RgbImage, LoadError> {
        let (pixels, [width, height]) = ask(format, file, Some(page))?;
        RgbImage::from_raw(width, height, pixels).ok_or(LoadError::Empty)
    }
}

fn ask(format: &str, file: &[u8], page: Option<usize>) -> Result<(Vec<u8>, [u32; 2]), LoadError> {
    let refusal = |reason: String| LoadError::Io(io::Error::other(reason));
    let stopped = || refusal(format!("the {format} file is damaged, or too large for this device"));
    let module = match format {
        "PDF" => "pdf",
        "HEIC" => "heic",
        _ => "raster",
    };
    let mut answer = Message::Decode { module, page }.send(file).ok_or_else(stopped)?;
    let (bytes, &[a, b, c, d, e, f, g, h]) = answer.split_last_chunk().ok_or_else(stopped)?;
    answer.truncate(bytes.len());
    match [[a, b, c, d], [e, f, g, h]].map(u32::from_le_bytes) {
        [0, 0] => Err(refusal(String::from_utf8_lossy(&answer).into_owned())),
        numbers => Ok((answer, numbers)),
    }
}
