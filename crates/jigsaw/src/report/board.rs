//! The assembly as the pictures show it. Mirroring for face-down pieces happens here.

use std::collections::BTreeMap;

pub use crate::assemble::DOUBTFUL_BELOW;
use crate::assemble::{Assembly, Group, Place, Placement};
use crate::state::{Cell, Jigsaw, Spot};

/// Which piece is in which spot. Directions are 0 up, 1 right, 2 down and 3 left.
pub(crate) struct Board<'a> {
    pub jigsaw: &'a Jigsaw,
    pub mirrored: bool,
    pieces: BTreeMap<Spot, usize>,
}

impl<'a> Board<'a> {
    /// An unsolved puzzle has an empty board.
    pub fn of(jigsaw: &'a Jigsaw) -> Self {
        let empty = Self { jigsaw, mirrored: jigsaw.view().face_down, pieces: BTreeMap::new() };
        let pieces = (0..jigsaw.pieces().len())
            .filter_map(|piece| Some((empty.spot_of(piece)?, piece)))
            .collect();
        Self { pieces, ..empty }
    }

    pub fn groups(&self) -> &'a [Group] {
        self.jigsaw.assembly().map_or(&[], |assembly| &assembly.groups)
    }

    pub fn placement(&self, piece: usize) -> Option<&'a Placement> {
        self.jigsaw.assembly()?.placements.get(piece)?.as_ref()
    }

    pub fn spot(&self, Place { group, row, col }: Place) -> Spot {
        Spot {
            group,
            cell: Cell { row, col }.mirrored_if(self.mirrored, self.groups()[group].cols),
        }
    }

    pub fn spot_of(&self, piece: usize) -> Option<Spot> {
        self.placement(piece).map(|placement| self.spot(placement.place()))
    }

    pub fn piece_at(&self, spot: Spot) -> Option<usize> {
        self.pieces.get(&spot).copied()
    }

    /// A group's spots and pieces, in reading order.
    pub fn members(&self, group: usize) -> impl Iterator<Item = (Spot, usize)> + '_ {
        self.pieces
            .range(Spot::new(group, 0, 0)..Spot::new(group + 1, 0, 0))
            .map(|(&spot, &piece)| (spot, piece))
    }

    /// The pieces that are present and have no place.
    pub fn loose(&self) -> Vec<usize> {
        self.jigsaw
            .present_pieces()
            .into_iter()
            .filter(|&piece| self.placement(piece).is_none())
            .collect()
    }

    pub fn placed_count(&self) -> usize {
        self.pieces.len()
    }

    pub fn is_doubtful(&self, piece: usize) -> bool {
        self.placement(piece).is_some_and(|placement| placement.confidence < DOUBTFUL_BELOW)
    }

    /// Which side of a placed piece faces in a direction.
    pub fn side_facing(&self, piece: usize, direction: usize) -> usize {
        (self.placement(piece).map_or(0, |placement| usize::from(placement.turn))
            + self.unmirrored(direction))
            % 4
    }

    /// Whether a group's edge in a direction is the puzzle's border.
    pub fn has_border(&self, group: usize, direction: usize) -> bool {
        self.groups()[group].borders[self.unmirrored(direction)]
    }

    pub fn is_inside(&self, Spot { group, cell }: Spot) -> bool {
        let group = &self.groups()[group];
        (0..group.rows as i32).contains(&cell.row) && (0..group.cols as i32).contains(&cell.col)
    }

    /// Whether a group has the border all round, so that its size is known.
    pub fn is_framed(&self, group: usize) -> bool {
        self.groups()[group].borders == [true; 4]
    }

    pub fn is_finished(&self, index: usize) -> bool {
        let group = &self.groups()[index];
        self.is_framed(index) && group.pieces == group.rows * group.cols
    }

    /// Whether every piece is part of a finished puzzle, of which there may be several, and few
    /// places are doubtful.
    pub fn is_complete(&self) -> bool {
        !self.pieces.is_empty()
            && self.loose().is_empty()
            && !self.jigsaw.assembly().is_some_and(Assembly::is_in_doubt)
            && (0..self.groups().len()).all(|g| self.is_finished(g))
    }

    fn unmirrored(&self, direction: usize) -> usize {
        if self.mirrored { (4 - direction) % 4 } else { direction }
    }
}
