//! Results go to standard output, everything else to standard error.
//!
//! `println!` panics on a closed pipe: write to [`stdout`] and pass the error up instead.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;

use super::Flags;

/// Whether results are read by a person rather than a program.
pub fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// Standard output. Colour codes are dropped when it is no terminal, or `NO_COLOR` is set.
pub fn stdout() -> impl Write {
    anstream::stdout()
}

/// Prints the value as one line of JSON.
pub fn json_line(value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    io::stdout().write_all(&line)
}

/// Gives the reason for status 2.
pub fn error(message: impl Display) {
    tell("error: ", AnsiColor::Red.on_default().bold(), message);
}

/// Gives the reason for status 1. Like an error, it is printed even under `--quiet`.
pub fn reason(message: impl Display) {
    tell("", Style::new(), message);
}

/// Warns, unless `--quiet`.
pub fn warn(flags: &Flags, message: impl Display) {
    if !flags.quiet {
        tell("warning: ", AnsiColor::Yellow.on_default().bold(), message);
    }
}

/// Remarks, unless `--quiet`.
pub fn note(flags: &Flags, message: impl Display) {
    if !flags.quiet {
        tell("", Style::new(), message);
    }
}

fn tell(label: &str, style: Style, message: impl Display) {
    let line = format!("{style}{label}{style:#}{}\n", printable(message));
    // With standard error gone there is nobody left to tell.
    let _ = anstream::stderr().write_all(line.as_bytes());
}

/// The text with control characters replaced, so that a file's name cannot steer the terminal.
pub fn printable(text: impl Display) -> String {
    text.to_string()
        .replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "\u{fffd}")
}
