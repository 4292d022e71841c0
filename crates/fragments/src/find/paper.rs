//! Decides for each pixel of the small copy whether it is paper or ground.
//!
//! Colour alone cannot: grey paper looks like a shadow, and print may have the ground's colour. So
//! each pixel only leans one way, by its colour and by whether the open ground reaches it without
//! crossing an edge. The outline is then the cheapest cut, and cutting along an edge is cheap.

use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::stats::quantile;
use unpuzzle_vision::{Observer, Rgb, RgbImage};

use super::ground::{AGREES, Ground};
use super::leaning::Colours;
use super::regions::{Mask, greatest_nearby, grown, mapped, shrunk};
use super::shade::{Shade, minus};
use super::{edges, min_cut};

/// The price of cutting between two pixels with no edge between them. It is the unit of leanings.
const LINK: f32 = 1000.0;
/// In levels: the faintest step that counts as an edge, on a ground with no noise.
const FAINTEST_EDGE: f32 = 1.5;
/// JPEG rings beside a strong edge, with steps up to this share of it.
const RINGING: f32 = 0.05;
/// Print has steps this many times the faintest edge, and well beyond the ground's grain.
const STRONG: f32 = 2.5;
/// In pixels: half of the widest gap between such steps, and half of the narrowest patch of them
/// that is print and not one outline.
const PRINT_GAP: usize = 6;
const PRINT_SIZE: usize = 7;

/// The pixels whose colour is clearly not the ground's: a quick first view.
pub fn by_colour(picture: &Raster<Shade>, ground: &Ground) -> Mask {
    Raster::from_fn(picture.width, picture.height, |x, y| differs(picture, ground, x, y))
}

/// Whether one pixel's colour is clearly not the ground's.
#[inline]
pub fn differs(picture: &Raster<Shade>, ground: &Ground, x: usize, y: usize) -> bool {
    let under = ground.at(x as f32 + 0.5, y as f32 + 0.5);
    ground.spreads(minus(picture.get(x, y), under)) > 1.3 * AGREES
}

/// Where the paper is.
pub struct Paper {
    pub mask: Mask,
    /// The pixels on either side of a sharp edge.
    pub walls: Mask,
}

/// The paper without its shadows, and with its print in the ground's colour.
pub fn by_colour_and_edges(
    picture: &Raster<Shade>,
    ground: &Ground,
    observer: &dyn Observer,
) -> Paper {
    let (width, height) = (picture.width, picture.height);
    let colours = Colours::new(picture, ground);
    let steps = edges::steps(picture);
    let on_ground = (0..width * height).step_by(13).filter(|&index| colours.is_ground(index));
    let grain = quantile(on_ground.flat_map(|index| steps.pixels[index]), 0.8);
    let edge = FAINTEST_EDGE + 2.0 * grain;
    let strongest = greatest_nearby(&mapped(&steps, |[right, below]| (right + below) as u8), 5);
    let walls = Raster::from_fn(width, height, |x, y| {
        let edge = edge + RINGING * f32::from(strongest.get(x, y));
        let [right, below] = steps.get(x, y);
        let (left, above) = (steps.get(x.saturating_sub(1), y), steps.get(x, y.saturating_sub(1)));
        (right > edge) | (below > edge) | (left[0] > edge) | (above[1] > edge)
    });
    let strong =
        mapped(&steps, |[right, below]| right.max(below) > STRONG * edge.max(1.5 * ground.spread));
    let print = grown(&shrunk(&grown(&strong, PRINT_GAP), PRINT_GAP + PRINT_SIZE), PRINT_SIZE);
    // The second term makes the stronger of two clear edges the cheaper.
    let link = |step: f32| {
        let clarity = step / edge;
        (LINK * (0.85 / (1.0 + 3.0 * clarity * clarity) + 0.15 / (1.0 + clarity / 4.0))) as i16
    };
    let links = mapped(&steps, |[right, below]| [link(right), link(below)]);
    let leanings = colours.leanings(&walls, &print);
    observer.show("paper", || drawn(&leanings, &walls));
    Paper { mask: min_cut::cheapest(&leanings, &links), walls }
}

/// The stage picture: red leans towards paper, blue towards ground, and edges are green.
fn drawn(leanings: &Raster<i16>, walls: &Mask) -> RgbImage {
    RgbImage::from_fn(walls.width as u32, walls.height as u32, |x, y| {
        let (x, y) = (x as usize, y as usize);
        let level = |leaning: i16| (f32::from(leaning).sqrt() * 12.0) as u8;
        let leaning = leanings.get(x, y);
        Rgb([level(leaning), 120 * u8::from(walls.get(x, y)), level(-leaning)])
    })
}
