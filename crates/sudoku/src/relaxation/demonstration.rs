//! For each relaxation, a puzzle that shows it succeeding, and a few words on it.

use crate::{Grid, Method};

/// A puzzle with one solution that the method solves from its first start, with the default seed.
/// A method that is not a relaxation stands for [`Method::Relaxation`].
///
/// All come from our generator. The two older methods fail on most puzzles, even easy ones, so
/// theirs were picked for it, and that of the boxes has extra givens.
pub fn demonstration(method: Method) -> Grid {
    let line = match method {
        Method::RelaxationCells => {
            "...49..5.....329...4281....1..5..49...5...3...24..9..8....2384...618.....3..57..."
        }
        Method::RelaxationBoxes => {
            ".958.137.4.7..68.52..73.9..91......7...179...7......59..6.24..85.89..4.3.496.872."
        }
        _ => ".8...1.....25...8.91....2.4.4..35..96.......75..97..3.8.9....16.5...68.....8...7.",
    };
    line.parse().expect("the demonstrations are grids")
}

/// How the method works and what to expect of it, for somebody who is about to watch it.
pub fn about(method: Method) -> &'static str {
    match method {
        Method::RelaxationCells => {
            "Each cell weighs its digits against its neighbours' only. That works when there are \
             many givens; on most puzzles, even easy ones, it settles with clashes left."
        }
        Method::RelaxationBoxes => {
            "Each box looks for a place for one digit at a time, and all starts again when a digit \
             does not fit. That fills an empty grid, but solves few puzzles."
        }
        _ => {
            "Cells, rows, columns and boxes all pull on one set of probabilities. No digit is ever \
             fixed, and a start that leads nowhere is followed by a random one."
        }
    }
}
