//! All that is kept of a fragment's pixels: the outline of its print, and the colours inside it.

use rayon::prelude::*;
use unpuzzle_pieces::raster::Raster;
use unpuzzle_pieces::{contour, few_at_a_time};
use unpuzzle_vision::{Point, polygon, stats};

use super::bevel;
use super::patch::{CELLS_PER_STEP, Colour, Patch, mean};
use super::text::Text;
use crate::model::{Error, Fragment, Task};

/// How far inside the outline colours are read, in steps. A clean cut is best read close to, and a
/// worn or shaded edge further in: the job chooses.
pub const DEPTHS: [f32; 3] = [0.6, 1.3, 2.4];
/// Steps across a typical fragment, which gives it about 280 round.
const STEPS_ACROSS: f32 = 64.0;
/// Fewer fragments than this are large parts of their sheet, and get more steps.
const FEW: f32 = 12.0;
/// Pixels. A shorter step would measure only the pixels' own corners.
const SHORTEST_STEP: f32 = 1.5;
/// Bounds the work on a fragment that is far larger than the others.
const MOST_STEPS_ACROSS: f32 = 700.0;
/// A shorter outline, in steps, is a crumb that cannot be matched.
const FEWEST_STEPS: f32 = 24.0;
/// A longer one is a tangle, not an edge.
const MOST_STEPS: f32 = 6000.0;

pub struct Scrap {
    /// Its index among the task's fragments.
    pub fragment: usize,
    pub picture: usize,
    /// In the picture's pixels: clockwise, with points less than a cell apart.
    pub outline: Vec<Point>,
    /// For each point, at each of the [`DEPTHS`].
    pub colours: Vec<[Colour; DEPTHS.len()]>,
    pub centre: Point,
    pub text: Option<Text>,
}

fn is_sound(fragment: &Fragment) -> bool {
    fragment.outline.iter().all(|point| point.is_finite()) && polygon::area(&fragment.outline) > 1.0
}

/// The job's unit of length, in pixels.
pub fn step_of(fragments: &[Fragment]) -> f32 {
    let outlines = || fragments.iter().filter(|f| is_sound(f)).map(|f| f.outline.as_slice());
    let typical = stats::mean(outlines().map(|outline| polygon::area(outline).sqrt()));
    let longest = outlines().map(polygon::bounds).map(|(a, b)| a.distance(b)).fold(0.0, f32::max);
    let across = STEPS_ACROSS * (FEW / fragments.len() as f32).max(1.0).cbrt();
    (typical / across).max(longest / MOST_STEPS_ACROSS).max(SHORTEST_STEP)
}

/// The fragments that can be matched, in order.
pub fn read(task: &Task, step: f32) -> Result<Vec<Scrap>, Error> {
    let in_picture = |picture: usize| -> Result<Vec<Scrap>, Error> {
        task.observer.check()?;
        let all = task.fragments.iter().enumerate();
        let own: Vec<_> = all.filter(|(_, f)| f.picture == picture && is_sound(f)).collect();
        if own.is_empty() {
            return Ok(Vec::new());
        }
        let image = task.pictures.load(picture)?;
        let patches: Vec<Patch> =
            own.par_iter().map(|(_, f)| Patch::cut(&image, &f.outline, step)).collect();
        let prints = bevel::print_of(&patches);
        let traced = (0..own.len()).into_par_iter();
        Ok(traced.filter_map(|k| trace(own[k].0, picture, &patches[k], &prints[k])).collect())
    };
    let scraps: Result<Vec<_>, _> =
        few_at_a_time(task.pictures.count(), in_picture).into_iter().collect();
    Ok(scraps?.into_iter().flatten().collect())
}

fn trace(fragment: usize, picture: usize, patch: &Patch, print: &Raster<f32>) -> Option<Scrap> {
    let print = print.blurred();
    let points = contour::largest(&print)?;
    let steps = polygon::edges(&points).map(|(a, b)| a.distance(b)).sum::<f32>() / CELLS_PER_STEP;
    if !(FEWEST_STEPS..MOST_STEPS).contains(&steps) {
        return None;
    }
    let colour_near = |at: Point| {
        let around = [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.0, 0.0)];
        let cells = around.iter().filter_map(|&(x, y)| print.index_at(at + Point::new(x, y) * 1.4));
        mean(cells.filter(|&cell| print[cell] > 0.9).map(|cell| patch.colours[cell]))
    };
    let (count, span) = (points.len(), 2 * CELLS_PER_STEP as usize);
    let colours_at = |index: usize| {
        let along = points[(index + span) % count] - points[(index + count - span) % count];
        let inwards = along.normalized().perpendicular() * CELLS_PER_STEP;
        // A thin tip has no inside.
        let mut last = print.index_at(points[index]).map_or([0.0; 3], |cell| patch.colours[cell]);
        DEPTHS.map(|depth| {
            last = colour_near(points[index] + inwards * depth).unwrap_or(last);
            last
        })
    };
    let colours = (0..count).map(colours_at).collect();
    let outline: Vec<Point> = points.iter().map(|&point| patch.in_picture(point)).collect();
    let centre = outline.iter().copied().sum::<Point>() / count as f32;
    Some(Scrap {
        fragment,
        picture,
        outline,
        colours,
        centre,
        text: Text::find(patch, &print, &points),
    })
}
