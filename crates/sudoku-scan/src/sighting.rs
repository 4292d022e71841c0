//! One ruled square, from its cells' looks to a reading.

use image::RgbImage;
use unpuzzle_sudoku::Shape;
use unpuzzle_vision::Observer;
use unpuzzle_vision::stats::{mean, quantile};

use crate::classify::{Guess, classify, look_again, upright_turn};
use crate::grey::Pyramid;
use crate::locate::Ruling;
use crate::mesh::Turn;
use crate::rectify::Cells;
use crate::style::Style;
use crate::{Reading, habits, reconcile, split, stages, twins, verify};

/// Digits lower than this share of a cell look like pencil marks, unless all of a grid's digits
/// are.
const SMALL_TYPE: f32 = 0.38;
const USUAL_TYPE: f32 = 0.5;

/// A ruled square, stood upright, and what each of its cells looks like.
pub(crate) struct Sighting {
    pub ruling: Ruling,
    cells: Cells,
    guesses: Vec<Guess>,
    styles: Vec<Style>,
}

impl Sighting {
    /// `None` if the square is only texture, which is found out before the network is run.
    pub fn if_on_paper(photo: &RgbImage, pyramid: &Pyramid, ruling: Ruling) -> Option<Self> {
        let cells = Cells::cut(pyramid, &ruling.mesh, 1.0);
        let unmistakable = ruling.boxes == Some(Shape::CLASSIC);
        (unmistakable || verify::has_paper(&cells))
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
        if let Some(height) = sighting.type_height().filter(|&height| height < SMALL_TYPE) {
            sighting =
                Self::as_it_lies(photo, pyramid, sighting.ruling, USUAL_TYPE / height.max(0.3));
        }
        sighting
    }

    fn as_it_lies(photo: &RgbImage, pyramid: &Pyramid, ruling: Ruling, zoom: f32) -> Self {
        let cells = Cells::cut(pyramid, &ruling.mesh, zoom);
        Self::of_cells(photo, ruling, cells)
    }

    fn of_cells(photo: &RgbImage, ruling: Ruling, cells: Cells) -> Self {
        let guesses = classify(&cells);
        let style = |(cell, guess): (usize, &Guess)| match guess.probabilities[0] {
            0.99.. => Style::of_blank(photo, cells.quads[cell]),
            _ => Style::of(photo, cells.quads[cell], &cells.inputs[cell], cells.contrasts[cell]),
        };
        Self { ruling, styles: guesses.iter().enumerate().map(style).collect(), guesses, cells }
    }

    /// That of the taller digits, in cells.
    fn type_height(&self) -> Option<f32> {
        let digits = self.guesses.iter().zip(&self.styles).filter(|(guess, _)| guess.is_marked());
        (digits.clone().count() >= 3).then(|| quantile(digits.map(|(_, style)| style.height), 0.75))
    }

    fn shape(&self) -> Option<Shape> {
        self.ruling.boxes.or_else(|| Shape::of_size(self.ruling.mesh.size()).ok())
    }

    pub fn is_sudoku(&self) -> bool {
        match self.shape() {
            Some(shape) if shape.size() > 9 => verify::is_large_sudoku(&self.guesses),
            Some(shape) => verify::is_sudoku(shape, &self.guesses, self.ruling.boxes.is_some()),
            None => false,
        }
    }

    /// The mean probability of each cell's likeliest reading.
    pub fn clarity(&self) -> f32 {
        mean(self.guesses.iter().map(Guess::clarity))
    }

    pub fn reading(&self) -> Option<Reading> {
        let (shape, mut guesses) = (self.shape()?, self.guesses.clone());
        look_again(&self.cells, &mut guesses);
        guesses.iter_mut().for_each(|guess| guess.limit_to(shape.size()));
        twins::clear_of_handwriting(&self.cells.inputs, &mut guesses);
        let entry_odds = split::entry_odds(shape, &guesses, &self.styles);
        habits::discount_odd_marks(&self.cells, &entry_odds, &mut guesses);
        Reading::new(
            shape,
            reconcile::reconcile(shape, &guesses, &entry_odds),
            self.ruling.mesh.clone(),
        )
    }

    pub fn show(&self, photo: &RgbImage, reading: &Reading, observer: &dyn Observer) {
        observer.show("rectify", || stages::rectified(photo, reading));
        observer.show("classify", || stages::classified(&self.cells, &self.guesses));
        observer.show("reconcile", || stages::reconciled(photo, reading));
    }
}
