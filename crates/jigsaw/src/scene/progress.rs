//! Which pieces of a half-built puzzle are joined already.

use std::collections::BTreeSet;

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Cell = (usize, usize);

/// The places from which the unbuilt part spreads, as sky and sea would.
const GAPS: usize = 2;
/// One of this many pieces of the built part is missing on its own.
const PIECES_PER_HOLE: usize = 50;
/// How many pieces a clump has, if there is room.
const CLUMP_SIZES: std::ops::RangeInclusive<usize> = 2..=8;

/// The rows and columns of the pieces of each part that is joined: first a built area of about this
/// `share` of the puzzle, unless that is 0, and then the `clumps`.
#[doc(hidden)]
pub fn joined_parts(
    [rows, cols]: [usize; 2],
    share: f32,
    clumps: usize,
    seed: u64,
) -> Vec<Vec<Cell>> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let all: BTreeSet<Cell> =
        (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))).collect();
    let wanted = (share * all.len() as f32) as usize;
    let mut built = all.clone();
    for gap in 0..GAPS {
        let size = built.len().saturating_sub(wanted) / (GAPS - gap);
        built = &built - &grown(&built, size, random);
    }
    for _ in 0..wanted / PIECES_PER_HOLE {
        built = &built - &grown(&built, 1, random);
    }
    // What the gaps have cut off is not built either.
    let mut parts = vec![BTreeSet::new()];
    while wanted > 0 && !built.is_empty() {
        let part = grown(&built, usize::MAX, random);
        built = &built - &part;
        if part.len() > parts[0].len() {
            parts[0] = part;
        }
    }
    let mut rest = &all - &parts[0];
    for _ in 0..clumps {
        let clump = grown(&rest, random.random_range(CLUMP_SIZES), random);
        rest = &rest - &clump;
        parts.push(clump);
    }
    parts.into_iter().filter(|part| part.len() > 1).map(Vec::from_iter).collect()
}

/// At most `size` cells that hang together, from a random start.
fn grown(among: &BTreeSet<Cell>, size: usize, random: &mut impl Rng) -> BTreeSet<Cell> {
    let start = among.iter().choose(random);
    start.map(|&start| spread(among, start, size, random)).unwrap_or_default()
}

fn spread(
    among: &BTreeSet<Cell>,
    start: Cell,
    size: usize,
    random: &mut impl Rng,
) -> BTreeSet<Cell> {
    // A cell waits once for each neighbour that has been taken, which keeps the part compact.
    let (mut part, mut waiting) = (BTreeSet::new(), vec![start]);
    while part.len() < size && !waiting.is_empty() {
        let (row, col) = waiting.swap_remove(random.random_range(0..waiting.len()));
        if part.insert((row, col)) {
            let around = [
                (row.wrapping_sub(1), col),
                (row, col + 1),
                (row + 1, col),
                (row, col.wrapping_sub(1)),
            ];
            waiting.extend(around.into_iter().filter(|next| among.contains(next)));
        }
    }
    part
}
