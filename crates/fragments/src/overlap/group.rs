//! Merges the pictures into groups, by the strongest bonds first, and drops the bonds that break
//! loops.
//!
//! Repeated print can make a bond that is flawless on its own. So before two groups merge, all the
//! bonds between them vote.

use unpuzzle_pieces::register::{View, similarity};
use unpuzzle_vision::Homography;

use super::bond::Bond;
use super::sets::Sets;
use crate::model::{Decision, Task};

/// Two bonds agree if they put a tie within this share of its picture's radius of each other.
/// Poses are rough until the joint fit, which then drops the bonds that are off by less.
const AGREE: f32 = 0.25;
/// Errors add up along a chain: so much more for each picture on the way.
const DRIFT: f32 = 0.02;
/// Pictures that share this much are neighbours.
const NEIGHBOURS: f32 = 0.1;

/// Pictures that share a plane.
pub struct Group {
    pub members: Vec<usize>,
    /// They connect the members.
    pub bonds: Vec<Bond>,
}

struct Merger<'a> {
    task: &'a Task<'a>,
    views: &'a [View],
    sets: Sets,
    poses: Vec<Homography>,
}

/// The groups, the largest first, and a rough pose for each picture in its group's plane.
pub fn groups(task: &Task, views: &[View], mut open: Vec<Bond>) -> (Vec<Group>, Vec<Homography>) {
    let count = views.len();
    let mut merger =
        Merger { task, views, sets: Sets::new(count), poses: vec![Homography::IDENTITY; count] };
    open.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    let mut kept = Vec::new();
    while let Some(pair) = open.first().map(Bond::pair) {
        let sides = pair.map(|picture| merger.sets.of(picture));
        let is_between =
            |bond: &mut Bond| bond.pictures.iter().all(|&p| sides.contains(&merger.sets.of(p)));
        let between: Vec<Bond> = open.extract_if(.., is_between).collect();
        kept.extend(merger.merge(pair, between));
    }
    let Merger { sets, poses, .. } = merger;
    let group = |first: usize| Group {
        members: sets.members(first).collect(),
        bonds: kept.extract_if(.., |bond| sets.of(bond.pictures[0]) == first).collect(),
    };
    let mut groups: Vec<Group> =
        (0..count).filter(|&first| sets.of(first) == first).map(group).collect();
    groups.retain(|group| group.members.len() > 1);
    groups.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
    (groups, poses)
}

impl Merger<'_> {
    /// Moves the second picture's group onto the first's, and gives the bonds that agree with that.
    fn merge(&mut self, [stays, moves]: [usize; 2], mut bonds: Vec<Bond>) -> Vec<Bond> {
        let moving: Vec<usize> = self.sets.members(moves).collect();
        let chain = ((moving.len() + self.sets.members(stays).count()) as f32).sqrt();
        let agrees = |motion: &Homography, bond: &Bond| {
            let (side, tie) =
                (usize::from(moving.contains(&bond.pictures[0])), bond.ties[bond.ties.len() / 2]);
            let [here, there] = [bond.pictures[side], bond.pictures[1 - side]];
            let here_from_there =
                self.poses[here].inverse().unwrap_or_default() * *motion * self.poses[there];
            let miss = here_from_there.apply(tie[1 - side]).distance(tie[side]);
            miss < (AGREE + DRIFT * chain) * self.views[here].frame.radius()
        };
        let way = |bond: &Bond| {
            let [first, second] = bond.pictures.map(|picture| self.poses[picture]);
            let motion = first * similarity(&bond.ties)? * second.inverse()?;
            let motion =
                if moving.contains(&bond.pictures[0]) { motion.inverse()? } else { motion };
            let votes: f32 =
                bonds.iter().filter(|bond| agrees(&motion, bond)).map(|bond| bond.strength).sum();
            Some((votes, motion, bond.is_decided))
        };
        let mut ways: Vec<_> = bonds.iter().filter_map(way).collect();
        ways.sort_by(|a, b| b.0.total_cmp(&a.0));
        let is_allowed = |(_, motion, is_decided): &(f32, Homography, bool)| {
            *is_decided || !self.is_ruled_out(stays, &moving, motion)
        };
        let Some((_, motion, _)) = ways.into_iter().find(is_allowed) else { return Vec::new() };
        bonds.retain(|bond| agrees(&motion, bond));
        if !bonds.is_empty() {
            moving.iter().for_each(|&picture| self.poses[picture] = motion * self.poses[picture]);
            self.sets.unite([stays, moves]);
        }
        bonds
    }

    /// Whether the motion makes neighbours of pictures that a person keeps apart.
    fn is_ruled_out(&self, stays: usize, moving: &[usize], motion: &Homography) -> bool {
        let are_neighbours = |a: usize, b: usize| {
            moving.contains(&b) && self.sets.members(stays).any(|member| member == a) && {
                let a_from_b =
                    self.poses[a].inverse().unwrap_or_default() * *motion * self.poses[b];
                self.views[b].frame.share_in(self.views[a].frame, &a_from_b) > NEIGHBOURS
            }
        };
        self.task.decisions.iter().any(|decision| match *decision {
            Decision::Apart { fragments: [a, b] } => are_neighbours(a, b) || are_neighbours(b, a),
            Decision::Together { .. } => false,
        })
    }
}
