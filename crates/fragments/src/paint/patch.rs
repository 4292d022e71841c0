//! One fragment cut out of its picture, and turned as it lies on the canvas.

use tiny_skia::{FillRule, LineJoin, Mask, Path, PathBuilder, Stroke, Transform};
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::{Point, RgbImage, polygon};

use crate::model::Laid;

/// In pixels: so near to an edge, the ground's colour bleeds into the paper's.
const FRINGE: f32 = 1.25;
/// In pixels: an edge reaches out by this much, which closes a gap that is only a hairline.
const REACH: f32 = 0.75;

/// A rectangle of the canvas.
pub struct Patch {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
    /// Row by row: the colour, and how much of the pixel the fragment covers.
    pub pixels: Vec<[u8; 4]>,
    /// On the canvas.
    pub outline: Vec<Point>,
}

impl Patch {
    /// `source` is the fragment's picture at `scale` times its size. `has_fringe` says that the
    /// outline was found, and is not a digital cut. `None` if nothing of it is on the canvas.
    pub fn cut(
        laid: &Laid,
        (source, scale): (&RgbImage, Point),
        canvas: (u32, u32),
        has_fringe: bool,
    ) -> Option<Self> {
        let (outline, picture_from_canvas) = (laid.outline(), laid.canvas_from_picture.inverse()?);
        let (low, high) = polygon::bounds(&outline);
        let span = |low: f32, high: f32, length: u32| {
            let start = ((low - REACH) as u32).min(length);
            (start, ((high + REACH).ceil() as u32).clamp(start, length) - start)
        };
        let ((left, width), (top, height)) =
            (span(low.x, high.x, canvas.0), span(low.y, high.y, canvas.1));
        let corner = Point::new(left as f32, top as f32);
        let path = path_of(outline.iter().map(|&point| point - corner))?;
        let filled = |path: &Path| {
            let mut mask = Mask::new(width, height)?;
            mask.fill_path(path, FillRule::Winding, true, Transform::identity());
            Some(mask.take())
        };
        let along_edge = |reach: f32| {
            let pen =
                Stroke { width: 2.0 * reach, line_join: LineJoin::Round, ..Stroke::default() };
            filled(&path.stroke(&pen, 1.0)?)
        };
        let mut cover = filled(&path)?;
        if has_fringe {
            cover.iter_mut().zip(along_edge(REACH)?).for_each(|(own, rim)| *own = rim.max(*own));
        }
        let mut pixels = vec![[0; 4]; cover.len()];
        for (y, (row, cover)) in
            pixels.chunks_mut(width as usize).zip(cover.chunks(width as usize)).enumerate()
        {
            for (x, (pixel, &cover)) in row.iter_mut().zip(cover).enumerate() {
                if cover > 0 {
                    let at = corner + Point::new(x as f32 + 0.5, y as f32 + 0.5);
                    let at = picture_from_canvas.apply(at);
                    let at = laid.warp.map_or(at, |warp| at + warp.shift_at(at));
                    let colour = sample_rgb(source, Point::new(at.x * scale.x, at.y * scale.y));
                    let [r, g, b] = colour.map(|level| (level + 0.5) as u8);
                    *pixel = [r, g, b, cover];
                }
            }
        }
        let mut patch = Self { left, top, width, height, pixels, outline };
        if has_fringe {
            patch.colour_from_inside(&along_edge(FRINGE + 0.5)?);
        }
        Some(patch)
    }

    /// The colour at a point of the canvas, if the fragment fully covers it.
    pub fn at(&self, Point { x, y }: Point) -> Option<[u8; 3]> {
        let (x, y) = (x - self.left as f32, y - self.top as f32);
        let is_within = x >= 0.0 && y >= 0.0 && x < self.width as f32 && y < self.height as f32;
        let [r, g, b, cover] =
            *is_within.then(|| &self.pixels[y as usize * self.width as usize + x as usize])?;
        (cover == u8::MAX).then_some([r, g, b])
    }

    /// Gives the pixels of the fringe the colours of those further in, ring by ring.
    fn colour_from_inside(&mut self, fringe: &[u8]) {
        let width = self.width as usize;
        let is_fringe = |index: usize| fringe[index] > u8::MAX / 2;
        let mut is_clean: Vec<bool> =
            (0..fringe.len()).map(|it| self.pixels[it][3] == u8::MAX && !is_fringe(it)).collect();
        let mut waiting: Vec<usize> =
            (0..fringe.len()).filter(|&it| self.pixels[it][3] > 0 && !is_clean[it]).collect();
        for _ in 0..(FRINGE + REACH).ceil() as usize + 2 {
            let mut cleaned = Vec::new();
            waiting.retain(|&index| {
                let left = (index % width > 0).then(|| index - 1);
                let right = ((index + 1) % width > 0).then_some(index + 1);
                let around = [left, right, index.checked_sub(width), Some(index + width)];
                let (mut sum, mut count) = ([0; 3], 0);
                for other in
                    around.into_iter().flatten().filter(|&it| is_clean.get(it) == Some(&true))
                {
                    (0..3).for_each(|c| sum[c] += u32::from(self.pixels[other][c]));
                    count += 1;
                }
                if count > 0 {
                    cleaned.push((index, sum.map(|sum| (sum / count) as u8)));
                }
                count == 0
            });
            for (index, colour) in cleaned {
                self.pixels[index][..3].copy_from_slice(&colour);
                is_clean[index] = true;
            }
        }
    }
}

fn path_of(mut points: impl Iterator<Item = Point>) -> Option<Path> {
    let (mut path, first) = (PathBuilder::new(), points.next()?);
    path.move_to(first.x, first.y);
    points.for_each(|point| path.line_to(point.x, point.y));
    path.close();
    path.finish()
}
