//! Finds the fragments in a picture.
//!
//! On a small copy, `survey` has `ground` model what they lie on, `paper` part them from it, and
//! `blobs` sort out what is no fragment. Then `refine` moves each outline onto the edge at full
//! size.

mod bands;
mod blobs;
mod cut_out;
mod edges;
mod ground;
mod leaning;
mod lines;
mod min_cut;
mod necks;
mod paper;
mod refine;
mod regions;
mod rim;
mod shade;
mod sheet;
mod survey;

use rayon::prelude::*;
use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::{Observer, Point, RgbImage, draw, polygon, shrink_to_fit};

use self::survey::{Sighted, Survey};

/// The small copy has at most this many pixels.
const SMALL_PIXELS: f32 = 750_000.0;
/// In pixels of the small copy: a narrower picture has no room for a fragment and its ground.
const LEAST_SIDE: usize = 32;

const NO_EDGE: &str = "The edge of the paper cannot be told from what it lies on. Put dark paper \
    behind pale fragments, or pale paper behind dark ones, and take the picture again.";
const FAINT_EDGE: &str = "Some edges are hard to tell from what the paper lies on. If fragments \
    stay unjoined, put dark paper behind pale ones, or pale paper behind dark ones.";

/// What a picture holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Found {
    /// Clockwise, in reading order. Empty if the picture shows no fragments on a ground.
    pub outlines: Vec<Vec<Point>>,
    /// What the person should know.
    pub warnings: Vec<String>,
}

/// The fragments that lie on a table, a sheet or a scanner's lid.
pub fn in_picture(picture: &RgbImage, observer: &dyn Observer) -> Found {
    let keyed = cut_out::on_key(picture);
    let (shown, picture) = (picture, keyed.as_ref().unwrap_or(picture));
    let step = (picture.width() as f32 * picture.height() as f32 / SMALL_PIXELS).sqrt().max(1.0);
    let [width, height] =
        [picture.width(), picture.height()].map(|side| (side as f32 / step).round() as usize);
    if width.min(height) < LEAST_SIDE {
        return Found::default();
    }
    let small = Raster::cut(picture, Point::default(), step, width, height);
    let small = regions::mapped(&small, |[r, g, b, _]| shade::times([r, g, b], 255.0));
    let Sighted { ground, blobs, is_doubtful } = match survey::of(&small, observer) {
        Survey::Fragments(sighted) => sighted,
        Survey::BarePrint => return Found { outlines: Vec::new(), warnings: vec![NO_EDGE.into()] },
        Survey::NoGround => return Found::default(),
    };
    let outlines = blobs.par_iter().map(|blob| {
        let rough: Vec<Point> = refine::smoothed(&blob.ring, 2).iter().map(|&p| p * step).collect();
        refine::refined(picture, &ground, step, &rough)
    });
    let outlines = in_reading_order(outlines.collect());
    observer.show("fragments", || drawn(shown, &outlines));
    Found { outlines, warnings: is_doubtful.then(|| FAINT_EDGE.into()).into_iter().collect() }
}

/// In rows from the top, each from the left. A row holds what has its middle beside the topmost.
fn in_reading_order(outlines: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    let placed = outlines.into_iter().map(|outline| {
        let (low, high) = polygon::bounds(&outline);
        (low.lerp(high, 0.5), high.y, outline)
    });
    let mut placed: Vec<_> = placed.collect();
    placed.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    let mut rest = &mut placed[..];
    while let Some(&(_, bottom, _)) = rest.first() {
        let count = rest.partition_point(|(middle, ..)| middle.y <= bottom).max(1);
        let (row, below) = rest.split_at_mut(count);
        row.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        rest = below;
    }
    placed.into_iter().map(|(.., outline)| outline).collect()
}

/// The stage picture: each outline with its number.
fn drawn(picture: &RgbImage, outlines: &[Vec<Point>]) -> RgbImage {
    let mut canvas = shrink_to_fit(picture, 2000);
    let scale = canvas.width() as f32 / picture.width() as f32;
    for (index, outline) in outlines.iter().enumerate() {
        let outline: Vec<Point> = outline.iter().map(|&point| point * scale).collect();
        draw::polygon(&mut canvas, &outline, 1.5, [0, 220, 0]);
        let (low, high) = polygon::bounds(&outline);
        let number = (index + 1).to_string();
        draw::label(&mut canvas, &number, low.lerp(high, 0.5), 18.0, [255; 3], [0; 3]);
    }
    canvas
}
