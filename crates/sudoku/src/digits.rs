//! Digits: their symbols, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// The character for a digit: `.` for 0, then `1`-`9` and `A`-`P`; `?` past 25.
pub fn symbol_of_digit(digit: u8) -> char {
    match digit {
        0 => '.',
        1..=9 => char::from(b'0' + digit),
        10..=25 => char::from(b'A' + digit - 10),
        _ => '?',
    }
}

/// The digit for a character, in either case. The blanks `.`, `0`, `_`, `*` and `x` give 0.
pub fn digit_of_symbol(symbol: char) -> Option<u8> {
    match symbol.to_ascii_uppercase() {
        '.' | '_' | '*' | 'X' => Some(0),
        figure @ '0'..='9' => Some(figure as u8 - b'0'),
        letter @ 'A'..='P' => Some(letter as u8 - b'A' + 10),
        _ => None,
    }
}

/// A set of digits from 1 to 25, such as a cell's candidates. Combine sets with `&`, `|` and `-`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Digits(u32);

impl Digits {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The digits from 1 to `size`.
    pub fn up_to(size: usize) -> Self {
        Self((1 << size.min(25)) - 1)
    }

    /// The set of one digit; empty for 0, the blank, and past 25.
    pub fn only(digit: u8) -> Self {
        if (1..=25).contains(&digit) { Self(1 << (digit - 1)) } else { Self::NONE }
    }

    /// The set in which bit 0 stands for digit 1.
    pub fn from_bits(bits: u32) -> Self {
        Self(bits) & Self::up_to(25)
    }

    /// The set as a mask in which bit 0 stands for digit 1.
    pub fn bits(self) -> u32 {
        self.0
    }

    /// Whether the digit is in the set.
    pub fn contains(self, digit: u8) -> bool {
        !(self & Self::only(digit)).is_empty()
    }

    /// How many digits the set has.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no digit.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digit of a set that has exactly one.
    pub fn single(self) -> Option<u8> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as u8 + 1)
    }

    /// The digits, smallest first.
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        set_bits(self.0).map(|bit| bit as u8 + 1)
    }
}

/// The positions of the set bits, lowest first.
pub(crate) fn set_bits(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

impl FromIterator<u8> for Digits {
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        digits.into_iter().fold(Self::NONE, |set, digit| set | Self::only(digit))
    }
}

impl BitAnd for Digits {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Digits {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Digits {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitAndAssign for Digits {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Digits {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for Digits {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// The symbols with nothing between them, as in a pencil-mark grid: `148`.
impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(symbol_of_digit).collect::<String>())
    }
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}
