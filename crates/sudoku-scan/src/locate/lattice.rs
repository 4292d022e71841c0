//! Grows a lattice of line crossings outwards from one cell. Each crossing is predicted from its
//! neighbours alone, so the lattice follows perspective, curl and folds.

use std::collections::BTreeMap;

use nalgebra::{Matrix3, Matrix3x2, RowVector2, Vector3};
use unpuzzle_vision::Point;
use unpuzzle_vision::stats::{best_by, mean, quantile};

use super::chance::{Prominence, THIN_RANK};
use super::probe::{ARMS, Crossing, Frame, Polarity, Probe};
use super::smooth::{self, Fix};
use crate::mesh::{Mesh, Quad};
use crate::pyramid::Pyramid;

/// A crossing's column and row.
pub(super) type Place = (i32, i32);

const SEED_PLACES: [Place; 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];
/// Room for a 25x25 grid. Squared paper stops here.
const MOST_CROSSINGS: usize = 720;
/// On average, true crossings lie within this many cells of where they are expected. Those found in
/// text do not.
const USUAL_SURPRISE: f32 = 0.085;
/// Predictions rest on the crossings within this many columns and rows, if there are enough.
const NEIGHBOURHOOD: i32 = 3;
/// Growth starts with this many usual surprises in hand, and can save up to the second number.
const SURPRISES: (f32, f32) = (4.0, 24.0);
/// An arm weaker than this share of the seed's thin line is noise.
const NOISE_SHARE: f32 = 0.2;
/// In pixels. Smaller cells are a vanishing point's, or noise.
const LEAST_CELL: f32 = 5.0;
/// How far a detour goes back and aside, and how near its crossing must then be, in cells.
const DETOUR_BACK: f32 = 0.22;
const DETOUR_ASIDE: f32 = 0.28;
const DETOUR_SLACK: f32 = 0.15;
/// The support that a crossing loses for lying one cell off: all that it can have.
const SHIFT_COST: f32 = 12.0;
/// Below this share of its diagonal's product, the determinant says that crossings lie on one line.
const SINGULAR: f64 = 1e-6;
/// A crossing is on the sheet within this many cells; or this many boxes, if only those show.
const ON_SHEET: f32 = 0.13;
const BOXES_ON_SHEET: f32 = 0.04;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Growth {
    Straight,
    /// Crosses sharp folds, but also strays into creases.
    WithDetours,
}

pub(super) struct Lattice<'a> {
    pub probe: Probe<'a>,
    pub crossings: BTreeMap<Place, Crossing>,
}

impl<'a> Lattice<'a> {
    /// `None` unless lines run on past the seed's corners, as they do around a cell of a grid.
    pub fn sprout(pyramid: &'a Pyramid, seed: Quad, polarity: Polarity) -> Option<Self> {
        let corners_of = |probe: Probe, quad: Quad| {
            quad.0.map(|at| probe.crossing(Frame { at, across: quad.across(), down: quad.down() }))
        };
        let strengths =
            |corners: &[Crossing; 4]| corners.map(|corner| corner.strengths).into_iter().flatten();
        let thin_line = |corners: &[Crossing; 4]| quantile(strengths(corners), THIN_RANK);

        // A glance at two corners dismisses most seeds; at a grid's own corner, two of their eight
        // arms are missing.
        let (probe, across, down) = (Probe::new(pyramid, polarity), seed.across(), seed.down());
        let glance = [0, 2].into_iter().flat_map(|corner| {
            probe.crossing(Frame { at: seed.0[corner], across, down }).strengths
        });
        if glance.filter(|&strength| strength < Probe::LOWEST_FLOOR).count() > 2 {
            return None;
        }
        let rough = corners_of(probe, seed);
        if thin_line(&rough) < Probe::LOWEST_FLOOR {
            return None;
        }
        let seed = Quad(rough.map(|corner| corner.at));
        let trials = Polarity::BOTH.map(|polarity| Probe::new(pyramid, polarity));
        let trials = trials.map(|probe| (probe, corners_of(probe, seed)));
        let (mut probe, corners) =
            best_by(trials, |(_, corners)| mean(strengths(corners).map(f32::sqrt)))?;
        if Prominence::OF_SEED.is_lacking(probe, &corners, [seed]) {
            return None;
        }
        probe.floor = probe.floor.max(NOISE_SHARE * thin_line(&corners));
        Some(Self { probe, crossings: SEED_PLACES.into_iter().zip(corners).collect() })
    }

    /// Adds the best-supported neighbour until none is left, so that doubtful crossings mislead no
    /// others.
    pub fn grow(&mut self, growth: Growth) {
        let mut frontier = BTreeMap::new();
        for &place in self.crossings.keys() {
            self.offer_neighbours(place, growth, &mut frontier);
        }
        let mut allowance = SURPRISES.0 * USUAL_SURPRISE;
        while self.crossings.len() < MOST_CROSSINGS && allowance > 0.0 {
            let Some((&place, &(_, crossing))) = best_by(&frontier, |(_, (support, _))| *support)
            else {
                break;
            };
            allowance = (allowance + USUAL_SURPRISE - crossing.shift.length())
                .min(SURPRISES.1 * USUAL_SURPRISE);
            frontier.remove(&place);
            self.crossings.insert(place, crossing);
            self.offer_neighbours(place, growth, &mut frontier);
        }
    }

    fn offer_neighbours(
        &self,
        (col, row): Place,
        growth: Growth,
        frontier: &mut BTreeMap<Place, (f32, Crossing)>,
    ) {
        for step in ARMS {
            let place = (col + step.0, row + step.1);
            if !self.crossings.contains_key(&place) {
                frontier.remove(&place);
                frontier.extend(self.seek(place, step, growth).map(|offer| (place, offer)));
            }
        }
    }

    /// The crossing at a free place, reached by `step`, and its support.
    fn seek(&self, place: Place, step: Place, growth: Growth) -> Option<(f32, Crossing)> {
        let frame = self.predict(place).filter(|frame| frame.side() > LEAST_CELL)?;
        self.assess(place, self.probe.crossing(frame)).or_else(|| {
            // Where a page curls away the next cell is much shorter than the last, and at a fold it
            // sets off sideways.
            let onward = Point::new(step.0 as f32, step.1 as f32);
            let detours = [
                onward * -DETOUR_BACK,
                onward.perpendicular() * DETOUR_ASIDE,
                onward.perpendicular() * -DETOUR_ASIDE,
            ];
            detours.into_iter().filter(|_| growth == Growth::WithDetours).find_map(|detour| {
                let moved = frame.across * detour.x + frame.down * detour.y;
                let (across, down) =
                    (frame.across + moved * onward.x, frame.down + moved * onward.y);
                let crossing = self.probe.crossing(Frame { at: frame.at + moved, across, down });
                self.assess(place, Crossing { shift: detour, ..crossing })
                    .filter(|_| crossing.shift.length() < DETOUR_SLACK)
            })
        })
    }

    /// A crossing has support if two lines meet there and one of them joins the lattice.
    fn assess(&self, (col, row): Place, crossing: Crossing) -> Option<(f32, Crossing)> {
        let shows = crossing.strengths.map(|strength| strength > self.probe.floor);
        let joins = |arm: &usize| {
            let neighbour = self.crossings.get(&(col + ARMS[*arm].0, row + ARMS[*arm].1));
            shows[*arm]
                && neighbour
                    .is_some_and(|neighbour| neighbour.strengths[(arm + 2) % 4] > self.probe.floor)
        };
        let (arms, joints) =
            (shows.iter().filter(|&&shows| shows).count(), (0..4).filter(joins).count());
        let crosses = (shows[0] || shows[2]) && (shows[1] || shows[3]);
        (crosses && joints > 0).then_some((
            (arms + 2 * joints) as f32 - SHIFT_COST * crossing.shift.length(),
            crossing,
        ))
    }

    /// Where the other crossings put this one: an affine fit in which the nearest count for most.
    fn predict(&self, (col, row): Place) -> Option<Frame> {
        let columns = col - NEIGHBOURHOOD..=col + NEIGHBOURHOOD;
        let near = columns.flat_map(|col| {
            self.crossings.range((col, row - NEIGHBOURHOOD)..=(col, row + NEIGHBOURHOOD))
        });
        Self::extrapolate((col, row), near)
            .or_else(|| Self::extrapolate((col, row), self.crossings.iter()))
    }

    fn extrapolate<'b>(
        (col, row): Place,
        from: impl Iterator<Item = (&'b Place, &'b Crossing)>,
    ) -> Option<Frame> {
        let (mut normal, mut moments) = (Matrix3::<f64>::zeros(), Matrix3x2::<f64>::zeros());
        for (&place, crossing) in from {
            let step = Vector3::new(1.0, f64::from(place.0 - col), f64::from(place.1 - row));
            let weighted = step / (step.y * step.y + step.z * step.z).powi(3);
            normal += weighted * step.transpose();
            moments +=
                weighted * RowVector2::new(f64::from(crossing.at.x), f64::from(crossing.at.y));
        }
        // Crossings on one line fix no plane.
        if normal.determinant() <= SINGULAR * normal.diagonal().product() {
            return None;
        }
        let fit = (normal.try_inverse()? * moments).cast::<f32>();
        let [at, across, down] = [0, 1, 2].map(|row| Point::new(fit[(row, 0)], fit[(row, 1)]));
        fit.iter().all(|value| value.is_finite()).then_some(Frame { at, across, down })
    }

    /// The crossing at a place, or what shows where it would be.
    pub fn look_at(&self, place: Place) -> Option<Crossing> {
        self.crossings
            .get(&place)
            .copied()
            .or_else(|| Some(self.probe.crossing(self.predict(place)?)))
    }

    /// The mesh of the grid whose top left crossing is `origin`, if enough of its crossings lie on
    /// a smooth sheet.
    pub fn mesh(&self, origin: Place, size: usize) -> Option<Mesh> {
        let index =
            |at: i32, from: i32| usize::try_from(at - from).ok().filter(|&index| index <= size);
        let fix = |(place, crossing): (&Place, &Crossing)| {
            Some(Fix {
                col: index(place.0, origin.0)?,
                row: index(place.1, origin.1)?,
                at: crossing.at,
            })
        };
        let fixes: Vec<Fix> = self.crossings.iter().filter_map(fix).collect();
        let sheet = smooth::sheet(size, &fixes)?;
        let tolerance = if size == 3 { BOXES_ON_SHEET } else { ON_SHEET };
        let on_sheet = fixes.iter().filter(|fix| smooth::misfit(&sheet, fix) < tolerance).count();
        // Three in five of those found, which are at least two in five of all.
        let regular = 5 * on_sheet >= 3 * fixes.len() && 5 * on_sheet >= 2 * size * size;
        (regular && sheet.is_even()).then(|| smooth::follow_lines(self.probe, &sheet, &fixes))
    }

    /// The cells whose four corners were all found.
    pub fn cells(&self) -> impl Iterator<Item = Quad> {
        self.crossings.keys().filter_map(|&(col, row)| {
            let [a, b, c, d] =
                SEED_PLACES.map(|(across, down)| self.crossings.get(&(col + across, row + down)));
            Some(Quad([a?.at, b?.at, c?.at, d?.at]))
        })
    }
}
