//! Embedding a network's weights so that they are a small download in the browser.

/// `include_bytes!` for a file that [`Convolution::read_all`](super::Convolution::read_all) reads.
/// In WebAssembly the weights are [`coarsened`](crate::net::coarsened).
#[doc(hidden)]
#[macro_export]
macro_rules! include_weights {
    ($path:literal) => {{
        #[cfg(not(target_family = "wasm"))]
        let weights = include_bytes!($path);
        #[cfg(target_family = "wasm")]
        #[allow(long_running_const_eval)]
        let weights = &const { $crate::net::coarsened(*include_bytes!($path)) };
        weights
    }};
}

/// Rounds each `f32` to its upper 16 bits, which moves it by at most 0.4%. The lower bits are noise
/// that no compression can shrink, so this halves the download.
pub const fn coarsened<const BYTES: usize>(mut file: [u8; BYTES]) -> [u8; BYTES] {
    let (words, mut index) = (file.as_chunks_mut::<4>().0, 0);
    while index < words.len() {
        // The layers' sizes are small whole numbers, whose top byte is 0.
        if words[index][3] != 0 {
            words[index] = ((u32::from_le_bytes(words[index]) + 0x8000) & !0xffff).to_le_bytes();
        }
        index += 1;
    }
    file
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_are_rounded_and_sizes_kept() {
        assert_eq!(coarsened(48u32.to_le_bytes()), 48u32.to_le_bytes());
        assert_eq!(f32::from_le_bytes(coarsened((-0.999f32).to_le_bytes())), -1.0);
    }
}
