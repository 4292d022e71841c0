//! The saved state, and the changes that can be made to it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use unpuzzle_vision::{Observer, Point};

use crate::model::{Decision, Error, Fragment, Join, Kind, Layout, Pictures};
use crate::survey::{Attempt, Sighting, Survey, fragments_in};

/// What is known of one photo without its pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Photo {
    /// The name of the file as it was given.
    pub name: String,
    /// Which page of the file it is, from 0, if the file has several.
    pub page: Option<usize>,
    /// In pixels, upright.
    pub size: (u32, u32),
    /// The copy's name in the project's folder of photos.
    pub file: String,
}

impl Photo {
    /// The name, with the page if the file has several.
    pub fn title(&self) -> String {
        match self.page {
            Some(page) => format!("{}, page {}", self.name, page.saturating_add(1)),
            None => self.name.clone(),
        }
    }
}

/// A change that fails may leave it half made, so change a copy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mending {
    /// Grows with every saved change.
    pub revision: u64,
    pub photos: Vec<Photo>,
    pub kind: Option<Kind>,
    /// The person said which kind it is, so it is never guessed again.
    pub is_kind_given: bool,
    /// The fragments of the first photos, as that kind.
    pub sightings: Vec<Sighting>,
    /// The oldest first. Undoing drops the last and solves again, which gives the earlier result.
    pub decisions: Vec<Decision>,
    pub layout: Option<Layout>,
    /// By fragment, the quarter turns clockwise that the person gave its group.
    pub turns: BTreeMap<usize, u8>,
}

impl Mending {
    pub fn fragments(&self) -> Vec<Fragment> {
        fragments_in(self.sightings.iter())
    }

    /// For each photo, an earlier one with the same contents.
    pub fn repeats(&self) -> Vec<Option<usize>> {
        let mut firsts = BTreeMap::new();
        let photos = self.photos.iter().enumerate();
        photos
            .map(|(index, photo)| {
                let first = *firsts.entry((&photo.file, photo.page)).or_insert(index);
                (first != index).then_some(first)
            })
            .collect()
    }

    /// Settles the kind. What was found and decided for another kind is forgotten.
    pub fn set_kind(&mut self, kind: Kind) {
        if self.kind != Some(kind) {
            self.forget_result();
        }
        (self.kind, self.is_kind_given) = (Some(kind), true);
    }

    /// Takes these outlines, by the photo's title, for pieces cut in any shape.
    pub fn set_outlines(&mut self, mut outlines: Vec<(String, Vec<Vec<Point>>)>) {
        self.forget_result();
        self.set_kind(Kind::Torn);
        let sighting = |photo: &Photo| {
            let own = outlines.iter().position(|(title, _)| *title == photo.title());
            let outlines = own.map_or_else(Vec::new, |index| outlines.remove(index).1);
            Sighting { outlines, warnings: Vec::new() }
        };
        self.sightings = self.photos.iter().map(sighting).collect();
    }

    /// Leaves only the photos.
    pub fn forget_result(&mut self) {
        let photos = std::mem::take(&mut self.photos);
        *self = Self { revision: self.revision, photos, ..Self::default() };
    }

    /// Finds the fragments of any new photos, and puts all together around the decisions.
    pub fn solve(&mut self, pictures: &dyn Pictures, observer: &dyn Observer) -> Result<(), Error> {
        let repeats: Vec<bool> = self.repeats().iter().map(Option::is_some).collect();
        let survey = Survey::new(pictures, &repeats, observer);
        // New photos may show that the guess was wrong, but a decision has confirmed it.
        let is_settled = self.is_kind_given
            || !self.decisions.is_empty()
            || self.sightings.len() == self.photos.len();
        let Attempt { kind, sightings, layout } = match self.kind {
            Some(kind) if is_settled => survey.attempt(kind, &self.sightings, &self.standing())?,
            _ => survey.guess()?,
        };
        if self.kind != Some(kind) {
            self.turns.clear();
        }
        (self.kind, self.sightings, self.layout) = (Some(kind), sightings, Some(layout));
        Ok(())
    }

    /// The last decision on each pair, the oldest first.
    fn standing(&self) -> Vec<Decision> {
        let mut pairs = BTreeSet::new();
        let is_last = |decision: &&Decision| {
            let [a, b] = decision.fragments();
            pairs.insert((a.min(b), a.max(b)))
        };
        let mut standing: Vec<Decision> =
            self.decisions.iter().rev().filter(is_last).cloned().collect();
        standing.reverse();
        standing
    }

    /// The result, after making sure that these fragments are in it.
    pub fn layout_with(&self, fragments: &[usize]) -> Result<&Layout, Error> {
        let layout = self.layout.as_ref().ok_or(Error::NotSolved)?;
        match fragments.iter().find(|&&fragment| fragment >= layout.placements.len()) {
            Some(&fragment) => Err(Error::NoSuchFragment(fragment)),
            None if matches!(fragments, [a, b] if a == b) => Err(Error::SameFragment),
            None => Ok(layout),
        }
    }

    /// For each fragment that might join this one its best join, and whether that is made now.
    /// The likeliest come first.
    pub fn candidates(&self, fragment: usize) -> Result<Vec<(&Join, bool)>, Error> {
        let layout = self.layout_with(&[fragment])?;
        let made = layout.joins.iter().map(|join| (join, true));
        let all = made.chain(layout.candidates.iter().map(|join| (join, false)));
        let mut own: Vec<_> = all.filter(|(join, _)| join.fragments.contains(&fragment)).collect();
        own.sort_by(|a, b| b.1.cmp(&a.1).then(b.0.confidence.total_cmp(&a.0.confidence)));
        let mut others = BTreeSet::new();
        own.retain(|(join, _)| others.insert(join.other_than(fragment)));
        own.sort_by(|a, b| b.0.confidence.total_cmp(&a.0.confidence));
        Ok(own)
    }

    /// The best join of two fragments, which may name them in the other order.
    pub fn candidate(&self, pair: [usize; 2]) -> Result<&Join, Error> {
        self.layout_with(&pair)?;
        let mut joins = self.candidates(pair[0])?.into_iter().map(|(join, _)| join);
        joins.find(|join| join.fragments.contains(&pair[1])).ok_or(Error::NoSuchJoin(pair))
    }

    /// Takes out a photo and its fragments. Those after it move up, with their decisions.
    pub fn remove_photo(&mut self, mut photo: usize) -> Result<(), Error> {
        self.photos.get(photo).ok_or(Error::NoSuchPhoto(photo))?;
        // If it has a repeat, that takes over its fragments.
        if let Some(repeat) = self.repeats().iter().position(|&first| first == Some(photo)) {
            self.photos.swap(photo, repeat);
            photo = repeat;
        }
        self.photos.remove(photo);
        self.layout = None;
        if photo >= self.sightings.len() {
            return Ok(());
        }
        let first: usize = self.sightings[..photo].iter().map(|it| it.outlines.len()).sum();
        let gone = first..first + self.sightings.remove(photo).outlines.len();
        let moved = |index: usize| if index < first { index } else { index - gone.len() };
        self.decisions.retain(|it| !it.fragments().iter().any(|index| gone.contains(index)));
        for Decision::Apart { fragments } | Decision::Together { fragments, .. } in
            &mut self.decisions
        {
            *fragments = fragments.map(moved);
        }
        let turns = self.turns.iter().filter(|(index, _)| !gone.contains(index));
        self.turns = turns.map(|(&index, &turns)| (moved(index), turns)).collect();
        if !self.is_kind_given && self.decisions.is_empty() {
            self.forget_result();
        }
        Ok(())
    }
}
