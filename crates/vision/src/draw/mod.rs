//! Anti-aliased drawing on an [`image::RgbImage`]. Whatever falls outside it is clipped.

mod paint;
mod shapes;
mod text;

pub use paint::Paint;
pub use shapes::{circle, disc, fill_polygon, line, polygon, polyline, rectangle};
pub use text::{label, text, text_centred};

#[cfg(test)]
mod tests {
    use image::RgbImage;

    use super::*;
    use crate::point::Point;

    const WHITE: [u8; 3] = [255; 3];

    /// The painted area in pixels.
    fn ink(draw: impl FnOnce(&mut RgbImage)) -> f32 {
        let mut image = RgbImage::new(100, 100);
        draw(&mut image);
        image.pixels().map(|pixel| f32::from(pixel[0]) / 255.0).sum()
    }

    #[test]
    fn shapes_cover_their_area() {
        let triangle = [[10.3, 10.1], [70.3, 10.1], [10.3, 50.1]].map(Point::from);
        assert!((ink(|image| fill_polygon(image, &triangle, WHITE)) - 1200.0).abs() < 12.0);
        let round = ink(|image| disc(image, Point::new(50.0, 50.0), 10.0, WHITE));
        assert!((round - 314.2).abs() < 3.0, "{round}");
        let stroke =
            ink(|image| line(image, Point::new(10.0, 10.0), Point::new(70.0, 90.0), 4.0, WHITE));
        assert!((stroke - 412.6).abs() < 6.0, "{stroke}");
    }

    #[test]
    fn a_stroke_of_no_length_is_a_dot() {
        let at = Point::new(50.0, 50.0);
        let dot = ink(|image| line(image, at, at, 20.0, WHITE));
        assert!(((dot / std::f32::consts::PI).sqrt() - 10.0).abs() < 0.15, "{dot}");
    }

    #[test]
    fn text_is_centred() {
        let mut image = RgbImage::new(100, 100);
        text_centred(&mut image, "8", Point::new(50.0, 50.0), 60.0, WHITE);
        let inked = image.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 128);
        let inked: Vec<Point> =
            inked.map(|(x, y, _)| Point::new(x as f32 + 0.5, y as f32 + 0.5)).collect();
        let (low, high) = crate::polygon::bounds(&inked);
        assert!(low.lerp(high, 0.5).distance(Point::new(50.0, 50.0)) < 1.5);
    }

    #[test]
    fn shapes_off_the_picture_draw_nothing() {
        for far in [-1e9, 1e9, f32::NAN, f32::INFINITY] {
            let at = Point::new(far, far);
            let drawn = ink(|image| {
                line(image, at, at * 2.0, 3.0, WHITE);
                disc(image, at, 5.0, WHITE);
                fill_polygon(image, &[at, at * 2.0, Point::new(far, far * 2.0)], WHITE);
                text(image, "é", at, 20.0, WHITE);
            });
            assert_eq!(drawn, 0.0);
        }
    }
}
