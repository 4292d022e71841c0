//! Tears a page as hands do: the largest part in two, again and again.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use unpuzzle_vision::{Point, polygon, stats};

use super::ripple::Ripple;

/// Areas and neighbours are measured on a lattice with this many points across a typical part.
const LATTICE: f32 = 40.0;
/// Neighbours meet at this many points of it, or more.
const LEAST_CONTACT: usize = 12;

/// How a page is torn. Lengths are shares of a typical fragment's width.
#[derive(Clone, Copy, Debug)]
pub struct Tearing {
    /// Fragments from each page.
    pub count: usize,
    /// The most radians by which a tear is askew to the page's sides.
    pub askew: f32,
    /// How far a tear wanders from a straight line.
    pub wander: f32,
    /// How wide the bare bevel gets.
    pub bevel: f32,
    /// How much each side loses, at most.
    pub wear: f32,
    /// Fragments that are left out, of all pages together.
    pub lost: usize,
}

impl Tearing {
    /// Ordinary paper, torn by hand.
    pub fn by_hand(count: usize) -> Self {
        Self { count, askew: 0.45, wander: 0.12, bevel: 0.03, wear: 0.003, lost: 0 }
    }
}

struct Tear {
    through: Point,
    along: Point,
    path: Ripple,
    /// Positive where the bevel shows on the left side, and negative where on the right.
    slant: Ripple,
    wear: [Ripple; 2],
    /// In pixels.
    sizes: Tearing,
}

impl Tear {
    /// How far along it a point is, and how far to its left.
    fn place(&self, at: Point) -> (f32, f32) {
        let along = (at - self.through).dot(self.along);
        (along, (at - self.through).cross(self.along) - self.sizes.wander * self.path.at(along))
    }
}

/// One fragment, in the pixels of its page.
#[derive(Clone)]
pub struct Part {
    /// Each tear that bounds it, and whether it lies to its left.
    sides: Vec<(Arc<Tear>, bool)>,
    size: Point,
    /// The lattice's points in it.
    pub inside: Vec<Point>,
}

impl Part {
    /// How far inside the paper a point is, and how far inside the print. Negative outside.
    pub fn depths(&self, at: Point) -> [f32; 2] {
        let on_page = at.x.min(at.y).min(self.size.x - at.x).min(self.size.y - at.y);
        let mut depths = [on_page; 2];
        for (tear, is_left) in self.sides.iter().rev() {
            if depths[0] < -1.0 {
                break;
            }
            let (along, left) = tear.place(at);
            let sign = if *is_left { 1.0 } else { -1.0 };
            let lost = tear.sizes.wear * (0.5 + 0.5 * tear.wear[usize::from(*is_left)].at(along));
            let bevel = tear.sizes.bevel * (sign * tear.slant.at(along)).max(0.0);
            depths = [depths[0].min(sign * left - lost + bevel), depths[1].min(sign * left - lost)];
        }
        depths
    }
}

/// The parts of a page of this size, and the pairs of them that are neighbours.
pub fn tear(size: Point, tearing: Tearing, rng: &mut ChaCha8Rng) -> (Vec<Part>, Vec<[usize; 2]>) {
    let typical = (size.x * size.y / tearing.count.max(1) as f32).sqrt();
    let pitch = typical / LATTICE;
    let (columns, rows) = ((size.x / pitch) as usize, (size.y / pitch) as usize);
    let point =
        |k: usize| Point::new((k % columns) as f32 + 0.5, (k / columns) as f32 + 0.5) * pitch;
    let inside = (0..columns * rows).map(point).collect();
    let mut parts = vec![Part { sides: Vec::new(), size, inside }];
    let [wander, bevel, wear] = [tearing.wander, tearing.bevel, tearing.wear].map(|s| s * typical);
    while parts.len() < tearing.count {
        let largest = stats::best_by(0..parts.len(), |&k| parts[k].inside.len() as f32);
        let whole = parts.swap_remove(largest.unwrap_or_default());
        let (low, high) = polygon::bounds(&whole.inside);
        let across = if high.x - low.x > high.y - low.y {
            Point::new(0.0, 1.0)
        } else {
            Point::new(1.0, 0.0)
        };
        let centre = whole.inside.iter().copied().sum::<Point>() / whole.inside.len() as f32;
        let tear = Arc::new(Tear {
            through: centre + across.perpendicular() * (rng.random_range(-0.1..0.1) * typical),
            along: across.rotated(rng.random_range(-1.0..1.0) * tearing.askew),
            path: Ripple::new(rng, 0.7 * typical, 0.95),
            slant: Ripple::new(rng, 0.9 * typical, 0.7),
            wear: [(); 2].map(|()| Ripple::new(rng, 0.25 * typical, 0.5)),
            sizes: Tearing { wander, bevel, wear, ..tearing },
        });
        for is_left in [true, false] {
            let mut part = whole.clone();
            part.inside.retain(|&at| (tear.place(at).1 > 0.0) == is_left);
            part.sides.push((tear.clone(), is_left));
            parts.push(part);
        }
    }

    let mut owners = vec![0; columns * rows];
    for (index, part) in parts.iter().enumerate() {
        for at in &part.inside {
            owners[(at.y / pitch) as usize * columns + (at.x / pitch) as usize] = index;
        }
    }
    let mut contacts: BTreeMap<[usize; 2], usize> = BTreeMap::new();
    for cell in (0..columns * rows.saturating_sub(1)).filter(|cell| cell % columns + 1 < columns) {
        for (a, b) in [1, columns].map(|step| (owners[cell], owners[cell + step])) {
            *contacts.entry([a.min(b), a.max(b)]).or_default() += usize::from(a != b);
        }
    }
    contacts.retain(|_, count| *count >= LEAST_CONTACT);
    (parts, contacts.into_keys().collect())
}
