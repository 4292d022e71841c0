//! What every engine is given.

use serde::{Deserialize, Serialize};
use unpuzzle_vision::{Homography, Observer};

use super::fragment::Fragment;
use super::pictures::Pictures;

/// What a person has said of two fragments, which are given by index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "decision", rename_all = "snake_case")]
pub enum Decision {
    /// They are no neighbours.
    Apart {
        /// In either order.
        fragments: [usize; 2],
    },
    /// They join as one of the engine's candidates had it.
    Together {
        /// The first and the second.
        fragments: [usize; 2],
        /// From the second's picture to the first's.
        first_from_second: Homography,
    },
}

impl Decision {
    /// The two that it is about.
    pub fn fragments(&self) -> [usize; 2] {
        let (Self::Apart { fragments } | Self::Together { fragments, .. }) = self;
        *fragments
    }
}

/// The fragments to put together, and what is known of them.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    /// What the fragments lie in.
    pub pictures: &'a dyn Pictures,
    /// Sorted by picture.
    pub fragments: &'a [Fragment],
    /// At most one for each pair. Of two that cannot both hold, the later one wins.
    pub decisions: &'a [Decision],
    /// Hears of progress, and may cancel.
    pub observer: &'a dyn Observer,
}

impl Task<'_> {
    /// Whether a person has said that these two are no neighbours.
    pub fn keeps_apart(&self, a: usize, b: usize) -> bool {
        self.decisions.iter().any(|decision| {
            let is_apart = matches!(decision, Decision::Apart { .. });
            is_apart && [[a, b], [b, a]].contains(&decision.fragments())
        })
    }
}
