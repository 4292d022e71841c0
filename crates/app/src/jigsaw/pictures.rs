//! Photos, candidates, the assembled picture, the animation and the guide, drawn from a project as
//! it is now.

use rayon::prelude::*;
use serde::Serialize;
use unpuzzle_jigsaw::guide::{self, Spot};
use unpuzzle_jigsaw::pictures::{self, Album};
use unpuzzle_jigsaw::project::{Choice, Jigsaw, ProjectError, StoredJigsaw};
use unpuzzle_vision::{Observer, encode_photo, encode_png, shrink_to_fit};
use utoipa::ToSchema;

use crate::error::{ErrorKind, Result};
use crate::file::{File, SCREEN_QUALITY, data_url};

/// JPEG quality, of 100, for the assembled picture, which people zoom into.
const ASSEMBLED_QUALITY: u8 = 88;

/// What candidates are wanted for.
#[derive(Clone, Copy, Debug)]
pub enum Question {
    /// Which pieces could go here?
    At(Spot),
    /// Where could this piece go?
    For(usize),
}

impl Question {
    /// The `top` best answers, best first.
    pub fn choices(
        self,
        jigsaw: &Jigsaw,
        top: usize,
    ) -> std::result::Result<Vec<Choice>, ProjectError> {
        match self {
            Self::At(spot) => jigsaw.candidates_at(spot, top),
            Self::For(piece) => jigsaw.candidates_for(piece, top),
        }
    }
}

/// A piece tried in a spot.
#[derive(Serialize, ToSchema)]
pub struct Candidate {
    #[serde(flatten)]
    choice: Choice,
    /// A JPEG as a data: URL, with pictures=true.
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
}

/// The choices, each drawn in position if there is an album.
pub fn illustrate(
    jigsaw: &Jigsaw,
    album: Option<&Album>,
    choices: Vec<Choice>,
) -> Result<Vec<Candidate>> {
    let illustrate = |choice: Choice| {
        let picture = album.map(|album| data_url(&pictures::candidate(jigsaw, album, &choice)));
        Ok(Candidate { picture: picture.transpose()?, choice })
    };
    choices.into_par_iter().map(illustrate).collect()
}

/// A photo, upright, with its longer side at most `side` pixels.
pub fn photo(stored: &StoredJigsaw, photo: usize, side: u32) -> Result<File> {
    let jpeg = encode_photo(&stored.photo_shrunk(photo, side)?, SCREEN_QUALITY)?;
    // A photo's number is never given to another.
    Ok(File { is_lasting: true, ..File::new("photo.jpg", "image/jpeg", jpeg) })
}

/// The picture of the box, upright, with its longer side at most `side` pixels.
pub fn box_photo(stored: &StoredJigsaw, side: u32) -> Result<File> {
    let jpeg = encode_photo(&shrink_to_fit(&stored.box_photo()?, side), SCREEN_QUALITY)?;
    Ok(File::new("box.jpg", "image/jpeg", jpeg))
}

/// A file that can be drawn of a solved jigsaw.
pub struct Drawing {
    name: &'static str,
    media_type: &'static str,
    draw: fn(&Jigsaw, &Album, &dyn Observer) -> Result<Vec<u8>>,
}

const DRAWINGS: [Drawing; 5] = [
    Drawing {
        name: "assembled.jpg",
        media_type: "image/jpeg",
        draw: |jigsaw, album, _| {
            Ok(encode_photo(&pictures::assembled(jigsaw, album), ASSEMBLED_QUALITY)?)
        },
    },
    Drawing {
        name: "assembled.png",
        media_type: "image/png",
        draw: |jigsaw, album, _| Ok(encode_png(&pictures::assembled(jigsaw, album))?),
    },
    Drawing {
        name: "assembled-numbered.png",
        media_type: "image/png",
        draw: |jigsaw, album, _| {
            let mut picture = pictures::assembled(jigsaw, album);
            pictures::add_numbers(&mut picture, jigsaw);
            Ok(encode_png(&picture)?)
        },
    },
    Drawing {
        name: "animation.gif",
        media_type: "image/gif",
        draw: |jigsaw, album, observer| Ok(pictures::animation(jigsaw, album, observer)?),
    },
    Drawing {
        name: "guide.html",
        media_type: "text/html; charset=utf-8",
        draw: |jigsaw, album, _| Ok(guide::html(jigsaw, album)?.into_bytes()),
    },
];

impl Drawing {
    /// The drawing with this file name.
    pub fn named(name: &str) -> Result<&'static Self> {
        let names = || DRAWINGS.map(|drawing| drawing.name).join(", ");
        let drawing = DRAWINGS.iter().find(|drawing| drawing.name == name);
        drawing.ok_or_else(|| ErrorKind::NotFound.because(format!("the files are {}", names())))
    }

    /// Draws it.
    pub fn of(&self, jigsaw: &Jigsaw, album: &Album, observer: &dyn Observer) -> Result<File> {
        let file = File::new(self.name, self.media_type, (self.draw)(jigsaw, album, observer)?);
        // The guide has a script of its own, which must not run as our site.
        Ok(if self.name.ends_with(".html") { file.for_download() } else { file })
    }
}
