//! Chooses the ground of the small copy, and judges whether what lies on it is fragments.
//!
//! Any picture has a commonest colour and regions that differ from it. What marks fragments is that
//! the ground between them is plain, and that a sharp edge runs all round each.

use unpuzzle_pieces::polyline::ring_normals;
use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::stats::{best_by, mean};
use unpuzzle_vision::{Observer, Point};

use super::blobs::{Blob, Blobs, rings, total};
use super::ground::{AGREES, Ground};
use super::paper::{self, Paper};
use super::regions::{Mask, greatest_nearby, mapped, rim, without_threads};
use super::rim::Rim;
use super::shade::{Shade, minus, size};
use super::sheet::Sheet;
use super::{bands, lines, necks};

/// In levels: what strays further from its own colour is a scene, not a ground.
const MOST_SPREAD: f32 = 16.0;
/// In levels: a scanner's lid, a card or a key colour strays less.
const PLAIN_SPREAD: f32 = 4.5;
/// The least shares of the picture's rim and of its area that are ground.
const LEAST_FREE_RIM: f32 = 0.25;
const LEAST_FREE_AREA: f32 = 0.08;
/// The share of the rim that is ground around bare print.
const BARE_RIM: f32 = 0.85;
/// A fragment with at most this share of its outline on the border counts as seen whole. Strips
/// that run off at both ends have half as much.
const WHOLE: f32 = 0.06;
/// This many whole fragments show that the picture is of a table. Then a region with this share of
/// its outline on the border is something else that reaches in.
const SEVERAL: usize = 4;
const REACHES_IN: f32 = 0.3;
/// The least share of a fragment's outline that runs along an edge.
const LEAST_SHARP: f32 = 0.55;
/// With less than this share, or with blotches of this share of the fragments' area, we warn.
const SURELY_SHARP: f32 = 0.85;
const LOST: f32 = 0.1;
/// More specks than this, and one for every two fragments, are print and not dust.
const MOST_SPECKS: usize = 30;
/// The share of the ground that may lie at edges: of any ground, and of a plain one.
const MOST_CLUTTER: f32 = 0.2;
const PLAIN_CLUTTER: f32 = 0.08;
/// In pixels: how far shadows and white margins reach beyond what is seen at first sight.
const SHADOWS: usize = 16;
/// In levels: a ground this dark in all channels looks like ink.
const INK: f32 = 90.0;

/// What a picture shows.
pub enum Survey {
    /// Fragments on a ground.
    Fragments(Sighted),
    /// Print on a plain ground, with no edge of paper around it.
    BarePrint,
    /// A scene that fills the frame, or nothing at all.
    NoGround,
}

/// Fragments, and the ground that they lie on.
pub struct Sighted {
    pub ground: Ground,
    pub blobs: Vec<Blob>,
    /// Whether some of their edges could hardly be seen.
    pub is_doubtful: bool,
}

/// Surveys the small copy.
pub fn of(picture: &Raster<Shade>, observer: &dyn Observer) -> Survey {
    let best = likeliest(picture, &rim(picture.width, picture.height));
    let survey = best.map_or(Survey::NoGround, |(ground, blobs)| {
        let largest = blobs.fragments.first().into_iter().chain(blobs.surroundings.first());
        let mut sheets = largest.filter_map(|blob| Sheet::around(blob, picture.pixels.len()));
        match sheets.find_map(|sheet| on_sheet(picture, &sheet, &ground, observer)) {
            Some(survey) => survey,
            None if blobs.free_rim < LEAST_FREE_RIM => Survey::NoGround,
            None => on_ground(picture, &ground, None, observer),
        }
    });
    match survey {
        Survey::NoGround => in_the_middle(picture, observer).unwrap_or(survey),
        _ => survey,
    }
}

/// The best of the grounds that are seen along `rim`, with what lies on it at first sight.
fn likeliest(picture: &Raster<Shade>, rim: &[(usize, usize)]) -> Option<(Ground, Blobs)> {
    let grounds = Ground::candidates(picture, rim).into_iter();
    let tried = grounds.filter(|ground| ground.spread < MOST_SPREAD).map(|ground| {
        let blobs = at_first_sight(picture, &ground);
        (ground, blobs)
    });
    best_by(tried, |(ground, blobs)| merit(ground, blobs))
}

/// How well a ground explains the picture. Paper that is taken for ground is strewn with its own
/// print.
fn merit(ground: &Ground, blobs: &Blobs) -> f32 {
    /// This many specks halve the merit.
    const SPECKS: f32 = 100.0;
    /// Paper is hardly ever as flat as a key colour, so that counts for this much more rim.
    const KEY: f32 = 4.0;
    let is_likely_key = ground.is_key() && blobs.specks < MOST_SPECKS;
    let rim = blobs.free_rim * if is_likely_key { KEY } else { 1.0 };
    rim * rim / (SPECKS + blobs.specks as f32)
}

/// The fragments on a table that has a room all round it. It takes many to convince.
fn in_the_middle(picture: &Raster<Shade>, observer: &dyn Observer) -> Option<Survey> {
    const MANY: usize = 6;
    let (width, height) = (picture.width / 2, picture.height / 2);
    let middle = rim(width, height).into_iter().map(|(x, y)| (x + width / 2, y + height / 2));
    let (ground, blobs) = likeliest(picture, &middle.collect::<Vec<_>>())?;
    if blobs.fragments.len() < MANY.max(blobs.specks / 3) {
        return None;
    }
    let survey = on_ground(picture, &ground, None, observer);
    matches!(&survey, Survey::Fragments(seen) if seen.blobs.len() >= MANY).then_some(survey)
}

fn at_first_sight(picture: &Raster<Shade>, ground: &Ground) -> Blobs {
    let mut mask = paper::by_colour(picture, ground);
    bands::clear(&mut mask);
    Blobs::of(rings(&mask), [picture.width, picture.height], ground.is_key())
}

/// The fragments on a sheet, unless it is itself a fragment with something printed on it.
fn on_sheet(
    picture: &Raster<Shade>,
    sheet: &Sheet,
    beyond: &Ground,
    observer: &dyn Observer,
) -> Option<Survey> {
    /// The least share of the picture that the fragments on a sheet cover.
    const LEAST_COVER: f32 = 0.04;
    /// The least share of a sheet's rim that is bare.
    const LEAST_BARE: f32 = 0.75;
    /// In levels: a sheet is there to differ from what lies beyond it.
    const LEAST_CONTRAST: f32 = 30.0;
    let rim = sheet.rim();
    let ground = Ground::candidates(picture, &rim).into_iter().next()?;
    let bare = mean(rim.iter().map(|&(x, y)| f32::from(!paper::differs(picture, &ground, x, y))));
    let contrast =
        mean(rim.iter().map(|&(x, y)| {
            size(minus(ground.at(x as f32, y as f32), beyond.at(x as f32, y as f32)))
        }));
    if bare < LEAST_BARE || contrast < LEAST_CONTRAST || ground.spread > MOST_SPREAD {
        return None;
    }
    let survey = on_ground(&sheet.extended(picture, &ground), &ground, Some(sheet), observer);
    let least = LEAST_COVER * picture.pixels.len() as f32;
    matches!(&survey, Survey::Fragments(seen) if total(&seen.blobs) > least).then_some(survey)
}

fn on_ground(
    picture: &Raster<Shade>,
    ground: &Ground,
    sheet: Option<&Sheet>,
    observer: &dyn Observer,
) -> Survey {
    let solid = without_threads(&paper::by_colour(picture, ground), 1);
    let ground = ground.settled(picture, &greatest_nearby(&mapped(&solid, u8::from), SHADOWS));
    let Paper { mut mask, walls } = paper::by_colour_and_edges(picture, &ground, observer);
    let near_paper = greatest_nearby(&mapped(&mask, u8::from), 3);
    let free = (0..mask.pixels.len()).filter(|&index| near_paper.pixels[index] == 0);
    let clutter = mean(free.map(|index| f32::from(walls.pixels[index])));
    bands::clear(&mut mask);
    let mask = lines::without_ruling(mask);
    let middle = ground.at(mask.width as f32 / 2.0, mask.height as f32 / 2.0);
    let mask =
        if middle.iter().all(|&level| level < INK) { lines::with_rules(&mask) } else { mask };
    let blobs =
        Blobs::of(rings(&mask).flat_map(necks::parted), [mask.width, mask.height], ground.is_key());

    let sharp = |blob: &Blob| sharp_share(blob, picture, &ground, &walls);
    let is_plain = ground.spread < PLAIN_SPREAD && clutter < PLAIN_CLUTTER;
    // Grain can be as busy as print, but it has the ground's colour.
    let is_grain = |blob: &Blob| !is_plain && Rim::of(blob, picture, &ground).is_faint();
    let (mut fragments, blotches): (Vec<Blob>, Vec<Blob>) =
        blobs.fragments.into_iter().partition(|blob| {
            sharp(blob) > LEAST_SHARP
                && !is_grain(blob)
                && !sheet.is_some_and(|sheet| sheet.cuts(blob))
        });
    let whole: Vec<&Blob> = fragments.iter().filter(|blob| blob.on_border() < WHOLE).collect();
    let (area, whole_area) = (total(&fragments), total(whole.iter().copied()));
    let other_area = total(&blobs.surroundings) + total(&blotches);
    let is_strewn = blobs.specks + blotches.len() > MOST_SPECKS + fragments.len() / 2;
    let is_convincing = if whole.len() >= SEVERAL {
        4.0 * whole_area > area + other_area
    } else {
        area > other_area && (is_plain || 2.0 * whole_area > area + other_area)
    };
    let is_free = ground.is_key() || area < (1.0 - LEAST_FREE_AREA) * mask.pixels.len() as f32;
    let rims: Vec<Rim> = fragments.iter().map(|blob| Rim::of(blob, picture, &ground)).collect();
    let unseen = fragments.iter().zip(&rims).filter(|(_, rim)| rim.is_unseen());
    let is_bare = 2.0 * total(unseen.map(|(blob, _)| blob)) > area;
    if is_convincing && !is_bare && is_free && !is_strewn && clutter < MOST_CLUTTER {
        if whole.len() >= SEVERAL {
            fragments.retain(|blob| blob.on_border() < REACHES_IN);
        }
        let is_doubtful = rims.iter().any(|rim| rim.is_faint() || rim.is_ragged())
            || fragments.iter().any(|blob| sharp(blob) < SURELY_SHARP)
            || total(&blotches) > LOST * area;
        Survey::Fragments(Sighted { ground, blobs: fragments, is_doubtful })
    } else if (is_strewn || is_bare) && ground.spread < PLAIN_SPREAD && blobs.free_rim > BARE_RIM {
        Survey::BarePrint
    } else {
        Survey::NoGround
    }
}

/// The share of a blob's outline within the picture that runs along an edge, be it a blurred one.
fn sharp_share(blob: &Blob, picture: &Raster<Shade>, ground: &Ground, walls: &Mask) -> f32 {
    /// In pixels: how far to either side of a blurred edge its two colours are taken.
    const BLUR: f32 = 2.5;
    let pixel = |Point { x, y }| {
        let is_shown =
            (0.0..picture.width as f32).contains(&x) && (0.0..picture.height as f32).contains(&y);
        is_shown.then_some(y as usize * picture.width + x as usize)
    };
    mean(blob.ring.iter().zip(ring_normals(&blob.ring, 2)).filter_map(|(&point, normal)| {
        let [inside, outside] = [pixel(point - normal * BLUR)?, pixel(point + normal * BLUR)?];
        let jump = ground.spreads(minus(picture.pixels[inside], picture.pixels[outside]));
        Some(f32::from(walls.pixels[pixel(point)?] || jump > AGREES))
    }))
}
