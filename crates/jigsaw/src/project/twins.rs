//! Pieces that are in more than one photo, of which only one sighting counts.

use std::collections::BTreeMap;

use rayon::prelude::*;
use unpuzzle_vision::Point;

use super::Jigsaw;
use crate::overlap::{NewPhoto, Shot};

impl Jigsaw {
    /// Looks for the pieces of a photo in all earlier ones.
    pub(super) fn find_twins(&mut self, photo: usize) {
        let (new, first) = (NewPhoto::new(self.shot(photo)), self.pieces_in(photo).start);
        let shared_with = |earlier: usize| {
            let first_there = self.pieces_in(earlier).start;
            new.shared_with(self.shot(earlier))
                .into_iter()
                .map(move |[there, here]| [first_there + there, first + here])
        };
        let earlier = (0..photo).into_par_iter().filter(|&earlier| !self.photos()[earlier].removed);
        let mut twins: Vec<[usize; 2]> = earlier.flat_map_iter(shared_with).collect();
        twins
            .iter_mut()
            .for_each(|pair| pair.sort_by_key(|&piece| (!self.is_seen_whole(piece), piece)));
        self.state.twins.extend(twins);
    }

    /// The pieces that are left out for a better twin, each with that twin.
    pub(crate) fn repeats(&self) -> BTreeMap<usize, usize> {
        let taken_out = self.taken_out();
        let pairs = || {
            self.state
                .twins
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

    fn shot(&self, photo: usize) -> Shot<'_> {
        let size =
            Point::new(self.photos()[photo].width as f32, self.photos()[photo].height as f32);
        Shot { pieces: &self.pieces()[self.pieces_in(photo)], size }
    }

    fn is_seen_whole(&self, piece: usize) -> bool {
        let piece = &self.pieces()[piece];
        self.shot(piece.photo()).shows_all_of(piece)
    }
}
