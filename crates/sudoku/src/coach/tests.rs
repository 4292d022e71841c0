use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::generate::{Generator, Symmetry};
use crate::{Cell, Digits, Placement, Shape};

/// Puzzles from our generator, each with its rating and hardest technique.
fn examples() -> impl Iterator<Item = (Grid, &'static str, Technique)> {
    include_str!("examples.txt").lines().map(|line| {
        let fields: Vec<&str> = line.splitn(3, ' ').collect();
        (fields[0].parse().unwrap(), fields[1], fields[2].parse().unwrap())
    })
}

fn example(technique: Technique) -> Grid {
    examples().find(|example| example.2 == technique).unwrap().0
}

fn solution_of(puzzle: &Grid) -> Grid {
    puzzle.solve().solution().unwrap().clone()
}

/// The position on a sheet, with its candidates as pencil marks.
fn position_on(sheet: &Sheet) -> Position {
    Position::new(sheet.grid().clone()).with_candidates(sheet.candidates().to_vec()).unwrap()
}

fn assert_sound(step: &Step, sheet: &Sheet, solution: &Grid) {
    assert!(step.place.iter().all(|mark| solution.get(mark.cell) == mark.digit), "{step}");
    assert!(step.eliminate.iter().all(|mark| solution.get(mark.cell) != mark.digit), "{step}");
    let is_marked = |mark: &Placement| {
        sheet.candidates()[solution.shape().index_of(mark.cell)].contains(mark.digit)
    };
    let ends = step.links.iter().flat_map(|link| [&link.from, &link.to]);
    assert!(
        step.place.iter().chain(&step.eliminate).chain(&step.candidates).chain(ends).all(is_marked),
        "{step}"
    );
    assert!(!step.cells.is_empty() && !step.houses.is_empty(), "{step}");
    assert!(
        step.place
            .iter()
            .chain(&step.eliminate)
            .all(|mark| step.text.contains(&mark.cell.to_string())),
        "{step}"
    );
}

/// Plays the explanation, checks each step, and shows `visit` the sheet before it.
fn walk(puzzle: &Grid, mut visit: impl FnMut(&Sheet, &Step)) -> Explanation {
    let (solution, explanation) =
        (solution_of(puzzle), Coach::new().explain(&puzzle.clone().into()).unwrap());
    let mut sheet = explanation.start.clone();
    for step in &explanation.steps {
        assert_sound(step, &sheet, &solution);
        visit(&sheet, step);
        sheet.apply(step);
    }
    assert_eq!(sheet.grid(), &solution);
    explanation
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    /// The path takes one step of many, so every other use of every technique is checked at one
    /// point too.
    #[test]
    fn no_step_places_a_wrong_digit_or_removes_a_true_candidate(
        seed: u64,
        (rows, cols) in prop::sample::select(&[(3, 3), (3, 3), (3, 3), (2, 4), (4, 2)][..]),
        level in prop::sample::select(&Difficulty::ALL[2..]),
        pick: prop::sample::Index,
    ) {
        let shape = Shape::new(rows, cols).unwrap();
        let generator = Generator::new(seed).shape(shape).symmetry(Symmetry::None);
        let puzzle = generator.difficulty(level).puzzle(0).unwrap();
        let mut sheets = Vec::new();
        walk(&puzzle.givens, |sheet, step| {
            sheets.extend(step.place.is_empty().then(|| sheet.clone()));
        });
        for sheet in (!sheets.is_empty()).then(|| pick.get(&sheets)).into_iter() {
            for &technique in Technique::ALL {
                let steps = Coach::new().find(&position_on(sheet), technique).unwrap();
                steps.iter().for_each(|step| assert_sound(step, sheet, &puzzle.solution));
            }
        }
    }
}

#[test]
fn the_examples_keep_their_ratings_and_explain_agrees_with_rate() {
    for (puzzle, rating, technique) in examples() {
        let grade = Coach::new().rate(&puzzle).unwrap();
        assert_eq!(
            (grade.rating.to_string().as_str(), grade.technique),
            (rating, Some(technique)),
            "{puzzle}"
        );
        assert_eq!(walk(&puzzle, |_, _| {}).grade, grade);
    }
}

#[test]
fn a_hint_leaves_out_steps_yet_each_of_its_own_can_be_found_in_turn() {
    let mut left_out = 0;
    for (puzzle, ..) in
        examples().filter(|example| example.2.lowest_rating() < Technique::Nishio.lowest_rating())
    {
        let (mut before, mut path_length) = (None, 0_usize);
        walk(&puzzle, |sheet, step| {
            let start = before.get_or_insert_with(|| position_on(sheet)).clone();
            path_length += 1;
            if step.place.is_empty() {
                return;
            }
            let hint = Coach::new().hint(&start).unwrap();
            assert_replays(&hint);
            if hint.steps.last().unwrap().place != step.place {
                // Only a technique that is kept for hints can lead to another digit.
                let finds = |&it| !Coach::new().find(&start, it).unwrap().is_empty();
                assert!(path_length > 2 || Technique::FOR_HINTS.iter().any(finds));
            }
            left_out += path_length.saturating_sub(hint.steps.len());
            (before, path_length) = (None, 0);
        });
    }
    assert!(left_out > 20, "{left_out}");
}

fn assert_replays(hint: &Hint) {
    let mut sheet = hint.start.clone();
    for step in &hint.steps {
        // With other marks gone, the same chain may go by another name.
        let is_chain =
            |technique: &Technique| (65..75).contains(&technique.lowest_rating().tenths());
        let names = Technique::ALL.iter().chain(Technique::FOR_HINTS).filter(|&other| {
            *other == step.technique || is_chain(other) && is_chain(&step.technique)
        });
        let found: Vec<Step> = names
            .flat_map(|&name| Coach::new().find(&position_on(&sheet), name).unwrap())
            .collect();
        assert!(
            step.place.iter().all(|mark| found.iter().any(|other| other.place.contains(mark))),
            "{step}"
        );
        assert!(
            step.eliminate
                .iter()
                .all(|mark| found.iter().any(|other| other.eliminate.contains(mark))),
            "{step}"
        );
        sheet.apply(step);
    }
}

#[test]
fn each_level_of_a_hint_tells_more() {
    let hint = Coach::new().hint(&Position::new("1... ..2. .3.. ...4".parse().unwrap())).unwrap();
    assert_eq!(hint.text(Detail::Where), "Look at box 1.");
    assert_eq!(
        hint.text(Detail::Technique),
        "Look at box 1. Hidden single: A digit has only one place left in a row, column or box."
    );
    assert_eq!(
        hint.text(Detail::Step),
        "Hidden single (1.2): In box 1, the only place left for 2 is r1c2. Write 2 in r1c2."
    );
}

#[test]
fn a_wrong_digit_comes_first() {
    let position = Position::new("1... ..2. .3.. ...4".parse().unwrap());
    let position = position.with_entries(".23. .... .... ....".parse().unwrap()).unwrap();
    let hint = Coach::new().hint(&position).unwrap();
    assert_eq!(hint.text(Detail::Where), "Your digit in r1c3 is wrong. Erase it first.");
    assert!(hint.steps.is_empty());
    let explanation = Coach::new().explain(&position).unwrap();
    assert_eq!(explanation.mistakes, [Cell::new(0, 2)]);
    assert_eq!(explanation.start.grid().to_string(), "12....2..3.....4");
}

#[test]
fn pencil_marks_count_only_when_they_are_complete_and_right() {
    let puzzle = example(Technique::XWing);
    let start = |marks: Vec<Digits>| {
        Coach::new()
            .hint(&Position::new(puzzle.clone()).with_candidates(marks).unwrap())
            .unwrap()
            .start
    };
    let fresh = Coach::new().hint(&puzzle.clone().into()).unwrap().start;
    let mut marks: Vec<Digits> =
        solution_of(&puzzle).digits().iter().map(|&digit| Digits::only(digit)).collect();
    assert!(start(marks.clone()).candidates().iter().all(|digits| digits.len() <= 1));
    let blank = puzzle.digits().iter().position(|&digit| digit == 0).unwrap();
    marks[blank] = puzzle.shape().digits() - marks[blank];
    assert_eq!(start(marks), fresh);
}

#[test]
fn with_several_solutions_uniqueness_is_not_assumed_and_a_trial_says_so() {
    for technique in [Technique::UniqueRectangle, Technique::UniqueLoop, Technique::Bug] {
        let puzzle = example(technique);
        for given in puzzle.filled().take(6) {
            let mut loose = puzzle.clone();
            loose.set(given.cell, 0);
            if loose.count_solutions(2) == 1 {
                continue;
            }
            assert!(matches!(Coach::new().rate(&loose), Err(Error::SeveralSolutions(_))));
            let Explanation { unique, mut start, steps, .. } =
                Coach::new().explain(&loose.into()).unwrap();
            steps.iter().for_each(|step| start.apply(step));
            assert!(!unique && start.grid().is_solved());
            assert!(steps.iter().all(|step| step.technique != technique));
            assert!(steps.iter().any(|step| step.technique == Technique::Trial
                && step.text.contains("several solutions")));
        }
    }
}

#[test]
fn full_impossible_and_timed_out_puzzles_have_their_own_answers() {
    let full: Grid = "1243342143122134".parse().unwrap();
    assert_eq!(
        Coach::new().hint(&full.clone().into()).unwrap().text(Detail::Step),
        "The puzzle is solved."
    );
    assert_eq!(Coach::new().rate(&full), Ok(Grade::default()));
    let clash: Grid = "1..1 .... .... ....".parse().unwrap();
    assert_eq!(Coach::new().explain(&clash.into()).unwrap_err().status(), "none");
    assert_eq!(
        Coach::new().timeout(Duration::ZERO).rate(&example(Technique::Chain)),
        Err(Error::GaveUp)
    );
}

#[test]
fn large_grids_get_locked_candidates_and_subsets() {
    for (size, technique) in [(12, Technique::NakedPair), (16, Technique::Pointing)] {
        let puzzle = Generator::new(1)
            .shape(Shape::of_size(size).unwrap())
            .technique(technique)
            .puzzle(0)
            .unwrap();
        assert_eq!(walk(&puzzle.givens, |_, _| {}).grade.technique, Some(technique));
    }
}

#[test]
fn names_parse_in_any_spelling() {
    for &technique in Technique::ALL {
        assert_eq!(technique.name().to_uppercase().replace(' ', "_").parse(), Ok(technique));
    }
    let error = "fiendish".parse::<Difficulty>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "\"fiendish\" is not a difficulty: choose from easy, medium, hard, expert, extreme"
    );
}

#[test]
fn entries_that_are_possible_only_apart_are_the_same_mistake_to_check_and_coach() {
    let position = Position::new("1...............".parse().unwrap());
    let position = position.with_entries(".2....3.........".parse().unwrap()).unwrap();
    let mistakes = Solver::new().check(&position).mistakes;
    assert_eq!(mistakes, [Cell::new(1, 2)]);
    assert_eq!(Coach::new().hint(&position).unwrap().mistakes, mistakes);
    assert_eq!(Coach::new().explain(&position).unwrap().mistakes, mistakes);
}

#[test]
fn a_puzzle_with_no_solution_is_diagnosed_alike_by_check_and_coach() {
    let position = Position::new("1..1 .... .... ....".parse().unwrap());
    let error = Coach::new().hint(&position).unwrap_err();
    assert_eq!(Solver::new().check(&position).diagnosis.as_ref(), Some(error.diagnosis()));
    let json = serde_json::to_value(error.diagnosis()).unwrap();
    assert_eq!(json["cells"], serde_json::json!(["r1c1", "r1c4"]));
    assert_eq!((&json["kind"], &json["headline"]), (&"clashes".into(), &"no solution".into()));
}

#[test]
fn a_step_says_what_it_rules_out_and_which_eliminations_it_needs() {
    let (mut eliminated, mut singles_after_eliminations) = (Vec::new(), 0);
    walk(&example(Technique::XWing), |sheet, step| {
        let shape = sheet.grid().shape();
        let mut rivals = Vec::new();
        for &Placement { cell, digit } in &step.place {
            let marked = |peer: &Cell| sheet.candidates()[shape.index_of(*peer)].contains(digit);
            rivals.extend(shape.peers(cell).filter(marked).map(|cell| Placement { cell, digit }));
        }
        rivals.sort();
        assert_eq!(step.rules_out, rivals);
        assert!(step.relies_on.iter().all(|mark| eliminated.contains(mark)), "{step}");
        assert!(step.areas.iter().all(|area| area.cells.len() == shape.size()));
        if step.technique == Technique::HiddenSingle {
            let (digit, grid) = (step.place[0].digit, sheet.grid());
            let is_open =
                |cell: &&Cell| grid.get(**cell) == 0 && grid.allowed(**cell).contains(digit);
            let seems_open = step.areas[0].cells.iter().filter(is_open).count();
            assert_eq!(step.needs_candidates, seems_open > 1, "{step}");
            singles_after_eliminations += usize::from(step.needs_candidates);
        }
        eliminated.extend(&step.eliminate);
    });
    assert!(singles_after_eliminations > 0);
}

#[test]
fn memory_and_sieves_change_no_step() {
    for (puzzle, ..) in examples().filter(|it| it.2 != Technique::DynamicWithPatterns) {
        let mut board = board::Board::new(&puzzle, true);
        let step = |board: &board::Board, is_plain| {
            ladder::easiest(board, Search { is_plain, ..Search::default() }, u8::MAX)
        };
        while let Some(quick) = step(&board, false) {
            assert_eq!(format!("{:?}", Some(&quick)), format!("{:?}", step(&board, true)));
            quick.apply(&mut board);
        }
        assert!(board.is_full(), "{puzzle}");
    }
}
