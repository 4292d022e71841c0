//! Full grids for the variants that change the houses: X, Windoku and jigsaw.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::full_grid;
use super::patches::{patches, touch};
use crate::variant::{Outcome, Rules, Sudoku};
use crate::{Cell, Grid, Shape, Solver};

/// Steps of search for each cell, after which other random digits are the better bet.
const STEPS_A_CELL: u64 = 20;

/// Up to this size, random regions nearly always have a solution that is quickly found.
const LARGEST_SEARCHED: usize = 10;

/// Exchanges that are tried for each cell. By then the boxes no longer show.
const EXCHANGES_A_CELL: usize = 12;

/// A random full grid that keeps the rules, if a short search finds one.
pub(super) fn full_grid(shape: Shape, rules: &Rules, rng: &mut impl Rng) -> Option<Grid> {
    // Each digit once, so none clashes; the search is the same every time, and these vary it.
    let mut digits: Vec<u8> = (1..=shape.size() as u8).collect();
    digits.resize(shape.cell_count(), 0);
    digits.shuffle(rng);
    let sudoku = Sudoku::new(Grid::from_valid_digits(shape, digits).into(), rules.clone()).ok()?;
    match sudoku.solve(&Solver::new().steps(STEPS_A_CELL * shape.cell_count() as u64)) {
        Outcome::Unique(found) | Outcome::Multiple(found, _) => found.as_grid().cloned(),
        _ => None,
    }
}

/// Random regions and a full grid for them, if one is found.
pub(super) fn jigsaw(shape: Shape, rng: &mut impl Rng) -> Option<(Rules, Grid)> {
    // A large grid is filled first, and its regions exchange only cells with the same digit.
    let filled = (shape.size() > LARGEST_SEARCHED).then(|| full_grid::random(shape, rng));
    let mut regions: Vec<usize> = shape.cells().map(|cell| shape.box_of(cell)).collect();
    let rounds = if filled.is_some() { shape.size() } else { 1 };
    for _ in 0..rounds * EXCHANGES_A_CELL * shape.cell_count() {
        exchange(&mut regions, shape, filled.as_ref(), rng);
    }
    if regions.iter().copied().eq(shape.cells().map(|cell| shape.box_of(cell))) {
        return None;
    }
    let mut rules = Rules::default();
    rules.set_regions(regions);
    let solution = filled.or_else(|| full_grid(shape, &rules, rng))?;
    Some((rules, solution))
}

/// Lets two neighbouring regions exchange a cell, unless that would cut one in two.
fn exchange(regions: &mut [usize], shape: Shape, filled: Option<&Grid>, rng: &mut impl Rng) {
    let cells_of = |regions: &[usize], region| -> Vec<Cell> {
        (0..regions.len()).filter(|&it| regions[it] == region).map(|it| shape.cell_at(it)).collect()
    };
    let given = rng.random_range(0..regions.len());
    let step = *[1, shape.size()].choose(rng).unwrap_or(&1);
    let beside = if rng.random() { given + step } else { given.wrapping_sub(step) };
    let (Some(&other), own) = (regions.get(beside), regions[given]) else { return };
    if other == own || !touch(shape.cell_at(given), shape.cell_at(beside)) {
        return;
    }
    let (own_cells, mut offers) = (cells_of(regions, own), cells_of(regions, other));
    offers.retain(|&cell| {
        filled.is_none_or(|grid| grid.get(cell) == grid.digits()[given])
            && own_cells.iter().any(|&own| touch(own, cell))
    });
    let Some(taken) = offers.choose(rng).map(|&cell| shape.index_of(cell)) else { return };
    regions.swap(given, taken);
    if [own, other].into_iter().any(|region| patches(cells_of(regions, region)).len() > 1) {
        regions.swap(given, taken);
    }
}
