//! The solver from end to end, on generated scenes.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use unpuzzle_vision::{Cancelled, Observer, Point, Rgb, RgbImage, Silent, draw, polygon};

use crate::assemble::{Ranker, mend, reassemble};
use crate::decision::Constraints;
use crate::scene::{Face, Scene, SceneBuilder, TruePiece};
use crate::*;

pub fn scene(rows: usize, cols: usize) -> SceneBuilder {
    SceneBuilder::new(rows, cols).piece_pixels(64)
}

pub fn cut(scene: &Scene) -> Vec<Piece> {
    (0..scene.photo_count())
        .flat_map(|index| find_pieces(&scene.photo(index), index, &Silent).unwrap().pieces)
        .collect()
}

/// True outlines stand in for tracing, which is slow.
pub fn outlined(scene: &Scene) -> Vec<Piece> {
    let photos: Vec<RgbImage> = (0..scene.photo_count()).map(|i| scene.photo(i)).collect();
    let piece = |truth: &TruePiece| {
        Piece::from_outline(&photos[truth.photo], truth.photo, &truth.outline).unwrap()
    };
    scene.pieces().iter().map(piece).collect()
}

fn truth_of<'a>(scene: &'a Scene, piece: &Piece) -> &'a TruePiece {
    let inside = |truth: &&TruePiece| {
        truth.photo == piece.photo() && polygon::contains(piece.outline(), truth.centre)
    };
    scene.pieces().iter().find(inside).expect("every piece found is a real one")
}

/// How many neighbours in the result are true ones, and how many are not.
pub fn joins(scene: &Scene, pieces: &[Piece], assembly: &Assembly) -> (usize, usize) {
    let placed: Vec<_> = pieces
        .iter()
        .zip(&assembly.placements)
        .filter_map(|(piece, at)| Some((truth_of(scene, piece), at.as_ref()?)))
        .collect();
    let pairs =
        placed.iter().enumerate().flat_map(|(i, a)| placed[..i].iter().map(move |b| (a, b)));
    let neighbours = pairs.filter(|(a, b)| {
        a.1.group == b.1.group && a.1.row.abs_diff(b.1.row) + a.1.col.abs_diff(b.1.col) == 1
    });
    let (right, wrong): (Vec<_>, Vec<_>) =
        neighbours.partition(|(a, b)| a.0.row.abs_diff(b.0.row) + a.0.col.abs_diff(b.0.col) == 1);
    (right.len(), wrong.len())
}

fn assert_solved(builder: SceneBuilder, rows: usize, cols: usize) -> (Vec<Piece>, Assembly) {
    let scene = builder.build();
    let pieces = cut(&scene);
    let assembly = assemble(&pieces, &Silent).unwrap();
    assert_eq!(pieces.len(), rows * cols);
    assert_eq!(joins(&scene, &pieces, &assembly), (2 * rows * cols - rows - cols, 0));
    assert!(assembly.complete);
    assert_eq!(
        (assembly.groups[0].rows, assembly.groups[0].cols),
        (rows.min(cols), rows.max(cols))
    );
    (pieces, assembly)
}

fn places(assembly: &Assembly) -> Vec<Option<(Place, u8)>> {
    assembly
        .placements
        .iter()
        .map(|placement| placement.as_ref().map(|at| (at.place(), at.turn)))
        .collect()
}

#[test]
fn outlines_follow_the_printed_face() {
    let scene = scene(3, 4).piece_pixels(120).tilt(10.0).build();
    for piece in cut(&scene) {
        let truth = &truth_of(&scene, &piece).outline;
        let miss = |&point: &Point| {
            polygon::edges(truth)
                .map(|(a, b)| polygon::distance_to_segment(point, a, b))
                .fold(f32::MAX, f32::min)
        };
        let mean = piece.outline().iter().map(miss).sum::<f32>() / piece.outline().len() as f32;
        assert!(mean < 0.015 * piece.size(), "{mean} pixels off");
    }
}

#[test]
fn noise_is_not_searched_until_something_passes_for_a_piece() {
    // This noise is sighted over 4,000 times.
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let noise = RgbImage::from_fn(1500, 1500, |_, _| Rgb([random.random(); 3]));
    assert_eq!(find_pieces(&noise, 0, &Silent).unwrap().pieces.len(), 0);
}

#[test]
fn a_drawing_of_stars_and_a_blotchy_pattern_give_no_pieces() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut stars = RgbImage::from_pixel(900, 700, Rgb([35, 60, 145]));
    for index in 0..20 {
        let centre = Point::new((index % 5) as f32 + 0.7, (index / 5) as f32 + 0.6) * 160.0;
        let lean: f32 = random.random();
        let tip = |i: u8| {
            let reach = if i.is_multiple_of(2) { 42.0 } else { 19.0 };
            centre + Point::from_angle(lean + f32::from(i) * std::f32::consts::PI / 5.0) * reach
        };
        draw::fill_polygon(&mut stars, &(0..10).map(tip).collect::<Vec<_>>(), [245, 238, 54]);
    }
    let grain = RgbImage::from_fn(50, 40, |_, _| Rgb([random.random(); 3]));
    let mut blotches = unpuzzle_vision::resize(&grain, 600, 480);
    blotches.iter_mut().for_each(|level| *level = if *level > 127 { 255 } else { 0 });
    for picture in [stars, blotches] {
        assert_eq!(find_pieces(&picture, 0, &Silent).unwrap().pieces.len(), 0);
    }
}

#[test]
fn counting_agrees_with_tracing() {
    let scene = scene(5, 6).build();
    assert_eq!(crate::cut::count_pieces(&scene.photo(0)), 30);
}

#[test]
fn several_tilted_photos_are_solved_and_the_seams_close() {
    let (pieces, assembly) = assert_solved(scene(8, 6).tilt(20.0).pieces_per_photo(16), 8, 6);
    let placement = |piece: usize| assembly.placements[piece].as_ref().unwrap();
    let corner = |piece: usize, which: u8| {
        placement(piece)
            .transform
            .apply(pieces[piece].corners()[usize::from((placement(piece).turn + which) % 4)])
    };
    for (piece, size) in pieces.iter().map(Piece::size).enumerate() {
        let place = placement(piece).place();
        assert!(
            corner(piece, 1).x > corner(piece, 0).x + 30.0
                && corner(piece, 3).y > corner(piece, 0).y + 30.0
        );
        if let Some(right) = assembly.piece_at(Place { col: place.col + 1, ..place }) {
            assert!(corner(piece, 1).distance(corner(right, 0)) < 0.1 * size);
        }
    }
}

/// Above 64 pieces the search changes its method. Above 200 a correction looks only around itself.
#[test]
fn a_hundred_and_three_hundred_pieces_are_solved_and_corrected() {
    for (rows, cols) in [(10, 10), (15, 20)] {
        let scene = scene(rows, cols).piece_pixels(48).pieces_per_photo(100).build();
        let pieces = outlined(&scene);
        let assembly = assemble(&pieces, &Silent).unwrap();
        assert_eq!(joins(&scene, &pieces, &assembly), (2 * rows * cols - rows - cols, 0));
        assert!(assembly.complete);
        assert_a_swap_is_mended(&pieces, &assembly);
    }
}

/// Two pieces far apart are swapped. Putting one back brings back the other, and moves no third.
fn assert_a_swap_is_mended(pieces: &[Piece], solved: &Assembly) {
    let [here, there] = [(2, 2), (8, 7)].map(|(row, col)| Place { group: 0, row, col });
    let [a, b] = [here, there].map(|place| solved.piece_at(place).unwrap());
    let mut swapped = solved.clone();
    swapped.placements.swap(a, b);
    let ranker = Ranker::new(pieces, &swapped, Constraints::new(pieces, &[]));
    let decided = Constraints::new(pieces, &[ranker.place(a, here, None).unwrap()]);
    let mended = mend(pieces, &swapped, &decided, &[], ranker.into_basis(), &Silent).unwrap();
    assert_eq!(places(&mended), places(solved));
    assert!(mended.complete && mended.placements[b].as_ref().unwrap().confidence >= 0.9);
}

#[test]
fn a_white_puzzle_is_solved_by_shape() {
    assert_solved(scene(6, 8).face(Face::White).piece_pixels(90), 6, 8);
}

#[test]
fn a_repeated_die_is_solved_by_colour() {
    assert_solved(scene(5, 6).variation(0.0), 5, 6);
}

#[test]
fn blocks_that_could_change_places_are_doubted() {
    // White pieces from nearly one die make a rectangle in any number of ways.
    let scene = scene(6, 8).face(Face::White).variation(0.08).seed(4).build();
    let pieces = cut(&scene);
    let mut assembly = assemble(&pieces, &Silent).unwrap();
    assert!(joins(&scene, &pieces, &assembly).1 > 40, "the puzzle is beyond solving");
    assembly
        .placements
        .iter_mut()
        .for_each(|placement| *placement = placement.take().filter(|at| at.confidence >= 0.9));
    assert_eq!(joins(&scene, &pieces, &assembly).1, 0);
}

#[test]
fn one_piece_to_a_photo_is_enough() {
    assert_solved(scene(3, 3).pieces_per_photo(1).piece_pixels(120), 3, 3);
}

#[test]
fn lost_pieces_leave_holes() {
    let scene = scene(6, 7).lost(5).build();
    let pieces = cut(&scene);
    let assembly = assemble(&pieces, &Silent).unwrap();
    assert!(!assembly.complete);
    assert_eq!((assembly.groups[0].rows, assembly.groups[0].cols), (6, 7));
    assert!(assembly.groups[0].pieces >= 35);
    assert_eq!(joins(&scene, &pieces, &assembly).1, 0);
}

#[test]
fn what_is_left_is_not_forced_into_a_rectangle_of_its_number() {
    // 45 pieces would make 5 by 9, which has as long a border as 6 by 8.
    for seed in 0..3 {
        let scene = scene(6, 8).seed(seed).variation(0.3).lost(3).build();
        let pieces = cut(&scene);
        let assembly = assemble(&pieces, &Silent).unwrap();
        assert_eq!(joins(&scene, &pieces, &assembly).1, 0, "seed {seed}");
        assert_eq!(
            (assembly.groups[0].rows, assembly.groups[0].cols, assembly.groups[0].pieces),
            (6, 8, 45)
        );
    }
}

#[test]
fn decisions_are_obeyed_and_can_be_taken_back() {
    let (pieces, solved) = assert_solved(scene(5, 6), 5, 6);
    let within = |decisions: &[Decision]| Constraints::new(&pieces, decisions);
    let at = |row, col| Place { group: 0, row, col };
    let [moved, evicted, beside] =
        [at(1, 1), at(3, 4), at(3, 3)].map(|place| solved.piece_at(place).unwrap());
    let ranker = Ranker::new(&pieces, &solved, within(&[]));
    assert_eq!(ranker.for_place(at(3, 4), 8).unwrap()[0].piece, evicted);
    assert_eq!(ranker.for_piece(moved, 8).unwrap()[0].place, at(1, 1));
    assert_eq!(ranker.place(moved, at(-1, 2), None), Err(Contradiction::Nowhere));

    let decisions = [ranker.place(moved, at(3, 4), None).unwrap()];
    let changed = reassemble(&pieces, &solved, &within(&decisions), &Silent).unwrap();
    assert_eq!(changed.piece_at(at(3, 4)), Some(moved));
    assert_eq!(
        Ranker::new(&pieces, &changed, within(&decisions)).place(evicted, at(3, 4), None),
        Err(Contradiction::Held(moved))
    );
    assert_eq!(
        places(&reassemble(&pieces, &changed, &within(&[]), &Silent).unwrap()),
        places(&solved)
    );

    let parted =
        reassemble(&pieces, &solved, &within(&[ranker.reject(evicted, beside).unwrap()]), &Silent)
            .unwrap();
    if let [Some((a, _)), Some((b, _))] = [evicted, beside].map(|piece| places(&parted)[piece]) {
        assert!(a.group != b.group || a.row.abs_diff(b.row) + a.col.abs_diff(b.col) > 1);
    }
    assert!(parted.groups[0].pieces >= 28);
    assert_eq!(
        places(&reassemble(&pieces, &parted, &within(&[]), &Silent).unwrap()),
        places(&solved)
    );

    let without =
        reassemble(&pieces, &solved, &within(&[Decision::SetAside { piece: moved }]), &Silent)
            .unwrap();
    assert!(without.placements[moved].is_none() && without.groups[0].pieces == 29);
}

#[test]
fn four_turns_change_nothing_and_one_swaps_rows_for_columns() {
    let (pieces, assembly) = assert_solved(scene(2, 3), 2, 3);
    let turned = assembly.clone().turned(&pieces, 1);
    assert_eq!((turned.groups[0].rows, turned.groups[0].cols), (3, 2));
    assert_eq!(
        turned.piece_at(Place { group: 0, row: 0, col: 1 }),
        assembly.piece_at(Place { group: 0, row: 0, col: 0 })
    );
    assert_eq!(places(&turned.turned(&pieces, 3)), places(&assembly));
}

#[test]
fn pictures_without_pieces_give_none() {
    let mut things = RgbImage::from_pixel(600, 400, Rgb([40, 90, 160]));
    draw::disc(&mut things, Point::new(150.0, 200.0), 50.0, [220, 190, 60]);
    draw::rectangle(
        &mut things,
        Point::new(300.0, 150.0),
        Point::new(400.0, 240.0),
        [240, 240, 240],
    );
    for picture in [
        things,
        RgbImage::new(1, 1),
        RgbImage::new(3000, 2),
        RgbImage::new(30, 2000),
        RgbImage::new(300, 200),
    ] {
        assert!(find_pieces(&picture, 0, &Silent).unwrap().pieces.is_empty());
    }
    assert_eq!(assemble(&[], &Silent), Ok(Assembly::default()));
}

#[test]
fn a_piece_is_saved_exactly_and_a_damaged_one_is_refused() {
    let scene = scene(2, 2).build();
    let piece = Piece::from_outline(&scene.photo(0), 0, &scene.pieces()[0].outline).unwrap();
    assert_eq!(piece.sides().iter().filter(|&&kind| kind == SideKind::Flat).count(), 2);
    let mut saved = serde_json::to_value(&piece).unwrap();
    assert_eq!(serde_json::from_value::<Piece>(saved.clone()).unwrap(), piece);
    saved["corners"][0] = saved["corners"][1].clone();
    assert!(serde_json::from_value::<Piece>(saved).is_err());
    assert_eq!(assemble(&[piece], &Silent).unwrap().placements, [None]);
}

#[test]
fn cancelling_stops_the_work() {
    struct Impatient;
    impl Observer for Impatient {
        fn is_cancelled(&self) -> bool {
            true
        }
    }
    let scene = scene(2, 2).build();
    assert_eq!(find_pieces(&scene.photo(0), 0, &Impatient).err(), Some(Cancelled));
    assert_eq!(assemble(&cut(&scene), &Impatient), Err(Cancelled));
}
