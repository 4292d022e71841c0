//! Traces the top face of one piece.

use std::sync::LazyLock;

use image::RgbImage;
use unpuzzle_vision::Point;
use unpuzzle_vision::net::Map;
use unpuzzle_vision::stats::logistic;

use super::contour;
use super::find::Sighting;
use super::networks::{TRACER, soft_sign};
use super::raster::{Colour, Raster};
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
    let (window, opinion) = settle(photo, sighting)?;
    let face = Face::after_first_look(window, opinion)?;
    let upright = align::upright(&face.ring, Some(&face.cornerness))?;
    let piece = Piece::new(photo, index, &upright, |point| face.clarity(point));
    Some(Traced { piece, doubt: face.opinion.doubt, sighted: sighting.score })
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
        Self::after_first_look(window, opinion)
    }

    fn after_first_look(window: Window, mut opinion: Opinion) -> Option<Self> {
        for (looks, (bar, symmetry)) in (2..).zip(SECOND_LOOKS) {
            if opinion.doubt > bar {
                opinion = opinion.blended(&look(&window, symmetry), 1.0 / looks as f32);
            }
        }
        let ring = polyline::clockwise_ring(&contour::largest(&opinion.face)?, 2 * OUTLINE_POINTS)?;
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
fn settle(photo: &RgbImage, sighting: Sighting) -> Option<(Window, Opinion)> {
    let (mut centre, mut radius) = (sighting.centre, sighting.radius);
    for attempt in 1.. {
        let window = Window::around(photo, centre, radius);
        let opinion = look(&window, 0);
        let ring =
            contour::largest(&opinion.face).filter(|ring| polyline::area(ring) > LEAST_FACE)?;
        let (seen_centre, seen_radius) =
            polyline::enclosing_circle(&ring.into_iter().step_by(4).collect::<Vec<_>>());
        let (seen_centre, seen_radius) =
            (window.photo_from_window(seen_centre), seen_radius * window.step);
        let reach = (seen_centre - centre).length() + seen_radius;
        let leeway = if opinion.doubt > SECOND_LOOKS[0].0 { LEEWAY_IN_DOUBT } else { LEEWAY };
        let centred = seen_centre.distance(centre) < leeway * radius;
        if attempt == MOST_WINDOWS
            || (centred && reach < FARTHEST_REACH * radius && seen_radius > SMALLEST_FILL * radius)
        {
            return Some((window, opinion));
        }
        (centre, radius) =
            (seen_centre, seen_radius.clamp(MOST_SHRINK * radius, MOST_GROWTH * radius));
    }
    None
}

/// Runs the tracer on one of the window's eight symmetries: the bits of `symmetry` mirror x, mirror
/// y and swap them.
fn look(window: &Window, symmetry: u8) -> Opinion {
    // From the centre, 1, to 0 at two thirds of the way to the edge.
    static MIDDLE: LazyLock<Raster<f32>> = LazyLock::new(|| {
        let offset = |position: usize| (position as f32 + 0.5) * (2.0 / TRACER_SIZE as f32) - 1.0;
        Raster::from_fn(TRACER_SIZE, TRACER_SIZE, |x, y| {
            1.0 - MIDDLE_SLOPE * offset(x).hypot(offset(y))
        })
    });
    let [mirror_x, mirror_y] =
        [1, 2].map(|bit| if symmetry & bit == 0 { 0 } else { TRACER_SIZE - 1 });
    let (along, down) = if symmetry & 4 == 0 { (1, TRACER_SIZE) } else { (TRACER_SIZE, 1) };
    let source = |x: usize, y: usize| (x ^ mirror_x) * along + (y ^ mirror_y) * down;
    // As `tracer_features` in `training/jigsaw/samples.py`.
    let input = Map::from_fn(TRACER_SIZE, TRACER_SIZE, |x, y| {
        let colour = window.image.pixels[source(x, y)];
        let apart: Colour = std::array::from_fn(|c| colour[c] - window.table[c]);
        let soft: Colour = std::array::from_fn(|c| soft_sign(apart[c]));
        let brightness = (colour[0] + colour[1] + colour[2]) * (2.0 / 3.0) - 1.0;
        [
            2.0 * apart[0],
            2.0 * apart[1],
            2.0 * apart[2],
            soft[0],
            soft[1],
            soft[2],
            brightness,
            MIDDLE.get(x, y),
        ]
    });
    let output = TRACER.run(&input);
    let mut unfolded = [(); 2].map(|()| Raster::from_fn(TRACER_SIZE, TRACER_SIZE, |_, _| 0.0));
    for y in 0..output.height {
        for x in 0..output.width {
            for (channel, &logit) in
                output.pixel(x, y).iter().enumerate().filter(|&(_, &logit)| logit > SURELY_OFF)
            {
                let at = source(2 * x + channel % 2, 2 * y + channel / 2 % 2);
                let against = if channel < 4 && logit < SURELY_ON {
                    BARE_TABLE * window.bareness(at)
                } else {
                    0.0
                };
                unfolded[channel / 4].pixels[at] =
                    if logit >= SURELY_ON { 1.0 } else { logistic(logit - against) };
            }
        }
    }
    let [face, corner] = unfolded;
    Opinion::new(face, corner)
}

impl Opinion {
    fn new(face: Raster<f32>, corner: Raster<f32>) -> Self {
        let (mut unsure, mut area) = (0.0, 1.0);
        for (x, y) in (1..TRACER_SIZE - 1)
            .step_by(2)
            .flat_map(|y| (1..TRACER_SIZE - 1).step_by(2).map(move |x| (x, y)))
        {
            let share = face.get(x, y);
            let (across, down) =
                (face.get(x + 1, y) - face.get(x - 1, y), face.get(x, y + 1) - face.get(x, y - 1));
            // An edge that is merely soft falls steeply in the logit; one that may be elsewhere
            // does not.
            let is_edge =
                across * across + down * down > (EDGE_SLOPE * share * (1.0 - share)).powi(2);
            unsure +=
                if is_edge || !(UNSURE).contains(&share) { 0.0 } else { share.min(1.0 - share) };
            area += share;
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
