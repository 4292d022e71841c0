//! A rough grey picture of each group, to judge its direction by.

use unpuzzle_pieces::raster::Raster;
use unpuzzle_pieces::{few_at_a_time, polyline};
use unpuzzle_vision::{Homography, Point, RgbImage, polygon};

use crate::model::{Error, Fragment, Layout, Task};

/// Cells along a sheet's diagonal, at most. Small print is then about five cells high.
const DIAGONAL: f32 = 1700.0;
/// And cells in all sheets together.
const MOST_CELLS: f32 = 8e6;
/// How much roughness, in grey levels from cell to cell, counts against a level of blue in a sky.
const ROUGHNESS: f32 = 6.0;

pub struct Sheet {
    /// Of its fragments, in the group's plane.
    pub outlines: Vec<Vec<Point>>,
    /// From 0 to 255, or NaN where there is no paper.
    pub brightness: Raster<f32>,
    /// The mean of the unit vectors that point rightwards in its fragments' pictures.
    pub as_laid: Point,
    /// The way in which it gets brighter, bluer and smoother.
    pub sky: Point,
}

/// A cell of a sheet that a fragment covers.
struct Cell {
    index: usize,
    brightness: f32,
    sky: f32,
}

/// One for each group.
pub fn paint(task: &Task, layout: &Layout) -> Result<Vec<Sheet>, Error> {
    let placed = || {
        task.fragments.iter().zip(&layout.placements).filter_map(|(f, p)| Some((f, p.as_ref()?)))
    };
    let count = placed().map(|(_, placement)| placement.group + 1).max().unwrap_or(0);
    let (mut outlines, mut as_laid) = (vec![Vec::new(); count], vec![Point::ZERO; count]);
    for (fragment, placement) in placed() {
        let in_plane = |at: Point| placement.plane_from_picture.apply(at);
        let centre = polyline::mean(&fragment.outline);
        let right = in_plane(centre + Point::new(8.0, 0.0)) - in_plane(centre);
        as_laid[placement.group] += right.normalized();
        outlines[placement.group].push(fragment.outline.iter().map(|&at| in_plane(at)).collect());
    }
    let boxes: Vec<(Point, Point)> =
        outlines.iter().map(|all: &Vec<Vec<Point>>| polygon::bounds(&all.concat())).collect();
    let area: f32 = boxes.iter().map(|(low, high)| (high.x - low.x) * (high.y - low.y)).sum();
    let cell = |group: usize| {
        (boxes[group].0.distance(boxes[group].1) / DIAGONAL)
            .max((area / MOST_CELLS).sqrt())
            .max(1.0)
    };
    let blank = |group: usize| {
        let size = (boxes[group].1 - boxes[group].0) / cell(group);
        Raster::from_fn(size.x as usize + 1, size.y as usize + 1, |_, _| f32::NAN)
    };
    let mut greys: Vec<Raster<f32>> = (0..count).map(blank).collect();

    let in_picture = |picture: usize| -> Result<Vec<(usize, Vec<Cell>)>, Error> {
        task.observer.check()?;
        let own: Vec<_> = placed().filter(|(fragment, _)| fragment.picture == picture).collect();
        if own.is_empty() {
            return Ok(Vec::new());
        }
        let image = task.pictures.load(picture)?;
        let cut = own.into_iter().map(|(fragment, placement)| {
            let (group, scale) = (placement.group, f64::from(cell(placement.group)).recip());
            let sheet_from_picture = Homography::scaling(scale, scale)
                * Homography::translation(-boxes[group].0)
                * placement.plane_from_picture;
            (group, cells(&image, fragment, cell(group), sheet_from_picture, &greys[group]))
        });
        Ok(cut.collect())
    };
    let mut skies = vec![Vec::new(); count];
    for cut in few_at_a_time(task.pictures.count(), in_picture) {
        for (group, cells) in cut? {
            cells.iter().for_each(|cell| greys[group][cell.index] = cell.brightness);
            skies[group]
                .extend(cells.iter().step_by(7).map(|c| (greys[group].centre(c.index), c.sky)));
        }
    }
    let sheets = outlines.into_iter().zip(greys).zip(as_laid.into_iter().zip(skies));
    let sheet = |((outlines, brightness), (laid, skies)): ((Vec<_>, _), (Point, Vec<_>))| Sheet {
        as_laid: laid / outlines.len().max(1) as f32,
        sky: rise(&skies),
        outlines,
        brightness,
    };
    Ok(sheets.map(sheet).collect())
}

/// `step` is about a cell's width in the picture.
fn cells(
    image: &RgbImage,
    fragment: &Fragment,
    step: f32,
    sheet_from_picture: Homography,
    sheet: &Raster<f32>,
) -> Vec<Cell> {
    let (origin, end) = polygon::bounds(&fragment.outline);
    let size = (end - origin) / step;
    let colours = Raster::cut(image, origin, step, size.x as usize + 2, size.y as usize + 2);
    let grey =
        colours.like(|k| 255.0 * (0.3 * colours[k][0] + 0.5 * colours[k][1] + 0.2 * colours[k][2]));

    let outline: Vec<Point> =
        fragment.outline.iter().map(|&at| sheet_from_picture.apply(at)).collect();
    let (low, high) = polygon::bounds(&outline);
    let corner = Point::new(low.x.floor() - 2.0, low.y.floor() - 2.0);
    let outline: Vec<Point> = outline.iter().map(|&at| at - corner).collect();
    let size = high - corner;
    let paper = Raster::covered_by(size.x as usize + 3, size.y as usize + 3, &outline).blurred();
    let picture_from_sheet = sheet_from_picture.inverse().unwrap_or_default();
    let cell = |k: usize| {
        let on_sheet = paper.centre(k) + corner;
        let at = (picture_from_sheet.apply(on_sheet) - origin) / step;
        let (brightness, source) = (grey.at(at), colours.index_at(at)?);
        let rough = (grey[source] - grey[source.saturating_sub(1)]).abs();
        Some(Cell {
            index: sheet.index_at(on_sheet)?,
            brightness,
            sky: 255.0 * colours[source][2] - ROUGHNESS * rough,
        })
    };
    (0..paper.pixels.len()).filter(|&k| paper[k] > 0.99).filter_map(cell).collect()
}

/// The way from the middle of some samples in which their values are highest.
fn rise(samples: &[(Point, f32)]) -> Point {
    let centre = samples.iter().map(|sample| sample.0).sum::<Point>() / samples.len().max(1) as f32;
    let usual = unpuzzle_vision::stats::mean(samples.iter().map(|sample| sample.1));
    samples.iter().map(|&(at, value)| (at - centre).normalized() * (value - usual)).sum()
}
