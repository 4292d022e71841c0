//! Finds how large a piece is on the lid and which way the rows run, or that this is another
//! puzzle's lid. A few busy pieces are tried at every scale; their best places must agree.

use std::f32::consts::FRAC_PI_2;

use rayon::prelude::*;
use unpuzzle_vision::stats::best_by;
use unpuzzle_vision::{Cancelled, Observer, Point};

use super::frame::{Anchor, Frame};
use super::pattern::{Pattern, Pose, brightness, mean_colour};
use super::search::{places, ranked};
use super::settle::Settled;
use super::sheet::{Pyramid, Sheet};

/// Pieces that are tried at every scale.
const PROBES: usize = 12;
/// From one scale to the next. A fit makes up half of this.
const SCALE_STEP: f32 = 1.16;
/// How far a probe's scale and angle may be from those tried, as a share.
const SLACK: f32 = 0.08;
/// Places fitted for each probe at each scale.
const PLACES: usize = 4;
/// The photo has room for at least and at most so many pieces: from a puzzle of four, to one of
/// 5000 with a margin.
const ROOM: [f32; 2] = [4.0, 8000.0];
/// A piece with fewer pixels along its side shows too little.
const FEWEST_PIXELS: f32 = 10.0;
/// Two probes agree if their rows differ by less than this share in length and direction.
const AGREEMENT: f32 = 0.25;
/// The nats that agreeing probes must add up to, and that end the survey early.
const PROOF: f32 = 4.0;
const AMPLE_PROOF: f32 = 40.0;
/// It goes on until the photo has room for so many pieces: among few places, a smooth piece has a
/// clear favourite by chance.
const AMPLE_ROOM: f32 = 1000.0;
/// With each probe, chance has another try: so many more nats are asked.
const PROOF_PER_PROBE: f32 = 0.5;
/// The share of the probes that must agree: two pictures may have one motif in common.
const LEAST_SHARE: f32 = 0.3;
/// Edges are counted on a copy of this many pixels across.
const EDGE_COPY: f32 = 400.0;
/// Directions that edges are sorted into, within a quarter turn.
const DIRECTIONS: usize = 30;

/// `None` if the pieces are not on this picture.
pub fn survey(
    pyramid: &Pyramid,
    patterns: &[Pattern],
    observer: &dyn Observer,
) -> Result<Option<Frame>, Cancelled> {
    let probes = probes(patterns);
    let area = pyramid.photo.width() as f32 * pyramid.photo.height() as f32;
    let smallest = (area / ROOM[1]).sqrt().max(FEWEST_PIXELS);
    let largest = (area / ROOM[0].max(patterns.len() as f32 / 2.0)).sqrt();
    let sides = std::iter::successors(Some(largest), |side| Some(side / SCALE_STEP));
    let (angles, mut found) = (angles(pyramid), vec![Vec::new(); probes.len()]);
    let (mut best, mut was_ample) = (Vec::new(), false);
    for side in sides.take_while(|&side| side >= smallest) {
        for &angle in &angles {
            observer.check()?;
            let Some(sheet) = Sheet::new(pyramid, Frame::square(side, angle)) else { continue };
            let in_photo = |place: Settled| {
                let turned = |point: Point| point.rotated(angle) * side;
                let Pose { centre, axes } = place.pose;
                Settled { pose: Pose { centre: turned(centre), axes: axes.map(turned) }, ..place }
            };
            found.par_iter_mut().zip(&probes).for_each(|(found, probe)| {
                found.extend(places(&sheet, probe, 0, PLACES, SLACK).into_iter().map(in_photo));
            });
        }
        best = agreeing(&found);
        let is_ample = total(&best) >= AMPLE_PROOF && area > AMPLE_ROOM * side * side;
        // One scale more, since the true one may be the next.
        if std::mem::replace(&mut was_ample, is_ample) {
            break;
        }
    }
    let enough = PROOF + PROOF_PER_PROBE * probes.len() as f32;
    let is_proven =
        total(&best) >= enough && best.len() as f32 >= LEAST_SHARE * probes.len() as f32;
    let Some(&(_, first, _)) = best.first().filter(|_| is_proven) else {
        return Ok(None);
    };
    let rows = rows(&first.pose);
    let anchor = |&(probe, place, _): &Vote| {
        let in_plane = |point: Point| point.rotated(-rows.angle()) / rows.length();
        let pose =
            Pose { centre: in_plane(place.pose.centre), axes: place.pose.axes.map(in_plane) };
        Anchor { pose, colours: [mean_colour(probes[probe].colours.iter().copied()), place.colour] }
    };
    let anchors: Vec<Anchor> = best.iter().map(anchor).collect();
    let reach = area.sqrt() / rows.length() / 2.0;
    Ok(Some(Frame::square(rows.length(), rows.angle()).corrected(&anchors, reach)))
}

/// Spread over the busier half, since the very busiest may all show one thing, or glare.
fn probes(patterns: &[Pattern]) -> Vec<&Pattern> {
    let mut sorted: Vec<&Pattern> = patterns.iter().collect();
    sorted.sort_by(|a, b| b.detail.total_cmp(&a.detail));
    sorted.into_iter().step_by((patterns.len() / (2 * PROBES)).max(1)).take(PROBES).collect()
}

/// A probe, its best place in the photo, and that place's nats.
type Vote = (usize, Settled, f32);

fn total(votes: &[Vote]) -> f32 {
    votes.iter().map(|&(_, _, nats)| nats).sum()
}

/// A piece's side along the lid's rows, in the photo.
fn rows(pose: &Pose) -> Point {
    let [across, down] = pose.upright_axes();
    (across - down.perpendicular()) / 2.0
}

/// The weightiest set of votes that agree with one of them, which comes first.
fn agreeing(found: &[Vec<Settled>]) -> Vec<Vote> {
    let vote = |(probe, places): (usize, &Vec<Settled>)| {
        let best = best_by(places, |place| -place.cost)?;
        // Ranking tells places apart by piece sides.
        let side = rows(&best.pose).length();
        let scaled = places.iter().map(|&place| {
            let Pose { centre, axes } = place.pose;
            let pose = Pose { centre: centre / side, axes: axes.map(Point::normalized) };
            Settled { pose, ..place }
        });
        let nats = ranked(scaled.collect()).first()?.1;
        (nats > 0.0).then_some((probe, *best, nats))
    };
    let votes: Vec<Vote> = found.iter().enumerate().filter_map(vote).collect();
    let with = |first: &Vote| {
        let own = rows(&first.1.pose);
        let agrees = |other: &&Vote| {
            let theirs = rows(&other.1.pose);
            let ways = [theirs, theirs.perpendicular(), -theirs.perpendicular()];
            other.0 != first.0
                && ways.iter().any(|way| way.distance(own) < AGREEMENT * own.length())
        };
        std::iter::once(first).chain(votes.iter().filter(agrees)).copied().collect::<Vec<Vote>>()
    };
    best_by(votes.iter().map(with), |votes| total(votes)).unwrap_or_default()
}

/// The ways that the rows may run: as the photo's do, or along its strongest edges, which are the
/// lid's own and its lettering's.
fn angles(pyramid: &Pyramid) -> Vec<f32> {
    let copy = pyramid.at(EDGE_COPY / pyramid.photo.width().max(pyramid.photo.height()) as f32);
    let level = |x: u32, y: u32| brightness(copy[(x, y)].0.map(f32::from));
    let mut weights = [0.0; DIRECTIONS];
    for y in 2..copy.height() {
        for x in 2..copy.width() {
            // Scharr's weights, which favour no direction.
            let slope = [3.0, 10.0, 3.0].into_iter().zip(0..).map(|(weight, step)| {
                let across = level(x, y - step) - level(x - 2, y - step);
                Point::new(across, level(x - step, y) - level(x - step, y - 2)) * weight
            });
            let slope: Point = slope.sum();
            let direction = slope.angle().rem_euclid(FRAC_PI_2) / FRAC_PI_2 * DIRECTIONS as f32;
            weights[direction.round() as usize % DIRECTIONS] += slope.length_squared();
        }
    }
    let around = |&middle: &usize| -> f32 {
        (DIRECTIONS - 1..=DIRECTIONS + 1).map(|step| weights[(middle + step) % DIRECTIONS]).sum()
    };
    let strongest = best_by(0..DIRECTIONS, around).unwrap_or(0) as f32 / DIRECTIONS as f32;
    let angle = (strongest - strongest.round()) * FRAC_PI_2;
    if angle.abs() > 1.5 * SLACK { vec![0.0, angle] } else { vec![angle / 2.0] }
}
