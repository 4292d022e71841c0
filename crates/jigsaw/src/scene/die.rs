//! The cutting die: a wavy grid with a lock on every inner edge. Units are piece sides.

use rand::{Rng, RngExt};
use unpuzzle_vision::Point;

/// What the blade takes from each piece's edge.
const KERF: f32 = 0.002;
/// The share of locks that face against the usual tab, blank, tab, blank.
const ODD_LOCKS: f64 = 0.2;
/// How far a whole row or column of cuts is shifted at most.
const LINE_STRAY: f32 = 0.02;
/// And each crossing besides.
const CROSSING_STRAY: f32 = 0.03;
/// A lock's measures, each as its usual value and how far it varies: its place along the side,
const MIDDLE: (f32, f32) = (0.5, 0.05);
/// the height of its foot,
const BASE: (f32, f32) = (-0.025, 0.02);
/// its lean for each unit of height,
const LEAN: (f32, f32) = (0.0, 0.12);
/// the half width of its neck,
const NECK: (f32, f32) = (0.045, 0.012);
/// that of its head,
const HEAD: (f32, f32) = (0.16, 0.018);
/// its height,
const HEIGHT: (f32, f32) = (0.265, 0.022);
/// and the height of the cut beside it.
const SHOULDER: (f32, f32) = (0.0, 0.022);
/// How far each control point strays by itself.
const WOBBLE: f32 = 0.007;
/// From the lock's middle to where it starts to rise.
const FOOT_WIDTH: f32 = 0.17;
/// The cut dips there.
const FOOT_HEIGHT: f32 = -0.01;
/// Above the foot.
const NECK_HEIGHT: f32 = 0.035;
/// The share of its height at which the head is widest.
const WIDEST_AT: f32 = 0.55;
/// The share of that width which is left at the top.
const CROWN: f32 = 0.6;
/// From the corner.
const SHOULDER_AT: f32 = 0.14;

pub(super) struct Die {
    /// By row and column: the cut along the top of that cell, left to right.
    across: Vec<Vec<Vec<Point>>>,
    /// By row and column: the cut along the left of that cell, downwards.
    down: Vec<Vec<Vec<Point>>>,
}

impl Die {
    pub(super) fn new(rows: usize, cols: usize, variation: f32, random: &mut impl Rng) -> Self {
        let corners = corners(rows, cols, variation, random);
        let mut cut = |from: Point, to: Point, is_border: bool, outwards: bool| {
            if is_border {
                return (0..=8).map(|step| from.lerp(to, step as f32 / 8.0)).collect();
            }
            let sign = if outwards != random.random_bool(ODD_LOCKS) { 1.0 } else { -1.0 };
            let (along, out) = (to - from, (to - from).normalized().perpendicular() * sign);
            lock(variation, random)
                .into_iter()
                .map(|point| from + along * point.x + out * point.y)
                .collect()
        };
        let across = table(rows + 1, cols, |r, c| {
            cut(corners[r][c], corners[r][c + 1], r % rows == 0, (r + c) % 2 == 0)
        });
        let down = table(rows, cols + 1, |r, c| {
            cut(corners[r][c], corners[r + 1][c], c % cols == 0, (r + c) % 2 == 0)
        });
        Self { across, down }
    }

    /// A piece's outline where it lies in the puzzle, clockwise from its top left corner.
    pub(super) fn outline(&self, row: usize, col: usize) -> Vec<Point> {
        let mut cut: Vec<Point> = (self.across[row][col].iter().skip(1))
            .chain(self.down[row][col + 1].iter().skip(1))
            .chain(self.across[row + 1][col].iter().rev().skip(1))
            .chain(self.down[row][col].iter().rev().skip(1))
            .copied()
            .collect();
        cut.rotate_right(1);
        let count = cut.len();
        let inwards = |i: usize| {
            (cut[(i + 1) % count] - cut[(i + count - 1) % count]).normalized().perpendicular()
        };
        (0..count).map(|i| cut[i] + inwards(i) * KERF).collect()
    }
}

fn table<T>(rows: usize, cols: usize, mut entry: impl FnMut(usize, usize) -> T) -> Vec<Vec<T>> {
    (0..rows).map(|row| (0..cols).map(|col| entry(row, col)).collect()).collect()
}

/// Where the cuts cross. Whole rows and columns differ in width, each crossing strays a little, and
/// the border is straight.
fn corners(rows: usize, cols: usize, variation: f32, random: &mut impl Rng) -> Vec<Vec<Point>> {
    let mut stray = |reach: f32| random.random_range(-reach..reach) * variation;
    let row_shifts: Vec<f32> = (0..=rows).map(|_| stray(LINE_STRAY)).collect();
    let col_shifts: Vec<f32> = (0..=cols).map(|_| stray(LINE_STRAY)).collect();
    table(rows + 1, cols + 1, |row, col| {
        let x = if col % cols == 0 { 0.0 } else { col_shifts[col] + stray(CROSSING_STRAY) };
        let y = if row % rows == 0 { 0.0 } else { row_shifts[row] + stray(CROSSING_STRAY) };
        Point::new(col as f32 + x, row as f32 + y)
    })
}

/// A cut from (0, 0) to (1, 0) whose tab points to positive y.
fn lock(variation: f32, random: &mut impl Rng) -> Vec<Point> {
    let mut about =
        |(usual, reach): (f32, f32)| usual + random.random_range(-reach..reach) * variation;
    let (middle, base, lean) = (about(MIDDLE), about(BASE), about(LEAN));
    let (neck, head, height) = (about(NECK), about(HEAD), about(HEIGHT));
    let mut half = |side: f32| {
        let mut on_tab = |out: f32, up: f32| {
            Point::new(about((middle + side * out + lean * up, WOBBLE)), about((base + up, WOBBLE)))
        };
        let tab = [
            on_tab(FOOT_WIDTH, FOOT_HEIGHT),
            on_tab(neck, NECK_HEIGHT),
            on_tab(head, WIDEST_AT * height),
            on_tab(CROWN * head, height),
        ];
        let end = Point::new(0.5 + side / 2.0, 0.0);
        [end, Point::new(end.x - side * SHOULDER_AT, about(SHOULDER))]
            .into_iter()
            .chain(tab)
            .collect::<Vec<_>>()
    };
    let mut control = half(-1.0);
    control.extend(half(1.0).into_iter().rev());
    (0..3).fold(control, |points, _| round_off(&points))
}

/// One round of Chaikin's corner cutting, which keeps both ends.
fn round_off(points: &[Point]) -> Vec<Point> {
    let mut rounded: Vec<Point> = points
        .windows(2)
        .flat_map(|pair| [pair[0].lerp(pair[1], 0.25), pair[0].lerp(pair[1], 0.75)])
        .collect();
    let last = rounded.len() - 1;
    (rounded[0], rounded[last]) = (points[0], points[points.len() - 1]);
    rounded
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use unpuzzle_vision::polygon::signed_area;

    use super::*;

    #[test]
    fn the_pieces_run_clockwise_and_fill_the_puzzle() {
        let die = Die::new(4, 5, 1.0, &mut rand_chacha::ChaCha8Rng::seed_from_u64(1));
        let area: f32 = (0..20).map(|cell| signed_area(&die.outline(cell / 5, cell % 5))).sum();
        assert!((19.6..20.0).contains(&area), "{area}");
    }
}
