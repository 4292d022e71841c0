//! What was built before the photos were taken, and where the other pieces go on the photo of it.
//!
//! The largest built area of a group is its foundation, which stays where it lies. Smaller ones are
//! clumps, which are moved onto it in one piece.

use serde::Serialize;
use unpuzzle_vision::stats::best_by;
use unpuzzle_vision::{Homography, Point};

use super::board::Board;
use super::numbers;
use crate::decision::Constraints;
use crate::piece::polyline;
use crate::state::Spot;

/// Outlines keep one of this many points, which is still smooth at the size of a screen.
const THINNING: usize = 4;

/// A place on the person's photo of what they have built. Points are its pixels.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct OnPhoto {
    /// The photo's index. In JSON it counts from 1.
    #[serde(serialize_with = "numbers::one")]
    pub photo: usize,
    /// The middle of the place.
    pub centre: Point,
    /// The outline of each piece that goes there: one, unless they are a clump.
    pub outlines: Vec<Vec<Point>>,
}

pub(crate) struct Foundations<'a> {
    board: &'a Board<'a>,
    constraints: Constraints,
    groups: Vec<Option<Foundation>>,
}

struct Foundation {
    /// Its first piece.
    area: usize,
    /// For each piece along its edge, its photo, its centre in the group's plane, and the way from
    /// there to the photo.
    edge: Vec<(usize, Point, Homography)>,
}

impl<'a> Foundations<'a> {
    pub fn of(board: &'a Board<'a>) -> Self {
        let (constraints, pieces) = (board.jigsaw.constraints(), board.jigsaw.pieces());
        let foundation = |group: usize| {
            let area = constraints.largest_area(board.members(group).map(|(_, piece)| piece))?;
            let way_back = |piece: usize| {
                let transform = board.placement(piece)?.transform;
                let centre = transform.apply(pieces[piece].centre());
                Some((pieces[piece].photo(), centre, transform.inverse()?))
            };
            let mut edge = constraints.part_of(area);
            edge.retain(|&piece| pieces[piece].hidden_sides().contains(&false));
            Some(Foundation { area, edge: edge.into_iter().filter_map(way_back).collect() })
        };
        let groups = (0..board.groups().len()).map(foundation).collect();
        Self { board, constraints, groups }
    }

    /// Whether a piece is part of its group's foundation.
    pub fn holds(&self, piece: usize) -> bool {
        let foundation = self.board.placement(piece).and_then(|at| self.groups[at.group].as_ref());
        foundation.is_some_and(|foundation| self.constraints.are_joined(foundation.area, piece))
    }

    /// A piece with those that it was photographed joined to.
    pub fn part_of(&self, piece: usize) -> Vec<usize> {
        self.constraints.part_of(piece)
    }

    /// The number of pieces in each built area, largest first.
    pub fn sizes(&self) -> Vec<usize> {
        let firsts = self.constraints.wanted().filter(|&p| self.constraints.areas[p] == Some(p));
        let mut sizes: Vec<usize> = firsts.map(|piece| self.part_of(piece).len()).collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        sizes
    }

    /// Where placed pieces of one group go.
    pub fn place_of(&self, pieces: &[usize]) -> Option<OnPhoto> {
        let in_plane = |&piece: &usize| {
            let transform = self.board.placement(piece)?.transform;
            let outline = self.board.jigsaw.pieces()[piece].outline().iter().step_by(THINNING);
            Some(outline.map(|&point| transform.apply(point)).collect())
        };
        let group = self.board.placement(*pieces.first()?)?.group;
        self.on_photo(group, pieces.iter().filter_map(in_plane).collect())
    }

    /// Where an empty spot is, as a plain cell.
    pub fn empty_place(&self, spot: Spot) -> Option<OnPhoto> {
        self.groups.get(spot.group)?.as_ref()?;
        let offset = |from: Spot| (spot.cell.row - from.cell.row, spot.cell.col - from.cell.col);
        let (from, nearest) = (self.board.members(spot.group))
            .min_by_key(|&(from, _)| offset(from).0.abs() + offset(from).1.abs())?;
        let (placement, piece) =
            (self.board.placement(nearest)?, &self.board.jigsaw.pieces()[nearest]);
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| {
            placement.transform.apply(piece.corners()[(usize::from(placement.turn) + corner) % 4])
        });
        let (down, across) = offset(from);
        let across = if self.board.mirrored { -across } else { across };
        let shift =
            Point::new((b - a + c - d).x * across as f32, (d - a + c - b).y * down as f32) / 2.0;
        self.on_photo(spot.group, vec![[a, b, c, d].map(|corner| corner + shift).to_vec()])
    }

    fn on_photo(&self, group: usize, outlines: Vec<Vec<Point>>) -> Option<OnPhoto> {
        let foundation = self.groups[group].as_ref()?;
        let size = self.board.jigsaw.pieces()[foundation.area].size();
        // An area may have been photographed in parts.
        let middle = polyline::mean(&outlines.concat());
        let &(photo, ..) = best_by(&foundation.edge, |(_, from, _)| -from.distance(middle))?;
        let in_photo = |outline: &Vec<Point>| {
            let way = foundation.photo_from_plane(photo, polyline::mean(outline), size)?;
            let rounded = |point: Point| Point::new(point.x.round(), point.y.round());
            Some(outline.iter().map(|&point| rounded(way.apply(point))).collect())
        };
        let outlines: Vec<Vec<Point>> = outlines.iter().map(in_photo).collect::<Option<_>>()?;
        let centre = polyline::mean(&outlines.concat());
        centre.is_finite().then_some(OnPhoto { photo, centre, outlines })
    }
}

impl Foundation {
    /// Right for about `size` around `centre`. Every piece of the edge has a say, the near ones
    /// most: one alone would magnify its slightest turn across a wide gap.
    fn photo_from_plane(&self, photo: usize, centre: Point, size: f32) -> Option<Homography> {
        let weight = |from: Point| (size / (from.distance(centre) + 1.0)).powi(4);
        let edge = || self.edge.iter().filter(|(shown_in, ..)| *shown_in == photo);
        let total: f32 = edge().map(|&(_, from, _)| weight(from)).sum();
        let blended = |point: Point| {
            edge().map(|(_, from, way)| way.apply(point) * (weight(*from) / total)).sum()
        };
        let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| centre + Point::new(x, y) * size / 2.0);
        Homography::fit(&square, &square.map(blended))
    }
}
