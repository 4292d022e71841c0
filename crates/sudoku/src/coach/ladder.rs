//! The order in which techniques are tried. A new technique is a finder and one line here.

use super::Technique::{self, *};
use super::board::{Board, Mark};
use super::chains::{alternating, forcing};
use super::clues::{cages, common_peers, leftovers, others, sums};
use super::deduction::{Deduction, Findings, Search};
use super::layout::{Layout, MAX_SIZE};
use super::patterns::{
    aligned_pair, almost_locked, bug, colouring, fish, locked, singles, strong_links, subsets,
    unique_loops, w_wing, wings,
};

type Finder = fn(&Board, &mut Findings);

/// A finder, and the techniques that it reports, easiest first.
struct Rung {
    techniques: &'static [Technique],
    find: Finder,
    lowest_tenths: u8,
    scope: Scope,
    /// Whether the finder keeps sets of cells in 128 bits, which suits grids up to 11x11.
    small_only: bool,
    /// Whether it relies on there being one solution, or would only waste time without.
    unique_only: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Everywhere,
    /// It argues that two digits could change places, which any further rule may forbid.
    Classic,
    Rules,
    Hints,
}

const fn rung(techniques: &'static [Technique], find: Finder) -> Rung {
    let (lowest_tenths, scope) = (techniques[0].base_tenths(), Scope::Everywhere);
    Rung { techniques, find, lowest_tenths, scope, small_only: false, unique_only: false }
}

const fn for_rules(techniques: &'static [Technique], find: Finder) -> Rung {
    rung(techniques, find).only(Scope::Rules)
}

const fn for_hints(techniques: &'static [Technique], find: Finder) -> Rung {
    rung(techniques, find).small().only(Scope::Hints)
}

/// Cages with up to `CELLS` empty cells.
const fn combinations<const CELLS: usize, const TENTHS: u8>() -> Rung {
    let rung = for_rules(&[CageCombinations], cages::combinations::<CELLS, TENTHS>);
    Rung { lowest_tenths: TENTHS, ..rung }
}

/// Sums of `CELLS` empty cells: innies or outies or, if `MIXED`, both.
const fn innies<const CELLS: usize, const MIXED: bool, const TENTHS: u8>() -> Rung {
    let rung = for_rules(&[InniesAndOuties], sums::cells::<CELLS, MIXED, TENTHS>);
    Rung { lowest_tenths: TENTHS, ..rung }
}

impl Rung {
    const fn small(self) -> Self {
        Self { small_only: true, ..self }
    }

    const fn unique(self) -> Self {
        Self { unique_only: true, ..self }
    }

    const fn only(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    fn fits(&self, layout: &Layout, is_hint: bool) -> bool {
        let is_in_scope = match self.scope {
            Scope::Everywhere => true,
            Scope::Classic => layout.is_classic,
            Scope::Rules => !layout.is_classic,
            Scope::Hints => is_hint,
        };
        is_in_scope && (!self.small_only || layout.fits_cell_set())
    }

    fn suits(&self, board: &Board, search: Search) -> bool {
        self.fits(board.layout, search.is_hint) && (board.unique || !self.unique_only)
    }
}

/// Sorted by lowest rating.
const LADDER: &[Rung] = &[
    rung(&[LastCell], singles::last_cell),
    for_rules(&[LastInCage], cages::last_cell),
    rung(&[HiddenSingle], singles::hidden),
    for_rules(&[CageSum], cages::sum),
    for_rules(&[RuleOf45], sums::one_house),
    rung(&[DirectPointing, DirectClaiming], locked::direct),
    rung(&[DirectHiddenPair], subsets::direct_hidden::<2>),
    for_rules(&[Clue], others::narrowing),
    rung(&[NakedSingle], singles::naked),
    combinations::<3, 24>(),
    for_rules(&[InniesAndOuties], sums::one_cell),
    rung(&[DirectHiddenTriple], subsets::direct_hidden::<3>),
    rung(&[Pointing, Claiming], locked::eliminating),
    innies::<2, false, 27>(),
    for_rules(&[CagePointing], cages::pointing),
    for_rules(&[CommonPeer], common_peers::common_peers),
    rung(&[NakedPair], subsets::naked::<2>),
    for_rules(&[Leftovers], leftovers::leftovers),
    combinations::<MAX_SIZE, 32>(),
    rung(&[XWing], fish::fish::<2>),
    for_rules(&[CageClaiming], cages::claiming),
    rung(&[HiddenPair], subsets::hidden::<2>),
    rung(&[NakedTriple], subsets::naked::<3>),
    innies::<3, false, 36>(),
    innies::<2, true, 38>(),
    rung(&[Swordfish], fish::fish::<3>),
    rung(&[HiddenTriple], subsets::hidden::<3>),
    rung(
        &[Skyscraper, TwoStringKite, TurbotFish, EmptyRectangle, GroupedTurbotFish],
        strong_links::chains::<2>,
    )
    .small(),
    rung(&[XyWing], wings::pivoted::<2>).small(),
    rung(&[XyzWing], wings::pivoted::<3>).small(),
    for_hints(&[WWing], w_wing::w_wing),
    rung(&[UniqueRectangle, UniqueLoop], unique_loops::loops).small().unique().only(Scope::Classic),
    innies::<4, false, 46>(),
    innies::<3, true, 48>(),
    rung(&[NakedQuad], subsets::naked::<4>),
    rung(&[Jellyfish], fish::fish::<4>),
    for_hints(&[Colouring], colouring::colouring),
    rung(&[HiddenQuad], subsets::hidden::<4>),
    rung(&[ThreeStrongLinks], strong_links::chains::<3>).small(),
    rung(&[WxyzWing], wings::with_set::<3>).small(),
    rung(&[Bug], bug::grave).small().unique().only(Scope::Classic),
    innies::<4, true, 56>(),
    rung(&[FourStrongLinks], strong_links::chains::<4>).small(),
    innies::<5, true, 60>(),
    rung(&[VwxyzWing], wings::with_set::<4>).small(),
    rung(&[AlignedPairExclusion], aligned_pair::exclusion).small(),
    for_hints(&[AlmostLockedSets], almost_locked::pairs),
    rung(&[XCycle, YCycle, XChain, XyChain, Cycle, Chain], alternating::chains),
    rung(&[Nishio], forcing::nishio).unique(),
    rung(&[CellForcingChain, RegionForcingChain], forcing::multiple).unique(),
    rung(&[DynamicForcingChain], forcing::dynamic).unique(),
    rung(&[DynamicWithPatterns], forcing::with_patterns).small().unique(),
];

/// The easiest deduction of the first rung that has one, unless it is rated above `ceiling` tenths.
pub(crate) fn easiest(board: &Board, search: Search, ceiling: u8) -> Option<Deduction> {
    let mut found = Findings::easiest(search);
    let rungs = LADDER.iter().take_while(|rung| rung.lowest_tenths <= ceiling);
    let deduction = rungs.filter(|rung| rung.suits(board, search)).find_map(|rung| {
        (rung.find)(board, &mut found);
        found.pop()
    });
    deduction.filter(|deduction| deduction.tenths() <= ceiling)
}

/// Every use of one technique, whether or not something easier exists.
pub(crate) fn all_of(technique: Technique, board: &Board, search: Search) -> Vec<Deduction> {
    let mut found = Findings::all(search);
    if matches!(technique, XCycle | XChain) {
        alternating::on_one_digit(board, &mut found);
    } else {
        let rungs = LADDER.iter().filter(|rung| rung.techniques.contains(&technique));
        rungs.filter(|rung| rung.suits(board, search)).for_each(|it| (it.find)(board, &mut found));
    }
    found.into_vec().into_iter().filter(|deduction| deduction.technique == technique).collect()
}

/// How many rungs come before a technique's.
pub(crate) fn height(technique: Technique) -> usize {
    LADDER.iter().take_while(|rung| !rung.techniques.contains(&technique)).count()
}

/// How high one must go, with no step in between, to strike all that a technique strikes: its own
/// [`height`] if it does what none before it does. `None` if it strikes nothing. The rungs below
/// `lowest` are known to find nothing.
pub(crate) fn height_to_replace(
    technique: Technique,
    board: &Board,
    search: Search,
    lowest: usize,
) -> Option<usize> {
    let uses = all_of(technique, board, search).into_iter();
    let mut marks: Vec<Mark> = uses.flat_map(|deduction| deduction.eliminate).collect();
    marks.first()?;
    let replaces_the_rest = |&height: &usize| {
        let mut found = Findings::all(search);
        if LADDER[height].suits(board, search) {
            (LADDER[height].find)(board, &mut found);
        }
        let others = found.into_vec();
        marks.retain(|mark| others.iter().all(|other| !other.eliminate.contains(mark)));
        marks.is_empty()
    };
    (lowest..height(technique)).find(replaces_the_rest).or(Some(height(technique)))
}

/// Whether the coach looks for `technique` in grids of this layout.
pub(crate) fn knows(technique: Technique, layout: &Layout) -> bool {
    LADDER.iter().any(|rung| rung.techniques.contains(&technique) && rung.fits(layout, false))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ladder_is_sorted_and_holds_every_technique_but_the_trial() {
        assert!(LADDER.is_sorted_by_key(|rung| rung.lowest_tenths));
        let listed = |scopes: &[Scope]| {
            let rungs = LADDER.iter().filter(|rung| scopes.contains(&rung.scope));
            let mut listed = Vec::new();
            for &technique in rungs.flat_map(|rung| rung.techniques) {
                listed.extend(Some(technique).filter(|it| !listed.contains(it)));
            }
            listed
        };
        assert_eq!(
            [listed(&[Scope::Everywhere, Scope::Classic]), vec![Trial]].concat(),
            Technique::ALL
        );
        assert_eq!(listed(&[Scope::Hints]), Technique::FOR_HINTS);
        assert_eq!(listed(&[Scope::Rules]), Technique::FOR_RULES);
    }
}
