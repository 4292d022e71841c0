//! One ruled square, from its cells' looks to a reading.

use image::RgbImage;
use unpuzzle_sudoku::{Grid, Outcome, Shape};
use unpuzzle_vision::Observer;
use unpuzzle_vision::stats::{mean, quantile};

use crate::digits::classify::{Guess, classify, look_again, upright_turn};
use crate::digits::rectify::Cells;
use crate::digits::style::Style;
use crate::entries::{self, repeated_print, stray_marks};
use crate::locate::ruling::Ruling;
use crate::mesh::Turn;
use crate::plausibility::{plausibility, solve};
use crate::pyramid::Pyramid;
use crate::reading::{Doubt, Reading};
use crate::{reconcile, stages, sudoku_or_not};

/// Digits lower than this share of a cell look like pencil marks, unless all of a grid's digits
/// are.
const SMALL_TYPE: f32 = 0.38;
const USUAL_TYPE: f32 = 0.5;
/// Type lower than this share of a cell is magnified no further.
const SMALLEST_TYPE: f32 = 0.2;
/// The rank of the taller digits among all, and how many it takes to tell their height.
const TALL_RANK: f32 = 0.75;
const FEWEST_DIGITS: usize = 3;
/// A cell that is this likely to be blank has no style to measure.
const PLAINLY_BLANK: f32 = 0.99;
/// A mark stands in the middle of its cell if it is within this many cells of it, and has this
/// share of the strongest marks' contrast.
const CENTRED: f32 = 0.06;
const STRONG: f32 = 0.6;

/// A ruled square, stood upright, and what each of its cells looks like.
pub(crate) struct Sighting {
    pub ruling: Ruling,
    cells: Cells,
    guesses: Vec<Guess>,
    styles: Vec<Style>,
    /// For each cell, whether it is missing from a grid that is not whole.
    hidden: Vec<bool>,
}

impl Sighting {
    /// `None` if the square is only texture, which is found out before the network is run.
    pub fn if_on_paper(photo: &RgbImage, pyramid: &Pyramid, ruling: Ruling) -> Option<Self> {
        let cells = Cells::cut(pyramid, &ruling.mesh, 1.0 / ruling.tile);
        let unmistakable = ruling.boxes == Some(Shape::CLASSIC);
        (unmistakable || sudoku_or_not::has_paper(&cells))
            .then(|| Self::of_cells(photo, ruling, cells).righted(photo, pyramid))
    }

    pub fn of(photo: &RgbImage, pyramid: &Pyramid, ruling: Ruling) -> Self {
        Self::as_it_lies(photo, pyramid, ruling, 1.0).righted(photo, pyramid)
    }

    /// Upright, and with its digits at a usual size.
    fn righted(self, photo: &RgbImage, pyramid: &Pyramid) -> Self {
        let mut sighting = self;
        let turn = upright_turn(&sighting.cells, &sighting.guesses);
        if turn != Turn::NONE {
            sighting = Self::as_it_lies(photo, pyramid, sighting.ruling.turned(turn), 1.0);
        }
        if let Some(height) = sighting.type_height(photo).filter(|&height| height < SMALL_TYPE) {
            sighting = Self::as_it_lies(
                photo,
                pyramid,
                sighting.ruling,
                USUAL_TYPE / height.max(SMALLEST_TYPE),
            );
        }
        if !sighting.ruling.is_whole {
            sighting.hidden = sighting.ruling.hidden(pyramid);
            let hidden = sighting.guesses.iter_mut().zip(&sighting.hidden);
            hidden
                .filter(|(_, is_hidden)| **is_hidden)
                .for_each(|(guess, _)| *guess = Guess::BLANK);
        }
        sighting
    }

    fn as_it_lies(photo: &RgbImage, pyramid: &Pyramid, ruling: Ruling, zoom: f32) -> Self {
        let cells = Cells::cut(pyramid, &ruling.mesh, zoom / ruling.tile);
        Self::of_cells(photo, ruling, cells)
    }

    fn of_cells(photo: &RgbImage, ruling: Ruling, cells: Cells) -> Self {
        let guesses = classify(&cells);
        let style = |(cell, guess): (usize, &Guess)| match guess.probabilities[0] {
            PLAINLY_BLANK.. => Style::of_blank(photo, cells.quads[cell]),
            _ => Style::of(photo, cells.quads[cell], &cells.inputs[cell], cells.contrasts[cell]),
        };
        Self {
            ruling,
            styles: guesses.iter().enumerate().map(style).collect(),
            guesses,
            cells,
            hidden: Vec::new(),
        }
    }

    /// That of the taller digits, in cells. Where all are so small that the network takes them for
    /// pencil marks, it is that of the strong marks that stand in the middle of their cells.
    fn type_height(&self, photo: &RgbImage) -> Option<f32> {
        let of_taller = |heights: Vec<f32>| {
            (heights.len() >= FEWEST_DIGITS).then(|| quantile(heights, TALL_RANK))
        };
        let digits = self.guesses.iter().zip(&self.styles).filter(|(guess, _)| guess.is_marked());
        of_taller(digits.map(|(_, style)| style.height).collect()).or_else(|| {
            let Cells { inputs, contrasts, quads, .. } = &self.cells;
            let strongest = quantile(contrasts.iter().copied(), 1.0);
            let marks = (0..inputs.len())
                .filter(|&cell| contrasts[cell] > STRONG * strongest)
                .map(|cell| Style::of(photo, quads[cell], &inputs[cell], contrasts[cell]));
            let centred = marks.filter(|style| (style.level - 0.5).abs() < CENTRED);
            of_taller(centred.map(|style| style.height).collect())
        })
    }

    fn shape(&self) -> Option<Shape> {
        self.ruling.boxes.or_else(|| Shape::of_size(self.ruling.mesh.size()).ok())
    }

    pub fn is_sudoku(&self) -> bool {
        match self.shape() {
            Some(shape) if shape.size() > 9 => sudoku_or_not::is_large_sudoku(&self.guesses),
            Some(shape) => {
                sudoku_or_not::is_sudoku(shape, &self.guesses, self.ruling.boxes.is_some())
            }
            None => false,
        }
    }

    /// The mean probability of each cell's likeliest reading.
    pub fn clarity(&self) -> f32 {
        mean(self.guesses.iter().map(Guess::clarity))
    }

    /// How many cells hold a digit that is plain to see.
    pub fn clear_digits(&self) -> usize {
        self.guesses.iter().filter(|guess| guess.is_marked() && guess.is_plain()).count()
    }

    /// The share of the cells that are missing.
    pub fn hidden_share(&self) -> f32 {
        mean(self.hidden.iter().map(|&is_hidden| f32::from(is_hidden)))
    }

    pub fn reading(&self, pyramid: &Pyramid) -> Option<Reading> {
        let (shape, mut guesses) = (self.shape()?, self.guesses.clone());
        look_again(&self.cells, &mut guesses);
        guesses.iter_mut().for_each(|guess| guess.limit_to(shape.size()));
        repeated_print::clear_of_handwriting(&self.cells.inputs, &mut guesses);
        let entry_odds = entries::odds(&guesses, &self.styles, |digits| {
            Grid::from_digits(shape, digits).map_or(f32::MIN, |givens| plausibility(&givens))
        });
        stray_marks::discount_odd_marks(&self.cells, &entry_odds, &mut guesses);
        let mut cells = reconcile::reconcile(shape, &guesses, &entry_odds);
        let givens = cells.iter().map(|cell| if cell.entry { 0 } else { cell.digit });
        let givens = Grid::from_digits(shape, givens.collect::<Vec<u8>>()).ok()?;
        let mut hidden = self.hidden.clone();
        // A covered cell of a whole grid matters only if a digit seems to be missing or wrong.
        if self.ruling.is_whole && !matches!(solve(&givens), Outcome::Unique(_)) {
            hidden = self.ruling.hidden(pyramid);
        }
        // A grid that has no cell lines at all is not covered.
        if 2 * hidden.iter().filter(|&&is_hidden| is_hidden).count() < hidden.len() {
            for (cell, _) in cells.iter_mut().zip(hidden).filter(|(_, is_hidden)| *is_hidden) {
                (cell.confidence, cell.doubt) = (0.0, Some(Doubt::Hidden));
            }
        }
        Reading::new(shape, cells, self.ruling.mesh.clone())
    }

    pub fn show(&self, photo: &RgbImage, reading: &Reading, observer: &dyn Observer) {
        observer.show("rectify", || stages::rectified(photo, reading));
        observer.show("classify", || stages::classified(&self.cells, &self.guesses));
        observer.show("reconcile", || stages::reconciled(photo, reading));
    }
}
