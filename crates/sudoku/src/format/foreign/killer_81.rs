//! The forums' Killers, with a character for each cell. `<`, `>`, `^` and `v` point to a neighbour
//! in the same cage, and lead to the cell that holds its sum: 1 to 9, A to Z for 10 to 35, and a to
//! j for 36 to 45.

use crate::format::draft::{Draft, patches};
use crate::format::fault::Fault;

const SIZE: usize = 9;
const SUMS: &[u8] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
const POINTERS: &[u8] = b"<>^v";

pub fn read_word(word: &str) -> Option<Result<Draft, Fault>> {
    let symbols = word.as_bytes();
    let is_ours = symbols.len() == SIZE * SIZE
        && word.contains(['<', '>', '^'])
        && symbols.iter().all(|symbol| SUMS.contains(symbol) || POINTERS.contains(symbol));
    is_ours.then(|| draft(symbols))
}

fn draft(symbols: &[u8]) -> Result<Draft, Fault> {
    let is_joined = |first: usize, second: usize| match second - first {
        1 => symbols[first] == b'>' || symbols[second] == b'<',
        _ => symbols[first] == b'v' || symbols[second] == b'^',
    };
    let mut draft = Draft::classic();
    for cage in patches(SIZE, is_joined) {
        let sum = cage.iter().find_map(|&cell| SUMS.iter().position(|&sum| sum == symbols[cell]));
        draft.add_cage(sum.ok_or(Fault::Damaged("Killer string"))? as u32 + 1, &cage);
    }
    Ok(draft)
}
