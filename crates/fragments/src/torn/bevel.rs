//! Tells the print from the white bevel of a tear.
//!
//! A tear runs slantwise through the sheet, so one side shows bare paper that belongs under its
//! partner. It is the edges of the print that fit. On white paper the bevel cannot be seen, and is
//! left to the job's tolerances.

use std::ops::Range;

use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::stats::{mean, median, quantile};

use super::nearest::{Way, ways};
use super::patch::{CELLS_PER_STEP, Colour, Patch};

/// The widest bevel, in cells: about an eighth of a typical fragment's width.
const WIDEST: f32 = 8.0 * CELLS_PER_STEP;
/// Cells from the edge at which a bevel is looked for, clear of the blur of the edge itself.
const SHALLOW: Range<f32> = 1.9..3.5;
/// And those at which most bevels have ended, while a printed white border has not.
const DEEP: Range<f32> = 10.0..12.0;
/// Bare paper is at least this bright in its darkest channel, even in a dim photo.
const DIMMEST_PAPER: f32 = 110.0;
/// Its darkest channel is at least this share of its brightest, even under a warm lamp.
const LEAST_NEUTRAL: f32 = 0.68;
/// A cell is bare if no channel is darker than bare paper by more than this share.
const BARE_WITHIN: f32 = 0.2;
/// Print is solid if it is thicker than twice this, in cells. Strokes of text are not.
const SOLID_RADIUS: f32 = 3.0;
/// Only fragments with less than this share of bare cells further in can show a bevel.
const MOSTLY_PRINTED: f32 = 0.6;
/// There are bevels if the edge's share of bare cells passes twice that further in by this much.
const LEAST_EXCESS: f32 = 0.06;

/// For each patch of one picture, the share of each cell that is print.
pub fn print_of(patches: &[Patch]) -> Vec<Raster<f32>> {
    let depths: Vec<Raster<Way>> = patches
        .iter()
        .map(|patch| ways(&patch.paper.like(|cell| patch.paper[cell] < 0.5)))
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
    let band = |patch: usize, range: Range<f32>| -> Vec<Colour> {
        let cells = patches[patch].colours.pixels.iter().zip(&depths[patch].pixels);
        cells.filter(|(_, way)| range.contains(&way.length())).map(|(colour, _)| *colour).collect()
    };
    let bands: Vec<[Vec<Colour>; 2]> =
        (0..patches.len()).map(|k| [band(k, SHALLOW), band(k, DEEP)]).collect();
    let shallow = || bands.iter().flat_map(|[shallow, _]| shallow).copied();
    let bright = quantile(shallow().map(darkest), 1.0 - LEAST_EXCESS);
    let brightest = || shallow().filter(|&colour| darkest(colour) >= bright);
    let bare: Colour = std::array::from_fn(|c| median(brightest().map(|colour| colour[c])));
    let share = |band: &[Colour]| mean(band.iter().map(|&colour| f32::from(is_bare(colour, bare))));
    // On a page of text the edge is barer too, but there is no solid print to trace.
    let shares = bands.iter().map(|[shallow, deep]| (share(shallow), share(deep)));
    let printed = shares.filter(|&(_, deep)| deep < MOSTLY_PRINTED);
    let lines_edges = mean(printed.map(|(shallow, deep)| shallow - 2.0 * deep)) > LEAST_EXCESS;
    let is_paper = darkest(bare) > DIMMEST_PAPER.max(LEAST_NEUTRAL * bare[0].max(bare[2]));
    (is_paper && lines_edges).then_some(bare)
}

fn without_bevel(patch: &Patch, depths: &Raster<Way>, bare: Colour) -> Raster<f32> {
    let paper = &patch.paper;
    let is_bare = paper.like(|cell| paper[cell] > 0.5 && is_bare(patch.colours[cell], bare));
    let to_unprinted = ways(&paper.like(|cell| is_bare[cell] || paper[cell] <= 0.5));
    let to_core = ways(&paper.like(|cell| to_unprinted[cell].length() > SOLID_RADIUS));
    let to_print = |cell: usize| to_core[cell].length() - SOLID_RADIUS;
    // A cloud or a white border goes deeper than any bevel, and is kept up to the edge.
    let is_white = |cell: usize| {
        is_bare[cell] && depths[cell].length() > WIDEST && to_print(cell) > SOLID_RADIUS
    };
    let to_white = ways(&paper.like(is_white));
    paper.like(|cell| {
        let depth = depths[cell].length();
        // The blur between a bevel and a dark table is not bare, and is no print either.
        let is_fringe = depth < SHALLOW.end && to_print(cell) > 2.0;
        let is_bevel = (is_bare[cell] || is_fringe)
            && depth <= WIDEST
            && to_white[cell].length() > 1.3 * WIDEST - depth;
        if is_bevel { 0.0 } else { paper[cell] }
    })
}
