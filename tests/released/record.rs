//! Facts about a program's interface, and the files in `records/` that hold those of the release.
//!
//! A guard gathers facts from the program under test, and passes if all recorded ones are among
//! them. So an addition passes, and a removal, a new name or a new type fails.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;

use serde_json::Value;

use crate::program::{release_to_record, source};

const HEADER: &str = "# @generated from the release: see docs/compatibility.md. Do not edit.\n";

/// One-line statements, each under its subject: a command, a route or a package.
#[derive(Default)]
pub struct Facts(BTreeMap<String, BTreeSet<String>>);

impl Facts {
    pub fn add(&mut self, subject: &str, fact: impl Into<String>) {
        self.0.entry(subject.to_owned()).or_default().insert(fact.into());
    }

    /// Adds the path and the type of every value within `json`, as in `.pieces[].id integer`.
    pub fn add_fields(&mut self, subject: &str, json: &Value) {
        self.add_value(subject, "", json);
    }

    fn add_value(&mut self, subject: &str, path: &str, value: &Value) {
        let kind = match value {
            Value::Object(fields) => {
                for (name, field) in fields {
                    self.add_value(subject, &format!("{path}.{name}"), field);
                }
                "object"
            }
            Value::Array(items) => {
                for item in items {
                    self.add_value(subject, &format!("{path}[]"), item);
                }
                "array"
            }
            Value::Number(number) if number.is_f64() => "number",
            Value::Number(_) => "integer",
            Value::String(_) => "string",
            Value::Bool(_) => "boolean",
            Value::Null => "null",
        };
        // What a container holds already says what it is.
        let is_empty = value.as_array().is_some_and(Vec::is_empty)
            || value.as_object().is_some_and(|fields| fields.is_empty());
        if is_empty || !(value.is_array() || value.is_object()) {
            self.add(subject, format!("{path} {kind}"));
        }
    }

    /// Whether the fact was gathered. A container that was empty may since have been filled.
    fn holds(&self, subject: &str, fact: &str) -> bool {
        let inside = (fact.strip_suffix(" array").map(|path| format!("{path}[]")))
            .or_else(|| fact.strip_suffix(" object").map(|path| format!("{path}.")));
        let is_inside = |own: &String| inside.as_ref().is_some_and(|path| own.starts_with(path));
        self.0.get(subject).is_some_and(|own| own.contains(fact) || own.iter().any(is_inside))
    }

    /// Fails unless every fact in `records/NAME.txt` holds. When recording, rewrites that file.
    #[track_caller]
    pub fn assert_cover_record(&self, name: &str) {
        let file = source(&format!("tests/released/records/{name}.txt"));
        if release_to_record().is_some() {
            return fs::write(file, self.to_text()).unwrap();
        }
        let record = fs::read_to_string(file).unwrap();
        let (mut subjects, mut checked, mut lost) = (Vec::<&str>::new(), 0, String::new());
        for line in record.lines().skip(1) {
            if let Some(fact) = line.strip_prefix("  ") {
                for subject in subjects.iter().filter(|subject| !self.holds(subject, fact)) {
                    writeln!(lost, "  {subject}: {fact}").unwrap();
                }
                checked += subjects.len();
            } else if line.is_empty() {
                subjects.clear();
            } else {
                subjects.push(line);
            }
        }
        assert!(checked > 0, "the record of {name} is empty");
        assert!(lost.is_empty(), "true of the release, but no longer:\n{lost}");
    }

    /// Paragraphs of subjects and the facts that they share, so that each fact stands once.
    fn to_text(&self) -> String {
        let mut subjects_of = BTreeMap::<&str, Vec<&str>>::new();
        for (subject, facts) in &self.0 {
            facts.iter().for_each(|fact| subjects_of.entry(fact).or_default().push(subject));
        }
        let mut paragraphs = BTreeMap::<Vec<&str>, Vec<&str>>::new();
        for (fact, subjects) in subjects_of {
            paragraphs.entry(subjects).or_default().push(fact);
        }
        let mut text = HEADER.to_owned();
        for (subjects, facts) in paragraphs {
            write!(text, "\n{}\n  {}\n", subjects.join("\n"), facts.join("\n  ")).unwrap();
        }
        text
    }
}

#[test]
fn additions_pass_and_other_changes_fail() {
    let mut facts = Facts::default();
    facts.add_fields("call", &serde_json::json!({"cells": [{"digit": 1.5}], "new": true}));
    assert!(facts.holds("call", ".cells[].digit number") && facts.holds("call", ".cells array"));
    for lost in [".cells[].digit integer", ".cells object", ".cell array", ".old boolean"] {
        assert!(!facts.holds("call", lost), "{lost}");
    }
    assert!(!facts.holds("another call", ".new boolean"));
}
