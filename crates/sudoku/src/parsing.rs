//! Cells and placements from their names. It stands apart from them because its errors name cells.

use std::fmt;
use std::str::FromStr;

use serde::de::Visitor;
use serde::{Deserialize, Deserializer};

use crate::{Cell, Error, Placement, Shape, digit_of_symbol};

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let [b'r', row @ b'1'..=b'9', b'c', col @ b'1'..=b'9'] = text.as_bytes() {
            return Ok(Self::new((row - b'1').into(), (col - b'1').into()));
        }
        let coordinate = |number: &str| number.parse::<u8>().ok()?.checked_sub(1).map(usize::from);
        let name =
            text.trim().strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        name.and_then(|(row, col)| Some(Self::new(coordinate(row)?, coordinate(col)?)))
            .ok_or_else(|| Error::CellName(text.into()))
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(CellName)
    }
}

/// Parses a name where it stands: a Killer has one for every cell.
struct CellName;

impl Visitor<'_> for CellName {
    type Value = Cell;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<Cell, E> {
        name.parse().map_err(E::custom)
    }
}

/// Takes the digit as a symbol (`r3c4=C`) or a number (`r3c4=12`).
impl FromStr for Placement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = || {
            let (cell, value) = text.split_once('=')?;
            let digit = match value.trim().parse::<char>() {
                Ok(symbol) => digit_of_symbol(symbol)?,
                Err(_) => value
                    .trim()
                    .parse()
                    .ok()
                    .filter(|&number| usize::from(number) <= Shape::MAX_SIZE)?,
            };
            Some(Self { cell: cell.parse().ok()?, digit })
        };
        parse().ok_or_else(|| Error::Placement(text.into()))
    }
}
