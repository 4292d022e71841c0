//! Some apps give each cell a frame of its own. The lattice then strays from one rim to the other,
//! but the tiles' middles still tell where the cells are.

use std::ops::Range;

use unpuzzle_vision::stats::{best_by, median};
use unpuzzle_vision::{Homography, Point};

use super::ruling::Ruling;
use crate::mesh::{Mesh, Quad};

/// A tile's side in cells. Larger patches are the insides of plainly ruled cells.
const SIDES: Range<f32> = 0.55..0.88;
/// How far, in cells, a tile's middle may be from its cell's in each round of the fit.
const SLACKS: [f32; 3] = [0.4, 0.15, 0.06];
/// The share of cells that must show a tile. Digits that touch their frames hide the others.
const LEAST_SHARE: f32 = 0.3;

/// The flat grid through the middles of those `patches` that are tiles of a rough one.
pub(super) fn through_tiles(rough: &Ruling, patches: &[Quad]) -> Option<Ruling> {
    let size = rough.mesh.size();
    let (mut mesh, mut tile) = (rough.mesh.clone(), 1.0);
    let cell_side = mesh.outline().side() / size as f32;
    let tiles: Vec<&Quad> =
        patches.iter().filter(|patch| SIDES.contains(&(patch.side() / cell_side))).collect();
    for slack in SLACKS {
        let tile_of = |(index, cell): (usize, Quad)| {
            let distance = |tile: &&&Quad| tile.centre().distance(cell.centre());
            let nearest = best_by(&tiles, |tile| -distance(tile))?;
            let place = Point::new((index % size) as f32 + 0.5, (index / size) as f32 + 0.5);
            (distance(&nearest) < slack * cell_side).then_some((place, **nearest))
        };
        let (places, found): (Vec<Point>, Vec<Quad>) =
            mesh.quads().enumerate().filter_map(tile_of).unzip();
        if (found.len() as f32) < LEAST_SHARE * (size * size) as f32 {
            return None;
        }
        let middles: Vec<Point> = found.iter().map(Quad::centre).collect();
        let photo_from_grid = Homography::fit(&places, &middles)?;
        mesh = Mesh::from_fn(size, |col, row| {
            photo_from_grid.apply(Point::new(col as f32, row as f32))
        });
        tile = median(found.iter().map(Quad::side)) / cell_side;
    }
    mesh.is_even().then_some(Ruling { mesh, tile, ..*rough })
}
