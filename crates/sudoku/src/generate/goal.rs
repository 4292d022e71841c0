//! What a puzzle's solving path has to look like.

use super::error::Error;
use super::variant::Variant;
use crate::coach::board::Board;
use crate::coach::deduction::Search;
use crate::coach::layout::Layout;
use crate::coach::{Difficulty, Grade, Rating, Technique, ladder};
use crate::{Grid, Shape};

pub(super) struct Goal {
    floor: Rating,
    /// No step may be rated higher.
    pub ceiling: Rating,
    technique: Option<Technique>,
    /// Whether the technique has to be the hardest step.
    on_top: bool,
}

impl Goal {
    pub fn new(
        shape: Shape,
        variant: Option<Variant>,
        difficulty: Option<Difficulty>,
        technique: Option<Technique>,
    ) -> Result<Self, Error> {
        let (floor, ceiling) = match (difficulty, technique) {
            (Some(level), _) => level.ratings().into_inner(),
            (None, Some(technique)) => (Rating::default(), highest_rating(technique)),
            (None, None) => (Rating::default(), *Difficulty::Hard.ratings().end()),
        };
        if let Some(variant) = variant.filter(|variant| !variant.fits(shape)) {
            return Err(Error::VariantUnavailable { variant, size: shape.size() });
        }
        let comes_up = |technique| {
            let its_own = variant.and_then(|variant| variant.allows(technique));
            its_own.unwrap_or_else(|| can_come_up(technique, shape))
        };
        match (technique, difficulty) {
            (Some(technique), _) if !comes_up(technique) => {
                Err(Error::TechniqueUnavailable { technique, size: shape.size() })
            }
            (Some(technique), Some(difficulty)) if technique.lowest_rating() > ceiling => {
                Err(Error::TechniqueTooHard { technique, difficulty })
            }
            _ => Ok(Self { floor, ceiling, technique, on_top: difficulty.is_none() }),
        }
    }

    /// Whether the easiest puzzles fall short.
    pub fn is_demanding(&self) -> bool {
        self.floor > Rating::default() || self.technique.is_some()
    }

    /// Solves as far as the ceiling allows.
    pub fn walk(&self, board: &mut Board, search: Search) -> Walk {
        let mut walk = Walk::default();
        while !board.is_full() {
            let Some(deduction) = ladder::easiest(board, search, self.ceiling.tenths()) else {
                break;
            };
            walk.grade.include(&deduction);
            if Some(deduction.technique) == self.technique {
                walk.wanted = walk.wanted.max(Some(Rating::from_tenths(deduction.tenths())));
            }
            deduction.apply(board);
        }
        walk
    }

    /// Whether a walk that filled the grid meets the goal.
    pub fn accepts(&self, walk: &Walk) -> bool {
        let has_technique = if self.on_top {
            walk.grade.technique == self.technique
        } else {
            walk.wanted.is_some()
        };
        walk.grade.rating >= self.floor && (self.technique.is_none() || has_technique)
    }

    /// The grade of a puzzle with one solution, if it meets the goal.
    pub fn grade(&self, puzzle: &Grid, layout: &Layout, search: Search) -> Option<Grade> {
        let mut board = Board::on(layout, puzzle.digits(), true);
        let walk = self.walk(&mut board, search);
        (board.is_full() && self.accepts(&walk)).then_some(walk.grade)
    }
}

#[derive(Default)]
pub(super) struct Walk {
    pub grade: Grade,
    /// The rating of the hardest use of the goal's technique.
    wanted: Option<Rating>,
}

fn can_come_up(technique: Technique, shape: Shape) -> bool {
    // With at most three boxes along a line, direct pointing places every digit that direct
    // claiming would.
    let is_shadowed =
        technique == Technique::DirectClaiming && shape.box_rows().max(shape.box_cols()) <= 3;
    ladder::knows(technique, Layout::of(shape)) && !is_shadowed
}

/// A generous bound on the rating of a technique's harder forms.
fn highest_rating(technique: Technique) -> Rating {
    use Technique::*;
    // In tenths: a few for a pattern's larger forms, and nearly a whole point for a chain's length.
    let spread = match technique {
        HiddenSingle | ThreeStrongLinks | FourStrongLinks | WxyzWing | VwxyzWing => 3,
        UniqueRectangle | UniqueLoop | Bug => 7,
        CageCombinations => 8,
        InniesAndOuties => 35,
        _ if technique.lowest_rating() >= XCycle.lowest_rating() => 9,
        _ => 0,
    };
    Rating::from_tenths(technique.lowest_rating().tenths() + spread)
}
