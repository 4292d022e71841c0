//! Every kind of fragments from end to end, on generated scenes. As unit tests these would have the
//! whole crate compiled twice.

mod find;
mod overlap;
mod project;
mod strips;
mod tiles;
mod torn;
