//! How strongly each pixel leans towards paper, by its colour and by whether the open ground
//! reaches it without crossing an edge. The unit is a thousandth of a cut where there is no edge.

use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::stats::mean;

use super::ground::{Ground, beyond_shadow};
use super::regions::{Mask, greatest_nearby, grown, labelled, least_nearby, mapped, rim, shrunk};
use super::shade::{Shade, dot, minus, plus, size, times};

/// How pixels lean, positive towards paper. Unclear ones lean so little that the edges decide. In
/// the open they may be a hand's shadow, except on a key colour.
const OPEN_GROUND: i16 = -250;
const OPEN_UNCLEAR: i16 = -8;
const NARROW_GROUND: i16 = -80;
const NARROW_UNCLEAR: i16 = 10;
const WALLED_IN: i16 = 60;
const PRINT: i16 = 120;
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
/// No ink is taken for a ground of strong colour, so there a slit may be fainter.
const COLOURED_SLIT: f32 = 0.65;
/// In levels: paper that differs this much from the ground shows where it ends, even amid print.
const FAINTEST_TONE: u8 = 4;
/// The share of a calm ground that lies at edges, at most.
const CALM: f32 = 0.004;
/// In pixels: half of the widest gap in a faint edge that is bridged on a calm ground.
const WIDE_GAP: usize = 5;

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
    /// In levels: the most that anything nearby, thicker than a word, differs from the ground.
    tone_nearby: Raster<u8>,
    is_coloured: bool,
    is_pale: bool,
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
        let middle = under.get(width / 2, height / 2);
        let (is_coloured, is_pale) = (is_coloured(middle), is_pale(middle));
        let slit = if is_coloured { COLOURED_SLIT } else { SLIT };
        let looks = Raster::from_fn(width, height, |x, y| {
            let smear = SMEAR * f32::from(nearby.get(x, y).max(in_block.get(x, y) / 2));
            match look(picture.get(x, y), under.get(x, y), smear, ground) {
                look @ (Look::Ground | Look::Lighter) => look,
                _ if f32::from(contrast.get(x, y)) < slit * f32::from(sides.get(x, y)) => {
                    Look::Slit
                }
                look => look,
            }
        });
        let tone_nearby = greatest_nearby(&least_nearby(&contrast, 7), 16);
        Self { picture, ground, under, looks, tone_nearby, is_coloured, is_pale }
    }

    /// Whether the pixel with this index has the ground's colour.
    pub fn is_ground(&self, index: usize) -> bool {
        matches!(self.looks.pixels[index], Look::Ground | Look::Lighter)
    }

    /// `walls` are the pixels at sharp edges, and `print` has the patches that are full of them.
    pub fn leanings(&self, walls: &Mask, print: &Mask) -> Raster<i16> {
        let (width, height) = (walls.width, walls.height);
        // Beside paper of another colour, such a patch may be a gap between two fragments.
        let other = mapped(&self.looks, |look| matches!(look, Look::Other(_)));
        let near_other = grown(&shrunk(&other, 2), 9);
        let print = Raster::from_fn(width, height, |x, y| {
            print.get(x, y)
                && !near_other.get(x, y)
                && match self.looks.get(x, y) {
                    Look::Ground | Look::Slit => self.tone_nearby.get(x, y) < FAINTEST_TONE,
                    _ => true,
                }
        });
        let passable = Raster::from_fn(width, height, |x, y| {
            !(walls.get(x, y) | print.get(x, y) | other.get(x, y))
        });
        let [open, mut paper] = self.open_and_paper(&passable, 1);
        // White on white ends in a faint, broken line. A calm ground lets us bridge wider gaps.
        let amid = walls.pixels.iter().zip(shrunk(&grown(&open, 3), 6).pixels);
        let rough = mean(amid.filter(|(_, is_amid)| *is_amid).map(|(&wall, _)| f32::from(wall)));
        if self.is_pale && rough < CALM {
            let [_, more] = self.open_and_paper(&passable, WIDE_GAP);
            paper.pixels.iter_mut().zip(more.pixels).for_each(|(paper, more)| *paper |= more);
        }
        Raster::from_fn(width, height, |x, y| match (self.looks.get(x, y), open.get(x, y)) {
            (Look::Other(leaning), _) if print.get(x, y) => leaning.max(PRINT),
            (Look::Other(leaning), _) => leaning,
            _ if print.get(x, y) => PRINT,
            _ if paper.get(x, y) => WALLED_IN,
            (Look::Slit, _) if self.is_coloured => OPEN_GROUND,
            (Look::Ground | Look::Slit, true) => OPEN_GROUND,
            (Look::Lighter | Look::Smeared, true) => NARROW_GROUND,
            (Look::Lighter, false) => WALLED_IN,
            (Look::Unclear, true) if self.ground.is_key() => NARROW_UNCLEAR,
            (Look::Unclear, true) => OPEN_UNCLEAR,
            (Look::Ground | Look::Slit, false) => NARROW_GROUND,
            (Look::Unclear | Look::Smeared, false) => NARROW_UNCLEAR,
        })
    }

    /// The open ground, and the paper that it does not reach. Nothing gets through a gap of twice
    /// `narrowing` pixels.
    fn open_and_paper(&self, passable: &Mask, narrowing: usize) -> [Mask; 2] {
        /// A clearing is open if the ground's colour in it covers this share of the picture.
        const OPEN_SHARE: f32 = 0.02;
        let (width, height) = (passable.width, passable.height);
        let (labels, count) = labelled(&shrunk(passable, narrowing));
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
        let mut near_open = grown(&open, 4 + 4 * narrowing);
        // Lines of another colour round a patch of a darker ground are a mat's, not a faint edge.
        if !self.is_pale {
            let lined = grown(&mapped(&self.looks, |look| matches!(look, Look::Other(_))), 3);
            near_open.pixels.iter_mut().zip(lined.pixels).for_each(|(near, is)| *near &= !is);
        }
        let shores = grown(&mapped(&labels, |label| label == 0), 1);
        for index in (0..width * height).filter(|&index| shores.pixels[index]) {
            let clearing = &mut clearings[labels.pixels[index] as usize];
            clearing.shore += 1;
            clearing.shore_near_open += usize::from(near_open.pixels[index]);
        }
        // A smaller one may be a fleck in the ground's grain, or a nook in a fragment's edge.
        let least_area = (4 * narrowing).pow(2);
        let is_paper = clearings.iter().map(|it| it.area >= least_area && self.is_paper(it));
        let is_paper: Vec<bool> = is_paper.collect();
        let paper = Raster::from_fn(width, height, |x, y| {
            !open.get(x, y) && is_paper[labels.get(x, y) as usize]
        });
        [open, paper].map(|mask| grown(&mask, narrowing))
    }

    /// Whether a clearing that the open ground does not reach is paper behind a faint edge.
    fn is_paper(&self, clearing: &Clearing) -> bool {
        /// Paper faces the open ground along this share of its shore. Ground that lies between
        /// fragments meets the rest only at narrow passes.
        const FACING: f32 = 0.3;
        /// In spreads: a difference that is lost in a pixel's noise, but not in a clearing's mean.
        const TINTED: f32 = 1.2;
        let mean = |sum: Shade| times(sum, 1.0 / clearing.area.max(1) as f32);
        let (colour, under) = (mean(clearing.colour), mean(clearing.under));
        let is_tinted = is_pale(under) && unexplained(colour, under, 0.0, self.ground) > TINTED;
        is_tinted || clearing.shore_near_open as f32 > FACING * clearing.shore as f32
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

/// Whether this ground is a card or cloth that was chosen to stand out.
fn is_coloured(under: Shade) -> bool {
    /// In levels, between the strongest and the weakest channel. Wood has less.
    const STRONG_COLOUR: f32 = 125.0;
    let [red, green, blue] = under;
    red.max(green).max(blue) - red.min(green).min(blue) > STRONG_COLOUR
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
