//! The packages of the release, their cargo features and what is on by default.

use std::process::Command;

use serde_json::Value;

use crate::program::{release_to_record, source};
use crate::record::Facts;

#[test]
fn packages_keep_their_features() {
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--no-deps", "--offline", "--format-version=1"])
        .current_dir(release_to_record().unwrap_or_else(|| source("")))
        .output()
        .unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut facts = Facts::default();
    for package in metadata["packages"].as_array().unwrap() {
        let name = package["name"].as_str().unwrap();
        if package["publish"].is_null() {
            facts.add(name, "is published");
            let features = &package["features"];
            for feature in features.as_object().unwrap().keys() {
                facts.add(name, format!("has the feature {feature}"));
            }
            for feature in features["default"].as_array().into_iter().flatten() {
                facts.add(name, format!("turns on {feature} by default"));
            }
        }
    }
    facts.assert_cover_record("features");
}
