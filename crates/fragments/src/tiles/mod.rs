//! Tiles with straight edges, which only their print can put in order.
//!
//! `grid` finds the tiles of a scrambled picture. To assemble them, `rims` reads their edges,
//! `misfit` gives the odds of two sides, `evidence` adds their rivals, `search` fills boards, and
//! `read_off` makes the layout.

mod band;
mod board;
mod evidence;
mod frames;
mod grid;
mod grow;
mod loops;
mod misfit;
mod read_off;
mod rims;
mod said;
mod scramble;
mod search;
mod stage;
mod swaps;

pub use self::grid::grid;
pub use self::scramble::Scrambled;

use self::evidence::Evidence;
use self::rims::{Rims, Tile};
use self::said::Said;
use crate::model::{Error, Layout, Task};

/// Puts upright rectangles together: cells of a scrambled picture, or whole pictures.
pub fn assemble(task: &Task) -> Result<Layout, Error> {
    if task.fragments.len() < 2 {
        return Ok(Layout { placements: vec![None; task.fragments.len()], ..Layout::default() });
    }
    let observer = task.observer;
    let rims = observer.stage("edges", || Rims::read(task))?;
    let said = Said::new(task.decisions, &rims.tiles);
    let evidence = observer.stage("comparing", || Evidence::gather(&rims, said, observer))?;
    let hint = scrambled_shape(&rims.tiles);
    let on_its_side = hint.filter(|_| evidence.is_turned).map(|[columns, rows]| [rows, columns]);
    let hints: Vec<_> = hint.into_iter().chain(on_its_side).collect();
    let boards = observer.stage("assembling", || search::boards(&evidence, &hints, observer))?;
    let layout = read_off::layout(&evidence, &rims, &boards, hint);
    observer.show("tiles", || stage::drawn(&boards, &rims, &layout));
    Ok(layout)
}

/// The columns and rows in which the tiles lie, if they fill one picture.
fn scrambled_shape(tiles: &[Tile]) -> Option<[i32; 2]> {
    let first = tiles.first()?;
    let in_line =
        |axis: usize| tiles.iter().filter(|tile| tile.corner[axis] == first.corner[axis]).count();
    let (columns, rows) = (in_line(1), in_line(0));
    let is_one_picture = tiles.iter().all(|tile| tile.picture == first.picture);
    (is_one_picture && columns * rows == tiles.len()).then_some([columns as i32, rows as i32])
}
