//! One step's card: where the fragment lies, how to turn it, and where it goes.

use std::fmt::{self, Write};

use unpuzzle_pieces::guide::{Number, Window};
use unpuzzle_pieces::words;
use unpuzzle_vision::Point;

use super::parts::{Guide, Shape};
use crate::report::Step;

/// A picture's longer side, in widths of the line that marks a fragment.
const LINES_PER_PICTURE: f32 = 130.0;
/// In widths of that line.
const HALO_WIDTH: f32 = 2.2;
/// The close-up's width, in radii of the fragment: room for it at any turn.
const CLOSE_UP: f32 = 2.1;
/// The last picture's width, in radii and in breadths of the fragment: its neighbours too.
const SURROUNDINGS: (f32, f32) = (2.0, 1.6);
/// In breadths of the fragment.
const NUMBER_SIZE: f32 = 0.35;

pub fn number_on(fragment: usize, shape: &Shape) -> Number {
    Number { piece: fragment, centre: shape.centre, size: NUMBER_SIZE * shape.breadth }
}

/// An outline, drawn so that it shows on any ground.
fn marked(id: &str, window: Window) -> String {
    let line = window.longest() / LINES_PER_PICTURE;
    format!(
        "<use class=\"halo\" href=\"#{id}\" stroke-width=\"{:.1}\"/>\
         <use class=\"mark\" href=\"#{id}\" stroke-width=\"{line:.1}\"/>",
        HALO_WIDTH * line
    )
}

impl Guide<'_> {
    pub(super) fn card(&self, out: &mut dyn Write, index: usize) -> fmt::Result {
        let step = &self.report.steps[index];
        let (number, noun) = (step.fragment, words::capitalised(self.arrangement.kind.noun()));
        let doubt =
            if step.doubtful { " <b class=\"doubt\">Doubtful: check the fit</b>" } else { "" };
        let photo = self.arrangement.fragments[number - 1].picture;
        let which = match self.photos.len() {
            1 => "your photo".to_owned(),
            _ => format!("<b>photo {}</b>", photo + 1),
        };
        let window = self.whole_photo(photo);
        write!(
            out,
            "<li class=\"step\" id=\"piece-{number}\"><h3><span><small>Step {}</small> {noun} \
             {number}{doubt}</span></h3><figure class=\"find\"><figcaption>Find it in {which}.\
             </figcaption><svg viewBox=\"{window}\" role=\"img\" aria-label=\"Where it lies\">\
             <use href=\"#photo{}\"/>{}</svg></figure>\
             <figure class=\"turn\"><figcaption>{}</figcaption><div>{}\
             <span aria-hidden=\"true\">↓</span>{}</div></figure>",
            index + 1,
            photo + 1,
            marked(&format!("t{number}"), window),
            step.turn,
            self.close_up(number - 1, 0, "As it lies"),
            self.close_up(number - 1, step.degrees, "Turned"),
        )?;
        self.where_it_goes(out, step, &self.report.steps[..=index])?;
        out.write_str("</li>\n")
    }

    /// The fragment alone, turned clockwise.
    pub(super) fn close_up(&self, fragment: usize, degrees: i32, label: &str) -> String {
        let Shape { centre: centre @ Point { x, y }, radius, .. } = self.on_table(fragment);
        let (number, photo) = (fragment + 1, self.arrangement.fragments[fragment].picture + 1);
        let window = Window::around(centre, CLOSE_UP * radius);
        format!(
            "<svg viewBox=\"{window}\" role=\"img\" aria-label=\"{label}\">\
             <g transform=\"rotate({degrees} {x:.0} {y:.0})\">\
             <use href=\"#photo{photo}\" clip-path=\"url(#c{number})\"/>\
             <use class=\"edge\" href=\"#t{number}\" stroke-width=\"{:.1}\"/></g></svg>",
            window.longest() / LINES_PER_PICTURE
        )
    }

    /// The fragments that are down by now in full colour, and the rest of the sheet as a ghost.
    fn where_it_goes(&self, out: &mut dyn Write, step: &Step, so_far: &[Step]) -> fmt::Result {
        let (number, sheet, shape) =
            (step.fragment, step.group + 1, self.in_place(step.fragment - 1));
        let width = SURROUNDINGS.0 * shape.radius + SURROUNDINGS.1 * shape.breadth;
        let window = Window::around(shape.centre, width);
        let down = so_far.iter().filter(|other| other.group == step.group);
        let down: String = down.map(|it| format!("<use href=\"#p{}\"/>", it.fragment)).collect();
        write!(
            out,
            "<figure class=\"put\"><figcaption>{}</figcaption><svg viewBox=\"{window}\" \
             role=\"img\" aria-label=\"Where it goes\"><clipPath id=\"b{number}\">{down}</clipPath>\
             <use class=\"later\" href=\"#sheet{sheet}\"/>\
             <use href=\"#sheet{sheet}\" clip-path=\"url(#b{number})\"/>{}",
            step.put,
            marked(&format!("p{number}"), window)
        )?;
        for other in &step.neighbours {
            write!(out, "{}", number_on(other - 1, &self.in_place(other - 1)))?;
        }
        out.write_str("</svg></figure>")
    }
}
