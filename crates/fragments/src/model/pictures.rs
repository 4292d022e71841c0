//! The pictures of a job, of which only a few need to be in memory.

use std::sync::Arc;

use unpuzzle_vision::RgbImage;

use super::error::Error;

/// Pictures that are decoded when asked for. Each `load` may cost a decoding, so take from a
/// picture all that is needed at once, and let go of it.
pub trait Pictures: Sync {
    /// How many there are.
    fn count(&self) -> usize;

    /// A picture's width and height, in pixels.
    fn size(&self, index: usize) -> (u32, u32);

    /// A picture's pixels.
    fn load(&self, index: usize) -> Result<Arc<RgbImage>, Error>;
}

/// Pictures that are all decoded already.
#[derive(Clone, Debug, Default)]
pub struct InMemory(Vec<Arc<RgbImage>>);

impl InMemory {
    /// Takes them over.
    pub fn new(pictures: Vec<RgbImage>) -> Self {
        Self(pictures.into_iter().map(Arc::new).collect())
    }
}

impl Pictures for InMemory {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn size(&self, index: usize) -> (u32, u32) {
        self.0[index].dimensions()
    }

    fn load(&self, index: usize) -> Result<Arc<RgbImage>, Error> {
        Ok(self.0[index].clone())
    }
}
