//! What a jigsaw remembers of a photo.

use serde::{Deserialize, Serialize};

use crate::cut::{Flaw, PassedOver};
use crate::lid::Located;
use crate::piece::Piece;

/// What is known of one photo without its pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Photo {
    /// The name of the file as it was given.
    pub name: String,
    /// Which page of the file it is, from 0, if the file has several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// In pixels, upright.
    pub width: u32,
    /// In pixels, upright.
    pub height: u32,
    /// The person took the photo out. It and its pieces keep their numbers, and are left out of
    /// every result.
    pub removed: bool,
    /// It shows where known pieces lie now, and brought no new ones.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub retake: bool,
    /// Each names pieces by their place among this photo's.
    pub(crate) flaws: Vec<Flaw>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) passed_over: Vec<PassedOver>,
    /// The copy's name in the project's folder of photos.
    pub(crate) file: String,
    /// Which of the files last handed in it came from.
    #[serde(skip)]
    pub(crate) source: usize,
}

impl Photo {
    /// A one-page file that has no copy yet.
    pub(crate) fn new(name: &str, (width, height): (u32, u32)) -> Self {
        Self {
            name: name.to_owned(),
            page: None,
            width,
            height,
            removed: false,
            retake: false,
            flaws: Vec::new(),
            passed_over: Vec::new(),
            file: String::new(),
            source: 0,
        }
    }

    /// The name, with the page if the file has several.
    pub fn title(&self) -> String {
        match self.page {
            Some(page) => format!("{}, page {}", self.name, page.saturating_add(1)),
            None => self.name.clone(),
        }
    }
}

/// A photo with its pieces, not yet part of a jigsaw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TracedPhoto {
    pub photo: Photo,
    pub pieces: Vec<Piece>,
}

/// The picture of the box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lid {
    pub photo: Photo,
    /// `None` as long as no piece has been found on it.
    pub located: Option<Located>,
}
