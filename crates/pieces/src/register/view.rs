//! All that registration keeps of a picture: about half a megabyte.

use unpuzzle_vision::stats::quantile;
use unpuzzle_vision::{Homography, Point};

use super::content::Content;
use super::describe::Feature;
use super::detect;
use super::frame::Frame;
use super::plane::Plane;
use super::repeats::print_repeats;

/// One feature is kept for so many working pixels.
const PIXELS_PER_FEATURE: usize = 200;
/// Detail is kept at so many sizes, each half the last.
const LEVELS: usize = 4;
/// Detail is what lies between these two blurs, in pixels of its level. Light and vignette are
/// coarser.
const BAND: (f32, f32) = (0.8, 4.0);
/// Detail below this many times the picture's noise is blank: twice what noise leaves in the band.
const BLANK_BY_NOISE: f32 = 0.66;
/// Compression and demosaicing smooth the finest noise, so a coarser level can have so many times
/// what halving would leave of it. Anything more is texture.
const COARSE_NOISE: f32 = 2.0;
/// Also blank is detail below this many levels, which compression alone makes.
const BLANK_LEVELS: f32 = 0.4;
/// And detail below this share of the picture's strongest twentieth.
const BLANK_SHARE: f32 = 0.08;

/// A picture's fine detail at one size, with strong edges toned down so that they do not drown the
/// rest.
pub(super) struct Detail {
    pub width: usize,
    pub height: usize,
    pub values: Vec<i8>,
    /// A patch whose values scatter less shows nothing.
    pub blank: f32,
    pub detail_from_picture: Homography,
}

impl Detail {
    fn of(grey: &Plane, noise: f32, detail_from_picture: Homography) -> Self {
        let band = grey.blurred(BAND.0).zip(&grey.blurred(BAND.1), |fine, coarse| fine - coarse);
        let strong = quantile(band.values.iter().step_by(13).map(|value| value.abs()), 0.95);
        let blank = (BLANK_BY_NOISE * noise).max(BLANK_LEVELS).max(BLANK_SHARE * strong);
        let knee = strong.max(2.0 * blank);
        let toned = |value: f32| 127.0 * value / (value * value + knee * knee).sqrt();
        let values = band.values.iter().map(|&value| toned(value) as i8).collect();
        Self {
            width: grey.width,
            height: grey.height,
            values,
            blank: toned(blank),
            detail_from_picture,
        }
    }
}

/// A picture, ready to be matched with others.
pub struct View {
    /// Its extent.
    pub frame: Frame,
    pub(super) content: Content,
    pub(super) features: Vec<Feature>,
    /// Whether much of its print is found again elsewhere in it.
    pub(super) repeats: bool,
    pub(super) details: Vec<Detail>,
    /// The grey copy at the size of the last detail.
    coarse: Plane,
}

impl View {
    /// The size of grey copy that suits pictures in general, in pixels.
    pub const PIXELS: f32 = 300_000.0;

    /// From a grey copy of a picture of this `size`.
    pub fn new(grey: Plane, size: (u32, u32)) -> Self {
        let count = grey.values.len() / PIXELS_PER_FEATURE;
        let features = detect::features(&grey, grey.noise(), count);
        let mut view = Self::without_features(grey, size);
        let picture_from_grey = view.details[0].detail_from_picture.inverse().unwrap_or_default();
        let enlarged = |feature: Feature| Feature {
            at: picture_from_grey.apply(feature.at),
            axis: feature.axis * view.frame.pixel,
            ..feature
        };
        let is_inside = |feature: &Feature| view.content.depth(feature.at) > feature.axis.length();
        view.features = features.into_iter().map(enlarged).filter(is_inside).collect();
        view.repeats = print_repeats(view.frame, &view.features);
        view
    }

    fn without_features(mut grey: Plane, (width, height): (u32, u32)) -> Self {
        let size = Point::new(width as f32, height as f32);
        let frame = Frame { size, pixel: size.x / grey.width as f32 };
        let (content, noise) = (Content::of(&grey, size), grey.noise());
        let scale = [grey.width as f64 / f64::from(width), grey.height as f64 / f64::from(height)];
        let mut details = Vec::new();
        for level in 0..LEVELS {
            if level > 0 {
                grey = grey.halved();
            }
            let part = 0.5f64.powi(level as i32);
            let detail_from_picture = Homography::scaling(scale[0] * part, scale[1] * part);
            details.push(Detail::of(
                &grey,
                grey.noise().min(COARSE_NOISE * noise * part as f32),
                detail_from_picture,
            ));
        }
        Self {
            frame,
            content,
            features: Vec::new(),
            repeats: false,
            details,
            coarse: grey.blurred(1.0),
        }
    }

    /// The grey level around a point.
    pub(super) fn brightness(&self, point: Point) -> f32 {
        self.coarse.at(self.details[LEVELS - 1].detail_from_picture.apply(point))
    }
}
