//! The result as other programs read it. Its JSON is that of `unpuzzle mend --json`.

use serde::{Deserialize, Serialize};
use unpuzzle_vision::{Homography, Point};

use super::outline::{centre_of, simplified};
use super::steps::{Step, steps};
use super::summary::{is_complete, summary, warnings};
use crate::model::{Join, Kind};
use crate::state::{Arrangement, Mending, Photo, Spot};

/// Confidences are rounded to this many steps, which keeps the JSON short.
const CONFIDENCE_STEPS: f32 = 1000.0;

/// What was found and where it goes. Fragments and photos are numbered from 1 here.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MendReport))]
#[non_exhaustive]
pub struct Report {
    /// What the fragments are, once that is known.
    pub kind: Option<Kind>,
    /// Every fragment is surely placed, and no group has a hole or an open edge.
    pub complete: bool,
    /// Whether the fragments have been put together at all.
    pub solved: bool,
    /// The result in sentences.
    pub summary: Vec<String>,
    /// The connected parts, largest first. Sentences call the first "part 1".
    pub groups: Vec<GroupReport>,
    /// In order of their numbers.
    pub fragments: Vec<FragmentReport>,
    /// Each pair of neighbours, once.
    pub joins: Vec<JoinReport>,
    /// The numbers of the fragments that have no place.
    pub leftovers: Vec<usize>,
    /// An order to tape real fragments in. Tiles and overlapping pictures have none.
    pub steps: Vec<Step>,
    /// In the order they were given.
    pub photos: Vec<PhotoReport>,
    /// Everything that deserves attention, in sentences.
    pub warnings: Vec<String>,
    /// How many decisions can be undone.
    pub decisions: usize,
}

/// One connected part, which has a picture of its own.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MendGroup))]
#[non_exhaustive]
pub struct GroupReport {
    /// Of its picture, in pixels.
    pub width: u32,
    /// Of its picture, in pixels.
    pub height: u32,
    /// How many fragments it has.
    pub fragments: usize,
}

/// One photo.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MendPhoto))]
#[non_exhaustive]
pub struct PhotoReport {
    /// Its number.
    pub id: usize,
    /// The file's name as it was given.
    pub image: String,
    /// Its page, from 1, if the file has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// In pixels, upright.
    pub width: u32,
    /// In pixels, upright.
    pub height: u32,
}

/// One fragment. Points are pixels of its photo.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MendFragment))]
#[non_exhaustive]
pub struct FragmentReport {
    /// Its number.
    pub id: usize,
    /// Its photo's name as it was given.
    pub image: String,
    /// Its photo's number.
    pub photo: usize,
    /// Clockwise, to half a pixel.
    pub outline: Vec<Point>,
    /// The centre of its area.
    pub centre: Point,
    /// Where it goes, if that is known.
    pub placement: Option<PlacementReport>,
}

/// Where a fragment goes.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MendPlacement))]
#[non_exhaustive]
pub struct PlacementReport {
    /// An index into [`Report::groups`].
    pub group: usize,
    /// From its photo's pixels to those of the group's picture. It never mirrors. The picture also
    /// straightens what is bent, which this leaves out.
    pub transform: Homography,
    /// The chance that it lies beside true neighbours, from 0 to 1.
    pub confidence: f32,
}

/// Two fragments that meet or overlap.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MendJoin))]
#[non_exhaustive]
pub struct JoinReport {
    /// Their numbers.
    pub fragments: [usize; 2],
    /// The chance that they are neighbours, from 0 to 1.
    pub confidence: f32,
}

/// A fragment that might join a given one.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MendChoice))]
#[non_exhaustive]
pub struct Candidate {
    /// Its number.
    pub fragment: usize,
    /// The chance that they are neighbours, from 0 to 1.
    pub confidence: f32,
    /// They are joined now.
    pub current: bool,
}

/// The few facts that a list of projects shows of each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MendOverview))]
#[non_exhaustive]
pub struct Overview {
    /// Grows with every saved change.
    pub revision: u64,
    /// What the fragments are, once that is known.
    pub kind: Option<Kind>,
    /// How many photos it has.
    pub photos: usize,
    /// How many fragments were found.
    pub fragments: usize,
    /// Whether the fragments have been put together at all.
    pub solved: bool,
    /// See [`Report::complete`].
    pub complete: bool,
    /// The first sentence of the summary.
    pub headline: String,
}

impl Report {
    pub(crate) fn of(mending: &Mending, arrangement: &Arrangement) -> Self {
        let photo = |(index, photo): (usize, &Photo)| PhotoReport {
            id: index + 1,
            image: photo.name.clone(),
            page: photo.page.map(|page| page.saturating_add(1)),
            width: photo.size.0,
            height: photo.size.1,
        };
        let placement = |spot: &Spot| PlacementReport {
            group: spot.sheet,
            transform: spot.sheet_from_picture,
            confidence: rounded(spot.confidence),
        };
        let fragments =
            arrangement.fragments.iter().enumerate().map(|(index, fragment)| FragmentReport {
                id: index + 1,
                image: mending.photos[fragment.picture].name.clone(),
                photo: fragment.picture + 1,
                outline: simplified(&fragment.outline),
                centre: centre_of(&fragment.outline),
                placement: arrangement.spots[index].as_ref().map(placement),
            });
        let groups = arrangement.sheets.iter().map(|sheet| GroupReport {
            width: sheet.size.0,
            height: sheet.size.1,
            fragments: sheet.members.len(),
        });
        let joins = mending.layout.as_ref().map_or(&[][..], |layout| &layout.joins);
        let join = |join: &Join| JoinReport {
            fragments: join.fragments.map(|fragment| fragment + 1),
            confidence: rounded(join.confidence),
        };
        Self {
            kind: mending.kind,
            complete: is_complete(mending, arrangement),
            solved: mending.layout.is_some(),
            summary: summary(mending, arrangement),
            groups: groups.collect(),
            fragments: fragments.collect(),
            joins: joins.iter().map(join).collect(),
            leftovers: arrangement.leftovers().iter().map(|fragment| fragment + 1).collect(),
            steps: steps(arrangement, joins, mending.photos.len()),
            photos: mending.photos.iter().enumerate().map(photo).collect(),
            warnings: warnings(mending, arrangement),
            decisions: mending.decisions.len(),
        }
    }
}

impl Candidate {
    pub(crate) fn new(of: usize, join: &Join, current: bool) -> Self {
        Self { fragment: join.other_than(of) + 1, confidence: rounded(join.confidence), current }
    }
}

impl Overview {
    pub(crate) fn of(mending: &Mending) -> Self {
        let arrangement = Arrangement::of(mending);
        Self {
            revision: mending.revision,
            kind: mending.kind,
            photos: mending.photos.len(),
            fragments: arrangement.fragments.len(),
            solved: mending.layout.is_some(),
            complete: is_complete(mending, &arrangement),
            headline: summary(mending, &arrangement).swap_remove(0),
        }
    }
}

fn rounded(confidence: f32) -> f32 {
    (confidence * CONFIDENCE_STEPS).floor() / CONFIDENCE_STEPS
}
