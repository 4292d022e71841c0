//! Solves symmetric positive definite equations whose rows each begin near the diagonal, as those
//! of pictures in breadth-first order do. Cholesky's method then fills in nothing further out.

/// The lower triangle of a matrix: of each row, the entries from its first that is not 0.
pub struct Skyline {
    rows: Vec<Vec<f64>>,
}

impl Skyline {
    /// All zeros, given the first column of each row.
    pub fn new(starts: impl Iterator<Item = usize>) -> Self {
        Self { rows: starts.enumerate().map(|(row, start)| vec![0.0; row + 1 - start]).collect() }
    }

    /// Entries above the diagonal are ignored.
    pub fn add(&mut self, row: usize, column: usize, value: f64) {
        if column <= row {
            let entries = &mut self.rows[row];
            let diagonal = entries.len() - 1;
            entries[diagonal - (row - column)] += value;
        }
    }

    /// `None` if the matrix is singular.
    pub fn solve(mut self, mut values: Vec<f64>) -> Option<Vec<f64>> {
        let from_the_end = |a: &[f64], b: &[f64]| -> f64 {
            a.iter().rev().zip(b.iter().rev()).map(|(a, b)| a * b).sum()
        };
        for index in 0..self.rows.len() {
            let (above, rest) = self.rows.split_at_mut(index);
            let (diagonal, row) = rest[0].split_last_mut()?;
            for (place, other) in above[index - row.len()..].iter().enumerate() {
                let (pivot, other) = other.split_last()?;
                row[place] = (row[place] - from_the_end(&row[..place], other)) / pivot;
            }
            *diagonal = (*diagonal - from_the_end(row, row)).sqrt();
            values[index] = (values[index] - from_the_end(row, &values[..index])) / *diagonal;
        }
        for (index, row) in self.rows.iter().enumerate().rev() {
            let (diagonal, row) = row.split_last()?;
            values[index] /= diagonal;
            let solved = values[index];
            for (value, entry) in values[index - row.len()..].iter_mut().zip(row) {
                *value -= entry * solved;
            }
        }
        values.iter().all(|value| value.is_finite()).then_some(values)
    }
}
