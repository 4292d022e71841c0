//! What speaks for each pair of sides, as log-odds: how well they fit, and how much better than
//! their rivals.

use rayon::prelude::*;
use unpuzzle_vision::Observer;
use unpuzzle_vision::stats::{mean, median_or};

use super::board::Piece;
use super::misfit::{Inset, Misfits};
use super::rims::{Rims, Tile};
use super::said::Said;
use crate::model::Error;

/// The gain of two sides that cannot meet, and the least of two that a person has joined.
pub const NEVER: f32 = -10_000.0;
pub const CERTAIN: f32 = 1000.0;
/// How many partners are kept for each side.
const SHORTLIST: usize = 16;
/// Clean tiles are compared at their very edge. JPEG bleeds colour, and then brightness, across the
/// seams of a scrambled picture.
const INSETS: [Inset; 4] = [[0, 0], [0, 1], [0, 2], [1, 2]];
/// A deeper inset must make the choices this many times as clear.
const CLEARER: f32 = 1.1;
/// How many sides are tried against all others to choose the inset and to see if tiles are turned.
const PROBES: usize = 120;
/// In bits: a misfit that says no more than that two sides are strangers.
const STRANGERS: f32 = 2.0;
/// Log-odds for each bit of misfit.
const WEIGHT: f32 = 20.0;
/// Log-odds: the most that a bad fit counts against two sides.
const WORST: f32 = 40.0;
/// In bits: the most misfit that noise and JPEG add to true seams, and how much more than the usual
/// makes the odds even.
const MOST_USUAL: f32 = 1.0;
const EVEN: f32 = 1.0;
/// Tiles all lie one way up if this share of the clear choices is of such partners. Chance gives a
/// quarter, or a half for oblong tiles.
const UPRIGHT: f32 = 0.75;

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
    misfits: Misfits,
    /// The misfit at which two sides are as likely strangers as neighbours.
    even: f32,
    weight: f32,
    worst: f32,
    /// For each side: the summed odds of having no partner or any, and the same without the best.
    rivals: Vec<[f32; 2]>,
}

impl Evidence {
    pub fn gather(rims: &Rims, said: Said, observer: &dyn Observer) -> Result<Self, Error> {
        let probed = INSETS[1..].iter().map(|&inset| Probe::new(rims, inset));
        let better =
            |best: Probe, next: Probe| if next.lead > CLEARER * best.lead { next } else { best };
        let Probe { misfits, upright, .. } = probed.fold(Probe::new(rims, INSETS[0]), better);
        let mut evidence = Self {
            tiles: rims.tiles.clone(),
            is_turned: upright < UPRIGHT || said.turns_a_tile(),
            shortlists: Vec::new(),
            said,
            misfits,
            even: STRANGERS,
            worst: WORST,
            weight: WEIGHT,
            rivals: Vec::new(),
        };
        evidence.shortlists = evidence.shortlisted(observer)?;
        evidence.calibrate();
        Ok(evidence)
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
            if may_meet { self.gain(a, b) } else { NEVER }
        })
    }

    /// Sets the point of even odds by the sides that choose each other, since noise and JPEG make
    /// true seams worse than the inside of a tile.
    fn calibrate(&mut self) {
        let best = |side: usize| self.shortlists[side].first();
        let mutual = (0..self.shortlists.len()).filter_map(|side| {
            best(side).filter(|partner| best(partner.side).is_some_and(|back| back.side == side))
        });
        let usual = median_or(mutual.map(|partner| self.even - partner.gain / self.weight), 0.0);
        self.even = usual.clamp(0.0, MOST_USUAL) + EVEN;
        let gains: Vec<Vec<f32>> = (self.shortlists.iter().enumerate())
            .map(|(side, list)| list.iter().map(|partner| self.gain(side, partner.side)).collect())
            .collect();
        for (list, gains) in self.shortlists.iter_mut().zip(gains) {
            list.iter_mut().zip(&gains).for_each(|(partner, &gain)| partner.gain = gain);
            self.rivals.push([0, 1].map(|skip| gains.iter().skip(skip).copied().fold(0.0, either)));
        }
    }

    /// The log-odds that two sides are neighbours, going by their own fit alone.
    #[inline]
    pub fn gain(&self, a: usize, b: usize) -> f32 {
        if self.tiles[a / 4].length(a) != self.tiles[b / 4].length(b) {
            return NEVER;
        }
        match self.said.of(a, b) {
            Some(Some(order)) => CERTAIN + order as f32,
            Some(None) => NEVER,
            None => {
                let gain = self.weight * (self.even - self.misfits.between(a, b));
                // An outline along the seam makes true neighbours fit badly, so no fit is damning.
                if gain > 0.0 { gain } else { gain / (1.0 - gain / self.worst) }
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

/// What a few sides say of one way to compare.
struct Probe {
    misfits: Misfits,
    /// How clearly a side's best partner beats the next.
    lead: f32,
    /// The share of that lead which is with partners that lie the same way up.
    upright: f32,
}

impl Probe {
    fn new(rims: &Rims, inset: Inset) -> Self {
        let (misfits, tiles) = (Misfits::new(rims, inset), &rims.tiles);
        let sides = 4 * tiles.len();
        let probes: Vec<usize> = (0..sides).step_by((sides / PROBES) | 1).collect();
        let lead = |&a: &usize| {
            let mut best = [(STRANGERS, a); 2];
            for b in (0..sides).filter(|b| b / 4 != a / 4) {
                // Tiles that lie side by side in a scrambled picture have bled into each other.
                let (own, other) = (&tiles[a / 4], &tiles[b / 4]);
                if own.length(a) == other.length(b)
                    && !(tiles.len() > 16 && own.abuts(a % 4, other, b % 4))
                {
                    let entry = (misfits.between(a, b), b);
                    if entry.0 < best[1].0 {
                        best =
                            if entry.0 < best[0].0 { [entry, best[0]] } else { [best[0], entry] };
                    }
                }
            }
            ((best[1].0.max(0.0) - best[0].0.max(0.0)).min(1.0), a % 4 == (best[0].1 + 2) % 4)
        };
        let leads: Vec<(f32, bool)> = probes.par_iter().map(lead).collect();
        let squares = |all: bool| {
            leads.iter().filter(|lead| all || lead.1).map(|lead| lead.0 * lead.0).sum::<f32>()
        };
        let (lead, upright) =
            (mean(leads.iter().map(|lead| lead.0)), squares(false) / (squares(true) + 1e-6));
        Self { misfits, lead, upright }
    }
}
