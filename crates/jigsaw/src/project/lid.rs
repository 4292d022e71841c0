//! The picture of the box as a file: taking it in, and looking at it when pieces are added.

use unpuzzle_vision::{LoadError, Observer, RgbImage};

use super::photo_file::PhotoFile;
use crate::state::{Jigsaw, Photo, ProjectError};

/// Decodes the file that is number `source` of those handed in.
pub(super) fn read_lid(file: &PhotoFile, source: usize) -> Result<(Photo, RgbImage), ProjectError> {
    let unreadable = |cause: LoadError| ProjectError::Photo { name: file.name().to_owned(), cause };
    let pixels = unpuzzle_vision::decode(&file.bytes().map_err(unreadable)?).map_err(unreadable)?;
    Ok((Photo { source, ..Photo::new(file.name(), pixels.dimensions()) }, pixels))
}

/// Looks on the box for the pieces of the photos from `first_new` on. With no box, one of the
/// photos may turn out to be it.
pub(super) fn consult_lid(
    jigsaw: &mut Jigsaw,
    first_new: usize,
    decode: impl Fn(&Photo) -> Result<RgbImage, ProjectError>,
    observer: &dyn Observer,
) -> Result<(), ProjectError> {
    let pixels = match jigsaw.box_photo() {
        // A box whose copy is lost must not keep pieces from being added.
        Some(photo) => decode(photo).ok(),
        None => jigsaw.notice_lid(first_new, decode, observer)?,
    };
    pixels.map_or(Ok(()), |pixels| jigsaw.look_on_lid(&pixels, observer))
}

/// Reads the print of pieces that were saved without it.
pub(super) fn read_faces(
    jigsaw: &mut Jigsaw,
    decode: impl Fn(&Photo) -> Result<RgbImage, ProjectError>,
    observer: &dyn Observer,
) -> Result<(), ProjectError> {
    for photo in jigsaw.present_photos() {
        let pieces = jigsaw.pieces_in(photo);
        if !pieces.is_empty()
            && jigsaw.pieces()[pieces.clone()].iter().all(|it| it.face.0.is_empty())
        {
            observer.check()?;
            let pixels = decode(&jigsaw.photos()[photo])?;
            jigsaw.state.pieces[pieces].iter_mut().for_each(|piece| piece.read_face(&pixels));
        }
    }
    Ok(())
}
