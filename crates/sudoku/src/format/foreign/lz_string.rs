//! LZ-string in base 64, which f-puzzles and SudokuPad pack their JSON with.

use super::address::leading;
use crate::format::fault::{Fault, MAX_UNPACKED_BYTES};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const BITS_PER_SYMBOL: u8 = 6;

/// Every payload that unpacks to `{` starts so.
pub const START: &str = "N4";

pub fn pack(text: &str) -> String {
    lz_str::compress_to_base64(text).trim_end_matches('=').to_owned()
}

/// Unpacks the payload that a text starts with. It marks its own end, so anything may follow.
pub fn unpack(text: &str, format: &'static str) -> Result<String, Fault> {
    let payload = leading(text, "+/ ").replace(' ', "+");
    let symbols = || payload.chars().filter_map(|symbol| Some(ALPHABET.find(symbol)? as u16));
    if unpacked_length(symbols()).ok_or(Fault::Damaged(format))? > MAX_UNPACKED_BYTES {
        return Err(Fault::UnpacksTooFar);
    }
    // The crate reads one symbol ahead.
    let units = lz_str::decompress_internal(symbols().chain([0]), BITS_PER_SYMBOL);
    Ok(String::from_utf16_lossy(&units.ok_or(Fault::Damaged(format))?))
}

/// How long the text would be, or some length past the limit. The crate has no limit of its own,
/// and its output can grow with the square of its input.
///
/// Codes 0 and 1 announce a new character of 8 or 16 bits, and 2 ends the text. Any other names an
/// earlier phrase, and each phrase makes a new one that is a character longer.
fn unpacked_length(symbols: impl Iterator<Item = u16>) -> Option<usize> {
    let bits_of = |symbol: u16| (0..BITS_PER_SYMBOL).rev().map(move |bit| symbol >> bit & 1);
    let mut bits = symbols.flat_map(bits_of);
    let mut read = |count: u32| {
        (0..count).try_fold(0, |code, place| Some(code | usize::from(bits.next()?) << place))
    };
    let (mut lengths, mut last, mut total) = (vec![0; 3], None::<usize>, 0);
    while total <= MAX_UNPACKED_BYTES {
        let length = match read(lengths.len().ilog2() + 1)? {
            code @ (0 | 1) => {
                read(u8::BITS << code)?;
                lengths.push(1);
                1
            }
            2 => break,
            code if code == lengths.len() => last? + 1,
            code => *lengths.get(code)?,
        };
        lengths.extend(last.replace(length).map(|last| last + 1));
        total += length;
    }
    Some(total)
}
