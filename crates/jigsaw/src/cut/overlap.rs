//! Finds the pieces that two photos both show, lying where they lay.
//!
//! One likeness proves nothing, because dies repeat. Several pieces that are alike, and also lie
//! the same way towards each other, do not come about by chance.

use unpuzzle_vision::stats::{best_by, mean};
use unpuzzle_vision::{Homography, Point};

use crate::piece::{COLOUR_DEPTHS, OUTLINE_POINTS, Piece, SIDE_STEPS};

/// Fewer matches than this are no proof of an overlap.
const FEWEST_MATCHES: usize = 3;
/// How many of the likest pairs are tried as a start.
const STARTS: usize = 12;
/// How many pieces are looked for around each match, and how many matches place a piece that has
/// none.
const NEIGHBOURS: usize = 8;
/// How far a piece may lie from where a match says, in piece sides: at the match, and more for each
/// side of distance.
const DRIFT: (f32, f32) = (0.05, 0.05);
/// The mean distance between two outlines of one piece, in piece sides.
const SAME_OUTLINE: f32 = 0.04;
/// An outline that comes this close to the photo's edge, in piece sides, may go on beyond it.
const EDGE_MARGIN: f32 = 0.03;
/// Outline points compared on each side.
const MARKS: usize = 4;
/// The byte for a colour as bright as its piece. Added to the brightness, it also steadies dark
/// pieces.
const COLOUR_SCALE: f32 = 16.0;
/// The byte for a piece's centre.
const MIDDLE_BYTE: f32 = 128.0;
/// So that a tab's tip, a side from the centre, still fits in a byte.
const BYTES_PER_SIDE: f32 = 120.0;
/// How many times further than the mean a single point of one outline may stray.
const POINT_LEEWAY: f32 = 1.5;

/// A piece with one of its corners taken as the first.
#[derive(Clone, Copy)]
struct Turned<'a> {
    piece: &'a Piece,
    turn: usize,
}

impl Turned<'_> {
    fn corners(self) -> [Point; 4] {
        std::array::from_fn(|i| self.piece.corners()[(i + self.turn) % 4])
    }

    /// Places on the outline, evenly spread.
    fn marks(self) -> [usize; 4 * MARKS] {
        std::array::from_fn(|i| {
            (self.turn * SIDE_STEPS + (2 * i + 1) * SIDE_STEPS / (2 * MARKS)) % OUTLINE_POINTS
        })
    }

    fn axes(self) -> [Point; 2] {
        let [a, b, c, d] = self.corners();
        [(b - a + c - d) / 2.0, (d - a + c - b) / 2.0]
    }

    /// From the photo to a frame in which the piece is a unit square, however the camera was held.
    fn square_from_photo(self, point: Point) -> Point {
        let ([across, down], offset) = (self.axes(), point - self.piece.centre());
        Point::new(offset.cross(down), across.cross(offset)) / across.cross(down)
    }

    fn photo_from_square(self, point: Point) -> Point {
        let [across, down] = self.axes();
        self.piece.centre() + across * point.x + down * point.y
    }

    fn look(self) -> Look {
        let innermost = &self.piece.colours[(COLOUR_DEPTHS.len() - 1) * OUTLINE_POINTS..];
        // Colour is relative to the piece's brightness, and counts little: exposure and glare
        // differ between photos.
        let brightness = innermost.as_flattened().iter().map(|&it| u32::from(it)).sum::<u32>()
            as f32
            / (3 * OUTLINE_POINTS) as f32;
        self.marks().map(|mark| {
            let at = self.square_from_photo(self.piece.outline()[mark]);
            let [red, green, blue] = innermost[mark]
                .map(|level| COLOUR_SCALE * f32::from(level) / (brightness + COLOUR_SCALE));
            [
                MIDDLE_BYTE + BYTES_PER_SIDE * at.x,
                MIDDLE_BYTE + BYTES_PER_SIDE * at.y,
                red,
                green,
                blue,
            ]
            .map(|value| value as u8)
        })
    }
}

/// Position and colour at each mark, as bytes, which compare many at a time.
type Look = [[u8; 5]; 4 * MARKS];

fn unlikeness(a: &Look, b: &Look) -> u32 {
    a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum()
}

/// A piece of the new photo, turned by `turn`, is one of the known photo.
#[derive(Clone, Copy)]
struct Match {
    known: usize,
    new: usize,
    turn: usize,
}

/// What one photo shows.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub pieces: &'a [Piece],
    /// In pixels.
    pub size: Point,
}

impl Shot<'_> {
    /// Whether a point of a piece of this `side` is clear of the photo's edge.
    fn shows(self, point: Point, side: f32) -> bool {
        [point.x, point.y, self.size.x - point.x, self.size.y - point.y]
            .iter()
            .all(|&room| room > EDGE_MARGIN * side)
    }

    pub fn shows_all_of(self, piece: &Piece) -> bool {
        let side = piece.size();
        piece.outline().iter().all(|&point| self.shows(point, side))
    }
}

/// A photo whose pieces are looked for in others.
pub struct NewPhoto<'a> {
    shot: Shot<'a>,
    looks: Vec<[Look; 4]>,
}

impl<'a> NewPhoto<'a> {
    pub fn new(shot: Shot<'a>) -> Self {
        let looks = shot
            .pieces
            .iter()
            .map(|piece| [0, 1, 2, 3].map(|turn| Turned { piece, turn }.look()))
            .collect();
        Self { shot, looks }
    }

    /// The pieces that a known photo shows too, each as its index there and its index here.
    pub fn shared_with(&self, known: Shot) -> Vec<[usize; 2]> {
        if known.pieces.len().min(self.shot.pieces.len()) < FEWEST_MATCHES {
            return Vec::new();
        }
        let pair = Pair { known, new: self.shot };
        let grown = self.likest(known.pieces).into_iter().map(|start| pair.grown_from(start));
        let mut proofs = grown.filter(|matches| matches.len() >= FEWEST_MATCHES);
        proofs.find_map(|matches| pair.all_shared(&matches)).unwrap_or_default()
    }

    fn likest(&self, known: &[Piece]) -> Vec<Match> {
        let best_for = |(known, piece): (usize, &Piece)| {
            let look = piece.look.get(|| Turned { piece, turn: 0 }.look());
            let ways = self.looks.as_flattened().iter().map(|other| unlikeness(look, other));
            let (cost, way) = ways.zip(0..).min()?;
            Some((cost, Match { known, new: way / 4, turn: way % 4 }))
        };
        let mut best: Vec<(u32, Match)> = known.iter().enumerate().filter_map(best_for).collect();
        best.sort_by_key(|&(cost, _)| cost);
        best.into_iter().take(STARTS).map(|(_, start)| start).collect()
    }
}

struct Pair<'a> {
    known: Shot<'a>,
    new: Shot<'a>,
}

impl Pair<'_> {
    fn both(&self, found: Match) -> [Turned<'_>; 2] {
        [
            Turned { piece: &self.known.pieces[found.known], turn: 0 },
            Turned { piece: &self.new.pieces[found.new], turn: found.turn },
        ]
    }

    /// Spreads from piece to piece, so that neither perspective nor the lens has to be known.
    fn grown_from(&self, start: Match) -> Vec<Match> {
        let (mut matches, mut next) = (vec![start], 0);
        while let Some(&from) = matches.get(next) {
            for new in
                nearest(self.new.pieces.iter().enumerate(), self.new.pieces[from.new].centre())
            {
                if matches.iter().all(|found| found.new != new) {
                    matches.extend(self.match_beside(from, new));
                }
            }
            next += 1;
        }
        matches
    }

    fn match_beside(&self, from: Match, new: usize) -> Option<Match> {
        let [there, here] = self.both(from);
        let known_from_new = |point: Point| there.photo_from_square(here.square_from_photo(point));
        let (expected, side) = (known_from_new(self.new.pieces[new].centre()), there.piece.size());
        let known = best_by(0..self.known.pieces.len(), |&known| {
            -(self.known.pieces[known].centre() - expected).length_squared()
        })?;
        let drift = self.known.pieces[known].centre() - expected;
        if drift.length() > DRIFT.0 * side + DRIFT.1 * expected.distance(there.piece.centre()) {
            return None;
        }
        (0..4).map(|turn| Match { known, new, turn }).find(|&found| {
            let [known, new] = self
                .both(found)
                .map(|turned| turned.marks().map(|mark| turned.piece.outline()[mark]));
            let misses = known
                .into_iter()
                .zip(new)
                .map(|(known, new)| known.distance(known_from_new(new) + drift));
            mean(misses) < SAME_OUTLINE * side
        })
    }

    /// The matches, and the pieces among them that are cut off or poorly traced in one photo.
    /// `None` if too much of what the known photo would then have to show is not there.
    fn all_shared(&self, matches: &[Match]) -> Option<Vec<[usize; 2]>> {
        let mut shared: Vec<[usize; 2]> =
            matches.iter().map(|found| [found.known, found.new]).collect();
        let (mut absent, side) = (0, self.known.pieces[matches.first()?.known].size());
        for (new, piece) in self
            .new
            .pieces
            .iter()
            .enumerate()
            .filter(|&(new, _)| matches.iter().all(|m| m.new != new))
        {
            let known_from_new = self.transform_near(matches, piece.centre())?;
            let shown =
                piece.outline().iter().filter(|&&point| self.new.shows(point, piece.size()));
            let in_both: Vec<Point> = shown
                .map(|&point| known_from_new.apply(point))
                .filter(|&point| self.known.shows(point, side))
                .collect();
            match self.known.pieces.iter().position(|known| runs_along(&in_both, known)) {
                Some(known) => shared.push([known, new]),
                None => absent += usize::from(in_both.len() == OUTLINE_POINTS),
            }
        }
        (2 * absent < matches.len()).then_some(shared)
    }

    fn transform_near(&self, matches: &[Match], point: Point) -> Option<Homography> {
        let near =
            nearest(matches.iter().map(|found| &self.new.pieces[found.new]).enumerate(), point);
        let [known, new] = [0, 1].map(|photo| {
            near.iter()
                .flat_map(|&index| self.both(matches[index])[photo].corners())
                .collect::<Vec<Point>>()
        });
        Homography::fit(&new, &known)
    }
}

/// The indices of the few pieces that are nearest to a point.
fn nearest<'a>(pieces: impl Iterator<Item = (usize, &'a Piece)>, point: Point) -> Vec<usize> {
    let mut by_distance: Vec<_> =
        pieces.map(|(index, piece)| ((piece.centre() - point).length_squared(), index)).collect();
    if by_distance.len() > NEIGHBOURS {
        by_distance.select_nth_unstable_by(NEIGHBOURS, |a, b| a.0.total_cmp(&b.0));
    }
    by_distance.into_iter().take(NEIGHBOURS).map(|(_, index)| index).collect()
}

/// Whether a good stretch of outline is nearly all the piece's own.
fn runs_along(stretch: &[Point], piece: &Piece) -> bool {
    let (centre, side) = (piece.centre(), piece.size());
    let is_close = |point: &&Point| {
        piece
            .outline()
            .iter()
            .any(|other| other.distance(**point) < POINT_LEEWAY * SAME_OUTLINE * side)
    };
    let probes = stretch.iter().step_by(4);
    4 * stretch.len() > OUTLINE_POINTS
        && stretch[0].distance(centre) < 2.0 * side
        && 10 * probes.clone().filter(is_close).count() > 7 * probes.count()
}
