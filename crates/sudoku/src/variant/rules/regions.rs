//! Boxes, and the irregular regions that replace them in a jigsaw Sudoku.

use super::checks;
use super::data::Rules;
use super::samurai::in_grid;
use crate::variant::clue::HouseKind;
use crate::variant::error::Error;
use crate::variant::frame::Frame;
use crate::variant::model::Model;
use crate::{Cell, House};

pub(super) fn check(rules: &mut Rules, frame: Frame) -> Result<(), Error> {
    let (size, refuse) = (frame.size(), |problem| Err(Error::rule("regions", problem)));
    let Some(written) = rules.regions.take() else {
        return match frame.boxes() {
            Some(_) => Ok(()),
            None => refuse(format!("a {size}x{size} grid has no boxes, so it needs regions")),
        };
    };
    checks::single_grid("regions", frame)?;
    let labels: Vec<char> = written.chars().filter(|label| !label.is_whitespace()).collect();
    if labels.len() != frame.cell_count() {
        let (letters, cells) = (labels.len(), frame.cell_count());
        return refuse(format!("there are {letters} letters for {cells} cells"));
    }
    for (index, label) in labels.iter().enumerate() {
        if labels[..index].iter().rev().any(|earlier| earlier == label) {
            continue;
        }
        let cells = labels.iter().filter(|&other| other == label).count();
        if cells != size {
            let first = frame.cell_at(index);
            return refuse(format!("the one at {first} must have {size} cells, not {cells}"));
        }
    }
    rules.set_regions(labels);
    rules.regions.take_if(|regions| {
        frame.boxes().is_some_and(|shape| {
            shape.cells().map(|cell| b'A' + shape.box_of(cell) as u8).eq(regions.bytes())
        })
    });
    Ok(())
}

pub(super) fn add(rules: &Rules, model: &mut Model) {
    let frame = model.frame;
    if let Some(regions) = &rules.regions {
        let mut cells: Vec<(u8, Cell)> = regions.bytes().zip(frame.cells()).collect();
        cells.sort_by_key(|&(letter, _)| letter);
        for region in cells.chunks(frame.size()) {
            let name = || format!("the region at {}", region[0].1);
            model.add_house(HouseKind::Box, region.iter().map(|&(_, cell)| cell), name);
        }
    } else if let Some(shape) = frame.boxes() {
        for (grid, corner) in frame.grids().enumerate() {
            let moved =
                |cell: Cell| Cell::new(corner.row() + cell.row(), corner.col() + cell.col());
            for house in (0..frame.size()).map(House::Box) {
                let cells = shape.cells_in(house).map(moved);
                if !is_in_an_earlier_grid(frame, grid, cells.clone()) {
                    let name = || in_grid(house.to_string(), frame, grid);
                    model.add_house(HouseKind::Box, cells, name);
                }
            }
        }
    }
}

fn is_in_an_earlier_grid(frame: Frame, grid: usize, mut cells: impl Iterator<Item = Cell>) -> bool {
    let holds = |corner: Cell, cell: Cell| {
        let within = |at: usize, start: usize| (start..start + frame.size()).contains(&at);
        within(cell.row(), corner.row()) && within(cell.col(), corner.col())
    };
    cells.next().is_some_and(|cell| frame.grids().take(grid).any(|corner| holds(corner, cell)))
}
