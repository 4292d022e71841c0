//! A value that follows from the rest of a piece, and is worked out when it is first needed.

use std::sync::OnceLock;

/// All are equal, since having been worked out makes no difference to the piece.
#[derive(Clone, Debug, Default)]
pub struct Memo<T>(OnceLock<T>);

impl<T> Memo<T> {
    pub fn get(&self, work_out: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(work_out)
    }
}

impl<T> PartialEq for Memo<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
