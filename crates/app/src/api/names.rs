//! How addresses and bodies name projects, pieces and photos, and say how many or how large.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use unpuzzle_jigsaw::project::PhotoFile;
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

/// The longest file name that file systems allow.
const MAX_NAME_CHARS: usize = 255;

#[derive(Deserialize, IntoParams)]
pub struct NewPhoto {
    /// The project.
    pub id: String,
    /// Only ever shown, never used as a path.
    name: Option<String>,
}

impl NewPhoto {
    pub fn file(&self, bytes: Vec<u8>) -> PhotoFile {
        let name = self.name.as_deref().unwrap_or("photo").chars().take(MAX_NAME_CHARS);
        PhotoFile::in_memory(name.collect::<String>(), bytes)
    }
}

/// As many as fit a phone's screen with one scroll.
const USUAL_CANDIDATES: usize = 8;
/// Each may come with a picture.
const MAX_CANDIDATES: usize = 48;

/// How many candidates to give, if so many are asked for.
pub fn top_of(asked: Option<usize>) -> usize {
    asked.unwrap_or(USUAL_CANDIDATES).clamp(1, MAX_CANDIDATES)
}

#[derive(Serialize, ToSchema)]
pub struct Deleted {}
