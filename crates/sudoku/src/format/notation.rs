//! The symbols in which a puzzle is written, so that it can be answered in the same.

use std::borrow::Cow;

use serde::ser::{Error, Serialize, Serializer};
use serde_json::Value;

use crate::symbol_of_digit;

/// The side of a grid whose symbols may be `0` to `F`.
pub(super) const HEXADECIMAL_SIZE: usize = 16;

/// The symbols of a puzzle's digits. Grids, cells and steps always print in the usual ones, and
/// [`Notation::respell`] puts what they print into the puzzle's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `1` to `9`, then `A` to `P`.
    #[default]
    Usual,
    /// A 16x16 in `0` to `F`. Its `0` is our largest digit, `G`, and the others are themselves.
    Hexadecimal,
}

impl Notation {
    /// The symbol of each digit from 1 up, unless they are the usual ones.
    pub fn symbols(self) -> Option<&'static str> {
        (self == Self::Hexadecimal).then_some("123456789ABCDEF0")
    }

    /// The symbol of a digit, or `.` for a blank.
    pub fn symbol(self, digit: u8) -> char {
        match self {
            Self::Hexadecimal if usize::from(digit) == HEXADECIMAL_SIZE => '0',
            _ => symbol_of_digit(digit),
        }
    }

    /// A grid, a list of candidates or a sentence of this crate, in these symbols.
    pub fn respell(self, text: &str) -> Cow<'_, str> {
        if self == Self::Usual {
            return text.into();
        }
        // Digits are the only words of ours that have no small letter.
        let words = text.split_inclusive(|c: char| !c.is_alphanumeric());
        let respelled = |word: &str| match word.contains(char::is_lowercase) {
            true => word.to_owned(),
            false => word.replace('G', "0"),
        };
        words.map(respelled).collect::<String>().into()
    }

    /// An answer that serialises with every string respelled.
    pub fn spelled<T: Serialize>(self, answer: T) -> Spelled<T> {
        Spelled(answer, self)
    }

    fn respell_json(self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.respell(text).into_owned(),
            Value::Array(items) => items.iter_mut().for_each(|item| self.respell_json(item)),
            Value::Object(fields) => fields.values_mut().for_each(|item| self.respell_json(item)),
            _ => {}
        }
    }
}

/// What [`Notation::spelled`] gives.
#[derive(Clone, Debug)]
pub struct Spelled<T>(T, Notation);

impl<T: Serialize> Serialize for Spelled<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(answer, notation) = self;
        if *notation == Notation::Usual {
            return answer.serialize(serializer);
        }
        let mut value = serde_json::to_value(answer).map_err(S::Error::custom)?;
        notation.respell_json(&mut value);
        value.serialize(serializer)
    }
}
