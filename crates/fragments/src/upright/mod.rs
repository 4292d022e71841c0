//! Turns each finished group upright, by its rim and its text.
//!
//! The `rim` gives the angle, up to quarter turns. Among those, `reading` chooses by the text. With
//! no text, fragments that all lay one way stay so, and otherwise the sky goes to the top.

mod lines;
mod reading;
pub(crate) mod rim;
mod sheet;

use std::f32::consts::FRAC_PI_2;

use rayon::prelude::*;
use unpuzzle_vision::{Homography, Point, stats};

pub(crate) use self::lines::Lines;
use self::reading::Reading;
use self::sheet::Sheet;
use crate::model::{Error, Layout, Task};

/// Text runs along the rim if the cosine between them is above this, which is 6 degrees.
const PARALLEL: f32 = 0.9945;
/// Fragments lay one way if the mean of their directions is this long.
const ONE_WAY: f32 = 0.93;

/// Turns the plane of each group. Warps are too slight to matter, and are ignored.
pub fn turn(task: &Task, layout: &mut Layout) -> Result<(), Error> {
    let rights: Vec<Point> = sheet::paint(task, layout)?.par_iter().map(rightwards).collect();
    for placement in layout.placements.iter_mut().flatten() {
        let back = Homography::rotation((-rights[placement.group].angle()).into());
        placement.plane_from_picture = back * placement.plane_from_picture;
    }
    Ok(())
}

/// The direction that should point to the right.
fn rightwards(sheet: &Sheet) -> Point {
    let (rim, reading) = (rim::direction(&sheet.outlines), Reading::of(&sheet.brightness));
    let quarters = |of: Point| [0.0, 1.0, 2.0, 3.0].map(|turns| of.rotated(turns * FRAC_PI_2));
    let as_laid = (sheet.as_laid.length() > ONE_WAY).then_some(sheet.as_laid);
    let choices = match (rim, reading) {
        (_, Some(Reading { along, is_forwards })) => {
            let mut sides = rim.into_iter().flat_map(quarters);
            let along = sides.find(|side| side.dot(along) > PARALLEL).unwrap_or(along);
            if is_forwards { vec![along] } else { vec![along, -along] }
        }
        (Some(rim), None) => quarters(rim).to_vec(),
        (None, None) => vec![sheet.as_laid],
    };
    let fitness = |&right: &Point| match as_laid {
        Some(laid) => right.dot(laid),
        None => sheet.sky.dot(-right.perpendicular()),
    };
    stats::best_by(choices, fitness).unwrap_or(sheet.as_laid)
}
