//! Whole jobs, on generated scenes.

use unpuzzle_fragments::model::{Decision, Fragment, InMemory, Layout, Task};
use unpuzzle_fragments::scene::{self, Scene, Table, Tearing, page};
use unpuzzle_fragments::torn::assemble;
use unpuzzle_vision::{Point, RgbImage, Silent};

fn mend(scene: &Scene, decisions: &[Decision]) -> Layout {
    let pictures = &InMemory::new(scene.photos.clone());
    assemble(&Task { pictures, fragments: &scene.fragments, decisions, observer: &Silent }).unwrap()
}

fn picture(seed: u64) -> RgbImage {
    page::picture(seed, 420, 320)
}

fn torn_picture(tearing: Tearing, table: Table) -> Scene {
    scene::torn(&[picture(1)], tearing, table, 1)
}

#[track_caller]
fn assert_mended(scene: &Scene, layout: &Layout) {
    assert_eq!(scene.joins_made(layout), scene.neighbours.len());
}

#[track_caller]
fn assert_upright(scene: &Scene, layout: &Layout) {
    let picture_from_page = scene.origins[0].page_from_picture.inverse().unwrap();
    let plane_from_page =
        layout.placements[0].as_ref().unwrap().plane_from_picture * picture_from_page;
    let [left, right] = [100.0, 300.0].map(|x| plane_from_page.apply(Point::new(x, 200.0)));
    let degrees = (right - left).angle().to_degrees();
    assert!(degrees.abs() < 2.0, "turned by {degrees} degrees");
}

#[test]
fn a_letter_comes_out_whole_upright_and_sure() {
    let scene = scene::torn_letter(6, 600, 1);
    let layout = mend(&scene, &[]);
    assert_mended(&scene, &layout);
    assert_upright(&scene, &layout);
    assert!(layout.is_whole && layout.warnings.is_empty());
    assert!(layout.placements.iter().flatten().all(|placement| placement.confidence > 0.9));
}

#[test]
fn a_picture_with_wide_bevels_in_a_tilted_photo_has_its_sky_on_top() {
    let tearing = Tearing { bevel: 0.06, ..Tearing::by_hand(6) };
    let scene = torn_picture(tearing, Table { tilt: 8.0, ..Table::in_photos(1) });
    let layout = mend(&scene, &[]);
    assert_mended(&scene, &layout);
    assert_upright(&scene, &layout);
}

#[test]
fn photos_from_different_heights_are_brought_to_one_scale() {
    let scene = torn_picture(Tearing::by_hand(6), Table { zoom: 1.4, ..Table::in_photos(2) });
    assert_mended(&scene, &mend(&scene, &[]));
}

#[test]
fn worn_fragments_one_to_a_file_are_joined() {
    let tearing = Tearing { wear: 0.015, bevel: 0.0, ..Tearing::by_hand(4) };
    let scene = torn_picture(tearing, Table::in_photos(4));
    assert_mended(&scene, &mend(&scene, &[]));
}

#[test]
fn mixed_pages_stay_apart() {
    let scene = scene::torn(&[1, 2, 3].map(picture), Tearing::by_hand(3), Table::in_photos(1), 2);
    let layout = mend(&scene, &[]);
    assert_mended(&scene, &layout);
    assert_eq!(layout.placements.iter().flatten().map(|p| p.group).max(), Some(2));
    assert!(layout.is_whole);
}

#[test]
fn a_lost_fragment_is_noticed() {
    let scene = torn_picture(Tearing { lost: 1, ..Tearing::by_hand(7) }, Table::in_photos(1));
    let layout = mend(&scene, &[]);
    assert_mended(&scene, &layout);
    assert!(!layout.is_whole && layout.warnings.len() == 1);
}

/// The layout of one fragment from each page.
fn mend_strangers(pages: &[RgbImage]) -> Layout {
    let mut scene = scene::torn(pages, Tearing::by_hand(4), Table::in_photos(1), 3);
    let one_of = |page: usize| scene.origins.iter().position(|origin| origin.page == page).unwrap();
    scene.fragments = (0..pages.len()).map(|page| scene.fragments[one_of(page)].clone()).collect();
    mend(&scene, &[])
}

#[test]
fn unrelated_look_alikes_are_never_sure() {
    let layout = mend_strangers(&[1, 2, 3, 4, 5].map(picture));
    let sureness: Vec<f32> = layout.placements.iter().flatten().map(|p| p.confidence).collect();
    assert!(sureness.iter().all(|&confidence| confidence < 0.9), "{sureness:?}");
}

#[test]
fn unrelated_fragments_stay_unjoined() {
    let mut pages = [1, 2, 3, 4, 5].map(picture);
    for (page, order) in
        pages.iter_mut().zip([[0, 1, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0], [1, 0, 2]])
    {
        page.pixels_mut().for_each(|pixel| pixel.0 = order.map(|channel| pixel[channel]));
    }
    let layout = mend_strangers(&pages);
    assert!(layout.placements.iter().all(Option::is_none));
    assert!(!layout.is_whole && !layout.candidates.is_empty());
    assert!(layout.candidates.iter().all(|join| join.confidence <= 0.5));
}

#[test]
fn decisions_part_and_join() {
    let scene = torn_picture(Tearing::by_hand(2), Table::in_photos(1));
    let join = mend(&scene, &[]).joins.remove(0);
    let apart = mend(&scene, &[Decision::Apart { fragments: join.fragments }]);
    assert!(apart.joins.is_empty() && apart.candidates.is_empty());

    // With no print and an edge this straight, only a person can join the two.
    let blank = RgbImage::from_pixel(400, 300, [240; 3].into());
    let tearing = Tearing { wander: 0.012, bevel: 0.0, ..Tearing::by_hand(2) };
    let scene = scene::torn(&[blank], tearing, Table::in_photos(1), 1);
    assert!(mend(&scene, &[]).joins.is_empty());
    let [first, second] = [0, 1].map(|k| scene.origins[k].page_from_picture);
    let (fragments, first_from_second) = ([0, 1], first.inverse().unwrap() * second);
    let together = mend(&scene, &[Decision::Together { fragments, first_from_second }]);
    assert_eq!(together.joins.len(), 1);
    assert!(together.placements.iter().all(|p| p.as_ref().unwrap().confidence == 1.0));
}

#[test]
fn outlines_that_are_no_fragments_are_left_over() {
    let mut scene = torn_picture(Tearing::by_hand(2), Table::in_photos(1));
    let odd = [Vec::new(), vec![Point::new(f32::NAN, 0.0); 5], vec![Point::ZERO; 3]];
    scene.fragments.extend(odd.map(|outline| Fragment { picture: 0, outline }));
    scene.fragments.push(Fragment::rectangle(0, Point::new(-1.0, -1.0), 3.0, 3.0));
    let layout = mend(&scene, &[]);
    assert_mended(&scene, &layout);
    assert!(layout.placements[2..].iter().all(Option::is_none));

    scene.fragments.drain(..2);
    assert!(mend(&scene, &[]).joins.is_empty());
}
