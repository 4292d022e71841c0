use std::ops::ControlFlow;

use super::{Cause, Stall, demonstration};
use crate::{Grid, Method, Outcome, Solver};

const METHODS: [Method; 3] = [Method::Relaxation, Method::RelaxationCells, Method::RelaxationBoxes];

/// The outcome, and each stall with the probabilities at that sweep.
fn run(method: Method, puzzle: &Grid) -> (Outcome, Vec<(Stall, Vec<f32>)>) {
    let mut stalls = Vec::new();
    let outcome = Solver::new().method(method).sweeps(6000).watch(puzzle, |sweep| {
        stalls.extend(sweep.stall().map(|stall| (stall, sweep.probabilities())));
        ControlFlow::Continue(())
    });
    (outcome, stalls)
}

#[test]
fn each_method_solves_its_demonstration_from_the_first_start() {
    for method in METHODS {
        let puzzle = demonstration(method);
        let Outcome::Unique(solution) = puzzle.solve() else { panic!("{method}") };
        let (outcome, stalls) = run(method, &puzzle);
        assert_eq!((outcome.solution(), stalls.len()), (Some(&solution), 0), "{method}");
    }
}

#[test]
fn cells_stall_where_their_likeliest_digits_clash() {
    let puzzle = demonstration(Method::Relaxation);
    let (outcome, stalls) = run(Method::RelaxationCells, &puzzle);
    let [(stall, probabilities)] = &stalls[..] else { panic!("{stalls:?}") };
    assert_eq!((outcome, stall.cause), (Outcome::GaveUp, Cause::Settled));
    let likeliest = |cell| {
        let own = &probabilities[puzzle.shape().index_of(cell) * 9..][..9];
        (0..9).max_by(|&a, &b| own[a].total_cmp(&own[b]))
    };
    let clashes = |cell| puzzle.shape().peers(cell).any(|peer| likeliest(peer) == likeliest(cell));
    let clashing: Vec<_> = puzzle.shape().cells().filter(|&cell| clashes(cell)).collect();
    assert_eq!(stall.cells, clashing);
}

#[test]
fn boxes_stall_for_want_of_room_or_on_a_clash() {
    let cases = [
        (Cause::NoRoom, "12.. ..3. .... ....".parse().unwrap(), "no room for 2 in box 2"),
        (Cause::Settled, demonstration(Method::Relaxation), "both hold"),
    ];
    for (cause, puzzle, words) in cases {
        let (_, stalls) = run(Method::RelaxationBoxes, &puzzle);
        let mut of_cause = stalls.iter().filter(|(stall, _)| stall.cause == cause).peekable();
        assert!(of_cause.peek().is_some(), "{cause:?}");
        assert!(of_cause.clone().all(|(stall, _)| !stall.cells.is_empty()));
        assert!(of_cause.any(|(stall, _)| stall.text.contains(words)));
    }
}

#[test]
fn every_method_names_cells_on_a_puzzle_without_a_solution() {
    for method in METHODS {
        let (_, stalls) = run(method, &"12.. ..3. .... ...3".parse().unwrap());
        assert!(!stalls.is_empty() && stalls.iter().all(|(stall, _)| !stall.cells.is_empty()));
    }
}
