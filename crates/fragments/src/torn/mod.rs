//! Torn paper and free-form cuts.
