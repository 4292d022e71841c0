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
