//! Pictures of the pieces on the table and in the assembled puzzle.
//!
//! An [`Album`] takes what is needed from the photos, one at a time. Everything else is drawn from
//! that.
//!
//! ```
//! use unpuzzle_jigsaw::pictures::{self, Album};
//! use unpuzzle_jigsaw::project::{Jigsaw, PhotoFile};
//! use unpuzzle_jigsaw::scene::SceneBuilder;
//! use unpuzzle_vision::{Silent, encode_png};
//!
//! let files = [PhotoFile::in_memory("table.png", encode_png(&SceneBuilder::new(2, 3).build().photo(0))?)];
//! let (mut jigsaw, _) = Jigsaw::from_photos(&files, &Silent)?;
//! jigsaw.solve(&Silent)?;
//!
//! let album = Album::collect(&jigsaw, |photo| jigsaw.photo_from(&files, photo), &Silent)?;
//! let picture = pictures::assembled(&jigsaw, &album);
//! assert!(picture.width() > picture.height());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod album;
mod animation;
mod assembled;
mod candidate;
mod cutout;
mod gap;
mod layout;
mod marked;
pub(crate) mod stencil;

pub use album::Album;
pub use animation::animation;
pub use assembled::{add_numbers, assembled};
pub use candidate::candidate;
pub(crate) use candidate::{candidate_sheet, pieces_shown};
pub use layout::{HoleShape, Layout, PieceShape};
pub use marked::{numbered_photo, sorted_photo};
use unpuzzle_vision::{Homography, Observer, Point};

use crate::project::Jigsaw;

/// The colours that all pictures share.
mod colours {
    pub const PAPER: [u8; 3] = [244, 242, 237];
    pub const INK: [u8; 3] = [28, 30, 34];
    pub const WHITE: [u8; 3] = [255, 255, 255];
    pub const DOUBT: [u8; 3] = [255, 196, 40];
    pub const HOLE: [u8; 3] = [214, 24, 110];
}

/// Hands the last two stage pictures to an observer that wants them: the assembled puzzle, and
/// frames of the animation.
pub fn show_stages(jigsaw: &Jigsaw, album: &Album, observer: &dyn Observer) {
    observer.show("assembled", || assembled(jigsaw, album));
    observer.show("animation", || animation::strip(jigsaw, album));
}

fn transformed(transform: &Homography, points: &[Point]) -> Vec<Point> {
    points.iter().map(|&point| transform.apply(point)).collect()
}

fn scaling(factor: f32) -> Homography {
    Homography::scaling(factor.into(), factor.into())
}

/// A piece's side in the assembled picture, at most: about 9 megapixels in all, so that phones
/// still open it.
fn largest_side(pieces: usize) -> f32 {
    (9e6 / pieces.max(1) as f32).sqrt().clamp(48.0, 300.0)
}
