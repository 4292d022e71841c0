//! The picture of the box, and pieces that are seen again.

use std::sync::{Arc, LazyLock};

use unpuzzle_jigsaw::guide;
use unpuzzle_jigsaw::project::{Jigsaw, MemoryStore, PhotoFile, PieceReport, Store, StoredJigsaw};
use unpuzzle_jigsaw::scene::{Face, Scene, SceneBuilder, TruePiece};
use unpuzzle_vision::{Point, RgbImage, Silent, encode_png, polygon};

/// Fourteen pieces of 48.
static SCATTERED: LazyLock<Scene> = LazyLock::new(|| builder(6, 8).lost(34).build());

fn builder(rows: usize, cols: usize) -> SceneBuilder {
    SceneBuilder::new(rows, cols).piece_pixels(64)
}

fn file(name: &str, pixels: &RgbImage) -> PhotoFile {
    PhotoFile::in_memory(name, encode_png(pixels).unwrap())
}

fn solved(photos: &[RgbImage]) -> (StoredJigsaw<MemoryStore>, Arc<MemoryStore>) {
    let store = Arc::new(MemoryStore::default());
    let mut stored = StoredJigsaw::create(store.clone()).unwrap();
    for photo in photos {
        stored.add_photos(&[file("photo.png", photo)], &Silent).unwrap();
    }
    stored.edit(&Silent, |jigsaw| jigsaw.solve(&Silent)).unwrap();
    (stored, store)
}

fn truth<'a>(scene: &'a Scene, outline: &[Point]) -> &'a TruePiece {
    scene.pieces().iter().find(|truth| polygon::contains(outline, truth.centre)).unwrap()
}

/// How many pieces have a place on the box. None may have a wrong one.
fn located(scene: &Scene, jigsaw: &Jigsaw) -> usize {
    let (report, photo_from_puzzle) = (jigsaw.report(), scene.lid().1);
    let side = report.box_photo.as_ref().unwrap().side;
    let placed = report.pieces.iter().filter_map(|piece| Some((piece, piece.on_box?)));
    let check = |(piece, on_box): &(&PieceReport, Point)| {
        let TruePiece { row, col, .. } = *truth(scene, &piece.outline);
        let centre = photo_from_puzzle.apply(Point::new(col as f32 + 0.5, row as f32 + 0.5));
        assert!(centre.distance(*on_box) < side / 2.0, "piece {} is not at {on_box:?}", piece.id);
    };
    placed.inspect(check).count()
}

#[test]
fn scattered_pieces_are_located_on_a_tilted_lid_which_the_project_keeps() {
    let (mut stored, store) = solved(&[SCATTERED.photo(0)]);
    stored.set_box(&file("lid.png", &SCATTERED.lid().0), &Silent).unwrap();
    let mut again = StoredJigsaw::open(store.clone()).unwrap();
    assert!(located(&SCATTERED, again.jigsaw()) >= 12);
    assert!(again.box_photo().unwrap() == SCATTERED.lid().0);

    let remove = |jigsaw: &mut Jigsaw| {
        jigsaw.remove_box();
        Ok(())
    };
    again.edit(&Silent, remove).unwrap();
    assert_eq!(store.names().len(), 2, "the copy of the box is gone");
}

#[test]
fn a_lid_among_the_photos_is_noticed_whether_it_comes_first_or_last() {
    let (photo, lid) = (SCATTERED.photo(0), SCATTERED.lid().0);
    for photos in [[photo.clone(), lid.clone()], [lid, photo]] {
        let stored = solved(&photos).0;
        let report = stored.jigsaw().report();
        assert_eq!((report.photos.len(), report.pieces.len()), (1, 14));
        assert!(located(&SCATTERED, stored.jigsaw()) >= 12);
        assert!(stored.box_photo().is_ok());
    }
}

#[test]
fn another_puzzles_lid_changes_nothing_and_is_reported() {
    let files = [
        file("photo.png", &SCATTERED.photo(0)),
        file("lid.png", &builder(6, 8).seed(99).build().lid().0),
    ];
    let mut with = Jigsaw::from_photos_and_box(&files, &Silent).unwrap().0;
    with.solve(&Silent).unwrap();
    assert_eq!(with.assembly(), solved(&[SCATTERED.photo(0)]).0.jigsaw().assembly());
    assert!(with.report().warnings.iter().any(|it| it.contains("no piece was found on the box")));
}

#[test]
fn moved_pieces_are_named_and_the_guide_points_into_the_new_photo() {
    let before = builder(3, 4).build();
    let after = builder(3, 4).gap(0.6).tilt(15.0).background([200, 190, 170]).lost(2).build();
    let (mut stored, store) = solved(&[before.photo(0)]);
    // As the first release saved it.
    let mut saved: serde_json::Value = serde_json::from_slice(&stored.jigsaw().to_json()).unwrap();
    for piece in saved["pieces"].as_array_mut().unwrap() {
        piece.as_object_mut().unwrap().remove("face").unwrap();
    }
    store.write("project.json", saved.to_string().as_bytes()).unwrap();

    let found = stored.find(&[file("now.png", &after.photo(0))], &Silent).unwrap().0;
    let (jigsaw, steps) = (stored.jigsaw(), stored.jigsaw().steps());
    assert_eq!((found.pieces.len(), jigsaw.pieces().len()), (10, 12));
    for piece in &found.pieces {
        let index = piece.id.unwrap() - 1;
        let (now, then) =
            (truth(&after, &piece.outline), truth(&before, jigsaw.pieces()[index].outline()));
        assert_eq!((now.row, now.col), (then.row, then.col));
        let step = steps.iter().find(|step| step.piece == index).unwrap();
        assert_eq!((step.photo, Some(step.spot)), (1, piece.goes));
        // The picture may stand on its head.
        let lean = (now.up + step.degrees as f32 + 90.0).rem_euclid(180.0) - 90.0;
        assert!(lean.abs() < 15.0, "piece {index} is left turned by {lean}");
    }
    assert!(jigsaw.report().warnings.is_empty());
    let page = guide::html(jigsaw, &stored.album(&Silent).unwrap()).unwrap();
    assert_eq!(page.matches("Find it in <b>photo 2</b>").count(), 10);
}

#[test]
fn pieces_of_another_puzzle_are_not_named() {
    let mut stored = solved(&[SCATTERED.photo(0)]).0;
    let strangers = file("other.png", &builder(2, 3).seed(99).build().photo(0));
    let found = stored.find(&[strangers], &Silent).unwrap().0;
    assert_eq!(found.pieces.iter().map(|piece| piece.id).collect::<Vec<_>>(), [None; 6]);
    assert_eq!(stored.jigsaw().photos().len(), 1);
}

#[test]
fn a_moved_piece_counts_once_but_pieces_of_one_cut_do_not() {
    let moved = builder(3, 4).gap(0.6).tilt(15.0).lost(3).build().photo(0);
    let report = solved(&[builder(3, 4).build().photo(0), moved]).0.jigsaw().report();
    assert!(report.complete && report.pieces.len() == 12, "{:?}", report.summary);

    for face in [Face::Picture, Face::White] {
        let scene = builder(4, 6).variation(0.0).face(face).pieces_per_photo(12).build();
        let files = [0, 1].map(|photo| file("photo.png", &scene.photo(photo)));
        assert_eq!(Jigsaw::from_photos(&files, &Silent).unwrap().0.present_pieces().len(), 24);
    }
}
