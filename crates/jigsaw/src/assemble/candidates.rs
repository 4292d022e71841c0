//! Ranks pieces for a place and places for a piece, and checks a person's choices against their
//! earlier ones.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use unpuzzle_vision::Homography;

use super::correct::{Basis, surroundings};
use super::poses;
use super::result::{Assembly, Place};
use super::search::{Assembler, Board, DIRECTIONS, Move, Spot, beside};
use crate::decision::{Constraints, Contradiction, Decision};
use crate::piece::Piece;
use crate::seam::{BEST_FIT, Scores, Search, WORST_FIT};

/// Nats that make a neighbour which the person has named the anchor, whatever the others' fits.
const HELD_TRUST: f32 = 100.0;
/// The weight of the unclamped fits in a ranking: too small to overturn the clamped ones.
const TIE_BREAK: f32 = 0.02;
/// In nats. Below this, a shape or colour score says no more than that the seam is wrong.
const LEAST_PART: f32 = -50.0;

/// A piece in a place, and how well it fits its neighbours there.
#[derive(Debug)]
pub struct Candidate {
    /// The piece's index.
    pub piece: usize,
    /// The place.
    pub place: Place,
    /// Which of the piece's sides faces up.
    pub turn: u8,
    /// What the ranking goes by. Positive is better than a near miss.
    pub score: f32,
    /// The mean over the seams, by shape alone, in nats above a near miss.
    pub shape: f32,
    /// The same by colour alone.
    pub colour: f32,
    /// From the piece's photo to the group's plane.
    pub transform: Homography,
}

/// Answers questions about one assembly. The first that needs it calibrates the photos, so keep it
/// for several.
pub struct Ranker<'a> {
    pieces: &'a [Piece],
    assembly: &'a Assembly,
    constraints: Constraints,
    basis: OnceCell<Basis>,
    board: Board,
    /// The board's name for each of the assembly's groups.
    groups: FxHashMap<usize, usize>,
}

impl<'a> Ranker<'a> {
    /// `assembly` was made from `pieces` within the `constraints`.
    pub fn new(pieces: &'a [Piece], assembly: &'a Assembly, constraints: Constraints) -> Self {
        let (board, groups) = Board::of(assembly, pieces.len());
        Self { pieces, assembly, constraints, basis: OnceCell::new(), board, groups }
    }

    /// What it has worked out, which serves to carry out a join too.
    pub fn into_basis(self) -> Option<Basis> {
        self.basis.into_inner()
    }

    fn basis(&self) -> &Basis {
        self.basis.get_or_init(|| Basis::of(self.pieces, self.assembly, &self.board))
    }

    /// The best `top` pieces for a place, best first. The piece that is there now is always among
    /// them; others that are built, or that [`Self::place`] would refuse, never are.
    pub fn for_place(&self, place: Place, top: usize) -> Result<Vec<Candidate>, Contradiction> {
        let spot = self.spot_of(place)?;
        let is_there = |piece: usize| self.board.at(spot.group, spot.cell) == Some(piece);
        let pieces = self.constraints.wanted();
        let offered = pieces.filter(|&piece| is_there(piece) || !self.constraints.built[piece]);
        let has_open_side =
            |&piece: &usize| is_there(piece) || self.pieces[piece].hidden_sides().contains(&false);
        let ways = offered.filter(has_open_side).map(|piece| (piece, place, spot));
        Ok(self.ranked(ways, top))
    }

    /// The best `top` places for a piece, best first. The place that it has now is always among
    /// them.
    pub fn for_piece(&self, piece: usize, top: usize) -> Result<Vec<Candidate>, Contradiction> {
        self.check_piece(piece)?;
        let taken = self.assembly.placements.iter().flatten().map(|placement| placement.place());
        let around = |place: Place| {
            DIRECTIONS
                .map(|direction| beside((place.row, place.col), direction))
                .map(|(row, col)| Place { row, col, ..place })
        };
        let mut places: Vec<Place> = taken.flat_map(around).collect();
        places.sort_unstable();
        places.dedup();
        let is_free = |spot: &Spot| {
            let there = self.board.at(spot.group, spot.cell);
            there.is_none_or(|other| other == piece || !self.constraints.built[other])
        };
        let way = |place| Some((piece, place, self.spot_of(place).ok().filter(is_free)?));
        Ok(self.ranked(places.into_iter().filter_map(way), top))
    }

    /// The decision that puts `piece` in `place` with its side `turn` up, or turned the best way.
    pub fn place(
        &self,
        piece: usize,
        place: Place,
        turn: Option<u8>,
    ) -> Result<Decision, Contradiction> {
        self.check_piece(piece)?;
        let spot = self.spot_of(place)?;
        let beside = self.board.seams_on(piece, spot).map(|(_, mate)| mate / 4);
        let near = surroundings(&self.board, &beside.chain([piece]).collect::<Vec<_>>());
        let table = self.basis().table(&self.constraints, Search::Around(&near));
        let scores = Scores::new(&self.basis().calibrated.sides, &table);
        let assembler = Assembler::new(&scores, &self.constraints, self.board.clone());
        let best = || best_turn(&assembler, piece, spot);
        let spot = turn.map_or_else(best, |turn| Spot { turn: usize::from(turn % 4), ..spot });
        if let Some(held) = self.held_among(piece, spot).filter(|_| self.board.spot(piece) != spot)
        {
            return Err(Contradiction::Held(held));
        }
        if let Some(built) = self.built_in_the_way(piece, spot) {
            return Err(Contradiction::Built(built));
        }
        let seams: Vec<_> =
            self.board.seams_on(piece, spot).filter(|&(_, mate)| mate / 4 != piece).collect();
        if let Some(&(_, mate)) =
            seams.iter().find(|&&(_, mate)| self.constraints.rejects(piece, mate / 4))
        {
            return Err(Contradiction::Rejected(piece, mate / 4));
        }
        let trust = |mate: usize| {
            let own = self
                .board
                .seams_on(mate / 4, self.board.spot(mate / 4))
                .filter(|&(side, _)| side != mate);
            own.map(|(a, b)| scores.fit(a, b)).sum::<f32>()
                + if self.constraints.held[mate / 4] { HELD_TRUST } else { 0.0 }
        };
        let (side, mate) = seams
            .into_iter()
            .max_by(|a, b| trust(a.1).total_cmp(&trust(b.1)))
            .ok_or(Contradiction::Nowhere)?;
        Ok(Decision::Join {
            piece,
            side: (side % 4) as u8,
            neighbour: mate / 4,
            neighbour_side: (mate % 4) as u8,
        })
    }

    /// The decision that two pieces are not neighbours.
    pub fn reject(&self, a: usize, b: usize) -> Result<Decision, Contradiction> {
        self.check_piece(a).and(self.check_piece(b))?;
        let touch = self.board.seams_on(a, self.board.spot(a)).any(|(_, mate)| mate / 4 == b);
        if a == b {
            Err(Contradiction::SamePiece)
        } else if self.constraints.are_joined(a, b) {
            Err(Contradiction::Built(a))
        } else if touch && self.constraints.held[a] && self.constraints.held[b] {
            Err(Contradiction::Joined(a, b))
        } else {
            Ok(Decision::Reject { pieces: [a, b] })
        }
    }

    /// Of `piece` and the one on `spot`, one that an earlier decision holds where it is.
    fn held_among(&self, piece: usize, spot: Spot) -> Option<usize> {
        let moved = [Some(piece), self.board.at(spot.group, spot.cell)];
        moved.into_iter().flatten().find(|&piece| self.constraints.held[piece])
    }

    /// A piece of a built area that forbids putting `piece` on `spot`. An area moves as a whole:
    /// it cannot be laid against itself, nor on another.
    fn built_in_the_way(&self, piece: usize, spot: Spot) -> Option<usize> {
        let (from, constraints) = (self.board.spot(piece), &self.constraints);
        if from == spot {
            return None;
        }
        if self.board.seams_on(piece, spot).any(|(_, mate)| constraints.are_joined(piece, mate / 4))
        {
            return Some(piece);
        }
        let covered = constraints.part_of(piece).into_iter().filter_map(|moved| {
            let to = Move::between(from, spot).applied_to(self.board.spot(moved));
            self.board.at(to.group, to.cell).filter(|&there| !constraints.are_joined(piece, there))
        });
        covered.into_iter().find(|&there| constraints.areas[there].is_some())
    }

    fn check_piece(&self, piece: usize) -> Result<(), Contradiction> {
        match self.constraints.set_aside.get(piece) {
            None => Err(Contradiction::NoSuchPiece(piece)),
            Some(true) => Err(Contradiction::SetAside(piece)),
            Some(false) => Ok(()),
        }
    }

    fn spot_of(&self, place: Place) -> Result<Spot, Contradiction> {
        let (&group, shape) = self
            .groups
            .get(&place.group)
            .zip(self.assembly.groups.get(place.group))
            .ok_or(Contradiction::Nowhere)?;
        let [top, right, bottom, left] = shape.borders.map(|border| i64::from(!border));
        let within = |at: i32, before: i64, count: usize, after: i64| {
            (-before..count as i64 + after).contains(&i64::from(at))
        };
        let spot = Spot { group, cell: (place.row, place.col), turn: 0 };
        let usable = within(place.row, top, shape.rows, bottom)
            && within(place.col, left, shape.cols, right)
            && self.board.seams_on(0, spot).next().is_some();
        usable.then_some(spot).ok_or(Contradiction::Nowhere)
    }

    fn ranked(
        &self,
        ways: impl Iterator<Item = (usize, Place, Spot)>,
        top: usize,
    ) -> Vec<Candidate> {
        let table = self.basis().table(&self.constraints, Search::All);
        let scores = Scores::new(&self.basis().calibrated.sides, &table);
        let assembler = Assembler::new(&scores, &self.constraints, self.board.clone());
        let is_current =
            |piece: usize, spot: Spot| self.board.at(spot.group, spot.cell) == Some(piece);
        let judged = ways.filter_map(|(piece, place, spot)| {
            if self
                .board
                .seams_on(piece, spot)
                .any(|(_, mate)| mate / 4 == piece || self.constraints.rejects(piece, mate / 4))
            {
                return None;
            }
            if !is_current(piece, spot) && self.held_among(piece, spot).is_some() {
                return None;
            }
            let spot = match is_current(piece, spot) {
                true => self.board.spot(piece),
                false => best_turn(&assembler, piece, spot),
            };
            // Far down the list all clamped fits are equal, so the raw ones break the ties.
            let rank = assembler.worth_on(piece, spot, &assembler.frame(spot.group))
                + TIE_BREAK * self.mean_parts(&scores, piece, spot).iter().sum::<f32>();
            self.built_in_the_way(piece, spot).is_none().then_some((rank, piece, place, spot))
        });
        let mut judged: Vec<_> = judged.collect();
        judged.sort_by(|a, b| b.0.total_cmp(&a.0));
        if let Some(current) = judged
            .iter()
            .position(|way| is_current(way.1, way.3))
            .filter(|&rank| rank >= top && top > 0)
        {
            judged.swap(top - 1, current);
        }
        let candidate = |(score, piece, place, spot): (f32, usize, Place, Spot)| {
            let [shape, colour] = self.mean_parts(&scores, piece, spot);
            Candidate {
                piece,
                place,
                turn: spot.turn as u8,
                score,
                shape,
                colour,
                transform: self.transform(piece, spot),
            }
        };
        judged.into_iter().take(top).map(candidate).collect()
    }

    fn mean_parts(&self, scores: &Scores, piece: usize, spot: Spot) -> [f32; 2] {
        let parts: Vec<[f32; 2]> =
            self.board.seams_on(piece, spot).map(|(a, b)| scores.parts(a, b)).collect();
        [0, 1].map(|part| {
            parts.iter().map(|parts| parts[part].max(LEAST_PART)).sum::<f32>()
                / parts.len().max(1) as f32
        })
    }

    fn transform(&self, piece: usize, spot: Spot) -> Homography {
        let placed = |other: usize, point| match &self.assembly.placements[other] {
            Some(placement) => {
                let piece = &self.pieces[other];
                poses::placed_by(&placement.transform, &self.basis().calibrated, other, piece)(
                    point,
                )
            }
            None => point,
        };
        poses::pose_among(&self.board, &self.basis().calibrated.sides, placed, piece, spot)
            .transform(&self.basis().calibrated, piece, &self.pieces[piece])
    }
}

/// How a piece lies best on a spot, given that it goes there. The search passes over sides that
/// look hopeless at a glance, but those are just where it went wrong, so here every seam is
/// measured.
fn best_turn(assembler: &Assembler, piece: usize, spot: Spot) -> Spot {
    let frame = assembler.frame(spot.group);
    let worth = |spot: Spot| {
        let seams = assembler.board.seams_on(piece, spot).filter(|&(_, mate)| mate / 4 != piece);
        let overlooked = seams.map(|(a, b)| {
            let measured: f32 = assembler.scores.parts(a, b).iter().sum();
            measured.clamp(WORST_FIT, BEST_FIT) - assembler.scores.fit(a, b)
        });
        assembler.worth_on(piece, spot, &frame) + overlooked.sum::<f32>()
    };
    let ways = [0, 1, 2, 3].map(|turn| Spot { turn, ..spot }).map(|way| (worth(way), way));
    ways.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(spot, |(_, way)| way)
}
