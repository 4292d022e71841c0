//! Times unpuzzle's Sudoku solver beside the crate `sudoku`: one thread, counting up to 2, parsing
//! included.
//!
//!     unpuzzle-rival FILE...                    both libraries, in this process
//!     unpuzzle-rival --binary UNPUZZLE FILE...  also both as whole processes, and unpuzzle on
//!                                               two threads
//!     unpuzzle-rival --count FILE               what the rival's process runs

mod shuffle;

use std::error::Error;
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use unpuzzle_sudoku::format::Reader;
use unpuzzle_sudoku::{Grid, Solver};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each contestant runs this often, in turns, and its best time counts.
const ROUNDS: usize = 3;
/// A set is repeated, or sampled, until the rival needs about this many seconds for it.
const RIVAL_SECONDS: f64 = 0.3;
const BATCH: usize = 512;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (binary, files) = match &arguments[..] {
        [flag, file] if flag == "--count" => {
            return Ok(std::io::stdout().write_all(&rival(&std::fs::read_to_string(file)?)?)?);
        }
        [flag, binary, files @ ..] if flag == "--binary" => (Some(binary.as_str()), files),
        [] => return Err("usage: unpuzzle-rival [--binary UNPUZZLE] FILE...".into()),
        files => (None, files),
    };
    println!(
        "| Set | Rival, puzzles/s | unpuzzle, puzzles/s | Ratio | \
         One at a time | Whole process | Two threads |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    files.iter().try_for_each(|file| compare(Path::new(file), binary))
}

fn compare(file: &Path, binary: Option<&str>) -> Result<()> {
    let records =
        Reader::new(std::fs::File::open(file)?).collect::<std::result::Result<Vec<_>, _>>()?;
    let puzzles: Vec<&Grid> = records.iter().map(|record| record.position.givens()).collect();
    let trial = shuffle::lines(&puzzles, 500);
    let count = (500.0 * RIVAL_SECONDS / timed(&|| rival(&trial))?.0) as usize;
    let text = shuffle::lines(&puzzles, count);
    let [theirs, ours, singly] =
        race([&|| rival(&text), &|| in_batches(&text), &|| one_at_a_time(&text)])?;
    let [process, two_threads] = match binary {
        Some(binary) => as_processes(binary, &text)?.map(|ratio| format!("{ratio:.2}")),
        None => [String::new(), String::new()],
    };
    let (name, count) = (file.file_stem().unwrap_or_default().display(), count as f64);
    let (their_rate, our_rate, ratio, singly) =
        (count / theirs, count / ours, theirs / ours, theirs / singly);
    println!(
        "| {name} | {their_rate:.0} | {our_rate:.0} | {ratio:.2} | \
         {singly:.2} | {process} | {two_threads} |"
    );
    Ok(())
}

/// Our process's speed over the rival's, and that of two threads over one.
fn as_processes(binary: &str, text: &str) -> Result<[f64; 2]> {
    let file = std::env::temp_dir().join(format!("unpuzzle-rival-{}.txt", std::process::id()));
    std::fs::write(&file, text)?;
    let run = |command: &mut Command| Ok(command.arg(&file).output()?.stdout);
    let ours = |threads| run(Command::new(binary).args(["sudoku", "count", "--threads", threads]));
    let [theirs, alone] =
        race([&|| run(Command::new(std::env::current_exe()?).arg("--count")), &|| ours("1")])?;
    // Longer, so that the time the system takes to move a new thread to another core does not
    // count.
    std::fs::write(&file, text.repeat(8))?;
    let [one, two] = race([&|| ours("1"), &|| ours("2")])?;
    std::fs::remove_file(&file)?;
    Ok([theirs / alone, one / two])
}

/// Prints one count on each line.
type Contestant<'a> = &'a dyn Fn() -> Result<Vec<u8>>;

fn timed(contestant: Contestant) -> Result<(f64, Vec<u8>)> {
    let start = Instant::now();
    let counts = contestant()?;
    Ok((start.elapsed().as_secs_f64(), counts))
}

/// The best time of each in seconds, provided that all give the same counts.
fn race<const N: usize>(contestants: [Contestant; N]) -> Result<[f64; N]> {
    let (mut best, mut expected) = ([f64::INFINITY; N], None);
    for turn in 0..ROUNDS * N {
        let (seconds, counts) = timed(contestants[turn % N])?;
        best[turn % N] = best[turn % N].min(seconds);
        if *expected.get_or_insert_with(|| counts.clone()) != counts {
            return Err("the solvers disagree".into());
        }
    }
    Ok(best)
}

fn rival(text: &str) -> Result<Vec<u8>> {
    let mut counts = Vec::new();
    for line in text.lines() {
        let puzzle = sudoku::Sudoku::from_str_line(line).map_err(|error| error.to_string())?;
        counts.extend([b'0' + puzzle.solutions_count_up_to(2) as u8, b'\n']);
    }
    Ok(counts)
}

fn in_batches(text: &str) -> Result<Vec<u8>> {
    let (mut reader, mut counts) = (Reader::new(text.as_bytes()).peekable(), Vec::new());
    while reader.peek().is_some() {
        let records = reader.by_ref().take(BATCH).collect::<std::result::Result<Vec<_>, _>>()?;
        let puzzles: Vec<&Grid> = records.iter().map(|record| record.position.givens()).collect();
        let found = Solver::new().count_all(&puzzles, 2);
        counts.extend(found.iter().flat_map(|count| [b'0' + count.solutions as u8, b'\n']));
    }
    Ok(counts)
}

fn one_at_a_time(text: &str) -> Result<Vec<u8>> {
    let mut counts = Vec::new();
    for record in Reader::new(text.as_bytes()) {
        counts.extend([b'0' + record?.position.givens().count_solutions(2) as u8, b'\n']);
    }
    Ok(counts)
}
