//! A puzzle that a format fills in cell by cell and rule by rule, and the checks that every such
//! format ends with.

use super::fault::{Fault, quoted};
use super::record::SudokuRecord;
use crate::variant::{Cage, Filling, Frame, Rules, Sudoku};
use crate::{Cell, Digits, Solver};

/// Steps for deciding whether the rules that were read leave one solution. Past them, the puzzle is
/// taken with its doubts.
const STEPS: u64 = 200_000;

pub(super) struct Draft {
    pub frame: Frame,
    /// These three have an item for each cell.
    pub givens: Vec<u8>,
    pub entries: Vec<u8>,
    pub candidates: Vec<Digits>,
    pub rules: Rules,
    /// The setter's solution. It is dropped unless it fills the frame.
    pub solution: Vec<u8>,
    /// What came with the puzzle and may or may not be a rule, such as `its coloured cells`.
    pub unread: Vec<String>,
}

impl Draft {
    pub fn new(frame: Frame) -> Self {
        let cells = frame.cell_count();
        Self {
            frame,
            givens: vec![0; cells],
            entries: vec![0; cells],
            candidates: vec![Digits::NONE; cells],
            rules: Rules::default(),
            solution: Vec::new(),
            unread: Vec::new(),
        }
    }

    pub fn classic() -> Self {
        Self::new(crate::Shape::CLASSIC.into())
    }

    pub fn of_size(size: usize) -> Result<Self, Fault> {
        Ok(Self::new(Frame::of_size(size)?))
    }

    pub fn add_cage(&mut self, sum: impl Into<Option<u32>>, cells: &[usize]) {
        self.rules.cages.push(Cage::new(sum, cells.iter().map(|&cell| self.frame.cell_at(cell))));
    }

    /// Makes it a Latin square: regions that are the rows add nothing to them.
    pub fn drop_boxes(&mut self) {
        self.rules.set_regions(self.frame.cells().map(Cell::row));
    }

    /// Adds groups of cells in which no digit repeats: as Windoku if they are its windows.
    pub fn add_extra_regions(&mut self, mut regions: Vec<Vec<Cell>>) {
        regions.iter_mut().for_each(|region| region.sort_unstable());
        regions.sort_unstable();
        if !regions.is_empty() && regions == windows(self.frame) {
            self.rules.windoku = true;
        } else {
            self.rules.cages.extend(regions.into_iter().map(|cells| Cage::new(None, cells)));
        }
    }

    /// The puzzle, without the pencil marks of filled cells.
    pub fn sudoku(&self) -> Result<Sudoku, Fault> {
        let filling = |digits: &[u8]| Filling::from_digits(self.frame, digits);
        let sudoku = Sudoku::new(filling(&self.givens)?, self.rules.clone())?
            .with_entries(filling(&self.entries)?)?;
        let mut candidates = self.candidates.clone();
        for (marks, &digit) in candidates.iter_mut().zip(sudoku.filled().digits()) {
            *marks &= if digit == 0 { self.frame.digits() } else { Digits::NONE };
        }
        let is_marked = candidates.iter().any(|marks| !marks.is_empty());
        Ok(if is_marked { sudoku.with_candidates(candidates)? } else { sudoku })
    }

    /// The puzzle, unless there is a sign that it has more rules than were read.
    pub fn finish(self) -> Result<SudokuRecord, Fault> {
        let sudoku = self.sudoku()?;
        let solution = Filling::from_digits(self.frame, self.solution).ok();
        let solution = solution.filter(is_full);
        if let Some(solution) = &solution
            && !sudoku.with_givens(solution.clone())?.is_solved()
        {
            return Err(Fault::SolutionBreaksRules);
        }
        // A rule that is needed for a single answer shows by its absence.
        if let Some(unread) = self.unread.first()
            && has_one_solution(&sudoku) == Some(false)
        {
            return Err(Fault::UnknownRule(format!("see {unread}")));
        }
        let doubt = |unread| format!("not understood, and perhaps a further rule: {unread}");
        let doubts = self.unread.iter().take(1).map(doubt).collect();
        Ok(SudokuRecord { solution, doubts, shows_boxes: true, ..SudokuRecord::new(sudoku) })
    }

    pub fn leave_unread(&mut self, sentence: &str) {
        self.unread.push(format!("the words \"{}\"", quoted(sentence)));
    }
}

/// `None` if that takes too long to tell.
pub(super) fn has_one_solution(sudoku: &Sudoku) -> Option<bool> {
    let count = sudoku.count(&Solver::new().steps(STEPS), 2);
    (!count.gave_up).then_some(count.solutions == 1)
}

pub(super) fn is_full(filling: &Filling) -> bool {
    match filling.as_grid() {
        // No early exit, so that it compiles to vector instructions.
        Some(grid) => grid.digits().iter().fold(true, |full, &digit| full & (digit != 0)),
        None => filling.frame().cells().all(|cell| filling.get(cell) != 0),
    }
}

/// The windows of a Windoku in this frame, in reading order; none if it can have none.
pub(super) fn windows(frame: Frame) -> Vec<Vec<Cell>> {
    let rules = Rules { windoku: true, ..Rules::default() };
    let houses = Sudoku::new(Filling::empty(frame), rules).map(|sudoku| sudoku.houses());
    let beyond_classic = houses.into_iter().flatten().skip(3 * frame.size());
    beyond_classic.map(|window| window.cells).collect()
}

/// The groups of a square's cells that hang together. `is_open` is asked about a cell and its
/// neighbour to the right or below. Groups and cells come in reading order.
pub(super) fn patches(side: usize, is_open: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let cells = side * side;
    let (mut patches, mut is_taken) = (Vec::new(), vec![false; cells]);
    for first in 0..cells {
        let (mut patch, mut waiting) = (Vec::new(), vec![first]);
        while let Some(cell) = waiting.pop() {
            if std::mem::replace(&mut is_taken[cell], true) {
                continue;
            }
            patch.push(cell);
            let neighbours = [
                cell.checked_sub(side),
                (cell % side > 0).then(|| cell - 1),
                (cell % side < side - 1).then_some(cell + 1),
                (cell + side < cells).then_some(cell + side),
            ];
            let is_joined = |&other: &usize| is_open(cell.min(other), cell.max(other));
            waiting.extend(neighbours.into_iter().flatten().filter(is_joined));
        }
        patch.sort_unstable();
        patches.extend((!patch.is_empty()).then_some(patch));
    }
    patches
}
