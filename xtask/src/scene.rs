//! Writes a generated jigsaw scene: its photos, and the truth as `set.json`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use unpuzzle_jigsaw::scene::{Face, Scene, SceneBuilder};
use unpuzzle_vision::{encode_jpeg, write_atomically};

/// Photograph a generated jigsaw. Lengths are in units of a piece's side.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cargo xtask scene target/scene --rows 25 --cols 40 --tilt 15 --lost 3"
)]
pub struct Args {
    /// The folder to write
    folder: PathBuf,
    /// Rows of pieces
    #[arg(long, default_value_t = 6)]
    rows: usize,
    /// Columns of pieces
    #[arg(long, default_value_t = 9)]
    cols: usize,
    /// Chooses the cut, the picture and how the pieces fall
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print nothing on the pieces
    #[arg(long)]
    white: bool,
    /// Leave out this many rings of pieces, from the border inwards
    #[arg(long, default_value_t = 0)]
    borderless: usize,
    /// Leave out this many pieces at random
    #[arg(long, default_value_t = 0)]
    lost: usize,
    /// The share of the puzzle that is built already
    #[arg(long, default_value_t = 0.0)]
    built: f32,
    /// How many clumps of joined pieces lie about
    #[arg(long, default_value_t = 0)]
    clumps: usize,
    /// How dark the seams between joined pieces are, from 0 to 1
    #[arg(long)]
    seams: Option<f32>,
    /// The most pieces in one photo
    #[arg(long)]
    per_photo: Option<usize>,
    /// A piece's side in pixels
    #[arg(long)]
    piece_pixels: Option<u32>,
    /// The table's red, green and blue
    #[arg(long, num_args = 3)]
    background: Option<Vec<u8>>,
    /// The camera's angle from straight down, in degrees
    #[arg(long)]
    tilt: Option<f32>,
    /// How much cuts differ from each other; 1 is usual
    #[arg(long)]
    variation: Option<f32>,
    /// The least room between pieces; below 0 some touch
    #[arg(long, allow_negative_numbers = true)]
    gap: Option<f32>,
    /// The card's thickness
    #[arg(long)]
    thickness: Option<f32>,
    /// The share of the light that a shadow takes away
    #[arg(long)]
    shadow: Option<f32>,
    /// The share of the light lost across a photo
    #[arg(long)]
    uneven_light: Option<f32>,
    /// The sensor noise, in levels of 255
    #[arg(long)]
    noise: Option<f32>,
}

pub fn run(args: Args) -> Result<()> {
    let scene = builder(&args).build();
    fs::create_dir_all(&args.folder)
        .with_context(|| format!("cannot create {}", args.folder.display()))?;
    for index in 0..scene.photo_count() {
        write_atomically(
            args.folder.join(photo_name(index)),
            &encode_jpeg(&scene.photo(index), 88)?,
        )?;
    }
    write_atomically(args.folder.join("set.json"), &serde_json::to_vec(&truth(&scene, &args))?)?;
    println!(
        "{} pieces in {} photos: {}",
        scene.pieces().len(),
        scene.photo_count(),
        args.folder.display()
    );
    Ok(())
}

fn builder(args: &Args) -> SceneBuilder {
    fn set<T>(
        builder: SceneBuilder,
        value: Option<T>,
        setter: fn(SceneBuilder, T) -> SceneBuilder,
    ) -> SceneBuilder {
        value.into_iter().fold(builder, setter)
    }
    let inner = |count: usize| args.borderless..count.saturating_sub(args.borderless);
    let mut builder = SceneBuilder::new(args.rows, args.cols)
        .seed(args.seed)
        .face(if args.white { Face::White } else { Face::Picture })
        .region(inner(args.rows), inner(args.cols))
        .lost(args.lost)
        .built(args.built)
        .clumps(args.clumps);
    builder = set(builder, args.seams, SceneBuilder::seams);
    builder = set(builder, args.per_photo, SceneBuilder::pieces_per_photo);
    builder = set(builder, args.piece_pixels, SceneBuilder::piece_pixels);
    builder = set(
        builder,
        args.background.as_deref().and_then(|rgb| rgb.try_into().ok()),
        SceneBuilder::background,
    );
    builder = set(builder, args.tilt, SceneBuilder::tilt);
    builder = set(builder, args.variation, SceneBuilder::variation);
    builder = set(builder, args.gap, SceneBuilder::gap);
    builder = set(builder, args.thickness, SceneBuilder::thickness);
    builder = set(builder, args.shadow, SceneBuilder::shadow);
    builder = set(builder, args.uneven_light, SceneBuilder::uneven_light);
    set(builder, args.noise, SceneBuilder::noise)
}

fn photo_name(index: usize) -> String {
    format!("photo-{:03}.jpg", index + 1)
}

fn truth(scene: &Scene, args: &Args) -> Value {
    let pieces = scene.pieces().iter().map(|piece| {
        let mut label = json!({
            "image": photo_name(piece.photo),
            "at": piece.centre,
            "cell": [piece.row, piece.col],
            "up": piece.up,
        });
        if let Some(area) = piece.area {
            label["area"] = area.into();
        }
        label
    });
    json!({
        "kind": "generated",
        "images": (0..scene.photo_count()).map(photo_name).collect::<Vec<_>>(),
        "complete": scene.pieces().len() == args.rows * args.cols,
        "rows": args.rows,
        "cols": args.cols,
        "pieces": pieces.collect::<Vec<_>>(),
    })
}
