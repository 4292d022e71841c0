//! HoDoKu's regression library: positions with pencil marks, each with the result that one
//! technique must give.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Context;
use unpuzzle_sudoku::coach::Technique::{self, *};
use unpuzzle_sudoku::coach::{Coach, Step};
use unpuzzle_sudoku::{Cell, Digits, Grid, Placement, Position};

/// The library's techniques by the start of their codes, and the names under which we find the same
/// steps.
const KINDS: &[(&[&str], &str, &[Technique])] = &[
    (&["0000"], "Full house", &[LastCell]),
    (&["0002"], "Hidden single", &[HiddenSingle]),
    (&["0003"], "Naked single", &[NakedSingle]),
    (&["0100"], "Locked candidates, type 1", &[Pointing]),
    (&["0101"], "Locked candidates, type 2", &[Claiming]),
    (&["0110", "0200"], "Naked and locked pair", &[NakedPair]),
    (&["0111", "0201"], "Naked and locked triple", &[NakedTriple]),
    (&["0202"], "Naked quadruple", &[NakedQuad]),
    (&["0210"], "Hidden pair", &[HiddenPair]),
    (&["0211"], "Hidden triple", &[HiddenTriple]),
    (&["0212"], "Hidden quadruple", &[HiddenQuad]),
    (&["0300"], "X-wing", &[XWing]),
    (&["0301"], "Swordfish", &[Swordfish]),
    (&["0302"], "Jellyfish", &[Jellyfish]),
    (&["0310", "0320"], "Finned and sashimi X-wing", &[GroupedTurbotFish, Skyscraper]),
    (&["0400"], "Skyscraper", &[Skyscraper]),
    (&["0401"], "Two-string kite", &[TwoStringKite]),
    (&["0402"], "Empty rectangle", &[EmptyRectangle, TurbotFish]),
    (&["0403"], "Turbot fish", &[TurbotFish, Skyscraper, TwoStringKite]),
    (&["0600"], "Unique rectangle, type 1", &[UniqueRectangle]),
    (&["0601"], "Unique rectangle, type 2", &[UniqueRectangle]),
    (&["0602"], "Unique rectangle, type 3", &[UniqueRectangle]),
    (&["0603"], "Unique rectangle, type 4", &[UniqueRectangle]),
    (&["0604"], "Unique rectangle, type 5", &[UniqueRectangle]),
    (&["0610"], "BUG+1", &[Bug]),
    (&["0701"], "X-chain", &[XChain]),
    (&["0702"], "XY-chain", &[XyChain]),
    (&["0706"], "Continuous nice loop", &[Cycle]),
    (&["0707"], "Discontinuous nice loop", &[Chain]),
    (&["0708"], "Alternating inference chain", &[Chain]),
    (&["0800"], "XY-wing", &[XyWing]),
    (&["0801"], "XYZ-wing", &[XyzWing]),
    (&["0311", "0312", "0321", "0322"], "Finned and sashimi swordfish and jellyfish", &[]),
    (&["033", "034", "036"], "Franken and mutant fish", &[]),
    (&["0404", "0405"], "Dual kite and dual empty rectangle", &[]),
    (&["05"], "Colouring", &[]),
    (&["0605"], "Unique rectangle, type 6", &[]),
    (&["0606"], "Hidden rectangle", &[]),
    (&["0607", "0608"], "Avoidable rectangle", &[]),
    (&["0703"], "Remote pair", &[]),
    (&["0709", "0710", "0711"], "Grouped loops and chains", &[]),
    (&["0803"], "W-wing", &[]),
    (&["09"], "Almost locked sets", &[]),
    (&["1101"], "Sue de Coq", &[]),
    (&["12"], "Templates", &[]),
];

struct Case<'a> {
    line: &'a str,
    code: &'a str,
    position: Position,
    eliminate: BTreeSet<Placement>,
    place: Vec<Placement>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Failed,
    /// One step gives the expected result, and removes further candidates too.
    More,
    Exact,
}

pub fn report(library: &Path, list: bool) -> anyhow::Result<()> {
    let text = super::files::read(library)?;
    let lines = text.lines().filter(|line| line.starts_with(':'));
    let cases: Vec<Case> = lines
        .map(|line| Case::parse(line).with_context(|| line.to_owned()))
        .collect::<Result<_, _>>()?;
    println!("| Technique | Cases | Exact | With more removed | Failed |\n|---|---|---|---|---|");
    let (mut totals, mut lacking) = ([0; 3], 0);
    for &(codes, name, ours) in KINDS {
        let cases: Vec<&Case> = cases
            .iter()
            .filter(|case| codes.iter().any(|code| case.code.starts_with(code)))
            .collect();
        if ours.is_empty() {
            println!("| {name} | {} | not in the coach | | |", cases.len());
            lacking += cases.len();
            continue;
        }
        let mut counts = [0; 3];
        for case in &cases {
            let verdict = case.judge(ours).with_context(|| case.line.to_owned())?;
            counts[verdict as usize] += 1;
            totals[verdict as usize] += 1;
            if list && verdict == Verdict::Failed {
                eprintln!("{}", case.line);
            }
        }
        println!("| {name} | {} | {} | {} | {} |", cases.len(), counts[2], counts[1], counts[0]);
    }
    let [failed, more, exact] = totals;
    println!(
        "\n{} cases: {exact} exact, {more} with more removed, {failed} failed, \
         {lacking} not in the coach",
        cases.len()
    );
    Ok(())
}

impl<'a> Case<'a> {
    /// `:code:digits:cells:deleted candidates:eliminations:placements:extra`
    fn parse(line: &'a str) -> anyhow::Result<Self> {
        let fields: Vec<&str> = line.split(':').collect();
        let marks = |index: usize| {
            fields
                .get(index)
                .unwrap_or(&"")
                .split_whitespace()
                .map(mark)
                .collect::<anyhow::Result<Vec<_>>>()
        };
        let grid: Grid = fields.get(3).context("no cells")?.replace('+', "").parse()?;
        let mut candidates: Vec<Digits> =
            grid.shape().cells().map(|cell| grid.allowed(cell)).collect();
        marks(4)?.iter().for_each(|mark| {
            candidates[grid.shape().index_of(mark.cell)] -= Digits::only(mark.digit)
        });
        let position = Position::new(grid).with_candidates(candidates)?;
        Ok(Self {
            line,
            code: fields[1],
            position,
            eliminate: marks(5)?.into_iter().collect(),
            place: marks(6)?,
        })
    }

    fn judge(&self, ours: &[Technique]) -> anyhow::Result<Verdict> {
        let mut steps = Vec::new();
        for &technique in ours {
            steps.extend(Coach::new().find(&self.position, technique)?);
        }
        if self.code.ends_with("-x") {
            return Ok(if steps.is_empty() { Verdict::Exact } else { Verdict::Failed });
        }
        Ok(steps.iter().map(|step| self.compare(step)).max().unwrap_or(Verdict::Failed))
    }

    fn compare(&self, step: &Step) -> Verdict {
        if !self.place.is_empty() {
            return if step.place == self.place { Verdict::Exact } else { Verdict::Failed };
        }
        // The library writes a chain's placement as the removal of the cell's other candidates.
        let marks = |cell| {
            self.position.candidates().unwrap_or_default()[self.position.shape().index_of(cell)]
        };
        let others = |&Placement { cell, digit }| {
            (marks(cell) - Digits::only(digit)).iter().map(move |digit| Placement { cell, digit })
        };
        let removed: BTreeSet<Placement> =
            step.place.iter().flat_map(others).chain(step.eliminate.iter().copied()).collect();
        match removed.is_superset(&self.eliminate) {
            true if removed.len() == self.eliminate.len() => Verdict::Exact,
            true => Verdict::More,
            false => Verdict::Failed,
        }
    }
}

/// Digit, row and column: `436` is the 4 of r3c6.
fn mark(text: &str) -> anyhow::Result<Placement> {
    let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', col @ b'1'..=b'9'] = text.as_bytes() else {
        anyhow::bail!("not a candidate: {text}")
    };
    Ok(Placement { cell: Cell::new((row - b'1').into(), (col - b'1').into()), digit: digit - b'0' })
}
