//! Rows and columns, which every puzzle has. They are numbered as cells' names number them.

use super::data::Rules;
use super::samurai::in_grid;
use crate::variant::clue::HouseKind;
use crate::variant::model::Model;
use crate::{Cell, House};

pub(super) fn add(_: &Rules, model: &mut Model) {
    let (frame, size) = (model.frame, model.frame.size());
    for (grid, corner) in frame.grids().enumerate() {
        let (rows, cols) = (corner.row()..corner.row() + size, corner.col()..corner.col() + size);
        let name = |house: House| move || in_grid(house.to_string(), frame, grid);
        for row in rows.clone() {
            let cells = cols.clone().map(|col| Cell::new(row, col));
            model.add_house(HouseKind::Row, cells, name(House::Row(row)));
        }
        for col in cols {
            let cells = rows.clone().map(|row| Cell::new(row, col));
            model.add_house(HouseKind::Column, cells, name(House::Column(col)));
        }
    }
}
