//! Decides which picture shows where. Averaging would ghost whatever moved, so each cell goes to
//! one picture, and the seams run where the pictures look alike.
//!
//! The pictures are laid down in turn. Each takes from those before it the cells that a minimum cut
//! gives it.

use unpuzzle_vision::{Cancelled, Observer, RgbImage};

use super::cut::Network;
use super::sketch::{ABSENT, Area, Sketch};

/// The cost of a seam along one cell where the pictures are alike, in the units of a sketch's
/// costs. It keeps seams short.
const LENGTH: i32 = 20;
/// What is added for each level by which they differ, summed over the colours.
const DIFFERENCE: i32 = 6;
/// Outweighs any seam.
const CERTAIN: i32 = 1 << 20;

/// How much of each cell a picture shows, from 0 to 255.
pub struct Mask {
    pub area: Area,
    pub shares: Vec<u8>,
}

/// A mask for each sketch.
pub fn masks(sketches: &[Sketch], observer: &dyn Observer) -> Result<Vec<Mask>, Cancelled> {
    let mut owned: Vec<Vec<bool>> = Vec::new();
    for sketch in sketches {
        observer.check()?;
        observer.progress("seams", owned.len(), sketches.len());
        let mut below = vec![([0; 3], ABSENT); sketch.costs.len()];
        for (earlier, owns) in sketches.iter().zip(&owned) {
            for cell in sketch.area.shared_with(&earlier.area).cells() {
                let index = earlier.area.index(cell);
                if owns[index] {
                    below[sketch.area.index(cell)] = (earlier.colours[index], earlier.costs[index]);
                }
            }
        }
        let taken = take(sketch, &below);
        for (earlier, owns) in sketches.iter().zip(&mut owned) {
            for cell in sketch.area.shared_with(&earlier.area).cells() {
                owns[earlier.area.index(cell)] &= !taken[sketch.area.index(cell)];
            }
        }
        owned.push(taken);
    }
    Ok(sketches.iter().zip(owned).map(|(sketch, owns)| feathered(&sketch.area, &owns)).collect())
}

/// The cells that a sketch takes from the colours and costs that lie `below` it.
fn take(sketch: &Sketch, below: &[([u8; 3], u8)]) -> Vec<bool> {
    let (width, count) = (sketch.area.columns.len(), below.len());
    let is_inner = |cell: usize| {
        (1..width - 1).contains(&(cell % width)) && (width..count - width).contains(&cell)
    };
    let is_shared: Vec<bool> = (0..count)
        .map(|cell| sketch.costs[cell] != ABSENT && below[cell].1 != ABSENT && is_inner(cell))
        .collect();
    let difference = |cell: usize| {
        let levels =
            sketch.colours[cell].iter().zip(below[cell].0).map(|(a, b)| i32::from(a.abs_diff(b)));
        if is_shared[cell] { levels.sum() } else { 0 }
    };
    let differences: Vec<i32> = (0..count).map(difference).collect();
    // The blend reaches a cell to either side of the seam.
    let mut nearby = vec![0; count];
    for cell in (0..count).filter(|&cell| is_shared[cell]) {
        let around = [cell, cell - 1, cell + 1, cell - width, cell + width];
        nearby[cell] = around.iter().map(|&cell| differences[cell]).fold(0, i32::max);
    }
    let mut network = Network::new(width, count);
    for cell in 0..count {
        let (own, other) = (sketch.costs[cell], below[cell].1);
        if !is_shared[cell] {
            network.gains[cell] = if own != ABSENT && other == ABSENT { CERTAIN } else { -CERTAIN };
            continue;
        }
        network.gains[cell] = i32::from(other) - i32::from(own);
        for beside in [cell + 1, cell + width, cell - 1, cell - width] {
            let cost = LENGTH + DIFFERENCE * nearby[cell].max(nearby[beside]);
            if !is_shared[beside] {
                // The neighbour's side is settled, so the seam's cost falls on this cell alone.
                let has = |cost: u8| i32::from(cost != ABSENT);
                network.gains[cell] += cost * (has(sketch.costs[beside]) - has(below[beside].1));
            } else if beside > cell {
                network.link(cell, beside > cell + 1, cost);
            }
        }
    }
    network.taken()
}

/// Softens the cells that a picture owns.
fn feathered(area: &Area, owns: &[bool]) -> Mask {
    let width = area.columns.len();
    let soften = |values: &[u8], step: usize| -> Vec<u8> {
        let at = |cell: usize| values.get(cell).copied().unwrap_or(0);
        (0..values.len())
            .map(|cell| at(cell.wrapping_sub(step)) + at(cell) + at(cell + step))
            .collect()
    };
    let counts =
        soften(&soften(&owns.iter().map(|&owns| u8::from(owns)).collect::<Vec<_>>(), 1), width);
    Mask {
        area: area.clone(),
        shares: counts.into_iter().map(|count| count * (u8::MAX / 9)).collect(),
    }
}

/// The sketches as one, with the seams in red.
pub fn picture(sketches: &[Sketch], masks: &[Mask]) -> RgbImage {
    let ends = sketches.iter().map(|sketch| (sketch.area.columns.end, sketch.area.rows.end));
    let (width, height) = ends.fold((1, 1), |most, end| (most.0.max(end.0), most.1.max(end.1)));
    let mut picture = RgbImage::new(width as u32, height as u32);
    for (sketch, mask) in sketches.iter().zip(masks) {
        for (([x, y], &colour), &share) in
            sketch.area.cells().zip(&sketch.colours).zip(&mask.shares)
        {
            match share / (u8::MAX / 9) {
                8.. => picture[(x as u32, y as u32)].0 = colour,
                5.. => picture[(x as u32, y as u32)].0 = [255, 0, 0],
                _ => {}
            }
        }
    }
    picture
}
