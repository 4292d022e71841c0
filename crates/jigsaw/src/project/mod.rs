//! One person's puzzle, from their photos to their decisions: in memory as a [`Jigsaw`], on disk as
//! a [`Project`].
//!
//! This is the only module of the crate that touches files.
//!
//! ```
//! use unpuzzle_jigsaw::project::{PhotoFile, Project};
//! use unpuzzle_jigsaw::scene::SceneBuilder;
//! use unpuzzle_vision::{Silent, encode_png};
//!
//! let photo = encode_png(&SceneBuilder::new(2, 3).build().photo(0))?;
//! let folder = tempfile::tempdir()?;
//!
//! let mut project = Project::create(folder.path())?;
//! project.add_photos(&[PhotoFile::in_memory("table.png", photo)], &Silent)?;
//! project.solve(&Silent)?;
//! project.write_outputs(&Silent)?;
//!
//! assert!(Project::open(folder.path())?.jigsaw().report().complete);
//! assert!(folder.path().join("guide.html").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choices;
mod decisions;
mod edits;
mod error;
mod folder;
mod format;
mod intake;
mod jigsaw;
mod outputs;
mod photo;
mod report;
mod store;
mod twins;
mod upright;

pub use choices::Choice;
pub use error::ProjectError;
pub use folder::{Listing, Project};
pub use format::FORMAT_VERSION;
pub use intake::{MAX_PHOTOS, MAX_PIECES, SkipReason, Skipped};
pub use jigsaw::{Jigsaw, View};
pub(crate) use photo::few_at_a_time;
pub use photo::{Photo, PhotoFile};
pub use report::{GroupReport, PhotoReport, PieceReport, PlacementReport, Report};
