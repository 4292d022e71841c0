//! Choosing the working scale: one at which strips from all pictures are equally large, and print
//! has the size that the network knows.

use unpuzzle_vision::RgbImage;
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::stats::{mean, median, quantile};

use super::spine::Spine;
use crate::model::{Error, Pictures};

/// A sheet's length in working pixels: about 150 to the inch.
const SHEET_LENGTH: f32 = 1750.0;
/// The longest strip's length stays within this, to bound the work.
const MOST_LENGTH: f32 = 3600.0;
/// The heights of a line's ink that the network knows best, in working pixels.
const LINE_HEIGHTS: [f32; 2] = [12.0, 18.0];
/// Fewer lines than this, in all strips of a picture, say nothing of the print's size.
const LEAST_LINES: usize = 20;
/// Print is sought on so many rows and columns of a strip, in so many strips.
const ROWS_SAMPLED: f32 = 3600.0;
const COLUMNS_SAMPLED: usize = 16;
const STRIPS_SAMPLED: usize = 12;
/// Print is darker than this share of the paper's brightness.
const PRINT_BRIGHTNESS: f32 = 0.65;
/// Widths measure a picture's scale only to within this factor. Lengths are exact, but may differ
/// for other reasons.
const WIDTH_TOLERANCE: f32 = 1.12;
/// A strip that ends within this many pixels of the picture's border may go on beyond it.
const BORDER: f32 = 8.0;

/// For each picture, its pixels in a working pixel, given the spines in each.
pub fn choose(pictures: &dyn Pictures, in_picture: &[Vec<&Spine>]) -> Result<Vec<f32>, Error> {
    let Some(fullest) = (0..in_picture.len()).max_by_key(|&picture| in_picture[picture].len())
    else {
        return Ok(Vec::new());
    };
    let sizes: Vec<Size> = (in_picture.iter().enumerate())
        .map(|(picture, spines)| Size::of(spines, pictures.size(picture)))
        .collect();
    let zooms: Vec<f32> = sizes.iter().map(|size| size.zoom_from(&sizes[fullest])).collect();

    let by_length = sizes[fullest].length / SHEET_LENGTH;
    let scale = match line_height(&*pictures.load(fullest)?, &in_picture[fullest]) {
        Some(height) => by_length.clamp(height / LINE_HEIGHTS[1], height / LINE_HEIGHTS[0]),
        None => by_length.max(1.0),
    };
    let lengths = in_picture
        .iter()
        .zip(&zooms)
        .flat_map(|(spines, zoom)| spines.iter().map(move |spine| spine.length / zoom));
    let scale = scale.max(lengths.fold(0.0, f32::max) / MOST_LENGTH);
    Ok(zooms.iter().map(|zoom| scale * zoom).collect())
}

/// The usual size of the strips in one picture, in its pixels.
struct Size {
    length: f32,
    width: f32,
    is_cropped: bool,
}

impl Size {
    fn of(spines: &[&Spine], (width, height): (u32, u32)) -> Self {
        let is_cropped = |spine: &&&Spine| {
            [0.0, spine.length].map(|y| spine.point(0.0, y)).iter().any(|end| {
                end.x.min(end.y).min(width as f32 - end.x).min(height as f32 - end.y) < BORDER
            })
        };
        Self {
            length: quantile(spines.iter().map(|spine| spine.length), 0.6),
            width: median(spines.iter().map(|spine| spine.width())),
            is_cropped: 2 * spines.iter().filter(is_cropped).count() > spines.len(),
        }
    }

    /// How much larger this picture shows things than another does.
    fn zoom_from(&self, other: &Self) -> f32 {
        let is_about_one = |ratio: f32| ratio.max(1.0 / ratio) < WIDTH_TOLERANCE;
        let (by_length, by_width) = (self.length / other.length, self.width / other.width);
        // Scans of cropped strips differ a little in length by their margins alone.
        let is_margin = (self.is_cropped || other.is_cropped) && is_about_one(by_length);
        if is_about_one(by_length / by_width) && !is_margin { by_length } else { 1.0 }
    }
}

/// The usual height of the ink of a line of print that crosses the strips, in pixels.
fn line_height(picture: &RgbImage, spines: &[&Spine]) -> Option<f32> {
    let mut heights = Vec::new();
    for spine in spines.iter().step_by(spines.len().div_ceil(STRIPS_SAMPLED).max(1)) {
        let step = (spine.length / ROWS_SAMPLED).max(1.0);
        let extremes = |row: usize| {
            let (middle, right) = spine.rib(row as f32 * step);
            let across = (0..COLUMNS_SAMPLED).map(|column| {
                let x = (column as f32 / (COLUMNS_SAMPLED - 1) as f32 - 0.5) * 0.6 * spine.width();
                mean(sample_rgb(picture, middle + right * x))
            });
            across.fold((f32::MAX, 0.0f32), |(low, high), value| (low.min(value), high.max(value)))
        };
        let rows: Vec<_> = (0..(spine.length / step) as usize).map(extremes).collect();
        let paper = median(rows.iter().map(|row| row.1));
        let inked: Vec<bool> = rows.iter().map(|row| row.0 < PRINT_BRIGHTNESS * paper).collect();
        let runs = inked.chunk_by(|a, b| a == b).filter(|run| run[0]).map(<[bool]>::len);
        // Rules and specks are thinner, and pictures taller.
        let is_line = |&run: &usize| (5.max(rows.len() / 400)..rows.len() / 12).contains(&run);
        heights.extend(runs.filter(is_line).map(|run| run as f32 * step));
    }
    (heights.len() >= LEAST_LINES).then(|| median(heights))
}
