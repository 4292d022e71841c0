//! The commands, flags, possible values and positional arguments that `--help` lists.

use crate::program::{command, source};
use crate::record::Facts;

#[test]
fn commands_keep_their_arguments() {
    let mut facts = Facts::default();
    gather(&mut facts, "unpuzzle");
    facts.assert_cover_record("help");
}

/// Reads the help of a command, and of those below it.
fn gather(facts: &mut Facts, call: &str) {
    // The short help lists the same arguments as the long one, each in one paragraph.
    let output = command(&source("")).args(call.split(' ').skip(1)).arg("-h").output().unwrap();
    let help = String::from_utf8(output.stdout).unwrap();
    let usage = help.lines().find(|line| line.starts_with("Usage:")).unwrap();
    let mut position = 0;
    for (heading, entry) in entries(&help) {
        let (syntax, description) = entry.split_once("  ").unwrap_or((&entry, ""));
        let name = if heading == "Commands:" {
            if syntax != "help" {
                gather(facts, &format!("{call} {syntax}"));
            }
            continue;
        } else if syntax.starts_with('-') {
            add_flag(facts, call, syntax, usage)
        } else if syntax.starts_with(['<', '[']) {
            position += 1;
            add_positional(facts, call, syntax, position)
        } else {
            continue;
        };
        if let Some((_, values)) = description.split_once("[possible values: ") {
            for value in values.split(']').next().unwrap().split(',') {
                facts.add(call, format!("{name} accepts {}", value.trim()));
            }
        }
    }
}

/// Each indented entry with its heading. A description that begins on the next line is joined on.
fn entries(help: &str) -> Vec<(&str, String)> {
    const DESCRIPTION_INDENT: &str = "        ";
    let (mut heading, mut entries) = ("", Vec::<(&str, String)>::new());
    for line in help.lines() {
        match entries.last_mut() {
            Some((_, entry)) if line.starts_with(DESCRIPTION_INDENT) => entry.push_str(line),
            _ if line.starts_with(' ') => entries.push((heading, line.trim().to_owned())),
            _ => heading = line,
        }
    }
    entries
}

/// Takes in the likes of `-q, --quiet` and `--out <DIR>`, and returns the long name.
fn add_flag(facts: &mut Facts, call: &str, syntax: &str, usage: &str) -> String {
    let name = syntax.split(' ').find(|word| word.starts_with("--")).unwrap_or(syntax);
    if let Some((short, _)) = syntax.split_once(", ") {
        facts.add(call, format!("{short} is {name}"));
    }
    let kind = if syntax.contains('<') { "takes a value" } else { "is a switch" };
    facts.add(call, format!("{name} {kind}"));
    if !usage.contains(&format!("{name} ")) {
        facts.add(call, format!("{name} is optional"));
    }
    name.to_owned()
}

/// Takes in the likes of `<DIR>` and `[INPUT]...`. A caller never types the name, so it may change.
fn add_positional(facts: &mut Facts, call: &str, syntax: &str, position: usize) -> String {
    let name = format!("argument {position}");
    facts.add(call, format!("{name} is taken"));
    if syntax.starts_with('[') {
        facts.add(call, format!("{name} is optional"));
    }
    if syntax.ends_with("...") {
        facts.add(call, format!("{name} may repeat"));
    }
    name
}
