//! Sorts the regions of a mask into fragments, specks and surroundings.

use unpuzzle_pieces::{contour, polyline};
use unpuzzle_vision::{Point, polygon};

use super::necks::thickness;
use super::regions::{Mask, mapped, without_threads};

/// In pixels of the small copy: a smaller or thinner region has no outline worth matching.
const LEAST_AREA: f32 = 150.0;
const LEAST_THICKNESS: f32 = 3.5;
/// A region is dust or a streak below these shares of a typical fragment's area and thickness.
const DUST: f32 = 0.02;
const STREAK: f32 = 0.12;

/// A region with its holes filled.
pub struct Blob {
    /// Clockwise, in the small copy's pixels.
    pub ring: Vec<Point>,
    pub area: f32,
    /// The shares of the ring that lie on the picture's left, top, right and bottom borders.
    contacts: [f32; 4],
    /// How often the ring comes to the border.
    landings: usize,
}

impl Blob {
    fn new(ring: Vec<Point>, width: f32, height: f32) -> Self {
        let (mut contacts, mut landings, mut was_on_border) = ([0.0; 4], 0, false);
        for point in &ring {
            let gaps = [point.x, point.y, width - point.x, height - point.y];
            let side = gaps.iter().position(|&gap| gap < 0.25);
            landings += usize::from(side.is_some() && !was_on_border);
            was_on_border = side.is_some();
            if let Some(side) = side {
                contacts[side] += 1.0 / ring.len() as f32;
            }
        }
        Self { area: polyline::area(&ring), contacts, landings, ring }
    }

    /// The share of the ring that lies on the picture's border.
    pub fn on_border(&self) -> f32 {
        self.contacts.iter().sum()
    }

    /// Whether it is a table's edge or a landscape under a sky. A fragment that was pushed into a
    /// scanner's corner has up to half of its outline on the border, and one cropped tight has
    /// less. On a key colour there is no sky, so it may have more.
    fn is_surroundings(&self, is_on_key: bool) -> bool {
        /// A sliver's outline is this many times as long as it is thick.
        const SLIVER: f32 = 32.0;
        /// The pattern of a cloth comes to the border more often than this.
        const PATTERN: usize = 16;
        let sides = self.contacts.iter().filter(|&&share| share > 0.0).count();
        let most_on_border = match sides {
            4 if self.landings > PATTERN => 0.0,
            _ if self.ring.len() as f32 > SLIVER * thickness(&self.ring) => 0.3,
            4 if is_on_key => 0.7,
            0..=2 => 0.55,
            _ => 0.35,
        };
        self.on_border() > most_on_border
    }
}

/// What lies on one ground.
pub struct Blobs {
    /// The largest first.
    pub fragments: Vec<Blob>,
    /// What reaches in from beyond the picture, the largest first.
    pub surroundings: Vec<Blob>,
    /// How many regions are too small or thin to be fragments: dust, or letters.
    pub specks: usize,
    /// The share of the picture's rim that is ground.
    pub free_rim: f32,
}

/// The outer edges of the regions of `mask`.
pub fn rings(mask: &Mask) -> impl Iterator<Item = Vec<Point>> + use<> {
    let rings = contour::all(&mapped(&without_threads(mask, 1), f32::from));
    rings.into_iter().map(|(_, ring)| ring).filter(|ring| polyline::area(ring) > 0.0)
}

impl Blobs {
    /// `size` is the picture's width and height.
    pub fn of(rings: impl Iterator<Item = Vec<Point>>, size: [usize; 2], is_on_key: bool) -> Self {
        let [width, height] = size.map(|side| side as f32);
        let mut blobs: Vec<Blob> = rings.map(|ring| Blob::new(ring, width, height)).collect();
        blobs.sort_by(|a, b| b.area.total_cmp(&a.area));
        let taken: f32 = blobs.iter().map(|blob| blob.on_border() * blob.ring.len() as f32).sum();
        let free_rim = 1.0 - taken / (2.0 * (width + height));

        let (surroundings, blobs): (Vec<_>, Vec<_>) =
            blobs.into_iter().partition(|blob| blob.is_surroundings(is_on_key));
        let (area, thick) = typical(&blobs).map_or((0.0, 0.0), |b| (b.area, thickness(&b.ring)));
        let (mut fragments, mut boxes, mut specks) = (Vec::<Blob>::new(), Vec::new(), 0);
        for blob in blobs {
            let point = blob.ring[blob.ring.len() / 2];
            let holds = |(larger, &(low, high)): (&Blob, &(Point, Point))| {
                (low.x..high.x).contains(&point.x)
                    && (low.y..high.y).contains(&point.y)
                    && polygon::contains(&larger.ring, point)
            };
            if fragments.iter().zip(&boxes).any(holds) {
                continue;
            }
            if blob.area < LEAST_AREA.max(DUST * area)
                || thickness(&blob.ring) < LEAST_THICKNESS.max(STREAK * thick)
            {
                specks += 1;
            } else {
                boxes.push(polygon::bounds(&blob.ring));
                fragments.push(blob);
            }
        }
        Self { fragments, surroundings, specks, free_rim }
    }
}

/// The area of all the blobs.
pub fn total<'a>(blobs: impl IntoIterator<Item = &'a Blob>) -> f32 {
    blobs.into_iter().map(|blob| blob.area).sum()
}

/// The blob that holds the middle pixel, of blobs that are sorted by area.
fn typical(blobs: &[Blob]) -> Option<&Blob> {
    let mut left = total(blobs) / 2.0;
    blobs.iter().find(|blob| {
        left -= blob.area;
        left <= 0.0
    })
}
