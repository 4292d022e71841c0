//! The lines around a grid's cells on a terminal, for any frame, regions and cages.
//!
//! A line is drawn only if some part of it is a wall or the edge of a cage, so a classic grid has
//! just its boxes. Among cages, solid lines are their edges and heavy lines are the walls.

use clap::builder::styling::Style;
use serde_json::Value;
use unpuzzle_sudoku::Cell;
use unpuzzle_sudoku::variant::Sudoku;

pub const DIM: Style = Style::new().dimmed();

/// The junctions by their arms: 1 up, 2 down, 4 left and 8 right.
const LIGHT_JUNCTIONS: &str = " ╵╷│╴┘┐┤╶└┌├─┴┬┼";
const HEAVY_JUNCTIONS: &str = " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋";

/// What parts two cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Open,
    Light,
    Heavy,
    /// A wall that a cage runs through.
    Broken,
}

impl Edge {
    /// Its upright form, and its level one.
    fn strokes(self) -> [&'static str; 2] {
        match self {
            Self::Open => [" ", " "],
            Self::Light => ["│", "─"],
            Self::Heavy => ["┃", "━"],
            Self::Broken => ["┇", "┅"],
        }
    }
}

/// Text with colour codes, and the columns that it takes.
pub type Painted = (String, usize);

pub struct Lattice<'a> {
    sudoku: &'a Sudoku,
    /// For each cell, the cage that is outlined around it. Cages that overlap are listed instead.
    cage_of: Option<Vec<Option<usize>>>,
    /// For each upright line from the left edge to the right, whether it is drawn.
    uprights: Vec<bool>,
}

impl<'a> Lattice<'a> {
    pub fn new(sudoku: &'a Sudoku) -> Self {
        let (frame, cages) = (sudoku.frame(), &sudoku.rules().cages);
        let mut cage_of = vec![None; frame.cell_count()];
        let are_apart = cages.iter().enumerate().all(|(number, cage)| {
            cage.cells.iter().all(|&cell| cage_of[frame.index_of(cell)].replace(number).is_none())
        });
        let cage_of = (are_apart && !cages.is_empty()).then_some(cage_of);
        let mut lattice = Self { sudoku, cage_of, uprights: Vec::new() };
        let is_drawn = |col| (0..frame.side()).any(|row| lattice.left_of(row, col) != Edge::Open);
        lattice.uprights = (0..=frame.side()).map(is_drawn).collect();
        lattice
    }

    /// Whether a line is drawn to the right of this column.
    pub fn has_line_after(&self, col: usize) -> bool {
        self.uprights[col + 1]
    }

    /// The grid and its rules, without a final line break. The cells of a column must be equally
    /// wide; `headings` stand above them, and `labels`, of `indent` columns, before the rows.
    pub fn draw(
        &self,
        cells: &[Painted],
        headings: &[String],
        labels: &dyn Fn(usize) -> String,
        indent: usize,
    ) -> String {
        let (side, margin) = (self.sudoku.frame().side(), " ".repeat(indent));
        let spaced = |(heading, &has_line): (&String, &bool)| {
            format!("{}{heading}", if has_line { " " } else { "" })
        };
        let headings: String = headings.iter().zip(&self.uprights).map(spaced).collect();
        let mut lines = vec![format!("{margin}{DIM}{}{DIM:#}", headings.trim_end())];
        for row in 0..=side {
            if (0..side).any(|col| self.above(row, col) != Edge::Open) {
                let piece = |col: usize| self.level_piece(row, col, cells[col].1);
                lines.push(margin.clone() + &self.across(|col| self.junction(row, col), piece));
            }
            if row < side {
                let upright = |col| self.left_of(row, col).strokes()[0].to_owned();
                let cells = self.across(upright, |col| cells[row * side + col].0.clone());
                lines.push(format!("{DIM}{}{DIM:#} {cells}", labels(row)));
            }
        }
        lines.extend(self.rules_in_words().map(|rule| format!("{margin} {rule}")));
        lines.join("\n")
    }

    /// One line of text: what stands on each upright line that is drawn, and in each column.
    fn across(&self, on: impl Fn(usize) -> String, within: impl Fn(usize) -> String) -> String {
        let side = self.sudoku.frame().side();
        let part = |col: usize| {
            let line = self.uprights[col].then(|| on(col));
            line.into_iter().chain((col < side).then(|| within(col)))
        };
        (0..=side).flat_map(part).collect()
    }

    /// The edge above a cell, with the sum of a cage that starts there.
    fn level_piece(&self, row: usize, col: usize, width: usize) -> String {
        let cell = Some(Cell::new(row, col));
        let cage = self.cage(cell).map(|number| &self.sudoku.rules().cages[number]);
        let sum =
            cage.filter(|cage| cage.cells.iter().min() == cell.as_ref()).and_then(|it| it.sum);
        let sum = sum.map(|sum| sum.to_string()).unwrap_or_default();
        let stroke = self.above(row, col).strokes()[1].repeat(width.saturating_sub(sum.len()));
        sum + &stroke
    }

    fn junction(&self, row: usize, col: usize) -> String {
        let arms = [
            row.checked_sub(1).map_or(Edge::Open, |row| self.left_of(row, col)),
            self.left_of(row, col),
            col.checked_sub(1).map_or(Edge::Open, |col| self.above(row, col)),
            self.above(row, col),
        ];
        let which = |wanted: &[Edge]| {
            arms.iter().rev().fold(0, |bits, arm| bits << 1 | usize::from(wanted.contains(arm)))
        };
        let (junctions, arms) = match which(&[Edge::Heavy, Edge::Broken]) {
            0 => (LIGHT_JUNCTIONS, which(&[Edge::Light])),
            heavy => (HEAVY_JUNCTIONS, heavy),
        };
        junctions.chars().skip(arms).take(1).collect()
    }

    fn left_of(&self, row: usize, col: usize) -> Edge {
        self.between(col.checked_sub(1).map(|col| Cell::new(row, col)), Some(Cell::new(row, col)))
    }

    fn above(&self, row: usize, col: usize) -> Edge {
        self.between(row.checked_sub(1).map(|row| Cell::new(row, col)), Some(Cell::new(row, col)))
    }

    fn between(&self, a: Option<Cell>, b: Option<Cell>) -> Edge {
        let (is_wall, is_cage) = (self.region(a) != self.region(b), self.cage(a) != self.cage(b));
        match (is_wall, is_cage) {
            (false, false) => Edge::Open,
            (true, false) if self.cage(a).is_some() => Edge::Broken,
            (true, _) if self.cage_of.is_some() => Edge::Heavy,
            _ => Edge::Light,
        }
    }

    /// A label that the cells of one box or region share.
    fn region(&self, cell: Option<Cell>) -> Option<[usize; 2]> {
        let frame = self.sudoku.frame();
        let cell = cell.filter(|&cell| frame.contains(cell))?;
        match &self.sudoku.rules().regions {
            Some(letters) => Some([letters.as_bytes()[frame.index_of(cell)].into(), 0]),
            None => {
                frame.boxes().map(|it| [cell.row() / it.box_rows(), cell.col() / it.box_cols()])
            }
        }
    }

    fn cage(&self, cell: Option<Cell>) -> Option<usize> {
        let frame = self.sudoku.frame();
        self.cage_of.as_ref()?[frame.index_of(cell.filter(|&cell| frame.contains(cell))?)]
    }

    /// The rules that lines do not show, as their JSON has them: `thermos: r1c1 r1c2; r5c5 r5c6`.
    fn rules_in_words(&self) -> impl Iterator<Item = String> {
        let rules = self.sudoku.rules();
        let json = serde_json::to_value(rules).unwrap_or_default();
        let is_drawn = |name: &str| {
            ["layout", "regions"].contains(&name) || (name == "cages" && self.cage_of.is_some())
        };
        rules.names().into_iter().filter(move |name| !is_drawn(name)).map(move |name| {
            match (name.replace('_', " "), &json[name]) {
                (name, Value::Bool(_)) => name,
                (name, value) => format!("{name}: {}", in_words(value)),
            }
        })
    }
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            let has_groups = items.iter().any(|item| item.is_array() || item.is_object());
            Vec::from_iter(items.iter().map(in_words)).join(if has_groups { "; " } else { " " })
        }
        Value::Object(fields) => {
            let field = |(name, value)| format!("{name} {}", in_words(value));
            Vec::from_iter(fields.iter().map(field)).join(", ")
        }
        Value::String(text) if !text.is_empty() => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => "-".into(),
    }
}
