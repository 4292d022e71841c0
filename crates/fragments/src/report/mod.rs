//! The result for people and programs: the JSON, its sentences, and an order to tape it in.

mod outline;
mod result;
mod steps;
mod summary;

pub use outline::{centre_of, simplified};
pub use result::{
    Candidate, FragmentReport, GroupReport, JoinReport, Overview, PhotoReport, PlacementReport,
    Report,
};
pub use steps::Step;
