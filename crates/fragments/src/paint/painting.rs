//! One canvas, whichever kind of fragments lie on it.

use std::ops::Range;

use image::RgbaImage;
use unpuzzle_vision::{Homography, Observer};

use super::paper::Paper;
use crate::model::{Error, Kind, Laid, Pictures};
use crate::overlap::Mosaic;

/// A picture that can be painted band by band, from the top.
pub struct Painting<'a> {
    /// In pixels.
    pub size: (u32, u32),
    brush: Brush<'a>,
}

enum Brush<'a> {
    Paper(Paper),
    Mosaic(Mosaic<'a>),
}

impl<'a> Painting<'a> {
    /// The canvas, shrunk if need be until its longer side is at most `longest` pixels.
    pub fn new(
        kind: Kind,
        (mut laid, (width, height)): (Vec<Laid<'a>>, (u32, u32)),
        longest: u32,
        pictures: &'a dyn Pictures,
        observer: &'a dyn Observer,
    ) -> Result<Self, Error> {
        let scale = (f64::from(longest) / f64::from(width.max(height))).min(1.0);
        let shrunk = |length: u32| ((f64::from(length) * scale).round() as u32).max(1);
        let size = (shrunk(width), shrunk(height));
        let [x, y] =
            [(size.0, width), (size.1, height)].map(|(new, old)| f64::from(new) / f64::from(old));
        for laid in &mut laid {
            laid.canvas_from_picture = Homography::scaling(x, y) * laid.canvas_from_picture;
        }
        let brush = match kind {
            Kind::Overlap => Brush::Mosaic(Mosaic::new(&laid, size, pictures, observer)?),
            _ => Brush::Paper(Paper::new(&laid, size, kind.is_paper(), pictures, observer)?),
        };
        Ok(Self { size, brush })
    }

    pub fn band(&self, rows: Range<u32>) -> Result<RgbaImage, Error> {
        match &self.brush {
            Brush::Paper(paper) => Ok(paper.band(rows)),
            Brush::Mosaic(mosaic) => mosaic.band(rows),
        }
    }

    /// All of a canvas that is small enough to hold.
    pub fn whole(&self) -> Result<RgbaImage, Error> {
        self.band(0..self.size.1)
    }
}
