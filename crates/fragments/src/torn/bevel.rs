//! Tells the print from the white bevel of a tear.
//!
//! A tear runs slantwise through the sheet, so one side shows bare paper that belongs under its
//! partner. It is the edges of the print that fit. On white paper the bevel cannot be seen, and is
//! left to the job's tolerances.

use unpuzzle_vision::stats::{median, quantile};

use super::patch::{CELLS_PER_STEP, Colour, Patch};
use super::raster::{Raster, Way};

/// The widest bevel, in cells: about an eighth of a typical fragment's width.
const WIDEST: f32 = 8.0 * CELLS_PER_STEP;
/// Cells from the edge at which a bevel is looked for, clear of the blur of the edge itself.
const SHALLOW: std::ops::Range<f32> = 1.9..3.5;
/// Bare paper is at least this bright in its darkest channel, even in a dim photo.
const DIMMEST_PAPER: f32 = 110.0;
/// Its darkest channel is at least this share of its brightest, even under a warm lamp.
const LEAST_NEUTRAL: f32 = 0.68;
/// A cell is bare if no channel is darker than bare paper by more than this share.
const BARE_WITHIN: f32 = 0.2;
/// Print is solid if it is thicker than twice this, in cells. Strokes of text are not.
const SOLID_RADIUS: f32 = 3.0;
/// There are bevels if the share of bare cells at the edge passes that further in by this much.
const LEAST_EXCESS: f32 = 0.06;
/// From a bevel the way to the print leads inwards, by at least this share of its length. From a
/// white cloud that the tear crosses, it leads along the edge.
const LEAST_INWARDS: f32 = 0.25;

/// For each patch of one picture, the share of each cell that is print.
pub fn print_of(patches: &[Patch]) -> Vec<Raster<f32>> {
    let depths: Vec<Raster<Way>> = patches
        .iter()
        .map(|patch| patch.paper.like(|cell| patch.paper[cell] < 0.5).ways())
        .collect();
    let bare = bevel_colour(patches, &depths);
    let print = |(patch, depths): (&Patch, _)| match bare {
        Some(bare) => without_bevel(patch, depths, bare),
        None => patch.paper.clone(),
    };
    patches.iter().zip(&depths).map(print).collect()
}

fn darkest(colour: Colour) -> f32 {
    colour[0].min(colour[1]).min(colour[2])
}

fn is_bare(colour: Colour, bare: Colour) -> bool {
    (0..3).all(|c| colour[c] > bare[c] * (1.0 - BARE_WITHIN))
}

/// The colour of bare paper, if it lines the edges more than it fills the fragments.
fn bevel_colour(patches: &[Patch], depths: &[Raster<Way>]) -> Option<Colour> {
    let band = |range: std::ops::Range<f32>| -> Vec<Colour> {
        let cells =
            patches.iter().zip(depths).flat_map(|(p, d)| p.colours.cells.iter().zip(&d.cells));
        cells.filter(|(_, way)| range.contains(&way.length())).map(|(colour, _)| *colour).collect()
    };
    let (shallow, deep) = (band(SHALLOW), band(WIDEST..WIDEST + 2.0));
    let bright = quantile(shallow.iter().copied().map(darkest), 1.0 - LEAST_EXCESS);
    let brightest = || shallow.iter().filter(|&&colour| darkest(colour) >= bright);
    let bare: Colour = std::array::from_fn(|c| median(brightest().map(|colour| colour[c])));
    let share = |band: &[Colour]| {
        band.iter().filter(|&&colour| is_bare(colour, bare)).count() as f32 / band.len() as f32
    };
    let is_paper = darkest(bare) > DIMMEST_PAPER.max(LEAST_NEUTRAL * bare[0].max(bare[2]));
    // On a page of text the edge is barer too, but there is no solid print to trace.
    let lines_edges = share(&shallow) > 2.0 * share(&deep) + LEAST_EXCESS;
    (is_paper && lines_edges).then_some(bare)
}

fn without_bevel(patch: &Patch, depths: &Raster<Way>, bare: Colour) -> Raster<f32> {
    let paper = &patch.paper;
    let is_bare = paper.like(|cell| is_bare(patch.colours[cell], bare));
    let to_unprinted = paper.like(|cell| is_bare[cell] || paper[cell] < 0.5).ways();
    let to_core = paper.like(|cell| to_unprinted[cell].length() > SOLID_RADIUS).ways();
    paper.like(|cell| {
        let (depth, way) = (depths[cell].length(), to_core[cell]);
        let to_print = way.length() - SOLID_RADIUS;
        // The blur between a bevel and a dark table is not bare, and is no print either.
        let is_fringe = depth < SHALLOW.start && to_print > 2.0;
        if !(is_bare[cell] || is_fringe) || depth + to_print > 1.5 * WIDEST {
            return paper[cell];
        }
        let core = paper.cell_at(paper.centre(cell) + way.vector());
        let core_depth = core.map_or(0.0, |core| depths[core].length());
        let is_bevel =
            core_depth - SOLID_RADIUS < WIDEST && core_depth - depth > LEAST_INWARDS * way.length();
        if is_bevel { 0.0 } else { paper[cell] }
    })
}
