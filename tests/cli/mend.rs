//! `unpuzzle mend`, and the commands that hand over to it.

use std::fs;

use image::imageops::crop_imm;
use serde_json::json;
use unpuzzle_fragments::scene::page;
use unpuzzle_vision::{RgbImage, decode};

use crate::support::{Desk, example, unpuzzle};

fn with_letter() -> Desk {
    let desk = Desk::for_command("mend");
    fs::copy(example("letter.jpg"), desk.path("letter.jpg")).unwrap();
    desk
}

fn picture(desk: &Desk, name: &str) -> RgbImage {
    decode(&fs::read(desk.path(name)).unwrap()).unwrap()
}

#[test]
fn the_sample_is_mended_corrected_and_carried_elsewhere() {
    let desk = with_letter();
    let run = desk.run("letter.jpg");
    assert!(run.code == 0 && run.stdout.ends_with(" fragments fit.\nletter\n"), "{run:?}");
    let upright = picture(&desk, "letter/mended.png");
    assert!(upright.height() > upright.width());
    assert!(fs::read(desk.path("letter/mended.pdf")).unwrap().starts_with(b"%PDF"));
    assert!(desk.path("letter/guide.html").exists());
    desk.refused("letter.jpg --out letter", "--force replaces it");

    let whole = desk.json("show letter --no-pictures", 0);
    let [first, second] = [0, 1].map(|end| &whole["joins"][0]["fragments"][end]);
    let listed = desk.json(&format!("candidates letter --fragment {first}"), 0);
    let mut candidates = listed["candidates"].as_array().unwrap().iter();
    assert!(candidates.any(|it| &it["fragment"] == second && it["current"] == true));
    assert!(desk.path("letter/candidates.png").exists());
    assert_eq!(
        desk.json(&format!("reject letter {first} {second} --no-pictures"), 1)["decisions"],
        1
    );
    assert!(!desk.path("letter/mended.png").exists());
    desk.refused("reject letter 1 99", "no fragment 99");

    assert_eq!(desk.run("export letter").stdout, "letter.unpuzzle.zip\n");
    desk.json("import letter.unpuzzle.zip --out again", 1);
    assert_eq!(desk.json("undo again --no-pictures", 0)["fragments"], whole["fragments"]);
    desk.json("show again --rotate 90", 0);
    assert_eq!(picture(&desk, "again/mended.png").width(), upright.height());
}

#[test]
fn solve_recognises_torn_paper() {
    let run = unpuzzle(["solve".into(), example("letter.jpg"), "--json".into()]);
    assert_eq!((run.code, &run.json()[0]["kind"]), (0, &json!("torn")), "{run:?}");
}

#[test]
fn a_scan_that_is_left_out_is_named() {
    let (desk, letter) = (Desk::for_command("mend"), page::letter(0, 800));
    desk.save("top.jpg", &crop_imm(&letter, 0, 0, 800, 650).to_image());
    desk.save("bottom.jpg", &crop_imm(&letter, 0, 350, 800, 650).to_image());
    desk.save("stranger.jpg", &page::picture(7, 800, 650));
    let result = desk.json("bottom.jpg stranger.jpg top.jpg", 1);
    assert_eq!((&result["kind"], &result["leftovers"]), (&json!("overlap"), &json!([2])));
    assert!(result["warnings"][0].as_str().unwrap().starts_with("stranger.jpg: left out"));
}

#[test]
fn what_cannot_be_mended_says_why_and_overwrites_nothing() {
    let desk = with_letter();
    fs::write(desk.path("notes.txt"), "words").unwrap();
    desk.refused("notes.txt", "not an image");
    desk.refused("letter.jpg --out . --force", "holds other files");
    desk.refused("undo .", "not a project");
    desk.save("blank.jpg", &RgbImage::new(300, 200));
    let run = desk.run("blank.jpg");
    assert!(run.code == 1 && run.stderr.contains("No fragments were found"), "{run:?}");
    assert!(!desk.path("blank").exists());
}
