//! The plain data that the stages pass forward. All four kinds share it.
//!
//! Points are in the pixels of a picture unless their name gives another frame.

mod error;
mod fragment;
mod kind;
mod laid;
mod layout;
mod pictures;
mod task;
mod warp;

pub use error::{Error, MAX_PHOTOS};
pub use fragment::Fragment;
pub use kind::Kind;
pub use laid::Laid;
pub use layout::{Join, Layout, Placement};
pub use pictures::{InMemory, Pictures};
pub use task::{Decision, Task};
pub use warp::Warp;
