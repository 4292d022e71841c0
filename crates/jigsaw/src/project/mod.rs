//! One person's puzzle, from their photos to their decisions: in memory as a [`Jigsaw`], in any
//! [`Store`] as a [`StoredJigsaw`], and in a folder with its pictures as a [`Project`].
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

mod folder;
mod format;
mod lid;
mod methods;
mod occupant;
mod outputs;
mod photo_file;
mod stored;
mod tracing;

pub use folder::{Listing, Project};
pub use photo_file::PhotoFile;
pub use stored::StoredJigsaw;
pub use tracing::{SkipReason, Skipped, TracedFile};
pub use unpuzzle_pieces::{FolderStore, Guard, MemoryStore, Store};

pub use crate::report::{
    BoxReport, Choice, Found, FoundPiece, GroupReport, Lying, Overview, PhotoReport, PieceReport,
    PlacementReport, Report,
};
pub use crate::state::{
    FORMAT_VERSION, Jigsaw, Lift, MAX_PHOTOS, MAX_PIECES, Photo, ProjectError, View,
};
