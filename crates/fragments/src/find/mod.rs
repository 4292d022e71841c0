//! Finds the fragments in a picture.
