//! `unpuzzle jigsaw`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use unpuzzle_jigsaw::project::Project;
use unpuzzle_jigsaw::scene::{Scene, SceneBuilder};
use unpuzzle_vision::{Point, Rgb, RgbImage, Silent, decode, polygon};

use crate::support::{Desk, example};

/// The scene's photos are `a.jpg`, `b.jpg` and so on.
fn desk_with(scene: &Scene) -> Desk {
    let desk = Desk::for_command("jigsaw");
    for (index, letter) in (0..scene.photo_count()).zip('a'..) {
        desk.save(&format!("{letter}.jpg"), &scene.photo(index));
    }
    desk
}

fn small(rows: usize, cols: usize) -> SceneBuilder {
    SceneBuilder::new(rows, cols).piece_pixels(80)
}

/// The share of the scene's true joins that the result makes.
fn true_joins_made(scene: &Scene, result: &Value) -> f32 {
    let place_of = |photo: usize, point: Point| {
        let holds = |piece: &&Value| {
            let outline: Vec<Point> = serde_json::from_value(piece["outline"].clone()).unwrap();
            piece["photo"] == photo + 1 && polygon::contains(&outline, point)
        };
        let placement = &result["pieces"].as_array()?.iter().find(holds)?["placement"];
        Some((placement["group"].as_u64()?, placement["row"].as_i64()?, placement["col"].as_i64()?))
    };
    let pieces: Vec<_> =
        scene.pieces().iter().map(|piece| (piece, place_of(piece.photo, piece.centre))).collect();
    let pairs = pieces.iter().flat_map(|a| pieces.iter().map(move |b| (a, b)));
    let joins = pairs.filter(|((a, _), (b, _))| a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1);
    let made = joins.map(|((_, a), (_, b))| {
        a.zip(*b).is_some_and(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() + (a.2 - b.2).abs() == 1)
    });
    let made: Vec<bool> = made.collect();
    made.iter().filter(|&&made| made).count() as f32 / made.len() as f32
}

fn piece_at(result: &Value, cell: &str) -> Value {
    result["pieces"]
        .as_array()
        .unwrap()
        .iter()
        .find(|piece| piece["placement"]["cell"] == cell)
        .unwrap()["id"]
        .clone()
}

#[test]
fn the_sample_is_solved_into_a_folder_named_after_it() {
    let desk = Desk::for_command("jigsaw");
    fs::copy(example("jigsaw.jpg"), desk.path("my-table.jpg")).unwrap();
    let run = desk.run("solve my-table.jpg");
    assert_eq!(
        (run.code, run.stdout.as_str()),
        (0, "All 54 pieces fit: 6 rows by 9 columns.\nmy-table\n"),
        "{run:?}"
    );
    for name in ["assembled.png", "assembled-numbered.png", "numbered-1.jpg", "animation.gif"] {
        let picture = decode(&fs::read(desk.path("my-table").join(name)).unwrap()).unwrap();
        assert!(picture.width() > picture.height(), "{name}");
    }
    assert!(fs::read_to_string(desk.path("my-table/guide.html")).unwrap().contains("Step 54"));
}

#[test]
fn json_alone_writes_nothing_and_does_not_depend_on_threads() {
    let scene = small(3, 4).tilt(15.0).pieces_per_photo(6).build();
    let desk = desk_with(&scene);
    let result = desk.json("solve a.jpg b.jpg --threads 1", 0);
    assert_eq!(true_joins_made(&scene, &result), 1.0);
    assert_eq!(
        (&result["complete"], &result["pieces"][11]["image"]),
        (&json!(true), &json!("b.jpg"))
    );
    assert_eq!(desk.json("solve a.jpg b.jpg --threads 4", 0), result);
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);
}

#[test]
fn leftovers_with_no_border_are_joined_but_not_called_complete() {
    let scene = small(8, 9).region(2..6, 2..7).build();
    let result = desk_with(&scene).json("solve a.jpg --pieces 21", 1);
    assert!(true_joins_made(&scene, &result) >= 0.9);
    assert!(
        result["summary"][0].as_str().unwrap().ends_with("with no border."),
        "{}",
        result["summary"]
    );
    assert!(result["warnings"].to_string().contains("expected 21 pieces, found 20"));
}

#[test]
fn two_mixed_puzzles_come_out_as_two() {
    let desk = desk_with(&small(3, 4).seed(1).build());
    desk.save("b.jpg", &small(3, 3).seed(2).build().photo(0));
    assert_eq!(
        desk.json("solve a.jpg b.jpg", 0)["summary"][0],
        "All 21 pieces fit, in 2 finished puzzles."
    );
}

#[test]
fn a_project_takes_more_photos_and_decisions() {
    let desk = desk_with(&small(3, 4).pieces_per_photo(6).build());
    let half = desk.json("solve a.jpg --out p", 1);
    let whole = desk.json("add p a.jpg b.jpg", 0);
    assert_eq!(whole["pieces"][5]["outline"], half["pieces"][5]["outline"]);
    assert_eq!(whole["warnings"][0], "a.jpg: the same photo as a.jpg, so it is used only once");

    let (one, other) = (piece_at(&whole, "r2c2"), piece_at(&whole, "r2c3"));
    assert_eq!(desk.json("candidates p --at r2c2", 0)["candidates"][0]["piece"], one);
    assert_eq!(
        desk.json(&format!("candidates p --piece {one} --top 1 --no-pictures"), 0)["candidates"][0]
            ["cell"],
        "r2c2"
    );
    assert!(desk.path("p/candidates.png").exists());

    desk.json(&format!("reject p {one} {other} --no-pictures"), 1);
    assert_eq!(desk.json("undo p --no-pictures", 0)["decisions"], 0);
    desk.json(&format!("place p --piece {one} --at r2c2 --no-pictures"), 0);
    let saved = fs::read(desk.path("p/project.json")).unwrap();
    desk.refused(&format!("place p --piece {other} --at r2c2"), "undo that first");
    desk.refused("place p --piece 13 --at r2c2", "there is no piece 13");
    desk.refused("candidates p --at r1c1 --group B", "there is no group B");
    desk.refused("add p missing.jpg", "missing.jpg");
    assert!(fs::read(desk.path("p/project.json")).unwrap() == saved);
}

#[test]
fn built_pieces_move_only_with_lift_and_undo_restores_the_result() {
    let desk = desk_with(&small(2, 3).build());
    let solved = desk.json("solve a.jpg --out p", 0);
    let mut project = Project::open(desk.path("p")).unwrap();
    project.set_built(&[0, 1, 2, 3, 4, 5], true, &Silent).unwrap();
    desk.refused("remove p --piece 4", "built pieces: 4. Add --lift");
    assert_eq!(desk.json("remove p --piece 4 --lift --no-pictures", 1)["lift"], json!([4]));
    assert_eq!(desk.json("undo p --no-pictures", 0), solved);
}

#[test]
fn nothing_is_overwritten_unasked() {
    let desk = desk_with(&small(2, 3).build());
    fs::create_dir(desk.path("mine")).unwrap();
    fs::write(desk.path("mine/project.json"), r#"{"name": "another program's", "version": 7}"#)
        .unwrap();
    desk.refused("solve a.jpg --out mine --force", "holds other files");
    desk.refused("solve a.jpg --out . --force", "holds other files");
    assert_eq!(fs::read_dir(desk.path("mine")).unwrap().count(), 1);

    desk.json("solve a.jpg --out p --stages p/stages", 0);
    assert!(fs::read_dir(desk.path("p/stages")).unwrap().count() >= 7);
    desk.refused("solve a.jpg --out p", "--force");
    desk.refused("solve p/numbered-1.jpg --out p --force", "would be overwritten");
    assert_eq!(desk.json("solve p/photos --out p --force --rotate 90", 0)["groups"][0]["rows"], 3);
    assert_eq!(fs::read_dir(desk.path("p/photos")).unwrap().count(), 1);
}

#[test]
fn pieces_are_counted_sorted_and_marked_and_a_bad_photo_does_not_stop_the_rest() {
    let desk = desk_with(&small(3, 4).build());
    desk.save("bare.jpg", &RgbImage::from_pixel(300, 200, Rgb([40, 90, 60])));
    fs::write(desk.path("empty.jpg"), "").unwrap();
    let found = desk.json("pieces empty.jpg a.jpg bare.jpg --out marked", 2);
    let count = |key: &str| found[key].as_array().unwrap().len();
    assert_eq!([count("corners"), count("edges"), count("inner")], [4, 6, 2]);
    assert_eq!(
        (&found["whole_puzzle"], &found["advice"][0]["cause"]),
        (&json!([3, 4]), &json!("no_pieces"))
    );
    assert!(desk.path("marked/pieces-1.jpg").exists());

    let run = desk.run("solve bare.jpg");
    assert!(
        run.code == 1 && run.stderr.contains("bare.jpg: no pieces") && !desk.path("bare").exists(),
        "{run:?}"
    );
}

#[test]
fn advice_names_the_photo_and_the_cause() {
    let desk = desk_with(&SceneBuilder::new(3, 4).piece_pixels(38).build());
    let advice = &desk.json("pieces a.jpg", 0)["advice"][0];
    assert_eq!(advice["cause"], "too_small");
    assert!(advice["text"].as_str().unwrap().starts_with("a.jpg: the pieces are too small."));
}

/// The folder was written by the first release. It must never be regenerated: add another beside it
/// instead.
#[test]
fn a_project_of_format_version_1_still_opens() {
    let desk = Desk::for_command("jigsaw");
    copy_folder(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/jigsaw-project-v1"),
        &desk.path("p"),
    );
    let result = desk.json("show p", 1);
    assert_eq!(
        (&result["summary"][0], &result["decisions"]),
        (&json!("11 of 12; the piece at r2c2 is missing."), &json!(3))
    );
    assert_eq!(desk.json("undo p --no-pictures", 0)["groups"][0]["pieces"], 12);

    let file = desk.path("p/project.json");
    fs::write(
        &file,
        fs::read_to_string(&file).unwrap().replacen(r#""version":1"#, r#""version":99"#, 1),
    )
    .unwrap();
    desk.refused("undo p", "format version 99");
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}
