//! Tells a picture's content from its blank margin: a scanner's lid, the corners that were filled
//! when the picture was turned, the black around a microscope's field.

use unpuzzle_vision::Point;
use unpuzzle_vision::polygon::edges;
use unpuzzle_vision::stats::quantile;

use super::plane::Plane;

/// The side of the squares that are blank or not, in pixels of the grey copy.
const CELL: usize = 4;
/// A cell is blank if its levels span less than this share of what the busiest tenth span.
const BLANK: f32 = 0.08;
/// With fewer busy cells among the nine around it, a busy cell is a speck on the margin.
const FEWEST_AROUND: usize = 4;

/// The convex part of a picture that holds all its detail.
#[derive(Clone, Debug)]
pub struct Content {
    /// For each side, its inward normal and that normal's product with the points on the side.
    sides: Vec<(Point, f32)>,
}

impl Content {
    /// From a grey copy of a picture of this `size`. A picture with no detail is all content.
    pub fn of(grey: &Plane, size: Point) -> Self {
        let (columns, rows) = (grey.width / CELL, grey.height / CELL);
        let span = |cell: usize| {
            let lines =
                (0..CELL).map(|y| &grey.row(cell / columns * CELL + y)[cell % columns * CELL..]);
            let levels = lines.flat_map(|line| &line[..CELL]);
            let (low, high) = levels.fold((f32::MAX, 0.0f32), |(a, b), &v| (a.min(v), b.max(v)));
            high - low
        };
        let spans: Vec<f32> = (0..columns * rows).map(span).collect();
        let blank = BLANK * quantile(spans.iter().copied(), 0.9);
        let is_busy =
            |x: usize, y: usize| x < columns && y < rows && spans[y * columns + x] > blank;
        let is_content = |x: usize, y: usize| {
            let around = (0..9)
                .filter(|i| is_busy((x + i % 3).wrapping_sub(1), (y + i / 3).wrapping_sub(1)));
            is_busy(x, y) && around.count() >= FEWEST_AROUND
        };
        // The rim of a margin is busy too, so the content begins a cell further in.
        let place = |index: usize, count: usize, length: f32, inwards: f32| match index {
            0 => 0.0,
            _ if index == count => length,
            _ => (index as f32 + inwards) / count as f32 * length,
        };
        let mut ends = Vec::new();
        for y in 0..rows {
            let first = (0..columns).find(|&x| is_content(x, y));
            if let Some((first, last)) = first.zip((0..columns).rfind(|&x| is_content(x, y))) {
                let down = if 2 * y < rows {
                    place(y, rows, size.y, 1.0)
                } else {
                    place(y + 1, rows, size.y, -1.0)
                };
                ends.push(Point::new(place(first, columns, size.x, 1.0), down));
                ends.push(Point::new(place(last + 1, columns, size.x, -1.0), down));
            }
        }
        ends.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
        let mut outline = convex_chain(ends.iter().copied());
        outline.extend(convex_chain(ends.into_iter().rev()));
        outline.dedup();
        if unpuzzle_vision::polygon::signed_area(&outline) <= 0.0 {
            outline = vec![Point::ZERO, Point::new(size.x, 0.0), size, Point::new(0.0, size.y)];
        }
        let side = |(from, to): (Point, Point)| {
            let normal = Point::new(from.y - to.y, to.x - from.x).normalized();
            (normal, normal.dot(from))
        };
        Self { sides: edges(&outline).filter(|(from, to)| from != to).map(side).collect() }
    }

    /// How far a point lies inside, in pixels of the picture. Negative in the margin.
    pub fn depth(&self, point: Point) -> f32 {
        self.sides
            .iter()
            .map(|(normal, offset)| normal.dot(point) - offset)
            .fold(f32::MAX, f32::min)
    }
}

/// The points at which a path that only ever turns clockwise bends.
fn convex_chain(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut chain: Vec<Point> = Vec::new();
    for point in points {
        while let [.., a, b] = chain[..]
            && (b - a).cross(point - b) <= 0.0
        {
            chain.pop();
        }
        chain.push(point);
    }
    chain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diamond_is_content_up_to_its_tips_and_the_corners_are_margin() {
        let level = |i: usize| {
            let is_inside = (i % 160).abs_diff(81) + (i / 160).abs_diff(80) < 79;
            if is_inside { (i * 37 % 101) as f32 } else { 255.0 }
        };
        let grey = Plane { width: 160, height: 160, values: (0..160 * 160).map(level).collect() };
        let content = Content::of(&grey, Point::new(160.0, 160.0));
        for inside in [[80.0, 80.0], [80.0, 15.0], [15.0, 80.0], [80.0, 145.0]] {
            assert!(content.depth(inside.into()) > 0.0, "{inside:?}");
        }
        assert!(content.depth(Point::new(25.0, 25.0)) < 0.0);
    }
}
