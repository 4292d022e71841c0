//! Where two placed edges meet, and the evidence that they belong so.

use unpuzzle_vision::Point;

use super::cues::{CUES, Kind};
use super::edge::Edge;
use super::ends::Ends;
use super::evidence::Evidence;
use super::odds::Odds;
use super::pose::Pose;

/// Edges meet only where their normals oppose each other by at least this cosine.
pub const FACING: f32 = 0.4;
/// A shorter contact, in steps, is two corners that touch.
pub const SHORTEST: usize = 8;
/// Steps. Deeper points count no more, so that one flaw of an outline does not undo a long seam.
const DEEPEST: f32 = 4.0;
/// A sliver is up to this many steps wider than a seam, with sides this nearly parallel.
const SLIVER_WIDTH: f32 = 4.0;
const SLIVER_FACING: f32 = 0.8;
/// Nats against the two sides' lying in different light.
const OTHER_LIGHT: f32 = 2.0;
/// Steps by which an outline is unsure.
const BLUR: f32 = 0.25;
/// A seam of this many steps has one measurement of its snugness.
const SNUG_LASTS: f32 = 40.0;
/// Radians by which the lines of neighbours differ, as measured.
const SKEW: f32 = 0.04;

/// A point of the second edge, and the point of the first that it meets.
#[derive(Clone, Copy)]
pub struct Contact {
    pub points: [usize; 2],
    /// In steps; negative where they overlap.
    pub gap: f32,
    /// For how many steps the seam goes on, on its shorter side.
    room: usize,
}

impl Contact {
    /// The cues that are measured within the seam.
    pub fn cues(&self) -> impl Iterator<Item = usize> + '_ {
        (0..CUES.len()).filter(|&cue| CUES[cue].span <= self.room)
    }
}

#[derive(Clone)]
pub struct Seam {
    pub scraps: [usize; 2],
    pub contacts: Vec<Contact>,
    /// The evidence for it, less that against.
    pub nats: f32,
    pub evidence: Evidence,
}

impl Seam {
    /// `reach` is the widest gap or overlap of a true seam, in steps.
    pub fn between(
        scraps: [usize; 2],
        edges: &[Edge],
        first_from_second: Pose,
        odds: &Odds,
        reach: f32,
    ) -> Self {
        let [first, second] = scraps.map(|scrap| &edges[scrap]);
        let too_deep = |gap: f32| (-gap - reach).clamp(0.0, DEEPEST);
        let (mut contacts, mut sliver, mut overlap) = (Vec::new(), 0.0, 0.0);
        for (index, &point) in second.points.iter().enumerate() {
            let Some((met, gap)) = first.gap_to(first_from_second.apply(point)) else { continue };
            let facing = -first.normals[met].dot(first_from_second.turned(second.normals[index]));
            overlap += too_deep(gap);
            if gap.abs() <= reach && facing > FACING {
                contacts.push(Contact { points: [met, index], gap, room: 0 });
            } else if gap.abs() <= reach && facing < -SLIVER_FACING {
                // One lies on the other, as look-alikes would.
                overlap += 1.0;
            } else if gap > 0.0 && gap < reach + SLIVER_WIDTH && facing > SLIVER_FACING {
                sliver += 1.0;
            }
        }
        let second_from_first = first_from_second.inverse();
        let gaps =
            first.points.iter().step_by(2).map(|&p| second.gap_to(second_from_first.apply(p)));
        overlap += 2.0 * gaps.flatten().map(|(_, gap)| too_deep(gap)).sum::<f32>();

        let mut evidence = Evidence { overlap, ..Evidence::default() };
        if contacts.len() >= SHORTEST {
            measure_room(&mut contacts, second.len());
            let (edges, length) = ([first, second], contacts.len() as f32);
            let ends = [contacts[0].points, contacts[contacts.len() - 1].points];
            evidence = Evidence {
                length,
                sliver,
                gaps: contacts.iter().map(|contact| (contact.gap / reach).powi(2)).sum(),
                snugness: snugness(second, &contacts),
                ends: Ends::of(edges, first_from_second, ends, length),
                ..evidence
            };
            compare_cues(&mut evidence, edges, &contacts, odds);
            compare_axes(&mut evidence, edges, &contacts, first_from_second);
        }
        Self { scraps, contacts, nats: evidence.nats(), evidence }
    }

    /// Whether the two are neighbours.
    pub fn is_join(&self) -> bool {
        self.contacts.len() >= SHORTEST
    }
}

fn compare_cues(
    evidence: &mut Evidence,
    [first, second]: [&Edge; 2],
    contacts: &[Contact],
    odds: &Odds,
) {
    let mut in_other_light = -OTHER_LIGHT;
    for contact in contacts {
        let [a, b] = contact.points;
        let is_cut = first.is_cut[a] && second.is_cut[b];
        evidence.cuts += f32::from(is_cut);
        for cue in contact.cues() {
            let [a, b] = [first.bins[a][cue], second.bins[b][cue]].map(usize::from);
            let nats = odds.table(cue)[a][b];
            match CUES[cue].kind {
                Kind::Bend if is_cut => {}
                Kind::Bend if CUES[cue].is_fine() => evidence.fine_shape += nats,
                Kind::Bend => evidence.coarse_shape += nats,
                Kind::Change(_) => evidence.print += nats,
                Kind::Level(_) => {
                    evidence.colour += nats;
                    in_other_light += odds.loose_table(cue)[a][b];
                }
            }
        }
    }
    evidence.colour = evidence.colour.max(in_other_light);
}

fn compare_axes(
    evidence: &mut Evidence,
    [first, second]: [&Edge; 2],
    contacts: &[Contact],
    first_from_second: Pose,
) {
    let (Some(axis), Some(other)) = (first.axis, second.axis) else { return };
    let other = first_from_second.turned(other);
    let judged = |skew: f32| {
        let within = |spread: f32| (-0.5 * (skew / spread).powi(2)).exp();
        (within(SKEW), 1.0 - within(3.0 * SKEW))
    };
    if let (Some(a), Some(b)) = (&first.text, &second.text) {
        (evidence.parallel, evidence.askew) = judged(axis.cross(other));
        evidence.upside_down = (-axis.dot(other) * a.forwards * b.forwards).max(0.0);
        evidence.level =
            evidence.parallel * a.level(b, contacts.iter().map(|c| c.points), &first.points);
    } else {
        (evidence.square, evidence.out_of_square) =
            judged(axis.cross(other).abs().min(axis.dot(other).abs()));
    }
}

fn snugness(second: &Edge, contacts: &[Contact]) -> f32 {
    let count = contacts.len() as f32;
    let points = || contacts.iter().map(|contact| second.points[contact.points[1]]);
    let centre = points().sum::<Point>() / count;
    let (mut spread, mut doubled) = (0.0, Point::ZERO);
    for Point { x, y } in points().map(|point| point - centre) {
        spread += x * x + y * y;
        doubled += Point::new(x * x - y * y, 2.0 * x * y);
    }
    // The smaller eigenvalue of their covariance.
    let stray = ((spread - doubled.length()).max(0.0) / 2.0 / count).sqrt();
    let gap = (contacts.iter().map(|contact| contact.gap.powi(2)).sum::<f32>() / count).sqrt();
    ((stray + BLUR) / (gap + BLUR)).ln() * (count / SNUG_LASTS).sqrt()
}

/// Contacts with no more than a nick between them are one run.
fn measure_room(contacts: &mut [Contact], around: usize) {
    /// Steps.
    const NICK: usize = 4;
    let apart = |a: &Contact, b: &Contact| (b.points[1] + around - a.points[1]) % around;
    let count = contacts.len();
    let before = |k: usize| apart(&contacts[(k + count - 1) % count], &contacts[k]);
    let after_longest_break = (0..count).max_by_key(|&k| before(k));
    contacts.rotate_left(after_longest_break.unwrap_or(0));
    for run in contacts.chunk_by_mut(|a, b| apart(a, b) <= NICK) {
        let (first, last) = (run[0], run[run.len() - 1]);
        for contact in run {
            contact.room = apart(&first, contact).min(apart(contact, &last));
        }
    }
}
