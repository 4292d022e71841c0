//! Facts that follow from several houses together, for the engine and the coach.
//!
//! Houses that do not overlap hold each digit a known number of times. So their sum is known, and
//! taking whole cages from it leaves a sum for a few cells: the rule of 45. And two such sets of
//! equally many houses hold the same digits, as do the parts of them that they do not share.

use super::clue::{Demand, HouseKind};
use super::model::Model;

/// The most boxes that are taken together, by how many a puzzle has. Of nine, the sets of five or
/// more add little: their edges are those of the rest.
fn most_boxes(boxes: usize) -> usize {
    if boxes <= 9 { 4 } else { 2 }
}

fn kind(model: &Model, clue: usize) -> Option<HouseKind> {
    if let Demand::House(kind) = model.clues[clue].demand { Some(kind) } else { None }
}

fn houses_of_kind(model: &Model, wanted: HouseKind) -> Vec<usize> {
    (0..model.clues.len()).filter(|&clue| kind(model, clue) == Some(wanted)).collect()
}

/// Each grid's rows, then each grid's columns.
fn lines(model: &Model) -> Vec<usize> {
    [HouseKind::Row, HouseKind::Column].map(|kind| houses_of_kind(model, kind)).concat()
}

/// Every run of neighbouring rows, or columns, but a whole grid. Houses are numbers of clues.
pub(crate) fn runs_of_lines(model: &Model) -> Vec<Vec<usize>> {
    let (size, lines) = (model.frame.size(), lines(model));
    let of_length = |length| lines.chunks(size).flat_map(move |grid| grid.windows(length));
    (1..size).flat_map(of_length).map(<[usize]>::to_vec).collect()
}

/// Visits the sets of houses whose sums are worth trying, smallest first.
pub(crate) fn for_each_set_of_houses(model: &Model, mut visit: impl FnMut(&[usize])) {
    let (boxes, size) = (houses_of_kind(model, HouseKind::Box), model.frame.size());
    let lines = lines(model);
    for length in 1..size.max(most_boxes(boxes.len()) + 1) {
        if length <= most_boxes(boxes.len()) {
            for_each_choice(&boxes, length, &mut Vec::new(), &mut visit);
        }
        if length == 1 {
            houses_of_kind(model, HouseKind::Extra).chunks(1).for_each(&mut visit);
        }
        if length < size {
            lines.chunks(size).flat_map(|grid| grid.windows(length)).for_each(&mut visit);
        }
    }
}

/// Visits each way to bring `chosen` to `length` with some of `houses`, in their order.
fn for_each_choice(
    houses: &[usize],
    length: usize,
    chosen: &mut Vec<usize>,
    visit: &mut impl FnMut(&[usize]),
) {
    if chosen.len() == length {
        return visit(chosen);
    }
    for (index, &house) in houses.iter().enumerate() {
        chosen.push(house);
        for_each_choice(&houses[index + 1..], length, chosen, visit);
        chosen.pop();
    }
}

/// Which of the cages that cross the edge of some houses are counted with them.
#[derive(Clone, Copy)]
pub(crate) enum Crossing {
    /// None, which leaves their cells inside: the innies.
    Leave,
    /// All, which brings in their cells outside: the outies.
    Take,
    /// Those that lie mostly inside, which leaves the fewest cells.
    Nearest,
}

impl Crossing {
    /// Whether a cage of this many cells, with so many of them `within` the houses, is counted.
    #[inline(always)]
    fn takes(self, within: i16, cells: i16) -> bool {
        match self {
            Self::Leave => within == cells,
            Self::Take => (within > 0) & (cells != UNCAGED),
            Self::Nearest => 2 * within > cells,
        }
    }
}

/// The cells in no cage count as one that is too large ever to be taken.
const UNCAGED: i16 = i16::MAX;

/// The innies less the outies come to `total`.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Equation {
    pub innies: Vec<usize>,
    pub outies: Vec<usize>,
    pub total: i32,
}

impl Equation {
    pub fn len(&self) -> usize {
        self.innies.len() + self.outies.len()
    }

    /// Whether it says the same as another, perhaps seen from the far side.
    pub fn repeats(&self, other: &Self) -> bool {
        self == other || (self.innies == other.outies && self.outies == other.innies)
    }
}

/// The cages with sums, less any that overlaps an earlier one.
pub(crate) struct Cover<'a> {
    model: &'a Model,
    cages: Vec<(&'a [usize], i32)>,
    /// For each cell, its cage. The cells in none have the number after the last.
    cage_of: Vec<usize>,
    sizes: Vec<i16>,
    /// For each house, by its number as a clue, its cells in each cage.
    shares: Vec<i16>,
    /// For each cage, its cells in the houses last asked about.
    within: Vec<i16>,
}

impl<'a> Cover<'a> {
    /// `None` if there are no such cages.
    pub fn new(model: &'a Model) -> Option<Self> {
        let (mut cages, mut cage_of) = (Vec::new(), vec![None; model.frame.cell_count()]);
        for clue in &model.clues {
            let Demand::Cage(sum) = clue.demand else { continue };
            if clue.cells.iter().all(|&cell| cage_of[cell].is_none()) {
                clue.cells.iter().for_each(|&cell| cage_of[cell] = Some(cages.len()));
                cages.push((&clue.cells[..], sum));
            }
        }
        if cages.is_empty() {
            return None;
        }
        let cage_of: Vec<usize> = cage_of.into_iter().map(|it| it.unwrap_or(cages.len())).collect();
        let sizes: Vec<i16> = cages.iter().map(|it| it.0.len() as i16).chain([UNCAGED]).collect();
        let houses = (0..model.clues.len()).filter(|&clue| kind(model, clue).is_some());
        let mut shares = Vec::new();
        for house in houses {
            shares.resize((house + 1) * sizes.len(), 0);
            let own = &mut shares[house * sizes.len()..];
            model.clues[house].cells.iter().for_each(|&cell| own[cage_of[cell]] += 1);
        }
        Some(Self { model, cages, cage_of, within: vec![0; sizes.len()], sizes, shares })
    }

    /// How many cells these houses leave. It is far quicker than [`Self::equation`].
    pub fn length(&mut self, houses: &[usize], crossing: Crossing) -> usize {
        self.within.fill(0);
        for &house in houses {
            let shares = &self.shares[house * self.sizes.len()..];
            self.within.iter_mut().zip(shares).for_each(|(within, share)| *within += share);
        }
        let left = |(&within, &cells): (&i16, &i16)| {
            if crossing.takes(within, cells) { cells - within } else { within }
        };
        self.within.iter().zip(&self.sizes).map(left).sum::<i16>() as usize
    }

    /// What these houses leave, if any cage is counted and from 1 to `most` cells are left.
    pub fn equation(
        &mut self,
        houses: &[usize],
        crossing: Crossing,
        most: usize,
    ) -> Option<Equation> {
        if !(1..=most).contains(&self.length(houses, crossing)) {
            return None;
        }
        let (clues, size) = (&self.model.clues, self.model.frame.size());
        let cells = || houses.iter().flat_map(|&house| &clues[house].cells).copied();
        let is_taken = |cage: usize| crossing.takes(self.within[cage], self.sizes[cage]);
        let mut taken = (0..self.cages.len()).filter(|&it| is_taken(it)).peekable();
        taken.peek()?;
        let mut innies: Vec<usize> = cells().filter(|&it| !is_taken(self.cage_of[it])).collect();
        let (mut outies, mut total) = (Vec::new(), (houses.len() * size * (size + 1) / 2) as i32);
        for cage in taken {
            total -= self.cages[cage].1;
            if self.within[cage] < self.sizes[cage] {
                outies
                    .extend(self.cages[cage].0.iter().filter(|&&it| cells().all(|own| own != it)));
            }
        }
        innies.sort_unstable();
        outies.sort_unstable();
        Some(Equation { innies, outies, total })
    }
}

/// Some lines and as many regions. The cells that are only in the lines hold the same digits as
/// those that are only in the regions.
pub(crate) struct Leftovers {
    pub lines: Vec<usize>,
    pub in_lines: Vec<usize>,
    pub in_regions: Vec<usize>,
}

/// The leftovers of two or more lines with up to `most` cells on each side, fewest first.
pub(crate) fn leftovers(model: &Model, most: usize) -> Vec<Leftovers> {
    let mut regions = houses_of_kind(model, HouseKind::Box);
    let mut found: Vec<Leftovers> = Vec::new();
    for lines in runs_of_lines(model).into_iter().filter(|lines| lines.len() > 1) {
        let covered = |houses: &[usize]| {
            let mut covered = vec![false; model.frame.cell_count()];
            let cells = houses.iter().flat_map(|&house| &model.clues[house].cells);
            cells.for_each(|&cell| covered[cell] = true);
            covered
        };
        let by_lines = covered(&lines);
        let beyond =
            |&it: &usize| model.clues[it].cells.iter().filter(|&&it| !by_lines[it]).count();
        regions.sort_by_cached_key(|region| (beyond(region), *region));
        let by_regions = covered(&regions[..lines.len()]);
        let only = |these: &[bool], those: &[bool]| -> Vec<usize> {
            (0..these.len()).filter(|&cell| these[cell] && !those[cell]).collect()
        };
        let (in_lines, in_regions) = (only(&by_lines, &by_regions), only(&by_regions, &by_lines));
        let is_new = found
            .iter()
            .all(|other| (&other.in_lines, &other.in_regions) != (&in_regions, &in_lines));
        if (1..=most).contains(&in_lines.len()) && is_new {
            found.push(Leftovers { lines, in_lines, in_regions });
        }
    }
    found.sort_by_key(|leftovers| leftovers.in_lines.len());
    found
}
