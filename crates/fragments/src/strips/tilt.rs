//! Undoing a camera's tilt. A shredder's strips are equally long, and as wide at one end as at the
//! other, so the right perspective is the one that makes them so.

use unpuzzle_vision::stats::{best_by, mean, median};
use unpuzzle_vision::{Homography, Point};

use super::spine::Spine;

/// Fewer or stouter strips, in widths, may have been cut unevenly by hand.
const LEAST_STRIPS: usize = 4;
const LEAST_LENGTH: f32 = 12.0;
/// Each half's width is the median of this many.
const WIDTHS_MEASURED: usize = 64;
/// The shares by which lengths, and a strip's two halves, differ even on a scanner.
const LENGTH_NOISE: f32 = 0.003;
const TAPER_NOISE: f32 = 0.004;
/// A strip that is off by a greater share is broken, and counts as this.
const MOST_ERROR: f32 = 0.1;
/// A tilt must explain this much, in nats. A slight one does less harm than a wrong one.
const LEAST_EVIDENCE: f32 = 6.0;
/// The search's first step, as the share by which the distance changes over a strip's length. It is
/// halved so many times, and taken at most so many times each.
const FIRST_STEP: f32 = 0.04;
const HALVINGS: i32 = 7;
const STEPS: usize = 6;

/// What is measured of a strip.
struct Gauge {
    ends: [Point; 2],
    /// For each half, the two ends of a rib of the usual width.
    ribs: [[Point; 2]; 2],
}

/// From a picture to the table as seen from above, if the picture's strips show a tilt.
pub fn flattening(spines: &[&Spine]) -> Option<Homography> {
    let slender = spines.iter().filter(|spine| spine.length >= LEAST_LENGTH * spine.width());
    let gauges: Vec<Gauge> = slender.map(|spine| Gauge::of(spine)).collect();
    if gauges.len() < LEAST_STRIPS {
        return None;
    }
    let centre = gauges.iter().flat_map(|g| g.ends).sum::<Point>() / (2 * gauges.len()) as f32;
    let length = median(gauges.iter().map(|gauge| gauge.ends[0].distance(gauge.ends[1])));
    let flattening = |tilt: Point| {
        let last = [f64::from(tilt.x / length), f64::from(tilt.y / length), 1.0];
        Homography::translation(centre)
            * Homography::from_rows([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], last])
            * Homography::translation(-centre)
    };
    let evidence = |&tilt: &Point| evenness(&gauges, &flattening(tilt));
    let mut tilt = Point::default();
    for halving in (0..HALVINGS).flat_map(|halving| [halving; STEPS]) {
        let step = FIRST_STEP / 2.0_f32.powi(halving);
        let around = (0..8).map(|i| Point::from_angle(i as f32 * std::f32::consts::FRAC_PI_4));
        tilt = best_by([tilt].into_iter().chain(around.map(|way| tilt + way * step)), evidence)?;
    }
    let is_in_front = |end: &Point| (*end - centre).dot(tilt).abs() < length / 2.0;
    let is_sound = spines.iter().flat_map(|spine| Gauge::of(spine).ends).all(|e| is_in_front(&e));
    (is_sound && evidence(&tilt) - evidence(&Point::default()) >= LEAST_EVIDENCE)
        .then(|| flattening(tilt))
}

/// The log-likelihood of the strips' sizes, with errors of a Laplace distribution that is as narrow
/// as they allow.
fn evenness(gauges: &[Gauge], flat_from_picture: &Homography) -> f32 {
    let span =
        |ends: [Point; 2]| flat_from_picture.apply(ends[1]) - flat_from_picture.apply(ends[0]);
    let error = |ratio: f32| ratio.ln().abs().min(MOST_ERROR);
    let usual = median(gauges.iter().map(|gauge| span(gauge.ends).length()));
    let lengths = mean(gauges.iter().map(|gauge| error(span(gauge.ends).length() / usual)));
    let tapers = mean(gauges.iter().map(|gauge| {
        let [first, second] = gauge.ribs.map(|rib| span(rib).cross(span(gauge.ends)));
        error(first / second)
    }));
    -(gauges.len() as f32) * ((lengths + LENGTH_NOISE) * (tapers + TAPER_NOISE)).ln()
}

impl Gauge {
    fn of(spine: &Spine) -> Self {
        let rib = |half: f32| {
            let y = |share: f32| (half + share) / 2.0 * spine.length;
            let ys = (0..WIDTHS_MEASURED).map(|i| y((i as f32 + 0.5) / WIDTHS_MEASURED as f32));
            let width = median(ys.map(|y| spine.reach(0, y) + spine.reach(1, y)));
            let (middle, across) = (spine.point(0.0, y(0.5)), spine.down().perpendicular());
            [-0.5, 0.5].map(|share| middle + across * (share * width))
        };
        Self { ends: [0.0, spine.length].map(|y| spine.point(0.0, y)), ribs: [0.0, 1.0].map(rib) }
    }
}
