//! Which pictures hang together so far.

/// Each picture's set, named by its lowest member.
#[derive(Clone)]
pub struct Sets(Vec<usize>);

impl Sets {
    /// Every picture on its own.
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn of(&self, picture: usize) -> usize {
        self.0[picture]
    }

    pub fn are_apart(&self, [a, b]: [usize; 2]) -> bool {
        self.0[a] != self.0[b]
    }

    /// The members of a picture's set, in order.
    pub fn members(&self, picture: usize) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&other| self.0[other] == self.0[picture])
    }

    pub fn unite(&mut self, [a, b]: [usize; 2]) {
        let (kept, gone) = (self.0[a].min(self.0[b]), self.0[a].max(self.0[b]));
        self.0.iter_mut().filter(|set| **set == gone).for_each(|set| *set = kept);
    }
}
