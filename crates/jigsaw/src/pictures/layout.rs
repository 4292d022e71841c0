//! Where everything lies in the assembled picture: the groups side by side, and the loose pieces
//! under them.

use std::collections::BTreeMap;

use serde::Serialize;
use unpuzzle_vision::stats::median_or;
use unpuzzle_vision::{Homography, Point, polygon};

use super::scale::{largest_side, scaling, transformed};
use crate::piece::Piece;
use crate::report::{Board, numbers};
use crate::state::{GroupName, Jigsaw, Spot};

// Lengths in piece sides.
const MARGIN: f32 = 0.12;
const GAP: f32 = 0.6;
const LOOSE_PITCH: f32 = 1.9;
/// Scattered groups, or a file that was edited, could otherwise ask for any size.
const MAX_PIXELS: f32 = 30e6;
const MAX_LENGTH: f32 = 16_000.0;
/// A group this wide, in sides of a square that would hold all, sets the picture's width.
const DOMINANT: f32 = 0.9;
/// The least width then, in the same unit.
const ASPECT_WITH_DOMINANT: f32 = 1.2;
/// The width otherwise, to suit a screen.
const ASPECT: f32 = 1.5;
/// The picture's width, in caption heights.
const CAPTIONS_PER_WIDTH: f32 = 50.0;
/// In piece sides.
const LEAST_CAPTION: f32 = 0.25;
/// In caption heights.
const LINE_HEIGHT: f32 = 1.6;
/// In pixels: any size serves a picture with no pieces.
const SIDE_OF_NOTHING: f32 = 100.0;
/// In pixels: small pieces are enlarged to this, so that their numbers can be read.
const LEAST_SIDE: f32 = 48.0;
/// In line heights, on average.
const LETTER_WIDTH: f32 = 0.36;

/// The geometry of [`assembled`](super::assembled), in its pixels.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Layout {
    /// The picture's width.
    pub width: u32,
    /// The picture's height.
    pub height: u32,
    /// A typical piece's side.
    pub side: f32,
    /// Every piece, placed or loose, in order of their indices.
    pub pieces: Vec<PieceShape>,
    /// Every hole.
    pub holes: Vec<HoleShape>,
    #[serde(skip)]
    pub(crate) picture_from_group: Vec<Homography>,
    /// Words over a block of the picture, and where their baseline starts.
    #[serde(skip)]
    pub(crate) captions: Vec<(String, Point)>,
    #[serde(skip)]
    pub(crate) caption_size: f32,
}

/// A piece in the assembled picture.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PieceShape {
    /// Its index. In JSON it counts from 1.
    #[serde(serialize_with = "numbers::one")]
    pub piece: usize,
    /// Its spot, unless it is loose.
    pub spot: Option<Spot>,
    /// The middle of its corners.
    pub centre: Point,
    /// Its outline, to a tenth of a pixel.
    pub outline: Vec<Point>,
    /// From its photo's pixels to the picture's. This does mirror face-down pieces.
    pub transform: Homography,
}

/// A hole in the assembled picture.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct HoleShape {
    /// Where it is.
    #[serde(flatten)]
    pub spot: Spot,
    /// The middle of its corners.
    pub centre: Point,
    /// The shape of the piece that belongs there. A side with no neighbour is straight.
    pub outline: Vec<Point>,
}

/// A group, or all loose pieces, in a frame of its own that starts at the origin and is measured in
/// piece sides.
struct Block {
    caption: String,
    size: Point,
    block_from_plane: Homography,
    /// Each piece, and the transform from its photo to the block's plane.
    members: Vec<(usize, Homography)>,
}

impl Layout {
    /// Lays out a jigsaw. Before it is solved, all its pieces are loose.
    pub fn of(jigsaw: &Jigsaw) -> Self {
        let board = Board::of(jigsaw);
        let mut blocks: Vec<Block> =
            (0..board.groups().len()).map(|group| Block::of_group(&board, group)).collect();
        let span = blocks
            .iter()
            .map(|block| (block.size.x + GAP) * (block.size.y + GAP))
            .sum::<f32>()
            .sqrt();
        let widest = blocks.iter().map(|block| block.size.x).fold(0.0, f32::max);
        let shelf = if widest > DOMINANT * span {
            widest.max(span * ASPECT_WITH_DOMINANT)
        } else {
            span * ASPECT
        };
        blocks.extend(Block::of_loose(&board, shelf));
        let caption_size =
            if blocks.len() > 1 { (shelf / CAPTIONS_PER_WIDTH).max(LEAST_CAPTION) } else { 0.0 };
        let (origins, extent) = shelve(&blocks, shelf, LINE_HEIGHT * caption_size);

        let present = jigsaw.present_pieces();
        let native =
            median_or(present.iter().map(|&piece| jigsaw.pieces()[piece].size()), SIDE_OF_NOTHING);
        let most =
            (MAX_PIXELS / (extent.x * extent.y)).sqrt().min(MAX_LENGTH / extent.x.max(extent.y));
        let side = native.max(LEAST_SIDE).min(largest_side(present.len())).min(most);
        let picture_from_block: Vec<Homography> = (blocks.iter().zip(&origins))
            .map(|(block, &origin)| {
                scaling(side) * Homography::translation(origin) * block.block_from_plane
            })
            .collect();
        let transforms: BTreeMap<usize, Homography> = (blocks.iter().zip(&picture_from_block))
            .flat_map(|(block, &outer)| {
                block.members.iter().map(move |&(piece, inner)| (piece, outer * inner))
            })
            .collect();
        let captions = blocks.into_iter().zip(origins).filter(|_| caption_size > 0.0);
        let mut layout = Self {
            width: (extent.x * side).ceil().max(1.0) as u32,
            height: (extent.y * side).ceil().max(1.0) as u32,
            side,
            pieces: transforms
                .into_iter()
                .map(|(piece, transform)| PieceShape::new(&board, piece, transform))
                .collect(),
            holes: Vec::new(),
            picture_from_group: picture_from_block[..board.groups().len()].to_vec(),
            captions: captions
                .map(|(block, at)| {
                    (block.caption, (at - Point::new(0.0, caption_size / 2.0)) * side)
                })
                .collect(),
            caption_size: caption_size * side,
        };
        layout.holes =
            board.holes().iter().map(|hole| layout.shape_at(&board, hole.spot)).collect();
        layout
    }

    /// The piece with this index, unless it was removed.
    pub fn piece(&self, piece: usize) -> Option<&PieceShape> {
        self.pieces
            .binary_search_by_key(&piece, |shape| shape.piece)
            .ok()
            .map(|index| &self.pieces[index])
    }
}

impl PieceShape {
    fn new(board: &Board, index: usize, transform: Homography) -> Self {
        let piece = &board.jigsaw.pieces()[index];
        let rounded =
            |point: Point| Point::new((point.x * 10.0).round(), (point.y * 10.0).round()) / 10.0;
        let outline = piece
            .outline()
            .iter()
            .step_by(2)
            .map(|&point| rounded(transform.apply(point)))
            .collect();
        Self {
            piece: index,
            spot: board.spot_of(index),
            centre: transform.apply(piece.centre()),
            outline,
            transform,
        }
    }
}

impl Block {
    fn new(board: &Board, caption: String, members: Vec<(usize, Homography)>) -> Self {
        let pieces =
            || members.iter().map(|(piece, transform)| (&board.jigsaw.pieces()[*piece], transform));
        let size_of = |(piece, transform): (&Piece, _)| {
            polygon::area(&transformed(transform, &piece.corners())).sqrt()
        };
        let scale = f64::from(median_or(pieces().map(size_of), 1.0)).recip();
        let sides_from_plane =
            Homography::scaling(if board.mirrored { -scale } else { scale }, scale);
        let corners = pieces().flat_map(|(piece, &transform)| {
            <[Point; 2]>::from(polygon::bounds(&transformed(
                &(sides_from_plane * transform),
                piece.outline(),
            )))
        });
        let (low, high) = polygon::bounds(&corners.collect::<Vec<_>>());
        Self {
            caption,
            size: high - low,
            block_from_plane: Homography::translation(-low) * sides_from_plane,
            members,
        }
    }

    fn of_group(board: &Board, group: usize) -> Self {
        let members = board
            .members(group)
            .filter_map(|(_, piece)| Some((piece, board.placement(piece)?.transform)));
        Self::new(board, format!("Group {}", GroupName(group)), members.collect())
    }

    /// The loose pieces, upright, in rows about `width` long.
    fn of_loose(board: &Board, width: f32) -> Option<Self> {
        let loose = board.loose();
        let per_row =
            ((width / LOOSE_PITCH).max((ASPECT * loose.len() as f32).sqrt()) as usize).max(1);
        let pitch =
            Point::new(if board.mirrored { -LOOSE_PITCH } else { LOOSE_PITCH }, LOOSE_PITCH);
        let members = loose.iter().enumerate().map(|(nth, &index)| {
            let (piece, (row, col)) =
                (&board.jigsaw.pieces()[index], (nth / per_row, nth % per_row));
            let lean = (piece.corners()[1] - piece.corners()[0]).angle();
            let upright =
                Homography::rotation((-lean).into()) * Homography::translation(-piece.centre());
            let slot =
                Homography::translation(Point::new(col as f32 * pitch.x, row as f32 * pitch.y));
            (index, slot * scaling(piece.size().recip()) * upright)
        });
        (!loose.is_empty())
            .then(|| Self::new(board, "No place found".to_owned(), members.collect()))
    }
}

/// Sets the blocks in rows, like words, each under `headroom` for its caption. Returns their
/// origins and the whole size.
fn shelve(blocks: &[Block], width: f32, headroom: f32) -> (Vec<Point>, Point) {
    let margin = if blocks.len() > 1 { GAP / 2.0 } else { MARGIN };
    let (mut pen, mut extent) = (Point::new(margin, margin + headroom), Point::new(1.0, 1.0));
    let mut origins = Vec::new();
    for block in blocks {
        if pen.x > margin && pen.x + block.size.x > margin + width {
            pen = Point::new(margin, extent.y + GAP + headroom);
        }
        origins.push(pen);
        let caption_width =
            if headroom > 0.0 { LETTER_WIDTH * headroom * block.caption.len() as f32 } else { 0.0 };
        let right = pen.x + block.size.x.max(caption_width);
        extent = Point::new(extent.x.max(right), extent.y.max(pen.y + block.size.y));
        pen.x = right + GAP;
    }
    (origins, extent + Point::new(margin, margin))
}
