//! Photos, candidates, the mended picture, its PDF file and the guide, drawn from a project as it
//! is now.

use serde::Serialize;
use unpuzzle_fragments::{self as fragments, Project};
use unpuzzle_vision::{Observer, RgbImage, encode_photo, shrink_to_fit};
use utoipa::ToSchema;

use crate::error::{ErrorKind, Result};
use crate::file::{File, SCREEN_QUALITY, data_url};

/// A candidate's picture, in pixels along its longer side: a phone's width.
const CANDIDATE_SIDE: u32 = 720;
/// An answer is held in memory, and this many pixels make a PNG file of some 300 MB.
const MAX_PNG_PIXELS: u64 = 150_000_000;

/// A fragment tried beside another.
#[derive(Serialize, ToSchema)]
#[schema(as = MendCandidate)]
pub struct Candidate {
    #[serde(flatten)]
    choice: fragments::Candidate,
    /// A JPEG as a data: URL, with pictures=true.
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
}

/// The `top` likeliest neighbours of a fragment, each drawn beside it if `with_pictures`.
pub fn candidates(
    project: &Project,
    fragment: usize,
    top: usize,
    with_pictures: bool,
    observer: &dyn Observer,
) -> Result<Vec<Candidate>> {
    let illustrate = |choice: fragments::Candidate| {
        let pair = [fragment, choice.fragment - 1];
        let draw = || data_url(&project.preview_pair(pair, CANDIDATE_SIDE, observer)?);
        Ok(Candidate { picture: with_pictures.then(draw).transpose()?, choice })
    };
    project.candidates(fragment)?.into_iter().take(top).map(illustrate).collect()
}

/// A photo, upright, with its longer side at most `side` pixels.
pub fn photo(project: &Project, photo: usize, side: u32) -> Result<File> {
    jpeg("photo.jpg", &shrink_to_fit(&*project.photo(photo)?, side))
}

/// The file of this name. The pictures are of one group, and `mended.jpg` is at most `side` pixels
/// long.
pub fn named(
    project: &Project,
    name: &str,
    group: usize,
    side: u32,
    observer: &dyn Observer,
) -> Result<File> {
    match name {
        "mended.jpg" => jpeg("mended.jpg", &project.preview(group, side, observer)?),
        "mended.png" => {
            let pixels = |it: &fragments::GroupReport| u64::from(it.width) * u64::from(it.height);
            if project.report().groups.get(group).is_some_and(|it| pixels(it) > MAX_PNG_PIXELS) {
                return Err(ErrorKind::TooLarge.because(
                    "the picture is too large to draw here: take the PDF file, or export the \
                     project and run `unpuzzle mend import` on it",
                ));
            }
            let mut png = Vec::new();
            project.write_png(group, &mut png, observer)?;
            Ok(File::new("mended.png", "image/png", png))
        }
        "mended.pdf" => {
            Ok(File::new("mended.pdf", "application/pdf", project.pdf(observer)?).for_download())
        }
        // The guide has a script of its own, which must not run as our site.
        "guide.html" => {
            let html = project.guide(observer)?.into_bytes();
            Ok(File::new("guide.html", "text/html; charset=utf-8", html).for_download())
        }
        _ => Err(ErrorKind::NotFound
            .because("the files are mended.jpg, mended.png, mended.pdf and guide.html")),
    }
}

fn jpeg(name: &'static str, picture: &RgbImage) -> Result<File> {
    Ok(File::new(name, "image/jpeg", encode_photo(picture, SCREEN_QUALITY)?))
}
