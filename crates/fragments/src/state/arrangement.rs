//! The result as it is shown: each group on a sheet of its own, the largest first, turned as the
//! person wishes.

use std::collections::BTreeMap;

use unpuzzle_vision::{Homography, Point, polygon};

use super::mending::Mending;
use crate::model::{Error, Fragment, Kind, Laid, Placement, Warp};

/// In pixels. A larger sheet is drawn smaller: few programs could open it.
const LONGEST_SHEET: f32 = 60_000.0;
/// In pixels: an edge this near to a whole pixel is on it, so that tiles stay exact.
const ROUNDING: f32 = 0.02;

/// One group's picture.
pub struct Sheet {
    /// The fragments on it, in order.
    pub members: Vec<usize>,
    /// In pixels.
    pub size: (u32, u32),
    /// How far the person has turned it clockwise.
    pub quarter_turns: u8,
}

/// Where a fragment lies.
pub struct Spot<'a> {
    pub sheet: usize,
    pub sheet_from_picture: Homography,
    pub confidence: f32,
    warp: Option<&'a Warp>,
}

/// A project's fragments on their sheets.
pub struct Arrangement<'a> {
    pub kind: Kind,
    pub fragments: Vec<Fragment>,
    pub sheets: Vec<Sheet>,
    /// One for each fragment, or `None` for a leftover.
    pub spots: Vec<Option<Spot<'a>>>,
}

impl<'a> Arrangement<'a> {
    pub fn of(mending: &'a Mending) -> Self {
        let (fragments, kind) = (mending.fragments(), mending.kind.unwrap_or(Kind::Torn));
        let spots = fragments.iter().map(|_| None).collect();
        let mut arrangement = Self { kind, fragments, sheets: Vec::new(), spots };
        let mut groups = BTreeMap::<usize, Vec<(usize, &Placement)>>::new();
        let placements = mending.layout.iter().flat_map(|layout| &layout.placements);
        for (fragment, placement) in placements.enumerate() {
            if let Some(placement) = placement {
                groups.entry(placement.group).or_default().push((fragment, placement));
            }
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_by_key(|members| (std::cmp::Reverse(members.len()), members[0].0));
        for members in groups {
            let turns = members.iter().find_map(|(fragment, _)| mending.turns.get(fragment));
            arrangement.add_sheet(&members, turns.map_or(0, |turns| turns % 4));
        }
        arrangement
    }

    fn add_sheet(&mut self, members: &[(usize, &'a Placement)], quarter_turns: u8) {
        let quarter = Homography::from_rows([[0.0, -1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]);
        let turn = (0..quarter_turns).fold(Homography::IDENTITY, |turn, _| quarter * turn);
        let turned = |&(fragment, placement): &(usize, &Placement)| {
            let canvas_from_picture = turn * placement.plane_from_picture;
            let (fragment, warp) = (&self.fragments[fragment], placement.warp.as_ref());
            Laid { fragment, canvas_from_picture, warp }.outline()
        };
        let (onto_sheet, size) = framed(&members.iter().flat_map(turned).collect::<Vec<_>>());
        for &(fragment, placement) in members {
            self.spots[fragment] = Some(Spot {
                sheet: self.sheets.len(),
                sheet_from_picture: onto_sheet * turn * placement.plane_from_picture,
                confidence: placement.confidence,
                warp: placement.warp.as_ref(),
            });
        }
        let members = members.iter().map(|&(fragment, _)| fragment).collect();
        self.sheets.push(Sheet { members, size, quarter_turns });
    }

    pub fn sheet(&self, index: usize) -> Result<&Sheet, Error> {
        self.sheets.get(index).ok_or(Error::NoSuchGroup(index))
    }

    /// A fragment on its sheet, unless it is left over.
    pub fn laid(&self, index: usize) -> Option<Laid<'_>> {
        let Spot { sheet_from_picture, warp, .. } = *self.spots[index].as_ref()?;
        Some(Laid {
            fragment: &self.fragments[index],
            canvas_from_picture: sheet_from_picture,
            warp,
        })
    }

    /// The fragments of a sheet, and its size.
    pub fn canvas(&self, index: usize) -> Result<(Vec<Laid<'_>>, (u32, u32)), Error> {
        let sheet = self.sheet(index)?;
        Ok((sheet.members.iter().filter_map(|&member| self.laid(member)).collect(), sheet.size))
    }

    /// Two fragments side by side, the first turned as on its sheet, and their canvas's size.
    pub fn pair(
        &self,
        [first, second]: [usize; 2],
        first_from_second: Homography,
    ) -> (Vec<Laid<'_>>, (u32, u32)) {
        let base = self.laid(first).map_or(Homography::IDENTITY, |laid| laid.canvas_from_picture);
        let lay = |(index, canvas_from_picture): (usize, Homography)| {
            let warp = self.spots[index].as_ref().and_then(|spot| spot.warp);
            Laid { fragment: &self.fragments[index], canvas_from_picture, warp }
        };
        let mut pair = [(first, base), (second, base * first_from_second)].map(lay).to_vec();
        let (onto_canvas, size) = framed(&pair.iter().flat_map(Laid::outline).collect::<Vec<_>>());
        for laid in &mut pair {
            laid.canvas_from_picture = onto_canvas * laid.canvas_from_picture;
        }
        (pair, size)
    }

    pub fn leftovers(&self) -> Vec<usize> {
        (0..self.spots.len()).filter(|&fragment| self.spots[fragment].is_none()).collect()
    }
}

/// The transform that brings the points onto a canvas that just holds them, and its size.
fn framed(points: &[Point]) -> (Homography, (u32, u32)) {
    let (low, high) = polygon::bounds(points);
    let corner = Point::new((low.x + ROUNDING).floor(), (low.y + ROUNDING).floor());
    let extent = high - corner;
    let scale = (LONGEST_SHEET / extent.x.max(extent.y)).min(1.0);
    let side = |length: f32| ((length * scale - ROUNDING).ceil() as u32).clamp(1, u16::MAX.into());
    let shrink = Homography::scaling(scale.into(), scale.into());
    (shrink * Homography::translation(-corner), (side(extent.x), side(extent.y)))
}
