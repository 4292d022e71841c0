//! Memory for the networks: aligned for vector loads, and reused, since fresh pages cost as much as
//! a layer.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut, Range};

const ALIGNMENT_BYTES: usize = 64;
/// What a thread keeps for later: enough for one run of the tracer.
const MOST_SPARES: usize = 16;
const LONGEST_SPARE: usize = 150_000;

thread_local! {
    static SPARES: RefCell<Vec<Vec<f32>>> = const { RefCell::new(Vec::new()) };
}

/// Holds leftover numbers at first.
pub struct Buffer {
    storage: Vec<f32>,
    used: Range<usize>,
}

impl Buffer {
    pub fn new(length: usize) -> Self {
        let slack = ALIGNMENT_BYTES / size_of::<f32>();
        let spare = SPARES.with_borrow_mut(|spares| {
            let fitting = (0..spares.len()).filter(|&index| spares[index].len() >= length + slack);
            fitting.min_by_key(|&index| spares[index].len()).map(|index| spares.remove(index))
        });
        let storage = spare.unwrap_or_else(|| vec![0.0; length + slack]);
        let start = storage.as_ptr().align_offset(ALIGNMENT_BYTES).min(slack);
        Self { storage, used: start..start + length }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if self.storage.len() <= LONGEST_SPARE {
            SPARES.with_borrow_mut(|spares| {
                spares.push(std::mem::take(&mut self.storage));
                spares.drain(..spares.len().saturating_sub(MOST_SPARES));
            });
        }
    }
}

impl Deref for Buffer {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &self.storage[self.used.clone()]
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.storage[self.used.clone()]
    }
}
