//! For `serialize_with`: the library counts pieces and photos from 0, and JSON from 1.

use serde::{Serialize, Serializer};

pub fn one<S: Serializer>(index: &usize, serializer: S) -> Result<S::Ok, S::Error> {
    (index + 1).serialize(serializer)
}

pub fn many<S: Serializer>(indices: &[usize], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(indices.iter().map(|index| index + 1))
}

pub fn some<S: Serializer>(indices: &[Option<usize>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(indices.iter().map(|index| index.map(|index| index + 1)))
}
