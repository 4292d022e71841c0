//! Which cells share a house or otherwise see each other, and what else the rules ask.
//!
//! Cells are numbered row by row. Houses are numbered boxes (or regions) first, then rows, then
//! columns, then diagonals and windows.

use std::ops::Range;
use std::sync::OnceLock;

use super::bits::{CellSet, Mask, cell_set, cells_of, members};
use super::known::Known;
use crate::variant::clue::Demand;
pub(crate) use crate::variant::clue::HouseKind;
use crate::variant::model::Model;
use crate::variant::{Frame, Rules};
use crate::{House, Shape};

pub(crate) const MAX_SIZE: usize = Shape::MAX_SIZE;

const KINDS: [HouseKind; 4] = [HouseKind::Box, HouseKind::Row, HouseKind::Column, HouseKind::Extra];

/// A cell's place in one of its houses.
#[derive(Clone, Copy, Default)]
pub(crate) struct Home {
    pub house: usize,
    pub position: usize,
}

/// Where two houses overlap that are not both lines, seen from one of the two.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub other: usize,
    /// The shared cells as positions in this house.
    pub here: Mask,
    /// The shared cells as positions in `other`.
    pub there: Mask,
}

pub(crate) struct Layout {
    pub frame: Frame,
    pub size: usize,
    /// Whether there are no rules but the classic ones.
    pub is_classic: bool,
    pub model: Model,
    pub known: Known,
    pub houses: Vec<Vec<usize>>,
    /// For each house, its number among the model's clues.
    pub clues: Vec<usize>,
    /// For each cell: its box, then its other houses. A gap in a Samurai has none.
    pub homes: Vec<Vec<Home>>,
    pub crossings: Vec<Vec<Crossing>>,
    /// For each cell, all that see it.
    pub peer_lists: Vec<Vec<usize>>,
    /// For each cell, those that see it though they share no house: by a cage, or a knight's move.
    pub loose_peers: Vec<Vec<usize>>,
    /// Where the houses of each of [`KINDS`] end.
    ends: [usize; 4],
    has_regions: bool,
    /// Empty when the grid does not fit a [`CellSet`].
    peer_sets: Vec<CellSet>,
}

impl Layout {
    /// The layout that all classic grids of this shape share.
    pub fn of(shape: Shape) -> &'static Self {
        const LONGEST_BOX_SIDE: usize = MAX_SIZE / 2;
        static LAYOUTS: [[OnceLock<Box<Layout>>; LONGEST_BOX_SIDE]; LONGEST_BOX_SIDE] =
            [const { [const { OnceLock::new() }; LONGEST_BOX_SIDE] }; LONGEST_BOX_SIDE];
        LAYOUTS[shape.box_rows() - 1][shape.box_cols() - 1]
            .get_or_init(|| Box::new(Self::new(shape.into(), &Rules::NONE)))
    }

    /// The layout of checked rules.
    pub fn new(frame: Frame, rules: &Rules) -> Self {
        let model = rules.model(frame, true);
        let (mut clues, mut homes) = (Vec::new(), vec![Vec::new(); frame.cell_count()]);
        let ends = KINDS.map(|wanted| {
            let is_wanted = |&clue: &usize| {
                matches!(model.clues[clue].demand, Demand::House(kind) if kind == wanted)
            };
            clues.extend((0..model.clues.len()).filter(is_wanted));
            clues.len()
        });
        let houses: Vec<Vec<usize>> =
            clues.iter().map(|&it| model.clues[it].cells.clone()).collect();
        for (house, cells) in houses.iter().enumerate() {
            for (position, &cell) in cells.iter().enumerate() {
                homes[cell].push(Home { house, position });
            }
        }
        let mut layout = Self {
            frame,
            size: frame.size(),
            is_classic: rules.is_empty(),
            known: Known::new(&model, rules),
            peer_lists: model.peers(),
            model,
            houses,
            clues,
            homes,
            crossings: Vec::new(),
            loose_peers: Vec::new(),
            ends,
            has_regions: rules.regions.is_some(),
            peer_sets: Vec::new(),
        };
        layout.crossings = layout.all_houses().map(|house| layout.crossings_of(house)).collect();
        layout.loose_peers = (0..frame.cell_count()).map(|it| layout.loose_peers_of(it)).collect();
        if layout.fits_cell_set() {
            layout.peer_sets = layout.peer_lists.iter().map(|it| cell_set(it.clone())).collect();
        }
        layout
    }

    fn crossings_of(&self, house: usize) -> Vec<Crossing> {
        let is_line = |house| self.lines().contains(&house);
        let others =
            self.all_houses().filter(|&it| it != house && !(is_line(house) && is_line(it)));
        let shared = |from: usize, to: usize| self.positions(from, self.houses[to].iter().copied());
        let crossing = |other| {
            let here = shared(house, other);
            (here != 0).then(|| Crossing { other, here, there: shared(other, house) })
        };
        others.filter_map(crossing).collect()
    }

    fn loose_peers_of(&self, cell: usize) -> Vec<usize> {
        let is_loose = |&peer: &usize| self.shared_houses(&[cell, peer]).next().is_none();
        self.peer_lists[cell].iter().copied().filter(is_loose).collect()
    }

    pub fn cell_count(&self) -> usize {
        self.frame.cell_count()
    }

    pub fn fits_cell_set(&self) -> bool {
        self.cell_count() <= CellSet::BITS as usize && !self.frame.is_samurai()
    }

    pub fn all_houses(&self) -> Range<usize> {
        0..self.ends[3]
    }

    pub fn boxes(&self) -> Range<usize> {
        0..self.ends[0]
    }

    /// Each grid's rows in turn, in a Samurai.
    pub fn rows(&self) -> Range<usize> {
        self.ends[0]..self.ends[1]
    }

    pub fn columns(&self) -> Range<usize> {
        self.ends[1]..self.ends[2]
    }

    pub fn lines(&self) -> Range<usize> {
        self.ends[0]..self.ends[2]
    }

    pub fn kind(&self, house: usize) -> HouseKind {
        KINDS[self.ends.iter().filter(|&&end| end <= house).count()]
    }

    /// One of the model's clues, if it is a house that a classic grid has.
    pub fn public_house(&self, clue: usize) -> Option<House> {
        let house = self.clues.iter().position(|&it| it == clue)?;
        match self.kind(house) {
            _ if self.frame.is_samurai() => None,
            HouseKind::Box => (!self.has_regions).then_some(House::Box(house)),
            HouseKind::Row => Some(House::Row(house - self.rows().start)),
            HouseKind::Column => Some(House::Column(house - self.columns().start)),
            HouseKind::Extra => None,
        }
    }

    /// The cells at some positions of a house.
    pub fn cells_at(&self, house: usize, positions: Mask) -> impl Iterator<Item = usize> + Clone {
        members(positions).map(move |position| self.houses[house][position])
    }

    /// The positions in `house` of those `cells` that lie in it.
    pub fn positions(&self, house: usize, cells: impl IntoIterator<Item = usize>) -> Mask {
        let homes = cells.into_iter().flat_map(|cell| &self.homes[cell]);
        homes.filter(|home| home.house == house).fold(0, |mask, home| mask | 1 << home.position)
    }

    /// The houses that hold all of `cells`.
    pub fn shared_houses(&self, cells: &[usize]) -> impl Iterator<Item = usize> {
        let houses_of = |cell: usize| self.homes[cell].iter().map(|home| home.house);
        let is_shared = move |&house: &usize| {
            cells[1..].iter().all(|&cell| houses_of(cell).any(|it| it == house))
        };
        houses_of(cells[0]).filter(is_shared)
    }

    /// Whether two different cells cannot hold the same digit.
    pub fn sees(&self, a: usize, b: usize) -> bool {
        match self.peer_sets.get(a) {
            Some(peers) => peers >> b & 1 == 1,
            None => self.peer_lists[a].binary_search(&b).is_ok(),
        }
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
