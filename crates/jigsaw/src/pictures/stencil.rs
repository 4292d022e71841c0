//! An outline as anti-aliased coverage, through which colour is painted.

use tiny_skia::{FillRule, Mask, PathBuilder, Transform};
use unpuzzle_vision::{Point, RgbImage, polygon};

/// How much of each pixel a shape covers, kept only for the box around the shape.
#[derive(Default)]
pub(crate) struct Stencil {
    left: u32,
    top: u32,
    width: usize,
    coverage: Vec<u8>,
}

impl Stencil {
    /// The part of a polygon that lies in a picture of this `size`.
    pub(crate) fn new(outline: &[Point], size: (u32, u32)) -> Self {
        Self::soft(&[outline], 0, size)
    }

    /// The union of polygons that all run the same way round, blurred by `radius` pixels.
    pub(crate) fn soft(
        outlines: &[impl AsRef<[Point]>],
        radius: u32,
        (width, height): (u32, u32),
    ) -> Self {
        let boxes = outlines
            .iter()
            .flat_map(|outline| <[Point; 2]>::from(polygon::bounds(outline.as_ref())));
        let (low, high) = polygon::bounds(&boxes.collect::<Vec<_>>());
        let pad = radius as f32;
        let (left, top) = ((low.x - pad) as u32, (low.y - pad) as u32);
        let (right, bottom) =
            (((high.x + pad).ceil() as u32).min(width), ((high.y + pad).ceil() as u32).min(height));
        let mask = Mask::new(right.saturating_sub(left), bottom.saturating_sub(top));
        let (Some(mut mask), Some(path)) = (mask, path(outlines)) else { return Self::default() };
        mask.fill_path(
            &path,
            FillRule::Winding,
            true,
            Transform::from_translate(-(left as f32), -(top as f32)),
        );

        let mut stencil = Self { left, top, width: mask.width() as usize, coverage: mask.take() };
        if radius > 0 {
            stencil.blur(radius as usize);
        }
        stencil
    }

    fn blur(&mut self, radius: usize) {
        let height = self.coverage.len() / self.width;
        let across = blur_and_transpose(&self.coverage, self.width, radius);
        self.coverage = blur_and_transpose(&across, height, radius);
    }

    /// Each pixel that the shape touches: its x, its y, and the share covered, above 0 and up to 1.
    pub(crate) fn pixels(&self) -> impl Iterator<Item = (u32, u32, f32)> + '_ {
        self.coverage.chunks(self.width.max(1)).zip(self.top..).flat_map(|(row, y)| {
            let touched = row.iter().zip(self.left..).filter(|&(&covered, _)| covered > 0);
            touched.map(move |(&covered, x)| (x, y, f32::from(covered) / 255.0))
        })
    }

    /// Paints the shape with the colour that `colour_at` gives for each pixel's centre.
    pub(crate) fn paint(
        &self,
        picture: &mut RgbImage,
        opacity: f32,
        colour_at: impl Fn(Point) -> [f32; 3],
    ) {
        self.pixels().for_each(|(x, y, covered)| {
            let colour = colour_at(Point::new(x as f32 + 0.5, y as f32 + 0.5));
            blend(&mut picture[(x, y)].0, colour, covered * opacity);
        });
    }
}

/// Moves a pixel this share of the way to a colour.
#[inline]
pub(super) fn blend(pixel: &mut [u8; 3], colour: [f32; 3], share: f32) {
    for (old, new) in pixel.iter_mut().zip(colour) {
        *old = (f32::from(*old) + (new - f32::from(*old)) * share + 0.5) as u8;
    }
}

fn path(outlines: &[impl AsRef<[Point]>]) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for outline in outlines {
        let (first, rest) = outline.as_ref().split_first()?;
        path.move_to(first.x, first.y);
        rest.iter().for_each(|point| path.line_to(point.x, point.y));
        path.close();
    }
    path.finish()
}

/// A box blur along each row, written out as columns.
fn blur_and_transpose(levels: &[u8], width: usize, radius: usize) -> Vec<u8> {
    let (height, share) = (levels.len() / width, 1.0 / (2 * radius + 1) as f32);
    let mut result = vec![0; levels.len()];
    for (y, row) in levels.chunks(width).enumerate() {
        let level = |x: usize| row.get(x).map_or(0, |&level| u32::from(level));
        let mut sum: u32 = (0..radius).map(level).sum();
        for x in 0..width {
            sum += level(x + radius);
            result[x * height + y] = (sum as f32 * share + 0.5) as u8;
            sum -= level(x.wrapping_sub(radius));
        }
    }
    result
}
