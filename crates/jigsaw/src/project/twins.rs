//! Pieces that are in more than one photo, of which only one sighting counts.

use std::collections::BTreeMap;

use rayon::prelude::*;
use unpuzzle_vision::{Point, polygon};

use super::Jigsaw;
use crate::overlap::NewPhoto;

/// A piece that comes this close to the photo's edge, in piece sides, may go on beyond it.
const EDGE_MARGIN: f32 = 0.03;

impl Jigsaw {
    /// Looks for the pieces of a photo in all earlier ones.
    pub(super) fn find_twins(&mut self, photo: usize) {
        let found = self.pieces_in(photo);
        let new = NewPhoto::new(&self.pieces()[found.clone()]);
        let shared_with = |earlier: usize| {
            let known = self.pieces_in(earlier);
            let shared = new.shared_with(&self.pieces()[known.clone()], self.size_of(earlier));
            shared.into_iter().map(move |[there, here]| [known.start + there, found.start + here])
        };
        let earlier = (0..photo).into_par_iter().filter(|&earlier| !self.photos()[earlier].removed);
        let mut twins: Vec<[usize; 2]> = earlier.flat_map_iter(shared_with).collect();
        twins.iter_mut().for_each(|pair| pair.sort_by_key(|&piece| (self.reaches_the_edge(piece), piece)));
        self.state.twins.extend(twins);
    }

    /// The pieces that are left out for a better twin, each with that twin.
    pub(crate) fn repeats(&self) -> BTreeMap<usize, usize> {
        let taken_out = self.taken_out();
        let pairs = || self.state.twins.iter().filter(|pair| pair.iter().all(|piece| !taken_out.contains(piece)));
        let mut repeats: BTreeMap<usize, usize> = pairs().map(|&[better, worse]| (worse, better)).collect();
        // Of three sightings, both lesser ones name the best.
        let best: Vec<_> = pairs().filter(|[better, _]| !repeats.contains_key(better)).collect();
        repeats.extend(best.into_iter().map(|&[better, worse]| (worse, better)));
        repeats
    }

    fn size_of(&self, photo: usize) -> Point {
        Point::new(self.photos()[photo].width as f32, self.photos()[photo].height as f32)
    }

    fn reaches_the_edge(&self, piece: usize) -> bool {
        let piece = &self.pieces()[piece];
        let (low, high) = polygon::bounds(piece.outline());
        let beyond = self.size_of(piece.photo()) - high;
        [low.x, low.y, beyond.x, beyond.y].into_iter().any(|room| room < EDGE_MARGIN * piece.size())
    }
}
