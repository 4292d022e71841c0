//! Writes a generated scene of torn pages: its photos, and the truth as `set.json`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use unpuzzle_fragments::scene::{self, Scene, Table, Tearing, page};
use unpuzzle_vision::{Point, decode, encode_jpeg, read_file, write_atomically};

/// Tear pages up and photograph them. Lengths are in units of a typical fragment's width.
#[derive(clap::Args)]
#[command(
    after_help = "This makes examples/letter.jpg:\n  cargo xtask tear target/letter --seed 2"
)]
pub struct Args {
    /// The folder to write
    folder: PathBuf,
    /// Images to tear up, in place of letters
    pages: Vec<PathBuf>,
    /// How many different letters
    #[arg(long, default_value_t = 1)]
    letters: u64,
    /// A letter's width in pixels
    #[arg(long, default_value_t = 900, value_parser = clap::value_parser!(u32).range(200..=6000))]
    width: u32,
    /// Fragments from each page
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u16).range(1..=1000))]
    count: u16,
    /// Chooses the tears and how the fragments fall
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Leave out this many fragments at random
    #[arg(long, default_value_t = 0)]
    lost: usize,
    /// The most radians by which a tear is askew to the page's sides
    #[arg(long)]
    askew: Option<f32>,
    /// How far a tear wanders from a straight line
    #[arg(long)]
    wander: Option<f32>,
    /// How wide the white bevel gets
    #[arg(long)]
    bevel: Option<f32>,
    /// How much each side of a tear loses, at most
    #[arg(long)]
    wear: Option<f32>,
    /// Share the fragments between this many photos
    #[arg(long, default_value_t = 1)]
    photos: usize,
    /// The camera's angle from straight down, in degrees
    #[arg(long)]
    tilt: Option<f32>,
    /// The scale of the nearest photo over that of the furthest
    #[arg(long)]
    zoom: Option<f32>,
}

pub fn run(args: Args) -> Result<()> {
    let read = |path: &PathBuf| -> Result<_> { Ok(decode(&read_file(path)?)?) };
    let mut pages = args.pages.iter().map(read).collect::<Result<Vec<_>>>()?;
    if pages.is_empty() {
        pages.extend((0..args.letters).map(|seed| page::letter(seed, args.width)));
    }
    ensure!(args.lost < pages.len() * usize::from(args.count), "no fragment would be left");
    let (by_hand, phone) = (Tearing::by_hand(args.count.into()), Table::in_photos(args.photos));
    let tearing = Tearing {
        askew: args.askew.unwrap_or(by_hand.askew),
        wander: args.wander.unwrap_or(by_hand.wander),
        bevel: args.bevel.unwrap_or(by_hand.bevel),
        wear: args.wear.unwrap_or(by_hand.wear),
        lost: args.lost,
        ..by_hand
    };
    let (tilt, zoom) = (args.tilt.unwrap_or(phone.tilt), args.zoom.unwrap_or(phone.zoom));
    let scene = scene::torn(&pages, tearing, Table { tilt, zoom, ..phone }, args.seed);

    let folder = &args.folder;
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    for (index, photo) in scene.photos.iter().enumerate() {
        write_atomically(folder.join(photo_name(index)), &encode_jpeg(photo, 72)?)?;
    }
    write_atomically(folder.join("set.json"), &serde_json::to_vec(&truth(&scene))?)?;
    let (fragments, photos) = (scene.fragments.len(), scene.photos.len());
    println!("{fragments} fragments in {photos} photos: {}", folder.display());
    Ok(())
}

fn photo_name(index: usize) -> String {
    format!("photo-{:03}.jpg", index + 1)
}

fn truth(scene: &Scene) -> Value {
    let fragments = scene.fragments.iter().zip(&scene.origins).map(|(fragment, origin)| {
        // The affine map that agrees with the true one near the centre.
        let on_page = |x, y| origin.page_from_picture.apply(origin.centre + Point::new(x, y));
        let [right, down] =
            [(1.0, 0.0), (0.0, 1.0)].map(|(x, y)| (on_page(x, y) - on_page(-x, -y)) / 2.0);
        let shift = on_page(0.0, 0.0) - right * origin.centre.x - down * origin.centre.y;
        json!({
            "image": photo_name(fragment.picture),
            "at": origin.centre,
            "page": origin.page,
            "pose": [right.x, down.x, shift.x, right.y, down.y, shift.y],
        })
    });
    json!({
        "kind": "torn",
        "images": (0..scene.photos.len()).map(photo_name).collect::<Vec<_>>(),
        "fragments": fragments.collect::<Vec<_>>(),
        "neighbours": scene.neighbours,
    })
}
