//! Tests a transform between two pictures with patches all over their overlap, and refines it.
//!
//! Features only say that something is alike. Patches also say what is not: where print repeats,
//! its surroundings differ, and where only the table is the same, what lies on it differs.

use std::cmp::Ordering;

use unpuzzle_vision::stats::{mean, median, quantile};
use unpuzzle_vision::{Homography, Point};

use super::frame::{Tie, steps_at};
use super::joint::fit_pair;
use super::patch::{SIDE, Sighting, look_for};
use super::view::View;

/// A patch that correlates this well is found. Unrelated ones reach about 0.4 somewhere in reach.
const FOUND: f32 = 0.55;
/// One that correlates this well is not held against a transform even where it lies off it, as a
/// roof or a fold does.
const UNMISTAKABLE: f32 = 0.7;
/// A found patch agrees with a transform that puts it within so many pixels of its level.
const ON_THE_SPOT: f32 = 2.5;
/// So many patches are tried first, and the rest only if a quarter of those that show anything are
/// found.
const PROBES: usize = 24;
/// More patches add time and no certainty, unless the print repeats.
const MOST_PATCHES: usize = 150;
/// Patches are tried on so many levels. Each has less noise and blur, and reaches twice as far.
const LEVELS: usize = 3;
/// Fewer ties prove nothing.
const FEWEST_TIES: usize = 5;
/// The share of patches that must agree, of those that agree or differ: when there are very many,
/// and what is added to it over the square root of their number.
const LEAST_AGREEMENT: (f32, f32) = (0.55, 0.7);
/// With a smaller share, nothing agrees but by chance.
const REFUTED: f32 = 0.12;
/// Pictures are hazy if three patches in four correlate less than this.
const HAZY: f32 = 0.82;
/// Hazy pictures need only this share of firm ties.
const PARALLAX_TIES: f32 = 0.33;
/// For a proof they then need so many features as well.
const PARALLAX_MATCHES: usize = 15;
/// A patch that is not found, and whose brightness is off by this natural logarithm, shows another
/// thing, and not just the same thing from another side.
const FOREIGN: f32 = 0.3;
/// The share of foreign patches that glare and traffic explain.
const MOST_FOREIGN: f32 = 0.1;
/// Pictures that share this much of each other were not taken to be stitched. They are only the
/// same scene if no more than the second share of patches is foreign.
const SAME_VIEW: (f32, f32) = (0.75, 0.015);
/// A patch is odd if its correlation falls short of 1 by so many times more than that of the best
/// quarter does, and by so much at least.
const ODD: (f32, f32) = (5.0, 0.15);
/// Where print repeats, wrong transforms agree almost everywhere, and only the odd patches tell.
/// Dirt and creases explain this share of them.
const MOST_ODD: f32 = 0.04;

/// How two pictures lie on each other, and the evidence.
#[derive(Clone, Debug)]
pub struct Overlap {
    /// From the second picture to the first.
    pub first_from_second: Homography,
    /// The patches that fix a point, whether or not they lie exactly where the transform says.
    pub ties: Vec<Tie>,
    /// How well the typical patch that shows anything correlates, up to 1.
    pub likeness: f32,
    /// The ties that lie where the transform says.
    firm: usize,
    patches: usize,
    agreed: usize,
    differed: usize,
    /// Those of `differed` that noise does not explain.
    clashed: usize,
    /// Whether even the best patches are only roughly alike.
    is_hazy: bool,
    /// The features that suggested the transform.
    matches: usize,
    foreign: usize,
    /// The share of odd patches, if the print repeats. Otherwise 0.
    odd: f32,
    /// The share of a picture that the other shows too: the smaller of the two.
    shared: f32,
}

impl Overlap {
    /// The share of patches that agree, of those that say anything.
    pub fn agreement(&self) -> f32 {
        self.agreed as f32 / (self.agreed + self.differed).max(1) as f32
    }

    /// Trees and houses look different from another side, so that only the ground agrees. A thing
    /// that merely stands in both pictures, like a letterhead, agrees too well to pass for that.
    fn has_parallax(&self) -> bool {
        self.is_hazy
            && self.firm >= 3 * FEWEST_TIES
            && self.firm as f32 >= PARALLAX_TIES * (self.agreed + self.differed) as f32
    }

    /// Whether the pictures are alike there. That is enough where others have placed them already.
    pub fn is_plausible(&self) -> bool {
        let agrees = self.firm >= FEWEST_TIES / 2 && self.agreement() >= LEAST_AGREEMENT.0;
        (agrees || self.has_parallax()) && self.odd <= 2.0 * MOST_ODD
    }

    /// Whether enough patches say that the pictures show different things there.
    pub fn is_refuted(&self) -> bool {
        self.clashed >= 2 * FEWEST_TIES && self.agreement() < REFUTED
    }

    /// Whether the patches are clear enough to judge by, and too many of them are against it.
    pub fn is_contradicted(&self) -> bool {
        self.is_refuted() || self.is_odd()
    }

    fn is_odd(&self) -> bool {
        self.odd > MOST_ODD && self.likeness > UNMISTAKABLE
    }

    /// Whether this alone shows that the pictures overlap so.
    pub fn is_proven(&self) -> bool {
        let least = LEAST_AGREEMENT.0 + LEAST_AGREEMENT.1 / (self.agreed as f32).sqrt();
        let most_foreign = if self.shared > SAME_VIEW.0 { SAME_VIEW.1 } else { MOST_FOREIGN };
        self.firm >= FEWEST_TIES
            && (self.agreement() >= least
                || self.has_parallax() && self.matches >= PARALLAX_MATCHES)
            && self.odd <= MOST_ODD
            && self.foreign as f32 <= most_foreign * self.patches as f32
    }

    /// The weight of the evidence. It grows slowly with the area and falls fast with each patch
    /// that differs, because repeated print can be large but is seldom all that two pictures share.
    pub fn strength(&self) -> f32 {
        (1.0 + self.firm as f32).ln() * self.agreement().powi(4) / (1.0 + self.odd / MOST_ODD)
    }

    pub(super) fn suggested_by(self, matches: usize) -> Self {
        Self { matches, ..self }
    }

    pub(super) fn compare(&self, other: &Self) -> Ordering {
        self.is_proven().cmp(&other.is_proven()).then(self.strength().total_cmp(&other.strength()))
    }
}

/// The evidence on a transform that is right to within a few working pixels, if it is right at all.
/// `None` if the pictures then share too little to judge.
pub fn confirm(first: &View, second: &View, first_from_second: Homography) -> Option<Overlap> {
    let mut best = settled(first, second, first_from_second, 0)?;
    // Larger patches would overlook a small foreign or odd thing.
    if best.is_odd() || best.is_plausible() && best.foreign > 0 {
        return Some(best);
    }
    for level in 1..LEVELS {
        if best.is_proven() {
            break;
        }
        let Some(coarse) = settled(first, second, first_from_second, level) else { break };
        if coarse.is_plausible() {
            let finer = settled(first, second, coarse.first_from_second, level - 1);
            best = match finer.filter(Overlap::is_proven) {
                Some(finer) => finer,
                None => std::cmp::max_by(best, coarse, Overlap::compare),
            };
        }
    }
    Some(best)
}

/// Looks again while the patches that were found move the transform enough to find more.
fn settled(first: &View, second: &View, guess: Homography, level: usize) -> Option<Overlap> {
    let (mut guess, mut overlap) = (guess, survey(first, second, guess, level)?);
    for _ in 0..2 {
        let moves =
            |tie: &Tie| guess.apply(tie[1]).distance(overlap.first_from_second.apply(tie[1]));
        let near = ON_THE_SPOT * first.frame.pixel * (1 << level) as f32;
        if overlap.firm < FEWEST_TIES || overlap.ties.iter().all(|tie| moves(tie) < near) {
            break;
        }
        guess = overlap.first_from_second;
        overlap = survey(first, second, guess, level)?;
    }
    Some(overlap)
}

fn survey(first: &View, second: &View, guess: Homography, level: usize) -> Option<Overlap> {
    let (sightings, pixel) = sightings(first, second, guess, level)?;
    let is_found = |sighting: &Sighting| sighting.likeness >= FOUND;
    let found = sightings.iter().filter(|(_, sighting)| is_found(sighting));
    let ties: Vec<Tie> =
        found.clone().filter(|(_, sighting)| sighting.is_sharp).map(|&(tie, _)| tie).collect();
    let refit = (ties.len() >= FEWEST_TIES).then(|| fit_pair([first.frame, second.frame], &ties));
    let first_from_second = refit.flatten().unwrap_or(guess);
    let is_on_the_spot =
        |tie: &Tie| first_from_second.apply(tie[1]).distance(tie[0]) < ON_THE_SPOT * pixel;
    // The added levels keep the ratio steady in the dark.
    let contrast =
        |tie: &Tie| ((first.brightness(tie[0]) + 16.0) / (second.brightness(tie[1]) + 16.0)).ln();
    let exposure = median(found.map(|(tie, _)| contrast(tie)));
    let (mut agreed, mut differed, mut clashed, mut foreign) = (0, 0, 0, 0);
    for (tie, sighting) in &sightings {
        if is_found(sighting) && is_on_the_spot(tie) {
            agreed += 1;
        } else if sighting.likeness < UNMISTAKABLE && !sighting.is_blank {
            differed += 1;
            clashed += usize::from(sighting.is_clear);
            foreign += usize::from((contrast(tie) - exposure).abs() > FOREIGN);
        }
    }
    let shared = (second.frame.share_in(first.frame, &first_from_second))
        .min(first.frame.share_in(second.frame, &first_from_second.inverse()?));
    let (firm, patches) = (ties.iter().filter(|tie| is_on_the_spot(tie)).count(), sightings.len());
    let telling = sightings.iter().filter(|(_, sighting)| !sighting.is_blank);
    let likenesses = telling.map(|(_, sighting)| sighting.likeness);
    let likeness = median(likenesses.clone());
    let best = quantile(likenesses.clone(), 0.75);
    let least = 1.0 - (ODD.0 * (1.0 - best)).max(ODD.1);
    let odd =
        mean(likenesses.map(|likeness| f32::from(repeats(first, second) && likeness < least)));
    Some(Overlap {
        first_from_second,
        ties,
        likeness,
        firm,
        patches,
        agreed,
        differed,
        clashed,
        is_hazy: best < HAZY,
        matches: 0,
        foreign,
        odd,
        shared,
    })
}

fn repeats(first: &View, second: &View) -> bool {
    first.repeats || second.repeats
}

/// What became of each patch, and the side of the patches' pixels in pixels of the first picture.
fn sightings(
    first: &View,
    second: &View,
    guess: Homography,
    level: usize,
) -> Option<(Vec<(Tie, Sighting)>, f32)> {
    let second_from_first = guess.inverse()?;
    let [across, down] = steps_at(&guess, second.frame.centre());
    let scale = across.cross(down).sqrt();
    if !scale.is_normal() {
        return None;
    }
    // The finer picture is looked at on a coarser level, so that both show the same detail.
    let octaves = (scale * second.frame.pixel / first.frame.pixel).log2().round() as i32;
    let levels = [octaves, -octaves].map(|more| level + more.max(0) as usize);
    let (here, there) = (first.details.get(levels[0])?, second.details.get(levels[1])?);
    let first_from_here = here.detail_from_picture.inverse()?;
    let second_from_here = second_from_first * first_from_here;
    let there_from_here = there.detail_from_picture * second_from_here;
    let pixel = first.frame.pixel * (1 << levels[0]) as f32;
    let middle = |corner: [usize; 2]| Point::from(corner.map(|start| (start + SIDE / 2) as f32));
    let room = 0.45 * SIDE as f32 * pixel;
    let mut corners = lay_patches(here.width, here.height, &|corner| {
        let (at, beyond) =
            (first_from_here.apply(middle(corner)), second_from_here.apply(middle(corner)));
        second.frame.holds(beyond)
            && second.content.depth(beyond) * scale > room
            && first.content.depth(at) > room
    });
    if corners.len() > MOST_PATCHES && !repeats(first, second) {
        corners = (0..MOST_PATCHES).map(|i| corners[i * corners.len() / MOST_PATCHES]).collect();
    }
    let look = |&corner: &[usize; 2]| {
        let (sighting, at) = (look_for(here, corner, there, &there_from_here), middle(corner));
        ([first_from_here.apply(at), second_from_here.apply(at + sighting.shift)], sighting)
    };
    let stride = corners.len().div_ceil(PROBES).max(1);
    let mut sightings: Vec<_> = corners.iter().step_by(stride).map(look).collect();
    let telling = sightings.iter().filter(|(_, sighting)| !sighting.is_blank);
    if 4 * telling.clone().filter(|(_, sighting)| sighting.likeness >= FOUND).count()
        >= telling.count()
    {
        let rest = corners.iter().enumerate().filter(|(index, _)| index % stride != 0);
        sightings.extend(rest.map(|(_, corner)| look(corner)));
    }
    (!sightings.is_empty()).then_some((sightings, pixel))
}

/// The top left pixels of patches that cover a convex region from edge to edge.
fn lay_patches(width: usize, height: usize, fits: &dyn Fn([usize; 2]) -> bool) -> Vec<[usize; 2]> {
    const STEP: usize = 4;
    let starts = |length: usize| (0..(length + 1).saturating_sub(SIDE)).step_by(STEP);
    let evenly = |first: Option<usize>, last: Option<usize>| {
        first.zip(last).into_iter().flat_map(|(first, last)| {
            let gaps = (last - first + SIDE / 2) / SIDE;
            (0..=gaps).map(move |i| match gaps {
                0 => (first + last) / 2,
                _ => first + (last - first) * i / gaps,
            })
        })
    };
    let has_room = |&y: &usize| starts(width).any(|x| fits([x, y]));
    let rows = evenly(starts(height).find(has_room), starts(height).rfind(has_room));
    rows.flat_map(|y| {
        let is_free = move |&x: &usize| fits([x, y]);
        evenly(starts(width).find(is_free), starts(width).rfind(is_free)).map(move |x| [x, y])
    })
    .collect()
}
