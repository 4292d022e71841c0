//! `unpuzzle solve --json` in steps, for the JavaScript package. Its workers share no memory and
//! each holds one pipeline, so every step takes and gives plain data.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use unpuzzle_fragments as fragments;
use unpuzzle_jigsaw::project::{MemoryStore, PhotoFile, ProjectError, StoredJigsaw, TracedFile};
use unpuzzle_sudoku::{Solver, format};
use unpuzzle_vision::{Observer, is_image};

use crate::error::{ErrorKind, Result};
use crate::kind::{self, Form, Kind, NEITHER, is_jigsaw};
use crate::mend::SecondLook;
use crate::sudoku::picture;
use crate::sudoku::puzzle::Puzzle;
use crate::sudoku::records::{Failed, Record, Solved};
use crate::sudoku::verdict::Verdict;

/// One of the objects that the command line would print.
pub type Json = Box<RawValue>;

/// What is known of a batch's inputs.
#[derive(Deserialize)]
pub struct Known {
    /// The first bytes of each.
    heads: Vec<Vec<u8>>,
    /// By index, the [`Read::kind`] of those that have been looked at.
    seen: BTreeMap<usize, Option<Kind>>,
}

/// The kinds of a batch's inputs, which hold only once there is nothing left to look at.
#[derive(Serialize)]
pub struct Sorted {
    /// The index of the input to [`read`] before asking again.
    look: Option<usize>,
    kinds: Vec<Kind>,
}

impl Known {
    /// Sorts as far as what is known allows.
    pub fn sort(&self) -> Sorted {
        let form = |head: &Vec<u8>| if is_image(head) { Form::Picture } else { Form::Text };
        let mut look = None;
        let kinds = kind::sort(&self.heads.iter().map(form).collect::<Vec<_>>(), |index| {
            let seen = self.seen.get(&index);
            look = look.or(seen.is_none().then_some(index));
            seen.copied().flatten()
        });
        Sorted { look, kinds }
    }
}

/// One input, taken for Sudoku.
#[derive(Serialize)]
pub struct Read {
    /// What it seems to be. `None` if it cannot be decoded.
    kind: Option<Kind>,
    /// One for each puzzle, or for the reason that there is none.
    records: Vec<Json>,
}

/// Reads and solves the Sudoku of a picture or a text.
pub fn read(source: &str, file: &[u8], solver: &Solver, observer: &dyn Observer) -> Read {
    let failed = |error: &dyn ToString| record(Failed { error: &error.to_string(), source });
    let solved = |puzzle: Puzzle| {
        if let Err(error) = puzzle.check_rules() {
            return failed(&error);
        }
        let verdict = Verdict::of(solver, &puzzle.sudoku);
        record(Record::new(source, &puzzle, Solved::new(&verdict, None)))
    };
    if !is_image(file) {
        let answer = |read| match read {
            Ok(puzzle) => solved(Puzzle::of_record(puzzle)),
            Err(error) => failed(&error),
        };
        let mut records: Vec<Json> = format::SudokuReader::new(file).map(answer).collect();
        if records.is_empty() {
            records.push(failed(&"there is no puzzle in it"));
        }
        return Read { kind: Some(Kind::Sudoku), records };
    }
    match picture::read(file, observer) {
        Ok(puzzles) => {
            Read { kind: Some(Kind::Sudoku), records: puzzles.into_iter().map(solved).collect() }
        }
        Err(why_not) => Read { kind: why_not.kind(), records: vec![failed(&why_not)] },
    }
}

/// The pieces in one file, or why it gave no picture.
#[derive(Serialize, Deserialize)]
pub struct Traced {
    name: String,
    traced: std::result::Result<TracedFile, String>,
}

impl Traced {
    /// Finds the pieces.
    pub fn of(name: String, file: Vec<u8>, observer: &dyn Observer) -> Result<Self> {
        let traced = match TracedFile::from_file(&PhotoFile::in_memory(&name, file), observer) {
            Err(ProjectError::Photo { cause, .. }) => Err(cause.to_string()),
            traced => Ok(traced?),
        };
        Ok(Self { name, traced })
    }

    /// Reads one back from its JSON.
    pub fn from_json(json: &[u8]) -> Result<Self> {
        serde_json::from_slice(json).map_err(|fault| ErrorKind::Malformed.because(fault))
    }
}

/// Adds files with their pieces, and says why any was left out. If none gave a picture, it fails.
pub fn add(
    stored: &mut StoredJigsaw,
    files: Vec<(Traced, Vec<u8>)>,
    observer: &dyn Observer,
) -> Result<Vec<String>> {
    let (mut usable, mut problems) = (Vec::new(), Vec::new());
    let is_hopeless = files.iter().all(|(file, _)| file.traced.is_err());
    for (Traced { name, traced }, bytes) in files {
        match traced {
            Ok(traced) => usable.push((traced, PhotoFile::in_memory(name, bytes))),
            Err(reason) if is_hopeless => return Err(ErrorKind::Unusable.because(reason)),
            Err(reason) => problems.push(format!("{name}: {reason}")),
        }
    }
    problems.extend(stored.add_traced(usable, observer)?.iter().map(ToString::to_string));
    Ok(problems)
}

/// What came of taking files for a jigsaw.
#[derive(Serialize)]
pub struct Assembled {
    /// Its report, or else one failure for each file.
    records: Vec<Json>,
    /// If they may be other fragments.
    second_look: Option<SecondLook>,
}

/// Solves a jigsaw. `is_guess` says that the files are one only for want of a Sudoku.
pub fn assemble(files: Vec<Traced>, is_guess: bool, observer: &dyn Observer) -> Result<Assembled> {
    let failure = |Traced { name, traced }: &Traced| {
        Some(record(Failed { error: traced.as_ref().err()?, source: name }))
    };
    let mut failures: Vec<Json> = files.iter().filter_map(failure).collect();
    if failures.len() == files.len() {
        return Ok(Assembled { records: failures, second_look: None });
    }
    let mut stored = <StoredJigsaw>::create(Arc::new(MemoryStore::default()))?;
    // Nothing is drawn, so the photos themselves are not needed again.
    let files = files.into_iter().map(|file| (file, Vec::new()));
    let problems = add(&mut stored, files.collect(), observer)?;
    let mut jigsaw = stored.jigsaw().clone();
    drop(stored);
    if is_guess && !is_jigsaw(&jigsaw) {
        let names = jigsaw.photos().iter().map(|photo| photo.name.as_str());
        failures.extend(names.map(|source| record(Failed { error: NEITHER, source })));
        return Ok(Assembled { records: failures, second_look: SecondLook::at(&jigsaw) });
    }
    jigsaw.solve(observer)?;
    let mut report = jigsaw.report();
    report.warnings.splice(0..0, problems);
    let second_look = SecondLook::at(&jigsaw).filter(|look| is_guess || look.is_free_form());
    Ok(Assembled { records: vec![record(report)], second_look })
}

/// What is asked of [`mend`].
#[derive(Deserialize)]
pub struct Order {
    /// One for each file.
    names: Vec<String>,
    kind: Option<fragments::Kind>,
    /// From [`assemble`], if the files were taken for a jigsaw first.
    second_look: Option<SecondLook>,
}

/// Mends files, and keeps nothing. `None` if the jigsaw that they were taken for stands.
pub fn mend(
    Order { names, kind, second_look }: Order,
    files: Vec<Vec<u8>>,
    observer: &dyn Observer,
) -> Result<Option<fragments::Report>> {
    let file = |(name, bytes)| PhotoFile::in_memory(name, bytes);
    let files: Vec<PhotoFile> = names.into_iter().zip(files).map(file).collect();
    let mut project = fragments::Project::new();
    let skipped = project.add_photos(&files, observer)?;
    let problems: Vec<String> = skipped.iter().map(ToString::to_string).collect();
    if !project.has_photos() {
        let reason = problems.first().map_or("no photo was given", String::as_str);
        return Err(ErrorKind::Unusable.because(reason));
    }
    let stands = match second_look {
        Some(look) => look.take(&mut project, observer)?,
        None => project.solve(kind, observer).map(|()| true)?,
    };
    let mut report = project.report();
    report.warnings.splice(0..0, problems);
    Ok(stands.then_some(report))
}

fn record(record: impl Serialize) -> Json {
    to_raw_value(&record).expect("records are plain data")
}
