//! Cells and placements from their names. It stands apart from them because its errors name cells.

use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use crate::{Cell, Error, Placement, Shape, digit_of_symbol};

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let coordinate = |number: &str| number.parse::<u8>().ok()?.checked_sub(1).map(usize::from);
        let name =
            text.trim().strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        name.and_then(|(row, col)| Some(Self::new(coordinate(row)?, coordinate(col)?)))
            .ok_or_else(|| Error::CellName(text.into()))
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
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
