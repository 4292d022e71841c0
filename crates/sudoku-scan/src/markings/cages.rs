//! Killer cages: patches of cells that are outlined, coloured or walled, each with a small sum in
//! its top left corner. The sums vouch for the patches, and settle the edges that are unclear.

use unpuzzle_vision::Point;
use unpuzzle_vision::stats::{mean, quantile};

use super::edges::{Edge, Outlines};
use super::partition::Partition;
use super::regions::{HEAVIER, OTHER_COLOUR, colour_changes, heaviness};
use crate::digits::style::Colour;
use crate::figures::line::{Area, Line, Spotted};
use crate::sheet::Sheet;

const CORNER: Area = Area {
    heights: 0.095..0.34,
    across: 0.03..0.5,
    down: |height| height / 2.0 - 0.01..height / 2.0 + 0.2,
};
// How much like a wall an edge is, from 0 to 1.
/// Below this it is none, and above the last it is one, whatever the sums say.
const OPEN: f32 = 0.06;
const LIKELY_WALL: f32 = 0.42;
const WALL: f32 = 0.8;
/// The share of a lone cage's sides that must be outlined.
const CLOSED: f32 = 0.75;
/// The rank of a typical wall among the edges, more than half of which are walls.
const WALL_RANK: f32 = 0.65;
/// How many cages are searched for the line of the sums, and the share that must show one.
const SEARCHED: usize = 8;
const LEAST_WITH_SUMS: f32 = 0.5;
/// A cell has a sum if a digit is this likely in its corner.
const HAS_SUM: f32 = 0.5;
/// In cells: how far a sum's ink reaches from its last digit's middle, as shares of its height,
/// and an outline's from its own middle.
const SUM_REACH: (f32, f32) = (0.55, 0.65);
const OUTLINE_REACH: f32 = 0.045;
/// The mean likelihood of the sums' best readings, below which they are chance shapes in a texture.
const LEGIBLE: f32 = 0.5;
/// That of nine cells.
const LARGEST_SUM: usize = 45;

pub(crate) struct Cage {
    /// In reading order.
    pub cells: Vec<usize>,
    pub sum: Spotted,
}

pub(crate) struct Cages {
    pub all: Vec<Cage>,
    /// Whether some patch has no sum or more cells than there are digits, or sums have no patch.
    pub is_flawed: bool,
    line: Line,
    /// Of the outlines, in cells; 0 if there are none.
    inset: f32,
}

/// A guess at the cages, before any sum is read.
pub(crate) struct Patches {
    /// For each edge, how much like a wall it is.
    walls: Vec<f32>,
    groups: Vec<Vec<usize>>,
    fill_the_grid: bool,
    inset: f32,
}

impl Patches {
    /// What may be cages, by each way of marking them.
    pub fn all(size: usize, edges: &[Edge], outlines: Outlines, papers: &[Colour]) -> Vec<Self> {
        let by_steps = |steps: Vec<f32>, least: f32| {
            let usual = quantile(steps.iter().copied(), WALL_RANK);
            let walls = steps.iter().map(|step| (step / usual).clamp(0.0, 1.0)).collect();
            (usual > 2.0 * least).then(|| Self::filling(size, edges, walls, 0.0)).flatten()
        };
        let Outlines { inset, ink, sides, .. } = outlines;
        let are_there = ink >= Outlines::LEAST_INK;
        // Where cages fill the grid, each wall is outlined on both sides.
        let twinned = || {
            Self::filling(size, edges, sides.iter().map(|[a, b]| (a + b) / 2.0).collect(), inset)
        };
        [
            are_there.then(twinned).flatten(),
            are_there.then(|| Self::apart(size, edges, &sides, inset)).flatten(),
            by_steps(colour_changes(edges, papers), OTHER_COLOUR),
            by_steps(heaviness(edges), HEAVIER),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    pub fn are_outlined(&self) -> bool {
        self.inset > 0.0
    }

    /// Outlined cages with free cells between them.
    fn apart(size: usize, edges: &[Edge], sides: &[[f32; 2]], inset: f32) -> Option<Self> {
        let walls: Vec<f32> = sides.iter().map(|[a, b]| a.max(*b)).collect();
        let partition =
            Partition::grow(size * size, edges, &walls, |wall, _, _| wall < LIKELY_WALL);
        let is_closed = |group: &Vec<usize>| {
            let border = edges.iter().zip(sides).filter(|(edge, _)| partition.divides(edge));
            let inner = border.filter_map(|(edge, sides)| {
                Some(sides[edge.cells.iter().position(|cell| group.contains(cell))?])
            });
            group.len() <= size && mean(inner.map(|side| f32::from(side > LIKELY_WALL))) >= CLOSED
        };
        let groups: Vec<Vec<usize>> = partition.groups().into_iter().filter(is_closed).collect();
        // A cell that is full of pencil marks may look outlined, but hardly two patches of them.
        let are_cages = groups.iter().filter(|group| group.len() > 1).count() >= 2;
        are_cages.then_some(Self { walls, groups, fill_the_grid: false, inset })
    }

    fn filling(size: usize, edges: &[Edge], walls: Vec<f32>, inset: f32) -> Option<Self> {
        let mut groups =
            Partition::grow(size * size, edges, &walls, |wall, _, _| wall < LIKELY_WALL).groups();
        groups.retain(|group| group.len() <= size);
        // There are more of them than of boxes, and they are not all single tiles.
        let are_cages = groups.iter().filter(|group| group.len() > 1).count() > size
            && 3 * groups.iter().map(Vec::len).sum::<usize>() > 2 * size * size;
        are_cages.then_some(Self { walls, groups, fill_the_grid: true, inset })
    }

    /// `None` unless most of the patches have a sum.
    pub fn read(&self, sheet: Sheet, edges: &[Edge]) -> Option<Cages> {
        let firsts = self.groups.iter().filter(|group| group.len() > 1).map(|group| group[0]);
        let searched: Vec<usize> = firsts.step_by((self.groups.len() / SEARCHED).max(1)).collect();
        let (line, _) =
            CORNER.find_line(sheet, &searched).filter(|&(_, share)| share > LEAST_WITH_SUMS)?;
        let spot = |cell: usize| CORNER.spot(sheet, cell, line);
        let has_sum: Vec<bool> =
            (0..sheet.size().pow(2)).map(|cell| spot(cell).any(10) > HAS_SUM).collect();
        let is_summed = |group: &[usize]| group.iter().any(|&cell| has_sum[cell]);
        let groups = if self.fill_the_grid {
            let may_join = |wall: f32, a: &[usize], b: &[usize]| {
                wall < OPEN || (wall < WALL && !(is_summed(a) && is_summed(b)))
            };
            Partition::grow(has_sum.len(), edges, &self.walls, may_join).groups()
        } else {
            self.groups.clone()
        };
        let is_free = |cell: &usize| !groups.iter().any(|group| group.contains(cell));
        // One stray sum may be a pencil mark.
        let is_flawed = groups.iter().any(|group| group.len() > sheet.size() || !is_summed(group))
            || (0..has_sum.len()).filter(is_free).filter(|&cell| has_sum[cell]).count() > 1;
        let cage = |cells: Vec<usize>| {
            let first = cells.iter().copied().find(|&cell| has_sum[cell]).unwrap_or(cells[0]);
            Cage { sum: spot(first), cells }
        };
        let all: Vec<Cage> =
            groups.into_iter().filter(|group| group.len() <= sheet.size()).map(cage).collect();
        let with_sums = mean(all.iter().map(|cage| f32::from(is_summed(&cage.cells))));
        let best =
            |cage: &Cage| (1..=LARGEST_SUM).map(|sum| cage.sum.number(sum)).fold(0.0, f32::max);
        (with_sums > CLOSED && mean(all.iter().map(best)) > LEGIBLE).then_some(Cages {
            all,
            is_flawed,
            line,
            inset: self.inset,
        })
    }
}

impl Cages {
    /// Tells for a cell, and a place in it in cells, whether a sum or an outline may be there.
    pub fn clutter(&self, cell_count: usize) -> impl Fn(usize, Point) -> bool + use<> {
        let (Line { height, level }, rim) = (self.line, self.inset + OUTLINE_REACH);
        let mut sum_ends = vec![f32::MIN; cell_count];
        for cage in &self.all {
            sum_ends[cage.cells[0]] =
                cage.sum.last_digit().map_or(f32::MIN, |last| last + SUM_REACH.0 * height);
        }
        move |cell, at| {
            at.x.min(at.y) < rim
                || at.x.max(at.y) > 1.0 - rim
                || (at.x < sum_ends[cell] && at.y < level + SUM_REACH.1 * height)
        }
    }
}
