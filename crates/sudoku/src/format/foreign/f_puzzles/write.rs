//! From a puzzle to the payload of an f-puzzles link.

use serde_json::{Value, json};

use crate::format::draft::windows;
use crate::format::fault::Fault;
use crate::format::foreign::lz_string;
use crate::format::foreign::values::is_set;
use crate::format::rule_text;
use crate::variant::{Diagonal, Dot, Frame, Marker, Rules, Sudoku};
use crate::{Cell, Digits, digit_of_symbol};

/// The fields of [`Rules`] that are written. A rule that is added later is refused until it is
/// written too.
const WRITTEN: &str = "regions diagonals diagonal windoku anti_knight anti_king non_consecutive \
    cages even odd given_candidates thermos arrows pill_arrows white_dots black_dots differences \
    ratios x v negative sandwich";

pub fn write(sudoku: &Sudoku) -> Result<String, Fault> {
    let (rules, frame) = (sudoku.rules(), sudoku.frame());
    let is_negative = |marker| rules.negative.contains(&marker);
    let is_written = |name: &&str| WRITTEN.split_whitespace().any(|known| known == *name);
    let lost = match rules.names().into_iter().find(|name| !is_written(name)) {
        _ if frame.is_samurai() => Some("a Samurai"),
        _ if is_negative(Marker::X) != is_negative(Marker::V) => Some("all X without all V"),
        unwritten => unwritten,
    };
    if let Some(what) = lost {
        return Err(Fault::CannotHold { format: "a link", what: what.into() });
    }
    let has_diagonal = |diagonal| rules.diagonals || rules.diagonal == Some(diagonal);
    let negative = [(Marker::BlackDots, "ratio"), (Marker::X, "xv")];
    let negative = negative.into_iter().filter(|kind| is_negative(kind.0)).map(|kind| kind.1);
    let cages = rules.cages.iter().map(|cage| group(&cage.cells, cage.sum));
    let windows = if rules.windoku { windows(frame) } else { Vec::new() };
    let marked = |cells: &[Cell]| list(cells.iter().map(|&cell| json!({ "cell": name(cell) })));
    let xv = |pairs: &[[Cell; 2]], letter| -> Vec<Value> {
        pairs.iter().map(|pair| group(pair, Some(letter))).collect()
    };
    let mut json = json!({
        "size": frame.size(),
        "ruleset": rule_text::write(rules),
        "diagonal+": has_diagonal(Diagonal::Rising),
        "diagonal-": has_diagonal(Diagonal::Falling),
        "antiknight": rules.anti_knight,
        "antiking": rules.anti_king,
        "nonconsecutive": rules.non_consecutive || is_negative(Marker::WhiteDots),
        "negative": list(negative),
        "killercage": list(cages),
        "extraregion": list(windows.iter().map(|cells| json!({ "cells": names(cells) }))),
        "even": marked(&rules.even),
        "odd": marked(&rules.odd),
        "thermometer": list(rules.thermos.iter().map(|line| json!({ "lines": [names(line)] }))),
        "arrow": arrows(rules),
        "difference": dots(&rules.white_dots, &rules.differences),
        "ratio": dots(&rules.black_dots, &rules.ratios),
        "xv": ([xv(&rules.x, 'X'), xv(&rules.v, 'V')].concat()),
        "sandwichsum": sandwiches(rules),
    });
    drop_unset(&mut json);
    json["grid"] = grid(sudoku)?;
    Ok(lz_string::pack(&json.to_string()))
}

fn grid(sudoku: &Sudoku) -> Result<Value, Fault> {
    let (frame, rules, filled) = (sudoku.frame(), sudoku.rules(), sudoku.filled());
    let usual = Frame::of_size(frame.size())?;
    let region_in =
        |frame: Frame, cell: Cell| frame.boxes().map_or(cell.row(), |it| it.box_of(cell));
    let cell = |cell: Cell| {
        let index = frame.index_of(cell);
        let region = rules.regions.as_ref().map(|letters| letters.as_bytes()[index] - b'A');
        let region = region.map_or(region_in(frame, cell), usize::from);
        let notes = sudoku.candidates().map_or(Digits::NONE, |marks| marks[index]);
        let printed = rules.given_candidates.get(index).map_or("", String::as_str);
        let mut json = json!({
            "value": Some(filled.get(cell)).filter(|&digit| digit != 0),
            "given": sudoku.givens().get(cell) != 0,
            "region": Some(region).filter(|&region| region != region_in(usual, cell)),
            "centerPencilMarks": list(notes.iter()),
            "givenPencilMarks": list(printed.chars().filter_map(digit_of_symbol)),
        });
        drop_unset(&mut json);
        json
    };
    let row = |row| list((0..frame.size()).map(|col| cell(Cell::new(row, col))));
    Ok(list((0..frame.size()).map(row)))
}

/// Each line starts in its circle.
fn arrows(rules: &Rules) -> Value {
    let plain = rules.arrows.iter().map(|arrow| (&arrow[..1], &arrow[1..]));
    let pills = rules.pill_arrows.iter().map(|pill| (&pill.circle[..], &pill.line[..]));
    list(plain.chain(pills).map(|(circle, line)| {
        let distance =
            |cell: &&Cell| cell.row().abs_diff(line[0].row()) + cell.col().abs_diff(line[0].col());
        let start = circle.iter().min_by_key(distance);
        let line: Vec<Cell> = start.into_iter().chain(line).copied().collect();
        json!({ "cells": names(circle), "lines": [names(&line)] })
    }))
}

fn dots(plain: &[[Cell; 2]], numbered: &[Dot]) -> Value {
    let numbered = numbered.iter().map(|dot| group(&dot.cells, Some(dot.value)));
    list(plain.iter().map(|pair| group(pair, None::<u32>)).chain(numbered))
}

fn sandwiches(rules: &Rules) -> Value {
    let mut clues = Vec::new();
    if let Some(sums) = &rules.sandwich {
        let rows = (1..).zip(&sums.rows).map(|(row, sum)| (format!("R{row}C0"), sum));
        let cols = (1..).zip(&sums.cols).map(|(col, sum)| (format!("R0C{col}"), sum));
        for (cell, sum) in rows.chain(cols) {
            clues.extend(sum.map(|sum| json!({ "cell": cell, "value": sum.to_string() })));
        }
    }
    clues.into()
}

fn group(cells: &[Cell], value: Option<impl ToString>) -> Value {
    let mut json = json!({ "cells": names(cells), "value": value.map(|value| value.to_string()) });
    drop_unset(&mut json);
    json
}

fn drop_unset(object: &mut Value) {
    if let Value::Object(fields) = object {
        fields.retain(|_, value| is_set(value));
    }
}

fn list(items: impl Iterator<Item = impl Into<Value>>) -> Value {
    items.collect()
}

fn name(cell: Cell) -> String {
    cell.to_string().to_uppercase()
}

fn names(cells: &[Cell]) -> Value {
    list(cells.iter().copied().map(name))
}
