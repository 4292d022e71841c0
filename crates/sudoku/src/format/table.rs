//! Trims what spreadsheets and data frames put around a grid: labels, margins and empty rows.

use super::row::{Mark, Row};
use crate::Shape;

/// The commonest width among the rows; of two as common, the one that comes last.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let sample = &rows[..rows.len().min(2 * Shape::MAX_SIZE)];
    let widths = sample.iter().map(|row| row.marks.len());
    widths
        .clone()
        .max_by_key(|&width| widths.clone().filter(|&other| other == width).count())
        .unwrap_or(0)
}

/// Leaves rows that already make whole grids as they are.
pub(super) fn trim(rows: &mut Vec<Row>) {
    if rows.iter().all(Row::is_empty) {
        return rows.clear();
    }
    pad_tabbed_rows(rows);
    drop_labels(rows);
    drop_margins(rows);
    drop_empty_rows_between_grids(rows);
}

/// Editors and terminals strip trailing tabs, and the empty cells with them.
fn pad_tabbed_rows(rows: &mut [Row]) {
    let widest = rows.iter().map(|row| row.marks.len()).max().unwrap_or(0);
    let tabbed = rows.iter().filter(|row| row.delimiter == Some('\t')).count() * 2 > rows.len();
    if tabbed && rows.iter().any(|row| row.marks.contains(&Mark::Empty)) {
        rows.iter_mut().for_each(|row| row.marks.resize(widest, Mark::Empty));
    }
}

/// Whether the marks count up from 0, 1 or A.
fn are_labels(marks: impl Iterator<Item = Mark> + Clone) -> bool {
    let counts_from =
        |first| marks.clone().enumerate().all(|(i, mark)| mark.number() == Some((first + i) as u8));
    marks.clone().count() >= 4 && [0, 1, 10].into_iter().any(counts_from)
}

fn drop_labels(rows: &mut Vec<Row>) {
    let (width, header) = (usual_width(rows), &rows[0].marks);
    let labels = header.iter().copied().skip_while(|&mark| mark == Mark::Empty);
    if are_labels(labels.clone()) && rows.len() == labels.count() + 1 {
        rows.remove(0);
    }
    let first_column = rows.iter().map(|row| row.marks.first().copied().unwrap_or(Mark::Empty));
    if width == rows.len() + 1 && are_labels(first_column) {
        for row in rows {
            row.marks.remove(0);
        }
    }
}

fn drop_margins(rows: &mut Vec<Row>) {
    // An empty column and row around a 9x9 grid look like a 10x10 one, but no cell holds a 10.
    let largest = rows.iter().flat_map(|row| &row.marks).filter_map(|mark| mark.number());
    let largest = usize::from(largest.max().unwrap_or(0));
    let height = rows.len();
    let size = if Shape::of_size(largest).is_ok() && height >= largest { largest } else { height };
    if Shape::of_size(size).is_err() {
        return;
    }
    let mut trimmed = rows.clone();
    for _ in size..usual_width(rows) {
        if trimmed.iter().all(|row| row.marks.last() == Some(&Mark::Empty)) {
            trimmed.iter_mut().for_each(|row| row.marks.truncate(row.marks.len() - 1));
        } else if trimmed.iter().all(|row| row.marks.first() == Some(&Mark::Empty)) {
            trimmed.iter_mut().for_each(|row| row.marks = row.marks.split_off(1));
        } else {
            return;
        }
    }
    *rows = trimmed;
}

/// Empty rows are dropped only if it is certain which: those that leave whole grids with a digit in
/// their end rows.
fn drop_empty_rows_between_grids(rows: &mut Vec<Row>) {
    let width = usual_width(rows).max(1);
    if rows.len().is_multiple_of(width) {
        return;
    }
    let mut kept: Vec<Row> = Vec::new();
    for row in rows.iter() {
        if !(row.is_empty() && kept.len().is_multiple_of(width)) {
            kept.push(row.clone());
        }
    }
    let whole = |rows: &[Row]| rows.len().is_multiple_of(width);
    if whole(&kept) && !kept.chunks(width).any(|grid| grid[width - 1].is_empty()) {
        *rows = kept;
    } else if rows.iter().filter(|row| !row.is_empty()).count() == width {
        rows.retain(|row| !row.is_empty());
    }
}
