use unpuzzle_fragments::model::{Decision, Fragment, InMemory, Layout, Task};
use unpuzzle_fragments::scene::page;
use unpuzzle_fragments::tiles::{Scrambled, assemble, grid};
use unpuzzle_vision::{Homography, Point, Rgb, RgbImage, Silent, decode, draw, encode_jpeg};

fn solved(pictures: Vec<RgbImage>, fragments: &[Fragment], decisions: &[Decision]) -> Layout {
    let pictures = &InMemory::new(pictures);
    assemble(&Task { pictures, fragments, decisions, observer: &Silent }).unwrap()
}

fn poses(layout: &Layout) -> Vec<Option<(usize, Homography)>> {
    let placements = layout.placements.iter();
    placements.map(|it| it.as_ref().map(|it| (it.group, it.plane_from_picture))).collect()
}

fn scrambled(size: [u32; 2], is_turned: bool) -> Scrambled {
    Scrambled::new(&page::picture(1, 320, 240), size, is_turned, 1)
}

/// Each tile as a picture of its own.
fn loose(scrambled: &Scrambled, first: usize) -> (Vec<RgbImage>, Vec<Fragment>) {
    let tiles = scrambled.fragments().into_iter().enumerate().map(|(index, tile)| {
        let (corner, size) = (tile.outline[0], tile.outline[2] - tile.outline[0]);
        let pixel = |x, y| scrambled.picture[(corner.x as u32 + x, corner.y as u32 + y)];
        let picture = RgbImage::from_fn(size.x as u32, size.y as u32, pixel);
        (picture, Fragment::rectangle(first + index, Point::default(), size.x, size.y))
    });
    tiles.unzip()
}

#[test]
fn square_and_oblong_tiles_come_together_when_turned() {
    for (size, is_turned) in [([29, 29], true), ([50, 30], true)] {
        let tiles = scrambled(size, is_turned);
        assert_eq!(grid(&tiles.picture), Some(size.into()));
        let layout = solved(vec![tiles.picture.clone()], &tiles.fragments(), &[]);
        assert_eq!(tiles.share_right(&poses(&layout)), 1.0, "{size:?}");
        assert!(layout.is_whole);
    }
}

#[test]
fn a_scrambled_jpeg_comes_together() {
    let tiles = scrambled([40, 40], false);
    let saved = decode(&encode_jpeg(&tiles.picture, 85).unwrap()).unwrap();
    assert_eq!(grid(&saved), Some((40, 40)));
    assert!(tiles.share_right(&poses(&solved(vec![saved], &tiles.fragments(), &[]))) > 0.9);
}

#[test]
fn lost_tiles_leave_holes() {
    let tiles = scrambled([32, 32], true);
    let fragments = tiles.fragments();
    let layout = solved(vec![tiles.picture.clone()], &fragments[..fragments.len() - 5], &[]);
    assert_eq!(tiles.share_right(&poses(&layout)), 1.0);
    assert!(!layout.is_whole && layout.warnings[0].contains("missing"));
}

#[test]
fn loose_tiles_give_the_shape_of_their_picture() {
    let (pictures, fragments) = loose(&scrambled([40, 40], false), 0);
    let layout = solved(pictures, &fragments, &[]);
    let far = poses(&layout).into_iter().map(|pose| pose.unwrap().1.apply(Point::new(40.0, 40.0)));
    let far = far.fold([0.0_f32; 2], |far, corner| [far[0].max(corner.x), far[1].max(corner.y)]);
    assert_eq!((far, layout.is_whole), ([320.0, 240.0], true));
}

#[test]
fn unrelated_tiles_stay_apart() {
    let tile = |index: u32| {
        let colour = [index % 2, index / 2 % 2, index / 4].map(|bit| 40 + 150 * bit);
        let speckle = |x: u32, y: u32| (x * 31 + y * y * 17 + x * y * index) % 23;
        RgbImage::from_fn(32, 32, |x, y| Rgb(colour.map(|level| (level + speckle(x, y)) as u8)))
    };
    let whole = |index| Fragment::rectangle(index, Point::default(), 32.0, 32.0);
    let fragments: Vec<_> = (0..8).map(whole).collect();
    assert_eq!(solved((0..8).map(tile).collect(), &fragments, &[]).joins, []);
}

#[test]
fn decisions_are_obeyed() {
    let tiles = scrambled([60, 60], false);
    let with = |decisions: &[_]| solved(vec![tiles.picture.clone()], &tiles.fragments(), decisions);
    let join_of = |layout: &Layout, [a, b]: [usize; 2]| {
        let mut joins = layout.joins.iter();
        joins.find(|join| [[a, b], [b, a]].contains(&join.fragments)).map(|join| join.confidence)
    };
    let first = with(&[]);
    let fragments = first.joins[0].fragments;
    assert_eq!(join_of(&with(&[Decision::Apart { fragments }]), fragments), None);
    let mut candidates = first.candidates.iter();
    let chosen = candidates.find(|it| join_of(&first, it.fragments).is_none()).unwrap();
    let (fragments, first_from_second) = (chosen.fragments, chosen.first_from_second);
    let decided = with(&[Decision::Together { fragments, first_from_second }]);
    assert_eq!(join_of(&decided, fragments), Some(1.0));
}

#[test]
fn plain_tiles_are_never_sure() {
    let plain = RgbImage::from_pixel(96, 64, Rgb([200; 3]));
    let tiles = Scrambled::new(&plain, [16, 16], false, 1);
    let layout = solved(vec![plain], &tiles.fragments(), &[]);
    assert!(layout.placements.iter().flatten().all(|placed| placed.confidence < 0.5));
}

#[test]
fn tiles_of_one_pixel_are_no_fault() {
    let tiles = Scrambled::new(&page::picture(1, 3, 2), [1, 1], false, 1);
    assert_eq!(solved(vec![tiles.picture.clone()], &tiles.fragments(), &[]).placements.len(), 6);
}

#[test]
fn pictures_and_ruled_pages_have_no_grid() {
    let ruled = |is_black: fn(u32, u32) -> bool| {
        let mut page = RgbImage::from_fn(360, 360, |x, y| {
            let is_ink = x % 40 < 2 || y % 40 < 2 || is_black(x / 40, y / 40);
            Rgb([if is_ink { 20 } else { 250 }; 3])
        });
        draw::text(&mut page, "4 7 1 9", Point::new(10.0, 70.0), 30.0, [0; 3]);
        page
    };
    let (table, crossword) = (ruled(|_, _| false), ruled(|x, y| (x * 5 + y * 3) % 4 == 0));
    let chessboard =
        RgbImage::from_fn(320, 320, |x, y| Rgb([((x / 40 + y / 40) % 2 * 200) as u8; 3]));
    let mut screenshot = page::picture(1, 320, 240);
    for (x, y, pixel) in screenshot.enumerate_pixels_mut() {
        if x.abs_diff(160) < 20 || y.abs_diff(120) < 20 {
            *pixel = Rgb([if (x < 160) == (y < 120) { 250 } else { 60 }; 3]);
        }
    }
    let (landscape, letter) = (page::picture(1, 320, 240), page::letter(0, 300));
    let pictures = [landscape, letter, table, crossword, chessboard, screenshot];
    assert_eq!(pictures.each_ref().map(grid), [None; 6]);
}
