//! One person's puzzle as a plain value, with every edit that can be made to it. Nothing here
//! reads a file, draws or writes a sentence.

mod built;
mod check;
mod edits;
mod error;
mod history;
mod intake;
mod jigsaw;
mod lid;
mod limits;
mod moved;
mod names;
mod photo;
mod repeats;
mod same_area;

pub use built::Lift;
pub use check::{check_limits, check_state};
pub use error::{ProjectError, at};
pub use intake::{Intake, take_in};
pub use jigsaw::{Jigsaw, State, View};
pub use limits::{FORMAT_VERSION, MAX_PHOTOS, MAX_PIECES};
pub use moved::Retake;
pub use names::{Cell, GroupName, NameError, Spot};
pub use photo::{Photo, TracedPhoto};
