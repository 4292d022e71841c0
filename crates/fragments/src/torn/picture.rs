//! The stage picture: the edges of each group, with each seam coloured by its evidence.

use unpuzzle_vision::{Point, Rgb, RgbImage, draw, polygon};

use super::board::Board;

/// In pixels.
const SIDE: f32 = 1600.0;
/// The share of its square that the largest group fills.
const FILL: f32 = 0.92;

/// Seams that would hold alone are green, and those that need their neighbours are orange.
pub fn drawn(board: &Board) -> RgbImage {
    let groups: Vec<&Vec<usize>> = board.members.iter().filter(|m| !m.is_empty()).collect();
    let placed =
        |scrap: usize| board.edges[scrap].points.iter().map(move |&p| board.poses[scrap].apply(p));
    let bounds = |members: &&Vec<usize>| {
        polygon::bounds(&members.iter().flat_map(|&s| placed(s)).collect::<Vec<_>>())
    };
    let boxes: Vec<(Point, Point)> = groups.iter().map(bounds).collect();
    let longest =
        boxes.iter().map(|(low, high)| (high.x - low.x).max(high.y - low.y)).fold(1.0, f32::max);
    let columns = (groups.len() as f32).sqrt().ceil().max(1.0) as usize;
    let square = SIDE / columns as f32;

    let mut canvas = RgbImage::from_pixel(SIDE as u32, SIDE as u32, Rgb([255; 3]));
    let mut outlines = vec![Vec::new(); board.scraps.len()];
    for (index, (members, (low, high))) in groups.iter().zip(boxes).enumerate() {
        let centre =
            Point::new((index % columns) as f32 + 0.5, (index / columns) as f32 + 0.5) * square;
        for &scrap in *members {
            let on_canvas =
                |at: Point| centre + (at - low.lerp(high, 0.5)) * (FILL * square / longest);
            outlines[scrap] = placed(scrap).map(on_canvas).collect();
            draw::polygon(&mut canvas, &outlines[scrap], 1.0, [90; 3]);
        }
    }
    for seam in board.seams() {
        let colour = if seam.nats > board.even_odds() { [0, 170, 60] } else { [240, 140, 0] };
        for contact in &seam.contacts {
            draw::disc(&mut canvas, outlines[seam.scraps[1]][contact.points[1]], 1.5, colour);
        }
    }
    canvas
}
