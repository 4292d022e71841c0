//! The rules as plain data, field for field as JSON has them.

use serde::{Deserialize, Serialize};

use crate::Cell;

macro_rules! rules {
    ($($(#[doc = $doc:literal])* $field:ident: $type:ty = $none:expr,)*) => {
        /// The rules that a puzzle has beyond the classic ones. Start from the default, which has
        /// none, and set fields; [`Sudoku::new`](crate::variant::Sudoku::new) checks them.
        ///
        /// It serialises to the fields that are set. Reading refuses a field that it does not
        /// know, unless it is flattened into another type.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Rules {
            $(
                $(#[doc = $doc])*
                #[serde(skip_serializing_if = "is_default")]
                pub $field: $type,
            )*
        }

        impl Rules {
            /// The names of all fields.
            pub const FIELDS: &[&str] = &[$(stringify!($field)),*];

            pub(crate) const NONE: Self = Self { $($field: $none,)* };

            /// The names of the fields that are set.
            pub fn names(&self) -> Vec<&'static str> {
                let fields = [$((stringify!($field), is_default(&self.$field))),*];
                fields.into_iter().filter(|(_, is_unset)| !is_unset).map(|(name, _)| name).collect()
            }
        }
    };
}

rules! {
    /// How several grids overlap.
    layout: Option<Layout> = None,
    /// A letter for each cell, in reading order. Cells with the same letter hold each digit once,
    /// and replace the boxes.
    regions: Option<String> = None,
    /// Both long diagonals hold each digit once.
    diagonals: bool = false,
    /// One long diagonal alone holds each digit once.
    diagonal: Option<Diagonal> = None,
    /// The box-sized windows that stand one cell from the edges and from each other hold each
    /// digit once.
    windoku: bool = false,
    /// Cells a knight's move apart differ.
    anti_knight: bool = false,
    /// Cells that touch at a corner differ.
    anti_king: bool = false,
    /// Cells that share a side do not differ by 1, unless a dot stands between them.
    non_consecutive: bool = false,
    /// Killer cages. They need not cover the grid, and may overlap.
    cages: Vec<Cage> = Vec::new(),
    /// Cells that hold an even digit.
    even: Vec<Cell> = Vec::new(),
    /// Cells that hold an odd digit.
    odd: Vec<Cell> = Vec::new(),
    /// Printed pencil marks: for each cell the digits that it may hold, or nothing for any.
    given_candidates: Vec<String> = Vec::new(),
    /// Lines along which digits rise, each from its bulb.
    thermos: Vec<Vec<Cell>> = Vec::new(),
    /// Lines whose first cell, the circle, holds the sum of the others.
    arrows: Vec<Vec<Cell>> = Vec::new(),
    /// Arrows whose circle has several cells.
    pill_arrows: Vec<PillArrow> = Vec::new(),
    /// Pairs that differ by 1.
    white_dots: Vec<[Cell; 2]> = Vec::new(),
    /// Pairs of which one is twice the other.
    black_dots: Vec<[Cell; 2]> = Vec::new(),
    /// White dots that bear another difference.
    differences: Vec<Dot> = Vec::new(),
    /// Black dots that bear another ratio.
    ratios: Vec<Dot> = Vec::new(),
    /// Pairs that add up to 10.
    x: Vec<[Cell; 2]> = Vec::new(),
    /// Pairs that add up to 5.
    v: Vec<[Cell; 2]> = Vec::new(),
    /// The marks that are all shown: neighbours without a dot, or without an X or V, do not have
    /// what these stand for.
    negative: Vec<Marker> = Vec::new(),
    /// Sums of the digits between the 1 and the largest digit of a line.
    sandwich: Option<Sandwich> = None,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Rules {
    /// Whether there are none, so that the puzzle is classic.
    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    /// Sets the regions from any label for each cell, such as numbers, in reading order.
    pub fn set_regions<T: PartialEq>(&mut self, labels: impl IntoIterator<Item = T>) {
        // More regions than this are too many for any grid, and share the last letter.
        const LETTERS: usize = 26;
        let mut seen = Vec::new();
        let letter = |label| {
            let known = seen.iter().position(|other| *other == label).unwrap_or(seen.len());
            if known == seen.len() && known < LETTERS - 1 {
                seen.push(label);
            }
            char::from(b'A' + known as u8)
        };
        self.regions = Some(labels.into_iter().map(letter).collect());
    }
}

/// How several grids overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Layout {
    /// Four grids that each share a corner box with a fifth.
    Samurai,
}

/// A long diagonal, as seen from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Diagonal {
    /// From the top left to the bottom right.
    Falling,
    /// From the bottom left to the top right.
    Rising,
}

/// Cells in which no digit repeats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Cage {
    /// What the digits add up to, if that is given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sum: Option<u32>,
    /// The cells.
    pub cells: Vec<Cell>,
}

impl Cage {
    /// The cage of these cells, with a sum or without.
    pub fn new(sum: impl Into<Option<u32>>, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { sum: sum.into(), cells: cells.into_iter().collect() }
    }
}

/// An arrow whose circle holds a number of several decimal places.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PillArrow {
    /// The number's cells, highest place first.
    pub circle: Vec<Cell>,
    /// The cells that add up to the number, from the circle onwards.
    pub line: Vec<Cell>,
}

impl PillArrow {
    /// The arrow with this circle and this line.
    pub fn new(circle: Vec<Cell>, line: Vec<Cell>) -> Self {
        Self { circle, line }
    }
}

/// A dot with a number on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Dot {
    /// The difference, or the ratio.
    pub value: u32,
    /// The cells on its two sides.
    pub cells: [Cell; 2],
}

impl Dot {
    /// The dot with this number between these cells.
    pub fn new(value: u32, cells: [Cell; 2]) -> Self {
        Self { value, cells }
    }
}

/// A kind of mark between two cells, named as its field is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Marker {
    /// Differ by 1.
    WhiteDots,
    /// One is twice the other.
    BlackDots,
    /// Add up to 10.
    X,
    /// Add up to 5.
    V,
}

/// The sums beside and above a grid. A list is empty, or has an item for each line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sandwich {
    /// Each row's sum, from the top, if it has one.
    pub rows: Vec<Option<u32>>,
    /// Each column's sum, from the left, if it has one.
    pub cols: Vec<Option<u32>>,
}

impl Sandwich {
    /// These sums for the rows and the columns.
    pub fn new(rows: Vec<Option<u32>>, cols: Vec<Option<u32>>) -> Self {
        Self { rows, cols }
    }
}
