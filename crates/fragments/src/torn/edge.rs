//! A fragment's edge as it is matched: points one step apart, seen from straight above, round the
//! fragment's centre.

use unpuzzle_pieces::raster::Raster;
use unpuzzle_vision::{Homography, Point, polygon, stats};

use super::cues::{self, Bins};
use super::lens::Lens;
use super::nearest::ways;
use super::patch::Colour;
use super::scrap::Scrap;
use super::text::Crossings;

/// How far outside an edge its nearest point can be looked up, in steps.
pub const SIGHT: f32 = 10.0;
/// A corner turns by more than this, in radians, over [`CORNER_SPAN`] steps to each side.
const CORNER: f32 = 0.9;
const CORNER_SPAN: usize = 3;
/// Worn or blunt, it turns by between this and twice this, over more steps.
const BLUNT: f32 = 0.55;
const BLUNT_SPAN: usize = 6;
/// A machine's cut stays within [`CUT_WITHIN`] steps of a line for this many steps to each side.
const CUT_SPAN: usize = 14;
const CUT_WITHIN: f32 = 0.2;

pub struct Edge {
    /// Clockwise from the sharpest corner, which a seam is least likely to run round.
    pub points: Vec<Point>,
    /// Of unit length, and outwards.
    pub normals: Vec<Point>,
    pub bins: Vec<Bins>,
    /// Steps to the nearest convex corner.
    pub to_corner: Vec<u8>,
    /// Whether the point is on a straight cut, such as the sheet's own margin.
    pub is_cut: Vec<bool>,
    /// From 0 to 1: how sharp a convex corner the point is at, or beside.
    pub cornered: Vec<f32>,
    pub text: Option<Crossings>,
    /// The direction of its text, or else of its longest cut: one of the sheet's two axes.
    pub axis: Option<Point>,
    /// Of the circle round the origin that holds it.
    pub radius: f32,
    pub edge_from_picture: Homography,
    /// Where its origin is on its picture's table.
    pub on_table: Point,
    /// For each point, the index of the scrap's point that it is near.
    pub sources: Vec<usize>,
    /// For each square step, the nearest point and whether it is inside.
    nearest: Raster<(u16, bool)>,
    corner: Point,
}

impl Edge {
    /// `growth` moves the outline outwards, in steps. `depth` is an index into the scrap's colours.
    pub fn new(scrap: &Scrap, lens: &Lens, growth: f32, depth: usize) -> Self {
        let table_from_picture = lens.table_from_picture();
        let on_table = table_from_picture.apply(scrap.centre);
        let edge_from_picture = Homography::translation(-on_table) * table_from_picture;
        let dense: Vec<Point> = scrap.outline.iter().map(|&p| edge_from_picture.apply(p)).collect();
        let grown: Vec<Point> =
            (0..dense.len()).map(|i| dense[i] + normal(&dense, i, 8) * growth).collect();
        let (mut points, mut sources) = resample(&grown);
        let count = points.len();
        let sharpest = stats::best_by(0..count, |&i| cues::bend(&points, i, CORNER_SPAN));
        points.rotate_left(sharpest.unwrap_or(0));
        sources.rotate_left(sharpest.unwrap_or(0));
        let (corner, nearest) = nearest_points(&points);
        let text = scrap
            .text
            .as_ref()
            .map(|text| text.crossings(scrap.centre, edge_from_picture, &points, &sources));
        let (is_cut, longest_cut) = cuts(&points);
        let mut edge = Self {
            normals: (0..count).map(|index| normal(&points, index, 2)).collect(),
            bins: Vec::new(),
            to_corner: steps_to_corners(&points),
            is_cut,
            cornered: cornered(&points),
            axis: text.as_ref().map(|text| text.along).or(longest_cut),
            text,
            radius: points.iter().map(|point| point.length()).fold(0.0, f32::max),
            edge_from_picture,
            on_table,
            nearest,
            corner,
            sources,
            points,
        };
        edge.bins = edge.bins_at(scrap, lens, depth);
        edge
    }

    /// The cues, with the scrap's colours read at this depth.
    pub fn bins_at(&self, scrap: &Scrap, lens: &Lens, depth: usize) -> Vec<Bins> {
        let colours: Vec<Colour> = self.sources.iter().map(|&i| scrap.colours[i][depth]).collect();
        cues::measure(&self.points, &colours, lens.tint)
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    /// The index that is so many steps clockwise from this one.
    pub fn along(&self, index: usize, by: isize) -> usize {
        (index as isize + by).rem_euclid(self.len() as isize) as usize
    }

    /// The nearest point's index, and the gap to it, which is negative inside. `None` out of
    /// [`SIGHT`].
    #[inline]
    pub fn gap_to(&self, at: Point) -> Option<(usize, f32)> {
        let (index, is_inside) = self.nearest[self.nearest.index_at(at - self.corner)?];
        let mut index = usize::from(index);
        let mut way = at - *self.points.get(index)?;
        // The cell's nearest point may be the neighbour of this place's.
        let along = way.dot(self.normals[index].perpendicular());
        if along.abs() > 0.5 {
            index = if along > 0.0 { index + 1 } else { index + self.len() - 1 };
            index -= if index >= self.len() { self.len() } else { 0 };
            way = at - self.points[index];
        }
        let squared = way.length_squared();
        let gap = match is_inside {
            _ if squared < 2.0 => way.dot(self.normals[index]),
            true => -squared.sqrt(),
            false => squared.sqrt(),
        };
        Some((index, gap))
    }
}

fn normal(points: &[Point], index: usize, span: usize) -> Point {
    let count = points.len();
    let back = points[(index + count - span % count) % count] - points[(index + span) % count];
    back.normalized().perpendicular()
}

/// Points one step apart, and the index of the dense point that each is near.
fn resample(dense: &[Point]) -> (Vec<Point>, Vec<usize>) {
    // Smoothed first, or a frayed side would be longer than its clean partner.
    let count = dense.len();
    let smooth: Vec<Point> = (0..count)
        .map(|i| (0..5).map(|k| dense[(i + count + k - 2) % count]).sum::<Point>() / 5.0)
        .collect();
    let (mut points, mut sources, mut ahead) = (Vec::new(), Vec::new(), 0.0);
    for (index, (from, to)) in polygon::edges(&smooth).enumerate() {
        let length = from.distance(to);
        while ahead < length {
            points.push(from.lerp(to, ahead / length));
            sources.push(index);
            ahead += 1.0;
        }
        ahead -= length;
    }
    (points, sources)
}

fn steps_to_corners(points: &[Point]) -> Vec<u8> {
    let count = points.len();
    let bends: Vec<f32> = (0..count).map(|i| cues::bend(points, i, CORNER_SPAN)).collect();
    let is_corner = |i: usize| {
        bends[i] > CORNER.max(bends[(i + 1) % count]).max(bends[(i + count - 1) % count])
    };
    let corners: Vec<usize> = (0..count).filter(|&i| is_corner(i)).collect();
    let steps = |i: usize| corners.iter().map(|c| c.abs_diff(i).min(count - c.abs_diff(i))).min();
    (0..count).map(|i| steps(i).unwrap_or(usize::MAX).min(255) as u8).collect()
}

fn cornered(points: &[Point]) -> Vec<f32> {
    /// For each distance from a corner in steps, how much of it is left. A bevel moves a corner.
    const BESIDE: [f32; 6] = [1.0, 1.0, 1.0, 0.9, 0.6, 0.3];
    let count = points.len();
    let bends: Vec<f32> = (0..count).map(|i| cues::bend(points, i, BLUNT_SPAN)).collect();
    let mut cornered = vec![0.0_f32; count];
    for (index, &bend) in bends.iter().enumerate() {
        if bend > BLUNT.max(bends[(index + 1) % count]).max(bends[(index + count - 1) % count]) {
            let sharpness = (bend / BLUNT - 1.0).min(1.0);
            for (by, share) in BESIDE.into_iter().enumerate() {
                for near in [(index + by) % count, (index + count - by % count) % count] {
                    cornered[near] = cornered[near].max(sharpness * share);
                }
            }
        }
    }
    cornered
}

/// Which points are on a cut, and the direction of the longest.
fn cuts(points: &[Point]) -> (Vec<bool>, Option<Point>) {
    let count = points.len();
    let (mut is_cut, mut run, mut longest) = (vec![false; count], Point::ZERO, Point::ZERO);
    for start in 0..count {
        let stretch = || (start..=start + 2 * CUT_SPAN).map(|index| index % count);
        let chord = (points[(start + 2 * CUT_SPAN) % count] - points[start]).normalized();
        if stretch().all(|i| chord.cross(points[i] - points[start]).abs() < CUT_WITHIN) {
            stretch().for_each(|index| is_cut[index] = true);
            run += chord;
            longest = if run.length() > longest.length() { run } else { longest };
        } else {
            run = Point::ZERO;
        }
    }
    (is_cut, (longest != Point::ZERO).then(|| longest.normalized()))
}

fn nearest_points(points: &[Point]) -> (Point, Raster<(u16, bool)>) {
    let (low, high) = polygon::bounds(points);
    let corner = low - Point::new(SIGHT, SIGHT);
    let size = high - corner + Point::new(SIGHT, SIGHT);
    let in_cells: Vec<Point> = points.iter().map(|&point| point - corner).collect();
    let inside = Raster::covered_by(size.x as usize + 1, size.y as usize + 1, &in_cells);
    let mut seeds = inside.like(|_| u16::MAX);
    for (index, &point) in in_cells.iter().enumerate() {
        if let Some(cell) = seeds.index_at(point) {
            seeds[cell] = index as u16;
        }
    }
    let ways = ways(&seeds.like(|cell| seeds[cell] != u16::MAX));
    let nearest = seeds.like(|cell| {
        let is_inside = inside[cell] > 0.5;
        let seed = seeds.index_at(seeds.centre(cell) + ways[cell].vector());
        let seed = seed.filter(|_| is_inside || ways[cell].length() < SIGHT);
        (seed.map_or(u16::MAX, |seed| seeds[seed]), is_inside)
    });
    (corner, nearest)
}
