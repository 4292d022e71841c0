//! Our ratings against published ones.

use std::path::Path;

use rayon::prelude::*;
use unpuzzle_sudoku::coach::{Coach, Difficulty, Grade, Rating};

pub fn report(file: &Path, list: bool) -> anyhow::Result<()> {
    let puzzles = super::files::rated_puzzles(file)?;
    let grades: Vec<Grade> = puzzles
        .par_iter()
        .map(|(puzzle, _)| Coach::new().rate(puzzle))
        .collect::<Result<_, _>>()?;
    let pairs: Vec<(Rating, Rating)> =
        puzzles.iter().zip(&grades).map(|((_, theirs), ours)| (*theirs, ours.rating)).collect();
    for ((puzzle, theirs), ours) in
        puzzles.iter().zip(&grades).filter(|((_, theirs), ours)| list && *theirs != ours.rating)
    {
        println!(
            "{puzzle} {theirs} {} {}",
            ours.rating,
            ours.technique.map_or("", |technique| technique.name())
        );
    }
    println!(
        "{}\n\n| Their rating | Puzzles | Exact | Within 0.5 | Same level |\n|---|---|---|---|---|",
        file.display()
    );
    for &level in Difficulty::ALL {
        row(level.name(), pairs.iter().filter(|(theirs, _)| theirs.difficulty() == level));
    }
    row("up to 4.4", pairs.iter().filter(|(theirs, _)| theirs.tenths() <= 44));
    row("all", pairs.iter());
    println!();
    Ok(())
}

fn row<'a>(name: &str, pairs: impl Iterator<Item = &'a (Rating, Rating)> + Clone) {
    let total = pairs.clone().count();
    let share = |agree: fn(Rating, Rating) -> bool| {
        format!(
            "{:.1}%",
            100.0 * pairs.clone().filter(|&&(a, b)| agree(a, b)).count() as f64 / total as f64
        )
    };
    if total > 0 {
        let (exact, near) =
            (share(|a, b| a == b), share(|a, b| a.tenths().abs_diff(b.tenths()) <= 5));
        println!(
            "| {name} | {total} | {exact} | {near} | {} |",
            share(|a, b| a.difficulty() == b.difficulty())
        );
    }
}
