//! Sub-pixel outlines of the regions where a probability exceeds one half.

use unpuzzle_vision::Point;

use crate::polyline;
use crate::raster::Raster;

/// Pixels that are searched at once for the top edge of a region.
const RUN: usize = 32;
/// Right, down, left, up.
const HEADINGS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// The clockwise outline of the largest region.
pub fn largest(share: &Raster<f32>) -> Option<Vec<Point>> {
    let rings = all(share).into_iter().map(|(_, ring)| ring);
    rings.max_by(|a, b| polyline::area(a).total_cmp(&polyline::area(b)))
}

/// The outlines of all regions and their holes, each with the index of a pixel of its region, which
/// is on its right.
pub fn all(share: &Raster<f32>) -> Vec<(usize, Vec<Point>)> {
    let mut walked = vec![false; share.pixels.len()];
    let mut rings = Vec::new();
    let nothing = vec![0.0; share.width];
    let rows = share.pixels.chunks_exact(share.width.max(1));
    for (y, (row, above)) in rows.clone().zip([&nothing[..]].into_iter().chain(rows)).enumerate() {
        for (run, (row, above)) in row.chunks(RUN).zip(above.chunks(RUN)).enumerate() {
            let tops = row.iter().zip(above).map(|(&here, &above)| (here > 0.5) & (above <= 0.5));
            if !tops.clone().fold(false, |any, is_top| any | is_top) {
                continue;
            }
            for (x, _) in (run * RUN..).zip(tops).filter(|&(_, is_top)| is_top) {
                let index = y * share.width + x;
                if !walked[index] {
                    rings.push((index, walk(share, (x as isize, y as isize), &mut walked)));
                }
            }
        }
    }
    rings
}

fn value_at(share: &Raster<f32>, x: isize, y: isize) -> f32 {
    let shown = (0..share.width as isize).contains(&x) && (0..share.height as isize).contains(&y);
    if shown { share.get(x as usize, y as usize) } else { 0.0 }
}

/// Follows the pixels' edges with the outside on the left, from the top edge of `start`.
fn walk(share: &Raster<f32>, start: (isize, isize), walked: &mut [bool]) -> Vec<Point> {
    let ((mut x, mut y), mut heading) = (start, 0);
    let mut ring = Vec::new();
    loop {
        let (ahead, left) = (HEADINGS[heading], HEADINGS[(heading + 3) % 4]);
        walked[y as usize * share.width + x as usize] |= heading == 0;
        let (inside, outside) = (value_at(share, x, y), value_at(share, x + left.0, y + left.1));
        let out = (inside - 0.5) / (inside - outside);
        ring.push(Point::new(
            x as f32 + 0.5 + left.0 as f32 * out,
            y as f32 + 0.5 + left.1 as f32 * out,
        ));
        if value_at(share, x + ahead.0, y + ahead.1) <= 0.5 {
            heading = (heading + 1) % 4;
        } else if value_at(share, x + ahead.0 + left.0, y + ahead.1 + left.1) <= 0.5 {
            (x, y) = (x + ahead.0, y + ahead.1);
        } else {
            (x, y, heading) = (x + ahead.0 + left.0, y + ahead.1 + left.1, (heading + 3) % 4);
        }
        if (x, y) == start && heading == 0 {
            return ring;
        }
    }
}
