//! Following a Sudoku from frame to frame, until it has been held still for long enough to read.

use serde::Serialize;
use unpuzzle_sudoku_scan::{self as scan, Reading};
use unpuzzle_vision::{Observer, Point, RgbImage};
use utoipa::ToSchema;

use super::votes::Ballots;

/// A corner that moves less than this between frames, in sides of the grid, is held still. Hands
/// shake, so it is about half a cell.
const STILL: f32 = 0.05;
/// The fewest frames that can outvote one.
const FEWEST_FRAMES: usize = 3;
/// A cell that is doubtful after this many frames is left for the user to look at.
const MOST_FRAMES: usize = 6;

/// What a frame shows of a Sudoku.
#[derive(Default, Serialize, ToSchema)]
pub struct Glimpse {
    /// Of the grid, clockwise from its top left; null if there is none.
    corners: Option<[Point; 4]>,
    /// Whether this is the frame to keep, and to send to sudoku/read with `votes`.
    steady: bool,
    /// What the frames so far have read. Send it, and the corners, with the next frame.
    votes: String,
}

/// Looks at the frame that follows those of `ballots`, the last of which had its corners at `last`.
pub fn follow(
    frame: &RgbImage,
    last: &[Point],
    ballots: Ballots,
    observer: &dyn Observer,
) -> Glimpse {
    let reading = scan::read_any(frame, observer).ok().and_then(|grids| grids.into_iter().next());
    reading.map_or_else(Glimpse::default, |reading| judge(reading, last, ballots))
}

fn judge(reading: Reading, last: &[Point], mut ballots: Ballots) -> Glimpse {
    let corners = reading.corners();
    let reach = STILL * (corners[1] - corners[0]).length();
    let is_still = corners.iter().zip(last).all(|(&now, &then)| (now - then).length() < reach);
    if !is_still || !ballots.are_about(reading.cells()) {
        ballots = Ballots::default();
    }
    let frames = ballots.frames() + 1;
    let is_clear = || ballots.amend(reading.clone()).doubtful().is_empty();
    let steady = frames >= MOST_FRAMES || (frames >= FEWEST_FRAMES && is_clear());
    // The frame that is kept votes when it is read.
    if !steady {
        ballots.add(reading.cells());
    }
    Glimpse { corners: Some(corners), steady, votes: ballots.to_string() }
}

#[cfg(test)]
mod tests {
    use unpuzzle_sudoku::Position;
    use unpuzzle_sudoku_scan::Doubt;
    use unpuzzle_sudoku_scan::scene::Scene;
    use unpuzzle_vision::Silent;

    use super::*;

    const PUZZLE: &str =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

    #[test]
    fn a_grid_is_kept_once_it_is_still_and_its_frames_outvote_a_misreading() {
        let photo = Scene::new(Position::new(PUZZLE.parse().unwrap())).photograph().picture;
        let good = scan::read(&photo, &Silent).unwrap().remove(0);
        let mut cells = good.cells().to_vec();
        (cells[1].digit, cells[1].doubt) = (8, Some(Doubt::Unclear));
        let blurred = good.with_cells(cells).unwrap();
        let (here, elsewhere) = (good.corners(), good.corners().map(|corner| corner * 1.3));
        let next = |reading: &Reading, last: &[Point], before: &Glimpse| {
            judge(reading.clone(), last, before.votes.parse().unwrap())
        };

        let first = next(&good, &[], &Glimpse::default());
        let second = next(&good, &here, &first);
        assert!(!first.steady && !second.steady);
        assert_eq!(next(&good, &elsewhere, &second).votes, first.votes);

        let third = next(&blurred, &here, &second);
        let kept = third.votes.parse::<Ballots>().unwrap().amend(blurred);
        assert!(third.steady && kept.doubtful().is_empty());
        assert_eq!(kept.position(), good.position());
    }
}
