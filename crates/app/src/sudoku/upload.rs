//! A file that the user has given the page: its puzzles, with all that the page shows of them.

use serde::{Deserialize, Serialize};
use unpuzzle_sudoku::format::SudokuReader;
use unpuzzle_sudoku::variant::Sudoku;
use unpuzzle_sudoku::{Cell, Solver};
use unpuzzle_sudoku_scan::{self as scan, CellReading, Reading};
use unpuzzle_vision::photo::Photo;
use unpuzzle_vision::{
    LoadError, Observer, Pages, Point, RgbImage, decode_pages, encode_jpeg, is_image, shrink_to_fit,
};
use utoipa::{IntoParams, ToSchema};

use super::picture::{OVERLAY_QUALITY, Overlay};
use super::position::PositionJson;
use super::puzzle::notation_of;
use super::verdict::Verdict;
use crate::camera::votes::Ballots;
use crate::error::{Error, ErrorKind, Result};
use crate::file::{File, data_url};
use crate::kind::Kind;

/// The largest text of puzzles, or JSON request, in bytes.
pub const MAX_TEXT_BYTES: usize = 1 << 20;
/// More would not be a list to choose from.
const MAX_TEXT_PUZZLES: usize = 100;
/// The longer side of the photo as the page shows it, in pixels.
const PREVIEW_SIDE: u32 = 1400;
/// The side of the squared-up grid, in pixels: about a phone's width.
const SQUARED_SIDE: u32 = 900;
/// A copy of the photo may be enlarged this many times for that, if it saves decoding the whole.
const MOST_ENLARGEMENT: f32 = 1.5;

/// Where in the file to look.
#[derive(Default, Deserialize, IntoParams)]
pub struct Search {
    /// Of a PDF or TIFF file, from 1.
    pub page: Option<usize>,
    /// x,y of the grid's four corners, clockwise, when it was missed.
    pub corners: Option<String>,
    /// Cells to a side, with `corners`.
    pub size: Option<usize>,
    /// What a camera's earlier frames read of the grid, from sudoku/frame.
    pub votes: Option<String>,
    /// Include pictures as data: URLs.
    #[serde(default)]
    pub pictures: bool,
}

/// The puzzles of a text, or of one page of an image file.
#[derive(Serialize, ToSchema)]
pub struct Found {
    kind: Kind,
    grids: Vec<FoundGrid>,
    warnings: Vec<String>,
    /// Null for a text.
    photo: Option<PhotoJson>,
}

#[derive(Serialize, ToSchema)]
struct PhotoJson {
    width: u32,
    height: u32,
    /// The one that was read, from 1.
    page: usize,
    pages: usize,
    /// A JPEG as a data: URL, with pictures=true.
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct FoundGrid {
    #[serde(flatten)]
    position: PositionJson,
    /// What came with this grid and was not understood, and so may be a further rule.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    warnings: Vec<String>,
    #[serde(flatten)]
    sighting: Option<Sighting>,
}

/// Only for a grid in a picture.
#[derive(Serialize, ToSchema)]
struct Sighting {
    /// Cells that the user should look at.
    doubtful: Vec<Cell>,
    /// Cages whose sums the user should look at, by their places in `cages`, from 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    doubtful_cages: Vec<usize>,
    /// Top left, top right, bottom right, bottom left.
    corners: [Point; 4],
    cells: Vec<CellReading>,
    /// Where the grid's lines cross, row by row.
    crossings: Vec<Point>,
    /// The grid squared up, as a data: URL, with pictures=true.
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
}

/// Reads a text, or the page of an image file that `search` names, or else its first.
pub fn read(file: &[u8], search: &Search, observer: &dyn Observer) -> Result<Found> {
    if is_image(file) {
        read_page(&mut decode_pages(file)?, search, observer)
    } else {
        read_text(file)
    }
}

/// Like [`read`], but goes on to the first page that shows a Sudoku, if any does.
pub fn identify(file: &[u8], pictures: bool, observer: &dyn Observer) -> Result<Found> {
    if !is_image(file) {
        return read_text(file);
    }
    let mut pages = decode_pages(file)?;
    let mut read = |page: usize| {
        read_page(&mut pages, &Search { page: Some(page), pictures, ..Search::default() }, observer)
    };
    let first = read(1)?;
    if first.kind == Kind::Jigsaw {
        for page in 2..=first.photo.as_ref().map_or(1, |photo| photo.pages) {
            let found = read(page)?;
            if found.kind == Kind::Sudoku {
                return Ok(found);
            }
        }
    }
    Ok(first)
}

fn read_text(text: &[u8]) -> Result<Found> {
    if text.is_empty() {
        return Err(LoadError::Empty.into());
    }
    if text.len() > MAX_TEXT_BYTES {
        let mebibytes = MAX_TEXT_BYTES >> 20;
        let reason = format!("this is not an image, and a text may be at most {mebibytes} MiB");
        return Err(ErrorKind::TooLarge.because(reason));
    }
    let (mut grids, mut warnings) = (Vec::new(), Vec::new());
    let mut records = SudokuReader::new(text);
    for record in records.by_ref().take(MAX_TEXT_PUZZLES) {
        match record {
            Ok(record) => {
                // A guess about symbols or boxes is told, but is no reason to withhold answers.
                warnings.extend(record.warning.map(|warning| warning.to_string()));
                let position = PositionJson::new(&record.sudoku, record.notation);
                grids.push(FoundGrid { position, warnings: record.doubts, sighting: None });
            }
            Err(error) => warnings.push(error.to_string()),
        }
    }
    if records.next().is_some() {
        warnings.push(format!("only the first {MAX_TEXT_PUZZLES} puzzles were read"));
    }
    match warnings.first() {
        Some(fault) if grids.is_empty() => Err(ErrorKind::Unusable.because(fault)),
        _ => Ok(Found { kind: Kind::Sudoku, grids, warnings, photo: None }),
    }
}

fn read_page(pages: &mut Pages, search: &Search, observer: &dyn Observer) -> Result<Found> {
    let picture = search.page_of(pages)?;
    let (kind, readings, warnings) = match search.readings(&picture, observer)? {
        Ok(readings) => (Kind::Sudoku, readings, Vec::new()),
        Err(error @ (scan::Error::BadCorners | scan::Error::Cancelled)) => return Err(error.into()),
        Err(why_not) => {
            let kind = Kind::of_unread(&why_not);
            (kind, Vec::new(), Vec::from_iter((kind == Kind::Sudoku).then(|| why_not.to_string())))
        }
    };
    let ((width, height), page) = (picture.dimensions(), search.page.unwrap_or(1));
    let copy = search.pictures.then(|| {
        let for_grid = |reading: &Reading| {
            let [top_left, top_right, ..] = reading.corners();
            SQUARED_SIDE as f32 / MOST_ENLARGEMENT / top_left.distance(top_right)
        };
        let for_preview = PREVIEW_SIDE as f32 / width.max(height) as f32;
        picture.at_least(readings.iter().map(for_grid).fold(for_preview, f32::max))
    });
    let (grids, preview) = rayon::join(
        || readings.iter().map(|reading| FoundGrid::of(reading, copy)).collect::<Result<_>>(),
        || copy.map(|(copy, _)| data_url(&shrink_to_fit(copy, PREVIEW_SIDE))).transpose(),
    );
    let photo = PhotoJson { width, height, page, pages: pages.len(), picture: preview? };
    Ok(Found { kind, grids: grids?, warnings, photo: Some(photo) })
}

impl FoundGrid {
    /// `copy` is the photo with its scale, if a picture is wanted.
    fn of(reading: &Reading, copy: Option<(&RgbImage, f32)>) -> Result<Self> {
        let size = reading.position().shape().size();
        let lines = || (0..=size).map(|line| line as f32);
        let squared_up =
            |copy| data_url(&reading.squared_up_from(copy, SQUARED_SIDE / size as u32));
        let sighting = Sighting {
            doubtful: reading.doubtful(),
            doubtful_cages: reading.doubtful_cages().to_vec(),
            corners: reading.corners(),
            cells: reading.cells().to_vec(),
            crossings: lines().flat_map(|y| lines().map(move |x| reading.point_at(x, y))).collect(),
            picture: copy.map(squared_up).transpose()?,
        };
        let position = PositionJson::new(reading.sudoku(), notation_of(reading));
        let warnings = reading.warnings().iter().map(ToString::to_string).collect();
        Ok(Self { position, warnings, sighting: Some(sighting) })
    }
}

impl Search {
    fn page_of<'a>(&self, pages: &mut Pages<'a>) -> Result<Photo<'a>> {
        let (number, count) = (self.page.unwrap_or(1), pages.len());
        let page = number.checked_sub(1).and_then(|index| pages.photo(index));
        let missing = || format!("there is no page {number}: the file has {count}");
        Ok(page.ok_or_else(|| ErrorKind::Unusable.because(missing()))??)
    }

    fn readings(
        &self,
        photo: &Photo,
        observer: &dyn Observer,
    ) -> Result<std::result::Result<Vec<Reading>, scan::Error>> {
        let Some(corners) = &self.corners else {
            let ballots: Ballots = self.votes.as_deref().unwrap_or_default().parse()?;
            let amend = |grids: Vec<_>| grids.into_iter().map(|grid| ballots.amend(grid)).collect();
            return Ok(scan::read_photo(photo, observer).map(amend));
        };
        let numbers: Option<Vec<f32>> =
            corners.split(',').map(|number| number.trim().parse().ok()).collect();
        let Some(&[a, b, c, d, e, f, g, h]) = numbers.as_deref() else {
            let reason = "corners must be eight numbers: x,y for each corner, clockwise";
            return Err(ErrorKind::Malformed.because(reason));
        };
        let corners = [[a, b], [c, d], [e, f], [g, h]].map(Point::from);
        Ok(scan::read_photo_at(photo, corners, self.size, observer).map(|reading| vec![reading]))
    }

    /// The page with the solution written into its grid number `grid`, from 1. `corrected`
    /// replaces what is read there.
    pub fn overlay(
        &self,
        file: &[u8],
        grid: usize,
        corrected: Option<&Sudoku>,
        solver: &Solver,
        observer: &dyn Observer,
    ) -> Result<File> {
        let photo = self.page_of(&mut decode_pages(file)?)?;
        let readings = self.readings(&photo, observer)??;
        let missing = || format!("the picture has {} grids", readings.len());
        let reading = grid.checked_sub(1).and_then(|index| readings.get(index));
        let reading = reading.ok_or_else(|| ErrorKind::Unusable.because(missing()))?;
        let as_read = reading.sudoku();
        // Corrected digits that come without rules keep those of the picture.
        let ruled = corrected.filter(|digits| digits.rules().is_empty());
        let ruled =
            ruled.and_then(|digits| digits.clone().with_rules(as_read.rules().clone()).ok());
        let sudoku = ruled.as_ref().or(corrected).unwrap_or(as_read);
        if sudoku.frame().side() != as_read.frame().side() {
            let reason = "the givens are not of the size of the grid in the picture";
            return Err(ErrorKind::Unusable.because(reason));
        }
        let verdict = Verdict::of(solver, sudoku);
        if let Some(diagnosis) = &verdict.diagnosis {
            return Err(Error::from(diagnosis));
        }
        let mut picture = photo.into_whole();
        if let Some(solution) = verdict.solution() {
            Overlay::Solution(solution).draw(&mut picture, reading, sudoku);
        }
        let jpeg = encode_jpeg(&picture, OVERLAY_QUALITY)?;
        Ok(File::new("solved.jpg", "image/jpeg", jpeg).for_download())
    }
}
