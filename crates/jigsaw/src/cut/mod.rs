//! Stage 1, the cropper: from a photo to its pieces.

mod built;
mod find;
mod findings;
mod flaws;
mod networks;
mod overlap;
mod passed_over;
mod stage_pictures;
mod trace;
mod vet;
mod window;

use unpuzzle_pieces::{contour, raster};

pub use find::count_pieces;
pub use findings::{Findings, find_pieces};
pub use flaws::{Flaw, FlawKind};
pub use overlap::{NewPhoto, Shot};
pub use passed_over::PassedOver;
