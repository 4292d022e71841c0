//! Works out what kind of fragments some pictures hold, finds them, and runs that kind's engine.
//!
//! A look at a few pictures ranks the kinds that they could be. The first whose engine then joins
//! most of the fragments is the answer, so a wrong guess costs only time.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Deserialize, Serialize};
use unpuzzle_pieces::few_at_a_time;
use unpuzzle_vision::{Observer, Point};

use crate::model::{Decision, Error, Fragment, Kind, Layout, Pictures, Task};
use crate::{find, overlap, strips, tiles, torn};

/// So many pictures are looked at to rank the kinds.
const SAMPLED: usize = 3;
/// Fewer pictures than this are not each a tile, though each may be scrambled.
const FEWEST_LOOSE_TILES: usize = 4;
/// In pixels: pictures of one size, none longer than this, show too little to be anything but
/// tiles.
const SURELY_A_TILE: u32 = 160;
/// In pixels: a point this near to the picture's border lies on it.
const ON_BORDER: f32 = 2.5;
/// With more of its outline on the border, a thing may be a part of something that goes on.
const MOST_ON_BORDER: f32 = 0.25;
/// Outlines are kept to this many steps in a pixel, so that a saved project gives the same result.
const STEPS_IN_A_PIXEL: f32 = 16.0;

/// The fragments of one picture.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub outlines: Vec<Vec<Point>>,
    pub warnings: Vec<String>,
}

/// The fragments of all pictures, in order.
pub fn fragments_in<'a>(sightings: impl Iterator<Item = &'a Sighting>) -> Vec<Fragment> {
    let of_picture = |(picture, sighting): (usize, &'a Sighting)| {
        sighting.outlines.iter().map(move |outline| Fragment { picture, outline: outline.clone() })
    };
    sightings.enumerate().flat_map(of_picture).collect()
}

/// What came of taking the pictures for one kind.
pub struct Attempt {
    pub kind: Kind,
    /// One for each picture.
    pub sightings: Vec<Sighting>,
    pub layout: Layout,
}

/// Whether at least half of the fragments are joined, which chance does not bring about.
pub fn holds_together(layout: &Layout) -> bool {
    let placed = layout.placements.iter().flatten().count();
    placed > 0 && 2 * placed >= layout.placements.len()
}

/// What lies on the ground in one picture.
struct Paper {
    found: Sighting,
    /// The same things as strips, if they look like strips.
    strips: Option<Vec<Vec<Point>>>,
}

/// One look at a project's pictures, which remembers what it has found.
pub struct Survey<'a> {
    pictures: &'a dyn Pictures,
    /// For each picture, whether it repeats an earlier one. Only tiles can do so and still count.
    repeats: &'a [bool],
    observer: &'a dyn Observer,
    paper: Vec<OnceLock<Paper>>,
    grids: Vec<OnceLock<Option<(u32, u32)>>>,
}

impl<'a> Survey<'a> {
    pub fn new(
        pictures: &'a dyn Pictures,
        repeats: &'a [bool],
        observer: &'a dyn Observer,
    ) -> Self {
        let paper = repeats.iter().map(|_| OnceLock::new()).collect();
        Self { pictures, repeats, observer, paper, grids: vec![OnceLock::new(); repeats.len()] }
    }

    /// The result for the kind that holds together, or else for the likeliest.
    pub fn guess(&self) -> Result<Attempt, Error> {
        let mut kinds = self.plausible()?;
        let (first, mut likeliest) = (kinds.first().copied(), None);
        // A scan's paragraphs look like fragments, and chance joins those sooner than any others.
        kinds.sort_by_key(|&kind| kind == Kind::Torn);
        for kind in kinds {
            match self.attempt(kind, &[], &[]) {
                Ok(attempt) if holds_together(&attempt.layout) => return Ok(attempt),
                outcome @ (Ok(_) | Err(Error::TooMany(_))) => {
                    likeliest = likeliest.or((first == Some(kind)).then_some(outcome));
                }
                Err(error) => return Err(error),
            }
        }
        likeliest.unwrap_or_else(|| self.attempt(Kind::Torn, &[], &[]))
    }

    /// The result for one kind. The first pictures' fragments may be `known` already.
    pub fn attempt(
        &self,
        kind: Kind,
        known: &[Sighting],
        decisions: &[Decision],
    ) -> Result<Attempt, Error> {
        let (count, observer) = (self.pictures.count(), self.observer);
        let (seen, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let sight = |picture: usize| {
            observer.check()?;
            if seen.load(Ordering::Relaxed) > kind.limit() {
                return Err(Error::TooMany(kind));
            }
            let sighting = match known.get(picture) {
                Some(sighting) => sighting.clone(),
                None => self.sighting(kind, picture)?,
            };
            seen.fetch_add(sighting.outlines.len(), Ordering::Relaxed);
            observer.progress("finding", done.fetch_add(1, Ordering::Relaxed) + 1, count);
            Ok(sighting)
        };
        let sightings = observer.stage("finding", || few_at_a_time(count, sight));
        let sightings = sightings.into_iter().collect::<Result<Vec<_>, _>>()?;
        if seen.into_inner() > kind.limit() {
            return Err(Error::TooMany(kind));
        }
        let fragments = &fragments_in(sightings.iter());
        let task = Task { pictures: self.pictures, fragments, decisions, observer };
        let layout = match kind {
            _ if fragments.len() < 2 => {
                Layout { placements: vec![None; fragments.len()], ..Layout::default() }
            }
            Kind::Torn => torn::assemble(&task)?,
            Kind::Strips => strips::assemble(&task)?,
            Kind::Tiles => tiles::assemble(&task)?,
            Kind::Overlap => overlap::assemble(&task)?,
        };
        Ok(Attempt { kind, sightings, layout })
    }

    /// The kinds that the pictures could be, the likeliest first.
    fn plausible(&self) -> Result<Vec<Kind>, Error> {
        let count = self.pictures.count();
        let shape = |picture: usize| {
            let (width, height) = self.pictures.size(picture);
            (width.min(height), width.max(height))
        };
        let are_alike = count >= FEWEST_LOOSE_TILES && (1..count).all(|it| shape(it) == shape(0));
        if are_alike && shape(0).1 <= SURELY_A_TILE {
            return Ok(vec![Kind::Tiles]);
        }
        if count > 0 && self.grid(0)?.is_some() {
            return Ok(vec![Kind::Tiles, Kind::Torn]);
        }
        let sampled = count.min(SAMPLED);
        let look = |index: usize| {
            let picture = index * count / sampled;
            self.paper(picture).map(|paper| (paper, self.pictures.size(picture)))
        };
        let samples = few_at_a_time(sampled, look).into_iter().collect::<Result<Vec<_>, _>>()?;
        let in_most = |holds: &dyn Fn(&Paper, (u32, u32)) -> bool| {
            2 * samples.iter().filter(|&&(paper, size)| holds(paper, size)).count() >= sampled
        };
        let are_strips = in_most(&|paper, _| paper.strips.is_some());
        let lie_free = in_most(&|paper, size| {
            paper.found.outlines.iter().any(|outline| !is_cut_off(outline, size))
        });
        let is_paper = are_strips || lie_free;
        let shows_something = samples.iter().any(|(paper, _)| !paper.found.outlines.is_empty());
        let ranked = [
            (Kind::Strips, are_strips),
            (Kind::Torn, is_paper),
            (Kind::Overlap, count > 1),
            // The blank margins of scans would all match each other.
            (Kind::Tiles, are_alike && !is_paper),
            (Kind::Torn, shows_something && !is_paper),
        ];
        Ok(ranked.into_iter().filter_map(|(kind, may_be)| may_be.then_some(kind)).collect())
    }

    fn sighting(&self, kind: Kind, picture: usize) -> Result<Sighting, Error> {
        let size = self.pictures.size(picture);
        let cells = |(width, height): (u32, u32)| {
            let (columns, rows) = (size.0 / width, size.1 / height);
            let cell = |index: u32| {
                let (x, y) = (index % columns * width, index / columns * height);
                let corner = Point::new(x as f32, y as f32);
                Fragment::rectangle(picture, corner, width as f32, height as f32).outline
            };
            Sighting { outlines: (0..columns * rows).map(cell).collect(), warnings: Vec::new() }
        };
        Ok(match kind {
            Kind::Tiles => cells(self.grid(picture)?.unwrap_or(size)),
            _ if self.repeats[picture] => Sighting::default(),
            Kind::Overlap => cells(size),
            Kind::Torn => self.paper(picture)?.found.clone(),
            Kind::Strips => {
                let Paper { found, strips } = self.paper(picture)?;
                let outlines = strips.as_ref().unwrap_or(&found.outlines).clone();
                Sighting { outlines, warnings: found.warnings.clone() }
            }
        })
    }

    /// The size of the tiles, if the picture is a scrambled one.
    fn grid(&self, picture: usize) -> Result<Option<(u32, u32)>, Error> {
        if self.pictures.count() >= FEWEST_LOOSE_TILES {
            return Ok(None);
        }
        remembered(&self.grids[picture], || Ok(tiles::grid(&*self.pictures.load(picture)?)))
            .copied()
    }

    fn paper(&self, picture: usize) -> Result<&Paper, Error> {
        remembered(&self.paper[picture], || {
            let pixels = self.pictures.load(picture)?;
            let find::Found { outlines, warnings } = find::in_picture(&pixels, self.observer);
            let strips = strips::among(&pixels, &outlines).map(rounded);
            Ok(Paper { found: Sighting { outlines: rounded(outlines), warnings }, strips })
        })
    }
}

/// The work runs outside the cell's lock, since it may be parallel and so pick up other pictures.
fn remembered<T>(cell: &OnceLock<T>, work: impl FnOnce() -> Result<T, Error>) -> Result<&T, Error> {
    match cell.get() {
        Some(value) => Ok(value),
        None => work().map(|value| cell.get_or_init(|| value)),
    }
}

fn rounded(mut outlines: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    let round = |value: f32| (value * STEPS_IN_A_PIXEL).round() / STEPS_IN_A_PIXEL;
    for point in outlines.iter_mut().flatten() {
        *point = Point::new(round(point.x), round(point.y));
    }
    outlines
}

fn is_cut_off(outline: &[Point], (width, height): (u32, u32)) -> bool {
    let to_border = |Point { x, y }: Point| x.min(y).min(width as f32 - x).min(height as f32 - y);
    let on_border = outline.iter().filter(|&&point| to_border(point) < ON_BORDER).count();
    on_border as f32 > MOST_ON_BORDER * outline.len() as f32
}
