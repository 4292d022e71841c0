//! Turns measured crossings, some missing and some caught on a digit, into a mesh.

use nalgebra::{SMatrix, SVector};
use unpuzzle_vision::stats::median;
use unpuzzle_vision::{Homography, Point};

use super::probe::{Frame, Probe};
use crate::mesh::Mesh;

/// A crossing this many cells from the fitted sheet counts a quarter.
const SLACK: f32 = 0.12;
const TERMS: usize = 10;
/// Rounds of the robust fit, and how many of them keep the sheet stiff.
const ROUNDS: usize = 6;
const STIFF_ROUNDS: usize = 2;
// Penalties on the terms of the cubic, in crossings' worth of weight.
const STIFF: f64 = 100.0;
const SUPPLE: f64 = 0.05;
/// On the quadratic terms, only so that the fit is never singular.
const NEXT_TO_NONE: f64 = 1e-3;

/// A measured crossing.
pub(super) struct Fix {
    pub col: usize,
    pub row: usize,
    pub at: Point,
}

/// The gently bent sheet, seen in perspective, that runs through most of the crossings.
pub(super) fn sheet(size: usize, fixes: &[Fix]) -> Option<Mesh> {
    let (places, points): (Vec<Point>, Vec<Point>) =
        fixes.iter().map(|fix| (Point::new(fix.col as f32, fix.row as f32), fix.at)).unzip();
    let photo_from_grid = Homography::fit(&places, &points)?;
    let grid_from_photo = photo_from_grid.inverse()?;
    let flat: Vec<Fix> =
        fixes.iter().map(|fix| Fix { at: grid_from_photo.apply(fix.at), ..*fix }).collect();
    let bent = cubic(size, &flat)?;
    Some(Mesh::from_fn(size, |col, row| photo_from_grid.apply(bent.node(col, row))))
}

/// A cubic in column and row, fitted robustly.
fn cubic(size: usize, fixes: &[Fix]) -> Option<Mesh> {
    let terms = |col: usize, row: usize| {
        let [x, y] = [col, row].map(|index| 2.0 * index as f64 / size as f64 - 1.0);
        SVector::from([1.0, x, y, x * y, x * x, y * y, x * x * y, x * y * y, x * x * x, y * y * y])
    };
    let mut mesh: Option<Mesh> = None;
    for round in 0..ROUNDS {
        // The sheet is stiff at first, so that strays at a corner are disowned before it can bend
        // to them. A small grid has too few crossings to tell a bend from an accident.
        let cubic = if round < STIFF_ROUNDS || size < 6 { STIFF } else { SUPPLE };
        let stiffness =
            SVector::<f64, TERMS>::from_fn(|term, _| [0.0, NEXT_TO_NONE, cubic][(term / 3).min(2)]);
        let (mut normal, mut moments) =
            (SMatrix::from_diagonal(&stiffness), SMatrix::<f64, TERMS, 2>::zeros());
        for fix in fixes {
            let weight = mesh
                .as_ref()
                .map_or(1.0, |mesh| (1.0 + (misfit(mesh, fix) / SLACK).powi(2)).powi(-2));
            let weighted = terms(fix.col, fix.row) * f64::from(weight);
            normal += weighted * terms(fix.col, fix.row).transpose();
            moments += weighted * SMatrix::<f64, 1, 2>::new(fix.at.x.into(), fix.at.y.into());
        }
        let fit = normal.cholesky()?.solve(&moments);
        mesh = Some(Mesh::from_fn(size, |col, row| {
            let at = terms(col, row).transpose() * fit;
            Point::new(at.x as f32, at.y as f32)
        }));
    }
    mesh
}

/// In cells.
pub(super) fn misfit(mesh: &Mesh, fix: &Fix) -> f32 {
    mesh.node(fix.col, fix.row).distance(fix.at) / frame(mesh, fix.col, fix.row).side()
}

pub(super) fn frame(mesh: &Mesh, col: usize, row: usize) -> Frame {
    let cell = mesh.quad(col.min(mesh.size() - 1), row.min(mesh.size() - 1));
    Frame { at: mesh.node(col, row), across: cell.across(), down: cell.down() }
}

/// Moves each line of a sheet onto the ink, which follows folds and the sharp curl at a book's
/// spine.
pub(super) fn follow_lines(probe: Probe, sheet: &Mesh, fixes: &[Fix]) -> Mesh {
    let side = sheet.size() + 1;
    let mut shifts = vec![Point::default(); side * side];
    for fix in fixes {
        let Frame { at, across, down } = frame(sheet, fix.col, fix.row);
        let shift =
            Point::new((fix.at - at).cross(down), across.cross(fix.at - at)) / across.cross(down);
        if shift.length() < 0.5 {
            shifts[fix.row * side + fix.col] = shift;
        }
    }
    (0..2).fold(shifted(sheet, &shifts), |mesh, _| {
        let shift = |index: usize| probe.crossing(frame(&mesh, index % side, index / side)).shift;
        shifted(&mesh, &(0..side * side).map(shift).collect::<Vec<_>>())
    })
}

/// A line moves only as its neighbouring crossings agree, so a digit beside it does not pull it.
fn shifted(mesh: &Mesh, shifts: &[Point]) -> Mesh {
    let last = mesh.size();
    Mesh::from_fn(last, |col, row| {
        let x = running_median(&|row| shifts[row * (last + 1) + col].x, row, last);
        let y = running_median(&|col| shifts[row * (last + 1) + col].y, col, last);
        let Frame { at, across, down } = frame(mesh, col, row);
        at + across * x + down * y
    })
}

/// Of five values, or of three near an end. An end itself may continue the trend before it, by
/// Tukey's rule.
fn running_median(value: &dyn Fn(usize) -> f32, index: usize, last: usize) -> f32 {
    let reach = index.min(last - index).min(2);
    if reach > 0 {
        return median((index - reach..=index + reach).map(value));
    }
    let [next, beyond] = [1, 2].map(|step| running_median(value, index.abs_diff(step), last));
    median([value(index), next, 3.0 * next - 2.0 * beyond])
}
