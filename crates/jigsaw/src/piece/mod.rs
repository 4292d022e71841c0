//! One piece: its outline, its corners, its tabs and blanks, and the print along its edge. Every
//! later stage works on these, and none reads the photo again.

pub mod align;
mod built;
pub mod face;
pub mod locks;
mod memo;
mod outline;
mod traced;

pub(crate) use unpuzzle_pieces::polyline;

pub(crate) use built::{Built, Cell, beside};
pub use outline::SideKind;
pub(crate) use outline::{OUTLINE_POINTS, SIDE_STEPS};
pub(crate) use traced::COLOUR_DEPTHS;
pub use traced::Piece;
