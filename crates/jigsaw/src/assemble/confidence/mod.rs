//! How likely each piece's joins are to be right, judged piece by piece and block by block.

mod areas;
mod blocks;
mod pieces;

pub use pieces::confidences;
