//! Whole runs on generated scenes.

use unpuzzle_fragments::model::{Decision, Fragment, InMemory, Laid, Layout, Pictures, Task};
use unpuzzle_fragments::overlap::scene::{Scene, Subject};
use unpuzzle_fragments::overlap::{Mosaic, assemble};
use unpuzzle_vision::stats::{mean, median};
use unpuzzle_vision::{Homography, Point, RgbImage, Silent};

const MAP: Scene = Scene {
    subject: Subject::Map,
    seed: 1,
    grid: [3, 2],
    size: (400, 300),
    overlap: 0.3,
    is_hand_held: false,
};

fn pictures_of(scene: &Scene) -> Vec<RgbImage> {
    (0..scene.count()).map(|index| scene.picture(index)).collect()
}

fn fragments_of(pictures: &InMemory) -> Vec<Fragment> {
    let whole = |index: usize| {
        let (width, height) = pictures.size(index);
        Fragment::rectangle(index, Point::ZERO, width as f32, height as f32)
    };
    (0..pictures.count()).map(whole).collect()
}

fn layout_of(pictures: Vec<RgbImage>, decisions: &[Decision]) -> Layout {
    let pictures = &InMemory::new(pictures);
    let fragments = &fragments_of(pictures);
    assemble(&Task { pictures, fragments, decisions, observer: &Silent }).unwrap()
}

fn true_join(scene: &Scene, [a, b]: [usize; 2]) -> Homography {
    scene.plane_from_picture(a).inverse().unwrap() * scene.plane_from_picture(b)
}

/// The scene's pictures are one group, and each join is true to so many pixels.
#[track_caller]
fn assert_true(scene: &Scene, layout: &Layout, pixels: f32) {
    let groups: Vec<_> = layout.placements.iter().map(|it| Some(it.as_ref()?.group)).collect();
    assert_eq!(groups[..scene.count()], vec![Some(0); scene.count()]);
    let middle = Point::new(scene.size.0 as f32, scene.size.1 as f32) / 2.0;
    for join in &layout.joins {
        let truth = true_join(scene, join.fragments);
        let between = middle.lerp(truth.inverse().unwrap().apply(middle), 0.5);
        let miss = join.first_from_second.apply(between).distance(truth.apply(between));
        assert!(miss < pixels, "{:?} misses by {miss}", join.fragments);
    }
}

#[test]
fn photos_at_any_turn_and_height_are_placed_and_a_stranger_is_not() {
    let scene = Scene { is_hand_held: true, ..MAP };
    let mut pictures = pictures_of(&scene);
    pictures.push(Scene { seed: 2, ..MAP }.picture(0));
    let layout = layout_of(pictures, &[]);
    assert_true(&scene, &layout, 1.0);
    assert!(layout.placements[6].is_none() && layout.warnings.is_empty());
}

#[test]
fn dim_fields_with_dust_and_dark_corners_are_placed() {
    let scene = Scene { subject: Subject::Smear, overlap: 0.2, ..MAP };
    assert_true(&scene, &layout_of(pictures_of(&scene), &[]), 2.0);
}

#[test]
fn print_that_repeats_does_not_mislead() {
    let scene = Scene { subject: Subject::Wallpaper, ..MAP };
    assert_true(&scene, &layout_of(pictures_of(&scene), &[]), 1.0);
}

#[test]
fn unrelated_blank_and_tiny_pictures_stay_apart() {
    let mut pictures: Vec<RgbImage> = (0..4).map(|seed| Scene { seed, ..MAP }.picture(0)).collect();
    pictures.extend([(400, 300), (400, 300), (1, 1), (900, 2)].map(|(w, h)| RgbImage::new(w, h)));
    let layout = layout_of(pictures, &[]);
    assert!(layout.placements.iter().all(Option::is_none) && !layout.is_whole);
}

#[test]
fn the_same_table_with_other_things_on_it_is_no_overlap() {
    let with_scrap = |seed: u64| {
        let (mut table, mut scrap) =
            (MAP.picture(0), Scene { seed, size: (120, 90), ..MAP }.picture(0));
        image::imageops::invert(&mut scrap);
        image::imageops::replace(&mut table, &scrap, 50 * seed as i64, 100);
        table
    };
    assert_eq!(layout_of(vec![with_scrap(2), with_scrap(4)], &[]).placements, [None, None]);
}

#[test]
fn decisions_part_and_join() {
    let scene = Scene { grid: [2, 1], ..MAP };
    let apart = layout_of(pictures_of(&scene), &[Decision::Apart { fragments: [1, 0] }]);
    assert_eq!(apart.placements, [None, None]);

    // Too narrow an overlap to be found.
    let scene = Scene { overlap: 0.04, ..scene };
    let first_from_second = true_join(&scene, [1, 0]);
    let together = Decision::Together { fragments: [1, 0], first_from_second };
    let layout = layout_of(pictures_of(&scene), &[together]);
    assert_true(&scene, &layout, 0.5);
    assert!(layout.placements.iter().flatten().all(|placed| placed.confidence == 1.0));
}

#[test]
fn the_mosaic_is_even_and_sharp_and_the_same_in_any_bands() {
    let (low, size) = (Point::new(-180.0, -130.0), (900, 460));
    let pictures = InMemory::new(pictures_of(&MAP));
    let fragments = fragments_of(&pictures);
    let lay = |(index, fragment)| Laid {
        fragment,
        canvas_from_picture: Homography::translation(-low) * MAP.plane_from_picture(index),
        warp: None,
    };
    let laid: Vec<Laid> = fragments.iter().enumerate().map(lay).collect();
    let mosaic = Mosaic::new(&laid, size, &pictures, &Silent).unwrap();
    let whole = mosaic.band(0..size.1).unwrap();
    let bands = [0..100, 100..101, 101..size.1].map(|rows| mosaic.band(rows).unwrap().into_raw());
    assert!(bands.concat() == *whole);

    let truth = MAP.part(low, low + Point::new(size.0 as f32, size.1 as f32));
    let greens = || whole.pixels().zip(truth.pixels()).map(|(a, b)| [a[1], b[1]].map(f32::from));
    let gain = median(greens().map(|[painted, truth]| painted / truth));
    // Exposures differ by up to a fifth, which left as it is would be 10 levels.
    let miss = mean(greens().map(|[painted, truth]| (painted - gain * truth).abs()));
    assert!(miss < 4.0, "{miss} levels");
}
