//! Chains and cycles of alternating strong and weak links.
//!
//! If "A is false" leads to "B is true", one of A and B is true, and whatever both rule out can go.
//! If A and B also rule each other out, the chain is a cycle, and the same holds for each of its
//! weak links.

use crate::coach::Technique;
use crate::coach::bits::has;
use crate::coach::board::{Board, Mark};
use crate::coach::deduction::{Cost, Deduction, Findings, Inference};

use super::cost;
use super::net::{Claim, Net};
use super::sieve::{self, Nodes, Sieve};
use super::story::Story;
use super::trace::{Rules, Trace};

/// The rules of a kind of chain, and what its open and closed forms are called.
struct Family {
    rules: Rules,
    chain: Technique,
    cycle: Technique,
}

const FAMILIES: [Family; 3] = [
    Family { rules: Rules::ONE_DIGIT, chain: Technique::XChain, cycle: Technique::XCycle },
    Family { rules: Rules::TWO_MARK_CELLS, chain: Technique::XyChain, cycle: Technique::YCycle },
    Family { rules: Rules::STATIC, chain: Technique::Chain, cycle: Technique::Cycle },
];

/// Two strong links and the weak link between them.
const FEWEST_NODES: usize = 4;

pub(crate) fn chains(board: &Board, found: &mut Findings) {
    search(board, &FAMILIES, found);
}

/// X-chains and X-cycles alone.
pub(crate) fn on_one_digit(board: &Board, found: &mut Findings) {
    search(board, &FAMILIES[..1], found);
}

fn search(board: &Board, families: &[Family], found: &mut Findings) {
    let net = Net::new(board);
    // For each node, the last start with which it shares a rival.
    let mut partners = vec![usize::MAX; net.marks.len()];
    let rivals = sieve::rivals(&net, &Rules::STATIC.weak).filter(|_| !found.search.is_plain);
    for family in families {
        let mut limit = family.longest_wanted(found, net.claim_count());
        let is_on_one_digit = family.chain == Technique::XChain;
        let digits = if is_on_one_digit {
            found.digits_for(board, family.cycle)
        } else {
            board.all_digits()
        };
        if limit < FEWEST_NODES || digits == 0 {
            continue;
        }
        let sieve = rivals.as_ref().map(|rivals| (Sieve::new(&net, &family.rules), rivals));
        let mut trace = None;
        for start in (0..net.marks.len()).filter(|&node| has(digits, net.marks[node].digit)) {
            if limit < FEWEST_NODES || found.search.is_late_at(start) {
                break;
            }
            if let Some((sieve, rivals)) = &sieve
                && !sieve.any(start, limit, |end, nodes| {
                    end >= start && family.may_offer(rivals, [start, end], nodes, found)
                })
            {
                continue;
            }
            let trace = trace.get_or_insert_with(|| Trace::new(&net, family.rules.clone()));
            trace.follow(Claim::new(start, false), limit);
            let mut ends = trace
                .reached
                .iter()
                .filter(|&&end| end.holds() && trace.size(end) >= FEWEST_NODES)
                .peekable();
            if ends.peek().is_none() {
                continue;
            }
            net.rivals(start)
                .flat_map(|rival| net.rivals(rival))
                .for_each(|node| partners[node] = start);
            for &end in ends.filter(|end| end.node() >= start) {
                if net.are_rivals(start, end.node()) {
                    family.offer_cycle(trace, end, found);
                }
                if partners[end.node()] == start {
                    family.offer_chain(trace, end, found);
                }
            }
            limit = family.longest_wanted(found, limit);
        }
    }
}

impl Family {
    /// The most nodes, up to `most`, that a chain of this family can have and still be wanted.
    fn longest_wanted(&self, found: &Findings, most: usize) -> usize {
        let wanted = |nodes| found.wants(cost(self.cycle, nodes));
        if wanted(most) { most } else { (1..most).take_while(|&nodes| wanted(nodes)).count() }
    }

    /// Whether a chain of so many nodes between these ends could be kept.
    #[inline(always)]
    fn may_offer(
        &self,
        rivals: &[Nodes],
        [start, end]: [usize; 2],
        nodes: usize,
        found: &Findings,
    ) -> bool {
        let is_cycle = || rivals[start].has(end) && found.wants(cost(self.cycle, nodes));
        let is_chain = || {
            rivals[start].meets(&rivals[end])
                && found.wants(cost(self.chain, if start == end { nodes } else { nodes + 2 }))
        };
        nodes >= FEWEST_NODES && (is_cycle() || is_chain())
    }

    fn offer_chain(&self, trace: &Trace, end: Claim, found: &mut Findings) {
        let (net, start) = (trace.net, trace.reached[0]);
        let placing = start.node() == end.node();
        // The scale counts an eliminated mark as two more nodes: assumed true, found false.
        let cost = cost(self.chain, trace.size(end) + if placing { 0 } else { 2 });
        if !found.wants(cost) {
            return;
        }
        let (deduction, moral) = if placing {
            (
                Deduction::placing(self.chain, net.mark(end)),
                "That contradicts the assumption.".to_owned(),
            )
        } else {
            let [a, b] = [start, end].map(|claim| net.board.claim(net.mark(claim), true));
            let moral = format!("Either {a} or {b}, and whatever clashes with both is false.");
            (Deduction::removing(self.chain, common_rivals(net, start, end)), moral)
        };
        offer(trace, end, deduction, cost, &moral, found);
    }

    fn offer_cycle(&self, trace: &Trace, end: Claim, found: &mut Findings) {
        if !found.wants(cost(self.cycle, trace.size(end))) {
            return;
        }
        let (net, start) = (trace.net, trace.reached[0]);
        let path = trace.proof(&[end]);
        let weak_links = path[1..].chunks(2).map(|pair| (pair[0], *pair.get(1).unwrap_or(&start)));
        let deduction =
            Deduction::removing(self.cycle, weak_links.flat_map(|(a, b)| common_rivals(net, a, b)));
        let on_path = |mark: &Mark| path.iter().any(|&claim| net.mark(claim).cell == mark.cell);
        // On the scale, a cycle that only clears its own cells counts as the open chain.
        let nodes = path.len() + if deduction.eliminate.iter().all(on_path) { 2 } else { 0 };
        let closing = Inference { from: net.mark(end), to: net.mark(start), strong: false };
        let moral = "That leads back to the start, so the loop works in both directions: wherever \
            it passes from a true candidate to a false one, one of those two is true, and whatever \
            clashes with both is false.";
        offer(trace, end, deduction.linked([closing]), cost(self.cycle, nodes), moral, found);
    }
}

fn common_rivals(net: &Net, a: Claim, b: Claim) -> impl Iterator<Item = Mark> {
    net.rivals(a.node())
        .filter(move |&rival| net.are_rivals(rival, b.node()))
        .map(|rival| net.marks[rival])
}

fn offer(
    trace: &Trace,
    end: Claim,
    deduction: Deduction,
    cost: Cost,
    moral: &str,
    found: &mut Findings,
) {
    if deduction.place.is_some() || !deduction.eliminate.is_empty() {
        let mut story = Story::default();
        story.add(trace, &[end], found.search.narrate);
        let (deduction, text) = story.back(deduction.costing(cost));
        found.offer(deduction, || text + moral);
    }
}
