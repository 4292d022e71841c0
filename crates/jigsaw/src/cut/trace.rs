//! Traces the top face of one piece.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, f32x8, i32x8};
use image::RgbImage;
use unpuzzle_vision::Point;
use unpuzzle_vision::net::{Map, Rows};

use super::contour;
use super::find::Sighting;
use super::networks::{TRACER, soft_sign};
use super::raster::Raster;
use super::window::{TRACER_SIZE, Window};
use crate::piece::{OUTLINE_POINTS, Piece, align, polyline};

/// Tries at centring a piece in its window.
const MOST_WINDOWS: usize = 3;
/// While [`Opinion::doubt`] is above the number, the tracer takes one more look, with the window
/// turned or mirrored.
const SECOND_LOOKS: [(f32, u8); 3] = [(0.008, 7), (0.015, 1), (0.015, 5)];

/// Nats against a pixel that looks just like the table. The tracer expects a piece to fill its
/// window, and when the window is off centre it may otherwise imagine an invisible tab.
const BARE_TABLE: f32 = 2.0;
/// A finder's score above this adds no merit.
const FULL_SIGHTING: f32 = 0.6;
/// The [`Opinion::doubt`] that halves a tracing's merit.
const HALVING_DOUBT: f32 = 0.05;
/// In pixels of the window, where a piece covers some 5,000: anything smaller is a speck.
const LEAST_FACE: f32 = 600.0;
/// How far off centre a doubtful piece may lie in its window, in radii.
const LEEWAY_IN_DOUBT: f32 = 0.07;
/// The same for a clear one, which another look would not improve.
const LEEWAY: f32 = 0.15;
/// In radii: an outline that reaches further touches the window's edge.
const FARTHEST_REACH: f32 = 1.14;
/// In radii: a smaller piece is traced again at a finer scale.
const SMALLEST_FILL: f32 = 0.82;
/// The window's radius changes by no smaller factor at once, since the outline may be partial.
const MOST_SHRINK: f32 = 0.75;
/// Nor by a larger one than this.
const MOST_GROWTH: f32 = 1.3;
/// How the tracer's hint of the middle falls off, for each half window. Training uses the same.
const MIDDLE_SLOPE: f32 = 1.5;
/// No feature is further from 0: the largest is twice a difference in colour.
const LARGEST_FEATURE: f32 = 2.0;
/// A logit below this counts as 0, which spares most exponentials.
const SURELY_OFF: f32 = -5.0;
/// A logit above this counts as 1.
const SURELY_ON: f32 = 8.0;
/// The logit's fall over two pixels above which an edge is soft, not doubtful.
const EDGE_SLOPE: f32 = 1.4;
/// The probabilities at which a pixel may be on either side of the outline.
const UNSURE: std::ops::Range<f32> = 0.1..0.9;
/// Steps of 1.5 pixels in four directions, of which one crosses the edge squarely enough.
const CLARITY_STEPS: [(f32, f32); 4] = [(1.5, 0.0), (0.0, 1.5), (1.06, 1.06), (1.06, -1.06)];

pub struct Traced {
    pub piece: Piece,
    pub doubt: f32,
    /// The finder's score.
    pub sighted: f32,
    /// Within the outline, in square pixels.
    pub area: f32,
}

impl Traced {
    /// From 0 to 1: how surely this is a piece, and all of one.
    pub fn merit(&self) -> f32 {
        self.sighted.min(FULL_SIGHTING) / FULL_SIGHTING * self.piece.squareness
            / (1.0 + (self.doubt / HALVING_DOUBT).powi(2))
    }
}

/// What the tracer makes of each pixel of a window, as probabilities.
struct Opinion {
    face: Raster<f32>,
    corner: Raster<f32>,
    /// The expected share of the face that is wrongly in or out. A soft edge does not count.
    doubt: f32,
}

/// `None` if there is no piece at the sighting.
pub fn trace(photo: &RgbImage, index: usize, sighting: Sighting) -> Option<Traced> {
    let (window, opinion, ring) = settle(photo, sighting)?;
    let face = Face::after_first_look(window, opinion, Some(ring))?;
    let upright = align::upright(&face.ring, Some(&face.cornerness))?;
    let piece = Piece::new(photo, index, &upright, |point| face.clarity(point));
    let area = polyline::area(piece.outline());
    Some(Traced { piece, area, doubt: face.opinion.doubt, sighted: sighting.score })
}

/// The top face of the piece in the middle of a window.
pub struct Face {
    /// In photo pixels, clockwise and in equal steps.
    pub ring: Vec<Point>,
    /// For each point of the ring, from 0 to 1.
    pub cornerness: Vec<f32>,
    window: Window,
    opinion: Opinion,
}

impl Face {
    /// `None` if the window shows no piece.
    pub fn in_window(window: Window) -> Option<Self> {
        let opinion = look(&window, 0);
        Self::after_first_look(window, opinion, None)
    }

    /// `ring` is the outline by that `opinion`, if it is known.
    fn after_first_look(
        window: Window,
        mut opinion: Opinion,
        mut ring: Option<Vec<Point>>,
    ) -> Option<Self> {
        for (looks, (bar, symmetry)) in (2..).zip(SECOND_LOOKS) {
            if opinion.doubt > bar {
                opinion = opinion.blended(&look(&window, symmetry), 1.0 / looks as f32);
                ring = None;
            }
        }
        let ring = ring.or_else(|| contour::largest(&opinion.face))?;
        let ring = polyline::clockwise_ring(&ring, 2 * OUTLINE_POINTS)?;
        let cornerness = ring.iter().map(|&point| opinion.corner.at(point)).collect();
        let ring = ring.into_iter().map(|point| window.photo_from_window(point)).collect();
        Some(Self { ring, cornerness, window, opinion })
    }

    /// From 0 to 1: how sharply the face ends at a point of the photo.
    pub fn clarity(&self, point: Point) -> f32 {
        self.opinion.clarity(self.window.window_from_photo(point))
    }
}

/// Moves the window until the piece is in its middle at the right size.
fn settle(photo: &RgbImage, sighting: Sighting) -> Option<(Window, Opinion, Vec<Point>)> {
    let (mut centre, mut radius) = (sighting.centre, sighting.radius);
    for attempt in 1.. {
        let window = Window::around(photo, centre, radius);
        let opinion = look(&window, 0);
        let ring =
            contour::largest(&opinion.face).filter(|ring| polyline::area(ring) > LEAST_FACE)?;
        let (seen_centre, seen_radius) =
            polyline::enclosing_circle(&ring.iter().copied().step_by(4).collect::<Vec<_>>());
        let (seen_centre, seen_radius) =
            (window.photo_from_window(seen_centre), seen_radius * window.step);
        let reach = (seen_centre - centre).length() + seen_radius;
        let leeway = if opinion.doubt > SECOND_LOOKS[0].0 { LEEWAY_IN_DOUBT } else { LEEWAY };
        let centred = seen_centre.distance(centre) < leeway * radius;
        if attempt == MOST_WINDOWS
            || (centred && reach < FARTHEST_REACH * radius && seen_radius > SMALLEST_FILL * radius)
        {
            return Some((window, opinion, ring));
        }
        (centre, radius) =
            (seen_centre, seen_radius.clamp(MOST_SHRINK * radius, MOST_GROWTH * radius));
    }
    None
}

/// One of the window's eight symmetries. Its bits mirror x, mirror y and swap them.
#[derive(Clone, Copy)]
struct Symmetry(u8);

impl Symmetry {
    /// The index of the window's pixel that the tracer sees at a place.
    #[inline(always)]
    fn source(self, x: usize, y: usize) -> usize {
        let mirror = |bit: u8| if self.0 & bit == 0 { 0 } else { TRACER_SIZE - 1 };
        let (along, down) = if self.0 & 4 == 0 { (1, TRACER_SIZE) } else { (TRACER_SIZE, 1) };
        (x ^ mirror(1)) * along + (y ^ mirror(2)) * down
    }
}

/// Runs the tracer on the window in a [`Symmetry`].
fn look(window: &Window, symmetry: u8) -> Opinion {
    let (level, symmetry) = (Level::new(), Symmetry(symmetry));
    let fill = |y: usize, row: &mut [f32]| {
        dispatch!(level, simd => features(simd, window, symmetry, y, row));
    };
    let (width, height, largest) = (TRACER_SIZE, TRACER_SIZE, LARGEST_FEATURE);
    let output = TRACER.run(&Rows { width, height, channels: 8, largest, fill: &fill });
    let mut shares = [(); 2].map(|()| Raster { width, height, pixels: vec![0.0; width * height] });
    dispatch!(level, simd => unfold(simd, &output, window, symmetry, &mut shares));
    let [face, corner] = shares;
    Opinion::new(face, corner)
}

/// Row `y` of `tracer_features` in `training/jigsaw/samples.py`.
#[inline(always)]
fn features<S: Simd>(simd: S, window: &Window, symmetry: Symmetry, y: usize, row: &mut [f32]) {
    // From the centre, 1, to 0 at two thirds of the way to the edge.
    static MIDDLE: LazyLock<Raster<f32>> = LazyLock::new(|| {
        let offset = |position: usize| (position as f32 + 0.5) * (2.0 / TRACER_SIZE as f32) - 1.0;
        Raster::from_fn(TRACER_SIZE, TRACER_SIZE, |x, y| {
            1.0 - MIDDLE_SLOPE * Point::new(offset(x), offset(y)).length()
        })
    });
    let (table, middle) =
        (f32x4::from_slice(simd, &window.table), &MIDDLE.pixels[y * TRACER_SIZE..]);
    for (x, (features, &middle)) in row.as_chunks_mut::<8>().0.iter_mut().zip(middle).enumerate() {
        let colour = &window.image.pixels[symmetry.source(x, y)];
        let apart = f32x4::from_slice(simd, colour) - table;
        (apart * 2.0).store_slice(&mut features[..4]);
        soft_sign(apart).store_slice(&mut features[3..7]);
        features[6] = (colour[0] + colour[1] + colour[2]) * (2.0 / 3.0) - 1.0;
        features[7] = middle;
    }
}

/// From the tracer's logits for blocks of four pixels, to the window's shares of face and corner.
#[inline(always)]
fn unfold<S: Simd>(
    simd: S,
    output: &Map,
    window: &Window,
    symmetry: Symmetry,
    [face, corner]: &mut [Raster<f32>; 2],
) {
    for y in 0..output.height {
        for (x, block) in output.row(y).as_chunks::<8>().0.iter().enumerate() {
            let logits = f32x8::from_slice(simd, block);
            let (is_off, is_on) = (logits.simd_le(SURELY_OFF), logits.simd_ge(SURELY_ON));
            if is_off.all_true() {
                continue;
            }
            let at = |part: usize| symmetry.source(2 * x + part % 2, 2 * y + part / 2);
            let bare = |part: usize| window.bareness(at(part));
            let bare = match is_on.to_bitmask() & 0b1111 == 0b1111 {
                true => [0.0; 8],
                false => [bare(0), bare(1), bare(2), bare(3), 0.0, 0.0, 0.0, 0.0],
            };
            let shares = logistic(logits - f32x8::from_slice(simd, &bare) * BARE_TABLE);
            let (none, all) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
            let shares: [f32; 8] = is_off.select(none, is_on.select(all, shares)).into();
            for part in 0..4 {
                (face.pixels[at(part)], corner.pixels[at(part)]) = (shares[part], shares[4 + part]);
            }
        }
    }
}

/// Within 0.001, for logits between -80 and 80.
#[inline(always)]
fn logistic<S: Simd>(logits: f32x8<S>) -> f32x8<S> {
    let power = logits * -std::f32::consts::LOG2_E;
    let (whole, part) = (power.floor(), power - power.floor());
    let scale: f32x8<S> = ((whole.to_int::<i32x8<S>>() + 127) << 23).bitcast();
    let odds_against = ((part * 0.3430 + 0.6570) * part + 1.0) * scale;
    f32x8::splat(logits.simd, 1.0) / (odds_against + 1.0)
}

impl Opinion {
    fn new(face: Raster<f32>, corner: Raster<f32>) -> Self {
        let (mut unsure, mut area) = (0.0, 1.0);
        let rows = face.pixels.as_chunks::<TRACER_SIZE>().0;
        for [above, row, below] in rows.array_windows().step_by(2) {
            for x in (1..TRACER_SIZE - 1).step_by(2) {
                let share = row[x];
                area += share;
                if UNSURE.contains(&share) {
                    // An edge that is merely soft falls steeply in the logit; one that may be
                    // elsewhere does not.
                    let slope = Point::new(row[x + 1] - row[x - 1], below[x] - above[x]).length();
                    if slope <= EDGE_SLOPE * share * (1.0 - share) {
                        unsure += share.min(1.0 - share);
                    }
                }
            }
        }
        Self { face, corner, doubt: unsure / area }
    }

    fn blended(mut self, other: &Self, share: f32) -> Self {
        for (ours, theirs) in [(&mut self.face, &other.face), (&mut self.corner, &other.corner)] {
            ours.pixels
                .iter_mut()
                .zip(&theirs.pixels)
                .for_each(|(ours, theirs)| *ours += (theirs - *ours) * share);
        }
        Self::new(self.face, self.corner)
    }

    /// From 0 to 1: how sharply the face ends at a point of its outline.
    fn clarity(&self, point: Point) -> f32 {
        let across = |step: Point| self.face.at(point + step) - self.face.at(point - step);
        let steps = CLARITY_STEPS;
        steps.into_iter().map(|(x, y)| across(Point::new(x, y)).abs()).fold(0.0, f32::max)
    }
}
