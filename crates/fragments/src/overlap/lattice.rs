//! Finds a smooth field over each picture such that the fields make up for the differences between
//! the pictures where they overlap. Both bending and brightness are evened out this way.

use std::array::from_fn;

use unpuzzle_vision::Point;

/// A shift and a spare, or a gain for each colour.
pub type Value = [f32; 3];

const MOST_STEPS: usize = 150;
/// Conjugate gradients end when the squared residual has fallen to this share.
const SETTLED: f64 = 1e-6;

/// Nodes from corner to corner of a picture.
#[derive(Clone, Debug)]
pub struct Lattice {
    pub columns: usize,
    pub rows: usize,
    /// From one node to the next, in pixels.
    pub step: Point,
    /// Row by row.
    pub values: Vec<Value>,
}

impl Lattice {
    /// Zeros, with about so many square cells.
    pub fn new(size: Point, cells: f32) -> Self {
        let side = (size.x * size.y / cells).sqrt();
        let [across, down] =
            [size.x, size.y].map(|length| (length / side).round().clamp(1.0, cells));
        let (columns, rows) = (across as usize + 1, down as usize + 1);
        let step = Point::new(size.x / across, size.y / down);
        Self { columns, rows, step, values: vec![[0.0; 3]; columns * rows] }
    }

    pub fn node(&self, index: usize) -> Point {
        Point::new(
            (index % self.columns) as f32 * self.step.x,
            (index / self.columns) as f32 * self.step.y,
        )
    }

    pub fn at(&self, point: Point) -> Value {
        let around = self.around(point);
        from_fn(|c| around.iter().map(|&(node, weight)| self.values[node][c] * weight).sum())
    }

    fn around(&self, point: Point) -> [(usize, f32); 4] {
        let between = |along: f32, nodes: usize| {
            let before = (along as usize).min(nodes - 2);
            (before, (along - before as f32).clamp(0.0, 1.0))
        };
        let (x, across) = between(point.x / self.step.x, self.columns);
        let (y, down) = between(point.y / self.step.y, self.rows);
        let (above, below) = (y * self.columns + x, (y + 1) * self.columns + x);
        [
            (above, (1.0 - across) * (1.0 - down)),
            (above + 1, across * (1.0 - down)),
            (below, (1.0 - across) * down),
            (below + 1, across * down),
        ]
    }
}

/// The first lattice at its point should exceed the second at its point by `difference`.
pub struct Wish {
    pub lattices: [usize; 2],
    pub points: [Point; 2],
    pub difference: Value,
}

/// What holds the fields back, where a wish has a weight of 1.
pub struct Stiffness {
    /// The weight of neighbouring nodes being equal.
    pub smooth: f32,
    /// The weight of each node being 0.
    pub small: f32,
    /// A wish that stays unmet by this much counts half, like a car that has moved.
    pub outlier: f32,
}

/// Sets the lattices' values.
pub fn solve(lattices: &mut [Lattice], wishes: &[Wish], stiffness: &Stiffness) {
    let (mut starts, mut springs, mut count) = (Vec::new(), Vec::new(), 0);
    for lattice in &*lattices {
        let (columns, nodes) = (lattice.columns, lattice.values.len());
        springs.extend((0..nodes).filter(|i| i % columns > 0).map(|i| [count + i - 1, count + i]));
        springs.extend((columns..nodes).map(|i| [count + i - columns, count + i]));
        starts.push(count);
        count += nodes;
    }
    let row = |wish: &Wish| {
        let sides = [0, 1].map(|side| lattices[wish.lattices[side]].around(wish.points[side]));
        let terms = from_fn(|i| {
            let (node, share) = sides[i / 4][i % 4];
            ((starts[wish.lattices[i / 4]] + node) as u32, if i < 4 { share } else { -share })
        });
        Row { terms, target: wish.difference, weight: 1.0 }
    };
    let mut system = System { rows: wishes.iter().map(row).collect(), springs, stiffness };
    let mut values = vec![[0.0; 3]; count];
    for round in 0..3 {
        // At first nothing is met, so only the wildest wishes are doubted.
        let outlier = stiffness.outlier * [4.0, 2.0, 1.0][round];
        for row in &mut system.rows {
            let unmet = plus(row.target, row.of(&values), -1.0);
            row.weight =
                1.0 / (1.0 + unmet.iter().map(|part| (part / outlier).powi(2)).sum::<f32>());
        }
        system.improve(&mut values);
    }
    for (lattice, start) in lattices.iter_mut().zip(starts) {
        lattice.values = values[start..][..lattice.values.len()].to_vec();
    }
}

struct Row {
    terms: [(u32, f32); 8],
    target: Value,
    weight: f32,
}

impl Row {
    #[inline]
    fn of(&self, values: &[Value]) -> Value {
        self.terms
            .iter()
            .fold([0.0; 3], |sum, &(node, share)| plus(sum, values[node as usize], share))
    }

    #[inline]
    fn spread(&self, value: Value, onto: &mut [Value]) {
        for &(node, share) in &self.terms {
            onto[node as usize] = plus(onto[node as usize], value, share * self.weight);
        }
    }
}

#[inline]
fn plus(a: Value, b: Value, times: f32) -> Value {
    [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times]
}

struct System<'a> {
    rows: Vec<Row>,
    springs: Vec<[usize; 2]>,
    stiffness: &'a Stiffness,
}

impl System<'_> {
    fn times(&self, values: &[Value]) -> Vec<Value> {
        let mut product: Vec<Value> =
            values.iter().map(|&v| plus([0.0; 3], v, self.stiffness.small)).collect();
        self.rows.iter().for_each(|row| row.spread(row.of(values), &mut product));
        for &[a, b] in &self.springs {
            let stretch = plus(values[a], values[b], -1.0);
            product[a] = plus(product[a], stretch, self.stiffness.smooth);
            product[b] = plus(product[b], stretch, -self.stiffness.smooth);
        }
        product
    }

    fn improve(&self, values: &mut [Value]) {
        let dot = |a: &[Value], b: &[Value]| -> f64 {
            a.iter().zip(b).map(|(a, b)| f64::from(a[0] * b[0] + a[1] * b[1] + a[2] * b[2])).sum()
        };
        let mut residual = vec![[0.0; 3]; values.len()];
        self.rows.iter().for_each(|row| row.spread(row.target, &mut residual));
        let enough = SETTLED * dot(&residual, &residual);
        residual.iter_mut().zip(self.times(values)).for_each(|(r, met)| *r = plus(*r, met, -1.0));
        let (mut direction, mut left) = (residual.clone(), dot(&residual, &residual));
        for _ in 0..MOST_STEPS {
            if left <= enough.max(1e-12) {
                return;
            }
            let effect = self.times(&direction);
            let length = (left / dot(&direction, &effect)) as f32;
            values.iter_mut().zip(&direction).for_each(|(v, &d)| *v = plus(*v, d, length));
            residual.iter_mut().zip(effect).for_each(|(r, e)| *r = plus(*r, e, -length));
            let before = std::mem::replace(&mut left, dot(&residual, &residual));
            direction
                .iter_mut()
                .zip(&residual)
                .for_each(|(d, &r)| *d = plus(r, *d, (left / before) as f32));
        }
    }
}
