//! Strips from a shredder.
