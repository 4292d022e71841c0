//! Pictures of how sides were fitted and scored.

use image::RgbImage;
use unpuzzle_vision::{Observer, Point, draw};

use super::search::Assembler;
use crate::contact_sheet::{BLUE, INK, ORANGE, TILE, sheet};
use crate::piece::polyline::{self, turned};
use crate::piece::{OUTLINE_POINTS, Piece, SIDE_STEPS};
use crate::seam::{Fit, SAMPLES, Seam};

/// A side's length, in tiles, which leaves room for its lock and caption.
const SIDE_IN_TILES: f32 = 0.66;
/// Where the band of print starts, in piece sides from the outline.
const PRINT_FROM: f32 = 0.02;
/// Where it ends.
const PRINT_TO: f32 = 0.06;
/// In pixels: wide enough for the strokes of print to run together.
const PRINT_STROKE: f32 = 7.0;
/// In pixels: thin, so that a gap shows.
const OUTLINE_STROKE: f32 = 1.3;
/// From a tile's middle down to its caption, in tiles.
const CAPTION_DROP: f32 = 0.4;
/// In pixels.
const CAPTION_SIZE: f32 = 15.0;

/// The rotator's picture has seams of the result. The other two have the best four mates of six
/// sides.
pub fn of_seams(pieces: &[Piece], assembler: &Assembler, observer: &dyn Observer) {
    if !observer.wants_pictures() {
        return;
    }
    let made: Vec<Seam> = assembler.board.seams().collect();
    let made: Vec<Seam> = made.iter().copied().step_by((made.len() / 24).max(1)).take(24).collect();
    let rivals = made.iter().step_by(4).flat_map(|&(side, _)| {
        assembler.scores.mates(side).take(4).map(move |(mate, _)| (side, mate))
    });
    let rivals: Vec<Seam> = rivals.collect();
    let sides = assembler.scores.sides;
    let show =
        |stage: &str, seams: &[Seam], caption: &dyn Fn(Seam, &Fit) -> String, print: bool| {
            let tile = |picture: &mut RgbImage, index: usize, middle: Point| {
                let (a, b) = seams[index];
                let fit = Fit::rigid(&sides[a], &sides[b]);
                let chord = (sides[a].corners[1] - sides[a].corners[0]).normalized();
                let origin = polyline::mean(&sides[a].points);
                let place = |point: Point| {
                    middle
                        + turned(point - origin, Point::new(chord.x, -chord.y))
                            * (SIDE_IN_TILES * TILE as f32)
                };
                for (side, colour) in [(a, BLUE), (b, ORANGE)] {
                    let laid = |point: Point| {
                        place(if side == a { point } else { fit.first_from_second(point) })
                    };
                    for step in (0..SIDE_STEPS).filter(|_| print) {
                        let (point, normal) = (sides[side].points[step], sides[side].normals[step]);
                        let colour =
                            pieces[side / 4].colours[OUTLINE_POINTS + side % 4 * SIDE_STEPS + step];
                        draw::line(
                            picture,
                            laid(point - normal * PRINT_FROM),
                            laid(point - normal * PRINT_TO),
                            PRINT_STROKE,
                            colour,
                        );
                    }
                    draw::polyline(
                        picture,
                        &sides[side].points.map(laid),
                        OUTLINE_STROKE,
                        if print { INK } else { colour },
                    );
                }
                let words = format!("{} + {}: {}", a / 4 + 1, b / 4 + 1, caption((a, b), &fit));
                draw::text_centred(
                    picture,
                    &words,
                    middle + Point::new(0.0, CAPTION_DROP * TILE as f32),
                    CAPTION_SIZE,
                    INK,
                );
            };
            observer.show(stage, || sheet(seams.len(), tile));
        };
    let fine_angle = |(a, b): Seam, fit: &Fit| {
        let [start, end] = sides[b].corners.map(|corner| fit.first_from_second(corner));
        let gap = fit.gaps.iter().map(|gap| gap.abs()).sum::<f32>() / SAMPLES as f32;
        format!(
            "{:+.1}°, gap {:.1}%",
            polyline::angle(sides[a].corners[1] - sides[a].corners[0], start - end).to_degrees(),
            100.0 * gap
        )
    };
    show("rotator", &made, &fine_angle, false);
    show(
        "joiner",
        &rivals,
        &|(a, b), _| format!("shape {:+.1}", assembler.scores.parts(a, b)[0]),
        false,
    );
    show(
        "colour",
        &rivals,
        &|(a, b), _| format!("colour {:+.1}", assembler.scores.parts(a, b)[1]),
        true,
    );
}
