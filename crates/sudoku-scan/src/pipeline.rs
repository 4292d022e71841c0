//! The stages in a row: locate, rectify, classify, reconcile.

use std::time::Duration;

use image::RgbImage;
use unpuzzle_vision::{Homography, Observer, Point};
use web_time::Instant;

use crate::grey::Pyramid;
use crate::locate::{self, Ruling};
use crate::mesh::{Mesh, Quad};
use crate::rectify::Cells;
use crate::sighting::Sighting;
use crate::{Error, Reading, stages};

const SIZES: [usize; 3] = [9, 6, 4];
/// A grid whose cells are on average this clear ends the search in its part of the photo.
const CLEAR: f32 = 0.96;

/// Reads every whole Sudoku in the picture, the one that the photographer meant first. The list is
/// never empty.
///
/// The grid may lie any way round, mirrored included. Stage pictures are of the first grid.
pub fn read(photo: &RgbImage, observer: &dyn Observer) -> Result<Vec<Reading>, Error> {
    observer.progress("locate", 0, 0);
    let start = Instant::now();
    let pyramid = Pyramid::new(photo).ok_or(Error::NoGrid)?;
    let mut found = Found::default();
    locate::search(&pyramid, |ruling| {
        observer.is_cancelled() || found.consider(photo, &pyramid, ruling)
    });
    observer.timing("locate", start.elapsed().saturating_sub(found.classifying));
    observer.timing("classify", found.classifying);
    observer.check()?;
    observer.show("locate", || stages::located(photo, &found.considered));

    let mut grids: Vec<(Sighting, Reading)> = observer.stage("reconcile", || {
        let read = |sighting: Sighting| sighting.reading().map(|reading| (sighting, reading));
        found.sudokus.into_iter().filter_map(read).collect()
    });
    grids.sort_by(|a, b| prominence(&pyramid, &b.1).total_cmp(&prominence(&pyramid, &a.1)));
    let (sighting, first) = grids
        .first()
        .ok_or(found.too_large.map_or(Error::NoGrid, |size| Error::UnsupportedSize { size }))?;
    sighting.show(photo, first, observer);
    Ok(grids.into_iter().map(|(_, reading)| reading).collect())
}

/// Reads the grid with these corners, whatever it holds. They go round the grid from any corner and
/// need not be exact.
///
/// `size` is 4, 6 or 9. With `None`, the lines decide, and 9 is taken if they do not.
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
    if let Some(size) = size.filter(|size| !SIZES.contains(size)) {
        return Err(Error::UnsupportedSize { size });
    }
    let pyramid = Pyramid::new(photo).ok_or(Error::NoGrid)?;
    let ruling = observer.stage("locate", || ruling_at(&pyramid, corners, size))?;
    observer.check()?;
    observer.show("locate", || stages::located(photo, &[(ruling.mesh.clone(), true)]));
    let sighting = observer.stage("classify", || Sighting::of(photo, &pyramid, ruling));
    let reading = observer.stage("reconcile", || sighting.reading()).ok_or(Error::NoGrid)?;
    sighting.show(photo, &reading, observer);
    Ok(reading)
}

/// The network's input for each cell of an upright grid. For the training recipe only: it changes
/// with the model.
pub fn network_inputs(
    photo: &RgbImage,
    corners: [Point; 4],
    size: usize,
) -> Result<Vec<Vec<f32>>, Error> {
    let pyramid = Pyramid::new(photo).ok_or(Error::NoGrid)?;
    let ruling = ruling_at(&pyramid, corners, Some(size))?;
    Ok(Cells::cut(&pyramid, &ruling.mesh, 1.0).inputs.iter().map(|input| input.to_vec()).collect())
}

fn ruling_at(pyramid: &Pyramid, corners: [Point; 4], size: Option<usize>) -> Result<Ruling, Error> {
    let outline = Quad(corners);
    let near = corners.iter().all(|&corner| {
        corner.is_finite() && pyramid.contains(corner, 0.2 * pyramid.size().length())
    });
    let unit = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| Point::new(x, y));
    let photo_from_unit = Homography::fit(&unit, &corners)
        .filter(|_| near && outline.is_convex() && outline.side() > 16.0)
        .ok_or(Error::BadCorners)?;
    let rough = |size: usize| {
        Mesh::from_fn(size, |col, row| {
            photo_from_unit.apply(Point::new(col as f32, row as f32) / size as f32)
        })
    };
    let mut sizes = SIZES.into_iter().filter(|&known| size.is_none_or(|size| size == known));
    let found = sizes.find_map(|size| locate::find_near(pyramid, &rough(size)));
    Ok(found.unwrap_or_else(|| Ruling {
        mesh: locate::snapped(pyramid, rough(size.unwrap_or(9))),
        boxes: None,
    }))
}

/// Large and central grids come first. One with every cell printed is most likely yesterday's
/// solution.
fn prominence(pyramid: &Pyramid, reading: &Reading) -> f32 {
    let (outline, givens) = (reading.mesh.outline(), reading.position().givens());
    let off_centre = outline.centre().distance(pyramid.size() / 2.0) / pyramid.size().length();
    let solved = 10 * givens.filled_count() > 9 * givens.shape().cell_count();
    outline.side().ln() - 1.5 * off_centre - if solved { 0.8 } else { 0.0 }
}

/// What the search has turned up so far.
#[derive(Default)]
struct Found {
    sudokus: Vec<Sighting>,
    too_large: Option<usize>,
    /// Each ruled square, and whether it is a Sudoku.
    considered: Vec<(Mesh, bool)>,
    classifying: Duration,
}

impl Found {
    /// Returns whether this part of the photo needs no further search.
    fn consider(&mut self, photo: &RgbImage, pyramid: &Pyramid, ruling: Ruling) -> bool {
        let (size, outline) = (ruling.mesh.size(), ruling.mesh.outline());
        if self.considered.iter().any(|(mesh, _)| mesh.coincides_with(&ruling.mesh))
            || (size > 9 && ruling.boxes.is_none())
        {
            return false;
        }
        let start = Instant::now();
        let sighting =
            Sighting::if_on_paper(photo, pyramid, ruling.clone()).filter(Sighting::is_sudoku);
        self.classifying += start.elapsed();
        self.considered.push((ruling.mesh, sighting.is_some()));
        let Some(sighting) = sighting else { return false };
        if size > 9 {
            self.too_large = Some(size);
            return true;
        }
        let overlaps = |other: &Sighting| other.ruling.mesh.outline().overlaps(&outline);
        let merit = |sighting: &Sighting| sighting.clarity() * sighting.ruling.mesh.size() as f32;
        if self.sudokus.iter().any(|other| overlaps(other) && merit(other) >= merit(&sighting)) {
            return false;
        }
        let clear = sighting.clarity() > CLEAR;
        self.sudokus.retain(|other| !overlaps(other));
        self.sudokus.push(sighting);
        clear
    }
}
