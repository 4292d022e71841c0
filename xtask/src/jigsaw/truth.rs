//! A labelled set, and how a result compares with it.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::Context;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use unpuzzle_jigsaw::{Assembly, Piece, Placement};
use unpuzzle_vision::{Homography, Point, polygon};

const SURE: f32 = 0.9;

/// `set.json`.
#[derive(Deserialize)]
pub struct Set {
    pub images: Vec<String>,
    pub pieces: Vec<Label>,
}

#[derive(Deserialize, Serialize)]
pub struct Label {
    pub image: String,
    at: Point,
    cell: Option<(i32, i32)>,
    /// Degrees clockwise from the image's up to the piece's.
    up: Option<f32>,
    /// Pieces with the same number are already joined. They need not be found, and the joins
    /// between them do not count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<usize>,
}

/// An entry of `outlines.json`.
#[derive(Deserialize)]
pub struct Outline {
    pub image: String,
    pub outline: Vec<Point>,
}

pub fn read<T: DeserializeOwned>(path: &Path) -> anyhow::Result<T> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    serde_json::from_slice(&bytes).with_context(|| format!("cannot understand {}", path.display()))
}

#[derive(Default)]
pub struct Score {
    pub found: usize,
    pub extra: usize,
    pub true_joins: usize,
    pub right: usize,
    pub wrong: usize,
    pub sure_right: usize,
    pub sure_wrong: usize,
    pub perfect: bool,
}

impl Label {
    pub fn move_by(&mut self, new_from_old: &Homography) {
        self.up = self.up.map(|_| self.up_after(new_from_old));
        self.at = new_from_old.apply(self.at);
    }

    pub fn moved_to(&self, image: &str, new_from_old: &Homography) -> Self {
        let mut moved = Self { image: image.to_owned(), ..*self };
        moved.move_by(new_from_old);
        moved
    }

    pub fn lies_in(&self, piece: &Piece, images: &[String]) -> bool {
        self.image == images[piece.photo()] && polygon::contains(piece.outline(), self.at)
    }

    fn is_joined_to(&self, other: &Self) -> bool {
        self.area.is_some() && self.area == other.area
    }

    fn up_after(&self, transform: &Homography) -> f32 {
        let above = self.at + Point::new(0.0, -5.0).rotated(self.up.unwrap_or(0.0).to_radians());
        (transform.apply(above) - transform.apply(self.at)).angle().to_degrees() + 90.0
    }

    /// The labelled step to `other`, turned as this piece has been placed.
    fn step_to(&self, other: &Self, placement: &Placement) -> Option<(i32, i32)> {
        let (from, to) = (self.cell?, other.cell?);
        let turns = ((self.up_after(&placement.transform) / 90.0).round() as i32).rem_euclid(4);
        Some((0..turns).fold((to.0 - from.0, to.1 - from.1), |(rows, cols), _| (cols, -rows)))
    }
}

impl Set {
    /// Takes out the labels of these pieces.
    pub fn forget(&mut self, lost: &[Piece]) {
        self.pieces.retain(|label| !lost.iter().any(|piece| label.lies_in(piece, &self.images)));
    }

    /// How many pieces are not joined yet.
    pub fn loose(&self) -> usize {
        self.pieces.iter().filter(|label| label.area.is_none()).count()
    }

    pub fn score(&self, pieces: &[Piece], assembly: &Assembly) -> Score {
        let mut score = Score::default();
        let (mut claimed, mut placed) = (HashSet::new(), HashMap::new());
        let reported = pieces
            .iter()
            .zip(&assembly.placements)
            .enumerate()
            .filter(|(index, _)| !assembly.clutter.contains(index));
        for (_, (piece, placement)) in reported {
            let holds = |&index: &usize| self.pieces[index].lies_in(piece, &self.images);
            let held: Vec<usize> = (0..self.pieces.len()).filter(holds).collect();
            let label = (held.len() == 1 && claimed.insert(held[0])).then(|| &self.pieces[held[0]]);
            score.found += usize::from(label.is_some_and(|label| label.area.is_none()));
            score.extra += usize::from(label.is_none() && !piece.is_built());
            placed.extend(placement.as_ref().map(|placement| {
                ((placement.group, placement.row, placement.col), (label, placement))
            }));
        }
        for (&(group, row, col), &(label, placement)) in &placed {
            for step in [(0, 1), (1, 0)] {
                let Some(&(other, other_placement)) =
                    placed.get(&(group, row + step.0 as usize, col + step.1 as usize))
                else {
                    continue;
                };
                if label.zip(other).is_some_and(|(a, b)| a.is_joined_to(b)) {
                    continue;
                }
                let steps = label
                    .zip(other)
                    .map(|(a, b)| a.step_to(b, placement).zip(b.step_to(a, other_placement)));
                let sure =
                    usize::from(placement.confidence.min(other_placement.confidence) >= SURE);
                match steps {
                    Some(None) => {}
                    Some(Some(steps)) if steps == (step, (-step.0, -step.1)) => {
                        (score.right, score.sure_right) = (score.right + 1, score.sure_right + sure)
                    }
                    _ => {
                        (score.wrong, score.sure_wrong) = (score.wrong + 1, score.sure_wrong + sure)
                    }
                }
            }
        }
        let cells: HashMap<(i32, i32), &Label> =
            self.pieces.iter().filter_map(|label| Some((label.cell?, label))).collect();
        score.true_joins = cells
            .iter()
            .flat_map(|(&(row, col), label)| [((row + 1, col), label), ((row, col + 1), label)])
            .filter(|(cell, label)| cells.get(cell).is_some_and(|other| !label.is_joined_to(other)))
            .count();
        score.perfect = score.found == self.loose()
            && cells.len() == self.pieces.len()
            && score.extra + score.wrong == 0
            && score.right == score.true_joins;
        score
    }
}
