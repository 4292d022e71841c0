//! The colours that all pictures share.

pub const PAPER: [u8; 3] = [244, 242, 237];
pub const INK: [u8; 3] = [28, 30, 34];
pub const WHITE: [u8; 3] = [255, 255, 255];
pub const DOUBT: [u8; 3] = [255, 196, 40];
pub const HOLE: [u8; 3] = [214, 24, 110];
