//! What a state means to a person or a program, as data and sentences: the result, the steps to
//! build it, its holes, alternatives and advice. Nothing here changes the state or draws.

mod advice;
mod board;
mod census;
mod choices;
mod found;
mod foundations;
mod holes;
pub mod numbers;
mod on_box;
mod overview;
mod result;
mod steps;
mod summary;

pub use unpuzzle_pieces::words;

pub use advice::{Advice, Cause, advice};
pub(crate) use board::Board;
pub use board::DOUBTFUL_BELOW;
pub use census::{Census, Pattern, census};
pub use choices::{Choice, candidates_at, candidates_for};
pub use found::{Found, FoundPiece, found};
pub(crate) use foundations::Foundations;
pub use foundations::OnPhoto;
pub use holes::Hole;
pub use on_box::BoxReport;
pub use overview::{Overview, overview};
pub use result::{GroupReport, Lying, PhotoReport, PieceReport, PlacementReport, Report, report};
pub use steps::{Direction, Neighbour, Step, steps};
pub use summary::summary;
