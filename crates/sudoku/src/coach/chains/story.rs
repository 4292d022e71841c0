//! Turns proofs into a deduction's premises, links and words.

use crate::coach::deduction::{Deduction, Inference, Premise};
use crate::coach::words::{and, digit_name};

use super::net::Claim;
use super::trace::{Cause, Trace};

/// One or more lines of reasoning, each from its own assumption.
#[derive(Default)]
pub(super) struct Story {
    premises: Vec<Premise>,
    inferences: Vec<Inference>,
    pub text: String,
}

impl Story {
    /// Adds the proof of `goals` from the assumption that `trace` has just followed.
    pub fn add(&mut self, trace: &Trace, goals: &[Claim], narrate: bool) {
        let proof = trace.proof(goals);
        for &claim in &proof {
            self.add_grounds(trace, claim);
        }
        if narrate {
            self.text += &tell(trace, &proof, goals);
        }
    }

    fn add_grounds(&mut self, trace: &Trace, claim: Claim) {
        let net = trace.net;
        match trace.causes[claim.index()] {
            Cause::LastOption(choice) => self.premises.push(net.choices[choice as usize].premise),
            Cause::Pattern(index) => {
                let premises = &trace.patterns[index as usize].deduction.premises;
                self.premises.extend(premises.iter().map(|&premise| match premise {
                    Premise::Cell { cell, .. } => Premise::cell(net.board, cell),
                    Premise::Places { house, digit, .. } => {
                        Premise::places(net.board, house, digit)
                    }
                }));
                return;
            }
            Cause::Assumed | Cause::Rival(_) => {}
        }
        trace.for_each_parent(claim, |parent| {
            self.inferences.push(Inference {
                from: net.mark(parent),
                to: net.mark(claim),
                strong: claim.holds(),
            });
        });
    }

    /// Gives `deduction` the story's premises and links, and returns it with the words.
    pub fn back(mut self, mut deduction: Deduction) -> (Deduction, String) {
        // A link that the deduction already has closes a cycle, so it comes last.
        self.inferences.append(&mut deduction.inferences);
        (deduction.given(self.premises).linked(self.inferences), self.text)
    }
}

/// "If r1c1 is 5, then r1c4 is 2 (its last candidate) and r9c4 is not 2. "
///
/// Marks that a placed digit rules out are passed over, as a player would, unless they are the
/// point.
fn tell(trace: &Trace, proof: &[Claim], goals: &[Claim]) -> String {
    let (net, board) = (trace.net, trace.net.board);
    let say = |claim: Claim| board.claim(net.mark(claim), claim.holds());
    let clause = |&claim: &Claim| match trace.causes[claim.index()] {
        Cause::Assumed => None,
        Cause::Rival(_) => goals.contains(&claim).then(|| say(claim)),
        Cause::LastOption(choice) => Some(match net.choices[choice as usize].premise {
            Premise::Cell { .. } => format!("{} (its last candidate)", say(claim)),
            Premise::Places { house, digit, .. } => {
                format!(
                    "{} (the last place for {} in {})",
                    say(claim),
                    digit_name(digit),
                    board.house_name(house)
                )
            }
        }),
        Cause::Pattern(index) => {
            let pattern = &trace.patterns[index as usize].deduction;
            Some(format!("{} ({} in {})", say(claim), pattern.technique, board.focus_name(pattern)))
        }
    };
    let clauses: Vec<String> = proof.iter().filter_map(clause).collect();
    if clauses.is_empty() {
        return format!("If {}, there is nothing to show. ", say(proof[0]));
    }
    format!("If {}, then {}. ", say(proof[0]), and(clauses))
}
