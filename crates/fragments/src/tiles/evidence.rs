//! What speaks for each pair of sides, as log-odds: how well they fit, and how much better than
//! their rivals.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use unpuzzle_vision::Observer;

use super::board::Piece;
use super::misfit::Readings;
use super::rims::{Rims, Tile};
use super::said::Said;
use crate::model::Error;

/// The gain of two sides that cannot meet, and the least of two that a person has joined.
pub const NEVER: f32 = -10_000.0;
pub const CERTAIN: f32 = 1000.0;
/// How many partners are kept for each side.
const SHORTLIST: usize = 24;
/// How many sides are tried against all others to see if tiles are turned.
const PROBES: usize = 200;
/// Log-odds: the most that a bad fit counts against two sides.
const WORST: f32 = 100.0;
/// Log-odds: what speaks against two sides that have bled into each other in a scrambled JPEG.
const BLED_TOGETHER: f32 = 4.0;
/// Tiles all lie one way up if this share of the clear choices is of such partners. Chance gives a
/// quarter, or a half for oblong tiles.
const UPRIGHT: f32 = 0.88;
/// The search asks for the same pairs over and over. So many bits number the remembered ones.
const MEMORY_BITS: u32 = 17;

/// A side and how well it fits.
#[derive(Clone, Copy)]
pub struct Partner {
    pub side: usize,
    pub gain: f32,
}

pub struct Evidence {
    pub tiles: Vec<Tile>,
    /// Whether the tiles may lie any way up.
    pub is_turned: bool,
    /// For each side, the best first.
    pub shortlists: Vec<Vec<Partner>>,
    said: Said,
    readings: Readings,
    /// A pair's number in the upper half, and its gain in the lower.
    memory: Vec<AtomicU64>,
    /// For each side: the summed odds of having no partner or any, and the same without the best.
    rivals: Vec<[f32; 2]>,
}

impl Evidence {
    pub fn gather(rims: &Rims, said: Said, observer: &dyn Observer) -> Result<Self, Error> {
        let mut evidence = Self {
            tiles: rims.tiles.clone(),
            is_turned: said.turns_a_tile(),
            shortlists: Vec::new(),
            said,
            readings: Readings::new(&rims.bands),
            memory: (0..1 << MEMORY_BITS).map(|_| AtomicU64::new(u64::MAX)).collect(),
            rivals: Vec::new(),
        };
        evidence.is_turned |= evidence.upright_share() < UPRIGHT;
        let mut shortlists = evidence.shortlisted(observer)?;
        shortlists.par_iter_mut().enumerate().for_each(|(side, list)| {
            list.iter_mut().for_each(|partner| partner.gain = evidence.gain(side, partner.side));
            list.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        });
        let rivals = |list: &Vec<Partner>| {
            [0, 1].map(|skip| list.iter().skip(skip).map(|it| it.gain).fold(0.0, either))
        };
        evidence.rivals = shortlists.iter().map(rivals).collect();
        evidence.shortlists = shortlists;
        Ok(evidence)
    }

    /// Of some sides' clear choices, the share that is of partners that lie the same way up.
    fn upright_share(&self) -> f32 {
        /// Log-odds: how far a clear choice leads all others.
        const CLEAR: f32 = 3.0;
        let sides = 4 * self.tiles.len();
        let is_upright = |a: usize| {
            let (mut best, mut rivals) = ((0.0, a), NEVER);
            for b in (0..sides).filter(|b| b / 4 != a / 4) {
                let gain = self.judged(a, b, || self.readings.odds(a, b));
                rivals = either(rivals, gain.min(best.0));
                best = if gain > best.0 { (gain, b) } else { best };
            }
            (best.1 != a && best.0 > rivals + CLEAR).then_some(a % 4 == (best.1 + 2) % 4)
        };
        let probes: Vec<usize> = (0..sides).step_by((sides / PROBES) | 1).collect();
        let choices: Vec<bool> = probes.into_par_iter().filter_map(is_upright).collect();
        let upright = choices.iter().filter(|&&is_upright| is_upright).count();
        (upright + 1) as f32 / (choices.len() + 1) as f32
    }

    /// Each pair is compared once, a band of sides at a time.
    fn shortlisted(&self, observer: &dyn Observer) -> Result<Vec<Vec<Partner>>, Error> {
        const BAND: usize = 64;
        let sides = 4 * self.tiles.len();
        let mut lists = vec![Vec::new(); sides];
        for first in (0..sides).step_by(BAND) {
            observer.check()?;
            observer.progress("comparing", first, sides);
            let band = first..(first + BAND).min(sides);
            let gains: Vec<[f32; BAND]> =
                (first..sides).into_par_iter().map(|b| self.gains(first, b)).collect();
            for (b, gains) in (first..).zip(&gains) {
                for (a, &gain) in band.clone().zip(gains).filter(|&(_, &gain)| gain > NEVER) {
                    offer(&mut lists[a], Partner { side: b, gain });
                    offer(&mut lists[b], Partner { side: a, gain });
                }
            }
        }
        Ok(lists)
    }

    /// The gains of `b` with the sides from `first` on that come before its tile.
    #[inline(never)]
    fn gains<const COUNT: usize>(&self, first: usize, b: usize) -> [f32; COUNT] {
        std::array::from_fn(|index| {
            let a = first + index;
            let may_meet = a / 4 < b / 4 && (self.is_turned || a % 4 == (b + 2) % 4);
            if may_meet { self.judged(a, b, || self.readings.odds(a, b)) } else { NEVER }
        })
    }

    /// The log-odds that two sides are neighbours, going by their own fit alone.
    #[inline]
    pub fn gain(&self, a: usize, b: usize) -> f32 {
        let pair = a.min(b) as u64 * 4 * self.tiles.len() as u64 + a.max(b) as u64;
        let slot = pair.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - MEMORY_BITS);
        let slot = &self.memory[slot as usize];
        let remembered = slot.load(Ordering::Relaxed);
        if remembered >> 32 == pair {
            return f32::from_bits(remembered as u32);
        }
        let gain = self.fresh_gain(a, b);
        if pair < u32::MAX.into() {
            slot.store(pair << 32 | u64::from(gain.to_bits()), Ordering::Relaxed);
        }
        gain
    }

    #[inline(never)]
    fn fresh_gain(&self, a: usize, b: usize) -> f32 {
        self.judged(a, b, || (self.readings.odds(a, b) + self.readings.odds(b, a)) / 2.0)
    }

    /// The network's `odds`, with all else that is known of two sides.
    #[inline]
    fn judged(&self, a: usize, b: usize, odds: impl FnOnce() -> f32) -> f32 {
        let (first, second) = (&self.tiles[a / 4], &self.tiles[b / 4]);
        if first.length(a) != second.length(b) {
            return NEVER;
        }
        match self.said.of(a, b) {
            Some(Some(order)) => CERTAIN + order as f32,
            Some(None) => NEVER,
            None => {
                let have_bled = self.readings.has_bled && first.abuts(a % 4, second, b % 4);
                let gain = odds() - if have_bled { BLED_TOGETHER } else { 0.0 };
                // An outline along the seam makes true neighbours fit badly, so no fit is damning.
                if gain > 0.0 { gain } else { gain / (1.0 - gain / WORST) }
            }
        }
    }

    /// The log-odds of what `side` gives up by joining `partner`.
    #[inline]
    pub fn price(&self, side: usize, partner: usize) -> f32 {
        let is_best = self.shortlists[side].first().is_some_and(|best| best.side == partner);
        self.rivals[side][usize::from(is_best)]
    }

    /// The log-odds that two sides are neighbours, against the rivals of either.
    pub fn lead(&self, a: usize, b: usize) -> f32 {
        self.gain(a, b) - self.price(a, b).max(self.price(b, a))
    }

    /// The summed gain of `piece` with the sides `around` its cell.
    #[inline]
    pub fn fit(&self, piece: Piece, around: &[Option<usize>; 4]) -> f32 {
        (0..4).filter_map(|way| Some(self.gain(piece.side(way), around[way]?))).sum()
    }

    /// The pieces that the sides `around` a cell have among their `depth` best partners.
    pub fn suggested(
        &self,
        around: &[Option<usize>; 4],
        depth: usize,
        is_free: impl Fn(usize) -> bool,
    ) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (way, side) in (0..4).filter_map(|way| Some((way, around[way]?))) {
            let free = self.shortlists[side].iter().filter(|partner| is_free(partner.side / 4));
            pieces.extend(free.take(depth).map(|partner| Piece::facing(partner.side, way)));
        }
        pieces.sort_unstable();
        pieces.dedup();
        pieces
    }

    /// The ways in which a tile may lie.
    pub fn poses(&self, tile: usize) -> impl Iterator<Item = Piece> + use<> {
        (0..if self.is_turned { 4 } else { 1 }).map(move |turns| Piece::new(tile, turns))
    }
}

/// The log-odds of either of two things.
pub fn either(a: f32, b: f32) -> f32 {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    if high - low > 10.0 { high } else { high + (low - high).exp().ln_1p() }
}

#[inline]
fn offer(list: &mut Vec<Partner>, partner: Partner) {
    if list.get(SHORTLIST - 1).is_none_or(|worst| partner.gain > worst.gain) {
        list.truncate(SHORTLIST - 1);
        list.insert(list.partition_point(|other| other.gain >= partner.gain), partner);
    }
}
