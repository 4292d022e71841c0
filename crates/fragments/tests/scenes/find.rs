use unpuzzle_fragments::find::{Found, in_picture};
use unpuzzle_vision::{Point, Rgb, RgbImage, Silent, draw, polygon};

const SIZE: (u32, u32) = (480, 280);

/// Two ragged scraps, whose middles are `apart` pixels apart.
fn scraps(apart: f32) -> [Vec<Point>; 2] {
    [-0.5, 0.5].map(|side| {
        let corner = |index: u8| {
            let angle = f32::from(index) / 60.0 * std::f32::consts::TAU;
            let radius = 88.0 + 10.0 * (4.0 * angle).cos() + 2.5 * (13.0 * angle).cos();
            Point::new(240.0 + side * apart, 140.0) + Point::from_angle(angle) * radius
        };
        (0..60).map(corner).collect()
    })
}

fn text(paper: u8) -> RgbImage {
    let mut page = RgbImage::from_pixel(SIZE.0, SIZE.1, Rgb([paper; 3]));
    let words = "the quick brown fox jumps over the lazy dog and ".repeat(3);
    for line in 0..18 {
        let start = Point::new(-7.0 * line as f32, 16.0 * line as f32);
        draw::text(&mut page, &words, start, 12.0, [30; 3]);
    }
    page
}

/// `seen` is given a pixel's place, and the page's colour if a scrap covers it.
fn found(
    page: &RgbImage,
    scraps: &[Vec<Point>],
    seen: impl Fn(u32, u32, Option<[u8; 3]>) -> [u8; 3],
) -> Found {
    let mut mask = RgbImage::new(SIZE.0, SIZE.1);
    scraps.iter().for_each(|scrap| draw::fill_polygon(&mut mask, scrap, [255; 3]));
    let pixel = |x, y| Rgb(seen(x, y, (mask[(x, y)][0] > 127).then_some(page[(x, y)].0)));
    in_picture(&RgbImage::from_fn(SIZE.0, SIZE.1, pixel), &Silent)
}

/// The colour with a level of noise.
fn noisy(x: u32, y: u32, colour: [u8; 3]) -> [u8; 3] {
    let noise = ((x * 7919 + y * 104_729).wrapping_mul(2_654_435_761) >> 13) % 3;
    colour.map(|level| level.saturating_sub(noise as u8))
}

/// Each outline must lie within `reach` pixels of its scrap's edge, nearly all round.
#[track_caller]
fn assert_traced(found: &Found, scraps: &[Vec<Point>], reach: f32) {
    assert_eq!(found.outlines.len(), scraps.len());
    for (outline, scrap) in found.outlines.iter().zip(scraps) {
        let is_near = |&&point: &&Point| {
            polygon::edges(scrap).any(|(a, b)| polygon::distance_to_segment(point, a, b) < reach)
        };
        let share = outline.iter().filter(is_near).count() as f32 / outline.len() as f32;
        assert!(share > 0.95, "{share}");
        assert!((polygon::area(outline) / polygon::area(scrap) - 1.0).abs() < 0.04);
    }
}

#[test]
fn text_is_traced_on_a_white_lid_with_a_dark_band_and_on_a_cutting_mat() {
    let grounds: [fn(u32, u32) -> [u8; 3]; 2] = [
        |_, y| if y < 8 { [40; 3] } else { [255; 3] },
        |x, y| if x % 45 > 41 || y % 45 > 41 { [190, 210, 190] } else { [30, 110, 80] },
    ];
    for (ground, reach) in grounds.into_iter().zip([3.0, 5.0]) {
        let seen = |x, y, paper: Option<_>| noisy(x, y, paper.unwrap_or(ground(x, y)));
        assert_traced(&found(&text(243), &scraps(235.0), seen), &scraps(235.0), reach);
    }
}

#[test]
fn paper_is_told_from_a_pale_table_in_uneven_light() {
    let seen = |x, y, paper: Option<[u8; 3]>| {
        let light = 1.0 - ((x as f32 - 180.0).powi(2) + (y as f32 - 100.0).powi(2)) / 4e5;
        noisy(x, y, paper.unwrap_or([222; 3]).map(|level| (f32::from(level) * light) as u8))
    };
    assert_traced(&found(&text(242), &scraps(235.0), seen), &scraps(235.0), 3.0);
}

#[test]
fn black_rules_do_not_cut_a_fragment_up() {
    let form =
        RgbImage::from_fn(SIZE.0, SIZE.1, |_, y| Rgb([if y % 50 < 3 { 25 } else { 240 }; 3]));
    let seen = |x, y, paper: Option<_>| noisy(x, y, paper.unwrap_or([25; 3]));
    assert_traced(&found(&form, &scraps(235.0), seen), &scraps(235.0), 2.0);
}

#[test]
fn fragments_that_touch_are_parted() {
    let seen = |x, y, paper: Option<_>| noisy(x, y, paper.unwrap_or([50, 80, 130]));
    assert_traced(&found(&text(240), &scraps(190.0), seen), &scraps(190.0), 6.0);
}

#[test]
fn white_paper_on_a_transparent_ground_keeps_its_edge() {
    let seen = |_, _, paper: Option<_>| paper.unwrap_or([255; 3]);
    assert_traced(&found(&text(254), &scraps(235.0), seen), &scraps(235.0), 1.5);
}

#[test]
fn paper_with_no_edge_asks_for_another_ground() {
    let seen = |x, y, paper: Option<_>| noisy(x, y, paper.unwrap_or([245; 3]));
    let found = found(&text(245), &scraps(235.0), seen);
    assert_eq!((found.outlines.len(), found.warnings.len()), (0, 1));
    assert!(found.warnings[0].starts_with("The edge of the paper cannot be told"));
}

#[test]
fn a_picture_too_small_or_plain_holds_nothing() {
    for (width, height) in [(0, 0), (1, 1), (500, 3), (100, 100)] {
        assert_eq!(in_picture(&RgbImage::new(width, height), &Silent), Found::default());
    }
}
