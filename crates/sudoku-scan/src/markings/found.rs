//! All the marks of one grid, and the rules that they stand for.

use unpuzzle_sudoku::variant::{Cage, Rules};
use unpuzzle_sudoku::{Cell, Shape};

use super::cages::{Cages, Patches};
use super::edges::{Edge, Outlines};
use super::houses;
use super::regions::{self, Division};
use crate::digits::style::Colour;
use crate::sheet::Sheet;

/// Outlines may be there if this share of the cells' sides has a second line.
const BUSY: f32 = 0.12;

#[derive(Default)]
pub(crate) struct Markings {
    pub edges: Vec<Edge>,
    /// The boxes that lines or colours mark out, if any do.
    pub boxes: Option<Shape>,
    /// All but the cages, whose sums are still to be chosen.
    pub houses: Rules,
    pub cages: Option<Cages>,
    /// Whether patches of cells are outlined, but their sums cannot be read.
    pub has_unread_cages: bool,
}

impl Markings {
    /// Whether lines run beside those of the grid, so that its crossings cannot be trusted.
    pub fn may_have_outlines(edges: &[Edge]) -> bool {
        Outlines::beside(edges).busyness > BUSY
    }

    /// Whether cages were read, and each has a sum.
    pub fn has_sound_cages(&self) -> bool {
        self.cages.as_ref().is_some_and(|cages| !cages.is_flawed)
    }

    /// `papers` are the cells' colours. `shape` has the boxes that the grid would have otherwise.
    pub fn read(sheet: Sheet, edges: Vec<Edge>, shape: Shape, papers: &[Colour]) -> Self {
        let mut found = Self { edges, ..Self::default() };
        match regions::read(shape, &found.edges, papers) {
            Some(Division::Boxes(boxes)) => found.boxes = Some(boxes),
            Some(Division::Regions(names)) => found.houses.set_regions(names),
            None => {}
        }
        houses::read(sheet, shape, &found.edges, papers, &mut found.houses);
        let patches =
            Patches::all(shape.size(), &found.edges, Outlines::beside(&found.edges), papers);
        for cages in patches.iter().filter_map(|patches| patches.read(sheet, &found.edges)) {
            if !cages.is_flawed {
                found.cages = Some(cages);
                break;
            }
            found.cages.get_or_insert(cages);
        }
        found.has_unread_cages = found.cages.is_none() && patches.iter().any(Patches::are_outlined);
        found
    }

    /// With one of these sums for each cage.
    pub fn rules(&self, size: usize, sums: &[u32]) -> Rules {
        let cell = |&index: &usize| Cell::new(index / size, index % size);
        let cages = self.cages.iter().flat_map(|cages| &cages.all).zip(sums);
        let mut rules = self.houses.clone();
        rules.cages =
            cages.map(|(cage, &sum)| Cage::new(sum, cage.cells.iter().map(cell))).collect();
        rules
    }
}
