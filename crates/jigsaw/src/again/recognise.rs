//! Decides which known piece each piece of a new photo is.

use rayon::prelude::*;

use super::compare::{Likeness, compare};
use super::look::{Sketch, sketch, unlikeness};
use crate::lowest::Lowest;
use crate::piece::Piece;

/// Known pieces that are compared closely with each new one.
const SHORTLIST: usize = 8;
/// The gap between outlines, in piece sides, that is even odds, and the nats for each factor of e.
const EVEN_GAP: f32 = 0.022;
const GAP_NATS: f32 = 6.0;
/// The same for the share of the print that differs.
const EVEN_PRINT: f32 = 0.35;
const PRINT_NATS: f32 = 5.0;
/// Below these a measure is noise, and a smaller one proves no more.
const LEAST_GAP: f32 = 0.004;
const LEAST_PRINT: f32 = 0.05;
/// What another lamp does to the tint, and another tilt to the proportions: each costs a nat.
const USUAL_TINT: f32 = 0.25;
const USUAL_STRETCH: f32 = 0.12;
/// Two sightings are one piece beyond doubt if their outlines and their fine detail differ less.
/// Different pieces of real puzzles, with one bold edge in their print, came as close as 0.014.
const DOUBLE_GAP: f32 = 0.011;
const DOUBLE_DETAIL: f32 = 0.3;
/// And their whole print. With a repeated die, two such pieces came as close as 0.32.
const DOUBLE_PRINT: f32 = 0.2;
/// Among more pairs than this for each such double, they may be chance after all.
const PAIRS_PER_DOUBLE: usize = 5000;
/// So many known pieces add 1 to the odds of "none of them", since each is a try for chance.
const PIECES_PER_CHANCE: f32 = 50.0;
/// A photo is a retake, whose plain pieces are doubles too, if this share of its pieces is
/// recognised, and at least so many and half of those by a print that differs less than this.
const FEWEST_IN_RETAKE: usize = 4;
const RETAKE_PRINT: f32 = 0.1;
const MOSTLY: f32 = 0.8;
/// A piece is named from this probability on.
const LIKELY: f32 = 0.5;

/// A new piece that is a known one.
#[derive(Clone, Copy, Debug)]
pub struct Recognised {
    pub known: usize,
    /// The new piece's side that is side 0 of the known one.
    pub turn: usize,
    pub probability: f32,
    likeness: Likeness,
}

/// For each new piece, which of the `known` ones of `pieces` it is. None is named twice.
pub fn recognise(pieces: &[Piece], known: &[usize], new: &[Piece]) -> Vec<Option<Recognised>> {
    named(pieces, known.len(), new, &shortlists(pieces, known, new))
}

/// For each new piece the known ones that are most like it at a glance, the likest first, each with
/// its turn.
fn shortlists(pieces: &[Piece], known: &[usize], new: &[Piece]) -> Vec<Vec<(usize, usize)>> {
    let sketches: Vec<Sketch> = known.par_iter().map(|&index| sketch(&pieces[index])).collect();
    let shortlist = |piece: &Piece| {
        let (mut lowest, mut own) = (Lowest::new(SHORTLIST), sketch(piece));
        for turn in 0..4 {
            for (other, &index) in sketches.iter().zip(known) {
                lowest.offer(unlikeness(&own, other) as f32, (index, turn));
            }
            own.rotate_left(1);
        }
        lowest.into_sorted().into_iter().map(|(_, rival)| rival).collect()
    };
    new.par_iter().map(shortlist).collect()
}

fn named(
    pieces: &[Piece],
    known: usize,
    new: &[Piece],
    shortlists: &[Vec<(usize, usize)>],
) -> Vec<Option<Recognised>> {
    let rivals_of = |(piece, shortlist): (&Piece, &Vec<(usize, usize)>)| {
        let rival = |&(known, turn): &(usize, usize)| {
            let likeness = compare(&pieces[known], piece, turn);
            (nats(&likeness).exp(), Recognised { known, turn, probability: 0.0, likeness })
        };
        shortlist.iter().map(rival).collect::<Vec<_>>()
    };
    let rivals: Vec<Vec<(f32, Recognised)>> =
        new.par_iter().zip(shortlists).map(rivals_of).collect();
    let mut claims: Vec<(usize, f32, Recognised)> = (rivals.iter().enumerate())
        .flat_map(|(new, rivals)| rivals.iter().map(move |&(odds, rival)| (new, odds, rival)))
        .collect();
    claims.sort_by(|a, b| b.1.total_cmp(&a.1));
    let none = 1.0 + known as f32 / PIECES_PER_CHANCE;
    // The clearest first: a piece that is taken is no rival for the rest.
    let (mut named, mut taken) = (vec![None; new.len()], vec![false; pieces.len()]);
    for (new, odds, claim) in claims {
        let others = rivals[new].iter().map(|(odds, rival)| (odds, rival.known));
        let others = others.filter(|&(_, known)| known != claim.known && !taken[known]);
        let probability = odds / (none + odds + others.map(|(odds, _)| odds).sum::<f32>());
        if named[new].is_none() && !taken[claim.known] && probability >= LIKELY {
            (named[new], taken[claim.known]) = (Some(Recognised { probability, ..claim }), true);
        }
    }
    named
}

/// The new pieces that are surely known ones, each as the known index and its own. Taking two
/// pieces for one loses a piece, so the cut alone is never enough: dies repeat.
pub fn doubles(pieces: &[Piece], known: &[usize], new: &[Piece]) -> Vec<[usize; 2]> {
    let shortlists = shortlists(pieces, known, new);
    // Most photos have none, which the likest of each piece is enough to show.
    let is_close = |(piece, shortlist): (&Piece, &Vec<(usize, usize)>)| {
        let print = |&(known, turn): &(usize, usize)| compare(&pieces[known], piece, turn).print;
        shortlist.first().map(print).is_some_and(|print| print < DOUBLE_PRINT)
    };
    if !new.par_iter().zip(&shortlists).any(is_close) {
        return Vec::new();
    }
    let named = named(pieces, known.len(), new, &shortlists).into_iter().enumerate();
    let named: Vec<(usize, Recognised)> = named.filter_map(|(new, it)| Some((new, it?))).collect();
    let is_proven = |Recognised { likeness, .. }: &Recognised| {
        likeness.gap < DOUBLE_GAP
            && likeness.detail < DOUBLE_DETAIL
            && likeness.print < DOUBLE_PRINT
    };
    let by_print = named
        .iter()
        .filter(|(_, it)| it.likeness.print < RETAKE_PRINT && it.likeness.busyness > 0.5)
        .count();
    let is_retake = by_print >= FEWEST_IN_RETAKE.max(named.len() / 2)
        && named.len() as f32 >= MOSTLY * new.len() as f32;
    let proven = named.iter().filter(|(_, it)| is_proven(it)).count();
    let is_no_chance = proven * PAIRS_PER_DOUBLE >= known.len() * new.len();
    let sure = named.into_iter().filter(|(_, it)| is_retake || (is_no_chance && is_proven(it)));
    sure.map(|(new, it)| [it.known, new]).collect()
}

/// The log-odds that two sightings are of one piece.
fn nats(likeness: &Likeness) -> f32 {
    GAP_NATS * (EVEN_GAP / (likeness.gap + LEAST_GAP)).ln()
        + PRINT_NATS * likeness.busyness * (EVEN_PRINT / (likeness.print + LEAST_PRINT)).ln()
        - (likeness.tint / USUAL_TINT).powi(2)
        - (likeness.stretch / USUAL_STRETCH).powi(2)
}
