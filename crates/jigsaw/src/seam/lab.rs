//! Colours in CIE Lab, where distances are about as the eye sees them. The numbers are those of the
//! sRGB and CIE standards, for a D65 white.

use std::sync::LazyLock;

/// CIE L*, a* and b*, and a zero that fills the vector register.
pub type Lab = [f32; 4];

pub fn from_srgb(srgb: [u8; 3]) -> Lab {
    static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
        let decode = |value: f32| {
            if value > 0.04045 { ((value + 0.055) / 1.055).powf(2.4) } else { value / 12.92 }
        };
        std::array::from_fn(|byte| decode(byte as f32 / 255.0))
    });
    let [r, g, b] = srgb.map(|byte| LINEAR[usize::from(byte)]);
    let from_white = [
        0.4339 * r + 0.3762 * g + 0.1899 * b,
        0.2126 * r + 0.7152 * g + 0.0722 * b,
        0.0177 * r + 0.1095 * g + 0.8728 * b,
    ];
    let [x, y, z] = from_white.map(|share| {
        if share > 0.008856 { cube_root(share) } else { 7.787 * share + 16.0 / 116.0 }
    });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z), 0.0]
}

/// Several times quicker than the library's, and as good as 8-bit colours need.
fn cube_root(value: f32) -> f32 {
    let guess = f32::from_bits(value.to_bits() / 3 + 0x2a51_37a0);
    let cubed = guess * guess * guess;
    guess * (cubed + 2.0 * value) / (2.0 * cubed + value)
}

/// Takes out the printer's dots, and what would fall between samples.
pub fn smoothed<const N: usize>(row: [Lab; N]) -> [Lab; N] {
    std::array::from_fn(|i| {
        std::array::from_fn(|c| {
            (row[i.max(1) - 1][c] + 2.0 * row[i][c] + row[(i + 1).min(N - 1)][c]) / 4.0
        })
    })
}
