//! Chains the search for built areas, and settles which of the traced pieces they replace.

use image::RgbImage;
use rayon::prelude::*;
use unpuzzle_vision::stats::{mean, median, quantile};
use unpuzzle_vision::{Observer, Point, Rgb};

use super::cells::pieces_of;
use super::edge;
use super::mask::{Contrasts, Mask, RULES};
use super::overlooked::overlooked;
use super::plan::{Plan, SMALL_PLAN, plans};
use super::table::{Contrast, Shrunk, Table};
use crate::cut::raster::Colour;
use crate::piece::{OUTLINE_POINTS, Piece, SIDE_STEPS, SideKind, polyline};

/// Pixels along the longer side of the copy that shows whether anything is left to explain.
const GLIMPSE: f32 = 240.0;
/// The copy that is searched has this many pixels to a piece's side, and masks are halved down to
/// the second number.
const BEST_SIDE: f32 = 44.0;
const LEAST_SIDE: f32 = 18.0;
/// Its longer side where no loose pieces tell that; and if the locks in that copy are tiny.
const USUAL_COPY: f32 = 900.0;
const FINE_COPY: f32 = 2000.0;
/// Locks narrower than this, in pixels of the copy, are tiny.
const TINY_HEAD: f32 = 6.0;
/// This many loose pieces tell the size of the joined ones.
const TELLING: usize = 2;
/// A mask is halved only while it is at least this large.
const SMALLEST_MASK: usize = 120;
/// How far around a traced piece the table is looked for, and its shadow erased, in piece sides.
const SURROUND: f32 = 0.09;
/// A piece lies alone if less than this share of its surround is not table. One that hangs on by a
/// single side has a quarter.
const ALONE: f32 = 0.17;
/// A tracing with this many times the area of the smaller ones may be two joined pieces.
const LARGE: f32 = 1.4;
/// A lone tracing with plainer corners than this, from 0 to 1, is taken for one piece.
const PLAINLY_SQUARE: f32 = 0.7;
/// So many loose pieces are measured for the width of a lock, and it takes as many locks to tell.
const MEASURED: usize = 8;
/// No lock is more than this many times as wide as the usual one.
const WIDEST_LOCK: f32 = 1.55;
/// A tracing with this many times the usual area may end in the waist of a joined neighbour.
const OVERSIZE: f32 = 1.2;
/// The share of its locks that tracing must confirm. In real areas it found more than the mask.
const TRACED_LOCKS: f32 = 0.65;
/// The narrowest lock of a single piece, in piece sides.
const LEAST_HEAD: f32 = 0.11;
/// The cosine of the most that a lock is turned from its side.
const IN_LINE: f32 = 0.9;
/// The two locks on a side of two joined pieces lie before and after this part of it.
const MIDDLE: std::ops::Range<f32> = 0.4..0.6;
/// A blob that is worth searching has this many times a loose piece's area; or, with none to go by,
/// this share of the photo.
const LEAST_BLOB: (f32, f32) = (1.3, 0.002);
/// It also fills this share of some square of a piece's side, as the table beside a sheet does not.
const LEAST_FULLNESS: f32 = 0.6;
/// The width of the photo's rim, in piece sides.
const RIM: f32 = 0.4;
/// An area of up to this many pieces shows too little of its lattice to be sure of their size.
const FEW_CELLS: usize = 4;
/// The corners of a traced piece that is joined lie this close to the lattice's, in cells.
const ASTRAY: f32 = 0.14;
/// How far the logarithm of a joined piece's side may be from that of the loose ones: in an area of
/// few cells, where it must tell a piece from half of one, and in a larger.
const SIZE_LEEWAY: (f32, f32) = (0.25, 0.4);

/// The loose ones among the `traced` pieces, and after them those of each built area.
pub fn with_built_areas(
    photo: &RgbImage,
    index: usize,
    mut traced: Vec<Piece>,
    observer: &dyn Observer,
) -> Vec<Piece> {
    let Some(Survey { table, mask, plans }) = survey(photo, &traced) else { return traced };
    observer.show(&format!("built-areas-photo-{}", index + 1), || picture(&mask));
    let (mut areas, mut built) = (Vec::new(), Vec::new());
    for plan in plans.into_iter().take_while(|_| !observer.is_cancelled()) {
        let pieces = pieces_of(photo, index, &table, &plan, areas.len());
        if bear_out(&pieces, &plan) {
            areas.push(plan);
            built.extend(pieces);
        }
    }
    if areas.is_empty() {
        return traced;
    }
    traced.retain(|piece| {
        !is_hole(piece, &mask) && !areas.iter().any(|plan| plan.holds(piece.centre()))
    });
    traced.extend(overlooked(photo, index, &mask, &traced, &areas));
    traced.extend(built);
    traced
}

/// Whether the tracer sees the plan's locks too. Print in the table's colour makes locks in a mask.
fn bear_out(pieces: &[Piece], plan: &Plan) -> bool {
    let sides = pieces.iter().flat_map(|piece| piece.sides().into_iter().zip(piece.hidden_sides()));
    let locks = sides.filter(|&(kind, hidden)| kind != SideKind::Flat && !hidden).count();
    locks as f32 >= TRACED_LOCKS * plan.locks as f32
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
    let longest = photo.width().max(photo.height()) as f32;
    let mut tables = likely_tables(&glimpse, traced);
    for index in 0..tables.len() {
        let (earlier, (table, rough)) = (&tables[..index], &tables[index]);
        let mut rough = rough.clone();
        let alone = lying_alone(traced, &rough);
        let side = usual_side(&alone);
        erase(&mut rough, &alone);
        if !has_more(rough, side) {
            continue;
        }
        let length = side.map_or(USUAL_COPY, |side| (longest / side * BEST_SIDE).min(FINE_COPY));
        let Found { mask, mut plans, is_tiny } = search(&Shrunk::of(photo, length), table, traced);
        // Beside large, plain pieces, tiny locks are the table's grain.
        let is_large = |piece: &&Piece| {
            piece.squareness > PLAINLY_SQUARE && piece.size() * length / longest > BEST_SIDE
        };
        let are_large = traced.iter().filter(is_large).count() >= TELLING.max(traced.len() / 2);
        if is_tiny && side.is_none() && longest > length && !are_large {
            plans.extend(search(&Shrunk::of(photo, FINE_COPY), table, traced).plans);
        }
        let is_table =
            |plan: &Plan| earlier.iter().any(|(_, mask)| mask.share_of(plan.centres()) < 0.5);
        plans.retain(|plan| !is_table(plan) && !is_refuted(plan, traced, &mask));
        let plans = best_of(plans, side);
        if !plans.is_empty() {
            return Some(Survey { table: tables.swap_remove(index).0, mask, plans });
        }
    }
    None
}

/// The tables worth trying, each with a rough mask. If most of the traced pieces lie alone on one,
/// it is the only one: unless they have the colour of an earlier table, and so are holes.
fn likely_tables(glimpse: &Shrunk, traced: &[Piece]) -> Vec<(Table, Mask)> {
    let mut tables: Vec<(Table, Mask)> = Vec::new();
    for seed in table_colours(glimpse, traced) {
        let table = Table::learnt(glimpse, seed);
        let rough = Contrasts::new(glimpse, &table).mask(RULES[0]);
        let mut alone = lying_alone(traced, &rough);
        // The pieces of a plain built area seem to lie alone on its own colour.
        alone.retain(|piece| rough.share_of(inside(piece)) >= 0.5);
        let holes = |mask: &Mask| alone.iter().filter(|piece| is_hole(piece, mask)).count();
        let are_holes = tables.iter().any(|(_, mask)| 2 * holes(mask) > alone.len());
        if 2 * alone.len() >= traced.len().max(1) && !are_holes {
            return vec![(table, rough)];
        }
        tables.push((table, rough));
    }
    tables
}

/// A hole has the shape of a piece, but the table is inside it and not around it.
fn is_hole(piece: &Piece, mask: &Mask) -> bool {
    mask.share_of(inside(piece)) < 0.5 && mask.share_of(surround(piece)) > 2.0 * ALONE
}

/// In photo pixels, if there are enough loose pieces to tell.
fn usual_side(alone: &[&Piece]) -> Option<f32> {
    (alone.len() >= TELLING).then(|| median(alone.iter().map(|piece| piece.size())))
}

fn erase(mask: &mut Mask, pieces: &[&Piece]) {
    pieces.iter().for_each(|piece| mask.erase(piece.outline(), SURROUND * piece.size()));
}

/// Whether a mask has a blob that could be joined pieces. The photo's rim does not count: it often
/// shows what lies beyond the paper.
fn has_more(mut rest: Mask, side: Option<f32>) -> bool {
    let (width, height) = (rest.share.width, rest.share.height);
    let side = side.map(|side| side / rest.step);
    let rim = (side.unwrap_or(0.0) * RIM) as usize;
    for (index, share) in rest.share.pixels.iter_mut().enumerate() {
        let (x, y) = (index % width, index / width);
        if x.min(y).min(width - 1 - x).min(height - 1 - y) < rim {
            *share = 0.0;
        }
    }
    let least =
        side.map_or(LEAST_BLOB.1 * (width * height) as f32, |side| LEAST_BLOB.0 * side * side);
    side.is_none_or(|side| rest.fullest_square(side as usize) > LEAST_FULLNESS)
        && rest.blobs().1.iter().any(|&area| area as f32 > least)
}

/// Whether the traced pieces explain a small plan better than it does itself.
fn is_refuted(plan: &Plan, traced: &[Piece], mask: &Mask) -> bool {
    let cells = plan.filled.len();
    if cells > SMALL_PLAN {
        return false;
    }
    let (within, mut others): (Vec<&Piece>, Vec<&Piece>) = traced
        .iter()
        .filter(|piece| !is_hole(piece, mask))
        .partition(|piece| plan.holds(piece.centre()));
    // An oblong piece can pass for two.
    let is_cut_up = |piece: &Piece| {
        2 * plan.centres().filter(|&centre| polyline::contains(piece.outline(), centre)).count()
            > cells
            && !may_be_several(piece)
    };
    // Pieces that merely touch lie further apart than joined ones, or askew.
    let is_astray = |piece: &&&Piece| {
        let miss = |corner: Point| {
            let at = plan.lattice.locate(corner);
            at.distance(Point::new(at.x.round(), at.y.round()))
        };
        mean(piece.corners().map(miss)) > ASTRAY
            && (piece.size() / plan.side).ln().abs() < SIZE_LEEWAY.1
    };
    // In a true clump the tracer may imagine pieces anywhere, so plain locks outweigh it.
    let is_well_locked = cells > FEW_CELLS && plan.unexplained <= 1;
    // Other clumps may have been traced as single large pieces.
    others.retain(|piece| !may_be_several(piece));
    let size = median(others.iter().map(|piece| piece.size()));
    traced.iter().any(is_cut_up)
        || (!is_well_locked && 2 * within.iter().filter(is_astray).count() >= cells)
        || (others.len() >= TELLING && plan.side < size / 2.0)
}

/// What the table's colour may be, the likeliest first: that along the photo's edge, that around
/// the traced pieces, and the commonest.
fn table_colours(glimpse: &Shrunk, traced: &[Piece]) -> Vec<Colour> {
    let pixels = &glimpse.pixels;
    let across =
        (0..pixels.width).flat_map(|x| [pixels.get(x, 0), pixels.get(x, pixels.height - 1)]);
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

/// Points well inside a piece, clear of its blanks.
fn inside(piece: &Piece) -> [Point; 4] {
    piece.corners().map(|corner| piece.centre().lerp(corner, 0.5))
}

fn surround(piece: &Piece) -> impl Iterator<Item = Point> {
    (0..4).flat_map(move |side| along_side(piece, side))
}

/// Points just outside a side, but not in its blank, which shadow fills.
fn along_side(piece: &Piece, side: usize) -> [Point; 6] {
    beyond(piece, side, [2, 5, 8, 56, 59, 62], SURROUND)
}

/// Points at these `steps` along a side, and this `distance` outside it, in piece sides.
fn beyond(piece: &Piece, side: usize, steps: [usize; 6], distance: f32) -> [Point; 6] {
    let corners = piece.corners();
    let out = polyline::outward(corners[(side + 1) % 4] - corners[side]);
    steps.map(|step| piece.outline()[side * SIDE_STEPS + step] + out * (distance * piece.size()))
}

/// The tracings that are plainly single loose pieces.
fn lying_alone<'a>(traced: &'a [Piece], mask: &Mask) -> Vec<&'a Piece> {
    let area = |piece: &Piece| polyline::area(piece.outline());
    let is_free = |piece: &&Piece| {
        mask.share_of(surround(piece)) < ALONE
            && (0..4).all(|side| mask.share_of(along_side(piece, side)) < 0.5)
    };
    let mut alone: Vec<&Piece> = traced.iter().filter(is_free).collect();
    let usual = quantile(alone.iter().map(|piece| area(piece)), 0.4);
    let are_few = alone.len() <= FEW_CELLS;
    if alone.len() < TELLING {
        // A whole built area may have been traced as one misshapen piece.
        alone.retain(|piece| piece.squareness > PLAINLY_SQUARE);
    }
    alone.retain(|piece| area(piece) < OVERSIZE * usual || !ends_in_card(piece, mask));
    alone.retain(|piece| !((are_few || area(piece) > LARGE * usual) && may_be_several(piece)));
    alone
}

/// Whether there is card beyond the middle of a side that is no blank, which shadow may fill.
fn ends_in_card(piece: &Piece, mask: &Mask) -> bool {
    (0..4).filter(|&side| piece.sides()[side] != SideKind::Blank).any(|side| {
        mask.share_of(beyond(piece, side, [26, 29, 31, 33, 35, 38], 2.0 * SURROUND)) == 1.0
    })
}

/// Whether a tracing may be of joined pieces: it has two locks on one side, or most of its
/// locks are too small for it.
fn may_be_several(piece: &Piece) -> bool {
    let (locks, corners) = (locks_of(piece), piece.corners());
    let is_small = |lock: &edge::Lock| lock.width < LEAST_HEAD * piece.size();
    2 * locks.iter().filter(|lock| is_small(lock)).count() >= locks.len()
        || (0..4).any(|side| {
            let (start, along) = (corners[side], corners[(side + 1) % 4] - corners[side]);
            let out = polyline::outward(along);
            let on_side = locks.iter().filter(|lock| {
                lock.outward.dot(out) > IN_LINE && (lock.neck - start).dot(out).abs() < lock.width
            });
            let places: Vec<f32> =
                on_side.map(|lock| (lock.neck - start).dot(along) / along.dot(along)).collect();
            places.iter().any(|&at| at < MIDDLE.start) && places.iter().any(|&at| at > MIDDLE.end)
        })
}

fn locks_of(piece: &Piece) -> Vec<edge::Lock> {
    let ring = polyline::clockwise_ring(piece.outline(), OUTLINE_POINTS).unwrap_or_default();
    edge::locks_of(&ring, f32::MAX).into_iter().map(|(lock, _)| lock).collect()
}

/// In photo pixels. The corner between two blanks is a bump too, but a larger one than the locks of
/// the pieces that lie `alone`.
fn widest_lock(alone: &[&Piece]) -> f32 {
    let some = alone.iter().step_by(alone.len() / MEASURED + 1);
    let widths: Vec<f32> = some.flat_map(|piece| locks_of(piece)).map(|lock| lock.width).collect();
    if widths.len() < MEASURED { f32::MAX } else { WIDEST_LOCK * median(widths) }
}

/// What one copy of the photo shows.
struct Found {
    mask: Mask,
    /// From every rule and scale, so most areas have several.
    plans: Vec<Plan>,
    /// Several locks are left to explain, and they are too small for this copy.
    is_tiny: bool,
}

fn search(copy: &Shrunk, table: &Table, traced: &[Piece]) -> Found {
    let contrasts = Contrasts::new(copy, table);
    let masks = RULES.map(|rule| contrasts.mask(rule));
    let (mask, alone) = (masks[0].clone(), lying_alone(traced, &masks[0]));
    let (side, widest) = (usual_side(&alone), widest_lock(&alone));
    let halved = |mask: &Mask| {
        let is_fine = side.is_none_or(|side| side / mask.step > 2.0 * LEAST_SIDE);
        (is_fine && mask.share.width.min(mask.share.height) >= SMALLEST_MASK).then(|| mask.halved())
    };
    let by_rule = |mut rest: Mask| {
        erase(&mut rest, &alone);
        let (mut found, mut is_tiny) = (Vec::new(), false);
        for mask in std::iter::successors(Some(rest), halved) {
            let (blobs, labels) = edge::blobs(&mask, widest);
            found.extend(blobs.iter().flat_map(|blob| plans(blob, &mask, &labels, side)));
            is_tiny |=
                blobs.iter().any(|blob| blob.locks.len() > 2 && blob.head < TINY_HEAD * copy.step);
        }
        (found, is_tiny)
    };
    let (plans, tiny): (Vec<Vec<Plan>>, Vec<bool>) = masks.into_par_iter().map(by_rule).unzip();
    Found { mask, plans: plans.into_iter().flatten().collect(), is_tiny: tiny.contains(&true) }
}

/// The best plan for each area, largest first. Their pieces must be of one size with each other,
/// and with the loose ones, whose `side` may be known.
fn best_of(mut plans: Vec<Plan>, mut side: Option<f32>) -> Vec<Plan> {
    plans.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
    let mut kept: Vec<Plan> = Vec::new();
    for plan in plans {
        let leeway = if plan.filled.len() <= FEW_CELLS { SIZE_LEEWAY.0 } else { SIZE_LEEWAY.1 };
        if (plan.side / *side.get_or_insert(plan.side)).ln().abs() < leeway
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

#[cfg(test)]
mod tests {
    use unpuzzle_vision::Silent;

    use super::*;
    use crate::solver_tests::{outlined, scene};

    #[test]
    fn a_loose_piece_that_was_missed_beside_a_clump_is_found() {
        let scene = scene(4, 5).clumps(1).build();
        let loose = outlined(&scene).into_iter().zip(scene.pieces());
        let loose = loose.filter(|(_, truth)| truth.area.is_none() && truth.photo == 0);
        let mut loose: Vec<Piece> = loose.map(|(piece, _)| piece).collect();
        let (count, missed) = (loose.len(), loose.swap_remove(0));
        let found = with_built_areas(&scene.photo(0), 0, loose, &Silent);
        assert!(found.iter().any(Piece::is_built));
        assert_eq!(found.iter().filter(|piece| !piece.is_built()).count(), count);
        assert!(found.iter().any(|piece| piece.centre().distance(missed.centre()) < 5.0));
    }
}
