//! Tiles with straight edges.
