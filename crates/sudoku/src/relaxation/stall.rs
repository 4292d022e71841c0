//! Where and why one start of a relaxation came to no valid grid.

use serde::Serialize;

use crate::grid::clashing_cells;
use crate::{Cell, Clash, Grid, House, symbol_of_digit};

/// The end of a start that failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Stall {
    /// What kind of failure it is.
    pub cause: Cause,
    /// The reason, in plain sentences.
    pub text: String,
    /// The cells at which it shows, in reading order.
    pub cells: Vec<Cell>,
}

/// The ways in which a start fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum Cause {
    /// The probabilities stopped moving while the likeliest digits still clash.
    Settled,
    /// The start used up its sweeps while the likeliest digits still clash.
    Unsettled,
    /// Earlier digits took every cell of a box in which a later digit could stand.
    NoRoom,
}

impl Stall {
    /// For a start whose likeliest digits are no solution. `what` says how it ended.
    pub(super) fn of_likeliest(cause: Cause, what: &str, likeliest: &Grid) -> Self {
        let clashes = likeliest.clashes();
        let is_blank = |cell: &Cell| likeliest.get(*cell) == 0;
        match likeliest.shape().cells().find(is_blank) {
            Some(cell) => {
                let text = format!("{what}, and the givens leave no digit for {cell}.");
                Self { cause, text, cells: vec![cell] }
            }
            None => Self::of_clashes(cause, what, &clashes),
        }
    }

    pub(super) fn of_clashes(cause: Cause, what: &str, clashes: &[Clash]) -> Self {
        let text = match clashes {
            [] => format!("{what}."),
            [only] => format!("{what}, but {only}."),
            [first, ..] => format!("{what}, but {} pairs of cells clash: {first}.", clashes.len()),
        };
        Self { cause, text, cells: clashing_cells(clashes) }
    }

    /// For a box of `grid` in which `digit` can stand nowhere.
    pub(super) fn of_full_box(grid: &Grid, full: House, digit: u8) -> Self {
        let symbol = symbol_of_digit(digit);
        let text = format!(
            "There is no room for {symbol} in {full}: each of its cells is taken, or in line with \
             a given {symbol}. The digits placed before are never moved."
        );
        Self { cause: Cause::NoRoom, text, cells: grid.shape().cells_in(full).collect() }
    }
}
