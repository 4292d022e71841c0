//! The stages in a row: locate, rectify, classify, reconcile.

use std::cell::Cell;
use std::time::Duration;

use image::RgbImage;
use unpuzzle_vision::photo::Photo;
use unpuzzle_vision::stats::best_by;
use unpuzzle_vision::{Homography, Observer, Point};
use web_time::Instant;

use crate::digits::rectify::Cells;
use crate::error::Error;
use crate::interpret::interpret;
use crate::locate::{self, ruling::Ruling};
use crate::mesh::{Mesh, Quad};
use crate::pyramid::Pyramid;
use crate::reading::Reading;
use crate::sighting::Sighting;
use crate::stages;

const SIZES: [usize; 5] = [9, 6, 4, 12, 16];
/// A grid whose cells are on average this clear ends the search in its part of the photo.
const CLEAR: f32 = 0.96;
/// A grid of which more than this share is missing is not worth correcting by hand.
const MOST_HIDDEN: f32 = 0.3;
/// How many parts of grids are looked at, if no whole one is clear.
const MOST_PARTS: usize = 4;
/// Given corners may lie this share of the picture's diagonal outside it.
const CORNER_SLACK: f32 = 0.2;
/// Given corners span more pixels than this.
const LEAST_GRID_PIXELS: f32 = 16.0;
// What counts against a grid being the one that was meant, as logarithms of its side.
/// For lying a whole diagonal from the picture's middle.
const OFF_CENTRE: f32 = 1.5;
/// For being a printed solution, nine tenths of whose cells are given.
const SOLVED: f32 = 0.8;

/// Reads every whole classic Sudoku in the picture, the one that the photographer meant first. The
/// list is never empty. If none is whole, a grid that lacks only a little is read, and the cells
/// that cannot be seen are [doubtful](crate::Doubt::Hidden).
///
/// The grid may lie any way round, mirrored included. Stage pictures are of the first grid.
///
/// A grid with the marks of a variant is left out, and if there is no other the error is
/// [`Error::Variant`].
pub fn read(photo: &RgbImage, observer: &dyn Observer) -> Result<Vec<Reading>, Error> {
    let mut readings = read_any(photo, observer)?;
    readings.retain(Reading::is_classic);
    if readings.is_empty() { Err(Error::Variant) } else { Ok(readings) }
}

/// Like [`read`], but gives variants too. Their rules are in [`Reading::sudoku`], and marks that
/// were not understood are in [`Reading::warnings`].
pub fn read_any(photo: &RgbImage, observer: &dyn Observer) -> Result<Vec<Reading>, Error> {
    read_photo(&photo.into(), observer)
}

/// [`read_any`] for a picture that is decoded only as finely as its grids need.
pub fn read_photo(photo: &Photo, observer: &dyn Observer) -> Result<Vec<Reading>, Error> {
    observer.progress("locate", 0, 0);
    let start = Instant::now();
    let pyramid = Pyramid::new(photo).ok_or(Error::NoGrid)?;
    let mut found = Found::default();
    let has_sudoku = Cell::new(false);
    let settles = |ruling| {
        let is_settled = observer.is_cancelled() || found.consider(&pyramid, ruling);
        has_sudoku.set(!found.sudokus.is_empty());
        is_settled
    };
    // Nearly every grid shows in the first copy, so from here on a host may try another kind of
    // puzzle beside the search.
    let goes_on = || {
        if !has_sudoku.get() {
            observer.progress("locate-again", 0, 0);
        }
    };
    locate::search(&pyramid, settles, goes_on);
    observer.check()?;
    found.consider_parts(&pyramid)?;
    observer.timing("locate", start.elapsed().saturating_sub(found.classifying));
    observer.timing("classify", found.classifying);
    observer.show("locate", || stages::located(photo.whole(), &found.considered));

    let mut grids: Vec<(Sighting, Reading)> = observer.stage("reconcile", || {
        let read =
            |sighting: Sighting| interpret(&sighting, &pyramid).map(|reading| (sighting, reading));
        found.sudokus.into_iter().filter_map(read).collect()
    });
    grids.sort_by(|a, b| prominence(&pyramid, &b.1).total_cmp(&prominence(&pyramid, &a.1)));
    let (sighting, first) = grids
        .first()
        .ok_or(found.too_large.map_or(Error::NoGrid, |size| Error::UnsupportedSize { size }))?;
    show(photo, sighting, first, observer);
    Ok(grids.into_iter().map(|(_, reading)| reading).collect())
}

/// Reads the classic grid with these corners, whatever it holds. They go round the grid from any
/// corner and need not be exact.
///
/// `size` is 4, 6, 9, 12 or 16. With `None`, the lines decide, and 9 is taken if they do not.
///
/// ```
/// # use unpuzzle_sudoku::Position;
/// # use unpuzzle_sudoku_scan::{read_at, scene::Scene};
/// let position = Position::new("1... ..2. .3.. ...4".parse()?);
/// let photo = Scene::new(position.clone()).photograph();
/// let reading = read_at(&photo.picture, photo.corners, None, &unpuzzle_vision::Silent)?;
/// assert_eq!(reading.position().givens(), position.givens());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_at(
    photo: &RgbImage,
    corners: [Point; 4],
    size: Option<usize>,
    observer: &dyn Observer,
) -> Result<Reading, Error> {
    Some(read_any_at(photo, corners, size, observer)?)
        .filter(Reading::is_classic)
        .ok_or(Error::Variant)
}

/// Like [`read_at`], but gives a variant too, as [`read_any`] does.
pub fn read_any_at(
    photo: &RgbImage,
    corners: [Point; 4],
    size: Option<usize>,
    observer: &dyn Observer,
) -> Result<Reading, Error> {
    read_photo_at(&photo.into(), corners, size, observer)
}

/// [`read_any_at`] for a picture that is decoded only as finely as the grid needs.
pub fn read_photo_at(
    photo: &Photo,
    corners: [Point; 4],
    size: Option<usize>,
    observer: &dyn Observer,
) -> Result<Reading, Error> {
    if let Some(size) = size.filter(|size| !SIZES.contains(size)) {
        return Err(Error::UnsupportedSize { size });
    }
    let pyramid = Pyramid::new(photo).ok_or(Error::NoGrid)?;
    let ruling = observer.stage("locate", || ruling_at(&pyramid, corners, size))?;
    observer.check()?;
    observer.show("locate", || stages::located(photo.whole(), &[(ruling.mesh.clone(), true)]));
    let sighting = observer.stage("classify", || Sighting::of(&pyramid, ruling));
    let reading =
        observer.stage("reconcile", || interpret(&sighting, &pyramid)).ok_or(Error::NoGrid)?;
    show(photo, &sighting, &reading, observer);
    Ok(reading)
}

fn show(photo: &Photo, sighting: &Sighting, reading: &Reading, observer: &dyn Observer) {
    observer.show("rectify", || stages::rectified(photo.whole(), reading));
    observer.show("classify", || stages::classified(&sighting.cells, &sighting.guesses));
    observer.show("reconcile", || stages::reconciled(photo.whole(), reading));
}

/// The network's input for each cell of an upright grid. For the training recipe only: it changes
/// with the model.
pub fn network_inputs(
    photo: &RgbImage,
    corners: [Point; 4],
    size: usize,
) -> Result<Vec<Vec<f32>>, Error> {
    let photo = photo.into();
    let pyramid = Pyramid::new(&photo).ok_or(Error::NoGrid)?;
    let ruling = ruling_at(&pyramid, corners, Some(size))?;
    Ok(Cells::cut(&pyramid, &ruling.mesh, 1.0).inputs.iter().map(|input| input.to_vec()).collect())
}

fn ruling_at(pyramid: &Pyramid, corners: [Point; 4], size: Option<usize>) -> Result<Ruling, Error> {
    let outline = Quad(corners);
    let near = corners.iter().all(|&corner| {
        corner.is_finite() && pyramid.contains(corner, CORNER_SLACK * pyramid.size().length())
    });
    let unit = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| Point::new(x, y));
    let photo_from_unit = Homography::fit(&unit, &corners)
        .filter(|_| near && outline.is_convex() && outline.side() > LEAST_GRID_PIXELS)
        .ok_or(Error::BadCorners)?;
    let rough = |size: usize| {
        Mesh::from_fn(size, |col, row| {
            photo_from_unit.apply(Point::new(col as f32, row as f32) / size as f32)
        })
    };
    let mut sizes = SIZES.into_iter().filter(|&known| size.is_none_or(|size| size == known));
    let found = sizes.find_map(|size| locate::find_near(pyramid, &rough(size)));
    Ok(found
        .unwrap_or_else(|| Ruling::new(locate::snapped(pyramid, rough(size.unwrap_or(9))), None)))
}

/// Large and central grids come first. One with every cell printed is most likely yesterday's
/// solution.
fn prominence(pyramid: &Pyramid, reading: &Reading) -> f32 {
    let (outline, givens) = (reading.mesh.outline(), reading.position().givens());
    let off_centre = outline.centre().distance(pyramid.size() / 2.0) / pyramid.size().length();
    let solved = 10 * givens.filled_count() > 9 * givens.shape().cell_count();
    outline.side().ln() - OFF_CENTRE * off_centre - if solved { SOLVED } else { 0.0 }
}

/// What the search has turned up so far.
#[derive(Default)]
struct Found {
    sudokus: Vec<Sighting>,
    /// Grids that are not whole. They are looked at last, and only if need be.
    parts: Vec<Ruling>,
    too_large: Option<usize>,
    /// Each ruled square, and whether it is a Sudoku.
    considered: Vec<(Mesh, bool)>,
    /// Tiles are cut differently, so the first are worth a look even on a known mesh.
    has_tried_tiles: bool,
    classifying: Duration,
}

impl Found {
    /// Returns whether this part of the photo needs no further search.
    fn consider(&mut self, pyramid: &Pyramid, ruling: Ruling) -> bool {
        let (size, outline) = (ruling.mesh.size(), ruling.mesh.outline());
        if !ruling.is_whole {
            if size <= 9 && !self.parts.iter().any(|part| part.mesh.coincides_with(&ruling.mesh)) {
                self.parts.push(ruling);
            }
            return false;
        }
        let is_new = ruling.tile < 1.0 && !std::mem::replace(&mut self.has_tried_tiles, true);
        if !is_new && self.considered.iter().any(|(mesh, _)| mesh.coincides_with(&ruling.mesh))
            || (size > 9 && ruling.boxes.is_none())
        {
            return false;
        }
        let start = Instant::now();
        let sighting = Sighting::if_on_paper(pyramid, ruling.clone());
        self.classifying += start.elapsed();
        let is_large = sighting.as_ref().is_some_and(Sighting::is_large_sudoku);
        let sighting = sighting.filter(Sighting::is_sudoku);
        self.considered.push((ruling.mesh, sighting.is_some()));
        let Some(sighting) = sighting else {
            self.too_large = self.too_large.or(is_large.then_some(size));
            return is_large;
        };
        let overlaps = |other: &Sighting| other.ruling.mesh.outline().overlaps(&outline);
        let merit = |sighting: &Sighting| {
            (
                !sighting.has_unread_marks(),
                sighting.markings.cages.is_some(),
                sighting.clarity() * sighting.ruling.mesh.size() as f32,
            )
        };
        if self.sudokus.iter().any(|other| overlaps(other) && merit(other) >= merit(&sighting)) {
            return false;
        }
        let clear = sighting.clarity() > CLEAR && !sighting.has_unread_marks();
        self.sudokus.retain(|other| !overlaps(other));
        self.sudokus.push(sighting);
        clear
    }

    /// Takes the best part of a grid in place of the whole ones, if it shows more digits than any
    /// of them. A few of its columns may well have passed for a whole grid.
    fn consider_parts(&mut self, pyramid: &Pyramid) -> Result<(), Error> {
        if self.too_large.is_some()
            || self
                .sudokus
                .iter()
                .any(|whole| whole.clarity() > CLEAR && whole.ruling.boxes.is_some())
        {
            return Ok(());
        }
        let parts = self.parts.drain(..).take(MOST_PARTS);
        let parts = parts.map(|part| Sighting::of(pyramid, part)).filter(Sighting::is_sudoku);
        let Some(part) = best_by(parts, |part| part.clear_digits() as f32 - part.hidden_share)
        else {
            return Ok(());
        };
        let outline = part.ruling.mesh.outline();
        let gives_way = |whole: &Sighting| {
            whole.ruling.mesh.outline().overlaps(&outline)
                && whole.clear_digits() < part.clear_digits()
        };
        if !self.sudokus.iter().all(gives_way) {
            return Ok(());
        }
        if part.hidden_share > MOST_HIDDEN {
            return Err(Error::CutOff);
        }
        self.considered.push((part.ruling.mesh.clone(), true));
        self.sudokus = vec![part];
        Ok(())
    }
}
