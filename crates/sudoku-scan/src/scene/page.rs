//! The page or screen, lying flat.

use image::{Rgb, RgbImage};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use unpuzzle_sudoku::{Cell, Position, symbol_of_digit};
use unpuzzle_vision::{Point, draw};

use super::pen;
use super::setting::Medium;

/// Around the grid, as a share of its side.
const MARGIN: f32 = 0.2;
/// Paper is drawn this many times as fine as the photo shows it, since the camera blurs it.
const OVERSAMPLING: f32 = 1.3;
/// The font's digits are this many ems high.
const DIGIT_EMS: f32 = 0.73;
// The layout, in cells.
const HEAVY_LINE: f32 = 0.06;
const THIN_LINE: f32 = 0.022;
const DIGIT_HEIGHT: f32 = 0.56;
const MARK_HEIGHT: f32 = 0.19;
const MARK_PITCH: f32 = 0.3;
// The print around the grid, in ninths of its side.
const TITLE_SIZE: f32 = 0.85;
const TITLE_RISE: f32 = 0.45;
const CAPTION_SIZE: f32 = 0.33;
const CAPTION_DROPS: [f32; 2] = [0.6, 1.05];
/// How much taller than print a written digit is.
const WRITTEN_SIZES: std::ops::Range<f32> = 1.0..1.25;
/// How far it slips across and down, as shares of its height.
const SLIP: (f32, f32) = (0.1, 0.08);

pub(super) struct Page {
    pub picture: RgbImage,
    /// The grid's side in the page's pixels. The grid is in the middle.
    pub grid: f32,
    cell: f32,
    medium: Medium,
    colours: Colours,
}

struct Colours {
    ground: [u8; 3],
    highlight: [u8; 3],
    print: [u8; 3],
    rule: [u8; 3],
    entry: [u8; 3],
}

impl Colours {
    fn of(medium: Medium) -> Self {
        let [ground, highlight, print, rule, entry] = match medium {
            Medium::Paper => {
                [[238, 234, 222], [238, 234, 222], [38, 36, 38], [95, 92, 92], [45, 65, 150]]
            }
            Medium::App => {
                [[255, 255, 255], [224, 234, 246], [45, 55, 70], [195, 202, 214], [40, 100, 220]]
            }
            Medium::DarkApp => {
                [[22, 24, 30], [44, 52, 70], [225, 228, 234], [66, 70, 82], [100, 165, 255]]
            }
        };
        Self { ground, highlight, print, rule, entry }
    }
}

/// `grid_pixels` is how large the grid will be in the photo.
pub(super) fn draw(
    position: &Position,
    medium: Medium,
    grid_pixels: f32,
    random: &mut ChaCha8Rng,
) -> Page {
    let grid = if medium == Medium::Paper { OVERSAMPLING * grid_pixels } else { grid_pixels };
    let (side, colours) = ((grid * (1.0 + 2.0 * MARGIN)).ceil() as u32, Colours::of(medium));
    let picture = RgbImage::from_pixel(side, side, Rgb(colours.ground));
    let mut page =
        Page { picture, grid, cell: grid / position.shape().size() as f32, medium, colours };
    page.surroundings(position.shape().size());
    page.rules(position);
    page.digits(position, random);
    page
}

impl Page {
    /// The point `x` cells across and `y` cells down from the grid's corner.
    fn at(&self, x: f32, y: f32) -> Point {
        let margin = (self.picture.width() as f32 - self.grid) / 2.0;
        Point::new(margin + x * self.cell, margin + y * self.cell)
    }

    fn surroundings(&mut self, size: usize) {
        let (end, em) = (size as f32, self.grid / 9.0);
        let (top_left, bottom_left) = (self.at(0.0, 0.0), self.at(0.0, end));
        draw::text(
            &mut self.picture,
            "Sudoku",
            top_left - Point::new(0.0, TITLE_RISE * em),
            TITLE_SIZE * em,
            self.colours.print,
        );
        if self.medium == Medium::Paper {
            let words = [
                "Fill the grid so that every row, every column and every",
                "box holds each digit exactly once.",
            ];
            for (line, drop) in words.into_iter().zip(CAPTION_DROPS) {
                draw::text(
                    &mut self.picture,
                    line,
                    bottom_left + Point::new(0.0, drop * em),
                    CAPTION_SIZE * em,
                    self.colours.print,
                );
            }
            return;
        }
        let (from, to) = (self.at(0.0, 1.0), self.at(end, 2.0));
        draw::rectangle(&mut self.picture, from, to, self.colours.highlight);
        for digit in 1..=size {
            let centre = self.at(digit as f32 - 0.5, end) + Point::new(0.0, em);
            draw::text_centred(
                &mut self.picture,
                &digit.to_string(),
                centre,
                TITLE_SIZE * em,
                self.colours.entry,
            );
        }
    }

    fn rules(&mut self, position: &Position) {
        let shape = position.shape();
        let end = shape.size() as f32;
        for heavy in [false, true] {
            let (width, colour) = if heavy {
                (HEAVY_LINE, self.colours.print)
            } else {
                (THIN_LINE, self.colours.rule)
            };
            for line in 0..=shape.size() {
                let place = line as f32;
                let across = (shape.box_rows(), self.at(0.0, place), self.at(end, place));
                let down = (shape.box_cols(), self.at(place, 0.0), self.at(place, end));
                for (_, from, to) in
                    [across, down].into_iter().filter(|(period, ..)| (line % period == 0) == heavy)
                {
                    draw::line(&mut self.picture, from, to, width * self.cell, colour);
                }
            }
        }
    }

    fn digits(&mut self, position: &Position, random: &mut ChaCha8Rng) {
        for given in position.givens().filled() {
            self.typeset(given.digit, self.centre(given.cell), DIGIT_HEIGHT, self.colours.print);
        }
        for entry in position.entries().filled() {
            self.enter(entry.digit, self.centre(entry.cell), DIGIT_HEIGHT, random);
        }
        let filled = position.filled();
        let marked = position.shape().cells().zip(position.candidates().unwrap_or_default());
        for (cell, marks) in marked.filter(|&(cell, _)| filled.get(cell) == 0) {
            for digit in (1..=9).filter(|&digit| marks.contains(digit)) {
                let slot =
                    Point::new(f32::from((digit - 1) % 3) - 1.0, f32::from((digit - 1) / 3) - 1.0);
                self.enter(
                    digit,
                    self.centre(cell) + slot * (MARK_PITCH * self.cell),
                    MARK_HEIGHT,
                    random,
                );
            }
        }
    }

    fn centre(&self, cell: Cell) -> Point {
        self.at(cell.col() as f32 + 0.5, cell.row() as f32 + 0.5)
    }

    /// `height` is in cells.
    fn typeset(&mut self, digit: u8, centre: Point, height: f32, colour: [u8; 3]) {
        let em = height * self.cell / DIGIT_EMS;
        draw::text_centred(
            &mut self.picture,
            &symbol_of_digit(digit).to_string(),
            centre,
            em,
            colour,
        );
    }

    fn enter(&mut self, digit: u8, centre: Point, height: f32, random: &mut ChaCha8Rng) {
        if self.medium != Medium::Paper {
            return self.typeset(digit, centre, height, self.colours.entry);
        }
        let height = height * self.cell * random.random_range(WRITTEN_SIZES);
        let slip =
            Point::new(random.random_range(-SLIP.0..SLIP.0), random.random_range(-SLIP.1..SLIP.1))
                * height;
        pen::write(&mut self.picture, digit, centre + slip, height, self.colours.entry, random);
    }
}
