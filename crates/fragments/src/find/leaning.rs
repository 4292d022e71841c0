//! How strongly each pixel leans towards paper, by its colour and by whether the open ground
//! reaches it without crossing an edge. The unit is a thousandth of a cut where there is no edge.

use unpuzzle_pieces::raster::Raster;

use super::ground::{Ground, beyond_shadow};
use super::regions::{Mask, greatest_nearby, labelled, least_nearby, mapped, rim, spread};
use super::shade::{Shade, dot, minus, plus, size, times};

/// How pixels lean, positive towards paper. Unclear ones lean so little that the edges decide. In
/// the open they may be a hand's shadow, except on a key colour.
const OPEN_GROUND: i16 = -250;
const OPEN_UNCLEAR: i16 = -8;
const NARROW_GROUND: i16 = -80;
const NARROW_UNCLEAR: i16 = 10;
const WALLED_IN: i16 = 60;
const OTHER_COLOUR: f32 = 700.0;
/// In spreads: up to the first a colour is the ground's, and from the second on it is another.
const SAME: f32 = 2.8;
const DIFFERS: f32 = 3.8;
/// In spreads: from here on a colour may be white print on a pale ground.
const LIGHTER: f32 = 2.0;
/// JPEG and lenses smear this share of a strong contrast over the pixels around it, and half as
/// much over a block.
const SMEAR: f32 = 0.06;
/// A shadow may shift the colour by this share of the levels that it takes.
const SHADOW_TINT: f32 = 0.1;
/// A slit between two fragments has less than this share of their contrast with the ground.
const SLIT: f32 = 0.35;

/// What a pixel's colour says.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Ground,
    /// Shadow or grey paper, a blotch or pale print.
    Unclear,
    /// No further from the ground than a strong contrast nearby explains.
    Smeared,
    /// A little lighter than a pale ground, as white print is and a shadow is not.
    Lighter,
    /// Nearly the ground's colour, between two sides that are far from it.
    Slit,
    /// With how far it leans towards paper.
    Other(i16),
}

/// The colours of a picture, weighed against its ground.
pub struct Colours<'a> {
    picture: &'a Raster<Shade>,
    ground: &'a Ground,
    under: Raster<Shade>,
    looks: Raster<Look>,
}

/// A stretch that could be ground or shadow, with no edge in it.
#[derive(Clone, Copy, Default)]
struct Clearing {
    area: usize,
    /// How much of the area has the ground's colour.
    ground: usize,
    /// The sums of its colours, and of the ground's under it.
    colour: Shade,
    under: Shade,
    meets_border: bool,
    shore: usize,
    /// How much of the shore has the open ground just beyond it.
    shore_near_open: usize,
}

impl<'a> Colours<'a> {
    pub fn new(picture: &'a Raster<Shade>, ground: &'a Ground) -> Self {
        let (width, height) = (picture.width, picture.height);
        let under =
            Raster::from_fn(width, height, |x, y| ground.at(x as f32 + 0.5, y as f32 + 0.5));
        let contrast = Raster::from_fn(width, height, |x, y| {
            size(minus(picture.get(x, y), under.get(x, y))) as u8
        });
        let nearby = greatest_nearby(&contrast, 3);
        // Letters are taken out first, or the paper between them would pass for slits or smears.
        let solid = greatest_nearby(&least_nearby(&contrast, 3), 6);
        let in_block = greatest_nearby(&solid, 7);
        let sides = least_nearby(&solid, 3);
        let looks = Raster::from_fn(width, height, |x, y| {
            let smear = SMEAR * f32::from(nearby.get(x, y).max(in_block.get(x, y) / 2));
            match look(picture.get(x, y), under.get(x, y), smear, ground) {
                look @ (Look::Ground | Look::Lighter) => look,
                _ if f32::from(contrast.get(x, y)) < SLIT * f32::from(sides.get(x, y)) => {
                    Look::Slit
                }
                look => look,
            }
        });
        Self { picture, ground, under, looks }
    }

    /// Whether the pixel with this index has the ground's colour.
    pub fn is_ground(&self, index: usize) -> bool {
        matches!(self.looks.pixels[index], Look::Ground | Look::Lighter)
    }

    /// `walls` are the pixels at sharp edges.
    pub fn leanings(&self, walls: &Mask) -> Raster<i16> {
        /// A clearing is open if the ground's colour in it covers this share of the picture.
        const OPEN_SHARE: f32 = 0.02;
        let (width, height) = (walls.width, walls.height);
        let passable = Raster::from_fn(width, height, |x, y| {
            !walls.get(x, y) && !matches!(self.looks.get(x, y), Look::Other(_))
        });
        // Narrowed, so that a small gap in an edge lets nothing through.
        let (labels, count) = labelled(&spread(&passable, false));
        let mut clearings = vec![Clearing::default(); count + 1];
        for (index, &label) in labels.pixels.iter().enumerate().filter(|&(_, &label)| label > 0) {
            let clearing = &mut clearings[label as usize];
            clearing.area += 1;
            clearing.ground += usize::from(self.is_ground(index));
            clearing.colour = plus(clearing.colour, 1.0, self.picture.pixels[index]);
            clearing.under = plus(clearing.under, 1.0, self.under.pixels[index]);
        }
        for (x, y) in rim(width, height) {
            clearings[labels.get(x, y) as usize].meets_border = true;
        }
        let open = mapped(&labels, |label| {
            let Clearing { area, ground, meets_border, .. } = clearings[label as usize];
            ground as f32 > OPEN_SHARE * (width * height) as f32
                || meets_border && 2 * ground > area
        });
        let near_open = greatest_nearby(&mapped(&open, u8::from), 8);
        let shores = spread(&mapped(&labels, |label| label == 0), true);
        for index in (0..width * height).filter(|&index| shores.pixels[index]) {
            let clearing = &mut clearings[labels.pixels[index] as usize];
            clearing.shore += 1;
            clearing.shore_near_open += usize::from(near_open.pixels[index]);
        }
        let is_paper: Vec<bool> =
            clearings.iter().map(|clearing| self.is_paper(clearing)).collect();
        let paper = Raster::from_fn(width, height, |x, y| {
            !open.get(x, y) && is_paper[labels.get(x, y) as usize]
        });
        let (open, paper) = (spread(&open, true), spread(&paper, true));
        Raster::from_fn(width, height, |x, y| match (self.looks.get(x, y), open.get(x, y)) {
            (Look::Other(leaning), _) => leaning,
            (Look::Ground | Look::Slit, true) => OPEN_GROUND,
            (Look::Lighter | Look::Smeared, true) => NARROW_GROUND,
            (Look::Lighter, false) => WALLED_IN,
            (Look::Unclear, true) if self.ground.is_key() => NARROW_UNCLEAR,
            (Look::Unclear, true) => OPEN_UNCLEAR,
            _ if paper.get(x, y) => WALLED_IN,
            (Look::Ground | Look::Slit, false) => NARROW_GROUND,
            (Look::Unclear | Look::Smeared, false) => NARROW_UNCLEAR,
        })
    }

    /// Whether a clearing that the open ground does not reach is paper behind a faint edge.
    fn is_paper(&self, clearing: &Clearing) -> bool {
        /// Paper faces the open ground along this share of its shore. Ground that lies between
        /// fragments meets the rest only at narrow passes.
        const FACING: f32 = 0.3;
        /// In pixels: a smaller one may be a fleck in the ground's grain.
        const LEAST_AREA: usize = 16;
        /// In spreads: a difference that is lost in a pixel's noise, but not in a clearing's mean.
        const TINTED: f32 = 1.2;
        let mean = |sum: Shade| times(sum, 1.0 / clearing.area.max(1) as f32);
        let (colour, under) = (mean(clearing.colour), mean(clearing.under));
        let is_tinted = is_pale(under) && unexplained(colour, under, 0.0, self.ground) > TINTED;
        clearing.area >= LEAST_AREA
            && (is_tinted || clearing.shore_near_open as f32 > FACING * clearing.shore as f32)
    }
}

/// `smear` is in levels.
#[inline]
fn look(colour: Shade, under: Shade, smear: f32, ground: &Ground) -> Look {
    let difference = minus(colour, under);
    let spreads = ground.spreads(difference);
    let excess =
        if spreads < SAME { -1.0 } else { unexplained(colour, under, smear, ground) - DIFFERS };
    if excess > 0.0 {
        Look::Other((OTHER_COLOUR * excess / (excess + 4.0)) as i16)
    } else if spreads > LIGHTER && dot(difference, under) > 0.0 && is_pale(under) {
        Look::Lighter
    } else if spreads < SAME {
        Look::Ground
    } else if size(difference) < smear {
        Look::Smeared
    } else {
        Look::Unclear
    }
}

/// Whether no paper can be so much lighter than this ground that its glare would lighten it.
#[inline]
fn is_pale(under: Shade) -> bool {
    /// In levels.
    const PALE: f32 = 170.0;
    under.iter().all(|&level| level > PALE)
}

/// In spreads: how far `colour` is from the ground, once a shadow and `smear` are allowed for.
#[inline]
fn unexplained(colour: Shade, under: Shade, smear: f32, ground: &Ground) -> f32 {
    let spreads = |difference: Shade, excused: f32| {
        ground.spreads(difference) * (1.0 - excused / (size(difference) + 0.01))
    };
    let (tint, shadow) = beyond_shadow(colour, under);
    let plain = spreads(minus(colour, under), smear);
    let shaded = spreads(tint, smear + SHADOW_TINT * shadow * size(under));
    if shaded < plain { shaded } else { plain }
}
