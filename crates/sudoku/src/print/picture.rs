//! One grid as an SVG or PNG file. Text becomes outlines, so both look the same everywhere.

use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Rect, Transform};

use super::drawing::{Drawing, Grey, Item};
use super::font::{self, Stroke};
use super::{Error, Symbols};
use crate::Grid;

/// In pixels. At this size the edges of all lines fall between pixels.
const CELL: f32 = 100.0;
const BORDER: f32 = 40.0;

fn drawing(grid: &Grid, symbols: &Symbols) -> Result<Drawing, Error> {
    symbols.check(grid.size())?;
    let side = CELL * grid.size() as f32;
    let mut drawing = Drawing::new([side + 2.0 * BORDER; 2]);
    drawing.grid(grid, None, symbols, [BORDER; 2], side);
    Ok(drawing)
}

/// The text of an SVG file that shows the grid.
pub fn svg(grid: &Grid, symbols: &Symbols) -> Result<String, Error> {
    let drawing = drawing(grid, symbols)?;
    let [width, height] = drawing.size;
    let items: String = drawing.items.iter().map(svg_element).collect();
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\" \
         role=\"img\">\n<title>Sudoku</title>\n<desc>{grid}</desc>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{items}</svg>\n"
    ))
}

fn svg_element(item: &Item) -> String {
    let fill = |grey: &Grey| format!("fill=\"#{grey:02x}{grey:02x}{grey:02x}\"");
    let point = |[x, y]: [f32; 2]| format!("{x:.1} {y:.1}");
    match item {
        Item::Rectangle { corner: [x, y], size: [width, height], grey } => {
            format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" {}/>\n",
                fill(grey)
            )
        }
        Item::Text { origin, size, text, grey } => {
            let command = |stroke| match stroke {
                Stroke::Move(a) => format!("M{}", point(a)),
                Stroke::Line(a) => format!("L{}", point(a)),
                Stroke::Quad(a, b) => format!("Q{} {}", point(a), point(b)),
                Stroke::Cubic(a, b, c) => format!("C{} {} {}", point(a), point(b), point(c)),
            };
            let path: String =
                font::outline(text, *origin, *size).into_iter().map(command).collect();
            format!("<path d=\"{path}\" {}/>\n", fill(grey))
        }
    }
}

/// The bytes of a PNG file that shows the grid, at 100 pixels to a cell.
pub fn png(grid: &Grid, symbols: &Symbols) -> Result<Vec<u8>, Error> {
    let drawing = drawing(grid, symbols)?;
    let mut pixmap = Pixmap::new(drawing.size[0] as u32, drawing.size[1] as u32)
        .expect("a grid has a positive size");
    pixmap.fill(Color::WHITE);
    for item in &drawing.items {
        let (Item::Rectangle { grey, .. } | Item::Text { grey, .. }) = *item;
        let mut paint = Paint::default();
        paint.set_color_rgba8(grey, grey, grey, 255);
        if let Some(path) = skia_path(item) {
            pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }
    Ok(pixmap.encode_png().expect("encoding into memory cannot fail"))
}

fn skia_path(item: &Item) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    match *item {
        Item::Rectangle { corner: [x, y], size: [width, height], .. } => {
            path.push_rect(Rect::from_xywh(x, y, width, height)?)
        }
        Item::Text { origin, size, ref text, .. } => {
            for stroke in font::outline(text, origin, size) {
                match stroke {
                    Stroke::Move([x, y]) => path.move_to(x, y),
                    Stroke::Line([x, y]) => path.line_to(x, y),
                    Stroke::Quad(a, b) => path.quad_to(a[0], a[1], b[0], b[1]),
                    Stroke::Cubic(a, b, c) => path.cubic_to(a[0], a[1], b[0], b[1], c[0], c[1]),
                }
            }
        }
    }
    path.finish()
}
