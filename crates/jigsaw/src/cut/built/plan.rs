//! Which cells of a lattice hold a piece, and whether the whole is a built area at all: pieces that
//! merely touch, and clutter, leave much of their edge off the lattice and show table between them.

use std::collections::{BTreeMap, BTreeSet};

use unpuzzle_vision::stats::median;
use unpuzzle_vision::{Point, polygon};

use super::edge::Blob;
use super::lattice::{Lattice, Mark, Size};
use super::mask::Mask;
use crate::cut::raster::Raster;
use crate::piece::{Cell, beside};

/// More cells than any puzzle that fits in a photo: the lattice is nonsense.
const MOST_CELLS: f32 = 20_000.0;
/// The share of a blob's marks that its lattice must seat.
const LEAST_SEATED: f32 = 0.6;
/// An area shows at least this many locks, unless it has fewer pieces.
const LEAST_LOCKS: usize = 3;
/// Its open sides with a lock outnumber those with neither lock nor border by this many.
const LOCKS_AHEAD: usize = 2;
/// Up to this many cells can come about by chance, so they must be nearly flawless.
pub const SMALL_PLAN: usize = 8;
/// A border may show one lock, where print matches the table, for this many straight sides.
const FLATS_PER_LOCK: usize = 4;
/// In photo pixels. A loose piece that is smaller is not found either.
const SMALLEST_SIDE: f32 = 20.0;
/// No puzzle has more than this many times as many columns as rows.
const MOST_OBLONG: f32 = 5.0;
/// The share of an area's seams that may show table.
const MOST_GAPING: f32 = 0.15;
/// A cell counts as filled from this share of card. It is low because print can match the table,
/// while an empty cell holds nothing but its neighbours' tabs.
const FILLED: f32 = 0.4;
/// What an open side is worth if the edge runs along it, and if not. A cell that is plainly filled
/// or empty is worth about 1.
const SHOWN_SIDE: f32 = 0.7;
const UNSHOWN_SIDE: f32 = -0.45;

/// What the mask shows along a cell's side.
#[derive(Clone, Copy, Default)]
struct Shown {
    has_lock: bool,
    runs: usize,
}

impl Shown {
    fn is_edge(self) -> bool {
        self.has_lock || self.runs >= 2
    }
}

/// Pieces that hang together.
pub struct Plan {
    pub lattice: Lattice,
    pub filled: BTreeSet<Cell>,
    /// The cells around them that show table. Others hold something else, or are cut off.
    pub empty: BTreeSet<Cell>,
    /// The open sides, as a cell and a direction, that run straight along its border.
    pub flats: BTreeSet<(Cell, usize)>,
    /// How many of its open sides show a lock.
    pub locks: usize,
    /// How many show neither that nor the border.
    pub unexplained: usize,
    /// A piece's usual side, in photo pixels.
    pub side: f32,
    /// The mask's edge, as points of the lattice.
    pub edge: Vec<Point>,
}

/// The column and row of a cell's middle.
pub fn middle((row, col): Cell) -> Point {
    Point::new(col as f32 + 0.5, row as f32 + 0.5)
}

/// The cell that holds a point of the lattice.
pub fn cell_at(point: Point) -> Cell {
    (point.y.floor() as i32, point.x.floor() as i32)
}

/// One cell up, right, down or left.
pub fn step(direction: usize) -> Point {
    middle(beside((0, 0), direction)) - middle((0, 0))
}

/// The built areas that a blob consists of: one, unless they touch at a corner. `loose` is the
/// side of the photo's loose pieces.
pub fn plans(blob: &Blob, mask: &Mask, labels: &Raster<u32>, loose: Option<f32>) -> Vec<Plan> {
    let marks = Mark::all_of(blob);
    let reach = (labels.width as f32).hypot(labels.height as f32) * mask.step / 2.0;
    let fitted = Lattice::fitted(&marks, Size::new(blob.head, loose), reach);
    let Some((lattice, _)) = fitted.filter(|&(_, seated)| seated >= LEAST_SEATED) else {
        return Vec::new();
    };
    let edge: Vec<Point> = blob.edge.iter().map(|&point| lattice.locate(point)).collect();
    let is_card = |point: Point| {
        let at = point / mask.step;
        mask.shows(point, 0.0) && labels.get(at.x as usize, at.y as usize) == blob.label
    };
    let mut draft = Draft {
        card: card_in_cells(&lattice, &edge, mask, is_card),
        shown: shown_sides(&lattice, &marks),
        filled: BTreeSet::new(),
    };
    draft.take_in_islands(|cell| mask.share_of(diagonals(&lattice, cell)));
    draft.fill();
    let plan = |filled: BTreeSet<Cell>| {
        let around = filled.iter().flat_map(|&cell| (0..4).map(move |way| beside(cell, way)));
        let empty = around.filter(|&cell| draft.is_empty(cell)).collect();
        let flats: BTreeSet<_> = (0..4).flat_map(|way| draft.border(&filled, way)).collect();
        let (locks, others): (Vec<_>, Vec<_>) = (draft.open_sides(&filled))
            .filter(|side| !flats.contains(side))
            .partition(|&side| draft.shown(side).has_lock);
        let (locks, unexplained) = (locks.len(), others.len());
        let side =
            median(filled.iter().map(|&cell| lattice.side_at(lattice.in_photo(middle(cell)))));
        let (lattice, edge) = (lattice.clone(), edge.clone());
        Plan { lattice, filled, empty, flats, locks, unexplained, side, edge }
    };
    let plans = connected(draft.filled.clone()).into_iter().map(plan);
    plans.filter(|plan| plan.is_believable(mask)).collect()
}

/// For each cell that the photo shows whole, the share of it that is card.
fn card_in_cells(
    lattice: &Lattice,
    edge: &[Point],
    mask: &Mask,
    is_card: impl Fn(Point) -> bool,
) -> BTreeMap<Cell, f32> {
    let (low, high) = polygon::bounds(edge);
    if !(..MOST_CELLS).contains(&((high.x - low.x + 3.0) * (high.y - low.y + 3.0))) {
        return BTreeMap::new();
    }
    let ((top, left), (bottom, right)) = (cell_at(low), cell_at(high));
    let share = |cell: Cell| {
        let centre = lattice.in_photo(middle(cell));
        let corners = near_corners(lattice, cell);
        let probes = diagonals(lattice, cell);
        let share =
            probes.iter().filter(|&&probe| is_card(probe)).count() as f32 / probes.len() as f32;
        let is_whole = corners.iter().all(|&corner| mask.shows(corner, 0.0));
        // Table needs to be seen only right beside the area.
        (is_whole || (share == 0.0 && is_partly_seen(centre, corners, mask)))
            .then_some((cell, share))
    };
    (top - 1..=bottom + 1)
        .flat_map(|row| (left - 1..=right + 1).map(move |col| (row, col)))
        .filter_map(share)
        .collect()
}

/// Points of a cell in the photo, along its diagonals, which locks do not reach.
fn diagonals(lattice: &Lattice, cell: Cell) -> Vec<Point> {
    let centre = lattice.in_photo(middle(cell));
    let along = |corner: Point| [0.15, 0.4, 0.65].map(|share| centre.lerp(corner, share));
    near_corners(lattice, cell).into_iter().flat_map(along).collect()
}

fn near_corners(lattice: &Lattice, cell: Cell) -> [Point; 4] {
    [0, 1, 2, 3].map(|way| lattice.in_photo(middle(cell) + (step(way) + step(way + 1)) * 0.45))
}

fn is_partly_seen(centre: Point, corners: [Point; 4], mask: &Mask) -> bool {
    corners.iter().any(|&corner| mask.shows(centre.lerp(corner, 0.65), 0.0))
}

fn shown_sides(lattice: &Lattice, marks: &[Mark]) -> BTreeMap<(Cell, usize), Shown> {
    let mut shown: BTreeMap<_, Shown> = BTreeMap::new();
    for (mark, seat) in marks.iter().filter_map(|mark| Some((mark, lattice.seat(mark)?))) {
        let cell = cell_at(seat.at - step(seat.direction) / 2.0);
        let side = shown.entry((cell, seat.direction)).or_default();
        side.has_lock |= mark.is_lock;
        side.runs += usize::from(!mark.is_lock);
    }
    shown
}

fn connected(mut cells: BTreeSet<Cell>) -> Vec<BTreeSet<Cell>> {
    let mut parts = Vec::new();
    while let Some(start) = cells.pop_first() {
        let (mut part, mut waiting) = (BTreeSet::new(), vec![start]);
        while let Some(cell) = waiting.pop() {
            part.insert(cell);
            waiting.extend((0..4).map(|way| beside(cell, way)).filter(|next| cells.remove(next)));
        }
        parts.push(part);
    }
    parts
}

struct Draft {
    card: BTreeMap<Cell, f32>,
    shown: BTreeMap<(Cell, usize), Shown>,
    filled: BTreeSet<Cell>,
}

impl Draft {
    fn shown(&self, side: (Cell, usize)) -> Shown {
        self.shown.get(&side).copied().unwrap_or_default()
    }

    fn is_empty(&self, cell: Cell) -> bool {
        self.card.contains_key(&cell) && !self.filled.contains(&cell)
    }

    fn open_sides(&self, cells: &BTreeSet<Cell>) -> impl Iterator<Item = (Cell, usize)> {
        let sides = cells.iter().flat_map(|&cell| (0..4).map(move |way| (cell, way)));
        sides.filter(|&(cell, way)| self.is_empty(beside(cell, way)))
    }

    /// The straight sides along one edge of an area, if that edge is the puzzle's border.
    fn border(&self, cells: &BTreeSet<Cell>, way: usize) -> Vec<(Cell, usize)> {
        let outermost = |&side: &(Cell, usize)| side.1 == way && is_outermost(cells, side);
        let line: Vec<_> = self.open_sides(cells).filter(outermost).collect();
        let locks = line.iter().filter(|&&side| self.shown(side).has_lock).count();
        let is_flat =
            |&side: &(Cell, usize)| self.shown(side).is_edge() && !self.shown(side).has_lock;
        let flats: Vec<_> = line.into_iter().filter(is_flat).collect();
        if flats.len() > FLATS_PER_LOCK * locks { flats } else { Vec::new() }
    }

    /// Where the table shows through its seams, a piece is a blob of its own. `card_in` gives a
    /// cell's share of any blob.
    fn take_in_islands(&mut self, card_in: impl Fn(Cell) -> f32) {
        let is_filled = |cell: Cell| self.card.get(&cell).is_some_and(|&card| card > FILLED);
        let is_island = |&cell: &Cell| {
            !is_filled(cell)
                && (0..4).filter(|&way| is_filled(beside(cell, way))).count() >= 3
                && card_in(cell) == 1.0
        };
        let islands: Vec<Cell> = self.card.keys().copied().filter(is_island).collect();
        self.card.extend(islands.into_iter().map(|cell| (cell, 1.0)));
    }

    fn fill(&mut self) {
        self.filled =
            self.card.iter().filter(|&(_, &card)| card > FILLED).map(|(&cell, _)| cell).collect();
        // A patch of print in the table's colour looks like a hole, but has no locks around it.
        let empty = self.card.keys().copied().filter(|&cell| self.is_empty(cell)).collect();
        for hole in connected(empty) {
            let around: Vec<(Cell, usize)> = (hole.iter())
                .flat_map(|&cell| (0..4).map(move |way| (beside(cell, way), (way + 2) % 4)))
                .filter(|(cell, _)| !hole.contains(cell))
                .collect();
            let locks = around.iter().filter(|&&side| self.shown(side).has_lock).count();
            if around.iter().all(|(cell, _)| self.filled.contains(cell)) && 4 * locks < around.len()
            {
                self.filled.extend(hole);
            }
        }
        for _ in 0..3 {
            for (&cell, &card) in &self.card {
                let by_sides = (0..4).map(|way| self.gain_by_side(cell, way)).sum::<f32>();
                match card == 1.0 || (card / FILLED - 1.0).min(1.0) + by_sides > 0.0 {
                    true => self.filled.insert(cell),
                    false => self.filled.remove(&cell),
                };
            }
        }
    }

    /// What one side says for filling a cell, against leaving it empty.
    fn gain_by_side(&self, cell: Cell, way: usize) -> f32 {
        let worth = |side| if self.shown(side).is_edge() { SHOWN_SIDE } else { UNSHOWN_SIDE };
        match beside(cell, way) {
            next if self.filled.contains(&next) => -worth((next, (way + 2) % 4)),
            next if self.is_empty(next) => worth((cell, way)),
            _ => 0.0,
        }
    }
}

/// Whether none of the `cells` lies further out than this side, as on the puzzle's border.
pub fn is_outermost(cells: &BTreeSet<Cell>, (cell, way): (Cell, usize)) -> bool {
    let reach = |cell: Cell| middle(cell).dot(step(way));
    cells.iter().all(|&other| reach(other) <= reach(cell))
}

impl Plan {
    fn is_believable(&self, mask: &Mask) -> bool {
        let seams = self.filled.iter().flat_map(|&cell| [(cell, 1), (cell, 2)]);
        let seams: Vec<_> =
            seams.filter(|&(cell, way)| self.filled.contains(&beside(cell, way))).collect();
        let gapes = |&&(cell, way): &&(Cell, usize)| {
            let probes = [-0.3, -0.15, 0.0, 0.15, 0.3].into_iter().flat_map(|along| {
                [0.4, 0.5, 0.6]
                    .map(|across| middle(cell) + step(way) * across + step(way + 1) * along)
            });
            mask.share_of(probes.map(|probe| self.lattice.in_photo(probe))) < 0.85
        };
        let gaping = seams.iter().filter(gapes).count();
        let strictness = if self.filled.len() <= SMALL_PLAN { 2 } else { 1 };
        self.filled.len() >= 2
            && self.side >= SMALLEST_SIDE
            && !self.is_too_narrow()
            && self.locks >= self.filled.len().min(LEAST_LOCKS)
            && self.locks >= strictness * self.unexplained + LOCKS_AHEAD
            && gaping as f32 <= MOST_GAPING * seams.len() as f32
    }

    /// Whether the border runs along opposite edges that are closer than any puzzle's.
    fn is_too_narrow(&self) -> bool {
        let extent = |way: usize| {
            let reaches = || self.filled.iter().map(|&cell| middle(cell).dot(step(way)));
            reaches().fold(f32::MIN, f32::max) - reaches().fold(f32::MAX, f32::min) + 1.0
        };
        let is_border = |way: usize| self.flats.iter().any(|&(_, flat)| flat == way);
        [0, 1].into_iter().any(|way| {
            is_border(way) && is_border(way + 2) && extent(way + 1) > MOST_OBLONG * extent(way)
        })
    }

    /// Of two plans for one area, the better has more of this.
    pub fn merit(&self) -> f32 {
        self.locks as f32 + (self.flats.len() as f32 - 2.0 * self.unexplained as f32) / 4.0
    }

    /// The middle of each piece, in the photo.
    pub fn centres(&self) -> impl Iterator<Item = Point> {
        self.filled.iter().map(|&cell| self.lattice.in_photo(middle(cell)))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        other.centres().any(|centre| self.holds(centre))
    }

    /// Whether a point of the photo is in one of the area's cells.
    pub fn holds(&self, point: Point) -> bool {
        let at = self.lattice.locate(point);
        // Far from the area the lattice's polynomials may fold back onto it.
        self.filled.contains(&cell_at(at)) && self.lattice.in_photo(at).distance(point) < self.side
    }
}
