//! Image decoding with limits, geometry, and the [`Observer`] of a pipeline. Knows no puzzle.
//!
//! Coordinates are continuous, x right and y down: pixel `(i, j)` covers the square from `(i, j)`
//! to `(i + 1, j + 1)`, so its centre is `(i + 0.5, j + 0.5)` and scaling a picture scales its
//! points by the same factor.
//!
//! ```
//! use unpuzzle_vision::{Rgb, RgbImage, decode, encode_png, shrink_to_fit};
//!
//! // For a file on disk, use `read_file`.
//! let file = encode_png(&RgbImage::from_pixel(400, 200, Rgb([200, 0, 0])))?;
//!
//! let small = shrink_to_fit(&decode(&file)?, 100);
//! assert_eq!(small.dimensions(), (100, 50));
//! assert_eq!(small[(50, 25)], Rgb([200, 0, 0]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod encode;
mod files;
mod homography;
mod load;
mod observer;
#[cfg(feature = "openapi")]
mod openapi;
mod point;
mod resize;

// Shared with the other crates of unpuzzle, which pin this one's version. Hidden items may change
// in any release.
#[doc(hidden)]
pub mod draw;
#[doc(hidden)]
pub mod net;
#[doc(hidden)]
pub mod polygon;
#[doc(hidden)]
pub mod sample;
#[doc(hidden)]
pub mod stats;

#[doc(hidden)]
pub use encode::encode_photo;
pub use encode::{EncodeError, encode_jpeg, encode_png};
#[doc(hidden)]
pub use files::{finish_writing, stream_atomically};
pub use files::{read_file, read_stream, write_atomically};
pub use homography::Homography;
pub use image::{Rgb, RgbImage};
pub use load::error::LoadError;
pub use load::limits::{MAX_FILE_BYTES, MAX_PAGES, MAX_PIXELS};
pub use load::{Pages, decode, decode_pages, is_image};
#[doc(hidden)]
pub use load::{borrowed, photo};
pub use observer::{Cancelled, Observer, Silent};
pub use point::Point;
pub use resize::{resize, shrink_to_fit};
