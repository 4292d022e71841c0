//! Chains the search for built areas, and settles which of the traced pieces they replace.

use image::RgbImage;
use rayon::prelude::*;
use unpuzzle_vision::stats::{best_by, median, quantile};
use unpuzzle_vision::{Observer, Point, Rgb};

use super::cells::pieces_of;
use super::edge::{self, Blob};
use super::mask::{Contrasts, Mask, RULES};
use super::plan::{Plan, middle, plans};
use super::table::{Contrast, Shrunk, Table};
use crate::cut::raster::Colour;
use crate::piece::{Piece, SIDE_STEPS, polyline};

/// Pixels along the longer side of the copy that shows whether anything is left to explain, of the
/// copy that is searched, and of the one that is searched if the locks in that are tiny.
const GLIMPSE: f32 = 240.0;
const USUAL_COPY: f32 = 900.0;
const FINE_COPY: f32 = 2000.0;
/// Locks narrower than this, in pixels of the copy, are tiny.
const TINY_HEAD: f32 = 7.0;
/// A mask is halved while it is at least this large.
const SMALLEST_MASK: usize = 120;
/// How far around a traced piece the table is looked for, and its shadow erased, in piece sides.
const SURROUND: f32 = 0.09;
/// A piece lies alone if less than this share of its surround is not table. One that hangs on by a
/// single side has a quarter.
const ALONE: f32 = 0.17;
/// A tracing this many times as large as the smaller ones may be two joined pieces.
const DOUBLE: f32 = 1.5;
/// A blob that is worth searching has this many times a loose piece's area; or, with none to go by,
/// this share of the photo.
const LEAST_BLOB: (f32, f32) = (1.0, 0.002);
/// Joined pieces are within these shares of the size of the loose ones in the same photo.
const USUAL_SIZES: std::ops::Range<f32> = 0.65..1.5;

/// The loose ones among the `traced` pieces, and after them those of each built area.
pub fn with_built_areas(
    photo: &RgbImage,
    index: usize,
    mut traced: Vec<Piece>,
    observer: &dyn Observer,
) -> Vec<Piece> {
    let Some(Survey { table, mask, plans }) = survey(photo, &traced) else { return traced };
    observer.show(&format!("built-areas-photo-{}", index + 1), || picture(&mask));
    // A hole has the shape of a piece, but the table is inside it and not around it.
    let is_hole = |piece: &Piece| {
        let inside = piece.corners().map(|corner| piece.centre().lerp(corner, 0.5));
        mask.share_of(inside) < 0.5 && mask.share_of(surround(piece)) > 0.3
    };
    traced.retain(|piece| !is_hole(piece) && !plans.iter().any(|plan| plan.holds(piece.centre())));
    for (area, plan) in plans.iter().enumerate().take_while(|_| !observer.is_cancelled()) {
        traced.extend(pieces_of(photo, index, &table, plan, area));
    }
    traced
}

struct Survey {
    table: Table,
    mask: Mask,
    /// Largest first.
    plans: Vec<Plan>,
}

/// `None` if nothing is built.
fn survey(photo: &RgbImage, traced: &[Piece]) -> Option<Survey> {
    let glimpse = Shrunk::glimpse(photo, GLIMPSE);
    let mut copy = None;
    for seed in table_colours(&glimpse, traced) {
        let table = Table::learnt(&glimpse, seed);
        let mut rough = Contrasts::new(&glimpse, &table).mask(RULES[0]);
        let alone = lying_alone(traced, &rough);
        alone.iter().for_each(|piece| rough.erase(piece.outline(), SURROUND * piece.size()));
        let least = match alone.is_empty() {
            true => LEAST_BLOB.1 * rough.share.pixels.len() as f32,
            false => LEAST_BLOB.0 * (median(alone.iter().map(|piece| piece.size())) / rough.step).powi(2),
        };
        if std::env::var_os("HB").is_some() { eprintln!("seed {seed:?} alone {}/{}", alone.len(), traced.len()); } //HB
        let mut loose = alone.len();
        if rough.blobs().1.iter().any(|&area| area as f32 > least) {
            let usual = copy.get_or_insert_with(|| Shrunk::of(photo, USUAL_COPY));
            let mut found = search(usual, &table, traced)?;
            if found.is_tiny && usual.step > 1.2 {
                found = search(&Shrunk::of(photo, FINE_COPY), &table, traced)?;
            }
            if !found.plans.is_empty() {
                return Some(Survey { table, mask: found.mask, plans: found.plans });
            }
            loose = found.loose;
        }
        // Pieces lie all around on this colour, so it is the table's and no other need be tried.
        if 2 * loose >= traced.len().max(1) {
            break;
        }
    }
    None
}

/// What the table's colour may be, the likeliest first: that along the photo's edge, that around
/// the traced pieces, and the commonest.
fn table_colours(glimpse: &Shrunk, traced: &[Piece]) -> Vec<Colour> {
    let pixels = &glimpse.pixels;
    let across = (0..pixels.width).flat_map(|x| [pixels.get(x, 0), pixels.get(x, pixels.height - 1)]);
    let down = (0..pixels.height).flat_map(|y| [pixels.get(0, y), pixels.get(pixels.width - 1, y)]);
    let around = traced.iter().step_by(traced.len() / 32 + 1).flat_map(surround);
    let samples: [Vec<Colour>; 3] = [
        across.chain(down).collect(),
        around.map(|point| glimpse.colour_at(point)).collect(),
        pixels.pixels.iter().copied().step_by(29).collect(),
    ];
    let mut colours: Vec<Colour> = Vec::new();
    for colour in samples.iter().filter_map(|samples| Table::commonest(samples)) {
        if !colours.iter().any(|&other| Contrast::new(colour, other).is_slight()) {
            colours.push(colour);
        }
    }
    colours
}

/// Points just outside a piece, but not in its blanks, which shadow fills.
fn surround(piece: &Piece) -> impl Iterator<Item = Point> {
    let (outline, corners) = (piece.outline(), piece.corners());
    (0..4).flat_map(move |side| {
        let out = polyline::outward(corners[(side + 1) % 4] - corners[side]) * (SURROUND * piece.size());
        [2, 5, 8, 56, 59, 62].map(|step| outline[side * SIDE_STEPS + step] + out)
    })
}

/// The tracings that are plainly single loose pieces.
fn lying_alone<'a>(traced: &'a [Piece], mask: &Mask) -> Vec<&'a Piece> {
    let area = |piece: &Piece| polyline::area(piece.outline());
    let mut alone: Vec<&Piece> =
        traced.iter().filter(|piece| mask.share_of(surround(piece)) < ALONE).collect();
    let usual = quantile(alone.iter().map(|piece| area(piece)), 0.4);
    alone.retain(|piece| area(piece) < DOUBLE * usual && !has_two_locks_on_a_side(piece));
    alone
}

fn has_two_locks_on_a_side(piece: &Piece) -> bool {
    let (locks, corners) = (edge::locks_of(piece.outline()), piece.corners());
    (0..4).any(|side| {
        let out = polyline::outward(corners[(side + 1) % 4] - corners[side]);
        let is_on_side = |lock: &edge::Lock| lock.outward.dot(out) > 0.9;
        locks.iter().filter(|(lock, _)| is_on_side(lock)).count() > 1
    })
}

/// What one mask shows.
struct Found {
    mask: Mask,
    plans: Vec<Plan>,
    loose: usize,
    /// Several locks are left to explain, and they are too small for this copy.
    is_tiny: bool,
}

/// Tries each rule for the mask, and keeps the one whose areas show the most locks.
fn search(copy: &Shrunk, table: &Table, traced: &[Piece]) -> Option<Found> {
    let contrasts = Contrasts::new(copy, table);
    let masks = RULES.map(|rule| contrasts.mask(rule));
    let alone = lying_alone(traced, &masks[0]);
    let size = median(alone.iter().map(|piece| piece.size()));
    let is_usual = |plan: &Plan| {
        let side = |&cell| plan.lattice.side_at(plan.lattice.in_photo(middle(cell)));
        alone.len() < 3 || USUAL_SIZES.contains(&(median(plan.filled.iter().map(side)) / size))
    };
    let by_rule = |mask: Mask| {
        let mut rest = mask.clone();
        alone.iter().for_each(|piece| rest.erase(piece.outline(), SURROUND * piece.size()));
        let halved = |mask: &Mask| {
            (mask.share.width.min(mask.share.height) >= SMALLEST_MASK).then(|| mask.halved())
        };
        let scales = std::iter::successors(Some(rest), halved).map(|mask| (edge::blobs(&mask), mask));
        let ((blobs, labels), rest) = best_by(scales, |((blobs, _), _)| lock_count(blobs))?;
        if let Some(dir) = std::env::var_os("HB") { static N: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0); let n = N.fetch_add(1, std::sync::atomic::Ordering::Relaxed); eprintln!(" mask {n} step {} locks {}", rest.step, lock_count(&blobs)); let mut p = picture(&rest); for l in blobs.iter().flat_map(|b| &b.locks) { for k in 0..6 { let q = l.neck / rest.step + l.outward * k as f32; if let Some(x) = p.get_pixel_mut_checked(q.x as u32, q.y as u32) { *x = Rgb([255, 0, 0]); } } } if !dir.is_empty() { p.save(format!("{}-mask{n}.png", dir.to_string_lossy())).ok(); } } //HB
        let mut plans: Vec<Plan> = blobs.iter().flat_map(|blob| plans(blob, &rest, &labels)).filter(is_usual).collect();
        plans.sort_by_key(|plan| std::cmp::Reverse(plan.filled.len()));
        let is_tiny = blobs.iter().any(|blob| blob.locks.len() >= 6 && blob.head < TINY_HEAD * copy.step);
        Some(Found { mask, plans, loose: alone.len(), is_tiny })
    };
    let found: Vec<Found> = masks.into_par_iter().filter_map(by_rule).collect();
    let is_tiny = found.iter().any(|found| found.is_tiny);
    let locks = |found: &Found| found.plans.iter().map(|plan| plan.locks).sum::<usize>() as f32;
    best_by(found.into_iter().rev(), locks).map(|found| Found { is_tiny, ..found })
}

/// Roughness makes false locks of the smallest sizes, so those count for less.
fn lock_count(blobs: &[Blob]) -> f32 {
    let is_beside_a_run = |blob: &Blob, lock: &edge::Lock| {
        let beside = |run: &&edge::Run| {
            run.outward.dot(lock.outward) > 0.9 && run.at.distance(lock.neck) < 2.0 * lock.width
        };
        blob.runs.iter().filter(beside).count() >= 2
    };
    let count = |blob: &Blob| blob.locks.iter().filter(|lock| is_beside_a_run(blob, lock)).count();
    blobs.iter().map(count).sum::<usize>() as f32
}

/// White for all that is not table.
fn picture(mask: &Mask) -> RgbImage {
    RgbImage::from_fn(mask.share.width as u32, mask.share.height as u32, |x, y| {
        Rgb([(255.0 * mask.share.get(x as usize, y as usize)) as u8; 3])
    })
}
