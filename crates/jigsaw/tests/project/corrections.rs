//! Corrections, undo and built pieces.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use unpuzzle_jigsaw::guide::Direction;
use unpuzzle_jigsaw::project::Lift::{Allow, Refuse};

use super::*;

/// Pieces that are much alike, with some lost: there are holes, doubts and several groups.
static HARD: LazyLock<Jigsaw> = LazyLock::new(|| {
    let scene = SceneBuilder::new(5, 7).face(Face::White).variation(0.6).lost(9).piece_pixels(60);
    let mut jigsaw = Jigsaw::from_photos(&files_of(&scene.build()), &Silent).unwrap().0;
    jigsaw.solve(&Silent).unwrap();
    let report = jigsaw.report();
    assert!(!report.complete && jigsaw.steps().len() >= 12, "{:?}", report.summary);
    jigsaw
});

fn reopened(jigsaw: &Jigsaw) -> Jigsaw {
    Jigsaw::from_json(&jigsaw.to_json()).unwrap()
}

fn edited(jigsaw: &Jigsaw, edit: impl FnOnce(&mut Value)) -> Jigsaw {
    let mut json = serde_json::from_slice(&jigsaw.to_json()).unwrap();
    edit(&mut json);
    Jigsaw::from_json(json.to_string().as_bytes()).unwrap()
}

/// The pieces that are not in the spot that they had.
fn moved(before: &Jigsaw, after: &Jigsaw) -> Vec<usize> {
    let after = spots(after);
    let mut gone: Vec<usize> =
        spots(before).iter().filter(|was| !after.contains(was)).map(|was| was.0).collect();
    gone.sort_unstable();
    gone
}

fn sorted<const N: usize>(mut pieces: [usize; N]) -> Vec<usize> {
    pieces.sort_unstable();
    pieces.to_vec()
}

fn build(jigsaw: &mut Jigsaw, count: usize) -> Vec<usize> {
    let pieces: Vec<usize> = jigsaw.steps().iter().take(count).map(|step| step.piece).collect();
    jigsaw.set_built(&pieces, true).unwrap();
    pieces
}

#[test]
fn after_any_edits_as_many_undos_give_back_each_result_exactly() {
    for seed in 0..8 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut jigsaw = if seed % 2 == 0 { SOLVED.2.clone() } else { HARD.clone() };
        let mut earlier = Vec::new();
        while earlier.len() < 6 {
            let (before, steps) = (jigsaw.clone(), jigsaw.steps());
            let [a, b] = [(); 2].map(|()| &steps[random.random_range(0..steps.len())]);
            let other = a.leans_on.map_or(b.piece, |neighbour| neighbour.piece);
            let lift = if random.random() { Allow } else { Refuse };
            let outcome = match random.random_range(0..7) {
                0 | 1 => jigsaw.place(a.piece, b.spot, None, lift, &Silent),
                2 | 3 => jigsaw.reject(a.piece, other, lift, &Silent),
                4 => jigsaw.remove_piece(a.piece, lift, &Silent),
                5 => jigsaw.set_built(&[a.piece, other], true),
                _ => {
                    jigsaw.set_view(View::new(random.random_range(0..4), random.random()));
                    Ok(())
                }
            };
            assert!(outcome.is_ok() || jigsaw == before, "a refusal changes nothing");
            assert!(lift == Allow || jigsaw.to_lift().len() <= before.to_lift().len());
            if jigsaw.decisions().len() > before.decisions().len() {
                earlier.push(before);
            }
            jigsaw = reopened(&jigsaw);
        }
        let built = jigsaw.built().clone();
        for before in earlier.iter().rev() {
            jigsaw.set_view(before.view());
            jigsaw.undo(Allow, &Silent).unwrap();
            jigsaw = reopened(&jigsaw);
            assert_eq!(jigsaw.assembly(), before.assembly(), "seed {seed}");
        }
        assert_eq!(jigsaw.built(), &built, "undo does not untick");
    }
}

#[test]
fn undo_keeps_the_view_and_works_with_little_or_no_history() {
    let mut expected = SOLVED.2.clone();
    let mut jigsaw = expected.clone();
    jigsaw.place(piece_at(&jigsaw, 1, 1), spot(2, 3), None, Allow, &Silent).unwrap();
    jigsaw.set_view(View::new(1, true));
    expected.set_view(View::new(1, true));
    let histories: [fn(&mut Value); 4] = [
        |_| {},
        |json| json["history"][0]["transforms"] = json!(""),
        |json| json["history"][0]["cells"] = json!("AAAA"),
        |json| drop(json.as_object_mut().unwrap().remove("history").unwrap()),
    ];
    for history in histories {
        let mut jigsaw = edited(&jigsaw, history);
        jigsaw.undo(Refuse, &Silent).unwrap();
        assert_eq!(spots(&jigsaw), spots(&expected));
        let centre = |jigsaw: &Jigsaw| Layout::of(jigsaw).pieces[0].centre;
        assert!(centre(&jigsaw).distance(centre(&expected)) < 2.0);
    }
}

#[test]
fn a_correction_moves_only_the_pieces_that_it_concerns() {
    let solved = &SOLVED.2;
    let (a, b) = (piece_at(solved, 1, 1), piece_at(solved, 2, 3));
    let mut jigsaw = solved.clone();
    jigsaw.place(a, spot(2, 3), None, Refuse, &Silent).unwrap();
    assert_eq!(moved(solved, &jigsaw), sorted([a, b]));

    let joins = |jigsaw: &Jigsaw| -> Vec<Vec<usize>> {
        let of = |step: &guide::Step| step.neighbours.map(|n| Some(sorted([step.piece, n?])));
        jigsaw.steps().iter().flat_map(of).flatten().collect()
    };
    for join in joins(&HARD).iter().step_by(4) {
        let mut jigsaw = HARD.clone();
        jigsaw.reject(join[0], join[1], Refuse, &Silent).unwrap();
        let kept = joins(&jigsaw);
        let lost = joins(&HARD).iter().filter(|join| !kept.contains(join)).count();
        assert!(!kept.contains(join) && lost <= 8, "{lost} joins lost: more than two pieces have");
    }
}

#[test]
fn built_pieces_move_only_with_consent_and_are_then_to_be_lifted() {
    let mut jigsaw = SOLVED.2.clone();
    let (corner, next) = (piece_at(&jigsaw, 0, 0), piece_at(&jigsaw, 0, 1));
    for (built, other) in [(corner, next), (next, corner)] {
        let mut jigsaw = jigsaw.clone();
        jigsaw.set_built(&[built], true).unwrap();
        jigsaw.reject(corner, next, Refuse, &Silent).unwrap();
        assert_eq!(moved(&SOLVED.2, &jigsaw), [other], "the piece that is not built gives way");
    }

    build(&mut jigsaw, 10);
    let (built, unbuilt) = (piece_at(&jigsaw, 1, 1), piece_at(&jigsaw, 2, 3));
    let refusal = jigsaw.place(unbuilt, spot(1, 1), None, Refuse, &Silent);
    assert!(matches!(refusal, Err(ProjectError::WouldMoveBuilt(pieces)) if pieces == [built]));
    jigsaw.place(unbuilt, spot(1, 1), None, Allow, &Silent).unwrap();
    assert_eq!(reopened(&jigsaw).report().lift, [built + 1]);
    assert_eq!(jigsaw.steps().iter().filter(|step| step.built).count(), 9);

    let mut undone = jigsaw.clone();
    undone.undo(Refuse, &Silent).unwrap();
    assert_eq!((undone.to_lift().len(), undone.built().len()), (0, 10), "it never left the table");

    jigsaw.acknowledge_lift();
    assert_eq!((jigsaw.to_lift().len(), jigsaw.built().len()), (0, 9));
    jigsaw.set_built(&[unbuilt], true).unwrap();
    assert!(matches!(jigsaw.undo(Refuse, &Silent), Err(ProjectError::WouldMoveBuilt(_))));
    jigsaw.undo(Allow, &Silent).unwrap();
    assert!(jigsaw.to_lift() == [unbuilt] && jigsaw.built().contains(&unbuilt));
}

#[test]
fn solving_again_leaves_wrongly_built_pieces_in_place_and_names_them() {
    let mut jigsaw = SOLVED.2.clone();
    let (a, b) = (piece_at(&jigsaw, 1, 1), piece_at(&jigsaw, 2, 3));
    jigsaw.place(a, spot(2, 3), None, Allow, &Silent).unwrap();
    jigsaw.place(b, spot(1, 1), None, Allow, &Silent).unwrap();
    let mut jigsaw = edited(&jigsaw, |json| json["decisions"] = json!([]));
    build(&mut jigsaw, 20);
    let before = jigsaw.clone();
    jigsaw.solve(&Silent).unwrap();
    assert_eq!((moved(&before, &jigsaw), jigsaw.misbuilt()), (vec![], sorted([a, b])));
    jigsaw.rearrange(Allow, &Silent).unwrap();
    assert_eq!((moved(&SOLVED.2, &jigsaw), jigsaw.to_lift()), (vec![], sorted([a, b])));
    assert!(jigsaw.misbuilt().is_empty());
}

#[test]
fn an_added_photo_moves_no_built_piece() {
    let mut stored = StoredJigsaw::create(Arc::new(MemoryStore::default())).unwrap();
    stored.add_photos(&SOLVED.1[..1], &Silent).unwrap();
    stored.edit(&Silent, |jigsaw| jigsaw.solve(&Silent)).unwrap();
    let built = stored.edit(&Silent, |jigsaw| Ok(build(jigsaw, 10))).unwrap();
    stored.add_photos(&SOLVED.1[1..], &Silent).unwrap();
    let (report, steps) = (stored.jigsaw().report(), stored.jigsaw().steps());
    assert!(report.lift.is_empty() && !built.is_empty());
    assert!(steps.iter().filter(|step| step.built).map(|step| step.piece).eq(built));
    assert_eq!(report.complete, report.misbuilt.is_empty(), "only wrong joins are in the way");
    stored.edit(&Silent, |jigsaw| jigsaw.rearrange(Allow, &Silent)).unwrap();
    let rearranged = stored.jigsaw().report();
    assert_eq!((rearranged.complete, rearranged.lift), (true, report.misbuilt));
}

#[test]
fn every_candidate_can_be_placed() {
    let mut jigsaw = SOLVED.2.clone();
    build(&mut jigsaw, 5);
    jigsaw.place(piece_at(&jigsaw, 3, 3), spot(3, 3), None, Refuse, &Silent).unwrap();
    let at = |row, col| jigsaw.candidates_at(spot(row, col), 20).unwrap();
    assert_eq!(at(3, 3).len(), 1, "the decision holds this spot");
    let for_piece = jigsaw.candidates_for(piece_at(&jigsaw, 2, 1), 20).unwrap();
    assert!(at(2, 1).len() > 5 && for_piece.len() > 5);
    for choice in [at(2, 1), for_piece].concat() {
        let turn = Some(choice.turn);
        jigsaw.clone().place(choice.piece, choice.spot, turn, Refuse, &Silent).unwrap();
    }
}

#[test]
fn after_turning_in_mid_build_the_steps_go_on_from_what_stands() {
    let mut jigsaw = SOLVED.2.clone();
    let order = spots(&jigsaw);
    let built = build(&mut jigsaw, 7);
    assert_eq!(spots(&jigsaw), order, "following the steps does not reorder them");
    for turns in 0..4 {
        jigsaw.set_view(View::new(turns, false));
        let steps = jigsaw.steps();
        assert!(steps.iter().filter(|step| step.built).map(|step| step.piece).eq(built.clone()));
        for (index, step) in steps.iter().enumerate().skip(1) {
            let neighbour = step.leans_on.unwrap();
            let there = steps[..index].iter().find(|laid| laid.piece == neighbour.piece).unwrap();
            let (here, there) = (step.spot.cell, there.spot.cell);
            let expected = match (there.row - here.row, there.col - here.col) {
                (-1, 0) => Direction::Above,
                (0, 1) => Direction::Right,
                (1, 0) => Direction::Below,
                (0, -1) => Direction::Left,
                offset => panic!("{offset:?} is no neighbour"),
            };
            assert_eq!(neighbour.direction, expected);
            let is_last = neighbour.piece == steps[index - 1].piece;
            assert!(is_last || !step.put.contains("the last piece"));
        }
    }
}
