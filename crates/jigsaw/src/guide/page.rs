//! `guide.html`: one printable page that needs no other file.

use std::fmt::{self, Write};
use std::hash::{DefaultHasher, Hash, Hasher};

use unpuzzle_pieces::guide::{self, Escaped, Image, Number, Outline, Window};
use unpuzzle_vision::{EncodeError, Point, RgbImage, encode_jpeg, shrink_to_fit};

use crate::pictures::{self, Album, Layout};
use crate::report::{Board, Foundations, Step, report, steps, words};
use crate::state::{GroupName, Jigsaw};

/// More holes than this are drawn only in the assembled picture.
const HOLES_DRAWN: usize = 24;
/// About the most pixels in the page's assembled picture, which keeps the file small.
const PICTURE_PIXELS: f32 = 3e6;
/// A piece's side in it, in pixels: enough to know the piece by.
const LEAST_SIDE: f32 = 48.0;
/// And no more than a card shows.
const MOST_SIDE: f32 = 140.0;
/// The width of a hole's picture, in piece sides.
const HOLE_WINDOW: f32 = 2.6;
/// On the photos, in piece sides.
const NUMBER_SIZE: f32 = 0.55;
/// From 1 to 100.
const JPEG_QUALITY: u8 = 82;

/// The guide as a self-contained web page: the result, every step with pictures, and the numbered
/// photos.
pub fn html(jigsaw: &Jigsaw, album: &Album) -> Result<String, EncodeError> {
    html_with(jigsaw, album, &pictures::assembled(jigsaw, album))
}

/// [`html`], for a caller that has the assembled picture already.
pub(crate) fn html_with(
    jigsaw: &Jigsaw,
    album: &Album,
    assembled: &RgbImage,
) -> Result<String, EncodeError> {
    let layout = Layout::of(jigsaw);
    let side =
        (PICTURE_PIXELS / layout.pieces.len().max(1) as f32).sqrt().clamp(LEAST_SIDE, MOST_SIDE);
    let longest = (layout.width.max(layout.height) as f32 * side / layout.side) as u32;
    let picture = encode_jpeg(&shrink_to_fit(assembled, longest), JPEG_QUALITY)?;
    let board = &Board::of(jigsaw);
    let foundations = Foundations::of(board);
    Ok(Page { jigsaw, board, foundations, steps: steps(jigsaw), layout, album, picture }
        .to_string())
}

pub struct Page<'a> {
    pub jigsaw: &'a Jigsaw,
    pub board: &'a Board<'a>,
    pub foundations: Foundations<'a>,
    pub steps: Vec<Step>,
    pub layout: Layout,
    pub album: &'a Album,
    /// The assembled picture as a JPEG file.
    pub picture: Vec<u8>,
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = format!("Jigsaw guide: {}", words::count(self.layout.pieces.len(), "piece"));
        guide::begin(out, &title, self.identity())?;
        self.definitions(out)?;
        out.write_str("<main>\n")?;
        self.introduction(out)?;
        self.holes(out)?;
        self.cards(out)?;
        self.photos(out)?;
        out.write_str("</main>\n")?;
        guide::end(out, self.steps.len())
    }
}

impl Page<'_> {
    /// Tells this puzzle from others, so that the browser remembers the place in each. Decisions do
    /// not change it.
    fn identity(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.jigsaw
            .pieces()
            .iter()
            .take(8)
            .for_each(|piece| piece.centre().x.to_bits().hash(&mut hasher));
        hasher.finish()
    }

    pub(super) fn whole_picture(&self) -> Window {
        Window::whole(self.layout.width, self.layout.height)
    }

    pub(super) fn whole_photo(&self, photo: usize) -> Window {
        Window::whole(self.jigsaw.photos()[photo].width, self.jigsaw.photos()[photo].height)
    }

    /// Each picture and outline stands here once, and the steps refer to it: `t7` is piece 7 on the
    /// table, `p7` in place.
    fn definitions(&self, out: &mut impl Write) -> fmt::Result {
        out.write_str("<svg class=\"definitions\" aria-hidden=\"true\"><defs>\n")?;
        writeln!(
            out,
            "{}",
            Image { id: "picture", jpeg: &self.picture, window: self.whole_picture() }
        )?;
        for photo in self.jigsaw.present_photos() {
            let (id, jpeg) =
                (&format!("photo{}", photo + 1), self.album.preview(photo).unwrap_or_default());
            writeln!(out, "{}", Image { id, jpeg, window: self.whole_photo(photo) })?;
        }
        for shape in &self.layout.pieces {
            let on_table: Vec<Point> =
                self.jigsaw.as_it_lies(shape.piece).outline().iter().step_by(2).copied().collect();
            let (number, on_table, in_place) =
                (shape.piece + 1, Outline(&on_table), Outline(&shape.outline));
            writeln!(
                out,
                r#"<path id="t{number}" d="{on_table}"/><path id="p{number}" d="{in_place}"/>"#
            )?;
        }
        out.write_str("</defs></svg>\n")
    }

    fn introduction(&self, out: &mut impl Write) -> fmt::Result {
        let report = report(self.jigsaw);
        out.write_str("<header>\n<h1>Your jigsaw, step by step</h1>\n")?;
        report
            .summary
            .iter()
            .try_for_each(|sentence| writeln!(out, "<p>{}</p>", Escaped(sentence)))?;
        writeln!(
            out,
            "<svg class=\"whole\" viewBox=\"{}\" role=\"img\" aria-label=\"The assembled puzzle\">\
             <use href=\"#picture\"/></svg>",
            self.whole_picture()
        )?;
        if !report.warnings.is_empty() {
            out.write_str("<h2>About your photos</h2>\n<ul>\n")?;
            report
                .warnings
                .iter()
                .try_for_each(|warning| writeln!(out, "<li>{}</li>", Escaped(warning)))?;
            out.write_str("</ul>\n")?;
        }
        if !self.steps.is_empty() {
            self.how_to_use(out)?;
        }
        out.write_str("</header>\n")
    }

    fn how_to_use(&self, out: &mut impl Write) -> fmt::Result {
        out.write_str(
            "<h2>Before you start</h2>\n<ul>\n\
             <li>Leave the pieces where they lay in the photos, sit so that you see them as the \
             photos do, and build on a free spot.</li>\n\
             <li>A ring marks the piece to take. White dots cover those that you have taken \
             already.</li>\n",
        )?;
        if self.steps.iter().any(|step| step.on_photo.is_some()) {
            out.write_str(
                "<li>What you have built stays where it is, and each step shows its place on your \
                 photo of it. Pale shapes there are the steps before. Move a clump in one \
                 piece.</li>\n",
            )?;
        }
        if self.jigsaw.present_photos().len() > 1 {
            out.write_str(
                "<li>Put a slip with its number beside each photo's pieces: see <a \
                 href=\"#photos\">your photos</a>. If the pieces have been moved since, go by the \
                 close-up in each step.</li>\n",
            )?;
        }
        if self.board.mirrored {
            out.write_str(
                "<li>Your pieces lie face down. Flip each like the page of a book. The pictures \
                 here still show the backs, but mirrored, so that the shapes are the ones you will \
                 see.</li>\n",
            )?;
        }
        let doubtful = self.steps.iter().filter(|step| step.doubtful).count();
        if doubtful > 0 {
            let (steps, are) =
                (words::count(doubtful, "step"), words::agree(doubtful, "is", "are"));
            writeln!(
                out,
                "<li>{steps} {are} marked <b class=\"doubt\">Doubtful</b>, and left as late as \
                 possible. If such a piece does not fit, put it aside: it probably belongs in \
                 another doubtful place.</li>"
            )?;
        }
        out.write_str(
            "<li>A place is written like r3c4: row 3 from the top, column 4 from the left.</li>\n\
             </ul>\n",
        )
    }

    fn holes(&self, out: &mut impl Write) -> fmt::Result {
        let holes = self.board.holes();
        if holes.is_empty() || holes.len() > HOLES_DRAWN {
            return Ok(());
        }
        out.write_str("<section>\n<h2>Pieces to look for</h2>\n<div class=\"holes\">\n")?;
        for (hole, shape) in holes.iter().zip(&self.layout.holes) {
            let (window, cell) =
                (Window::around(shape.centre, HOLE_WINDOW * self.layout.side), hole.spot.cell);
            writeln!(
                out,
                "<figure><svg viewBox=\"{window}\" role=\"img\" aria-label=\"The hole at {cell}\">\
                 <use href=\"#picture\"/></svg><figcaption><b>{cell}{}</b>: {}</figcaption>\
                 </figure>",
                self.in_group(hole.spot.group),
                hole.shape()
            )?;
        }
        out.write_str("</div>\n</section>\n")
    }

    /// " of group B", where there are several.
    pub(super) fn in_group(&self, group: usize) -> String {
        if self.board.groups().len() > 1 {
            format!(" of group {}", GroupName(group))
        } else {
            String::new()
        }
    }

    fn photos(&self, out: &mut impl Write) -> fmt::Result {
        out.write_str("<section id=\"photos\">\n<h2>Your photos</h2>\n")?;
        if !self.steps.is_empty() {
            out.write_str(
                "<p class=\"on-screen\">Tap a number to see where that piece goes.</p>\n",
            )?;
        }
        for photo in self.jigsaw.present_photos() {
            let (number, title) = (photo + 1, self.jigsaw.photos()[photo].title());
            writeln!(
                out,
                "<figure><figcaption><b>Photo {number}</b> {}</figcaption>\
                 <svg class=\"whole\" viewBox=\"{}\"><use href=\"#photo{number}\"/>",
                Escaped(&title),
                self.whole_photo(photo)
            )?;
            for shape in
                self.jigsaw.lying_in(photo).into_iter().filter_map(|piece| self.layout.piece(piece))
            {
                let piece = self.jigsaw.as_it_lies(shape.piece);
                let label = Number {
                    piece: shape.piece,
                    centre: piece.centre(),
                    size: NUMBER_SIZE * piece.size(),
                };
                let moves_it =
                    |step: &&Step| step.piece == shape.piece || step.clump.contains(&shape.piece);
                match self.steps.iter().find(moves_it) {
                    Some(step) => {
                        write!(out, r##"<a href="#piece-{}">{label}</a>"##, step.piece + 1)?
                    }
                    None => write!(out, "{label}")?,
                }
            }
            out.write_str("</svg></figure>\n")?;
        }
        out.write_str("</section>\n")
    }
}
