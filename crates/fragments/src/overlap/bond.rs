//! Two pictures that are taken to overlap.

use unpuzzle_pieces::register::{Frame, Link, Overlap, Shift, Tie};
use unpuzzle_vision::stats::logistic;
use unpuzzle_vision::{Homography, Point};

/// Two pictures that are taken to overlap.
#[derive(Clone)]
pub struct Bond {
    pub pictures: [usize; 2],
    pub first_from_second: Homography,
    /// Never empty.
    pub ties: Vec<Tie>,
    /// As `Overlap::strength`.
    pub strength: f32,
    /// As `Overlap::likeness`, or 1 where no patches were asked.
    pub likeness: f32,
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
        let Overlap { first_from_second, ties, likeness, .. } = overlap;
        Self {
            pictures,
            first_from_second,
            ties,
            strength,
            likeness,
            confidence,
            is_decided: false,
        }
    }

    /// Between pictures of one `frame`. `chance` is the evidence that a wrong shift may well have.
    pub fn shifted(pictures: [usize; 2], frame: Frame, shift: Shift, chance: f32) -> Self {
        let Shift { offset, evidence } = shift;
        let corner = Point::new(offset.x.max(0.0), offset.y.max(0.0));
        let shared =
            Frame { size: frame.size - Point::new(offset.x.abs(), offset.y.abs()), ..frame };
        Self {
            pictures,
            first_from_second: Homography::translation(offset),
            ties: shared.spots(3).map(|at| [corner + at, corner + at - offset]).collect(),
            strength: (1.0 + evidence / chance).ln(),
            likeness: 1.0,
            // Evidence is overstated, since nothing is quite Gaussian.
            confidence: logistic((evidence - chance) / 2.0),
            is_decided: false,
        }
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
