//! One ruled square, stood upright: what its cells look like, and which marks it has.

use unpuzzle_sudoku::Shape;
use unpuzzle_vision::Point;
use unpuzzle_vision::stats::{mean, quantile};

use crate::digits::classify::{CLASSES, Guess, guess_all, upright_turn};
use crate::digits::rectify::Cells;
use crate::digits::style::{Colour, Style};
use crate::figures::symbols::{self, Alphabet};
use crate::locate::ruling::Ruling;
use crate::locate::straighten::straightened;
use crate::markings::edges::Edge;
use crate::markings::found::Markings;
use crate::markings::unread::has_walls;
use crate::mesh::Turn;
use crate::pyramid::Pyramid;
use crate::sheet::Sheet;
use crate::sudoku_or_not::{self, Lines};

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
    pub cells: Cells,
    pub guesses: Vec<Guess>,
    pub styles: Vec<Style>,
    pub markings: Markings,
    /// That of a grid of more than nine rows, if its symbols could be read.
    pub alphabet: Option<Alphabet>,
    /// The share of the cells that are missing from a grid that is not whole.
    pub hidden_share: f32,
}

impl Sighting {
    /// `None` if the square is only texture, which is found out before the network is run.
    pub fn if_on_paper(pyramid: &Pyramid, ruling: Ruling) -> Option<Self> {
        let cells = Cells::cut(pyramid, &ruling.mesh, 1.0 / ruling.tile);
        let unmistakable = ruling.boxes == Some(Shape::CLASSIC);
        (unmistakable || sudoku_or_not::has_paper(&cells))
            .then(|| Self::of_cells(pyramid, ruling, cells).righted(pyramid))
    }

    pub fn of(pyramid: &Pyramid, ruling: Ruling) -> Self {
        Self::as_it_lies(pyramid, ruling).righted(pyramid)
    }

    /// Upright, with its marks read, and with its digits clear of them and at a usual size.
    fn righted(mut self, pyramid: &Pyramid) -> Self {
        let turn = upright_turn(&self.cells, &self.guesses);
        if turn != Turn::NONE {
            self = Self::as_it_lies(pyramid, self.ruling.turned(turn));
        }
        self.read_markings(pyramid);
        if let Some(turn) = self.turn_by_sums(pyramid) {
            self = Self::as_it_lies(pyramid, self.ruling.turned(turn));
            self.read_markings(pyramid);
        }
        if self.markings.cages.is_some() {
            self.cut_again(pyramid, 1.0);
        }
        if let Some(height) = self.type_height(pyramid).filter(|&height| height < SMALL_TYPE) {
            self.cut_again(pyramid, USUAL_TYPE / height.max(SMALLEST_TYPE));
        }
        if (10..CLASSES).contains(&self.ruling.mesh.size()) {
            let mut guesses = self.guesses.clone();
            self.alphabet = symbols::read(self.sheet(pyramid), &self.cells.contrasts, &mut guesses);
            (self.styles, self.guesses) = (styles_of(pyramid, &self.cells, &guesses), guesses);
            // Letters differ in height by their nature, so that says nothing of who wrote them.
            self.styles
                .iter_mut()
                .for_each(|style| (style.height, style.level) = (USUAL_TYPE, 0.5));
        }
        if !self.ruling.is_whole {
            let hidden = self.ruling.hidden(pyramid);
            self.hidden_share = mean(hidden.iter().map(|&is_hidden| f32::from(is_hidden)));
            let unseen = self.guesses.iter_mut().zip(hidden).filter(|(_, is_hidden)| *is_hidden);
            unseen.for_each(|(guess, _)| *guess = Guess::BLANK);
        }
        self
    }

    fn as_it_lies(pyramid: &Pyramid, ruling: Ruling) -> Self {
        let cells = Cells::cut(pyramid, &ruling.mesh, 1.0 / ruling.tile);
        Self::of_cells(pyramid, ruling, cells)
    }

    fn of_cells(pyramid: &Pyramid, ruling: Ruling, cells: Cells) -> Self {
        let guesses = guess_all(&cells.inputs);
        let (styles, markings) = (styles_of(pyramid, &cells, &guesses), Markings::default());
        Self { ruling, cells, guesses, styles, markings, alphabet: None, hidden_share: 0.0 }
    }

    /// Magnified, and without the cages' outlines and sums.
    fn cut_again(&mut self, pyramid: &Pyramid, zoom: f32) {
        let clutter = self.markings.cages.as_ref().map(|cages| cages.clutter(self.guesses.len()));
        let clutter = clutter.as_ref().map(|clutter| clutter as &dyn Fn(usize, Point) -> bool);
        self.cells =
            Cells::cut_without(pyramid, &self.ruling.mesh, zoom / self.ruling.tile, clutter);
        self.guesses = guess_all(&self.cells.inputs);
        self.styles = styles_of(pyramid, &self.cells, &self.guesses);
    }

    /// Also moves the mesh onto the grid's own lines, if outlines may have pulled it aside.
    fn read_markings(&mut self, pyramid: &Pyramid) {
        let (Some(shape), sheet, papers) = (self.shape(), self.sheet(pyramid), self.papers())
        else {
            return;
        };
        let edges = Edge::all(sheet);
        let straight = Markings::may_have_outlines(&edges).then(|| straightened(sheet)).flatten();
        let straight = straight.map(|mesh| {
            let sheet = Sheet { mesh: &mesh, ..sheet };
            (Markings::read(sheet, Edge::all(sheet), shape, &papers), mesh)
        });
        // A folded page is better served by the mesh that follows each crossing.
        let as_found = match &straight {
            Some((markings, _)) if markings.has_sound_cages() => Markings::default(),
            _ => Markings::read(sheet, edges, shape, &papers),
        };
        let merit = |markings: &Markings| {
            (markings.has_sound_cages(), markings.cages.is_some(), markings.has_unread_cages)
        };
        match straight.filter(|(markings, _)| {
            (markings.cages.is_some() || markings.has_unread_cages)
                && merit(markings) >= merit(&as_found)
        }) {
            Some((markings, mesh)) => (self.markings, self.ruling.mesh) = (markings, mesh),
            None => self.markings = as_found,
        }
    }

    /// A Killer may have no digits to tell which way is up, but its sums are legible only one way.
    fn turn_by_sums(&self, pyramid: &Pyramid) -> Option<Turn> {
        let has_digits = self.clear_digits() >= self.ruling.mesh.size();
        let shape = self.shape().filter(|_| self.markings.has_unread_cages && !has_digits)?;
        Turn::all().filter(|&turn| turn != Turn::NONE && !turn.is_mirrored()).find(|&turn| {
            let (mesh, papers) = (&self.ruling.mesh.turned(turn), self.papers());
            let papers: Vec<Colour> = turn.apply(&papers, shape.size()).collect();
            let sheet = Sheet { mesh, ..self.sheet(pyramid) };
            Markings::read(sheet, Edge::all(sheet), shape, &papers).cages.is_some()
        })
    }

    pub fn sheet<'a>(&'a self, pyramid: &'a Pyramid) -> Sheet<'a> {
        Sheet { pyramid, mesh: &self.ruling.mesh, is_dark: self.cells.is_dark }
    }

    /// The colour of each cell's ground.
    pub fn papers(&self) -> Vec<Colour> {
        self.styles.iter().map(|style| style.paper).collect()
    }

    /// That of the taller digits, in cells. Where all are so small that the network takes them for
    /// pencil marks, it is that of the strong marks that stand in the middle of their cells.
    fn type_height(&self, pyramid: &Pyramid) -> Option<f32> {
        // A Killer may have a single digit.
        let fewest = if self.markings.cages.is_some() { 1 } else { FEWEST_DIGITS };
        let of_taller =
            |heights: Vec<f32>| (heights.len() >= fewest).then(|| quantile(heights, TALL_RANK));
        let digits = self.guesses.iter().zip(&self.styles).filter(|(guess, _)| guess.is_marked());
        of_taller(digits.map(|(_, style)| style.height).collect()).or_else(|| {
            let Cells { inputs, contrasts, quads, .. } = &self.cells;
            let strongest = quantile(contrasts.iter().copied(), 1.0);
            let marks = (0..inputs.len())
                .filter(|&cell| contrasts[cell] > STRONG * strongest)
                .map(|cell| Style::of(pyramid, quads[cell], &inputs[cell], contrasts[cell]));
            let centred = marks.filter(|style| (style.level - 0.5).abs() < CENTRED);
            of_taller(centred.map(|style| style.height).collect())
                .filter(|&height| height >= SMALLEST_TYPE)
        })
    }

    pub fn shape(&self) -> Option<Shape> {
        let boxes = self.ruling.boxes.or(self.markings.boxes);
        boxes.or_else(|| Shape::of_size(self.ruling.mesh.size()).ok())
    }

    /// Whether it is a Sudoku that can be read.
    pub fn is_sudoku(&self) -> bool {
        let Some(shape) = self.shape().filter(|shape| shape.size() <= 9 || self.alphabet.is_some())
        else {
            return false;
        };
        let lines = if self.markings.houses.regions.is_some() {
            Lines::Regions
        } else if self.ruling.boxes.is_some() {
            Lines::Boxes
        } else {
            Lines::Even
        };
        // Nothing else has cages with sums, or outlined patches among nine boxes; but texture can
        // look like anything, so what is not ruled paper needs sound cages or some clear digits.
        let Markings { cages, has_unread_cages, edges, .. } = &self.markings;
        let is_ruled = sudoku_or_not::is_ruled_paper(&self.cells, edges);
        if !is_ruled && !self.markings.has_sound_cages() && self.clear_digits() < shape.size() {
            return false;
        }
        let has_nine_boxes = self.ruling.boxes == Some(Shape::CLASSIC);
        let has_cages = cages.is_some() || (*has_unread_cages && has_nine_boxes && is_ruled);
        let has_odd_walls = || {
            lines == Lines::Even
                && has_walls(shape, edges)
                && sudoku_or_not::is_sudoku(shape, &self.guesses, Lines::Regions)
        };
        sudoku_or_not::is_sudoku(shape, &self.guesses, lines)
            || (sudoku_or_not::has_paper(&self.cells) && (has_cages || has_odd_walls()))
    }

    /// Whether it is a Sudoku of more than nine rows, legible or not.
    pub fn is_large_sudoku(&self) -> bool {
        self.ruling.mesh.size() > 9 && sudoku_or_not::is_large_sudoku(&self.guesses)
    }

    /// Whether it has cages that another view of the grid might show better.
    pub fn has_unread_marks(&self) -> bool {
        let Markings { cages, has_unread_cages, .. } = &self.markings;
        cages
            .as_ref()
            .map_or(*has_unread_cages && self.clear_digits() < self.guesses.len() / 5, |cages| {
                cages.is_flawed
            })
    }

    /// The mean probability of each cell's likeliest reading.
    pub fn clarity(&self) -> f32 {
        mean(self.guesses.iter().map(Guess::clarity))
    }

    /// How many cells hold a digit that is plain to see.
    pub fn clear_digits(&self) -> usize {
        self.guesses.iter().filter(|guess| guess.is_marked() && guess.is_plain()).count()
    }
}

fn styles_of(pyramid: &Pyramid, cells: &Cells, guesses: &[Guess]) -> Vec<Style> {
    let style = |(cell, guess): (usize, &Guess)| match guess.probabilities[0] {
        PLAINLY_BLANK.. => Style::of_blank(pyramid, cells.quads[cell]),
        _ => Style::of(pyramid, cells.quads[cell], &cells.inputs[cell], cells.contrasts[cell]),
    };
    guesses.iter().enumerate().map(style).collect()
}
