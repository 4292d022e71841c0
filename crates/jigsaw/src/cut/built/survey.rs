//! Chains the search for built areas, and settles which of the traced pieces they replace.

use image::RgbImage;
use rayon::prelude::*;
use unpuzzle_vision::stats::{median, quantile};
use unpuzzle_vision::{Observer, Point, Rgb};

use super::cells::pieces_of;
use super::edge;
use super::mask::{Contrasts, Mask, RULES};
use super::plan::{Plan, plans};
use super::table::{Contrast, Shrunk, Table};
use crate::cut::raster::Colour;
use crate::piece::{Piece, SIDE_STEPS, polyline};

/// Pixels along the longer side of the copy that shows whether anything is left to explain, of the
/// copy that is searched, and of the one that is searched if the locks in that are tiny.
const GLIMPSE: f32 = 240.0;
const USUAL_COPY: f32 = 900.0;
const FINE_COPY: f32 = 2000.0;
/// Locks narrower than this, in pixels of the copy, are tiny.
const TINY_HEAD: f32 = 6.0;
/// The same for a piece's side.
const TINY_SIDE: f32 = 26.0;
/// The sides of a piece, in a mask's pixels, at which the mask is worth searching.
const APT_SIDES: std::ops::Range<f32> = 18.0..130.0;
/// This many loose pieces tell the size of the joined ones.
const TELLING: usize = 2;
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
        let mut loose = alone.len();
        if rough.blobs().1.iter().any(|&area| area as f32 > least) {
            let usual = copy.get_or_insert_with(|| Shrunk::of(photo, USUAL_COPY));
            let Found { mask, mut plans, sizes, is_tiny } = search(usual, &table, traced);
            if is_tiny && usual.step > 1.0 {
                plans.extend(search(&Shrunk::of(photo, FINE_COPY), &table, traced).plans);
            }
            let plans = best_of(plans, &sizes);
            if !plans.is_empty() {
                return Some(Survey { table, mask, plans });
            }
            loose = sizes.len();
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

/// What one copy of the photo shows.
struct Found {
    mask: Mask,
    /// From every rule and scale, so most areas have several.
    plans: Vec<Plan>,
    /// Those of the loose pieces.
    sizes: Vec<f32>,
    /// Several locks are left to explain, and they are too small for this copy.
    is_tiny: bool,
}

fn search(copy: &Shrunk, table: &Table, traced: &[Piece]) -> Found {
    let contrasts = Contrasts::new(copy, table);
    let masks = RULES.map(|rule| contrasts.mask(rule));
    let (mask, alone) = (masks[0].clone(), lying_alone(traced, &masks[0]));
    let sizes: Vec<f32> = alone.iter().map(|piece| piece.size()).collect();
    // In photo pixels, if the loose pieces tell.
    let side = (sizes.len() >= TELLING).then(|| median(sizes.iter().copied()));
    let is_apt = |mask: &Mask| side.is_none_or(|side| APT_SIDES.contains(&(side / mask.step)));
    let by_rule = |mut rest: Mask| {
        alone.iter().for_each(|piece| rest.erase(piece.outline(), SURROUND * piece.size()));
        let halved = |mask: &Mask| {
            (mask.share.width.min(mask.share.height) >= SMALLEST_MASK).then(|| mask.halved())
        };
        let (mut found, mut is_tiny) = (Vec::new(), false);
        for mask in std::iter::successors(Some(rest), halved).filter(is_apt) {
            let (blobs, labels) = edge::blobs(&mask);
            found.extend(blobs.iter().flat_map(|blob| plans(blob, &mask, &labels)));
            is_tiny |= blobs.iter().any(|blob| blob.locks.len() > 4 && blob.head < TINY_HEAD * copy.step);
        }
        (found, is_tiny)
    };
    let (plans, tiny): (Vec<Vec<Plan>>, Vec<bool>) = masks.into_par_iter().map(by_rule).unzip();
    let is_tiny = side.map_or(tiny.contains(&true), |side| side < TINY_SIDE * copy.step);
    Found { mask, plans: plans.into_iter().flatten().collect(), sizes, is_tiny }
}

/// The best plan for each area, largest first. Their pieces must be of one size with each other,
/// and with the `loose` ones.
fn best_of(mut plans: Vec<Plan>, loose: &[f32]) -> Vec<Plan> {
    plans.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
    let mut side = (loose.len() >= TELLING).then(|| median(loose.iter().copied()));
    let mut kept: Vec<Plan> = Vec::new();
    for plan in plans {
        if USUAL_SIZES.contains(&(plan.side / *side.get_or_insert(plan.side)))
            && !kept.iter().any(|other| other.overlaps(&plan))
        {
            kept.push(plan);
        }
    }
    kept.sort_by_key(|plan| std::cmp::Reverse(plan.filled.len()));
    kept
}

/// White for all that is not table.
fn picture(mask: &Mask) -> RgbImage {
    RgbImage::from_fn(mask.share.width as u32, mask.share.height as u32, |x, y| {
        Rgb([(255.0 * mask.share.get(x as usize, y as usize)) as u8; 3])
    })
}
