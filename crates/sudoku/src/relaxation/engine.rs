//! Relaxation labeling in general, after Rosenfeld, Hummel and Zucker. It knows nothing of Sudoku.

/// A run has converged when a sweep changes the average local consistency by less than this.
const TOLERANCE: f64 = 0.001;

/// Objects, labels, and how well "object i has label a" goes with "object j has label b".
pub(super) trait Problem {
    fn objects(&self) -> usize;

    /// Labels of each object.
    fn labels(&self) -> usize;

    /// The other objects' labels whose compatibility with this one is below 1. Most pairs are
    /// wholly compatible, and leaving them out keeps a sweep linear in the number of labels.
    fn conflicts(&self, object: usize, label: usize) -> impl Iterator<Item = Conflict>;
}

pub(super) struct Conflict {
    pub object: usize,
    pub label: usize,
    /// From 0 to 1.
    pub compatibility: f64,
}

/// A problem's probabilities, at `object * labels + label`, and their support.
pub(super) struct Labeling<P> {
    problem: P,
    probabilities: Vec<f64>,
    support: Vec<f64>,
    consistency: f64,
}

impl<P: Problem> Labeling<P> {
    /// Starts from weights, which are scaled to add up to 1 for each object. A weight of 0 stays 0
    /// for good.
    pub fn new(problem: P, weights: Vec<f64>) -> Self {
        let mut labeling = Self {
            problem,
            support: vec![0.0; weights.len()],
            probabilities: weights,
            consistency: 0.0,
        };
        labeling.settle();
        labeling
    }

    /// Multiplies each probability by its support, and tells whether the run has converged.
    pub fn sweep(&mut self) -> bool {
        let before = self.consistency;
        self.probabilities
            .iter_mut()
            .zip(&self.support)
            .for_each(|(probability, support)| *probability *= support);
        self.settle();
        (self.consistency - before).abs() < TOLERANCE
    }

    /// Normalises the probabilities, and brings support and consistency up to date.
    fn settle(&mut self) {
        let labels = self.problem.labels();
        for object in self.probabilities.chunks_mut(labels) {
            let total = object.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            object.iter_mut().for_each(|probability| *probability /= total);
        }
        let other_objects = (self.problem.objects() - 1) as f64;
        for (index, support) in self.support.iter_mut().enumerate() {
            if self.probabilities[index] > 0.0 {
                let lost = |c: Conflict| {
                    (1.0 - c.compatibility) * self.probabilities[c.object * labels + c.label]
                };
                *support = other_objects
                    - self.problem.conflicts(index / labels, index % labels).map(lost).sum::<f64>();
            }
        }
        self.consistency =
            self.probabilities.iter().zip(&self.support).map(|(p, support)| p * support).sum();
    }

    pub fn consistency(&self) -> f64 {
        self.consistency
    }

    pub fn probabilities(&self) -> &[f64] {
        &self.probabilities
    }

    /// The likeliest label of each object.
    pub fn likeliest(&self) -> impl Iterator<Item = usize> {
        let best = |object: &[f64]| {
            (0..object.len()).max_by(|&a, &b| object[a].total_cmp(&object[b])).unwrap_or(0)
        };
        self.probabilities.chunks(self.problem.labels()).map(best)
    }
}
