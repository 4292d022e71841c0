//! The stages in a row: describe each strip, compare all sides, order them, lay them out.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use unpuzzle_pieces::few_at_a_time;
use unpuzzle_vision::Observer;

use super::order::{self, Gains};
use super::side::Strip;
use super::spine::Spine;
use super::{decisions, layout, scale, seam};
use crate::model::{Error, Layout, Task};

/// A join gains what its evidence has beyond this, in nats: most pairs are no neighbours.
const LEAST_EVIDENCE: f32 = 4.0;

/// Puts strips side by side, as pages.
pub fn assemble(task: &Task) -> Result<Layout, Error> {
    let observer = task.observer;
    let strips = observer.stage("describing", || describe(task))?;
    let mut gains = observer.stage("comparing", || compare(&strips, observer))?;
    decisions::apply(task.decisions, &strips, &mut gains);
    let partners = observer.stage("ordering", || order::partners(&gains, observer))?;
    Ok(observer.stage("placing", || layout::of(task.fragments.len(), &strips, &gains, &partners)))
}

/// The fragments that are large enough to be strips, in order.
fn describe(task: &Task) -> Result<Vec<Strip>, Error> {
    let mut spines = vec![Vec::new(); task.pictures.count()];
    for (index, fragment) in task.fragments.iter().enumerate() {
        spines[fragment.picture].extend(Spine::of(&fragment.outline).map(|spine| (index, spine)));
    }
    let bare: Vec<Vec<&Spine>> =
        spines.iter().map(|all| all.iter().map(|(_, spine)| spine).collect()).collect();
    let scales = scale::choose(task.pictures, &bare)?;
    let in_pictures = few_at_a_time(spines.len(), |picture| {
        task.observer.check()?;
        if spines[picture].is_empty() {
            return Ok(Vec::new());
        }
        Ok(Strip::all_in(&*task.pictures.load(picture)?, spines[picture].clone(), scales[picture]))
    });
    let in_pictures: Vec<Vec<Strip>> = in_pictures.into_iter().collect::<Result<_, Error>>()?;
    Ok(in_pictures.into_iter().flatten().collect())
}

fn compare(strips: &[Strip], observer: &dyn Observer) -> Result<Gains, Error> {
    let (sides, done) = (2 * strips.len(), AtomicUsize::new(0));
    let with_earlier = |a: usize| {
        observer.check()?;
        let row: Vec<f32> =
            (0..a & !1).map(|b| seam::score(strips, [a, b]) - LEAST_EVIDENCE).collect();
        let done = done.fetch_add(row.len(), Ordering::Relaxed) + row.len();
        observer.progress("comparing", done, sides * sides.saturating_sub(2) / 2);
        Ok(row)
    };
    let rows: Result<Vec<_>, Error> = (0..sides).into_par_iter().map(with_earlier).collect();
    Ok(Gains::new(&rows?))
}
