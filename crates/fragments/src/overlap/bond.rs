//! Two pictures that are taken to overlap.

use unpuzzle_pieces::register::{Link, Overlap, Tie};
use unpuzzle_vision::Homography;

/// Two pictures that are taken to overlap.
#[derive(Clone)]
pub struct Bond {
    pub pictures: [usize; 2],
    pub first_from_second: Homography,
    /// Never empty.
    pub ties: Vec<Tie>,
    /// As `Overlap::strength`.
    pub strength: f32,
    /// The chance that it is right, on its own evidence.
    pub confidence: f32,
    /// Whether a person said so.
    pub is_decided: bool,
}

impl Bond {
    pub fn new(pictures: [usize; 2], overlap: Overlap) -> Self {
        let strength = overlap.strength();
        // A barely proven overlap has a strength of about 1, and a flawless one of 20 ties has 3.
        let confidence = (1.0 - (-strength).exp()) * if overlap.is_proven() { 1.0 } else { 0.5 };
        let Overlap { first_from_second, ties, .. } = overlap;
        Self { pictures, first_from_second, ties, strength, confidence, is_decided: false }
    }

    pub fn link(&self) -> Link<'_> {
        Link { pictures: self.pictures, ties: &self.ties }
    }

    /// The lower index first.
    pub fn pair(&self) -> [usize; 2] {
        ordered(self.pictures)
    }
}

pub fn ordered([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}
