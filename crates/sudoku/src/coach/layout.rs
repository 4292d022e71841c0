//! Which cells share a box, row or column.
//!
//! Cells are numbered row by row. Houses are numbered boxes first, then rows, then columns.

use std::ops::Range;
use std::sync::OnceLock;

use super::bits::{CellSet, Mask, cell_set, cells_of, members};
use crate::{House, Shape};

pub(crate) const MAX_SIZE: usize = Shape::MAX_SIZE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HouseKind {
    Box,
    Row,
    Column,
}

/// A cell's place in one of its houses.
#[derive(Clone, Copy, Default)]
pub(crate) struct Home {
    pub house: usize,
    pub position: usize,
}

/// Where a box and a line overlap, seen from one of the two.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub other: usize,
    /// The shared cells as positions in this house.
    pub here: Mask,
    /// The shared cells as positions in `other`.
    pub there: Mask,
}

pub(crate) struct Layout {
    pub shape: Shape,
    pub size: usize,
    pub houses: Vec<Vec<usize>>,
    /// For each cell: its box, row and column.
    pub homes: Vec<[Home; 3]>,
    pub crossings: Vec<Vec<Crossing>>,
    /// Empty when the grid does not fit a [`CellSet`].
    peer_sets: Vec<CellSet>,
}

impl Layout {
    /// The layout that all grids of this shape share.
    pub fn of(shape: Shape) -> &'static Self {
        const LONGEST_BOX_SIDE: usize = MAX_SIZE / 2;
        static LAYOUTS: [[OnceLock<Box<Layout>>; LONGEST_BOX_SIDE]; LONGEST_BOX_SIDE] =
            [const { [const { OnceLock::new() }; LONGEST_BOX_SIDE] }; LONGEST_BOX_SIDE];
        LAYOUTS[shape.box_rows() - 1][shape.box_cols() - 1]
            .get_or_init(|| Box::new(Self::new(shape)))
    }

    fn new(shape: Shape) -> Self {
        let size = shape.size();
        let mut houses = vec![Vec::new(); 3 * size];
        let mut homes = Vec::new();
        for cell in shape.cells() {
            homes.push([shape.box_of(cell), size + cell.row(), 2 * size + cell.col()].map(
                |house| {
                    houses[house].push(shape.index_of(cell));
                    Home { house, position: houses[house].len() - 1 }
                },
            ));
        }
        let mut layout =
            Self { shape, size, houses, homes, crossings: Vec::new(), peer_sets: Vec::new() };
        layout.crossings = layout.all_houses().map(|house| layout.crossings_of(house)).collect();
        if layout.fits_cell_set() {
            let peers = |cell| cell_set((0..size * size).filter(|&other| layout.sees(cell, other)));
            layout.peer_sets = (0..size * size).map(peers).collect();
        }
        layout
    }

    fn crossings_of(&self, house: usize) -> Vec<Crossing> {
        let others = if self.kind(house) == HouseKind::Box { self.lines() } else { self.boxes() };
        let shared = |from: usize, to: usize| self.positions(from, self.houses[to].iter().copied());
        let crossings = others.map(|other| Crossing {
            other,
            here: shared(house, other),
            there: shared(other, house),
        });
        crossings.filter(|crossing| crossing.here != 0).collect()
    }

    pub fn cell_count(&self) -> usize {
        self.size * self.size
    }

    pub fn fits_cell_set(&self) -> bool {
        self.cell_count() <= CellSet::BITS as usize
    }

    pub fn all_houses(&self) -> Range<usize> {
        0..3 * self.size
    }

    pub fn boxes(&self) -> Range<usize> {
        0..self.size
    }

    pub fn rows(&self) -> Range<usize> {
        self.size..2 * self.size
    }

    pub fn columns(&self) -> Range<usize> {
        2 * self.size..3 * self.size
    }

    pub fn lines(&self) -> Range<usize> {
        self.size..3 * self.size
    }

    pub fn kind(&self, house: usize) -> HouseKind {
        match house {
            _ if house < self.size => HouseKind::Box,
            _ if house < 2 * self.size => HouseKind::Row,
            _ => HouseKind::Column,
        }
    }

    pub fn public_house(&self, house: usize) -> House {
        match self.kind(house) {
            HouseKind::Box => House::Box(house),
            HouseKind::Row => House::Row(house - self.size),
            HouseKind::Column => House::Column(house - 2 * self.size),
        }
    }

    /// The cells at some positions of a house.
    pub fn cells_at(&self, house: usize, positions: Mask) -> impl Iterator<Item = usize> + Clone {
        members(positions).map(move |position| self.houses[house][position])
    }

    /// The positions in `house` of those `cells` that lie in it.
    pub fn positions(&self, house: usize, cells: impl IntoIterator<Item = usize>) -> Mask {
        let homes = cells.into_iter().flat_map(|cell| self.homes[cell]);
        homes.filter(|home| home.house == house).fold(0, |mask, home| mask | 1 << home.position)
    }

    /// The houses that hold all of `cells`.
    pub fn shared_houses(&self, cells: &[usize]) -> impl Iterator<Item = usize> {
        let house_of = |cell: usize, kind: usize| self.homes[cell][kind].house;
        let shared = move |&kind: &usize| {
            cells.iter().all(|&cell| house_of(cell, kind) == house_of(cells[0], kind))
        };
        (0..3).filter(shared).map(move |kind| house_of(cells[0], kind))
    }

    /// Whether two different cells share a house.
    pub fn sees(&self, a: usize, b: usize) -> bool {
        a != b && self.homes[a].iter().zip(&self.homes[b]).any(|(a, b)| a.house == b.house)
    }

    /// The cells that see `cell`. The grid must fit a [`CellSet`].
    pub fn peers(&self, cell: usize) -> CellSet {
        self.peer_sets[cell]
    }

    /// The cells that see every one of `cells`. The grid must fit a [`CellSet`].
    pub fn common_peers(&self, cells: CellSet) -> CellSet {
        cells_of(cells).fold(CellSet::MAX, |common, cell| common & self.peer_sets[cell])
    }
}
