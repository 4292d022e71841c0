//! Embedding a network's weights so that they are a small download in the browser.
//!
//! There each `f32` is rounded to its upper 16 bits, which moves it by at most 0.4%: the lower bits
//! are noise that no compression can shrink. All upper bytes come first and then all lower ones, as
//! gzip makes much more of the exponents when they stand together.

/// `include_bytes!` for a file that [`Convolution::read_all`](super::Convolution::read_all) reads.
/// In WebAssembly the weights are [`packed`](crate::net::packed).
#[doc(hidden)]
#[macro_export]
macro_rules! include_weights {
    ($path:literal) => {{
        #[cfg(not(target_family = "wasm"))]
        let weights: &[u8] = include_bytes!($path);
        #[cfg(target_family = "wasm")]
        let weights: &[u8] = {
            const FILE: &[u8] = include_bytes!($path);
            #[allow(long_running_const_eval)]
            static PACKED: [u8; FILE.len() / 2] = $crate::net::packed(FILE);
            $crate::net::unpacked(&PACKED).leak()
        };
        weights
    }};
}

/// Numbers below this are the layers' sizes, and are kept whole. As the upper half of an `f32` it
/// would be 2^-63, so a weight below it is as good as 0.
const SIZES: u32 = 0x2000;

/// The file's 32-bit words in 16 bits each.
pub const fn packed<const HALF: usize>(file: &[u8]) -> [u8; HALF] {
    let (words, mut planes, mut index) = (file.as_chunks::<4>().0, [0; HALF], 0);
    while index < HALF / 2 {
        let word = u32::from_le_bytes(words[index]);
        let upper = (word + 0x8000) >> 16;
        let half = if upper >= SIZES {
            upper
        } else if word < SIZES {
            word
        } else {
            assert!(upper > 1, "a layer is too large");
            0
        };
        (planes[index], planes[HALF / 2 + index]) = ((half >> 8) as u8, half as u8);
        index += 1;
    }
    planes
}

/// The file that was [`packed`], with its weights rounded.
pub fn unpacked(planes: &[u8]) -> Vec<u8> {
    let (upper, lower) = planes.split_at(planes.len() / 2);
    let word = |(&upper, &lower): (&u8, &u8)| {
        let half = u32::from_be_bytes([0, 0, upper, lower]);
        (if half < SIZES { half } else { half << 16 }).to_le_bytes()
    };
    upper.iter().zip(lower).map(word).collect::<Vec<_>>().into_flattened()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_are_rounded_and_sizes_kept() {
        let file = |weights: [f32; 3]| {
            [[1280u32.to_le_bytes()].as_slice(), &weights.map(f32::to_le_bytes)].concat().concat()
        };
        assert_eq!(unpacked(&packed::<8>(&file([-0.999, 0.5, 1e-30]))), file([-1.0, 0.5, 0.0]));
    }
}
