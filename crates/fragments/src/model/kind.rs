//! The four kinds of thing that can be mended.

use serde::{Deserialize, Serialize};

/// What the fragments are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MendKind))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// Torn paper, or pieces cut in any shape.
    Torn,
    /// Strips from a shredder or from scissors.
    Strips,
    /// Rectangles with straight edges.
    Tiles,
    /// Whole pictures that overlap.
    Overlap,
}

impl Kind {
    /// The most fragments of this kind in one project: about two minutes' work on two cores.
    pub const fn limit(self) -> usize {
        match self {
            Self::Torn => 300,
            Self::Strips => 300,
            Self::Tiles => 10_000,
            Self::Overlap => 500,
        }
    }

    /// What sentences call one fragment.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Torn => "fragment",
            Self::Strips => "strip",
            Self::Tiles => "tile",
            Self::Overlap => "picture",
        }
    }

    /// Whether the fragments are real things on a table, which a person tapes together.
    pub(crate) fn is_paper(self) -> bool {
        matches!(self, Self::Torn | Self::Strips)
    }
}
