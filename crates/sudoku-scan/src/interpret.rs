//! From what a grid looks like to the puzzle that it is. The rules settle what the looks leave
//! open, and a puzzle that does not come out is searched for the reason.

use unpuzzle_sudoku::Digits;
use unpuzzle_sudoku::variant::{Outcome, Rules, Sudoku};
use unpuzzle_vision::Point;

use crate::digits::classify::{Guess, look_again};
use crate::digits::rectify::has_ink;
use crate::entries::{self, repeated_print, stray_marks};
use crate::locate::straighten::straightened;
use crate::markings::sums::Sums;
use crate::markings::unread;
use crate::pencil_marks::{self, PencilMarks};
use crate::plausibility::Referee;
use crate::pyramid::Pyramid;
use crate::reading::{CellReading, Doubt, Reading, position_of};
use crate::reconcile::reconcile;
use crate::sheet::Sheet;
use crate::sighting::Sighting;
use crate::warning::Warning;

/// `None` if the grid has a size that no Sudoku has.
pub(crate) fn interpret(sighting: &Sighting, pyramid: &Pyramid) -> Option<Reading> {
    let Sighting { cells: looks, styles, markings, .. } = sighting;
    let (shape, mut guesses) = (sighting.shape()?, sighting.guesses.clone());
    let size = shape.size();
    if sighting.alphabet.is_none() {
        look_again(looks, &mut guesses);
    }
    guesses.iter_mut().for_each(|guess| guess.limit_to(size));
    repeated_print::clear_of_handwriting(&looks.inputs, &mut guesses);

    let cages = markings.cages.as_ref().map_or(&[][..], |cages| &cages.all);
    let sums = Sums::of(size, cages);
    let is_covered = cages.iter().map(|cage| cage.cells.len()).sum::<usize>() == size * size;
    let choices = sums.choices(is_covered.then_some((size * size * (size + 1) / 2) as u32));
    let referee_of = |sums: &Vec<u32>| Referee::new(shape, markings.rules(size, sums));
    let likeliest = choices.first().and_then(referee_of);
    let lacks_rules = likeliest.is_none();
    let likeliest = likeliest.or_else(|| Referee::new(shape, Rules::default()))?;

    let entry_odds = entries::odds(&guesses, styles, &likeliest);
    stray_marks::discount_odd_marks(looks, &entry_odds, &mut guesses);
    let better = (choices.len() > 1 && markings.has_sound_cages()).then(|| {
        let given = |(guess, &odds): (&Guess, &f32)| if odds < 0.0 { guess.digit() } else { 0 };
        let givens = likeliest.grid(guesses.iter().zip(&entry_odds).map(given).collect())?;
        let may_be_proper = |referee: &Referee| is_unrefuted(&referee.solve(&givens));
        choices.iter().filter_map(referee_of).find(may_be_proper)
    });
    let referee = better.flatten().unwrap_or(likeliest);

    let (mut cells, outcome) = reconcile(&referee, &guesses, &entry_odds);
    // A covered cell of a whole grid matters only if a digit seems to be missing or wrong. Among
    // outlines, lines are too hard to follow to tell.
    let has_outlines = markings.cages.is_some() || markings.has_unread_cages;
    if !sighting.ruling.is_whole || !(is_unrefuted(&outcome) || has_outlines) {
        doubt_hidden(&mut cells, &sighting.ruling.hidden(pyramid));
    }
    let mut warnings = warnings(sighting, pyramid, &cells, &outcome);
    if lacks_rules || markings.cages.as_ref().is_some_and(|cages| cages.is_flawed) {
        warnings.push(Warning::UnreadCages);
    }
    let chosen: Vec<u32> = referee.rules().cages.iter().filter_map(|cage| cage.sum).collect();
    let doubtful_cages = match outcome {
        Outcome::Unique(_) => sums.made_up(&chosen),
        _ => sums.unclear(&chosen, &choices),
    };
    if !doubtful_cages.is_empty() || !(referee.rules().is_empty() || is_unrefuted(&outcome)) {
        warnings.push(Warning::DoubtfulRules);
    }

    let position = position_of(shape, &cells)?;
    let mut sudoku = Sudoku::from(position.clone()).with_rules(referee.rules().clone()).ok()?;
    if let Some(candidates) = candidates(sighting, pyramid, &cells) {
        sudoku = sudoku.with_candidates(candidates).ok()?;
    }
    let (mesh, alphabet) = (sighting.ruling.mesh.clone(), sighting.alphabet);
    Some(Reading { position, sudoku, cells, warnings, doubtful_cages, alphabet, mesh })
}

/// A hard Killer may take more steps than a reading is given.
fn is_unrefuted(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Unique(_) | Outcome::GaveUp)
}

fn doubt_hidden(cells: &mut [CellReading], hidden: &[bool]) {
    // A grid that has no cell lines at all is not covered.
    if 2 * hidden.iter().filter(|&&is_hidden| is_hidden).count() < hidden.len() {
        for (cell, _) in cells.iter_mut().zip(hidden).filter(|(_, is_hidden)| **is_hidden) {
            (cell.confidence, cell.doubt) = (0.0, Some(Doubt::Hidden));
        }
    }
}

/// Other walls leave a puzzle with any number of solutions, and further rules with several.
fn warnings(
    sighting: &Sighting,
    pyramid: &Pyramid,
    cells: &[CellReading],
    outcome: &Outcome,
) -> Vec<Warning> {
    let (sheet, markings) = (sighting.sheet(pyramid), &sighting.markings);
    let Some(shape) = sighting.shape().filter(|_| !is_unrefuted(outcome)) else {
        return Vec::new();
    };
    let is_open = matches!(outcome, Outcome::Multiple(..)) && sighting.ruling.is_whole;
    // Outlines and diagonals would pass for such marks themselves.
    let is_plain = is_open && markings.cages.is_none() && !markings.has_unread_cages;
    let has_houses = !markings.houses.is_empty();
    let of_cells = |has: fn(&CellReading) -> bool| cells.iter().map(has).collect::<Vec<bool>>();
    let has_marks =
        || unread::has_marks_between_cells(sheet, &markings.edges, &of_cells(|cell| cell.entry));
    let has_shading =
        || unread::has_shaded_cells(shape, &sighting.papers(), &of_cells(|cell| cell.digit == 0));
    let is_undivided =
        markings.houses.regions.is_none() && markings.boxes.is_none() && markings.cages.is_none();
    let seen = [
        (Warning::UnreadCages, is_open && markings.has_unread_cages),
        (
            Warning::UnreadWalls,
            is_undivided && sighting.ruling.is_whole && unread::has_walls(shape, &markings.edges),
        ),
        (Warning::MarksBetweenCells, is_plain && !has_houses && has_marks()),
        (Warning::ShadedCells, is_plain && !has_houses && has_shading()),
        (Warning::CluesOutside, is_open && unread::has_clues_outside(sheet)),
    ];
    seen.into_iter().filter_map(|(warning, is_seen)| is_seen.then_some(warning)).collect()
}

fn candidates(
    sighting: &Sighting,
    pyramid: &Pyramid,
    cells: &[CellReading],
) -> Option<Vec<Digits>> {
    // The marks of a larger grid are too small, and have letters among them.
    if sighting.alphabet.is_some() {
        return None;
    }
    let is_blank =
        |&cell: &usize| cells[cell].digit == 0 && cells[cell].doubt != Some(Doubt::Hidden);
    let blanks = || (0..cells.len()).filter(is_blank);
    let clutter = sighting.markings.cages.as_ref().map(|cages| cages.clutter(cells.len()));
    let is_clutter = |cell: usize, at: Point| {
        (at.x - 0.5).abs().max((at.y - 0.5).abs()) > sighting.ruling.tile / 2.0
            || clutter.as_ref().is_some_and(|clutter| clutter(cell, at))
    };
    let (sheet, inputs) = (sighting.sheet(pyramid), &sighting.cells.inputs);
    let as_found =
        pencil_marks::read(sheet, blanks().filter(|&cell| has_ink(&inputs[cell])), &is_clutter)?;
    // A column of marks can pull a line of the mesh onto itself, and would then be cut off.
    let again = |mesh| pencil_marks::read(Sheet { mesh: &mesh, ..sheet }, blanks(), &is_clutter);
    straightened(sheet).and_then(again).and_then(PencilMarks::trusted).or(as_found.trusted())
}
