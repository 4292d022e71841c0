//! `--overlay`: the photo, drawn into and saved.

use std::path::Path;

use anyhow::{bail, ensure};
use unpuzzle_app::sudoku::picture::{OVERLAY_QUALITY, Overlay};
use unpuzzle_app::sudoku::puzzle::Puzzle;
use unpuzzle_vision::{encode_jpeg, encode_png};

use crate::cli::paths;

/// Of several grids in one file, it shows the first.
pub fn save(path: &Path, puzzle: &Puzzle, overlay: Overlay) -> anyhow::Result<()> {
    ensure!(puzzle.photo.is_some(), "--overlay draws into a picture, but this is text");
    let Some(picture) = overlay.on(puzzle) else { return Ok(()) };
    let extension = path.extension().map(|extension| extension.to_string_lossy().to_lowercase());
    let file = match extension.as_deref() {
        Some("jpg" | "jpeg") => encode_jpeg(&picture, OVERLAY_QUALITY)?,
        Some("png") | None => encode_png(&picture)?,
        Some(other) => bail!("--overlay writes .jpg or .png files, not .{other}"),
    };
    paths::write(path, &file)
}
