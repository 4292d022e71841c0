//! Why a puzzle could not be read or written, and the limits past which it is not.

use crate::variant;

/// The longest line that is read.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The longest JSON value that is read. It is held in memory whole, unlike any other text.
pub(super) const MAX_JSON_BYTES: usize = 64 << 20;

/// The most that a link may unpack to. A 25x25 puzzle with every pencil mark takes a tenth of it.
pub(super) const MAX_UNPACKED_BYTES: usize = 1 << 20;

/// A message quotes no more characters of the input than this.
const MAX_QUOTED: usize = 80;

/// A puzzle that could not be read. Those after it are not affected.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct ReadError {
    line: u64,
    pub(super) fault: Fault,
}

impl ReadError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether this dirty cell is why a grid gave that error.
    pub(super) fn explains(&self, error: &Self) -> bool {
        let is_within = |rows: usize| (error.line..error.line + rows as u64).contains(&self.line);
        match error.fault {
            // Its row was taken for a title: the one before these, or the one after them.
            Fault::RowCount { rows, width } if rows < width => {
                self.line == error.line + rows as u64
                    || (self.line + 1 == error.line && rows + 1 == width)
            }
            Fault::SeveralDigits { rows } => is_within(rows),
            Fault::RowWidth { .. } | Fault::Grid(crate::Error::Symbol(_)) => is_within(1),
            _ => false,
        }
    }
}

/// Why one puzzle could not be taken from JSON, or written in a format.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Refusal(pub(super) Fault);

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Grid(#[from] crate::Error),
    #[error(transparent)]
    Rules(#[from] variant::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("the line is longer than {MAX_LINE_BYTES} bytes")]
    LineTooLong,
    #[error("there is no Sudoku in this text")]
    NoPuzzle,
    #[error("{0:?} is not a puzzle (start a comment with #)")]
    Prose(String),
    #[error("{0:?} is not a digit or a blank")]
    StraySymbol(char),
    #[error("the row has a solution, but its puzzle is missing or cut short")]
    PuzzleMissing,
    #[error(
        "a spreadsheet has rounded the puzzle to {0}: format its column as text, and export it \
         again"
    )]
    Rounded(String),
    #[error("the row has {found} cells, but the others have {expected}")]
    RowWidth { found: usize, expected: usize },
    #[error("the grid that starts here has {rows} rows of {width} cells")]
    RowCount { rows: usize, width: usize },
    #[error(
        "the grid that starts here has {rows} rows of {width} cells: remove any title or note \
         above or below it, or start that row with #"
    )]
    SpareRows { rows: usize, width: usize },
    #[error("column {column} holds {text:?}, which is not a digit or a blank")]
    DirtyCell { column: usize, text: String },
    #[error("a cell holds several digits, but others are blank, so this is not a pencil-mark grid")]
    SeveralDigits { rows: usize },
    #[error("the saved game does not agree with its puzzle")]
    GameMismatch,
    #[error("this is not valid JSON: {0}")]
    Json(String),
    #[error("the JSON is longer than {MAX_JSON_BYTES} bytes: write one puzzle on each line")]
    JsonTooLong,
    #[error("there is no Sudoku in this JSON: an object needs the field \"givens\"")]
    NoPuzzleInJson,
    #[error("{0} is not a digit or a blank")]
    NotACell(String),
    #[error("as the number {0}, the grid has lost digits: put it in quotes")]
    GridAsNumber(String),
    #[error("{field}: {problem}")]
    Field { field: String, problem: String },
    #[error("the field {0:?} may be a rule that unpuzzle does not know: remove it if it is none")]
    MayBeRule(String),
    #[error("{0:?} is a rule, and rules are read only from JSON and from links")]
    RuleInText(String),
    #[error("the puzzle has a rule that unpuzzle does not know: {0}")]
    UnknownRule(String),
    #[error("the puzzle has rules ({0}), which this reader cannot carry: use SudokuReader")]
    HasRules(String),
    #[error("the puzzle's own solution breaks its rules as they were read, so they mean more")]
    SolutionBreaksRules,
    #[error(
        "the link only names a puzzle that is kept on its site, and unpuzzle works offline: open \
         it there, and copy the long link that holds the puzzle"
    )]
    NeedsSite,
    #[error(
        "there is no Sudoku in this text, only a link that is not known to hold one: unpuzzle \
         works offline, so a short link cannot be followed"
    )]
    UnknownLink,
    #[error("this {0} is damaged or cut off")]
    Damaged(&'static str),
    #[error("the link unpacks to more than {MAX_UNPACKED_BYTES} bytes")]
    UnpacksTooFar,
    #[error("{format} cannot hold {what}: convert to JSON instead")]
    CannotHold { format: &'static str, what: String },
}

impl Fault {
    pub fn at(self, line: u64) -> ReadError {
        ReadError { line, fault: self }
    }

    pub fn field(field: &str, problem: impl ToString) -> Self {
        Self::Field { field: quoted(field), problem: problem.to_string() }
    }

    pub fn unknown_rule(name: impl AsRef<str>) -> Self {
        Self::UnknownRule(quoted(name.as_ref()))
    }
}

/// The start of a piece of input, fit to stand in a message.
pub(super) fn quoted(text: &str) -> String {
    text.trim().chars().filter(|c| !c.is_control()).take(MAX_QUOTED).collect()
}
