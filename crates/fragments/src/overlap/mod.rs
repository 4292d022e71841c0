//! Overlapping pictures of a flat thing.
