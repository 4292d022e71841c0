//! One piece as a photo shows it: everything that the solver needs, so that it never reads the
//! photo again.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use image::RgbImage;
use serde::{Deserialize, Serialize};
use unpuzzle_vision::Point;

use super::built::Built;
use super::face::Face;
use super::memo::Memo;
use super::outline::{OUTLINE_POINTS, SIDE_STEPS, SideKind, is_plausible};
use super::{align, locks, polyline};

/// How far inside the outline the print is sampled, in piece sides.
pub(crate) const COLOUR_DEPTHS: [f32; 3] = [0.014, 0.03, 0.055];
/// Outlines are kept to a sixteenth of a pixel, which a saved project holds exactly.
const OUTLINE_GRAIN: f32 = 16.0;
/// Half the colour patch's length, in piece sides: about the step between outline points.
const PATCH_ALONG: f32 = 0.006;
/// Half its depth: thin, so that the depths stay apart.
const PATCH_ACROSS: f32 = 0.002;
/// Colours are interpolated in whole numbers: so many steps to a pixel, which makes the four
/// weights add up to `WHOLE`, and two samples of a channel fit in so many bits.
const SUBPIXELS: usize = 64;
const WHOLE: u64 = (SUBPIXELS * SUBPIXELS) as u64;
const LANE_BITS: u32 = 21;

/// A piece found in a photo. Positions are pixels of that photo.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Saved", into = "Saved")]
pub struct Piece {
    photo: usize,
    /// Side `i` starts at point `i * SIDE_STEPS`.
    outline: Vec<Point>,
    corners: [Point; 4],
    sides: [SideKind; 4],
    /// For each depth, the sRGB colour inside each outline point.
    pub(crate) colours: Vec<[u8; 3]>,
    /// Empty in a project of the first release, until its photos are read again.
    pub(crate) face: Face,
    /// For each outline point, how clearly the photo shows the edge there: 255 is beyond doubt.
    pub(crate) clarity: Vec<u8>,
    /// From 0 to 1: how plainly the piece has four corners.
    pub(crate) squareness: f32,
    pub(crate) built: Option<Built>,
    /// What `again` knows it by. Each new photo is compared with that of every piece.
    pub(crate) sketch: Memo<[[u8; 12]; 4]>,
    /// The same for the search for photos that overlap.
    pub(crate) look: Memo<[[u8; 5]; 16]>,
}

impl Piece {
    /// A piece whose outline is already known: a closed polygon in the pixels of `image`, photo
    /// number `photo`.
    ///
    /// Returns `None` for a polygon that has no four corners.
    pub fn from_outline(image: &RgbImage, photo: usize, outline: &[Point]) -> Option<Self> {
        let outline = polyline::clockwise_ring(outline, OUTLINE_POINTS)?;
        let upright = align::upright(&outline, None)?;
        Some(Self::new(image, photo, &upright, |_| 1.0))
    }

    pub(crate) fn new(
        image: &RgbImage,
        photo: usize,
        upright: &align::Upright,
        clarity: impl Fn(Point) -> f32,
    ) -> Self {
        let snap = |p: Point| {
            Point::new((p.x * OUTLINE_GRAIN).round(), (p.y * OUTLINE_GRAIN).round()) / OUTLINE_GRAIN
        };
        let outline: Vec<Point> = upright.outline.iter().copied().map(snap).collect();
        let corners = upright.corners.map(snap);
        let size = polyline::area(&corners).abs().sqrt();
        let normals = polyline::ring_normals(&outline, 2);
        let inside = |depth: f32| {
            outline.iter().zip(&normals).map(move |(&point, &out)| {
                colour_near(image, point - out * (depth * size), out * size)
            })
        };
        Self {
            photo,
            sides: locks::side_kinds(&outline, &corners),
            colours: COLOUR_DEPTHS.into_iter().flat_map(inside).collect(),
            face: Face::of(image, &outline, &corners),
            clarity: outline.iter().map(|&point| (clarity(point) * 255.0) as u8).collect(),
            squareness: upright.squareness,
            built: None,
            sketch: Memo::default(),
            look: Memo::default(),
            outline,
            corners,
        }
    }

    /// The same piece, as a cell of a built area. A hidden side is no border, so it is given a lock
    /// that agrees with its neighbour's; nor is it a faint edge.
    pub(crate) fn built_into(mut self, built: Built) -> Self {
        let nominal = [SideKind::Blank, SideKind::Tab, SideKind::Tab, SideKind::Blank];
        (0..4).filter(|&side| built.hidden[side]).for_each(|side| self.sides[side] = nominal[side]);
        let stretches = self.clarity.chunks_mut(SIDE_STEPS).zip(built.hidden);
        stretches.filter(|&(_, hidden)| hidden).for_each(|(clarity, _)| clarity.fill(u8::MAX));
        Self { built: Some(built), ..self }
    }

    /// Whether it was already joined to other pieces when it was photographed.
    pub fn is_built(&self) -> bool {
        self.built.is_some()
    }

    /// Which sides the photo does not show, because they lie inside a built area. The outline runs
    /// straight along such a side, and its kind in [`Self::sides`] only says that it is no border.
    pub fn hidden_sides(&self) -> [bool; 4] {
        self.built.map_or([false; 4], |built| built.hidden)
    }

    /// The index of the photo that shows the piece.
    pub fn photo(&self) -> usize {
        self.photo
    }

    /// The same piece, counted to another photo.
    #[must_use]
    pub fn in_photo(self, photo: usize) -> Self {
        Self { photo, ..self }
    }

    /// The same outline with side `first` as side 0. It keeps no face, and only serves to show
    /// where the piece lies.
    pub(crate) fn starting_at(mut self, first: usize) -> Self {
        self.outline.rotate_left(first * SIDE_STEPS);
        self.clarity.rotate_left(first * SIDE_STEPS);
        self.colours
            .chunks_mut(OUTLINE_POINTS)
            .for_each(|ring| ring.rotate_left(first * SIDE_STEPS));
        self.corners.rotate_left(first);
        self.sides.rotate_left(first);
        Self { face: Face::default(), sketch: Memo::default(), look: Memo::default(), ..self }
    }

    /// Reads the print from the piece's photo again.
    pub(crate) fn read_face(&mut self, image: &RgbImage) {
        self.face = Face::of(image, &self.outline, &self.corners);
        self.sketch = Memo::default();
    }

    /// The edge of the printed face, clockwise from corner 0.
    pub fn outline(&self) -> &[Point] {
        &self.outline
    }

    /// The part of the outline from corner `side` to the next, both ends included.
    pub fn side_outline(&self, side: usize) -> Vec<Point> {
        (0..=SIDE_STEPS)
            .map(|step| self.outline[(side % 4 * SIDE_STEPS + step) % OUTLINE_POINTS])
            .collect()
    }

    /// The four corners, clockwise, as they would be if the die had not rounded them.
    pub fn corners(&self) -> [Point; 4] {
        self.corners
    }

    /// Side `i` runs from corner `i` to corner `i + 1`.
    pub fn sides(&self) -> [SideKind; 4] {
        self.sides
    }

    /// The middle of the four corners.
    pub fn centre(&self) -> Point {
        polyline::mean(&self.corners)
    }

    /// The length of a typical side, in pixels.
    pub fn size(&self) -> f32 {
        polyline::area(&self.corners).abs().sqrt()
    }
}

/// The mean over a short, thin patch that lies along the outline. `out` is the normal, one piece
/// side long.
fn colour_near(image: &RgbImage, point: Point, out: Point) -> [u8; 3] {
    let offset = out.perpendicular() * PATCH_ALONG + out * PATCH_ACROSS;
    let sum = sample(image, point + offset) + sample(image, point - offset);
    let mean = |c: u32| (((sum >> (LANE_BITS * c)) % (1 << LANE_BITS) + WHOLE) / (2 * WHOLE)) as u8;
    [mean(0), mean(1), mean(2)]
}

/// The bilinear colour at a point, times [`WHOLE`], with the channels side by side in one number.
#[inline(always)]
fn sample(image: &RgbImage, at: Point) -> u64 {
    let split = |position: f32, length: u32| {
        let last = length.saturating_sub(1) as usize;
        let fixed =
            (((position - 0.5) * SUBPIXELS as f32 + 0.5) as u32 as usize).min(last * SUBPIXELS);
        (fixed / SUBPIXELS, (fixed / SUBPIXELS + 1).min(last), (fixed % SUBPIXELS) as u64)
    };
    let ((left, right, across), (top, bottom, down)) =
        (split(at.x, image.width()), split(at.y, image.height()));
    let pixels = image.as_raw().as_chunks::<3>().0;
    let pixel = |x: usize, y: usize| {
        let [red, green, blue] = *pixels.get(y * image.width() as usize + x).unwrap_or(&[0; 3]);
        u64::from(red) | u64::from(green) << LANE_BITS | u64::from(blue) << (2 * LANE_BITS)
    };
    let mix = |a: u64, b: u64, share: u64| a * (SUBPIXELS as u64 - share) + b * share;
    let upper = mix(pixel(left, top), pixel(right, top), across);
    mix(upper, mix(pixel(left, bottom), pixel(right, bottom), across), down)
}

/// The stored form. The long rows are base64, which keeps a project of thousands of pieces quick to
/// open.
#[derive(Serialize, Deserialize)]
struct Saved {
    photo: usize,
    corners: [Point; 4],
    sides: [SideKind; 4],
    squareness: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    built: Option<Built>,
    /// x and y of each point, as little-endian `f32`.
    outline: String,
    colours: String,
    clarity: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    face: String,
}

impl From<Piece> for Saved {
    fn from(piece: Piece) -> Self {
        let outline: Vec<u8> =
            piece.outline.iter().flat_map(|p| [p.x, p.y]).flat_map(f32::to_le_bytes).collect();
        Self {
            photo: piece.photo,
            corners: piece.corners,
            sides: piece.sides,
            squareness: piece.squareness,
            built: piece.built,
            outline: BASE64.encode(outline),
            colours: BASE64.encode(piece.colours.as_flattened()),
            clarity: BASE64.encode(piece.clarity),
            face: BASE64.encode(piece.face.0.as_flattened()),
        }
    }
}

impl TryFrom<Saved> for Piece {
    type Error = String;

    fn try_from(saved: Saved) -> Result<Self, String> {
        let decode = |name: &str, text: &str, bytes_a_point: usize| {
            let bytes = BASE64
                .decode(text)
                .ok()
                .filter(|bytes| bytes.len() == bytes_a_point * OUTLINE_POINTS);
            bytes.ok_or_else(|| format!("a piece's `{name}` is damaged"))
        };
        let outline = decode("outline", &saved.outline, 8)?;
        let coordinates: Vec<f32> =
            outline.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        let face = BASE64.decode(&saved.face).ok().map(|bytes| Face(bytes.as_chunks().0.to_vec()));
        let piece = Self {
            face: face.filter(Face::is_plausible).ok_or("a piece's `face` is damaged")?,
            photo: saved.photo,
            outline: coordinates.as_chunks().0.iter().map(|&[x, y]| Point::new(x, y)).collect(),
            corners: saved.corners,
            sides: saved.sides,
            colours: decode("colours", &saved.colours, 3 * COLOUR_DEPTHS.len())?
                .as_chunks()
                .0
                .to_vec(),
            clarity: decode("clarity", &saved.clarity, 1)?,
            squareness: saved.squareness,
            built: saved.built,
            sketch: Memo::default(),
            look: Memo::default(),
        };
        if is_plausible(&piece.outline, &piece.corners)
            && piece.built.is_none_or(|built| built.is_plausible())
        {
            Ok(piece)
        } else {
            Err("a piece's outline and corners do not make a piece".into())
        }
    }
}

#[cfg(test)]
mod tests {
    use unpuzzle_vision::sample::sample_rgb;

    use super::*;

    #[test]
    fn colours_in_whole_numbers_agree_with_floats() {
        let level = |x: u32, y: u32| image::Rgb([x * 50, 255 - y * 60, 255].map(|it| it as u8));
        let image = RgbImage::from_fn(6, 5, level);
        for step in 0..200 {
            let at = Point::new(step as f32 * 0.043 - 1.0, (step * 7 % 40) as f32 * 0.17 - 1.0);
            for (ours, plain) in
                colour_near(&image, at, Point::ZERO).iter().zip(sample_rgb(&image, at))
            {
                assert!((f32::from(*ours) - plain).abs() <= 1.0, "{ours} is not {plain} at {at:?}");
            }
        }
    }
}
