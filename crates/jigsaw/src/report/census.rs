//! Counting and sorting pieces before any is placed.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{numbers, words};
use crate::piece::SideKind;
use crate::state::Jigsaw;

/// The pieces, sorted as a person would sort them. Lists hold indices; in JSON they count from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// How many pieces there are.
    pub count: usize,
    /// The pieces with two flat sides that meet.
    #[serde(serialize_with = "numbers::many")]
    pub corners: Vec<usize>,
    /// The other pieces with a flat side.
    #[serde(serialize_with = "numbers::many")]
    pub edges: Vec<usize>,
    /// The pieces with no flat side.
    #[serde(serialize_with = "numbers::many")]
    pub inner: Vec<usize>,
    /// Those of the loose pieces: corners first, then edges, then the rest.
    pub patterns: Vec<Pattern>,
    /// The rows and columns of the whole puzzle that has just these corners, edges and inner
    /// pieces, if there is one.
    pub whole_puzzle: Option<[usize; 2]>,
}

/// The pieces that have the same tabs and blanks, however they are turned.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pattern {
    /// Clockwise as the photos show them, from a flat side or else a tab.
    pub sides: [SideKind; 4],
    /// Those that have it.
    #[serde(serialize_with = "numbers::many")]
    pub pieces: Vec<usize>,
}

/// Counts the pieces, picks out corners and edges, and sorts all by their tabs and blanks.
pub fn census(jigsaw: &Jigsaw) -> Census {
    let (mut corners, mut edges, mut inner) = (Vec::new(), Vec::new(), Vec::new());
    let mut by_pattern: BTreeMap<[SideKind; 4], Vec<usize>> = BTreeMap::new();
    let present = jigsaw.present_pieces();
    for &piece in &present {
        let pattern = first_turn(jigsaw.pieces()[piece].sides());
        if !jigsaw.pieces()[piece].is_built() {
            by_pattern.entry(pattern).or_default().push(piece);
        }
        match pattern {
            [SideKind::Flat, SideKind::Flat, ..] => corners.push(piece),
            [SideKind::Flat, ..] => edges.push(piece),
            _ => inner.push(piece),
        }
    }
    let whole_puzzle =
        (corners.len() == 4).then(|| rectangle(present.len(), edges.len())).flatten();
    let patterns =
        by_pattern.into_iter().map(|(sides, pieces)| Pattern { sides, pieces }).collect();
    Census { count: present.len(), corners, edges, inner, patterns, whole_puzzle }
}

impl Census {
    /// The counts in a sentence or two.
    pub fn summary(&self) -> String {
        let (corners, edges) =
            (words::count(self.corners.len(), "corner"), words::count(self.edges.len(), "edge"));
        let counts = format!(
            "{}: {corners}, {edges} and {} inner.",
            words::count(self.count, "piece"),
            self.inner.len()
        );
        match self.whole_puzzle {
            Some([rows, cols]) => {
                format!("{counts} That is just right for a puzzle of {rows} by {cols}.")
            }
            None => counts,
        }
    }
}

/// Of the four ways to start round a piece, the one that sorts first.
fn first_turn(sides: [SideKind; 4]) -> [SideKind; 4] {
    (0..4).map(|start| std::array::from_fn(|step| sides[(start + step) % 4])).fold(sides, Ord::min)
}

fn rectangle(count: usize, edges: usize) -> Option<[usize; 2]> {
    let sizes = (2..=count.isqrt()).map(|rows| [rows, count / rows]);
    sizes.into_iter().find(|[rows, cols]| rows * cols == count && 2 * (rows + cols) == edges + 8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use SideKind::{Blank, Flat, Tab};

    #[test]
    fn a_pattern_is_the_same_at_any_turn() {
        assert_eq!(first_turn([Flat, Tab, Blank, Flat]), [Flat, Flat, Tab, Blank]);
        assert_eq!(first_turn([Blank, Tab, Blank, Tab]), [Tab, Blank, Tab, Blank]);
    }

    #[test]
    fn the_edges_tell_the_rectangle() {
        assert_eq!(rectangle(54, 22), Some([6, 9]));
        assert_eq!(rectangle(53, 22), None);
    }
}
