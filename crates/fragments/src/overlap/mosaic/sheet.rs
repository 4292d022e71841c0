//! One picture's place on the canvas.

use unpuzzle_pieces::register::steps_at;
use unpuzzle_vision::polygon::bounds;
use unpuzzle_vision::{Homography, Point};

use crate::model::{Laid, Pictures, Warp};

/// One picture's place on the canvas.
pub struct Sheet {
    pub picture: usize,
    /// In its own pixels.
    pub size: Point,
    /// Pixels of the canvas for one of the picture.
    pub scale: f32,
    /// The corners of a box around it on the canvas.
    pub bounds: (Point, Point),
    picture_from_canvas: Homography,
    warp: Option<Warp>,
}

impl Sheet {
    /// `None` if its transform flattens it.
    pub fn new(laid: &Laid, pictures: &dyn Pictures) -> Option<Self> {
        let (width, height) = pictures.size(laid.fragment.picture);
        let size = Point::new(width as f32, height as f32);
        let [across, down] = steps_at(&laid.canvas_from_picture, size / 2.0);
        let scale = across.cross(down).abs().sqrt();
        let shifts = laid.warp.iter().flat_map(|warp| &warp.shifts);
        let bent = shifts.map(|shift| shift.length()).fold(0.0, f32::max);
        let corners = [
            [-bent, -bent],
            [size.x + bent, -bent],
            [size.x + bent, size.y + bent],
            [-bent, size.y + bent],
        ];
        scale.is_normal().then_some(Self {
            picture: laid.fragment.picture,
            size,
            scale,
            bounds: bounds(&corners.map(|corner| laid.canvas_from_picture.apply(corner.into()))),
            picture_from_canvas: laid.canvas_from_picture.inverse()?,
            warp: laid.warp.cloned(),
        })
    }

    /// The point of the picture that shows at a point of the canvas.
    pub fn source(&self, point: Point) -> Point {
        let flat = self.picture_from_canvas.apply(point);
        self.warp.as_ref().map_or(flat, |warp| flat + warp.shift_at(flat))
    }

    /// How far a point of the picture lies from its nearest edge. Negative outside.
    #[inline]
    pub fn depth(&self, point: Point) -> f32 {
        let less = |a: f32, b: f32| if a < b { a } else { b };
        less(less(point.x, self.size.x - point.x), less(point.y, self.size.y - point.y))
    }
}
