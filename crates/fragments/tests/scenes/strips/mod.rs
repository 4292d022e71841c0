mod shredder;

use unpuzzle_fragments::model::{Decision, Error, Fragment, InMemory, Layout, Placement, Task};
use unpuzzle_fragments::scene::{page, torn_letter};
use unpuzzle_fragments::strips::{among, assemble};
use unpuzzle_vision::{Homography, Observer, Point, Rgb, RgbImage, Silent, polygon};

use self::shredder::{Shredded, Shredder};

/// The two outermost strips on either side of a letter are blank.
const SHARP: Shredder = Shredder { strips: 20, ragged: 0.0, bow: 10.0, gap: 30.0 };
const PRINTED: std::ops::Range<usize> = 2..17;
const SCANNER: Homography = Homography::IDENTITY;
const WIDTH: u32 = 800;

fn assembled(shredded: &Shredded, decisions: &[Decision]) -> Layout {
    let pictures = &InMemory::new(shredded.pictures.clone());
    let task = Task { pictures, fragments: &shredded.fragments, decisions, observer: &Silent };
    assemble(&task).unwrap()
}

/// The joins between true neighbours, and the others.
fn right_and_wrong(shredded: &Shredded, layout: &Layout) -> (usize, usize) {
    let joins = layout.joins.iter().map(|join| join.fragments.map(|index| &shredded.shreds[index]));
    let right = joins.filter(|[a, b]| a.page == b.page && a.place.abs_diff(b.place) == 1).count();
    (right, layout.joins.len() - right)
}

/// Where a point of a picture is painted.
fn in_plane(placement: &Placement, point: Point) -> Point {
    let warp = placement.warp.as_ref().unwrap();
    placement.plane_from_picture.apply((0..8).fold(point, |flat, _| point - warp.shift_at(flat)))
}

#[test]
fn mixed_pages_come_out_apart_upright_and_straight() {
    let pages = [0, 1].map(|seed| page::letter(seed, WIDTH));
    let tables = [Homography::rotation(0.15), Homography::rotation(1.6)];
    let shredded = SHARP.shred(&pages, |place| place < PRINTED.end, &tables);
    let layout = assembled(&shredded, &[]);
    assert_eq!(right_and_wrong(&shredded, &layout), (2 * (PRINTED.len() - 1), 0));
    assert_eq!(layout.warnings, ["4 strips are blank, so nothing shows where they belong."]);

    for page in 0..2 {
        let placed = shredded.shreds.iter().zip(&layout.placements).filter(|(s, _)| s.page == page);
        let shifts = placed.filter_map(|(shred, placement)| Some((shred, placement.as_ref()?)));
        let shifts = shifts.flat_map(|(shred, placement)| {
            [-0.8, 0.0, 0.8].map(|share| {
                let in_page = shred.centre + Point::new(0.0, share * shred.centre.y);
                in_plane(placement, shred.in_picture(in_page)) - in_page
            })
        });
        // The blade's share of the page is closed up, which accounts for 11 pixels across.
        let (low, high) = polygon::bounds(&shifts.collect::<Vec<_>>());
        assert!(high.x - low.x < 16.0 && high.y - low.y < 8.0, "{low:?} to {high:?}");
    }
}

#[test]
fn ragged_cuts_place_even_blank_strips() {
    let blank = RgbImage::from_pixel(400, 900, Rgb([245; 3]));
    let shredded =
        Shredder { strips: 10, ragged: 2.0, ..SHARP }.shred(&[blank], |_| true, &[SCANNER]);
    let layout = assembled(&shredded, &[]);
    assert_eq!(right_and_wrong(&shredded, &layout), (9, 0));
    assert!(layout.is_whole && layout.warnings.is_empty());
}

#[test]
fn a_tilted_photo_is_flattened() {
    let tilted = Homography::from_rows([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [-5e-5, -1e-4, 1.0]]);
    let shredded = SHARP.shred(&[page::letter(2, WIDTH)], |i| (4..12).contains(&i), &[tilted]);
    assert_eq!(right_and_wrong(&shredded, &assembled(&shredded, &[])), (7, 0));
}

#[test]
fn a_picture_cut_with_scissors_is_whole() {
    let scissors = Shredder { strips: 6, bow: 0.0, ..SHARP };
    let shredded = scissors.shred(&[page::picture(3, 540, 400)], |_| true, &[SCANNER]);
    let outlines: Vec<_> = shredded.fragments.iter().map(|it| it.outline.clone()).collect();
    assert_eq!(among(&shredded.pictures[0], &outlines).as_ref(), Some(&outlines));
    let layout = assembled(&shredded, &[]);
    assert_eq!(right_and_wrong(&shredded, &layout), (5, 0));
    assert!(layout.is_whole);
    let (shred, placement) = (&shredded.shreds[0], layout.placements[0].as_ref().unwrap());
    let [sky, hills] = [0.0, 100.0]
        .map(|y| in_plane(placement, shred.in_picture(shred.centre + Point::new(0.0, y))));
    assert!(hills.y - sky.y > 90.0);
}

#[test]
fn strips_that_were_no_neighbours_stay_apart() {
    let pages = [1, 2].map(|seed| page::letter(seed, WIDTH));
    let shredded = SHARP.shred(&pages, |place| [4, 7, 10, 13].contains(&place), &[SCANNER]);
    let layout = assembled(&shredded, &[]);
    assert!(layout.placements.iter().all(Option::is_none) && !layout.is_whole);
    assert!(!layout.candidates.is_empty());
    assert!(layout.candidates.iter().all(|candidate| candidate.confidence < 0.5));
}

#[test]
fn ruled_lines_alone_make_no_sure_join() {
    let ruled = RgbImage::from_fn(320, 1000, |_, y| Rgb([if y % 30 < 2 { 30 } else { 245 }; 3]));
    let shredded = Shredder { strips: 8, ..SHARP }.shred(&[ruled], |_| true, &[SCANNER]);
    let layout = assembled(&shredded, &[]);
    assert!(!layout.candidates.is_empty());
    assert!(layout.joins.iter().chain(&layout.candidates).all(|join| join.confidence < 0.5));
}

#[test]
fn decisions_part_and_join() {
    let shredded = SHARP.shred(&[page::letter(1, WIDTH)], |i| (5..10).contains(&i), &[SCANNER]);
    let first = assembled(&shredded, &[]);
    assert_eq!(right_and_wrong(&shredded, &first), (4, 0));
    let apart = Decision::Apart { fragments: first.joins[1].fragments };
    let parted = assembled(&shredded, &[apart]);
    assert_eq!(right_and_wrong(&shredded, &parted), (3, 0));
    assert!(parted.candidates.iter().all(|it| it.fragments != first.joins[1].fragments));

    assert!(!first.candidates.is_empty());
    for candidate in first.candidates.iter().take(3) {
        let (fragments, first_from_second) = (candidate.fragments, candidate.first_from_second);
        let layout = assembled(&shredded, &[Decision::Together { fragments, first_from_second }]);
        let [a, b] = fragments.map(|i| layout.placements[i].clone().unwrap());
        let made = a.plane_from_picture.inverse().unwrap() * b.plane_from_picture;
        let end = shredded.fragments[fragments[1]].outline[0];
        assert_eq!(a.group, b.group);
        assert!(made.apply(end).distance(first_from_second.apply(end)) < 10.0);
    }
}

#[test]
fn touching_strips_are_split_and_broken_ones_joined() {
    let (width, length) = (30.0, 900.0);
    let mut picture = RgbImage::from_pixel(400, 1000, Rgb([40, 60, 120]));
    let mut paper = |x: f32, y: f32, strips: f32, length: f32| {
        let outline = Fragment::rectangle(0, Point::new(x, y), strips * width, length).outline;
        unpuzzle_vision::draw::fill_polygon(&mut picture, &outline, [250; 3]);
        outline
    };
    let outlines = [
        paper(20.0, 50.0, 1.0, length),
        paper(70.0, 40.0, 3.0, length),
        paper(180.0, 60.0, 1.0, length),
        paper(230.0, 50.0, 1.0, 500.0),
        paper(230.0, 560.0, 1.0, 390.0),
        paper(280.0, 45.0, 1.0, length),
    ];
    let strips = among(&picture, &outlines).unwrap();
    assert_eq!(strips.len(), 7);
    assert!(strips.iter().all(|it| (polygon::area(it) / (width * length) - 1.0).abs() < 0.02));
}

#[test]
fn torn_paper_and_oblong_tiles_are_no_strips() {
    for count in [2, 12] {
        let scene = torn_letter(count, 400, 1);
        let outlines: Vec<_> = scene.fragments.into_iter().map(|it| it.outline).collect();
        assert_eq!(among(&scene.photos[0], &outlines), None);
    }
    let tile =
        |i: usize| Fragment::rectangle(0, Point::new(60.0 * i as f32, 9.0), 40.0, 80.0).outline;
    let table = RgbImage::new(300, 100);
    assert_eq!(among(&table, &(0..5).map(tile).collect::<Vec<_>>()), None);
    assert_eq!(among(&table, &[]), None);
}

#[test]
fn odd_outlines_are_left_over_and_cancelling_is_heard() {
    struct Impatient;
    impl Observer for Impatient {
        fn is_cancelled(&self) -> bool {
            true
        }
    }
    let pictures = &InMemory::new(vec![RgbImage::new(60, 60), RgbImage::new(1, 1)]);
    let sizes = [(0.0, 0.0), (0.0, 50.0), (1.5, 17.0), (3.0, 3.0), (60.0, 60.0), (2.0, 119.0)];
    let fragments = &sizes.map(|(x, y)| Fragment::rectangle(0, Point::default(), x, y));
    let task = Task { pictures, fragments, decisions: &[], observer: &Silent };
    assert_eq!(assemble(&task).unwrap().placements, vec![None; sizes.len()]);
    assert!(matches!(assemble(&Task { observer: &Impatient, ..task }), Err(Error::Cancelled(_))));
}
