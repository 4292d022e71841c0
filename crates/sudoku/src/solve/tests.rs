//! Holds every method to the backtracking oracle.

use std::time::Duration;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::search::Search;
use super::{classic, learning};
use crate::levels::levels;
use crate::{Cell, Diagnosis, Grid, Method, Outcome, Position, Shape, Solver, relaxation};

const LIMIT: u64 = 60;

fn oracle() -> Solver {
    Solver::new().method(Method::Backtracking)
}

fn full_grid(shape: Shape, random: &mut ChaCha8Rng) -> Grid {
    let mut start = Grid::empty(shape);
    for cell in shape.cells().filter(|cell| cell.row() == cell.col() && cell.row() % 2 == 0) {
        let allowed: Vec<u8> = start.allowed(cell).iter().collect();
        start.set(cell, allowed[random.random_range(0..allowed.len())]);
    }
    match start.solve() {
        Outcome::Multiple(first, _) => first,
        other => panic!("{start:?} gives {other:?}"),
    }
}

/// Keeps a share of a full grid's digits, and in a third of the cases changes one.
fn random_puzzle(shape: Shape, share: f64, seed: u64) -> Grid {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut puzzle = full_grid(shape, &mut random);
    shape.cells().filter(|_| !random.random_bool(share)).for_each(|cell| puzzle.set(cell, 0));
    if seed.is_multiple_of(3) {
        let cell = shape.cell_at(random.random_range(0..shape.cell_count()));
        puzzle.set(cell, random.random_range(1..=shape.size() as u8));
    }
    puzzle
}

/// Removes givens for as long as the solution stays unique, but leaves `least` of them.
fn proper_puzzle(shape: Shape, least: usize, seed: u64) -> (Grid, Grid) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let solution = full_grid(shape, &mut random);
    let (mut puzzle, mut cells) = (solution.clone(), shape.cells().collect::<Vec<_>>());
    cells.shuffle(&mut random);
    for &cell in &cells[least..] {
        puzzle.set(cell, 0);
        if puzzle.count_solutions(2) > 1 {
            puzzle.set(cell, solution.get(cell));
        }
    }
    (puzzle, solution)
}

fn solves(solution: &Grid, puzzle: &Grid) -> bool {
    solution.is_solved() && puzzle.filled().all(|given| solution.get(given.cell) == given.digit)
}

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_shape_agrees_with_the_oracle(
        rows in 2..=3usize, cols in 2..=4usize, share in 0.35..0.7, seed: u64,
    ) {
        let share = share + 0.1 * f64::from(rows * cols > 9);
        let puzzle = random_puzzle(Shape::new(rows, cols).unwrap(), share, seed);
        let expected = oracle().count(&puzzle, LIMIT).solutions;
        prop_assert_eq!(puzzle.count_solutions(LIMIT), expected);
        match puzzle.solve() {
            Outcome::None => prop_assert_eq!(expected, 0),
            Outcome::Unique(only) => prop_assert!(expected == 1 && solves(&only, &puzzle)),
            Outcome::Multiple(a, b) => {
                prop_assert!(a != b && solves(&a, &puzzle) && solves(&b, &puzzle))
            }
            other => prop_assert!(false, "{other:?}"),
        }
    }
}

#[test]
fn every_instruction_set_agrees_with_the_oracle() {
    let puzzles: Vec<Grid> =
        (0..600).map(|seed| random_puzzle(Shape::CLASSIC, 0.3 + seed as f64 / 2e3, seed)).collect();
    let puzzles: Vec<&Grid> = puzzles.iter().collect();
    let expected: Vec<u64> =
        puzzles.iter().map(|puzzle| oracle().count(puzzle, LIMIT).solutions).collect();
    assert!([0, 1, 2, LIMIT].iter().all(|count| expected.contains(count)));
    for level in levels() {
        let mut searches: Vec<Search> =
            puzzles.iter().map(|_| Search::counting(LIMIT, None)).collect();
        classic::search_all(level, &puzzles, &mut searches);
        assert_eq!(
            searches.iter().map(|search| search.count).collect::<Vec<_>>(),
            expected,
            "{level:?}"
        );
        let alone = |&puzzle: &&Grid| {
            let mut searches = [Search::counting(LIMIT, None)];
            classic::search_all(level, &[puzzle], &mut searches);
            searches[0].count
        };
        assert_eq!(puzzles.iter().map(alone).collect::<Vec<_>>(), expected, "{level:?}");
    }
}

#[test]
fn a_batch_of_mixed_sizes_gives_what_single_calls_give() {
    let shape = |seed: u64| if seed % 5 == 4 { Shape::of_size(6).unwrap() } else { Shape::CLASSIC };
    let puzzles: Vec<Grid> = (0..200).map(|seed| random_puzzle(shape(seed), 0.4, seed)).collect();
    let singly: Vec<Outcome> = puzzles.iter().map(Grid::solve).collect();
    assert_eq!(Solver::new().solve_all(&puzzles.iter().collect::<Vec<_>>()), singly);
}

#[test]
fn clause_learning_counts_exactly_across_restarts_and_forgetting() {
    let (mut puzzle, _) = proper_puzzle(Shape::CLASSIC, 0, 3);
    let mut expected = 0;
    while expected < 50_000 {
        let first = puzzle.filled().next().unwrap();
        puzzle.set(first.cell, 0);
        expected = puzzle.count_solutions(u64::MAX);
    }
    let mut search = Search::counting(u64::MAX, None);
    learning::search(&puzzle, &mut search);
    assert_eq!(search.count, expected);
}

#[test]
fn large_grids_are_solved() {
    for (size, least) in [(12, 0), (16, 90), (25, 450)] {
        let (puzzle, solution) = proper_puzzle(Shape::of_size(size).unwrap(), least, 1);
        assert!(solves(&solution, &puzzle));
        assert_eq!(puzzle.solve(), Outcome::Unique(solution));
    }
}

/// Box 9 has only r8c8 and r9c9 left for 1, 2 and 3, which no single or locked candidate shows.
#[test]
fn a_contradiction_hidden_in_a_sparse_grid_is_found() {
    let rows =
        "...7..1.. ......2.. ......3.. .8....... ......... ......... 123...... ........4 .......5.";
    let puzzle: Grid = rows.parse().unwrap();
    let mut plain = [Search::counting(2, None)];
    classic::search_all(Level::new(), &[&puzzle], &mut plain);
    assert!(plain[0].is_stalled(), "the puzzle must be one that is handed to clause learning");
    assert_eq!(puzzle.solve(), Outcome::None);

    let grids = [&puzzle, &random_puzzle(Shape::CLASSIC, 0.4, 1), &Grid::empty(Shape::CLASSIC)];
    let digits = grids.iter().map(|grid| grid.digits().try_into().unwrap()).collect();
    let in_bulk = Solver::new().count_bare(&crate::BareGrids { first_line: 1, digits }, LIMIT);
    assert_eq!(in_bulk, grids.map(|grid| Solver::new().count(grid, LIMIT)));
}

#[test]
fn an_endless_count_gives_up() {
    for (size, method) in [(9, Method::Fast), (16, Method::Fast), (9, Method::Backtracking)] {
        let solver = Solver::new().method(method).timeout(Duration::from_millis(1));
        assert!(solver.count(&Grid::empty(Shape::of_size(size).unwrap()), u64::MAX).gave_up);
    }
}

#[test]
fn a_limit_of_zero_counts_nothing() {
    for size in [4, 9] {
        assert_eq!(Grid::empty(Shape::of_size(size).unwrap()).count_solutions(0), 0);
    }
}

#[test]
fn a_wrong_given_that_clashes_with_none_is_among_the_suspects() {
    let (mut puzzle, solution) = proper_puzzle(Shape::CLASSIC, 30, 5);
    let blank_with_choice = |cell: &Cell| puzzle.get(*cell) == 0 && puzzle.allowed(*cell).len() > 1;
    let cell = Shape::CLASSIC.cells().find(blank_with_choice).unwrap();
    puzzle
        .set(cell, puzzle.allowed(cell).iter().find(|&digit| digit != solution.get(cell)).unwrap());
    let diagnosis = Solver::new().diagnose(&puzzle, &puzzle.solve());
    assert!(
        matches!(&diagnosis, Some(Diagnosis::WrongGiven(cells)) if cells.contains(&cell)),
        "{diagnosis:?}"
    );
}

#[test]
fn two_separate_faults_name_one_contradiction() {
    // Rows 1 and 9 each have one blank, whose digit already stands in its column.
    let rows =
        "12345678. ......... ......... ........9 9........ ......... ......... ......... .12345678";
    let puzzle: Grid = rows.parse().unwrap();
    let diagnosis = Solver::new().diagnose(&puzzle, &puzzle.solve()).unwrap();
    let Diagnosis::Contradiction(cells) = diagnosis else { panic!("{diagnosis:?}") };
    let mut core = Grid::empty(Shape::CLASSIC);
    cells.iter().for_each(|&cell| core.set(cell, puzzle.get(cell)));
    assert!(cells.len() < puzzle.filled_count() && core.count_solutions(1) == 0);
}

#[test]
fn with_several_solutions_only_impossible_entries_are_mistakes() {
    let position = Position::new("12.. .... .... ....".parse().unwrap());
    let check = Solver::new()
        .check(&position.with_entries("..3. .1.. .... ....".parse().unwrap()).unwrap());
    assert_eq!(check.mistakes, [Cell::new(1, 1)]);
    assert!(matches!(check.diagnosis, Some(Diagnosis::Ambiguous(_))));
}

#[test]
fn relaxation_solves_minimal_puzzles() {
    for seed in 0..20 {
        let (puzzle, solution) =
            proper_puzzle(Shape::of_size([9, 9, 9, 6][seed % 4]).unwrap(), 0, seed as u64);
        assert_eq!(
            Solver::new().method(Method::Relaxation).solve(&puzzle).solution(),
            Some(&solution)
        );
    }
}

#[test]
fn relaxation_by_cells_solves_an_easy_puzzle() {
    let (puzzle, solution) = proper_puzzle(Shape::CLASSIC, 50, 2);
    assert_eq!(
        Solver::new().method(Method::RelaxationCells).solve(&puzzle).solution(),
        Some(&solution)
    );
}

#[test]
fn relaxations_never_claim_a_grid_that_does_not_exist() {
    let puzzle: Grid = "12.. ..3. .... ...3".parse().unwrap();
    assert_eq!((puzzle.clashes().len(), puzzle.count_solutions(1)), (0, 0));
    for method in [Method::Relaxation, Method::RelaxationCells, Method::RelaxationBoxes] {
        assert_eq!(Solver::new().method(method).solve(&puzzle), Outcome::GaveUp);
    }
}

#[test]
fn relaxations_generate_full_grids() {
    for (size, method) in
        [(9, Method::Relaxation), (9, Method::RelaxationBoxes), (6, Method::RelaxationBoxes)]
    {
        let [a, b] = [1, 2].map(|seed| {
            relaxation::full_grid(Shape::of_size(size).unwrap(), method, seed).unwrap()
        });
        assert!(a.is_solved() && b.is_solved() && a != b);
    }
}
