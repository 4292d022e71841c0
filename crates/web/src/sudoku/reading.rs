//! Puzzles from an uploaded picture or text, and the answer drawn into the picture.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use unpuzzle_sudoku::{Cell, Solver, format};
use unpuzzle_sudoku_scan::{self as scan, CellReading, Reading};
use unpuzzle_vision::{
    LoadError, Point, RgbImage, Silent, decode_pages, encode_jpeg, is_image, shrink_to_fit,
};

use super::TIMEOUT;
use super::position::PositionJson;
use crate::error::{ApiError, ApiResult};
use crate::request::{MAX_TEXT_BYTES, Query, Upload, too_large};
use crate::response::{data_url, download};
use crate::server::App;

const MAX_TEXT_PUZZLES: usize = 100;
/// The longer side of the photo as the page shows it, in pixels.
const PREVIEW_SIDE: u32 = 1400;
const SQUARED_SIDE: u32 = 900;

/// Where in the file to look.
#[derive(Deserialize)]
pub struct Search {
    /// From 1.
    page: Option<usize>,
    /// Eight numbers with commas between.
    corners: Option<String>,
    size: Option<usize>,
    #[serde(default)]
    pictures: bool,
}

#[derive(Serialize)]
pub struct Found {
    grids: Vec<FoundGrid>,
    warnings: Vec<String>,
    /// None for a text.
    photo: Option<Photo>,
}

#[derive(Serialize)]
struct Photo {
    width: u32,
    height: u32,
    pages: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
}

#[derive(Serialize)]
struct FoundGrid {
    #[serde(flatten)]
    position: PositionJson,
    #[serde(flatten)]
    sighting: Option<Sighting>,
}

#[derive(Serialize)]
struct Sighting {
    doubtful: Vec<Cell>,
    corners: [Point; 4],
    cells: Vec<CellReading>,
    /// Where the grid's lines cross, row by row.
    crossings: Vec<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
}

pub async fn read(
    State(app): State<Arc<App>>,
    Query(search): Query<Search>,
    file: Upload,
) -> ApiResult<Json<Found>> {
    let found = match file.bytes() {
        [] => Err(LoadError::Empty.into()),
        bytes if is_image(bytes) => {
            app.lanes.photos.run(move || read_picture(file.bytes(), &search)).await
        }
        bytes if bytes.len() > MAX_TEXT_BYTES && bytes[..1024].contains(&0) => {
            Err(LoadError::NotAnImage.into())
        }
        bytes if bytes.len() > MAX_TEXT_BYTES => Err(too_large(MAX_TEXT_BYTES)),
        _ => app.lanes.sudoku.run(move || read_text(file.bytes())).await,
    };
    found.map(Json)
}

fn read_text(text: &[u8]) -> ApiResult<Found> {
    let mut found = Found { grids: Vec::new(), warnings: Vec::new(), photo: None };
    let mut records = format::Reader::new(text);
    for record in records.by_ref().take(MAX_TEXT_PUZZLES) {
        match record {
            Ok(record) => {
                found.grids.push(FoundGrid { position: (&record.position).into(), sighting: None })
            }
            Err(error) => found.warnings.push(error.to_string()),
        }
    }
    if records.next().is_some() {
        found.warnings.push(format!("only the first {MAX_TEXT_PUZZLES} puzzles were read"));
    }
    match found.warnings.first() {
        Some(fault) if found.grids.is_empty() => Err(ApiError::unusable(fault)),
        _ => Ok(found),
    }
}

fn read_picture(file: &[u8], search: &Search) -> ApiResult<Found> {
    let (photo, pages) = search.page_of(file)?;
    let (readings, warnings) = match search.readings(&photo)? {
        Ok(readings) => (readings, Vec::new()),
        Err(scan::Error::NoGrid) => (Vec::new(), Vec::new()),
        Err(error @ scan::Error::UnsupportedSize { .. }) => (Vec::new(), vec![error.to_string()]),
        Err(error) => return Err(error.into()),
    };
    let (grids, preview) = rayon::join(
        || {
            readings
                .iter()
                .map(|reading| describe(reading, &photo, search.pictures))
                .collect::<ApiResult<_>>()
        },
        || search.pictures.then(|| data_url(&shrink_to_fit(&photo, PREVIEW_SIDE))).transpose(),
    );
    let photo = Photo { width: photo.width(), height: photo.height(), pages, picture: preview? };
    Ok(Found { grids: grids?, warnings, photo: Some(photo) })
}

fn describe(reading: &Reading, photo: &RgbImage, with_picture: bool) -> ApiResult<FoundGrid> {
    let size = reading.position().shape().size();
    let lines = || (0..=size).map(|line| line as f32);
    let sighting = Sighting {
        doubtful: reading.doubtful(),
        corners: reading.corners(),
        cells: reading.cells().to_vec(),
        crossings: lines().flat_map(|y| lines().map(move |x| reading.point_at(x, y))).collect(),
        picture: with_picture
            .then(|| data_url(&reading.squared_up(photo, SQUARED_SIDE / size as u32)))
            .transpose()?,
    };
    Ok(FoundGrid { position: reading.position().into(), sighting: Some(sighting) })
}

impl Search {
    /// The page asked for, and how many there are.
    fn page_of(&self, file: &[u8]) -> ApiResult<(RgbImage, usize)> {
        let mut pages = decode_pages(file)?;
        let (number, count) = (self.page.unwrap_or(1), pages.len());
        let page = number.checked_sub(1).and_then(|index| pages.nth(index));
        Ok((
            page.ok_or_else(|| {
                ApiError::unusable(format!("there is no page {number}: the file has {count}"))
            })??,
            count,
        ))
    }

    fn readings(&self, photo: &RgbImage) -> ApiResult<Result<Vec<Reading>, scan::Error>> {
        let Some(corners) = &self.corners else { return Ok(scan::read(photo, &Silent)) };
        let numbers =
            corners.split(',').map(|number| number.trim().parse()).collect::<Result<Vec<f32>, _>>();
        let Ok(&[a, b, c, d, e, f, g, h]) = numbers.as_deref() else {
            return Err(ApiError::malformed(
                "corners must be eight numbers: x,y for each corner, clockwise",
            ));
        };
        let corners = [[a, b], [c, d], [e, f], [g, h]].map(Point::from);
        Ok(scan::read_at(photo, corners, self.size, &Silent).map(|reading| vec![reading]))
    }
}

/// Which of the picture's grids to draw into, and the user's corrections to it.
#[derive(Deserialize)]
pub struct Correction {
    /// From 1.
    grid: Option<usize>,
    givens: Option<String>,
    entries: Option<String>,
}

pub async fn overlay(
    State(app): State<Arc<App>>,
    Query(search): Query<Search>,
    Query(correction): Query<Correction>,
    file: Upload,
) -> ApiResult<Response> {
    let corrected = correction
        .givens
        .map(|givens| PositionJson::new(givens, correction.entries).parse())
        .transpose()?;
    let jpeg = app.lanes.photos.run(move || {
        let (mut photo, _) = search.page_of(file.bytes())?;
        let readings = search.readings(&photo)??;
        let reading =
            correction.grid.unwrap_or(1).checked_sub(1).and_then(|index| readings.get(index));
        let reading = reading.ok_or_else(|| {
            ApiError::unusable(format!("the picture has {} grids", readings.len()))
        })?;
        let position = corrected.as_ref().unwrap_or(reading.position());
        if position.shape().size() != reading.position().shape().size() {
            return Err(ApiError::unusable(
                "the givens are not of the size of the grid in the picture",
            ));
        }
        let solver = Solver::new().timeout(TIMEOUT);
        let outcome = solver.solve(position.givens());
        let why_not = || {
            solver
                .diagnose(position.givens(), &outcome)
                .map(|why| why.to_string())
                .unwrap_or_default()
        };
        reading.draw_solution(
            &mut photo,
            position,
            outcome.solution().ok_or_else(|| ApiError::unusable(why_not()))?,
        );
        Ok(encode_jpeg(&photo, 90)?)
    });
    Ok(download("solved.jpg", jpeg.await?))
}
