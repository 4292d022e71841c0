//! The pages of a booklet. Lengths are in points.

use std::fmt;
use std::str::FromStr;

use super::drawing::{CENTRE, Drawing, INK, LEFT, RIGHT, SOFT_INK};
use super::plan::Plan;
use super::{Error, Symbols, font, pdf};
use super::{grid, wording};
use crate::coach::words::capitalised;
use crate::coach::{Difficulty, UnknownName};
use crate::generate::Puzzle;
use crate::variant::Rules;

const MARGIN: f32 = 48.0;
const TITLE_SIZE: f32 = 22.0;
const TITLE_BASELINE: f32 = 62.0;
const RULE: f32 = 74.0;
const BODY_TOP: f32 = 92.0;
const BODY_BOTTOM_MARGIN: f32 = 62.0;
const FOOTER_MARGIN: f32 = 34.0;
const SMALL_TYPE: f32 = 9.0;
const RULE_WIDTH: f32 = 0.8;
/// The least room between two grids side by side, and between a grid and the caption below it.
const GUTTER: f32 = 24.0;
const ROW_GUTTER: f32 = 0.7 * GUTTER;
/// Captions on a page with one grid, with a few, and with a page full of solutions.
const LARGE_CAPTION: f32 = 15.0;
const USUAL_CAPTION: f32 = 11.5;
const FEW_GRIDS: usize = 6;
// As shares of a caption's size: the room that it takes, its baseline's height above the grid, and
// the size of the level beside it.
const CAPTION_ROOM: f32 = 1.6;
const CAPTION_LIFT: f32 = 0.75;
const LEVEL_SIZE: f32 = 0.85;
/// Spare room is divided into a gap for each grid and this many more, which widen the margins.
const EXTRA_GAPS: f32 = 0.5;
/// The share of the spare height that goes above the grids. A little over the middle looks centred.
const SPARE_ABOVE: f32 = 0.4;
/// The columns and rows of solutions on a page, for grids up to each size.
const SOLUTION_ARRANGEMENTS: [(usize, [usize; 2]); 2] = [(10, [3, 4]), (16, [2, 3])];
const LARGEST_SOLUTIONS: [usize; 2] = [1, 2];

/// The size of a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// Every size, the default first.
    pub const ALL: &[Self] = &[Self::A4, Self::Letter];

    fn size(self) -> [f32; 2] {
        match self {
            Self::A4 => [595.28, 841.89],
            Self::Letter => [612.0, 792.0],
        }
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::A4 => "a4",
            Self::Letter => "letter",
        })
    }
}

impl FromStr for Paper {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::look_up("paper size", Self::ALL, name)
    }
}

/// The look of a PDF of numbered puzzles with their levels, and the solutions at the back.
#[derive(Clone, Debug)]
pub struct Booklet {
    title: String,
    paper: Paper,
    per_page: usize,
    symbols: Symbols,
}

impl Default for Booklet {
    fn default() -> Self {
        Self { title: "Sudoku".into(), paper: Paper::A4, per_page: 2, symbols: Symbols::default() }
    }
}

impl Booklet {
    /// Two puzzles to an A4 page, under the title "Sudoku".
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the heading of the puzzle pages.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the size of the sheets.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Sets the number of puzzles on a page: 1, 2, 4 or 6.
    pub fn per_page(self, per_page: usize) -> Self {
        Self { per_page, ..self }
    }

    /// Sets the marks that stand for the digits.
    pub fn symbols(self, symbols: Symbols) -> Self {
        Self { symbols, ..self }
    }

    /// Whether these settings can print grids with this side. Worth asking before generating many
    /// puzzles.
    pub fn check(&self, size: usize) -> Result<(), Error> {
        self.arrangement()?;
        font::check(&self.title)?;
        self.symbols.check(size)
    }

    /// The bytes of the PDF file.
    pub fn pdf(&self, puzzles: &[Puzzle]) -> Result<Vec<u8>, Error> {
        Ok(pdf::write(&self.title, &self.pages(puzzles)?))
    }

    /// Columns and rows of puzzles.
    fn arrangement(&self) -> Result<[usize; 2], Error> {
        match self.per_page {
            1 => Ok([1, 1]),
            2 => Ok([1, 2]),
            4 => Ok([2, 2]),
            6 => Ok([2, 3]),
            other => Err(Error::PerPage(other)),
        }
    }

    pub(super) fn pages(&self, puzzles: &[Puzzle]) -> Result<Vec<Drawing>, Error> {
        let size =
            puzzles.iter().map(|puzzle| puzzle.givens.size()).max().ok_or(Error::NoPuzzles)?;
        self.check(size)?;
        let listed = SOLUTION_ARRANGEMENTS.iter().find(|&&(largest, _)| size <= largest);
        let answers = listed.map_or(LARGEST_SOLUTIONS, |&(_, arrangement)| arrangement);
        let numbered: Vec<(usize, &Puzzle)> = (1..).zip(puzzles).collect();
        let mut pages = Vec::new();
        for (solved, arrangement) in [(false, self.arrangement()?), (true, answers)] {
            // A page has one instruction, so it ends where the kind of puzzle changes.
            let kinds = numbered.chunk_by(|a, b| solved || a.1.rules.names() == b.1.rules.names());
            for puzzles in kinds.flat_map(|kind| kind.chunks(arrangement[0] * arrangement[1])) {
                let mut page = self.blank_page(solved, size, pages.len() + 1, &puzzles[0].1.rules);
                for (&(number, puzzle), slot) in puzzles.iter().zip(slots(page.size, arrangement)) {
                    self.draw_puzzle(&mut page, number, puzzle, solved, &slot);
                }
                pages.push(page);
            }
        }
        Ok(pages)
    }

    fn blank_page(&self, solved: bool, size: usize, number: usize, rules: &Rules) -> Drawing {
        let mut page = Drawing::new(self.paper.size());
        let [width, height] = page.size;
        let (room, footer) = (width - 2.0 * MARGIN, height - FOOTER_MARGIN);
        let heading = if solved { "Solutions" } else { &self.title };
        page.text(
            heading,
            [MARGIN, TITLE_BASELINE],
            LEFT,
            TITLE_SIZE.min(room / font::width(heading)),
            INK,
        );
        page.rectangle([MARGIN, RULE], [room, RULE_WIDTH], INK);
        page.text(&number.to_string(), [width - MARGIN, footer], RIGHT, SMALL_TYPE, SOFT_INK);
        if !solved {
            let marks = self
                .symbols
                .legend(size)
                .map_or(format!("the digits 1 to {size}"), |marks| format!("each of  {marks}"));
            let rule = wording::instruction(rules, &marks);
            page.text(
                &rule,
                [MARGIN, footer],
                LEFT,
                SMALL_TYPE.min((room - GUTTER) / font::width(&rule)),
                SOFT_INK,
            );
        }
        page
    }

    fn draw_puzzle(
        &self,
        page: &mut Drawing,
        number: usize,
        puzzle: &Puzzle,
        solved: bool,
        slot: &Slot,
    ) {
        let ([left, top], side) = (slot.corner, slot.side);
        let (size, baseline) = (slot.caption_size, top - CAPTION_LIFT * slot.caption_size);
        page.text(&format!("No. {number}"), [left, baseline], LEFT, size, INK);
        let (digits, shaded) =
            if solved { (&puzzle.solution, Some(&puzzle.givens)) } else { (&puzzle.givens, None) };
        let mut plan =
            Plan { drawing: page, origin: slot.corner, cell: side / digits.size() as f32 };
        grid::draw(&mut plan, &digits.clone().into(), &puzzle.rules, shaded, &self.symbols);
        if solved {
            return;
        }
        let level = puzzle.grade.difficulty;
        let stars: String =
            Difficulty::ALL.iter().map(|&other| if other <= level { '★' } else { '☆' }).collect();
        let caption = format!("{}  {stars}", capitalised(level.name()));
        page.text(&caption, [left + side, baseline], RIGHT, LEVEL_SIZE * size, SOFT_INK);
    }
}

/// Where a grid goes. Its caption stands above it.
struct Slot {
    corner: [f32; 2],
    side: f32,
    caption_size: f32,
}

/// The largest grids that fit the body of the page, evenly spaced, in reading order.
fn slots([width, height]: [f32; 2], [columns, rows]: [usize; 2]) -> impl Iterator<Item = Slot> {
    let caption_size = match columns * rows {
        1 => LARGE_CAPTION,
        2..=FEW_GRIDS => USUAL_CAPTION,
        _ => SMALL_TYPE,
    };
    let (caption, across, down) = (CAPTION_ROOM * caption_size, columns as f32, rows as f32);
    let (room_x, room_y) = (width - 2.0 * MARGIN, height - BODY_TOP - BODY_BOTTOM_MARGIN);
    let side = ((room_x - (across - 1.0) * GUTTER) / across)
        .min((room_y - (down - 1.0) * ROW_GUTTER) / down - caption);
    let gap = |spare: f32, count: f32, least: f32| (spare / count).max(least);
    let gap_x = gap(room_x - across * side, across + EXTRA_GAPS, GUTTER);
    let gap_y = gap(room_y - down * (side + caption), down + EXTRA_GAPS, ROW_GUTTER);
    let left = (width - across * side - (across - 1.0) * gap_x) * CENTRE;
    let top = BODY_TOP
        + (room_y - down * (side + caption) - (down - 1.0) * gap_y) * SPARE_ABOVE
        + caption;
    (0..columns * rows).map(move |index| {
        let (column, row) = ((index % columns) as f32, (index / columns) as f32);
        Slot {
            corner: [left + column * (side + gap_x), top + row * (side + caption + gap_y)],
            side,
            caption_size,
        }
    })
}
