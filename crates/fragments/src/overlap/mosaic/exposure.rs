//! Evens out brightness and colour. First comes the darkening towards the corners that all pictures
//! share, then a smooth gain for each picture. Gains are solved for as natural logarithms.

use std::array::from_fn;

use nalgebra::{Matrix3, Vector3};
use rayon::prelude::*;
use unpuzzle_vision::Point;

use super::sheet::Sheet;
use super::sketch::{Area, Grid, MARGIN, Sketch};
use crate::overlap::lattice::{Lattice, Stiffness, Value, Wish, solve};

/// Colours are compared over squares of so many cells a side, so that small misfits cancel.
const BLOCK: usize = 7;
/// Each picture is compared with at most so many later ones, those that share most with it.
const MOST_PARTNERS: usize = 6;
/// Cells in a picture's lattice of gains.
const CELLS: f32 = 130.0;
const STIFFNESS: Stiffness = Stiffness { smooth: 4.0, small: 0.02, outlier: 0.1 };
/// Levels that are added before a logarithm is taken, since the darkest are mostly noise.
const DARK: f32 = 2.0;
/// Holds the vignette at nothing where the overlaps do not show it.
const VIGNETTE_DOUBT: f32 = 0.01;

/// The factor for each colour over each picture. The sketches are brightened by it.
pub fn even_out(sheets: &[Sheet], sketches: &mut [Sketch], grid: Grid) -> Vec<Lattice> {
    let with_later = |first: usize| {
        let shared =
            |second: usize| (second, sketches[first].area.shared_with(&sketches[second].area));
        let mut later: Vec<_> = (first + 1..sheets.len()).map(shared).collect();
        later.sort_by_key(|(_, area)| std::cmp::Reverse(area.columns.len() * area.rows.len()));
        let partners = later.into_iter().take(MOST_PARTNERS);
        partners
            .map(|(second, area)| compare([first, second], &area, sheets, sketches, grid))
            .collect::<Vec<_>>()
    };
    let pairs: Vec<Vec<Wish>> =
        (0..sheets.len()).into_par_iter().flat_map_iter(with_later).collect();
    let vignette = vignette(sheets, &pairs);
    let mut wishes: Vec<Wish> = pairs.into_iter().flatten().collect();
    for wish in &mut wishes {
        let met = vignette.dot(&radial_difference(sheets, wish));
        wish.difference = wish.difference.map(|part| part - met);
    }
    let mut gains: Vec<Lattice> =
        sheets.iter().map(|sheet| Lattice::new(sheet.size, CELLS)).collect();
    solve(&mut gains, &wishes, &STIFFNESS);
    gains.par_iter_mut().zip(sheets).zip(sketches).for_each(|((gain, sheet), sketch)| {
        for node in 0..gain.values.len() {
            let lift = vignette.dot(&radial(sheet, gain.node(node)));
            gain.values[node] = gain.values[node].map(|part| (part + lift).exp());
        }
        for (cell, colour) in sketch.area.cells().zip(&mut sketch.colours) {
            let gain = gain.at(sheet.source(grid.centre(cell)));
            *colour = from_fn(|c| (f32::from(colour[c]) * gain[c] + 0.5) as u8);
        }
    });
    gains
}

/// By how much the first picture must gain on the second, in each block where both have content.
fn compare(
    pair: [usize; 2],
    area: &Area,
    sheets: &[Sheet],
    sketches: &[Sketch],
    grid: Grid,
) -> Vec<Wish> {
    let [first, second] = pair.map(|index| &sketches[index]);
    let (across, down) = (area.columns.len().div_ceil(BLOCK), area.rows.len().div_ceil(BLOCK));
    let mut blocks = vec![(0.0, Point::ZERO, [[0.0; 3]; 2]); across * down];
    for cell in area.cells() {
        let (a, b) = (first.area.index(cell), second.area.index(cell));
        if first.costs[a] < MARGIN && second.costs[b] < MARGIN {
            let block = (cell[1] - area.rows.start) / BLOCK * across
                + (cell[0] - area.columns.start) / BLOCK;
            let (count, centre, sums) = &mut blocks[block];
            *count += 1.0;
            *centre += grid.centre(cell);
            for (sum, colour) in sums.iter_mut().zip([first.colours[a], second.colours[b]]) {
                *sum = from_fn(|c| sum[c] + f32::from(colour[c]) + DARK);
            }
        }
    }
    let wish = |(count, centre, sums): (f32, Point, [Value; 2])| Wish {
        lattices: pair,
        points: pair.map(|index| sheets[index].source(centre / count)),
        difference: from_fn(|c| (sums[1][c] / sums[0][c]).ln()),
    };
    blocks.into_iter().filter(|block| 2.0 * block.0 > (BLOCK * BLOCK) as f32).map(wish).collect()
}

/// The even powers of the distance from the picture's middle, which is 1 at a corner.
fn radial(sheet: &Sheet, point: Point) -> Vector3<f32> {
    let square = (point * 2.0 - sheet.size).length_squared() / sheet.size.length_squared();
    Vector3::new(square, square.powi(2), square.powi(3))
}

fn radial_difference(sheets: &[Sheet], wish: &Wish) -> Vector3<f32> {
    let [first, second] =
        [0, 1].map(|side| radial(&sheets[wish.lattices[side]], wish.points[side]));
    first - second
}

/// The gain for each of the `radial` powers. Only what varies within an overlap counts, because its
/// mean may as well be a change of exposure.
fn vignette(sheets: &[Sheet], pairs: &[Vec<Wish>]) -> Vector3<f32> {
    let mut rows: Vec<(Vector3<f32>, f32)> = Vec::new();
    for wishes in pairs {
        let own = wishes.iter().map(|wish| {
            (radial_difference(sheets, wish), wish.difference.iter().sum::<f32>() / 3.0)
        });
        let sums =
            own.clone().fold((Vector3::zeros(), 0.0), |sums, row| (sums.0 + row.0, sums.1 + row.1));
        let count = wishes.len() as f32;
        rows.extend(own.map(|row| (row.0 - sums.0 / count, row.1 - sums.1 / count)));
    }
    let mut vignette = Vector3::zeros();
    for _ in 0..5 {
        let (mut products, mut pull) = (Matrix3::identity() * VIGNETTE_DOUBT, Vector3::zeros());
        for (powers, difference) in &rows {
            let weight =
                1.0 / (1.0 + ((difference - vignette.dot(powers)) / STIFFNESS.outlier).powi(2));
            products += powers * powers.transpose() * weight;
            pull += powers * (difference * weight);
        }
        vignette = products.try_inverse().map_or(vignette, |inverse| inverse * pull);
    }
    vignette
}
