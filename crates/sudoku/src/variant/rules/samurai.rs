//! Samurai: five grids that share corner boxes. The frame has their cells, and the rules that make
//! houses make them in each grid.

use super::data::{Layout, Rules};
use crate::variant::error::Error;
use crate::variant::frame::Frame;

pub(super) fn check(rules: &mut Rules, frame: Frame) -> Result<(), Error> {
    if rules.layout.is_some() && !frame.is_samurai() {
        let problem = "a Samurai's digits are 21 by 21, with '-' outside the five grids";
        return Err(Error::rule("layout", problem));
    }
    rules.layout = frame.is_samurai().then_some(Layout::Samurai);
    Ok(())
}

/// A house's name, with its grid's if there are several.
pub(super) fn in_grid(name: String, frame: Frame, grid: usize) -> String {
    let grids = ["top left", "top right", "middle", "bottom left", "bottom right"];
    if frame.is_samurai() { format!("{name} of the {} grid", grids[grid]) } else { name }
}
