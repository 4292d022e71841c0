//! What the guide is made from, and the pictures that its sections refer to.

use std::fmt::{self, Write};

use unpuzzle_pieces::guide::{Image, Outline, Window};
use unpuzzle_vision::{Point, polygon};

use crate::report::{Report, centre_of, simplified};
use crate::state::Arrangement;

/// More fragments than this are too small to number.
const MOST_NUMBERED: usize = 1000;

/// It prints as the page.
pub struct Guide<'a> {
    pub arrangement: &'a Arrangement<'a>,
    pub report: Report,
    /// A JPEG file of each sheet.
    pub sheets: Vec<Vec<u8>>,
    /// A JPEG file of each photo, if the fragments are real ones.
    pub photos: Vec<Vec<u8>>,
}

/// A fragment's outline, with what it takes to frame and number it.
pub struct Shape {
    pub outline: Vec<Point>,
    pub centre: Point,
    /// From the centre to the farthest point.
    pub radius: f32,
    /// A square's side, or twice a strip's width.
    pub breadth: f32,
}

impl Shape {
    fn of(outline: &[Point]) -> Self {
        let (outline, centre) = (simplified(outline), centre_of(outline));
        let radius = outline.iter().map(|point| point.distance(centre)).fold(0.0, f32::max);
        let perimeter: f32 = polygon::edges(&outline).map(|(from, to)| from.distance(to)).sum();
        Self { breadth: 4.0 * polygon::area(&outline) / perimeter, outline, centre, radius }
    }
}

impl Guide<'_> {
    pub(super) fn is_numbered(&self) -> bool {
        self.arrangement.fragments.len() <= MOST_NUMBERED
    }

    pub(super) fn on_table(&self, fragment: usize) -> Shape {
        Shape::of(&self.arrangement.fragments[fragment].outline)
    }

    /// A leftover stays as it is on the table.
    pub(super) fn in_place(&self, fragment: usize) -> Shape {
        let laid = self.arrangement.laid(fragment);
        laid.map_or_else(|| self.on_table(fragment), |laid| Shape::of(&laid.outline()))
    }

    pub(super) fn whole_sheet(&self, sheet: usize) -> Window {
        let (width, height) = self.arrangement.sheets[sheet].size;
        Window::whole(width, height)
    }

    pub(super) fn whole_photo(&self, photo: usize) -> Window {
        Window::whole(self.report.photos[photo].width, self.report.photos[photo].height)
    }

    /// Each picture and outline stands here once: `t7` is fragment 7 on the table, `p7` in place,
    /// and `c7` cuts it out of its photo.
    pub(super) fn definitions(&self, out: &mut dyn Write) -> fmt::Result {
        out.write_str("<svg class=\"definitions\" aria-hidden=\"true\"><defs>\n")?;
        for (sheet, jpeg) in self.sheets.iter().enumerate() {
            let id = &format!("sheet{}", sheet + 1);
            writeln!(out, "{}", Image { id, jpeg, window: self.whole_sheet(sheet) })?;
        }
        for (photo, jpeg) in self.photos.iter().enumerate() {
            let id = &format!("photo{}", photo + 1);
            writeln!(out, "{}", Image { id, jpeg, window: self.whole_photo(photo) })?;
        }
        for fragment in (0..self.arrangement.fragments.len()).filter(|_| self.is_numbered()) {
            let (number, table, place) =
                (fragment + 1, self.on_table(fragment), self.in_place(fragment));
            writeln!(
                out,
                "<path id=\"t{number}\" d=\"{}\"/><path id=\"p{number}\" d=\"{}\"/>\
                 <clipPath id=\"c{number}\"><use href=\"#t{number}\"/></clipPath>",
                Outline(&table.outline),
                Outline(&place.outline)
            )?;
        }
        out.write_str("</defs></svg>\n")
    }
}
