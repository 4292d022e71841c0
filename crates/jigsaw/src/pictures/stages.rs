//! The stage pictures that need the photos.

use unpuzzle_vision::Observer;

use super::album::Album;
use super::{animation, assembled};
use crate::state::Jigsaw;

/// Hands the last two stage pictures to an observer that wants them: the assembled puzzle, and
/// frames of the animation.
pub fn show_stages(jigsaw: &Jigsaw, album: &Album, observer: &dyn Observer) {
    observer.show("assembled", || assembled::assembled(jigsaw, album));
    observer.show("animation", || animation::strip(jigsaw, album));
}
