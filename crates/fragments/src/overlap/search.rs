//! Looks for enough overlaps to connect the pictures, trying only a few pairs for each. The rest
//! follow from the layout.

use std::collections::BTreeSet;

use rayon::prelude::*;
use unpuzzle_pieces::register::{Overlap, Shift, Spectrum, View, confirm, match_pair, shortlist};
use unpuzzle_vision::{Homography, Point};

use super::bond::Bond;
use super::sets::Sets;
use crate::model::{Decision, Error, Task};

/// Each picture is matched with so many of its likeliest partners, so that loops can expose a
/// wrong bond.
const FIRST_PARTNERS: usize = 4;
/// The most pairs, for each picture, that are matched after that to connect what is still apart.
const MORE_PARTNERS: usize = 10;
/// Up to so many pictures, pairs without a vote are matched too.
const FEW: usize = 16;
/// Pairs that are tried at once, between looks at what is still apart.
const BATCH: usize = 16;
/// Correlating by shifts ends when so many pictures in a row have found no partner that way.
const PATIENCE: usize = 3;
/// Or when it has tried so many pairs for each picture.
const MOST_SHIFTED: usize = 60;
/// A picture is correlated with no more than so many others, the nearest in order.
const MOST_OTHERS: usize = 200;
/// The evidence that the best of all wrong shifts may have: of any shifts, and of those that are
/// as long as a step that the stage is known to make.
const CHANCE: (f32, f32) = (20.0, 8.0);
/// An overlap of this share needs twice that, since any two cells in two corners are alike.
const CORNER: f32 = 0.02;
/// A stage's steps differ by up to this share of a picture's radius.
const SAME_STEP: f32 = 0.06;

pub struct Search<'a> {
    task: &'a Task<'a>,
    views: &'a [View],
    sets: Sets,
    /// Proven, or decided.
    pub bonds: Vec<Bond>,
    /// Alike, but not proven.
    pub doubtful: Vec<Bond>,
}

impl<'a> Search<'a> {
    pub fn run(task: &'a Task<'a>, views: &'a [View]) -> Result<Self, Error> {
        let sets = Sets::new(views.len());
        let mut search = Self { task, views, sets, bonds: Vec::new(), doubtful: Vec::new() };
        search.by_decisions();
        search.by_features()?;
        search.by_shifts()?;
        search.by_steps();
        Ok(search)
    }

    /// The latest first, since it wins.
    fn by_decisions(&mut self) {
        for decision in self.task.decisions.iter().rev() {
            let &Decision::Together { fragments: [a, b], first_from_second } = decision else {
                continue;
            };
            let (Some(first), Some(second)) = (self.views.get(a), self.views.get(b)) else {
                continue;
            };
            let ties = match confirm(first, second, first_from_second).filter(Overlap::is_plausible)
            {
                Some(overlap) => overlap.ties,
                None => second.frame.spots(4).map(|at| [first_from_second.apply(at), at]).collect(),
            };
            if a != b && ties.iter().all(|tie| tie[0].is_finite()) {
                self.sets.unite([a, b]);
                let (pictures, strength) = ([a, b], f32::INFINITY);
                self.bonds.push(Bond {
                    pictures,
                    first_from_second,
                    ties,
                    strength,
                    likeness: 1.0,
                    confidence: 1.0,
                    is_decided: true,
                });
            }
        }
    }

    fn by_features(&mut self) -> Result<(), Error> {
        let (views, count) = (self.views, self.views.len());
        let mut pairs: Vec<[usize; 2]> =
            shortlist(views).into_iter().map(|(pair, _)| pair).collect();
        if count <= FEW {
            pairs.extend((0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])));
        }
        let mut seen: BTreeSet<[usize; 2]> = self.bonds.iter().map(Bond::pair).collect();
        pairs.retain(|&pair| seen.insert(pair));
        let mut partners = vec![0; count];
        let (first, later): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|&[a, b]| {
            partners[a] += 1;
            partners[b] += 1;
            partners[a].min(partners[b]) <= FIRST_PARTNERS
        });
        let matcher = |[a, b]: [usize; 2]| judged([a, b], match_pair(&views[a], &views[b])?);
        for (done, batch) in first.chunks(BATCH).enumerate() {
            self.task.observer.progress("matching", done * BATCH, first.len());
            self.try_pairs(batch, &matcher)?;
        }
        let is_hopeless = count > FEW && self.bonds.is_empty();
        let most = if is_hopeless { count } else { MORE_PARTNERS * count };
        self.try_those_apart(later, most, &matcher).map(|_| ())
    }

    /// Takes the pictures of the smallest sets first, since features did least for them.
    fn by_shifts(&mut self) -> Result<(), Error> {
        let (views, count) = (self.views, self.views.len());
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by_cached_key(|&picture| self.sets.members(picture).count());
        let (mut budget, mut in_vain, mut is_done) = (MOST_SHIFTED * count, 0, vec![false; count]);
        for picture in order {
            is_done[picture] = true;
            let is_open = |&other: &usize| {
                !is_done[other]
                    && self.sets.are_apart([picture, other])
                    && views[other].frame.size == views[picture].frame.size
            };
            let mut others: Vec<usize> = (0..count).filter(is_open).collect();
            others.sort_by_key(|other| other.abs_diff(picture));
            others.truncate(MOST_OTHERS);
            if others.is_empty() {
                continue;
            }
            let Some(spectrum) = Spectrum::of(&views[picture]) else { continue };
            let matcher = |[a, b]: [usize; 2]| {
                by_shift([a, b], views, spectrum.shift_of(&Spectrum::of(&views[b])?)?)
            };
            let (pairs, before) =
                (others.into_iter().map(|other| [picture, other]), self.bonds.len());
            budget -= self.try_those_apart(pairs.collect(), budget, &matcher)?;
            in_vain = if self.bonds.len() > before { 0 } else { in_vain + 1 };
            // Once anything is known to overlap, the rest deserve more patience.
            if in_vain >= PATIENCE * if self.bonds.is_empty() { 1 } else { 4 } {
                break;
            }
        }
        Ok(())
    }

    /// A microscope's stage moves by the same steps throughout, so a shift that repeats a proven
    /// one needs less evidence.
    fn by_steps(&mut self) {
        let step = |bond: &Bond| {
            let centre = self.views[bond.pictures[1]].frame.centre();
            bond.first_from_second.apply(centre) - centre
        };
        let steps: Vec<Point> = self.bonds.iter().flat_map(|it| [step(it), -step(it)]).collect();
        let weighed = |bond: &Bond| {
            let [first, second] = bond.pictures.map(|picture| &self.views[picture]);
            let is_alike =
                |known: &Point| known.distance(step(bond)) < SAME_STEP * first.frame.radius();
            steps.iter().any(is_alike).then_some(())?;
            let shift =
                Shift::near(first, second, step(bond)).filter(|it| it.evidence > CHANCE.1)?;
            Some(Bond::shifted(bond.pictures, first.frame, shift, CHANCE.1))
        };
        let open = self.doubtful.iter().filter(|bond| self.sets.are_apart(bond.pictures));
        let found: Vec<Bond> = open.filter_map(weighed).collect();
        self.bonds.extend(found);
    }

    /// Tries up to `most` of the pairs whose pictures are still apart, and says how many.
    fn try_those_apart(
        &mut self,
        pairs: Vec<[usize; 2]>,
        most: usize,
        matcher: &Matcher,
    ) -> Result<usize, Error> {
        let (mut pairs, mut tried) = (pairs.into_iter(), 0);
        loop {
            let apart = pairs.by_ref().filter(|&pair| self.sets.are_apart(pair));
            let batch: Vec<[usize; 2]> = apart.take(BATCH.min(most - tried)).collect();
            if batch.is_empty() {
                return Ok(tried);
            }
            tried += batch.len();
            self.try_pairs(&batch, matcher)?;
        }
    }

    fn try_pairs(&mut self, pairs: &[[usize; 2]], matcher: &Matcher) -> Result<(), Error> {
        self.task.observer.check()?;
        let allowed = pairs.par_iter().filter(|&&[a, b]| !self.task.keeps_apart(a, b));
        let found: Vec<_> = allowed.filter_map(|&pair| matcher(pair)).collect();
        for (bond, is_proven) in found {
            self.doubtful.retain(|known| known.pair() != bond.pair());
            if is_proven {
                self.sets.unite(bond.pictures);
                self.bonds.push(bond);
            } else {
                self.doubtful.push(bond);
            }
        }
        Ok(())
    }
}

/// Gives a bond, and whether it is proven.
type Matcher<'a> = dyn Fn([usize; 2]) -> Option<(Bond, bool)> + Sync + 'a;

fn judged(pair: [usize; 2], overlap: Overlap) -> Option<(Bond, bool)> {
    let is_proven = overlap.is_proven();
    overlap.is_plausible().then(|| (Bond::new(pair, overlap), is_proven))
}

/// Patches have the last word, unless the pictures are too faint for them.
fn by_shift(pair: [usize; 2], views: &[View], shift: Shift) -> Option<(Bond, bool)> {
    let [first, second] = pair.map(|picture| &views[picture]);
    (shift.evidence > CHANCE.1).then_some(())?;
    match confirm(first, second, Homography::translation(shift.offset)) {
        Some(overlap) if overlap.is_proven() || overlap.is_contradicted() => judged(pair, overlap),
        _ => {
            let (size, offset) = (first.frame.size, shift.offset);
            let share = (1.0 - offset.x.abs() / size.x) * (1.0 - offset.y.abs() / size.y);
            let chance = CHANCE.0 * (1.0 + CORNER / share);
            Some((Bond::shifted(pair, first.frame, shift, chance), shift.evidence > chance))
        }
    }
}
