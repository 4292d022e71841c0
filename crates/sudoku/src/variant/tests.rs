use fearless_simd::Level;
use serde_json::{Value, json};

use super::engine::{Engine, Stage};
use super::random::{mixes, puzzle};
use super::tally::Tally;
use super::*;
use crate::generate::{Generator, Variant};
use crate::levels::levels;
use crate::{Cell, Diagnosis, Grid, Method, Position, Shape, Solver};

fn made(givens: &str, rules: Value) -> Result<Sudoku, Error> {
    Sudoku::new(givens.parse()?, serde_json::from_value(rules).unwrap())
}

fn blank(size: usize) -> String {
    ".".repeat(size * size)
}

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

#[test]
fn the_engine_agrees_with_the_oracle_on_every_rule() {
    let (engine, oracle) = (Solver::new(), Solver::new().method(Method::Backtracking));
    for fields in mixes() {
        let (mut counts, mut is_used) = (Vec::new(), false);
        for seed in 0..9 {
            let (mut sudoku, solution) = puzzle(fields, seed, 0.28 + 0.02 * seed as f64);
            assert!(sudoku.with_givens(solution.clone()).unwrap().is_solved(), "{sudoku:?}");
            is_used |= fields.iter().all(|field| sudoku.rules().names().contains(field));
            if seed % 3 == 0 {
                // A wrong given that repeats nothing, so that only the rules can find it.
                let open = sudoku.frame().cells().zip(sudoku.plain_candidates());
                let wrong =
                    open.filter(|_| !sudoku.frame().is_samurai()).find_map(|(cell, set)| {
                        let digit = set.iter().find(|&digit| digit != solution.get(cell))?;
                        Some(crate::Placement { cell, digit })
                    });
                wrong.into_iter().for_each(|wrong| sudoku.correct(wrong).unwrap());
            }
            let count = sudoku.count(&engine, 30);
            assert_eq!(count, sudoku.count(&oracle, 30), "{sudoku:?}");
            // These puzzles are too easy to reach the engine's later stages by themselves.
            let plain = [Stage::Sums, Stage::Learning].map(|stage| (stage, Level::new()));
            for (stage, level) in levels().into_iter().map(|it| (Stage::Lanes, it)).chain(plain) {
                let (model, mut tally) = (sudoku.model(false), Tally::new(&engine, 30));
                let mut later = Engine::new(&model);
                later.level = level;
                later.search_from(stage, sudoku.givens().digits(), &mut tally);
                assert_eq!(tally.count(), count, "{sudoku:?}");
            }
            if let Outcome::Unique(found) | Outcome::Multiple(found, _) = sudoku.solve(&engine) {
                assert!(sudoku.with_givens(found).unwrap().is_solved(), "{sudoku:?}");
            }
            counts.push(count.solutions);
        }
        assert!(is_used && counts.iter().any(|&count| count > 0), "{fields:?}: {counts:?}");
    }
}

#[test]
fn empty_grids_have_the_known_numbers_of_solutions() {
    let count = |size, rules| made(&blank(size), rules).unwrap().count(&Solver::new(), 1 << 20);
    assert_eq!(count(4, json!({"diagonals": true})).solutions, 48);
    assert_eq!(count(4, json!({"anti_knight": true})).solutions, 24);
    assert_eq!(count(4, json!({"anti_king": true})).solutions, 0);
    assert_eq!(count(6, json!({"non_consecutive": true})).solutions, 48);
    // Latin squares.
    assert_eq!(count(4, json!({"regions": "aaaabbbbccccdddd"})).solutions, 576);
    assert_eq!(count(5, json!({"regions": "aaaaabbbbbcccccdddddeeeee"})).solutions, 161_280);
}

#[test]
fn rules_survive_json_and_unknown_ones_are_refused_by_name() {
    for fields in mixes() {
        let (sudoku, _) = puzzle(fields, 1, 0.5);
        let written = serde_json::to_value(sudoku.rules()).unwrap();
        assert_eq!(written.as_object().unwrap().len(), sudoku.rules().names().len());
        let givens = Filling::parse_in(sudoku.frame(), &sudoku.givens().to_string()).unwrap();
        assert_eq!(Sudoku::new(givens, serde_json::from_value(written).unwrap()), Ok(sudoku));
    }
    let error = serde_json::from_value::<Rules>(json!({"renban": []})).unwrap_err();
    assert!(error.to_string().contains("renban"));
}

#[test]
fn rules_that_do_not_fit_are_refused_with_the_cause() {
    let refusal = |size, rules| made(&blank(size), rules).unwrap_err().to_string();
    for (size, rules, message) in [
        (5, json!({}), "regions: a 5x5 grid has no boxes, so it needs regions"),
        (4, json!({"regions": "AAAB"}), "regions: there are 4 letters for 16 cells"),
        (
            4,
            json!({"regions": "AAAAABBBCCCCDDDD"}),
            "regions: the one at r1c1 must have 4 cells, not 5",
        ),
        (
            4,
            json!({"cages": [{"sum": 8, "cells": ["r1c1", "r1c2"]}]}),
            "cages: the one at r1c1 can add up to between 3 and 7, not 8",
        ),
        (4, json!({"cages": [{"cells": []}]}), "cages: one has no cells"),
        (4, json!({"x": [["r1c1", "r1c1"]]}), "x: the one at r1c1 has r1c1 twice"),
        (4, json!({"odd": ["r5c1"]}), "odd: r5c1 is outside the grid"),
        (6, json!({"windoku": true}), "windoku: the grid must be 4x4, 9x9, 16x16 or 25x25"),
        (4, json!({"sandwich": {"rows": [2]}}), "sandwich: rows has 1 sums for 4 lines"),
    ] {
        assert_eq!(refusal(size, rules), message);
    }
    assert!(refusal(21, json!({"layout": "samurai"})).starts_with("layout: "));
}

#[test]
fn a_puzzle_without_rules_is_classic() {
    let grid: Grid = "1... ..2. .3.. ...4".parse().unwrap();
    let entries: Grid = ".23. .... .... ....".parse().unwrap();
    let position = Position::new(grid.clone()).with_entries(entries).unwrap();
    let (sudoku, solver) = (Sudoku::from(position.clone()), Solver::new());
    assert_eq!(sudoku.classic().as_ref(), Some(&position));
    assert_eq!(sudoku.check(&solver), solver.check(&position));
    let boxes = made(&grid.to_string(), json!({"regions": "1122112233443344"})).unwrap();
    assert_eq!(boxes.classic_givens(), Some(&grid));
    let x = made(&grid.to_string(), json!({"diagonals": true})).unwrap();
    let outcomes = Sudoku::solve_all(&[&x, &sudoku, &x], &solver);
    assert_eq!(outcomes, [Outcome::None, grid.solve().into(), Outcome::None]);
}

#[test]
fn a_samurai_prints_its_gaps_and_shares_its_corner_boxes() {
    let line = Filling::empty(Frame::SAMURAI).to_string();
    assert_eq!((&line[..21], line.matches('.').count()), (".........---.........", 369));
    let sudoku = made(&line, json!({})).unwrap();
    assert_eq!((sudoku.rules().layout, sudoku.houses().len()), (Some(Layout::Samurai), 131));
    assert_eq!(sudoku.peers()[Frame::SAMURAI.index_of(Cell::new(7, 7))].len(), 32);
    assert_eq!(line.replacen('.', "-", 1).parse::<Filling>(), Err(Error::Outline));
}

#[test]
fn checks_and_diagnoses_name_the_cells() {
    let (solver, rules) =
        (Solver::new(), json!({"cages": [{"sum": 3, "cells": ["r1c1", "r1c2"]}]}));
    let broken = made("13.. .... .... ....", rules.clone()).unwrap().check(&solver).diagnosis;
    let broken = broken.unwrap();
    assert_eq!(broken.to_string(), "no solution: a rule is broken: the cage at r1c1 adds up to 3");
    assert_eq!(broken.cells(), cells("r1c1 r1c2"));

    let hidden = made("..1. .... .... ...2", rules.clone()).unwrap();
    assert_eq!(hidden.check(&solver).diagnosis, Some(Diagnosis::WrongGiven(cells("r1c3"))));

    let sudoku = made(&blank(4), rules).unwrap();
    let played = sudoku.with_entries("..1. .... .... ...2".parse().unwrap()).unwrap();
    assert_eq!(played.check(&solver).mistakes, cells("r1c3"));
    assert!(played.clashes().is_empty());

    let x = made("1... .... .... ...1", json!({"diagonals": true})).unwrap();
    assert_eq!(x.clashes()[0].to_string(), "r1c1 and r4c4 both hold 1 in the falling diagonal");
}

#[test]
fn a_wrong_sum_is_among_the_suspects() {
    let small = Generator::new(1).shape(Shape::of_size(6).unwrap());
    let killer = small.variant(Variant::Killer).puzzle(0).unwrap();
    let mut rules = killer.rules.clone();
    let cage = rules.cages.iter_mut().find(|cage| cage.cells.len() == 2).unwrap();
    let wrong = if cage.sum == Some(7) { 8 } else { 7 };
    cage.sum = Some(wrong);
    let name = format!("the {wrong} cage at {}", cage.cells[0]);
    let misread = killer.sudoku().with_rules(rules).unwrap();
    let diagnosis = misread.check(&Solver::new()).diagnosis.unwrap();
    assert!(matches!(diagnosis, Diagnosis::WrongClue(_)), "{diagnosis}");
    assert!(diagnosis.to_string().contains(&name), "{diagnosis}");
}

#[test]
fn a_search_ends_when_its_steps_or_its_time_run_out() {
    let sudoku = made(&blank(9), json!({"diagonals": true})).unwrap();
    let by_steps = sudoku.count(&Solver::new().steps(1000), u64::MAX);
    assert!(by_steps.gave_up && by_steps.solutions > 0);
    assert_eq!(by_steps, sudoku.count(&Solver::new().steps(1000), u64::MAX));
    assert!(sudoku.count(&Solver::new().timeout(std::time::Duration::ZERO), u64::MAX).gave_up);
}
