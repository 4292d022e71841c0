//! The order in which techniques are tried. A new technique is a finder and one line here.

use super::Technique::{self, *};
use super::board::Board;
use super::chains::{alternating, forcing};
use super::deduction::{Deduction, Findings, Search};
use super::layout::Layout;
use super::patterns::{
    aligned_pair, bug, fish, locked, singles, strong_links, subsets, unique_loops, wings,
};

/// A finder, and the techniques that it reports, easiest first.
struct Rung {
    techniques: &'static [Technique],
    find: fn(&Board, &mut Findings),
    /// Whether the finder keeps sets of cells in 128 bits, which suits grids up to 10x10.
    small_only: bool,
    /// Whether it relies on there being one solution, or would only waste time without.
    unique_only: bool,
}

const fn rung(techniques: &'static [Technique], find: fn(&Board, &mut Findings)) -> Rung {
    Rung { techniques, find, small_only: false, unique_only: false }
}

impl Rung {
    const fn small(self) -> Self {
        Self { small_only: true, ..self }
    }

    const fn unique(self) -> Self {
        Self { unique_only: true, ..self }
    }

    fn fits(&self, layout: &Layout) -> bool {
        !self.small_only || layout.fits_cell_set()
    }

    fn suits(&self, board: &Board) -> bool {
        self.fits(board.layout) && (board.unique || !self.unique_only)
    }

    fn lowest_tenths(&self) -> u8 {
        self.techniques[0].base_tenths()
    }
}

/// Sorted by lowest rating.
const LADDER: &[Rung] = &[
    rung(&[LastCell], singles::last_cell),
    rung(&[HiddenSingle], singles::hidden),
    rung(&[DirectPointing, DirectClaiming], locked::direct),
    rung(&[DirectHiddenPair], subsets::direct_hidden::<2>),
    rung(&[NakedSingle], singles::naked),
    rung(&[DirectHiddenTriple], subsets::direct_hidden::<3>),
    rung(&[Pointing, Claiming], locked::eliminating),
    rung(&[NakedPair], subsets::naked::<2>),
    rung(&[XWing], fish::fish::<2>),
    rung(&[HiddenPair], subsets::hidden::<2>),
    rung(&[NakedTriple], subsets::naked::<3>),
    rung(&[Swordfish], fish::fish::<3>),
    rung(&[HiddenTriple], subsets::hidden::<3>),
    rung(
        &[Skyscraper, TwoStringKite, TurbotFish, EmptyRectangle, GroupedTurbotFish],
        strong_links::chains::<2>,
    )
    .small(),
    rung(&[XyWing], wings::pivoted::<2>).small(),
    rung(&[XyzWing], wings::pivoted::<3>).small(),
    rung(&[UniqueRectangle, UniqueLoop], unique_loops::loops).small().unique(),
    rung(&[NakedQuad], subsets::naked::<4>),
    rung(&[Jellyfish], fish::fish::<4>),
    rung(&[HiddenQuad], subsets::hidden::<4>),
    rung(&[ThreeStrongLinks], strong_links::chains::<3>).small(),
    rung(&[WxyzWing], wings::with_set::<3>).small(),
    rung(&[Bug], bug::grave).small().unique(),
    rung(&[FourStrongLinks], strong_links::chains::<4>).small(),
    rung(&[VwxyzWing], wings::with_set::<4>).small(),
    rung(&[AlignedPairExclusion], aligned_pair::exclusion).small(),
    rung(&[XCycle, YCycle, XChain, XyChain, Cycle, Chain], alternating::chains),
    rung(&[Nishio], forcing::nishio).unique(),
    rung(&[CellForcingChain, RegionForcingChain], forcing::multiple).unique(),
    rung(&[DynamicForcingChain], forcing::dynamic).unique(),
    rung(&[DynamicWithPatterns], forcing::with_patterns).small().unique(),
];

/// The easiest deduction of the first rung that has one, unless it is rated above `ceiling` tenths.
pub(crate) fn easiest(board: &Board, search: Search, ceiling: u8) -> Option<Deduction> {
    let mut found = Findings::easiest(search);
    let rungs = LADDER.iter().take_while(|rung| rung.lowest_tenths() <= ceiling);
    let deduction = rungs.filter(|rung| rung.suits(board)).find_map(|rung| {
        (rung.find)(board, &mut found);
        found.pop()
    });
    deduction.filter(|deduction| deduction.tenths() <= ceiling)
}

/// Every use of one technique, whether or not something easier exists.
pub(crate) fn all_of(technique: Technique, board: &Board, search: Search) -> Vec<Deduction> {
    let mut found = Findings::all(search);
    for rung in
        LADDER.iter().filter(|rung| rung.techniques.contains(&technique) && rung.suits(board))
    {
        (rung.find)(board, &mut found);
    }
    found.into_vec().into_iter().filter(|deduction| deduction.technique == technique).collect()
}

/// Whether the coach looks for `technique` in grids of this layout.
pub(crate) fn knows(technique: Technique, layout: &Layout) -> bool {
    LADDER.iter().any(|rung| rung.techniques.contains(&technique) && rung.fits(layout))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ladder_is_sorted_and_holds_every_technique_but_the_trial() {
        assert!(LADDER.is_sorted_by_key(Rung::lowest_tenths));
        let listed: Vec<Technique> =
            LADDER.iter().flat_map(|rung| rung.techniques).copied().chain([Trial]).collect();
        assert_eq!(listed, Technique::ALL);
    }
}
