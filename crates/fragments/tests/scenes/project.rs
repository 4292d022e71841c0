use std::sync::{Arc, LazyLock};

use image::imageops::{crop_imm, replace};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use unpuzzle_fragments::Project;
use unpuzzle_fragments::model::{Error, Kind};
use unpuzzle_fragments::scene::{Table, Tearing, page, torn};
use unpuzzle_pieces::folder::PROJECT_FILE;
use unpuzzle_pieces::{MemoryStore, PhotoFile, Store};
use unpuzzle_vision::{Observer, Rgb, RgbImage, Silent, encode_png};

/// Six fragments of a letter, in two photos.
static LETTER: LazyLock<Vec<PhotoFile>> = LazyLock::new(|| {
    files(&torn(&[page::letter(0, 600)], Tearing::by_hand(6), Table::in_photos(2), 1).photos)
});

fn files(pictures: &[RgbImage]) -> Vec<PhotoFile> {
    let file = |(index, picture)| {
        PhotoFile::in_memory(format!("{index}.png"), encode_png(picture).unwrap())
    };
    pictures.iter().enumerate().map(file).collect()
}

fn solved(files: &[PhotoFile]) -> (Project, Arc<MemoryStore>) {
    let store = Arc::new(MemoryStore::default());
    let mut project = Project::create(store.clone()).unwrap();
    assert!(project.add_photos(files, &Silent).unwrap().is_empty());
    project.solve(None, &Silent).unwrap();
    (project, store)
}

fn shown(project: &Project) -> Value {
    serde_json::to_value(project.report()).unwrap()
}

fn first_join(project: &Project) -> [usize; 2] {
    project.report().joins[0].fragments.map(|number| number - 1)
}

fn are_joined(project: &Project, pair: [usize; 2]) -> bool {
    let joins = project.report().joins;
    joins.iter().any(|join| pair.iter().all(|index| join.fragments.contains(&(index + 1))))
}

fn tiles_of(picture: &RgbImage, side: u32) -> Vec<RgbImage> {
    let (columns, rows) = (picture.width() / side, picture.height() / side);
    let tile = |at| crop_imm(picture, at % columns * side, at / columns * side, side, side);
    let mut tiles: Vec<_> = (0..columns * rows).map(|at| tile(at).to_image()).collect();
    tiles.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    tiles
}

#[test]
fn the_four_kinds_are_told_apart() {
    let (letter, picture) = (page::letter(0, 900), page::picture(1, 640, 480));
    let tiles = tiles_of(&picture, 40);
    let mut scrambled = RgbImage::new(640, 480);
    for (at, tile) in (0..).zip(&tiles) {
        replace(&mut scrambled, tile, at % 16 * 40, at / 16 * 40);
    }
    let mut strips = RgbImage::from_pixel(1400, letter.height() + 80, Rgb([230, 110, 30]));
    for (place, strip) in (0..).zip([3, 11, 7, 0, 9, 14, 5, 1, 12, 8, 4, 13, 2, 10, 6]) {
        let strip = crop_imm(&letter, strip * 60, 0, 60, letter.height()).to_image();
        replace(&mut strips, &strip, 40 + place * 88, 40);
    }
    let scans = [400, 0, 200].map(|top| crop_imm(&letter, 0, top, 900, 500).to_image());

    for (files, kind, count) in [
        (LETTER.clone(), Kind::Torn, 6),
        (files(&[strips]), Kind::Strips, 15),
        (files(&tiles), Kind::Tiles, 192),
        (files(&[scrambled]), Kind::Tiles, 192),
        (files(&scans), Kind::Overlap, 3),
    ] {
        let (project, _) = solved(&files);
        assert_eq!((project.report().kind, project.report().fragments.len()), (Some(kind), count));
        assert!(project.joined() > 0, "{kind:?}");
    }
}

#[test]
fn decisions_are_saved_and_undone_exactly() {
    let (mut project, store) = solved(&LETTER);
    let (whole, pair) = (shown(&project), first_join(&project));
    assert_eq!(whole["complete"], true);

    project.reject(pair, &Silent).unwrap();
    let mut project = Project::open(store).unwrap();
    assert!(!are_joined(&project, pair) && !project.report().complete);
    project.undo(&Silent).unwrap();
    assert_eq!(shown(&project), whole);

    project.join(pair, &Silent).unwrap();
    assert!(are_joined(&project, pair) && project.report().complete);
    project.undo(&Silent).unwrap();
    assert!(matches!(project.undo(&Silent), Err(Error::NothingToUndo)));
}

#[test]
fn photos_are_added_removed_and_never_counted_twice() {
    let (mut project, _) = solved(&LETTER[..1]);
    assert!(!project.report().complete);
    let skipped = project.add_photos(&LETTER, &Silent).unwrap();
    assert_eq!((skipped.len(), project.report().complete), (1, true));

    let copy = PhotoFile::in_memory("copy.png", LETTER[0].bytes().unwrap().into_owned());
    project.add_photos(&[copy], &Silent).unwrap();
    assert_eq!(project.report().fragments.len(), 6);
    assert!(project.report().warnings[0].contains("the same photo as 0.png"));

    project.remove_photo(1, &Silent).unwrap();
    assert_eq!((project.report().fragments.len(), project.file_names().len()), (3, 2));
}

#[test]
fn a_cancelled_change_leaves_the_project_as_it_was() {
    struct Impatient;
    impl Observer for Impatient {
        fn is_cancelled(&self) -> bool {
            true
        }
    }
    let (mut project, store) = solved(&LETTER);
    let saved = store.read(PROJECT_FILE).unwrap();
    let outcome = project.reject(first_join(&project), &Impatient);
    assert!(matches!(outcome, Err(Error::Cancelled(_))));
    assert_eq!((store.read(PROJECT_FILE).unwrap(), project.report().decisions), (saved, 0));
}

#[test]
fn a_damaged_file_is_refused_or_drawn_but_never_panics() {
    fn spoil(value: &mut Value, rng: &mut ChaCha8Rng) {
        let mut children: Vec<&mut Value> = match value {
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(fields) => fields.values_mut().collect(),
            _ => Vec::new(),
        };
        if children.is_empty() || rng.random_bool(0.05) {
            let junk = json!([0, -1, 1e30, 1e-30, 4_000_000_000_u32, null, [], "../x"]);
            *value = junk.as_array().unwrap().choose(rng).unwrap().clone();
        } else {
            let child = rng.random_range(0..children.len());
            spoil(children.swap_remove(child), rng);
        }
    }
    let (_, store) = solved(&LETTER);
    let saved: Value = serde_json::from_slice(&store.read(PROJECT_FILE).unwrap()).unwrap();
    let open = |json: &Value| {
        let json = json.to_string().replacen('{', r#"{"format":"unpuzzle-mend","#, 1);
        store.write(PROJECT_FILE, json.as_bytes()).unwrap();
        Project::open(store.clone())
    };
    let mut newer = saved.clone();
    newer["version"] = json!(2);
    assert!(matches!(open(&newer), Err(Error::NewerVersion(2))));

    let (rng, mut opened) = (&mut ChaCha8Rng::seed_from_u64(1), 0);
    for part in ["layout", "layout", "sightings", "photos"].repeat(20) {
        let mut json = saved.clone();
        spoil(&mut json[part], rng);
        if let Ok(project) = open(&json) {
            opened += 1;
            assert_eq!(project.report().fragments.is_empty(), json["sightings"] == json!([]));
            let _ = project.preview(0, 100, &Silent);
        }
    }
    assert!((1..60).contains(&opened), "{opened}");
}
