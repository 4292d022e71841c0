//! Torn paper and free-form cuts. `docs/mend-torn.md` has the method.
//!
//! Each fragment is read once, into a `scrap`, whose `edge` carries `cues` and `text`. Then, in the
//! rounds of `grow`: `search` finds stretches that might meet, `propose` judges them by the
//! `evidence` of each `seam`, the clearest are merged on the `board`, `refit` moves everything to
//! fit, and `calibrate` learns how well true seams do. When too little fits, `tilt` and `zoom` try
//! other views, and `prune` reopens weak joins. Lengths are in steps, and evidence is in nats.

mod bevel;
mod board;
mod calibrate;
mod cues;
mod edge;
mod ends;
mod evidence;
mod grow;
mod lens;
mod nearest;
mod odds;
mod patch;
mod picture;
mod pins;
mod pose;
mod propose;
mod prune;
mod refit;
mod report;
mod scrap;
mod seam;
mod search;
mod text;
mod ties;
mod tilt;
mod whole;
mod zoom;

use crate::model::{Error, Layout, Task};
use crate::upright;

/// Puts the fragments together, as far as the evidence goes.
pub fn assemble(task: &Task) -> Result<Layout, Error> {
    let step = scrap::step_of(task.fragments);
    let scraps = task.observer.stage("edges", || scrap::read(task, step))?;
    let mut board = board::Board::new(task, &scraps, step);
    pins::pin(&mut board);
    let left = task.observer.stage("joining", || grow::grow(&mut board))?;
    task.observer.show("joins", || picture::drawn(&board));
    let mut layout = report::layout(&board, &left);
    task.observer.stage("turning", || upright::turn(task, &mut layout))?;
    Ok(layout)
}
