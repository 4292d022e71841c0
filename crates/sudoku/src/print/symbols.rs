//! The marks that are printed for digits.

use std::str::FromStr;

use super::{Error, font};
use crate::symbol_of_digit;

/// The marks that are printed for the digits, from 1 up.
///
/// It parses from `digits` (the default: `1`-`9`, then `A`-`P`), `letters`, `shapes`, or the marks
/// themselves, such as `WORDPLAYS`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols(Vec<char>);

impl Symbols {
    /// Whether there is a mark for each digit of a grid with this side.
    pub fn check(&self, size: usize) -> Result<(), Error> {
        if self.0.len() < size {
            Err(Error::TooFewSymbols { symbols: self.0.len(), size })
        } else {
            Ok(())
        }
    }

    pub(super) fn of(&self, digit: u8) -> char {
        self.0[usize::from(digit) - 1]
    }

    /// The marks of a grid with this side, unless they are the usual digits.
    pub(super) fn legend(&self, size: usize) -> Option<String> {
        let marks = &self.0[..size];
        let is_usual = size <= 9 && marks == &Self::default().0[..size];
        (!is_usual).then(|| marks.iter().map(char::to_string).collect::<Vec<_>>().join("  "))
    }
}

impl Default for Symbols {
    fn default() -> Self {
        Self((1..=25).map(symbol_of_digit).collect())
    }
}

impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = match text {
            "digits" => return Ok(Self::default()),
            "letters" => "ABCDEFGHIJKLMNOPQRSTUVWXY",
            "shapes" => "●□▲☆♥◇■○★△♡◆▼▽☀✓✗▶▷◀◁❖←→↑",
            marks => marks,
        };
        let marks: Vec<char> = text.chars().filter(|mark| !mark.is_whitespace()).collect();
        font::check(&marks.iter().collect::<String>())?;
        match marks.iter().enumerate().find(|&(index, mark)| marks[..index].contains(mark)) {
            Some((_, &mark)) => Err(Error::RepeatedSymbol(mark)),
            None => Ok(Self(marks)),
        }
    }
}
