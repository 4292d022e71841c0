//! Mends torn paper, shredded pages and scrambled tiles, and stitches overlapping scans.

#[doc(hidden)]
pub mod find;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod overlap;
#[doc(hidden)]
pub mod scene;
#[doc(hidden)]
pub mod strips;
#[doc(hidden)]
pub mod tiles;
#[doc(hidden)]
pub mod torn;
