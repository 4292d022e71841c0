//! Short chains on one digit: skyscraper, kite, turbot fish, empty rectangle and their longer kin.

use crate::coach::Technique;
use crate::coach::bits::{CellSet, Mask, cells_of, count, members};
use crate::coach::board::{Board, Mark, marks_in};
use crate::coach::deduction::{Deduction, Findings, Inference, Premise};
use crate::coach::layout::HouseKind;
use crate::coach::words::{digit_name, or};

// Tenths added to a chain's rating, for the hardest thing to see in it.
const FOR_PARALLELS: u8 = 0;
const FOR_A_TURN: u8 = 1;
const FOR_A_BOX: u8 = 2;
const FOR_A_GROUP: u8 = 3;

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
    use Technique::{FourStrongLinks, Skyscraper, ThreeStrongLinks};
    found.by_digit(
        board,
        [Skyscraper, ThreeStrongLinks, FourStrongLinks][N - 2],
        |digits, found| {
            for digit in members(digits) {
                let (graph, mut chain) =
                    (Graph::new(strong_links(board, digit), N), Vec::with_capacity(N));
                for (first, link) in graph.links.iter().enumerate() {
                    chain.push(*link);
                    let mut visit = |chain: &[StrongLink]| offer(board, digit, chain, found);
                    graph.extend(&mut chain, first, link.cells(), N, &mut visit);
                    chain.pop();
                }
            }
        },
    );
}

/// Every strong link on `digit`, in both directions, that a chain could enter and leave.
fn strong_links(board: &Board, digit: usize) -> Vec<StrongLink> {
    let layout = board.layout;
    let spots = board.cells_with(digit);
    let (mut links, mut sides) = (Vec::with_capacity(4 * layout.size), Vec::new());
    for house in layout.all_houses() {
        let places = board.places(house, digit);
        list_splits(board, house, places, &mut sides);
        for &side in &sides {
            let end = |positions: Mask| {
                layout.cells_at(house, positions).fold(
                    End { cells: 0, seen: spots },
                    |end, cell| End {
                        cells: end.cells | 1 << cell,
                        seen: end.seen & layout.peers(cell),
                    },
                )
            };
            let (mut from, mut to) = (end(side), end(places & !side));
            (from.seen, to.seen) = (from.seen & !to.cells, to.seen & !from.cells);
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
fn list_splits(board: &Board, house: usize, places: Mask, sides: &mut Vec<Mask>) {
    sides.clear();
    let lowest = places & places.wrapping_neg();
    match count(places) {
        0 | 1 => return,
        2 => return sides.push(lowest),
        _ => {}
    }
    let crossings = &board.layout.crossings[house];
    let is_group = |positions: Mask| {
        positions != 0 && crossings.iter().any(|crossing| positions & !crossing.here == 0)
    };
    let shared = crossings.iter().map(|crossing| places & crossing.here);
    let ends = shared.filter(|&side| side != 0 && is_group(places & !side));
    sides.extend(ends.map(|side| if side & lowest != 0 { side } else { places & !side }));
    sides.sort_unstable();
    sides.dedup();
}

/// A digit's strong links, and which can follow which.
struct Graph {
    links: Vec<StrongLink>,
    /// The links that can follow link `l` run from `starts[l]` to `starts[l + 1]`.
    followers: Vec<usize>,
    starts: Vec<usize>,
    /// For each number of further links and each link, the cells that see some such walk's end.
    sights: Vec<CellSet>,
}

impl Graph {
    /// For chains of up to `length` links.
    fn new(links: Vec<StrongLink>, length: usize) -> Self {
        let (mut followers, mut starts) = (vec![0; links.len().pow(2) + 1], vec![0]);
        let mut count = 0;
        for link in &links {
            for (index, next) in links.iter().enumerate() {
                followers[count] = index;
                count += usize::from(next.from.cells & !link.to.seen == 0);
            }
            starts.push(count);
        }
        let mut sights = Vec::with_capacity(length * links.len());
        sights.extend(links.iter().map(|link| link.to.seen));
        for shorter in (0..length - 1).map(|further| further * links.len()) {
            for span in starts.windows(2) {
                let after = followers[span[0]..span[1]].iter();
                sights.push(after.fold(0, |cells, &next| cells | sights[shorter + next]));
            }
        }
        Self { links, followers, starts, sights }
    }

    /// Visits each way to bring a chain, which ends in link `last` and has `used`, to `length`.
    fn extend(
        &self,
        chain: &mut Vec<StrongLink>,
        last: usize,
        used: CellSet,
        length: usize,
        visit: &mut impl FnMut(&[StrongLink]),
    ) {
        let further = length - chain.len();
        if chain[0].from.seen & self.sights[further * self.links.len() + last] & !used == 0 {
            return;
        }
        if further == 0 {
            // Each chain comes from both ends.
            if chain[0].house < self.links[last].house {
                visit(chain);
            }
            return;
        }
        for &next in &self.followers[self.starts[last]..self.starts[last + 1]] {
            let link = self.links[next];
            if link.cells() & used == 0 {
                chain.push(link);
                self.extend(chain, next, used | link.cells(), length, visit);
                chain.pop();
            }
        }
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
        (Technique::EmptyRectangle, FOR_A_GROUP)
    } else if chain.iter().any(StrongLink::is_grouped) {
        (Technique::GroupedTurbotFish, FOR_A_GROUP)
    } else if chain.iter().any(in_box) {
        (Technique::TurbotFish, FOR_A_BOX)
    } else if chain.iter().any(|link| kind(link) != kind(&chain[0])) {
        (Technique::TwoStringKite, FOR_A_TURN)
    } else {
        (Technique::Skyscraper, FOR_PARALLELS)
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
