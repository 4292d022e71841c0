//! The shapes that a picture may have, judged by a board that grew with no frame.

use super::board::{Board, bounds};

/// How many of the frames that have room for every tile are tried.
const TRIED: usize = 3;

/// Columns and rows that are worth trying for `count` tiles. `hints` are tried in any case.
pub fn likely(board: &Board, count: usize, hints: &[[i32; 2]]) -> Vec<[i32; 2]> {
    let (cover, count) = (Cover::of(board), count as i32);
    let [columns, rows] = board.size();
    // An empty cell counts for less than a tile that is left out, since tiles do get lost.
    let roomy = (1..=count.min(2 * columns)).flat_map(|width| {
        let least = (count + width - 1) / width;
        [least, least + 1].map(|height| [width, height])
    });
    let mut roomy: Vec<_> =
        roomy.map(|frame| (4 * cover.most(frame) - (frame[0] * frame[1] - count), frame)).collect();
    roomy.sort_by_key(|&(merit, _)| -merit);
    // With tiles of several pictures, the count says nothing. Then sparse rows and columns go.
    let pieces = board.pieces();
    let dense = [0, 1].map(|axis| {
        let first = bounds(pieces.iter().map(|&(cell, _)| cell))[0][axis];
        let mut lines = vec![0; [columns, rows][axis] as usize];
        pieces.iter().for_each(|(cell, _)| lines[(cell[axis] - first) as usize] += 1);
        let fullest = lines.iter().copied().max().unwrap_or(0);
        lines.iter().filter(|&&line| 3 * line > fullest).count() as i32
    });
    let mut frames: Vec<_> = roomy.iter().take(TRIED).map(|&(_, frame)| frame).collect();
    for frame in hints.iter().copied().chain([dense]) {
        if !frames.contains(&frame) && 2 * cover.most(frame) > pieces.len() as i32 {
            frames.push(frame);
        }
    }
    frames
}

/// The part of the board that lies in the best place of `frame`.
pub fn cropped(board: &Board, frame: [i32; 2]) -> Board {
    let (pieces, (_, corner)) = (board.pieces(), Cover::of(board).best(frame));
    let first = bounds(pieces.iter().map(|&(cell, _)| cell))[0];
    let is_inside = |cell: [i32; 2]| {
        (0..2).all(|axis| (0..frame[axis]).contains(&(cell[axis] - first[axis] - corner[axis])))
    };
    Board::holding(&pieces.into_iter().filter(|&(cell, _)| is_inside(cell)).collect::<Vec<_>>())
}

/// How many pieces lie above and to the left of each corner of a board's cells.
struct Cover {
    size: [i32; 2],
    sums: Vec<Vec<i32>>,
}

impl Cover {
    fn of(board: &Board) -> Self {
        let (pieces, size) = (board.pieces(), board.size());
        let first = bounds(pieces.iter().map(|&(cell, _)| cell))[0];
        let mut sums = vec![vec![0; size[0] as usize + 1]; size[1] as usize + 1];
        for y in 0..size[1] as usize {
            for x in 0..size[0] as usize {
                let is_taken = board.get([first[0] + x as i32, first[1] + y as i32]).is_some();
                sums[y + 1][x + 1] =
                    i32::from(is_taken) + sums[y][x + 1] + sums[y + 1][x] - sums[y][x];
            }
        }
        Self { size, sums }
    }

    fn most(&self, frame: [i32; 2]) -> i32 {
        self.best(frame).0
    }

    /// The most pieces that the frame can hold, and its corner then.
    fn best(&self, frame: [i32; 2]) -> (i32, [i32; 2]) {
        let [width, height] = [0, 1].map(|axis| frame[axis].min(self.size[axis]));
        let sum = |x: i32, y: i32| self.sums[y as usize][x as usize];
        let corners = (0..=self.size[1] - height)
            .flat_map(|y| (0..=self.size[0] - width).map(move |x| [x, y]));
        let held = |[x, y]: [i32; 2]| {
            sum(x + width, y + height) - sum(x, y + height) - sum(x + width, y) + sum(x, y)
        };
        corners.map(|corner| (held(corner), corner)).max().unwrap_or_default()
    }
}
