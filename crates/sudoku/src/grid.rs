//! The digits of a classic puzzle, and the rules that they can break.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::cell::in_order;
use crate::{Cell, Digits, Error, House, Placement, Shape, digit_of_symbol, symbol_of_digit};

/// A digit or a blank (0) in each cell. The digits fit the shape, but may break the rules: see
/// [`Grid::clashes`].
///
/// It parses from, prints as and serialises to one line: the cells row by row, `1`-`9` then
/// `A`-`P`, `.` for a blank.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    digits: Box<[u8]>,
}

impl Grid {
    /// A grid of blanks.
    pub fn empty(shape: Shape) -> Self {
        Self { shape, digits: vec![0; shape.cell_count()].into() }
    }

    /// The grid with these digits in reading order, 0 for a blank.
    pub fn from_digits(shape: Shape, digits: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let (digits, size) = (digits.into(), shape.size());
        if digits.len() != shape.cell_count() {
            return Err(Error::CellCount(digits.len()));
        }
        match digits.iter().position(|&digit| usize::from(digit) > size) {
            Some(index) => {
                Err(Error::DigitTooLarge { cell: shape.cell_at(index), digit: digits[index], size })
            }
            None => Ok(Self::from_valid_digits(shape, digits)),
        }
    }

    /// For digits already known to fit the shape.
    pub(crate) fn from_valid_digits(shape: Shape, digits: impl Into<Box<[u8]>>) -> Self {
        Self { shape, digits: digits.into() }
    }

    /// The grid's geometry.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The grid's side.
    pub fn size(&self) -> usize {
        self.shape.size()
    }

    /// The digits in reading order, 0 for a blank.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The cell's digit, 0 for a blank.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn get(&self, cell: Cell) -> u8 {
        assert!(self.shape.contains(cell), "{cell} is outside the grid");
        self.digits[self.shape.index_of(cell)]
    }

    /// Writes a digit, or 0 for a blank.
    ///
    /// # Panics
    /// If the cell or the digit does not fit the grid. [`Grid::place`] returns an error instead.
    pub fn set(&mut self, cell: Cell, digit: u8) {
        if let Err(error) = self.place(Placement { cell, digit }) {
            panic!("{error}");
        }
    }

    /// Writes a digit, or 0 for a blank, unless the cell or the digit does not fit the grid.
    pub fn place(&mut self, Placement { cell, digit }: Placement) -> Result<(), Error> {
        let size = self.size();
        if !self.shape.contains(cell) {
            return Err(Error::CellOutside { cell, size });
        }
        if usize::from(digit) > size {
            return Err(Error::DigitTooLarge { cell, digit, size });
        }
        self.digits[self.shape.index_of(cell)] = digit;
        Ok(())
    }

    /// The cells that hold a digit, in reading order.
    pub fn filled(&self) -> impl Iterator<Item = Placement> + Clone {
        let filled = self.digits.iter().enumerate().filter(|(_, digit)| **digit != 0);
        filled.map(|(index, &digit)| Placement { cell: self.shape.cell_at(index), digit })
    }

    /// How many cells hold a digit.
    pub fn filled_count(&self) -> usize {
        self.digits.iter().filter(|digit| **digit != 0).count()
    }

    /// Whether every cell holds a digit and none clashes.
    pub fn is_solved(&self) -> bool {
        self.shape.houses().all(|house| self.digits_in(house) == self.shape.digits())
    }

    /// The digits that stand in a house.
    pub fn digits_in(&self, house: House) -> Digits {
        self.shape.cells_in(house).map(|cell| self.get(cell)).collect()
    }

    /// The digits that none of the cell's peers holds.
    pub fn allowed(&self, cell: Cell) -> Digits {
        self.shape.digits() - self.shape.peers(cell).map(|peer| self.get(peer)).collect()
    }

    /// Every pair of cells that holds the same digit in one house, each pair once, in reading
    /// order.
    pub fn clashes(&self) -> Vec<Clash> {
        let filled: Vec<Placement> = self.filled().collect();
        let mut clashes = Vec::new();
        for (index, first) in filled.iter().enumerate() {
            let houses = self.shape.houses_of(first.cell);
            for second in filled[index + 1..].iter().filter(|second| second.digit == first.digit) {
                if let Some(house) =
                    self.shape.houses_of(second.cell).into_iter().find(|h| houses.contains(h))
                {
                    clashes.push(Clash {
                        cells: [first.cell, second.cell],
                        digit: first.digit,
                        house,
                    });
                }
            }
        }
        clashes
    }

    /// The cells in which two grids of one shape differ, in reading order.
    pub fn differences(&self, other: &Grid) -> Vec<Cell> {
        let pairs = self.digits.iter().zip(&other.digits).enumerate();
        pairs.filter(|(_, (a, b))| a != b).map(|(index, _)| self.shape.cell_at(index)).collect()
    }
}

/// What checks and diagnoses ask of digits, in a grid or in any other frame.
pub(crate) trait Filled: Clone {
    fn placements(&self) -> Vec<Placement>;
    fn digit(&self, cell: Cell) -> u8;
    fn write(&mut self, cell: Cell, digit: u8);
}

impl Filled for Grid {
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

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Arithmetic on bytes, which compiles to vector instructions: batches spend much of their
        // time here.
        let symbol =
            |&digit: &u8| b'0' + digit + 7 * u8::from(digit > 9) - 2 * u8::from(digit == 0);
        let line: Vec<u8> = self.digits.iter().map(symbol).collect();
        f.pad(str::from_utf8(&line).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}x{} boxes, {self})", self.shape.box_rows(), self.shape.box_cols())
    }
}

/// Reads one symbol for each cell and skips white space. The number of cells gives the shape.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
        let digits = symbols.map(|symbol| digit_of_symbol(symbol).ok_or(Error::Symbol(symbol)));
        let digits = digits.collect::<Result<Vec<u8>, Error>>()?;
        Self::from_digits(Shape::of_cell_count(digits.len())?, digits)
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Two cells of one house with the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The cells, in reading order.
    pub cells: [Cell; 2],
    /// The digit that both hold.
    pub digit: u8,
    /// A house that they share.
    pub house: House,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.cells;
        write!(
            f,
            "{first} and {second} both hold {} in {}",
            symbol_of_digit(self.digit),
            self.house
        )
    }
}

/// The cells of some clashes, each once, in reading order.
pub(crate) fn clashing_cells(clashes: &[Clash]) -> Vec<Cell> {
    in_order(clashes.iter().flat_map(|clash| clash.cells))
}
