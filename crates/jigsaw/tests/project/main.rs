//! A project from photos to decisions, on generated scenes.

mod corrections;

use std::fs;
use std::sync::{Arc, LazyLock};

use image::imageops;
use serde_json::{Value, json};
use tempfile::TempDir;
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::{Observer, Point, Silent, encode_jpeg, polygon, resize};

use unpuzzle_jigsaw::guide::{self, Cause, Cell, Spot};
use unpuzzle_jigsaw::pictures::{self, Layout};
use unpuzzle_jigsaw::project::{
    Jigsaw, MAX_PHOTOS, MemoryStore, PhotoFile, Project, ProjectError, Store, StoredJigsaw,
    TracedFile, View,
};
use unpuzzle_jigsaw::scene::{Face, Scene, SceneBuilder, TruePiece};

/// 4 by 5 pieces in two photos, cut and solved once for all tests.
static SOLVED: LazyLock<(Scene, Vec<PhotoFile>, Jigsaw)> = LazyLock::new(|| {
    let scene = SceneBuilder::new(4, 5).seed(3).pieces_per_photo(10).piece_pixels(80).build();
    let files = files_of(&scene);
    let mut jigsaw = Jigsaw::from_photos(&files, &Silent).unwrap().0;
    jigsaw.solve(&Silent).unwrap();
    (scene, files, jigsaw)
});

fn files_of(scene: &Scene) -> Vec<PhotoFile> {
    let file = |index| {
        PhotoFile::in_memory(
            format!("<b>{index}.jpg"),
            encode_jpeg(&scene.photo(index), 90).unwrap(),
        )
    };
    (0..scene.photo_count()).map(file).collect()
}

fn saved() -> (TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    let project = Project::save_as(folder.path(), SOLVED.2.clone(), &SOLVED.1, false).unwrap();
    (folder, project)
}

fn piece_at(jigsaw: &Jigsaw, row: i32, col: i32) -> usize {
    jigsaw.steps().iter().find(|step| step.spot == spot(row, col)).unwrap().piece
}

fn spot(row: i32, col: i32) -> Spot {
    Spot { group: 0, cell: Cell { row, col } }
}

fn spots(jigsaw: &Jigsaw) -> Vec<(usize, Spot)> {
    jigsaw.steps().iter().map(|step| (step.piece, step.spot)).collect()
}

#[test]
fn the_steps_rebuild_the_true_puzzle_in_every_view() {
    let (scene, _, solved) = &*SOLVED;
    for (turns, face_down) in [(0, false), (1, false), (0, true), (3, true)] {
        let mut jigsaw = solved.clone();
        jigsaw.set_view(View::new(turns, face_down));
        let steps = jigsaw.steps();
        assert_eq!(steps.len(), 20);
        assert!(
            steps[1..].iter().all(|step| step.neighbours.iter().any(Option::is_some)),
            "each joins what stands"
        );

        // Do as each step says, and see where the piece's true top and its true cell end up.
        let mirror = |point: Point| if face_down { Point::new(-point.x, point.y) } else { point };
        let laid = steps.iter().map(|step| {
            let centre = jigsaw.pieces()[step.piece].centre();
            let is_it = |truth: &&TruePiece| {
                truth.photo == step.photo && polygon::contains(&truth.outline, centre)
            };
            let truth = scene.pieces().iter().find(is_it).unwrap();
            let top = mirror(Point::from_angle((truth.up - 90.0).to_radians()))
                .rotated((step.degrees as f32).to_radians());
            let true_cell = mirror(Point::new(truth.col as f32, truth.row as f32));
            let cell = Point::new(step.spot.cell.col as f32, step.spot.cell.row as f32);
            (top, true_cell, cell)
        });
        let laid: Vec<_> = laid.collect();
        let (top, true_start, start) = laid[0];
        for &(other_top, true_cell, cell) in &laid {
            assert!(other_top.dot(top) > 0.97, "all pieces end up facing one way");
            let expected =
                (true_cell - true_start).rotated(top.angle() + std::f32::consts::FRAC_PI_2);
            assert!(expected.distance(cell - start) < 0.5, "view {turns} {face_down}");
        }
    }
}

#[test]
fn the_sky_comes_out_on_top() {
    let (scene, _, jigsaw) = &*SOLVED;
    let first = &jigsaw.pieces()[piece_at(jigsaw, 0, 0)];
    let truth = scene.pieces().iter().find(|truth| (truth.row, truth.col) == (0, 0)).unwrap();
    assert!(truth.photo == first.photo() && polygon::contains(&truth.outline, first.centre()));
}

#[test]
fn turning_is_clockwise_in_the_picture_even_face_down() {
    for face_down in [false, true] {
        let mut jigsaw = SOLVED.2.clone();
        jigsaw.set_view(View::new(0, face_down));
        let bottom_left = piece_at(&jigsaw, 3, 0);
        jigsaw.set_view(View::new(1, face_down));
        assert_eq!(piece_at(&jigsaw, 0, 0), bottom_left);
        let layout = Layout::of(&jigsaw);
        assert!(
            layout.height > layout.width
                && layout.piece(bottom_left).unwrap().centre.length() < 1.2 * layout.side
        );
    }
}

#[test]
fn a_lost_piece_leaves_a_hole_of_its_shape() {
    for face_down in [false, true] {
        let (_folder, mut project) = saved();
        project.set_view(View::new(0, face_down), &Silent).unwrap();
        let whole = project.jigsaw().clone();
        let lost = piece_at(&whole, 1, 1);
        let top = usize::from(whole.assembly().unwrap().placements[lost].as_ref().unwrap().turn);
        let clockwise = if face_down { [0, 3, 2, 1] } else { [0, 1, 2, 3] };
        project.remove_piece(lost, &Silent).unwrap();

        let report = project.jigsaw().report();
        assert_eq!(
            (report.complete, report.summary[0].as_str()),
            (false, "19 of 20; the piece at r2c2 is missing.")
        );
        assert_eq!(
            report.holes[0].sides,
            clockwise.map(|way| Some(whole.pieces()[lost].sides()[(top + way) % 4]))
        );
        let (before, after) = (Layout::of(&whole), Layout::of(project.jigsaw()));
        let was = &before.piece(lost).unwrap().outline;
        let is_on_old_outline =
            |point: &Point| was.iter().any(|old| old.distance(*point) < 0.08 * before.side);
        assert!(after.holes[0].outline.iter().all(is_on_old_outline));
        assert!((polygon::area(&after.holes[0].outline) / polygon::area(was) - 1.0).abs() < 0.1);
    }
}

#[test]
fn the_assembled_picture_has_the_pieces_own_pixels() {
    let (_folder, project) = saved();
    let (jigsaw, album) = (project.jigsaw(), project.album(&Silent).unwrap());
    let (picture, photos) =
        (pictures::assembled(jigsaw, &album), [0, 1].map(|photo| project.photo(photo).unwrap()));
    let difference = |shape: &pictures::PieceShape| {
        let piece = &jigsaw.pieces()[shape.piece];
        let (drawn, real) = (
            sample_rgb(&picture, shape.centre),
            sample_rgb(&photos[piece.photo()], piece.centre()),
        );
        (0..3).map(|channel| (drawn[channel] - real[channel]).abs()).sum::<f32>()
    };
    assert!(Layout::of(jigsaw).pieces.iter().all(|shape| difference(shape) < 40.0));
}

#[test]
fn a_name_stays_text_in_the_guide() {
    let (_folder, project) = saved();
    let page = guide::html(project.jigsaw(), &project.album(&Silent).unwrap()).unwrap();
    assert!(page.contains("&#60;b&#62;0.jpg") && !page.contains("<b>0.jpg"));
    assert_eq!(page.matches("<li class=\"step\"").count(), 20);
}

#[test]
fn decisions_hold_contradictions_are_refused_and_undo_restores() {
    let (folder, mut project) = saved();
    let before = spots(project.jigsaw());
    let (corner, beside) = (piece_at(project.jigsaw(), 0, 0), piece_at(project.jigsaw(), 0, 1));
    let choices = project.jigsaw().candidates_at(spot(0, 0), 8).unwrap();
    assert_eq!((choices.len(), choices[0].piece, choices[0].current), (8, corner, true));

    project.place(corner, spot(0, 0), None, &Silent).unwrap();
    assert!(matches!(
        project.place(beside, spot(0, 0), None, &Silent),
        Err(ProjectError::Refused(_))
    ));
    assert_eq!(Project::open(folder.path()).unwrap().jigsaw().decisions().len(), 1);
    project.undo(&Silent).unwrap();

    project.reject(corner, beside, &Silent).unwrap();
    let step = project
        .jigsaw()
        .steps()
        .into_iter()
        .find(|step| step.neighbours.contains(&Some(corner)) && step.piece == beside);
    assert_eq!(step, None);
    project.undo(&Silent).unwrap();
    assert_eq!(spots(project.jigsaw()), before);
    assert!(matches!(project.undo(&Silent), Err(ProjectError::NothingToUndo)));
}

#[test]
fn writers_at_the_same_time_lose_nothing() {
    let (folder, project) = saved();
    std::thread::scope(|scope| {
        for piece in 0..8 {
            let mut stale = project.clone();
            scope.spawn(move || stale.set_built(&[piece], true, &Silent).unwrap());
        }
    });
    assert_eq!(Project::open(folder.path()).unwrap().jigsaw().built().len(), 8);
}

#[test]
fn a_cancelled_change_is_not_saved() {
    struct Impatient;
    impl Observer for Impatient {
        fn is_cancelled(&self) -> bool {
            true
        }
    }
    let (folder, mut project) = saved();
    assert!(matches!(project.remove_piece(0, &Impatient), Err(ProjectError::Cancelled)));
    assert!(Project::open(folder.path()).unwrap().jigsaw().decisions().is_empty());
}

#[test]
fn numbers_outlast_removing_and_adding_photos_and_a_resized_copy_is_noticed() {
    let (folder, mut project) = saved();
    let second = SOLVED.0.photo(1);
    let smaller =
        encode_jpeg(&resize(&second, second.width() * 4 / 5, second.height() * 4 / 5), 80).unwrap();
    project.remove_photo(0, &Silent).unwrap();
    assert_eq!(fs::read_dir(folder.path().join("photos")).unwrap().count(), 1);

    let skipped = project
        .add_photos(&[PhotoFile::in_memory("small", smaller), SOLVED.1[0].clone()], &Silent)
        .unwrap();
    assert_eq!(skipped.len(), 1);
    assert_eq!(
        skipped[0].to_string(),
        "small: the same photo as <b>1.jpg, so it is used only once"
    );
    let report = project.jigsaw().report();
    assert!(report.complete);
    assert!(report.pieces.iter().map(|piece| piece.id).eq(11..=30));
}

#[test]
fn overlapping_photos_give_each_piece_once() {
    let table = SceneBuilder::new(5, 6).seed(4).piece_pixels(70).build().photo(0);
    let (third, height) = (table.width() / 3, table.height());
    let part = |left| imageops::crop_imm(&table, left, 0, 2 * third, height).to_image();
    let shots = [part(0), imageops::rotate90(&imageops::brighten(&part(third), -20))];
    let files = shots.map(|shot| PhotoFile::in_memory("shot", encode_jpeg(&shot, 90).unwrap()));
    let mut jigsaw = Jigsaw::from_photos(&files, &Silent).unwrap().0;
    jigsaw.solve(&Silent).unwrap();

    let report = jigsaw.report();
    assert!(jigsaw.pieces().len() > 35, "many pieces are seen twice");
    assert_eq!(report.summary, ["All 30 pieces fit: 5 rows by 6 columns."]);
    assert!(
        !report.advice.is_empty()
            && report.advice.iter().all(|advice| advice.cause == Cause::Overlap)
    );

    let folder = tempfile::tempdir().unwrap();
    let second = jigsaw.pieces().iter().filter(|piece| piece.photo() == 1).count();
    let mut project = Project::save_as(folder.path(), jigsaw, &files, false).unwrap();
    project.remove_photo(0, &Silent).unwrap();
    assert_eq!(
        project.jigsaw().present_pieces().len(),
        second,
        "without the first photo, the second counts in full"
    );
}

#[test]
fn pieces_from_one_die_are_not_taken_for_an_overlap() {
    let scene = SceneBuilder::new(8, 10)
        .variation(0.0)
        .face(Face::White)
        .pieces_per_photo(10)
        .piece_pixels(50)
        .build();
    let jigsaw = Jigsaw::from_photos(&files_of(&scene), &Silent).unwrap().0;
    assert_eq!(jigsaw.present_pieces().len(), 80);
}

#[test]
fn too_many_photos_are_refused_before_any_is_read() {
    let files = vec![PhotoFile::in_memory("empty", Vec::new()); MAX_PHOTOS + 1];
    assert!(matches!(Jigsaw::from_photos(&files, &Silent), Err(ProjectError::TooManyPhotos)));
    assert_eq!(Jigsaw::from_photos(&files[1..], &Silent).unwrap().1.len(), MAX_PHOTOS);
}

#[test]
fn deleting_spares_what_is_not_the_projects() {
    let (folder, project) = saved();
    fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    assert_eq!(
        Project::list(folder.path().parent().unwrap())
            .iter()
            .filter(|found| found.folder == folder.path())
            .count(),
        1
    );
    project.delete().unwrap();
    let left: Vec<_> =
        fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(left, ["notes.txt"]);
}

#[test]
fn an_edited_file_is_refused_with_a_reason() {
    let jigsaw = saved().1.jigsaw().clone();
    let good: Value = serde_json::from_slice(&jigsaw.to_json()).unwrap();
    assert_eq!(Jigsaw::from_json(&jigsaw.to_json()).unwrap().to_json(), jigsaw.to_json());
    let edits = [
        ("/version", json!(2), "newer unpuzzle"),
        ("/photos/0/file", json!("../secret"), "outside the project"),
        ("/photos/0/width", json!(0), "impossible size"),
        ("/pieces/19/photo", json!(7), "photo that is not there"),
        ("/decisions", json!([{"kind": "set_aside", "piece": 20}]), "piece that is not there"),
        ("/twins", json!([[0, 20]]), "piece that is not there"),
        ("/result/clutter", json!([0]), "clutter"),
        ("/result/placements", json!([]), "another number"),
        ("/result/placements/0/group", json!(3), "outside its group"),
        ("/result/placements/0", good["result"]["placements"][1].clone(), "in one place"),
        ("/result/placements/0/transform", json!([[0, 0, 0], [0, 0, 0], [0, 0, 0]]), "transform"),
        ("/result/groups/0/rows", json!(u64::MAX), "group's size"),
    ];
    for (pointer, value, reason) in edits {
        let mut edited = good.clone();
        *edited.pointer_mut(pointer).unwrap() = value;
        let error = Jigsaw::from_json(edited.to_string().as_bytes()).unwrap_err().to_string();
        assert!(error.contains(reason), "{pointer}: {error}");
    }
}

#[test]
fn files_traced_elsewhere_give_the_same_project_in_memory() {
    let (scene, files, solved) = &*SOLVED;
    let sent = |file: &PhotoFile| {
        let json = serde_json::to_vec(&TracedFile::from_file(file, &Silent).unwrap()).unwrap();
        (serde_json::from_slice(&json).unwrap(), file.clone())
    };
    let store = Arc::new(MemoryStore::default());
    let mut stored = StoredJigsaw::create(store.clone()).unwrap();
    stored.add_traced(files.iter().map(sent).collect(), &Silent).unwrap();
    stored.edit(&Silent, |jigsaw| jigsaw.solve(&Silent)).unwrap();
    assert_eq!(stored.jigsaw().assembly(), solved.assembly());
    assert_eq!(stored.photo(1).unwrap().dimensions(), scene.photo(1).dimensions());
    assert_eq!((stored.file_names().len(), store.names().len()), (3, 3));
    assert!(matches!(StoredJigsaw::create(store), Err(ProjectError::AlreadyExists(_))));

    let decoded = TracedFile::from_pixels("a", &scene.photo(0), &Silent).unwrap();
    assert_eq!(decoded.piece_count(), 10);
    let text = PhotoFile::in_memory("notes.txt", b"no picture".to_vec());
    assert!(matches!(TracedFile::from_file(&text, &Silent), Err(ProjectError::Photo { .. })));
}

#[test]
fn the_overview_needs_only_the_head_of_the_file_and_older_files_have_one_too() {
    let (json, store) = (SOLVED.2.to_json(), MemoryStore::default());
    store.write("project.json", &json[..1000]).unwrap();
    let overview = StoredJigsaw::overview(&store).unwrap();
    assert_eq!((overview.pieces, overview.complete, overview.built), (20, true, 0));

    let mut older: Value = serde_json::from_slice(&json).unwrap();
    older.as_object_mut().unwrap().remove("overview").unwrap();
    store.write("project.json", older.to_string().as_bytes()).unwrap();
    assert_eq!(StoredJigsaw::overview(&store).unwrap(), overview);
}

#[test]
fn a_deleted_copy_is_named_and_adding_the_photo_restores_it() {
    let (folder, mut project) = saved();
    fs::remove_dir_all(folder.path().join("photos")).unwrap();
    assert!(matches!(project.photo(0), Err(ProjectError::CopyMissing(_))));
    assert!(project.add_photos(&SOLVED.1, &Silent).unwrap().is_empty());
    assert!(project.album(&Silent).is_ok());
    assert_eq!(project.jigsaw().pieces().len(), 20);
    assert_eq!(project.add_photos(&SOLVED.1, &Silent).unwrap().len(), 2, "now they are repeats");
}

#[test]
fn an_empty_project_file_is_replaced_only_on_request() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("project.json"), "").unwrap();
    let save = |replace| Project::save_as(folder.path(), SOLVED.2.clone(), &SOLVED.1, replace);
    assert!(matches!(save(false), Err(ProjectError::AlreadyExists(_))));
    assert!(save(true).unwrap().jigsaw().report().complete);
}
