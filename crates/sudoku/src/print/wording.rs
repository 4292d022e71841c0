//! The rules in words, where marks alone would not tell them.

use crate::coach::words::and;
use crate::variant::{Marker, Rules};

/// A booklet's instruction. `marks` are what the houses are filled with.
pub(super) fn instruction(rules: &Rules, marks: &str) -> String {
    let houses = [
        ("row", true),
        ("column", true),
        (if rules.regions.is_some() { "region" } else { "box" }, true),
        ("diagonal", rules.diagonals),
        ("shaded window", rules.windoku),
    ];
    let houses = and(houses.into_iter().filter(|house| house.1).map(|house| house.0));
    let cages = ". The digits in a cage add up to its sum, and none repeats.";
    format!("Fill every {houses} with {marks}{}", if rules.cages.is_empty() { "" } else { cages })
}

/// A line for each rule that has no marks in the grid, or whose marks could mean something else.
pub(super) fn captions(rules: &Rules) -> Vec<&'static str> {
    let is_all_shown = |marker| rules.negative.contains(&marker);
    let captions = [
        (rules.anti_knight, "Cells a knight's move apart differ."),
        (rules.anti_king, "Cells that touch at a corner differ."),
        (rules.non_consecutive, "Neighbours are not consecutive, unless a dot joins them."),
        (is_all_shown(Marker::WhiteDots), "All white dots are shown."),
        (is_all_shown(Marker::BlackDots), "All black dots are shown."),
        (is_all_shown(Marker::X), "Every X is shown."),
        (is_all_shown(Marker::V), "Every V is shown."),
        (
            rules.sandwich.is_some(),
            "Sums outside are of the digits between the lowest and the highest.",
        ),
    ];
    captions.into_iter().filter(|caption| caption.0).map(|caption| caption.1).collect()
}
