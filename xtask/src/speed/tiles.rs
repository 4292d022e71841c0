//! The tiles' line: the whole program on one large scrambled picture, on two threads.

use std::fs::{self, File};

use anyhow::Result;
use serde::Deserialize;
use unpuzzle_fragments::scene::page;
use unpuzzle_fragments::tiles::Scrambled;
use unpuzzle_vision::{Homography, encode_png};

use super::bench::{Bench, row, watched};

const COLUMNS: u32 = 80;
const ROWS: u32 = 63;
/// In pixels, as in the published benchmarks.
const TILE: u32 = 28;

#[derive(Deserialize)]
struct Mended {
    fragments: Vec<Tile>,
}

#[derive(Deserialize)]
struct Tile {
    placement: Option<Placement>,
}

#[derive(Deserialize)]
struct Placement {
    group: usize,
    transform: Homography,
}

pub fn many(bench: &Bench) -> Result<()> {
    let (whole, folder) = (page::picture(1, COLUMNS * TILE, ROWS * TILE), tempfile::tempdir()?);
    for (way, is_turned) in [("upright", false), ("turned", true)] {
        let (tiles, name) = (Scrambled::new(&whole, [TILE; 2], is_turned, 1), format!("{way}.png"));
        fs::write(folder.path().join(&name), encode_png(&tiles.picture)?)?;
        let json = folder.path().join("result.json");
        let mut command = bench.unpuzzle(&["mend", "--json", &name], 2);
        let run = watched(command.current_dir(&folder).stdout(File::create(&json)?))?;
        let mended: Mended = serde_json::from_slice(&fs::read(json)?)?;
        let placements = mended.fragments.into_iter().map(|tile| tile.placement);
        let placed: Vec<_> = placements.map(|it| it.map(|it| (it.group, it.transform))).collect();
        row(
            format!("{} tiles, {way}", COLUMNS * ROWS),
            format!(
                "{:.1} s, {:.1}% of neighbours",
                run.seconds,
                100.0 * tiles.share_right(&placed)
            ),
            "60 s",
            "",
        );
    }
    Ok(())
}
