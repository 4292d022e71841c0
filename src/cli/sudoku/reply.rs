//! What a command says about some puzzles, kept until it is their turn to be printed.

use std::fmt::{Display, Write as _};
use std::io::{self, Write as _};
use std::sync::Arc;

use serde::Serialize;
use unpuzzle_app::sudoku::puzzle::Puzzle;
use unpuzzle_app::sudoku::records::{Failed, Record};
use unpuzzle_sudoku::format::Notation;

use super::failure::Failure;
use crate::cli::{Exit, Flags, output};

/// The form in which results are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Json,
    /// For people: drawn grids, with colour.
    Terminal,
    /// For programs: one line for each puzzle.
    Piped,
}

impl Form {
    pub fn of(flags: &Flags) -> Self {
        match (flags.json, output::is_terminal()) {
            (true, _) => Self::Json,
            (false, true) => Self::Terminal,
            (false, false) => Self::Piped,
        }
    }
}

pub struct Reply {
    pub form: Form,
    pub source: Arc<str>,
    text: String,
    /// For standard error, each with the length that `text` had when it was made.
    messages: Vec<(usize, Exit, String)>,
    pub(super) exit: Exit,
    pub(super) puzzles: usize,
}

impl Reply {
    pub fn new(form: Form, source: Arc<str>) -> Self {
        Self {
            form,
            source,
            text: String::new(),
            messages: Vec::new(),
            exit: Exit::Done,
            puzzles: 0,
        }
    }

    /// Prints text and a line break. Colour codes belong only in the terminal's form.
    pub fn line(&mut self, text: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.text, "{text}");
    }

    /// [`Self::line`] for a number. One figure is far quicker without the formatter.
    #[inline]
    pub fn number(&mut self, number: u64) {
        match u8::try_from(number) {
            Ok(figure @ 0..=9) => self.text.extend([char::from(b'0' + figure), '\n']),
            _ => self.line(number),
        }
    }

    /// Prints a grid or a sentence without colour, in the puzzle's own symbols.
    #[inline]
    pub fn spelled(&mut self, puzzle: &Puzzle, text: impl Display) {
        match puzzle.notation {
            Notation::Usual => self.line(text),
            notation => self.line(notation.respell(&text.to_string())),
        }
    }

    /// Prints the puzzle's JSON object, with the fields of `more` added.
    pub fn json(&mut self, puzzle: &Puzzle, more: impl Serialize) -> anyhow::Result<()> {
        self.line(serde_json::to_string(&Record::new(&self.source, puzzle, more))?);
        Ok(())
    }

    /// Gives the reason for exit status 1.
    pub fn negative(&mut self, puzzle: &Puzzle, reason: impl Display) {
        let reason = puzzle.notation.respell(&reason.to_string()).into_owned();
        self.tell(Exit::Negative, format!("{}: {reason}", self.name(puzzle)));
    }

    /// Gives the reason for exit status 2, when the puzzle still gets its answer.
    pub fn error(&mut self, puzzle: &Puzzle, reason: impl Display) {
        self.tell(Exit::Failed, format!("{}: {reason:#}", self.name(puzzle)));
    }

    pub fn warn(&mut self, puzzle: &Puzzle, warning: impl Display) {
        self.tell(Exit::Done, format!("{}: {warning}", self.name(puzzle)));
    }

    /// Stands in for an answer, so that the later ones keep their places.
    pub fn failure(&mut self, Failure { exit, message }: &Failure) {
        match self.form {
            Form::Json => {
                self.line(serde_json::json!(Failed { source: &self.source, error: message }))
            }
            Form::Piped => self.line("error"),
            Form::Terminal => {}
        }
        self.tell(*exit, format!("{}: {message}", self.source_name()));
    }

    /// The input, and the puzzle's place in it.
    pub fn name(&self, puzzle: &Puzzle) -> String {
        let source = output::printable(self.source_name());
        match (puzzle.line, &puzzle.photo) {
            (Some(line), _) if &*self.source != "argument" => format!("{source}: line {line}"),
            (_, Some(photo)) if photo.index > 0 => format!("{source}: grid {}", photo.index + 1),
            _ => source,
        }
    }

    fn source_name(&self) -> &str {
        match &*self.source {
            "-" => "standard input",
            "argument" => "the typed puzzle",
            path => path,
        }
    }

    fn tell(&mut self, exit: Exit, message: String) {
        self.exit = self.exit.max(exit);
        self.messages.push((self.text.len(), exit, message));
    }

    pub(super) fn has_messages(&self) -> bool {
        !self.messages.is_empty()
    }

    pub(super) fn print(&self, flags: &Flags) -> io::Result<()> {
        let mut printed = 0;
        for (position, exit, message) in &self.messages {
            self.print_text(&self.text[printed..*position])?;
            printed = *position;
            match exit {
                Exit::Done => output::warn(flags, message),
                Exit::Negative => output::reason(message),
                Exit::Failed => output::error(message),
            }
        }
        self.print_text(&self.text[printed..])
    }

    fn print_text(&self, text: &str) -> io::Result<()> {
        // Only the terminal's form has colour codes, and looking for them is slow.
        match self.form {
            Form::Terminal => output::stdout().write_all(text.as_bytes()),
            Form::Json | Form::Piped => io::stdout().write_all(text.as_bytes()),
        }
    }
}
