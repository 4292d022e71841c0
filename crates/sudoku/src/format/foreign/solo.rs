//! Solo, of Simon Tatham's puzzles: `PARAMS:DESCRIPTION`, alone, after `solo.html#`, or in a saved
//! game.
//!
//! The parameters are the boxes (`3x3`) or a size and `j` for jigsaw, then `x` for diagonals and
//! `k` for Killer. The description has the grid, a jigsaw's regions, and a Killer's cages and sums.

use super::address::{Address, leading};
use crate::format::draft::{Draft, patches};
use crate::format::fault::Fault;
use crate::variant::Frame;
use crate::{Digits, Shape};

const DAMAGED: Fault = Fault::Damaged("Solo game");

/// The first line of a saved game starts so.
pub const SAVE_START: &str = "SAVEFILE:";

pub fn read_link(address: &Address) -> Option<Result<Draft, Fault>> {
    let id = leading(address.rest.split_once("solo.html#")?.1, ":_,#");
    // After a second # stands a seed, from which only Solo's own generator makes the puzzle.
    Some(if id.contains('#') {
        Err(Fault::NeedsSite)
    } else {
        read_word(id).unwrap_or(Err(DAMAGED))
    })
}

pub fn read_word(word: &str) -> Option<Result<Draft, Fault>> {
    let (parameters, description) = word.split_once(':')?;
    let (frame, options) = frame(parameters)?;
    let is_ours = description.contains(|c: char| c.is_ascii_lowercase() || c == '_')
        && description.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_' | ','));
    is_ours.then(|| draft(frame, options, description).ok_or(DAMAGED))
}

/// Reads the lines of a saved game, each `KEY:LENGTH:VALUE`, and plays its moves.
pub fn read_save(lines: &[String]) -> Result<Draft, Fault> {
    let fields = lines.iter().filter_map(|line| {
        let (key, rest) = line.split_once(':')?;
        Some((key.trim(), rest.split_once(':')?.1.trim()))
    });
    let field = |name| fields.clone().find(|field| field.0 == name).map_or("", |field| field.1);
    if field("GAME") != "Solo" {
        return Err(Fault::NoPuzzle);
    }
    let parameters = if field("CPARAMS").is_empty() { field("PARAMS") } else { field("CPARAMS") };
    let start = || read_word(&format!("{parameters}:{}", field("DESC"))).unwrap_or(Err(DAMAGED));
    let mut draft = start()?;
    // The first state is the puzzle, and those past this one have been undone.
    let played = field("STATEPOS").parse::<usize>().map_err(|_| DAMAGED)?.saturating_sub(1);
    let moves = fields.clone().filter(|(key, _)| ["MOVE", "SOLVE", "RESTART"].contains(key));
    for (key, action) in moves.take(played) {
        match key {
            "RESTART" => draft = start()?,
            "MOVE" => play(action, &mut draft).ok_or(DAMAGED)?,
            _ => {}
        }
    }
    Ok(draft)
}

/// `R3,0,7` writes 7 in the fourth cell of the top row, `P3,0,7` turns that pencil mark on or off,
/// and `M` marks every digit everywhere.
fn play(action: &str, draft: &mut Draft) -> Option<()> {
    if action == "M" {
        draft.candidates.fill(draft.frame.digits());
        return Some(());
    }
    let (kind, numbers) = action.split_at_checked(1)?;
    let numbers: Vec<u8> = numbers.split(',').map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let [x, y, digit] = numbers[..] else { return None };
    let cell = crate::Cell::new(y.into(), x.into());
    let index = draft.frame.contains(cell).then(|| draft.frame.index_of(cell))?;
    let marks = &mut draft.candidates[index];
    match kind {
        "P" if digit > 0 => *marks = Digits::from_bits(marks.bits() ^ Digits::only(digit).bits()),
        "P" | "R" => (draft.entries[index], *marks) = (digit, Digits::NONE),
        _ => return None,
    }
    Some(())
}

/// The frame, and the letters that follow it.
fn frame(parameters: &str) -> Option<(Frame, &str)> {
    let (first, rest) = number_at(parameters)?;
    let (second, options) = match rest.strip_prefix('x').and_then(number_at) {
        Some((second, options)) => (Some(second), options),
        None => (None, rest),
    };
    let frame = match second {
        _ if options.contains('j') => Frame::of_size(first.checked_mul(second.unwrap_or(1))?).ok(),
        Some(second) => Shape::new(first, second).ok().map(Frame::from),
        None => None,
    };
    frame.zip(Some(options).filter(|options| options.chars().all(char::is_alphanumeric)))
}

fn number_at(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

fn draft(frame: Frame, options: &str, description: &str) -> Option<Draft> {
    let (mut draft, mut parts) = (Draft::new(frame), description.split(','));
    let givens = numbers(parts.next()?, frame)?.into_iter().map(|number| number.try_into().ok());
    draft.givens = givens.collect::<Option<_>>()?;
    draft.rules.diagonals = options.contains('x');
    if options.contains('j') {
        let regions = outlined(parts.next()?, frame.size())?;
        let region_of = |cell| regions.iter().position(|region| region.contains(&cell));
        draft.rules.set_regions((0..frame.cell_count()).map(region_of));
    }
    if options.contains('k') {
        let (cages, sums) =
            (outlined(parts.next()?, frame.size())?, numbers(parts.next()?, frame)?);
        for cage in cages {
            let sum = cage.iter().map(|&cell| sums[cell]).find(|&sum| sum > 0)?;
            draft.add_cage(u32::try_from(sum).ok()?, &cage);
        }
    }
    parts.next().is_none().then_some(draft)
}

/// A number for each cell. `a` to `z` stand for 1 to 26 empty cells, and `_` parts two numbers.
fn numbers(mut text: &str, frame: Frame) -> Option<Vec<usize>> {
    let mut cells = Vec::new();
    while let Some(first) = text.bytes().next().filter(|_| cells.len() <= frame.cell_count()) {
        if let Some((number, rest)) = number_at(text) {
            cells.push(number);
            text = rest;
        } else {
            cells.resize(cells.len() + run_length(first)?, 0);
            text = &text[1..];
        }
    }
    (cells.len() == frame.cell_count()).then_some(cells)
}

/// The groups that walls part. The inner edges are walked: first those between left and right
/// neighbours, row by row, then the others, column by column. A letter stands for so many open
/// edges and then a wall, but `z` has no wall. One more wall ends the list.
fn outlined(text: &str, size: usize) -> Option<Vec<Vec<usize>>> {
    let (mut is_open, edges) = (Vec::new(), size * (size - 1));
    for symbol in text.bytes().take(2 * edges + 1) {
        is_open.resize(is_open.len() + run_length(symbol)?, true);
        is_open.extend((symbol != b'z').then_some(false));
    }
    let edge = |first: usize, second: usize| match (first / size, first % size, second - first) {
        (row, col, 1) => row * (size - 1) + col,
        (row, col, _) => edges + col * (size - 1) + row,
    };
    (is_open.len() == 2 * edges + 1).then(|| patches(size, |a, b| is_open[edge(a, b)]))
}

fn run_length(symbol: u8) -> Option<usize> {
    match symbol {
        b'_' => Some(0),
        b'a'..=b'z' => Some(usize::from(symbol - b'a') + 1),
        _ => None,
    }
}
