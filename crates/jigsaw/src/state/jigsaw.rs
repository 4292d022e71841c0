//! Everything that is known about one puzzle.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::error::ProjectError;
use super::history::History;
use super::names::Spot;
use super::photo::{Lid, Photo};
use crate::assemble::{Assembly, Place, Ranker};
use crate::decision::{Constraints, Decision};
use crate::lid::Evidence;
use crate::piece::Piece;

/// A puzzle's photos, pieces, result and decisions, without the photos' pixels.
///
/// Pieces and photos are indexed from 0; people see the index plus 1. An index never changes.
///
/// ```
/// use unpuzzle_jigsaw::project::{Jigsaw, PhotoFile};
/// use unpuzzle_jigsaw::scene::SceneBuilder;
/// use unpuzzle_vision::{Silent, encode_png};
///
/// let photo = encode_png(&SceneBuilder::new(2, 3).build().photo(0))?;
/// let files = [PhotoFile::in_memory("table.png", photo)];
/// let (mut jigsaw, _skipped) = Jigsaw::from_photos(&files, &Silent)?;
/// jigsaw.solve(&Silent)?;
/// assert_eq!(jigsaw.summary(), ["All 6 pieces fit: 2 rows by 3 columns."]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Jigsaw {
    pub(crate) state: State,
}

/// The fields of `project.json`. They stand apart so that a [`Jigsaw`] is only ever read through
/// its checks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub revision: u64,
    pub view: View,
    pub expected_pieces: Option<usize>,
    pub decisions: Vec<Decision>,
    pub built: BTreeSet<usize>,
    /// Those of `built` that no longer lie where the result has them.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub lift: BTreeSet<usize>,
    /// Those of `built` whose order is known, the first ticked first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ticked: Vec<usize>,
    /// Built pieces that were left in place, though the solver would have moved them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub misbuilt: Vec<usize>,
    pub photos: Vec<Photo>,
    /// Already turned as the view asks.
    pub result: Option<Assembly>,
    /// Sorted by photo.
    pub pieces: Vec<Piece>,
    /// One piece as two photos show it, the better sighting first.
    #[serde(default, rename = "twins")]
    pub repeats: Vec<[usize; 2]>,
    #[serde(default, skip_serializing_if = "History::is_empty")]
    pub history: History,
    #[serde(default, rename = "box", skip_serializing_if = "Option::is_none")]
    pub lid: Option<Lid>,
    /// Pieces as the latest retake of each shows them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub moved: BTreeMap<usize, Piece>,
}

/// Which way the person wants to see the puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct View {
    /// Quarter turns clockwise, as the pictures show it, from lying with the long side across.
    pub quarter_turns: u8,
    /// The photos show the backs. Pictures, steps and cell names are mirrored, to show the puzzle
    /// once turned over.
    pub face_down: bool,
}

impl View {
    /// A view turned clockwise by `quarter_turns`.
    pub fn new(quarter_turns: u8, face_down: bool) -> Self {
        Self { quarter_turns: quarter_turns % 4, face_down }
    }

    /// The turns to give the assembly: a mirror reverses their direction.
    pub(super) fn turns_before_mirroring(self) -> u8 {
        if self.face_down { (4 - self.quarter_turns % 4) % 4 } else { self.quarter_turns % 4 }
    }
}

impl Jigsaw {
    /// Every photo that was ever added, removed ones too.
    pub fn photos(&self) -> &[Photo] {
        &self.state.photos
    }

    /// Every piece that was ever found, removed ones too.
    pub fn pieces(&self) -> &[Piece] {
        &self.state.pieces
    }

    /// The indices of the pieces that count: not removed, not clutter, and not better seen in
    /// another photo.
    pub fn present_pieces(&self) -> Vec<usize> {
        let removed = self.removed_pieces();
        (0..self.pieces().len()).filter(|piece| !removed.contains(piece)).collect()
    }

    /// The result, once the puzzle is solved. It is turned as the view asks, but never mirrored.
    pub fn assembly(&self) -> Option<&Assembly> {
        self.state.result.as_ref()
    }

    /// What the person has decided, oldest first.
    pub fn decisions(&self) -> &[Decision] {
        &self.state.decisions
    }

    /// The pieces that the person has ticked off as built.
    pub fn built(&self) -> &BTreeSet<usize> {
        &self.state.built
    }

    /// The built pieces that a change has moved or left out, so that the person must lift them.
    /// They stay ticked until they are laid again or [`Self::acknowledge_lift`] is called.
    pub fn to_lift(&self) -> Vec<usize> {
        self.state.lift.iter().copied().collect()
    }

    /// Built pieces that have been left where they are, though the pieces added since show that
    /// they belong elsewhere. [`Self::rearrange`] moves them.
    pub fn misbuilt(&self) -> Vec<usize> {
        let standing = self.standing();
        self.state.misbuilt.iter().copied().filter(|piece| standing.contains(piece)).collect()
    }

    /// The built pieces, the first ticked first. Those that were saved without an order lead.
    pub fn built_in_order(&self) -> Vec<usize> {
        let ordered: BTreeSet<usize> = self.state.ticked.iter().copied().collect();
        self.built().difference(&ordered).chain(&self.state.ticked).copied().collect()
    }

    /// The built pieces that lie where the result has them.
    pub(crate) fn standing(&self) -> BTreeSet<usize> {
        self.built() - &self.state.lift
    }

    /// Which way the puzzle is shown.
    pub fn view(&self) -> View {
        self.state.view
    }

    /// Grows with every saved change.
    pub fn revision(&self) -> u64 {
        self.state.revision
    }

    /// The count on the box, if the person gave it.
    pub fn expected_pieces(&self) -> Option<usize> {
        self.state.expected_pieces
    }

    /// The pieces that are left out for a better sighting, each with that sighting.
    pub(crate) fn repeats(&self) -> BTreeMap<usize, usize> {
        let taken_out = self.taken_out();
        let pairs = || {
            self.state
                .repeats
                .iter()
                .filter(|pair| pair.iter().all(|piece| !taken_out.contains(piece)))
        };
        let mut repeats: BTreeMap<usize, usize> =
            pairs().map(|&[better, worse]| (worse, better)).collect();
        // Of three sightings, both lesser ones name the best.
        let best: Vec<_> = pairs().filter(|[better, _]| !repeats.contains_key(better)).collect();
        repeats.extend(best.into_iter().map(|&[better, worse]| (worse, better)));
        repeats
    }

    /// The indices of the pieces found in a photo, removed ones too.
    pub(crate) fn pieces_in(&self, photo: usize) -> Range<usize> {
        let before = |photo: usize| self.pieces().partition_point(|piece| piece.photo() < photo);
        before(photo)..before(photo + 1)
    }

    /// The indices of the photos that have not been removed.
    pub(crate) fn present_photos(&self) -> Vec<usize> {
        (0..self.photos().len()).filter(|&photo| !self.photos()[photo].removed).collect()
    }

    /// All that [`Self::present_pieces`] leaves out.
    pub(crate) fn removed_pieces(&self) -> BTreeSet<usize> {
        self.taken_out()
            .into_iter()
            .chain(self.repeats().into_keys())
            .chain(self.clutter().iter().copied())
            .collect()
    }

    /// The pieces that the person has removed, singly or with their photo.
    pub(super) fn taken_out(&self) -> BTreeSet<usize> {
        let set_aside = self.decisions().iter().filter_map(|decision| match *decision {
            Decision::SetAside { piece } => Some(piece),
            _ => None,
        });
        let removed_photos = self.photos().iter().enumerate().filter(|(_, photo)| photo.removed);
        let in_removed_photos = removed_photos.flat_map(|(index, _)| self.pieces_in(index));
        set_aside.chain(in_removed_photos).collect()
    }

    /// What the solver found to be no piece after all.
    pub(crate) fn clutter(&self) -> &[usize] {
        self.assembly().map_or(&[], |assembly| &assembly.clutter)
    }

    /// The decisions, with the pieces of removed photos and the repeats set aside.
    pub(crate) fn constraints(&self) -> Constraints {
        let located = self.state.lid.as_ref().and_then(|lid| lid.located.as_ref());
        let lid = located.map(Evidence::new).unwrap_or_default();
        let left_out = self.taken_out().into_iter().chain(self.repeats().into_keys());
        let set_aside = left_out.map(|piece| Decision::SetAside { piece });
        let decisions: Vec<Decision> = self.decisions().iter().copied().chain(set_aside).collect();
        let constraints = Constraints::new(self.pieces(), &decisions);
        Constraints { lid, ..constraints.with_repeats(self.pieces(), &self.state.repeats) }
    }

    pub(crate) fn ranker(&self) -> Result<Ranker<'_>, ProjectError> {
        let constraints = self.constraints().with_built(self.standing());
        Ok(Ranker::new(self.pieces(), self.solved()?, constraints))
    }

    pub(super) fn solved(&self) -> Result<&Assembly, ProjectError> {
        self.assembly().ok_or(ProjectError::NotSolved)
    }

    pub(crate) fn check_piece(&self, piece: usize) -> Result<(), ProjectError> {
        let is_present = piece < self.pieces().len() && !self.removed_pieces().contains(&piece);
        if is_present { Ok(()) } else { Err(ProjectError::NoSuchPiece(piece)) }
    }

    /// The solver's place for a spot of the pictures.
    pub(crate) fn place_of(&self, spot: Spot) -> Result<Place, ProjectError> {
        let group =
            self.solved()?.groups.get(spot.group).ok_or(ProjectError::NoSuchGroup(spot.group))?;
        let cell = spot.cell.mirrored_if(self.view().face_down, group.cols);
        Ok(Place { group: spot.group, row: cell.row, col: cell.col })
    }
}
