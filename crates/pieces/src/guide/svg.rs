//! Values that print as bits of HTML and SVG.

use std::fmt::{self, Display, Formatter, Write};

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use unpuzzle_vision::Point;

/// Text that stays text, whatever it holds.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '<' | '>' | '&' | '"' | '\'' => write!(out, "&#{};", u32::from(letter)),
            _ => out.write_char(letter),
        })
    }
}

/// A `viewBox`.
#[derive(Clone, Copy)]
pub struct Window {
    corner: Point,
    size: Point,
}

impl Window {
    /// All of a picture.
    pub fn whole(width: u32, height: u32) -> Self {
        Self { corner: Point::ZERO, size: Point::new(width as f32, height as f32) }
    }

    /// A square.
    pub fn around(centre: Point, width: f32) -> Self {
        let size = Point::new(width, width);
        Self { corner: centre - size / 2.0, size }
    }

    /// Its longer side.
    pub fn longest(self) -> f32 {
        self.size.x.max(self.size.y)
    }
}

impl Display for Window {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{:.0} {:.0} {:.0} {:.0}",
            self.corner.x, self.corner.y, self.size.x, self.size.y
        )
    }
}

/// A JPEG file, stretched over a window that starts at the origin.
pub struct Image<'a> {
    /// What `use` elements refer to.
    pub id: &'a str,
    /// The file.
    pub jpeg: &'a [u8],
    /// Its size in the drawing.
    pub window: Window,
}

impl Display for Image<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (id, Point { x, y }, data) =
            (self.id, self.window.size, Base64Display::new(self.jpeg, &STANDARD));
        write!(
            out,
            "<image id=\"{id}\" width=\"{x}\" height=\"{y}\" preserveAspectRatio=\"none\" \
             href=\"data:image/jpeg;base64,{data}\"/>"
        )
    }
}

/// A closed path, in steps of half a pixel, which print short.
pub struct Outline<'a>(pub &'a [Point]);

impl Display for Outline<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mut pen = Point::ZERO;
        out.write_char('m')?;
        for point in self.0 {
            let snapped = Point::new((2.0 * point.x).round(), (2.0 * point.y).round()) / 2.0;
            write!(out, "{} {} ", snapped.x - pen.x, snapped.y - pen.y)?;
            pen = snapped;
        }
        out.write_char('z')
    }
}

/// A piece's number, readable on any print.
pub struct Number {
    /// Its index.
    pub piece: usize,
    /// Where it is written.
    pub centre: Point,
    /// The font's size.
    pub size: f32,
}

impl Display for Number {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (Point { x, y }, size, number) = (self.centre, self.size, self.piece + 1);
        write!(out, r#"<text x="{x:.0}" y="{y:.0}" font-size="{size:.0}">{number}</text>"#)
    }
}
