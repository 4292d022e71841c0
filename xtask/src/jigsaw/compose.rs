//! Makes a half-built set out of a labelled one of loose pieces, since real photos of half-built
//! puzzles are scarce. The joined pieces are cut out of their photos and laid together on a table
//! of the same colour, with their real print, cuts and wear. The loose ones stay where they were
//! photographed, with their real shadows.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use unpuzzle_jigsaw::scene::joined_parts;
use unpuzzle_jigsaw::{Piece, assemble, find_pieces};
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::stats::median;
use unpuzzle_vision::{
    Homography, Point, Rgb, RgbImage, Silent, decode, draw, encode_jpeg, polygon, read_file,
};

use super::truth::{self, Set};

/// In piece sides: a piece is painted out this far around, which takes its shadow too.
const SHADOW_REACH: f32 = 0.14;
/// The new shadow: its offset in piece sides, and the share of the light that it takes.
const SHADOW: (Point, f32) = (Point::new(0.025, 0.035), 0.4);
/// What shows in a seam that the two outlines leave open.
const SEAM: [u8; 3] = [60, 52, 44];
/// In piece sides.
const SEAM_WIDTH: f32 = 0.02;
/// Bare table around each part, in piece sides.
const MARGIN: f32 = 0.8;
/// The share of the light lost from the left of a new photo to its right.
const LIGHT_SLOPE: f32 = 0.15;
/// In radians: the built area is turned by this, and each clump by this much more.
const TURNS: (f64, f64) = (0.06, 1.1);
/// From 1 to 100.
const JPEG_QUALITY: u8 = 90;

/// Join some of a labelled set's pieces, as if its puzzle were half built.
#[derive(clap::Args)]
pub struct Args {
    /// A folder that holds a set.json, of a puzzle that is solved perfectly
    set: PathBuf,
    /// The folder to write
    folder: PathBuf,
    /// The share of the puzzle that is built
    #[arg(long, default_value_t = 0.55)]
    built: f32,
    /// How many clumps to make of the rest
    #[arg(long, default_value_t = 3)]
    clumps: usize,
    /// Chooses which pieces are joined
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// A joined piece's side in pixels
    #[arg(long, default_value_t = 80.0)]
    piece_pixels: f32,
    /// How much smaller the far edge of a new photo is than its near edge, as a share
    #[arg(long, default_value_t = 0.12)]
    tilt: f32,
}

/// A piece of the set, and the way from its photo to the solved puzzle, in piece sides.
struct Solved {
    piece: Piece,
    label: usize,
    cell: (usize, usize),
    puzzle_from_photo: Homography,
}

pub fn run(args: Args) -> Result<()> {
    let mut set: Set = truth::read(&args.set.join("set.json"))?;
    let read = |name: &String| Ok(decode(&read_file(args.set.join(name))?)?);
    let mut photos: Vec<RgbImage> = set.images.iter().map(read).collect::<Result<_>>()?;
    let (solved, size) = solve(&set, &photos)?;
    let parts: Vec<Vec<&Solved>> = joined_parts(size, args.built, args.clumps, args.seed)
        .iter()
        .map(|cells| solved.iter().filter(|piece| cells.contains(&piece.cell)).collect())
        .collect();
    let table = table_around(&photos, solved.iter().map(|solved| &solved.piece));

    fs::create_dir_all(&args.folder)
        .with_context(|| format!("cannot create {}", args.folder.display()))?;
    let save = |name: &str, photo: &RgbImage| -> Result<()> {
        Ok(fs::write(args.folder.join(name), encode_jpeg(photo, JPEG_QUALITY)?)?)
    };
    let numbered: Vec<_> = parts.iter().map(Vec::as_slice).enumerate().collect();
    let (built, clumps) = numbered.split_at(numbered.len().min(1));
    for (name, parts) in [("built.jpg", built), ("clumps.jpg", clumps)] {
        if !parts.is_empty() {
            let (laid, size) = lay_out(parts, &args);
            save(name, &photograph(&laid, size, &photos, table, args.piece_pixels))?;
            for (area, solved, new_from_old) in laid {
                let label = &mut set.pieces[solved.label];
                *label = label.moved_to(name, &new_from_old);
                label.area = Some(area);
            }
        }
    }
    for (index, name) in set.images.iter().enumerate() {
        let here = solved.iter().filter(|solved| solved.piece.photo() == index);
        let (gone, left): (Vec<_>, Vec<_>) =
            here.partition(|solved| set.pieces[solved.label].area.is_some());
        if !left.is_empty() {
            paint_out(&mut photos, index, &gone, &left);
            save(name, &photos[index])?;
        }
    }
    Ok(fs::write(args.folder.join("set.json"), serde_json::to_vec(&described(&set))?)?)
}

fn described(set: &Set) -> Value {
    let mut images: Vec<&String> = set.pieces.iter().map(|label| &label.image).collect();
    images.sort();
    images.dedup();
    json!({ "kind": "composed", "images": images, "complete": true, "pieces": set.pieces })
}

/// Also gives the puzzle's rows and columns.
fn solve(set: &Set, photos: &[RgbImage]) -> Result<(Vec<Solved>, [usize; 2])> {
    let mut pieces = Vec::new();
    for (index, photo) in photos.iter().enumerate() {
        pieces.extend(find_pieces(photo, index, &Silent)?.pieces);
    }
    let assembly = assemble(&pieces, &Silent)?;
    ensure!(set.score(&pieces, &assembly).perfect, "the set is not solved perfectly");
    let side = f64::from(median(pieces.iter().map(Piece::size)));
    let solved = pieces.into_iter().zip(&assembly.placements).filter_map(|(piece, placement)| {
        let placement = placement.as_ref()?;
        Some(Solved {
            label: set.pieces.iter().position(|label| label.lies_in(&piece, &set.images))?,
            cell: (placement.row, placement.col),
            puzzle_from_photo: Homography::scaling(1.0 / side, 1.0 / side) * placement.transform,
            piece,
        })
    });
    Ok((solved.collect(), [assembly.groups[0].rows, assembly.groups[0].cols]))
}

/// A piece's part, the piece, and the way from its old photo to the new one.
type Laid<'a> = (usize, &'a Solved, Homography);

/// Lays the parts in a row, under a tilted camera. Also gives the photo's size.
fn lay_out<'a>(parts: &[(usize, &[&'a Solved])], args: &Args) -> (Vec<Laid<'a>>, Point) {
    let (mut laid, mut size) = (Vec::new(), Point::ZERO);
    for &(area, part) in parts {
        let turn = Homography::rotation(TURNS.0 + TURNS.1 * area as f64);
        let outlines =
            part.iter().flat_map(|piece| moved(&piece.piece, turn * piece.puzzle_from_photo));
        let (low, high) = polygon::bounds(&outlines.collect::<Vec<_>>());
        let shift = Homography::translation(Point::new(size.x + MARGIN, MARGIN) - low);
        laid.extend(
            part.iter().map(|&piece| (area, piece, shift * turn * piece.puzzle_from_photo)),
        );
        let room = high - low + Point::new(MARGIN, MARGIN) * 2.0;
        size = Point::new(size.x + room.x, size.y.max(room.y));
    }
    let table = [Point::ZERO, Point::new(size.x, 0.0), size, Point::new(0.0, size.y)];
    // A low row of clumps is only a strip of the camera's view, and shows that share of the tilt.
    let inset = Point::new(args.tilt * size.x.min(size.y) / 2.0, 0.0);
    let seen = [table[0] + inset, table[1] - inset, table[2], table[3]];
    let camera = Homography::fit(&table, &seen.map(|corner| corner * args.piece_pixels));
    laid.iter_mut().for_each(|(_, _, way)| *way = camera.unwrap_or_default() * *way);
    (laid, size * args.piece_pixels)
}

fn photograph(
    laid: &[Laid],
    size: Point,
    photos: &[RgbImage],
    table: [u8; 3],
    side: f32,
) -> RgbImage {
    let mut photo = RgbImage::from_pixel(size.x as u32, size.y as u32, Rgb(table));
    let shade = table.map(|level| (f32::from(level) * (1.0 - SHADOW.1)) as u8);
    for (_, solved, way) in laid {
        let shadow = moved(&solved.piece, Homography::translation(SHADOW.0 * side) * *way);
        draw::fill_polygon(&mut photo, &shadow, shade);
    }
    for (_, solved, way) in laid {
        draw::polygon(&mut photo, &moved(&solved.piece, *way), SEAM_WIDTH * side, SEAM);
    }
    for (_, solved, way) in laid {
        copy(&mut photo, &photos[solved.piece.photo()], &solved.piece, *way);
    }
    for (x, _, pixel) in photo.enumerate_pixels_mut() {
        let light = 1.0 - LIGHT_SLOPE * x as f32 / size.x;
        pixel.0 = pixel.0.map(|level| (f32::from(level) * light) as u8);
    }
    photo
}

/// Takes the `gone` pieces off the table, and leaves the others whole.
fn paint_out(photos: &mut [RgbImage], index: usize, gone: &[&Solved], left: &[&Solved]) {
    let mut bare = photos[index].clone();
    for Solved { piece, .. } in gone {
        let table = table_around(photos, [piece]);
        draw::polygon(&mut bare, piece.outline(), 2.0 * SHADOW_REACH * piece.size(), table);
        draw::fill_polygon(&mut bare, piece.outline(), table);
    }
    for Solved { piece, .. } in left {
        copy(&mut bare, &photos[index], piece, Homography::IDENTITY);
    }
    photos[index] = bare;
}

/// The median colour just beyond the pieces' shadows.
fn table_around<'a>(photos: &[RgbImage], pieces: impl IntoIterator<Item = &'a Piece>) -> [u8; 3] {
    let around = |piece: &Piece| {
        let beyond =
            |at: Point| at + (at - piece.centre()).normalized() * SHADOW_REACH * piece.size();
        let points = piece.outline().iter().step_by(4).map(|&at| beyond(at));
        let outside = points.filter(|&at| !polygon::contains(piece.outline(), at));
        outside.map(|at| sample_rgb(&photos[piece.photo()], at)).collect::<Vec<_>>()
    };
    let colours: Vec<[f32; 3]> = pieces.into_iter().flat_map(around).collect();
    [0, 1, 2].map(|c| median(colours.iter().map(|colour| colour[c])) as u8)
}

fn moved(piece: &Piece, way: Homography) -> Vec<Point> {
    piece.outline().iter().map(|&point| way.apply(point)).collect()
}

/// Paints a piece from its photo into another, with a soft edge.
fn copy(new: &mut RgbImage, old: &RgbImage, piece: &Piece, new_from_old: Homography) {
    let (outline, back) = (moved(piece, new_from_old), new_from_old.inverse().unwrap_or_default());
    let (low, high) = polygon::bounds(&outline);
    let corner = Point::new(low.x.floor().max(0.0), low.y.floor().max(0.0));
    let mut cover = RgbImage::new((high.x - corner.x) as u32 + 1, (high.y - corner.y) as u32 + 1);
    let shifted: Vec<Point> = outline.iter().map(|&point| point - corner).collect();
    draw::fill_polygon(&mut cover, &shifted, [255; 3]);
    for (x, y, share) in cover.enumerate_pixels().filter(|(_, _, share)| share[0] > 0) {
        let at = corner + Point::new(x as f32 + 0.5, y as f32 + 0.5);
        if let Some(pixel) = new.get_pixel_mut_checked(at.x as u32, at.y as u32) {
            let (print, share) = (sample_rgb(old, back.apply(at)), f32::from(share[0]) / 255.0);
            pixel.0 = [0, 1, 2]
                .map(|c| (f32::from(pixel[c]) * (1.0 - share) + print[c] * share + 0.5) as u8);
        }
    }
}
