//! Gives a group its exact poses: fits them, looks for the overlaps that they predict, and fits
//! again.

use std::collections::BTreeSet;
use std::f32::consts::FRAC_PI_4;

use rayon::prelude::*;
use unpuzzle_pieces::register::{
    Frame, Freedom, Link, Shift, View, confirm, fit_jointly, match_pair, steps_at, typical_miss,
};
use unpuzzle_vision::stats::{best_by, mean, median, quantile};
use unpuzzle_vision::{Homography, Point};

use super::bond::{Bond, ordered};
use super::group::Group;
use super::sets::Sets;
use crate::model::{Error, Task};

/// Each picture is tied to at most so many of those that share most with it.
const MOST_NEIGHBOURS: usize = 8;
/// Pictures that share less have no room for patches.
const LEAST_SHARE: f32 = 0.03;
/// Pictures that share this much, and whose patches do not meet, are matched by features: the
/// layout may have drifted.
const WORTH_MATCHING: f32 = 0.08;
/// Perspective is used if it cuts the misses to this share, and by so many working pixels.
const CLEARLY_BETTER: (f32, f32) = (0.75, 0.08);
/// A bond is wrong if it misses by so many times the usual, and by so many working pixels.
const BROKEN: (f32, f32) = (6.0, 3.0);
/// A matched pair closes a loop if the layout has it within this share of a picture's radius.
const MOST_DRIFT: f32 = 0.3;
/// Pictures that differ by less in turn and scale, in radians, are taken to be only shifted.
const LEAST_TURN: f32 = 0.005;
/// The scene is flat if the patches of three bonds in four correlate this well.
const FLAT: f32 = 0.85;
/// The evidence that the best wrong shift near an expected one may have.
const CHANCE: f32 = 5.0;

/// Improves the group's `poses` and bonds. Gives the pairs that overlap in the layout and yet show
/// different things.
pub fn settle(
    task: &Task,
    views: &[View],
    group: &mut Group,
    poses: &mut [Homography],
) -> Result<Vec<[usize; 2]>, Error> {
    let frames: Vec<Frame> = views.iter().map(|view| view.frame).collect();
    fit_without_broken(&frames, group, poses);
    let judge = |&([a, b], share): &([usize; 2], f32)| {
        let is_wanted = !task.observer.is_cancelled() && !task.keeps_apart(a, b);
        is_wanted.then_some(())?;
        verdict([a, b], views, poses[a].inverse()? * poses[b], share)
    };
    let verdicts: Vec<_> = predicted(&frames, group, poses).par_iter().filter_map(judge).collect();
    task.observer.check()?;
    // Over trees and houses, even pictures that do overlap may have nothing alike.
    let is_flat = quantile(group.bonds.iter().map(|bond| bond.likeness), 0.25) >= FLAT;
    let mut refuted = Vec::new();
    for verdict in verdicts {
        match verdict {
            Verdict::Overlap(bond) => group.bonds.push(bond),
            Verdict::Refuted(pair) => refuted.extend(is_flat.then_some(pair)),
        }
    }
    fit_without_broken(&frames, group, poses);
    make_upright(&frames, &group.members, poses);
    Ok(refuted)
}

enum Verdict {
    Overlap(Bond),
    Refuted([usize; 2]),
}

/// On two pictures of which the layout says that they have a `share` in common.
fn verdict(pair: [usize; 2], views: &[View], expected: Homography, share: f32) -> Option<Verdict> {
    let [first, second] = pair.map(|picture| &views[picture]);
    let overlap = confirm(first, second, expected)?;
    if overlap.is_plausible() {
        return Some(Verdict::Overlap(Bond::new(pair, overlap)));
    }
    let is_near = |tie: &[Point; 2]| {
        expected.apply(tie[1]).distance(tie[0]) < MOST_DRIFT * first.frame.radius()
    };
    let matched = (share >= WORTH_MATCHING).then(|| match_pair(first, second)).flatten();
    if let Some(matched) = matched.filter(|it| it.is_plausible() && it.ties.iter().all(is_near)) {
        return Some(Verdict::Overlap(Bond::new(pair, matched)));
    }
    let (centre, reach) = (second.frame.centre(), LEAST_TURN * second.frame.radius());
    let offset = expected.apply(centre) - centre;
    let is_shifted = expected.apply(Point::ZERO).distance(offset) < reach;
    let shift = is_shifted.then(|| Shift::near(first, second, offset)).flatten();
    if let Some(shift) = shift.filter(|it| it.evidence > CHANCE && !overlap.is_contradicted()) {
        return Some(Verdict::Overlap(Bond::shifted(pair, first.frame, shift, CHANCE)));
    }
    (overlap.is_refuted() && share >= WORTH_MATCHING).then_some(Verdict::Refuted(pair))
}

/// The pairs without a bond that overlap in the layout, with the share of the smaller that they
/// have in common.
fn predicted(frames: &[Frame], group: &Group, poses: &[Homography]) -> Vec<([usize; 2], f32)> {
    let disc = |picture: usize| {
        let (frame, pose) = (frames[picture], poses[picture]);
        (pose.apply(frame.centre()), steps_at(&pose, frame.centre())[0].length() * frame.radius())
    };
    let discs: Vec<(Point, f32)> = group.members.iter().map(|&picture| disc(picture)).collect();
    let mut seen: BTreeSet<[usize; 2]> = group.bonds.iter().map(Bond::pair).collect();
    let mut pairs = Vec::new();
    for (&a, (centre, radius)) in group.members.iter().zip(&discs) {
        let share = |(&b, (other, reach)): (&usize, &(Point, f32))| {
            let [small, large] = if radius < reach { [a, b] } else { [b, a] };
            (a != b && centre.distance(*other) < radius + reach).then_some(())?;
            let share =
                frames[small].share_in(frames[large], &(poses[large].inverse()? * poses[small]));
            (share >= LEAST_SHARE).then_some((ordered([a, b]), share))
        };
        let mut near: Vec<_> = group.members.iter().zip(&discs).filter_map(share).collect();
        near.sort_by(|a, b| b.1.total_cmp(&a.1));
        pairs.extend(near.into_iter().take(MOST_NEIGHBOURS).filter(|(pair, _)| seen.insert(*pair)));
    }
    pairs
}

fn fit_without_broken(frames: &[Frame], group: &mut Group, poses: &mut [Homography]) {
    loop {
        let misses = fit(frames, group, poses);
        let limit = (BROKEN.0 * median(misses.iter().copied())).max(BROKEN.1);
        // A wrong bond strains those around it too, so only the worst go at a time.
        let limit = limit.max(0.7 * misses.iter().copied().fold(0.0, f32::max));
        let mut bonds: Vec<(f32, Bond)> = misses.into_iter().zip(group.bonds.drain(..)).collect();
        bonds.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut sets, count) = (Sets::new(frames.len()), bonds.len());
        for (miss, bond) in bonds {
            if sets.are_apart(bond.pictures) {
                sets.unite(bond.pictures);
            } else if miss > limit && !bond.is_decided {
                continue;
            }
            group.bonds.push(bond);
        }
        if group.bonds.len() == count {
            return;
        }
    }
}

/// Gives each bond's typical miss afterwards.
fn fit(frames: &[Frame], group: &Group, poses: &mut [Homography]) -> Vec<f32> {
    let links: Vec<Link> = group.bonds.iter().map(Bond::link).collect();
    for &picture in &group.members {
        poses[picture] = without_distortion(&poses[picture], frames[picture]);
    }
    let fitted = |poses: &mut [Homography], freedom: Freedom| -> Vec<f32> {
        fit_jointly(frames, &links, poses, freedom);
        links.iter().map(|link| typical_miss(frames, link, poses)).collect()
    };
    let flat = fitted(poses, Freedom::Similarity);
    let mut tilted_poses = poses.to_vec();
    let tilted = fitted(&mut tilted_poses, Freedom::Perspective);
    let [before, after] = [&flat, &tilted].map(|misses| mean(misses.iter().copied()));
    let is_sane = |&picture: &usize| is_sane(&tilted_poses[picture], frames[picture]);
    if after < (CLEARLY_BETTER.0 * before).min(before - CLEARLY_BETTER.1)
        && group.members.iter().all(is_sane)
    {
        poses.copy_from_slice(&tilted_poses);
        return tilted;
    }
    flat
}

/// Whether the picture is not mirrored, and no corner is blown up as if near the horizon.
fn is_sane(pose: &Homography, frame: Frame) -> bool {
    let area = |point: Point| {
        let [across, down] = steps_at(pose, point);
        across.cross(down)
    };
    let middle = area(frame.centre());
    frame.corners().into_iter().all(|corner| area(corner) > 0.0 && area(corner) < 16.0 * middle)
}

/// Where a step to the right goes at the picture's middle, leaving stretch and shear aside.
fn step(pose: &Homography, frame: Frame) -> Point {
    let [across, down] = steps_at(pose, frame.centre());
    (across + Point::new(down.y, -down.x)) / 2.0
}

fn without_distortion(pose: &Homography, frame: Frame) -> Homography {
    let step = step(pose, frame);
    Homography::translation(pose.apply(frame.centre()))
        * Homography::rotation(step.angle().into())
        * Homography::scaling(step.length().into(), step.length().into())
        * Homography::translation(-frame.centre())
}

/// Turns the plane the way most pictures lie, and gives it their median resolution.
fn make_upright(frames: &[Frame], members: &[usize], poses: &mut [Homography]) {
    let steps: Vec<Point> =
        members.iter().map(|&picture| step(&poses[picture], frames[picture])).collect();
    let turns_from = |from: Point| {
        let turns = steps.iter().map(move |&step| from.cross(step).atan2(from.dot(step)));
        turns.filter(|turn| turn.abs() < FRAC_PI_4 / 2.0)
    };
    let usual = best_by(steps.iter().copied(), |&step| turns_from(step).count() as f32)
        .unwrap_or(Point::new(1.0, 0.0));
    let turn = usual.angle() + median(turns_from(usual));
    let scale = f64::from(median(steps.iter().map(|step| step.length()))).recip();
    let upright_from_plane =
        Homography::rotation((-turn).into()) * Homography::scaling(scale, scale);
    members.iter().for_each(|&picture| poses[picture] = upright_from_plane * poses[picture]);
}
