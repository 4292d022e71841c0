//! Plain depth-first search that only ever asks whether a clue is broken: slow, evidently right,
//! and the oracle for the engine.

use super::clue::Clue;
use super::model::Model;
use super::tally::Tally;

pub(super) fn search(model: &Model, givens: &[u8], tally: &mut Tally) {
    let frame = model.frame;
    let mut clues_of = vec![Vec::new(); frame.cell_count()];
    for clue in &model.clues {
        clue.cells.iter().for_each(|&cell| clues_of[cell].push(clue));
    }
    let cells = frame.cells().map(|cell| frame.index_of(cell));
    let blanks = cells.filter(|&cell| givens[cell] == 0).collect();
    let mut board = Board { size: frame.size() as u8, digits: givens.to_vec(), blanks, clues_of };
    if model.clues.iter().all(|clue| board.keeps(clue)) {
        board.fill(tally);
    }
}

struct Board<'a> {
    size: u8,
    digits: Vec<u8>,
    blanks: Vec<usize>,
    clues_of: Vec<Vec<&'a Clue>>,
}

impl Board<'_> {
    fn keeps(&self, clue: &Clue) -> bool {
        clue.demand.allows(&clue.cells.iter().map(|&cell| self.digits[cell]).collect::<Vec<u8>>())
    }

    fn allowed(&mut self, blank: usize) -> Vec<u8> {
        let digits = 1..=self.size;
        let fits = |&digit: &u8| {
            self.digits[blank] = digit;
            self.clues_of[blank].iter().all(|clue| self.keeps(clue))
        };
        let allowed = digits.filter(fits).collect();
        self.digits[blank] = 0;
        allowed
    }

    /// Tries each digit in the blank that allows the fewest.
    fn fill(&mut self, tally: &mut Tally) {
        let options = (0..self.blanks.len()).map(|index| (index, self.allowed(self.blanks[index])));
        let Some((tightest, allowed)) = options.min_by_key(|(_, allowed)| allowed.len()) else {
            return tally.record(|| self.digits.clone());
        };
        let blank = self.blanks.remove(tightest);
        for digit in allowed {
            if tally.should_stop() {
                break;
            }
            self.digits[blank] = digit;
            self.fill(tally);
        }
        self.digits[blank] = 0;
        self.blanks.insert(tightest, blank);
    }
}
