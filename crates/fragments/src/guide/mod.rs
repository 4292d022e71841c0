//! `guide.html`: one printable page that needs no other file. It shows the numbered result, a card
//! for each fragment to tape, the leftovers and the photos.

mod card;
mod page;
mod parts;

pub use parts::Guide;
