//! Seeded puzzles for the tests: a full grid, and clues that are read off it by plain arithmetic.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::filling::Filling;
use super::frame::Frame;
use super::outcome::Outcome;
use super::rules::{Cage, Diagonal, Dot, Marker, PillArrow, Rules, Sandwich};
use super::sudoku::Sudoku;
use crate::{Cell, Solver, symbol_of_digit};

/// A puzzle with the rules of these fields, and one of its solutions. `share` of the cells are
/// given.
pub(crate) fn puzzle(fields: &[&str], seed: u64, share: f64) -> (Sudoku, Filling) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let has = |field| fields.contains(&field);
    let frame = match () {
        _ if has("layout") => Frame::samurai(4),
        _ if has("windoku") => Frame::of_size(9),
        _ if has("regions") => Frame::of_size(5 + seed as usize % 3),
        _ => Frame::of_size(6),
    };
    let frame = frame.unwrap();
    let mut rules = Rules::default();
    (rules.diagonals, rules.windoku) = (has("diagonals"), has("windoku"));
    (rules.anti_knight, rules.anti_king) = (has("anti_knight"), has("anti_king"));
    rules.non_consecutive = has("non_consecutive");
    rules.diagonal =
        has("diagonal").then(|| [Diagonal::Falling, Diagonal::Rising][seed as usize % 2]);
    if has("regions") {
        rules.set_regions(frame.cells().map(Cell::row));
    }
    let solution = full_grid(frame, &rules, rng);
    if has("regions") {
        rules.set_regions(regions(&solution, rng));
    }
    fields.iter().for_each(|field| read_off(field, &solution, &mut rules, rng));
    let mut givens = solution.clone();
    frame.cells().filter(|_| !rng.random_bool(share)).for_each(|cell| givens.set(cell, 0));
    (Sudoku::new(givens, rules).unwrap(), solution)
}

fn full_grid(frame: Frame, rules: &Rules, rng: &mut impl Rng) -> Filling {
    let cells: Vec<Cell> = frame.cells().collect();
    for _ in 0..1000 {
        let mut givens = Filling::empty(frame);
        for &cell in cells.sample(rng, 4) {
            givens.set(cell, rng.random_range(1..=frame.size() as u8));
        }
        let outcome = Sudoku::new(givens, rules.clone()).unwrap().solve(&Solver::new());
        if let Outcome::Unique(solution) | Outcome::Multiple(solution, _) = outcome {
            return solution;
        }
    }
    panic!("no grid keeps {rules:?}");
}

/// Rows, in which cells with the same digit have changed places.
fn regions(solution: &Filling, rng: &mut impl Rng) -> Vec<usize> {
    let mut regions: Vec<usize> = solution.frame().cells().map(Cell::row).collect();
    for _ in 0..50 {
        let [a, b] = [(); 2].map(|()| rng.random_range(0..regions.len()));
        if solution.digits()[a] == solution.digits()[b] {
            regions.swap(a, b);
        }
    }
    regions
}

/// A king's walk of up to `length` cells, each of which `fits` the cells before it.
fn walk(
    frame: Frame,
    length: usize,
    rng: &mut impl Rng,
    fits: impl Fn(&[Cell], Cell) -> bool,
) -> Vec<Cell> {
    let mut cells = vec![frame.cells().choose(rng).unwrap()];
    for _ in 0..20 {
        let step = (rng.random_range(-1..=1_i8).into(), rng.random_range(-1..=1_i8).into());
        let next = frame.step(cells[cells.len() - 1], step);
        let is_good = |&cell: &Cell| !cells.contains(&cell) && fits(&cells, cell);
        cells.extend(next.filter(is_good).filter(|_| cells.len() < length));
    }
    cells
}

fn read_off(field: &str, solution: &Filling, rules: &mut Rules, rng: &mut impl Rng) {
    let (frame, size) = (solution.frame(), solution.size());
    let at = |cell: Cell| u32::from(solution.get(cell));
    let sum = |cells: &[Cell]| cells.iter().map(|&cell| at(cell)).sum::<u32>();
    let all_pairs = |holds: fn(u32, u32) -> bool| -> Vec<[Cell; 2]> {
        let holds = |&[a, b]: &[Cell; 2]| holds(at(a), at(b)) || holds(at(b), at(a));
        frame.pairs(&[(0, 1), (1, 0)]).filter(holds).collect()
    };
    let mut some_pairs = |holds| {
        all_pairs(holds).into_iter().filter(|_| rng.random_bool(0.5)).collect::<Vec<[Cell; 2]>>()
    };
    match field {
        "white_dots" => rules.white_dots = some_pairs(|a, b| a == b + 1),
        "black_dots" => rules.black_dots = some_pairs(|a, b| a == b * 2),
        "x" => rules.x = some_pairs(|a, b| a + b == 10),
        "v" => rules.v = some_pairs(|a, b| a + b == 5),
        "differences" => {
            let pairs = some_pairs(|a, b| a == b + 2);
            rules.differences = pairs.into_iter().map(|cells| Dot::new(2, cells)).collect();
        }
        "ratios" => {
            let pairs = some_pairs(|a, b| a == b * 3);
            rules.ratios = pairs.into_iter().map(|cells| Dot::new(3, cells)).collect();
        }
        "negative" => {
            rules.white_dots = all_pairs(|a, b| a == b + 1);
            rules.black_dots = all_pairs(|a, b| a == b * 2 && a != 2);
            (rules.x, rules.v) = (all_pairs(|a, b| a + b == 10), all_pairs(|a, b| a + b == 5));
            rules.negative = vec![Marker::WhiteDots, Marker::BlackDots, Marker::X, Marker::V];
        }
        "even" | "odd" => {
            let (cells, rest) =
                if field == "odd" { (&mut rules.odd, 1) } else { (&mut rules.even, 0) };
            cells
                .extend(frame.cells().filter(|&cell| at(cell) % 2 == rest && rng.random_bool(0.5)));
        }
        "given_candidates" => {
            let marks = |&digit: &u8| match digit {
                0 => String::new(),
                _ => (1..=size as u8)
                    .filter(|&other| other == digit || rng.random_bool(0.6))
                    .map(symbol_of_digit)
                    .collect(),
            };
            rules.given_candidates = solution.digits().iter().map(marks).collect();
        }
        "cages" => {
            // Mostly apart, so that sums can be derived, but with gaps and overlaps.
            let mut taken: Vec<Cell> = Vec::new();
            for _ in 0..frame.cell_count() {
                let is_new = |cells: &[Cell], next| {
                    !taken.contains(&next) && cells.iter().all(|&cell| at(cell) != at(next))
                };
                let cells = walk(frame, rng.random_range(2..=size), rng, is_new);
                if !taken.contains(&cells[0]) && cells.len() > 1 || rng.random_bool(0.03) {
                    taken.extend(&cells);
                    rules.cages.push(Cage::new(rng.random_bool(0.9).then(|| sum(&cells)), cells));
                }
            }
        }
        "thermos" => {
            let rises = |cells: &[Cell], next| at(cells[cells.len() - 1]) < at(next);
            let lines = (0..6).map(|_| walk(frame, 4, rng, rises));
            rules.thermos = lines.filter(|line| line.len() > 1).collect();
        }
        "arrows" => {
            let lines = (0..60).map(|_| walk(frame, rng.random_range(2..=4), rng, |_, _| true));
            rules.arrows = lines.filter(|line| at(line[0]) == sum(&line[1..])).collect();
        }
        "pill_arrows" => {
            let lines = (0..200).map(|_| walk(frame, rng.random_range(5..=7), rng, |_, _| true));
            let fits = |line: &Vec<Cell>| {
                line.len() > 2 && 10 * at(line[0]) + at(line[1]) == sum(&line[2..])
            };
            let pill = |line: Vec<Cell>| PillArrow::new(line[..2].to_vec(), line[2..].to_vec());
            rules.pill_arrows = lines.filter(fits).map(pill).collect();
        }
        "sandwich" => {
            let mut clue = |cells: Vec<Cell>| {
                let parts = cells.split(|&cell| [1, size as u32].contains(&at(cell)));
                parts.map(sum).nth(1).filter(|_| rng.random_bool(0.6))
            };
            let rows = (0..size).map(|row| clue((0..size).map(|i| Cell::new(row, i)).collect()));
            let rows = rows.collect();
            let cols = (0..size).map(|col| clue((0..size).map(|i| Cell::new(i, col)).collect()));
            rules.sandwich = Some(Sandwich::new(rows, cols.collect()));
        }
        _ => {}
    }
}

/// Each rule alone, then some mixes.
pub(crate) fn mixes() -> impl Iterator<Item = &'static [&'static str]> {
    const MIXES: &[&[&str]] = &[
        &["regions", "cages"],
        &["diagonals", "cages", "arrows"],
        &["layout", "cages", "thermos"],
        &["anti_king", "thermos", "white_dots", "v", "sandwich"],
    ];
    Rules::FIELDS.chunks(1).chain(MIXES.iter().copied())
}
