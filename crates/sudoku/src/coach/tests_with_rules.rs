use super::*;
use crate::generate::{Generator, Variant};
use crate::variant::random::{mixes, puzzle};
use crate::variant::{Filling, Sudoku};
use crate::{Digits, Placement};

/// Adds digits of the solution until it is the only one.
fn made_unique(mut sudoku: Sudoku, solution: &Filling) -> Sudoku {
    while let Some(&cell) = sudoku.solve(&Solver::new()).differing_cells().first() {
        sudoku.correct(Placement { cell, digit: solution.get(cell) }).unwrap();
    }
    sudoku
}

fn play(steps: &[Step], mut sheet: Sheet, solution: &Filling) -> Sheet {
    for step in steps {
        assert!(step.place.iter().all(|mark| solution.get(mark.cell) == mark.digit), "{step}");
        let mut struck = step.eliminate.iter().chain(&step.rules_out);
        assert!(struck.all(|mark| solution.get(mark.cell) != mark.digit), "{step}");
        for mark in step.place.iter().chain(&step.eliminate) {
            let index = solution.frame().index_of(mark.cell);
            assert!(sheet.candidates()[index].contains(mark.digit), "{step}");
            assert!(step.text.contains(&mark.cell.to_string()), "{step}");
        }
        assert!(!step.areas.is_empty() && !step.cells.is_empty(), "{step}");
        sheet.apply(step);
    }
    sheet
}

/// Checks the explanation, and a hint from each place where it stops to eliminate.
fn techniques_of(sudoku: &Sudoku, solution: &Filling) -> Vec<Technique> {
    let Explanation { start, steps, grade, .. } = sudoku.explain(&Coach::new()).unwrap();
    assert_eq!(start.candidates(), sudoku.plain_candidates());
    assert_eq!(play(&steps, start.clone(), solution).filling(), solution);
    assert_eq!(sudoku.rate(&Coach::new()), Ok(grade));
    for done in (0..steps.len()).filter(|&done| steps[done].place.is_empty()).step_by(5) {
        let sheet = play(&steps[..done], start.clone(), solution);
        let played = sudoku.clone().with_entries(sheet.filling().clone()).unwrap();
        let played = played.with_candidates(sheet.candidates().to_vec()).unwrap();
        let hint = played.hint(&Coach::new()).unwrap();
        assert_eq!(hint.start, sheet);
        assert_eq!(hint.steps.last().unwrap().place.len(), 1);
        play(&hint.steps, hint.start, solution);
    }
    steps.iter().map(|step| step.technique).collect()
}

#[test]
fn under_no_rule_does_a_step_or_a_hint_remove_a_digit_of_the_solution() {
    let mut used = Vec::new();
    for fields in mixes() {
        for seed in 0..4 {
            let (sudoku, solution) = puzzle(fields, seed, 0.0);
            used.extend(techniques_of(&made_unique(sudoku, &solution), &solution));
        }
    }
    for &variant in Variant::ALL {
        for made in
            Generator::new(1).variant(variant).difficulty(Difficulty::Expert).puzzles(0..3).unwrap()
        {
            used.extend(techniques_of(&made.sudoku(), &made.solution.into()));
        }
    }
    assert_eq!(Technique::FOR_RULES.iter().find(|technique| !used.contains(technique)), None);
}

#[test]
fn a_killer_hint_names_the_cage_and_starts_from_partial_pencil_marks() {
    let rules = serde_json::json!({"cages": [
        {"sum": 3, "cells": ["r1c1", "r1c2"]},
        {"sum": 5, "cells": ["r3c1", "r3c2"]},
    ]});
    let sudoku =
        Sudoku::new(".... .... .... ..3.".parse().unwrap(), serde_json::from_value(rules).unwrap());
    let sudoku = sudoku.unwrap();
    let Explanation { steps, .. } = sudoku.explain(&Coach::new()).unwrap();
    assert_eq!(
        steps[0].text,
        "The 3 cage at r1c1 needs 3 from r1c1 and r1c2. With no digit twice in the cage, that is \
         1+2. Remove 3 and 4 from r1c1 and r1c2."
    );
    assert_eq!((&steps[0].areas[0].name[..], steps[0].houses.len()), ("the 3 cage at r1c1", 0));

    let start = |first: &[u8]| {
        let mut marks = vec![Digits::NONE; 16];
        marks[0] = first.iter().copied().collect();
        let marked = sudoku.clone().with_candidates(marks).unwrap();
        marked.hint(&Coach::new()).unwrap().start.candidates()[0]
    };
    assert_eq!(start(&[1, 2]).len(), 2);
    assert_eq!(start(&[3, 4]).len(), 4);
}

#[test]
fn only_hints_use_the_techniques_that_are_kept_for_them() {
    let (mut hinted, mut on_offer) = (Vec::new(), Vec::new());
    for made in Generator::new(1).difficulty(Difficulty::Expert).puzzles(0..30).unwrap() {
        let (coach, solution) = (Coach::new(), Filling::from(made.solution));
        let Explanation { mut start, steps, .. } = coach.explain(&made.givens.into()).unwrap();
        for step in &steps {
            assert!(!Technique::FOR_HINTS.contains(&step.technique));
            if step.rating.difficulty() >= Difficulty::Hard {
                let position = Position::new(start.grid().clone());
                let position = position.with_candidates(start.candidates().to_vec()).unwrap();
                hinted.extend(coach.hint(&position).unwrap().steps.iter().map(|it| it.technique));
                let find = |&technique| coach.find(&position, technique).unwrap();
                for found in Technique::FOR_HINTS.iter().flat_map(find) {
                    on_offer.push(found.technique);
                    play(&[found], start.clone(), &solution);
                }
            }
            start.apply(step);
        }
    }
    // The other two are seldom the easiest step.
    assert!(hinted.contains(&Technique::WWing));
    assert_eq!(Technique::FOR_HINTS.iter().find(|technique| !on_offer.contains(technique)), None);
}
