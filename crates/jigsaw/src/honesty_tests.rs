//! The solver claims no more than it knows, and misses no piece silently. On generated scenes.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use unpuzzle_vision::{Point, Rgb, RgbImage, Silent, draw, resize};

use crate::piece::polyline;
use crate::scene::Face;
use crate::solver_tests::{cut, joins, outlined, scene};
use crate::*;

#[test]
fn scattered_pieces_are_not_joined_by_chance() {
    let scene = scene(16, 20).lost(260).build();
    let pieces = cut(&scene);
    let (right, wrong) = joins(&scene, &pieces, &assemble(&pieces, &Silent).unwrap());
    assert!(right >= 8 && wrong <= 1, "{right} right, {wrong} wrong");
}

#[test]
fn a_rectangle_with_a_tab_in_its_border_is_not_complete() {
    let scene = scene(4, 5).build();
    let mut pieces = outlined(&scene);
    assert!(assemble(&pieces, &Silent).unwrap().complete);
    let flats = |piece: &Piece| piece.sides().map(|kind| kind == SideKind::Flat);
    let is_edge = |piece: &&mut Piece| flats(piece).iter().filter(|&&flat| flat).count() == 1;
    let edge = pieces.iter_mut().find(is_edge).unwrap();
    let flat = flats(edge).iter().position(|&flat| flat).unwrap();
    let side = |side: usize| {
        let mut points = edge.side_outline(side);
        let out = polyline::outward(points[64] - points[0]) * (0.28 * edge.size());
        for (step, point) in points[22..=42].iter_mut().enumerate().filter(|_| side == flat) {
            *point += out * (1.0 - (step as f32 / 10.0 - 1.0).powi(2)).max(0.0).sqrt();
        }
        points.into_iter().skip(1)
    };
    let outline: Vec<Point> = (0..4).flat_map(side).collect();
    *edge = Piece::from_outline(&scene.photo(0), 0, &outline).unwrap();
    let assembly = assemble(&pieces, &Silent).unwrap();
    assert_eq!(assembly.groups[0].pieces, 20);
    assert!(!assembly.complete && assembly.groups[0].borders.contains(&false));
}

#[test]
fn a_puzzle_of_close_calls_is_not_complete_and_is_the_same_in_any_order_of_photos() {
    let scene = scene(5, 6).face(Face::White).variation(0.03).pieces_per_photo(10).build();
    let pieces = cut(&scene);
    let assembly = assemble(&pieces, &Silent).unwrap();
    assert!(!assembly.complete);
    let mut numbers: Vec<usize> = (0..pieces.len()).collect();
    numbers.sort_by_key(|&number| 2 - pieces[number].photo());
    let moved = |&number: &usize| pieces[number].clone().in_photo(2 - pieces[number].photo());
    let again = assemble(&numbers.iter().map(moved).collect::<Vec<_>>(), &Silent).unwrap();
    for (placement, &number) in again.placements.iter().zip(&numbers) {
        assert_eq!(placement, &assembly.placements[number]);
    }
}

/// One plain piece with this outline, filling `share` of the `ground`'s width.
fn assert_found_alone(mut ground: RgbImage, outline: &[Point], share: f32) {
    let (centre, radius) = polyline::enclosing_circle(outline);
    let half = ground.width() as f32 / 2.0;
    let laid = |&point: &Point| (point - centre) * (share * half / radius) + Point::new(half, half);
    let outline: Vec<Point> = outline.iter().map(laid).collect();
    draw::fill_polygon(&mut ground, &outline, [235, 195, 45]);
    let found = find_pieces(&ground, 0, &Silent).unwrap().pieces;
    assert_eq!(found.len(), 1, "at {share}");
    let ratio = polyline::area(found[0].outline()) / polyline::area(&outline).abs();
    assert!((0.9..1.1).contains(&ratio), "{ratio} of the area at {share}");
}

#[test]
fn one_piece_is_not_outvoted_by_the_grain_of_the_table() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let grain = RgbImage::from_fn(300, 300, |_, _| Rgb([random.random_range(0..45); 3]));
    let scene = scene(3, 3).build();
    assert_found_alone(resize(&grain, 1500, 1500), &scene.pieces()[0].outline, 0.75);
}

#[test]
fn a_lone_piece_with_a_narrow_waist_is_not_cut_in_two() {
    use SideKind::{Blank, Tab};
    let is_waisted = |piece: &Piece| piece.sides() == [Tab, Blank, Tab, Blank];
    let piece = outlined(&scene(6, 6).build()).into_iter().find(is_waisted).unwrap();
    let along = (piece.corners()[3] - piece.corners()[0]).normalized();
    let stretched = |&point: &Point| point + along * (0.45 * point.dot(along));
    let outline: Vec<Point> = piece.outline().iter().map(stretched).collect();
    for share in [0.45, 0.55, 0.65, 0.8] {
        assert_found_alone(RgbImage::from_pixel(500, 500, Rgb([20; 3])), &outline, share);
    }
}

#[test]
fn strips_of_paper_with_a_few_nicks_are_no_built_area() {
    let table = [30, 110, 60];
    let mut photo = RgbImage::from_pixel(420, 900, Rgb(table));
    for left in [40.0, 170.0, 300.0] {
        let corners = [(0.0, 30.0), (60.0, 30.0), (60.0, 870.0), (0.0, 870.0)];
        draw::fill_polygon(&mut photo, &corners.map(|(x, y)| Point::new(left + x, y)), [240; 3]);
        for (x, y) in [(4.0, 120.0), (56.0, 300.0), (4.0, 540.0), (56.0, 720.0)] {
            draw::disc(&mut photo, Point::new(left + x, y), 7.0, table);
        }
    }
    assert!(!find_pieces(&photo, 0, &Silent).unwrap().pieces.iter().any(Piece::is_built));
}

#[test]
#[ignore = "traces 2000 pieces"]
fn two_thousand_pieces_in_one_photo_are_found() {
    let found = cut(&scene(40, 50).pieces_per_photo(2000).build()).len();
    assert!((1990..=2000).contains(&found), "{found}");
}
