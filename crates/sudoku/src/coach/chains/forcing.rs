//! Forcing chains: an assumption that contradicts itself, or cases that all lead to the same claim.

use crate::coach::Technique;
use crate::coach::bits::{Mask, has};
use crate::coach::board::Board;
use crate::coach::deduction::{Deduction, Findings, Premise};
use crate::coach::words::{digit_name, digit_names, or};

use super::cost;
use super::net::{Claim, Net};
use super::story::Story;
use super::trace::{Rules, Trace};

/// Memory grows with the square of the marks: this many take 32 MB, and are far beyond any 9x9
/// grid.
const MOST_MARKS: usize = 2000;

/// The size of a proof that does not exist. Sums of sizes saturate to it.
const UNREACHED: u16 = u16::MAX;

/// A way to prove `goal`, found but not yet written out.
struct Argument {
    technique: Technique,
    goal: Claim,
    nodes: usize,
    form: Form,
}

enum Form {
    /// The opposite of the goal leads to a clash.
    Contradiction,
    /// The goal follows whether this node is true or false.
    BothWays(usize),
    /// The goal follows from each option of this choice.
    EveryOption(usize),
}

pub(crate) fn nishio(board: &Board, found: &mut Findings) {
    found.by_digit(board, Technique::Nishio, |digits, found| {
        search(board, digits, Rules::NISHIO, Technique::Nishio, found);
    });
}

/// Cell and region forcing chains.
pub(crate) fn multiple(board: &Board, found: &mut Findings) {
    search(board, board.all_digits(), Rules::STATIC, Technique::CellForcingChain, found);
}

pub(crate) fn dynamic(board: &Board, found: &mut Findings) {
    search(board, board.all_digits(), Rules::DYNAMIC, Technique::DynamicForcingChain, found);
}

pub(crate) fn with_patterns(board: &Board, found: &mut Findings) {
    search(board, board.all_digits(), Rules::WITH_PATTERNS, Technique::DynamicWithPatterns, found);
}

/// Only marks of these `digits` are assumed. Arguments by cases need them all.
fn search(board: &Board, digits: Mask, rules: Rules, technique: Technique, found: &mut Findings) {
    let net = Net::new(board);
    if net.marks.len() > MOST_MARKS {
        return;
    }
    let (dynamic, by_cases) = (rules.dynamic, technique != Technique::Nishio);
    let mut trace = Trace::new(&net, rules);
    let mut table = Table { width: net.claim_count(), sizes: Vec::new() };
    let mut arguments = Vec::new();
    for assumption in (0..net.claim_count()).map(Claim::from_index) {
        if found.search.is_late_at(assumption.index()) {
            return;
        }
        if !has(digits, net.mark(assumption).digit) {
            continue;
        }
        if dynamic || assumption.holds() {
            trace.follow(assumption, usize::MAX);
        }
        if let Some(clash) = trace.clash {
            let nodes = trace.size(clash) + trace.size(clash.opposite());
            arguments.push(Argument {
                technique,
                goal: assumption.opposite(),
                nodes,
                form: Form::Contradiction,
            });
        }
        if by_cases {
            table
                .sizes
                .extend(trace.sizes.iter().map(|&size| if size == 0 { UNREACHED } else { size }));
        }
    }
    if by_cases {
        arguments.extend(table.arguments(&net, technique, dynamic));
    }
    arguments.sort_by_key(|argument| argument.nodes);
    for argument in arguments {
        if found.wants(cost(argument.technique, argument.nodes)) {
            argument.offer(&mut trace, found);
        }
    }
}

/// For each assumption, a row with the size of each claim's proof.
struct Table {
    width: usize,
    sizes: Vec<u16>,
}

impl Table {
    /// The shortest argument by cases for each choice and, if `dynamic`, for each node.
    fn arguments(&self, net: &Net, technique: Technique, dynamic: bool) -> Vec<Argument> {
        let mut sums = vec![0; self.width];
        let mut arguments = Vec::new();
        let mut consider = |technique, form: Form| {
            if let Some((goal, nodes)) = self.nearest_common_claim(&form.cases(net), &mut sums) {
                arguments.push(Argument { technique, goal, nodes, form });
            }
        };
        for (index, choice) in net.choices.iter().enumerate() {
            let in_region = !dynamic && matches!(choice.premise, Premise::Places { .. });
            consider(
                if in_region { Technique::RegionForcingChain } else { technique },
                Form::EveryOption(index),
            );
        }
        if dynamic {
            (0..net.marks.len()).for_each(|node| consider(technique, Form::BothWays(node)));
        }
        arguments
    }

    fn nearest_common_claim(&self, cases: &[Claim], sums: &mut [u16]) -> Option<(Claim, usize)> {
        sums.fill(0);
        for case in cases {
            let row = &self.sizes[case.index() * self.width..][..self.width];
            sums.iter_mut().zip(row).for_each(|(sum, &size)| *sum = sum.saturating_add(size));
        }
        let least = sums.iter().copied().min().filter(|&least| least != UNREACHED)?;
        Some((Claim::from_index(sums.iter().position(|&sum| sum == least)?), least.into()))
    }
}

impl Form {
    /// The assumptions of an argument by cases.
    fn cases(&self, net: &Net) -> Vec<Claim> {
        match *self {
            Self::Contradiction => Vec::new(),
            Self::BothWays(node) => vec![Claim::new(node, true), Claim::new(node, false)],
            Self::EveryOption(choice) => {
                net.options(choice).iter().map(|&node| Claim::new(node, true)).collect()
            }
        }
    }
}

impl Argument {
    fn offer(&self, trace: &mut Trace, found: &mut Findings) {
        let (net, narrate) = (trace.net, found.search.narrate);
        let mark = net.mark(self.goal);
        let mut deduction = if self.goal.holds() {
            Deduction::placing(self.technique, mark)
        } else {
            Deduction::removing(self.technique, [mark])
        };
        let mut story = Story::default();
        if let Form::EveryOption(choice) = self.form {
            deduction = deduction.given([net.choices[choice].premise]);
            story.text = options_sentence(net.board, net.choices[choice].premise);
        }
        for case in self.form.cases(net) {
            trace.follow(case, usize::MAX);
            story.add(trace, &[self.goal], narrate);
        }
        let mut moral = format!("In every case {}.", net.board.claim(mark, self.goal.holds()));
        if let Form::Contradiction = self.form {
            trace.follow(self.goal.opposite(), usize::MAX);
            let Some(clash) = trace.clash else { return };
            story.add(trace, &[clash, clash.opposite()], narrate);
            let (cell, digit) =
                (net.board.cell_name(net.mark(clash).cell), digit_name(net.mark(clash).digit));
            moral = format!(
                "But {cell} cannot both be {digit} and not be {digit}: the assumption was wrong."
            );
        }
        let (deduction, text) = story.back(deduction.costing(cost(self.technique, self.nodes)));
        found.offer(deduction, || text + &moral);
    }
}

fn options_sentence(board: &Board, premise: Premise) -> String {
    match premise {
        Premise::Cell { cell, digits } => {
            format!("{} is {}. ", board.cell_name(cell), or(digit_names(digits)))
        }
        Premise::Places { house, digit, .. } => {
            format!(
                "The {} of {} is in {}. ",
                digit_name(digit),
                board.house_name(house),
                board.places_name(house, digit)
            )
        }
    }
}
