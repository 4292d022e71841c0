//! The stages in a row: describe each strip, compare all sides, order them, lay them out.

use std::sync::atomic::{AtomicUsize, Ordering};

use unpuzzle_pieces::few_at_a_time;
use unpuzzle_vision::Homography;

use super::side::Strip;
use super::spine::Spine;
use super::{compare, decisions, drawn, layout, order, scale, tilt};
use crate::model::{Error, Layout, Task};

/// Puts strips side by side, as pages.
pub fn assemble(task: &Task) -> Result<Layout, Error> {
    let observer = task.observer;
    let mut strips = observer.stage("describing", || describe(task))?;
    if strips.len() < 2 {
        return Ok(Layout { placements: vec![None; task.fragments.len()], ..Layout::default() });
    }
    let mut gains = observer.stage("comparing", || compare::gains(&mut strips, observer))?;
    decisions::apply(task.decisions, &strips, &mut gains);
    let partners = observer.stage("ordering", || order::partners(&gains, observer))?;
    observer.show("ordering", || drawn::gains(&gains, &partners));
    observer.stage("placing", || layout::of(task, &strips, &gains, &partners))
}

/// The fragments that are large enough to be strips, in order.
fn describe(task: &Task) -> Result<Vec<Strip>, Error> {
    let (count, done) = (task.pictures.count(), AtomicUsize::new(0));
    let spines: Vec<_> = (0..count).map(|picture| spines_in(task, picture)).collect();
    let scales = scale::choose(task.pictures, &spines.iter().map(|s| bare(s)).collect::<Vec<_>>())?;
    let in_pictures = few_at_a_time(count, |picture| {
        task.observer.check()?;
        task.observer.progress("describing", done.fetch_add(1, Ordering::Relaxed), count);
        if spines[picture].is_empty() {
            return Ok(Vec::new());
        }
        let pixels = task.pictures.load(picture)?;
        task.observer.show("strips", || drawn::spines(&pixels, &spines[picture]));
        Ok(Strip::all_in(picture, &pixels, &spines[picture], scales[picture]))
    });
    let in_pictures: Vec<Vec<Strip>> = in_pictures.into_iter().collect::<Result<_, Error>>()?;
    Ok(in_pictures.into_iter().flatten().collect())
}

/// Each with its fragment's index.
fn spines_in(task: &Task, picture: usize) -> Vec<(usize, Spine)> {
    let spines = |flattening: Homography| -> Vec<_> {
        let own = task.fragments.iter().enumerate().filter(|(_, it)| it.picture == picture);
        own.filter_map(|(index, it)| Some((index, Spine::of(&it.outline, flattening)?))).collect()
    };
    let as_seen = spines(Homography::IDENTITY);
    tilt::flattening(&bare(&as_seen)).map_or(as_seen, spines)
}

fn bare(spines: &[(usize, Spine)]) -> Vec<&Spine> {
    spines.iter().map(|(_, spine)| spine).collect()
}
