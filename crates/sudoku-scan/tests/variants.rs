//! Variants, large grids and pencil marks, on pictures that are drawn here.

use image::imageops;
use unpuzzle_sudoku::variant::{Cage, Diagonal, Outcome, Rules, Sudoku};
use unpuzzle_sudoku::{Cell, Digits, Grid, Position, Shape, Solver, symbol_of_digit};
use unpuzzle_sudoku_scan::scene::{Medium, Scene};
use unpuzzle_sudoku_scan::{Error, Reading, Warning, read, read_any};
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::{Homography, Point, Rgb, RgbImage, Silent, draw};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const REGIONS: &str = "AAABBBBCC AAABBBCCC AADBBECCC ADDDEEEFC DDDEEEFFF DDGEEFFFF \
    GGGHHHFII GGHHHHIII GGGHHIIII";
const CAGES: &str = "aabbcdeef ghiicdjkf ghllmmjkn oopqqrrsn tupvwwxsy tuzvABxCy \
    DDzEABFCG HIIEJJFKG HLLMMNNKK";
const BLACK: [u8; 3] = [20; 3];
const GREY: [u8; 3] = [200; 3];

fn puzzle() -> Grid {
    PUZZLE.parse().unwrap()
}

fn letters(text: &str) -> Vec<char> {
    text.split_whitespace().flat_map(str::chars).collect()
}

/// A flat page with a margin of one and a half cells. Lengths are in cells.
struct Page {
    picture: RgbImage,
    shape: Shape,
    pixels: f32,
}

impl Page {
    fn new(size: usize, pixels: f32) -> Self {
        let side = ((size + 3) as f32 * pixels) as u32;
        let picture = RgbImage::from_pixel(side, side, Rgb([250; 3]));
        Self { picture, shape: Shape::of_size(size).unwrap(), pixels }
    }

    fn at(&self, (x, y): (f32, f32)) -> Point {
        Point::new(x + 1.5, y + 1.5) * self.pixels
    }

    fn line(&mut self, from: (f32, f32), to: (f32, f32), width: f32, colour: [u8; 3]) {
        let (from, to) = (self.at(from), self.at(to));
        draw::line(&mut self.picture, from, to, width * self.pixels, colour);
    }

    fn text(&mut self, text: &str, centre: (f32, f32), size: f32) {
        let centre = self.at(centre);
        draw::text_centred(&mut self.picture, text, centre, size * self.pixels, BLACK);
    }

    fn shade(mut self, colour: impl Fn(Cell) -> Option<[u8; 3]>) -> Self {
        for (cell, colour) in self.shape.cells().filter_map(|cell| Some((cell, colour(cell)?))) {
            let (from, to) = (self.at(place(cell, 0.0, 0.0)), self.at(place(cell, 1.0, 1.0)));
            draw::rectangle(&mut self.picture, from, to, colour);
        }
        self
    }

    /// Heavy lines run between cells whose `region` differs.
    fn ruled<T: PartialEq>(mut self, region: impl Fn(Cell) -> T) -> Self {
        for cell in self.shape.cells() {
            for (down, right) in [(1, 0), (0, 1)] {
                let next = Cell::new(cell.row() + down, cell.col() + right);
                let is_wall = !self.shape.contains(next) || region(next) != region(cell);
                let from = place(cell, right as f32, down as f32);
                self.line(from, place(cell, 1.0, 1.0), if is_wall { 0.06 } else { 0.02 }, BLACK);
            }
        }
        let end = self.shape.size() as f32;
        self.line((0.0, 0.0), (end, 0.0), 0.06, BLACK);
        self.line((0.0, 0.0), (0.0, end), 0.06, BLACK);
        self
    }

    fn boxed(self) -> Self {
        let shape = self.shape;
        self.ruled(|cell| (cell.row() / shape.box_rows(), cell.col() / shape.box_cols()))
    }

    fn with_digits(mut self, digits: &[u8], symbol: impl Fn(u8) -> String) -> Self {
        for (cell, &digit) in self.shape.cells().zip(digits).filter(|(_, digit)| **digit != 0) {
            self.text(&symbol(digit), place(cell, 0.5, 0.5), 0.6);
        }
        self
    }

    fn with_givens(self, givens: &[u8]) -> Self {
        self.with_digits(givens, |digit| digit.to_string())
    }

    fn with_outlines(mut self, cages: &[Cage]) -> Self {
        for (cage, &cell) in
            cages.iter().flat_map(|cage| cage.cells.iter().map(move |cell| (cage, cell)))
        {
            for (x, y) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
                if cage.cells.iter().any(|&other| place(other, 0.0, 0.0) == place(cell, x, y)) {
                    continue;
                }
                let at =
                    |along: f32| place(cell, 0.5 + 0.4 * x + along * y, 0.5 + 0.4 * y + along * x);
                for dash in [-0.4, -0.22, -0.04, 0.14, 0.32] {
                    self.line(at(dash), at(dash + 0.08), 0.02, [70; 3]);
                }
            }
        }
        self
    }

    fn with_sums(mut self, cages: &[Cage]) -> Self {
        for cage in cages {
            let start = self.at(place(cage.cells[0], 0.14, 0.31));
            let sum = cage.sum.unwrap().to_string();
            draw::text(&mut self.picture, &sum, start, 0.23 * self.pixels, BLACK);
        }
        self
    }

    /// In perspective, a little blurred and unevenly lit.
    fn photographed(&self) -> RgbImage {
        let side = self.picture.width();
        let [flat, seen] = [
            [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
            [[0.07, 0.02], [0.96, 0.06], [1.02, 0.97], [-0.03, 0.95]],
        ]
        .map(|corners| corners.map(|corner| Point::from(corner) * side as f32));
        let page_from_photo = Homography::fit(&seen, &flat).unwrap();
        RgbImage::from_fn(side, side, |x, y| {
            let colour =
                sample_rgb(&self.picture, page_from_photo.apply(Point::new(x as f32, y as f32)));
            Rgb(colour.map(|level| (20.0 + level * (0.6 + 0.25 * x as f32 / side as f32)) as u8))
        })
    }
}

fn place(cell: Cell, x: f32, y: f32) -> (f32, f32) {
    (cell.col() as f32 + x, cell.row() as f32 + y)
}

fn first(picture: &RgbImage) -> Reading {
    read_any(picture, &Silent).unwrap().remove(0)
}

fn rules(set: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::default();
    set(&mut rules);
    rules
}

/// A puzzle with these rules: a few digits of a solution, and more until it is the only one.
fn proper(size: usize, rules: Rules, first_step: usize) -> Sudoku {
    let mut sudoku = Sudoku::new(Grid::empty(Shape::of_size(size).unwrap()).into(), rules).unwrap();
    let (Outcome::Unique(solution) | Outcome::Multiple(solution, _)) = sudoku.solve(&Solver::new())
    else {
        panic!("the rules allow no solution")
    };
    solution.filled().skip(1).step_by(first_step).for_each(|given| sudoku.correct(given).unwrap());
    while let Some(&cell) = sudoku.solve(&Solver::new()).differing_cells().first() {
        sudoku.correct(solution.filled().find(|given| given.cell == cell).unwrap()).unwrap();
    }
    sudoku
}

fn cages() -> Vec<Cage> {
    let (names, solution) = (letters(CAGES), puzzle().solve().solution().unwrap().clone());
    let firsts = (0..81).filter(|&at| !names[..at].contains(&names[at]));
    let cage = |first: usize| {
        let digits = || solution.filled().zip(&names).filter(|(_, name)| **name == names[first]);
        let sum: u32 = digits().map(|(digit, _)| u32::from(digit.digit)).sum();
        Cage::new(sum, digits().map(|(digit, _)| digit.cell))
    };
    firsts.map(cage).collect()
}

#[track_caller]
fn assert_reads(picture: &RgbImage, sudoku: &Sudoku) {
    let reading = first(picture);
    assert_eq!(reading.sudoku(), sudoku);
    assert_eq!(reading.warnings(), []);
}

#[test]
fn reads_regions_by_their_walls_or_their_colours() {
    let names = letters(REGIONS);
    let sudoku = proper(9, rules(|rules| rules.set_regions(&names)), 4);
    let region = |cell: Cell| names[cell.row() * 9 + cell.col()] as u8 - b'A';
    let walled = Page::new(9, 44.0).ruled(region).with_givens(sudoku.givens().digits());
    assert_reads(&walled.photographed(), &sudoku);
    let colour = |cell| Some([190 + 30 * (region(cell) % 3), 190 + 30 * (region(cell) / 3), 215]);
    let coloured =
        Page::new(9, 44.0).shade(colour).ruled(|_| ()).with_givens(sudoku.givens().digits());
    assert_reads(&coloured.picture, &sudoku);
    assert_eq!(read(&walled.picture, &Silent).err(), Some(Error::Variant));
}

#[test]
fn reads_cages_any_way_up_and_in_a_dark_theme() {
    let sudoku = proper(9, rules(|rules| rules.cages = cages()), 81);
    let page = Page::new(9, 64.0).boxed().with_outlines(&cages()).with_sums(&cages());
    let mut page = page.with_givens(sudoku.givens().digits());
    assert_reads(&imageops::rotate90(&page.photographed()), &sudoku);
    imageops::invert(&mut page.picture);
    assert_reads(&page.picture, &sudoku);
}

#[test]
fn reads_coloured_cages_and_cages_that_leave_cells_out() {
    let sudoku = proper(9, rules(|rules| rules.cages = cages()), 81);
    let colour = |cell: Cell| {
        let cage = cages().iter().position(|cage| cage.cells.contains(&cell))? as u8;
        Some([170 + 40 * (cage % 3), 170 + 40 * (cage / 3 % 3), 170 + 20 * (cage / 9)])
    };
    let coloured = Page::new(9, 64.0).shade(colour).boxed().with_sums(&cages());
    assert_reads(&coloured.with_givens(sudoku.givens().digits()).picture, &sudoku);

    let few: Vec<Cage> = cages().into_iter().step_by(4).collect();
    let sudoku = proper(9, rules(|rules| rules.cages = few.clone()), 5);
    let page = Page::new(9, 64.0).boxed().with_outlines(&few).with_sums(&few);
    assert_reads(&page.with_givens(sudoku.givens().digits()).picture, &sudoku);
}

#[test]
fn a_sum_that_does_not_add_up_is_not_passed_in_silence() {
    let mut misprinted = cages();
    misprinted[0].sum = Some(11);
    let page = Page::new(9, 64.0).boxed().with_outlines(&misprinted).with_sums(&misprinted);
    assert_eq!(first(&page.picture).warnings(), [Warning::DoubtfulRules]);
}

#[test]
fn reads_diagonals_and_windows() {
    let page = |sudoku: &Sudoku, shaded: fn(usize, usize) -> bool| {
        let page =
            Page::new(9, 44.0).shade(|cell| shaded(cell.row(), cell.col()).then_some([215; 3]));
        page.boxed().with_givens(sudoku.givens().digits())
    };
    let x = proper(9, rules(|rules| rules.diagonals = true), 4);
    assert_reads(&page(&x, |row, col| row == col || row + col == 8).photographed(), &x);
    let windoku = proper(9, rules(|rules| rules.windoku = true), 4);
    assert_reads(&page(&windoku, |row, col| row % 4 > 0 && col % 4 > 0).photographed(), &windoku);

    let rising = proper(9, rules(|rules| rules.diagonal = Some(Diagonal::Rising)), 4);
    let mut ruled = Page::new(9, 44.0).boxed();
    ruled.line((0.0, 9.0), (9.0, 0.0), 0.025, [130, 170, 230]);
    assert_reads(&ruled.with_givens(rising.givens().digits()).picture, &rising);
}

#[test]
fn marks_that_are_not_understood_give_a_warning_and_no_classic_reading() {
    let mut open = puzzle();
    Shape::CLASSIC.cells().step_by(4).for_each(|cell| open.set(cell, 0));
    let marked = |mark: &dyn Fn(&mut Page)| {
        let mut page = Page::new(9, 44.0);
        mark(&mut page);
        page.boxed().with_givens(open.digits())
    };
    let dots = marked(&|page| {
        for at in [(3.0, 0.5), (4.5, 2.0), (7.0, 3.5), (2.5, 7.0)] {
            page.line(at, at, 0.24, BLACK);
        }
    });
    let thermometer = marked(&|page| page.line((5.5, 0.5), (8.5, 0.5), 0.25, GREY));
    let circles = marked(&|page| {
        for at in [(2.5, 0.5), (7.5, 1.5), (2.5, 4.5), (4.5, 6.5)] {
            page.line(at, at, 0.8, GREY);
        }
    });
    let sandwich = marked(&|page| {
        for line in [0.5, 2.5, 3.5, 7.5] {
            page.text("12", (line, -0.5), 0.5);
            page.text("7", (-0.5, line), 0.5);
        }
    });
    let mut lopsided = letters(REGIONS);
    lopsided[3] = 'A';
    let walls = Page::new(9, 44.0).ruled(|cell| lopsided[cell.row() * 9 + cell.col()]);
    for (page, warning) in [
        (dots, Warning::MarksBetweenCells),
        (thermometer, Warning::MarksBetweenCells),
        (circles, Warning::ShadedCells),
        (sandwich, Warning::CluesOutside),
        (marked(&|_| ()).with_outlines(&cages()), Warning::UnreadCages),
        (walls.with_givens(open.digits()), Warning::UnreadWalls),
    ] {
        assert_eq!(first(&page.picture).warnings(), [warning]);
        assert_eq!(read(&page.picture, &Silent).err(), Some(Error::Variant));
    }
    assert_reads(&marked(&|_| ()).photographed(), &open.clone().into());
}

#[test]
fn reads_large_grids_in_numbers_and_in_letters() {
    let numbers = |digit: u8| digit.to_string();
    let capitals = |digit: u8| symbol_of_digit(digit).to_string();
    let from_zero = |digit: u8| format!("{:x}", digit % 16);
    for (size, symbol) in
        [(12, &capitals as &dyn Fn(u8) -> String), (16, &numbers), (16, &from_zero)]
    {
        let shape = Shape::of_size(size).unwrap();
        let digit = |cell: Cell| {
            let shift = cell.row() * shape.box_cols() + cell.row() / shape.box_rows();
            if (cell.row() * 5 + cell.col() * 3) % 7 < 5 {
                (shift + cell.col()) % size + 1
            } else {
                0
            }
        };
        let digits: Vec<u8> = shape.cells().map(|cell| digit(cell) as u8).collect();
        let page = Page::new(size, 36.0).boxed().with_digits(&digits, symbol);
        let reading = read(&page.photographed(), &Silent).unwrap().remove(0);
        assert_eq!(reading.position().givens().digits(), digits);
        assert_eq!(reading.starts_at_zero(), symbol(size as u8) == "0");
    }
}

#[test]
fn reads_typed_pencil_marks_and_misreads_no_written_ones() {
    let marks = Sudoku::from(puzzle()).plain_candidates();
    let position = Position::new(puzzle()).with_candidates(marks.clone()).unwrap();
    let read_on = |medium| {
        first(&Scene::new(position.clone()).medium(medium).size(800, 800).photograph().picture)
    };
    for medium in [Medium::App, Medium::DarkApp] {
        assert_eq!(read_on(medium).sudoku().candidates(), Some(&marks[..]));
    }
    let written = read_on(Medium::Paper);
    for (read, truth) in written.sudoku().candidates().unwrap_or_default().iter().zip(&marks) {
        assert!(read == truth || *read == Digits::NONE, "{read:?} is not {truth:?}");
    }
}
