//! Empty places inside a group, and the shape of the piece that each needs.

use std::collections::BTreeSet;

use serde::Serialize;

use super::board::Board;
use super::foundations::{Foundations, OnPhoto};
use super::words;
use crate::piece::SideKind;
use crate::state::Spot;

/// An empty place that pieces and the border close in.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Hole {
    /// Where it is.
    #[serde(flatten)]
    pub spot: Spot,
    /// The top, right, bottom and left sides of the piece that belongs there; unknown next to
    /// another hole.
    pub sides: [Option<SideKind>; 4],
    /// Where it is on the photo of what is built, if its group has a built area.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_photo: Option<OnPhoto>,
}

impl Hole {
    /// The shape in words: "tabs at the top and bottom, blanks at the right and left".
    pub fn shape(&self) -> String {
        let kinds =
            [(SideKind::Flat, "flat side"), (SideKind::Tab, "tab"), (SideKind::Blank, "blank")];
        let phrases = kinds.into_iter().filter_map(|(kind, noun)| {
            let places = ["top", "right", "bottom", "left"].into_iter().zip(self.sides);
            let places: Vec<&str> =
                places.filter(|&(_, side)| side == Some(kind)).map(|(place, _)| place).collect();
            match places.len() {
                0 => None,
                1 => Some(format!("a {noun} at the {}", places[0])),
                _ => Some(format!("{noun}s at the {}", words::list(&places))),
            }
        });
        let shape = phrases.collect::<Vec<_>>().join(", ");
        if shape.is_empty() { "no side known".to_owned() } else { shape }
    }
}

impl Board<'_> {
    /// The holes of all groups, in reading order.
    pub fn holes(&self) -> Vec<Hole> {
        let spots = (0..self.groups().len()).flat_map(|group| self.enclosed(group));
        let foundations = Foundations::of(self);
        spots
            .map(|spot| Hole {
                spot,
                on_photo: foundations.empty_place(spot),
                sides: std::array::from_fn(|direction| self.needs(spot, direction)),
            })
            .collect()
    }

    /// The empty spots that cannot be reached from an edge where the group may go on.
    fn enclosed(&self, group: usize) -> BTreeSet<Spot> {
        let size = &self.groups()[group];
        // A thin ring of pieces has no holes worth listing, and an edited file could describe a
        // huge one.
        if size.rows * size.cols > 20 * size.pieces {
            return BTreeSet::new();
        }
        let all = (0..size.rows as i32)
            .flat_map(|row| (0..size.cols as i32).map(move |col| Spot::new(group, row, col)));
        let mut empty: BTreeSet<Spot> = all.filter(|&spot| self.piece_at(spot).is_none()).collect();
        let is_open = |spot: &Spot| {
            spot.around()
                .iter()
                .enumerate()
                .any(|(way, &next)| !self.is_inside(next) && !self.has_border(group, way))
        };
        let mut reached: Vec<Spot> = empty.iter().copied().filter(is_open).collect();
        while let Some(spot) = reached.pop() {
            if empty.remove(&spot) {
                reached.extend(spot.around());
            }
        }
        empty
    }

    fn needs(&self, spot: Spot, direction: usize) -> Option<SideKind> {
        let next = spot.around()[direction];
        if !self.is_inside(next) {
            return Some(SideKind::Flat);
        }
        let neighbour = self.piece_at(next)?;
        let side = self.side_facing(neighbour, (direction + 2) % 4);
        let neighbour = &self.jigsaw.pieces()[neighbour];
        match neighbour.sides()[side] {
            _ if neighbour.hidden_sides()[side] => None,
            SideKind::Tab => Some(SideKind::Blank),
            SideKind::Blank => Some(SideKind::Tab),
            SideKind::Flat => None,
        }
    }
}
