//! Arithmetic on colours whose channels run from 0 to 255.

/// Red, green and blue, in levels of 255.
pub type Shade = [f32; 3];

#[inline]
pub fn minus(a: Shade, b: Shade) -> Shade {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
pub fn times(a: Shade, factor: f32) -> Shade {
    [a[0] * factor, a[1] * factor, a[2] * factor]
}

/// `a` plus `factor` times `b`.
#[inline]
pub fn plus(a: Shade, factor: f32, b: Shade) -> Shade {
    [a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]]
}

#[inline]
pub fn mix(a: Shade, b: Shade, share_of_b: f32) -> Shade {
    plus(a, share_of_b, minus(b, a))
}

#[inline]
pub fn dot(a: Shade, b: Shade) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The root mean square of the channels, so that a step between two greys is that many levels.
#[inline]
pub fn size(a: Shade) -> f32 {
    (dot(a, a) / 3.0).sqrt()
}
