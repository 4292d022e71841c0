//! What people call places: `r3c4` in group `B`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A row and column of a group as the pictures show it, counted from 0. It is written, also in
/// JSON, as `r3c4`, counted from 1; so the places just above and left of a group are in `r0` and
/// `c0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Rows grow downwards.
    pub row: i32,
    /// Columns grow to the right.
    pub col: i32,
}

/// A cell of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Spot {
    /// The group's index; 0 is the largest.
    pub group: usize,
    /// Where in the group.
    pub cell: Cell,
}

/// A group's index, written as letters: 0 is `A` and 26 is `AA`. The index in digits is read too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GroupName(pub usize);

/// The text names no cell or group.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NameError(&'static str);

impl Cell {
    pub(crate) fn mirrored_if(self, mirrored: bool, cols: usize) -> Self {
        if mirrored {
            Self { col: (cols as i32 - 1).saturating_sub(self.col), ..self }
        } else {
            self
        }
    }
}

impl Spot {
    pub(crate) fn new(group: usize, row: i32, col: i32) -> Self {
        Self { group, cell: Cell { row, col } }
    }

    pub(crate) fn shifted(self, rows: i32, cols: i32) -> Self {
        Self::new(
            self.group,
            self.cell.row.saturating_add(rows),
            self.cell.col.saturating_add(cols),
        )
    }

    /// The spots above, to the right, below and to the left: the order of directions everywhere.
    pub(crate) fn around(self) -> [Self; 4] {
        [(-1, 0), (0, 1), (1, 0), (0, -1)].map(|(rows, cols)| self.shifted(rows, cols))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("r{}c{}", i64::from(self.row) + 1, i64::from(self.col) + 1))
    }
}

impl FromStr for Cell {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let index = |digits: &str| digits.parse::<u16>().ok().map(|number| i32::from(number) - 1);
        let parts =
            text.trim().strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        let cell = parts.and_then(|(row, col)| Some(Self { row: index(row)?, col: index(col)? }));
        cell.ok_or(NameError("write a place as r3c4: row 3, column 4"))
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for GroupName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 >= 26 {
            write!(out, "{}", Self(self.0 / 26 - 1))?;
        }
        write!(out, "{}", char::from(b'A' + (self.0 % 26) as u8))
    }
}

impl FromStr for GroupName {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let add_letter = |sum: usize, letter: char| {
            let value = letter.to_digit(36)?.checked_sub(10)?;
            sum.checked_mul(26)?.checked_add(value as usize + 1)
        };
        let index =
            text.parse().ok().or_else(|| text.chars().try_fold(0, add_letter)?.checked_sub(1));
        index.map(Self).ok_or(NameError("give a group's letter, or its index counted from 0"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_count_from_one_and_reach_just_outside() {
        assert_eq!("R7c12".parse(), Ok(Cell { row: 6, col: 11 }));
        assert_eq!(Cell { row: -1, col: 0 }.to_string(), "r0c1");
        for text in ["", "r3", "rc", "r-1c2", "3c4", "r1c99999999999"] {
            assert!(text.parse::<Cell>().is_err(), "{text}");
        }
    }

    #[test]
    fn groups_have_letters_and_indices() {
        for (index, name) in [(0, "A"), (25, "Z"), (26, "AA"), (702, "AAA")] {
            assert_eq!(GroupName(index).to_string(), name);
            assert_eq!(name.to_lowercase().parse(), Ok(GroupName(index)));
            assert_eq!(index.to_string().parse(), Ok(GroupName(index)));
        }
        assert!("".parse::<GroupName>().is_err() && "A1".parse::<GroupName>().is_err());
    }
}
