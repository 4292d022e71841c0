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
//! let photo = encode_png(&SceneBuilder::new(2, 3).build().photo(0))?;
//! let files = [PhotoFile::in_memory("table.png", photo)];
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
mod colours;
mod cutout;
mod gap;
mod layout;
mod marked;
mod scale;
mod stages;
pub(crate) mod stencil;

pub use album::Album;
pub use animation::animation;
pub use assembled::{add_numbers, assembled};
pub use candidate::candidate;
pub(crate) use candidate::{candidate_sheet, pieces_shown};
pub use layout::{HoleShape, Layout, PieceShape};
pub use marked::{numbered_photo, sorted_photo};
pub use stages::show_stages;
