//! Where two placed edges meet, and the evidence that they belong so.

use super::cues::{CUES, Kind};
use super::edge::Edge;
use super::odds::Odds;
use super::pose::Pose;

/// Edges meet only where their normals oppose each other by at least this cosine.
pub const FACING: f32 = 0.4;
/// A shorter contact, in steps, is two corners that touch.
pub const SHORTEST: usize = 8;
/// Nats against, for each point and each step that it lies too deep in the other fragment.
const OVERLAP_COST: f32 = 0.5;
/// Steps. Deeper points cost no more, so that one flaw of an outline does not undo a long seam.
const DEEPEST: f32 = 4.0;
/// True seams end at a corner, where a third fragment begins. Chance ones drift apart and leave a
/// sliver that nothing could fill: up to this many steps wide, with sides this nearly parallel.
const SLIVER_WIDTH: f32 = 4.0;
const SLIVER_FACING: f32 = 0.8;
/// Nats against, for each point of a sliver.
const SLIVER_COST: f32 = 0.3;
/// Nats against, for each point whose gap is as wide as a seam's can be; less with the square.
const GAP_COST: f32 = 0.3;
/// Nats against, for each point where two straight cuts meet: most are margins.
const CUT_COST: f32 = 0.1;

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
    /// The part of the evidence against that comes from overlap.
    pub overlap: f32,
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
        let too_deep = |gap: f32| OVERLAP_COST * (-gap - reach).clamp(0.0, DEEPEST);
        let (mut contacts, mut nats, mut overlap) = (Vec::new(), 0.0, 0.0);
        for (index, &point) in second.points.iter().enumerate() {
            let Some((met, gap)) = first.gap_to(first_from_second.apply(point)) else { continue };
            let facing = -first.normals[met].dot(first_from_second.turned(second.normals[index]));
            overlap += too_deep(gap);
            if gap.abs() <= reach && facing > FACING {
                contacts.push(Contact { points: [met, index], gap, room: 0 });
            } else if gap.abs() <= reach && facing < -SLIVER_FACING {
                // One lies on the other, as look-alikes would.
                overlap += OVERLAP_COST;
            } else if gap > 0.0 && gap < reach + SLIVER_WIDTH && facing > SLIVER_FACING {
                nats -= SLIVER_COST;
            }
        }
        let second_from_first = first_from_second.inverse();
        let gaps =
            first.points.iter().step_by(2).map(|&p| second.gap_to(second_from_first.apply(p)));
        overlap += 2.0 * gaps.flatten().map(|(_, gap)| too_deep(gap)).sum::<f32>();

        measure_room(&mut contacts, second.len());
        for contact in &contacts {
            let [a, b] = contact.points;
            let is_cut = first.is_cut[a] && second.is_cut[b];
            nats -= GAP_COST * (contact.gap / reach).powi(2) + CUT_COST * f32::from(is_cut);
            for cue in contact.cues().filter(|&cue| !is_cut || CUES[cue].kind != Kind::Bend) {
                nats += odds.table(cue)[usize::from(first.bins[a][cue])]
                    [usize::from(second.bins[b][cue])];
            }
        }
        Self { scraps, contacts, nats: nats - overlap, overlap }
    }

    /// Whether the two are neighbours.
    pub fn is_join(&self) -> bool {
        self.contacts.len() >= SHORTEST
    }
}

/// Contacts with no more than a nick between them are one run.
fn measure_room(contacts: &mut [Contact], around: usize) {
    /// Steps.
    const NICK: usize = 4;
    let apart = |a: &Contact, b: &Contact| (b.points[1] + around - a.points[1]) % around;
    let count = contacts.len();
    let after_break =
        (0..count).find(|&k| apart(&contacts[(k + count - 1) % count], &contacts[k]) > NICK);
    contacts.rotate_left(after_break.unwrap_or(0));
    for run in contacts.chunk_by_mut(|a, b| apart(a, b) <= NICK) {
        let (first, last) = (run[0], run[run.len() - 1]);
        for contact in run {
            contact.room = apart(&first, contact).min(apart(contact, &last));
        }
    }
}
