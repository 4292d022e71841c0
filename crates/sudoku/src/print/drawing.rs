//! A page as a list of grey shapes and texts, which each file format then writes in its own
//! way.

use super::font;

/// From 0, black, to 255, white.
pub(super) type Grey = u8;

pub(super) const INK: Grey = 0;
pub(super) const SOFT_INK: Grey = 95;
pub(super) const PAPER: Grey = 255;

pub(super) enum Item {
    Rectangle {
        corner: [f32; 2],
        size: [f32; 2],
        grey: Grey,
    },
    Polygon {
        points: Vec<[f32; 2]>,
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
}
