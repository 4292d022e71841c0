//! Colours in CIE Lab, where distances are about as the eye sees them. The numbers are those of the
//! sRGB and CIE standards, for a D65 white.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};

use super::lanes::{SAMPLES, each};

/// CIE L*, a* and b*, and a zero that fills the vector register.
pub type Lab = [f32; 4];

/// Takes a multiple of [`SAMPLES`] colours.
pub fn from_srgb(colours: &[[u8; 3]]) -> Vec<Lab> {
    static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
        let decode = |value: f32| {
            if value > 0.04045 { ((value + 0.055) / 1.055).powf(2.4) } else { value / 12.92 }
        };
        std::array::from_fn(|byte| decode(byte as f32 / 255.0))
    });
    let (linear, mut labs) = (&*LINEAR, vec![[0.0; 4]; colours.len()]);
    for (srgb, labs) in colours.as_chunks().0.iter().zip(labs.as_chunks_mut().0) {
        dispatch!(Level::new(), _simd => convert(linear, srgb, labs));
    }
    labs
}

#[inline(always)]
fn convert(linear: &[f32; 256], srgb: &[[u8; 3]; SAMPLES], labs: &mut [Lab; SAMPLES]) {
    let r = each(|i| linear[usize::from(srgb[i][0])]);
    let g = each(|i| linear[usize::from(srgb[i][1])]);
    let b = each(|i| linear[usize::from(srgb[i][2])]);
    let x = each(|i| compressed(0.4339 * r[i] + 0.3762 * g[i] + 0.1899 * b[i]));
    let y = each(|i| compressed(0.2126 * r[i] + 0.7152 * g[i] + 0.0722 * b[i]));
    let z = each(|i| compressed(0.0177 * r[i] + 0.1095 * g[i] + 0.8728 * b[i]));
    for (i, lab) in labs.iter_mut().enumerate() {
        *lab = [116.0 * y[i] - 16.0, 500.0 * (x[i] - y[i]), 200.0 * (y[i] - z[i]), 0.0];
    }
}

/// The cube root of a share of white, but a straight line near black. The root is several times
/// quicker than the library's, and as good as 8-bit colours need.
#[inline(always)]
fn compressed(share: f32) -> f32 {
    const DARK: f32 = 0.008856;
    let guess = f32::from_bits(share.max(DARK).to_bits() / 3 + 0x2a51_37a0);
    let cubed = guess * guess * guess;
    let root = guess * (cubed + 2.0 * share) / (2.0 * cubed + share);
    if share > DARK { root } else { 7.787 * share + 16.0 / 116.0 }
}

/// Takes out the printer's dots, and what would fall between samples.
pub fn smoothed<const N: usize>(row: &[Lab; N]) -> [Lab; N] {
    let mut smooth = *row;
    for (i, colour) in smooth.iter_mut().enumerate() {
        let (before, after) = (row[i.max(1) - 1], row[(i + 1).min(N - 1)]);
        (0..4).for_each(|c| colour[c] = (before[c] + 2.0 * colour[c] + after[c]) / 4.0);
    }
    smooth
}
