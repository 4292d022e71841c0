//! One step's card: where the piece lies, how to turn it, and where it goes.

use std::collections::HashSet;
use std::fmt::{self, Write};

use unpuzzle_pieces::guide::{Number, Outline, Window};
use unpuzzle_vision::Point;

use super::page::Page;
use crate::piece::polyline;
use crate::report::{OnPhoto, Step};

/// How many cells the last picture reaches to each side of the new piece.
const REACH: i32 = 2;
/// The dots on taken pieces grow with the square of the pieces in a photo, so fuller photos go
/// without.
const MOST_CROSSED_OFF: usize = 600;
/// In piece sides: clear of the tabs.
const RING_RADIUS: f32 = 1.1;
/// A photo's longer side, in widths of the ring's line.
const LINES_PER_PHOTO: f32 = 90.0;
/// In piece sides: covers a piece that was taken.
const DOT_WIDTH: f32 = 1.5;
/// In widths of the ring's line.
const HALO_WIDTH: f32 = 2.2;
/// The close-up's width, in piece sides: a piece at any turn.
const CLOSE_UP: f32 = 1.9;
/// A piece's side, in widths of its outline in the close-up.
const LINES_PER_SIDE: f32 = 70.0;
/// The last picture's width, in piece sides: the neighbours and a little more.
const SURROUNDINGS: f32 = 3.6;
/// In piece sides: enough of the photo around a place to know it by.
const ON_PHOTO_MARGIN: f32 = 4.0;
/// In piece sides: the pale edging round the new piece.
const PLACE_HALO: f32 = 0.09;
/// In piece sides: the line within it.
const PLACE_LINE: f32 = 0.045;
/// In piece sides.
const NUMBER_SIZE: f32 = 0.3;

/// The piece of a step, with its clump.
fn pieces_of(step: &Step) -> impl Iterator<Item = usize> {
    std::iter::once(step.piece).chain(step.clump.iter().copied())
}

impl Page<'_> {
    pub(super) fn cards(&self, out: &mut impl Write) -> fmt::Result {
        if self.steps.is_empty() {
            return Ok(());
        }
        out.write_str("<section>\n<h2>Steps</h2>\n<ol class=\"steps\">\n")?;
        let mut built = HashSet::new();
        for (index, step) in self.steps.iter().enumerate() {
            built.extend(pieces_of(step));
            self.heading(out, index + 1, step)?;
            self.where_it_lies(out, step, &built)?;
            self.how_to_turn(out, step)?;
            match &step.on_photo {
                Some(place) => self.where_on_photo(out, index, place)?,
                None => self.where_it_goes(out, step, &built)?,
            }
            out.write_str("</li>\n")?;
        }
        let last_words = match self.board.is_complete() {
            true => "That was the last piece. Well done!",
            false => "That was the last piece with a known place.",
        };
        writeln!(out, "</ol>\n<p id=\"end\">{last_words}</p>\n</section>")
    }

    fn heading(&self, out: &mut impl Write, count: usize, step: &Step) -> fmt::Result {
        let (number, group) = (step.piece + 1, self.in_group(step.spot.group));
        let clump = match step.clump.len() {
            0 => String::new(),
            others => format!(" and the {others} joined to it"),
        };
        let (row, col) = (step.spot.cell.row + 1, step.spot.cell.col + 1);
        let doubt =
            if step.doubtful { " <b class=\"doubt\">Doubtful: check the fit</b>" } else { "" };
        let Point { x, y } = self.centre_in_picture(step.piece);
        let radius = self.layout.width.max(self.layout.height) / 16;
        write!(
            out,
            "<li class=\"step\" id=\"piece-{number}\"><h3><span><small>Step {count}: piece \
             {number}{clump}</small> Row {row}, column {col}{group}{doubt}</span><svg \
             class=\"map\" viewBox=\"{}\" aria-hidden=\"true\">\
             <use class=\"later\" href=\"#picture\"/><circle \
             cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"{radius}\"/></svg></h3>",
            self.whole_picture()
        )
    }

    fn where_it_lies(
        &self,
        out: &mut impl Write,
        step: &Step,
        built: &HashSet<usize>,
    ) -> fmt::Result {
        let (piece, photo, window) =
            (self.jigsaw.as_it_lies(step.piece), step.photo + 1, self.whole_photo(step.photo));
        let (Point { x, y }, spread) = self.extent(step);
        let (radius, line) =
            (spread + RING_RADIUS * piece.size(), window.longest() / LINES_PER_PHOTO);
        let ring = |class: &str, width: f32| {
            format!(
                "<circle class=\"{class}\" cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"{radius:.0}\" \
                 stroke-width=\"{width:.1}\"/>"
            )
        };
        let which = if self.jigsaw.photos().len() > 1 {
            format!("<b>photo {photo}</b>")
        } else {
            "your photo".into()
        };
        write!(
            out,
            "<figure class=\"find\"><figcaption>Find it in {which}.</figcaption><svg \
             viewBox=\"{window}\" role=\"img\" aria-label=\"Where it lies\"><use \
             href=\"#photo{photo}\"/><path class=\"taken\" stroke-width=\"{:.0}\" \
             d=\"{}\"/>{}{}</svg></figure>",
            DOT_WIDTH * piece.size(),
            self.taken(step, built),
            ring("halo", HALO_WIDTH * line),
            ring("mark", line)
        )
    }

    /// A dot on each piece that has left the step's photo, so that the picture matches the table as
    /// it is by now.
    fn taken(&self, step: &Step, built: &HashSet<usize>) -> String {
        let in_photo = self.jigsaw.lying_in(step.photo).into_iter();
        if in_photo.len() > MOST_CROSSED_OFF {
            return String::new();
        }
        let taken = in_photo
            .filter(|piece| built.contains(piece) && pieces_of(step).all(|own| own != *piece));
        taken
            .map(|piece| self.jigsaw.as_it_lies(piece).centre())
            .map(|Point { x, y }| format!("M{x:.0} {y:.0}h0"))
            .collect()
    }

    fn how_to_turn(&self, out: &mut impl Write, step: &Step) -> fmt::Result {
        let (piece, number, photo) =
            (self.jigsaw.as_it_lies(step.piece), step.piece + 1, step.photo + 1);
        let (centre @ Point { x, y }, spread) = self.extent(step);
        let window = Window::around(centre, 2.0 * spread + CLOSE_UP * piece.size());
        let outlines: String =
            pieces_of(step).map(|piece| format!(r##"<use href="#t{}"/>"##, piece + 1)).collect();
        let (degrees, flip) = (step.degrees, if self.board.mirrored { " scale(-1 1)" } else { "" });
        let turned = format!(
            "translate({x:.0} {y:.0}) rotate({degrees}){flip} translate({:.0} {:.0})",
            -x, -y
        );
        let (cut_out, line) = (
            format!(r##"<use href="#photo{photo}" clip-path="url(#c{number})"/>"##),
            piece.size() / LINES_PER_SIDE,
        );
        let shown =
            format!(r##"{cut_out}<use class="edge" href="#t{number}" stroke-width="{line:.1}"/>"##);
        write!(
            out,
            "<figure class=\"turn\"><figcaption>{}</figcaption><div>\
             <svg viewBox=\"{window}\" role=\"img\" aria-label=\"As it lies\">\
             <clipPath id=\"c{number}\">{outlines}</clipPath>{shown}</svg><span \
             aria-hidden=\"true\">↓</span><svg viewBox=\"{window}\" role=\"img\" \
             aria-label=\"Turned\"><g transform=\"{turned}\">{shown}</g></svg></div></figure>",
            step.turn
        )
    }

    /// The pieces that are built by now in full colour, and the rest of the picture as a ghost.
    fn where_it_goes(
        &self,
        out: &mut impl Write,
        step: &Step,
        built: &HashSet<usize>,
    ) -> fmt::Result {
        let (number, side) = (step.piece + 1, self.layout.side);
        let window = Window::around(self.centre_in_picture(step.piece), SURROUNDINGS * side);
        let spots = (-REACH..=REACH)
            .flat_map(|down| (-REACH..=REACH).map(move |right| step.spot.shifted(down, right)));
        let standing = spots
            .filter_map(|spot| self.board.piece_at(spot))
            .filter(|piece| built.contains(piece));
        let outlines: String =
            standing.map(|piece| format!(r##"<use href="#p{}"/>"##, piece + 1)).collect();
        write!(
            out,
            "<figure class=\"put\"><figcaption>{}</figcaption><svg viewBox=\"{window}\" \
             role=\"img\" aria-label=\"Where it goes\"><clipPath \
             id=\"b{number}\">{outlines}</clipPath><use class=\"later\" href=\"#picture\"/><use \
             href=\"#picture\" clip-path=\"url(#b{number})\"/><use class=\"halo\" \
             href=\"#p{number}\" stroke-width=\"{:.1}\"/><use class=\"mark\" href=\"#p{number}\" \
             stroke-width=\"{:.1}\"/>",
            step.put,
            PLACE_HALO * side,
            PLACE_LINE * side
        )?;
        for piece in step.neighbours.into_iter().flatten() {
            write!(
                out,
                "{}",
                Number { piece, centre: self.centre_in_picture(piece), size: NUMBER_SIZE * side }
            )?;
        }
        out.write_str("</svg></figure>")
    }

    /// The person's photo of what they had built, with the places of the steps before paled.
    fn where_on_photo(&self, out: &mut impl Write, index: usize, place: &OnPhoto) -> fmt::Result {
        let (step, photo) = (&self.steps[index], place.photo + 1);
        let radius = polyline::enclosing_circle(&place.outlines.concat()).1;
        let side = polyline::area(&place.outlines[0]).abs().sqrt();
        let width = 2.0 * radius + ON_PHOTO_MARGIN * side;
        let is_in_view = |other: &OnPhoto| {
            other.photo == place.photo
                && other.outlines.iter().any(|outline| outline[0].distance(place.centre) < width)
        };
        let earlier: String = (self.steps[..index].iter())
            .filter(|other| {
                other.spot.group == step.spot.group
                    && other.on_photo.as_ref().is_some_and(is_in_view)
            })
            .map(|other| format!(r##"<use href="#o{}"/>"##, other.piece + 1))
            .collect();
        let outline: String =
            place.outlines.iter().map(|outline| format!("M0 0{}", Outline(outline))).collect();
        write!(
            out,
            "<figure class=\"put\"><figcaption>{}</figcaption><svg viewBox=\"{}\" role=\"img\" \
             aria-label=\"Where it goes on photo {photo}\"><use href=\"#photo{photo}\"/>\
             <defs><path id=\"o{number}\" d=\"{outline}\"/></defs><g class=\"laid\">{earlier}</g>\
             <use class=\"halo\" href=\"#o{number}\" stroke-width=\"{:.1}\"/>\
             <use class=\"mark\" href=\"#o{number}\" stroke-width=\"{:.1}\"/>",
            step.put,
            Window::around(place.centre, width),
            PLACE_HALO * side,
            PLACE_LINE * side,
            number = step.piece + 1,
        )?;
        for piece in step.neighbours.into_iter().flatten() {
            if let Some(OnPhoto { centre, .. }) = self.foundations.place_of(&[piece]) {
                write!(out, "{}", Number { piece, centre, size: NUMBER_SIZE * side })?;
            }
        }
        out.write_str("</svg></figure>")
    }

    /// The middle of the step's pieces in their photo, and how far their centres lie from it.
    fn extent(&self, step: &Step) -> (Point, f32) {
        let centres = pieces_of(step).map(|piece| self.jigsaw.as_it_lies(piece).centre());
        polyline::enclosing_circle(&centres.collect::<Vec<_>>())
    }

    fn centre_in_picture(&self, piece: usize) -> Point {
        self.layout.piece(piece).map_or(Point::ZERO, |shape| shape.centre)
    }
}
