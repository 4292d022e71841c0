//! Why mending could not go on. Fragments that do not fit are a result, not an error.

use unpuzzle_vision::Cancelled;

/// Why mending could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The observer stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}
