//! The lines for overlapping pictures. They time the whole program with its picture, on two
//! threads.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::Value;
use unpuzzle_fragments::overlap::scene::{Scene, Subject};
use unpuzzle_vision::encode_jpeg;

use super::bench::{Bench, Watched, row, watched};

/// Columns and rows of generated pictures. The smaller grids show how the time grows.
const GRIDS: [[usize; 2]; 3] = [[5, 5], [7, 7], [20, 10]];
/// 2 MP.
const SIZE: (u32, u32) = (1632, 1224);
const OVERLAP: f32 = 0.2;
const JPEG_QUALITY: u8 = 90;

pub fn overlap(bench: &Bench) -> Result<()> {
    for set in ["budapest-map-6", "drone-20"] {
        let folder = bench.data.join("fragments").join(set);
        let entries = fs::read_dir(&folder).with_context(|| folder.display().to_string())?;
        let mut pictures: Vec<PathBuf> =
            entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
        pictures.retain(|path| path.extension() != Some(OsStr::new("json")));
        pictures.sort();
        row(format!("`mend`, `{set}`"), mended(bench, &pictures)?, "5 s", "");
    }
    Ok(())
}

pub fn mosaic(bench: &Bench) -> Result<()> {
    for grid in GRIDS {
        let (subject, folder) = (Subject::Map, tempfile::tempdir()?);
        let scene =
            Scene { subject, seed: 1, grid, size: SIZE, overlap: OVERLAP, is_hand_held: false };
        let write = |index: usize| -> Result<PathBuf> {
            let path = folder.path().join(format!("{index:03}.jpg"));
            fs::write(&path, encode_jpeg(&scene.picture(index), JPEG_QUALITY)?)?;
            Ok(path)
        };
        let pictures: Vec<_> =
            (0..scene.count()).into_par_iter().map(write).collect::<Result<_>>()?;
        let target = if Some(&grid) == GRIDS.last() { "60 s, 1,000 MB" } else { "" };
        let work = format!("`mend`, {} generated pictures of 2 MP", scene.count());
        row(work, mended(bench, &pictures)?, target, "");
    }
    Ok(())
}

/// The time and the memory that it takes to make one mosaic of all the pictures.
fn mended(bench: &Bench, pictures: &[PathBuf]) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let (json, out) = (folder.path().join("result.json"), folder.path().join("out"));
    let mut command = bench.unpuzzle(&["mend", "--json"], 2);
    command.args(pictures).arg("--out").arg(&out).stdout(File::create(&json)?);
    let Watched { seconds, megabytes, .. } = watched(&mut command)?;
    let result: Value = serde_json::from_slice(&fs::read(json)?).context("mend gave no result")?;
    ensure!(
        result["kind"] == "overlap" && result["groups"][0]["fragments"] == pictures.len(),
        "the pictures did not become one mosaic: {}",
        result["summary"]
    );
    ensure!(out.join("mended.png").is_file(), "the mosaic was not written");
    let memory = megabytes.map_or(String::new(), |megabytes| format!(", {megabytes} MB"));
    Ok(format!("{seconds:.1} s{memory}"))
}
