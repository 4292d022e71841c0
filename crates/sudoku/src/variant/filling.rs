//! The digits that stand in a frame, and their form as one line.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::error::Error;
use super::frame::Frame;
use crate::grid::Filled;
use crate::{Cell, Grid, Placement, digit_of_symbol, symbol_of_digit};

/// Stands for a cell between a Samurai's grids.
const GAP: char = '-';

/// A [`Grid`] for any [`Frame`]: a digit or a blank (0) in each cell.
///
/// It parses from, prints as and serialises to one line as a grid does, with `-` in the gaps of a
/// Samurai.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Filling(Store);

/// A frame that is a shape keeps a grid, so that classic puzzles reach their solver uncopied.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Store {
    Grid(Grid),
    Other(Frame, Box<[u8]>),
}

impl Filling {
    /// A frame of blanks.
    pub fn empty(frame: Frame) -> Self {
        Self::from_valid_digits(frame, vec![0; frame.cell_count()])
    }

    /// These digits in reading order, 0 for a blank or a gap.
    pub fn from_digits(frame: Frame, digits: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let digits = digits.into();
        if digits.len() != frame.cell_count() {
            return Err(crate::Error::CellCount(digits.len()).into());
        }
        let filling = Self::from_valid_digits(frame, digits);
        filling.filled().try_for_each(|placement| check(frame, placement))?;
        Ok(filling)
    }

    pub(crate) fn from_valid_digits(frame: Frame, digits: Vec<u8>) -> Self {
        Self(match frame.shape() {
            Some(shape) => Store::Grid(Grid::from_valid_digits(shape, digits)),
            None => Store::Other(frame, digits.into()),
        })
    }

    /// Reads one symbol for each cell of a known frame, and skips white space. A Samurai's gaps
    /// may be written as blanks.
    pub fn parse_in(frame: Frame, text: &str) -> Result<Self, Error> {
        let digit = |(index, symbol)| match symbol {
            GAP if frame.contains(frame.cell_at(index)) => Err(Error::Outline),
            GAP => Ok(0),
            _ => Ok(digit_of_symbol(symbol).ok_or(crate::Error::Symbol(symbol))?),
        };
        let digits: Result<Vec<u8>, Error> = symbols(text).enumerate().map(digit).collect();
        Self::from_digits(frame, digits?)
    }

    /// Which cells there are.
    pub fn frame(&self) -> Frame {
        match &self.0 {
            Store::Grid(grid) => grid.shape().into(),
            Store::Other(frame, _) => *frame,
        }
    }

    /// The largest digit.
    pub fn size(&self) -> usize {
        self.frame().size()
    }

    /// The same digits as a grid, if the frame is a classic shape. A grid knows nothing of rules.
    pub fn as_grid(&self) -> Option<&Grid> {
        match &self.0 {
            Store::Grid(grid) => Some(grid),
            Store::Other(..) => None,
        }
    }

    /// The same without a copy, or the filling back.
    #[inline]
    pub(crate) fn into_grid(self) -> Result<Grid, Self> {
        match self.0 {
            Store::Grid(grid) => Ok(grid),
            other => Err(Self(other)),
        }
    }

    /// The digits in reading order, 0 for a blank or a gap.
    pub fn digits(&self) -> &[u8] {
        match &self.0 {
            Store::Grid(grid) => grid.digits(),
            Store::Other(_, digits) => digits,
        }
    }

    /// The cell's digit: 0 for a blank, and for a cell that the frame does not have.
    pub fn get(&self, cell: Cell) -> u8 {
        let frame = self.frame();
        if frame.contains(cell) { self.digits()[frame.index_of(cell)] } else { 0 }
    }

    /// Writes a digit, or 0 for a blank.
    ///
    /// # Panics
    /// If the cell or the digit does not fit. [`Filling::place`] returns an error instead.
    pub fn set(&mut self, cell: Cell, digit: u8) {
        if let Err(error) = self.place(Placement { cell, digit }) {
            panic!("{error}");
        }
    }

    /// Writes a digit, or 0 for a blank, unless the cell or the digit does not fit.
    pub fn place(&mut self, placement: Placement) -> Result<(), Error> {
        match &mut self.0 {
            Store::Grid(grid) => grid.place(placement)?,
            Store::Other(frame, digits) => {
                check(*frame, placement)?;
                digits[frame.index_of(placement.cell)] = placement.digit;
            }
        }
        Ok(())
    }

    /// The cells that hold a digit, in reading order.
    pub fn filled(&self) -> impl Iterator<Item = Placement> + Clone {
        let frame = self.frame();
        let filled = self.digits().iter().enumerate().filter(|(_, digit)| **digit != 0);
        filled.map(move |(index, &digit)| Placement { cell: frame.cell_at(index), digit })
    }

    /// How many cells hold a digit.
    pub fn filled_count(&self) -> usize {
        self.digits().iter().filter(|digit| **digit != 0).count()
    }

    /// The cells in which two fillings of one frame differ, in reading order.
    pub fn differences(&self, other: &Self) -> Vec<Cell> {
        self.frame().cells().filter(|&cell| self.get(cell) != other.get(cell)).collect()
    }
}

fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|symbol| !symbol.is_whitespace())
}

fn check(frame: Frame, Placement { cell, digit }: Placement) -> Result<(), Error> {
    if cell.row().max(cell.col()) >= frame.side() {
        Err(crate::Error::CellOutside { cell, size: frame.side() }.into())
    } else if !frame.contains(cell) {
        Err(Error::rule("layout", format!("{cell} lies outside the five grids")))
    } else if usize::from(digit) > frame.size() {
        Err(crate::Error::DigitTooLarge { cell, digit, size: frame.size() }.into())
    } else {
        Ok(())
    }
}

impl From<Grid> for Filling {
    fn from(grid: Grid) -> Self {
        Self(Store::Grid(grid))
    }
}

impl Filled for Filling {
    fn placements(&self) -> Vec<Placement> {
        self.filled().collect()
    }

    fn digit(&self, cell: Cell) -> u8 {
        self.get(cell)
    }

    fn write(&mut self, cell: Cell, digit: u8) {
        self.set(cell, digit);
    }
}

impl fmt::Display for Filling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Store::Grid(grid) => grid.fmt(f),
            Store::Other(frame, digits) => {
                let symbol = |(index, &digit)| {
                    if frame.contains(frame.cell_at(index)) { symbol_of_digit(digit) } else { GAP }
                };
                f.pad(&digits.iter().enumerate().map(symbol).collect::<String>())
            }
        }
    }
}

impl fmt::Debug for Filling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Filling({self})")
    }
}

/// The number of cells gives the frame, and a `-` among them makes it a Samurai.
impl FromStr for Filling {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let cells = symbols(text).count();
        let frame = if text.contains(GAP) {
            let mut samurais = (2..=4).filter_map(|root| Frame::samurai(root * root).ok());
            samurais.find(|frame| frame.cell_count() == cells).ok_or(Error::Outline)?
        } else {
            Frame::of_size(cells.isqrt()).map_err(|_| crate::Error::CellCount(cells))?
        };
        Self::parse_in(frame, text)
    }
}

impl Serialize for Filling {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
