//! How addresses and bodies name projects, pieces and photos.

use std::num::NonZeroUsize;

use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

/// The project in an address.
#[derive(Deserialize, IntoParams)]
pub struct Id {
    /// The project.
    pub id: String,
}

/// A piece or photo in an address.
#[derive(Deserialize, IntoParams)]
pub struct Numbered {
    /// The project.
    pub id: String,
    /// From 1.
    #[param(value_type = usize, minimum = 1)]
    pub number: Number,
}

/// The number of a piece or photo, from 1, as people see it.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(transparent)]
#[schema(value_type = usize)]
pub struct Number(NonZeroUsize);

impl Number {
    pub fn index(self) -> usize {
        self.0.get() - 1
    }
}

/// A photo's longer side, in pixels: enough to tell 300 pieces apart.
const USUAL_SIDE: u32 = 2400;
/// In pixels, from an icon to the largest texture that phones draw.
const SIDES: [u32; 2] = [16, 4096];

#[derive(Deserialize, IntoParams)]
pub struct Size {
    /// The longer side at most, in pixels: from 16 to 4096, and 2400 unless given.
    side: Option<u32>,
}

impl Size {
    pub fn side(&self) -> u32 {
        self.side.unwrap_or(USUAL_SIDE).clamp(SIDES[0], SIDES[1])
    }
}
