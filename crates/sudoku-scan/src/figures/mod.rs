//! Reads typeset figures that the digit network does not know: small ones, 0, pairs and letters.
//!
//! Nothing is cut into characters, which would fail where a figure touches a line or the next one.
//! A window slides along the print instead, and a network says where it frames a figure.

pub(crate) mod line;
pub(crate) mod network;
pub(crate) mod symbols;
