//! Mends torn paper, shredded pages and scrambled tiles, and stitches overlapping scans, with no
//! settings. A [`Project`] takes image files, works out their [`Kind`], and gives a [`Report`],
//! pictures and a guide.
//!
//! ```no_run
//! use unpuzzle_fragments::{PhotoFile, Project};
//! use unpuzzle_vision::Silent;
//!
//! let mut project = Project::new();
//! project.add_photos(&[PhotoFile::at("letter.jpg")], &Silent)?;
//! project.solve(None, &Silent)?;
//! println!("{}", project.report().summary.join(" "));
//!
//! project.save_as("letter", false)?;
//! project.write_outputs(&Silent)?;
//! # Ok::<(), unpuzzle_fragments::Error>(())
//! ```
//!
//! Each module uses only those before it: `model`; `find` and `upright`; the engines `torn`,
//! `strips`, `tiles` and `overlap`; `survey`, which chooses among them; `state`, `report`, `paint`,
//! `guide` and `project`.

#[doc(hidden)]
pub mod find;
mod guide;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod overlap;
mod paint;
mod project;
mod report;
#[doc(hidden)]
pub mod scene;
mod state;
#[doc(hidden)]
pub mod strips;
mod survey;
#[doc(hidden)]
pub mod tiles;
#[doc(hidden)]
pub mod torn;
#[doc(hidden)]
pub mod upright;

pub use model::{Error, Kind, MAX_PHOTOS};
pub use project::{Project, holds_mending};
pub use report::{
    Candidate, FragmentReport, GroupReport, JoinReport, Overview, PhotoReport, PlacementReport,
    Report, Step,
};
pub use unpuzzle_pieces::{FolderStore, MemoryStore, PhotoFile, SkipReason, Skipped, Store};
