//! The albums of the projects last drawn. One takes a pass over all of a project's photos to make.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use unpuzzle_jigsaw::pictures::Album;
use unpuzzle_jigsaw::project::StoredJigsaw;
use unpuzzle_vision::Observer;

use crate::error::Result;

/// Each takes some tens of megabytes, and few people build more jigsaws at once.
const ALBUMS_KEPT: usize = 3;

type Slot = Arc<Mutex<Option<Arc<Album>>>>;

#[derive(Default)]
pub struct Albums {
    /// By project id, the last used first.
    slots: Mutex<VecDeque<(String, Slot)>>,
}

impl Albums {
    /// Calls that come together wait for one pass over the photos.
    pub fn of(
        &self,
        id: &str,
        stored: &StoredJigsaw,
        observer: &dyn Observer,
    ) -> Result<Arc<Album>> {
        let slot = self.slot(id);
        let mut slot = lock(&slot);
        if let Some(album) = slot.as_ref().filter(|album| album.covers(stored.jigsaw())) {
            return Ok(album.clone());
        }
        Ok(slot.insert(stored.album(observer)?.into()).clone())
    }

    fn slot(&self, id: &str) -> Slot {
        let mut slots = lock(&self.slots);
        let known = slots.iter().position(|(known, _)| known == id);
        let slot = known.and_then(|index| slots.remove(index)).unwrap_or_default().1;
        slots.push_front((id.to_owned(), slot.clone()));
        slots.truncate(ALBUMS_KEPT);
        slot
    }
}

/// No value here is left half-changed by a panic, so one failed job need not fail the next.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
