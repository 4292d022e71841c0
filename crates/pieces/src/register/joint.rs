//! Solves the poses of all pictures together, by Gauss-Newton steps.
//!
//! A tie's miss is measured in its own picture and not on the plane, where shrinking the far
//! pictures would shrink their misses too. Stretch and perspective cost a little, which keeps them
//! out where the ties do not call for them, and picks the plane that the pictures face on average.

use std::array::from_fn;

use unpuzzle_vision::stats::median;
use unpuzzle_vision::{Homography, Point};

use super::frame::{Frame, Tie, similarity, steps_at};
use super::skyline::Skyline;

/// A link's errors are far from independent, so more of its ties would add time and no accuracy.
const MOST_TIES: usize = 60;
const MOST_STEPS: usize = 12;
/// The fit ends when no picture moves by more than this share of its radius.
const SETTLED: f64 = 2e-5;
/// Misses below this many working pixels are noise.
const NOISE: f32 = 0.5;
/// A stretch or a perspective that moves a picture's corners by 1% of its radius costs this much,
/// where a tie that misses by `NOISE` costs 1.
const DISTORTION_COST: f64 = 0.5;
/// Holds the first picture still.
const ANCHOR: f64 = 1e12;

/// What a pose may do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Freedom {
    /// Shift, scale and turn, as between scans.
    Similarity = 4,
    /// Also stretch and tilt, as between photos.
    Perspective = 8,
}

/// What ties two pictures together.
#[derive(Clone, Copy, Debug)]
pub struct Link<'a> {
    /// The first and the second, by index.
    pub pictures: [usize; 2],
    /// At least two, in different places.
    pub ties: &'a [Tie],
}

/// Improves `poses`, each from its picture to the plane. The links must connect their pictures into
/// one group. Other pictures stay as they are.
pub fn fit_jointly(frames: &[Frame], links: &[Link], poses: &mut [Homography], freedom: Freedom) {
    let (order, free) = (breadth_first(frames.len(), links), freedom as usize);
    let mut places = vec![0; frames.len()];
    for (place, &picture) in order.iter().enumerate() {
        places[picture] = place;
    }
    let mut starts: Vec<usize> = (0..order.len()).collect();
    for link in links {
        let [a, b] = link.pictures.map(|picture| places[picture]);
        starts[a.max(b)] = starts[a.max(b)].min(a.min(b));
    }
    for _ in 0..MOST_STEPS {
        let mut matrix = Skyline::new((0..order.len() * free).map(|row| starts[row / free] * free));
        let mut pulls = vec![0.0; order.len() * free];
        for link in links {
            let (products, pull) = equations(frames, link, poses);
            let unknowns = (0..16).filter(|i| i % 8 < free);
            let row_of = |i: usize| places[link.pictures[i / 8]] * free + i % 8;
            for i in unknowns.clone() {
                pulls[row_of(i)] += pull[i];
                unknowns.clone().for_each(|j| matrix.add(row_of(i), row_of(j), products[i][j]));
            }
        }
        for (place, &picture) in order.iter().enumerate() {
            let distortion = distortion(poses[picture] * picture_from_unit(frames[picture]));
            for (row, amount) in (place * free + 4..(place + 1) * free).zip(distortion) {
                matrix.add(row, row, DISTORTION_COST * 1e4);
                pulls[row] -= DISTORTION_COST * 1e4 * amount;
            }
        }
        (0..4.min(pulls.len())).for_each(|row| matrix.add(row, row, ANCHOR));
        let Some(changes) = matrix.solve(pulls) else { return };
        for (&picture, change) in order.iter().zip(changes.chunks(free)) {
            let [x, y, scale, turn, stretch, shear, tilt_x, tilt_y] =
                from_fn(|i| change.get(i).copied().unwrap_or(0.0));
            let change = Homography::from_rows([
                [1.0 + scale + stretch, shear - turn, x],
                [shear + turn, 1.0 + scale - stretch, y],
                [tilt_x, tilt_y, 1.0],
            ]);
            let frame = frames[picture];
            poses[picture] =
                poses[picture] * picture_from_unit(frame) * change * unit_from_picture(frame);
        }
        if changes.iter().all(|change| change.abs() < SETTLED) {
            return;
        }
    }
}

/// The median miss of a link's ties, in working pixels.
pub fn typical_miss(frames: &[Frame], link: &Link, poses: &[Homography]) -> f32 {
    let [first, second] = link.pictures;
    let Some(first_from_plane) = poses[first].inverse() else { return f32::MAX };
    let first_from_second = first_from_plane * poses[second];
    let misses = link.ties.iter().map(|tie| first_from_second.apply(tie[1]).distance(tie[0]));
    median(misses) / pixel(frames, link, &first_from_second)
}

/// The transform from the second picture to the first, with as much perspective as the ties show.
pub(super) fn fit_pair(frames: [Frame; 2], ties: &[Tie]) -> Option<Homography> {
    let mut poses = [Homography::IDENTITY, similarity(ties)?];
    fit_jointly(&frames, &[Link { pictures: [0, 1], ties }], &mut poses, Freedom::Perspective);
    Some(poses[0].inverse()? * poses[1])
}

/// The side of the coarser picture's working pixel, in pixels of the first picture.
fn pixel(frames: &[Frame], link: &Link, first_from_second: &Homography) -> f32 {
    let [first, second] = link.pictures.map(|picture| frames[picture]);
    first.pixel.max(steps_at(first_from_second, link.ties[0][1])[0].length() * second.pixel)
}

/// A link's normal equations in the eight changes of its first picture and those of its second.
fn equations(frames: &[Frame], link: &Link, poses: &[Homography]) -> ([[f64; 16]; 16], [f64; 16]) {
    let (mut products, mut pull) = ([[0.0; 16]; 16], [0.0; 16]);
    let [first, second] = link.pictures.map(|picture| frames[picture]);
    let first_from_second =
        poses[link.pictures[0]].inverse().unwrap_or_default() * poses[link.pictures[1]];
    let usual = typical_miss(frames, link, poses).max(NOISE);
    let pixel = pixel(frames, link, &first_from_second);
    for tie in link.ties.iter().step_by(link.ties.len().div_ceil(MOST_TIES)) {
        let (seen, [across, down]) =
            (first_from_second.apply(tie[1]), steps_at(&first_from_second, tie[1]));
        let miss = (tie[0] - seen) / pixel;
        // A tie far off its link counts little, and a link far off the rest pulls no harder.
        let weight = 1.0 / (NOISE * usual * (1.0 + miss.length_squared() / (2.0 * usual).powi(2)));
        let (of_first, of_second) = (motions(first, seen), motions(second, tie[1]));
        let slopes: [Point; 16] = from_fn(|i| match i {
            ..8 => -of_first[i] / pixel,
            _ => (across * of_second[i - 8].x + down * of_second[i - 8].y) / pixel,
        });
        let [xs, ys] =
            [slopes.map(|slope| f64::from(slope.x)), slopes.map(|slope| f64::from(slope.y))];
        for i in 0..16 {
            let (x, y) = (f64::from(weight) * xs[i], f64::from(weight) * ys[i]);
            pull[i] += x * f64::from(miss.x) + y * f64::from(miss.y);
            for j in 0..16 {
                products[i][j] += x * xs[j] + y * ys[j];
            }
        }
    }
    (products, pull)
}

/// How each of the eight changes of a pose moves a point, in pixels.
fn motions(frame: Frame, point: Point) -> [Point; 8] {
    let Point { x, y } = (point - frame.centre()) / frame.radius();
    [[1.0, 0.0], [0.0, 1.0], [x, y], [-y, x], [x, -y], [y, x], [-x * x, -x * y], [-x * y, -y * y]]
        .map(|motion| Point::from(motion) * frame.radius())
}

/// The stretch, shear and tilts that a pose has beyond a similarity.
fn distortion(plane_from_unit: Homography) -> [f64; 4] {
    let [across, down] = steps_at(&plane_from_unit, Point::ZERO);
    let along = (across + Point::new(down.y, -down.x)) / 2.0;
    let rest = (across - along) / along.length_squared();
    let [x, y, w] = plane_from_unit.rows()[2];
    [along.dot(rest).into(), along.cross(rest).into(), x / w, y / w]
}

/// In the unit frame the picture's middle is at 0, and its corners are 1 away.
fn picture_from_unit(frame: Frame) -> Homography {
    Homography::translation(frame.centre())
        * Homography::scaling(frame.radius().into(), frame.radius().into())
}

fn unit_from_picture(frame: Frame) -> Homography {
    let scale = f64::from(frame.radius()).recip();
    Homography::scaling(scale, scale) * Homography::translation(-frame.centre())
}

/// The linked pictures, so that neighbours are close in the order.
fn breadth_first(count: usize, links: &[Link]) -> Vec<usize> {
    let mut neighbours = vec![Vec::new(); count];
    for &Link { pictures: [a, b], .. } in links {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let from = |start: usize| {
        let (mut order, mut is_seen, mut next) = (vec![start], vec![false; count], 0);
        is_seen[start] = true;
        while let Some(&picture) = order.get(next) {
            order.extend(
                neighbours[picture]
                    .iter()
                    .filter(|&&other| !std::mem::replace(&mut is_seen[other], true)),
            );
            next += 1;
        }
        order
    };
    // From the far end the fronts are narrowest.
    let far_end = links.first().and_then(|link| from(link.pictures[0]).pop());
    far_end.map(from).unwrap_or_default()
}
