//! Sorts the regions of a mask into fragments, specks and surroundings, and judges whether the
//! picture shows fragments on a ground at all.

use unpuzzle_pieces::{contour, polyline};
use unpuzzle_vision::{Point, polygon};

use super::regions::{Mask, mapped, without_threads};

/// In pixels of the small copy: a smaller region has no outline worth matching.
const LEAST_AREA: f32 = 200.0;
/// A region is dust if its area is less than this share of a typical fragment's.
const DUST: f32 = 0.025;
/// A region with more of its outline on the picture's border is a table's edge or a scanner's lid.
const MOST_ON_BORDER: f32 = 0.4;

/// A region with its holes filled.
pub struct Blob {
    /// Clockwise, in the small copy's pixels.
    pub ring: Vec<Point>,
    pub area: f32,
    /// The share of the ring that lies on the picture's border.
    pub on_border: f32,
}

/// What lies on one ground.
pub struct Blobs {
    pub fragments: Vec<Blob>,
    /// What reaches in from beyond the picture.
    pub surroundings: Vec<Blob>,
    /// How many regions are too small or thin to be fragments: dust, or letters.
    pub specks: usize,
    /// The share of the picture's rim that is ground.
    pub free_rim: f32,
}

impl Blobs {
    pub fn of(mask: &Mask) -> Self {
        let (width, height) = (mask.width as f32, mask.height as f32);
        let on_border = |p: &&Point| p.x.min(p.y).min(width - p.x).min(height - p.y) < 0.25;
        let rings = contour::all(&mapped(&without_threads(mask, 1), f32::from));
        let mut blobs: Vec<Blob> = (rings.into_iter())
            .map(|(_, ring)| Blob {
                area: polyline::area(&ring),
                on_border: ring.iter().filter(on_border).count() as f32 / ring.len() as f32,
                ring,
            })
            .filter(|blob| blob.area > 0.0)
            .collect();
        blobs.sort_by(|a, b| b.area.total_cmp(&a.area));
        let taken_rim: f32 = blobs.iter().map(|blob| blob.on_border * blob.ring.len() as f32).sum();
        let free_rim = 1.0 - taken_rim / (2.0 * (width + height));

        let (surroundings, blobs): (Vec<_>, Vec<_>) =
            blobs.into_iter().partition(|blob| blob.on_border > MOST_ON_BORDER);
        let least = LEAST_AREA.max(DUST * typical_area(&blobs));
        let (mut fragments, mut specks) = (Vec::<Blob>::new(), 0);
        for blob in blobs {
            if fragments.iter().any(|larger| polygon::contains(&larger.ring, blob.ring[0])) {
                continue;
            }
            if blob.area < least {
                specks += 1;
            } else {
                fragments.push(blob);
            }
        }
        Self { fragments, surroundings, specks, free_rim }
    }

    /// How well the ground explains the picture. Paper that is taken for ground is strewn with its
    /// own print.
    pub fn merit(&self) -> f32 {
        self.free_rim / (10.0 + self.specks as f32)
    }

    /// Whether these are fragments on a ground, and not parts of a picture that fills the frame.
    pub fn lie_on_ground(&self) -> bool {
        let area = |blobs: &[Blob]| blobs.iter().map(|blob| blob.area).sum::<f32>();
        self.free_rim > 0.2 && area(&self.fragments) > area(&self.surroundings)
    }
}

/// The area of the blob that holds the middle pixel, of blobs that are sorted by area.
fn typical_area(blobs: &[Blob]) -> f32 {
    let mut left = blobs.iter().map(|blob| blob.area).sum::<f32>() / 2.0;
    let middle = blobs.iter().find(|blob| {
        left -= blob.area;
        left <= 0.0
    });
    middle.map_or(0.0, |blob| blob.area)
}
