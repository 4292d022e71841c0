//! Short chains on one digit: skyscraper, kite, turbot fish, empty rectangle and their longer kin.

use crate::coach::Technique;
use crate::coach::bits::{CellSet, Mask, cell_set, cells_of, count};
use crate::coach::board::{Board, Mark, marks_in};
use crate::coach::deduction::{Deduction, Findings, Inference, Premise};
use crate::coach::layout::HouseKind;
use crate::coach::words::{digit_name, or};

/// One side of a strong link: a cell, or a group of cells in one box and one line.
#[derive(Clone, Copy)]
struct End {
    cells: CellSet,
    /// The digit's other cells that see the whole end.
    seen: CellSet,
}

/// In `house`, the digit is in `from` or in `to`.
#[derive(Clone, Copy)]
struct StrongLink {
    house: usize,
    from: End,
    to: End,
}

impl StrongLink {
    fn cells(&self) -> CellSet {
        self.from.cells | self.to.cells
    }

    fn is_grouped(&self) -> bool {
        self.cells().count_ones() > 2
    }
}

/// Chains of `N` strong links.
pub(crate) fn chains<const N: usize>(board: &Board, found: &mut Findings) {
    for digit in 0..board.size() {
        let links = strong_links(board, digit);
        let mut chain = Vec::with_capacity(N);
        for &link in &links {
            chain.push(link);
            extend(&links, &mut chain, N, &mut |chain| offer(board, digit, chain, found));
            chain.pop();
        }
    }
}

/// Every strong link on `digit`, in both directions, that a chain could enter and leave.
fn strong_links(board: &Board, digit: usize) -> Vec<StrongLink> {
    let layout = board.layout;
    let spots = board.cells_with(digit);
    let mut links = Vec::new();
    for house in layout.all_houses() {
        let places = board.places(house, digit);
        for side in splits(board, house, places) {
            let [from, to] =
                [side, places & !side].map(|positions| cell_set(layout.cells_at(house, positions)));
            let end =
                |cells| End { cells, seen: layout.common_peers(cells) & spots & !(from | to) };
            let (from, to) = (end(from), end(to));
            if from.seen != 0 && to.seen != 0 {
                links.extend([
                    StrongLink { house, from, to },
                    StrongLink { house, from: to, to: from },
                ]);
            }
        }
    }
    links
}

/// The ways to part a digit's places in a house into two ends, each given by one of the two.
fn splits(board: &Board, house: usize, places: Mask) -> Vec<Mask> {
    let lowest = places & places.wrapping_neg();
    match count(places) {
        0 | 1 => return Vec::new(),
        2 => return vec![lowest],
        _ => {}
    }
    let crossings = &board.layout.crossings[house];
    let is_group = |positions: Mask| {
        positions != 0 && crossings.iter().any(|crossing| positions & !crossing.here == 0)
    };
    let sides = crossings.iter().map(|crossing| places & crossing.here);
    let sides = sides.filter(|&side| side != 0 && is_group(places & !side));
    let mut sides: Vec<Mask> =
        sides.map(|side| if side & lowest != 0 { side } else { places & !side }).collect();
    sides.sort_unstable();
    sides.dedup();
    sides
}

fn extend(
    links: &[StrongLink],
    chain: &mut Vec<StrongLink>,
    length: usize,
    visit: &mut impl FnMut(&[StrongLink]),
) {
    let last = chain[chain.len() - 1];
    let used = chain.iter().fold(0, |cells, link| cells | link.cells());
    for &link in
        links.iter().filter(|link| link.from.cells & !last.to.seen == 0 && link.cells() & used == 0)
    {
        chain.push(link);
        if chain.len() < length {
            extend(links, chain, length, visit);
        } else if chain[0].house < link.house {
            visit(chain);
        }
        chain.pop();
    }
}

fn offer(board: &Board, digit: usize, chain: &[StrongLink], found: &mut Findings) {
    let used = chain.iter().fold(0, |cells, link| cells | link.cells());
    let victims = chain[0].from.seen & chain[chain.len() - 1].to.seen & !used;
    if victims == 0 {
        return;
    }
    let (technique, tenths) = classify(board, chain);
    if !found.wants((tenths, 0)) {
        return;
    }
    let mark = |end: End| Mark { cell: end.cells.trailing_zeros() as usize, digit };
    let ends: Vec<Mark> = chain.iter().flat_map(|link| [mark(link.from), mark(link.to)]).collect();
    let inferences = (1..ends.len()).map(|next| Inference {
        from: ends[next - 1],
        to: ends[next],
        strong: next % 2 == 1,
    });
    let deduction = Deduction::removing(technique, marks_in(victims, digit))
        .rated(tenths)
        .given(chain.iter().map(|link| Premise::places(board, link.house, digit)))
        .linked(inferences);
    found.offer(deduction, || why(board, digit, chain));
}

/// Parallel lines are the easiest to see, then a row with a column, then a box, then groups.
fn classify(board: &Board, chain: &[StrongLink]) -> (Technique, u8) {
    let kind = |link: &StrongLink| board.layout.kind(link.house);
    let in_box = |link: &StrongLink| kind(link) == HouseKind::Box;
    let (pair, extra) = if chain.iter().any(|link| link.is_grouped() && in_box(link)) {
        (Technique::EmptyRectangle, 3)
    } else if chain.iter().any(StrongLink::is_grouped) {
        (Technique::GroupedTurbotFish, 3)
    } else if chain.iter().any(in_box) {
        (Technique::TurbotFish, 2)
    } else if chain.iter().any(|link| kind(link) != kind(&chain[0])) {
        (Technique::TwoStringKite, 1)
    } else {
        (Technique::Skyscraper, 0)
    };
    match chain.len() {
        2 => (pair, pair.base_tenths()),
        3 => (Technique::ThreeStrongLinks, Technique::ThreeStrongLinks.base_tenths() + extra),
        _ => (Technique::FourStrongLinks, Technique::FourStrongLinks.base_tenths() + extra),
    }
}

fn why(board: &Board, digit: usize, chain: &[StrongLink]) -> String {
    let digit = digit_name(digit);
    let name = |end: End| or(board.cell_names(cells_of(end.cells)));
    let (first, last) = (chain[0], chain[chain.len() - 1]);
    let mut text = format!(
        "If the {digit} of {} is not in {}, it is in {}.",
        board.house_name(first.house),
        name(first.from),
        name(first.to)
    );
    for link in &chain[1..] {
        let (from, house, to) = (name(link.from), board.house_name(link.house), name(link.to));
        text += &format!(" That rules out {from}, and the {digit} of {house} is in {to}.");
    }
    let ends = or(board.cell_names(cells_of(first.from.cells).chain(cells_of(last.to.cells))));
    text + &format!(
        " Either way there is {digit} in {ends}, and a cell that sees them all cannot be {digit}."
    )
}
