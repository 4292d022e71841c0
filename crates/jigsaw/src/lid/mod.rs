//! Where the pieces lie on the picture of the box.
//!
//! `survey` finds how large and which way a piece is on the lid, from a few busy pieces. `sheet`
//! redraws the lid flat at that scale. Each piece's `pattern` is then tried everywhere (`scan`),
//! fitted at the best places (`settle`), and those are given odds (`search`). The sure pieces
//! correct the `frame`, which is the lid's tilt and colours, and give its `lattice`, and `locate`
//! goes round again. The resulting `spots` are `evidence` for seams, and place whole `groups`.

mod evidence;
mod frame;
mod groups;
mod lattice;
mod locate;
mod pattern;
mod scan;
mod search;
mod settle;
mod sheet;
mod spots;
mod survey;

pub use evidence::Evidence;
pub use groups::lid_from_group;
pub use locate::{is_shown_on, locate};
pub use spots::Located;
