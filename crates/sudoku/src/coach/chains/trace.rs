//! Follows one assumption to everything it implies, nearest consequences first.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::coach::board::Board;
use crate::coach::deduction::{Deduction, Findings, Search};
use crate::coach::patterns::{fish, locked, subsets};

use super::net::{Claim, Net};

/// The inferences that a kind of chain may use.
#[derive(Clone)]
pub(super) struct Rules {
    /// The choices, among the cell (0) and its houses, in which a true mark makes the others
    /// false.
    pub weak: Range<usize>,
    /// The choices in which the last mark left is true.
    pub strong: Range<usize>,
    /// Whether a choice may be used up by several earlier consequences, and not only be a pair from
    /// the start.
    pub dynamic: bool,
    /// Whether locked candidates, pairs and X-wings may be used on the way.
    pub patterns: bool,
}

const WORD_BITS: usize = u64::BITS as usize;

/// Past the last choice of any mark.
const ALL: usize = usize::MAX;

impl Rules {
    pub const ONE_DIGIT: Self =
        Self { weak: 1..ALL, strong: 1..ALL, dynamic: false, patterns: false };
    pub const TWO_MARK_CELLS: Self = Self { strong: 0..1, ..Self::ONE_DIGIT };
    pub const STATIC: Self = Self { weak: 0..ALL, strong: 0..ALL, ..Self::ONE_DIGIT };
    pub const NISHIO: Self = Self { dynamic: true, ..Self::ONE_DIGIT };
    pub const DYNAMIC: Self = Self { dynamic: true, ..Self::STATIC };
    pub const WITH_PATTERNS: Self = Self { patterns: true, ..Self::DYNAMIC };
}

/// Why a claim was reached.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    Assumed,
    /// This true claim rules the mark out.
    Rival(Claim),
    /// The other options of this choice are false.
    LastOption(u32),
    /// An index into [`Trace::patterns`].
    Pattern(u32),
}

/// A pattern that appeared under the assumption, and the claims that made it appear.
pub(super) struct Pattern {
    pub deduction: Deduction,
    parents: Vec<Claim>,
}

/// The consequences of the last assumption. One trace is reused for many, to save allocation.
pub(super) struct Trace<'a> {
    pub net: &'a Net<'a>,
    rules: Rules,
    /// The claims that node `n` brings about if it is true run from `rival_starts[n]` to
    /// `rival_starts[n + 1]`.
    rivals: Vec<Claim>,
    rival_starts: Vec<usize>,
    /// The claims in the order in which they were reached.
    pub reached: Vec<Claim>,
    /// For each claim, how many claims its proof has, itself included; 0 if it was not reached.
    pub sizes: Vec<u16>,
    /// For each claim, and one more that is never read.
    pub causes: Vec<Cause>,
    pub patterns: Vec<Pattern>,
    /// A claim whose opposite was reached too. Only dynamic rules look for one, and stop there.
    pub clash: Option<Claim>,
    /// For each choice, the number of options not yet followed as false, and the XOR of their
    /// nodes.
    open: Vec<(u32, u32)>,
    all_open: Vec<(u32, u32)>,
    /// With dynamic rules: for each claim that is not caused by a rival, its proof as a set of
    /// claims.
    proofs: Vec<u64>,
    proof_words: usize,
}

impl<'a> Trace<'a> {
    pub fn new(net: &'a Net<'a>, rules: Rules) -> Self {
        let claims = net.claim_count();
        let summary = |choice| {
            net.options(choice)
                .iter()
                .fold((0, 0), |(count, xor), &node| (count + 1, xor ^ node as u32))
        };
        let all_open: Vec<_> = (0..net.choices.len()).map(summary).collect();
        let proof_words = if rules.dynamic { claims.div_ceil(WORD_BITS) } else { 0 };
        let (mut rivals, mut rival_starts) = (Vec::new(), vec![0]);
        for node in 0..net.marks.len() {
            for &choice in net.homes(node, &rules.weak) {
                // The options rise, so this leaves out the node itself without a branch.
                let options = net.options(choice).windows(2);
                let other = |pair: &[usize]| pair[usize::from(pair[0] >= node)];
                rivals.extend(options.map(|pair| Claim::new(other(pair), false)));
            }
            rival_starts.push(rivals.len());
        }
        Self {
            net,
            rules,
            rivals,
            rival_starts,
            reached: Vec::with_capacity(claims),
            sizes: vec![0; claims],
            causes: vec![Cause::Assumed; claims + 1],
            patterns: Vec::new(),
            clash: None,
            open: all_open.clone(),
            all_open,
            proofs: vec![0; claims * proof_words],
            proof_words,
        }
    }

    pub fn size(&self, claim: Claim) -> usize {
        self.sizes[claim.index()].into()
    }

    /// Follows `assumption`, but no further from claims whose proofs have `limit` claims or more.
    pub fn follow(&mut self, assumption: Claim, limit: usize) {
        self.reached.drain(..).for_each(|claim| self.sizes[claim.index()] = 0);
        self.patterns.clear();
        self.clash = None;
        if self.rules.dynamic {
            self.open.copy_from_slice(&self.all_open);
        }
        self.derive(assumption, Cause::Assumed, 1);
        let mut next = 0;
        while self.clash.is_none() {
            if next == self.reached.len() && !(self.rules.patterns && self.apply_patterns()) {
                return;
            }
            let claim = self.reached[next];
            if !claim.holds() && self.size(claim) < limit {
                self.follow_false(claim);
            }
            next += 1;
        }
    }

    fn follow_false(&mut self, claim: Claim) {
        let net = self.net;
        for &choice in net.homes(claim.node(), &self.rules.strong) {
            let (count, xor) = self.open[choice];
            let rest = (count - 1, xor ^ claim.node() as u32);
            if self.rules.dynamic {
                self.open[choice] = rest;
            }
            let last = Claim::new(rest.1 as usize, true);
            if rest.0 == 1 && self.size(last) == 0 && self.clash.is_none() {
                self.derive(last, Cause::LastOption(choice as u32), self.size(claim) + 1);
            }
        }
    }

    /// Records a claim that is not caused by a rival, and if it is true, rules out its rivals.
    fn derive(&mut self, claim: Claim, cause: Cause, static_size: usize) {
        self.causes[claim.index()] = cause;
        let size = if self.rules.dynamic { self.gather_proof(claim) } else { static_size };
        self.record(claim, size);
        if !claim.holds() {
            return;
        }
        let rivals =
            &self.rivals[self.rival_starts[claim.node()]..self.rival_starts[claim.node() + 1]];
        let (mut count, spare) = (self.reached.len(), self.sizes.len());
        self.reached.extend_from_slice(rivals);
        // Which rivals are new cannot be foreseen, so this is `record` without a branch on that.
        for &rival in rivals {
            let is_new = self.sizes[rival.index()] == 0;
            self.sizes[rival.index()] |= u16::from(is_new) * (size + 1) as u16;
            self.causes[select_unpredictable(is_new, rival.index(), spare)] = Cause::Rival(claim);
            self.reached[count] = rival;
            count += usize::from(is_new);
            if self.rules.dynamic && (is_new & (self.size(rival.opposite()) != 0)) {
                self.clash = self.clash.or(Some(rival));
            }
        }
        self.reached.truncate(count);
    }

    fn record(&mut self, claim: Claim, size: usize) {
        self.sizes[claim.index()] = size as u16;
        self.reached.push(claim);
        if self.rules.dynamic && self.size(claim.opposite()) != 0 && self.clash.is_none() {
            self.clash = Some(claim);
        }
    }

    /// Stores the union of the parents' proofs as the proof of `claim`, and returns its size.
    fn gather_proof(&mut self, claim: Claim) -> usize {
        let words = self.proof_words;
        let own = claim.index() * words;
        let mut proofs = std::mem::take(&mut self.proofs);
        proofs[own..own + words].fill(0);
        proofs[own + claim.index() / WORD_BITS] = 1 << (claim.index() % WORD_BITS);
        self.for_each_parent(claim, |parent| {
            let source =
                if let Cause::Rival(rival) = self.causes[parent.index()] { rival } else { parent };
            (0..words).for_each(|word| proofs[own + word] |= proofs[source.index() * words + word]);
            proofs[own + parent.index() / WORD_BITS] |= 1 << (parent.index() % WORD_BITS);
        });
        self.proofs = proofs;
        self.proofs[own..own + words].iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Visits the claims from which `claim` follows directly.
    pub fn for_each_parent(&self, claim: Claim, mut visit: impl FnMut(Claim)) {
        match self.causes[claim.index()] {
            Cause::Assumed => {}
            Cause::Rival(rival) => visit(rival),
            Cause::LastOption(choice) => {
                let others =
                    self.net.options(choice as usize).iter().filter(|&&node| node != claim.node());
                others.for_each(|&node| visit(Claim::new(node, false)));
            }
            Cause::Pattern(index) => {
                self.patterns[index as usize].parents.iter().copied().for_each(visit)
            }
        }
    }

    /// The claims that prove `goals`, each after those it follows from.
    pub fn proof(&self, goals: &[Claim]) -> Vec<Claim> {
        let mut needed = vec![false; self.sizes.len()];
        goals.iter().for_each(|goal| needed[goal.index()] = true);
        for &claim in self.reached.iter().rev() {
            if needed[claim.index()] {
                self.for_each_parent(claim, |parent| needed[parent.index()] = true);
            }
        }
        self.reached.iter().copied().filter(|claim| needed[claim.index()]).collect()
    }

    /// Applies the simplest kind of pattern that the assumption has made appear. Returns whether
    /// there was one.
    fn apply_patterns(&mut self) -> bool {
        let mut board = self.net.board.clone();
        self.reached
            .iter()
            .filter(|claim| !claim.holds())
            .for_each(|&claim| board.remove(self.net.mark(claim)));
        let before = self.reached.len();
        let finders: [fn(&Board, &mut Findings); 4] =
            [locked::eliminating, subsets::hidden::<2>, subsets::naked::<2>, fish::fish::<2>];
        finders.iter().any(|find| {
            let mut found = Findings::all(Search::default());
            find(&board, &mut found);
            found.into_vec().into_iter().for_each(|deduction| self.apply_pattern(deduction));
            self.reached.len() > before
        })
    }

    fn apply_pattern(&mut self, deduction: Deduction) {
        let net = self.net;
        let denial = |mark| Claim::new(net.node(mark), false);
        let gone =
            deduction.premises.iter().flat_map(|premise| premise.ruled_out(net.board.layout));
        let parents = gone.filter(|&mark| net.board.has(mark)).map(denial).collect();
        let claims: Vec<Claim> = deduction.eliminate.iter().copied().map(denial).collect();
        let cause = Cause::Pattern(self.patterns.len() as u32);
        self.patterns.push(Pattern { deduction, parents });
        for claim in claims {
            if self.size(claim) == 0 {
                self.derive(claim, cause, 0);
            }
        }
    }
}
