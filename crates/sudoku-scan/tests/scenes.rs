//! The whole pipeline, on generated pictures.

use image::imageops;
use unpuzzle_sudoku::{Cell, Digits, Grid, Outcome, Position, Shape};
use unpuzzle_sudoku_scan::scene::{Medium, Scene};
use unpuzzle_sudoku_scan::{Doubt, Error, Reading, read, read_at, read_photo};
use unpuzzle_vision::{
    Observer, Point, Rgb, RgbImage, Silent, decode_pages, draw, encode_jpeg, resize,
};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn puzzle() -> Grid {
    PUZZLE.parse().unwrap()
}

fn solution() -> Grid {
    puzzle().solve().solution().unwrap().clone()
}

/// Every other blank is filled in rightly, but r1c3 holds a 2 in place of its 4.
fn half_played() -> Position {
    let mut entries = Grid::empty(Shape::CLASSIC);
    for answer in solution().filled().filter(|answer| puzzle().get(answer.cell) == 0).step_by(2) {
        entries.set(answer.cell, answer.digit);
    }
    entries.set(Cell::new(0, 2), 2);
    Position::new(puzzle()).with_entries(entries).unwrap()
}

fn first(picture: &RgbImage) -> Reading {
    read(picture, &Silent).unwrap().remove(0)
}

#[track_caller]
fn assert_reads(reading: &Reading, position: &Position) {
    assert_eq!(reading.position().givens(), position.givens());
    assert_eq!(reading.position().entries(), position.entries());
}

#[test]
fn reads_a_page_however_it_lies() {
    let position = Position::new(puzzle());
    for (turn, tilt, curl) in [
        (0.0, 0.0, 0.0),
        (45.0, 10.0, 0.0),
        (100.0, 45.0, 0.0),
        (180.0, 0.0, 0.7),
        (-70.0, -30.0, -0.4),
    ] {
        let photo =
            Scene::new(position.clone()).fill(0.6).turn(turn).tilt(tilt).curl(curl).photograph();
        let reading = first(&photo.picture);
        assert_reads(&reading, &position);
        assert_eq!(reading.doubtful(), []);
        for (found, truth) in reading.corners().into_iter().zip(photo.corners) {
            assert!(found.distance(truth) < 4.0, "{found:?} is not {truth:?} at turn {turn}");
        }
    }
}

#[test]
fn a_large_jpeg_is_read_at_half_size_unless_its_cells_are_too_small_for_that() {
    for cell_pixels in [200, 30] {
        let grid = table(|cell| PUZZLE[cell..=cell].replace('.', ""));
        let mut page = RgbImage::from_pixel(2300, 2300, Rgb([245; 3]));
        imageops::replace(&mut page, &resize(&grid, 11 * cell_pixels, 11 * cell_pixels), 0, 0);
        let file = encode_jpeg(&page, 80).unwrap();
        let photo = decode_pages(&file).unwrap().photo(0).unwrap().unwrap();
        assert!(photo.halved().is_some());
        let (halved, whole) = (&read_photo(&photo, &Silent).unwrap()[0], first(photo.whole()));
        assert_reads(halved, &Position::new(puzzle()));
        for (a, b) in halved.corners().into_iter().zip(whole.corners()) {
            assert!(a.distance(b) < 1.0, "{a:?} is not {b:?}");
        }
    }
}

#[test]
fn reads_mirror_images() {
    let mut picture = imageops::flip_horizontal(&Scene::new(half_played()).photograph().picture);
    for _ in 0..4 {
        assert_reads(&first(&picture), &half_played());
        picture = imageops::rotate90(&picture);
    }
}

#[test]
fn reads_a_grid_that_is_blurred_or_small_in_the_frame() {
    let position = Position::new(puzzle());
    assert_reads(
        &first(&imageops::fast_blur(&Scene::new(position.clone()).photograph().picture, 2.2)),
        &position,
    );
    assert_reads(
        &first(&Scene::new(position.clone()).size(2000, 1500).fill(0.11).photograph().picture),
        &position,
    );
}

#[test]
fn keeps_entries_apart_and_mistakes_intact_and_ignores_pencil_marks() {
    let marks = (0..81)
        .map(|cell| (1..=9).filter(|digit| (cell + digit * digit) % 4 == 0).collect::<Digits>());
    let position = half_played().with_candidates(marks.collect()).unwrap();
    for medium in [Medium::Paper, Medium::App, Medium::DarkApp] {
        assert_reads(
            &first(&Scene::new(position.clone()).medium(medium).photograph().picture),
            &position,
        );
    }
}

#[test]
fn reads_a_screenshot_cropped_inside_its_border() {
    let picture = Scene::new(half_played())
        .medium(Medium::App)
        .size(600, 600)
        .fill(0.75)
        .photograph()
        .picture;
    assert_reads(
        &first(&imageops::crop_imm(&picture, 78, 78, 444, 444).to_image()),
        &half_played(),
    );
}

#[test]
fn reads_small_sizes_and_takes_the_boxes_from_the_lines() {
    let six: Grid = "1..4.. .5...3 2...6. ..4..1 3..6.. .4...2".parse().unwrap();
    let tall_boxes = Grid::from_digits(
        six.shape().transposed(),
        [&[1, 0, 0, 4][..], &[0; 8], &[3, 5, 0, 2, 0, 6], &[0; 17], &[5]].concat(),
    );
    for givens in ["1... ..2. .3.. ...4".parse().unwrap(), six, tall_boxes.unwrap()] {
        let position = Position::new(givens);
        assert_reads(
            &first(&Scene::new(position.clone()).turn(95.0).photograph().picture),
            &position,
        );
    }
}

#[test]
fn names_a_grid_that_is_too_large() {
    let digit =
        |cell: usize| if cell.is_multiple_of(3) { (cell / 25 * 5 + cell) % 25 + 1 } else { 0 };
    let digits: Vec<u8> = (0..625).map(|cell| digit(cell) as u8).collect();
    let position = Position::new(Grid::from_digits(Shape::of_size(25).unwrap(), digits).unwrap());
    let picture = Scene::new(position).size(900, 900).fill(0.85).photograph().picture;
    assert_eq!(read(&picture, &Silent).unwrap_err(), Error::UnsupportedSize { size: 25 });
}

#[test]
fn puts_the_puzzle_before_yesterdays_solution() {
    let mut page = RgbImage::new(1000, 500);
    for (givens, fill, x) in [(solution(), 0.7, 0), (puzzle(), 0.6, 500)] {
        imageops::replace(
            &mut page,
            &Scene::new(Position::new(givens)).size(500, 500).fill(fill).photograph().picture,
            x,
            0,
        );
    }
    let givens: Vec<Grid> = read(&page, &Silent)
        .unwrap()
        .iter()
        .map(|reading| reading.position().givens().clone())
        .collect();
    assert_eq!(givens, [puzzle(), solution()]);
}

#[test]
fn leaves_a_misprint_as_it_is_and_points_at_it() {
    let mut givens = puzzle();
    givens.set(Cell::new(0, 8), 5);
    let reading = first(&Scene::new(Position::new(givens.clone())).photograph().picture);
    assert_eq!(reading.position().givens(), &givens);
    assert_eq!(reading.cells()[8].doubt, Some(Doubt::BreaksRules));
}

/// A 9 by 9 table in which `text` gives each cell's contents, `#` for a black square.
fn table(text: impl Fn(usize) -> String) -> RgbImage {
    let mut picture = RgbImage::from_pixel(550, 550, Rgb([245; 3]));
    for cell in 0..81 {
        let at = |x: f32, y: f32| {
            Point::new((cell % 9 + 1) as f32 + x, (cell / 9 + 1) as f32 + y) * 50.0
        };
        draw::polygon(
            &mut picture,
            &[at(0.0, 0.0), at(1.0, 0.0), at(1.0, 1.0), at(0.0, 1.0)],
            2.0,
            [20; 3],
        );
        match text(cell).as_str() {
            "#" => draw::rectangle(&mut picture, at(0.0, 0.0), at(1.0, 1.0), [20; 3]),
            text => draw::text_centred(&mut picture, text, at(0.5, 0.5), 32.0, [20; 3]),
        }
    }
    picture
}

#[test]
fn reads_a_grid_ruled_only_with_a_hash_sign() {
    let mut picture = RgbImage::from_pixel(500, 500, Rgb([255; 3]));
    let at = |x: f32, y: f32| Point::new(x + 0.5, y + 0.5) * 50.0;
    for line in [3.0, 6.0] {
        draw::line(&mut picture, at(line, 0.0), at(line, 9.0), 3.0, [220, 150, 50]);
        draw::line(&mut picture, at(0.0, line), at(9.0, line), 3.0, [220, 150, 50]);
    }
    for given in puzzle().filled() {
        let centre = at(given.cell.col() as f32 + 0.5, given.cell.row() as f32 + 0.5);
        draw::text_centred(&mut picture, &given.digit.to_string(), centre, 34.0, [20; 3]);
    }
    assert_reads(&first(&picture), &Position::new(puzzle()));
}

#[test]
fn finds_no_sudoku_where_there_is_none() {
    let scramble = |cell: usize| (cell * cell * 7919 + cell * 31) % 1009;
    let noise = |x: u32, y: u32| {
        Rgb([((x * 7 + y * 1013).wrapping_mul(x + y).wrapping_mul(2_654_435_761) >> 24) as u8; 3])
    };
    // Scrambled tiles of sky, of rippled water, and of the shore between them.
    let tiles = |x: u32, y: u32| match scramble((y / 28 * 12 + x / 28) as usize) % 5 {
        shade @ (0 | 1) => Rgb([150, 190, 230 - 20 * shade as u8]),
        2 if y % 28 < 9 => Rgb([20, 40, 20]),
        _ => Rgb([40, 60, 90].map(|level| level + noise(x / 5, y)[0] / 3)),
    };
    let pictures = [
        RgbImage::from_fn(336, 336, tiles),
        table(|cell| ["#", "", "A", "T", "E", "S", "O", "I"][scramble(cell) % 8].into()),
        table(|cell| (scramble(cell) % 9 + 1).to_string()),
        table(|cell| (scramble(cell) % 90 + 10).to_string()),
        table(|_| String::new()),
        RgbImage::from_fn(400, 300, noise),
        RgbImage::new(0, 0),
        RgbImage::new(1, 1),
        RgbImage::new(5000, 30),
    ];
    for (index, picture) in pictures.iter().enumerate() {
        assert_eq!(read(picture, &Silent).err(), Some(Error::NoGrid), "picture {index}");
    }
    // The table itself is no obstacle.
    assert_eq!(
        first(&table(|cell| PUZZLE[cell..=cell].replace('.', ""))).position().givens(),
        &puzzle()
    );
}

#[test]
fn reads_from_rough_corners_and_refuses_bad_ones() {
    let photo = Scene::new(half_played()).curl(0.5).photograph();
    let [a, b, c, d] = photo.corners.map(|corner| corner + Point::new(9.0, -12.0));
    assert_reads(&read_at(&photo.picture, [c, b, a, d], None, &Silent).unwrap(), &half_played());
    for corners in [
        [a, c, b, d],
        [a; 4],
        [a, b, c, Point::new(f32::NAN, 0.0)],
        [a, b, c, Point::new(-1e9, 1e9)],
    ] {
        assert_eq!(read_at(&photo.picture, corners, None, &Silent).err(), Some(Error::BadCorners));
    }
    assert_eq!(
        read_at(&photo.picture, [a, b, c, d], Some(0), &Silent).err(),
        Some(Error::UnsupportedSize { size: 0 })
    );
}

#[test]
fn the_overlay_follows_a_curved_page() {
    let position = Position::new(puzzle());
    let mut picture =
        Scene::new(position.clone()).turn(120.0).fill(0.6).curl(0.6).photograph().picture;
    first(&picture).draw_solution(&mut picture, &position, &solution());
    let again = first(&picture);
    assert_eq!(again.position().filled(), solution());
    assert_eq!(first(&again.squared_up(&picture, 40)).position().filled(), solution());
}

#[test]
fn stops_when_cancelled() {
    struct Impatient;
    impl Observer for Impatient {
        fn is_cancelled(&self) -> bool {
            true
        }
    }
    let picture = Scene::new(Position::new(puzzle())).photograph().picture;
    assert_eq!(read(&picture, &Impatient).err(), Some(Error::Cancelled));
}

#[test]
fn a_shadow_across_the_page_makes_no_entries() {
    for position in [Position::new(puzzle()), Position::new(solution())] {
        let mut picture = Scene::new(position.clone()).photograph().picture;
        for (_, _, pixel) in picture.enumerate_pixels_mut().filter(|(x, y, _)| x + y > 830) {
            pixel.0 = pixel.0.map(|level| level / 5 * 2);
        }
        assert_reads(&first(&picture), &position);
    }
}

#[test]
fn the_overlay_paints_over_a_digit_that_the_user_corrected() {
    for medium in [Medium::Paper, Medium::DarkApp] {
        let mut picture = Scene::new(half_played()).medium(medium).photograph().picture;
        let mut entries = half_played().entries().clone();
        entries.set(Cell::new(0, 2), 4);
        let corrected = Position::new(puzzle()).with_entries(entries).unwrap();
        first(&picture).draw_solution(&mut picture, &corrected, &solution());
        assert_eq!(first(&picture).position().filled(), solution());
    }
}

#[test]
fn the_overlay_solves_a_grid_with_tall_boxes() {
    let rows: Grid = "1..4.. .5...3 2...6. ..4..1 3..6.. .4...2".parse().unwrap();
    let columns: Vec<u8> = (0..36).map(|cell| rows.digits()[cell % 6 * 6 + cell / 6]).collect();
    let givens = Grid::from_digits(rows.shape().transposed(), columns).unwrap();
    let mut picture = Scene::new(Position::new(givens)).photograph().picture;
    let reading = first(&picture);
    let (Outcome::Unique(solution) | Outcome::Multiple(solution, _)) =
        reading.position().givens().solve()
    else {
        panic!("no solution")
    };
    reading.draw_solution(&mut picture, reading.position(), &solution);
    assert_eq!(first(&picture).position().filled(), solution);
}

/// The puzzle seen straight on: its cells are 50 pixels wide, from (175, 75).
fn flat_page() -> RgbImage {
    Scene::new(Position::new(puzzle()))
        .fill(0.75)
        .turn(0.0)
        .tilt(0.0)
        .curl(0.0)
        .photograph()
        .picture
}

#[track_caller]
fn assert_reads_all_but(reading: &Reading, hidden: &[Cell]) {
    for (cell, read) in Shape::CLASSIC.cells().zip(reading.cells()) {
        assert!(read.digit == puzzle().get(cell) || read.doubt.is_some(), "{cell}");
        assert!(read.doubt == Some(Doubt::Hidden) || !hidden.contains(&cell), "{cell}");
    }
    assert!(reading.doubtful().len() <= 2 * hidden.len());
}

#[test]
fn reads_what_is_left_of_a_cropped_grid_or_says_that_it_is_cut_off() {
    let cropped = |width| imageops::crop_imm(&flat_page(), 0, 0, width, 600).to_image();
    let last_column: Vec<Cell> = (0..9).map(|row| Cell::new(row, 8)).collect();
    assert_reads_all_but(&first(&cropped(568)), &last_column);
    assert_eq!(read(&cropped(440), &Silent).err(), Some(Error::CutOff));
}

#[test]
fn reads_round_a_thumb() {
    let tip = [Cell::new(3, 0), Cell::new(4, 0), Cell::new(4, 1), Cell::new(5, 0)].to_vec();
    let edge = (0..9).map(|row| Cell::new(row, 0)).collect();
    for (from, to, hidden) in
        [((0.0, 300.0), (200.0, 300.0), tip), ((170.0, 0.0), (170.0, 600.0), edge)]
    {
        let mut picture = flat_page();
        let [from, to] = [from, to].map(|(x, y)| Point::new(x, y));
        draw::line(&mut picture, from, to, 150.0, [205, 150, 125]);
        assert_reads_all_but(&first(&picture), &hidden);
    }
}

#[test]
fn reads_a_grid_full_of_clashes() {
    let digits: Vec<u8> = (0..81).map(|cell| [1, 0, 5, 0, 8, 3, 0][cell % 7]).collect();
    let position = Position::new(Grid::from_digits(Shape::CLASSIC, digits).unwrap());
    assert_reads(&first(&Scene::new(position.clone()).photograph().picture), &position);
}

/// A screenshot with cells of 60 pixels, in which `cell` draws each one around its middle.
fn screen(grid: &Grid, cell: impl Fn(&mut RgbImage, Point, Cell)) -> RgbImage {
    let side = 60 * (grid.size() as u32 + 1);
    let mut picture = RgbImage::from_pixel(side, side, Rgb([255; 3]));
    for at in grid.shape().cells() {
        cell(&mut picture, Point::new(at.col() as f32 + 1.0, at.row() as f32 + 1.0) * 60.0, at);
    }
    picture
}

fn frame(picture: &mut RgbImage, centre: Point, reach: f32) {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    draw::polygon(picture, &corners.map(|(x, y)| centre + Point::new(x, y) * reach), 2.0, [90; 3]);
}

fn write(picture: &mut RgbImage, centre: Point, digit: u8, size: f32, grey: u8) {
    if digit != 0 {
        draw::text_centred(picture, &digit.to_string(), centre, size, [grey; 3]);
    }
}

#[test]
fn reads_very_small_type_and_cells_with_frames_of_their_own() {
    for (reaches, size) in [(&[30.0][..], 18.0), (&[28.0, 22.0], 34.0)] {
        let picture = screen(&puzzle(), |picture, centre, cell| {
            reaches.iter().for_each(|&reach| frame(picture, centre, reach));
            write(picture, centre, puzzle().get(cell), size, 0);
        });
        assert_reads(&first(&picture), &Position::new(puzzle()));
    }
}

#[test]
fn the_givens_of_a_finished_grid_may_be_the_fainter_digits() {
    let seventeen: Grid = ".......1. 4........ .2....... ....5.4.7 ..8...3.. ..1.9.... \
        3..4..2.. .5.1..... ...8.6..."
        .parse()
        .unwrap();
    let solution = seventeen.solve().solution().unwrap().clone();
    let picture = screen(&solution, |picture, centre, cell| {
        frame(picture, centre, 30.0);
        write(
            picture,
            centre,
            solution.get(cell),
            40.0,
            if seventeen.get(cell) == 0 { 0 } else { 130 },
        );
    });
    assert_eq!(first(&picture).position().givens(), &seventeen);
}
