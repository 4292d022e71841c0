//! Frames of one grid vote on its cells, so that a reflection or a blur in one of them does not
//! decide a digit.

use std::fmt;
use std::str::FromStr;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use unpuzzle_sudoku_scan::{CellReading, Doubt, Reading};

use crate::error::{Error, ErrorKind};

/// A vote is one byte: the digit in the low five bits, and these two flags.
const ENTRY: u8 = 1 << 5;
const SURE: u8 = 1 << 6;
/// Frames look much alike, so one that is sure is not enough to settle a doubt.
const SURE_TO_SETTLE: usize = 2;
/// Frames that differ in more than one cell of this many show another grid, or the same one turned.
const CELLS_PER_DIFFERENCE: usize = 10;

/// For each earlier frame, the oldest first, what it read in each cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ballots(Vec<Vec<u8>>);

fn vote_of(cell: &CellReading) -> u8 {
    let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
    cell.digit | flag(cell.entry, ENTRY) | flag(cell.doubt.is_none(), SURE)
}

impl Ballots {
    /// How many frames have voted.
    pub fn frames(&self) -> usize {
        self.0.len()
    }

    /// Adds a frame's votes.
    pub fn add(&mut self, cells: &[CellReading]) {
        self.0.push(cells.iter().map(vote_of).collect());
    }

    /// Whether there are votes, and all of them are about this grid.
    pub fn are_about(&self, cells: &[CellReading]) -> bool {
        let is_alike = |ballot: &Vec<u8>| {
            let differs = |(vote, cell): &(&u8, &CellReading)| *vote % ENTRY != cell.digit;
            let differences = ballot.iter().zip(cells).filter(differs).count();
            ballot.len() == cells.len() && differences <= cells.len() / CELLS_PER_DIFFERENCE
        };
        !self.0.is_empty() && self.0.iter().all(is_alike)
    }

    /// The reading with each cell as most frames saw it. Votes about another grid change nothing.
    pub fn amend(&self, reading: Reading) -> Reading {
        if !self.are_about(reading.cells()) {
            return reading;
        }
        let mut cells = reading.cells().to_vec();
        for (index, cell) in cells.iter_mut().enumerate() {
            let earlier = self.0.iter().map(|ballot| ballot[index]);
            let (winner, is_settled) = count(&earlier.chain([vote_of(cell)]).collect::<Vec<_>>());
            let is_changed = winner != vote_of(cell) & !SURE;
            (cell.digit, cell.entry) = (winner % ENTRY, winner & ENTRY != 0);
            cell.runners_up.retain(|other| other.digit != winner % ENTRY);
            cell.doubt = match cell.doubt {
                // No majority makes up for a puzzle that has no solution.
                Some(Doubt::BreaksRules) if !is_changed => cell.doubt,
                _ if is_settled => None,
                doubt => doubt.or(Some(Doubt::Unclear)),
            };
        }
        reading.with_cells(cells).unwrap_or(reading)
    }
}

/// The winning digit with its flag for an entry, and whether it is beyond doubt. A sure vote counts
/// twice, and the last vote, which is the shown frame's, wins a tie.
fn count(votes: &[u8]) -> (u8, bool) {
    let tally = |vote: u8| votes.iter().filter(|&&other| other == vote).count();
    let choices = votes.iter().map(|vote| vote & !SURE);
    let winner = choices.max_by_key(|&choice| tally(choice) + 2 * tally(choice | SURE));
    let winner = winner.unwrap_or_default();
    let is_disputed = votes.iter().any(|&vote| vote & SURE != 0 && vote != winner | SURE);
    let is_backed = tally(winner | SURE) >= SURE_TO_SETTLE || votes.ends_with(&[winner | SURE]);
    (winner, is_backed && !is_disputed)
}

impl fmt::Display for Ballots {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let ballots = self.0.iter().map(|ballot| BASE64_URL_SAFE_NO_PAD.encode(ballot));
        out.write_str(&ballots.collect::<Vec<_>>().join("."))
    }
}

impl FromStr for Ballots {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let ballots = text.split_terminator('.').map(|text| BASE64_URL_SAFE_NO_PAD.decode(text));
        let fault = |_| ErrorKind::Malformed.because("votes must be as sudoku/frame gave them");
        ballots.collect::<Result<_, _>>().map(Self).map_err(fault)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_that_are_sure_settle_a_cell_unless_they_disagree() {
        assert_eq!(count(&[3 | SURE, 3 | SURE, 8]), (3, true));
        assert_eq!(count(&[8, 3 | SURE, 3]), (3, false));
        assert_eq!(count(&[3, 3, 8]), (3, false));
        assert_eq!(count(&[3, 8]), (8, false));
        assert_eq!(count(&[3, 3, 3 | SURE]), (3, true));
        assert_eq!(count(&[3 | SURE, 3 | SURE, 8 | SURE]), (3, false));
    }
}
