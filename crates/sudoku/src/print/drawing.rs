//! A page as a list of grey rectangles and texts, which each file format then writes in its own
//! way.

use super::{Symbols, font};
use crate::Grid;

/// From 0, black, to 255, white.
pub(super) type Grey = u8;

pub(super) const INK: Grey = 0;
pub(super) const SOFT_INK: Grey = 95;
const THIN_LINE: Grey = 70;
const SHADE: Grey = 228;

/// Line widths and the type size, in cells.
const THIN_WIDTH: f32 = 0.02;
const THICK_WIDTH: f32 = 0.06;
const DIGIT_SIZE: f32 = 0.64;

pub(super) enum Item {
    Rectangle {
        corner: [f32; 2],
        size: [f32; 2],
        grey: Grey,
    },
    /// `origin` is the left end of the baseline.
    Text {
        origin: [f32; 2],
        size: f32,
        text: String,
        grey: Grey,
    },
}

/// The share of a text's width that lies left of its anchor.
pub(super) const LEFT: f32 = 0.0;
pub(super) const CENTRE: f32 = 0.5;
pub(super) const RIGHT: f32 = 1.0;

/// On a white ground, with x right and y down.
pub(super) struct Drawing {
    pub size: [f32; 2],
    pub items: Vec<Item>,
}

impl Drawing {
    pub fn new(size: [f32; 2]) -> Self {
        Self { size, items: Vec::new() }
    }

    pub fn rectangle(&mut self, corner: [f32; 2], size: [f32; 2], grey: Grey) {
        self.items.push(Item::Rectangle { corner, size, grey });
    }

    pub fn text(&mut self, text: &str, [x, baseline]: [f32; 2], align: f32, size: f32, grey: Grey) {
        let origin = [x - align * size * font::width(text), baseline];
        self.items.push(Item::Text { origin, size, text: text.into(), grey });
    }

    /// Draws `digits` in a square. The cells that are filled in `shaded` get a grey ground.
    pub fn grid(
        &mut self,
        digits: &Grid,
        shaded: Option<&Grid>,
        symbols: &Symbols,
        [left, top]: [f32; 2],
        side: f32,
    ) {
        let (shape, cell) = (digits.shape(), side / digits.size() as f32);
        let corner =
            |at: crate::Cell| [left + at.col() as f32 * cell, top + at.row() as f32 * cell];
        for given in shaded.iter().flat_map(|grid| grid.filled()) {
            self.rectangle(corner(given.cell), [cell; 2], SHADE);
        }
        for (width, grey, [across, down]) in [
            (THIN_WIDTH * cell, THIN_LINE, [1, 1]),
            (THICK_WIDTH * cell, INK, [shape.box_cols(), shape.box_rows()]),
        ] {
            let (x, y, length) = (left - width / 2.0, top - width / 2.0, side + width);
            for line in (0..=shape.size()).step_by(across) {
                self.rectangle([x + line as f32 * cell, y], [width, length], grey);
            }
            for line in (0..=shape.size()).step_by(down) {
                self.rectangle([x, y + line as f32 * cell], [length, width], grey);
            }
        }
        let size = DIGIT_SIZE * cell;
        for placed in digits.filled() {
            let [x, y] = corner(placed.cell);
            let anchor = [x + cell / 2.0, y + (cell + font::CAP_HEIGHT * size) / 2.0];
            self.text(&symbols.of(placed.digit).to_string(), anchor, CENTRE, size, INK);
        }
    }
}
