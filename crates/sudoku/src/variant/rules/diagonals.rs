//! Sudoku X: a long diagonal holds each digit once.

use super::data::{Diagonal, Rules};
use super::samurai::in_grid;
use crate::Cell;
use crate::variant::clue::HouseKind;
use crate::variant::error::Error;
use crate::variant::frame::Frame;
use crate::variant::model::Model;

pub(super) fn check(rules: &mut Rules, _: Frame) -> Result<(), Error> {
    rules.diagonal.take_if(|_| rules.diagonals);
    Ok(())
}

pub(super) fn add(rules: &Rules, model: &mut Model) {
    let (frame, size) = (model.frame, model.frame.size());
    for (grid, corner) in frame.grids().enumerate() {
        for (diagonal, name) in [(Diagonal::Falling, "falling"), (Diagonal::Rising, "rising")] {
            if rules.diagonals || rules.diagonal == Some(diagonal) {
                let col = |row| if diagonal == Diagonal::Falling { row } else { size - 1 - row };
                let cells =
                    (0..size).map(|row| Cell::new(corner.row() + row, corner.col() + col(row)));
                let name = || in_grid(format!("the {name} diagonal"), frame, grid);
                model.add_house(HouseKind::Extra, cells, name);
            }
        }
    }
}
