//! Web addresses in a line of text, as mail and chat programs leave them.

use percent_encoding::percent_decode_str;

use crate::format::fault::Fault;
use crate::format::rule_text;

/// Hosts that are known without `https://` before them.
const HOSTS: &[&str] = &["f-puzzles.com/", "sudokupad.app/", "sudoku.coach/", "sudokuwiki.org/"];

/// A run of this many figures and dots in an address is a grid.
const GRID_FIGURES: usize = 36;

pub struct Address {
    host: String,
    /// All that follows the host's slash, percent-decoded, up to the next address or the end of the
    /// line. Spaces stay, because some programs put them in the place of a payload's `+`.
    pub rest: String,
}

impl Address {
    pub fn all_in(line: &str) -> Vec<Self> {
        let mut starts: Vec<&str> = line.split("://").skip(1).collect();
        if starts.is_empty() {
            starts.extend(HOSTS.iter().find_map(|host| Some(&line[line.find(host)?..])));
        }
        let address = |text: &str| {
            let (host, rest) = text.split_once('/')?;
            let rest = percent_decode_str(rest).decode_utf8_lossy().into_owned();
            Some(Self { host: host.to_lowercase(), rest })
        };
        starts.into_iter().filter_map(address).collect()
    }

    /// Whether the host is this one, or lies under it.
    pub fn is_at(&self, host: &str) -> bool {
        self.host
            .strip_suffix(host)
            .is_some_and(|before| before.is_empty() || before.ends_with('.'))
    }

    /// The page, without its parameters.
    pub fn path(&self) -> &str {
        self.rest.split(['?', '#', ' ']).next().unwrap_or_default()
    }

    /// All that follows `name=`.
    pub fn parameter(&self, name: &str) -> Option<&str> {
        ['?', '&'].iter().find_map(|mark| Some(self.rest.split_once(&format!("{mark}{name}="))?.1))
    }

    /// The refusal for an address that has a grid's digits and names a variant, whose marks we
    /// cannot read from it.
    pub fn unread_rule(&self) -> Option<Fault> {
        let mut runs = self.rest.split(|c: char| !c.is_ascii_digit() && c != '.');
        let page = format!("{} {}", self.host, self.path());
        let name = rule_text::rule_named_in(&page)?;
        let form = format!("{name}, in the form that this link has");
        runs.any(|run| run.len() >= GRID_FIGURES).then(|| Fault::unknown_rule(form))
    }
}

/// The letters and figures that a text starts with, and any of these marks among them.
pub fn leading<'a>(text: &'a str, marks: &str) -> &'a str {
    let is_end = |c: char| !c.is_ascii_alphanumeric() && !marks.contains(c);
    text.split(is_end).next().unwrap_or_default()
}
