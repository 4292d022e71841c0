//! Where to split a position that propagation does not finish.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::logic::Node;

/// For each cell, one bit for each of its peers.
static PEERS: [u128; 81] = {
    let mut peers = [0; 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        if a != b
            && (a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3))
        {
            peers[a] |= 1 << b;
        }
        pair += 1;
    }
    peers
};

/// The two-candidate cell with the most open peers; failing that, a cell with the fewest
/// candidates.
#[inline(always)]
pub(super) fn cell_to_split<S: Simd>(simd: S, node: &Node) -> Option<usize> {
    let (mut singles, mut up_to_two) = (0u128, 0u128);
    for start in [0, 16, 32, 48, 64, 65] {
        let cells = u16x16::from_slice(simd, &node[start..start + 16]);
        let rest = cells & (cells - 1);
        singles |= u128::from(rest.simd_eq(0).to_bitmask()) << start;
        up_to_two |= u128::from((rest & (rest - 1)).simd_eq(0).to_bitmask()) << start;
    }
    let mut pairs = up_to_two & !singles;
    if pairs == 0 {
        return (0..81)
            .filter(|&cell| singles >> cell & 1 == 0)
            .min_by_key(|&cell| node[cell].count_ones());
    }
    let mut best = 0;
    while pairs != 0 {
        let cell = pairs.trailing_zeros();
        pairs &= pairs - 1;
        best = best.max((PEERS[cell as usize] & !singles).count_ones() << 7 | cell);
    }
    Some(best as usize & 127)
}
