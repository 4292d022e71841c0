//! How one picture's scale, tilt and light differ from the others'.

use unpuzzle_vision::{Homography, Point};

/// Scale, two kinds of stretch, and perspective along x and y.
pub const TERMS: usize = 5;
/// How large each term is expected to be in a photo taken by hand from above.
const SPREADS: [f32; TERMS] = [0.06, 0.02, 0.02, 0.08, 0.08];
const LARGEST: [f32; TERMS] = [0.7, 0.2, 0.2, 0.3, 0.3];
/// A picture of one fragment is most often a scan, and has too few seams to measure a tilt by.
const SPREADS_ALONE: [f32; TERMS] = [0.035, 0.005, 0.005, 0.01, 0.01];
/// A phone's height above the table, in half diagonals of its photo.
const HEIGHT: f32 = 1.4;

#[derive(Clone, Debug)]
pub struct Lens {
    /// In pixels.
    centre: Point,
    /// The job's step, in pixels.
    step: f32,
    /// From the picture's centre to its corner, in steps.
    radius: f32,
    /// The logarithm of the scale that the terms start from.
    pub zoom: f32,
    pub terms: [f32; TERMS],
    pub spreads: [f32; TERMS],
    /// What its light adds to each of the three tones of a colour.
    pub tint: [f32; 3],
}

impl Lens {
    pub fn new((width, height): (u32, u32), step: f32, fragments: usize) -> Self {
        let centre = Point::new(width as f32, height as f32) / 2.0;
        let spreads = if fragments > 1 { SPREADS } else { SPREADS_ALONE };
        Self {
            centre,
            step,
            radius: (centre.length() / step).max(1.0),
            zoom: 0.0,
            terms: [0.0; TERMS],
            tint: [0.0; 3],
            spreads,
        }
    }

    /// Changes the terms, within what leaves the picture a picture.
    pub fn adjust(&mut self, by: [f32; TERMS]) {
        for ((term, by), most) in self.terms.iter_mut().zip(by).zip(LARGEST) {
            *term = (*term + by).clamp(-most, most);
        }
    }

    /// Sets the perspective, and undoes the foreshortening that a phone has with it.
    pub fn set_tilt(&mut self, Point { x, y }: Point) {
        let stretch = HEIGHT * HEIGHT / 4.0;
        self.terms = [self.terms[0], stretch * (x * x - y * y), stretch * 2.0 * x * y, x, y];
    }

    /// To the table as seen from straight above, in steps.
    pub fn table_from_picture(&self) -> Homography {
        let [scale, wide, skew, x, y] = self.terms.map(f64::from);
        let (size, radius) = ((scale + f64::from(self.zoom)).exp(), f64::from(self.radius));
        let per_pixel = f64::from(self.step).recip();
        Homography::from_rows([
            [size * (1.0 + wide), size * skew, 0.0],
            [size * skew, size * (1.0 - wide), 0.0],
            [x / radius, y / radius, 1.0],
        ]) * Homography::scaling(per_pixel, per_pixel)
            * Homography::translation(-self.centre)
    }

    /// How a point of the table moves as each term grows, while the terms are small.
    pub fn motions(&self, at: Point) -> [Point; TERMS] {
        let far = at / -(self.radius * self.zoom.exp());
        [at, Point::new(at.x, -at.y), Point::new(at.y, at.x), at * far.x, at * far.y]
    }
}
