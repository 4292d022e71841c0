//! Standing each page upright: by what the network read on its strips, or else by a look at the
//! whole of it, as for pictures and for lines that run along the strips.

use std::f32::consts::FRAC_PI_2;

use unpuzzle_vision::stats::mean;
use unpuzzle_vision::{Homography, Point};

use super::side::Strip;
use crate::model::{Error, Layout, Placement, Task};
use crate::upright;

/// The log-odds, in the mean over a page's printed strips, from which their print is trusted.
const CLEAR_WAY_UP: f32 = 1.5;

/// Turns the plane of each group by whole quarters. `groups` has their strips' left sides.
pub fn turn(
    task: &Task,
    strips: &[Strip],
    groups: &[Vec<usize>],
    layout: &mut Layout,
) -> Result<(), Error> {
    let read: Vec<Option<f32>> = groups.iter().map(|chain| by_print(strips, chain)).collect();
    let mut looked_at = Layout { placements: layout.placements.clone(), ..Layout::default() };
    if read.contains(&None) {
        upright::turn(task, &mut looked_at)?;
    }
    let rightwards = |placement: &Placement| {
        let [from, to] =
            [0.0, 1000.0].map(|x| placement.plane_from_picture.apply(Point::new(x, 0.0)));
        (to - from).angle()
    };
    for (placement, seen) in layout.placements.iter_mut().zip(&looked_at.placements) {
        let (Some(placement), Some(seen)) = (placement, seen) else { continue };
        let by_look = ((rightwards(seen) - rightwards(placement)) / FRAC_PI_2).round();
        let quarters = f64::from(read[placement.group].unwrap_or(by_look));
        placement.plane_from_picture = Homography::rotation(quarters * std::f64::consts::FRAC_PI_2)
            * placement.plane_from_picture;
    }
    Ok(())
}

/// The quarter turns that a row of strips needs, if its print says so clearly.
fn by_print(strips: &[Strip], chain: &[usize]) -> Option<f32> {
    let printed = chain.iter().filter(|&&left| !strips[left / 2].is_blank());
    let odds = mean(printed.map(|left| strips[left / 2].reads_upright() * [1.0, -1.0][left % 2]));
    (odds.abs() >= CLEAR_WAY_UP).then_some(if odds > 0.0 { 0.0 } else { 2.0 })
}
