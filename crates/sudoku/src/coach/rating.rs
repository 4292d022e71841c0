//! Ratings on the Sukaku Explainer scale, and our five levels.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::deduction::Deduction;
use super::{Technique, UnknownName};

/// A number on the Sukaku Explainer scale, to one decimal. It prints as `4.2` and serialises as a
/// number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rating(u8);

impl Rating {
    /// The rating that is a tenth of this number.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    pub fn tenths(self) -> u8 {
        self.0
    }

    /// The rating as a number.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    /// The level that the rating falls in.
    pub fn difficulty(self) -> Difficulty {
        Difficulty::ALL
            .iter()
            .copied()
            .find(|level| level.ratings().contains(&self))
            .unwrap_or(Difficulty::Extreme)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.value())
    }
}

/// A band of ratings. It prints as, parses from and serialises to its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// Up to 1.5: hidden singles.
    #[default]
    Easy,
    /// Up to 2.9: naked singles and locked candidates.
    Medium,
    /// Up to 4.4: subsets, fish and small wings.
    Hard,
    /// Up to 6.9: uniqueness patterns, large wings and simple chains.
    Expert,
    /// From 7.0: chains of every kind.
    Extreme,
}

impl Difficulty {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        }
    }

    /// The ratings of this level.
    pub fn ratings(self) -> RangeInclusive<Rating> {
        let (low, high) = match self {
            Self::Easy => (0, 15),
            Self::Medium => (16, 29),
            Self::Hard => (30, 44),
            Self::Expert => (45, 69),
            Self::Extreme => (70, u8::MAX),
        };
        Rating(low)..=Rating(high)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::look_up("difficulty", Self::ALL, name)
    }
}

/// How hard a puzzle is: the hardest step on the path that always takes the easiest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Grade {
    /// The hardest step's rating; 0.0 for a full grid.
    pub rating: Rating,
    /// The hardest step's technique; `None` for a full grid.
    pub technique: Option<Technique>,
    /// The level that the rating falls in.
    pub difficulty: Difficulty,
}

impl Grade {
    /// Takes one more step of the path into account.
    pub(crate) fn include(&mut self, deduction: &Deduction) {
        let rating = Rating(deduction.tenths());
        if rating > self.rating {
            *self = Self {
                rating,
                technique: Some(deduction.technique),
                difficulty: rating.difficulty(),
            };
        }
    }
}
