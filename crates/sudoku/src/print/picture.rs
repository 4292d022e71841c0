//! One grid as an SVG or PNG file. Text becomes outlines, so both look the same everywhere.

use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Rect, Transform};

use super::drawing::{Drawing, Grey, INK, Item, LEFT};
use super::font::{self, Stroke};
use super::plan::Plan;
use super::{Error, Symbols};
use super::{grid, wording};
use crate::Grid;
use crate::variant::Sudoku;

/// In pixels. At this size the edges of all lines fall between pixels.
const CELL: f32 = 100.0;
const BORDER: f32 = 40.0;

/// For the rules that are told in words under the grid, in cells.
const CAPTION_SIZE: f32 = 0.3;
const CAPTION_SPACING: f32 = 0.5;

fn drawing(sudoku: &Sudoku, symbols: &Symbols) -> Result<Drawing, Error> {
    let (frame, rules) = (sudoku.frame(), sudoku.rules());
    symbols.check(frame.size())?;
    let (side, captions) = (frame.side() as f32, wording::captions(rules));
    let start = if rules.sandwich.is_some() { CELL } else { BORDER };
    let end = start + CELL * side + BORDER;
    let mut drawing = Drawing::new([end, end + CELL * CAPTION_SPACING * captions.len() as f32]);
    let mut plan = Plan { drawing: &mut drawing, origin: [start; 2], cell: CELL };
    grid::draw(&mut plan, sudoku.givens(), rules, None, symbols);
    for (line, caption) in captions.into_iter().enumerate() {
        let anchor = [0.0, side + CAPTION_SPACING * (line + 1) as f32];
        plan.text(caption, anchor, LEFT, CAPTION_SIZE.min(side / font::width(caption)), INK);
    }
    Ok(drawing)
}

/// The text of an SVG file that shows the grid.
pub fn svg(grid: &Grid, symbols: &Symbols) -> Result<String, Error> {
    svg_with_rules(&grid.clone().into(), symbols)
}

/// The text of an SVG file that shows the puzzle's givens and all its rules.
pub fn svg_with_rules(sudoku: &Sudoku, symbols: &Symbols) -> Result<String, Error> {
    let (drawing, grid) = (drawing(sudoku, symbols)?, sudoku.givens());
    let [width, height] = drawing.size;
    let items: String = drawing.items.iter().map(svg_element).collect();
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
         width=\"{width}\" height=\"{height}\" \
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
        Item::Polygon { points, grey } => {
            let points: Vec<String> = points.iter().copied().map(point).collect();
            format!("<polygon points=\"{}\" {}/>\n", points.join(" "), fill(grey))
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
    png_with_rules(&grid.clone().into(), symbols)
}

/// The bytes of a PNG file that shows the puzzle's givens and all its rules.
pub fn png_with_rules(sudoku: &Sudoku, symbols: &Symbols) -> Result<Vec<u8>, Error> {
    let drawing = drawing(sudoku, symbols)?;
    let mut pixmap = Pixmap::new(drawing.size[0] as u32, drawing.size[1] as u32)
        .expect("a grid has a positive size");
    pixmap.fill(Color::WHITE);
    for item in &drawing.items {
        let (Item::Rectangle { grey, .. } | Item::Polygon { grey, .. } | Item::Text { grey, .. }) =
            *item;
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
        Item::Polygon { ref points, .. } => {
            path.move_to(points[0][0], points[0][1]);
            points[1..].iter().for_each(|&[x, y]| path.line_to(x, y));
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
