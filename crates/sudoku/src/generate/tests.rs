use std::collections::HashSet;

use super::*;
use crate::coach::Coach;
use crate::{Cell, Position};

fn assert_sound(puzzle: &Puzzle) {
    assert_eq!(puzzle.givens.solve().solution(), Some(&puzzle.solution));
    assert_eq!(Coach::new().rate(&puzzle.givens), Ok(puzzle.grade));
}

fn sized(size: usize) -> Generator {
    Generator::new(7).shape(Shape::of_size(size).unwrap())
}

#[test]
fn each_level_is_the_level_that_the_coach_gives() {
    for &level in Difficulty::ALL {
        for puzzle in Generator::new(1).difficulty(level).puzzles(0..8).unwrap() {
            assert_sound(&puzzle);
            assert_eq!(puzzle.grade.difficulty, level);
        }
    }
}

#[test]
fn other_sizes_have_one_solution() {
    for size in [4, 6, 8, 10, 12, 16] {
        let puzzle = sized(size).puzzle(0).unwrap();
        assert_eq!(puzzle.givens.size(), size);
        assert_sound(&puzzle);
    }
    let puzzle = sized(12).difficulty(Difficulty::Hard).puzzle(0).unwrap();
    assert_sound(&puzzle);
    assert_eq!(puzzle.grade.difficulty, Difficulty::Hard);
}

#[test]
fn full_grids_are_valid_in_every_shape_and_reach_every_4x4_grid() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for shape in
        (2..=12).flat_map(|rows| (2..=12).filter_map(move |cols| Shape::new(rows, cols).ok()))
    {
        assert!(full_grid::random(shape, &mut rng).is_solved(), "{shape:?}");
    }
    let grids: HashSet<Grid> =
        (0..5000).map(|_| full_grid::random(Shape::of_size(4).unwrap(), &mut rng)).collect();
    assert_eq!(grids.len(), 288);
}

#[test]
fn givens_have_the_symmetry_asked_for() {
    type Image = fn(usize, usize) -> Cell;
    let images: [(Symmetry, Image); 5] = [
        (Symmetry::Rotate180, |row, col| Cell::new(8 - row, 8 - col)),
        (Symmetry::Rotate90, |row, col| Cell::new(8 - col, row)),
        (Symmetry::Mirror, |row, col| Cell::new(row, 8 - col)),
        (Symmetry::Flip, |row, col| Cell::new(8 - row, col)),
        (Symmetry::Diagonal, |row, col| Cell::new(col, row)),
    ];
    for (symmetry, image) in images {
        let holds = |Puzzle { givens, .. }: &Puzzle| {
            givens.filled().all(|given| givens.get(image(given.cell.row(), given.cell.col())) != 0)
        };
        assert!(
            Generator::new(2).symmetry(symmetry).puzzles(0..10).unwrap().iter().all(holds),
            "{symmetry}"
        );
        assert!(!holds(&Generator::new(2).symmetry(Symmetry::None).puzzle(0).unwrap()));
    }
}

#[test]
fn a_required_technique_is_on_the_path() {
    for technique in
        [Technique::LastCell, Technique::NakedPair, Technique::XyWing, Technique::UniqueRectangle]
    {
        let puzzle = Generator::new(3).technique(technique).puzzle(0).unwrap();
        assert_sound(&puzzle);
        assert_eq!(puzzle.grade.technique, Some(technique));
    }
    let puzzle = Generator::new(3)
        .technique(Technique::XWing)
        .difficulty(Difficulty::Extreme)
        .puzzle(0)
        .unwrap();
    let steps = Coach::new().explain(&Position::new(puzzle.givens)).unwrap().steps;
    assert!(steps.iter().any(|step| step.technique == Technique::XWing));
    assert_eq!(puzzle.grade.difficulty, Difficulty::Extreme);
}

#[test]
fn a_rare_technique_is_climbed_to_within_the_symmetry() {
    let puzzle = Generator::new(1).technique(Technique::Jellyfish).puzzle(0).unwrap();
    assert_sound(&puzzle);
    assert_eq!(puzzle.grade.technique, Some(Technique::Jellyfish));
    let is_given = puzzle.givens.digits().iter().map(|&digit| digit != 0);
    assert!(is_given.clone().eq(is_given.rev()));
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_number_of_threads() {
    let on = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Generator::new(seed).puzzles(0..20).unwrap())
    };
    assert_eq!(on(1, 5), on(4, 5));
    assert_eq!(
        on(1, 5)
            .iter()
            .chain(&on(1, 6))
            .map(|puzzle| &puzzle.solution)
            .collect::<HashSet<_>>()
            .len(),
        40
    );
}

#[test]
fn relaxations_supply_their_own_grids() {
    let methods = [Method::Fast, Method::Relaxation, Method::RelaxationBoxes];
    let puzzles = methods.map(|method| Generator::new(4).method(method).puzzle(0).unwrap());
    puzzles.iter().for_each(assert_sound);
    assert_eq!(puzzles.iter().map(|puzzle| &puzzle.solution).collect::<HashSet<_>>().len(), 3);
}

#[test]
fn impossible_requests_end_with_an_error() {
    let error = |generator: Generator| generator.puzzle(0).unwrap_err();
    let too_hard = error(sized(9).difficulty(Difficulty::Easy).technique(Technique::XWing));
    assert_eq!(too_hard.to_string(), "no easy puzzle needs X-wing, which is rated 3.2 or more");
    assert!(matches!(
        error(sized(16).technique(Technique::XyWing)),
        Error::TechniqueUnavailable { .. }
    ));
    assert!(matches!(error(sized(4).difficulty(Difficulty::Extreme)), Error::NotFound { .. }));
    assert!(matches!(error(sized(9).timeout(Duration::ZERO)), Error::OutOfTime { .. }));
}

#[test]
fn a_relaxation_that_runs_out_of_sweeps_starts_again() {
    let method = Method::RelaxationBoxes;
    let first_run_fails = |&seed: &u64| {
        let first_seed = ChaCha8Rng::seed_from_u64(seed).next_u64();
        relaxation::full_grid(Shape::CLASSIC, method, first_seed).is_none()
    };
    let seed = (0..200).find(first_run_fails).unwrap();
    assert_sound(&Generator::new(seed).method(method).puzzle(0).unwrap());
    let hopeless = sized(25).method(method).timeout(Duration::ZERO).puzzle(0);
    assert_eq!(hopeless, Err(Error::NoFullGrid(method)));
}

#[test]
fn a_4x4_comes_in_one_level() {
    assert_eq!(Generator::levels(Shape::of_size(4).unwrap()), [Difficulty::Easy]);
    assert!(matches!(
        sized(4).difficulty(Difficulty::Medium).puzzle(0),
        Err(Error::NotFound { .. })
    ));
}

#[test]
fn variants_come_at_the_level_asked_for_with_one_solution() {
    for (&variant, level) in Variant::ALL.iter().flat_map(|variant| {
        [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].map(|level| (variant, level))
    }) {
        let puzzle = Generator::new(1).variant(variant).difficulty(level).puzzle(0).unwrap();
        let (sudoku, rules) = (puzzle.sudoku(), &puzzle.rules);
        assert_eq!(sudoku.solve(&Solver::new()).solution(), Some(&puzzle.solution.clone().into()));
        assert_eq!(sudoku.rate(&Coach::new()), Ok(puzzle.grade));
        assert_eq!((puzzle.grade.difficulty, rules.names().len()), (level, 1));
        let regions = sudoku.houses().into_iter().filter(|house| house.name.contains("region"));
        let shapes =
            rules.cages.iter().map(|cage| cage.cells.clone()).chain(regions.map(|it| it.cells));
        assert!(shapes.into_iter().all(|cells| patches::patches(cells).len() == 1));
        let caged: usize = rules.cages.iter().map(|cage| cage.cells.len()).sum();
        assert_eq!(caged == 81 && puzzle.givens.filled_count() == 0, variant == Variant::Killer);
    }
}

#[test]
fn variants_come_in_other_sizes_and_with_their_own_techniques() {
    for (variant, size) in
        [(Variant::Killer, 6), (Variant::Jigsaw, 4), (Variant::Jigsaw, 12), (Variant::X, 6)]
    {
        let puzzle = sized(size).variant(variant).puzzle(0).unwrap();
        assert_eq!(puzzle.sudoku().solve(&Solver::new()).solution(), Some(&puzzle.solution.into()));
    }
    let leftovers = Generator::new(1).technique(Technique::Leftovers);
    let puzzle = leftovers.clone().variant(Variant::Jigsaw).puzzle(0).unwrap();
    assert_eq!(puzzle.grade.technique, Some(Technique::Leftovers));
    assert!(matches!(leftovers.check(), Err(Error::TechniqueUnavailable { .. })));
    let windoku = sized(6).variant(Variant::Windoku).check();
    assert_eq!(windoku, Err(Error::VariantUnavailable { variant: Variant::Windoku, size: 6 }));
}
