//! The state of a job: where each scrap lies, in which group, and what has been learnt of the
//! pictures and of how well true seams fit.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::edge::{Edge, SIGHT};
use super::lens::Lens;
use super::odds::Odds;
use super::pose::Pose;
use super::scrap::Scrap;
use super::seam::Seam;
use crate::model::Task;

/// The widest gap of a seam, in steps, until the job's own seams say otherwise.
pub const USUAL_REACH: f32 = 2.0;

/// The evidence, in nats, that the best of all chance fits between two scraps may reach.
const CHANCE: f32 = 4.5;

/// The evidence at which a merge is as likely right as wrong. More groups give chance more tries.
pub fn even_odds_among(groups: usize) -> f32 {
    CHANCE + (groups.max(2) as f32).ln()
}

pub struct Board<'a> {
    pub task: &'a Task<'a>,
    pub scraps: &'a [Scrap],
    /// Pixels in a step.
    pub step: f32,
    /// One for each picture.
    pub lenses: Vec<Lens>,
    /// The usual gap between the outlines of neighbours, in steps: what a saw or wear took.
    /// Negative where unseen bevels overlap. The edges are grown to close it.
    pub kerf: f32,
    /// The widest gap or overlap of a true seam, in steps.
    pub reach: f32,
    /// Which of the scraps' colours are compared.
    pub depth: usize,
    pub edges: Vec<Edge>,
    pub odds: Odds,
    /// From each edge to its group's plane.
    pub poses: Vec<Pose>,
    /// For each scrap, its group, which is named after one of its scraps.
    pub groups: Vec<usize>,
    /// The scraps of each group. Empty for a name that is not in use.
    pub members: Vec<Vec<usize>>,
    /// The pairs that a person has joined.
    pub pins: Vec<[usize; 2]>,
}

impl<'a> Board<'a> {
    /// Each scrap is a group of its own.
    pub fn new(task: &'a Task<'a>, scraps: &'a [Scrap], step: f32) -> Self {
        let lens = |picture: usize| {
            let count = scraps.iter().filter(|scrap| scrap.picture == picture).count();
            Lens::new(task.pictures.size(picture), step, count)
        };
        let lenses: Vec<Lens> = (0..task.pictures.count()).map(lens).collect();
        let (kerf, depth) = (0.0, 1);
        let edges = edges(scraps, &lenses, kerf, depth);
        Self {
            odds: Odds::new(&edges),
            poses: vec![Pose::IDENTITY; scraps.len()],
            groups: (0..scraps.len()).collect(),
            members: (0..scraps.len()).map(|scrap| vec![scrap]).collect(),
            pins: Vec::new(),
            reach: USUAL_REACH,
            task,
            scraps,
            step,
            lenses,
            kerf,
            depth,
            edges,
        }
    }

    /// Draws the edges anew, after the lenses or the kerf have changed. Seams no longer hold.
    pub fn redraw(&mut self) {
        self.edges = edges(self.scraps, &self.lenses, self.kerf, self.depth);
    }

    /// Enlarges these scraps, which are all those of their pictures and groups, by the exponential
    /// of `by`.
    pub fn zoom(&mut self, scraps: &[usize], by: f32) {
        let pictures: BTreeSet<usize> = scraps.iter().map(|&s| self.scraps[s].picture).collect();
        pictures.into_iter().for_each(|picture| self.lenses[picture].zoom += by);
        scraps.iter().for_each(|&s| self.poses[s].shift = self.poses[s].shift * by.exp());
        self.redraw_some(scraps);
    }

    /// Draws the edges of these scraps anew, after their lenses have changed.
    pub fn redraw_some(&mut self, scraps: &[usize]) {
        let (all, lenses, growth, depth) = (self.scraps, &self.lenses, self.kerf / 2.0, self.depth);
        let edge = |&s: &usize| Edge::new(&all[s], &lenses[all[s].picture], growth, depth);
        let edges: Vec<Edge> = scraps.par_iter().map(edge).collect();
        scraps.iter().zip(edges).for_each(|(&scrap, edge)| self.edges[scrap] = edge);
    }

    pub fn even_odds(&self) -> f32 {
        even_odds_among(self.group_count())
    }

    /// Scraps that are joined to nothing count too.
    pub fn group_count(&self) -> usize {
        self.members.iter().filter(|members| !members.is_empty()).count()
    }

    pub fn keeps_apart(&self, a: usize, b: usize) -> bool {
        self.task.keeps_apart(self.scraps[a].fragment, self.scraps[b].fragment)
    }

    pub fn may_join(&self, a: usize, b: usize) -> bool {
        self.groups[a] != self.groups[b] && !self.keeps_apart(a, b)
    }

    pub fn is_pinned(&self, [a, b]: [usize; 2]) -> bool {
        self.pins.iter().any(|pin| [[a, b], [b, a]].contains(pin))
    }

    /// The scraps of this one's group.
    pub fn group_of(&self, scrap: usize) -> &[usize] {
        &self.members[self.groups[scrap]]
    }

    /// From the second's edge to the first's, for two scraps of one group.
    pub fn between(&self, [first, second]: [usize; 2]) -> Pose {
        self.poses[first].inverse() * self.poses[second]
    }

    /// Whether two scraps that lie so could touch.
    pub fn are_near(&self, [a, b]: [usize; 2], a_pose: Pose, b_pose: Pose) -> bool {
        let near = self.edges[a].radius + self.edges[b].radius + SIGHT;
        (a_pose.shift - b_pose.shift).length_squared() < near * near
    }

    pub fn seam(&self, scraps: [usize; 2], first_from_second: Pose) -> Seam {
        Seam::between(scraps, &self.edges, first_from_second, &self.odds, self.reach)
    }

    /// Wherever two scraps of a group touch or overlap.
    pub fn seams(&self) -> Vec<Seam> {
        let of_scrap = |second: usize| {
            let pairs = self.group_of(second).iter().map(move |&first| [first, second]);
            pairs
                .filter(|&[a, b]| a < b && self.are_near([a, b], self.poses[a], self.poses[b]))
                .map(|pair| self.seam(pair, self.between(pair)))
                .filter(|seam| !seam.contacts.is_empty() || seam.evidence.overlap > 0.0)
        };
        (0..self.scraps.len()).into_par_iter().flat_map_iter(of_scrap).collect()
    }

    /// For each point of each edge, whether it is in none of these seams.
    pub fn open_points(&self, seams: &[Seam]) -> Vec<Vec<bool>> {
        let mut open: Vec<Vec<bool>> = self.edges.iter().map(|e| vec![true; e.len()]).collect();
        for seam in seams {
            for (side, &scrap) in seam.scraps.iter().enumerate() {
                let count = open[scrap].len();
                for contact in &seam.contacts {
                    // Points of the first edge may be skipped.
                    for beside in [count - 1, 0, 1] {
                        open[scrap][(contact.points[side] + beside) % count] = false;
                    }
                }
            }
        }
        open
    }

    /// From the second's plane to the first's, if the two scraps lie so.
    pub fn planes(&self, [first, second]: [usize; 2], first_from_second: Pose) -> Pose {
        self.poses[first] * first_from_second * self.poses[second].inverse()
    }

    /// Makes each of these lists of scraps a group. Together they hold every scrap once.
    pub fn regroup(&mut self, groups: Vec<Vec<usize>>) {
        self.members.fill(Vec::new());
        for members in groups {
            let name = members[0];
            members.iter().for_each(|&scrap| self.groups[scrap] = name);
            self.members[name] = members;
        }
    }

    /// Moves the second's group into the first's.
    pub fn merge(&mut self, scraps: [usize; 2], first_from_second: Pose) {
        let motion = self.planes(scraps, first_from_second);
        let [kept, moved] = scraps.map(|scrap| self.groups[scrap]);
        for scrap in std::mem::take(&mut self.members[moved]) {
            self.poses[scrap] = motion * self.poses[scrap];
            self.groups[scrap] = kept;
            self.members[kept].push(scrap);
        }
    }
}

fn edges(scraps: &[Scrap], lenses: &[Lens], kerf: f32, depth: usize) -> Vec<Edge> {
    let edge = |scrap: &Scrap| Edge::new(scrap, &lenses[scrap.picture], kerf / 2.0, depth);
    scraps.par_iter().map(edge).collect()
}
