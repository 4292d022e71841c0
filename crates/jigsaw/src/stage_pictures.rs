//! A picture of what each stage found.

use image::{Rgb, RgbImage};
use unpuzzle_vision::sample::sample_rgb;
use unpuzzle_vision::{Observer, Point, draw, polygon, shrink_to_fit};

use crate::assemble::Assembler;
use crate::piece::{OUTLINE_POINTS, Piece, SIDE_STEPS, SideKind};
use crate::polyline::{self, turned};
use crate::seam::{Fit, SAMPLES, Seam};

const LONGEST: u32 = 2400;
const TILE: u32 = 240;
const PAPER: Rgb<u8> = Rgb([250, 249, 246]);
const INK: [u8; 3] = [30, 30, 36];
const BLUE: [u8; 3] = [0, 114, 178];
const ORANGE: [u8; 3] = [230, 120, 0];
const MAGENTA: [u8; 3] = [255, 0, 200];
const WHITE: [u8; 3] = [255; 3];

pub fn of_cutting(photo: &RgbImage, index: usize, pieces: &[Piece], observer: &dyn Observer) {
    if pieces.is_empty() {
        return;
    }
    let name = |stage: &str| format!("{stage}-photo-{}", index + 1);
    observer.show(&name("cropper"), || {
        over_photo(photo, pieces, |picture, piece, scale| {
            let outline: Vec<Point> = piece.outline().iter().map(|&point| point * scale).collect();
            draw::polygon(picture, &outline, 1.5, MAGENTA);
        })
    });
    observer.show(&name("locks"), || over_photo(photo, pieces, draw_locks));
    observer.show(&name("aligner"), || {
        sheet(pieces.len(), |picture, index, middle| {
            draw_upright(picture, photo, &pieces[index], middle)
        })
    });
}

fn over_photo(
    photo: &RgbImage,
    pieces: &[Piece],
    mark: impl Fn(&mut RgbImage, &Piece, f32),
) -> RgbImage {
    let mut picture = shrink_to_fit(photo, LONGEST);
    let scale = picture.width() as f32 / photo.width() as f32;
    pieces.iter().for_each(|piece| mark(&mut picture, piece, scale));
    picture
}

/// Tabs are orange, blanks blue and flats white; the corners are dots.
fn draw_locks(picture: &mut RgbImage, piece: &Piece, scale: f32) {
    let width = (piece.size() * scale / 40.0).max(1.5);
    for (side, kind) in piece.sides().into_iter().enumerate() {
        let path: Vec<Point> =
            piece.side_outline(side).into_iter().map(|point| point * scale).collect();
        let colour = match kind {
            SideKind::Flat => WHITE,
            SideKind::Tab => ORANGE,
            SideKind::Blank => BLUE,
        };
        draw::polyline(picture, &path, 1.8 * width, INK);
        draw::polyline(picture, &path, width, colour);
    }
    piece
        .corners()
        .into_iter()
        .for_each(|corner| draw::disc(picture, corner * scale, 1.8 * width, MAGENTA));
}

/// Tiles in rows. `fill` gets each one's index and middle.
fn sheet(count: usize, fill: impl Fn(&mut RgbImage, usize, Point)) -> RgbImage {
    let across = (count as f32 * 1.5).sqrt().ceil().max(1.0) as u32;
    let mut picture =
        RgbImage::from_pixel(across * TILE, (count as u32).div_ceil(across).max(1) * TILE, PAPER);
    for index in 0..count as u32 {
        fill(
            &mut picture,
            index as usize,
            Point::new((index % across) as f32 + 0.5, (index / across) as f32 + 0.5) * TILE as f32,
        );
    }
    picture
}

fn draw_upright(picture: &mut RgbImage, photo: &RgbImage, piece: &Piece, middle: Point) {
    let [a, b, c, d] = piece.corners();
    let photo_from_tile = (b - a + c - d).normalized() * (2.2 * piece.size() / TILE as f32);
    let corner = middle - Point::new(0.5, 0.5) * TILE as f32;
    let coarse: Vec<Point> = piece.outline().iter().copied().step_by(2).collect();
    for (x, y) in
        (0..TILE).flat_map(|y| (0..TILE).map(move |x| (x + corner.x as u32, y + corner.y as u32)))
    {
        let source = piece.centre()
            + turned(Point::new(x as f32 + 0.5, y as f32 + 0.5) - middle, photo_from_tile);
        if polygon::contains(&coarse, source) {
            picture[(x, y)] = Rgb(sample_rgb(photo, source).map(|value| value as u8));
        }
    }
}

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
                            * (0.66 * TILE as f32)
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
                            laid(point - normal * 0.02),
                            laid(point - normal * 0.06),
                            7.0,
                            colour,
                        );
                    }
                    draw::polyline(
                        picture,
                        &sides[side].points.map(laid),
                        1.3,
                        if print { INK } else { colour },
                    );
                }
                let words = format!("{} + {}: {}", a / 4 + 1, b / 4 + 1, caption((a, b), &fit));
                draw::text_centred(
                    picture,
                    &words,
                    middle + Point::new(0.0, 0.4 * TILE as f32),
                    15.0,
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
