//! Finds ruled square grids: a seed cell, a lattice of crossings grown from it, and the window of
//! it that is the grid.

mod chance;
mod lattice;
mod paper;
mod probe;
pub(crate) mod ruling;
mod seeds;
mod smooth;
pub(crate) mod straighten;
mod tiles;
mod window;

use std::iter;

use unpuzzle_sudoku::Shape;
use unpuzzle_vision::photo::Photo;
use unpuzzle_vision::stats::{best_by, quantile};

use self::chance::Prominence;
use self::lattice::{Growth, Lattice};
use self::probe::{Crossing, Frame, Polarity, Probe};
use self::ruling::{Ruling, crossings_of};
use self::smooth::Fix;
use self::window::Edges;
use crate::mesh::{Mesh, Quad, Turn};
use crate::pyramid::Pyramid;

/// The search starts on a copy of at most this many pixels.
const SEARCH_PIXELS: usize = 1_300_000;
// It may go on to the next finer one, so a photo that comes halved must have that too.
const _: () = assert!(Photo::MOST_WHOLE_PIXELS / 4 >= SEARCH_PIXELS);
/// Once a grid fills this share of the photo, no other copy is searched for more.
const DOMINANT: f32 = 0.15;
/// Bounds on the work that one copy of a busy picture can cause.
const MOST_SEEDS: usize = 600;
const MOST_CROSSINGS: usize = 4000;
const LEAST_CELL_PIXELS: f32 = 9.0;
/// A seed's middle is tried as a cell if it is more pixels across than this.
const LEAST_MIDDLE_PIXELS: f32 = 12.0;
/// A seed's side against that of an explored cell which makes it needless.
const SAME_SIZE: std::ops::Range<f32> = 0.6..1.6;
/// Every arm of a `#` has at least this share of the strongest one's contrast, and this contrast.
const HASH_EVENNESS: f32 = 0.5;
const HASH_CONTRAST: f32 = 0.04;
/// A box with half of the gaps around it, against its cells alone.
const BOX_WITH_GAPS: f32 = 1.06;
/// Three by three panes that are more times as long as wide are not boxes.
const MOST_BOX_STRETCH: f32 = 1.8;
/// The same for cells: a square seen from 65 degrees.
const MOST_STRETCH: f32 = 2.4;
/// How many cells from a given corner the one that is found may be.
const CORNER_SLACK: f32 = 0.7;
/// A lattice with fewer crossings is too little of a grid to tell that it is one.
const LEAST_PART_CROSSINGS: usize = 33;
/// Grid sides to look for. Those over 9 are only named. 3 stands for a 9x9 grid of which only the
/// boxes show.
const SIZES: [usize; 7] = [25, 16, 12, 9, 6, 4, 3];

/// Offers each ruled square to `settles`, which says whether that part of the photo needs no
/// further search. `goes_on` hears of each copy of the photo that has been searched in full.
pub(crate) fn search(
    pyramid: &Pyramid,
    mut settles: impl FnMut(Ruling) -> bool,
    goes_on: impl Fn(),
) {
    let usual = pyramid.halvings_to(SEARCH_PIXELS);
    let mut settled: Vec<Quad> = Vec::new();
    // Coarser copies close the gaps in noisy or dashed lines; the finer one shows a grid that is
    // small in the frame.
    let levels = [Some(usual), Some(usual + 1), Some(usual + 2), usual.checked_sub(1)];
    for level in levels.into_iter().flatten().filter_map(|halvings| pyramid.level(halvings)) {
        if level.image.len() > SEARCH_PIXELS && !settled.is_empty() {
            break;
        }
        for polarity in Polarity::BOTH {
            search_from(
                pyramid,
                seeds::find(level, polarity),
                polarity,
                &mut settled,
                &mut settles,
            );
            if settled
                .iter()
                .any(|grid| grid.area() > DOMINANT * pyramid.size().x * pyramid.size().y)
            {
                return;
            }
        }
        goes_on();
    }
}

fn search_from(
    pyramid: &Pyramid,
    mut seeds: Vec<Quad>,
    polarity: Polarity,
    settled: &mut Vec<Quad>,
    settles: &mut impl FnMut(Ruling) -> bool,
) {
    seeds.sort_by(|a, b| b.area().total_cmp(&a.area()));
    seeds.truncate(MOST_SEEDS);
    // Cells before boxes; and last, the cell that would be in the middle if a seed were a box.
    seeds.reverse();
    let middles: Vec<Quad> = seeds
        .iter()
        .map(|seed| seed.middle(1.0 / 3.0))
        .filter(|middle| middle.side() > LEAST_MIDDLE_PIXELS)
        .collect();
    let (mut explored, mut crossings): (Vec<Quad>, usize) = (Vec::new(), 0);
    for seed in seeds.iter().copied().chain(middles) {
        let covers = |cell: &&Quad| {
            cell.contains(seed.centre()) && SAME_SIZE.contains(&(seed.side() / cell.side()))
        };
        if settled.iter().any(|grid| grid.contains(seed.centre()))
            || explored.iter().filter(covers).count() >= 2
        {
            continue;
        }
        let mut lattice = Lattice::sprout(pyramid, seed, polarity);
        let grown = [Growth::Straight, Growth::WithDetours].into_iter().map(|growth| {
            let lattice = lattice.as_mut()?;
            lattice.grow(growth);
            ruling_of(lattice).or_else(|| part_of(lattice))
        });
        let from_hash_sign = iter::once_with(|| {
            ruling(pyramid, hash_sign(Probe::new(pyramid, polarity), seed)?, None)
        });
        for ruling in grown.chain(from_hash_sign).flatten() {
            let outline = ruling.mesh.outline();
            if settled.iter().any(|grid| grid.contains(outline.centre())) {
                break;
            }
            let (probe, found) = crossings_of(pyramid, &ruling.mesh);
            if Prominence::OF_GRID.is_lacking(probe, &found, ruling.mesh.quads()) {
                continue;
            }
            let on_tiles = |ruling: &Ruling| tiles::through_tiles(ruling, &seeds);
            if settles(ruling.clone()) || on_tiles(&ruling).is_some_and(&mut *settles) {
                settled.push(outline);
                break;
            }
        }
        if let Some(lattice) = lattice {
            explored.extend(lattice.cells());
            crossings += lattice.crossings.len();
        }
        if crossings > MOST_CROSSINGS {
            break;
        }
    }
}

fn square_of(lattice: &Lattice) -> Option<(Mesh, Option<Shape>)> {
    let edges = Edges::of(lattice);
    let window = SIZES.into_iter().find_map(|size| edges.window(size))?;
    Some((lattice.mesh(window.origin, window.size)?, window.boxes))
}

/// The three by three boxes around a seed that is the middle of a `#`, as some apps rule a grid:
/// with no border, and with cell lines that do not meet.
fn hash_sign(probe: Probe, seed: Quad) -> Option<Mesh> {
    let (mut fixes, mut strengths) = (Vec::new(), Vec::new());
    for (at, (col, row)) in seed.0.into_iter().zip([(1, 1), (2, 1), (2, 2), (1, 2)]) {
        let crossing =
            probe.crossing(Frame { at, across: seed.across() / 3.0, down: seed.down() / 3.0 });
        strengths.extend(crossing.strengths);
        let [weakest, strongest] =
            [0.0, 1.0].map(|share| quantile(strengths.iter().copied(), share));
        if weakest < (HASH_EVENNESS * strongest).max(HASH_CONTRAST) {
            return None;
        }
        fixes.push(Fix { col, row, at: crossing.at });
    }
    smooth::sheet(3, &fixes).filter(Mesh::is_even)
}

/// Where gaps keep the boxes apart, three by three cells may be the middle one of three by three
/// boxes.
fn around_box(probe: Probe, cells: &Mesh) -> Option<Mesh> {
    let mut lattice =
        Lattice::sprout(probe.pyramid, cells.outline().middle(BOX_WITH_GAPS), probe.polarity)?;
    lattice.grow(Growth::Straight);
    square_of(&lattice).map(|(mesh, _)| mesh).filter(|mesh| mesh.size() == 3)
}

fn ruling_of(lattice: &Lattice) -> Option<Ruling> {
    let (mesh, boxes) = square_of(lattice)?;
    let wider = if mesh.size() == 3 { around_box(lattice.probe, &mesh) } else { None };
    ruling(lattice.probe.pyramid, wider.unwrap_or(mesh), boxes)
}

/// The 9x9 grid of which the lattice is all that can be seen.
fn part_of(lattice: &Lattice) -> Option<Ruling> {
    if lattice.crossings.len() < LEAST_PART_CROSSINGS {
        return None;
    }
    let mesh = lattice.mesh(Edges::of(lattice).part_of_nine()?, 9)?;
    Some(Ruling { is_whole: false, ..ruling(lattice.probe.pyramid, mesh, Some(Shape::CLASSIC))? })
}

/// `None` unless the grid is large enough to read.
fn ruling(pyramid: &Pyramid, mut mesh: Mesh, boxes: Option<Shape>) -> Option<Ruling> {
    let of_boxes = mesh.size() == 3;
    let (width, height) = (mesh.outline().across().length(), mesh.outline().down().length());
    // Three columns of a grid would pass for nine narrow ones, or for three by three boxes.
    let most_stretch = if of_boxes { MOST_BOX_STRETCH } else { MOST_STRETCH };
    if width.max(height) > most_stretch * width.min(height) {
        return None;
    }
    if of_boxes {
        mesh = Mesh::from_fn(9, |col, row| mesh.at(col as f32 / 3.0, row as f32 / 3.0));
    }
    let is_whole = !Ruling::new(mesh.clone(), boxes).outside(pyramid).any(|is_outside| is_outside);
    // Only box lines vouch for a grid that is cut off.
    if (!is_whole && boxes.is_none())
        || mesh.outline().side() < LEAST_CELL_PIXELS * mesh.size() as f32
    {
        return None;
    }
    if of_boxes {
        mesh = snapped(pyramid, mesh);
    }
    // Most photos are taken about upright, so that way is tried first.
    let ruling = Ruling { is_whole, ..Ruling::new(mesh, boxes) };
    let uprightness =
        |ruling: &Ruling| ruling.mesh.outline().across().x + ruling.mesh.outline().down().y;
    best_by(Turn::all().map(|turn| ruling.turned(turn)), uprightness)
}

/// Moves a rough mesh onto the lines that show near it.
pub(crate) fn snapped(pyramid: &Pyramid, rough: Mesh) -> Mesh {
    let side = rough.size() + 1;
    let (probe, crossings) = crossings_of(pyramid, &rough);
    let fix = |(index, found): (usize, &Crossing)| Fix {
        col: index % side,
        row: index / side,
        at: found.at,
    };
    let fixes: Vec<Fix> = crossings.iter().enumerate().map(fix).collect();
    let mesh = smooth::sheet(rough.size(), &fixes)
        .map(|sheet| smooth::follow_lines(probe, &sheet, &fixes));
    mesh.filter(Mesh::is_even).unwrap_or(rough)
}

/// A grid with a rough mesh's size and about its corners, laid down the same way.
pub(crate) fn find_near(pyramid: &Pyramid, rough: &Mesh) -> Option<Ruling> {
    let outline = rough.outline();
    let misfit = |ruling: &Ruling| {
        let corners = ruling.mesh.outline().0.into_iter().zip(outline.0);
        corners.map(|(found, given)| (found - given).length()).fold(0.0, f32::max)
    };
    rough.quads().step_by(rough.size() + 1).find_map(|seed| {
        let mut lattice = Lattice::sprout(pyramid, seed, Polarity::Dark)?;
        lattice.grow(Growth::Straight);
        let ruling = ruling_of(&lattice)
            .filter(|ruling| ruling.is_whole && ruling.mesh.size() == rough.size())?;
        let ruling =
            best_by(Turn::all().map(|turn| ruling.turned(turn)), |ruling| -misfit(ruling))?;
        (misfit(&ruling) < CORNER_SLACK * seed.side()).then_some(ruling)
    })
}
