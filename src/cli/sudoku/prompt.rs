//! Asks a user at a terminal about the doubtful cells of a reading.

use std::io::{self, BufRead, Write};

use unpuzzle_app::sudoku::puzzle::{Correction, Puzzle};
use unpuzzle_sudoku::Cell;

use crate::cli::output;
use crate::cli::sudoku::drawing::Drawing;

const HOW: &str = "Type row,col,digit to correct a cell, as in 3,4,7 (a dot empties it). \
    Enter alone goes on.";

/// Shows a doubtful reading, and takes corrections until the user is done. Called only on a
/// terminal.
pub fn ask_for_corrections(puzzle: &mut Puzzle) -> anyhow::Result<()> {
    Ok(converse(puzzle, io::stdin().lock(), anstream::stderr())?)
}

fn converse(
    puzzle: &mut Puzzle,
    mut keyboard: impl BufRead,
    mut screen: impl Write,
) -> io::Result<()> {
    if puzzle.doubtful.is_empty() {
        return Ok(());
    }
    show(puzzle, &mut screen)?;
    loop {
        write!(screen, "> ")?;
        screen.flush()?;
        let mut line = Vec::new();
        if keyboard.read_until(b'\n', &mut line)? == 0 {
            // Nobody answered, so the doubts stand.
            return writeln!(screen);
        }
        let line = String::from_utf8_lossy(&line);
        if line.trim().is_empty() {
            puzzle.doubtful.clear();
            return Ok(());
        }
        match parse(&line).map(|placement| puzzle.correct(placement)) {
            Some(Ok(())) => show(puzzle, &mut screen)?,
            Some(Err(error)) => writeln!(screen, "{}", output::printable(error))?,
            None => writeln!(screen, "{HOW}")?,
        }
    }
}

fn show(puzzle: &Puzzle, screen: &mut impl Write) -> io::Result<()> {
    writeln!(screen, "{}", Drawing::of(puzzle))?;
    for &cell in &puzzle.doubtful {
        writeln!(screen, "{}", question(puzzle, cell))?;
    }
    writeln!(screen, "{HOW}")
}

fn question(puzzle: &Puzzle, cell: Cell) -> String {
    let name = |digit: u8| {
        if digit == 0 { "empty".into() } else { puzzle.notation.symbol(digit).to_string() }
    };
    let read = puzzle
        .photo
        .as_ref()
        .map(|photo| &photo.reading.cells()[puzzle.sudoku.frame().index_of(cell)]);
    let others: Vec<String> =
        read.iter().flat_map(|read| &read.runners_up).map(|other| name(other.digit)).collect();
    let others = if others.is_empty() {
        String::new()
    } else {
        format!(" It could be {}.", others.join(" or "))
    };
    format!(
        "Is row {}, column {} really {}?{others}",
        cell.row() + 1,
        cell.col() + 1,
        name(puzzle.sudoku.filled().get(cell))
    )
}

/// Takes `3,4,7`, `3 4 7` or `r3c4=7`.
fn parse(line: &str) -> Option<Correction> {
    let parts: Vec<&str> =
        line.split([',', ' ', '\t', '\r', '\n']).filter(|part| !part.is_empty()).collect();
    match parts[..] {
        [row, col, digit] => format!("r{row}c{col}={digit}").parse().ok(),
        [placement] => placement.parse().ok(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use unpuzzle_sudoku::Position;

    use super::*;

    fn answer(typed: &[u8]) -> (Puzzle, String) {
        let position = Position::new("1... ..2. .3.. ...4".parse().unwrap());
        let doubtful = vec![Cell::new(0, 0), Cell::new(1, 2)];
        let mut puzzle = Puzzle { doubtful, ..Puzzle::new(position) };
        let mut screen = Vec::new();
        converse(&mut puzzle, typed, &mut screen).unwrap();
        (puzzle, String::from_utf8(screen).unwrap())
    }

    #[test]
    fn takes_corrections_until_an_empty_line_and_survives_bad_ones() {
        let (puzzle, screen) = answer(b"1,1,2\nwhat\xff\n9,9,1\n2 3 0\r\nr4c1=3\n\n1,2,4\n");
        assert_eq!(puzzle.sudoku.givens().to_string(), "2........3..3..4");
        assert!(puzzle.doubtful.is_empty());
        assert!(screen.contains("Is row 2, column 3 really 2?"), "{screen}");
    }

    #[test]
    fn doubts_stand_when_the_input_ends() {
        assert_eq!(answer(b"1,1,2\n").0.doubtful, [Cell::new(1, 2)]);
    }
}
